//! Which of several programs is graded. Only names decide, since the one that does best is often not
//! the one that the student meant.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::main_file::GivenMain;
use super::tasks::Siblings;
use crate::grade::names::{has_a_like_stem, has_stem};
use crate::grade::program::source::Source;

/// What the exercise tells about the file to start. The names are without extensions.
#[derive(Default)]
pub struct Wanted {
    pub exercises_name: OsString,
    /// It is empty if there is no model, or if that is only called `model`.
    pub models_name: OsString,
    pub given_main: Option<GivenMain>,
    /// The exercise's own files. One that is handed back unchanged is not the student's program.
    pub starters: Vec<PathBuf>,
    /// The tasks of its lab, if it is in one.
    pub siblings: Option<Siblings>,
}

/// A test of whether a file has this name before its extension.
type NameTest = fn(&Path, &OsStr) -> bool;

impl Wanted {
    /// How names are compared. In a lab, only their letters and digits count.
    pub fn name_test(&self) -> NameTest {
        if self.siblings.is_some() {
            return has_a_like_stem;
        }
        has_stem
    }
}

#[derive(Clone)]
pub enum Choice {
    One(PathBuf),
    Tie(Vec<PathBuf>),
    Nothing,
}

/// Chooses among the sources, of which some are programs.
pub fn by_name(
    sources: &[Source],
    programs: &[Source],
    exercises_name: &OsStr,
    models_name: &OsStr,
    has_stem: NameTest,
) -> Choice {
    // Where nothing looks like a program, the compiler or the interpreter is left to tell.
    let programs = if programs.is_empty() {
        sources
    } else {
        programs
    };
    let mut named = Vec::from_iter(
        programs
            .iter()
            .filter(|one| has_stem(&one.file, exercises_name)),
    );
    if named.is_empty() {
        for source in sources
            .iter()
            .filter(|one| has_stem(&one.file, models_name))
        {
            if !source.is_a_part() || programs.iter().any(|one| one.file == source.file) {
                named.push(source);
            }
        }
    }
    if named.is_empty() {
        return the_only(programs.iter().map(|one| one.file.clone()).collect());
    }
    nearest_the_top(named.iter().map(|one| one.file.clone()).collect())
}

pub fn nearest_the_top(mut files: Vec<PathBuf>) -> Choice {
    let least = files.iter().map(|file| file.components().count()).min();
    files.retain(|file| Some(file.components().count()) == least);
    the_only(files)
}

fn the_only(mut files: Vec<PathBuf>) -> Choice {
    match files.len() {
        0 => Choice::Nothing,
        1 => Choice::One(files.remove(0)),
        _ => Choice::Tie(files),
    }
}
