//! Grids as programs hold them: a list of rows, in the brackets of any usual language.

use std::ops::Range;

use super::symbols::{is_cell, unquoted};
use crate::dialogue::streams::quoted;
use crate::sudoku::grid::Size;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
/// The ways to write a blank that only a list has.
const BLANKS: [&str; 4] = ["", "-", "none", "null"];
/// The fewest items that make a list of cells: the smallest row, less a cell.
const FEWEST_ITEMS: usize = 3;

/// A list with no other list in it.
struct List {
    /// Where it is in the line, with its brackets.
    span: Range<usize>,
    cells: String,
}

/// The line as a plain row, or with each whole grid as a run of cells. `None` if it holds neither.
pub fn without_lists(line: &str) -> Result<Option<String>, String> {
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
    let mut rewritten = line.to_owned();
    for rows in lists.chunk_by(are_neighbours).rev() {
        let side = rows.len();
        if let Some(index) = rows.iter().position(|row| row.cells.len() != side)
            && side > 1
        {
            let (number, cells) = (index + 1, rows[index].cells.len());
            return Err(format!(
                "this list has {side} rows, but its row {number} has {cells} cells"
            ));
        }
        let cells: String = rows.iter().map(|row| row.cells.as_str()).collect();
        if Size::with_cell_count(cells.len()).is_some() {
            rewritten.replace_range(rows[0].span.start..rows[side - 1].span.end, &cells);
        }
    }
    if rewritten == line {
        return Ok(None);
    }
    Ok(Some(rewritten))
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

/// The innermost lists whose items are mostly cells. Any other item in one is an error.
fn lists_of_cells(line: &str) -> Result<Vec<List>, String> {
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
        let cells: String = items.iter().filter_map(|item| cell_of(item)).collect();
        if items.len() < FEWEST_ITEMS || 2 * cells.len() <= items.len() {
            continue;
        }
        if let Some(item) = items.iter().find(|item| cell_of(item).is_none()) {
            return Err(format!("{} is not a cell", quoted(unquoted(item))));
        }
        let span = start..start + inside.len() + 2;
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
