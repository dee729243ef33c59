//! The limits of a run, and how it ended.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::Signal;

use super::confine::Confinement;
use super::limits::Limit;

pub const MEBIBYTE: usize = 1024 * 1024;

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub confinement: &'a Confinement,
    pub time: Duration,
    /// The most that may be printed on each of stdout and stderr.
    pub output_bytes: usize,
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    NotStarted(Errno),
    /// At a terminal, it went on reading however often it was told that the input had ended.
    KeptReading,
    TimedOut(Duration),
    TooMuchOutput(usize),
    OverLimit(Limit),
}

impl Ending {
    pub fn is_success(&self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    /// Whether it ended by itself, with any exit status.
    pub fn has_a_status(&self) -> bool {
        self.status().is_some()
    }

    /// Whether it was stopped because it did not seem to come to an end.
    pub fn is_endless(&self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::TooMuchOutput(_))
    }

    pub fn status(&self) -> Option<i32> {
        match self {
            Self::Exited(status) => status.code(),
            _ => None,
        }
    }
}

/// What follows "The program" in a sentence.
impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Exited(status) => match status.signal() {
                Some(number) => format!("crashed: {} (signal {number})", signal_cause(number)),
                None => format!(
                    "ended with exit status {}",
                    status.code().unwrap_or_default()
                ),
            },
            Self::NotStarted(cause) => format!("could not start: {cause}"),
            Self::OverLimit(limit) => format!("went past the limit of {limit}"),
            Self::KeptReading => "kept reading after the end of its input".to_owned(),
            Self::TimedOut(limit) => format!("was still running after {} s", limit.as_secs_f64()),
            Self::TooMuchOutput(limit) => format!("printed or wrote over {} MiB", limit / MEBIBYTE),
        })
    }
}

fn signal_cause(number: i32) -> &'static str {
    match Signal::from_named_raw(number) {
        Some(Signal::SEGV) => "it used memory that is not its own",
        Some(Signal::FPE) => "an arithmetic error, such as a division by zero",
        _ => "a signal ended it",
    }
}
