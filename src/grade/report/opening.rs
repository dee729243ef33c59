//! The lines that tell the teacher what the grader decided, before it grades.

use std::collections::BTreeMap;

use super::free;
use super::text::decimal;
use crate::dialogue::streams::wrapped;
use crate::grade::cases::Suite;
use crate::grade::cases::case::Case;
use crate::grade::escape::visible_path;
use crate::grade::quote::{counted, listed};
use crate::grade::settings::Job;

/// What the grader decided about an own exercise. There is nothing to say of a handout.
pub fn opening(suites: &[Suite], job: &Job) -> String {
    let mut parts = Vec::new();
    for suite in suites {
        // One submission's log may be read by its student.
        let mut text = of_exercise(suite, job.is_class());
        if let Some(task) = &suite.grading.task {
            text = format!("=== {}, worth {}\n{text}", task.name, decimal(task.points));
        }
        parts.push(text);
    }
    parts.join("\n")
}

fn of_exercise(suite: &Suite, shows_hidden_cases: bool) -> String {
    let grading = suite.grading;
    if grading.exercise.handout().is_some() {
        return String::new();
    }
    let model = suite
        .model
        .as_deref()
        .unwrap_or("none, so the .out files are the expected output");
    let shown = Vec::from_iter(
        suite
            .cases
            .iter()
            .filter(|case| shows_hidden_cases || !case.is_hidden),
    );
    let mut cases = format!("Cases: {}", suite.cases.len());
    match suite.cases.iter().filter(|case| case.is_hidden).count() {
        0 => {}
        hidden => cases += &format!(", of which {hidden} hidden"),
    }
    let mut lines = vec![
        format!("Model: {model}"),
        cases,
        format!(
            "Given to every program: {}",
            listed(suite.supplies.shown_names())
        ),
    ];
    if let Some(options) = &grading.stored_options {
        lines.push(format!("Options: {options}"));
    }
    if !suite.withheld.is_empty() {
        let names = listed(suite.withheld.shown_names());
        lines.push(format!(
            "Withheld, as files that the exercise does not use: {names}"
        ));
    }
    if let Some(given) = &suite.wanted.given_main {
        lines.push(format!(
            "Started for everyone: {}",
            visible_path(&given.source.file)
        ));
    }
    lines.extend(suite.advice.clone());
    let added = suite
        .cases
        .iter()
        .filter(|case| case.has_added_line_end)
        .count();
    if added > 0 {
        let scripts = counted(added, "script");
        lines.push(format!(
            "A last line end was added to {scripts}; --strict adds none."
        ));
    }
    lines.extend(models_errors(suite, &shown));
    if suite.side_effects.uses_stderr && !grading.terminal && !grading.checks_errors() {
        lines.push("The model prints on stderr, which is not compared.".to_owned());
    }
    if grading.terminal && grading.checks_errors() {
        lines.push(
            "At a terminal, stdout and stderr cannot be told apart, so a line passes on either."
                .to_owned(),
        );
    }
    let mut not_compared = Vec::new();
    for file in &suite.side_effects.changed_files {
        let name = visible_path(file);
        if !grading.checked_files.contains(file) {
            not_compared.push(name);
        } else if suite.supplies.original_of(file).is_some() {
            lines.push(format!("{name} is both given and compared. If the model only left it in your folder, remove it."));
        }
    }
    if !not_compared.is_empty() {
        lines.push(format!(
            "Written by the model, but not compared without --check-file: {}",
            listed(not_compared)
        ));
    }
    let unchecked = suite.cases.iter().filter(|case| !case.checks_order).count();
    if grading.terminal && !grading.any_order && unchecked > 0 {
        lines.push(format!(
            "The order is not checked in {}: that needs a model that is seen to read its answers one by one.",
            counted(unchecked, "case")
        ));
    }
    let mut text = wrapped(&lines.join("\n")) + "\n";
    if let Some(rule) = &suite.free_wording {
        text += &(free::models_lines(rule, &suite.cases) + "\n");
    }
    text
}

/// Names the cases in which the model exits with an error, so that no crash of its own goes unseen.
fn models_errors(suite: &Suite, cases: &[&Case]) -> Vec<String> {
    let mut names_by_error: BTreeMap<(i32, &str), Vec<String>> = BTreeMap::new();
    for case in cases {
        if let Some(error) = suite.side_effects.errors.get(&case.name) {
            let names = names_by_error.entry((case.dialogue.exit_status, error));
            names.or_default().push(case.name.clone());
        }
    }
    let mut lines = Vec::new();
    for ((status, error), names) in names_by_error {
        let sentence = format!("The model exits with status {status} in {}", listed(names));
        if error.is_empty() {
            lines.push(format!("{sentence}."));
        } else {
            lines.push(format!("{sentence}:\n    {error}"));
        }
    }
    if suite.side_effects.loses_piped_input {
        lines.push("The model fails in a pipe but works at a terminal, so these marks are not fair. Grade with --terminal instead.".to_owned());
    }
    lines
}
