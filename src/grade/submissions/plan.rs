//! Turns a submission into what is built and run. It changes nothing and starts nothing.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Submission;
use super::choice::Choice;
use super::copy::own_files;
use super::main_file::{GivenMain, is_called};
use super::programs::teachers_source;
use crate::grade::clutter::PACKAGES;
use crate::grade::escape::visible_path;
use crate::grade::program::Plan;
use crate::grade::program::commands::Template;
use crate::grade::program::kinds::{is_build_file, is_compiled};
use crate::grade::program::languages::{is_code, is_saved_as_text};
use crate::grade::program::recipe::{Recipe, Target};
use crate::grade::program::source::Source;
use crate::grade::reading::read_text;
use crate::grade::run::contents::Contents;
use crate::grade::settings::{Grading, Launch};
use crate::grade::walk::Owner;

/// Plans the submission's program, with the exercise's files laid over its own.
pub fn plan(
    submission: &Submission,
    supplies: &Contents,
    given_main: Option<&GivenMain>,
    grading: &Grading,
) -> Result<Plan> {
    let target = &target(submission, given_main, grading).context("it holds nothing to run")?;
    let mut contents = own_files(submission)?;
    if let (Target::File(source), Some(chosen)) = (target, submission.chosen_file())
        && chosen.file_name() != source.file.file_name()
    {
        contents.put(&source.file, chosen);
    }
    let mut recipe = Recipe::new(target.clone());
    let replaced = replaced_by(supplies, &contents, submission, &recipe);
    let own = contents.clone();
    if let (Some(given), Target::File(source)) = (given_main, target) {
        let mut used = source.file.clone();
        if let Some(name) = given.name_to_take(&used)
            && let Some(original) = own.original_of(&used)
        {
            used.set_file_name(name);
            contents.put(&used, original);
        }
        let file = given.put_beside(&used, &mut contents);
        recipe.target = Target::File(Source {
            file,
            start: source.start.clone(),
        });
        recipe.package = given.package_to_join(&submission.folder().join(&source.file));
    }
    // What an earlier build or a student's own trial left must not pass for the program's work.
    let beside = recipe.programs_folder();
    let mut stale = Vec::new();
    for name in &grading.checked_files {
        stale.extend([name.clone(), beside.join(name)]);
    }
    stale.extend(jar_to_build(target).map(|jar| beside.join(jar)));
    contents.leave_out(|name, original| {
        stale.iter().any(|file| file == name) || (submission.is_built_anew && is_compiled(original))
    });
    contents.overlay(supplies, beside, recipe.file());
    let mut contested = Vec::new();
    for name in &replaced {
        if let (Some(students), Some(given)) = (own.original_of(name), contents.original_of(name))
            && students != given
            && !replaces_without_a_question(name, given, given_main, grading)
        {
            contested.push((name.clone(), students.to_owned()));
        }
    }
    Ok(Plan {
        contents,
        recipe,
        replaced: replaced.iter().map(|name| visible_path(name)).collect(),
        contested,
    })
}

/// Whether the teacher has said that everyone gets this file.
fn replaces_without_a_question(
    name: &Path,
    given: &Path,
    given_main: Option<&GivenMain>,
    grading: &Grading,
) -> bool {
    let build = grading
        .launch
        .build()
        .map(Template::words)
        .unwrap_or_default();
    is_build_file(name)
        || build
            .iter()
            .any(|word| Path::new(word).file_name() == name.file_name())
        || given_main.is_some_and(|main| main.is_copied_as(name))
        || grading
            .main
            .as_ref()
            .is_some_and(|main| is_called(name, main))
        || grading.allows(given)
}

/// What is built and started, by its path within the submission's folder.
fn target(
    submission: &Submission,
    given_main: Option<&GivenMain>,
    grading: &Grading,
) -> Option<Target> {
    let Choice::One(chosen) = &submission.choice else {
        return None;
    };
    let mut file = chosen.strip_prefix(submission.folder()).ok()?.to_owned();
    let is_the_model = submission.owner == Owner::Teacher;
    // A model of one file runs by itself.
    if let Launch::Project { build, run } = &grading.launch
        && (!is_the_model || submission.path.is_dir())
    {
        let depth = match &grading.main {
            Some(name) => name.iter().count(),
            None => usize::from(!chosen.is_dir()),
        };
        return Some(Target::Project {
            folder: file.ancestors().nth(depth).unwrap_or(&file).to_owned(),
            build: build.clone(),
            run: run.clone(),
        });
    }
    let source = match given_main {
        Some(given) => given.source.clone(),
        None if is_the_model => teachers_source(chosen, grading)?,
        None => Source::however_saved(chosen, grading.launch.for_a_file())?,
    };
    if is_saved_as_text(chosen) {
        file.set_extension("");
    }
    Some(Target::File(Source { file, ..source }))
}

/// The jar that a project's build makes and its command starts. Any other jar is a library.
fn jar_to_build(target: &Target) -> Option<PathBuf> {
    let Target::Project {
        build: Some(_),
        run,
        ..
    } = target
    else {
        return None;
    };
    let words = run.words();
    let option = words.iter().position(|word| word == "-jar")?;
    let jar = Path::new(words.get(option + 1)?);
    Some(jar.strip_prefix(".").unwrap_or(jar).to_owned())
}

/// The submission's sources and packages whose place a different one of the exercise's takes.
fn replaced_by(
    supplies: &Contents,
    own: &Contents,
    submission: &Submission,
    recipe: &Recipe,
) -> Vec<PathBuf> {
    let own_kind = submission.chosen_file().and_then(Path::extension);
    let mut replaced = Vec::new();
    for (name, original) in own.files() {
        let is_source = is_code(name) || name.extension() == own_kind;
        let takes_its_place = |(given, teachers): (&Path, &Path)| {
            name.ends_with(given) && read_text(teachers).ok() != read_text(original).ok()
        };
        if is_source && Some(name) != recipe.file() && supplies.files().any(takes_its_place) {
            replaced.push(name.to_owned());
        }
    }
    if supplies.packages_at(PACKAGES.as_ref()).is_some() {
        let places = [
            PathBuf::from(PACKAGES),
            recipe.programs_folder().join(PACKAGES),
        ];
        let is_its_own = |place: &PathBuf| {
            own.packages_at(place).is_some() && submission.path.join(place).is_dir()
        };
        if places.iter().any(is_its_own) {
            replaced.push(PACKAGES.into());
        }
    }
    replaced
}
