//! Runs a program that speaks in its own words on one case, and has its results judged.

use anyhow::Result;

use super::examiner::{outcome, students_invocation};
use crate::grade::cases::case::Case;
use crate::grade::judge::fault::{FailedRun, Fault};
use crate::grade::judge::free::ResultJudge;
use crate::grade::judge::free::rule::FreeWording;
use crate::grade::judge::{Judgement, binary_difference};
use crate::grade::program::{Invocation, Program};
use crate::grade::reading::is_text;
use crate::grade::results::{Outcome, Verdict};
use crate::grade::run::ending::Ending;
use crate::grade::run::observed::Run;
use crate::grade::run::recording::{Pace, Setup};
use crate::grade::settings::Grading;

pub struct FreeExaminer<'a> {
    program: &'a Program,
    case: &'a Case,
    grading: &'a Grading,
    results: ResultJudge<'a>,
}

impl<'a> FreeExaminer<'a> {
    pub fn new(
        program: &'a Program,
        case: &'a Case,
        grading: &'a Grading,
        rule: &'a FreeWording,
    ) -> Self {
        let results = ResultJudge::new(rule, case.example(grading));
        Self {
            program,
            case,
            grading,
            results,
        }
    }

    /// Types the case and judges it. A program that reads on after the last answer may be holding its
    /// window open or reading to the end, so it may pass with an empty line or without one.
    pub fn try_case(&self) -> Result<Outcome> {
        let turns = self.case.dialogue.turns.as_ref();
        let model_reads_to_the_end = turns.is_some_and(|turns| turns.input_ended_at.is_some());
        let (first, run) = self.try_with(!model_reads_to_the_end)?;
        if first.is_pass() || run.turns.further_reads().next().is_none() || is_endless(&run) {
            return Ok(first);
        }
        let (second, _) = self.try_with(model_reads_to_the_end)?;
        if second.is_pass()
            || (first.verdict == Verdict::Crash && second.verdict == Verdict::WrongOutput)
        {
            return Ok(second);
        }
        Ok(first)
    }

    /// Types the case. A failure that may come from typing too soon is confirmed by a slower typist.
    fn try_with(&self, adds_an_empty_line: bool) -> Result<(Outcome, Run)> {
        let invocation = Invocation {
            setup: Setup::Replies { adds_an_empty_line },
            ..students_invocation(self.case, self.grading)
        };
        let mut run = self.program.run(invocation, Pace::Quick)?;
        let mut outcome = self.judge(&run);
        if !outcome.is_pass() && run.turns.is_uncertain && !is_endless(&run) {
            run = self.program.run(invocation, Pace::Prompted)?;
            outcome = self.judge(&run);
        }
        Ok((outcome, run))
    }

    fn judge(&self, run: &Run) -> Outcome {
        let expected = &self.case.dialogue;
        let has_thrown = self.grading.checks_errors() && run.has_thrown() && !expected.throws;
        let ends_well = self.case.accepts(&run.ending) && !has_thrown;
        let mut faults = Vec::new();
        if !ends_well {
            faults.push(Fault::Run(FailedRun::new(run, None)));
        }
        faults.extend(self.results.output(run).map(Fault::Result));
        for (index, name) in self.grading.checked_outputs().into_iter().enumerate() {
            faults.extend(self.fault_in_file(index, name, run));
        }
        // A fault that leaves no doubt is the one to tell.
        faults.sort_by_key(|fault| fault.doubtful_result().is_some());
        let judgement = Judgement {
            fault: faults.into_iter().next(),
            ..Judgement::default()
        };
        outcome(
            judgement.with_errors_of(run, expected),
            ends_well,
            self.grading,
        )
    }

    fn fault_in_file(&self, index: usize, name: String, run: &Run) -> Option<Fault> {
        let is_stderr = index == self.grading.checked_files.len();
        match (&self.case.dialogue.files[index], &run.files[index]) {
            (None, None) => None,
            (Some(_), None) => Some(Fault::MissingFile(name)),
            (None, Some(_)) => Some(Fault::UnwantedFile(name)),
            (Some(expected), Some(got)) if !is_text(expected) => {
                let mut mismatch = binary_difference(expected, got)?;
                mismatch.file = Some(name);
                Some(Fault::InFile(mismatch))
            }
            (Some(expected), Some(got)) => {
                if is_stderr && got.trim_ascii().is_empty() && !expected.trim_ascii().is_empty() {
                    return Some(Fault::NoErrorMessage);
                }
                self.results.file(&name, expected, got).map(Fault::Result)
            }
        }
    }
}

fn is_endless(run: &Run) -> bool {
    matches!(run.ending, Ending::TimedOut(_) | Ending::TooMuchOutput(_))
}
