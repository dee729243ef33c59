//! Takes a mark back where it may rest on the grader's own guess.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::grade::escape::visible_path;
use crate::grade::files::{is_document, read_text};
use crate::grade::identifiers::{identifiers, names_file};
use crate::grade::judge::fault::Fault;
use crate::grade::program::Plan;
use crate::grade::program::languages::is_code;
use crate::grade::quote::listed;
use crate::grade::results::{Mark, Verdict};
use crate::grade::run::contents::Contents;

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
    let wanted = wanted_withheld_files(mark, plan);
    if !wanted.is_empty() {
        let mut with_them = plan.clone();
        with_them.contents.overlay(
            &absent_withheld_files(mark, plan),
            plan.recipe.programs_folder(),
            plan.recipe.file(),
        );
        if passed_with(with_them)? > passed {
            let names = listed(wanted.into_iter().map(visible_path).collect());
            bail!(
                "it does better with the exercise's {names}, which nobody is given without --allow"
            );
        }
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

/// The withheld files whose names none of the program's own files has.
fn absent_withheld_files(mark: &Mark, plan: &Plan) -> Contents {
    let mut absent = mark.suite.withheld.clone();
    if !absent.is_empty() {
        let own = HashSet::<_>::from_iter(plan.contents.files().map(|(name, _)| name.file_name()));
        absent.leave_out(|name, _| own.contains(&name.file_name()));
    }
    absent
}

/// The withheld files that the program's sources or errors name. A failed build may lack any code.
fn wanted_withheld_files<'a>(mark: &'a Mark, plan: &Plan) -> Vec<&'a Path> {
    let absent = absent_withheld_files(mark, plan);
    if absent.files().next().is_none() {
        return Vec::new();
    }
    let mut text = String::new();
    for file in &mark.submission.files {
        if (is_code(file) && !is_document(file)) || mark.submission.chosen_file() == Some(file) {
            text += &(read_text(file).unwrap_or_default() + "\n");
        }
    }
    for judgement in mark.judgements() {
        if let Some(Fault::Run(run)) = &judgement.fault {
            text += &(String::from_utf8_lossy(&run.last_errors) + "\n");
        }
    }
    let words = identifiers(&text).collect();
    let mut names = Vec::from_iter(mark.suite.withheld.files().map(|(name, _)| name));
    names.retain(|name| absent.original_of(name).is_some());
    let is_named =
        |name: &Path| names_file(&words, name) || names_file(&words, name.parent().unwrap_or(name));
    names
        .retain(|name| is_named(name) || (mark.verdict() == Verdict::BuildFailed && is_code(name)));
    names.sort_by_key(|name| !is_named(name));
    names
}
