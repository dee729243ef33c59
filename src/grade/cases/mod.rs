//! Cases: scripts, and what the reference dialogues answer to them.

mod dice;
mod height;
mod script;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::escape::visible_path;
use super::files::{entries, has_extension};
use crate::dialogue::console::{Console, Typist, View};
use crate::exercises;
use crate::rng::Rng;

#[derive(Clone, Copy, Debug)]
pub enum Exercise {
    Dice,
    Height,
}

impl Exercise {
    pub fn reference(self) -> &'static exercises::Exercise {
        match self {
            Self::Dice => &exercises::DICE,
            Self::Height => &exercises::HEIGHT,
        }
    }

    fn record(self, script: impl Read) -> Result<Dialogue> {
        let mut dialogue = Dialogue::default();
        (self.reference().run)(&mut Console::new(script, &mut dialogue, Typist::Script))?;
        Ok(dialogue)
    }
}

pub struct Case {
    pub name: String,
    pub rule: String,
    /// A handout shows this very run, so its numbers must be written as they are there.
    pub is_published: bool,
    pub dialogue: Dialogue,
}

#[derive(Default)]
pub struct Dialogue {
    pub said: Vec<String>,
    /// Each answer, with the number of lines said before it.
    pub typed: Vec<(usize, String)>,
}

impl Dialogue {
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        self.typed.iter().map(|(_, answer)| answer.as_str())
    }

    /// The answers typed once this many lines were said.
    pub fn answers_after(&self, lines: usize) -> impl Iterator<Item = &str> {
        let here = self.typed.iter().filter(move |&&(at, _)| at == lines);
        here.map(|(_, answer)| answer.as_str())
    }
}

impl View for Dialogue {
    fn said(&mut self, line: &str) -> io::Result<()> {
        self.said.push(line.to_owned());
        Ok(())
    }

    fn typed(&mut self, answer: &str) -> io::Result<()> {
        self.typed.push((self.said.len(), answer.to_owned()));
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The built-in cases, the short ones first.
pub fn built_in(exercise: Exercise, seed: u64) -> Result<Vec<Case>> {
    let scripts = match exercise {
        Exercise::Dice => dice::scripts(&mut Rng::new(seed)),
        Exercise::Height => height::scripts(&mut Rng::new(seed)),
    };
    let mut cases = Vec::new();
    for script in scripts {
        let answers: Vec<&str> = script.answers.split_whitespace().collect();
        let dialogue = exercise.record(answers.join("\n").as_bytes())?;
        ensure!(
            dialogue.typed.len() == answers.len(),
            "{} has unused input",
            script.name
        );
        cases.push(Case {
            name: script.name,
            rule: script.rule,
            is_published: script.is_published,
            dialogue,
        });
    }
    cases.sort_by_key(|case| case.dialogue.typed.len());
    Ok(cases)
}

/// A teacher's `*.in` scripts, by name. A name keeps its extension, so none can equal a built-in one.
pub fn from_folder(exercise: Exercise, folder: &Path) -> Result<Vec<Case>> {
    let mut paths = entries(folder).with_context(|| visible_path(folder))?;
    paths.retain(|path| has_extension(path, "in"));
    ensure!(
        !paths.is_empty(),
        "{} holds no *.in script",
        visible_path(folder)
    );
    let read = |path: &Path| -> Result<Case> {
        Ok(Case {
            name: visible_path(path.strip_prefix(folder)?),
            rule: "The program follows the handout on the teacher's own input.".to_owned(),
            is_published: false,
            dialogue: exercise.record(File::open(path)?)?,
        })
    };
    paths
        .iter()
        .map(|path| read(path).with_context(|| visible_path(path)))
        .collect()
}

#[cfg(test)]
mod tests;
