//! The grids that stand whole on one line. An error here is a cause, without the line's number.

use std::borrow::Cow;
use std::ops::Range;

use super::row::{cells, check_digits, wrong_length};
use super::symbols::{LONG, has_clue, is_cell, is_long_number, possible_cells, unquoted};
use crate::sudoku::grid::{Grid, Size};

/// A grid, and the word that it was read from.
pub type Found<'a> = (&'a str, Grid);

/// Finds the line's grids, except each that is full and solves the puzzle beside it.
pub fn grids(text: &str) -> Result<Vec<Found<'_>>, String> {
    // Most files have a grid to a line and nothing else, which needs no search.
    if is_whole_grid(text) {
        return Ok(vec![(text, to_grid(&cells(text)?)?)]);
    }
    let runs = Vec::from_iter(words(text).filter(|(_, word)| is_run_of_cells(word)));
    let sizes = runs
        .iter()
        .filter_map(|(_, run)| Size::with_cell_count(run.len()));
    let Some(longest) = sizes.map(Size::cell_count).max() else {
        check_for_a_number(text)?;
        return Ok(Vec::new());
    };
    let (mut found, mut gaps, mut gap_start) = (Vec::new(), Vec::new(), 0);
    for (start, run) in runs {
        // Beside a much larger grid, a number is an id or a rating.
        if run.len() < 2 * LONG && 2 * run.len() <= longest && is_number(run) {
            continue;
        }
        if Size::with_cell_count(run.len()).is_some() {
            found.push((run, to_grid(&cells(run)?)?));
            gaps.push(&text[gap_start..start]);
            gap_start = start + run.len();
        } else if is_damaged(run) {
            return Err(wrong_length(run.len()));
        }
    }
    gaps.push(&text[gap_start..]);
    let has_a_puzzle = found.iter().any(|(_, grid)| !grid.is_full());
    for gap in gaps {
        check_gap(gap, longest, has_a_puzzle)?;
    }
    let mut kept = Vec::new();
    for (index, &(word, grid)) in found.iter().enumerate() {
        let neighbours = &found[index.saturating_sub(1)..found.len().min(index + 2)];
        if !neighbours.iter().any(|(_, puzzle)| grid.solves(puzzle)) {
            kept.push((word, grid));
        }
    }
    Ok(kept)
}

/// Fails if the text between a line's grids may be one more, with a typo or a lost item. Beside
/// full grids alone, less is enough for that, since their puzzle is missed.
fn check_gap(gap: &str, longest: usize, has_a_puzzle: bool) -> Result<(), String> {
    let (mut rest, mut fewest) = (Cow::from(gap), LONG);
    if has_a_puzzle {
        let but_for_a_row = longest - longest.isqrt();
        if gap.len() < but_for_a_row {
            return Ok(());
        }
        if lists(gap)
            .any(|(_, list)| cells_of(list).is_some_and(|cells| cells.len() == but_for_a_row))
        {
            return Err(wrong_length(but_for_a_row));
        }
        let other_lists = lists(gap).filter(|(_, list)| has_other_numbers(list));
        rest = rewritten(
            gap,
            other_lists.map(|(start, list)| (start..start + list.len(), String::new())),
        );
        fewest = longest - 1;
    } else {
        check_for_a_number(gap)?;
    }
    match possible_cells(&rest) {
        cells if cells >= fewest => Err(wrong_length(cells)),
        _ => Ok(()),
    }
}

/// Fails on a number such as `6,03E+80`, which has as many digits as a grid without its first blanks.
fn check_for_a_number(text: &str) -> Result<(), String> {
    for (at, _) in text.match_indices('+') {
        let Some(before) = text[..at].strip_suffix(['E', 'e']) else {
            continue;
        };
        let exponent = text[at + 1..]
            .split(|symbol: char| !symbol.is_alphanumeric())
            .next();
        let digits = exponent
            .and_then(|exponent| exponent.parse::<u8>().ok())
            .map_or(0, usize::from)
            + 1;
        let fits = |size: &Size| digits <= size.cell_count() && 3 * digits > 2 * size.cell_count();
        if before.ends_with(|symbol: char| symbol.is_ascii_digit()) && Size::ALL.iter().any(fits) {
            return Err(format!(
                "a spreadsheet has turned a grid into a number that ends in E+{}: format the cell as text, and enter the grid again",
                digits - 1
            ));
        }
    }
    Ok(())
}

