//! Picks the exercise.

mod cli;
mod dialogue;
mod exercises;
mod exit;
#[cfg(all(unix, feature = "grader"))]
mod grade;
mod parallel;
mod rng;
#[cfg(test)]
mod seeded;
mod sudoku;

use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::cli::Command;
use crate::dialogue::views::{self, Form};
use crate::exercises::{picker, sudoku37};
use crate::exit::{CannotWrite, Status};

fn main() -> ExitCode {
    exit::conclude(run)
}

fn run(status: &mut Status) -> Result<()> {
    match cli::parse()? {
        Command::Help(help) => help.print().context(CannotWrite),
        Command::Pick => views::show(Form::Plain, picker::run),
        Command::Exercise(exercise, form) => views::show(form, exercise.run),
        Command::Sudoku37(board, form) => {
            views::show(form, |console| sudoku37::run(console, board))
        }
        Command::Sudoku(command) => sudoku::commands::run(command, status),
        #[cfg(all(unix, feature = "grader"))]
        Command::Grade(options) => grade::run(&options, status),
    }
}
