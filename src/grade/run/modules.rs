//! Tells from a program's error that a module or package was not found.

use bstr::ByteSlice;

use crate::grade::quote::shown_line;

/// What Python and Node print just before the name.
const NOT_FOUND: [&str; 3] = [
    "No module named '",
    "Cannot find module '",
    "Cannot find package '",
];

/// The name of the module that the text says is missing.
pub fn missing_module_in(text: &[u8]) -> Option<String> {
    let start = NOT_FOUND
        .iter()
        .find_map(|words| Some(text.rfind(words)? + words.len()))?;
    let length = text[start..].find_byteset("'\n")?;
    Some(shown_line(&text[start..start + length]))
}
