//! What `--main` makes of an exercise's folder, and when to advise that option.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::case::Case;
use super::model::{MODEL, Model, OwnExercise, refusal};
use super::model_file::{self, teachers_source};
use super::supplies;
use crate::grade::escape::visible_path;
use crate::grade::files::{Owner, entries, has_stem};
use crate::grade::options::Options;
use crate::grade::program::languages::is_source_for;
use crate::grade::program::source::Source;
use crate::grade::submissions::listing::files_in;
use crate::grade::submissions::main_file::{GivenMain, files_called, is_called};
use crate::grade::submissions::programs::Leftover;

/// Builds the model if there is one, and finds the file of this name if the exercise gives it.
pub fn find<'a>(
    name: &Path,
    exercise: &OwnExercise<'a>,
    cases: &[Case],
) -> Result<(Option<Model<'a>>, Option<GivenMain>)> {
    let (folder, options) = (exercise.folder, exercise.options);
    let (secret, models_files) = models_own(name, exercise)?;
    let supplies = supplies::gather(folder, secret.as_deref(), exercise.off_limits)?;
    let given_files = Vec::from_iter(supplies.files().map(|(_, file)| file.to_owned()));
    let given = files_called(name, &given_files).into_iter().next();
    let in_the_model = files_called(name, &models_files).into_iter().next();
    let is_as_named = |file: &PathBuf| is_called(file, &folder.join(name));

    let (source, given_main) = match (secret, given, in_the_model) {
        (Some(secret), Some(file), own) if own.is_none() || is_as_named(&file) => {
            let given_main = GivenMain::new(startable(&file, options)?, &supplies);
            let Some(file) = given_main.uses(&models_files, &secret).into_iter().next() else {
                bail!(
                    "{} holds no source that {} could use, besides those that are given",
                    visible_path(&secret),
                    visible_path(name)
                );
            };
            let start = given_main.source.start.clone();
            (Source { file, start }, Some(given_main))
        }
        (_, _, Some(file)) => (startable(&file, options)?, None),
        (None, Some(file), _) if is_as_named(&file) => {
            let source = startable(&file, options)?;
            let is_at_the_top = file.parent() == Some(folder);
            if is_at_the_top && model_file::is_needed(cases, options) {
                (source, None)
            } else if is_at_the_top
                && let Ok(model) = Model::build(&source, None, exercise)?
                && model.works_in_any(cases)
            {
                // Beside `.out` files, only a program that needs nothing from the students is the model.
                return Ok((Some(model), None));
            } else {
                return Ok((None, Some(GivenMain::new(source, &supplies))));
            }
        }
        (None, ..) if model_file::find(exercise, cases)?.is_none() => {
            return Ok((None, None));
        }
        _ => bail!(no_such_file(name)),
    };
    let built = Model::build(&source, given_main.as_ref(), exercise)?;
    let model = built.map_err(|failure| anyhow!(refusal(&source, &failure)))?;
    Ok((Some(model), given_main))
}

/// Builds the project in `model/` by the teacher's commands, as each student's is built.
pub fn project<'a>(exercise: &OwnExercise<'a>) -> Result<Model<'a>> {
    let (mut file, options) = (exercise.folder.join(MODEL), exercise.options);
    if let Some(name) = &options.main {
        let files = files_in(&file, Owner::Teacher, exercise.off_limits).files;
        let found = files_called(name, &files).into_iter().next();
        file = found.with_context(|| no_such_file(name))?;
    }
    let source = Source::of(&file, options.run.as_ref()).expect("a project has a command");
    let built = Model::build(&source, None, exercise)?;
    built.map_err(|failure| anyhow!(refusal(&source, &failure)))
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

fn startable(file: &Path, options: &Options) -> Result<Source> {
    teachers_source(file, options)
        .with_context(|| format!("{} {}", visible_path(file), Leftover::of(file)))
}

/// Tells a teacher who seems to mean a given main program what happens without `--main`.
pub fn advice(model: &Model) -> Option<String> {
    let name = model.file.file_name()?.as_ref();
    let main = visible_path(name);
    for (given, _) in model.supplies.files() {
        let what_happens = if given.starts_with(MODEL) && is_source_for(given, name) {
            format!(
                "{} is given to every student, since the model is not in {MODEL}/.",
                visible_path(given)
            )
        } else if is_called(given, name) {
            format!(
                "{} is given, but it is each student's own program that starts.",
                visible_path(given)
            )
        } else {
            continue;
        };
        return Some(format!(
            "{what_happens} To start your {main} with each student's sources, add --main {main}."
        ));
    }
    None
}
