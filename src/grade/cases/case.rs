//! One case: a dialogue that a right program has, and how closely a student's must follow it.

use std::path::PathBuf;

use crate::grade::dialogue::Dialogue;
use crate::grade::escape::visible_path;
use crate::grade::judge::compare::Comparison;
use crate::grade::judge::difference::Difference;

/// A handout does not say how to write a result, so any way that is right to two decimals passes.
pub const UNPUBLISHED: Comparison = Comparison::within(0.005);
/// A published run does. The noise of a single-precision float is a slip there, and no more.
const PUBLISHED: Comparison = Comparison {
    wording_tolerance: 0.0001,
    ..Comparison::TEXT
};

/// A line that a rule decides: two messages that it chooses between, or one message twice where it
/// decides the values. A message is known by some of its letters, in lower case and without spaces.
pub type Subject = [&'static str; 2];

#[derive(Default)]
pub struct Case {
    pub name: String,
    /// What it is there to try.
    pub rule: String,
    /// A program that fails the case on any other line has another mistake.
    pub subjects: &'static [Subject],
    /// It tries one of several limits on the answers, which all decide between the same lines.
    pub is_limit: bool,
    pub comparison: Comparison,
    /// Its questions must come before their answers, which only a run at a terminal shows.
    pub checks_order: bool,
    pub arguments: Vec<String>,
    /// A built-in case has neither file.
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
    /// Its script had no last line end, and was given one.
    pub has_added_line_end: bool,
    /// Until the reference has answered, the output is that of the output file.
    pub dialogue: Dialogue,
}

impl Case {
    /// A handout's case. The answers are separated by spaces, and `_` is a space within one.
    pub fn new(name: &str, rule: &str, subjects: &'static [Subject], answers: &str) -> Self {
        let mut dialogue = Dialogue::default();
        for answer in answers.split_whitespace() {
            dialogue.input += &(answer.replace('_', " ") + "\n");
        }
        Self {
            name: name.to_owned(),
            rule: rule.to_owned(),
            subjects,
            comparison: UNPUBLISHED,
            dialogue,
            ..Self::default()
        }
    }

    pub fn handout_run(number: usize, answers: &str) -> Self {
        let rule = "The program prints the handout's example run exactly.";
        Self {
            comparison: PUBLISHED,
            ..Self::new(&format!("handout-run-{number}"), rule, &[], answers)
        }
    }

    pub fn random_run(number: usize, answers: &str) -> Self {
        let rule = "The rules hold for any input, not only for the examples.";
        Self::new(&format!("random-run-{number}"), rule, &[], answers)
    }

    /// What an error calls it.
    pub fn source(&self) -> String {
        match &self.input_file {
            Some(file) => visible_path(file),
            None => self.name.clone(),
        }
    }

    /// Whether its rule decides the line that differs.
    pub fn is_about(&self, mismatch: &Difference) -> bool {
        let (expected, got) = (&mismatch.expected_keys, &mismatch.got_keys);
        self.subjects.iter().any(|[one, other]| {
            (expected.contains(one) && got.contains(other))
                || (expected.contains(other) && got.contains(one))
        })
    }
}
