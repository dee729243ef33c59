//! Reads puzzles one at a time, as people save them. Where a file could mean two things, it stops.

mod line;
mod symbols;
mod title;

use std::collections::VecDeque;
use std::io::Read;

use anyhow::{Result, anyhow, bail};

use self::line::{Line, Row, check_digits, classify, wrong_length};
use self::symbols::DELIMITERS;
use super::grid::{Grid, Size};
use crate::dialogue::lines::Lines;

/// Keeps memory flat when lines must be read ahead.
const MAX_LOOKAHEAD: usize = 1000;

/// Whether the text is made of cells, and so is meant as a grid rather than as a file's name.
pub fn is_inline_grid(text: &str) -> bool {
    let cells = text.chars().filter_map(symbols::cell).count();
    cells >= 12 && 4 * cells >= 3 * text.chars().filter(|&symbol| symbol != ' ').count()
}

pub struct Puzzles<'a> {
    lines: Lines<'a>,
    /// Runs before each read that may block.
    before_wait: &'a dyn Fn() -> Result<()>,
    /// Lines read but not yet used, with their numbers.
    ahead: VecDeque<(u64, Result<Line, String>)>,
    is_in_table: bool,
    has_found_one: bool,
    /// The first line, the row width and the size of the last puzzle, if it came as rows.
    last_rows: Option<(u64, usize, Size)>,
}

impl<'a> Puzzles<'a> {
    pub fn new(source: impl Read + 'a, before_wait: &'a dyn Fn() -> Result<()>) -> Self {
        Self {
            lines: Lines::new(source),
            before_wait,
            ahead: VecDeque::new(),
            is_in_table: false,
            has_found_one: false,
            last_rows: None,
        }
    }

    /// The next puzzle. Input that ends without any is an error.
    pub fn next_puzzle(&mut self) -> Result<Option<Grid>> {
        self.last_rows = None;
        while let Some((number, line)) = self.take()? {
            let puzzle = match line {
                Line::Gap | Line::Title | Line::Header => continue,
                Line::Puzzle(puzzle) => puzzle,
                Line::Row(row) if row.is_bare && self.is_spacer(number, &row)? => continue,
                Line::Row(row) if row.is_number && self.is_numbering(&row)? => continue,
                Line::Row(row) => self.gather(number, row)?,
            };
            self.has_found_one = true;
            return Ok(Some(puzzle));
        }
        match self.lines.number() {
            _ if self.has_found_one => Ok(None),
            0 => bail!("line 1: no puzzle, as the input is empty"),
            last => bail!("line {last}: the input ends here with no puzzle"),
        }
    }

    /// Fails if the rows straight after the last puzzle do not make whole puzzles, since it may
    /// then be shifted. This waits for more input, so it is for a puzzle that looks faulty.
    pub fn ensure_not_shifted(&mut self) -> Result<()> {
        let Some((start, width, size)) = self.last_rows else {
            return Ok(());
        };
        let mut rows = 0;
        while self
            .row_ahead(rows)?
            .is_some_and(|row| row.width == width && !row.is_bare)
        {
            rows += 1;
        }
        // A run that ends in an odd row or a faulty line gets a better error from that line.
        let ends_cleanly = match self.ahead.get(rows) {
            Some((_, line)) => !matches!(line, Ok(Line::Row(_)) | Err(_)),
            None => rows < MAX_LOOKAHEAD,
        };
        if ends_cleanly && rows % size.side() != 0 {
            let rows = rows + size.side();
            bail!(
                "line {start}: the {rows} rows from here on are too few or too many for whole {size} puzzles"
            );
        }
        Ok(())
    }

