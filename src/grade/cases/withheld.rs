//! The exercise's programs that nothing uses. Each may be a second solution, so no student gets it.
//! None of them is started, since it may as well be a script that cleans up or uploads.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;
use zip::ZipArchive;

use super::mentions::Mentions;
use super::model::OwnExercise;
use crate::grade::files::{has_extension, is_binary, is_data, is_document};
use crate::grade::program::languages::{Language, is_source};
use crate::grade::program::source::{MainSign, code};
use crate::grade::run::contents::Contents;
use crate::grade::submissions::main_file::is_called;
use crate::grade::submissions::programs::teachers_source;
use crate::grade::walk::OffLimits;

/// Takes them out of the supplies, and returns their names.
pub fn take_from(
    supplies: &mut Contents,
    models_files: &[PathBuf],
    exercise: &OwnExercise,
) -> BTreeSet<PathBuf> {
    let grading = exercise.grading;
    let allowed = OffLimits::new(&grading.allowed);
    // A build needs some `main`, and may find it by a wildcard.
    let needs_a_given_main =
        grading.launch.build().is_some() && !models_files.iter().any(|file| has_main(file));
    let is_asked_for = |name: &Path, file: &Path| {
        let is_named_by_main = match &grading.main {
            Some(main) => is_called(name, main) && name.parent() == main.parent(),
            None => false,
        };
        let is_allowed = allowed.surrounds(file) && !allowed.surrounds(exercise.folder);
        is_named_by_main
            || is_allowed
            || (needs_a_given_main && file.parent() == Some(exercise.folder) && has_main(file))
    };

    let mut mentions = Mentions::of(models_files, exercise);
    let mut unused = Vec::from_iter(supplies.files());
    loop {
        let is_used =
            |&mut (name, file): &mut (&Path, &Path)| mentions.has(name) || is_asked_for(name, file);
        let used = Vec::from_iter(unused.extract_if(.., is_used));
        if used.is_empty() {
            break;
        }
        for (_, file) in used {
            mentions.read(file);
        }
    }
    unused.retain(|(_, file)| is_a_program(file, exercise));
    let withheld = BTreeSet::from_iter(unused.iter().map(|&(name, _)| name.to_owned()));
    supplies.leave_out(|name, _| withheld.contains(name));
    withheld
}

fn has_main(file: &Path) -> bool {
    Language::of(file).is_some() && MainSign::of(file) >= MainSign::Conditional
}

fn is_a_program(file: &Path, exercise: &OwnExercise) -> bool {
    if has_extension(file, "zip") {
        return holds_programs(file);
    }
    match teachers_source(file, exercise.grading) {
        Some(source) if source.start.is_compiled() => !source.is_a_part(),
        Some(_) if !is_document(file) && !is_data(file) => {
            is_binary(file) || prints_when_started(file)
        }
        _ => false,
    }
}

/// Whether a script can print, and does more at its top level than import and define.
fn prints_when_started(script: &Path) -> bool {
    static PRINTING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b(print\w*|console|stdout|input|echo|puts)\b").unwrap());
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"^(\s|$|[@)\]};]|(async )?(def|function|class|import|from|export|end)\b|\w+\(\) \{)",
        )
        .unwrap()
    });
    static ASSIGNMENT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[^(]*[^=!<>]=[^=]").unwrap());
    let code = code(script).unwrap_or_default();
    let is_an_action = |line: &str| {
        let only_assigns = ASSIGNMENT.is_match(line) && !PRINTING.is_match(line);
        !DEFINITION.is_match(line) && !only_assigns
    };
    PRINTING.is_match(&code) && code.lines().any(is_an_action)
}

fn holds_programs(zip: &Path) -> bool {
    let Ok(Ok(archive)) = File::open(zip).map(ZipArchive::new) else {
        return false;
    };
    let mut names = archive.file_names().flatten();
    names.any(|name| is_source(Path::new(&*name)) || has_extension(Path::new(&*name), "zip"))
}
