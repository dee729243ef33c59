//! What can be wrong in a case besides its wording.

use bstr::ByteSlice;

use super::difference::Difference;
use super::free::WrongResult;
use crate::grade::dialogue::Seen;
use crate::grade::run::ending::Ending;
use crate::grade::run::observed::Run;

/// The first thing wrong in one case that is more than wording.
pub enum Fault {
    Run(FailedRun),
    /// A checked file or stderr differs on this line.
    InFile(Difference),
    MissingFile(String),
    UnwantedFile(String),
    Order(WrongOrder),
    /// The results are not the model's, where the wording is free.
    Result(WrongResult),
    /// Stderr is empty, where any error message would do.
    NoErrorMessage,
}

impl Fault {
    /// The wrong result, if the program may be right all the same.
    pub fn doubtful_result(&self) -> Option<&WrongResult> {
        match self {
            Self::Result(wrong) if wrong.is_a_doubt => Some(wrong),
            _ => None,
        }
    }

    /// The first line that is wrong, in the output or in a file.
    pub fn mismatch(&self) -> Option<&Difference> {
        match self {
            Self::Run(run) => run.mismatch.as_ref(),
            Self::InFile(mismatch) => Some(mismatch),
            _ => None,
        }
    }
}

/// A run that printed something else, ended badly, or both.
pub struct FailedRun {
    /// The first expected message that it did not say.
    pub mismatch: Option<Difference>,
    /// The first line of stderr that is wrong too, under `--check-errors`.
    pub in_stderr: Option<Box<Difference>>,
    pub ending: Ending,
    pub printed_bytes: usize,
    /// The end of stderr, or of the screen.
    pub last_errors: Vec<u8>,
    pub misreading: Option<Misreading>,
}

/// A way of reading input that explains a failed run.
#[derive(Clone, Copy, PartialEq)]
pub enum Misreading {
    /// It reads on after the last answer.
    WantsMore,
    /// It gets further at a terminal, where the answers come one at a time.
    LosesPipedInput,
}

impl FailedRun {
    pub fn new(run: &Run, mismatch: Option<Difference>) -> Self {
        Self {
            misreading: None,
            mismatch,
            in_stderr: None,
            ending: run.ending.clone(),
            printed_bytes: run.stdout.len(),
            last_errors: run.last_errors(),
        }
    }

    /// Whether it complains of the terminal's own file, which a program in a pipe may not have.
    pub fn lacks_a_terminal(&self) -> bool {
        self.last_errors.contains_str("/dev/tty") || self.last_errors.contains_str("getpass")
    }

    /// How much of the expected output it said.
    pub fn progress(&self) -> usize {
        self.mismatch
            .as_ref()
            .map_or(usize::MAX, |mismatch| mismatch.start)
    }
}

/// The right things, printed at the wrong moment.
pub struct WrongOrder {
    pub line: Vec<u8>,
    /// Whether the line came before the answer that it should follow. Otherwise it should have come
    /// by now.
    pub is_early: bool,
    /// Whether nothing else was shown in the missing line's place.
    pub stops_short: bool,
    /// What a person had seen and typed by then.
    pub seen: Seen,
}
