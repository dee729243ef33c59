//! Turns a run into a verdict.

use std::time::Duration;

use anyhow::Result;

use super::cases::Case;
use super::child::{self, Ending};
use super::compare::{Exactness, first_difference};
use super::feedback;
use super::launch::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    WrongOutput,
    Crash,
    Timeout,
    TooMuchOutput,
    Missing,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongOutput => "wrong-output",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::TooMuchOutput => "too-much-output",
            Self::Missing => "missing",
        }
    }
}

/// How one case went for one submission.
pub struct Outcome {
    pub verdict: Verdict,
    pub was_run: bool,
    /// Empty after a pass.
    pub feedback: String,
}

impl Outcome {
    pub fn not_run(verdict: Verdict, reason: &str) -> Self {
        Self {
            verdict,
            was_run: false,
            feedback: format!("Not run: {reason}."),
        }
    }

    pub fn is_pass(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}

pub struct Judge {
    pub is_strict: bool,
    pub timeout: Duration,
}

impl Judge {
    pub fn try_case(&self, program: &Program, case: &Case) -> Result<Outcome> {
        let input: String = case
            .dialogue
            .answers()
            .flat_map(|answer| [answer, "\n"])
            .collect();
        let run = child::run(program, &input, self.timeout)?;
        let exactness = match (self.is_strict, case.is_published) {
            (true, _) => Exactness::Bytes,
            (false, true) => Exactness::Text,
            (false, false) => Exactness::Values,
        };
        let difference = first_difference(&case.dialogue.said, &run.stdout, exactness);
        let verdict = match run.ending {
            Ending::TooMuchOutput => Verdict::TooMuchOutput,
            Ending::TimedOut(_) => Verdict::Timeout,
            Ending::NotStarted(_) => Verdict::Crash,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) if difference.is_some() => Verdict::WrongOutput,
            Ending::Exited(_) => Verdict::Pass,
        };
        let feedback = match verdict {
            Verdict::Pass => String::new(),
            _ => feedback::explain(program, case, &run, difference.as_ref()),
        };
        Ok(Outcome {
            verdict,
            was_run: true,
            feedback,
        })
    }
}
