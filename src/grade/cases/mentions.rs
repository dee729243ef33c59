//! Which of the exercise's files the model, the cases and the teacher's commands speak of.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::model::OwnExercise;
use crate::grade::files::{is_binary, is_data, is_document};
use crate::grade::identifiers::{identifiers, stem};
use crate::grade::program::languages::Language;
use crate::grade::program::source::{code, imports, without_comments};

#[derive(Default)]
pub struct Mentions {
    paths: HashSet<PathBuf>,
    /// The words of imports, which name a source without its extension.
    imported: HashSet<String>,
    /// The names of the model's own sources. A given file of such a name is another version of one.
    models_own: HashSet<String>,
}

impl Mentions {
    pub fn of(models_files: &[PathBuf], exercise: &OwnExercise) -> Self {
        let (grading, mut mentions) = (exercise.grading, Self::default());
        for command in grading.launch.commands() {
            mentions.add_paths(&command.words().join(" ".as_ref()).to_string_lossy());
        }
        // An executable that the build is to make is stale, and may have been built from the model.
        if grading.launch.build().is_some() {
            mentions
                .paths
                .retain(|path| !is_binary(&exercise.folder.join(path)));
        }
        for case in exercise.cases {
            mentions.add_paths(&case.dialogue.input);
            mentions
                .paths
                .extend(case.arguments.iter().map(|word| plain_parts(word)));
        }
        for file in models_files {
            mentions.models_own.insert(stem(file).into());
            mentions.read(file);
        }
        mentions
    }

    /// Adds what this file speaks of outside its comments, if it is code.
    pub fn read(&mut self, file: &Path) {
        if is_document(file) || is_data(file) {
            return;
        }
        self.add_paths(&without_comments(file));
        let text = imports(file).unwrap_or_else(|| {
            let code = code(file).unwrap_or_default();
            let lines = code
                .lines()
                .filter(|line| line.contains("include") || line.contains("mod "));
            Vec::from_iter(lines).join("\n")
        });
        self.imported.extend(identifiers(&text).map(String::from));
    }

    /// Adds the words that may be paths, since they have a letter, and a dot or a slash.
    fn add_paths(&mut self, text: &str) {
        for word in
            text.split(|symbol: char| symbol.is_whitespace() || "\"'`(),;:=<>".contains(symbol))
        {
            if word.contains(['.', '/']) && word.contains(char::is_alphabetic) {
                self.paths.insert(plain_parts(word));
            }
        }
    }

    /// Whether the file of this name is imported, or is named by its path or by its folder's.
    pub fn has(&self, name: &Path) -> bool {
        let mut places = name.ancestors().filter(|path| path.file_name().is_some());
        places.any(|path| self.paths.contains(path)) || self.imports(name)
    }

    fn imports(&self, name: &Path) -> bool {
        let Some(language) = Language::of(name) else {
            return false;
        };
        let is_named =
            |path: &Path| identifiers(&stem(path)).all(|word| self.imported.contains(word));
        // An interpreter must be told the folder too. The top has no name, and so is always named.
        let is_found = language.compiler().is_some() || name.parent().is_none_or(is_named);
        is_found
            && (is_named(name) || name.ends_with("__init__.py"))
            && !self.models_own.contains(&*stem(name))
    }
}

/// The parts of a path that are plain names, as `data` is in `./data/*.c` and in `$here/data`.
fn plain_parts(path: &str) -> PathBuf {
    let parts = path.split('/');
    parts
        .filter(|part| !matches!(*part, "" | ".") && !part.contains(['*', '$', '{', '}']))
        .collect()
}
