//! Which of several programs a teacher would start. The model and the students share this order.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use super::main_file::GivenMain;
use crate::grade::files::{has_extension, has_stem, is_named_as_a_test};
use crate::grade::identifiers::{identifiers, names_file};
use crate::grade::program::languages::Language;
use crate::grade::program::source::{MainSign, Source, imports};

/// The most programs of one submission that are tried.
pub const MAX_TRIED: usize = 8;

/// What the exercise tells about the file to start.
#[derive(Default)]
pub struct Wanted {
    /// The exercise's name for it, without an extension.
    pub stem: OsString,
    /// The name of the model's file, with its extension.
    pub models_name: OsString,
    pub given_main: Option<GivenMain>,
}

/// What a file seems to be, by its name and its text. A guess only makes it wait for its turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Program,
    Imported,
    Test,
    Executable,
    /// A part of another program: it is empty, or it is compiled and never mentions `main`.
    Part,
}

/// How well a file fits the exercise. The fields are in order of weight, and lower is likelier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub has_another_name: bool,
    is_bytecode: bool,
    is_not_in_the_models_language: bool,
    is_not_python: bool,
    depth: usize,
}

/// A file that may be the one to start.
pub struct Candidate {
    pub source: Source,
    pub role: Role,
    pub rank: Rank,
    pub has_the_models_name: bool,
}

/// Puts the sources of this folder in the order in which they are tried.
pub fn in_order(sources: Vec<Source>, folder: &Path, wanted: &Wanted) -> Vec<Candidate> {
    let mut all = Vec::new();
    for source in sources {
        all.push(Candidate::new(source, folder, wanted));
    }
    if all.len() > 1 {
        mark_the_imported(&mut all);
    }
    all.sort_by_key(|candidate| {
        let Candidate { role, rank, .. } = *candidate;
        let names = (rank.has_another_name, !candidate.has_the_models_name);
        (candidate.source.needs_run(), role, names, rank)
    });
    all
}

impl Candidate {
    /// What an option has decided on.
    pub fn named(source: Source) -> Self {
        Self {
            source,
            role: Role::Program,
            rank: Rank::default(),
            has_the_models_name: false,
        }
    }

    fn new(source: Source, folder: &Path, wanted: &Wanted) -> Self {
        let (file, language) = (&source.file, Language::of(&source.file));
        let is_named = has_stem(file, &wanted.stem);
        let has_the_models_name = has_stem(file, &wanted.models_name)
            || source.name().eq_ignore_ascii_case(&wanted.models_name);
        let is_test = is_named_as_a_test(file.strip_prefix(folder).unwrap_or(file));
        let role = if source.is_executable() {
            Role::Executable
        } else if file.metadata().is_ok_and(|file| file.len() == 0)
            || (source.start.is_compiled() && MainSign::of(file) == MainSign::None)
        {
            Role::Part
        } else if is_test && !is_named {
            Role::Test
        } else {
            Role::Program
        };
        // Under `--run`, students may write in any language.
        let has_a_language = !source.is_executable() && (is_named || !source.needs_run());
        let models_language = Language::of(wanted.models_name.as_ref()).or(Some(Language::Python));
        let rank = Rank {
            has_another_name: !is_named,
            is_bytecode: has_extension(file, "class") || has_extension(file, "pyc"),
            is_not_in_the_models_language: has_a_language && language != models_language,
            is_not_python: has_a_language && language != Some(Language::Python),
            depth: file.components().count(),
        };
        Self {
            source,
            role,
            rank,
            has_the_models_name,
        }
    }
}

/// Gives their role to the programs that another one imports. A test's imports do not count.
fn mark_the_imported(all: &mut [Candidate]) {
    let mut words: HashSet<String> = HashSet::new();
    for user in all.iter().filter(|one| one.role == Role::Program) {
        let text = imports(&user.source.file).unwrap_or_default();
        let others = identifiers(&text).filter(|word| !has_stem(&user.source.file, word.as_ref()));
        words.extend(others.map(String::from));
    }
    let words = words.iter().map(String::as_str).collect();
    for one in all {
        if one.role == Role::Program && names_file(&words, &one.source.file) {
            one.role = Role::Imported;
        }
    }
}
