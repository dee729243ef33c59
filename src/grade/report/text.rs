//! The lines of a class's report.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

use super::audience::Audience;
use super::note;
use crate::dialogue::streams::Paint;
use crate::grade::results::grade::Grade;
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

/// Points with at most two decimals.
pub fn decimal(points: f64) -> String {
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn fraction(points: Option<f64>, most: f64) -> String {
    format!(
        "{:>2}/{}",
        points.map_or("-".to_owned(), decimal),
        decimal(most)
    )
}

pub fn class_line(
    grade: &Grade,
    place: usize,
    count: usize,
    name_width: usize,
    paint: Paint,
) -> String {
    let digits = count.to_string().len();
    let number = format!("[{place:digits$}/{count}]");
    let (name, points) = (grade.name(), fraction(grade.points(), grade.max_points()));
    let verdict = paint.apply(style(grade.verdict()), verdict_name(grade.verdict()));

    let (mut line, worst) = (
        format!("{number} {name:name_width$}  {points}  {verdict}"),
        grade.worst(),
    );
    if !worst.is_settled && !grade.first_failed_case().is_empty() {
        line += &format!(" in {}", grade.first_failed_case());
    } else if !worst.is_settled && worst.verdict() != Verdict::Pass && !grade.is_withheld() {
        if let Some(task) = worst.task() {
            line += &format!(" in {task}");
        } else if !worst.is_withheld() {
            line += &format!(". {}", not_run(worst));
        }
    }
    let mut below = Vec::new();
    if grade.is_for_a_lab() {
        let of_task = |mark: &Mark| {
            let points = fraction(mark.points(), mark.max_points());
            format!(
                "{} {}",
                mark.task().unwrap_or_default(),
                points.trim_start()
            )
        };
        below.push(Vec::from_iter(grade.marks.iter().map(of_task)).join(", "));
        below.push(note::of_each_mark(grade, |mark| {
            note::note(mark, Audience::Teacher)
        }));
    } else {
        if let Some(scores) = both_scores(worst) {
            line += &format!(" ({scores})");
        }
        below.push(note::file_and_note(worst, Audience::Teacher));
    }
    for text in below.iter().filter(|text| !text.is_empty()) {
        line += &format!("\n{}{text}", " ".repeat(number.len() + 3));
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
        Verdict::SetByHand => "set-by-hand",
    }
}

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Missing | Verdict::NotGraded | Verdict::SetByHand => {
            AnsiColor::Yellow.on_default()
        }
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

/// Why its cases failed without a run.
pub fn not_run(mark: &Mark) -> String {
    if mark.build_errors.is_some() {
        return "Not run: it does not build.".to_owned();
    }
    "Not run: nothing to run.".to_owned()
}
