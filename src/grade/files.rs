//! Small questions about files and folders.

use std::fs::File;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::dialogue::lines::Lines;

/// Files that come along with a program. Archives often mark them all executable.
const DOCUMENTS: [&str; 11] = [
    "txt", "md", "pdf", "doc", "docx", "odt", "png", "jpg", "csv", "in", "zip",
];

/// What a folder holds, in order of name, without clutter.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<PathBuf> = paths.collect::<io::Result<_>>()?;
    paths.retain(|path| !is_clutter(path));
    paths.sort();
    Ok(paths)
}

/// Hidden, or left by a tool.
pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "__pycache__"
}

pub fn is_document(file: &Path) -> bool {
    let is_readme = file
        .file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("readme"));
    is_readme || DOCUMENTS.iter().any(|kind| has_extension(file, kind))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// The file as UTF-8 with plain line ends, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let (mut lines, mut text) = (Lines::new(File::open(path)?), String::new());
    while lines.advance(|| Ok(()))? {
        text.extend([lines.line(), if lines.has_ended() { "" } else { "\n" }]);
    }
    Ok(text)
}

pub fn identifiers(source: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = source.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    words.filter(|word| !word.is_empty())
}
