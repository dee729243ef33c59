//! The options that say how to grade. This one definition serves the command line and `exercise.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, FromArgMatches};

use super::layer::Layer;
use crate::dialogue::streams::warn;
use crate::grade::program::commands::Template;
use crate::grade::run::confine::Confinement;
use crate::grade::settings::{Assignment, Comparing, Errors, Grading, Launch};

#[derive(Args)]
pub struct GradingOptions {
    /// Compare the output byte for byte
    #[arg(long)]
    strict: bool,
    /// Ignore letter case, spacing and punctuation
    #[arg(long, conflicts_with = "strict")]
    lenient: bool,
    /// Compare only the results, in any words
    #[arg(long, conflicts_with_all = ["strict", "lenient"])]
    any_wording: bool,
    /// The words that are results, with commas between
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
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
    /// Start this file: yours, or else the student's
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(inner_path))]
    main: Option<PathBuf>,
    /// Start each program this way; {} is its file
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Build each project this way, for a --run with no {}
    #[arg(long, value_name = "COMMAND", conflicts_with = "build_flags")]
    build: Option<String>,
    /// Compile once, with these flags and warnings on
    #[arg(
        long,
        value_name = "FLAGS",
        allow_hyphen_values = true,
        conflicts_with = "run"
    )]
    build_flags: Option<String>,
    /// Type each case at a terminal, not through a pipe
    #[arg(long)]
    terminal: bool,
    /// Do not check that questions come before answers
    #[arg(long)]
    any_order: bool,
    /// Let the programs read this file or folder
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,
    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Add each *.in script in this folder as a case
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// The time allowed for one case
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
}

/// The options as clap knows them.
pub fn definition() -> clap::Command {
    let bare = clap::Command::new("grade")
        .no_binary_name(true)
        .disable_help_flag(true);
    GradingOptions::augment_args(bare)
}

/// Turns the options that are in force into plain values, and fails on what clap cannot see to be wrong.
pub fn grading(exercise: Assignment, in_force: &Layer) -> Result<Grading> {
    let matches = definition().try_get_matches_from(in_force.words())?;
    let options = GradingOptions::from_arg_matches(&matches)?;
    in_force.ensure_complete()?;
    let launch = launch(&options, in_force)?;
    let (tolerance, keywords) = (options.tolerance, options.keywords);
    let comparing = if options.strict {
        Comparing::Strict
    } else if options.lenient {
        Comparing::Lenient { tolerance }
    } else if options.any_wording {
        Comparing::AnyWording {
            tolerance,
            keywords,
        }
    } else {
        Comparing::Exact { tolerance }
    };
    let errors = match (options.check_errors, options.any_status) {
        (true, _) => Errors::Compared,
        (_, true) => Errors::Ignored,
        _ => Errors::Fail,
    };
    Ok(Grading {
        exercise,
        task: None,
        stored_options: in_force.shown_if_stored(),
        main: options.main,
        launch,
        comparing,
        checked_files: options.check_file,
        errors,
        terminal: options.terminal && !options.any_wording,
        any_order: options.any_order || options.any_wording,
        allowed: options.allow,
        seed: options.seed,
        added_cases: options.cases,
        timeout: options.timeout,
        confinement: Confinement::default(),
    })
}

fn launch(options: &GradingOptions, in_force: &Layer) -> Result<Launch> {
    let template = |key: &str, text: &Option<String>, read: Reader| {
        let (Some(text), Some(setting)) = (text, in_force.get(key)) else {
            return Ok(None);
        };
        read(text, setting.folder())
            .map(Some)
            .with_context(|| setting.name())
    };
    let Some(run) = template("run", &options.run, Template::command)? else {
        let flags = template("build-flags", &options.build_flags, Template::flags)?;
        return Ok(Launch::ByExtension { flags });
    };
    let build = template("build", &options.build, Template::command)?;
    if let (Some(build), Some(setting)) = (&build, in_force.get("build")) {
        ensure!(
            run.is_for_a_project() && build.is_for_a_project(),
            "{}: neither command takes {{}}, so write --build make --run ./program",
            setting.name()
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

type Reader = fn(&str, Option<&Path>) -> Result<Template>;

fn inner_path(name: PathBuf) -> Result<PathBuf, &'static str> {
    if name.is_absolute() || name.file_name().is_none() || name.iter().any(|part| part == "..") {
        return Err("give the name of a file within the program's working folder");
    }
    Ok(name.iter().filter(|&part| part != ".").collect())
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
