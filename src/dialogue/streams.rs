//! The process's own streams: buffering, colour, and notes on stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use anyhow::{Context, Result};

use crate::exit::CannotWrite;

/// The width of the smallest usual terminal.
pub const COLUMNS: usize = 80;

pub type Stdout = BufWriter<AutoStream<io::Stdout>>;

/// Opens a buffered stdout that passes colours on, on a Windows console too. `Paint` decides
/// whether there are any.
pub fn stdout() -> Stdout {
    BufWriter::with_capacity(64 * 1024, AutoStream::always(io::stdout()))
}

/// Writes the text to stdout at once.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = stdout();
    let written = stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush());
    written.context(CannotWrite)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is full or closed.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

#[cfg(all(unix, feature = "grader"))] // Only the grader warns.
pub fn warn(text: impl Display) {
    note(format_args!("exercises: warning: {text}"));
}

/// Whether someone is typing and can see stderr.
pub fn has_person() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Input as an error message shows it: short, on one line, and harmless to a terminal.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Each line broken between words, to fit a terminal.
pub fn wrapped(text: &str) -> String {
    textwrap::fill(text, wrapping())
}

pub fn wrapping<'a>() -> textwrap::Options<'a> {
    textwrap::Options::new(COLUMNS).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Colour,
    Plain,
}

impl Paint {
    /// Chooses colour at a terminal, except under `NO_COLOR` or `TERM=dumb`.
    pub fn for_stdout() -> Self {
        let stdout = io::stdout();
        if stdout.is_terminal() && AutoStream::choice(&stdout) != ColorChoice::Never {
            Self::Colour
        } else {
            Self::Plain
        }
    }

    pub fn apply(self, style: Style, text: impl Display) -> String {
        match self {
            Self::Colour => format!("{style}{text}{style:#}"),
            Self::Plain => text.to_string(),
        }
    }
}
