//! Which program in an exercise's folder is the model solution.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::case::Case;
use super::model::{MODEL, Model};
use crate::dialogue::streams::warn;
use crate::grade::escape::visible_path;
use crate::grade::files::{
    OffLimits, entries, has_stem, identifiers, is_backup, is_binary, is_document, is_test_file,
    names_file,
};
use crate::grade::options::Options;
use crate::grade::program::languages::Language;
use crate::grade::program::source::{Source, Start, code};
use crate::grade::submissions::files_in;
use crate::grade::submissions::programs::Rank;

/// How likely a program is to be the model. The fields are in order of weight, and lower is likelier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    is_outside_the_models_folder: bool,
    /// `--run` is for the students, and starts the model only if nothing else does.
    is_last_resort: bool,
    /// An executable may be older than its source, or only a wrapper.
    yields_to_source: bool,
    is_imported: bool,
    is_not_named_after_the_exercise: bool,
    is_not_called_model: bool,
    needs_run: bool,
    rank: Rank,
}

impl Place {
    /// The name `model` breaks no tie, since a second solution beside it would reach the students.
    fn ties_with(self, other: Self) -> bool {
        let is_not_called_model = other.is_not_called_model;
        Self {
            is_not_called_model,
            ..self
        } == other
    }
}

/// Builds the likeliest program that prints anything. One that prints nothing is a helper.
pub fn find<'a>(
    folder: &Path,
    stem: &OsStr,
    cases: &[Case],
    options: &'a Options,
    off_limits: &OffLimits,
) -> Result<Option<Model<'a>>> {
    let is_needed = options.transcript || cases.iter().any(|case| case.output_file.is_none());
    let mut chosen: Option<(Place, Model)> = None;
    let (mut build_failure, mut silent) = (None, None);
    for (place, source) in programs(folder, stem, options, is_needed, off_limits)? {
        let has_lost = chosen
            .as_ref()
            .is_some_and(|(best, _)| !place.ties_with(*best));
        // Only an executable stands in for source that does not build.
        let may_stand_in = source.is_executable() && options.build_flags.is_none();
        if has_lost || (build_failure.is_some() && !may_stand_in) {
            continue;
        }
        let name = visible_path(&source.file);
        match (Model::build(&source, folder, options, off_limits)?, &chosen) {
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
            (Ok(model), None) => chosen = Some((place, model)),
            (Err(failure), None) => {
                build_failure = Some(format!("{name} does not compile. {}", failure.message()))
            }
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

/// The programs in `model/` and at the top, the likeliest first.
fn programs(
    folder: &Path,
    stem: &OsStr,
    options: &Options,
    is_needed: bool,
    off_limits: &OffLimits,
) -> Result<Vec<(Place, Source)>> {
    let mut files = entries(folder).with_context(|| visible_path(folder))?;
    if folder.join(MODEL).is_dir() {
        files.extend(files_in(&folder.join(MODEL), off_limits).0);
    }
    files.retain(|file| {
        !is_document(file) && !is_backup(file) && (!is_test_file(file) || is_binary(file))
    });
    let mut sources = Vec::new();
    for file in files {
        if let Some(source) = Source::of(&file, None) {
            sources.push(source);
        } else if is_needed || is_named(&file, stem) || file.parent() != Some(folder) {
            // `--run` would start a data file too, so it needs a reason to take one for the model.
            sources.extend(Source::of(&file, options.run.as_ref()));
        }
    }
    sources.retain(|source| !source.lacks_main());
    let code_files = sources
        .iter()
        .filter(|source| matches!(source.start, Start::ByExtension(_)));
    let has_named_source = code_files
        .clone()
        .any(|source| is_named(&source.file, stem));
    let has_source = code_files.count() > 0;
    let imported = imported_files(&sources);

    let mut programs = Vec::new();
    for source in &sources {
        let file = &source.file;
        let is_at_the_top = file.parent() == Some(folder);
        let has_a_deciding_name = is_at_the_top && is_named(file, stem);
        let is_the_only_named_code = has_a_deciding_name && !has_named_source && !is_binary(file);
        let needs_run = matches!(source.start, Start::WithCommand(_));
        let place = Place {
            is_outside_the_models_folder: is_at_the_top,
            is_last_resort: needs_run && !has_stem(file, MODEL.as_ref()),
            yields_to_source: source.is_executable() && has_source && !is_the_only_named_code,
            is_imported: !has_a_deciding_name && imported.contains(file.as_path()),
            is_not_named_after_the_exercise: !has_stem(file, stem),
            is_not_called_model: !has_stem(file, MODEL.as_ref()),
            needs_run,
            rank: Rank::of(source, stem),
        };
        programs.push((place, source.clone()));
    }
    programs.sort_by_key(|&(place, _)| place);
    Ok(programs)
}

fn is_named(file: &Path, stem: &OsStr) -> bool {
    has_stem(file, stem) || has_stem(file, MODEL.as_ref())
}

/// The files among the sources that another of them imports.
fn imported_files(sources: &[Source]) -> HashSet<&Path> {
    let mut imported = HashSet::new();
    for user in sources {
        let imports = imports_of(&user.file);
        let words = identifiers(&imports).collect();
        for other in sources {
            if other.file.file_stem() != user.file.file_stem() && names_file(&words, &other.file) {
                imported.insert(other.file.as_path());
            }
        }
    }
    imported
}

/// The parts of the file's code that can name another file.
fn imports_of(user: &Path) -> String {
    let Some(language) = Language::of(user) else {
        return String::new();
    };
    let code = code(user).unwrap_or_default();
    let imports: Vec<&str> = match language {
        Language::Python => code
            .lines()
            .filter(|line| line.contains("import "))
            .collect(),
        // The only strings that are left are the paths of imports.
        Language::JavaScript => code.split(['"', '\'']).skip(1).step_by(2).collect(),
        // The classes of one package need no import.
        Language::Java => vec![&code],
        _ => Vec::new(),
    };
    imports.join("\n")
}
