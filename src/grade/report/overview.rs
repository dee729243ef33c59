//! What the teacher reads to see whether the marks are fair.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex_lite::Regex;

use super::advice::Advice;
use super::asking::about_the_total;
use super::explain::both_sides;
use super::note::in_its_task;
use super::text::{fraction, verdict_name};
use super::{free, question, screen};
use crate::dialogue::streams::wrapped;
use crate::grade::escape::visible;
use crate::grade::judge::difference::Difference;
use crate::grade::judge::fault::{FailedRun, Fault};
use crate::grade::judge::numbers::without_digits;
use crate::grade::out_folder::history::Points;
use crate::grade::quote::{counted, error_line, shown_line, told_apart};
use crate::grade::results::grade::Grade;
use crate::grade::results::{Mark, Outcome, Verdict};

const LISTED_FAILURES: usize = 5;
const QUOTED_LINES: usize = 2;
/// How many words apart two lines may be, and still be found to go on alike.
const MOST_WORDS_APART: usize = 8;

/// A class's commonest failures, the marks to check by hand, and every slip of wording.
#[derive(Default)]
pub struct Overview {
    /// The students' names, by where they first fail, and then by what they print there.
    failures: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    /// The students whose marks are in doubt, by the reason.
    to_check: BTreeMap<String, Vec<String>>,
    /// An example of each slip and how many students make it, by the slip without its digits.
    slips: BTreeMap<Vec<u8>, (String, usize)>,
    /// Why each row of `decisions.csv` that is about nobody cannot be followed.
    stray_rows: Vec<String>,
    /// Each grade that differs from the run before, with both.
    changes: Vec<String>,
    /// The advice for each task, by the words that lead up to it.
    advice: BTreeMap<String, Advice>,
}

impl Overview {
    pub fn new(stray_rows: Vec<String>) -> Self {
        Self {
            stray_rows,
            ..Self::default()
        }
    }

    /// Notes a grade that differs from the one of the run before.
    pub fn compare(&mut self, grade: &Grade, before: Points) {
        let (before, now) = (
            shown_mark(before.given, before.most),
            shown_mark(grade.points(), grade.max_points()),
        );
        if before != now {
            self.changes
                .push(format!("{}: {before} -> {now}", grade.name()));
        }
    }

    /// Notes a student of the run before who is not in this one.
    pub fn note_as_gone(&mut self, student: &str, before: Points) {
        let (name, before) = (
            visible(student.as_bytes()),
            shown_mark(before.given, before.most),
        );
        self.changes.push(format!("{name}: {before} -> gone"));
    }

    pub fn add(&mut self, grade: &Grade) {
        for mark in &grade.marks {
            self.add_mark(mark);
        }
        if let Some(question) = about_the_total(grade) {
            self.to_check
                .entry(question)
                .or_default()
                .push(grade.name().to_owned());
        }
    }

    fn add_mark(&mut self, mark: &Mark) {
        if let Some((case, outcome)) = mark.first_failure()
            && !mark.is_settled
            && mark.was_tried()
        {
            let (mut place, printed) = failure(mark, &case.name, outcome);
            // No feedback shows the teacher a hidden case's input.
            if case.is_hidden && outcome.judgement.is_some() {
                place += &format!("\n  Input: {}", screen::start_of_input(case));
            }
            let names = self.failures.entry(place).or_default().entry(printed);
            names.or_default().push(mark.name().to_owned());
        }
        self.advice
            .entry(in_its_task(mark, ""))
            .or_default()
            .add(mark);
        if !mark.questions.is_empty() {
            self.to_check
                .entry(in_its_task(mark, &question::causes(mark)))
                .or_default()
                .push(mark.name().to_owned());
        }
        let mut own_slips = BTreeMap::new();
        for judgement in mark.judgements() {
            for words in judgement.slips.iter().flat_map(differing_words) {
                own_slips
                    .entry(without_digits(words.as_bytes()))
                    .or_insert(words);
            }
        }
        for (key, words) in own_slips {
            self.slips.entry(key).or_insert((words, 0)).1 += 1;
        }
    }
}

impl fmt::Display for Overview {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.changes.is_empty() {
            writeln!(out, "\nChanged marks:\n  {}", self.changes.join("\n  "))?;
        }
        let mut failures = Vec::new();
        for (place, lines) in &self.failures {
            let students: usize = lines.values().map(Vec::len).sum();
            if let Some((line, names)) = lines.iter().max_by_key(|(_, names)| names.len()) {
                failures.push((students, place, line, names));
            }
        }
        failures.sort_by_key(|&(students, ..)| Reverse(students));
        if !failures.is_empty() {
            writeln!(out, "\nWhere most students first fail:")?;
        }
        for (students, place, line, names) in failures.into_iter().take(LISTED_FAILURES) {
            let examples = names[..names.len().min(2)].join(" and ");
            writeln!(out, "{}: {place}", counted(students, "student"))?;
            if line.is_empty() {
                writeln!(out, "  such as {examples}")?;
            } else if names.len() == students {
                writeln!(out, "  such as {examples}:\n{line}")?;
            } else {
                let count = names.len();
                writeln!(out, "  {count} with this, such as {examples}:\n{line}")?;
            }
        }
        for (task, advice) in &self.advice {
            for sentence in advice.sentences() {
                writeln!(out, "\n{}", wrapped(&format!("{task}{sentence}")))?;
            }
        }
        if !self.to_check.is_empty() || !self.stray_rows.is_empty() {
            writeln!(out, "\nCheck these by hand:")?;
        }
        for row in &self.stray_rows {
            writeln!(out, "  {row}")?;
        }
        let mut to_check = Vec::from_iter(&self.to_check);
        to_check.sort_by_key(|&(_, names)| names);
        for (doubt, names) in to_check {
            writeln!(out, "  {}: {doubt}", names.join(", "))?;
        }
        let mut slips = Vec::from_iter(self.slips.values());
        slips.sort_by_key(|&(_, students)| Reverse(students));
        if !slips.is_empty() {
            writeln!(
                out,
                "\nThe slips that --lenient forgives, and how many students make each:"
            )?;
        }
        for (words, students) in slips {
            writeln!(out, "  {words}  {students}")?;
        }
        Ok(())
    }
}

