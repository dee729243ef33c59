//! Makes a source ready to start, which for some languages means compiling it, once.

pub mod commands;
mod compile;
mod helpers;
pub mod java;
pub mod kinds;
pub mod languages;
mod project;
mod python;
pub mod recipe;
pub mod source;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::mem;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;
use rustix::io::Errno;

use self::commands::Template;
use self::languages::{Language, is_code};
use self::recipe::{Recipe, Target};
use self::source::{Source, Start, with_its_strings};
use super::escape::visible_path;
use super::lines::first_line;
use super::run::cleanup::Folder;
use super::run::confine::Confinement;
use super::run::contents::{Contents, read_within};
use super::run::ending::{Ending, Limits};
use super::run::environment::{without_folder, without_traces};
use super::run::observed::Run;
use super::run::recording::{self, Pace, Setup};
use super::run::shared::SharedMemory;
use super::run::{disk, piped};
use super::walk::Owner;

/// What `env` exits with when it does not find its command.
const COMMAND_NOT_FOUND: i32 = 127;

/// What a build made, or the words that tell why the source is at fault.
pub type Built<T> = Result<T, String>;

/// All that makes a program: its files, its build and its command.
#[derive(Clone)]
pub struct Plan {
    pub contents: Contents,
    pub recipe: Recipe,
    /// The student's source files and packages that the exercise's own took the place of.
    pub replaced: Vec<String>,
    /// Those of the sources that the student may have been meant to write: each one's path, and its original's.
    pub contested: Vec<(PathBuf, PathBuf)>,
}

/// What the teacher has said about building.
#[derive(Clone, Copy)]
pub struct BuildOptions<'a> {
    pub flags: Option<&'a Template>,
    pub timeout: Duration,
    pub confinement: &'a Confinement,
}

/// What one run is given, and what is kept of the files that it leaves.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub input: &'a str,
    pub arguments: &'a [String],
    /// The files that are laid over the program's own in this run.
    pub files: &'a Contents,
    pub limits: Limits<'a>,
    pub checked_files: &'a [PathBuf],
    pub checks_stderr: bool,
    pub lists_changed_files: bool,
    /// How a terminal is set up, if the input is typed.
    pub setup: Setup,
}

/// A program that is ready to start. Each run has a fresh copy of the contents.
pub struct Program {
    pub recipe: Recipe,
    /// What the command of `--build` made, by its paths from where that ran.
    pub built_files: BTreeSet<PathBuf>,
    contents: Contents,
    _build_folder: Option<Folder>,
}

impl Program {
    /// Builds the program if it needs that. The outer error is never the student's fault.
    pub fn build(plan: Plan, options: BuildOptions) -> Result<Built<Self>> {
        let mut program = Self {
            recipe: plan.recipe,
            contents: plan.contents,
            built_files: BTreeSet::new(),
            _build_folder: None,
        };
        let built = match program.recipe.target.clone() {
            Target::File(source) => program.compile(&source, options)?,
            Target::Project {
                build: Some(command),
                ..
            } => program.build_project(&command, options)?,
            Target::Project { build: None, .. } => Ok(()),
        };
        Ok(built.map(|()| program))
    }

    /// Runs the command of `--build`. What it leaves becomes the contents.
    fn build_project(&mut self, command: &Template, options: BuildOptions) -> Result<Built<()>> {
        let build = || project::build(command, &self.recipe, &self.contents, options);
        let folder = match disk::with_room(build)? {
            Ok(folder) => folder,
            Err(failure) => return Ok(Err(failure)),
        };
        let sources = mem::take(&mut self.contents);
        self.contents
            .add(folder.path(), folder.path(), Owner::Student, |_| true)?;
        for (name, _) in self.contents.files() {
            if sources.original_of(name).is_none()
                && let Ok(name) = name.strip_prefix(self.recipe.working_folder())
            {
                self.built_files.insert(name.to_owned());
            }
        }
        self._build_folder = Some(folder);
        Ok(Ok(()))
    }

    /// Compiles the file, if its language needs that.
    fn compile(&mut self, source: &Source, options: BuildOptions) -> Result<Built<()>> {
        let (file, contents) = (&source.file, &self.contents);
        let cannot_read = |file| format!("cannot read {}", visible_path(file));
        let original = contents
            .original_of(file)
            .with_context(|| cannot_read(file))?;
        File::open(original).with_context(|| cannot_read(original))?;
        if let Start::ByExtension(Language::Python) = source.start {
            self.recipe.python_path = python::project_root(file, contents);
        }
        if let Start::ByExtension(language) = source.start
            && let Some(compiler) = language.compiler()
        {
            let flags = options.flags.map(|flags| located_flags(flags, contents));
            let package = self.recipe.package.as_deref();
            let compile = || {
                compile::compile(
                    compiler,
                    file,
                    package,
                    contents,
                    flags.as_deref(),
                    options.confinement,
                )
            };
            let (step, folder) = match disk::with_room(compile)? {
                Ok(built) => built,
                Err(failure) => return Ok(Err(failure)),
            };
            let built = folder.path().join(recipe::BUILD_FOLDER);
            self.contents
                .add(folder.path(), &built, Owner::Student, |_| true)?;
            self.recipe.build = Some(step);
            self._build_folder = Some(folder);
        }
        Ok(Ok(()))
    }

