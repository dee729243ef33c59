//! Reads puzzles one at a time, as people save them. Where a file could mean two things, it stops.
//!
//! These stop it, as damaged puzzles:
//!
//! - text with 15 or more cells side by side, or with four or more and no words
//! - four lines of text in a row that have the same number of cells
//! - a puzzle with a row too few or too many, or a table's row that has lost its puzzle
//! - a grid that is whole only with a separator in it, or that a spreadsheet has made a number
//! - a 6x6 that is drawn with regions 3 rows tall
//! - a line of only commas that could be either a row of blanks or a gap between puzzles
//! - a line of only dashes that could be either a row of blanks or a drawn rule
//!
//! A lost row shifts all the rows after it. To notice that, the rows that follow a puzzle are
//! counted, up to 100,000 lines ahead. A 9x9 with exactly one solution is not checked in this way,
//! and a smaller puzzle with one solution is checked only against input that has already arrived.

mod dashes;
pub mod forms;
pub mod line;
pub mod lists;
mod lookahead;
pub mod row;
mod separators;
mod symbols;
pub mod whole;

use std::io::Read;

use anyhow::{Result, anyhow, bail};

use self::line::Line;
use self::lookahead::{Lookahead, at, is_sound};
use self::row::{Row, TALL_REGIONS, check_digits, wrong_length};
use self::separators::{Placed, Queue};
use super::grid::{Grid, Size};

/// Whether the text is made of cells, and so is meant as a grid rather than as a file's name.
pub fn is_inline_grid(text: &str) -> bool {
    let text = whole::with_dashes_as_dots(text);
    let cells = text.chars().filter_map(symbols::cell).count();
    cells >= 12 && 4 * cells >= 3 * text.chars().filter(|&symbol| symbol != ' ').count()
}

pub struct Puzzles<'a> {
    lines: Lookahead<'a>,
    queue: Queue,
    has_found_one: bool,
    /// The width of the latest grid, if it was in rows.
    last_width: Option<usize>,
}

impl<'a> Puzzles<'a> {
    /// Starts to read the source. `before_wait` runs before each read that may block.
    pub fn new(source: impl Read + 'a, before_wait: &'a dyn Fn() -> Result<()>) -> Self {
        Self {
            lines: Lookahead::new(source, before_wait),
            queue: Queue::default(),
            last_width: None,
            has_found_one: false,
        }
    }

    /// The next puzzle. Input that ends without any is an error. `passed_over` gets the number of
    /// each line that is taken for a title, a header or other text.
    pub fn next_puzzle(&mut self, mut passed_over: impl FnMut(u64)) -> Result<Option<Grid>> {
        while self.queue.wants_more() {
            let read = self.read_on(&mut passed_over);
            self.queue.add(read);
        }
        self.queue.take()
    }

    /// Reads the next grid in rows, or the next line of whole grids.
    fn read_on(&mut self, mut passed_over: impl FnMut(u64)) -> Result<Vec<Placed>> {
        let (mut suspects, mut separators) = (Suspects::default(), 0);
        while let Some((number, line)) = self.lines.take()? {
            match line {
                Line::Gap | Line::Dashes(_) => {}
                Line::Rule => separators += 1,
                Line::Text { width, flaw } => {
                    suspects.add(width, at(number, flaw))?;
                    passed_over(number);
                }
                Line::Puzzles(all) => {
                    (self.has_found_one, self.last_width) = (true, None);
                    return Ok(all.into_iter().map(Placed::from).collect());
                }
                Line::Row(row) if row.is_bare && self.lines.is_spacer(number, &row)? => {
                    separators += 1
                }
                Line::Row(row) if self.is_a_heading(&row)? => passed_over(number),
                Line::Row(row) => {
                    let follows_its_like = self.last_width.replace(row.width) == Some(row.width);
                    let suspect = suspects.last_as_wide_as(row.width);
                    let mut placed = self.gather(number, row, suspect)?;
                    self.lines.check_repeats()?;
                    if follows_its_like {
                        placed.separators_before = Some(separators);
                    }
                    self.has_found_one = true;
                    return Ok(vec![placed]);
                }
            }
        }
        self.lines.check_repeats()?;
        match self.lines.count() {
            _ if self.has_found_one => Ok(Vec::new()),
            0 => bail!("line 1: no puzzle, as the input is empty"),
            last => bail!("line {last}: the input ends here with no puzzle"),
        }
    }

    pub fn has_read_nothing(&self) -> bool {
        self.lines.count() == 0
    }

    /// Whether it is a puzzle's number, or the numbers of a spreadsheet's columns.
    fn is_a_heading(&mut self, row: &Row) -> Result<bool> {
        if row.is_number && self.lines.is_numbering(row)? {
            return Ok(true);
        }
        Ok(row.counts_up && !self.has_found_one && self.lines.is_header(row)?)
    }

