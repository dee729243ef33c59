//! Tells a row of blanks such as `----` from a drawn rule, by where it stands.

use super::line::Line;
use super::row::Row;
use crate::sudoku::grid::Size;

const EITHER: &str =
    "this is either a drawn rule or a row of blanks: delete it, or write . in its cells";
/// The most lines of dashes for which every choice of rows is tried.
const MOST_IN_DOUBT: usize = 12;

/// Rows of one puzzle, as far as it has been read.
#[derive(Clone, Copy, Default)]
pub struct Rows {
    side: usize,
    count: usize,
    has_dashes: bool,
    /// Whether one of them writes a blank in another way, so that dashes alone are a rule.
    has_other_blanks: bool,
}

impl Rows {
    /// Takes in the file's next line, which may start another puzzle.
    pub fn follow(&mut self, line: &Result<Line, String>) {
        match line {
            Ok(Line::Gap | Line::Rule | Line::Dashes(_)) => {}
            Ok(Line::Row(row)) if row.is_bare && row.digits.len() != self.side => {}
            Ok(Line::Row(row)) => {
                *self = self.continued_at(row.digits.len());
                self.add(row);
            }
            _ => *self = Self::default(),
        }
    }

    /// These rows if their puzzle can take another of this length, and otherwise none.
    fn continued_at(self, side: usize) -> Self {
        if self.side == side && self.count < side {
            return self;
        }
        Self {
            side,
            ..Self::default()
        }
    }

    fn add(&mut self, row: &Row) {
        self.count += 1;
        self.has_dashes |= row.has_dashes;
        self.has_other_blanks |= row.has_other_blanks();
    }
}

/// The rows around some lines of dashes, up to the end of a puzzle.
pub struct Stretch {
    size: Size,
    rows: Rows,
    /// For each line of dashes, how many other rows come before it.
    dashes: Vec<usize>,
}

impl Stretch {
    /// Starts at a line of dashes that is as wide as a row of this size.
    pub fn new(size: Size, before: Rows) -> Self {
        let rows = before.continued_at(size.side());
        Self {
            size,
            rows,
            dashes: vec![rows.count],
        }
    }

    /// Whether its lines of dashes can still turn out to be rows. A full grid lacks none.
    pub fn is_in_doubt(&self) -> bool {
        !self.rows.has_other_blanks && (self.rows.has_dashes || self.rows.count < self.size.side())
    }

    /// Takes in the next line, unless that ends the stretch.
    pub fn add(&mut self, line: &Result<Line, String>) -> bool {
        // A gap ends it only where dashes are known for blanks, and there are lines enough.
        let may_go_on =
            !self.rows.has_dashes || self.rows.count + self.dashes.len() < self.size.side();
        match line {
            Ok(Line::Dashes(size)) if *size == self.size => self.dashes.push(self.rows.count),
            Ok(Line::Row(row)) if row.size() == Some(self.size) => self.rows.add(row),
            Ok(Line::Gap | Line::Rule | Line::Dashes(_) | Line::Row(Row { is_bare: true, .. }))
                if may_go_on => {}
            _ => return false,
        }
        true
    }

    /// What each line of dashes is. They are rows only where the puzzle lacks rows without them.
    pub fn settle(&self) -> Vec<Result<Line, String>> {
        let line = |is_row| {
            if is_row {
                return Ok(Line::Row(Row::of_dashes(self.size)));
            }
            Ok(Line::Rule)
        };
        let lacks_rows = self.is_in_doubt() && !self.rows.count.is_multiple_of(self.size.side());
        match self.only_choice() {
            Some(choice) if lacks_rows => choice.into_iter().map(line).collect(),
            None if lacks_rows && self.rows.has_dashes => {
                self.dashes.iter().map(|_| Err(EITHER.to_owned())).collect()
            }
            _ => self.dashes.iter().map(|_| line(false)).collect(),
        }
    }

    /// Which of the lines are rows, if every choice that fits makes the same puzzle.
    fn only_choice(&self) -> Option<Vec<bool>> {
        let count = self.dashes.len();
        let mut choices = vec![vec![true; count]];
        if count <= MOST_IN_DOUBT {
            let choice = |bits: u32| (0..count).map(|index| bits >> index & 1 == 1).collect();
            choices = (0..1 << count).map(choice).collect();
        }
        choices.retain(|choice| self.fits(choice));
        let blank_rows = |choice: &[bool]| {
            let rows = self
                .dashes
                .iter()
                .zip(choice)
                .filter(|(_, is_row)| **is_row);
            Vec::from_iter(rows.map(|(&place, _)| place))
        };
        let first = choices.first()?;
        if choices
            .iter()
            .any(|other| blank_rows(other) != blank_rows(first))
        {
            return None;
        }
        Some(first.clone())
    }

    /// Whether the rows then make whole puzzles, and the rules stand between all the regions or
    /// only between puzzles.
    fn fits(&self, choice: &[bool]) -> bool {
        let (side, height) = (self.size.side(), self.size.region_height());
        let (mut blank_rows, mut inner_rules) = (0, Vec::new());
        for (place, &is_row) in self.dashes.iter().zip(choice) {
            if is_row {
                blank_rows += 1;
            } else if (place + blank_rows) % side != 0 {
                inner_rules.push(place + blank_rows);
            }
        }
        let rows = self.rows.count + blank_rows;
        let between_regions = (height..rows).step_by(height).filter(|row| row % side != 0);
        rows.is_multiple_of(side) && (inner_rules.is_empty() || between_regions.eq(inner_rules))
    }
}
