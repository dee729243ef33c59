//! What the teacher has asked for, as plain values: how an exercise is graded, and what this run
//! reads and writes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::escape::visible_path;
use super::judge::checked::Output;
use super::names::has_extension;
use super::program::BuildOptions;
use super::program::commands::Template;
use super::run::confine::Confinement;
use super::run::confine::readable::Access;
use super::walk::OffLimits;
use crate::exercises::{DICE, Exercise, HEIGHT};

/// How one exercise is graded.
pub struct Grading {
    pub exercise: Assignment,
    /// Its part in a lab, if it is in one.
    pub task: Option<Task>,
    /// The options that are in force, as they would be typed, if an `exercise.toml` gave any of them.
    pub stored_options: Option<String>,
    pub main: Option<PathBuf>,
    pub launch: Launch,
    pub comparing: Comparing,
    pub checked_files: Vec<PathBuf>,
    pub errors: Errors,
    /// Whether every case is judged by a terminal's screen, which shows both streams.
    pub terminal: bool,
    pub any_order: bool,
    pub allowed: Vec<PathBuf>,
    pub seed: u64,
    pub added_cases: Option<PathBuf>,
    pub timeout: Duration,
    pub confinement: Confinement,
}

#[derive(Clone)]
pub struct Task {
    pub name: String,
    pub points: f64,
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

/// How a student's program is built and started.
pub enum Launch {
    /// By its file's extension, and with the course's flags if there are any.
    ByExtension { flags: Option<Template> },
    /// With a command that takes its file.
    File(Template),
    /// With commands that run in its folder, so that no file is chosen.
    Project {
        build: Option<Template>,
        run: Template,
    },
}

/// How output is compared.
pub enum Comparing {
    Strict,
    Exact {
        tolerance: Option<f64>,
    },
    Lenient {
        tolerance: Option<f64>,
    },
    AnyWording {
        tolerance: Option<f64>,
        keywords: Option<Vec<String>>,
    },
}

/// What a program's exit status and stderr count for.
#[derive(Clone, Copy, PartialEq)]
pub enum Errors {
    /// The status must be 0.
    Fail,
    /// Both must be the model's.
    Compared,
    Ignored,
}

impl Launch {
    pub fn is_project(&self) -> bool {
        matches!(self, Self::Project { .. })
    }

    /// The command that starts a file.
    pub fn for_a_file(&self) -> Option<&Template> {
        match self {
            Self::File(command) => Some(command),
            _ => None,
        }
    }

    /// The command that builds a project.
    pub fn build(&self) -> Option<&Template> {
        match self {
            Self::Project { build, .. } => build.as_ref(),
            _ => None,
        }
    }

    pub fn flags(&self) -> Option<&Template> {
        match self {
            Self::ByExtension { flags } => flags.as_ref(),
            _ => None,
        }
    }

    pub fn commands(&self) -> Vec<&Template> {
        match self {
            Self::ByExtension { .. } => Vec::new(),
            Self::File(command) => vec![command],
            Self::Project { build, run } => build.iter().chain([run]).collect(),
        }
    }
}

impl Comparing {
    pub fn is_strict(&self) -> bool {
        matches!(self, Self::Strict)
    }

    pub fn is_lenient(&self) -> bool {
        matches!(self, Self::Lenient { .. })
    }

    pub fn is_any_wording(&self) -> bool {
        matches!(self, Self::AnyWording { .. })
    }

    pub fn tolerance(&self) -> Option<f64> {
        match *self {
            Self::Strict => None,
            Self::Exact { tolerance }
            | Self::Lenient { tolerance }
            | Self::AnyWording { tolerance, .. } => tolerance,
        }
    }
}

impl Grading {
    pub fn task_name(&self) -> Option<&str> {
        Some(&self.task.as_ref()?.name)
    }

    pub fn checks_errors(&self) -> bool {
        self.errors == Errors::Compared
    }

    /// What is compared besides stdout: each checked file, and then stderr.
    pub fn checked_outputs(&self) -> Vec<Output> {
        let files = self.checked_files.iter();
        let mut outputs = Vec::from_iter(files.map(|file| Output::File(visible_path(file))));
        if self.checks_errors() {
            outputs.push(Output::Stderr);
        }
        outputs
    }

    /// Whether `--allow` gives this file of the exercise's. A folder around the whole exercise gives none.
    pub fn allows(&self, file: &Path) -> bool {
        let allowed = OffLimits::new(&self.allowed);
        allowed.surrounds(file)
            && !self
                .exercise
                .folder()
                .is_some_and(|folder| allowed.surrounds(folder))
    }

    pub fn for_building(&self) -> BuildOptions<'_> {
        BuildOptions {
            flags: self.launch.flags(),
            timeout: self.timeout,
            confinement: &self.confinement,
        }
    }

    /// Confines its programs to what they are allowed, and to the files that its commands name.
    pub fn confine(&mut self, job: &Job) -> Result<()> {
        let mut closed = [job.teachers_folders(), job.paths.clone()].concat();
        closed.extend(job.gradebook().map(|gradebook| gradebook.file.clone()));
        let stay_closed = OffLimits::new(&closed);
        for path in &self.allowed {
            let option = format!("--allow {}", visible_path(path));
            path.metadata().context(option.clone())?;
            ensure!(
                !stay_closed.holds(path),
                "{option}: the exercise, the class and the results stay closed, so name a file in it"
            );
        }
        let mut named = self.allowed.clone();
        for command in self.launch.commands() {
            named.extend(command.teachers_files());
        }
        if let Some(flags) = self.launch.flags() {
            named.extend(flags.named_by_flags());
        }
        self.confinement = Confinement::new(Access { named, closed }, job.shares_memory)?;
        Ok(())
    }
}

pub struct Lab {
    pub folder: PathBuf,
    pub tasks: Vec<Task>,
}

impl Lab {
    pub fn task_folders(&self) -> Vec<PathBuf> {
        self.tasks
            .iter()
            .map(|task| self.folder.join(&task.name))
            .collect()
    }
}

/// What this run reads and writes.
pub struct Job {
    pub action: Action,
    /// The exercise or the lab that the command line names.
    pub exercise: Assignment,
    /// The lab that this is, or that it is one task of.
    pub lab: Option<Lab>,
    /// The programs and the classes.
    pub paths: Vec<PathBuf>,
    /// Whether a folder or a zip is one submission.
    pub single: bool,
    pub format: Format,
    pub delimiter: u8,
    pub out: Option<Out>,
    pub threads: usize,
    pub is_confined: bool,
    pub shares_memory: bool,
    pub exercise_folders: Vec<PathBuf>,
    pub added_cases: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Grade,
    List,
    Transcript,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Csv,
    Json,
}

/// The folder for the results, and the sheet that is filled in there.
pub struct Out {
    pub folder: PathBuf,
    pub gradebook: Option<GradebookColumn>,
}

pub struct GradebookColumn {
    pub file: PathBuf,
    pub name: String,
}

impl Job {
    pub fn out_folder(&self) -> Option<&Path> {
        Some(&self.out.as_ref()?.folder)
    }

    pub fn gradebook(&self) -> Option<&GradebookColumn> {
        self.out.as_ref()?.gradebook.as_ref()
    }

    /// The exercises, the added cases and the results.
    pub fn teachers_folders(&self) -> Vec<PathBuf> {
        let mut folders = [&self.exercise_folders[..], &self.added_cases].concat();
        folders.extend(self.out_folder().map(Path::to_owned));
        folders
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
