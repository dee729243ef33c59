//! Which of the exercise's files the model, the cases and the teacher's commands speak of.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::model::OwnExercise;
use crate::grade::names::{identifiers, stem};
use crate::grade::program::kinds::{is_binary, is_data, is_document};
use crate::grade::program::languages::{Language, is_code, is_header};
use crate::grade::program::source::{
    MainSign, code, definitions, imports, is_linked, without_comments,
};

/// The words that bring in another file, in the languages that have no finer rule.
const IMPORTING_WORDS: [&str; 8] = [
    "include",
    "mod",
    "import",
    "require",
    "require_relative",
    "use",
    "source",
    "load",
];

#[derive(Default)]
pub struct Mentions {
    paths: HashSet<PathBuf>,
    /// The words of imports, which name a source without its extension.
    imported: HashSet<String>,
    /// The names of the model's own sources. A given file of such a name is another version of one.
    models_own: HashSet<String>,
    /// The words of the compiled code, and the functions and classes that it defines.
    words: HashSet<String>,
    defined: HashSet<String>,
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
            if is_code(file) && !is_header(file) {
                mentions.models_own.insert(stem(file).into());
            }
            mentions.read(file);
        }
        mentions
    }

    /// Adds what this file speaks of outside its comments, if it is code.
    pub fn read(&mut self, file: &Path) {
        if is_document(file) || is_data(file) {
            return;
        }
        let source = without_comments(file);
        self.add_paths(&source);
        let text = imports(file).unwrap_or_else(|| {
            let lines = source
                .lines()
                .filter(|line| identifiers(line).any(|word| IMPORTING_WORDS.contains(&word)));
            Vec::from_iter(lines).join("\n")
        });
        self.imported.extend(identifiers(&text).map(String::from));
        if is_linked(file) {
            self.words
                .extend(identifiers(&code(file).unwrap_or_default()).map(String::from));
            self.defined.extend(definitions(file));
        }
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

    /// Whether the file of this name is imported or linked with, or is named by its path or by its folder's.
    pub fn has(&self, name: &Path, file: &Path) -> bool {
        if is_header(name) {
            // The compiler may be told any folder of headers.
            let is_included = |path: &PathBuf| path.file_name() == name.file_name();
            if self.paths.iter().any(is_included) {
                return true;
            }
        } else if is_code(name) && self.models_own.contains(&*stem(name)) {
            return false;
        }
        let mut places = name.ancestors().filter(|path| path.file_name().is_some());
        places.any(|path| self.paths.contains(path)) || self.imports(name) || self.links_with(file)
    }

    fn imports(&self, name: &Path) -> bool {
        if !is_code(name) || is_header(name) || is_document(name) {
            return false;
        }
        let is_named =
            |path: &Path| identifiers(&stem(path)).all(|word| self.imported.contains(word));
        // An interpreter must be told the folder too. The top has no name, and so is always named.
        let is_compiled = Language::of(name).is_some_and(|language| language.compiler().is_some());
        let is_found = is_compiled || name.parent().is_none_or(is_named);
        is_found && (is_named(name) || name.ends_with("__init__.py"))
    }

    /// Whether the source defines something that is used, and is defined nowhere else.
    fn links_with(&self, file: &Path) -> bool {
        let is_lacking = |name: &String| self.words.contains(name) && !self.defined.contains(name);
        is_linked(file)
            && definitions(file).iter().any(is_lacking)
            && MainSign::of(file) != MainSign::InCode
    }
}

/// The parts of a path that are plain names, as `data` is in `./data/*.c` and in `$here/data`.
fn plain_parts(path: &str) -> PathBuf {
    let parts = path.split('/');
    parts
        .filter(|part| !matches!(*part, "" | ".") && !part.contains(['*', '$', '{', '}']))
        .collect()
}
