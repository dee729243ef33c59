//! Tells a title from a damaged puzzle. A title is passed over, so doubt must end in an error.

use super::symbols::{DELIMITERS, cell, first_column, words};

/// About the shortest that a damaged one-line puzzle can be.
const LONG: usize = 15;
const COLUMN_NAMES: [&str; 6] = ["puzzle", "quiz", "grid", "sudoku", "board", "question"];

/// Whether text that is no row and no puzzle is a title. `is_all_cells` if only its length is wrong.
pub fn is_title(text: &str, is_all_cells: bool) -> bool {
    if is_date(text) || ["4x4", "6x6", "9x9"].contains(&text) {
        return true;
    }
    let cells = text.chars().filter_map(cell).count();
    let is_worded = letters(text) >= 2 && cells < LONG + 4 * letters(text);
    let is_lettered_number = text.starts_with(char::is_uppercase) && text.len() <= 3;
    let is_label = is_lettered_number || (text.ends_with([')', ':']) && cells <= 3);
    let is_framed = !text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
    let is_damaged = is_all_cells || words(text).any(is_like_a_puzzle) || is_like_a_row(text);
    !is_damaged && (is_worded || is_label || is_framed)
}

/// Several column names, of which the first says that it holds puzzles.
pub fn is_header(text: &str) -> bool {
    let mut names = text
        .split(DELIMITERS)
        .filter(|name| !name.trim().is_empty());
    let first = names.next().unwrap_or_default().to_lowercase();
    let is_a_name = !first
        .trim()
        .contains(|symbol: char| symbol.is_ascii_digit() || symbol == ' ');
    is_a_name
        && COLUMN_NAMES.iter().any(|name| first.contains(name))
        && names.next().is_some()
        && is_title(text, false)
}

/// `#N/A` and `#DIV/0!` are a spreadsheet's lost values, not comments.
pub fn is_comment(text: &str) -> bool {
    let is_lost_value = [
        "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
    ]
    .contains(&first_column(text));
    text.starts_with("//") || text.starts_with('%') || (text.starts_with('#') && !is_lost_value)
}

/// A spreadsheet row with several cells and one field that is something else.
fn is_like_a_row(text: &str) -> bool {
    let filled = text
        .split(DELIMITERS)
        .map(str::trim)
        .filter(|field| !field.is_empty());
    let (cells, others): (Vec<&str>, Vec<&str>) =
        filled.partition(|field| field.parse().ok().and_then(cell).is_some());
    cells.len() >= 2 && others.len() == 1 && text.split(DELIMITERS).count() >= 4
}

/// Letters other than the blank, `x`.
fn letters(text: &str) -> usize {
    text.chars()
        .filter(|&symbol| symbol.is_alphabetic() && cell(symbol).is_none())
        .count()
}

fn is_like_a_puzzle(word: &str) -> bool {
    let clues = word
        .bytes()
        .filter(|byte| (b'1'..=b'9').contains(byte))
        .count();
    // A seed or a serial number is shorter than a 6x6, and its digits are too big for a 4x4.
    let is_number = word.len() < 2 * LONG
        && word.bytes().all(|byte| byte.is_ascii_digit())
        && word.bytes().any(|byte| byte > b'4');
    let is_mostly_cells = word.len() >= LONG && clues >= 3 && 4 * letters(word) <= word.len();
    (is_mostly_cells && !is_number) || (word.len() == 81 && clues >= LONG)
}

/// Three numbers with a year at one end: `2026-12-25`, `25.12.2026`, `12/25/2026`.
fn is_date(text: &str) -> bool {
    let date = text.split([' ', 'T']).next().unwrap_or_default();
    let is_time = text[date.len()..]
        .trim_start_matches([' ', 'T'])
        .chars()
        .all(|symbol| symbol.is_ascii_digit() || symbol == ':');
    let numbers: Option<Vec<u32>> = date
        .split(['-', '.', '/'])
        .map(|part| part.parse().ok())
        .collect();
    is_time
        && matches!(
            numbers.as_deref(),
            Some([1900..2100, 1..32, 1..32] | [1..32, 1..32, 1900..2100])
        )
}
