//! Cases: scripts, and the dialogue that the reference has with each.

pub mod case;
mod dice;
mod folder;
mod height;
mod model;
mod model_file;
mod named_main;
mod reference;
mod supplies;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use self::case::Case;
use self::model::{MODEL, OwnExercise, SideEffects};
use self::reference::Reference;
use super::dialogue::Dialogue;
use super::escape::visible_path;
use super::files::{OffLimits, entries, entry_around, has_stem};
use super::judge;
use super::judge::compare::Exactness;
use super::judge::vocabulary::Vocabulary;
use super::options::{Assignment, Options};
use super::run::contents::Contents;
use super::run::recording;
use super::submissions::order::Wanted;
use crate::dialogue::streams::warn;
use crate::rng::Rng;

/// All that an exercise holds a program to.
#[derive(Default)]
pub struct Suite {
    pub cases: Vec<Case>,
    pub wanted: Wanted,
    /// The exercise's files that every program gets.
    pub supplies: Contents,
    /// The name of the model solution, if there is one.
    pub model: Option<String>,
    /// Why the teacher may have meant to use `--main`.
    pub advice: Option<String>,
    pub side_effects: SideEffects,
    /// The words of an own exercise's outputs. A handout needs none, since its only values are
    /// numbers and names.
    pub vocabulary: Option<Vocabulary>,
    /// The same for each checked file, and for stderr.
    pub file_vocabularies: Vec<Vocabulary>,
}

impl Suite {
    pub fn prepare(options: &Options) -> Result<Self> {
        let off_limits = not_the_exercise(options);
        let mut suite = Self {
            cases: cases_to_run(options, &off_limits)?,
            ..Self::default()
        };
        suite.wanted.stem = options.exercise.file_stem().unwrap_or_default();
        if let Some(exercise) = options.exercise.handout() {
            Reference::BuiltIn(exercise).run_all(&mut suite.cases, options.jobs())?;
        }
        if let Some(folder) = options.exercise.folder() {
            suite.prepare_own(&OwnExercise {
                folder,
                stem: suite.wanted.stem.clone(),
                options,
                off_limits: &off_limits,
            })?;
            suite.vocabulary = Some(suite.vocabulary_of(|dialogue| Some(&dialogue.output)));
        }
        ensure!(
            suite.model.is_some() || !options.check_errors,
            "--check-errors needs an exercise with a model solution"
        );
        for name in &options.check_file {
            ensure!(
                suite.model.is_some(),
                "--check-file needs an exercise with a model solution"
            );
            ensure!(
                suite.side_effects.changed_files.contains(name),
                "--check-file {}: the model never writes or changes that file",
                visible_path(name)
            );
        }
        for index in 0..options.checked_outputs().len() {
            let vocabulary = suite.vocabulary_of(|dialogue| dialogue.files[index].as_ref());
            suite.file_vocabularies.push(vocabulary);
        }
        for case in &mut suite.cases {
            case.comparison.ignores_status = options.any_status;
            case.checks_order &= case
                .dialogue
                .order()
                .is_some_and(|turns| !turns.is_uncertain);
            // Only now, since a `.out` file is not held to the model's line ends.
            if options.strict {
                case.comparison.exactness = Exactness::Bytes;
            }
        }
        Ok(suite)
    }

    /// Learns the words and messages of one of the cases' expected texts.
    fn vocabulary_of(&self, text_of: impl Fn(&Dialogue) -> Option<&Vec<u8>>) -> Vocabulary {
        let mut cases = Vec::new();
        for Case { dialogue, .. } in &self.cases {
            if let Some(text) = text_of(dialogue) {
                cases.push((dialogue.input.as_str(), text.as_slice()));
            }
        }
        judge::learn(&cases)
    }

    /// Gathers an own exercise's supplies, and runs its model on the cases if it has one.
    fn prepare_own(&mut self, exercise: &OwnExercise) -> Result<()> {
        let (folder, options, cases) = (exercise.folder, exercise.options, &self.cases);
        let model;
        if options.is_project() && folder.join(MODEL).is_dir() {
            model = Some(named_main::project(exercise)?);
        } else if options.is_project() {
            model = model_file::find(exercise, cases)?;
        } else if let Some(name) = &options.main {
            (model, self.wanted.given_main) = named_main::find(name, exercise, cases)?;
        } else {
            model = model_file::find(exercise, cases)?;
            self.advice = model.as_ref().and_then(named_main::advice);
        }
        let Some(model) = model else {
            ensure!(
                !options.transcript,
                "--transcript needs a model solution: a .out file does not tell where each answer is typed"
            );
            if let Some(case) = self.cases.iter().find(|case| case.output_file.is_none()) {
                bail!(
                    "{} has no .out file, and the exercise has no model solution",
                    case.source()
                );
            }
            self.supplies = supplies::gather(folder, None, exercise.off_limits)?;
            return Ok(());
        };
        for replaced in &model.replaced {
            warn(format!(
                "{replaced} in {MODEL}/ is replaced by the one outside it, as each student's is"
            ));
        }
        let ran = Reference::Model(&model).run_all(&mut self.cases, options.jobs());
        if let (Err(error), Some(advice)) = (&ran, &self.advice) {
            bail!("{error:#}\n{advice}");
        }
        ran?;
        // Where the model's `main.py` imports its `bank.py`, a student's `bank.py` is no program either.
        let is_namesake = |file: &PathBuf| {
            has_stem(file, &self.wanted.stem) && file.extension() == model.file.extension()
        };
        if entries(model.file.parent().unwrap_or(folder))?
            .iter()
            .any(is_namesake)
        {
            self.wanted.stem = model.file.file_stem().unwrap_or_default().into();
        }
        self.wanted.models_name = model.file.file_name().unwrap_or_default().into();
        self.side_effects = model.side_effects.into_inner()?;
        self.model = Some(model.name);
        self.supplies = model.supplies;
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

fn cases_to_run(options: &Options, off_limits: &OffLimits) -> Result<Vec<Case>> {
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
