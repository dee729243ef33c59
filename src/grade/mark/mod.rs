//! One submission's way to its mark: its programs are built and tried, and one of them counts.

pub mod examiner;
mod schedule;

use anyhow::Result;

use self::examiner::Examiner;
use super::cases::case::Case;
use super::files::OffLimits;
use super::program::source::Source;
use super::program::{Builder, Built};
use super::results::{Attempt, Conditions, Mark, Obstacle, Outcome, Verdict};
use super::submissions::Submission;

pub struct Grader<'a> {
    pub cases: &'a [Case],
    pub conditions: Conditions<'a>,
    pub builder: Builder<'a>,
    pub off_limits: &'a OffLimits,
    pub examiner: Examiner,
    /// How many of one program's cases run at once.
    pub threads: usize,
}

impl<'a> Grader<'a> {
    pub fn mark(&self, submission: &'a Submission) -> Mark<'a> {
        let mut attempts = Vec::new();
        for source in &submission.programs.sources {
            let attempt = self
                .build_and_try(submission, source)
                .unwrap_or_else(|error| {
                    self.not_run(Some(source), Obstacle::Error(format!("{error:#}")))
                });
            let passes_all = attempt.verdict() == Verdict::Pass;
            attempts.push(attempt);
            if passes_all {
                break;
            }
        }
        let attempt = if !attempts.is_empty() {
            attempts.remove(index_that_counts(submission, &attempts))
        } else if let Some(error) = &submission.error {
            self.not_run(None, Obstacle::Error(error.clone()))
        } else {
            self.not_run(None, Obstacle::NothingToRun)
        };
        Mark {
            submission,
            cases: self.cases,
            conditions: self.conditions,
            attempt,
            other_attempts: attempts,
        }
    }

    /// An error is never the student's fault.
    fn build_and_try(&self, submission: &Submission, source: &'a Source) -> Result<Attempt<'a>> {
        let own_files = submission.own_files(source, self.off_limits)?;
        let program = match self.builder.build(source, submission.folder(), own_files)? {
            Built::Ready(program) => program,
            Built::Failed(failure) => {
                return Ok(self.not_run(Some(source), Obstacle::BuildFailed(failure)));
            }
        };
        let try_case = |case: &Case| self.examiner.try_case(&program, case);
        let mut outcomes = schedule::try_cases(self.cases, self.threads, try_case)?;
        self.examiner
            .look_for_input_trouble(&program, self.cases, &mut outcomes);
        Ok(Attempt {
            source: Some(source),
            outcomes,
            recipe: Some(program.recipe),
        })
    }

    fn not_run(&self, source: Option<&'a Source>, obstacle: Obstacle) -> Attempt<'a> {
        let outcomes = self.cases.iter().map(|_| Outcome::NotRun(obstacle.clone()));
        Attempt {
            source,
            outcomes: outcomes.collect(),
            recipe: None,
        }
    }
}

/// The ranking's choice, or the first of the best where it has none.
fn index_that_counts(submission: &Submission, attempts: &[Attempt]) -> usize {
    let mut best = 0;
    if submission.programs.is_tie {
        for (index, attempt) in attempts.iter().enumerate() {
            if attempt.merit() > attempts[best].merit() {
                best = index;
            }
        }
    }
    best
}
