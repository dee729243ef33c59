//! Compares what a program did with what was expected. It starts no process and writes no prose.

mod alignment;
mod characters;
pub mod checked;
pub mod compare;
pub mod difference;
mod drawing;
pub mod fault;
pub mod free;
mod names;
pub mod numbers;
mod order;
mod symbols;
mod trail;
mod wording;

use std::cell::OnceCell;
use std::collections::HashSet;

use bstr::ByteSlice;

use self::alignment::{Pair, align};
use self::checked::{Checked, Output};
use self::compare::Comparison;
use self::difference::Difference;
use self::fault::{FailedRun, Fault};
use self::numbers::without_digits;
use self::symbols::Alphabet;
pub use self::symbols::Rules;
use self::trail::Trail;
use self::wording::Matcher;
use super::dialogue::Dialogue;
use super::lines::{count_line_ends, first_line};
use super::run::modules::missing_module_in;
use super::run::observed::Run;
use super::run::refusal::refusal_in;

/// The most different slips that are kept of one output.
const MAX_SLIPS_KEPT: usize = 100;

const KEPT_REFUSAL_BYTES: usize = 1000;

#[derive(Default)]
pub struct Judgement {
    /// The messages that say the right thing in another way, each different one once.
    pub slips: Vec<Difference>,
    /// The first thing wrong that is more than wording.
    pub fault: Option<Fault>,
    /// The end of stderr, unless the fault is a failed run, which holds its own.
    pub last_errors: Vec<u8>,
    /// The line of a failed run that suggests that it was refused something.
    pub refusal: Option<Vec<u8>>,
    /// The module or package that a failed run did not find.
    pub missing_module: Option<String>,
}

impl Judgement {
    /// Adds what the run's error output tells.
    pub fn with_errors_of(mut self, run: &Run, expected: &Dialogue) -> Self {
        if run.stderr.is_some() && !matches!(self.fault, Some(Fault::Run(_))) {
            self.last_errors = run.last_errors();
        }
        if self.fault.is_some() && refusal_in(&expected.output).is_none() {
            self.refusal = refusal_in(run.errors())
                .or(refusal_in(&run.stdout))
                .map(|line| line[line.len().saturating_sub(KEPT_REFUSAL_BYTES)..].to_vec());
        }
        if self.fault.is_some() && missing_module_in(&expected.output).is_none() {
            self.missing_module =
                missing_module_in(run.errors()).or_else(|| missing_module_in(&run.stdout));
        }
        self
    }
}

