//! Connects the subcommands to files and streams.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, Read, Stdout, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::generate::Generator;
use super::grid::Grid;
use super::options::{Command, Recipe, Sources};
use super::parse::{Puzzles, is_inline_grid};
use super::play::Game;
use super::solve::Verdict;
use crate::screen;
use crate::terminal::{self, CannotWrite, Paint, WRONG_USE};

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Play {
            puzzle: Some(source),
            ..
        } => play(first_puzzle(&source)?, None),
        Command::Play { recipe, .. } => with_generator(&recipe, |mut generator, seed| {
            let title = format!("A new {} {}, seed {seed}.", recipe.difficulty, recipe.size);
            play(generator.next_puzzle()?, Some(title))
        }),
        Command::Generate {
            recipe,
            count,
            grid,
        } => with_generator(&recipe, |mut generator, _| {
            let output = Output::new(grid);
            for _ in 0..count.get() {
                output.grid(&generator.next_puzzle()?)?;
                // Puzzles come slowly enough for a reader to want each at once.
                output.flush()?;
            }
            Ok(ExitCode::SUCCESS)
        }),
        Command::Check(sources) => judge_all(&sources, Output::new(false), false),
        Command::Solve { sources, grid } => judge_all(&sources, Output::new(grid), true),
    }
}

fn with_generator(
    recipe: &Recipe,
    work: impl FnOnce(Generator, u64) -> Result<ExitCode>,
) -> Result<ExitCode> {
    // Nine digits at most, so that it is easy to pass on.
    let seed = recipe
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    match Generator::new(recipe.size, recipe.difficulty, seed) {
        Ok(generator) => work(generator, seed),
        Err(impossible) => Ok(terminal::fail(&impossible, WRONG_USE)),
    }
}

fn play(puzzle: Grid, title: Option<String>) -> Result<ExitCode> {
    let verdict = Verdict::on(puzzle);
    let solution = verdict
        .solution()
        .with_context(|| format!("a puzzle to play needs exactly one solution: {verdict}"))?;
    screen::run(false, |console| {
        if let Some(title) = &title {
            console.say(title)?;
        }
        Game::new(puzzle, solution, Paint::for_stdout()).run(console)
    })?;
    Ok(ExitCode::SUCCESS)
}

fn first_puzzle(source: &OsStr) -> Result<Grid> {
    ensure!(
        source != "-",
        "the moves come from stdin, so the puzzle must be a file or a one-line grid"
    );
    let (name, input) = open(source)?;
    let mut puzzles = Puzzles::new(input, &|| Ok(()));
    let mut next = || puzzles.next_puzzle().with_context(|| name.clone());
    let first = next()?.context("no puzzle")?;
    // Reading on also finds the extra row that would have shifted the first puzzle.
    if next()?.is_some() {
        terminal::note(format_args!(
            "{name} holds several puzzles; this is the first."
        ));
    }
    Ok(first)
}

/// `check`, or `solve` if it shows solutions.
fn judge_all(sources: &Sources, output: Output, shows_solutions: bool) -> Result<ExitCode> {
    let mut has_fault = false;
    let flush = || output.flush();
    let judged = sources.puzzles.iter().try_for_each(|source| {
        let (name, input) = open(source)?;
        let mut puzzles = Puzzles::new(input, &flush);
        while let Some(puzzle) = puzzles.next_puzzle().map_err(|error| blame(&name, error))? {
            let verdict = Verdict::on(puzzle);
            if verdict.solution().is_none() {
                has_fault = true;
                puzzles
                    .ensure_not_shifted()
                    .map_err(|error| blame(&name, error))?;
            }
            match verdict.solution().filter(|_| shows_solutions) {
                Some(solution) => output.grid(&solution)?,
                None => output.item(verdict)?,
            }
        }
        Ok(())
    });
    // `check` vouches for every puzzle, so it cannot succeed if its reader left before the last.
    has_fault |= judged.is_err() && !shows_solutions;
    match judged.and(flush()) {
        Err(error) if !terminal::is_closed_pipe(&error) => Err(error),
        _ => Ok(ExitCode::from(u8::from(has_fault))),
    }
}

/// Names the source in an error, unless it is the flush before a read that failed.
fn blame(source: &str, error: anyhow::Error) -> anyhow::Error {
    if error.is::<CannotWrite>() {
        return error;
    }
    error.context(source.to_owned())
}

/// A PUZZLE argument's name for errors, and its bytes. A file of that name wins over a grid.
fn open(source: &OsStr) -> Result<(String, Box<dyn Read + '_>)> {
    if source == "-" {
        if io::stdin().is_terminal() {
            terminal::note("Type or paste puzzles, with an empty line after each; Ctrl-D ends.");
        }
        return Ok(("stdin".to_owned(), Box::new(io::stdin())));
    }
    let name = format!("{source:?}");
    match File::open(source) {
        Ok(file) => Ok((name, Box::new(file))),
        Err(_) if source.to_str().is_some_and(is_inline_grid) => {
            Ok((name, Box::new(source.as_encoded_bytes())))
        }
        Err(error) => Err(error).context(name),
    }
}

/// Stdout, shared between the loop that writes and the reader that flushes before it waits.
struct Output {
    stdout: RefCell<BufWriter<Stdout>>,
    draws_boards: bool,
}

impl Output {
    fn new(draws_boards: bool) -> Self {
        let stdout = RefCell::new(terminal::buffered_stdout());
        Self {
            stdout,
            draws_boards,
        }
    }

    fn grid(&self, grid: &Grid) -> Result<()> {
        if self.draws_boards {
            return self.item(grid.draw(|cell| format!(" {} ", grid.symbol(cell))));
        }
        self.item(grid)
    }

    fn item(&self, item: impl Display) -> Result<()> {
        let gap = if self.draws_boards { "\n" } else { "" };
        writeln!(self.stdout.borrow_mut(), "{item}{gap}").context(CannotWrite)
    }

    fn flush(&self) -> Result<()> {
        self.stdout.borrow_mut().flush().context(CannotWrite)
    }
}
