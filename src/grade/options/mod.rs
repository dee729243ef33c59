//! Reads the command line of `grade`, and each `exercise.toml`, into the settings.

mod file;
mod grading;
mod layer;

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ArgMatches, Args, FromArgMatches};

use self::grading::{GradingOptions, grading};
use self::layer::Layer;
use super::escape::visible_path;
use super::exercise_files::OPTIONS_FILE;
use super::settings::{Action, Assignment, Format, GradebookColumn, Grading, Job, Lab, Out};
use super::walk::OffLimits;
use crate::exercises::{self, DICE, HEIGHT};
use crate::parallel::CORES;

const EXAMPLES: &str = "\
Examples:
  exercises grade dice noppatulokset.py
  exercises grade height class/ --out results/
  exercises grade week3/ download.zip --out results/ --gradebook Grades.csv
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
    /// dice, height, or the folder of your exercise or lab
    #[arg(value_parser = PathBufValueParser::new().try_map(assignment))]
    exercise: Assignment,
    /// A program, or a class: a folder or zip of students
    #[arg(value_name = "PATH", required_unless_present_any = ["list", "transcript"])]
    paths: Vec<PathBuf>,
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
    /// Open shared memory, and run one case at a time
    #[arg(long)]
    shared_memory: bool,
    /// Run the programs with your own rights
    #[arg(long)]
    unconfined: bool,
    /// Show the cases instead of grading
    #[arg(long, conflicts_with = "format")]
    list: bool,
    /// Show each case as a person sees it; do not grade
    #[arg(long, conflicts_with_all = ["format", "list", "out"])]
    transcript: bool,
    /// Cases at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(
        flatten,
        next_help_heading = "How to grade (exercise.toml can hold these)"
    )]
    _grading: GradingOptions,
}

/// Finds how each exercise is graded, and what this run reads and writes. Only a lab has several exercises.
pub fn read(matches: &ArgMatches) -> anyhow::Result<(Vec<Grading>, Job)> {
    let options = Options::from_arg_matches(matches)?;
    let (lab, labs_options) = lab_of(&options.exercise)?.unzip();
    let labs_options = labs_options.unwrap_or_default();
    let gradings = gradings(&options.exercise, lab.as_ref(), &labs_options, matches)?;
    let mut action = Action::Grade;
    if options.list {
        action = Action::List;
    } else if options.transcript {
        action = Action::Transcript;
    }
    if let Some(path) = options.paths.first() {
        ensure!(
            action == Action::Grade,
            "--list and --transcript show the exercise, and run no student's program. Leave out {} to see the exercise, or the option to grade it",
            visible_path(path)
        );
    }
    let runs_nothing = action != Action::Grade && options.exercise.handout().is_some();
    let is_waived = env::var_os("EXERCISES_UNCONFINED").is_some_and(|value| value == "1");
    let mut threads = options.jobs.map_or(*CORES, NonZeroUsize::get);
    if options.shared_memory {
        threads = 1;
    }
    let name = options.column.unwrap_or("Grade".to_owned());
    let gradebook = options.gradebook.map(|file| GradebookColumn { file, name });
    let exercises = gradings
        .iter()
        .map(|grading| &grading.exercise)
        .chain([&options.exercise]);
    let job = Job {
        action,
        exercise: options.exercise.clone(),
        paths: options.paths,
        single: options.single,
        format: options.format,
        delimiter: options.delimiter,
        out: options.out.map(|folder| Out { folder, gradebook }),
        threads,
        shares_memory: options.shared_memory,
        is_confined: !runs_nothing && !options.unconfined && !is_waived,
        exercise_folders: exercises
            .filter_map(Assignment::folder)
            .map(Path::to_owned)
            .chain(lab.as_ref().map(|lab| lab.folder.clone()))
            .collect(),
        lab,
        added_cases: gradings
            .iter()
            .filter_map(|grading| grading.added_cases.clone())
            .collect(),
    };
    Ok((gradings, job))
}

/// The lab that the exercise is, or that lists it as a task, with the lab's options.
fn lab_of(exercise: &Assignment) -> anyhow::Result<Option<(Lab, Layer)>> {
    let Some(folder) = exercise.folder() else {
        return Ok(None);
    };
    let definition = &grading::definition();
    let read = |folder: &Path| -> anyhow::Result<(Lab, Layer)> {
        let stored = file::read(folder, definition)?;
        let lab = Lab {
            folder: folder.to_owned(),
            tasks: stored.tasks,
        };
        Ok((lab, stored.options))
    };
    let (lab, options) = read(folder)?;
    if !lab.tasks.is_empty() {
        return Ok(Some((lab, options)));
    }
    let above = match (folder.file_name(), folder.parent()) {
        (Some(_), Some(above)) if above != Path::new("") => above.to_owned(),
        (Some(_), _) => PathBuf::from("."),
        (None, _) => folder.join(".."),
    };
    if !above.join(OPTIONS_FILE).exists() {
        return Ok(None);
    }
    let (lab, options) = read(&above)?;
    if !OffLimits::new(lab.task_folders()).holds(folder) {
        return Ok(None);
    }
    Ok(Some((lab, options)))
}

/// The command line wins over a task's file, and that wins over the lab's.
fn gradings(
    exercise: &Assignment,
    lab: Option<&Lab>,
    labs_options: &Layer,
    matches: &ArgMatches,
) -> anyhow::Result<Vec<Grading>> {
    let definition = &grading::definition();
    let typed = Layer::of_command_line(matches, definition);
    let Some(folder) = exercise.folder() else {
        return Ok(vec![grading(exercise.clone(), &typed)?]);
    };
    let grading_of = |folder: PathBuf| {
        let own = file::read(&folder, definition)?;
        ensure!(
            own.tasks.is_empty(),
            "{}: tasks: a task has no tasks of its own",
            visible_path(&folder.join(OPTIONS_FILE))
        );
        let in_force = typed.over(&own.options.over(labs_options, definition), definition);
        grading(Assignment::Own(folder), &in_force)
    };
    let Some(lab) = lab.filter(|lab| lab.folder == folder) else {
        return Ok(vec![grading_of(folder.to_owned())?]);
    };
    let mut gradings = Vec::new();
    for task in &lab.tasks {
        gradings.push(Grading {
            task: Some(task.clone()),
            ..grading_of(folder.join(&task.name))?
        });
    }
    Ok(gradings)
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

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text {
        "," | ";" | "\t" => Ok(text.as_bytes()[0]),
        "tab" => Ok(b'\t'),
        _ => Err("give , or ; or tab"),
    }
}
