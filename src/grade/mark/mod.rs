//! One submission's way to its mark: its programs are built and tried, and one of them counts.

mod examiner;
mod schedule;

use anyhow::Result;

use self::examiner::Examiner;
use super::cases::Suite;
use super::options::Options;
use super::program::Program;
use super::program::source::Source;
use super::results::{Attempt, Mark, Outcome, Verdict};
use super::submissions::Submission;
use super::submissions::programs::{MAX_TRIED, Rank};

pub struct Grader<'a> {
    pub options: &'a Options,
    pub suite: &'a Suite,
    /// How many of one program's cases run at once.
    pub threads: usize,
}

impl<'a> Grader<'a> {
    pub fn mark(&self, submission: &'a Submission) -> Mark<'a> {
        let mut attempts = Vec::new();
        for source in submission.programs.iter().take(MAX_TRIED) {
            let attempt = match self.build_and_try(submission, source) {
                Ok(attempt) => attempt,
                Err(error) => self.not_run(Some(source), Verdict::NotGraded, &format!("{error:#}")),
            };
            let passes_all = attempt.verdict() == Verdict::Pass;
            attempts.push(attempt);
            if passes_all {
                break;
            }
        }
        if attempts.is_empty() {
            attempts.push(match &submission.error {
                Some(error) => self.not_run(None, Verdict::NotGraded, error),
                None => self.not_run(None, Verdict::Missing, "nothing to run"),
            });
        }
        let rank = |source| Rank::of(source, &self.suite.file_stem);
        let is_tie =
            matches!(&submission.programs[..], [first, second, ..] if rank(first) == rank(second));
        let mut best = 0;
        for (index, attempt) in attempts.iter().enumerate() {
            if is_tie && attempt.merit() > attempts[best].merit() {
                best = index;
            }
        }
        Mark {
            submission,
            suite: self.suite,
            options: self.options,
            attempt: attempts.remove(best),
            other_attempts: attempts,
            is_tie,
        }
    }

    /// Builds one program and runs every case. An error is never the student's fault.
    fn build_and_try(&self, submission: &Submission, source: &'a Source) -> Result<Attempt<'a>> {
        let (options, suite, folder) = (self.options, self.suite, submission.folder());
        let mut contents = submission.own_files(source)?;
        contents.overlay(&suite.supplies, source.file.strip_prefix(folder)?);
        let program =
            match Program::build(source, folder, contents, options.build_flags.as_deref())? {
                Ok(program) => program,
                Err(failure) => {
                    return Ok(self.not_run(Some(source), Verdict::BuildFailed, &failure));
                }
            };
        let examiner = |case| Examiner::new(&program, case, suite, options);
        let mut outcomes =
            schedule::try_cases(&suite.cases, self.threads, |case| examiner(case).try_case())?;
        if !options.terminal
            && let Some((case, run)) = examiner::shortest_broken_run(&suite.cases, &mut outcomes)
        {
            run.input_trouble = examiner(case).input_trouble(run);
        }
        Ok(Attempt {
            source: Some(source),
            outcomes,
            recipe: Some(program.recipe),
        })
    }

    fn not_run(&self, source: Option<&'a Source>, verdict: Verdict, reason: &str) -> Attempt<'a> {
        let outcome = |_| Outcome::NotRun(verdict, reason.to_owned());
        Attempt {
            source,
            outcomes: self.suite.cases.iter().map(outcome).collect(),
            recipe: None,
        }
    }
}
