//! Exit statuses, the errors that select one, and the one place that prints an error.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::{self, ExitCode};

use anyhow::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Failed = 1,
    CannotRun = 2,
    Interrupted = 130,
}

/// The context of every failed write to stdout.
#[derive(Debug)]
pub struct CannotWrite;

impl Display for CannotWrite {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("cannot write the output")
    }
}

/// An error in what was asked for, or in the machine, rather than in the input.
#[derive(Debug)]
struct CannotRun(Error);

impl Display for CannotRun {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:#}", self.0)
    }
}

/// Gives an error status 2, unless it is a failed write.
pub fn cannot_run(error: Error) -> Error {
    if error.is::<CannotWrite>() {
        return error;
    }
    Error::msg(CannotRun(error))
}

/// Runs a command, which keeps its status up to date as it goes. When stdout's reader leaves, as
/// `head` does, the command ends quietly with the status that it had reached.
pub fn conclude(command: impl FnOnce(&mut Status) -> Result<()>) -> ExitCode {
    let mut reached = Status::Done;
    let status = match command(&mut reached) {
        Err(error) if !is_closed_pipe(&error) => report(&error),
        _ => reached,
    };
    ExitCode::from(status as u8)
}

/// Exits with status 130. It is for a signal's handler, which cannot return to `main`.
pub fn interrupted() -> ! {
    process::exit(Status::Interrupted as i32)
}

fn is_closed_pipe(error: &Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn report(error: &Error) -> Status {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return Status::CannotRun;
    }
    for line in format!("{error:#}").lines() {
        let _ = writeln!(io::stderr(), "exercises: {line}");
    }
    if error.is::<CannotRun>() {
        Status::CannotRun
    } else {
        Status::Failed
    }
}
