//! Results as text, CSV or JSON. Each function returns what is to be printed.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;

use super::cases::Case;
use super::escape::{spreadsheet_text, visible};
use super::judge::{Outcome, Verdict};
use crate::dialogue::streams::Paint;

pub const CSV_HEADER: &str = "submission,passed,total,verdict,first_failed_case\n";
const EXPLAINED_FAILURES: usize = 3;
const LISTED_ANSWERS: usize = 12;

/// One submission's results.
pub struct Graded<'a> {
    pub name: &'a str,
    pub cases: &'a [Case],
    pub outcomes: &'a [Outcome],
}

#[derive(Serialize)]
struct JsonReport<'a> {
    submission: &'a str,
    seed: u64,
    score: usize,
    max_score: usize,
    tests: Vec<JsonTest<'a>>,
}

#[derive(Serialize)]
struct JsonTest<'a> {
    name: &'a str,
    score: usize,
    max_score: usize,
    output: &'a str,
}

impl Graded<'_> {
    fn results(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.cases.iter().zip(self.outcomes)
    }

    fn failures(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.results().filter(|(_, outcome)| !outcome.is_pass())
    }

    fn passed(&self) -> usize {
        self.cases.len() - self.failures().count()
    }

    pub fn verdict(&self) -> Verdict {
        self.failures()
            .next()
            .map_or(Verdict::Pass, |(_, outcome)| outcome.verdict)
    }

    /// A line for each case, then the first few failures in full.
    pub fn feedback(&self, paint: Paint) -> String {
        let mut text = String::new();
        for (case, outcome) in self.results() {
            let (word, detail) = match outcome {
                _ if outcome.is_pass() => ("pass", String::new()),
                Outcome { was_run: false, .. } => {
                    ("FAIL", " (not run after two timeouts)".to_owned())
                }
                Outcome { verdict, .. } => ("FAIL", format!(" ({})", verdict.name())),
            };
            text += &format!(
                "{}  {}{detail}\n",
                paint.apply(style(outcome.verdict), word),
                case.name
            );
        }
        let explained = self.failures().filter(|(_, outcome)| outcome.was_run);
        for (case, outcome) in explained.take(EXPLAINED_FAILURES) {
            let heading = format!("--- {}: {}", case.name, outcome.verdict.name());
            text += &format!(
                "\n{}\n{}\n",
                paint.apply(Style::new().bold(), heading),
                outcome.feedback
            );
        }
        let total = format!("{} of {} cases passed", self.passed(), self.cases.len());
        text + &format!(
            "\n{}: {}.\n",
            self.name,
            paint.apply(style(self.verdict()), total)
        )
    }

    /// The submission's line in a class, where it is number `place` of `count`.
    pub fn class_line(
        &self,
        place: usize,
        count: usize,
        name_width: usize,
        paint: Paint,
    ) -> String {
        let detail = match self.failures().next() {
            None => String::new(),
            Some((case, outcome)) if outcome.was_run => format!(" in {}", case.name),
            Some((_, outcome)) => format!(". {}", outcome.feedback),
        };
        let verdict = paint.apply(style(self.verdict()), self.verdict().name());
        let (name, passed, total) = (self.name, self.passed(), self.cases.len());
        let digits = count.to_string().len();
        format!(
            "[{place:digits$}/{count}] {name:name_width$}  {passed:2}/{total}  {verdict}{detail}\n"
        )
    }

    pub fn csv_row(&self) -> Result<String> {
        let failed = self
            .failures()
            .next()
            .filter(|(_, outcome)| outcome.was_run);
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record([
            &spreadsheet_text(self.name),
            &self.passed().to_string(),
            &self.cases.len().to_string(),
            self.verdict().name(),
            &spreadsheet_text(failed.map_or("", |(case, _)| &case.name)),
        ])?;
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    pub fn json_line(&self, seed: u64) -> Result<String> {
        let tests = self.results().map(|(case, outcome)| JsonTest {
            name: &case.name,
            score: usize::from(outcome.is_pass()),
            max_score: 1,
            output: &outcome.feedback,
        });
        let report = JsonReport {
            submission: self.name,
            seed,
            score: self.passed(),
            max_score: self.cases.len(),
            tests: tests.collect(),
        };
        Ok(serde_json::to_string(&report)? + "\n")
    }
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Missing => AnsiColor::Yellow.on_default(),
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
        .map(|(verdict, count)| format!(", {count} {}", verdict.name()))
        .collect();
    format!(
        "\n{passed} of {} submissions passed every case{others}.\n",
        verdicts.len()
    )
}

/// A line for each case: its name, its rule and how its input starts.
pub fn case_list(cases: &[Case]) -> String {
    let width = cases
        .iter()
        .map(|case| case.name.chars().count())
        .max()
        .unwrap_or(0);
    let line = |case: &Case| {
        let answers: Vec<&str> = case.dialogue.answers().take(LISTED_ANSWERS).collect();
        let more = match case.dialogue.typed.len() - answers.len() {
            0 => String::new(),
            left => format!(" and {left} more"),
        };
        let input = visible(answers.join(" ").as_bytes());
        format!("{:width$}  {} Input: {input}{more}\n", case.name, case.rule)
    };
    cases.iter().map(line).collect()
}
