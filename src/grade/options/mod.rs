//! The command line of `grade`.

use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::program::commands::Template;
use super::run::confine::Confinement;
use super::settings::{
    Action, Assignment, Comparing, Errors, Format, GradebookColumn, Grading, Job, Launch, Out,
};
use crate::dialogue::streams::warn;
use crate::exercises::{self, DICE, HEIGHT};
use crate::parallel::CORES;

const EXAMPLES: &str = "\
Examples:
  exercises grade dice noppatulokset.py
  exercises grade height class/ --out results/
  exercises grade lab/ download.zip --out results/ --gradebook Grades.csv
  exercises grade height repository/ --single --format json
  exercises grade sums/ class/ --any-wording
  exercises grade bank/ --transcript
  exercises grade bank/ class/ --main Main.java
  exercises grade bank/ class/ --terminal
  exercises grade bank/ class/ --run 'ruby {}'
  exercises grade lab/ class/ --main Makefile --build make --run ./lab

Each program is confined to a folder of its own, with no network.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// dice, height, or a folder of NAME.in scripts
    #[arg(value_parser = PathBufValueParser::new().try_map(assignment))]
    exercise: Assignment,
    /// A program, or a class: a folder or zip of students
    #[arg(value_name = "PATH", required_unless_present_any = ["list", "transcript"])]
    paths: Vec<PathBuf>,
    /// Start this file: yours, or else the student's
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(inner_path))]
    main: Option<PathBuf>,
    /// Start each program this way; {} is its file
    #[arg(long, value_name = "COMMAND", value_parser = |text: &str| Template::parse(text, "--run"))]
    run: Option<Template>,
    /// Build each project this way, for a --run with no {}
    #[arg(long, value_name = "COMMAND", value_parser = |text: &str| Template::parse(text, "--build"))]
    #[arg(requires = "run", conflicts_with = "build_flags")]
    build: Option<Template>,
    /// text, csv or json
    #[arg(long, default_value = "text", value_parser = format)]
    format: Format,
    /// Also write marks, feedback and an overview here
    #[arg(long, value_name = "DIR", conflicts_with = "list")]
    out: Option<PathBuf>,
    /// Fill in Moodle's or Canvas's sheet, in --out
    #[arg(long, value_name = "FILE", requires = "out")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column [default: Grade]
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Between the cells of a CSV: , or ; or tab
    #[arg(long, value_name = "SIGN", default_value = ",", hide_default_value = true, value_parser = delimiter)]
    delimiter: u8,
    /// Take a folder or zip for one submission
    #[arg(long)]
    single: bool,
    /// Compare the output byte for byte
    #[arg(long)]
    strict: bool,
    /// Ignore letter case, spacing and punctuation
    #[arg(long, conflicts_with = "strict")]
    lenient: bool,
    /// Compare only the results: numbers and keywords
    #[arg(long, conflicts_with_all = ["strict", "lenient"])]
    any_wording: bool,
    /// The words that are results, with commas between
    #[arg(
        long,
        value_name = "WORDS",
        requires = "any_wording",
        value_delimiter = ','
    )]
    keywords: Option<Vec<String>>,
    /// Let a number with decimals be off by this much
    #[arg(long, value_name = "X", conflicts_with = "strict", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Also compare a file that the program writes
    #[arg(long, value_name = "NAME", value_parser = PathBufValueParser::new().try_map(inner_path))]
    check_file: Vec<PathBuf>,
    /// Also compare stderr and the exit status
    #[arg(long, conflicts_with = "any_status")]
    check_errors: bool,
    /// Ignore the exit status, the model's too
    #[arg(long)]
    any_status: bool,
    /// Compile once, with these flags and warnings on
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    #[arg(conflicts_with = "run", value_parser = shell_words::split)]
    build_flags: Option<Words>,
    /// Type each case at a terminal, not through a pipe
    #[arg(long)]
    terminal: bool,
    /// Do not check that questions come before answers
    #[arg(long)]
    any_order: bool,
    /// Let the programs read this file or folder
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,
    /// Run the programs with your own rights
    #[arg(long)]
    unconfined: bool,
    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Add each *.in script in this folder as a case
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Show the cases instead of grading
    #[arg(long, conflicts_with = "format")]
    list: bool,
    /// Show each case as a person sees it; do not grade
    #[arg(long, conflicts_with_all = ["format", "list", "out"])]
    transcript: bool,
    /// The time allowed for one case
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Cases at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// The words of one option. Under its own name, clap would take a `Vec` for a flag that is
/// repeated.
type Words = Vec<String>;

