//! Results as CSV and JSON.

use anyhow::Result;
use serde::Serialize;

use super::text;
use crate::grade::escape::spreadsheet_text;
use crate::grade::marking::Marked;

pub const CSV_HEADER: &str = "submission,passed,total,verdict,first_failed_case\n";

#[derive(Serialize)]
struct JsonReport<'a> {
    submission: &'a str,
    seed: u64,
    score: usize,
    max_score: usize,
    tests: Vec<JsonTest<'a>>,
    score_but_for_wording: usize,
    verdict: &'a str,
}

#[derive(Serialize)]
struct JsonTest<'a> {
    name: &'a str,
    score: usize,
    max_score: usize,
    output: String,
}

pub fn csv_row(marked: &Marked) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([
        &spreadsheet_text(marked.name),
        &marked.passed().to_string(),
        &marked.cases.len().to_string(),
        marked.verdict().name(),
        &spreadsheet_text(marked.first_failed_case().unwrap_or_default()),
    ])?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn json_line(marked: &Marked, seed: u64) -> Result<String> {
    let tests = marked.results().map(|(case, outcome)| JsonTest {
        name: &case.name,
        score: usize::from(outcome.is_pass()),
        max_score: 1,
        output: text::case_feedback(marked, case, outcome),
    });
    let report = JsonReport {
        submission: marked.name,
        seed,
        score: marked.passed(),
        max_score: marked.cases.len(),
        tests: tests.collect(),
        score_but_for_wording: marked.passed_but_for_wording(),
        verdict: marked.verdict().name(),
    };
    Ok(serde_json::to_string(&report)? + "\n")
}
