//! One submission's way to its mark: its programs are built and tried, and one of them counts.

mod examiner;
mod schedule;

use anyhow::Result;

use self::examiner::Examiner;
use super::cases::Suite;
use super::files::has_stem;
use super::options::Options;
use super::program::Program;
use super::program::source::Source;
use super::results::{Attempt, Mark, Outcome, Verdict};
use super::submissions::Submission;
use super::submissions::copy::add_supplies;
use super::submissions::programs::{MAX_TRIED, Rank};

pub struct Grader<'a> {
    pub options: &'a Options,
    pub suite: &'a Suite,
    /// How many of one program's cases run at once.
    pub threads: usize,
}

impl<'a> Grader<'a> {
    pub fn mark(&self, submission: &'a Submission) -> Mark<'a> {
        let mut attempts = self.try_programs(submission);
        let stem = &self.suite.file_stem;
        let has_source = attempts
            .iter()
            .any(|attempt| !attempt.is_of_an_executable());
        let has_built = attempts.iter().any(is_source_that_built);
        // An executable may be stale, or only a wrapper. It counts if no source builds, unless it
        // scores nothing either, since the compiler's messages then say more.
        let may_count = |attempt: &Attempt| {
            !attempt.is_of_an_executable()
                || !has_source
                || (!has_built && attempt.passed_but_for_wording() > 0)
        };
        let place = |attempt: &Attempt| {
            (
                !may_count(attempt),
                attempt.source.map(|source| Rank::of(source, stem)),
            )
        };
        attempts.sort_by_key(place);
        let is_tie = attempts.len() > 1 && place(&attempts[0]) == place(&attempts[1]);
        let mut best = 0;
        for (index, attempt) in attempts.iter().enumerate() {
            if is_tie && may_count(attempt) && attempt.merit() > attempts[best].merit() {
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

    /// Tries the programs in turn, until one passes every case. There is always an attempt.
    fn try_programs(&self, submission: &'a Submission) -> Vec<Attempt<'a>> {
        let mut attempts = Vec::new();
        for source in submission.programs.iter().take(MAX_TRIED) {
            // Beside source that builds, only one with the exercise's name is worth a note.
            if source.is_executable()
                && attempts.iter().any(is_source_that_built)
                && !has_stem(&source.file, &self.suite.file_stem)
            {
                continue;
            }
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
        attempts
    }

    /// Builds one program and runs every case. An error is never the student's fault.
    fn build_and_try(&self, submission: &Submission, source: &'a Source) -> Result<Attempt<'a>> {
        let (options, suite, folder) = (self.options, self.suite, submission.folder());
        let mut contents = submission.own_files(source)?;
        let file = source.file.strip_prefix(folder)?;
        let replaced = add_supplies(&mut contents, &suite.supplies, &options.check_file, file);
        let program =
            match Program::build(source, folder, contents, options.build_flags.as_deref())? {
                Ok(program) => program,
                Err(failure) => {
                    let attempt =
                        self.not_run(Some(source), Verdict::BuildFailed, failure.message());
                    return Ok(Attempt {
                        replaced,
                        ..attempt
                    });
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
            recipe: Ok(program.recipe),
            replaced,
        })
    }

    fn not_run(&self, source: Option<&'a Source>, verdict: Verdict, reason: &str) -> Attempt<'a> {
        let outcome = |_| Outcome::not_run(verdict);
        Attempt {
            source,
            outcomes: self.suite.cases.iter().map(outcome).collect(),
            recipe: Err(reason.to_owned()),
            replaced: Vec::new(),
        }
    }
}

fn is_source_that_built(attempt: &Attempt) -> bool {
    !attempt.is_of_an_executable() && attempt.verdict() != Verdict::BuildFailed
}
