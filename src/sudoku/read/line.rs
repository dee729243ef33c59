//! What one line of a puzzle file is. An error here is a cause, without the line's number.

use super::row::{Row, TALL_REGIONS, has_tall_regions, read_row, wrong_length};
use super::symbols::{DELIMITERS, LONG, foreign_kinds, is_spacing, possible_cells, unquoted};
use super::whole::{self, is_whole_grid, to_grid};
use crate::dialogue::streams::quoted;
use crate::sudoku::grid::{Grid, Size};

const COLUMN_NAMES: [&str; 8] = [
    "puzzle", "puzzles", "quiz", "quizzes", "grid", "sudoku", "board", "question",
];
const LOST_VALUES: [&str; 7] = [
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
];

pub enum Line {
    /// An empty line, a comment, or a drawn rule.
    Gap,
    /// As many dashes as a row of this size has cells. Only its place tells whether it is a rule.
    Dashes(Size),
    /// Such a line, whose place has shown it to be a rule.
    Rule,
    /// A title, unless the lines around it show it to be a row of `width` cells with a `flaw`.
    Text {
        width: usize,
        flaw: String,
    },
    Row(Row),
    Puzzles(Vec<Grid>),
}

/// Tells what kind of line it is, without the forms of lists, boards and rows with dashes.
pub fn classify_plain(line: &str, table: &mut Option<usize>) -> Result<Line, String> {
    let line = &*whole::as_runs(line);
    let text = line.trim();
    let is_bare = text.trim_matches(DELIMITERS).is_empty();
    if is_comment(text) || is_rule(text) || (is_bare && table.is_some()) {
        return Ok(Line::Gap);
    }
    let fields: Vec<&str> = line.split(DELIMITERS).map(unquoted).collect();
    let has_columns = fields.iter().filter(|field| !field.is_empty()).count() > 1;
    let due = match *table {
        Some(column) if fields.len() > 1 => {
            fields.get(column).map(|&field| DuePuzzle { column, field })
        }
        _ => None,
    };
    let found = whole::grids(text)?;
    let unfinished = found.iter().find(|(_, grid)| !grid.is_full());
    if let Some(&(word, puzzle)) = unfinished.or(found.first()) {
        *table = if has_columns {
            fields.iter().position(|&field| field == word)
        } else {
            None
        };
        return match due {
            // Only the solution is left.
            Some(due) if due.field != word && puzzle.is_full() => Err(due.loss()),
            _ => Ok(Line::Puzzles(found.iter().map(|&(_, grid)| grid).collect())),
        };
    }
    let flaw = match read_row(line) {
        Ok(_) if has_tall_regions(line) => return Err(TALL_REGIONS.to_owned()),
        Ok(row) if row.size().is_none() && (row.is_bare || row.width == 0) => return Ok(Line::Gap),
        Ok(row) if Size::with_cell_count(row.digits.len()).is_some() => {
            return Ok(Line::Puzzles(vec![to_grid(&row.digits)?]));
        }
        Ok(row) if row.size().is_some() || (due.is_none() && !is_date_or_size(text)) => {
            *table = None;
            return Ok(Line::Row(row));
        }
        Ok(row) => wrong_length(row.width),
        Err(flaw) => flaw,
    };
    if let Some(cells) = whole::damaged_length(text) {
        return Err(wrong_length(cells));
    }
    let is_numbered = numbers_columns(&fields);
    let width = if is_numbered || is_date_or_size(text) {
        0
    } else {
        possible_cells(text)
    };
    *table = if has_columns {
        puzzle_column(text)
    } else {
        None
    };
    let is_header = table.is_some() || is_numbered || has_header_names(&fields);
    match due {
        _ if width >= LONG && has_columns && fields.len() < LONG => Err(wrong_length(width)),
        _ if width >= LONG || (width >= 4 && is_wordless(text)) => Err(flaw),
        Some(due) if !is_header => Err(due.loss()),
        _ => Ok(Line::Text { width, flaw }),
    }
}

/// The field of a table's row that should hold its puzzle.
struct DuePuzzle<'a> {
    column: usize,
    field: &'a str,
}

impl DuePuzzle<'_> {
    fn loss(&self) -> String {
        format!(
            "column {} holds {}, but should hold a puzzle",
            self.column + 1,
            quoted(self.field)
        )
    }
}

/// The column that a header names for the puzzles. After a comma and a space, it is prose.
fn puzzle_column(text: &str) -> Option<usize> {
    text.split(DELIMITERS).position(|field| {
        !field.starts_with(' ') && COLUMN_NAMES.contains(&unquoted(field).to_lowercase().as_str())
    })
}

/// Whether the text has digits or dots, and no word. One kind of letter among them may stand for
/// the blanks.
fn is_wordless(text: &str) -> bool {
    let mut words = text.split_whitespace();
    !words.any(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
        && foreign_kinds(text, char::is_alphabetic) <= 1
        && text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
}

/// Whether the fields count up from 0 or 1, and beyond what a row could hold.
fn numbers_columns(fields: &[&str]) -> bool {
    let numbers: Vec<usize> = fields
        .iter()
        .filter_map(|field| field.parse().ok())
        .collect();
    numbers.len() > 10 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
}

/// Whether the fields are a header's. A second table may have names of its own for the puzzles.
fn has_header_names(fields: &[&str]) -> bool {
    let first = fields[0].to_lowercase();
    !first.contains(|symbol: char| symbol.is_ascii_digit())
        && COLUMN_NAMES.iter().any(|name| first.contains(name))
}

/// Whether the line is a comment. A spreadsheet's lost value is not, and nor is `#12` before a
/// puzzle.
pub fn is_comment(text: &str) -> bool {
    let mut words = text.split([' ', ',', ';', '\t', ':']);
    let first = words.next().unwrap_or_default();
    let is_id =
        first.get(1..).is_some_and(|id| id.parse::<u32>().is_ok()) && words.any(is_whole_grid);
    let is_lost_value = LOST_VALUES.contains(&first);
    text.starts_with("//")
        || text.starts_with('%')
        || (text.starts_with('#') && !is_id && !is_lost_value)
}

pub fn is_rule(text: &str) -> bool {
    text.chars()
        .all(|symbol| is_spacing(symbol) || "-=+*:.'".contains(symbol))
        && text.contains(['-', '='])
}

/// Whether the text is a size such as `9x9`, or a date such as `25.12.2026`, perhaps with a time.
fn is_date_or_size(text: &str) -> bool {
    let (date, time) = text.split_once([' ', 'T']).unwrap_or((text, ""));
    let numbers: Option<Vec<u32>> = date
        .split(['-', '.', '/'])
        .map(|part| part.parse().ok())
        .collect();
    let is_date = matches!(
        numbers.as_deref(),
        Some([1900..2100, 1..32, 1..32] | [1..32, 1..32, 1900..2100])
    );
    let is_time = time
        .trim()
        .chars()
        .all(|symbol| symbol.is_ascii_digit() || symbol == ':');
    (is_date && is_time) || ["4x4", "6x6", "9x9"].contains(&text)
}
