//! The exercise's code and documents that nothing uses. Each may hold a solution, so no student gets it.

use std::fs::File;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::mentions::Mentions;
use super::model::OwnExercise;
use crate::grade::names::has_extension;
use crate::grade::program::kinds::{is_data, is_document, is_executable, is_prose};
use crate::grade::program::languages::{Language, is_code};
use crate::grade::program::source::MainSign;
use crate::grade::run::contents::Contents;
use crate::grade::submissions::main_file::is_called;

/// Takes them out of the supplies, and returns them.
pub fn take_from(
    supplies: &mut Contents,
    models_files: &[PathBuf],
    exercise: &OwnExercise,
) -> Contents {
    let grading = exercise.grading;
    // A build needs some `main`, and may find it by a wildcard.
    let needs_a_given_main =
        grading.launch.build().is_some() && !models_files.iter().any(|file| has_main(file));
    let is_asked_for = |name: &Path, file: &Path| {
        let is_named_by_main = match &grading.main {
            Some(main) => is_called(name, main) && name.parent() == main.parent(),
            None => false,
        };
        is_named_by_main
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
        if may_hold_a_solution(file, models_files) {
            withheld.put(name, file);
        }
    }
    supplies.leave_out(|name, _| withheld.original_of(name).is_some());
    withheld
}

fn has_main(file: &Path) -> bool {
    Language::of(file).is_some() && MainSign::of(file) >= MainSign::Conditional
}

fn may_hold_a_solution(file: &Path, models_files: &[PathBuf]) -> bool {
    // With `--run`, the model may be in a language that is not a common one.
    let is_in_the_models_language = file.extension().is_some()
        && !is_document(file)
        && !is_data(file)
        && matches!(models_files, [model] if model.extension() == file.extension());
    is_code(file)
        || is_prose(file)
        || is_executable(file)
        || is_in_the_models_language
        || (has_extension(file, "zip") && holds_programs(file))
}

fn holds_programs(zip: &Path) -> bool {
    let Ok(Ok(archive)) = File::open(zip).map(ZipArchive::new) else {
        return false;
    };
    let mut names = archive.file_names().flatten();
    names.any(|name| is_code(Path::new(&*name)) || has_extension(Path::new(&*name), "zip"))
}
