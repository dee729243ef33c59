//! The replayable game: moves, mistakes and hints, a line at a time.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use anstyle::{AnsiColor, Style};
use anyhow::Result;

use super::board::{board, notes};
use super::entry::{Entry, numbered_row};
use super::grid::{Cell, Grid, Size};
use super::hint::Hint;
use super::layout::Layout;
use super::rating::rating;
use super::read::line::is_rule;
use super::read::lists::is_frame;
use crate::dialogue::console::{Console, whole_number};
use crate::dialogue::streams::{self, Paint, wrapped};
use crate::exit;

const CLUE: Style = Style::new().bold();
const ENTERED: Style = AnsiColor::Cyan.on_default();
const LATEST: Style = ENTERED.invert();
const HELP: &str = "\
Fill each row, column and outlined region with every number once.
Your numbers are in brackets.
  r2c3 4   put 4 in row 2, column 3; 2 3 4 does the same
  notes    keep showing the numbers that fit in each cell; n does the same
  hint     fill one cell and say why; h does the same
  board    show the board again, without notes
  help     show this list
  quit     stop, and print the command that resumes from here
A wrong number or a hint counts against your rating. Notes and typos do not.";

const NOTES_LEGEND: &str =
    "=n is a clue and [n] is yours. The other cells list the numbers that still fit.";

/// The position, for the thread that hears Ctrl-C.
static POSITION: Mutex<Option<Grid>> = Mutex::new(None);

pub struct Game {
    clues: Grid,
    grid: Grid,
    solution: Grid,
    /// The cell filled last, which a player looks for after a hint.
    latest: Option<Cell>,
    shows_notes: bool,
    mistakes: u64,
    hints: u64,
    paint: Paint,
    /// Whether the player typed the clues, and so may correct a row of them until play begins.
    is_typed: bool,
}

impl Game {
    pub fn new(clues: Grid, solution: Grid, paint: Paint, is_typed: bool) -> Self {
        Self {
            clues,
            grid: clues,
            solution,
            latest: None,
            shows_notes: false,
            mistakes: 0,
            hints: 0,
            paint,
            is_typed,
        }
    }

    /// Plays to the end. If the player corrects a clue instead, the corrected puzzle is returned.
    pub fn run(mut self, console: &mut Console) -> Result<Option<Grid>> {
        remember(self.grid);
        let played = self.play(console);
        if let Ok(Some(corrected)) = played {
            return Ok(Some(corrected));
        }
        if self.grid != self.solution {
            // Even unreadable input must not cost the player the position.
            let said = console.say(&resume_command(&self.grid));
            return played.and(said).map(|()| None);
        }
        played?;
        console.say(&format!(
            "Solved! Mistakes: {}. Hints: {}.",
            self.mistakes, self.hints
        ))?;
        console.say(rating(self.mistakes + self.hints))?;
        Ok(None)
    }

    fn play(&mut self, console: &mut Console) -> Result<Option<Grid>> {
        console.say(&self.board())?;
        console.hint("Type notes to see the numbers that still fit in each cell.")?;
        if self.is_typed {
            let first_row = &self.clues.to_string()[..self.clues.size().side()];
            console.hint(format_args!(
                "Check the clues. Before you move, you can retype a row, as in: r1 {first_row}"
            ))?;
        }
        while self.grid != self.solution {
            console.say(&format!(
                "{} to go. Your move (such as r2c3 4), hint, help or quit:",
                self.grid.empty_cells().count()
            ))?;
            let Some(line) = read_command(console)? else {
                break;
            };
            let reply = match line.trim() {
                word if is_quit(word) => break,
                "help" | "?" => HELP.to_owned(),
                "undo" => "A wrong number is never placed, so nothing needs undoing.".to_owned(),
                "board" => {
                    self.shows_notes = false;
                    self.board()
                }
                "notes" | "n" => {
                    self.shows_notes = true;
                    format!("{}\n{NOTES_LEGEND}", self.board())
                }
                "hint" | "h" => self.take_hint(),
                text => match parse_move(text, self.grid.size()) {
                    Ok((cell, digit)) => self.try_move(cell, digit),
                    Err(typo) => match numbered_row(line.trim_start()) {
                        Some((row, cells)) if self.is_typed && !cells.contains('c') => {
                            match self.with_row(row, cells) {
                                Ok(corrected) => return Ok(Some(corrected)),
                                Err(reply) => wrapped(&reply),
                            }
                        }
                        _ => wrapped(&typo),
                    },
                },
            };
            console.say(&reply)?;
        }
        Ok(None)
    }

    /// The clues with one row corrected. The error is the reply.
    fn with_row(&self, row: usize, cells: &str) -> Result<Grid, String> {
        if self.grid != self.clues || self.mistakes > 0 {
            return Err("A row can be corrected only before your first move or hint. A move looks like r2c3 4.".to_owned());
        }
        let mut entry = Entry::from(self.clues);
        entry.replace(row, cells)?;
        Ok(entry.finished().expect("it had every row"))
    }

