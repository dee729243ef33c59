//! The process's own streams: buffering, colour, notes and a reader that has left.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;

pub const WRONG_USE: u8 = 2;
pub const INTERRUPTED: i32 = 130;

/// The context of every failed write to stdout, by which callers tell one from other errors.
#[derive(Debug)]
pub struct CannotWrite;

impl Display for CannotWrite {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("cannot write the output")
    }
}

pub fn buffered_stdout() -> BufWriter<Stdout> {
    BufWriter::with_capacity(64 * 1024, io::stdout())
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is full or closed.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Reports an error in one line.
pub fn fail(error: &anyhow::Error, status: u8) -> ExitCode {
    note(format_args!("exercises: {error:#}"));
    ExitCode::from(status)
}

/// Whether someone is typing and can see stderr.
pub fn has_person() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Whether the error only says that stdout's reader has left, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Input as an error message shows it: short, on one line, and harmless to a terminal.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Styles text, or leaves it plain.
#[derive(Clone, Copy)]
pub struct Paint {
    pub is_on: bool,
}

impl Paint {
    /// On at a terminal only, and not under `NO_COLOR` or `TERM=dumb`.
    pub fn for_stdout() -> Self {
        let stdout = io::stdout();
        let is_on = stdout.is_terminal() && AutoStream::choice(&stdout) != ColorChoice::Never;
        Self { is_on }
    }

    pub fn apply(self, style: Style, text: impl Display) -> String {
        let style = if self.is_on { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}
