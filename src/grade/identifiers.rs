//! The words of a source, and the files that they name.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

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
