//! What `--main` makes of an exercise's folder, and when to advise that option.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::model::{MODEL, Model, OwnExercise};
use super::{model_file, supplies};
use crate::grade::clutter::entries;
use crate::grade::escape::visible_path;
use crate::grade::names::has_stem;
use crate::grade::program::languages::is_source_for;
use crate::grade::program::source::Source;
use crate::grade::run::contents::Contents;
use crate::grade::settings::Grading;
use crate::grade::submissions::listing::files_in;
use crate::grade::submissions::main_file::{GivenMain, files_called, is_called};
use crate::grade::submissions::programs::{Leftover, teachers_source};
use crate::grade::walk::Owner;

/// Finds the model's file if there is one, and the file of this name if the exercise gives it.
pub fn find(name: &Path, exercise: &OwnExercise) -> Result<(Option<PathBuf>, Option<GivenMain>)> {
    let (folder, grading) = (exercise.folder, exercise.grading);
    let (secret, models_files) = models_own(name, exercise)?;
    let supplies = supplies::gather(folder, secret.as_deref(), exercise.off_limits)?;
    let given_files = Vec::from_iter(supplies.files().map(|(_, file)| file.to_owned()));
    let given = files_called(name, &given_files).into_iter().next();
    let in_the_model = files_called(name, &models_files).into_iter().next();
    let is_as_named = |file: &PathBuf| is_called(file, &folder.join(name));

    match (secret, given, in_the_model) {
        (Some(secret), Some(file), own) if own.is_none() || is_as_named(&file) => {
            let mut given_main = GivenMain::new(startable(&file, grading)?, &supplies);
            let Some(file) = given_main.uses(&models_files, &secret).into_iter().next() else {
                bail!(
                    "{} holds no source that {} could use, besides those that are given",
                    visible_path(&secret),
                    visible_path(name)
                );
            };
            given_main.models_files = [vec![file.clone()], models_files].concat();
            Ok((Some(file), Some(given_main)))
        }
        (_, _, Some(file)) => Ok((Some(startable(&file, grading)?.file), None)),
        (None, Some(file), _) if is_as_named(&file) => {
            let source = startable(&file, grading)?;
            // Beside `.out` files, only a program that needs nothing from the students is the model.
            if file.parent() == Some(folder)
                && (exercise.needs_a_model() || Model::is_whole(&file, exercise))
            {
                return Ok((Some(file), None));
            }
            Ok((None, Some(GivenMain::new(source, &supplies))))
        }
        _ => {
            let model = model_file::find(exercise)?;
            // A model of one file needs no name to tell which file starts.
            let all = files_in(&folder.join(MODEL), Owner::Teacher, exercise.off_limits).files;
            let sources = all.iter().filter(|file| Source::of(file, None).is_some());
            let is_in_its_folder = model.as_ref().is_some_and(|file| all.contains(file));
            ensure!(
                !is_in_its_folder || sources.count() <= 1,
                no_such_file(name)
            );
            Ok((model, None))
        }
    }
}

/// The file of `--main` in the model's project, or else the whole of `model/`.
pub fn project(exercise: &OwnExercise) -> Result<PathBuf> {
    let folder = exercise.folder.join(MODEL);
    let Some(name) = &exercise.grading.main else {
        return Ok(folder);
    };
    let files = files_in(&folder, Owner::Teacher, exercise.off_limits).files;
    files_called(name, &files)
        .into_iter()
        .next()
        .with_context(|| no_such_file(name))
}

fn no_such_file(name: &Path) -> String {
    format!("--main {}: the model has no such file", visible_path(name))
}

/// The folder or file called `model` that holds the model's sources, and the files in it.
fn models_own(name: &Path, exercise: &OwnExercise) -> Result<(Option<PathBuf>, Vec<PathBuf>)> {
    for entry in entries(exercise.folder)? {
        if entry.ends_with(MODEL) || (entry.is_file() && has_stem(&entry, MODEL.as_ref())) {
            let files = files_in(&entry, Owner::Teacher, exercise.off_limits).files;
            if files.iter().any(|file| is_source_for(file, name)) {
                return Ok((Some(entry), files));
            }
        }
    }
    Ok((None, Vec::new()))
}

fn startable(file: &Path, grading: &Grading) -> Result<Source> {
    teachers_source(file, grading)
        .with_context(|| format!("{} {}", visible_path(file), Leftover::of(file)))
}

/// Tells a teacher who seems to mean a given main program what happens without `--main`.
pub fn advice(model: &Path, supplies: &Contents) -> Option<String> {
    let name = model.file_name()?.as_ref();
    let main = visible_path(name);
    for (given, _) in supplies.files() {
        let what_happens = if given.starts_with(MODEL) && is_source_for(given, name) {
            format!("is given to every student, since the model is not in {MODEL}/")
        } else if given == name {
            "is not started, since each student's own program is".to_owned()
        } else {
            continue;
        };
        return Some(format!(
            "{} {what_happens}. To start your {main} with each student's sources, add --main {main}.",
            visible_path(given)
        ));
    }
    None
}
