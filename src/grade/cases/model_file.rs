//! Which program in an exercise's folder is the model solution.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::model::{MODEL, Model, OwnExercise};
use super::supplies;
use crate::grade::clutter::{entries, is_backup, is_made_by_a_tool};
use crate::grade::escape::visible_path;
use crate::grade::exercise_files::is_test_file;
use crate::grade::names::has_stem;
use crate::grade::program::kinds::{is_binary, is_document};
use crate::grade::program::recipe::{Recipe, Target};
use crate::grade::program::source::{Source, Start};
use crate::grade::program::{Plan, Program};
use crate::grade::run::recording::Pace;
use crate::grade::submissions::choice::{self, Choice};
use crate::grade::submissions::listing::files_in;
use crate::grade::submissions::programs::{programs_among, teachers_source};
use crate::grade::walk::Owner;

/// Finds the program in `model/`, or else the one at the top.
pub fn find(exercise: &OwnExercise) -> Result<Option<PathBuf>> {
    let folder = exercise.folder;
    if folder.join(MODEL).is_dir() {
        let files = files_in(&folder.join(MODEL), Owner::Teacher, exercise.off_limits).files;
        if let Some(file) = choose(sources(files, exercise), "", exercise)? {
            return Ok(Some(file));
        }
    }
    let files = entries(folder).with_context(|| visible_path(folder))?;
    let mut sources = sources(files, exercise);
    if !exercise.needs_a_model() {
        sources
            .retain(|source| is_named(&source.file, exercise) || may_stand_alone(source, exercise));
    }
    if let Some(file) = choose(sources.clone(), MODEL, exercise)? {
        return Ok(Some(file));
    }
    // One that prints nothing, or has no `main`, is refused later with that cause.
    sources.sort_by_key(|source| !is_named(&source.file, exercise));
    if let Some(first) = sources.first()
        && (exercise.needs_a_model() || is_named(&first.file, exercise))
    {
        return Ok(Some(first.file.clone()));
    }
    Ok(None)
}

/// Chooses as among a student's files, except that one which prints nothing is a helper.
fn choose(
    sources: Vec<Source>,
    models_name: &str,
    exercise: &OwnExercise,
) -> Result<Option<PathBuf>> {
    let mut programs = programs_among(&sources, exercise.folder, &exercise.stem);
    if programs.is_empty() {
        programs = sources;
        programs.retain(|source| !source.is_a_part());
    }
    // A script beside source code may be its wrapper, and with `--run` any file could be started.
    let rank = |source: &Source| {
        let file = &source.file;
        let is_named = has_stem(file, MODEL.as_ref())
            || (has_stem(file, &exercise.stem) && !source.needs_run());
        let name_decides = is_named && file.parent() == Some(exercise.folder) && !is_binary(file);
        let kind = match source.start {
            Start::ByExtension(_) => 0,
            Start::AsExecutable => 1,
            Start::WithCommand(_) => 2,
        };
        (!name_decides, kind)
    };
    programs.sort_by_cached_key(rank);
    let mut best = Vec::new();
    for equals in programs.chunk_by(|one, other| rank(one) == rank(other)) {
        best = equals.to_vec();
        // What cannot be started is no helper, and is refused later with its error.
        best.retain(|source| !prints_nothing(source, exercise).unwrap_or(false));
        if !best.is_empty() {
            break;
        }
    }
    match choice::by_name(&best, &best, &exercise.stem, models_name.as_ref(), has_stem) {
        Choice::One(file) => Ok(Some(file)),
        Choice::Nothing => Ok(None),
        Choice::Tie(files) => bail!(
            "cannot tell which is the model solution: {}; put it alone in {MODEL}/, or name it after the exercise's folder",
            Vec::from_iter(files.iter().map(|file| visible_path(file))).join(", ")
        ),
    }
}

/// Whether a script does nothing in any case that a program could be held to.
fn prints_nothing(source: &Source, exercise: &OwnExercise) -> Result<bool> {
    if source.start.is_compiled() || is_binary(&source.file) {
        return Ok(false);
    }
    let (grading, file) = (
        exercise.grading,
        source.file.strip_prefix(exercise.folder)?.to_owned(),
    );
    let plan = Plan {
        contents: supplies::gather(exercise.folder, None, exercise.off_limits)?,
        recipe: Recipe::new(Target::File(Source {
            file,
            ..source.clone()
        })),
        replaced: Vec::new(),
        contested: Vec::new(),
    };
    let program = Program::build(plan, grading.for_building())?.map_err(anyhow::Error::msg)?;
    for case in exercise.cases {
        let run = program.run(
            case.models_invocation(&case.dialogue.input, grading),
            Pace::Piped,
        )?;
        if !run.ending.is_success()
            || !run.stdout.trim_ascii().is_empty()
            || (grading.checks_errors() && !run.errors().is_empty())
            || run
                .changed_files
                .iter()
                .any(|file| grading.checked_files.contains(file))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn sources(files: Vec<PathBuf>, exercise: &OwnExercise) -> Vec<Source> {
    let mut sources = Vec::new();
    for file in files {
        let is_a_case = is_test_file(&file) && !is_binary(&file);
        if !is_a_case && !is_document(&file) && !is_backup(&file) && !is_made_by_a_tool(&file) {
            sources.extend(teachers_source(&file, exercise.grading));
        }
    }
    sources
}

/// Whether it could be a model beside `.out` files, rather than data or a given part of a project.
fn may_stand_alone(source: &Source, exercise: &OwnExercise) -> bool {
    if exercise.grading.launch.is_project() {
        return Model::is_whole(&source.file, exercise);
    }
    !source.needs_run()
}

fn is_named(file: &Path, exercise: &OwnExercise) -> bool {
    has_stem(file, &exercise.stem) || has_stem(file, MODEL.as_ref())
}