    /// The puzzle that starts with this row. If rows are lacking, a suspect before it is to blame.
    fn gather(&mut self, start: u64, first: Row, suspect: Option<anyhow::Error>) -> Result<Placed> {
        let (side, width) = (first.digits.len(), first.width);
        let size = first.size().ok_or_else(|| at(start, wrong_length(width)))?;
        check_digits(&first.digits, side).map_err(|cause| at(start, cause))?;
        let mut blank_lines = Vec::new();
        if first.looks_like_a_separator() {
            blank_lines.push(start);
        }
        let (mut digits, mut last, mut gaps_after) = (first.digits, start, Vec::new());
        while digits.len() < size.cell_count() {
            let rows = digits.len() / side;
            let lack = match self.lines.take()? {
                Some((number, Line::Row(row)))
                    if row.width == width && row.size() == Some(size) =>
                {
                    check_digits(&row.digits, side).map_err(|cause| at(number, cause))?;
                    if row.looks_like_a_separator() {
                        blank_lines.push(number);
                    }
                    digits.extend(row.digits);
                    last = number;
                    continue;
                }
                Some((_, Line::Gap | Line::Rule | Line::Row(Row { is_bare: true, .. }))) => {
                    gaps_after.push(rows);
                    continue;
                }
                Some((number, Line::Row(row))) if row.width == width => {
                    return Err(at(number, wrong_length(width)));
                }
                Some((number, Line::Row(Row { width: cells, .. }))) => {
                    bail!("line {number}: this row has {cells} cells, but line {start} has {width}")
                }
                Some((number, Line::Text { width: cells, flaw })) if cells >= side => {
                    at(number, flaw)
                }
                Some((number, _)) => anyhow!(
                    "line {number}: not a row, but the puzzle from line {start} has only {rows} of its {side} rows"
                ),
                None => anyhow!(
                    "line {last}: the input ends after {rows} of the {side} rows of the puzzle from line {start}"
                ),
            };
            return Err(suspect.unwrap_or(lack));
        }
        gaps_after.dedup();
        let grid = Grid::from_digits(&digits).expect("each row was checked");
        let puzzle = Placed {
            blank_lines,
            ..grid.into()
        };
        if size == Size::Six && gaps_after == [3] && !is_sound(&digits) {
            return Err(at(start, TALL_REGIONS.to_owned()));
        }
        // After an odd gap, a puzzle that lacks a row may have taken one from the next.
        let is_regular = gaps_after
            .iter()
            .all(|rows| rows % size.region_height() == 0);
        if !is_regular && self.lines.row_ahead(0)?.is_some_and(|row| !row.is_bare) {
            let odd = "the puzzle that starts here has too few or too many rows".to_owned();
            return Err(suspect.unwrap_or(at(start, odd)));
        }
        if last <= self.lines.aligned_to {
            return Ok(puzzle);
        }
        let odd = self
            .lines
            .odd_rows(digits.clone(), width, side, &gaps_after)?;
        let Some(odd) = odd else {
            return Ok(puzzle);
        };
        // Shifted rows of a 9x9 would hardly have just one solution, but those of a 4x4 might.
        if size == Size::Nine && suspect.is_none() && is_sound(&digits) {
            return Ok(puzzle);
        }
        let shifted = format!(
            "the {} rows from here to line {} are too few or too many for whole {size} puzzles",
            odd.count, odd.last_line
        );
        Err(suspect.or(odd.suspect).unwrap_or(at(start, shifted)))
    }
}

/// The latest lines of text that could be damaged rows of one width.
#[derive(Default)]
struct Suspects {
    width: usize,
    /// What is wrong with each, if it is a row.
    errors: Vec<anyhow::Error>,
}

impl Suspects {
    /// Remembers a line that may be a damaged row. Fails once there are as many as the smallest
    /// puzzle has rows, which no title has.
    fn add(&mut self, width: usize, error: anyhow::Error) -> Result<()> {
        let smallest_side = Size::Four.side();
        if width != self.width {
            self.errors.clear();
            self.width = width;
        }
        if width >= smallest_side {
            self.errors.push(error);
        }
        if self.errors.len() == smallest_side {
            return Err(self.errors.remove(0));
        }
        Ok(())
    }

    /// What is wrong with the last line, if its width is within a cell of this.
    fn last_as_wide_as(&mut self, width: usize) -> Option<anyhow::Error> {
        if self.width.abs_diff(width) > 1 {
            return None;
        }
        self.errors.pop()
    }
}

#[cfg(test)]
mod tests;
