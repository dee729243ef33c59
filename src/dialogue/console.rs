//! Saying and asking: the input rules that every dialogue shares.

use std::fmt::Display;
use std::io::{self, Read};
use std::num::IntErrorKind;

use anyhow::{Context, Result, bail};

use super::lines::Lines;
use super::streams;
use crate::exit::CannotWrite;

/// Where a dialogue is shown.
pub trait View {
    /// Shows a line that the program says.
    fn said(&mut self, line: &str) -> io::Result<()>;

    /// Shows an answer that the program took.
    fn typed(&mut self, _answer: &str) -> io::Result<()> {
        Ok(())
    }

    /// Makes everything so far visible now.
    fn flush(&mut self) -> io::Result<()>;

    /// Prepares for a wait for input.
    fn wait(&mut self) -> io::Result<()> {
        self.flush()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Typist {
    /// A person, who can try again.
    Person,
    /// A script, which cannot try again: its later answers would meet the wrong prompts.
    Script,
}

pub struct Console<'a> {
    lines: Lines<'a>,
    view: &'a mut dyn View,
    typist: Typist,
}

impl<'a> Console<'a> {
    pub fn new(input: impl Read + 'a, view: &'a mut dyn View, typist: Typist) -> Self {
        Self {
            lines: Lines::new(input),
            view,
            typist,
        }
    }

    pub fn has_person(&self) -> bool {
        self.typist == Typist::Person
    }

    pub fn say(&mut self, line: &str) -> Result<()> {
        self.view.said(line).context(CannotWrite)
    }

    /// Helps a person on stderr, in order with the dialogue but outside it.
    pub fn aside(&mut self, text: impl Display) -> Result<()> {
        self.view.flush().context(CannotWrite)?;
        streams::note(text);
        Ok(())
    }

    /// An aside that a script has no use for.
    pub fn hint(&mut self, text: impl Display) -> Result<()> {
        match self.typist {
            Typist::Person => self.aside(text),
            Typist::Script => Ok(()),
        }
    }

    /// Reads the next line that is not blank, which `parse` must accept.
    pub fn read<T>(
        &mut self,
        wanted: impl Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        while self.advance()? {
            let answer = self.lines.line().trim();
            if answer.is_empty() {
                continue;
            }
            if let Some(value) = parse(answer) {
                self.view.typed(answer).context(CannotWrite)?;
                return Ok(value);
            }
            if self.typist == Typist::Script {
                let (number, answer) = (self.lines.number(), streams::quoted(answer));
                bail!("line {number} holds {answer}, but should hold {wanted}");
            }
            self.aside(format_args!("Please type {wanted}."))?;
        }
        Err(self.ended_before(wanted))
    }

    /// Reads the next line whatever it holds, even nothing.
    pub fn read_any(&mut self, wanted: impl Display) -> Result<&str> {
        if !self.advance()? {
            return Err(self.ended_before(wanted));
        }
        let answer = self.lines.line().trim();
        self.view.typed(answer).context(CannotWrite)?;
        Ok(answer)
    }

    /// Reads the next line that is not blank, where the end of input is no error. It is not trimmed,
    /// since a tab may be a spreadsheet's empty cell.
    pub fn read_untrimmed(&mut self) -> Result<Option<&str>> {
        while self.advance()? {
            if !self.lines.line().trim_matches(' ').is_empty() {
                return Ok(Some(self.lines.line()));
            }
        }
        Ok(None)
    }

    fn advance(&mut self) -> Result<bool> {
        while self
            .lines
            .advance(|| self.view.wait().context(CannotWrite))?
        {
            if self.typist == Typist::Script || !self.lines.line().contains('\x1b') {
                return Ok(true);
            }
            self.aside("Arrow keys and Esc do not work here. Please type the answer again.")?;
        }
        Ok(false)
    }

    fn ended_before(&self, wanted: impl Display) -> anyhow::Error {
        if self.typist == Typist::Person {
            return anyhow::anyhow!("the input ended without {wanted}");
        }
        let number = self.lines.number() + 1;
        anyhow::anyhow!("the input ended early: line {number} should hold {wanted}")
    }
}

/// Reads a whole number: a sign and digits, of any length. One too long for `i32` becomes its
/// nearest limit.
pub fn whole_number(text: &str) -> Option<i32> {
    match text.parse::<i32>() {
        Ok(number) => Some(number),
        // `parse` reports an overflow before it has seen the rest.
        Err(_) if !text.bytes().skip(1).all(|byte| byte.is_ascii_digit()) => None,
        Err(error) => match error.kind() {
            IntErrorKind::PosOverflow => Some(i32::MAX),
            IntErrorKind::NegOverflow => Some(i32::MIN),
            _ => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_have_a_sign_zeros_and_any_length() {
        let nines = "9".repeat(30);
        assert_eq!(whole_number("+05"), Some(5));
        assert_eq!(whole_number("-0"), Some(0));
        assert_eq!(whole_number(&format!("{}7", "0".repeat(30))), Some(7));
        assert_eq!(whole_number(&nines), Some(i32::MAX));
        assert_eq!(whole_number(&format!("-{nines}")), Some(i32::MIN));
        for text in [
            "",
            "+",
            "--1",
            "5.5",
            "1 2",
            "1_0",
            "x1",
            "５",
            &(nines + "x"),
        ] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