/// Judges the runs of one case.
pub struct Judge<'a> {
    expected: &'a Dialogue,
    comparison: Comparison,
    rules: Rules,
    /// Whether two lines that are joined into one are a mismatch, as they are in a checked file.
    keeps_lines_apart: bool,
    /// The matcher of messages. It is made when it is first needed, which for a right program is
    /// never.
    matcher: OnceCell<Matcher<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(expected: &'a Dialogue, comparison: Comparison, rules: Rules) -> Self {
        Self {
            expected,
            comparison,
            rules,
            keeps_lines_apart: false,
            matcher: OnceCell::new(),
        }
    }

    /// Judges what was printed and how the run ended.
    pub fn text(&self, run: &Run) -> Judgement {
        let mut judgement = Judgement::default();
        let mismatch;
        (judgement.slips, mismatch) = self.differences(&run.stdout);
        if mismatch.is_some()
            || !self
                .comparison
                .accepts(&run.ending, self.expected.exit_status)
        {
            judgement.fault = Some(Fault::Run(FailedRun::new(run, mismatch)));
        }
        judgement
    }

    /// Judges the output, and then these other outputs by the same rules.
    pub fn whole(&self, run: &Run, outputs: Vec<Output>) -> Judgement {
        let mut judgement = self.text(run);
        for checked in checked::pairs(outputs, self.expected, run) {
            match checked {
                Checked::Wrong(fault) => {
                    judgement.fault.get_or_insert(*fault);
                }
                Checked::Texts {
                    output,
                    expected,
                    got,
                } => {
                    let (slips, mismatch) = self.differences_in(&output, expected, got, run);
                    judgement.slips.extend(slips);
                    match &mut judgement.fault {
                        Some(Fault::Run(run)) if output == Output::Stderr => {
                            run.in_stderr = mismatch.map(Box::new);
                        }
                        Some(_) => {}
                        None => judgement.fault = mismatch.map(Fault::InFile),
                    }
                }
            }
        }
        judgement.with_errors_of(run, self.expected)
    }

    /// The slips and the mismatch in a checked file or in stderr.
    fn differences_in(
        &self,
        output: &Output,
        expected: &[u8],
        got: &[u8],
        run: &Run,
    ) -> (Vec<Difference>, Option<Difference>) {
        let dialogue = Dialogue {
            input: self.expected.input.clone(),
            output: expected.to_vec(),
            ..Dialogue::default()
        };
        let mut judge = Judge::new(&dialogue, self.comparison, Rules::Own);
        judge.keeps_lines_apart = *output != Output::Stderr;
        let (mut slips, mut mismatch) = judge.differences(got);
        for difference in slips.iter_mut().chain(&mut mismatch) {
            difference.file = Some(output.name().to_owned());
            // A line's number also counts the frames of a trace, which are not compared.
            if *output == Output::Stderr
                && got != run.errors()
                && let Some(at) = run.errors().rfind(&difference.got)
            {
                difference.line_number = count_line_ends(&run.errors()[..at]) + 1;
            }
        }
        (slips, mismatch)
    }

    /// The slips of wording, and the first difference that is more than that.
    pub fn differences(&self, got: &[u8]) -> (Vec<Difference>, Option<Difference>) {
        let output = &self.expected.output;
        let Some(unequal) = self.comparison.first_unequal_lines(output, got) else {
            return (Vec::new(), None);
        };
        let wrong_drawing = match self.rules {
            Rules::Own => drawing::first_missing(self.expected, got),
            Rules::Handout => None,
        };
        let is_before_it = |pair: &Pair| pair.expected.start < wrong_drawing.unwrap_or(usize::MAX);
        let (mut slips, mut seen) = (Vec::new(), HashSet::new());
        let mut trail = Trail::new(self.expected, got);
        let unsaid = align(self.matcher(), output, got, |pair| {
            if !is_before_it(&pair) {
                return;
            }
            trail.follow(&pair);
            let (_, said) = pair.texts(output, got);
            if slips.len() < MAX_SLIPS_KEPT
                && self.is_slip(&pair, got)
                && seen.insert((pair.expected_keys.clone(), without_digits(said)))
            {
                slips.push(pair);
            }
        });
        let mismatch = match unsaid {
            Some(pair) if is_before_it(&pair) && trail.confirms(&pair) => Some(pair),
            None if wrong_drawing.is_none() => None,
            pair => trail.first_unequal_lines(self.comparison).or(pair),
        };
        match &mismatch {
            Some(mismatch) => slips.retain(|slip| !self.is_part_of(slip, mismatch, got)),
            // Punctuation alone makes no message, so its slips are found by line.
            None if slips.is_empty() => slips.push(Pair::of_lines(unequal)),
            None => {}
        }
        let slips = slips
            .iter()
            .map(|slip| Difference::of_slip(slip, mismatch.as_ref(), self.expected, got))
            .collect();
        (slips, mismatch.map(|pair| trail.end_at(&pair)))
    }

    /// Whether the slip reaches into the mismatch, or is only the space that leads up to it.
    fn is_part_of(&self, slip: &Pair, mismatch: &Pair, output: &[u8]) -> bool {
        let (expected, got) = slip.texts(&self.expected.output, output);
        let has_the_same_words =
            first_line(expected).trim_ascii_end() == first_line(got).trim_ascii_end();
        slip.expected.end > mismatch.expected.start
            || slip.got.end > mismatch.got.start
            || (slip.got.end == mismatch.got.start && has_the_same_words)
    }

    fn matcher(&self) -> &Matcher<'a> {
        self.matcher.get_or_init(|| Matcher {
            alphabet: Alphabet::new(&self.expected.input, &self.expected.output, self.rules),
            tolerance: self.comparison.wording_tolerance,
            keeps_lines_apart: self.keeps_lines_apart,
        })
    }

    fn is_slip(&self, pair: &Pair, output: &[u8]) -> bool {
        let (expected, got) = pair.texts(&self.expected.output, output);
        let is_last = pair.got.end == output.len();
        if is_last || (expected.ends_with(b"\n") && got.ends_with(b"\n")) {
            return self.comparison.first_unequal_lines(expected, got).is_some();
        }
        !self.comparison.is_same_text(expected, got)
    }
}
