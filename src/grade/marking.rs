//! One submission's way to its mark.

use super::cases::case::Case;
use super::judge::Judge;
use super::judge::outcome::{Outcome, Verdict};
use super::schedule::Jobs;
use super::submissions::Submission;

pub struct Marker<'a> {
    pub cases: &'a [Case],
    pub judge: Judge,
    pub jobs: Jobs,
}

impl Marker<'_> {
    pub fn mark<'a>(&'a self, submission: &'a Submission) -> Marked<'a> {
        let none_run =
            |verdict, reason: &str| vec![Outcome::not_run(verdict, reason); self.cases.len()];
        let outcomes = match &submission.program {
            Err((verdict, reason)) => none_run(*verdict, reason),
            Ok(program) => self
                .jobs
                .try_cases(self.cases, |case| self.judge.try_case(program, case))
                .unwrap_or_else(|error| none_run(Verdict::NotGraded, &format!("{error:#}"))),
        };
        let typed = submission
            .program
            .as_ref()
            .map_or("", |program| &program.typed);
        Marked {
            name: &submission.name,
            cases: self.cases,
            outcomes,
            typed,
        }
    }
}

pub struct Marked<'a> {
    pub name: &'a str,
    pub cases: &'a [Case],
    pub outcomes: Vec<Outcome>,
    pub typed: &'a str,
}

impl Marked<'_> {
    pub fn results(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.cases.iter().zip(&self.outcomes)
    }

    pub fn passed(&self) -> usize {
        self.outcomes
            .iter()
            .filter(|outcome| outcome.is_pass())
            .count()
    }

    pub fn passed_but_for_wording(&self) -> usize {
        self.outcomes
            .iter()
            .filter(|outcome| outcome.is_pass_but_for_wording())
            .count()
    }

    /// What was not graded has no mark, rather than a zero.
    pub fn mark(&self) -> Option<usize> {
        (self.verdict() != Verdict::NotGraded).then(|| self.passed())
    }

    pub fn first_failure(&self) -> Option<(&Case, &Outcome)> {
        self.results().find(|(_, outcome)| !outcome.is_pass())
    }

    pub fn first_failed_case(&self) -> Option<&str> {
        let (case, outcome) = self.first_failure()?;
        outcome.not_run.is_none().then_some(&case.name)
    }

    pub fn verdict(&self) -> Verdict {
        self.first_failure()
            .map_or(Verdict::Pass, |(_, outcome)| outcome.verdict)
    }

    /// What the teacher must put right before this mark can be trusted.
    pub fn trouble(&self) -> Option<&str> {
        let (_, outcome) = self.first_failure()?;
        match outcome.verdict {
            Verdict::NotGraded => outcome.not_run.as_deref(),
            _ => outcome.missing_interpreter.as_deref(),
        }
    }
}
