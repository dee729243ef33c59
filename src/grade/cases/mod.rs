//! Cases: scripts, and the dialogue that the reference has with each.

pub mod case;
mod dice;
mod folder;
mod height;
mod model;
mod model_file;
mod reference;
mod supplies;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use self::case::Case;
use self::model::Model;
use self::reference::Reference;
use super::files::{OffLimits, entry_around};
use super::judge::compare::Exactness;
use super::judge::vocabulary::Vocabulary;
use super::options::{Assignment, Options};
use super::run::contents::Contents;
use super::run::recording;
use crate::rng::Rng;

/// All that an exercise holds a program to.
#[derive(Default)]
pub struct Suite {
    pub cases: Vec<Case>,
    /// The name that a student's file should have, without its extension.
    pub file_stem: OsString,
    /// The exercise's files that every program gets.
    pub supplies: Contents,
    /// A handout needs none, since its only answers are numbers and names.
    pub vocabulary: Option<Vocabulary>,
}

impl Suite {
    pub fn prepare(options: &Options) -> Result<Self> {
        let off_limits = not_the_exercise(options);
        let mut suite = Self {
            cases: unanswered_cases(options, &off_limits)?,
            file_stem: options.exercise.file_stem().unwrap_or_default(),
            ..Self::default()
        };
        if let Some(exercise) = options.exercise.handout() {
            Reference::BuiltIn(exercise).answer_all(&mut suite.cases, options.jobs())?;
        }
        if let Some(folder) = options.exercise.folder() {
            suite.answer_own(folder, options, &off_limits)?;
            let outputs = suite.cases.iter().map(|case| &case.dialogue.output[..]);
            suite.vocabulary = Some(Vocabulary::new(outputs));
        }
        for case in &mut suite.cases {
            // Only now, since a `.out` file is not held to the model's line ends.
            if options.strict {
                case.comparison.exactness = Exactness::Bytes;
            }
        }
        Ok(suite)
    }

    /// Gathers an own exercise's supplies, and has its model answer the cases if it has one.
    fn answer_own(
        &mut self,
        folder: &Path,
        options: &Options,
        off_limits: &OffLimits,
    ) -> Result<()> {
        let unanswered = self.cases.iter().find(|case| case.output_file.is_none());
        let is_needed = unanswered.is_some() || options.transcript;
        if let Some(source) = model_file::find(folder, &self.file_stem, options, is_needed)? {
            self.supplies = supplies::gather(folder, Some(&source.file), off_limits)?;
            let model = Model::build(&source, folder, &self.supplies, options)?;
            // Where the `.out` files say everything, a lone program that prints nothing is a helper.
            let is_helper = !is_needed
                && !model_file::is_named(&source.file, &self.file_stem)
                && self.cases.iter().all(|case| model.is_silent_on(case));
            if !is_helper {
                return Reference::Model(&model).answer_all(&mut self.cases, options.jobs());
            }
        }
        self.supplies = supplies::gather(folder, None, off_limits)?;
        ensure!(
            !options.transcript,
            "--transcript needs a model solution: a .out file does not tell where each answer is typed"
        );
        if let Some(case) = unanswered {
            bail!(
                "{} has no .out file, and the exercise has no model solution",
                case.source()
            );
        }
        Ok(())
    }
}

/// What may lie in the exercise's folder without being a part of the exercise.
fn not_the_exercise(options: &Options) -> OffLimits {
    let mut paths = Vec::from_iter(options.cases.iter().chain(&options.out).cloned());
    if let Some(folder) = options.exercise.folder() {
        // One student's work may lie among the rest of the class.
        paths.extend(
            options
                .paths
                .iter()
                .filter_map(|path| entry_around(path, folder)),
        );
    }
    OffLimits::new(paths)
}

fn unanswered_cases(options: &Options, off_limits: &OffLimits) -> Result<Vec<Case>> {
    let mut cases = match &options.exercise {
        Assignment::Dice => dice::cases(&mut Rng::new(options.seed)),
        Assignment::Height => height::cases(&mut Rng::new(options.seed)),
        Assignment::Own(folder) => folder::cases(folder, options, off_limits)?,
    };
    if options.exercise.handout().is_some() {
        cases.sort_by_key(|case| case.dialogue.answers().count());
    }
    if let Some(folder) = &options.cases {
        cases.extend(folder::cases(folder, options, off_limits)?);
    }
    for case in &mut cases {
        case.checks_order = (case.checks_order || options.terminal) && !options.any_order;
        if options.terminal && !options.transcript {
            recording::ensure_typeable(&case.dialogue.input)
                .with_context(|| format!("{} cannot be typed at a terminal", case.source()))?;
        }
        if let Some(tolerance) = options.tolerance {
            case.comparison.exactness = Exactness::Within(tolerance);
            case.comparison.wording_tolerance = tolerance;
        }
    }
    Ok(cases)
}

#[cfg(test)]
mod tests;
