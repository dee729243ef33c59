//! Runs a program that speaks in its own words on every case, and has its results judged.

use anyhow::Result;

use super::examiner::{outcome, students_runner};
use crate::grade::cases::Suite;
use crate::grade::cases::case::Case;
use crate::grade::judge::Judgement;
use crate::grade::judge::checked::{self, Checked, Output};
use crate::grade::judge::fault::{FailedRun, Fault};
use crate::grade::judge::free::attempt::Attempt;
use crate::grade::judge::free::rule::FreeWording;
use crate::grade::judge::free::source::Source;
use crate::grade::judge::free::{WrongResult, verdicts};
use crate::grade::program::Program;
use crate::grade::results::Outcome;
use crate::grade::run::observed::Run;
use crate::grade::run::recording::{Pace, Setup};
use crate::grade::settings::Errors;
use crate::parallel::map_in_order;

pub struct FreeExaminer<'a> {
    program: &'a Program,
    suite: &'a Suite<'a>,
    rule: &'a FreeWording,
    source: Source,
}

impl<'a> FreeExaminer<'a> {
    pub fn new(program: &'a Program, suite: &'a Suite, rule: &'a FreeWording) -> Self {
        // The source is needed only to tell computed words from wording.
        let mut source = Source::default();
        if rule.has_words {
            source = Source::new(&program.source_text());
        }
        Self {
            program,
            suite,
            rule,
            source,
        }
    }

    /// Types every case, and then judges them together.
    pub fn try_cases(&self, threads: usize) -> Result<Vec<Outcome>> {
        let indices = Vec::from_iter(0..self.suite.cases.len());
        let (mut runs, mut attempts) = (Vec::new(), Vec::new());
        map_in_order(
            &indices,
            threads,
            |&index| self.observe(index),
            |observed| {
                let (run, attempt) = observed?;
                runs.push(run);
                attempts.push(attempt);
                Ok(())
            },
        )?;
        let mut outcomes = Vec::new();
        for ((case, run), wrong) in self
            .suite
            .cases
            .iter()
            .zip(runs)
            .zip(verdicts::judge(&attempts))
        {
            outcomes.push(self.outcome(case, &run, wrong));
        }
        Ok(outcomes)
    }

    fn observe(&self, index: usize) -> Result<(Run, Attempt<'a>)> {
        let case = &self.suite.cases[index];
        let turns = case.dialogue.turns.as_ref();
        let model_reads_to_the_end = turns.is_some_and(|turns| turns.input_ended_at.is_some());
        let mut runner = students_runner(self.program, case, self.suite.grading);
        runner.invocation.setup = Setup::Replies {
            adds_an_empty_line: !model_reads_to_the_end,
        };
        let read = |run: &Run| Attempt::of(self.rule, index, &case.dialogue, run, &self.source);
        let is_good =
            |run: &Run| self.ends_well(case, run) && read(run).has_each_result_in_its_reply();
        let run = runner.typed(&[Pace::Quick, Pace::Prompted], is_good)?;
        let attempt = read(&run);
        Ok((run, attempt))
    }

    /// Whether the run ended as it may. The exit status counts only under `--check-errors`.
    fn ends_well(&self, case: &Case, run: &Run) -> bool {
        let has_thrown = run.has_thrown() && !case.dialogue.throws;
        match self.suite.grading.errors {
            Errors::Ignored => run.ending.has_a_status(),
            Errors::Fail => run.ending.has_a_status() && !has_thrown,
            Errors::Compared => case.accepts(&run.ending) && !has_thrown,
        }
    }

    fn outcome(&self, case: &Case, run: &Run, wrong: Option<WrongResult>) -> Outcome {
        let (ends_well, mut faults) = (self.ends_well(case, run), Vec::new());
        if !ends_well {
            faults.push(Fault::Run(FailedRun::new(run, None)));
        }
        for checked in checked::pairs(self.rule.outputs.clone(), &case.dialogue, run) {
            match checked {
                Checked::Wrong(fault) => faults.push(*fault),
                Checked::Texts {
                    output: Output::Stderr,
                    expected,
                    got,
                } if got.trim_ascii().is_empty() && !expected.trim_ascii().is_empty() => {
                    faults.push(Fault::NoErrorMessage)
                }
                Checked::Texts { .. } => {}
            }
        }
        faults.extend(wrong.map(Fault::Result));
        let judgement = Judgement {
            fault: faults.into_iter().next(),
            ..Judgement::default()
        };
        outcome(
            judgement.with_errors_of(run, &case.dialogue),
            ends_well,
            self.suite.grading,
        )
    }
}
