//! The rows that a person has given so far.

use super::draft::Draft;
use super::grid::{Grid, Size};
use super::read::line::Line;
use super::read::row::read_row;
use super::solve::Assessment;

/// When a pasted row is refused, the rest of the paste has already come, and the row's second try
/// comes last. So there can be several drafts of where the rows belong.
#[derive(Clone, PartialEq)]
pub struct Entry {
    /// Never empty. The first takes each line for the row that was asked for.
    drafts: Vec<Draft>,
    /// The drafts before each row was added.
    history: Vec<Vec<Draft>>,
}

impl From<Grid> for Entry {
    fn from(puzzle: Grid) -> Self {
        Self {
            drafts: vec![Draft::from(puzzle)],
            history: Vec::new(),
        }
    }
}

impl Entry {
    pub fn new() -> Self {
        Self {
            drafts: vec![Draft::default()],
            history: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.history.is_empty()
    }

    pub fn next_row(&self) -> usize {
        self.drafts[0].next_row() + 1
    }

    /// After a refused row in a paste, this is that row, once the rest has come.
    pub fn row_to_ask(&self) -> usize {
        self.drafts[self.drafts.len() - 1].next_row() + 1
    }

    /// A reply, if the line needs one. The error is why it is no row.
    pub fn take(&mut self, line: Line) -> Result<Option<String>, String> {
        let row = match line {
            Line::Row(row) => row.digits,
            Line::Gap => return Ok(None),
            // A title may be pasted along.
            Line::Text { width, .. } if self.is_empty() && width < Size::Four.side() => {
                return Ok(None);
            }
            Line::Text { flaw, .. } => return Err(flaw),
            Line::Puzzle(_) => return Err("that is a whole puzzle".to_owned()),
        };
        // Only the second row can show that a first of 4 or 6 cells was short.
        if self.history.len() == 1
            && let (Some(first), Some(second)) = (self.drafts[0].size(), Size::with_side(row.len()))
            && first.side() < second.side()
        {
            *self = Self::new();
            let (short, long) = (first.side(), second.side());
            return Ok(Some(format!(
                "Row 1 has {short} cells, but row 2 has {long}. Start again from row 1."
            )));
        }
        self.add(&row)?;
        Ok(None)
    }

    /// The error is what is wrong with the row in the first draft.
    fn add(&mut self, row: &[u8]) -> Result<(), String> {
        let (mut drafts, mut flaws) = (Vec::new(), Vec::new());
        for draft in &self.drafts {
            match draft.with(row) {
                Ok(draft) => drafts.push(draft),
                Err(flaw) => flaws.push(flaw),
            }
        }
        if drafts.is_empty() {
            return Err(flaws.remove(0));
        }
        self.history
            .push(std::mem::replace(&mut self.drafts, drafts));
        Ok(())
    }

    /// Rows count from 1. A clash is let in, since the other row may be corrected next.
    pub fn replace(&mut self, row: usize, cells: &str) -> Result<(), String> {
        let digits = read_row(cells)?.digits;
        // The only row may have shown the wrong size.
        if row == 1 && self.history.len() == 1 {
            self.drafts = vec![Draft::default().with(&digits)?];
            return Ok(());
        }
        let row = row.checked_sub(1).ok_or("rows count from 1")?;
        self.drafts[self.drafts.len() - 1].replacing(row, &digits)?;
        // Taking a later row back must not undo the correction.
        for draft in self.history.iter_mut().flatten().chain(&mut self.drafts) {
            if let Ok(corrected) = draft.replacing(row, &digits) {
                *draft = corrected;
            }
        }
        Ok(())
    }

    pub fn allow_for_a_paste(&mut self) {
        for draft in self.drafts.clone() {
            if let Some(skipping) = draft.skipping_a_row()
                && !self.drafts.contains(&skipping)
            {
                self.drafts.push(skipping);
            }
        }
    }

    /// Returns the reply.
    pub fn take_back(&mut self) -> String {
        let Some(earlier) = self.history.pop() else {
            return "There is no row to take back.".to_owned();
        };
        self.drafts = earlier;
        format!("Row {} is taken back.", self.next_row())
    }

    /// The puzzle, once every row is there. Of several drafts, the first with one solution stays.
    pub fn settle(&mut self) -> Option<Grid> {
        let puzzles: Vec<Grid> = self.drafts.iter().filter_map(Draft::finished).collect();
        let sound = puzzles
            .iter()
            .find(|&&puzzle| Assessment::of(puzzle).solution().is_some());
        let puzzle = *sound.or(puzzles.first())?;
        self.drafts = vec![Draft::from(puzzle)];
        Some(puzzle)
    }
}
