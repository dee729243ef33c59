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
use super::out_folder::decisions::{Decision, Decisions};
use super::program::Plan;
use super::results::finding::Question;
use super::results::grade::Grade;
use super::results::{Mark, Verdict};
use super::submissions::Submission;
use super::submissions::choice::Choice;

/// Marks the submission in the one exercise, or in each task of a lab.
pub fn grade<'a>(
    mut submission: Submission,
    suites: &'a [Suite],
    decisions: &Decisions,
    threads: usize,
) -> Grade<'a> {
    let mut for_the_lab = Decision::default();
    let of_task = |suite: &Suite| decisions.on(&submission.name, suite.grading.task_name());
    let for_each_task = Vec::from_iter(suites.iter().map(of_task));
    if suites[0].grading.task.is_some() {
        for_the_lab = decisions.on(&submission.name, None);
        submission.named_by_hand = for_each_task.iter().map(|one| one.file.clone()).collect();
    }
    let mut marks = Vec::new();
    for (suite, mut decision) in suites.iter().zip(for_each_task) {
        decision.error = decision.error.or(for_the_lab.error.clone());
        let has_a_total = for_the_lab.points.is_some();
        marks.push(mark(
            Trial { suite, threads },
            &submission,
            decision,
            has_a_total,
        ));
    }
    Grade {
        submission,
        marks,
        decision: for_the_lab,
    }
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
            Err(error) => decision.refuse(&error.to_string()),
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
