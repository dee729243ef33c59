//! One case: a dialogue that a right program has, and how closely a student's must follow it.

use std::path::PathBuf;

use crate::grade::dialogue::Dialogue;
use crate::grade::escape::visible_path;
use crate::grade::judge::compare::Comparison;
use crate::grade::judge::difference::Difference;
use crate::grade::judge::free::rule::Example;
use crate::grade::program::Invocation;
use crate::grade::reading::MAX_TEXT_BYTES;
use crate::grade::run::contents::Contents;
use crate::grade::run::ending::{Ending, Limits};
use crate::grade::run::recording::Setup;
use crate::grade::settings::Grading;

/// The comparison where a handout does not show how to write a result. Any way that is right to two
/// decimals passes.
pub const UNPUBLISHED: Comparison = Comparison::within(0.005);
/// The comparison for a handout's own run. The noise of a single-precision float is a slip there.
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
    /// The rule that the case tries, as a sentence.
    pub rule: String,
    /// The lines that its rule decides. A program that fails on any other line has another mistake.
    pub subjects: &'static [Subject],
    /// Whether it tries one of several limits on the answers, which all decide between the same
    /// lines.
    pub is_limit: bool,
    pub comparison: Comparison,
    /// Whether its questions must come before their answers, which only a run at a terminal shows.
    pub checks_order: bool,
    /// Whether a student is shown only its name and its verdict.
    pub is_hidden: bool,
    pub arguments: Vec<String>,
    /// The files that are given in this case alone.
    pub files: Contents,
    /// The files of its script, or else of its arguments, and of its expected output. A built-in case has neither.
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
    /// Whether its script had no last line end, and was given one.
    pub has_added_line_end: bool,
    /// The script and the expected output. Until the reference has run, the output is the output
    /// file's.
    pub dialogue: Dialogue,
}

impl Case {
    /// Makes a handout's case. The answers are separated by spaces, and `_` is a space within one.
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

    /// What the teacher's own programs are given for this case.
    pub fn models_invocation<'a>(&'a self, input: &'a str, grading: &'a Grading) -> Invocation<'a> {
        Invocation {
            input,
            arguments: &self.arguments,
            files: &self.files,
            limits: Limits {
                confinement: &grading.confinement,
                time: grading.timeout,
                output_bytes: MAX_TEXT_BYTES,
            },
            checked_files: &grading.checked_files,
            checks_stderr: grading.checks_errors(),
            lists_changed_files: true,
            setup: Setup::BothStreams,
        }
    }

    pub fn accepts(&self, ending: &Ending) -> bool {
        self.comparison.accepts(ending, self.dialogue.exit_status)
    }

    pub fn example(&self) -> Example<'_> {
        Example {
            dialogue: &self.dialogue,
            arguments: &self.arguments,
            is_hidden: self.is_hidden,
        }
    }

    /// Whether the reference was seen to read its answers one by one.
    pub fn has_a_known_order(&self) -> bool {
        self.dialogue
            .order()
            .is_some_and(|turns| !turns.is_uncertain)
    }

    /// The name that an error calls the case by.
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
