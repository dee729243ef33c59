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

/// Whether a student's name for something is the wanted one, by its letters and digits. Two numbers
/// never make one, so `ex1-1` is not `ex11`, although `ex11` is `ex1.1`.
pub fn is_like(name: &OsStr, wanted: &OsStr) -> bool {
    let (name, wanted) = (name.to_string_lossy(), wanted.to_string_lossy());
    let plain = letters_and_digits(&wanted);
    !plain.is_empty()
        && letters_and_digits(&name) == plain
        && breaks_between_digits(&name).is_subset(&breaks_between_digits(&wanted))
}

/// The places where a sign parts two digits, each as the count of the digits before it.
fn breaks_between_digits(name: &str) -> HashSet<usize> {
    let (mut breaks, mut digits, mut follows_a_digit) = (HashSet::new(), 0, false);
    for part in name
        .split(|symbol: char| !symbol.is_alphanumeric())
        .filter(|part| !part.is_empty())
    {
        if follows_a_digit && part.starts_with(char::is_numeric) {
            breaks.insert(digits);
        }
        digits += part.matches(char::is_numeric).count();
        follows_a_digit = part.ends_with(char::is_numeric);
    }
    breaks
}

/// Whether the file has a name like this before its extension.
pub fn has_a_like_stem(file: &Path, stem: &OsStr) -> bool {
    is_like(file.file_stem().unwrap_or_default(), stem)
}
