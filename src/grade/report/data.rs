//! Results as CSV and JSON.

use anyhow::Result;
use serde_json::{Value, json};

use super::audience::Audience;
use super::feedback::Feedback;
use super::note;
use super::text::{decimal, verdict_name};
use crate::dialogue::streams::Paint;
use crate::grade::cases::Suite;
use crate::grade::out_folder::reports::{CSV_HEADINGS, MARKS_HEADINGS, POINTS_HEADINGS};
use crate::grade::results::grade::Grade;
use crate::grade::results::without_noise;
use crate::grade::sheet::csv_line;

pub fn csv_header(suites: &[Suite], delimiter: u8) -> Result<String> {
    let mut cells = CSV_HEADINGS.to_vec();
    if suites[0].grading.task.is_some() {
        cells.extend(points_header(suites));
    }
    csv_line(&cells, delimiter)
}

pub fn csv_row(grade: &Grade, delimiter: u8) -> Result<String> {
    let mut cells = vec![
        grade.name().to_owned(),
        score(grade.passed()),
        grade.total().to_string(),
        verdict_name(grade.verdict()).to_owned(),
        grade.first_failed_case().to_owned(),
    ];
    if grade.is_for_a_lab() {
        cells.extend(points_cells(grade, delimiter));
    }
    csv_line(&cells, delimiter)
}

pub fn marks_header(suites: &[Suite], delimiter: u8) -> Result<String> {
    let cells = MARKS_HEADINGS.into_iter().chain(points_header(suites));
    csv_line(&Vec::from_iter(cells), delimiter)
}

pub fn marks_row(grade: &Grade, delimiter: u8) -> Result<String> {
    let note = note::of_each_mark(grade, |mark| note::note(mark, Audience::Teacher));
    let mut cells = vec![
        grade.name().to_owned(),
        grade.files().unwrap_or_default(),
        score(grade.passed()),
        score(grade.passed_but_for_wording()),
        grade.total().to_string(),
        verdict_name(grade.verdict()).to_owned(),
        grade.first_failed_case().to_owned(),
        note,
    ];
    cells.extend(points_cells(grade, delimiter));
    csv_line(&cells, delimiter)
}

fn points_header<'a>(suites: &'a [Suite]) -> Vec<&'a str> {
    let mut cells = POINTS_HEADINGS.to_vec();
    cells.extend(suites.iter().filter_map(|suite| suite.grading.task_name()));
    cells
}

fn points_cells(grade: &Grade, delimiter: u8) -> Vec<String> {
    let mut all = vec![grade.points(), Some(grade.max_points())];
    if grade.is_for_a_lab() {
        all.extend(grade.marks.iter().map(|mark| mark.points()));
    }
    // An Excel that wants semicolons would take 1.5 for the first of May.
    let sign = if delimiter == b';' { "," } else { "." };
    let cell = |points: Option<f64>| points.map(decimal).unwrap_or_default().replace('.', sign);
    all.into_iter().map(cell).collect()
}

fn score(passed: Option<usize>) -> String {
    passed.map_or(String::new(), |count| count.to_string())
}

pub fn json_line(grade: &Grade, audience: Audience) -> String {
    let mut tests = Vec::new();
    for mark in &grade.marks {
        let feedback = Feedback {
            mark,
            audience,
            paint: Paint::Plain,
        };
        let is_graded = mark.passed().is_some();
        let shows_no_failure = audience == Audience::Student && grade.is_full_by_hand(mark);
        for (case, outcome) in mark.results() {
            let (mut score, mut output) = (None, String::new());
            if shows_no_failure {
                score = Some(mark.points_for(1));
            } else {
                output = feedback.of_case(case, outcome);
                if is_graded {
                    score = Some(mark.points_for(usize::from(outcome.is_pass())));
                }
            }
            tests.push(json!({
                "name": case.name,
                "score": score.map(number),
                "max_score": number(mark.points_for(1)),
                "output": output,
                "output_format": "text",
            }));
        }
    }
    if grade.marks.iter().any(|mark| mark.is_settled)
        && let Some(points) = grade.points()
    {
        let earned: f64 = tests.iter().filter_map(|test| test["score"].as_f64()).sum();
        tests.push(json!({
            "name": "set by hand",
            "score": number(without_noise(points - earned)),
            "max_score": 0,
            "output": "",
            "output_format": "text",
        }));
    }
    let mut output = note::of_each_mark(grade, |mark| {
        let mut sentences = vec![note::file_and_note(mark, audience)];
        sentences.extend(note::comment(&mark.decision));
        sentences
    });
    if let Some(comment) = note::comment(&grade.decision) {
        output = format!("{output} {comment}").trim_start().to_owned();
    }
    let report = json!({
        "submission": grade.name(),
        "seed": grade.marks[0].suite.grading.seed,
        "score": grade.points().map(number),
        "max_score": number(grade.max_points()),
        "tests": tests,
        "score_but_for_wording": grade.points_but_for_wording().map(number),
        "verdict": verdict_name(grade.verdict()),
        "file": grade.files(),
        // Gradescope shows this above the tests.
        "output": output,
        "output_format": "text",
    });
    format!("{report}\n")
}

/// Points for JSON. They are not rounded, so that the tests' add up, and whole ones have no decimals.
fn number(points: f64) -> Value {
    if points.fract() == 0.0 {
        return json!(points as i64);
    }
    json!(points)
}
