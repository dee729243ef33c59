//! One case: what is typed, and what a right program prints.

use std::io::{self, Read};

use anyhow::Result;

use crate::dialogue::console::{Console, Typist, View};
use crate::exercises::Exercise;

pub struct Case {
    pub name: String,
    pub rule: String,
    pub kind: Kind,
    pub dialogue: Dialogue,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Its output was published, so its numbers must be written as they are there.
    Published,
    /// Published, and also played at a terminal.
    Played,
    /// Tries one limit on the answers.
    Limit,
    Other,
    /// From a teacher's own exercise, of which nothing is known but the output.
    Own,
}

#[derive(Default)]
pub struct Dialogue {
    pub answers: Vec<String>,
    pub output: Vec<u8>,
    /// For each answer, how much of the output comes before it. Empty where that is not known.
    pub asked_at: Vec<usize>,
}

impl Dialogue {
    /// What the reference answers to the script.
    pub fn record(exercise: &Exercise, script: impl Read) -> Result<Self> {
        let mut dialogue = Self::default();
        (exercise.run)(&mut Console::new(script, &mut dialogue, Typist::Script))?;
        Ok(dialogue)
    }

    pub fn input(&self) -> String {
        self.answers
            .iter()
            .flat_map(|answer| [answer, "\n"])
            .collect()
    }

    /// The answers typed once this much was printed.
    pub fn answers_at(&self, printed: usize) -> &[String] {
        let first = self.asked_at.partition_point(|&at| at < printed);
        &self.answers[first..self.asked_at.partition_point(|&at| at <= printed)]
    }
}

impl View for Dialogue {
    fn said(&mut self, line: &str) -> io::Result<()> {
        self.output.extend(line.as_bytes());
        self.output.push(b'\n');
        Ok(())
    }

    fn typed(&mut self, answer: &str) -> io::Result<()> {
        self.answers.push(answer.to_owned());
        self.asked_at.push(self.output.len());
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
