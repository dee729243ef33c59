//! Which of a submission's files are programs, which is most likely the one, and what the rest are.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::grade::files::{has_extension, has_stem, is_backup, is_document, is_executable};
use crate::grade::options::Options;
use crate::grade::program::languages::Language;
use crate::grade::program::source::{Source, Start};

/// The most programs of one submission that are tried.
pub const MAX_TRIED: usize = 8;

/// How likely a file is to be the program. The fields are in order of weight, and lower is likelier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    has_another_name: bool,
    is_not_the_handouts_file: bool,
    is_bytecode: bool,
    is_in_another_language: bool,
    depth: usize,
}

impl Rank {
    /// `stem` is the name that the exercise asks for, without an extension.
    pub fn of(source: &Source, stem: &OsStr) -> Self {
        let file = &source.file;
        let is_named_right = has_stem(file, stem);
        Self {
            has_another_name: !is_named_right,
            is_not_the_handouts_file: !(is_named_right && has_extension(file, "py")),
            is_bytecode: has_extension(file, "class") || has_extension(file, "pyc"),
            is_in_another_language: matches!(source.start, Start::ByExtension(language) if language != Language::Python),
            depth: file.components().count(),
        }
    }
}

/// The programs among the files: the sources and then the executables, the likeliest first.
pub fn among(files: &[PathBuf], stem: &OsStr, options: &Options) -> Vec<Source> {
    let runnable = files
        .iter()
        .filter(|file| !is_document(file) && !is_backup(file));
    let mut sources: Vec<Source> = runnable
        .filter_map(|file| Source::of(file, options.run.as_ref()))
        .collect();
    // Nothing tells which flags an executable was built with.
    if options.build_flags.is_some() {
        sources.retain(|source| !source.is_executable());
    }
    // A source without `main` is part of another program, unless there is no other.
    let has_main = |source: &Source| source.start.is_compiled() && !source.lacks_main();
    if sources.iter().any(has_main) {
        sources.retain(|source| !source.lacks_main());
    }
    // Among equals, an empty `__init__.py` should not use up a try.
    sources.sort_by_cached_key(|source| {
        let is_empty = source.file.metadata().is_ok_and(|file| file.len() == 0);
        (source.is_executable(), Rank::of(source, stem), is_empty)
    });
    sources
}

const ARCHIVES: [&str; 8] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

/// Why a file cannot be run. The likeliest to hide a program come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leftover {
    Archive,
    NamedAsText,
    Executable,
    UnknownLanguage,
    Document,
}

impl Leftover {
    pub fn of(file: &Path) -> Self {
        if ARCHIVES.iter().any(|kind| has_extension(file, kind)) {
            Self::Archive
        } else if has_extension(file, "txt") && Language::of(&file.with_extension("")).is_some() {
            Self::NamedAsText
        } else if is_document(file) || is_backup(file) {
            Self::Document
        } else if is_executable(file) {
            Self::Executable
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
            Self::Archive => "is an archive: unpack it",
            Self::NamedAsText => "is named as text: take .txt off its name",
            Self::UnknownLanguage => {
                "is not in a language that runs by itself: say how to start it with --run, \
                 or give it the right extension"
            }
            Self::Executable => "is an executable, but only source code counts",
            Self::Document => "is not a program",
        })
    }
}