    /// The puzzle that starts with this row.
    fn gather(&mut self, start: u64, first: Row) -> Result<Grid> {
        let size = first
            .size()
            .ok_or_else(|| at(start, wrong_length(first.width)))?;
        let (side, width) = (size.side(), first.width);
        check_digits(&first.digits, size).map_err(|cause| at(start, cause))?;
        let (mut digits, mut last) = (first.digits, start);
        let mut gaps_after: Vec<usize> = Vec::new();
        while digits.len() < size.cell_count() {
            let rows = digits.len() / side;
            match self.take()? {
                Some((number, Line::Row(row)))
                    if row.width == width && row.size() == Some(size) =>
                {
                    check_digits(&row.digits, size).map_err(|cause| at(number, cause))?;
                    digits.extend(row.digits);
                    last = number;
                }
                Some((_, Line::Gap | Line::Row(Row { is_bare: true, .. }))) => {
                    if gaps_after.last() != Some(&rows) {
                        gaps_after.push(rows);
                    }
                }
                Some((number, Line::Row(row))) if row.width == width => {
                    return Err(at(number, wrong_length(width)));
                }
                Some((number, Line::Row(row))) => {
                    bail!(
                        "line {number}: this row has {} cells, but line {start} has {width}",
                        row.width
                    )
                }
                Some((number, _)) => {
                    bail!(
                        "line {number}: not a row, but the puzzle from line {start} has only {rows} of its {side} rows"
                    )
                }
                None => bail!(
                    "line {last}: the input ends after {rows} of the {side} rows of the puzzle from line {start}"
                ),
            }
        }
        // After an odd gap, a puzzle that lacks a row may have taken one from the next.
        if !are_regular(&gaps_after, size) && self.row_ahead(0)?.is_some_and(|row| !row.is_bare) {
            bail!("line {start}: the puzzle that starts here has too few or too many rows");
        }
        self.last_rows = Some((start, width, size));
        Ok(Grid::from_digits(&digits).expect("each row was checked"))
    }

    /// Whether a line of bare delimiters only parts puzzles, rather than being one's blank first row.
    fn is_spacer(&mut self, number: u64, row: &Row) -> Result<bool> {
        let side = row.digits.len();
        let mut is_bare = vec![true];
        while let Some(next) = self
            .row_ahead(is_bare.len() - 1)?
            .filter(|next| next.width == row.width)
        {
            is_bare.push(next.is_bare);
        }
        let Some(leading) = is_bare.iter().position(|&is_bare| !is_bare) else {
            return Ok(true);
        };
        let ends_a_puzzle = |rows: usize| {
            is_bare.get(rows - 1) == Some(&false) && is_bare.get(rows) != Some(&false)
        };
        if leading >= side || (1..=leading).any(|skipped| ends_a_puzzle(skipped + side)) {
            return Ok(true);
        }
        let are_whole_puzzles = is_bare.len() % side == 0 || is_bare.len() > MAX_LOOKAHEAD;
        if is_bare.len() <= side || (are_whole_puzzles && !is_bare[side]) {
            return Ok(false);
        }
        bail!(
            "line {number}: this is either an empty line or a row of blanks: delete it, or write 0 in its cells"
        )
    }

    /// Whether a line of digits numbers a puzzle: exactly one, of another width, must follow it.
    fn is_numbering(&mut self, number: &Row) -> Result<bool> {
        let (mut rows, mut width) = (0, None);
        for index in 0.. {
            match self.peek(index)? {
                Some(Line::Gap) => {}
                Some(Line::Row(row))
                    if row.width != number.width
                        && *width.get_or_insert(row.width) == row.width =>
                {
                    rows += 1
                }
                _ => break,
            }
        }
        Ok(Size::with_side(rows).is_some() && width == Some(rows))
    }

    fn take(&mut self) -> Result<Option<(u64, Line)>> {
        self.peek(0)?;
        let Some((number, line)) = self.ahead.pop_front() else {
            return Ok(None);
        };
        Ok(Some((number, line.map_err(|cause| at(number, cause))?)))
    }

    fn row_ahead(&mut self, index: usize) -> Result<Option<&Row>> {
        Ok(match self.peek(index)? {
            Some(Line::Row(row)) => Some(row),
            _ => None,
        })
    }

    /// A faulty line shows as `None` here, and is reported in its turn.
    fn peek(&mut self, index: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= index
            && index < MAX_LOOKAHEAD
            && self.lines.advance(self.before_wait)?
        {
            let text = self.lines.line();
            let line = classify(text, self.is_in_table);
            self.is_in_table = match line {
                Ok(Line::Gap) => self.is_in_table,
                Ok(Line::Header) => true,
                Ok(Line::Puzzle(_)) => text.trim().contains(DELIMITERS),
                _ => false,
            };
            self.ahead.push_back((self.lines.number(), line));
        }
        Ok(self
            .ahead
            .get(index)
            .and_then(|(_, line)| line.as_ref().ok()))
    }
}

/// No gaps, or one between every two bands of regions and nowhere else.
fn are_regular(gaps_after: &[usize], size: Size) -> bool {
    let between_bands = (0..size.side()).step_by(size.region_height()).skip(1);
    gaps_after.is_empty() || between_bands.eq(gaps_after.iter().copied())
}

fn at(line: u64, cause: String) -> anyhow::Error {
    anyhow!("line {line}: {cause}")
}

#[cfg(test)]
mod tests;
