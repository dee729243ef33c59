//! The command line of `grade`.

use std::env;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::escape::visible_path;
use super::files::has_extension;
use super::program::BuildOptions;
use super::program::commands::{self, Template};
use super::run::confine::readable::Access;
use super::walk::OffLimits;
use crate::dialogue::streams::warn;
use crate::exercises::{self, DICE, Exercise, HEIGHT};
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
    pub exercise: Assignment,
    /// A program, or a class: a folder or zip of students
    #[arg(value_name = "PATH", required_unless_present_any = ["list", "transcript"])]
    pub paths: Vec<PathBuf>,
    /// Start this file: yours, or else the student's
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(inner_path))]
    pub main: Option<PathBuf>,
    /// Start each program this way; {} is its file
    #[arg(long, value_name = "COMMAND", value_parser = |text: &str| Template::parse(text, "--run"))]
    pub run: Option<Template>,
    /// Build each project this way, for a --run with no {}
    #[arg(long, value_name = "COMMAND", value_parser = |text: &str| Template::parse(text, "--build"))]
    #[arg(requires = "run", conflicts_with = "build_flags")]
    pub build: Option<Template>,
    /// text, csv or json
    #[arg(long, default_value = "text", hide_possible_values = true)]
    pub format: Format,
    /// Also write marks, feedback and an overview here
    #[arg(long, value_name = "DIR", conflicts_with = "list")]
    pub out: Option<PathBuf>,
    /// Fill in Moodle's or Canvas's sheet, in --out
    #[arg(long, value_name = "FILE", requires = "out")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column [default: Grade]
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    pub column: Option<String>,
    /// Between the cells of a CSV: , or ; or tab
    #[arg(long, value_name = "SIGN", default_value = ",", hide_default_value = true, value_parser = delimiter)]
    pub delimiter: u8,
    /// Take a folder or zip for one submission
    #[arg(long)]
    pub single: bool,
    /// Compare the output byte for byte
    #[arg(long)]
    pub strict: bool,
    /// Ignore letter case, spacing and punctuation
    #[arg(long, conflicts_with = "strict")]
    pub lenient: bool,
    /// Compare only the results: numbers and keywords
    #[arg(long, conflicts_with_all = ["strict", "lenient"])]
    pub any_wording: bool,
    /// The words that are results, with commas between
    #[arg(
        long,
        value_name = "WORDS",
        requires = "any_wording",
        value_delimiter = ','
    )]
    pub keywords: Option<Vec<String>>,
    /// Let a number with decimals be off by this much
    #[arg(long, value_name = "X", conflicts_with = "strict", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// Also compare a file that the program writes
    #[arg(long, value_name = "NAME", value_parser = PathBufValueParser::new().try_map(inner_path))]
    pub check_file: Vec<PathBuf>,
    /// Also compare stderr and the exit status
    #[arg(long, conflicts_with = "any_status")]
    pub check_errors: bool,
    /// Ignore the exit status, the model's too
    #[arg(long)]
    pub any_status: bool,
    /// Compile once, with these flags and warnings on
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    #[arg(conflicts_with = "run", value_parser = shell_words::split)]
    pub build_flags: Option<Words>,
    /// Type each case at a terminal, not through a pipe
    #[arg(long)]
    pub terminal: bool,
    /// Do not check that questions come before answers
    #[arg(long)]
    pub any_order: bool,
    /// Let the programs read this file or folder
    #[arg(long, value_name = "PATH")]
    pub allow: Vec<PathBuf>,
    /// Run the programs with your own rights
    #[arg(long)]
    unconfined: bool,
    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Add each *.in script in this folder as a case
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Show the cases instead of grading
    #[arg(long, conflicts_with = "format")]
    pub list: bool,
    /// Show each case as a person sees it; do not grade
    #[arg(long, conflicts_with_all = ["format", "list", "out"])]
    pub transcript: bool,
    /// The time allowed for one case
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub timeout: Duration,
    /// Cases at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

/// The words of one option. Under its own name, clap would take a `Vec` for a flag that is
/// repeated.
type Words = Vec<String>;