impl Options {
    /// Turns the command line into plain values, and fails on what clap cannot see to be wrong.
    pub fn read(self) -> anyhow::Result<(Grading, Job)> {
        let mut action = Action::Grade;
        if self.list {
            action = Action::List;
        } else if self.transcript {
            action = Action::Transcript;
        }
        let runs_nothing = action != Action::Grade && self.exercise.handout().is_some();
        let is_waived = env::var_os("EXERCISES_UNCONFINED").is_some_and(|value| value == "1");
        let name = self.column.unwrap_or("Grade".to_owned());
        let gradebook = self.gradebook.map(|file| GradebookColumn { file, name });
        let job = Job {
            action,
            paths: self.paths,
            single: self.single,
            format: self.format,
            delimiter: self.delimiter,
            out: self.out.map(|folder| Out { folder, gradebook }),
            threads: self.jobs.map_or(*CORES, NonZeroUsize::get),
            is_confined: !runs_nothing && !self.unconfined && !is_waived,
            exercise_folders: Vec::from_iter(self.exercise.folder().map(PathBuf::from)),
            added_cases: Vec::from_iter(self.cases.clone()),
        };
        let (tolerance, keywords) = (self.tolerance, self.keywords);
        let comparing = if self.strict {
            Comparing::Strict
        } else if self.lenient {
            Comparing::Lenient { tolerance }
        } else if self.any_wording {
            Comparing::AnyWording {
                tolerance,
                keywords,
            }
        } else {
            Comparing::Exact { tolerance }
        };
        let errors = match (self.check_errors, self.any_status) {
            (true, _) => Errors::Compared,
            (_, true) => Errors::Ignored,
            _ => Errors::Fail,
        };
        let grading = Grading {
            exercise: self.exercise,
            main: self.main,
            launch: launch(self.build, self.run, self.build_flags)?,
            comparing,
            checked_files: self.check_file,
            errors,
            terminal: self.terminal && !self.any_wording,
            any_order: self.any_order || self.any_wording,
            allowed: self.allow,
            seed: self.seed,
            added_cases: self.cases,
            timeout: self.timeout,
            confinement: Confinement::default(),
        };
        Ok((grading, job))
    }
}

fn launch(
    build: Option<Template>,
    run: Option<Template>,
    flags: Option<Words>,
) -> anyhow::Result<Launch> {
    let Some(run) = run else {
        return Ok(Launch::ByExtension { flags });
    };
    if let Some(build) = &build {
        ensure!(
            run.is_for_a_project() && build.is_for_a_project(),
            "with --build, neither command takes {{}}: write --build make --run ./program"
        );
    }
    if run.words().len() == 1 && !run.starts_the_file_itself() {
        warn("--run has no {}, so its command is given no file, as 'ruby {}' would be");
    }
    if run.is_for_a_project() {
        return Ok(Launch::Project { build, run });
    }
    Ok(Launch::File(run))
}

fn format(name: &str) -> Result<Format, &'static str> {
    match name {
        "text" => Ok(Format::Text),
        "csv" => Ok(Format::Csv),
        "json" => Ok(Format::Json),
        _ => Err("give text, csv or json"),
    }
}

fn assignment(name: PathBuf) -> Result<Assignment, &'static str> {
    match name.to_str().and_then(exercises::named) {
        Some(exercise) if exercise.name == DICE.name => Ok(Assignment::Dice),
        Some(exercise) if exercise.name == HEIGHT.name => Ok(Assignment::Height),
        _ if name.is_dir() => Ok(Assignment::Own(name)),
        Some(_) => Err(
            "it has no published run to hold a student to: give a folder of NAME.in and NAME.out pairs",
        ),
        None => Err("give dice, height, or a folder of NAME.in scripts"),
    }
}

fn inner_path(name: PathBuf) -> Result<PathBuf, &'static str> {
    if name.is_absolute() || name.file_name().is_none() || name.iter().any(|part| part == "..") {
        return Err("give the name of a file within the program's working folder");
    }
    Ok(name.iter().filter(|&part| part != ".").collect())
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text {
        "," | ";" | "\t" => Ok(text.as_bytes()[0]),
        "tab" => Ok(b'\t'),
        _ => Err("give , or ; or tab"),
    }
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(tolerance) if tolerance >= 0.0 && tolerance.is_finite() => Ok(tolerance),
        _ => Err("give a number that is 0 or more, such as 0.01 or 1e-6"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds above 0, such as 5 or 0.5")
}
