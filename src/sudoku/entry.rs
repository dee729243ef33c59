//! The rows that a person has given so far, and the way back through them.

use super::draft::Draft;
use super::grid::{Grid, MAX_SIDE, Size};
use super::read::forms::classify;
use super::read::line::Line;
use super::read::row::read_row;

const ADVICE: &str = "Write . or 0 for each blank. To start again, type restart.";

#[derive(Clone, Default, PartialEq)]
pub struct Entry {
    draft: Draft,
    /// The draft before each row was added.
    history: Vec<Draft>,
    /// Whether a row has written a blank as anything but `-`, so that dashes alone are a rule.
    has_other_blanks: bool,
}

/// Why a line was not taken for the row that was asked for.
pub struct Refusal {
    /// What to say if the line was typed, and the row is asked for again at once.
    pub complaint: String,
    /// What to say if it was a part of a paste.
    pub complaint_in_a_paste: String,
    /// The entry to go on from if the line was typed, or was the last of a paste.
    pub when_typed: Entry,
    /// The entry to go on from in a paste, where a refused row keeps its place.
    pub in_a_paste: Entry,
}

impl Refusal {
    fn new(flaw: &str, row: usize, entry: &Entry, in_a_paste: Entry) -> Box<Self> {
        let mut refusal = Self {
            complaint: format!("{flaw}. Type row {row} again.\n{ADVICE}"),
            complaint_in_a_paste: format!("{flaw}. Type row {row} again when it is asked for."),
            when_typed: entry.clone(),
            in_a_paste,
        };
        if row > 1 && entry.draft.size().is_none() {
            refusal.complaint = format!(
                "{flaw}.\nNo row was taken, so start again from row 1. Write . or 0 for each blank."
            );
            refusal.when_typed = Entry::default();
        }
        Box::new(refusal)
    }
}

impl From<Grid> for Entry {
    fn from(puzzle: Grid) -> Self {
        Self {
            draft: Draft::from(puzzle),
            ..Self::default()
        }
    }
}

impl Entry {
    pub fn is_empty(&self) -> bool {
        self.history.is_empty()
    }

    /// The row to ask for, from 1.
    pub fn next_row(&self) -> usize {
        self.draft.next_row() + 1
    }

    /// The puzzle, once every row is there.
    pub fn finished(&self) -> Option<Grid> {
        self.draft.finished()
    }

    /// Whether a line of dashes may be a drawn rule here, rather than the row that was asked for.
    pub fn may_be_a_rule(&self, size: Size) -> bool {
        self.has_other_blanks
            || self.draft.size() != Some(size)
            || self.draft.next_row().is_multiple_of(size.region_height())
    }

    /// What to say of such a line, if it may as well be the row.
    pub fn doubt_about_dashes(&self, size: Size) -> Option<String> {
        if self.has_other_blanks || self.draft.size().is_some_and(|own| own != size) {
            return None;
        }
        let row = self.next_row();
        Some(format!(
            "A line of dashes could be row {row}, but is taken for a drawn rule.\nIf it is a row of blanks, write it with . or 0."
        ))
    }

    /// Takes a line, as `classify` read it, for the row that was asked for.
    pub fn take(&mut self, line: Result<Line, String>) -> Result<(), Box<Refusal>> {
        let side = self.draft.size().map_or(MAX_SIDE, Size::side);
        let row = match line {
            Ok(Line::Row(row)) => {
                self.has_other_blanks |= row.has_other_blanks();
                row.digits
            }
            Ok(Line::Dashes(size)) => vec![0; size.side()],
            Ok(Line::Gap | Line::Rule) => return Ok(()),
            // A title or a remark may be pasted along, and stands for no row.
            Ok(Line::Text { width, .. }) if self.is_empty() && width < Size::Four.side() => {
                return Ok(());
            }
            Ok(Line::Text { width, flaw }) if width + 1 < side => {
                let mut refusal = self.refuse(&flaw);
                refusal.complaint_in_a_paste =
                    "A line that is not a row is passed over.".to_owned();
                refusal.in_a_paste = self.clone();
                return Err(refusal);
            }
            Ok(Line::Text { flaw, .. }) | Err(flaw) => return Err(self.refuse(&flaw)),
            Ok(Line::Puzzles(_)) => return Err(self.refuse("that is a whole puzzle")),
        };
        // Only the second row can show that a first of 4 or 6 cells was short.
        if self.history.len() == 1
            && self.next_row() == 2
            && row.len() > side
            && Size::with_side(row.len()).is_some()
        {
            *self = Self::default();
            let mut in_a_paste = self.skipping_a_row();
            if in_a_paste.add(&row).is_err() {
                in_a_paste = in_a_paste.skipping_a_row();
            }
            let flaw = format!("Row 1 has {side} cells, but row 2 has {}", row.len());
            return Err(Refusal::new(&flaw, 1, self, in_a_paste));
        }
        self.add(&row).map_err(|flaw| self.refuse(&flaw))
    }

    fn add(&mut self, row: &[u8]) -> Result<(), String> {
        let longer = self.draft.with(row)?;
        self.history
            .push(std::mem::replace(&mut self.draft, longer));
        Ok(())
    }

    fn refuse(&self, flaw: &str) -> Box<Refusal> {
        let row = self.next_row();
        Refusal::new(
            &format!("Row {row}: {flaw}"),
            row,
            self,
            self.skipping_a_row(),
        )
    }

    fn skipping_a_row(&self) -> Self {
        let mut entry = self.clone();
        entry.draft.skip_a_row();
        entry
    }

    /// Puts new cells in a row, which counts from 1. A clash is let in, since the other row may be
    /// corrected next. The error is the reply.
    pub fn replace(&mut self, row: usize, cells: &str) -> Result<(), String> {
        self.try_to_replace(row, cells)
            .map_err(|flaw| format!("Row {row} is unchanged: {flaw}."))
    }

    fn try_to_replace(&mut self, row: usize, cells: &str) -> Result<(), String> {
        let digits = match classify(cells, &mut None) {
            Ok(Line::Row(row)) => row.digits,
            _ => read_row(&cells.replace('-', "."))?.digits,
        };
        // The only row may have shown the wrong size.
        if row == 1 && self.history.len() == 1 && self.next_row() == 2 {
            self.draft = Draft::default().with(&digits)?;
            return Ok(());
        }
        let row = row.checked_sub(1).ok_or("rows count from 1")?;
        self.draft = self.draft.replacing(row, &digits)?;
        // Taking a later row back must not undo the correction.
        for draft in &mut self.history {
            if let Ok(corrected) = draft.replacing(row, &digits) {
                *draft = corrected;
            }
        }
        Ok(())
    }

    /// Takes the last row back, and returns the reply.
    pub fn take_back(&mut self) -> String {
        let Some(earlier) = self.history.pop() else {
            return "There is no row to take back.".to_owned();
        };
        self.draft = earlier;
        format!("Row {} is taken back.", self.next_row())
    }
}

/// The number and the cells of `r1 53..7....`.
pub fn numbered_row(line: &str) -> Option<(usize, &str)> {
    let (number, cells) = line.strip_prefix('r')?.split_once([' ', '\t', ':'])?;
    Some((number.parse().ok()?, cells))
}
