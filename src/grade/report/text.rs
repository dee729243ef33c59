//! The lines of a class's report.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

use super::audience::Audience;
use super::note;
use crate::dialogue::streams::Paint;
use crate::grade::results::{Mark, Verdict};

/// The score beside the score but for wording, or `None` if wording cost nothing.
pub fn both_scores(mark: &Mark) -> Option<String> {
    let (passed, total) = (mark.passed()?, mark.total());
    let but_for_wording = mark.passed_but_for_wording()?;
    if passed == but_for_wording {
        return None;
    }
    Some(format!(
        "{passed}/{total}, {but_for_wording}/{total} but for wording"
    ))
}

pub fn class_line(
    mark: &Mark,
    place: usize,
    count: usize,
    name_width: usize,
    paint: Paint,
) -> String {
    let digits = count.to_string().len();
    let number = format!("[{place:digits$}/{count}]");
    let (name, total) = (mark.name(), mark.total());
    let passed = mark
        .passed()
        .map_or("-".to_owned(), |count| count.to_string());
    let verdict = mark.verdict();
    let verdict = paint.apply(style(verdict), verdict_name(verdict));

    let mut line = format!("{number} {name:name_width$}  {passed:>2}/{total}  {verdict}");
    if !mark.first_failed_case().is_empty() {
        line += &format!(" in {}", mark.first_failed_case());
    } else if mark.first_failure().is_some() {
        line += &format!(". {}", not_run(mark));
    }
    if let Some(scores) = both_scores(mark) {
        line += &format!(" ({scores})");
    }
    let note = note::file_and_note(mark, Audience::Teacher);
    if !note.is_empty() {
        line += &format!("\n{}{note}", " ".repeat(number.len() + 3));
    }
    line + "\n"
}

pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "pass",
        Verdict::WrongOutput => "wrong-output",
        Verdict::WrongOrder => "wrong-order",
        Verdict::Crash => "crash",
        Verdict::Timeout => "timeout",
        Verdict::TooMuchOutput => "too-much-output",
        Verdict::BuildFailed => "build-failed",
        Verdict::Missing => "missing",
        Verdict::NotGraded => "not-graded",
    }
}

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Missing | Verdict::NotGraded => AnsiColor::Yellow.on_default(),
        _ => AnsiColor::Red.on_default(),
    }
}

pub fn class_summary(verdicts: &[Verdict]) -> String {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for &verdict in verdicts {
        *counts.entry(verdict).or_default() += 1;
    }
    let passed = counts.remove(&Verdict::Pass).unwrap_or(0);
    let others: String = counts
        .iter()
        .map(|(&verdict, count)| format!(", {count} {}", verdict_name(verdict)))
        .collect();
    format!(
        "\n{passed} of {} submissions passed every case{others}.\n",
        verdicts.len()
    )
}

/// Why its cases were not run.
pub fn not_run(mark: &Mark) -> String {
    match &mark.recipe {
        Err(reason) if mark.verdict() != Verdict::BuildFailed => format!("Not run: {reason}."),
        _ => "Not run: it does not build.".to_owned(),
    }
}
