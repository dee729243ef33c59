//! What one line of a puzzle file is. An error here is a cause, without the line's number.

use std::borrow::Cow;

use super::row::{
    Row, TALL_REGIONS, cells, check_digits, has_tall_regions, read_row, wrong_length,
};
use super::symbols::{
    DELIMITERS, LONG, foreign_kinds, has_clue, is_cell, is_long_number, is_spacing, possible_cells,
    unquoted,
};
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
    /// A title, unless the lines around it show it to be a row of `width` cells with a `flaw`.
    Text {
        width: usize,
        flaw: String,
    },
    Row(Row),
    Puzzle(Grid),
}

/// Tells what kind of line it is, without the forms of lists, boards and rows with dashes.
pub fn classify_plain(line: &str, table: &mut Option<usize>) -> Result<Line, String> {
    let line = &*with_lists_as_runs(line);
    let line = &*with_dashes_as_dots(line);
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
    if let Some((word, puzzle)) = one_line_puzzle(text)? {
        *table = if has_columns {
            fields.iter().position(|&field| field == word)
        } else {
            None
        };
        return match due {
            // Only the solution is left.
            Some(due) if due.field != word && puzzle.is_full() => Err(due.loss()),
            _ => Ok(Line::Puzzle(puzzle)),
        };
    }
    let flaw = match read_row(line) {
        Ok(_) if has_tall_regions(line) => return Err(TALL_REGIONS.to_owned()),
        Ok(row) if row.size().is_none() && (row.is_bare || row.width == 0) => return Ok(Line::Gap),
        Ok(row) if Size::with_cell_count(row.digits.len()).is_some() => {
            return to_grid(&row.digits).map(Line::Puzzle);
        }
        Ok(row) if row.size().is_some() || (due.is_none() && !is_date_or_size(text)) => {
            *table = None;
            return Ok(Line::Row(row));
        }
        Ok(row) => wrong_length(row.width),
        Err(flaw) => flaw,
    };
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

/// Writes a whole puzzle that Python printed as `[7, 5, 0, …]` as a run of cells.
fn with_lists_as_runs(line: &str) -> Cow<'_, str> {
    let mut rewritten = Cow::from(line);
    for list in lists(line) {
        let cells: Vec<&str> = list.split(',').map(unquoted).collect();
        if cells.iter().all(|cell| cell.len() == 1) && is_whole_puzzle(&cells.concat()) {
            rewritten = rewritten.replace(list, &cells.concat()).into();
        }
    }
    rewritten
}

/// Writes the blanks of a whole puzzle such as `1--3-412…` as dots.
pub fn with_dashes_as_dots(line: &str) -> Cow<'_, str> {
    let mut rewritten = Cow::from(line);
    if !line.contains('-') {
        return rewritten;
    }
    for word in
        line.split(|symbol: char| symbol != '-' && !is_cell(symbol) && !symbol.is_alphanumeric())
    {
        let Some(size) = Size::with_cell_count(word.len()) else {
            continue;
        };
        // A drawn rule has no clue, and a date or an id has a 0 or too large a digit.
        let fits = |symbol: char| {
            symbol == '-'
                || symbol
                    .to_digit(10)
                    .is_some_and(|digit| (1..=size.side() as u32).contains(&digit))
        };
        if has_clue(word) && word.chars().all(fits) {
            rewritten = rewritten.replace(word, &word.replace('-', ".")).into();
        }
    }
    rewritten
}

/// What stands between each pair of square brackets.
fn lists(line: &str) -> impl Iterator<Item = &str> {
    let after_brackets = line.split('[').skip(1);
    after_brackets.filter_map(|rest| Some(rest.split_once(']')?.0))
}

/// Whether a list holds a number that no cell could.
fn has_other_numbers(list: &str) -> bool {
    let mut items = list.split(',').map(unquoted);
    list.contains(',') && items.any(|item| item.len() > 1 && item.parse::<f64>().is_ok())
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

/// Finds the line's puzzle: its longest word of 16, 36 or 81 cells. A full grid beside an
/// unfinished one is its solution.
fn one_line_puzzle(text: &str) -> Result<Option<(&str, Grid)>, String> {
    let words = text.split(|symbol: char| !is_cell(symbol) && !symbol.is_alphanumeric());
    let runs: Vec<&str> = words.filter(|word| is_run_of_cells(word)).collect();
    let mut grids: Vec<&str> = runs
        .iter()
        .copied()
        .filter(|run| Size::with_cell_count(run.len()).is_some())
        .collect();
    let longest = grids.iter().map(|grid| grid.len()).max().unwrap_or(0);
    grids.retain(|grid| grid.len() == longest);
    let unfinished = grids.iter().find(|grid| has_blank(grid));
    let Some(&word) = unfinished.or(grids.first()) else {
        return Ok(None);
    };
    let is_another_puzzle = |&run: &&str| {
        let lacks_a_few_cells = (LONG.max(longest / 2 + 1)..longest).contains(&run.len());
        run != word
            && has_blank(run)
            && (run.len() == longest || (lacks_a_few_cells && has_clue(run)))
    };
    if unfinished.is_some() && runs.iter().any(is_another_puzzle) {
        return Err(
            "a line can hold only one puzzle, but this has two unfinished grids".to_owned(),
        );
    }
    let puzzle = to_grid(&cells(word)?)?;
    if word == text {
        return Ok(Some((word, puzzle)));
    }
    let mut rest = grids
        .iter()
        .fold(text.to_owned(), |rest, word| rest.replace(word, ""));
    // Beside a full grid, such a list may be the puzzle with a comma lost.
    if !puzzle.is_full() {
        for list in lists(text).filter(|list| has_other_numbers(list)) {
            rest = rest.replace(list, "");
        }
    }
    match possible_cells(&rest) {
        cells if cells > longest || (cells >= LONG && puzzle.is_full()) => Err(wrong_length(cells)),
        _ => Ok(Some((word, puzzle))),
    }
}

fn is_whole_puzzle(word: &str) -> bool {
    Size::with_cell_count(word.len()).is_some() && is_run_of_cells(word)
}

/// Whether the word is made of cells. A line of stars or underscores is only an ornament.
fn is_run_of_cells(word: &str) -> bool {
    word.chars().all(is_cell)
        && word.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
        && !is_long_number(word)
}

fn has_blank(run: &str) -> bool {
    run.contains(|symbol| !matches!(symbol, '1'..='9'))
}

fn to_grid(digits: &[u8]) -> Result<Grid, String> {
    check_digits(digits, digits.len().isqrt())?;
    Ok(Grid::from_digits(digits).expect("the length and the digits were checked"))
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
        first.get(1..).is_some_and(|id| id.parse::<u32>().is_ok()) && words.any(is_whole_puzzle);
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
