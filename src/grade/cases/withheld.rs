//! The exercise's files that nothing uses. Each may give a solution away, so no student gets it.

use std::fs::File;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::mentions::Mentions;
use super::model::OwnExercise;
use crate::grade::escape::visible_path;
use crate::grade::exercise_files::OPTIONS_FILE;
use crate::grade::names::has_extension;
use crate::grade::program::kinds::{is_build_file, is_executable, is_prose};
use crate::grade::program::languages::{Language, is_code};
use crate::grade::program::source::MainSign;
use crate::grade::quote::listed;
use crate::grade::run::contents::Contents;
use crate::grade::submissions::main_file::is_called;

/// Takes them out of the supplies, and returns them. Without a model nothing tells which data is used,
/// so all of it stays.
pub fn take_from(
    supplies: &mut Contents,
    models_files: &[PathBuf],
    exercise: &OwnExercise,
) -> Contents {
    let grading = exercise.grading;
    if supplies.is_empty() {
        return Contents::default();
    }
    // A build needs some `main`, and may find it by a wildcard.
    let needs_a_given_main =
        grading.launch.build().is_some() && !models_files.iter().any(|file| has_main(file));
    let is_asked_for = |name: &Path, file: &Path| {
        let is_named_by_main = match &grading.main {
            Some(main) => is_called(name, main) && name.parent() == main.parent(),
            None => false,
        };
        // Tools read these without being told to.
        let is_a_setting = file.parent() == Some(exercise.folder)
            && (name.ends_with("package.json")
                || (grading.launch.is_project() && is_build_file(name)));
        is_named_by_main
            || is_a_setting
            || grading.allows(file)
            || (needs_a_given_main && file.parent() == Some(exercise.folder) && has_main(file))
    };

    let mut mentions = Mentions::of(models_files, exercise);
    let mut unused = Vec::from_iter(supplies.files());
    loop {
        let is_used = |&mut (name, file): &mut (&Path, &Path)| {
            mentions.has(name, file) || is_asked_for(name, file)
        };
        let used = Vec::from_iter(unused.extract_if(.., is_used));
        if used.is_empty() {
            break;
        }
        for (_, file) in used {
            mentions.read(file);
        }
    }
    let mut withheld = Contents::default();
    for (name, file) in unused {
        if !models_files.is_empty() || !is_plain_data(file) {
            withheld.put(name, file);
        }
    }
    supplies.leave_out(|name, _| withheld.original_of(name).is_some());
    withheld
}

fn has_main(file: &Path) -> bool {
    Language::of(file).is_some() && MainSign::of(file) >= MainSign::Conditional
}

/// Whether it is neither code nor a document for people.
pub fn is_plain_data(file: &Path) -> bool {
    let holds_code = is_code(file)
        || is_executable(file)
        || (has_extension(file, "zip") && holds_programs(file));
    !holds_code && !is_prose(file)
}

/// What to tell a teacher whose model has failed with this error, and may have lacked one of these.
pub fn advice(withheld: &Contents, error: &str) -> Option<String> {
    let is_in_the_error = |name: &Path| error.contains(&visible_path(name));
    let (name, file) = withheld
        .files()
        .min_by_key(|(name, file)| (!is_in_the_error(name), !is_plain_data(file)))?;
    let names = listed(
        withheld
            .files()
            .map(|(_, file)| visible_path(file))
            .collect(),
    );
    let (name, file) = (visible_path(name), visible_path(file));
    Some(format!(
        "The model does not name {names}, so that is withheld. If it needs {file}, --allow {file} gives it. To give it always, list it and any others in {OPTIONS_FILE}, as in allow = [{name:?}]."
    ))
}

fn holds_programs(zip: &Path) -> bool {
    let Ok(Ok(archive)) = File::open(zip).map(ZipArchive::new) else {
        return false;
    };
    let mut names = archive.file_names().flatten();
    names.any(|name| is_code(Path::new(&*name)) || has_extension(Path::new(&*name), "zip"))
}
