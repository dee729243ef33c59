//! Which program in an exercise's folder is the model solution.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::case::Case;
use super::model::{MODEL, Model, OwnExercise, refusal};
use crate::dialogue::streams::warn;
use crate::grade::escape::visible_path;
use crate::grade::files::{
    Owner, entries, has_stem, is_backup, is_binary, is_document, is_made_by_a_tool, is_test_file,
};
use crate::grade::options::Options;
use crate::grade::program::BuildFailure;
use crate::grade::program::source::{MainSign, Source};
use crate::grade::submissions::listing::files_in;
use crate::grade::submissions::order::{Candidate, Role, Wanted, in_order};

/// Builds the likeliest program that prints anything. One that prints nothing is a helper.
pub fn find<'a>(exercise: &OwnExercise<'a>, cases: &[Case]) -> Result<Option<Model<'a>>> {
    let (stem, options) = (&exercise.stem, exercise.options);
    let is_needed = is_needed(cases, options);
    let mut chosen: Option<(Candidate, Model)> = None;
    let (mut build_failure, mut silent) = (None, None);
    for candidate in candidates(exercise, is_needed)? {
        let source = &candidate.source;
        let has_lost = chosen
            .as_ref()
            .is_some_and(|(best, _)| !is_tie(best, &candidate));
        // Only an executable stands in for source that does not build.
        let may_stand_in = source.is_executable() && options.build_flags.is_none();
        if has_lost || (build_failure.is_some() && !may_stand_in) {
            continue;
        }
        let name = visible_path(&source.file);
        let built = Model::build(source, None, exercise);
        // A helper need not build or run by itself, and nor need a part of a project that is given.
        let may_be_a_helper = (source.start.is_compiled()
            && MainSign::of(&source.file) <= MainSign::InText)
            || (options.is_project() && !is_needed && !is_named(&source.file, stem));
        if may_be_a_helper && !matches!(&built, Ok(Ok(model)) if model.works_in_any(cases)) {
            continue;
        }
        match (built?, &chosen) {
            (Err(BuildFailure::NoMain(_)), _) => {}
            (Ok(model), _) if cases.iter().all(|case| model.is_silent_on(case)) => {
                // Where the `.out` files say everything, no model is missed.
                if is_needed || is_named(&source.file, stem) {
                    silent.get_or_insert(name);
                }
            }
            (_, Some((_, model))) => bail!(
                "cannot tell which is the model solution: {}, {name}; put it alone in {MODEL}/, or name it after the exercise's folder",
                model.name
            ),
            (Ok(model), None) => chosen = Some((candidate, model)),
            (Err(failure), None) => build_failure = Some(refusal(source, &failure)),
        }
    }
    match (&chosen, build_failure, silent) {
        (Some((_, model)), Some(failure), _) => {
            warn(format!("{} is the model, since {failure}", model.name))
        }
        (None, Some(failure), _) => bail!(failure),
        (None, None, Some(name)) => bail!(
            "{name} prints nothing in any case; if it only writes a file, name that with --check-file"
        ),
        _ => {}
    }
    Ok(chosen.map(|(_, model)| model))
}

/// Whether the exercise cannot do without a model.
pub fn is_needed(cases: &[Case], options: &Options) -> bool {
    options.transcript || cases.iter().any(|case| case.output_file.is_none())
}

/// Whether nothing decides between the two. The name `model` does not, since a second solution
/// beside it would reach the students.
fn is_tie(one: &Candidate, other: &Candidate) -> bool {
    (one.role, one.rank, one.source.needs_run())
        == (other.role, other.rank, other.source.needs_run())
}

/// Lists the programs in `model/`, and then those at the top, each in the order of a student's.
fn candidates(exercise: &OwnExercise, is_needed: bool) -> Result<Vec<Candidate>> {
    let (folder, stem, options) = (exercise.folder, &exercise.stem, exercise.options);
    let wanted = Wanted {
        stem: stem.into(),
        models_name: MODEL.into(),
        given_main: None,
    };
    let mut all = Vec::new();
    if folder.join(MODEL).is_dir() {
        let files = files_in(&folder.join(MODEL), Owner::Teacher, exercise.off_limits).files;
        all = in_order(sources(files, options), folder, &wanted);
    }
    let files = entries(folder).with_context(|| visible_path(folder))?;
    let mut at_the_top = in_order(sources(files, options), folder, &wanted);
    // A data file or a helper is tried only if there is a reason to take it for the model.
    at_the_top.retain(|Candidate { source, role, .. }| {
        is_needed || is_named(&source.file, stem) || !(source.needs_run() || *role == Role::Part)
    });
    at_the_top.sort_by_key(|candidate| !has_a_deciding_name(candidate));
    all.extend(at_the_top);
    all.sort_by_key(|candidate| candidate.role == Role::Part);
    Ok(all)
}

/// The programs among the files.
fn sources(files: Vec<PathBuf>, options: &Options) -> Vec<Source> {
    let mut sources = Vec::new();
    for file in files {
        let is_a_case = is_test_file(&file) && !is_binary(&file);
        if !is_a_case && !is_document(&file) && !is_backup(&file) && !is_made_by_a_tool(&file) {
            sources.extend(teachers_source(&file, options));
        }
    }
    sources
}

/// One of the teacher's files as a program. `--run` is meant for the students, so it starts only
/// what nothing else does.
pub fn teachers_source(file: &Path, options: &Options) -> Option<Source> {
    let run = options.run.as_ref().filter(|run| !run.is_for_a_project());
    Source::of(file, None).or(Source::of(file, run))
}

/// Whether its name says that it is the model. A binary or a data file may have that name too.
fn has_a_deciding_name(candidate: &Candidate) -> bool {
    let is_named_code = !candidate.rank.has_another_name && !candidate.source.needs_run();
    (is_named_code || candidate.has_the_models_name) && !is_binary(&candidate.source.file)
}

fn is_named(file: &Path, stem: &OsStr) -> bool {
    has_stem(file, stem) || has_stem(file, MODEL.as_ref())
}
