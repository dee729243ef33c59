//! Which of the exercise's files the model, the cases and the teacher's commands speak of.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::model::OwnExercise;
use crate::grade::names::{identifiers, stem};
use crate::grade::program::kinds::{is_binary, is_data, is_document, is_executable, is_prose};
use crate::grade::program::languages::{Language, is_code, is_header};
use crate::grade::program::source::{
    MainSign, ONE_LINE_STRING, code, definitions, imports, is_linked, without_comments,
};
use crate::grade::reading::{head, is_text, read_text};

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

/// The largest file of data that is searched for paths. The model's second run shows what that misses.
const MOST_DATA_BYTES: u64 = 1024 * 1024;

#[derive(Default)]
pub struct Mentions {
    paths: HashSet<PathBuf>,
    /// The strings of the code, the words of the cases, and the paths in given data. They name no
    /// code, since a word such as `sum` may be a second solution's name by chance.
    texts: HashSet<PathBuf>,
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
            mentions.add_typed(&command.words().join(" ".as_ref()).to_string_lossy());
        }
        if let Some(flags) = grading.launch.flags() {
            mentions.add_typed(&flags.words().join(" ".as_ref()).to_string_lossy());
        }
        mentions.texts.extend(grading.checked_files.clone());
        // An executable that the build is to make is stale, and may have been built from the model.
        if grading.launch.build().is_some() {
            mentions
                .paths
                .retain(|path| !is_binary(&exercise.folder.join(path)));
        }
        for case in exercise.cases {
            mentions.add_typed(&case.dialogue.input);
            for (_, file) in case.files.files() {
                mentions.read_data(file);
            }
            mentions
                .paths
                .extend(case.arguments.iter().map(|word| plain_parts(word)));
        }
        for file in models_files {
            if (is_code(file) && !is_header(file)) || models_files.len() == 1 {
                mentions.models_own.insert(stem(file).into());
            }
            mentions.read(file);
        }
        mentions
    }

    /// Adds what this file speaks of, outside any comments.
    pub fn read(&mut self, file: &Path) {
        if is_document(file) || is_data(file) || (!is_code(file) && !is_text(&head(file))) {
            self.read_data(file);
            return;
        }
        let source = without_comments(file);
        self.paths.extend(paths_in(&source));
        if Language::of(file).is_some() {
            for path in strings(&source).map(plain_parts) {
                // The program may complete a name such as `data/week`, so that names its folder too.
                if path.extension().is_none() {
                    self.texts.extend(path.parent().map(Path::to_owned));
                }
                self.texts.insert(path);
            }
        } else if is_code(file) || self.models_own.contains(&*stem(file)) {
            // A shell needs no quotation marks around a name.
            self.texts.extend(words_of(&source).map(plain_parts));
        }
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

    /// Adds the paths that a file of data holds. Its other words name nothing, since a word list has every word.
    fn read_data(&mut self, file: &Path) {
        let is_small = file
            .metadata()
            .is_ok_and(|file| file.len() <= MOST_DATA_BYTES);
        if is_small
            && !is_prose(file)
            && let Ok(text) = read_text(file)
            && is_text(text.as_bytes())
        {
            self.texts.extend(paths_in(&text));
        }
    }

    /// Adds a command or a case's input, in which any word or line may be a name, also in lower case.
    fn add_typed(&mut self, text: &str) {
        self.paths.extend(paths_in(text));
        for text in [text, &text.to_lowercase()] {
            let lines = text.lines().map(str::trim);
            self.texts
                .extend(words_of(text).chain(lines).map(plain_parts));
        }
    }

    /// Whether the file of this name is imported or linked with, or is named by its path, its folder's or its stem.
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
        let places = || name.ancestors().filter(|path| path.file_name().is_some());
        if places().any(|path| self.paths.contains(path)) {
            return true;
        }
        if is_code(name) {
            return self.imports(name) || self.links_with(file);
        }
        // What has the name of the model's own source may be a copy of it, or its marking guide.
        let bare = name.with_extension("");
        let is_named_by_its_stem = (self.paths.contains(&bare) || self.texts.contains(&bare))
            && !self.models_own.contains(&*stem(name));
        let is_named = is_named_by_its_stem || places().any(|path| self.texts.contains(path));
        is_named && !is_executable(file) && !is_binary(file)
    }

    fn imports(&self, name: &Path) -> bool {
        if is_header(name) || is_document(name) {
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

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| symbol.is_whitespace() || "\"'`(),;:=<>".contains(symbol))
}

/// The words that may be paths, since they have a letter, and a dot or a slash.
fn paths_in(text: &str) -> impl Iterator<Item = PathBuf> {
    words_of(text)
        .filter(|word| word.contains(['.', '/']) && word.contains(char::is_alphabetic))
        .map(plain_parts)
}

/// The texts between each pair of quotation marks on a line.
fn strings(source: &str) -> impl Iterator<Item = &str> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| Regex::new(ONE_LINE_STRING).unwrap());
    QUOTED
        .find_iter(source)
        .map(|found| &source[found.start() + 1..found.end() - 1])
}

/// The parts of a path that are plain names, as `data` is in `./data/*.c` and in `$here/data`.
fn plain_parts(path: &str) -> PathBuf {
    let parts = path.split('/');
    parts
        .filter(|part| !matches!(*part, "" | ".") && !part.contains(['*', '$', '%', '{', '}']))
        .collect()
}
