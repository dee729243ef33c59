//! Reads a line in the first form that fits: a plain one, a list, a drawn board, or a row with dashes.

use super::line::{Line, classify_plain, is_comment};
use super::lists::{Flaw, without_lists};
use super::row::{Row, has_tall_regions, read_row, wrong_length};
use super::symbols::{DELIMITERS, has_clue, is_spacing};
use crate::sudoku::grid::Size;

/// Tells what kind of line it is. `table` is the column that holds the puzzles, while the lines are
/// a table's.
pub fn classify(line: &str, table: &mut Option<usize>) -> Result<Line, String> {
    // Joined files have a byte-order mark at the start of each.
    let line = line.trim_start_matches('\u{feff}');
    let table_before = *table;
    let plain = classify_plain(line, table);
    if matches!(plain, Ok(Line::Row(_) | Line::Puzzles(_))) || is_comment(line.trim()) {
        return plain;
    }
    if let Some(size) = size_of_dashes(line)
        && table_before.is_none()
    {
        return Ok(Line::Dashes(size));
    }
    // Another form is tried only on what would otherwise be refused or passed over.
    let mut table_after = table_before;
    let other = match without_lists(line) {
        Ok(Some(rewritten)) => classify_plain(&rewritten, &mut table_after),
        Err(Flaw::InAGrid(flaw)) => return Err(flaw),
        Err(Flaw::InAList(flaw)) => Err(flaw),
        Ok(None) if matches!(plain, Ok(Line::Gap)) => return plain,
        Ok(None) => match drawn_row(line, plain.is_err()) {
            Some(row) => {
                table_after = None;
                Ok(Line::Row(row))
            }
            None => return plain,
        },
    };
    // Text stays text unless it makes a whole row or puzzle, but its flaw is told better.
    let chosen = match (plain, other) {
        (_, Ok(Line::Row(row))) if row.size().is_some() => Ok(Line::Row(row)),
        (_, Ok(Line::Puzzles(all))) if all.iter().any(|one| has_clue(&one.to_string())) => {
            Ok(Line::Puzzles(all))
        }
        (Err(_), other @ (Ok(Line::Row(_) | Line::Puzzles(_)) | Err(_))) => other,
        (Ok(Line::Text { width, .. }), Err(flaw)) => return Ok(Line::Text { width, flaw }),
        (Ok(Line::Text { width, .. }), Ok(Line::Row(row))) => {
            let flaw = wrong_length(row.width);
            return Ok(Line::Text { width, flaw });
        }
        (plain, _) => return plain,
    };
    *table = table_after;
    chosen
}

/// The size of the row that the line would be, if it holds no cells but dashes.
fn size_of_dashes(line: &str) -> Option<Size> {
    let is_between_cells = |symbol| is_spacing(symbol) || DELIMITERS.contains(&symbol);
    if !line
        .chars()
        .all(|symbol| symbol == '-' || is_between_cells(symbol))
    {
        return None;
    }
    Size::with_side(line.matches('-').count())
}

/// Reads a row of the board that `play` draws, or one with dashes for its blanks. A title such as
/// `- 12 -` has dashes too, so they count only in a line that is refused as it stands.
fn drawn_row(line: &str, is_refused: bool) -> Option<Row> {
    if let Some((label, cells)) = line.split_once('|')
        && matches!(label.trim().as_bytes(), [] | [b'r', b'1'..=b'9'])
        && !has_tall_regions(line)
        && let Ok(row) = read_row(&cells.replace(['(', ')'], " "))
    {
        return Some(row);
    }
    if !is_refused || !line.contains('-') || has_tall_regions(&line.replace('-', ".")) {
        return None;
    }
    let mut row = read_row(&line.replace('-', ".")).ok()?;
    // A whole puzzle has dashes only as one word, since an id may look like this.
    if Size::with_cell_count(row.width).is_some() {
        return None;
    }
    (row.has_dashes, row.is_number) = (true, false);
    Some(row)
}