    /// The text of its sources without their comments. Data files are not among them.
    pub fn source_text(&self) -> String {
        let mut text = String::new();
        for (name, original) in self.contents.files() {
            let is_its_script = self.recipe.file() == Some(name) || self.recipe.names(name);
            if is_code(name) || is_its_script {
                text += &(with_its_strings(original) + "\n");
            }
        }
        text
    }

    /// Runs it once. The folder's random name is taken out of what it prints, so that the same
    /// program always gets the same feedback.
    pub fn run(&self, invocation: Invocation, pace: Pace) -> Result<Run> {
        let mut contents = Cow::Borrowed(&self.contents);
        if !invocation.files.is_empty() {
            contents.to_mut().overlay(
                invocation.files,
                self.recipe.programs_folder(),
                self.recipe.file(),
            );
        }
        let run_once = || {
            let folder = contents.copy_to_new_folder(self.recipe.working_folder())?;
            let command =
                commands::located(self.recipe.run_command(folder.path(), invocation.arguments))?;
            let command = [self.recipe.variables(), command].concat();
            let mut shared_memory = None;
            if invocation.limits.confinement.shares_memory() {
                shared_memory = Some(SharedMemory::now());
            }
            let mut run;
            if let Pace::Piped = pace {
                run = piped::run(&command, &folder, invocation.input, invocation.limits)?;
                run.stderr = Some(without_traces(run.errors(), folder.path()));
                run.stdout = without_folder(&run.stdout, folder.path());
            } else {
                run = recording::record(
                    &command,
                    &folder,
                    invocation.input,
                    invocation.limits,
                    pace,
                    invocation.setup,
                )?;
            }
            if let Some(before) = shared_memory {
                before.remove_what_is_new(&contents);
            }
            self.ensure_started(&run, command[0].as_ref(), &folder)?;
            self.keep_files(&mut run, &contents, folder.path(), invocation);
            Ok(run)
        };
        disk::again_if_full(run_once, Run::lacked_room)
    }

    fn keep_files(
        &self,
        run: &mut Run,
        contents: &Contents,
        folder: &Path,
        invocation: Invocation,
    ) {
        let limit = invocation.limits.output_bytes;
        if invocation.lists_changed_files {
            run.changed_files = contents.changes_in(folder);
        }
        for name in invocation.checked_files {
            // A program may save in its working folder, or next to itself.
            let beside = self.recipe.programs_folder().join(name);
            let mut saved = name;
            if beside != *name
                && contents.has_changed(folder, &beside)
                && !contents.has_changed(folder, name)
            {
                saved = &beside;
                for changed in &mut run.changed_files {
                    if *changed == beside {
                        *changed = name.clone();
                    }
                }
            }
            let file = read_within(folder, saved, limit + 1);
            if file.as_ref().is_some_and(|file| file.len() > limit) {
                run.ending = Ending::TooMuchOutput(limit);
            }
            run.files
                .push(file.map(|file| without_folder(&file, folder)));
        }
        if invocation.checks_stderr {
            run.compare_errors();
        }
    }

    /// Fails if it did not start for a reason that is not the student's, such as a missing interpreter.
    fn ensure_started(&self, run: &Run, command: &Path, folder: &Folder) -> Result<()> {
        match (&run.ending, self.recipe.own_executable()) {
            (Ending::NotStarted(cause), None) => {
                bail!("cannot run {}: {cause}", visible_path(command))
            }
            (Ending::NotStarted(cause @ (Errno::ACCESS | Errno::PERM)), Some(file)) => {
                bail!("cannot run {}: {cause}", visible_path(file))
            }
            (Ending::NotStarted(_), _) => {}
            (ending, Some(_)) if ending.status() == Some(COMMAND_NOT_FOUND) => {}
            _ => return Ok(()),
        }
        let start =
            read_within(folder.path(), &folder.start_in.join(command), 256).unwrap_or_default();
        let line = first_line(&start).strip_prefix(b"#!").unwrap_or_default();
        for word in line.to_str_lossy().split_whitespace() {
            let is_command = word.starts_with('/')
                || (!word.starts_with('-') && run.errors().contains_str(word));
            if is_command {
                commands::find(word)?;
            }
        }
        Ok(())
    }
}

/// Gives a whole path to each file of the teacher's among the flags, since the compiler runs in
/// another folder.
fn located_flags(flags: &Template, contents: &Contents) -> Vec<OsString> {
    let mut words = flags.words();
    for word in &mut words {
        let flag = word.to_string_lossy();
        let is_given = contents
            .original_of(flag.trim_start_matches("./").as_ref())
            .is_some();
        if !is_given && let Some(file) = flags.teachers_file(&flag) {
            *word = file.into();
        }
    }
    words
}
