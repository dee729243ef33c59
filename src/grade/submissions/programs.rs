//! Which of a submission's files are programs, and what the rest are.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::grade::files::{
    has_any_extension, has_extension, is_backup, is_document, is_executable,
};
use crate::grade::options::Options;
use crate::grade::program::languages::Language;
use crate::grade::program::source::Source;

/// The programs among the files.
pub fn among(files: &[PathBuf], options: &Options) -> Vec<Source> {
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
    sources
}

const ARCHIVES: [&str; 8] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

/// Why a file cannot be run. The likeliest to hide a program come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leftover {
    Archive,
    NamedAsText,
    OutwardLink,
    Executable,
    UnknownLanguage,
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
            Self::OutwardLink => "is a link that leads out of the submission, so it is left out",
            Self::Document => "is not a program",
        })
    }
}
