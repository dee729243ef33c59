//! A puzzle that a person types, pastes or corrects, row by row.

use anyhow::{Result, bail};

use super::board::clues;
use super::entry::{Entry, Refusal, numbered_row};
use super::grid::Grid;
use super::paste::read_after;
use super::play::{is_quit, remember, resume_command};
use super::read::forms::classify;
use super::read::line::Line;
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
  restart        start again at row 1
  help           show this list
  quit           stop";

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
            None => console.read_untrimmed()?.map(str::to_lowercase),
        };
        let command = match line {
            Some(line) if is_quit(line.trim()) => break,
            Some(line) => line,
            None if puzzle.is_some() => break,
            None => bail!("the input ended before row {}", entry.next_row()),
        };

        let reply = match command.trim() {
            "help" | "?" => Ok(Some(HELP.to_owned())),
            "back" => Ok(Some(entry.take_back())),
            "restart" => {
                entry = Entry::default();
                Ok(Some("Entry starts again at row 1.".to_owned()))
            }
            _ => take(&mut entry, command.trim_start_matches(' ')),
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
        Ok(Line::Dashes(_)) if is_full => {}
        Ok(Line::Dashes(size)) if entry.may_be_a_rule(size) => {
            return Ok(entry.doubt_about_dashes(size));
        }
        Ok(Line::Puzzles(all)) if all.len() > 1 => {
            return Ok(Some(
                "That line holds several grids. Give just one.".to_owned(),
            ));
        }
        Ok(Line::Puzzles(all)) if is_full || entry.is_empty() => *entry = Entry::from(all[0]),
        _ if is_full => {
            return Ok(Some(
                "Start with the row's number, such as r1, and a space.".to_owned(),
            ));
        }
        line => entry.take(line)?,
    }
    Ok(None)
}
