//! Compares the names of files, with each other and with the words of a source.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

/// Splits a text into its runs of letters, digits and underscores.
pub fn identifiers(source: &str) -> impl Iterator<Item = &str> {
    let words = source.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    words.filter(|word| !word.is_empty())
}

pub fn stem(file: &Path) -> Cow<'_, str> {
    file.file_stem().unwrap_or_default().to_string_lossy()
}

/// Whether a text with these words names the file. An import leaves out the extension, so only the
/// rest of the name must be among them.
pub fn names_file(words: &HashSet<&str>, file: &Path) -> bool {
    let stem = stem(file);
    identifiers(&stem).next().is_some() && identifiers(&stem).all(|part| words.contains(part))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn has_any_extension(path: &Path, wanted: &[&str]) -> bool {
    wanted.iter().any(|kind| has_extension(path, kind))
}

/// Whether the file has this name before its extension, in any case.
pub fn has_stem(file: &Path, stem: &OsStr) -> bool {
    file.file_stem()
        .is_some_and(|own| own.eq_ignore_ascii_case(stem))
}

/// A name as a lab compares it, so that `Task 2` and `task_2` are the same.
pub fn letters_and_digits(name: &str) -> String {
    let kept = name.nfc().filter(|symbol| symbol.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

/// Whether the file has the letters and digits of this name before its extension.
pub fn has_a_like_stem(file: &Path, stem: &OsStr) -> bool {
    let wanted = letters_and_digits(&stem.to_string_lossy());
    !wanted.is_empty()
        && letters_and_digits(&file.file_stem().unwrap_or_default().to_string_lossy()) == wanted
}
