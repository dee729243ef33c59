//! Results as CSV and JSON.

use anyhow::Result;
use serde_json::json;

use super::audience::Audience;
use super::feedback::Feedback;
use super::note;
use super::text::verdict_name;
use crate::grade::escape::spreadsheet_text;
use crate::grade::results::Mark;

pub const CSV_HEADER: [&str; 5] = [
    "submission",
    "passed",
    "total",
    "verdict",
    "first_failed_case",
];
pub const MARKS_HEADER: [&str; 8] = [
    "submission",
    "file",
    "passed",
    "passed_but_for_wording",
    "total",
    "verdict",
    "first_failed_case",
    "note",
];

pub fn csv_row(mark: &Mark, delimiter: u8) -> Result<String> {
    let cells = [
        mark.name(),
        &score(mark.passed()),
        &mark.total().to_string(),
        verdict_name(mark.verdict()),
        mark.first_failed_case(),
    ];
    csv_line(&cells, delimiter)
}

pub fn marks_row(mark: &Mark, delimiter: u8) -> Result<String> {
    let mut sentences = Vec::from_iter(note::trouble(mark));
    sentences.extend(note::note(mark, Audience::Teacher));
    let cells = [
        mark.name(),
        &mark.file().unwrap_or_default(),
        &score(mark.passed()),
        &score(mark.passed_but_for_wording()),
        &mark.total().to_string(),
        verdict_name(mark.verdict()),
        mark.first_failed_case(),
        &sentences.join(" "),
    ];
    csv_line(&cells, delimiter)
}

fn score(passed: Option<usize>) -> String {
    passed.map_or(String::new(), |count| count.to_string())
}

pub fn csv_line(cells: &[&str], delimiter: u8) -> Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .from_writer(Vec::new());
    writer.write_record(cells.iter().map(|cell| spreadsheet_text(cell, delimiter)))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn json_line(feedback: &Feedback) -> Result<String> {
    let mark = feedback.mark;
    let passed = mark.passed();
    let mut tests = Vec::new();
    for (case, outcome) in mark.results() {
        let mut score = None;
        if passed.is_some() {
            score = Some(usize::from(outcome.is_pass()));
        }
        tests.push(json!({
            "name": case.name,
            "score": score,
            "max_score": 1,
            "output": feedback.of_case(case, outcome),
            "output_format": "text",
        }));
    }
    let mut output = Vec::from_iter(note::trouble(mark));
    output.push(note::file_and_note(mark, feedback.audience));
    let report = json!({
        "submission": mark.name(),
        "seed": mark.suite.grading.seed,
        "score": passed,
        "max_score": mark.total(),
        "tests": tests,
        "score_but_for_wording": mark.passed_but_for_wording(),
        "verdict": verdict_name(mark.verdict()),
        "file": mark.file(),
        // Gradescope shows this above the tests.
        "output": output.join(" ").trim_end(),
        "output_format": "text",
    });
    Ok(format!("{report}\n"))
}
