//! A submission's results, as data for the reports.

use std::path::Path;

use super::cases::Suite;
use super::cases::case::Case;
use super::files::is_build_file;
use super::judge::Judgement;
use super::judge::fault::Fault;
use super::options::Options;
use super::program::commands::not_installed;
use super::program::recipe::Recipe;
use super::run::ending::Ending;
use super::submissions::Submission;
use super::submissions::order::{Candidate, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    WrongOutput,
    WrongOrder,
    Crash,
    Timeout,
    TooMuchOutput,
    BuildFailed,
    Missing,
    NotGraded,
}

/// How one case went for one program.
pub struct Outcome {
    pub verdict: Verdict,
    /// What the judge found, or `None` if the case was not run.
    pub judgement: Option<Judgement>,
}

impl Outcome {
    pub fn not_run(verdict: Verdict) -> Self {
        Self {
            verdict,
            judgement: None,
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.judgement.as_ref()?.fault.as_ref()
    }

    pub fn is_pass(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}

/// How one of a submission's programs did.
pub struct Attempt<'a> {
    /// The file that was tried, or `None` if the submission has no program.
    pub candidate: Option<&'a Candidate>,
    /// Whether the compiler found no `main` in it.
    pub lacks_main: bool,
    /// An outcome for each case.
    pub outcomes: Vec<Outcome>,
    /// How it was built and started, or why it was not, which for a build is in the compiler's words.
    pub recipe: Result<Recipe, String>,
    /// The student's source files and packages that the exercise's own took the place of.
    pub replaced: Vec<String>,
}

impl Attempt<'_> {
    pub fn file(&self) -> Option<&Path> {
        Some(&self.candidate?.source.file)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.candidate.is_some_and(|own| own.role == role)
    }

    pub fn passed(&self) -> usize {
        let outcomes = self.outcomes.iter();
        outcomes.filter(|outcome| outcome.is_pass()).count()
    }

    pub fn passed_but_for_wording(&self) -> usize {
        self.judgements()
            .filter(|judgement| judgement.fault.is_none())
            .count()
    }

    pub fn judgements(&self) -> impl Iterator<Item = &Judgement> {
        self.outcomes.iter().flat_map(|outcome| &outcome.judgement)
    }

    /// A score to compare attempts by, where higher is better. A program that could not be graded
    /// may be better than one that scored nothing.
    pub fn merit(&self) -> (usize, usize, bool) {
        let may_be_better = !self.is_graded();
        (self.passed(), self.passed_but_for_wording(), may_be_better)
    }

    /// The verdict of the first failed case.
    pub fn verdict(&self) -> Verdict {
        let failure = self.outcomes.iter().find(|outcome| !outcome.is_pass());
        failure.map_or(Verdict::Pass, |outcome| outcome.verdict)
    }

    pub fn is_graded(&self) -> bool {
        self.verdict() != Verdict::NotGraded
    }

    pub fn trouble(&self) -> Option<String> {
        for fault in self.outcomes.iter().filter_map(Outcome::fault) {
            if let Fault::Run(run) = fault
                && let Ending::NoInterpreter(name) = &run.ending
            {
                return Some(not_installed(name));
            }
        }
        match &self.recipe {
            Err(error) if !self.is_graded() => Some(error.clone()),
            _ => None,
        }
    }
}

/// A submission's result.
pub struct Mark<'a> {
    pub submission: &'a Submission,
    pub suite: &'a Suite,
    pub options: &'a Options,
    /// The attempt that counts.
    pub attempt: Attempt<'a>,
    pub other_attempts: Vec<Attempt<'a>>,
    /// Whether no rule put one program first, so that the best result counts.
    pub is_tie: bool,
}

impl Mark<'_> {
    pub fn name(&self) -> &str {
        &self.submission.name
    }

    pub fn total(&self) -> usize {
        self.suite.cases.len()
    }

    /// The graded file's path within the submission.
    pub fn file(&self) -> Option<String> {
        let file = self.attempt.file().filter(|file| !file.is_dir())?;
        Some(self.submission.name_of(file))
    }

    pub fn results(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.suite.cases.iter().zip(&self.attempt.outcomes)
    }

    pub fn first_failure(&self) -> Option<(&Case, &Outcome)> {
        self.results().find(|(_, outcome)| !outcome.is_pass())
    }

    /// The name of the first failed case, which is empty if no case was run and failed.
    pub fn first_failed_case(&self) -> &str {
        match self.first_failure() {
            Some((case, outcome)) if outcome.judgement.is_some() => &case.name,
            _ => "",
        }
    }

    /// The student's files that were replaced, other than those that are given for that purpose.
    pub fn lost_files(&self) -> impl Iterator<Item = &String> {
        let given_main = self.suite.wanted.given_main.as_ref();
        self.attempt.replaced.iter().filter(move |file| {
            let file = Path::new(file);
            !is_build_file(file) && !given_main.is_some_and(|main| main.is_copied_as(file))
        })
    }

    /// What the teacher must put right before the mark can be trusted.
    pub fn trouble(&self) -> Option<String> {
        // Something out of reach casts no doubt on a full mark.
        self.first_failure()?;
        let trouble = self.attempt.trouble().or(self.submission.error.clone());
        if trouble.is_none() && self.is_tie {
            return self.other_attempts.iter().find_map(Attempt::trouble);
        }
        trouble
    }
}
