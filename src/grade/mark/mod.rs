//! One submission's way to its mark: its program is chosen and tried, and what is in doubt is asked.

mod examiner;
mod free;
mod notes;
mod obstacles;
mod questions;
mod readings;
mod trial;

use anyhow::Result;

use self::trial::Trial;
use super::cases::Suite;
use super::escape::visible_path;
use super::names::has_extension;
use super::out_folder::decisions::{Decision, Decisions};
use super::out_folder::memory::{Work, digest_of_files};
use super::program::Plan;
use super::results::finding::Question;
use super::results::grade::Grade;
use super::results::{Mark, Verdict, without_noise};
use super::submissions::Submission;
use super::submissions::choice::Choice;

/// Marks the submission in the one exercise, or in each task of a lab. There are decisions if the results
/// go to a folder.
pub fn grade<'a>(
    mut submission: Submission,
    suites: &'a [Suite],
    decisions: Option<&Decisions>,
    threads: usize,
) -> Grade<'a> {
    let mut on_the_tasks = Vec::new();
    for suite in suites {
        on_the_tasks.push(decided(
            &submission,
            Some(suite),
            suite.max_points(),
            decisions,
        ));
    }
    let (mut on_the_lab, mut work) = (Decision::default(), Work::default());
    if suites[0].grading.task.is_some() {
        let max_points = without_noise(suites.iter().map(Suite::max_points).sum());
        (on_the_lab, work) = decided(&submission, None, max_points, decisions);
        submission.named_by_hand = on_the_tasks
            .iter()
            .map(|(one, _)| one.file.clone())
            .collect();
    }
    let mut marks = Vec::new();
    for (suite, (mut decision, work)) in suites.iter().zip(on_the_tasks) {
        if let Some(error) = &on_the_lab.error {
            decision = Decision::refused(error.clone());
        }
        let has_a_total = on_the_lab.points.is_some();
        let mark = mark(Trial { suite, threads }, &submission, decision, has_a_total);
        marks.push(Mark { work, ..mark });
    }
    Grade {
        submission,
        marks,
        decision: on_the_lab,
        work,
    }
}

/// What the student has handed in for one exercise, or else for a whole lab, and the decision about that.
fn decided(
    submission: &Submission,
    suite: Option<&Suite>,
    max_points: f64,
    decisions: Option<&Decisions>,
) -> (Decision, Work) {
    let Some(decisions) = decisions else {
        return Default::default();
    };
    let mut files = submission.files.clone();
    if let Some(siblings) = suite.and_then(|suite| suite.wanted.siblings.as_ref()) {
        let share = siblings.share(&files, submission.folder());
        files = [share.own, share.unnamed].concat();
    }
    // A zip has been unpacked, and its own bytes tell only when it was made.
    if submission.temporary_folder.is_some() {
        files.retain(|file| !has_extension(file, "zip"));
    }
    let work = Work {
        files: digest_of_files(&files) + &submission.packed_digest,
        max_points: max_points.to_string(),
    };
    let task = suite.and_then(|suite| suite.grading.task_name());
    (
        decisions.on(&submission.name, task, &work, max_points),
        work,
    )
}

/// Marks one exercise. `has_a_total` says that the teacher has set the points of its whole lab.
fn mark<'a>(
    trial: Trial<'a>,
    handed_in: &Submission,
    decision: Decision,
    has_a_total: bool,
) -> Mark<'a> {
    let mut mark = with_a_choice(trial.suite, handed_in, decision);
    if let Some(error) = mark.decision.error.clone() {
        mark.give_up(Verdict::NotGraded);
        mark.questions.push(Question::BadRow(error));
        return mark;
    }
    mark.is_settled = mark.decision.points.is_some() || has_a_total;
    let tried = build_and_run(trial, &mut mark);
    let plan = tried.as_ref().ok().and_then(Option::as_ref);
    mark.notes = notes::on(&mark, plan);
    if mark.is_settled {
        return mark;
    }
    let asked = tried.and_then(|plan| questions::ask(trial, &mut mark, plan.as_ref()));
    if let Err(error) = asked {
        let mut cause = format!("{error:#}");
        if handed_in.temporary_folder.is_some() {
            cause = cause.replace(&visible_path(&handed_in.path), mark.name());
        }
        mark.give_up(Verdict::NotGraded);
        mark.questions = vec![Question::GraderFailed(cause)];
    }
    // What is out of reach may be why it fails, but casts no doubt on a full mark.
    if let Some(error) = mark.submission.error.clone()
        && mark.first_failure().is_some()
    {
        mark.questions.insert(0, Question::OutOfReach(error));
    }
    if let Some(answer) = mark.decision.outdated.clone() {
        mark.questions.insert(0, Question::Outdated(answer));
    }
    readings::try_other_files(trial, &mut mark, handed_in);
    mark
}

/// Starts a mark for the file that the teacher has named, or else for the one that its name chooses.
fn with_a_choice<'a>(suite: &'a Suite, handed_in: &Submission, mut decision: Decision) -> Mark<'a> {
    let mut submission = handed_in.clone();
    match decision.file.clone() {
        None => submission = submission.with_a_choice(suite.grading, &suite.wanted),
        Some(file) => match submission.clone().with_this_file(&file, suite.grading) {
            Ok(chosen) => submission = chosen,
            Err(error) => decision.refuse_the_file(&error.to_string()),
        },
    }
    let mut mark = Mark::new(submission, suite);
    mark.decision = decision;
    mark
}

/// Gives the mark its outcomes, and returns the plan of its program if one was chosen.
fn build_and_run(trial: Trial, mark: &mut Mark) -> Result<Option<Plan>> {
    mark.give_up(Verdict::NotGraded);
    match mark.submission.choice {
        Choice::One(_) => {}
        Choice::Nothing if mark.submission.error.is_none() => {
            mark.give_up(Verdict::Missing);
            return Ok(None);
        }
        Choice::Nothing | Choice::Tie(_) => return Ok(None),
    }
    let plan = trial.plan(&mark.submission)?;
    trial.run_plan(plan.clone(), mark)?;
    Ok(Some(plan))
}