fn shown_mark(points: Option<f64>, most: f64) -> String {
    match points {
        Some(_) => fraction(points, most).trim_start().to_owned(),
        None => "no mark".to_owned(),
    }
}

/// Where a case went wrong, and the expected line above the program's if a line is the cause.
fn failure(mark: &Mark, case: &str, outcome: &Outcome) -> (String, String) {
    let verdict = verdict_name(outcome.verdict);
    let Some(judgement) = &outcome.judgement else {
        return (in_its_task(mark, verdict), String::new());
    };
    let (line, cause) = match &judgement.fault {
        // After a wrong line, a crash is taken for its consequence.
        Some(Fault::Run(run))
            if outcome.verdict == Verdict::Crash
                && (mark.suite.grading.terminal || has_no_wrong_line(run)) =>
        {
            return crash(case, run);
        }
        Some(Fault::Result(wrong)) => {
            let reply = free::quoted(&wrong.printed, wrong, QUOTED_LINES);
            return (
                format!("{case}, {}", free::what_is_wrong(wrong)),
                reply.trim_start_matches('\n').to_owned(),
            );
        }
        Some(Fault::NoErrorMessage) => (None, "no error message".to_owned()),
        Some(Fault::MissingFile(name)) => (None, format!("{name} is not written")),
        Some(Fault::UnwantedFile(name)) => (None, format!("{name} should not be written")),
        Some(fault) => (fault.mismatch(), verdict.to_owned()),
        None => (judgement.slips.first(), verdict.to_owned()),
    };
    match line {
        Some(line) => (
            format!("{case}, line {} of {}", line.line_number, line.place()),
            both_sides(&mark.suite.cases, line),
        ),
        None => (format!("{case}, {cause}"), String::new()),
    }
}

fn has_no_wrong_line(run: &FailedRun) -> bool {
    run.mismatch.as_ref().is_none_or(|line| line.got.is_empty())
}

/// Names a crash by the kind of its error, or else by its ending, and quotes the error's line.
fn crash(case: &str, run: &FailedRun) -> (String, String) {
    let error = error_line(&run.last_errors);
    let mut words = error.split([' ', ':']);
    let place = match words.find(|word| word.ends_with("Error") || word.ends_with("Exception")) {
        Some(name) => format!("{case}, crash with {name}"),
        None => format!("{case}, crash: it {}", run.ending),
    };
    (place, format!("    {error}").trim_end().to_owned())
}

/// Each run of words that differs in more than its spacing, as `expected -> printed`.
fn differing_words(slip: &Difference) -> Vec<String> {
    let (expected, got) = (spelled(&slip.expected), spelled(&slip.got));
    let (expected, got) = (words(&expected), words(&got));
    let (mut expected, mut got, mut rows) = (&expected[..], &got[..], Vec::new());
    while !expected.is_empty() || !got.is_empty() {
        let (own, other) = lengths_until_alike(expected, got);
        if expected[..own].concat() != got[..other].concat() {
            let (expected, got) = told_apart(
                shown(&expected[..own]).as_bytes(),
                shown(&got[..other]).as_bytes(),
            );
            rows.push(format!("{expected} -> {got}"));
        }
        (expected, got) = (&expected[own..], &got[other..]);
    }
    if rows.is_empty() {
        rows.push("(spaces and line ends)".to_owned());
    }
    rows
}

/// The text with single spaces, and with what cannot be seen spelled out.
fn spelled(text: &[u8]) -> String {
    Vec::from_iter(
        text.fields_with(|space| space.is_ascii_whitespace())
            .map(visible),
    )
    .join(" ")
}

/// The words and numbers, and each punctuation mark by itself.
fn words(text: &str) -> Vec<&str> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\d+\.\d+|(?:\\x|\\u\{\w+\}|[^\s[:punct:]])+|\S").unwrap());
    WORD.find_iter(text).map(|word| word.as_str()).collect()
}

/// How many words to take from the start of each text, so that the two then go on alike.
fn lengths_until_alike(expected: &[&str], got: &[&str]) -> (usize, usize) {
    if expected.first() == got.first() {
        return (1, 1);
    }
    for both in 1..=MOST_WORDS_APART {
        for own in 0..=both {
            if own < expected.len() && expected.get(own) == got.get(both - own) {
                return (own, both - own);
            }
        }
    }
    (expected.len(), got.len())
}

fn shown(words: &[&str]) -> String {
    if words.is_empty() {
        return "(nothing)".to_owned();
    }
    shown_line(words.join(" ").as_bytes())
}
