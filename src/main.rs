//! Picks the exercise and turns its outcome into an exit status.

mod cli;
mod console;
mod dice;
#[cfg(unix)]
mod grade;
mod height;
mod lines;
mod picker;
mod rng;
mod screen;
mod sudoku;
mod terminal;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::cli::{Cli, Command, Sudoku};
use crate::picker::Pick;
use crate::sudoku::sudoku37;
use crate::terminal::{CannotWrite, WRONG_USE};

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(mistake) if mistake.use_stderr() => {
            let _ = mistake.print();
            Ok(ExitCode::from(WRONG_USE))
        }
        // clap's own exit would call help that was lost to a full disk a success.
        Err(help) => help
            .print()
            .context(CannotWrite)
            .map(|()| ExitCode::SUCCESS),
    };
    match outcome {
        Ok(status) => status,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => terminal::fail(&error, 1),
    }
}

fn run(command: Option<Command>) -> Result<ExitCode> {
    match command {
        Some(Command::Dice(dialogue)) => screen::run(dialogue.transcript, dice::run)?,
        Some(Command::Height(dialogue)) => screen::run(dialogue.transcript, height::run)?,
        Some(Command::Sudoku(Sudoku {
            command: Some(command),
            ..
        })) => return sudoku::commands::run(command),
        Some(Command::Sudoku(options)) => screen::run(options.dialogue.transcript, |console| {
            sudoku37::run(console, options.board.is_now())
        })?,
        #[cfg(unix)]
        Some(Command::Grade(options)) => return Ok(grade::run(&options)),
        None => screen::run(false, |console| match picker::ask(console)? {
            Pick::Dice => dice::run(console),
            Pick::Height => height::run(console),
            Pick::Sudoku => sudoku37::run(console, true),
        })?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(37),
        failure_persistence: None,
        ..Default::default()
    }
}
