//! How one case went for one program.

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

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongOutput => "wrong-output",
            Self::WrongOrder => "wrong-order",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::TooMuchOutput => "too-much-output",
            Self::BuildFailed => "build-failed",
            Self::Missing => "missing",
            Self::NotGraded => "not-graded",
        }
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Why the case was not run, if it was not.
    pub not_run: Option<String>,
    /// A mistake of wording for each line that has one.
    pub slips: Vec<Mistake>,
    /// The first mistake that is more than wording.
    pub fault: Option<Mistake>,
    /// Says what to install, if the program crashed for want of it.
    pub missing_interpreter: Option<String>,
}

#[derive(Clone)]
pub struct Mistake {
    /// Stays the same when the same thing goes wrong with other numbers and names.
    pub likeness: String,
    /// One message stands in place of another, rather than one value in place of another.
    pub is_other_message: bool,
    pub explanation: String,
}

impl Mistake {
    pub fn new(likeness: &str, explanation: String) -> Self {
        Self {
            likeness: likeness.to_owned(),
            is_other_message: false,
            explanation,
        }
    }
}

impl Outcome {
    pub fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            not_run: None,
            slips: Vec::new(),
            fault: None,
            missing_interpreter: None,
        }
    }

    pub fn not_run(verdict: Verdict, reason: &str) -> Self {
        Self {
            not_run: Some(reason.to_owned()),
            ..Self::of(verdict)
        }
    }

    pub fn is_pass(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    pub fn is_pass_but_for_wording(&self) -> bool {
        self.not_run.is_none() && self.fault.is_none()
    }
}
