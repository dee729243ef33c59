//! Which of a submission's files are programs, and what the rest are.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::grade::clutter::is_backup;
use crate::grade::names::{
    has_any_extension, has_extension, has_stem, identifiers, names_file, stem,
};
use crate::grade::program::kinds::{
    is_compiled, is_data, is_document, is_executable, is_named_as_a_test,
};
use crate::grade::program::languages::Language;
use crate::grade::program::source::{Source, imports};
use crate::grade::settings::Grading;

/// The files that could be started. An executable beside source code may be only its wrapper.
pub fn sources_among(files: &[PathBuf], grading: &Grading) -> Vec<Source> {
    let mut sources = Vec::new();
    for file in files {
        if !is_document(file) && !is_backup(file) && !has_any_extension(file, &ARCHIVES) {
            sources.extend(Source::of(file, grading.launch.for_a_file()));
        }
    }
    // Nothing tells which flags an executable was built with.
    if grading.launch.flags().is_some() || sources.iter().any(|one| !one.is_executable()) {
        sources.retain(|one| !one.is_executable());
    }
    sources
}

/// One of the teacher's files as a source. `--run` is meant for the students, so it starts only
/// what nothing else does.
pub fn teachers_source(file: &Path, grading: &Grading) -> Option<Source> {
    Source::of(file, None).or(Source::of(file, grading.launch.for_a_file()))
}

/// The sources of this folder that are programs, and not parts, tests, settings or imported modules.
pub fn programs_among(sources: &[Source], folder: &Path, exercises_name: &OsStr) -> Vec<Source> {
    let name = |one: &Source| stem(&one.file).to_lowercase();
    let tests: HashSet<String> = sources.iter().map(|one| name(one) + "test").collect();
    let mut programs = Vec::new();
    for source in sources {
        let file = &source.file;
        let is_test = is_named_as_a_test(file.strip_prefix(folder).unwrap_or(file))
            || tests.contains(&name(source));
        let is_no_code = source.needs_run() && (is_data(file) || is_compiled(file));
        if !source.is_a_part() && !is_no_code && (!is_test || has_stem(file, exercises_name)) {
            programs.push(source.clone());
        }
    }
    if programs.len() > 1 {
        let mut words: HashSet<String> = HashSet::new();
        for user in &programs {
            let text = imports(&user.file).unwrap_or_default();
            let others = identifiers(&text).filter(|word| !has_stem(&user.file, word.as_ref()));
            words.extend(others.map(String::from));
        }
        let words = words.iter().map(String::as_str).collect();
        programs.retain(|one| !names_file(&words, &one.file));
    }
    programs
}

/// The archives that the grader cannot unpack.
const ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

/// Why a file cannot be run. The likeliest to hide a program come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leftover {
    Archive,
    NamedAsText,
    OutwardLink,
    UnknownLanguage,
    Compiled,
    Document,
}

impl Leftover {
    pub fn of(file: &Path) -> Self {
        if has_any_extension(file, &ARCHIVES) {
            Self::Archive
        } else if has_extension(file, "txt") && Language::of(&file.with_extension("")).is_some() {
            Self::NamedAsText
        } else if is_document(file) || is_backup(file) {
            Self::Document
        } else if is_compiled(file) || is_executable(file) {
            Self::Compiled
        } else {
            Self::UnknownLanguage
        }
    }

    pub fn may_hide_a_program(self) -> bool {
        matches!(self, Self::Archive | Self::NamedAsText)
    }
}

/// What follows the file's name, in an error or a note.
impl fmt::Display for Leftover {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Archive => "is an archive, but no zip: unpack it",
            Self::NamedAsText => "is named as text: take .txt off its name",
            Self::UnknownLanguage => {
                "is not in a language that runs by itself: say how to start it with --run, \
                 or give it the right extension"
            }
            Self::Compiled => "is an executable or compiled, but only source code counts",
            Self::OutwardLink => "is a link that leads out of the submission, so it is left out",
            Self::Document => "is not a program",
        })
    }
}
