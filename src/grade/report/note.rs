//! What a submission held besides the program that counts.

use super::audience::Audience;
use crate::grade::escape::visible_path;
use crate::grade::files::PACKAGES;
use crate::grade::quote::counted;
use crate::grade::results::{Attempt, Mark};
use crate::grade::submissions::order::Role;
use crate::grade::submissions::programs::Leftover;

const LISTED_LEFTOVERS: usize = 5;

/// Which file was graded, unless the submission is that file, and the note.
pub fn file_and_note(mark: &Mark, audience: Audience) -> String {
    let mut sentences = Vec::new();
    if let Some(file) = mark.file()
        && mark.submission.path.is_dir()
    {
        sentences.push(format!("File: {file}."));
    }
    sentences.extend(note(mark, audience));
    sentences.join(" ")
}

pub fn note(mark: &Mark, audience: Audience) -> Vec<String> {
    let mut sentences =
        Vec::from_iter(mark.attempt.replaced.iter().map(|file| replaced_file(file)));
    if mark.attempt.has_role(Role::Executable) && mark.submission.path.is_dir() {
        sentences.push("It holds no source that builds, so an executable counts.".to_owned());
    }
    if mark.is_tie {
        sentences
            .push("No name decides between its programs, so the best result counts.".to_owned());
    }
    sentences.extend(better_files(mark));
    let mut also_there = Vec::new();
    for candidate in &mark.submission.programs {
        let file = Some(candidate.source.file.as_path());
        let attempt = mark
            .other_attempts
            .iter()
            .find(|other| other.file() == file);
        let is_a_part = matches!(candidate.role, Role::Imported | Role::Part)
            || attempt.is_some_and(|other| other.lacks_main);
        let is_named_already =
            attempt.is_some_and(|other| how_it_may_be_better(other, mark).is_some());
        if !is_a_part && !is_named_already && mark.attempt.file() != file {
            also_there.push(mark.submission.name_of(&candidate.source.file));
        }
    }
    if mark.file().is_some() {
        let namesakes = mark.submission.namesakes.iter();
        also_there.extend(namesakes.map(|file| mark.submission.name_of(file)));
    }
    let untried = mark.submission.untried.len();
    if untried > 0 && also_there.is_empty() {
        also_there.push(format!("{}, not tried", counted(untried, "other file")));
    } else if untried > 0 {
        also_there.push(format!("and {untried} more, not tried"));
    }
    if !also_there.is_empty() {
        sentences.push(format!("Also there: {}.", also_there.join(", ")));
    }
    if mark.submission.error.is_none() {
        sentences.extend(leftovers(mark, audience));
    }
    sentences
}

/// Says that the exercise's own file took the place of the student's.
pub fn replaced_file(file: &str) -> String {
    let kind = if file == PACKAGES { "folder" } else { "file" };
    format!("{file} was replaced by the exercise's own {kind}.")
}

/// Says which other files do better than the one that counts, or might.
pub fn better_files(mark: &Mark) -> Vec<String> {
    let mut sentences = Vec::new();
    for other in &mark.other_attempts {
        if let (Some(file), Some(better)) = (other.file(), how_it_may_be_better(other, mark)) {
            sentences.push(format!("{} {better}.", mark.submission.name_of(file)));
        }
    }
    sentences
}

fn how_it_may_be_better(other: &Attempt, mark: &Mark) -> Option<String> {
    let total = mark.total();
    if other.passed() > mark.attempt.passed() {
        return Some(format!("passes {}/{total}", other.passed()));
    }
    let but_for_wording = other.passed_but_for_wording();
    if other.merit() > mark.attempt.merit() && but_for_wording > 0 {
        return Some(format!("passes {but_for_wording}/{total} but for wording"));
    }
    if !other.is_graded() {
        return Some(format!("was not graded: {}", other.trouble()?));
    }
    None
}

fn leftovers(mark: &Mark, audience: Audience) -> Vec<String> {
    let leftovers = &mark.submission.leftovers;
    let mut sentences = Vec::new();
    if mark.submission.programs.is_empty() && mark.submission.namesakes.is_empty() {
        match mark.options.main.as_deref().map(visible_path) {
            Some(main) if mark.suite.wanted.given_main.is_some() => sentences.push(format!(
                "It holds no source of its own for the exercise's {main} to use."
            )),
            Some(main) => sentences.push(format!("It holds no {main}.")),
            None if leftovers.is_empty() => sentences.push("It holds no files.".to_owned()),
            None => {}
        }
    }
    for (leftover, file) in leftovers.iter().take(LISTED_LEFTOVERS) {
        let name = mark.submission.name_of(file);
        if audience == Audience::Student && *leftover == Leftover::UnknownLanguage {
            sentences.push(format!("{name} is not in a language that the grader runs."));
        } else {
            sentences.push(format!("{name} {leftover}."));
        }
    }
    if leftovers.len() > LISTED_LEFTOVERS {
        sentences.push(format!("And {} more.", leftovers.len() - LISTED_LEFTOVERS));
    }
    sentences
}
