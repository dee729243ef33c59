//! Which of several programs a teacher would start. The model and the students share this order.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use super::main_file::GivenMain;
use crate::grade::files::{has_extension, has_stem, is_named_as_a_test};
use crate::grade::identifiers::{identifiers, names_file, stem};
use crate::grade::program::languages::Language;
use crate::grade::program::source::{MainSign, Source, imports};

/// How many of a submission's programs are tried, besides the two that have a deciding name.
const MAX_TRIED: usize = 8;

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

/// Puts the sources of this folder in order, the likeliest first.
pub fn in_order(sources: Vec<Source>, folder: &Path, wanted: &Wanted) -> Vec<Candidate> {
    let mut all = Vec::new();
    for source in sources {
        all.push(Candidate::new(source, folder, wanted));
    }
    if all.len() > 1 {
        mark_tests_of_others(&mut all);
        mark_the_imported(&mut all);
    }
    all.sort_by_key(|candidate| {
        let Candidate { role, rank, .. } = *candidate;
        let names = (rank.has_another_name, !candidate.has_the_models_name);
        (candidate.source.needs_run(), role, names, rank)
    });
    all
}

/// What a file must equal to compete for the mark. Both trying and counting go by it.
#[derive(Clone, Copy)]
pub struct Standard {
    /// The role and the rank of the likeliest program.
    pub role: Role,
    pub rank: Rank,
    /// The rank of the first file with the model's name.
    models_rank: Option<Rank>,
}

impl Standard {
    pub fn among<'a>(mut all: impl Iterator<Item = &'a Candidate> + Clone) -> Option<Self> {
        let (role, rank) = all.clone().map(|one| (one.role, one.rank)).min()?;
        let models_rank = all.find(|one| one.has_the_models_name).map(|one| one.rank);
        Some(Self {
            role,
            rank,
            models_rank,
        })
    }

    pub fn is_met_by(self, one: &Candidate) -> bool {
        one.rank <= self.rank || (one.has_the_models_name && Some(one.rank) == self.models_rank)
    }
}

/// Picks the programs to try. Those that compete for the mark come first, and the best-placed file
/// with the exercise's name, and with the model's, is never left out.
pub fn tried_and_untried(mut all: Vec<Candidate>) -> (Vec<Candidate>, Vec<Candidate>) {
    if let Some(standard) = Standard::among(all.iter()) {
        all.sort_by_key(|one| one.role > Role::Test || !standard.is_met_by(one));
    }
    let named = all.iter().position(|one| !one.rank.has_another_name);
    let like_the_model = all.iter().position(|one| one.has_the_models_name);
    let (mut tried, mut untried) = (Vec::new(), Vec::new());
    for (place, one) in all.into_iter().enumerate() {
        if place < MAX_TRIED || [named, like_the_model].contains(&Some(place)) {
            tried.push(one);
        } else if one.role != Role::Part {
            untried.push(one);
        }
    }
    (tried, untried)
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

/// Gives their role to the tests that are named after another file, as `banktest.py` is.
fn mark_tests_of_others(all: &mut [Candidate]) {
    let name = |one: &Candidate| stem(&one.source.file).to_lowercase();
    let tests: HashSet<String> = all.iter().map(|one| name(one) + "test").collect();
    for one in all {
        if one.role == Role::Program && one.rank.has_another_name && tests.contains(&name(one)) {
            one.role = Role::Test;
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

#[cfg(test)]
mod tests {
    use std::fs;

    use proptest::collection::btree_map;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded::cases(300))]

        #[test]
        fn the_named_files_are_always_tried_and_no_rival_waits_behind_another_file(
            files in btree_map(
                "(old/|src/|tests/){0,2}(calc|main|test_calc|drill[0-9a-f]|demo[0-9])\\.(py|js|c)",
                "|x|import calc|import main|main\\(\\)",
                0..40,
            ),
        ) {
            let folder = tempfile::tempdir().unwrap();
            let mut sources = Vec::new();
            for (name, text) in files {
                let file = folder.path().join(name);
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                fs::write(&file, text).unwrap();
                sources.extend(Source::of(&file, None));
            }
            let wanted = Wanted { stem: "calc".into(), models_name: "main.py".into(), given_main: None };
            let all = in_order(sources, folder.path(), &wanted);
            let standard = Standard::among(all.iter());
            let file_of = |one: &Candidate| one.source.file.clone();
            let named = all.iter().find(|one| has_stem(&one.source.file, &wanted.stem)).map(file_of);
            let like_the_model = all.iter().find(|one| one.has_the_models_name).map(file_of);

            let (tried, untried) = tried_and_untried(all);
            for file in named.iter().chain(&like_the_model) {
                prop_assert!(tried.iter().any(|one| one.source.file == *file), "{file:?}");
            }
            prop_assert!(tried.len() <= MAX_TRIED + 2);
            let is_rival = |one: &Candidate| one.role <= Role::Test && standard.unwrap().is_met_by(one);
            prop_assert!(!untried.iter().any(is_rival) || tried[..MAX_TRIED].iter().all(is_rival));
        }
    }
}
