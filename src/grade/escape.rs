//! A student's text as reports quote it, so that it cannot act on a terminal or a spreadsheet.

use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use bstr::ByteSlice;

pub const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The first line with its line end. It is empty if the text is.
pub fn first_line(text: &[u8]) -> &[u8] {
    text.lines_with_terminator().next().unwrap_or_default()
}

/// Where the line that holds this place starts.
pub fn start_of_line(text: &[u8], place: usize) -> usize {
    text[..place].rfind_byte(b'\n').map_or(0, |end| end + 1)
}

/// Where the line that holds this place ends, before its line end.
pub fn end_of_line(text: &[u8], place: usize) -> usize {
    text[place..]
        .find_byte(b'\n')
        .map_or(text.len(), |length| place + length)
}

pub fn count_line_ends(text: &[u8]) -> usize {
    text.find_iter("\n").count()
}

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

/// The text, with each path in the folder made relative to it.
pub fn without_folder(text: &[u8], folder: &Path) -> Vec<u8> {
    let text = text.replace(folder.join("").as_os_str().as_bytes(), "");
    text.replace(folder.as_os_str().as_bytes(), ".")
}

/// A compiler's messages, without the random names of the files that it made in the folder.
pub fn without_temporary_files(text: &[u8], folder: &Path) -> Vec<u8> {
    let mut parts = text.split_str(folder.as_os_str().as_bytes());
    let mut kept = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let name_length = part.find_byteset(": \"'\n").unwrap_or(part.len());
        kept.extend(b"(temporary file)");
        kept.extend(&part[name_length..]);
    }
    kept
}

pub fn is_invisible(character: char) -> bool {
    if character.is_ascii() {
        return character.is_control();
    }
    // After a letter, `escape_debug` spares combining accents, which macOS puts in file names.
    format!("a{character}").escape_debug().count() > 2
}

/// Puts `'` where a formula could start. A Finnish spreadsheet starts a cell after each `;`, and an
/// English one after each `,`, whatever the file's own delimiter is.
pub fn spreadsheet_text(text: &str, delimiter: u8) -> String {
    let parts =
        text.split_inclusive(|symbol| symbol == ';' || (symbol == ',' && delimiter != b','));
    parts.map(defused).collect()
}

fn defused(cell: &str) -> String {
    let starts_formula = cell
        .trim_start_matches([' ', '"'])
        .starts_with(FORMULA_SIGNS);
    format!("{}{cell}", if starts_formula { "'" } else { "" })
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

    #[test]
    fn no_cell_starts_a_formula() {
        let cells = ["=1", "+1", "-1", "@a", " =1", "a;=1", "a-b=c"]
            .map(|cell| spreadsheet_text(cell, b','));
        assert_eq!(
            spreadsheet_text("＝a,＋b;－c;＠d", b';'),
            "'＝a,'＋b;'－c;'＠d"
        );
        assert_eq!(spreadsheet_text("a,=1", b','), "a,=1");
        assert_eq!(
            cells,
            ["'=1", "'+1", "'-1", "'@a", "' =1", "a;'=1", "a-b=c"]
        );
    }
}
