//! One submission's way to its mark: its program is planned, built, and run on every case.

mod examiner;
mod free;

use anyhow::{Result, bail, ensure};

use self::examiner::Examiner;
use self::free::FreeExaminer;
use super::cases::Suite;
use super::escape::visible_path;
use super::judge::fault::Misreading;
use super::program::Program;
use super::results::grade::Grade;
use super::results::{Mark, Outcome, Verdict};
use super::submissions::Submission;
use super::submissions::choice::Choice;
use super::submissions::plan::plan;
use crate::grade::quote::listed;
use crate::parallel::map_in_order;

/// Marks the submission in the one exercise, or in each task of a lab.
pub fn grade<'a>(submission: Submission, suites: &'a [Suite], threads: usize) -> Grade<'a> {
    let mark = |suite| Grader { suite, threads }.mark(submission.clone());
    let marks = suites.iter().map(mark).collect();
    Grade { submission, marks }
}

struct Grader<'a> {
    suite: &'a Suite<'a>,
    /// How many of one program's cases run at once.
    threads: usize,
}

impl<'a> Grader<'a> {
    fn mark(&self, submission: Submission) -> Mark<'a> {
        let mut mark = Mark {
            submission: submission.with_a_choice(self.suite.grading, &self.suite.wanted),
            suite: self.suite,
            outcomes: Vec::new(),
            recipe: Err(String::new()),
            replaced: Vec::new(),
            needed_a_terminal: false,
        };
        if let Err(error) = self.build_and_run(&mut mark) {
            let mut cause = format!("{error:#}");
            if mark.submission.temporary_folder.is_some() {
                cause = cause.replace(&visible_path(&mark.submission.path), mark.name());
            }
            mark.give_up(Verdict::NotGraded, cause);
        }
        // What is out of reach may be why it fails, but casts no doubt on a full mark.
        if let Some(error) = mark.submission.error.clone()
            && mark.verdict() != Verdict::Pass
        {
            mark.give_up(Verdict::NotGraded, error);
        }
        mark
    }

    /// Builds the program and runs every case. An error is never the student's fault.
    fn build_and_run(&self, mark: &mut Mark) -> Result<()> {
        let (grading, suite, submission) = (self.suite.grading, self.suite, &mark.submission);
        match &submission.choice {
            Choice::One(_) => {}
            Choice::Nothing => {
                mark.give_up(Verdict::Missing, "nothing to run".to_owned());
                return Ok(());
            }
            Choice::Tie(files) => {
                let names = listed(files.iter().map(|file| submission.name_of(file)).collect());
                ensure!(files.len() > 1, "no name tells which task {names} is for");
                bail!("no name decides between {names}, so --main must name one")
            }
        }
        let plan = plan(
            submission,
            &suite.supplies,
            suite.wanted.given_main.as_ref(),
            grading,
        )?;
        mark.replaced = plan.replaced.clone();
        let program = match Program::build(plan, grading.for_building())? {
            Ok(program) => program,
            Err(messages) => {
                mark.give_up(Verdict::BuildFailed, messages);
                return Ok(());
            }
        };
        mark.outcomes = self.run_cases(&program, grading.terminal)?;
        if !grading.terminal
            && !grading.comparing.is_any_wording()
            && let Some((case, run)) =
                examiner::shortest_broken_run(&suite.cases, &mut mark.outcomes)
        {
            run.misreading = Examiner::new(&program, case, grading, true).misreading(run);
            if run.misreading == Some(Misreading::LosesPipedInput) && !grading.comparing.is_strict()
            {
                mark.outcomes = self.run_cases(&program, true)?;
                mark.needed_a_terminal = true;
            }
        }
        mark.recipe = Ok(program.recipe);
        Ok(())
    }

    fn run_cases(&self, program: &Program, is_typed: bool) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        map_in_order(
            &self.suite.cases,
            self.threads,
            |case| match &self.suite.free_wording {
                Some(rule) => FreeExaminer::new(program, case, self.suite.grading, rule).try_case(),
                None => Examiner::new(program, case, self.suite.grading, is_typed).try_case(),
            },
            |outcome| {
                outcomes.push(outcome?);
                Ok(())
            },
        )?;
        Ok(outcomes)
    }
}
