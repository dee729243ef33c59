//! One submission's way to its mark: its programs are built and tried, and one of them counts.

mod examiner;
mod schedule;

use anyhow::Result;

use self::examiner::Examiner;
use super::cases::Suite;
use super::files::PACKAGES;
use super::options::Options;
use super::program::{BuildFailure, Program};
use super::results::{Attempt, Mark, Outcome, Verdict};
use super::submissions::Submission;
use super::submissions::given::{add_supplies, hides_packages};
use super::submissions::order::{Candidate, Role, Standard};

pub struct Grader<'a> {
    pub options: &'a Options,
    pub suite: &'a Suite,
    /// How many of one program's cases run at once.
    pub threads: usize,
}

impl<'a> Grader<'a> {
    /// Tries the programs in turn, until the one that counts passes every case.
    pub fn mark(&self, submission: &'a Submission) -> Mark<'a> {
        let mut attempts = Vec::new();
        for candidate in &submission.programs {
            // Beside source that builds, only an executable with the exercise's name is worth a note.
            if candidate.role == Role::Executable
                && candidate.rank.has_another_name
                && attempts.iter().any(is_source_that_built)
            {
                continue;
            }
            attempts.push(match self.build_and_try(submission, candidate) {
                Ok(attempt) => attempt,
                Err(error) => {
                    self.not_run(Some(candidate), Verdict::NotGraded, &format!("{error:#}"))
                }
            });
            let (best, _) = choose(&attempts);
            if attempts[best].verdict() == Verdict::Pass {
                break;
            }
        }
        if attempts.is_empty() {
            attempts.push(match &submission.error {
                Some(error) => self.not_run(None, Verdict::NotGraded, error),
                None => self.not_run(None, Verdict::Missing, "nothing to run"),
            });
        }
        let (best, is_tie) = choose(&attempts);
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
    fn build_and_try(
        &self,
        submission: &Submission,
        candidate: &'a Candidate,
    ) -> Result<Attempt<'a>> {
        let (options, suite, folder) = (self.options, self.suite, submission.folder());
        let source = &candidate.source;
        let mut contents = submission.own_files(source)?;
        let file = source.file.strip_prefix(folder)?;
        let has_lost_packages = hides_packages(&contents, &suite.supplies, folder, file);
        let given_main = suite.wanted.given_main.as_ref();
        let (recipe, mut replaced) = add_supplies(
            &mut contents,
            &suite.supplies,
            source,
            folder,
            given_main,
            options,
        )?;
        if has_lost_packages {
            replaced.push(PACKAGES.to_owned());
        }
        let program = match Program::build(recipe, contents, options.for_building())? {
            Ok(program) => program,
            Err(failure) => {
                let attempt =
                    self.not_run(Some(candidate), Verdict::BuildFailed, failure.message());
                return Ok(Attempt {
                    replaced,
                    lacks_main: matches!(failure, BuildFailure::NoMain(_)),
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
            run.misreading = examiner(case).misreading(run);
        }
        Ok(Attempt {
            candidate: Some(candidate),
            lacks_main: false,
            outcomes,
            recipe: Ok(program.recipe),
            replaced,
        })
    }

    fn not_run(
        &self,
        candidate: Option<&'a Candidate>,
        verdict: Verdict,
        reason: &str,
    ) -> Attempt<'a> {
        let outcome = |_| Outcome::not_run(verdict);
        Attempt {
            candidate,
            lacks_main: false,
            outcomes: self.suite.cases.iter().map(outcome).collect(),
            recipe: Err(reason.to_owned()),
            replaced: Vec::new(),
        }
    }
}

/// Finds the attempt that counts, and says whether its result had to decide that.
///
/// The best of those that meet the standard counts. Of equal results, the one that was tried first counts.
fn choose(attempts: &[Attempt]) -> (usize, bool) {
    let mut tried: Vec<(usize, &Candidate)> = Vec::new();
    for (index, attempt) in attempts.iter().enumerate() {
        if let Some(candidate) = attempt.candidate
            && !attempt.lacks_main
        {
            tried.push((index, candidate));
        }
    }
    let Some(standard) = Standard::among(tried.iter().map(|&(_, one)| one)) else {
        return (0, false);
    };
    let Standard { role, rank, .. } = standard;
    let has_built = attempts.iter().any(is_source_that_built);
    tried.retain(|(_, one)| {
        // An executable may be stale, or only a wrapper.
        if one.role == Role::Executable && role < Role::Executable {
            return !has_built && (rank.has_another_name || !one.rank.has_another_name);
        }
        standard.is_met_by(one)
    });
    let (first, _) = tried[0];
    let mut best = first;
    for &(index, _) in &tried {
        if attempts[index].merit() > attempts[best].merit() {
            best = index;
        }
    }
    let equals = tried.iter().filter(|(_, one)| one.role == role).count();
    let is_an_upset = best != first && !attempts[best].has_role(Role::Executable);
    (best, equals > 1 || is_an_upset)
}

fn is_source_that_built(attempt: &Attempt) -> bool {
    !attempt.has_role(Role::Executable) && attempt.verdict() != Verdict::BuildFailed
}
