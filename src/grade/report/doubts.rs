//! Why a mark should be checked by hand, and which option would settle it.

use super::{free, note};
use crate::grade::clutter::PACKAGES;
use crate::grade::judge::fault::Fault;
use crate::grade::names::has_stem;
use crate::grade::program::kinds::{is_binary, is_build_file};
use crate::grade::results::{Mark, Verdict};
use crate::grade::submissions::choice::Choice;

/// The reasons. Most name no file, so that students with the same one can share a line.
pub fn doubts(mark: &Mark) -> Vec<String> {
    if mark.is_settled {
        return Vec::new();
    }
    if let Some(trouble) = note::trouble(mark) {
        return vec![trouble];
    }
    let (submission, graded) = (&mark.submission, mark.submission.chosen_file());
    let (mut doubts, is_chosen_by_hand) = (Vec::new(), mark.decision.file.is_some());
    if graded.is_some_and(is_binary) && !is_chosen_by_hand {
        doubts.push("An executable was graded, since no source was handed in.".into());
    }
    let name = graded.and_then(|file| file.file_stem()).unwrap_or_default();
    if submission.others.iter().any(|file| has_stem(file, name)) {
        doubts.push(
            "A second file has the graded one's name. decisions.csv can name that one.".into(),
        );
    }
    if mark.verdict() == Verdict::Pass {
        return doubts;
    }
    doubts.extend(only_further_results(mark));
    if mark.replaced.iter().any(|file| file == PACKAGES) {
        doubts.push(note::replaced_file(PACKAGES));
    }
    if is_chosen_by_hand {
        return doubts;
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
        doubts.push("Files were handed in, but not the one that --main needs. decisions.csv can name another.".into());
    } else if mark.verdict() == Verdict::Missing && mark.task().is_none() {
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