impl Options {
    /// Fails on what clap cannot see to be wrong.
    pub fn check(&self) -> anyhow::Result<()> {
        if let Some(build) = &self.build {
            ensure!(
                self.is_project() && build.is_for_a_project(),
                "with --build, neither command takes {{}}: write --build make --run ./program"
            );
        }
        if let Some(run) = &self.run
            && run.words().len() == 1
            && !run.starts_the_file_itself()
        {
            warn("--run has no {}, so its command is given no file, as 'ruby {}' would be");
        }
        Ok(())
    }

    pub fn needs_confinement(&self) -> bool {
        let runs_nothing = (self.list || self.transcript) && self.exercise.handout().is_some();
        let is_waived = env::var_os("EXERCISES_UNCONFINED").is_some_and(|value| value == "1");
        !runs_nothing && !self.unconfined && !is_waived
    }

    /// The exercise, the added cases and the results.
    pub fn teachers_folders(&self) -> Vec<PathBuf> {
        let folders = [
            self.exercise.folder(),
            self.cases.as_deref(),
            self.out.as_deref(),
        ];
        folders.into_iter().flatten().map(Path::to_owned).collect()
    }

    /// What programs may and may not read.
    pub fn access(&self) -> anyhow::Result<Access> {
        let closed = [
            self.teachers_folders(),
            self.paths.clone(),
            Vec::from_iter(self.gradebook.clone()),
        ]
        .concat();
        let stay_closed = OffLimits::new(&closed);
        for path in &self.allow {
            let option = format!("--allow {}", visible_path(path));
            path.metadata().context(option.clone())?;
            ensure!(
                !stay_closed.holds(path),
                "{option}: the exercise, the class and the results stay closed, so name a file in it"
            );
        }
        let mut named = self.allow.clone();
        for command in self.run.iter().chain(&self.build) {
            named.extend(command.teachers_files());
        }
        for flag in self.build_flags.iter().flatten() {
            named.extend(commands::named_by_flag(flag));
        }
        Ok(Access { named, closed })
    }

    /// Whether `--run` starts a whole project, so that no file is chosen.
    pub fn is_project(&self) -> bool {
        self.run.as_ref().is_some_and(Template::is_for_a_project)
    }

    /// The command of `--run`, if it starts a file.
    pub fn run_for_a_file(&self) -> Option<&Template> {
        self.run.as_ref().filter(|run| !run.is_for_a_project())
    }

    pub fn for_building(&self) -> BuildOptions<'_> {
        BuildOptions {
            flags: self.build_flags.as_deref(),
            timeout: self.timeout,
        }
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or(*CORES, NonZeroUsize::get)
    }

    /// Names what is compared besides stdout: each file of `--check-file`, and then stderr.
    pub fn checked_outputs(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.check_file.iter().map(|file| visible_path(file)));
        if self.check_errors {
            names.push("stderr".to_owned());
        }
        names
    }

    /// Whether the report has a line for each student, rather than one submission's whole feedback.
    pub fn is_class(&self) -> bool {
        self.paths.len() > 1
            || (!self.single && (self.paths[0].is_dir() || has_extension(&self.paths[0], "zip")))
    }

    /// Whether it is one of the PATHs.
    pub fn names(&self, path: &Path) -> bool {
        self.paths.iter().any(|named| named == path)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

/// What the students were asked to write.
#[derive(Clone)]
pub enum Assignment {
    Dice,
    Height,
    Own(PathBuf),
}

impl Assignment {
    pub fn handout(&self) -> Option<&'static Exercise> {
        match self {
            Self::Dice => Some(&DICE),
            Self::Height => Some(&HEIGHT),
            Self::Own(_) => None,
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Own(folder) => Some(folder),
            Self::Dice | Self::Height => None,
        }
    }

    /// The name that a student's file should have, without its extension.
    pub fn file_stem(&self) -> Option<OsString> {
        match self.handout() {
            Some(exercise) => Some(exercise.alias.into()),
            None => Some(self.folder()?.canonicalize().ok()?.file_name()?.into()),
        }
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