/// The number of cells in a word of the text that can only be a grid with too few or too many.
pub fn damaged_length(text: &str) -> Option<usize> {
    let mut all = text.split(|symbol: char| symbol.is_whitespace() || ",;:=\"'[]".contains(symbol));
    let word = all.find(|word| {
        let word = word.replace('-', ".");
        is_run_of_cells(&word) && is_damaged(&word)
    });
    Some(word?.len())
}

/// Whether the run is too long for anything but a grid, or is a 4x4 that has lost a row.
fn is_damaged(run: &str) -> bool {
    let lacks_a_row =
        run.len() == 12 && !is_number(run) && !run.contains(['5', '6', '7', '8', '9']);
    has_clue(run)
        && Size::with_cell_count(run.len()).is_none()
        && (run.len() >= LONG || lacks_a_row)
}

/// Writes each whole grid as a run of digits and dots, where it is a list such as `[7, 5, 0, …]` or
/// has dashes for its blanks.
pub fn as_runs(line: &str) -> Cow<'_, str> {
    let mut runs = Vec::new();
    for (start, list) in lists(line) {
        if let Some(cells) = cells_of(list).filter(|cells| is_whole_grid(cells)) {
            runs.push((start..start + list.len(), cells));
        }
    }
    match rewritten(line, runs) {
        Cow::Borrowed(line) => with_dashes_as_dots(line),
        Cow::Owned(line) => with_dashes_as_dots(&line).into_owned().into(),
    }
}

/// Writes the blanks of a whole puzzle such as `1--3-412…` as dots.
pub fn with_dashes_as_dots(line: &str) -> Cow<'_, str> {
    if !line.contains('-') {
        return line.into();
    }
    let mut runs = Vec::new();
    for (start, word) in pieces(line, |symbol| symbol != '-' && parts_words(symbol)) {
        let Some(size) = Size::with_cell_count(word.len()) else {
            continue;
        };
        // A drawn rule has no clue, and a date or an id has a 0 or too large a digit.
        let is_a_clue = |digit| (1..=size.side() as u32).contains(&digit);
        let fits = |symbol: char| symbol == '-' || symbol.to_digit(10).is_some_and(is_a_clue);
        if has_clue(word) && word.chars().all(fits) {
            runs.push((start..start + word.len(), word.replace('-', ".")));
        }
    }
    rewritten(line, runs)
}

/// The text with these spans replaced. They must be in order.
pub fn rewritten(
    text: &str,
    changes: impl IntoIterator<Item = (Range<usize>, String)>,
) -> Cow<'_, str> {
    let (mut new, mut copied) = (String::new(), 0);
    for (span, replacement) in changes {
        new.extend([&text[copied..span.start], &replacement]);
        copied = span.end;
    }
    if copied == 0 {
        return text.into();
    }
    (new + &text[copied..]).into()
}

/// Splits the text, and tells where each piece starts.
fn pieces(text: &str, is_between: impl Fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    text.split(is_between)
        .map(|piece| (piece.as_ptr().addr() - text.as_ptr().addr(), piece))
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    pieces(text, parts_words)
}

fn parts_words(symbol: char) -> bool {
    !is_cell(symbol) && !symbol.is_alphanumeric()
}

/// What stands between each pair of square brackets, and where it starts.
fn lists(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let after_brackets = pieces(line, |symbol| symbol == '[').skip(1);
    after_brackets.filter_map(|(start, rest)| Some((start, rest.split_once(']')?.0)))
}

/// The list's items in one run, if each is a single cell.
fn cells_of(list: &str) -> Option<String> {
    let items = Vec::from_iter(list.split(',').map(unquoted));
    if items
        .iter()
        .all(|item| item.len() == 1 && item.starts_with(is_cell))
    {
        return Some(items.concat());
    }
    None
}

/// Whether a list holds a number that no cell could.
fn has_other_numbers(list: &str) -> bool {
    let mut items = list.split(',').map(unquoted);
    list.contains(',') && items.any(|item| item.len() > 1 && is_number(item))
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}

pub fn is_whole_grid(word: &str) -> bool {
    Size::with_cell_count(word.len()).is_some() && is_run_of_cells(word)
}

/// Whether the word is made of cells. A line of stars or underscores is only an ornament.
fn is_run_of_cells(word: &str) -> bool {
    word.chars().all(is_cell)
        && word.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
        && !is_long_number(word)
}

pub fn to_grid(digits: &[u8]) -> Result<Grid, String> {
    check_digits(digits, digits.len().isqrt())?;
    Ok(Grid::from_digits(digits).expect("the length and the digits were checked"))
}
