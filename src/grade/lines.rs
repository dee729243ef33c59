//! Finds the lines in a program's output, which need not be valid text.

use bstr::ByteSlice;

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
