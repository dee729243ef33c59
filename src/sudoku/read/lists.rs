//! Grids as programs hold them: a list of rows, in the brackets of any usual language.

use std::ops::Range;

use super::symbols::{is_cell, unquoted};
use super::whole::rewritten;
use crate::dialogue::streams::quoted;
use crate::sudoku::grid::Size;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
/// The ways to write a blank that only a list has.
const BLANKS: [&str; 4] = ["", "-", "none", "null"];
/// The fewest items that make a list of cells: the smallest row, less a cell.
const FEWEST_ITEMS: usize = 3;

/// What is wrong in a line's lists.
pub enum Flaw {
    /// They are so near to a whole grid that they can be nothing else.
    InAGrid(String),
    /// They may be a part of a title.
    InAList(String),
}

/// A list with no other list in it.
struct List {
    /// Where it is in the line, with its brackets.
    span: Range<usize>,
    cells: String,
}

/// The line as a plain row, or with each whole grid as a run of cells. `None` if it holds neither.
pub fn without_lists(line: &str) -> Result<Option<String>, Flaw> {
    let lists = lists_of_cells(line)?;
    if let [row] = &lists[..]
        && is_a_row(line, row)
    {
        let cells = Vec::from_iter(row.cells.chars().map(String::from));
        return Ok(Some(cells.join(" ")));
    }
    let are_neighbours = |one: &List, next: &List| {
        let between = line[one.span.end..next.span.start].trim();
        matches!(between, "" | ",") && one.cells.len() <= Size::Nine.side() + 1
    };
    let mut runs = Vec::new();
    for rows in lists.chunk_by(are_neighbours) {
        let cells = joined(&Vec::from_iter(rows.iter().map(|row| row.cells.as_str())))?;
        if Size::with_cell_count(cells.len()).is_some() {
            runs.push((rows[0].span.start..rows[rows.len() - 1].span.end, cells));
        }
    }
    if runs.is_empty() {
        return Ok(None);
    }
    Ok(Some(rewritten(line, runs).into()))
}

/// The rows' cells in one run. Several rows must make a square.
fn joined(rows: &[&str]) -> Result<String, Flaw> {
    let side = rows.len();
    let Some(index) = rows.iter().position(|row| side > 1 && row.len() != side) else {
        return Ok(rows.concat());
    };
    let (number, cells) = (index + 1, rows[index].len());
    let flaw = format!("this list has {side} rows, but its row {number} has {cells} cells");
    let is_nearly_whole =
        |row: &&str| Size::with_side(row.len()).is_some() && row.len().abs_diff(side) <= 1;
    if rows.iter().any(is_nearly_whole) {
        return Err(Flaw::InAGrid(flaw));
    }
    Err(Flaw::InAList(flaw))
}

/// The cells of an item that is a row in quotation marks, such as `"1..3"`.
fn row_in_quotes(item: &str) -> Option<String> {
    let cells = unquoted(item).replace('-', ".");
    let is_quoted = item.trim().starts_with(['"', '\'']);
    let has_the_length = (FEWEST_ITEMS..=Size::Nine.side() + 1).contains(&cells.len());
    if is_quoted && has_the_length && cells.chars().all(is_cell) {
        return Some(cells);
    }
    None
}

/// Whether the line is one row of a longer list. Only the first row may have a name before it, as
/// in `board = [[1, 0, 0, 3],`.
fn is_a_row(line: &str, list: &List) -> bool {
    let (before, after) = (line[..list.span.start].trim(), &line[list.span.end..]);
    let remark = after.trim_start_matches(is_frame);
    let opens_the_grid = before.ends_with(OPENING) && !after.trim_start().starts_with(CLOSING);
    (before.chars().all(is_frame) || opens_the_grid)
        && (remark.is_empty()
            || ["#", "//", "/*", "dtype"]
                .iter()
                .any(|start| remark.starts_with(start)))
}

/// Whether the character only surrounds or parts lists.
pub fn is_frame(symbol: char) -> bool {
    symbol.is_whitespace()
        || OPENING.contains(&symbol)
        || CLOSING.contains(&symbol)
        || ",;".contains(symbol)
}

/// The innermost lists whose items are rows, or mostly cells. Any other item in one is an error.
fn lists_of_cells(line: &str) -> Result<Vec<List>, Flaw> {
    let mut lists = Vec::new();
    for (start, _) in line.match_indices(OPENING) {
        let rest = &line[start + 1..];
        let inside = rest.split(OPENING).next().unwrap_or_default();
        let Some((inside, _)) = inside.split_once(CLOSING) else {
            continue;
        };
        // NumPy prints no commas, and a program may leave one after the last item.
        let mut items = Vec::from_iter(inside.trim_end().split_terminator(','));
        if items.len() == 1 {
            items = inside.split_whitespace().collect();
        }
        let span = start..start + inside.len() + 2;
        let rows: Option<Vec<String>> = items.iter().map(|item| row_in_quotes(item)).collect();
        if let Some(rows) = rows.filter(|rows| rows.len() >= FEWEST_ITEMS) {
            let cells = joined(&Vec::from_iter(rows.iter().map(String::as_str)))?;
            lists.push(List { span, cells });
            continue;
        }
        let cells: String = items.iter().filter_map(|item| cell_of(item)).collect();
        if items.len() < FEWEST_ITEMS || 2 * cells.len() <= items.len() {
            continue;
        }
        if let Some(item) = items.iter().find(|item| cell_of(item).is_none()) {
            return Err(Flaw::InAList(format!(
                "{} is not a cell",
                quoted(unquoted(item))
            )));
        }
        lists.push(List { span, cells });
    }
    Ok(lists)
}

/// The cell that an item stands for. NumPy prints a float as `5.`, and Python as `5.0`.
fn cell_of(item: &str) -> Option<char> {
    let text = unquoted(item);
    if !item.trim().is_empty() && BLANKS.contains(&text.to_lowercase().as_str()) {
        return Some('.');
    }
    let mut symbols = text.chars();
    match (symbols.next()?, symbols.as_str()) {
        (symbol, "") if is_cell(symbol) => Some(symbol),
        (digit @ '0'..='9', "." | ".0") => Some(digit),
        _ => None,
    }
}

/// Joins a list that has a cell to a line, as indented JSON does.
#[derive(Default)]
pub struct Joiner {
    /// The items since the last line that opened a list, while all of them are cells.
    items: Option<String>,
    /// Whether the last line closed such a list.
    has_closed: bool,
}

impl Joiner {
    /// The line to read in the place of this one, if it is a part of such a list. That is the
    /// whole list at its last line, and an empty line before that.
    pub fn replacement(&mut self, line: &str) -> Option<String> {
        let (text, items) = (line.trim(), self.items.take());
        let follows_a_row = std::mem::take(&mut self.has_closed);
        match items {
            _ if text.ends_with('[') => {
                self.items = Some(String::new());
                if follows_a_row && text == "[" {
                    return Some(String::new());
                }
                None
            }
            Some(items) if cell_of(text.trim_end_matches(',')).is_some() => {
                self.items = Some(items + text);
                Some(String::new())
            }
            Some(items) if !items.is_empty() && text.starts_with(']') => {
                self.has_closed = true;
                Some(format!("[{items}]"))
            }
            _ => None,
        }
    }
}
