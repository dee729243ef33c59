//! Connects the subcommands to files and streams.

use std::cell::{Cell, RefCell};
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Read, Write};

use anyhow::{Context, Result, bail, ensure};

use super::board::clues;
use super::generate::Generator;
use super::grid::Grid;
use super::options::{Command, Recipe, Shape, Sources};
use super::passed_over::PassedOver;
use super::play::{Game, leave_on_interrupt};
use super::read::{Puzzles, is_inline_grid};
use super::solve::Assessment;
use super::typed;
use crate::dialogue::console::Console;
use crate::dialogue::streams::{self, Paint, Stdout};
use crate::dialogue::views::{self, Form};
use crate::exit::{self, CannotWrite, Status};
use crate::parallel::{CORES, map_in_order};

/// How many puzzles a thread gets at once. Fewer are not worth handing over.
const PUZZLES_PER_BATCH: usize = 16;

pub fn run(command: Command, status: &mut Status) -> Result<()> {
    match command {
        Command::Play {
            puzzle: Some(source),
            ..
        } => views::show(Form::Plain, |console| {
            if is_typed(&source) {
                play(console, None)
            } else {
                play(console, Some(first_puzzle(&source)?))
            }
        }),
        Command::Play { recipe, .. } => {
            let (mut generator, seed) = generator(&recipe)?;
            let puzzle = generator.next_puzzle()?;
            views::show(Form::Plain, |console| {
                console.say(&format!(
                    "A new {} {}, seed {seed}.",
                    recipe.difficulty, recipe.size
                ))?;
                play(console, Some(puzzle))
            })
        }
        Command::Generate {
            recipe,
            count,
            shape,
        } => {
            let (mut generator, _) = generator(&recipe)?;
            let output = Output::new(shape);
            for _ in 0..count.get() {
                output.grid(&generator.next_puzzle()?)?;
                // Puzzles come slowly enough for a reader to want each at once.
                output.flush()?;
            }
            Ok(())
        }
        Command::Check(sources) => {
            let output = Output::new(Shape::default());
            let judged = judge_all(&sources, &output, Answer::Verdict, status);
            // `check` vouches for every puzzle, so it fails if it stopped before the last.
            if judged.is_err() {
                *status = Status::Failed;
            }
            judged.and(output.flush())
        }
        Command::Solve { sources, shape } => {
            let output = Output::new(shape);
            judge_all(&sources, &output, Answer::Solution, status).and(output.flush())
        }
    }
}

/// The recipe's generator, and its seed.
fn generator(recipe: &Recipe) -> Result<(Generator, u64)> {
    // Nine digits at most, so that it is easy to pass on.
    let seed = recipe
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let generator = Generator::new(recipe.size, recipe.difficulty, seed);
    Ok((generator.map_err(exit::cannot_run)?, seed))
}

/// Plays the puzzle. If none is given, the player types one, and may correct it once it is drawn.
fn play(console: &mut Console, mut puzzle: Option<Grid>) -> Result<()> {
    ctrlc::set_handler(leave_on_interrupt)?;
    let is_typed = puzzle.is_none();
    loop {
        if console.has_person() {
            puzzle = typed::ask(console, puzzle)?;
        }
        let Some(clues) = puzzle else {
            return Ok(());
        };
        let solution = only_solution(console, clues)?;
        puzzle = Game::new(clues, solution, Paint::for_stdout(), is_typed).run(console)?;
        if puzzle.is_none() {
            return Ok(());
        }
    }
}

/// Solves a puzzle to play. One without exactly one solution is drawn for proofreading, and is an error.
fn only_solution(console: &mut Console, puzzle: Grid) -> Result<Grid> {
    let assessment = Assessment::of(puzzle);
    if let Some(solution) = assessment.solution() {
        return Ok(solution);
    }
    console.aside(clues(&puzzle))?;
    console.aside(format_args!(
        "Proofread it, and correct this command:\nexercises sudoku play {puzzle}"
    ))?;
    bail!("a puzzle to play needs exactly one solution:\n{assessment}")
}

fn first_puzzle(source: &OsStr) -> Result<Grid> {
    ensure!(
        source != "-",
        "in a pipe the moves come from stdin, so the puzzle must be a file or a one-line grid"
    );
    let (name, input) = open(source)?;
    let mut puzzles = Puzzles::new(input, &|| Ok(()));
    let mut next = || puzzles.next_puzzle(|_| {}).with_context(|| name.clone());
    let first = next()?.context("no puzzle")?;
    // Reading on also finds the extra row that would have shifted the first puzzle.
    if next()?.is_some() {
        streams::note(format_args!(
            "{name} holds several puzzles; this is the first."
        ));
    }
    Ok(first)
}

