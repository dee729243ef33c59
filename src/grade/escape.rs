//! A student's text as reports quote it, so that it cannot act on a terminal.

use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// The bytes as one line of text, with invisible characters and invalid UTF-8 spelled out.
pub fn visible(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_invisible(character) {
                text.extend(character.escape_default());
            } else {
                text.push(character);
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

pub fn visible_path(path: &Path) -> String {
    visible(path.as_os_str().as_bytes())
}

pub fn is_invisible(character: char) -> bool {
    if character.is_ascii() {
        return character.is_control();
    }
    // After a letter, `escape_debug` spares combining accents, which macOS puts in file names.
    format!("a{character}").escape_debug().count() > 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_be_seen_is_spelled_out() {
        let plain = "Päivi Pa\u{308}ivi 'a' \"b\" c\\d";
        assert_eq!(visible(plain.as_bytes()), plain);
        let hidden = "\x1b[2J\t\r\n\u{7f}\u{9b}\u{a0}\u{200b}\u{202e}\u{feff}";
        let spelled = r"\u{1b}[2J\t\r\n\u{7f}\u{9b}\u{a0}\u{200b}\u{202e}\u{feff}";
        assert_eq!(visible(hidden.as_bytes()), spelled);
        assert_eq!(visible(b"P\xE4ivi"), r"P\xE4ivi");
    }
}
