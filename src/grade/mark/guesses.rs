//! Takes a mark back where it may rest on the grader's own guess, or on its confinement.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::grade::escape::visible_path;
use crate::grade::judge::fault::Fault;
use crate::grade::names::{identifiers, names_file};
use crate::grade::program::Plan;
use crate::grade::program::kinds::is_document;
use crate::grade::program::languages::is_code;
use crate::grade::program::source::without_comments;
use crate::grade::quote::{listed, shown_line};
use crate::grade::results::{Mark, Verdict};
use crate::grade::run::contents::Contents;
use crate::grade::run::refusal::{WAYS_OUT, closed_request, is_in_its_own_words, refusal_in};

/// Fails with the question for the teacher, if the mark of this plan cannot be trusted. `passed_with`
/// grades another plan, and counts the cases that it passes.
pub fn ensure_none(
    mark: &Mark,
    plan: &Plan,
    passed_with: impl Fn(Plan) -> Result<usize>,
) -> Result<()> {
    let passed = mark.passed().unwrap_or(0);
    if !plan.contested.is_empty() {
        let mut with_its_own = plan.clone();
        for (name, original) in &plan.contested {
            with_its_own.contents.put(name, original);
        }
        let own = passed_with(with_its_own)?;
        let names = listed(
            plan.contested
                .iter()
                .map(|(name, _)| visible_path(name))
                .collect(),
        );
        ensure!(
            own == passed,
            "it passes {passed} of {} cases with the exercise's {names}, but {own} with its own. A file that students write belongs in model/, and one that they must use needs --allow",
            mark.total()
        );
    }
    if passed == mark.total() {
        return Ok(());
    }
    let absent = absent_withheld_files(mark, plan);
    let wanted = wanted_among(&absent, mark);
    if !wanted.is_empty() {
        let mut with_them = plan.clone();
        with_them
            .contents
            .overlay(&absent, plan.recipe.programs_folder(), plan.recipe.file());
        if passed_with(with_them)? > passed {
            let names = listed(wanted.into_iter().map(visible_path).collect());
            bail!(
                "it does better with the exercise's {names}, which nobody is given without --allow"
            );
        }
    }
    if let Some(sign) = sign_of_a_refusal(mark) {
        bail!("it fails, and seems to have been refused something ({sign}). {WAYS_OUT}");
    }
    let submission = &mark.submission;
    if !submission.ruled_out.is_empty() && mark.passed_but_for_wording() == Some(0) {
        bail!(
            "{} passes no case, and was chosen only by ruling out {}, so decisions.csv in the folder of --out must name the file",
            mark.file().unwrap_or_default(),
            submission.names_of(&submission.ruled_out)
        );
    }
    Ok(())
}

/// What shows that a program which fails was refused something: its own error, or else its source.
fn sign_of_a_refusal(mark: &Mark) -> Option<String> {
    let confinement = &mark.suite.grading.confinement;
    if !confinement.is_on() {
        return None;
    }
    let shown = |line: &[u8]| shown_line(line.trim_ascii());
    if let Err(messages) = &mark.recipe {
        return refusal_in(messages.as_bytes()).map(shown);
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
                format!("in {}", case.name)
            } else {
                shown(line)
            });
        }
    }
    // A slip of wording comes from no refusal.
    mark.outcomes.iter().find_map(|outcome| outcome.fault())?;
    let request = closed_request(&source, confinement)?;
    Some(format!("its source has {}", shown(request.as_bytes())))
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
