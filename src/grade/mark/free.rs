//! Runs a program that speaks in its own words on one case, and has its results judged.

use anyhow::Result;

use super::examiner::{outcome, students_runner};
use crate::grade::cases::case::Case;
use crate::grade::judge::Judgement;
use crate::grade::judge::checked::{self, Checked, Output};
use crate::grade::judge::fault::{FailedRun, Fault};
use crate::grade::judge::free::ResultJudge;
use crate::grade::judge::free::rule::FreeWording;
use crate::grade::program::Program;
use crate::grade::results::Outcome;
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

    /// Types the case and judges it.
    pub fn try_case(&self) -> Result<Outcome> {
        let turns = self.case.dialogue.turns.as_ref();
        let model_reads_to_the_end = turns.is_some_and(|turns| turns.input_ended_at.is_some());
        let mut runner = students_runner(self.program, self.case, self.grading);
        runner.invocation.setup = Setup::Replies {
            adds_an_empty_line: !model_reads_to_the_end,
        };
        let run = runner.typed(&[Pace::Quick, Pace::Prompted], |run| {
            self.judge(run).is_pass()
        })?;
        Ok(self.judge(&run))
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
        for checked in checked::pairs(self.grading.checked_outputs(), expected, run) {
            faults.extend(self.fault_in_file(checked));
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

    fn fault_in_file(&self, checked: Checked) -> Option<Fault> {
        match checked {
            Checked::Wrong(fault) => Some(*fault),
            Checked::Texts {
                output,
                expected,
                got,
            } => {
                if output == Output::Stderr
                    && got.trim_ascii().is_empty()
                    && !expected.trim_ascii().is_empty()
                {
                    return Some(Fault::NoErrorMessage);
                }
                self.results
                    .file(output.name(), expected, got)
                    .map(Fault::Result)
            }
        }
    }
}
