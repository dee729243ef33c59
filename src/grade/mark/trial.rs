//! Builds one program of a submission's, and runs it on every case.

use anyhow::Result;

use super::examiner::{self, Examiner};
use super::free::FreeExaminer;
use crate::grade::cases::Suite;
use crate::grade::cases::case::Case;
use crate::grade::judge::fault::Misreading;
use crate::grade::program::{Plan, Program};
use crate::grade::results::{Mark, Outcome, Verdict};
use crate::grade::submissions::Submission;
use crate::grade::submissions::plan::plan;
use crate::parallel::map_in_order;

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub suite: &'a Suite<'a>,
    /// How many of one program's cases run at once.
    pub threads: usize,
}

impl Trial<'_> {
    /// Plans the submission's chosen program, without what the model's build makes.
    pub fn plan(&self, submission: &Submission) -> Result<Plan> {
        let suite = self.suite;
        let given_main = suite.wanted.given_main.as_ref();
        let mut plan = plan(submission, &suite.supplies, given_main, suite.grading)?;
        let folder = plan.recipe.working_folder();
        plan.contents.leave_out(|name, _| {
            name.strip_prefix(folder)
                .is_ok_and(|name| suite.built_files.contains(name))
        });
        Ok(plan)
    }

    /// Counts the cases that another plan for this submission passes.
    pub fn passed_with(&self, plan: Plan, submission: &Submission) -> Result<usize> {
        let mut mark = Mark::new(submission.clone(), self.suite);
        self.run_plan(plan, &mut mark)?;
        Ok(mark.passing_cases())
    }

    /// Gives the mark its outcomes. It fails only if the grader itself cannot go on.
    pub fn run_plan(&self, plan: Plan, mark: &mut Mark) -> Result<()> {
        let grading = self.suite.grading;
        let program = match Program::build(plan, grading.for_building())? {
            Ok(program) => program,
            Err(messages) => {
                mark.give_up(Verdict::BuildFailed);
                mark.build_errors = Some(messages);
                return Ok(());
            }
        };
        if let Some(rule) = &self.suite.free_wording {
            mark.outcomes =
                FreeExaminer::new(&program, self.suite, rule).try_cases(self.threads)?;
            mark.recipe = Some(program.recipe);
            return Ok(());
        }
        let cases = Vec::from_iter(&self.suite.cases);
        mark.outcomes = self.run_cases(&program, &cases, grading.terminal)?;
        if !grading.terminal
            && self.loses_piped_input(&program, &mut mark.outcomes)
            && !grading.comparing.is_strict()
        {
            let results = cases.into_iter().zip(&mut mark.outcomes);
            let (failed, places): (Vec<_>, Vec<_>) =
                results.filter(|(_, outcome)| !outcome.is_pass()).unzip();
            for (place, typed) in places
                .into_iter()
                .zip(self.run_cases(&program, &failed, true)?)
            {
                *place = typed;
            }
            mark.needed_a_terminal = true;
        }
        mark.recipe = Some(program.recipe);
        Ok(())
    }

    /// Whether any broken run gets further at a terminal. It notes each cause that it finds.
    fn loses_piped_input(&self, program: &Program, outcomes: &mut [Outcome]) -> bool {
        for (case, run) in examiner::broken_runs(&self.suite.cases, outcomes) {
            run.misreading = Examiner::new(program, case, self.suite.grading, true).misreading(run);
            if run.misreading == Some(Misreading::LosesPipedInput) {
                return true;
            }
        }
        false
    }

    fn run_cases(
        &self,
        program: &Program,
        cases: &[&Case],
        is_typed: bool,
    ) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        map_in_order(
            cases,
            self.threads,
            |case| Examiner::new(program, case, self.suite.grading, is_typed).try_case(),
            |outcome| {
                outcomes.push(outcome?);
                Ok(())
            },
        )?;
        Ok(outcomes)
    }
}
