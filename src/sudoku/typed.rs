//! A puzzle that a person types or pastes, row by row.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::entry::Entry;
use super::grid::Grid;
use super::play::is_quit;
use super::read::line::{Line, classify};
use crate::dialogue::console::Console;
use crate::dialogue::streams::wrapped;

const INSTRUCTIONS: &str = "\
Type back to take the last row back, or quit to stop.
Type or paste the puzzle, a row to a line, with . or 0 for a blank.";
/// A line that comes sooner than this after a complaint was on its way before it.
const TIME_TO_TYPE_A_ROW: Duration = Duration::from_millis(200);

/// `None` if the person quits.
pub fn ask(console: &mut Console) -> Result<Option<Grid>> {
    console.aside(INSTRUCTIONS)?;
    let mut entry = Entry::new();
    let mut refused_at: Option<Instant> = None;
    loop {
        let line = console.read_unless_ended()?;
        let line =
            line.with_context(|| format!("the input ended before row {}", entry.next_row()))?;
        if refused_at.is_some_and(|at| at.elapsed() < TIME_TO_TYPE_A_ROW) {
            entry.allow_for_a_paste();
        }
        refused_at = None;

        let command = line.to_lowercase();
        if is_quit(&command) {
            return Ok(None);
        }
        let taken = match classify(line, &mut None) {
            _ if command == "back" => Ok(Some(entry.take_back())),
            Ok(Line::Puzzle(puzzle)) if entry.is_empty() => return Ok(Some(puzzle)),
            Ok(line) => entry.take(line),
            Err(flaw) => Err(flaw),
        };
        match taken {
            Ok(None) => {}
            Ok(Some(reply)) => console.aside(wrapped(&reply))?,
            Err(flaw) => {
                refused_at = Some(Instant::now());
                let row = entry.next_row();
                let complaint = format!("Row {row}: {flaw}. Type row {row} again.");
                console.aside(wrapped(&complaint))?;
            }
        }
        if let Some(puzzle) = entry.finished() {
            return Ok(Some(puzzle));
        }
    }
}
