//! Notices a grid that is whole only because a separator was taken for a row, or a row for a separator.
//!
//! An empty spreadsheet row and a rule of dashes look just like rows of blanks. But a file that
//! separates its grids so does it throughout, so a grid that took one leaves a separator too few.

use std::collections::VecDeque;
use std::mem;

use anyhow::{Error, Result, bail};

use super::line::Line;
use crate::sudoku::grid::Grid;

/// How many grids after a doubtful one are read before it is answered.
const GRIDS_AHEAD: usize = 2;

/// A grid as it stood in the file.
pub struct Placed {
    pub grid: Grid,
    /// How many separators stand before it, if it and the grid before it are in rows.
    pub separators_before: Option<usize>,
    /// The numbers of its rows that look like separators.
    pub blank_lines: Vec<u64>,
}

impl From<Grid> for Placed {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            separators_before: None,
            blank_lines: Vec::new(),
        }
    }
}

/// The grids that have been read but not yet handed out.
#[derive(Default)]
pub struct Queue {
    grids: VecDeque<Placed>,
    /// The most separators that have stood between two grids.
    most_separators: usize,
    has_ended: bool,
    /// What ended the reading, to be reported after the grids before it.
    error: Option<Error>,
}

impl Queue {
    pub fn wants_more(&self) -> bool {
        let is_doubtful = |first: &Placed| !first.blank_lines.is_empty();
        !self.has_ended
            && self.grids.len() <= GRIDS_AHEAD
            && self.grids.front().is_none_or(is_doubtful)
    }

    /// Takes in what was read next, which is nothing at the end of the input.
    pub fn add(&mut self, read: Result<Vec<Placed>>) {
        match read {
            Ok(grids) if !grids.is_empty() => {
                self.most_separators = self
                    .most_separators
                    .max(grids[0].separators_before.unwrap_or(0));
                self.grids.extend(grids);
            }
            end => (self.has_ended, self.error) = (true, end.err()),
        }
    }

    pub fn take(&mut self) -> Result<Option<Grid>> {
        let Some(first) = self.grids.pop_front() else {
            return self.error.take().map_or(Ok(None), Err);
        };
        let above = (first.blank_lines.first(), first.separators_before);
        let below = (
            first.blank_lines.last(),
            self.grids.front().and_then(|next| next.separators_before),
        );
        for side in [above, below] {
            if let (Some(line), Some(separators)) = side
                && separators < self.most_separators
            {
                bail!(
                    "line {line}: lines like this separate the other grids, so the grid beside it has too few or too many rows. If it is a row of blanks, write 0 in its cells"
                );
            }
        }
        Ok(Some(first.grid))
    }
}

/// Watches for a row that was written twice. Counting the rows finds one, unless some line may be
/// either a row or a separator, since that can make up the difference.
#[derive(Default)]
pub struct Repeats {
    last_row: Vec<u8>,
    /// The number of the first line that repeats the row above it.
    line: Option<u64>,
    has_dashes_for_blanks: bool,
    has_a_rule: bool,
    has_a_blank_line: bool,
}

impl Repeats {
    /// Takes in the file's next line.
    pub fn follow(&mut self, number: u64, line: &Result<Line, String>) {
        let above = mem::take(&mut self.last_row);
        match line {
            Ok(Line::Row(row)) if row.looks_like_a_separator() => self.has_a_blank_line = true,
            Ok(Line::Row(row)) => {
                if row.digits == above && above.iter().any(|&digit| digit != 0) {
                    self.line.get_or_insert(number);
                }
                self.has_dashes_for_blanks |= row.has_dashes;
                self.last_row = row.digits.clone();
            }
            Ok(Line::Rule) => self.has_a_rule = true,
            _ => {}
        }
    }

    /// Fails if such a row may have shifted the lines up to this one.
    pub fn check(&self, last_line: u64) -> Result<()> {
        let is_in_doubt = self.has_a_blank_line || (self.has_a_rule && self.has_dashes_for_blanks);
        match self.line {
            Some(line) if line <= last_line && is_in_doubt => {
                bail!(
                    "line {line}: this row repeats the one above it, so its grid may have a row too many. If it has not, write every blank as 0"
                )
            }
            _ => Ok(()),
        }
    }
}
