//! Finds where a mark may rest on the grader's own guess, or on its confinement.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use crate::grade::clutter::PACKAGES;
use crate::grade::judge::fault::Fault;
use crate::grade::names::{has_stem, identifiers, names_file};
use crate::grade::program::Plan;
use crate::grade::program::kinds::{is_binary, is_build_file, is_document};
use crate::grade::program::languages::is_code;
use crate::grade::program::source::without_comments;
use crate::grade::results::finding::{Note, Question, Refusal};
use crate::grade::results::{Mark, Verdict};
use crate::grade::run::contents::Contents;
use crate::grade::run::refusal::{closed_request, is_in_its_own_words, refusal_in};
use crate::grade::submissions::choice::Choice;

/// The question that the run of this plan raises. `passed_with` grades another plan, and counts the
/// cases that it passes.
pub fn about_the_run(
    mark: &Mark,
    plan: &Plan,
    passed_with: impl Fn(Plan) -> Result<usize>,
) -> Result<Option<Question>> {
    let passed = mark.passed().unwrap_or(0);
    if !plan.contested.is_empty() {
        let mut with_its_own = plan.clone();
        for (name, original) in &plan.contested {
            with_its_own.contents.put(name, original);
        }
        let own = passed_with(with_its_own)?;
        if own != passed {
            let files = plan
                .contested
                .iter()
                .map(|(name, _)| name.clone())
                .collect();
            return Ok(Some(Question::Contested {
                files,
                passed: own,
                given: passed,
            }));
        }
    }
    if passed == mark.total() {
        return Ok(None);
    }
    let absent = absent_withheld_files(mark, plan);
    let wanted = wanted_among(&absent, mark);
    if !wanted.is_empty() {
        let mut with_them = plan.clone();
        with_them
            .contents
            .overlay(&absent, plan.recipe.programs_folder(), plan.recipe.file());
        if passed_with(with_them)? > passed {
            let files = wanted.into_iter().map(Path::to_owned).collect();
            return Ok(Some(Question::NeedsWithheld { files }));
        }
    }
    if let Some(sign) = sign_of_a_refusal(mark) {
        return Ok(Some(Question::Refused(sign)));
    }
    let ruled_out = &mark.submission.ruled_out;
    if !ruled_out.is_empty() && mark.passed_but_for_wording() == Some(0) {
        return Ok(Some(Question::RuledOut(ruled_out.clone())));
    }
    Ok(None)
}

/// The questions that the student's other files and the printed results raise.
pub fn about_the_work(mark: &Mark) -> Vec<Question> {
    let (submission, graded) = (&mark.submission, mark.submission.chosen_file());
    let (mut questions, is_chosen_by_hand) = (Vec::new(), mark.decision.file.is_some());
    if graded.is_some_and(is_binary) && !is_chosen_by_hand {
        questions.push(Question::OnlyAnExecutable);
    }
    let name = graded.and_then(|file| file.file_stem()).unwrap_or_default();
    if submission.others.iter().any(|file| has_stem(file, name)) {
        questions.push(Question::Namesake);
    }
    let verdict = mark.verdict_of_its_cases();
    if verdict == Verdict::Pass {
        return questions;
    }
    let mut failures = mark.outcomes.iter().filter(|outcome| !outcome.is_pass());
    if failures.all(|outcome| outcome.fault().and_then(Fault::doubtful_result).is_some()) {
        questions.push(Question::DoubtfulResults);
    }
    if mark
        .notes
        .iter()
        .any(|note| matches!(note, Note::Replaced(file) if file == PACKAGES))
    {
        questions.push(Question::ReplacedPackages);
    }
    if is_chosen_by_hand {
        return questions;
    }
    if verdict == Verdict::BuildFailed
        && !mark.suite.grading.launch.is_project()
        && submission.files.iter().any(|file| is_build_file(file))
    {
        questions.push(Question::UnusedBuildFile);
    }
    if matches!(&submission.choice, Choice::One(path) if path.is_dir())
        && mark.passed_but_for_wording() == Some(0)
    {
        questions.push(Question::ProjectMayLieDeeper);
    }
    if let Some((leftover, _)) = submission.leftovers.first() {
        questions.push(Question::NotRun(*leftover));
    } else if verdict == Verdict::Missing && !submission.files.is_empty() {
        questions.push(Question::NoMainFile);
    } else if verdict == Verdict::Missing && mark.task().is_none() {
        questions.extend(submission.remarks.iter().cloned().map(Question::HandedIn));
    }
    questions
}

/// What shows that a program which fails was refused something: its own error, or else its source.
fn sign_of_a_refusal(mark: &Mark) -> Option<Refusal> {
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
fn absent_withheld_files(mark: &Mark, plan: &Plan) -> Contents {
    let mut absent = mark.suite.withheld.clone();
    if !absent.is_empty() {
        let own = HashSet::<_>::from_iter(plan.contents.files().map(|(name, _)| name.file_name()));
        absent.leave_out(|name, _| own.contains(&name.file_name()));
    }
    absent
}

/// Those of the files that the program's sources or errors name. A failed build may lack any code.
fn wanted_among<'a>(absent: &'a Contents, mark: &Mark) -> Vec<&'a Path> {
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
    names
        .retain(|name| is_named(name) || (mark.verdict() == Verdict::BuildFailed && is_code(name)));
    names.sort_by_key(|name| !is_named(name));
    names
}
