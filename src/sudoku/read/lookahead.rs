//! A file's lines, and what only the lines after one can tell about it.

use std::collections::VecDeque;
use std::io::Read;

use anyhow::{Result, anyhow, bail};

use super::dashes::{Rows, Stretch};
use super::forms::classify;
use super::line::Line;
use super::lists::Joiner;
use super::row::Row;
use super::separators::Repeats;
use crate::dialogue::lines::Lines;
use crate::sudoku::grid::{Grid, Size};
use crate::sudoku::solve::Assessment;

/// The longest line, which may be a whole collection as minified JSON.
const MAX_LINE_BYTES: usize = 16 << 20;
/// The most lines that are read ahead, which keeps memory flat.
const MAX_LOOKAHEAD: usize = 100_000;
/// How many lines are usually read ahead. More are needed only to find where a run of faulty or
/// small puzzles ends.
const USUAL_LOOKAHEAD: usize = 1000;

pub struct Lookahead<'a> {
    lines: Lines<'a>,
    before_wait: &'a dyn Fn() -> Result<()>,
    /// Lines read but not yet used, with their numbers.
    ahead: VecDeque<(u64, Result<Line, String>)>,
    table: Option<usize>,
    joiner: Joiner,
    rows_so_far: Rows,
    repeats: Repeats,
    /// The line up to which the rows are known to make whole puzzles.
    pub aligned_to: u64,
}

/// Rows that make no whole puzzles.
pub struct OddRows {
    pub count: usize,
    pub last_line: u64,
    /// What is wrong with the text after them, if it could be a row too.
    pub suspect: Option<anyhow::Error>,
}

impl<'a> Lookahead<'a> {
    pub fn new(source: impl Read + 'a, before_wait: &'a dyn Fn() -> Result<()>) -> Self {
        let (lines, ahead) = (Lines::with_limit(source, MAX_LINE_BYTES), VecDeque::new());
        Self {
            lines,
            before_wait,
            ahead,
            table: None,
            joiner: Joiner::default(),
            rows_so_far: Rows::default(),
            repeats: Repeats::default(),
            aligned_to: 0,
        }
    }

    /// Fails if a repeated row may have shifted the lines that have been taken.
    pub fn check_repeats(&self) -> Result<()> {
        self.repeats.check(self.count() - self.ahead.len() as u64)
    }

    pub fn count(&self) -> u64 {
        self.lines.number()
    }

    /// The rows in `digits` and after them, if they make no whole puzzles. It does not
    /// wait for input after a puzzle that has one solution, or a gap below it.
    pub fn odd_rows(
        &mut self,
        mut digits: Vec<u8>,
        width: usize,
        side: usize,
        gaps_after: &[usize],
    ) -> Result<Option<OddRows>> {
        let (mut index, mut is_after_gap) = (0, false);
        loop {
            let is_whole = digits.len().is_multiple_of(side * side);
            let may_stop = (side == 9 && index >= USUAL_LOOKAHEAD)
                || (index >= self.ahead.len() && !self.lines.has_next());
            if is_whole
                && may_stop
                && (is_after_gap || is_sound(&digits[digits.len() - side * side..]))
            {
                break;
            }
            is_after_gap = match self.peek(index)? {
                Some(Line::Gap | Line::Rule) if !is_whole || !gaps_after.is_empty() => true,
                Some(Line::Row(row))
                    if row.width == width
                        && row.digits.len() == side
                        && !(row.is_bare && is_whole) =>
                {
                    digits.extend(&row.digits);
                    false
                }
                // A faulty line gives a better error in its turn.
                next => {
                    let is_faulty = matches!(next, Some(Line::Row(_)))
                        || matches!(self.ahead.get(index), Some((_, Err(_))));
                    if is_whole || is_faulty || index == MAX_LOOKAHEAD {
                        break;
                    }
                    let suspect = match self.ahead.get(index) {
                        Some((number, Ok(Line::Text { width, flaw }))) if *width >= side => {
                            Some(at(*number, flaw.clone()))
                        }
                        _ => None,
                    };
                    let last_line = self
                        .ahead
                        .get(index)
                        .map_or(self.count(), |(number, _)| number - 1);
                    let count = digits.len() / side;
                    return Ok(Some(OddRows {
                        count,
                        last_line,
                        suspect,
                    }));
                }
            };
            index += 1;
        }
        self.aligned_to = if index == 0 {
            0
        } else {
            self.ahead[index - 1].0
        };
        Ok(None)
    }

