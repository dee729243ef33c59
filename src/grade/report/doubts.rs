//! Why a mark should be checked by hand, and which option would settle it.

use std::path::PathBuf;

use super::{free, note};
use crate::grade::files::{has_stem, is_binary, is_build_file, is_executable, read_text};
use crate::grade::judge::fault::Fault;
use crate::grade::program::languages::Language;
use crate::grade::results::{Mark, Verdict};
use crate::grade::run::refusal::shows_a_refusal;
use crate::grade::submissions::choice::Choice;

/// The reasons. Most name no file, so that students with the same one can share a line.
pub fn doubts(mark: &Mark) -> Vec<String> {
    let (submission, graded) = (&mark.submission, mark.submission.chosen_file());
    let mut doubts = Vec::from_iter(mark.lost_files().map(|file| note::replaced_file(file)));
    if graded.is_some_and(is_binary) {
        doubts.push("An executable was graded, since no source was handed in.".into());
    }
    let name = graded.and_then(|file| file.file_stem()).unwrap_or_default();
    if submission.others.iter().any(|file| has_stem(file, name)) {
        doubts.push(
            "A second file has the graded one's name. --main with its path grades that one.".into(),
        );
    } else if mark.verdict() != Verdict::Pass && has_another_program(mark) {
        doubts.push(
            "It fails, and another program was handed in. --main names the one to grade.".into(),
        );
    }
    if mark.verdict() == Verdict::Pass {
        return doubts;
    }
    if let Some(trouble) = note::trouble(mark) {
        return vec![trouble];
    }
    doubts.extend(only_further_results(mark));
    if may_have_been_refused(mark) {
        doubts.push("It seems to have been refused a file or the network. --allow PATH lets programs read more, and --unconfined lifts every limit.".into());
    }
    if mark.verdict() == Verdict::BuildFailed
        && !mark.suite.grading.launch.is_project()
        && submission.files.iter().any(|file| is_build_file(file))
    {
        doubts.push("The build failed, but a build file such as a Makefile was not used. --build and --run can use it.".into());
    }
    if matches!(&submission.choice, Choice::One(path) if path.is_dir())
        && mark.passed_but_for_wording() == Some(0)
    {
        doubts.push(
            "Nothing passed at the top of the folder. If the project lies deeper, --main finds it."
                .into(),
        );
    }
    if let Some((leftover, _)) = submission.leftovers.first() {
        doubts.push(format!("A file that was handed in {leftover}."));
    } else if mark.verdict() == Verdict::Missing && !submission.files.is_empty() {
        doubts.push("Files were handed in, but not the one that --main needs. Grade them with another --main, or none.".into());
    } else if mark.verdict() == Verdict::Missing {
        doubts.extend(submission.remarks.clone());
    }
    doubts
}

/// Quotes a program whose every failed case has all the results, but others too, or in another order.
fn only_further_results(mark: &Mark) -> Option<String> {
    let mut failures = mark.outcomes.iter().filter(|outcome| !outcome.is_pass());
    if !failures.all(|outcome| outcome.fault().and_then(Fault::doubtful_result).is_some()) {
        return None;
    }
    let (case, outcome) = mark.first_failure()?;
    let wrong = outcome.fault()?.doubtful_result()?;
    Some(format!(
        "Every result is there, but in {} {}: \"{}\"",
        case.name,
        free::what_is_wrong(wrong),
        free::telling_line(wrong)
    ))
}

fn may_have_been_refused(mark: &Mark) -> bool {
    if !mark.suite.grading.confinement.is_on() {
        return false;
    }
    if let Err(messages) = &mark.recipe {
        return shows_a_refusal(messages.as_bytes());
    }
    // C says nothing when it gets no file in /tmp, where `tmpfile` always wants one.
    let source = mark
        .submission
        .chosen_file()
        .and_then(|file| read_text(file).ok())
        .unwrap_or_default();
    let wants_tmp = source.contains("tmpfile(") || source.contains("\"/tmp/");
    wants_tmp || mark.judgements().any(|judgement| judgement.shows_a_refusal)
}

/// Whether it has another program, or may have. A `#!` script can be one rather than a wrapper, and
/// so can a file with the exercise's name, even though a demonstration imports it.
fn has_another_program(mark: &Mark) -> bool {
    let (submission, wanted) = (&mark.submission, &mark.suite.wanted);
    if !submission.others.is_empty() {
        return true;
    }
    let Some(graded) = submission.chosen_file() else {
        return false;
    };
    let may_be_one = |file: &PathBuf| match Language::of(file) {
        Some(_) => has_stem(file, &wanted.exercises_name),
        None => is_executable(file) && !is_binary(file),
    };
    let was_named = mark.suite.grading.main.is_some() || has_stem(graded, &wanted.models_name);
    !was_named
        && submission
            .files
            .iter()
            .any(|file| file != graded && may_be_one(file))
}
