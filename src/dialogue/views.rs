//! Runs a dialogue on stdin and stdout, plainly or as the handouts show it.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Reset, Style};
use anyhow::{Context, Result};

use super::console::{Console, Typist, View};
use super::streams::{self, Paint, Stdout};
use crate::exit::{self, CannotWrite};

const INPUT: Style = AnsiColor::Blue.on_default();
const OUTPUT: Style = AnsiColor::Green.on_default();
const MARKER: Style = AnsiColor::Red.on_default();

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Plain,
    Transcript,
}

pub fn show(form: Form, dialogue: impl FnOnce(&mut Console) -> Result<()>) -> Result<()> {
    if form == Form::Plain {
        return converse(&mut Plain(streams::stdout()), dialogue);
    }
    let mut transcript = Transcript::new()?;
    transcript.mark("[ohjelman suoritus alkaa]")?;
    converse(&mut transcript, dialogue)?;
    transcript.mark("[ohjelman suoritus päättyy]")
}

fn converse(view: &mut dyn View, dialogue: impl FnOnce(&mut Console) -> Result<()>) -> Result<()> {
    let stdin = io::stdin();
    let typist = if stdin.is_terminal() {
        Typist::Person
    } else {
        Typist::Script
    };
    let outcome = dialogue(&mut Console::new(stdin.lock(), view, typist));
    // What was said before an error still goes out.
    let flushed = view.flush().context(CannotWrite);
    outcome.and(flushed)
}

struct Plain(Stdout);

impl View for Plain {
    fn said(&mut self, line: &str) -> io::Result<()> {
        self.0.write_all(line.as_bytes())?;
        self.0.write_all(b"\n")
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Transcript {
    out: Stdout,
    paint: Paint,
    /// Whether the terminal shows each line as it is typed, in whichever colour was left on.
    terminal_echoes: bool,
    input_colour_is_on: bool,
}

impl Transcript {
    fn new() -> Result<Self> {
        let paint = Paint::for_stdout();
        let terminal_echoes = io::stdin().is_terminal() && io::stdout().is_terminal();
        if terminal_echoes && paint == Paint::Colour {
            // Ctrl-C at a prompt would otherwise leave the shell blue.
            ctrlc::set_handler(|| {
                let _ = writeln!(anstream::stdout(), "{Reset}");
                exit::interrupted();
            })?;
        }
        Ok(Self {
            out: streams::stdout(),
            paint,
            terminal_echoes,
            input_colour_is_on: false,
        })
    }

    fn mark(&mut self, marker: &str) -> Result<()> {
        let written = self.line(MARKER, marker).and_then(|()| self.flush());
        written.context(CannotWrite)
    }

    fn line(&mut self, style: Style, text: &str) -> io::Result<()> {
        self.input_colour_is_on = false;
        writeln!(self.out, "{}", self.paint.apply(style, text))
    }
}

impl View for Transcript {
    fn said(&mut self, line: &str) -> io::Result<()> {
        self.line(OUTPUT, line)
    }

    fn typed(&mut self, answer: &str) -> io::Result<()> {
        if self.terminal_echoes {
            return Ok(());
        }
        self.line(INPUT, answer)
    }

    fn flush(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.input_colour_is_on) {
            write!(self.out, "{Reset}")?;
        }
        self.out.flush()
    }

    fn wait(&mut self) -> io::Result<()> {
        if self.terminal_echoes && self.paint == Paint::Colour {
            write!(self.out, "{INPUT}")?;
            self.input_colour_is_on = true;
        }
        self.out.flush()
    }
}
