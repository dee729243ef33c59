//! The files that a student may have meant to be graded in place of the chosen one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Submission;
use super::choice::Wanted;
use super::main_file::module;
use super::programs::sources_among;
use crate::grade::names::{has_stem, identifiers, names_file, stem};
use crate::grade::program::kinds::{is_compiled, is_data, is_named_as_a_test};
use crate::grade::program::languages::Language;
use crate::grade::program::source::{MainSign, Source, code, definitions, imports, is_linked};
use crate::grade::settings::Grading;

#[derive(Default)]
pub struct Rivals {
    /// The files that have the chosen one's name.
    pub namesakes: Vec<PathBuf>,
    /// The programs that have its name with a suffix, as `sums (1).py` has.
    pub versions: Vec<PathBuf>,
    /// The sources that were passed over, if no name chose the program. Its own parts are not among them.
    pub ruled_out: Vec<PathBuf>,
    /// Those of its own parts that could be started, if no name chose the program.
    pub parts: Vec<PathBuf>,
}

impl Rivals {
    pub fn of(submission: &Submission, grading: &Grading, wanted: &Wanted) -> Self {
        let mut rivals = Self::default();
        let Some(chosen) = submission.chosen_file() else {
            return rivals;
        };
        rivals.namesakes = submission.others.clone();
        let name = chosen.file_stem().unwrap_or_default();
        rivals.namesakes.retain(|file| has_stem(file, name));

        let is_named = is_chosen_by_its_name(chosen, grading, wanted);
        let mut sources = other_sources(chosen, &submission.beside, grading, wanted);
        let is_a_version = |file: &Path| {
            let within = file.strip_prefix(submission.folder()).unwrap_or(file);
            has_a_suffix(&stem(file), &stem(chosen)) && !is_named_as_a_test(within)
        };
        if is_named && !sources.iter().any(|one| is_a_version(&one.file)) {
            return rivals;
        }
        let parts = take_parts(chosen, &mut sources);
        if is_named {
            rivals.versions = sources.into_iter().map(|one| one.file).collect();
            rivals.versions.retain(|file| is_a_version(file));
            return rivals;
        }
        let passed_over = other_sources(chosen, &submission.passed_over, grading, wanted);
        for source in passed_over {
            if parts.iter().all(|part| part.file != source.file) {
                rivals.ruled_out.push(source.file);
            } else if !source.is_a_part() {
                rivals.parts.push(source.file);
            }
        }
        // An unchanged starter file may be the main program of what the student wrote.
        for starter in &submission.unchanged {
            let imports = imports(starter).unwrap_or_default();
            if names_file(&identifiers(&imports).collect(), chosen) {
                rivals.ruled_out.push(starter.clone());
            }
        }
        rivals
    }
}

fn is_chosen_by_its_name(chosen: &Path, grading: &Grading, wanted: &Wanted) -> bool {
    let has_stem = wanted.name_test();
    if has_stem(chosen, &wanted.models_name) {
        return true;
    }
    match &wanted.given_main {
        Some(given) => given.names(chosen) && given.name_to_take(chosen).is_none(),
        None => grading.main.is_some() || has_stem(chosen, &wanted.exercises_name),
    }
}

/// The code among these files, besides the chosen file and any copy of the given main program.
fn other_sources(
    chosen: &Path,
    files: &[PathBuf],
    grading: &Grading,
    wanted: &Wanted,
) -> Vec<Source> {
    // Beside a source with a `main`, a script can only be its wrapper.
    let has_a_main = Source::of(chosen, grading.launch.for_a_file())
        .is_some_and(|one| one.start.is_compiled() && !one.is_a_part());
    let mut sources = Vec::new();
    for file in files.iter().filter(|file| *file != chosen) {
        let given_main = wanted.given_main.as_ref();
        let is_empty = file.metadata().is_ok_and(|file| file.len() == 0);
        if !is_empty
            && !is_data(file)
            && !is_compiled(file)
            && !given_main.is_some_and(|given| given.is_copied_as(file))
        {
            sources.extend(sources_among(std::slice::from_ref(file), grading));
        }
    }
    sources.retain(|one| !(has_a_main && one.is_executable()));
    sources
}

/// Takes out the sources that the program imports or is linked with, and those that they use in turn.
fn take_parts(program: &Path, sources: &mut Vec<Source>) -> Vec<Source> {
    let (mut parts, mut defined) = (Vec::new(), HashSet::new());
    let mut unread = vec![program.to_owned()];
    while let Some(user) = unread.pop() {
        let text = imports(&user).or_else(|| code(&user)).unwrap_or_default();
        let words: HashSet<&str> = identifiers(&text).collect();
        defined.extend(definitions(&user));
        let is_used = |source: &mut Source| {
            let (file, language) = (&source.file, Language::of(&source.file));
            let has_its_own_main = language.is_some_and(Language::is_c_or_cpp)
                && MainSign::of(file) == MainSign::InCode;
            if language.is_none() || language != Language::of(program) || has_its_own_main {
                return false;
            }
            let is_lacking =
                |name: &String| words.contains(name.as_str()) && !defined.contains(name);
            // No import can name `Sums (1).java`.
            (names_file(&words, module(file)) && !stem(file).contains([' ', '(']))
                || (is_linked(file) && definitions(file).iter().any(is_lacking))
        };
        for part in sources.extract_if(.., is_used) {
            unread.push(part.file.clone());
            parts.push(part);
        }
    }
    parts
}

/// Whether the name is the other one with more after it. Only letters and digits are compared, and a
/// number does not go on, so `task21` is not `task2` with a suffix.
fn has_a_suffix(name: &str, start: &str) -> bool {
    let (name, start) = (name.to_lowercase(), start.to_lowercase());
    let (mut rest, mut ends_in_a_digit) = (name.as_str(), false);
    for due in start.chars().filter(|symbol| symbol.is_alphanumeric()) {
        let from_a_letter = rest.trim_start_matches(|symbol: char| !symbol.is_alphanumeric());
        let Some(after) = from_a_letter.strip_prefix(due) else {
            return false;
        };
        (rest, ends_in_a_digit) = (after, due.is_ascii_digit());
    }
    match rest.chars().next() {
        Some(next) => !(ends_in_a_digit && next.is_ascii_digit()),
        None => false,
    }
}
