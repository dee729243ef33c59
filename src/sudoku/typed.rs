//! A puzzle that a person types, pastes or corrects, row by row.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};

use super::board::clues;
use super::entry::{Entry, Refusal, numbered_row};
use super::grid::Grid;
use super::play::{is_quit, remember, resume_command};
use super::read::line::{Line, classify};
use super::solve::Assessment;
use crate::dialogue::console::Console;
use crate::dialogue::streams::{self, wrapped};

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
/// The time within which a line counts as pasted with the one before it.
const PASTE_PAUSE: Duration = Duration::from_millis(200);

/// Asks until the puzzle has exactly one solution. `None` if the person quits.
pub fn ask(console: &mut Console, given: Option<Grid>) -> Result<Option<Grid>> {
    let mut entry = match given {
        Some(puzzle) => Entry::from(puzzle),
        None => {
            console.aside(INSTRUCTIONS)?;
            Entry::default()
        }
    };
    let mut refusal: Option<Box<Refusal>> = None;
    let mut is_question_due = true;
    loop {
        let puzzle = entry.finished();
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
            console.aside(format_args!("Row {}:", entry.next_row()))?;
        }

        let before = entry.clone();
        let line = match refusal.take() {
            Some(refusal) => read_after(*refusal, console, &mut entry)?,
            None => console.read_unless_ended()?.map(str::to_lowercase),
        };
        let command = match line {
            Some(line) if is_quit(&line) => break,
            Some(line) => line,
            None if puzzle.is_some() => break,
            None => bail!("the input ended before row {}", entry.next_row()),
        };

        let reply = match command.as_str() {
            "help" | "?" => Ok(Some(HELP.to_owned())),
            "back" => Ok(Some(entry.take_back())),
            line => take(&mut entry, line),
        };
        is_question_due = reply.is_ok() && entry != before;
        match reply {
            Ok(None) => {}
            Ok(Some(reply)) => console.aside(reply)?,
            Err(refused) => refusal = Some(refused),
        }
    }
    if let Some(puzzle) = entry.finished() {
        console.say(&resume_command(&puzzle))?;
    } else if !entry.is_empty() {
        console.aside("The puzzle is unfinished, so the rows that you typed are not kept.")?;
    }
    Ok(None)
}

/// Complains of a refused row, and reads the next line in lower case. The complaint waits a moment,
/// because a line that comes before it cannot be the answer to it: that is the rest of a paste.
fn read_after(
    refusal: Refusal,
    console: &mut Console,
    entry: &mut Entry,
) -> Result<Option<String>> {
    let (line_came, waiting) = mpsc::channel::<()>();
    let complainer = thread::spawn(move || {
        if waiting.recv_timeout(PASTE_PAUSE) == Err(RecvTimeoutError::Timeout) {
            streams::note(wrapped(&refusal.complaint));
            return None;
        }
        streams::note(wrapped(&refusal.complaint_in_a_paste));
        Some(refusal.in_a_paste)
    });
    let line = console.read_unless_ended();
    drop(line_came);
    if let Ok(Some(in_a_paste)) = complainer.join() {
        *entry = in_a_paste;
    }
    Ok(line?.map(str::to_lowercase))
}

/// Takes a row or a whole puzzle, and returns the reply if the line needs one.
fn take(entry: &mut Entry, mut line: &str) -> Result<Option<String>, Box<Refusal>> {
    let is_full = entry.finished().is_some();
    if let Some((row, cells)) = numbered_row(line) {
        if is_full || row != entry.next_row() {
            let reply = match entry.replace(row, cells) {
                Ok(()) => format!("Row {row} is replaced."),
                Err(reply) => reply,
            };
            return Ok(Some(wrapped(&reply)));
        }
        line = cells;
    }
    match classify(line, &mut None) {
        Ok(Line::Gap) => {}
        Ok(Line::Puzzle(puzzle)) if is_full || entry.is_empty() => *entry = Entry::from(puzzle),
        _ if is_full => {
            return Ok(Some(
                "Start with the row's number, such as r1, and a space.".to_owned(),
            ));
        }
        line => entry.take(line)?,
    }
    Ok(None)
}
