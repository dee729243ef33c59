//! The rows that a person has given so far.

use super::draft::Draft;
use super::grid::{Grid, Size};
use super::read::line::Line;
use super::solve::Assessment;

/// When a pasted row is refused, the rest of the paste has already come, and the row's second try
/// comes last. So there can be several drafts of where the rows belong.
pub struct Entry {
    /// Never empty. The first takes each line for the row that was asked for.
    drafts: Vec<Draft>,
    /// The drafts before each row was added.
    history: Vec<Vec<Draft>>,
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
        format!("Row {} is taken back. Type it again.", self.next_row())
    }

    /// Of several drafts, the first with one solution.
    pub fn finished(&self) -> Option<Grid> {
        let puzzles: Vec<Grid> = self.drafts.iter().filter_map(Draft::finished).collect();
        let sound = puzzles
            .iter()
            .find(|&&puzzle| Assessment::of(puzzle).solution().is_some());
        sound.or(puzzles.first()).copied()
    }
}