    fn try_move(&mut self, cell: Cell, digit: u8) -> String {
        let size = self.grid.size();
        let name = size.cell_name(cell);
        if let Some(held) = self.grid.get(cell) {
            return format!("{name} already holds {held}.");
        }
        if self.solution.get(cell) == Some(digit) {
            self.fill(cell);
            return self.board();
        }
        self.mistakes += 1;
        let why = match self.grid.clash(cell, digit) {
            Some(other) => format!(
                "it is already in {}, in the same {}",
                size.cell_name(other),
                size.shared_unit(cell, other)
            ),
            None => "nothing clashes yet, but the grid could not be finished".to_owned(),
        };
        wrapped(&format!(
            "{digit} cannot go in {name}: {why}. Mistakes: {}.",
            self.mistakes
        ))
    }

    fn take_hint(&mut self) -> String {
        let hint = Hint::next(&self.grid, &self.solution).expect("the game has an empty cell");
        self.fill(hint.cell);
        self.hints += 1;
        let sentences = hint.explain(Layout::of(self.grid.size()));
        let mut text: Vec<String> = sentences.iter().map(|sentence| wrapped(sentence)).collect();
        // The steps come above the board, so that however many there are, it stays on the screen.
        text.insert(text.len() - 1, self.board());
        text.join("\n")
    }

    fn fill(&mut self, cell: Cell) {
        self.grid.set(cell, self.solution.get(cell));
        self.latest = Some(cell);
        remember(self.grid);
    }

    fn board(&self) -> String {
        if self.shows_notes && self.grid != self.solution {
            return notes(&self.grid, &self.clues, |cell, text| {
                self.painted(cell, text)
            });
        }
        board(&self.grid, |cell| {
            match (self.clues.get(cell), self.grid.get(cell)) {
                (Some(clue), _) => format!(" {} ", self.painted(cell, clue)),
                (None, Some(entered)) => self.painted(cell, format_args!("({entered})")),
                (None, None) => " . ".to_owned(),
            }
        })
    }

    fn painted(&self, cell: Cell, text: impl Display) -> String {
        if self.clues.get(cell).is_some() {
            self.paint.apply(CLUE, text)
        } else if self.latest == Some(cell) {
            self.paint.apply(LATEST, text)
        } else if self.grid.get(cell).is_some() {
            self.paint.apply(ENTERED, text)
        } else {
            text.to_string()
        }
    }
}

/// The next line in lower case. The frame of a pasted board or list ends after its last row, and is
/// no command.
fn read_command(console: &mut Console) -> Result<Option<String>> {
    while let Some(line) = console.read_untrimmed()? {
        if !is_rule(line) && !line.chars().all(is_frame) {
            return Ok(Some(line.to_lowercase()));
        }
    }
    Ok(None)
}

pub fn is_quit(command: &str) -> bool {
    matches!(command, "quit" | "q" | "exit")
}

pub fn resume_command(position: &Grid) -> String {
    format!("To resume from here:\nexercises sudoku play {position}")
}

pub fn remember(position: Grid) {
    *POSITION.lock().unwrap_or_else(PoisonError::into_inner) = Some(position);
}

pub fn leave_on_interrupt() {
    if let Some(position) = *POSITION.lock().unwrap_or_else(PoisonError::into_inner) {
        let _ = streams::print(&format!("\n{}\n", resume_command(&position)));
    }
    exit::interrupted();
}

/// Reads a move such as `r2c3 5` or `2 3 5`, in lower case. The error is the reply to the player.
fn parse_move(text: &str, size: Size) -> Result<(Cell, u8), String> {
    let spaced = match text.strip_prefix('r').and_then(|rest| rest.split_once('c')) {
        Some((row, rest)) if whole_number(row.trim_matches([' ', ','])).is_some() => {
            format!("{row} {rest}")
        }
        _ => text.to_owned(),
    };
    let parts = spaced
        .split([' ', '\t', ',', '='])
        .filter(|part| !part.is_empty());
    let numbers: Option<Vec<i32>> = parts.map(whole_number).collect();
    let Some(&[row, column, digit]) = numbers.as_deref() else {
        return Err("That is not a move or a command. Give the row, the column and the number: r2c3 4 or 2 3 4.".to_owned());
    };
    let side = size.side() as i32;
    if ![row, column, digit]
        .iter()
        .all(|number| (1..=side).contains(number))
    {
        return Err(format!("Rows, columns and numbers go from 1 to {side}."));
    }
    Ok((((row - 1) * side + column - 1) as Cell, digit as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_a_row_a_column_and_a_number() {
        for text in ["r2c3 5", "2 3 5", "r2 c3 5", "r2c3=5", "2, 3, 5", "2\t3\t5"] {
            assert_eq!(parse_move(text, Size::Six), Ok((8, 5)), "{text}");
        }
        for text in [
            "r2c3", "c3r2 5", "r2 3c5", "235", "2 3 5 1", "r2c3 7", "r0c3 5", "r2c7 5", "2 3 261",
        ] {
            assert!(parse_move(text, Size::Six).is_err(), "{text}");
        }
    }
}
