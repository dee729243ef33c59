//! Reads a file's text or its first bytes, within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Result;

use crate::dialogue::lines::Lines;

/// The most that a model may print, and so the longest line that a script or an output may have.
pub const MAX_TEXT_BYTES: usize = 16 * 1024 * 1024;

/// Whether it holds no control characters but spacing, colours and the bell, and no byte 255.
pub fn is_text(bytes: &[u8]) -> bool {
    !bytes
        .iter()
        .any(|byte| matches!(byte, 0..=6 | 14..=26 | 28..=31 | 127 | 255))
}

/// The first bytes of a file, or none if it cannot be read.
pub fn head(path: &Path) -> Vec<u8> {
    read_up_to(path, 256).unwrap_or_default()
}

/// Reads the start of a file, or gives `None` unless it is an ordinary file that can be read.
pub fn read_up_to(path: &Path, length: usize) -> Option<Vec<u8>> {
    if !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    let mut start = File::open(path).ok()?.take(length as u64);
    start.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Whether the two files have one name and one text, however they were saved.
pub fn is_a_copy_of(file: &Path, original: &Path) -> bool {
    let text = |file| read_text(file).ok().map(|text| text.trim_end().to_owned());
    file.file_name() == original.file_name()
        && text(file).is_some_and(|own| Some(own) == text(original))
}

/// The file as UTF-8 with plain line ends, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let mut lines = Lines::with_limit(File::open(path)?, MAX_TEXT_BYTES);
    let mut text = String::new();
    while lines.advance(|| Ok(()))? {
        text.push_str(lines.line());
        if !lines.has_ended() {
            text.push('\n');
        }
    }
    Ok(text)
}

pub fn is_forbidden(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::PermissionDenied
}
