//! A puzzle that a person types, pastes or corrects, row by row.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::board::clues;
use super::entry::Entry;
use super::grid::Grid;
use super::play::{is_quit, remember, resume_command};
use super::read::line::{Line, classify};
use super::solve::Assessment;
use crate::dialogue::console::Console;
use crate::dialogue::streams::wrapped;

const INSTRUCTIONS: &str = "\
Type help for the commands, or quit to stop.
Type or paste the puzzle, a row to a line, with . or 0 for a blank.";
const HELP: &str = "\
Type each row's cells from left to right. A blank is . or 0.
  53..7....      the row that is asked for
  r1 53..7....   replace row 1, or any other row that you have typed
  back           take the last row back
  help           show this list
  quit           stop";
/// A line that comes sooner than this after a complaint was on its way before it.
const TIME_TO_TYPE_A_ROW: Duration = Duration::from_millis(200);

/// Asks until the puzzle has exactly one solution. `None` if the person quits.
pub fn ask(console: &mut Console, given: Option<Grid>) -> Result<Option<Grid>> {
    let mut entry = match given {
        Some(puzzle) => Entry::from(puzzle),
        None => {
            console.aside(INSTRUCTIONS)?;
            Entry::new()
        }
    };
    let mut refused_at: Option<Instant> = None;
    let mut is_question_due = true;
    loop {
        let puzzle = entry.settle();
        if let Some(puzzle) = puzzle {
            remember(puzzle);
            let assessment = Assessment::of(puzzle);
            let Some(fault) = assessment.fault() else {
                return Ok(Some(puzzle));
            };
            if is_question_due {
                console.aside(clues(&puzzle))?;
                console.aside(wrapped(&fault))?;
                console.aside("Correct a row (such as r1 and then its cells), or quit:")?;
            }
        } else if is_question_due {
            console.aside(format_args!("Row {}:", entry.row_to_ask()))?;
        }

        let command = match console.read_unless_ended()? {
            Some(line) if is_quit(&line.to_lowercase()) => break,
            Some(line) => line.to_lowercase(),
            None if puzzle.is_some() => break,
            None => bail!("the input ended before row {}", entry.row_to_ask()),
        };
        if refused_at.is_some_and(|at| at.elapsed() < TIME_TO_TYPE_A_ROW) {
            entry.allow_for_a_paste();
        }
        refused_at = None;

        let before = entry.clone();
        let reply = match command.as_str() {
            "help" | "?" => Ok(Some(HELP.to_owned())),
            "back" => Ok(Some(entry.take_back())),
            line => take(&mut entry, line),
        };
        is_question_due = entry != before;
        match reply {
            Ok(None) => {}
            Ok(Some(reply)) => console.aside(reply)?,
            Err(flaw) => {
                refused_at = Some(Instant::now());
                let row = entry.next_row();
                let complaint = format!("Row {row}: {flaw}. Type row {row} again.");
                console.aside(wrapped(&complaint))?;
            }
        }
    }
    if let Some(puzzle) = entry.settle() {
        console.say(&resume_command(&puzzle))?;
    }
    Ok(None)
}

/// A reply, if the line needs one. The error is why it is not the row that was asked for.
fn take(entry: &mut Entry, mut line: &str) -> Result<Option<String>, String> {
    let is_full = entry.settle().is_some();
    if let Some((row, cells)) = numbered_row(line) {
        if is_full || row != entry.row_to_ask() {
            let reply = match entry.replace(row, cells) {
                Ok(()) => format!("Row {row} is replaced."),
                Err(flaw) => format!("Row {row} is unchanged: {flaw}."),
            };
            return Ok(Some(wrapped(&reply)));
        }
        line = cells;
    }
    match classify(line, &mut None) {
        Ok(Line::Gap) => Ok(None),
        Ok(Line::Puzzle(puzzle)) if is_full || entry.is_empty() => {
            *entry = Entry::from(puzzle);
            Ok(None)
        }
        _ if is_full => Ok(Some(
            "Start with the row's number, such as r1, and a space.".to_owned(),
        )),
        line => entry.take(line?),
    }
}

/// The number and the cells of `r1 53..7....`.
fn numbered_row(line: &str) -> Option<(usize, &str)> {
    let (number, cells) = line.strip_prefix('r')?.split_once([' ', '\t', ':'])?;
    Some((number.parse().ok()?, cells))
}
