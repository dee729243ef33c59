//! The command line.

use std::env;

use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};

use crate::dialogue::streams;
use crate::dialogue::views::Form;
use crate::exercises::sudoku37::DrawBoard;
use crate::exercises::{self, Exercise, SUDOKU37};
use crate::sudoku;

pub enum Command {
    /// Print the help or the version. clap's own exit would report success even if the disk was
    /// full.
    Help(clap::Error),
    Pick,
    Exercise(&'static Exercise, Form),
    Sudoku37(DrawBoard, Form),
    Sudoku(sudoku::options::Command),
    #[cfg(all(unix, feature = "grader"))]
    Grade(ArgMatches),
}

#[derive(Args)]
struct FormOption {
    /// Show each answer after its prompt, as the handouts do
    #[arg(long)]
    transcript: bool,
}

impl FormOption {
    fn chosen(&self) -> Form {
        if self.transcript {
            Form::Transcript
        } else {
            Form::Plain
        }
    }
}

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
struct Sudoku {
    #[command(subcommand)]
    command: Option<sudoku::options::Command>,
    #[command(flatten)]
    form: FormOption,
    /// When to draw the board, on stderr: always, never,
    /// or auto, which is at a terminal
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    #[arg(num_args = 0..=1, default_missing_value = "always")]
    #[arg(verbatim_doc_comment, hide_possible_values = true)]
    board: DrawBoard,
}

pub fn parse() -> Result<Command, clap::Error> {
    // Most runs name an exercise and nothing else, and clap would take a tenth of their time.
    if let [name] = &Vec::from_iter(env::args_os().skip(1))[..]
        && let Some(exercise) = name.to_str().and_then(exercises::named)
        && exercise.name != SUDOKU37.name
    {
        return Ok(Command::Exercise(exercise, Form::Plain));
    }
    let words = env::args_os().map(sudoku::options::without_leading_dash);
    match definition().try_get_matches_from(words) {
        Ok(matches) => chosen(&matches),
        Err(help) if !help.use_stderr() => Ok(Command::Help(help)),
        Err(mistake) => Err(with_sudoku_tip(mistake)),
    }
}

/// Describes the command line to clap. Options are deferred, because building every subcommand's
/// would slow each exercise's start.
fn definition() -> clap::Command {
    let command = clap::Command::new("exercises")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Runs three console exercises, exactly as their handouts describe them")
        .after_help("At a terminal, `exercises` alone offers the three exercises.")
        .arg_required_else_help(!streams::has_person())
        .subcommands(exercises::ALL.iter().map(subcommand));
    #[cfg(all(unix, feature = "grader"))]
    let command = command.subcommand(
        clap::Command::new("grade")
            .about("Grade a student's program, or a whole class")
            .defer(crate::grade::Options::augment_args),
    );
    command
}

fn subcommand(exercise: &Exercise) -> clap::Command {
    let command = clap::Command::new(exercise.name)
        .visible_alias(exercise.alias)
        .after_help(exercise.help);
    if exercise.name == SUDOKU37.name {
        let about = "Play Sudoku37, or play and solve other puzzles";
        command.about(about).defer(Sudoku::augment_args)
    } else {
        command
            .about(exercise.about)
            .defer(FormOption::augment_args)
    }
}

fn chosen(matches: &ArgMatches) -> Result<Command, clap::Error> {
    Ok(match matches.subcommand() {
        None => Command::Pick,
        #[cfg(all(unix, feature = "grader"))]
        Some(("grade", options)) => Command::Grade(options.clone()),
        Some((name, options)) if name == SUDOKU37.name => {
            let options = Sudoku::from_arg_matches(options)?;
            match options.command {
                Some(command) => Command::Sudoku(command),
                None => Command::Sudoku37(options.board, options.form.chosen()),
            }
        }
        Some((name, options)) => Command::Exercise(
            exercises::named(name).expect("the other subcommands come from the list"),
            FormOption::from_arg_matches(options)?.chosen(),
        ),
    })
}

/// Points from `exercises play` to `exercises sudoku play`.
fn with_sudoku_tip(mut mistake: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(name)) = mistake.get(ContextKind::InvalidSubcommand)
        && sudoku::options::Command::has_subcommand(name)
    {
        let meant = ContextValue::String(format!("exercises sudoku {name}"));
        mistake.insert(ContextKind::SuggestedSubcommand, meant);
    }
    mistake
}
