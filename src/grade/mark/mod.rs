//! One submission's way to its mark: its program is planned, built, and run on every case.

mod examiner;

use anyhow::{Result, bail};

use self::examiner::Examiner;
use super::cases::Suite;
use super::judge::fault::Misreading;
use super::options::Options;
use super::program::Program;
use super::results::{Mark, Outcome, Verdict};
use super::submissions::Submission;
use super::submissions::choice::Choice;
use super::submissions::plan::plan;
use crate::grade::quote::listed;
use crate::parallel::map_in_order;

pub struct Grader<'a> {
    pub options: &'a Options,
    pub suite: &'a Suite,
    /// How many of one program's cases run at once.
    pub threads: usize,
}

impl<'a> Grader<'a> {
    pub fn mark(&self, submission: &'a Submission) -> Mark<'a> {
        let mark = match self.build_and_run(submission) {
            Ok(mark) => mark,
            Err(error) => self.not_run(submission, Verdict::NotGraded, format!("{error:#}")),
        };
        // What is out of reach may be why it fails, but casts no doubt on a full mark.
        match &submission.error {
            Some(error) if mark.verdict() != Verdict::Pass => {
                self.not_run(submission, Verdict::NotGraded, error.clone())
            }
            _ => mark,
        }
    }

    /// Builds the program and runs every case. An error is never the student's fault.
    fn build_and_run(&self, submission: &'a Submission) -> Result<Mark<'a>> {
        let (options, suite) = (self.options, self.suite);
        match &submission.choice {
            Choice::One(_) => {}
            Choice::Nothing => {
                return Ok(self.not_run(submission, Verdict::Missing, "nothing to run".to_owned()));
            }
            Choice::Tie(files) => {
                let names = listed(files.iter().map(|file| submission.name_of(file)).collect());
                bail!("no name decides between {names}, so --main must name one")
            }
        }
        let plan = plan(
            submission,
            &suite.supplies,
            suite.wanted.given_main.as_ref(),
            options,
        )?;
        let replaced = plan.replaced.clone();
        let program = match Program::build(plan, options.for_building())? {
            Ok(program) => program,
            Err(messages) => {
                let mark = self.not_run(submission, Verdict::BuildFailed, messages);
                return Ok(Mark { replaced, ..mark });
            }
        };
        let mut outcomes = self.run_cases(&program, options.terminal)?;
        let mut needed_a_terminal = false;
        if !options.terminal
            && let Some((case, run)) = examiner::shortest_broken_run(&suite.cases, &mut outcomes)
        {
            run.misreading = Examiner::new(&program, case, suite, options, true).misreading(run);
            needed_a_terminal =
                run.misreading == Some(Misreading::LosesPipedInput) && !options.strict;
        }
        if needed_a_terminal {
            outcomes = self.run_cases(&program, true)?;
        }
        Ok(Mark {
            submission,
            suite,
            options,
            outcomes,
            recipe: Ok(program.recipe),
            replaced,
            needed_a_terminal,
        })
    }

    fn run_cases(&self, program: &Program, is_typed: bool) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        map_in_order(
            &self.suite.cases,
            self.threads,
            |case| Examiner::new(program, case, self.suite, self.options, is_typed).try_case(),
            |outcome| {
                outcomes.push(outcome?);
                Ok(())
            },
        )?;
        Ok(outcomes)
    }

    fn not_run(&self, submission: &'a Submission, verdict: Verdict, reason: String) -> Mark<'a> {
        let outcome = |_| Outcome {
            verdict,
            judgement: None,
        };
        Mark {
            submission,
            suite: self.suite,
            options: self.options,
            outcomes: self.suite.cases.iter().map(outcome).collect(),
            recipe: Err(reason),
            replaced: Vec::new(),
            needed_a_terminal: false,
        }
    }
}
