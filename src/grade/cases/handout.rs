//! The two exercises that have cases of their own.

use anyhow::Result;

use super::case::Case;
use super::{dice, height};
use crate::exercises::{self, Exercise};
use crate::rng::Rng;

#[derive(Clone, Copy, Debug)]
pub enum Handout {
    Dice,
    Height,
}

impl Handout {
    pub fn of(exercise: &Exercise) -> Option<Self> {
        let mut handouts = [Self::Dice, Self::Height].into_iter();
        handouts.find(|handout| handout.reference().name == exercise.name)
    }

    pub fn reference(self) -> &'static Exercise {
        match self {
            Self::Dice => &exercises::DICE,
            Self::Height => &exercises::HEIGHT,
        }
    }

    /// The short ones come first.
    pub fn cases(self, seed: u64) -> Result<Vec<Case>> {
        let scripts = match self {
            Self::Dice => dice::scripts(&mut Rng::new(seed)),
            Self::Height => height::scripts(&mut Rng::new(seed)),
        };
        let cases = scripts
            .into_iter()
            .map(|script| script.answered_by(self.reference()));
        let mut cases: Vec<Case> = cases.collect::<Result<_>>()?;
        cases.sort_by_key(|case| case.dialogue.answers.len());
        Ok(cases)
    }
}
