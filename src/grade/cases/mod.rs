//! Cases: scripts, and what the reference dialogues answer to them.

pub mod case;
mod dice;
mod height;
mod script;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::case::{Case, Dialogue, Kind};
use super::escape::visible_path;
use super::files::{entries, has_extension};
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
}

pub struct Suite {
    pub cases: Vec<Case>,
}

impl Suite {
    pub fn new(exercise: Exercise, seed: u64, extra: Option<&Path>) -> Result<Self> {
        let mut cases = built_in(exercise, seed)?;
        if let Some(folder) = extra {
            cases.extend(from_folder(exercise, folder)?);
        }
        Ok(Self { cases })
    }
}

/// The built-in cases, the short ones first.
pub fn built_in(exercise: Exercise, seed: u64) -> Result<Vec<Case>> {
    let scripts = match exercise {
        Exercise::Dice => dice::scripts(&mut Rng::new(seed)),
        Exercise::Height => height::scripts(&mut Rng::new(seed)),
    };
    let cases = scripts
        .into_iter()
        .map(|script| script.answered_by(exercise.reference()));
    let mut cases: Vec<Case> = cases.collect::<Result<_>>()?;
    cases.sort_by_key(|case| case.dialogue.answers.len());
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
            kind: Kind::Other,
            dialogue: Dialogue::record(exercise.reference(), File::open(path)?)?,
        })
    };
    paths
        .iter()
        .map(|path| read(path).with_context(|| visible_path(path)))
        .collect()
}

#[cfg(test)]
mod tests;
