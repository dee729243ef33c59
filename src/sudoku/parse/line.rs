//! What one line of a puzzle file is.

use super::symbols::{DELIMITERS, cell, first_column, is_spacing, words};
use super::title::{is_comment, is_header, is_title};
use crate::dialogue::streams::quoted;
use crate::sudoku::grid::{Grid, Size};

/// A spreadsheet row may end in one delimiter too many.
const WIDEST_ROW: usize = 10;

pub enum Line {
    /// Empty, a comment, or a drawn rule.
    Gap,
    Title,
    /// The names of a table's columns.
    Header,
    Row(Row),
    Puzzle(Grid),
}

pub struct Row {
    /// 0 is a blank.
    pub digits: Vec<u8>,
    /// The number of cells as written, with any empty one after the last delimiter.
    pub width: usize,
    /// Delimiters alone: a row of blanks, or a spreadsheet's empty line.
    pub is_bare: bool,
    /// It could be a puzzle's number instead.
    pub is_number: bool,
}

impl Row {
    pub fn size(&self) -> Option<Size> {
        Size::with_side(self.digits.len())
    }
}

/// The error is the cause, without the line's number.
pub fn classify(line: &str, is_in_table: bool) -> Result<Line, String> {
    // Joined files have a byte-order mark at the start of each.
    let line = line.trim_start_matches('\u{feff}');
    let text = line.trim();
    if is_comment(text) || is_rule(text) {
        return Ok(Line::Gap);
    }
    if let Some(puzzle) = leading_puzzle(text)? {
        if unquoted(first_column(line)).is_empty() && (is_in_table || !line.starts_with('\t')) {
            return Err("the first column is empty, but should hold the puzzle".to_owned());
        }
        return Ok(Line::Puzzle(puzzle));
    }
    match read_row(line) {
        Ok(row) if row.is_bare && (is_in_table || row.size().is_none()) => Ok(Line::Gap),
        Ok(row) if is_whole_puzzle(row.digits.len()) => to_grid(&row.digits).map(Line::Puzzle),
        Ok(row) if row.size().is_some() => Ok(Line::Row(row)),
        _ if is_header(text) => Ok(Line::Header),
        _ if is_in_table && line.contains(DELIMITERS) => Err(format!(
            "the first column holds {}, but should hold a puzzle",
            quoted(first_column(line))
        )),
        read if is_title(text, read.is_ok()) => Ok(Line::Title),
        Err(_)
            if words(text)
                .skip(1)
                .any(|word| is_whole_puzzle(word.len()) && cells(word).is_ok()) =>
        {
            Err("a puzzle must come first on its line".to_owned())
        }
        read => read.map(Line::Row),
    }
}

pub fn check_digits(digits: &[u8], size: Size) -> Result<(), String> {
    match digits.iter().find(|&&digit| digit > size as u8) {
        Some(digit) => Err(format!("{digit} is too big for a {size} grid")),
        None => Ok(()),
    }
}

pub fn wrong_length(cells: usize) -> String {
    format!("a row has 4, 6 or 9 cells and a whole puzzle 16, 36 or 81, but this has {cells}")
}

fn to_grid(digits: &[u8]) -> Result<Grid, String> {
    let size = Size::with_cell_count(digits.len()).ok_or_else(|| wrong_length(digits.len()))?;
    check_digits(digits, size)?;
    Ok(Grid::from_digits(digits).expect("the length and the digits were checked"))
}

fn is_whole_puzzle(cells: usize) -> bool {
    Size::with_cell_count(cells).is_some()
}

/// A one-line puzzle at the start of the text. What follows, such as its solution, is not cells.
fn leading_puzzle(text: &str) -> Result<Option<Grid>, String> {
    let long_run = |word: &str| cells(word).ok().filter(|digits| digits.len() > WIDEST_ROW);
    let mut words = words(text);
    let Some(digits) = words.next().and_then(long_run) else {
        return Ok(None);
    };
    if !text.contains(DELIMITERS)
        && words
            .next()
            .and_then(long_run)
            .is_some_and(|next| next.contains(&0))
    {
        return Err(
            "a line can hold only one puzzle, with no space in a long run of cells".to_owned(),
        );
    }
    to_grid(&digits).map(Some)
}

fn read_row(line: &str) -> Result<Row, String> {
    let delimiter = DELIMITERS
        .into_iter()
        .find(|&delimiter| line.contains(delimiter));
    let fields: Vec<&str> = line
        .split(delimiter.unwrap_or('\n'))
        .map(unquoted)
        .collect();
    let filled: Vec<&str> = fields
        .iter()
        .copied()
        .filter(|field| !field.is_empty())
        .collect();
    let is_cell_per_field =
        fields.len() > 1 && filled.iter().all(|field| field.len() == 1 && *field != "|");
    let mut digits: Vec<u8> = Vec::new();
    if is_cell_per_field {
        for field in &fields {
            digits.push(cells(field)?.pop().unwrap_or(0));
        }
    } else if filled.len() > 1 && delimiter != Some('\t') {
        let long = filled.iter().find(|field| field.len() > 1).unwrap_or(&"|");
        return Err(format!("{} is not a cell", quoted(long)));
    } else {
        digits = cells(&filled.concat())?;
    }
    let width = digits.len();
    if is_cell_per_field && fields.last() == Some(&"") && matches!(width, 5 | 7 | WIDEST_ROW) {
        digits.pop();
    }
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_number =
        matches!(filled[..], [text] if is_digits(text.strip_suffix('.').unwrap_or(text)));
    Ok(Row {
        digits,
        width,
        is_bare: filled.is_empty(),
        is_number,
    })
}

fn cells(text: &str) -> Result<Vec<u8>, String> {
    let mut digits = Vec::with_capacity(text.len());
    for symbol in text.chars() {
        match cell(symbol) {
            Some(digit) => digits.push(digit),
            None if is_spacing(symbol) => {}
            None => {
                return Err(format!(
                    "{symbol:?} is not a cell: use a digit, or . 0 _ * or x for a blank"
                ));
            }
        }
    }
    Ok(digits)
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'']).trim()
}

fn is_rule(text: &str) -> bool {
    text.chars().all(|symbol| {
        is_spacing(symbol) || matches!(symbol, '-' | '=' | '+' | '*' | ':' | '.' | '\'')
    }) && text.contains(['-', '='])
}
