//! Finds every reason why a mark may rest on a guess of the grader's.

use std::path::Path;

use anyhow::Result;

use super::trial::Trial;
use super::{obstacles, readings};
use crate::grade::clutter::PACKAGES;
use crate::grade::judge::fault::Fault;
use crate::grade::program::Plan;
use crate::grade::program::kinds::{is_binary, is_build_file, is_document};
use crate::grade::program::languages::Language;
use crate::grade::results::finding::{Question, Reading};
use crate::grade::results::{Mark, Verdict};
use crate::grade::submissions::choice::Choice;
use crate::grade::submissions::rivals::Rivals;
use crate::grade::submissions::{Remark, Submission};

/// Gives the mark its questions. There is a plan if a program was chosen.
pub fn ask(trial: Trial, mark: &mut Mark, plan: Option<&Plan>) -> Result<()> {
    if let Some(plan) = plan {
        about_replaced_sources(trial, mark, plan)?;
        if mark.first_failure().is_some() {
            about_a_failure(trial, mark, plan)?;
        }
    }
    if mark.decision.file.is_none() {
        about_the_choice(trial, mark);
        if mark.first_failure().is_some() && mark.submission.error.is_none() {
            about_unused_files(mark);
        }
    }
    Ok(())
}

fn about_replaced_sources(trial: Trial, mark: &mut Mark, plan: &Plan) -> Result<()> {
    if plan.contested.is_empty() {
        return Ok(());
    }
    let (mut with_its_own, mut names) = (plan.clone(), Vec::new());
    for (name, original) in &plan.contested {
        with_its_own.contents.put(name, original);
        names.push(name.clone());
    }
    let passed = trial.passed_with(with_its_own, &mark.submission)?;
    if passed != mark.passing_cases() {
        mark.questions.push(Question::Contested(names));
        mark.readings.push((Reading::OwnSources, passed));
    }
    Ok(())
}

/// Asks where a case may fail through no fault of the program's.
fn about_a_failure(trial: Trial, mark: &mut Mark, plan: &Plan) -> Result<()> {
    if let Some(name) = obstacles::missing_module(mark) {
        mark.questions.push(Question::MissingModule(name));
    }
    let absent = obstacles::absent_withheld_files(mark, plan);
    let wanted = obstacles::wanted_among(&absent, mark);
    if !wanted.is_empty() {
        let mut with_them = plan.clone();
        let (beside, program) = (plan.recipe.programs_folder(), plan.recipe.file());
        with_them.contents.overlay(&absent, beside, program);
        let passed = trial.passed_with(with_them, &mark.submission)?;
        if passed > mark.passing_cases() {
            let files = wanted.into_iter().map(Path::to_owned).collect();
            mark.questions.push(Question::NeedsWithheld(files));
            mark.readings.push((Reading::WithWithheldFiles, passed));
        }
    }
    if let Some(sign) = obstacles::sign_of_a_refusal(mark) {
        mark.questions.push(Question::Refused(sign));
    }
    if plan.replaced.iter().any(|file| file == PACKAGES) {
        mark.questions.push(Question::ReplacedPackages);
    }
    let faults = mark.outcomes.iter().filter_map(|outcome| outcome.fault());
    let doubts = faults.filter_map(Fault::doubtful_result).count();
    if doubts > 0 {
        mark.questions.push(Question::DoubtfulCases);
        mark.readings
            .push((Reading::DoubtsPass, mark.passing_cases() + doubts));
    }
    Ok(())
}

/// Asks where another file may be the program.
fn about_the_choice(trial: Trial, mark: &mut Mark) {
    if let Choice::Tie(files) = &mark.submission.choice {
        mark.questions.push(match &files[..] {
            [file] => Question::WhichTask(file.clone()),
            _ => Question::Tie(files.clone()),
        });
        return;
    }
    if mark.submission.chosen_file().is_some_and(is_binary) {
        mark.questions.push(Question::OnlyAnExecutable);
    }
    let mut rivals = Rivals::of(&mark.submission, mark.suite.grading, &mark.suite.wanted);
    let mut versions = rivals.namesakes;
    if mark.first_failure().is_some() {
        versions.extend(rivals.versions);
        // A part that does better by itself may be the real program, which the chosen one only tries out.
        for part in rivals.parts.into_iter().take(readings::MOST_FILES) {
            let passed = readings::passed_as(trial, &mark.submission, &part);
            if passed.is_some_and(|passed| passed > mark.passing_cases()) {
                rivals.ruled_out.push(part);
            }
        }
        if !rivals.ruled_out.is_empty() {
            versions.retain(|file| !rivals.ruled_out.contains(file));
            mark.questions.push(Question::RuledOut(rivals.ruled_out));
        }
    }
    if !versions.is_empty() {
        mark.questions.push(Question::OtherVersions(versions));
    }
}

/// Asks where the program, or the way to build it, may be in a file that was not used.
fn about_unused_files(mark: &mut Mark) {
    let (submission, verdict) = (&mark.submission, mark.verdict_of_its_cases());
    let mut questions = Vec::new();
    if verdict == Verdict::BuildFailed
        && !mark.suite.grading.launch.is_project()
        && let Some(file) = submission.beside.iter().find(|file| is_build_file(file))
    {
        questions.push(Question::UnusedBuildFile(file.clone()));
    }
    let says_all_it_should = mark.judgements().any(|judgement| judgement.fault.is_none());
    if !says_all_it_should && may_lie_deeper(submission) {
        questions.push(Question::ProjectMayLieDeeper);
    }
    for (leftover, file) in submission.leftovers.iter().take(readings::MOST_FILES) {
        questions.push(Question::NotRun(*leftover, file.clone()));
    }
    if may_lack_its_name(mark) {
        questions.push(Question::NoMainFile(Vec::from_iter(
            submission.chosen_file().map(Path::to_owned),
        )));
    }
    if verdict == Verdict::Missing && questions.is_empty() {
        if submission.files.is_empty() {
            let remarks = submission
                .remarks
                .iter()
                .filter(|&one| *one != Remark::Late);
            questions.extend(remarks.cloned().map(Question::HandedIn));
        } else {
            questions.push(Question::NoMainFile(submission.files.clone()));
        }
    }
    mark.questions.extend(questions);
}

/// Whether the given main program may have failed only because the student's source has another name.
fn may_lack_its_name(mark: &Mark) -> bool {
    let (Some(given), Some(file)) = (&mark.suite.wanted.given_main, mark.submission.chosen_file())
    else {
        return false;
    };
    let never_starts = mark
        .outcomes
        .iter()
        .all(|outcome| matches!(outcome.verdict, Verdict::Crash | Verdict::BuildFailed));
    // A linker does not care what a source is called.
    let is_linked_by_any_name = Language::of(file).is_some_and(Language::is_c_or_cpp);
    never_starts
        && !is_linked_by_any_name
        && !given.names(file)
        && given.name_to_take(file).is_none()
}

/// Whether it is a project that was built at a top with no build file, and has work in a subfolder.
fn may_lie_deeper(submission: &Submission) -> bool {
    let Choice::One(top) = &submission.choice else {
        return false;
    };
    let mut work = submission.files.clone();
    work.retain(|file| file.starts_with(top) && !is_document(file));
    let is_at_the_top = |file: &Path| file.parent() == Some(top);
    top.is_dir()
        && !work
            .iter()
            .any(|file| is_at_the_top(file) && is_build_file(file))
        && work.iter().any(|file| !is_at_the_top(file))
}
