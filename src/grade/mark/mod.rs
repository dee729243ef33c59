//! One submission's way to its mark: its program is planned, built, and run on every case.

mod examiner;
mod free;
mod notes;
mod questions;

use anyhow::Result;

use self::examiner::Examiner;
use self::free::FreeExaminer;
use super::cases::Suite;
use super::cases::case::Case;
use super::escape::visible_path;
use super::judge::fault::Misreading;
use super::out_folder::decisions::{Decision, Decisions};
use super::program::{Plan, Program};
use super::results::finding::Question;
use super::results::grade::Grade;
use super::results::{Mark, Outcome, Verdict};
use super::submissions::Submission;
use super::submissions::choice::Choice;
use super::submissions::plan::plan;
use crate::parallel::map_in_order;

/// Marks the submission in the one exercise, or in each task of a lab.
pub fn grade<'a>(
    mut submission: Submission,
    suites: &'a [Suite],
    decisions: &Decisions,
    threads: usize,
) -> Grade<'a> {
    let mut for_the_lab = Decision::default();
    if suites[0].grading.task.is_some() {
        for_the_lab = decisions.on(&submission.name, None);
        let named = |suite: &Suite| {
            decisions
                .on(&submission.name, suite.grading.task_name())
                .file
        };
        submission.named_by_hand = suites.iter().map(named).collect();
    }
    let mut marks = Vec::new();
    for suite in suites {
        let mut decision = decisions.on(&submission.name, suite.grading.task_name());
        decision.error = decision.error.or(for_the_lab.error.clone());
        let mut mark = Grader { suite, threads }.mark(submission.clone(), decision);
        mark.is_settled |= for_the_lab.points.is_some();
        marks.push(mark);
    }
    Grade {
        submission,
        marks,
        decision: for_the_lab,
    }
}

struct Grader<'a> {
    suite: &'a Suite<'a>,
    /// How many of one program's cases run at once.
    threads: usize,
}

impl<'a> Grader<'a> {
    fn mark(&self, mut submission: Submission, mut decision: Decision) -> Mark<'a> {
        let (grading, wanted) = (self.suite.grading, &self.suite.wanted);
        match decision.file.clone() {
            None => submission = submission.with_a_choice(grading, wanted),
            Some(file) => match submission.clone().with_this_file(&file, grading) {
                Ok(chosen) => submission = chosen,
                Err(error) => decision.refuse(&error.to_string()),
            },
        }
        let mut mark = Mark::new(submission, self.suite);
        mark.decision = decision;
        let mut replaced = Vec::new();
        let mut question = match self.build_and_run(&mut mark, &mut replaced) {
            Ok(question) => question,
            Err(error) => {
                let mut cause = format!("{error:#}");
                if mark.submission.temporary_folder.is_some() {
                    cause = cause.replace(&visible_path(&mark.submission.path), mark.name());
                }
                Some(Question::GraderFailed(cause))
            }
        };
        // What is out of reach may be why it fails, but casts no doubt on a full mark.
        if let Some(error) = mark.submission.error.clone()
            && (question.is_some() || mark.verdict() != Verdict::Pass)
            && mark.decision.error.is_none()
        {
            question = Some(Question::OutOfReach(error));
        }
        mark.notes = notes::on(&mark, replaced);
        match question {
            Some(question) => {
                mark.give_up(Verdict::NotGraded);
                mark.questions = vec![question];
            }
            None => mark.questions = questions::about_the_work(&mark),
        }
        mark.is_settled = mark.decision.points.is_some() && mark.decision.error.is_none();
        mark
    }

    /// Builds the program and runs every case. It fails only if the grader itself cannot go on.
    fn build_and_run(
        &self,
        mark: &mut Mark,
        replaced: &mut Vec<String>,
    ) -> Result<Option<Question>> {
        let (suite, submission) = (self.suite, &mark.submission);
        if let Some(error) = &mark.decision.error {
            return Ok(Some(Question::BadRow(error.clone())));
        }
        match &submission.choice {
            Choice::One(_) => {}
            Choice::Nothing => {
                mark.give_up(Verdict::Missing);
                return Ok(None);
            }
            Choice::Tie(files) if files.len() == 1 => {
                return Ok(Some(Question::WhichTask(files[0].clone())));
            }
            Choice::Tie(files) => return Ok(Some(Question::Tie(files.clone()))),
        }
        let mut plan = plan(
            submission,
            &suite.supplies,
            suite.wanted.given_main.as_ref(),
            suite.grading,
        )?;
        let folder = plan.recipe.working_folder();
        plan.contents.leave_out(|name, _| {
            name.strip_prefix(folder)
                .is_ok_and(|name| suite.built_files.contains(name))
        });
        *replaced = plan.replaced.clone();
        self.run_plan(plan.clone(), mark)?;
        questions::about_the_run(mark, &plan, |other_plan| {
            let mut other = Mark::new(mark.submission.clone(), suite);
            self.run_plan(other_plan, &mut other)?;
            Ok(other.passed().unwrap_or(0))
        })
    }

    fn run_plan(&self, plan: Plan, mark: &mut Mark) -> Result<()> {
        let grading = self.suite.grading;
        let program = match Program::build(plan, grading.for_building())? {
            Ok(program) => program,
            Err(messages) => {
                mark.give_up(Verdict::BuildFailed);
                mark.build_errors = Some(messages);
                return Ok(());
            }
        };
        let cases = Vec::from_iter(&self.suite.cases);
        mark.outcomes = self.run_cases(&program, &cases, grading.terminal)?;
        let is_piped = !grading.terminal && !grading.comparing.is_any_wording();
        if is_piped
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