/// What is printed for a puzzle with one solution.
#[derive(Clone, Copy)]
enum Answer {
    Verdict,
    Solution,
}

/// Checks or solves every puzzle of the sources. They are gathered for as long as more are at hand,
/// and answered before any wait for input.
fn judge_all(
    sources: &Sources,
    output: &Output,
    answer: Answer,
    status: &mut Status,
) -> Result<()> {
    let (gathered, status) = (RefCell::new(Vec::new()), Cell::from_mut(status));
    let before_wait = || {
        answer_all(&gathered.take(), output, answer, status)?;
        output.flush()
    };
    let mut passed_over = PassedOver::default();
    let read = sources
        .puzzles
        .iter()
        .try_for_each(|source| read_source(source, &before_wait, &gathered, &mut passed_over));
    let answered = answer_all(&gathered.take(), output, answer, status);
    if answered.is_ok() && output.flush().is_ok() && !passed_over.is_empty() {
        streams::note(format_args!("exercises: note: {passed_over}"));
    }
    read.and(answered)
}

fn read_source(
    source: &OsStr,
    before_wait: &dyn Fn() -> Result<()>,
    gathered: &RefCell<Vec<Grid>>,
    passed_over: &mut PassedOver,
) -> Result<()> {
    let (name, input) = open(source)?;
    let mut puzzles = Puzzles::new(input, before_wait);
    loop {
        match puzzles.next_puzzle(|line| passed_over.add(&name, line)) {
            Ok(Some(puzzle)) => gathered.borrow_mut().push(puzzle),
            Ok(None) => return Ok(()),
            // The flush before a read has failed, which is not the source's fault.
            Err(error) if error.is::<CannotWrite>() => return Err(error),
            Err(_) if is_typed(source) && puzzles.has_read_nothing() => {
                bail!("no puzzle was typed")
            }
            Err(error) => return Err(error.context(name)),
        }
    }
}

fn is_typed(source: &OsStr) -> bool {
    source == "-" && io::stdin().is_terminal()
}

fn answer_all(
    puzzles: &[Grid],
    output: &Output,
    answer: Answer,
    status: &Cell<Status>,
) -> Result<()> {
    for assessment in solve_all(puzzles)? {
        if assessment.solution().is_none() {
            status.set(Status::Failed);
        }
        match (answer, assessment.solution()) {
            (Answer::Solution, Some(solution)) => output.grid(&solution)?,
            _ => output.item(assessment)?,
        }
    }
    Ok(())
}

fn solve_all(puzzles: &[Grid]) -> Result<Vec<Assessment>> {
    let batches: Vec<&[Grid]> = puzzles.chunks(PUZZLES_PER_BATCH).collect();
    let solve_batch = |batch: &&[Grid]| -> Vec<Assessment> {
        batch.iter().copied().map(Assessment::of).collect()
    };
    let mut assessments = Vec::with_capacity(puzzles.len());
    map_in_order(&batches, *CORES, solve_batch, |solved| {
        assessments.extend(solved);
        Ok(())
    })?;
    Ok(assessments)
}

/// A PUZZLE argument's name for errors, and its bytes. A file of that name wins over a grid.
fn open(source: &OsStr) -> Result<(String, Box<dyn Read + '_>)> {
    if source == "-" {
        if io::stdin().is_terminal() {
            streams::note("Type or paste puzzles, with an empty line after each; Ctrl-D ends.");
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
    stdout: RefCell<Stdout>,
    shape: Shape,
}

impl Output {
    fn new(shape: Shape) -> Self {
        let stdout = RefCell::new(streams::stdout());
        Self { stdout, shape }
    }

    fn grid(&self, grid: &Grid) -> Result<()> {
        if self.shape.grid {
            return self.item(grid.draw(|cell| format!(" {} ", grid.symbol(cell))));
        }
        self.item(grid)
    }

    fn item(&self, item: impl Display) -> Result<()> {
        let gap = if self.shape.grid { "\n" } else { "" };
        writeln!(self.stdout.borrow_mut(), "{item}{gap}").context(CannotWrite)
    }

    fn flush(&self) -> Result<()> {
        self.stdout.borrow_mut().flush().context(CannotWrite)
    }
}