    /// Whether whole puzzles follow a row that numbers the columns, without it.
    pub fn is_header(&mut self, row: &Row) -> Result<bool> {
        let side = row.digits.len();
        if row.size().is_none() {
            return Ok(false);
        }
        let odd = self.odd_rows(row.digits.clone(), row.width, side, &[])?;
        Ok(odd.is_some_and(|odd| odd.count > side && odd.count % side == 1))
    }

    /// Whether a line of bare delimiters only parts puzzles, rather than being one's blank first row.
    pub fn is_spacer(&mut self, number: u64, row: &Row) -> Result<bool> {
        let side = row.digits.len();
        let mut is_bare = vec![true];
        while is_bare.len() <= USUAL_LOOKAHEAD
            && let Some(next) = self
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
        let are_whole_puzzles = is_bare.len() % side == 0 || is_bare.len() > USUAL_LOOKAHEAD;
        if is_bare.len() <= side || (are_whole_puzzles && !is_bare[side]) {
            return Ok(false);
        }
        bail!(
            "line {number}: this is either an empty line or a row of blanks: delete it, or write 0 in its cells"
        )
    }

    /// Whether a line of digits numbers a puzzle: exactly one, of another width, must follow it.
    pub fn is_numbering(&mut self, number: &Row) -> Result<bool> {
        let (mut rows, mut width) = (0, None);
        for index in 0..USUAL_LOOKAHEAD {
            match self.peek(index)? {
                Some(Line::Gap | Line::Rule) => {}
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

    pub fn take(&mut self) -> Result<Option<(u64, Line)>> {
        self.peek(0)?;
        let Some((number, line)) = self.ahead.pop_front() else {
            return Ok(None);
        };
        Ok(Some((number, line.map_err(|cause| at(number, cause))?)))
    }

    pub fn row_ahead(&mut self, index: usize) -> Result<Option<&Row>> {
        Ok(match self.peek(index)? {
            Some(Line::Row(row)) => Some(row),
            _ => None,
        })
    }

    /// Looks at a line ahead. A faulty one shows as `None` here, and is reported in its turn.
    fn peek(&mut self, index: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= index && index < MAX_LOOKAHEAD {
            let mut next = self.ahead.len();
            if !self.read_line()? {
                break;
            }
            // Settling a line of dashes reads further lines, which are settled in their turn.
            while next < self.ahead.len() {
                if let Ok(Line::Dashes(size)) = self.ahead[next].1 {
                    self.settle_dashes(next, size)?;
                }
                self.rows_so_far.follow(&self.ahead[next].1);
                self.repeats.follow(self.ahead[next].0, &self.ahead[next].1);
                next += 1;
            }
        }
        Ok(self
            .ahead
            .get(index)
            .and_then(|(_, line)| line.as_ref().ok()))
    }

    /// Adds the next line to those ahead, if there is one.
    fn read_line(&mut self) -> Result<bool> {
        if !self.lines.advance(self.before_wait)? {
            return Ok(false);
        }
        let joined = self.joiner.replacement(self.lines.line());
        let line = classify(
            joined.as_deref().unwrap_or(self.lines.line()),
            &mut self.table,
        );
        self.ahead.push_back((self.lines.number(), line));
        Ok(true)
    }

    /// Makes a row or a gap of this line of dashes, and of the others in its puzzle.
    fn settle_dashes(&mut self, first: usize, size: Size) -> Result<()> {
        let mut stretch = Stretch::new(size, self.rows_so_far);
        let mut end = first + 1;
        while stretch.is_in_doubt()
            && end < MAX_LOOKAHEAD
            && (end < self.ahead.len() || self.read_line()?)
            && stretch.add(&self.ahead[end].1)
        {
            end += 1;
        }
        let lines = self.ahead.range_mut(first..end).map(|(_, line)| line);
        let dashes = lines.filter(|line| matches!(line, Ok(Line::Dashes(own)) if *own == size));
        for (line, settled) in dashes.zip(stretch.settle()) {
            *line = settled;
        }
        Ok(())
    }
}

pub fn is_sound(digits: &[u8]) -> bool {
    Grid::from_digits(digits).is_some_and(|puzzle| Assessment::of(puzzle).solution().is_some())
}

pub fn at(line: u64, cause: String) -> anyhow::Error {
    anyhow!("line {line}: {cause}")
}
