//! The exercise's programs that nothing uses. Each may be a second solution, so no student gets it.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::model::OwnExercise;
use super::probe::{self, Behaviour};
use crate::grade::files::{
    OffLimits, has_extension, is_binary, is_data, is_document, is_made_by_a_tool,
};
use crate::grade::identifiers::{identifiers, names_file, stem};
use crate::grade::program::languages::{Language, is_source};
use crate::grade::program::source::{MainSign, code, imports, without_comments};
use crate::grade::run::contents::Contents;
use crate::grade::submissions::main_file::is_called;
use crate::grade::submissions::programs::teachers_source;

/// Takes them out of the supplies, and returns their names.
pub fn take_from(
    supplies: &mut Contents,
    models_files: &[PathBuf],
    exercise: &OwnExercise,
) -> Vec<PathBuf> {
    let options = exercise.options;
    // A build needs some `main`, and may find it by a wildcard.
    let has_main =
        |file: &Path| Language::of(file).is_some() && MainSign::of(file) >= MainSign::Conditional;
    let needs_a_given_main =
        options.build.is_some() && !models_files.iter().any(|file| has_main(file));

    let allowed = OffLimits::new(&options.allow);
    let mut users = models_files.to_vec();
    let mut unused = Vec::new();
    for (name, file) in supplies.files() {
        let is_at_the_top = name.iter().count() == 1;
        let is_named = options
            .main
            .as_ref()
            .is_some_and(|main| is_called(name, main))
            && (is_at_the_top || Some(name) == options.main.as_deref());
        let is_built = needs_a_given_main && is_at_the_top && has_main(file);
        let is_allowed = allowed.surrounds(file) && !allowed.surrounds(exercise.folder);
        if is_named || is_built || is_allowed {
            users.push(file.to_owned());
        } else if !is_document(name) || has_extension(name, "zip") {
            unused.push((name, file));
        }
    }

    let mut paths = paths_in_commands_and_cases(exercise);
    let mut modules = String::new();
    let mut read = 0;
    loop {
        for user in &users[read..] {
            paths.extend(paths_in(&without_comments(user)));
            modules += &imported_by(user);
        }
        read = users.len();
        let mut words: HashSet<&str> = identifiers(&modules).collect();
        // A file named like one of the model's own is another version of that.
        for file in models_files {
            words.remove(&*stem(file));
        }
        let is_used = |(name, _): &mut (&Path, &Path)| {
            is_at_one_of(name, &paths) || is_imported(name, &words)
        };
        users.extend(
            unused
                .extract_if(.., is_used)
                .map(|(_, file)| file.to_owned()),
        );
        if read == users.len() {
            break;
        }
    }

    unused.retain(|(_, file)| is_a_program(file, supplies, exercise));
    let withheld = Vec::from_iter(unused.iter().map(|&(name, _)| name.to_owned()));
    supplies.leave_out(|name, _| withheld.iter().any(|file| file == name));
    withheld
}

fn is_a_program(file: &Path, supplies: &Contents, exercise: &OwnExercise) -> bool {
    if has_extension(file, "zip") {
        return holds_programs(file);
    }
    match teachers_source(file, exercise.options) {
        Some(_)
            if file
                .ancestors()
                .take_while(|&path| path != exercise.folder)
                .any(is_made_by_a_tool) =>
        {
            false
        }
        Some(source) if source.needs_run() && is_data(file) => false,
        Some(source) => probe::behaviour(&source, supplies, exercise) == Behaviour::Answers,
        None => false,
    }
}

fn holds_programs(zip: &Path) -> bool {
    let Ok(Ok(archive)) = File::open(zip).map(ZipArchive::new) else {
        return false;
    };
    let mut names = archive.file_names().flatten();
    names.any(|name| is_source(Path::new(&*name)) || has_extension(Path::new(&*name), "zip"))
}

fn paths_in_commands_and_cases(exercise: &OwnExercise) -> HashSet<PathBuf> {
    let (options, mut paths) = (exercise.options, HashSet::new());
    for case in exercise.cases {
        paths.extend(paths_in(&case.dialogue.input));
        paths.extend(case.arguments.iter().map(|word| tidied(word)));
    }
    paths.extend(paths_in(
        &options.build_flags.clone().unwrap_or_default().join(" "),
    ));
    for command in options.run.iter().chain(&options.build) {
        paths.extend(paths_in(
            &command.words().join(" ".as_ref()).to_string_lossy(),
        ));
    }
    // An executable that the build is to make is stale, and may have been built from the model.
    if options.build.is_some() {
        paths.retain(|path| !is_binary(&exercise.folder.join(path)));
    }
    paths
}

/// The words that may be paths, since they have a slash, or a dot before a letter.
fn paths_in(text: &str) -> impl Iterator<Item = PathBuf> {
    let words =
        text.split(|symbol: char| symbol.is_whitespace() || "\"'`(),;:=<>".contains(symbol));
    words
        .filter(|word| word.contains(['.', '/']) && word.contains(char::is_alphabetic))
        .map(tidied)
}

/// The parts of a path that are plain names, as `data` is in `./data/*.c` and in `$here/data`.
fn tidied(path: &str) -> PathBuf {
    let parts = path.split('/');
    parts
        .filter(|part| !matches!(*part, "" | ".") && !part.contains(['*', '$', '{', '}']))
        .collect()
}

fn is_at_one_of(name: &Path, paths: &HashSet<PathBuf>) -> bool {
    name.ancestors()
        .any(|path| path.file_name().is_some() && paths.contains(path))
}

/// The parts of a source that can name another without its extension.
fn imported_by(file: &Path) -> String {
    let text = imports(file).unwrap_or_else(|| {
        let code = code(file).unwrap_or_default();
        let lines = code
            .lines()
            .filter(|line| line.contains("include") || line.contains("mod "));
        Vec::from_iter(lines).join("\n")
    });
    text + "\n"
}

/// Whether these words import the file. An interpreter must be told its folder too.
fn is_imported(name: &Path, words: &HashSet<&str>) -> bool {
    let Some(language) = Language::of(name) else {
        return false;
    };
    let folder = name.parent().filter(|folder| folder.file_name().is_some());
    let is_found =
        language.compiler().is_some() || folder.is_none_or(|folder| names_file(words, folder));
    is_found && (names_file(words, name) || (folder.is_some() && name.ends_with("__init__.py")))
}
