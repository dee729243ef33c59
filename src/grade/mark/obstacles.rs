//! Finds signs that a program fails for want of something that the grader keeps from it.

use std::collections::HashSet;
use std::path::Path;

use crate::grade::judge::fault::Fault;
use crate::grade::names::{identifiers, names_file};
use crate::grade::program::Plan;
use crate::grade::program::kinds::is_document;
use crate::grade::program::languages::is_code;
use crate::grade::program::source::without_comments;
use crate::grade::results::Mark;
use crate::grade::results::finding::Refusal;
use crate::grade::run::contents::Contents;
use crate::grade::run::refusal::{closed_request, is_in_its_own_words, refusal_in};

/// The first module that the program does not find. A hidden case's input must not pass for the name, so
/// there the name counts only if the program's source has it.
pub fn missing_module(mark: &Mark) -> Option<String> {
    for (case, outcome) in mark.results() {
        if let Some(judgement) = &outcome.judgement
            && let Some(name) = &judgement.missing_module
            && (!case.is_hidden || own_sources(mark).contains(name))
        {
            return Some(name.clone());
        }
    }
    None
}

/// What shows that a program which fails was refused something: its own error, or else its source.
pub fn sign_of_a_refusal(mark: &Mark) -> Option<Refusal> {
    let confinement = &mark.suite.grading.confinement;
    if !confinement.is_on() {
        return None;
    }
    if let Some(messages) = &mark.build_errors {
        return refusal_in(messages.as_bytes()).map(|line| Refusal::Printed(line.to_vec()));
    }
    let source = own_sources(mark);
    for (case, outcome) in mark.results() {
        if let Some(line) = outcome
            .judgement
            .as_ref()
            .and_then(|judgement| judgement.refusal.as_ref())
            && !is_in_its_own_words(line, &source)
        {
            return Some(if case.is_hidden {
                Refusal::InHiddenCase(case.name.clone())
            } else {
                Refusal::Printed(line.clone())
            });
        }
    }
    // A slip of wording comes from no refusal.
    mark.outcomes.iter().find_map(|outcome| outcome.fault())?;
    let request = closed_request(&source, confinement)?;
    Some(Refusal::InSource(request.to_owned()))
}

/// The text of the student's sources, without comments and the other programs.
fn own_sources(mark: &Mark) -> String {
    let (submission, mut text) = (&mark.submission, String::new());
    for file in &submission.files {
        let is_a_part = is_code(file) && !is_document(file) && !submission.others.contains(file);
        if is_a_part || submission.chosen_file() == Some(file) {
            text += &(without_comments(file) + "\n");
        }
    }
    text
}

/// The withheld files whose names none of the program's own files has.
pub fn absent_withheld_files(mark: &Mark, plan: &Plan) -> Contents {
    let mut absent = mark.suite.withheld.clone();
    if !absent.is_empty() {
        let own = HashSet::<_>::from_iter(plan.contents.files().map(|(name, _)| name.file_name()));
        absent.leave_out(|name, _| own.contains(&name.file_name()));
    }
    absent
}

/// Those of the files that the program's sources or errors name. A failed build may lack any code.
pub fn wanted_among<'a>(absent: &'a Contents, mark: &Mark) -> Vec<&'a Path> {
    let mut names = Vec::from_iter(absent.files().map(|(name, _)| name));
    if names.is_empty() {
        return names;
    }
    let mut text = own_sources(mark);
    for judgement in mark.judgements() {
        if let Some(Fault::Run(run)) = &judgement.fault {
            text += &(String::from_utf8_lossy(&run.last_errors) + "\n");
        }
    }
    let words = identifiers(&text).collect();
    let is_named =
        |name: &Path| names_file(&words, name) || names_file(&words, name.parent().unwrap_or(name));
    names.retain(|name| is_named(name) || (mark.build_errors.is_some() && is_code(name)));
    names.sort_by_key(|name| !is_named(name));
    names
}
