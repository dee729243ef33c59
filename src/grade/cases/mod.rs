//! Cases: scripts, and the dialogue that the reference has with each.

pub mod case;
mod dice;
mod folder;
mod height;
mod mentions;
mod model;
mod model_file;
mod named_main;
mod reference;
mod supplies;
mod withheld;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use self::case::Case;
use self::model::{MODEL, Model, OwnExercise, SideEffects};
use self::reference::Reference;
use super::escape::visible_path;
use super::files::has_stem;
use super::judge::compare::Exactness;
use super::judge::free::rule::FreeWording;
use super::options::{Assignment, Options};
use super::run::contents::Contents;
use super::run::recording;
use super::submissions::Submission;
use super::submissions::choice::Wanted;
use super::submissions::plan::plan;
use super::walk::{OffLimits, entry_around};
use crate::dialogue::streams::warn;
use crate::rng::Rng;

/// All that an exercise holds a program to.
#[derive(Default)]
pub struct Suite {
    pub cases: Vec<Case>,
    pub wanted: Wanted,
    /// The exercise's files that every program gets.
    pub supplies: Contents,
    /// The exercise's programs that nobody gets.
    pub withheld: BTreeSet<PathBuf>,
    /// The model's files, by their paths within `model/`.
    pub models_files: Vec<PathBuf>,
    /// The name of the model solution, if there is one.
    pub model: Option<String>,
    /// Why the teacher may have meant to use `--main`.
    pub advice: Option<String>,
    pub side_effects: SideEffects,
    /// What counts as a result, if the wording is free.
    pub free_wording: Option<FreeWording>,
}

impl Suite {
    pub fn prepare(options: &Options) -> Result<Self> {
        let off_limits = not_the_exercise(options);
        let mut suite = Self {
            cases: cases_to_run(options, &off_limits)?,
            ..Self::default()
        };
        suite.wanted.exercises_name = options.exercise.file_stem().unwrap_or_default();
        if let Some(exercise) = options.exercise.handout() {
            Reference::BuiltIn(exercise).run_all(&mut suite.cases, options.jobs())?;
        }
        if let Some(folder) = options.exercise.folder() {
            suite.prepare_own(folder, options, &off_limits)?;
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
        if options.any_wording {
            suite.free_wording = Some(suite.learn_the_results(options)?);
        }
        for case in &mut suite.cases {
            case.comparison.ignores_status = options.any_status;
            case.checks_order &= case.has_a_known_order();
            // Only now, since a `.out` file is not held to the model's line ends.
            if options.strict {
                case.comparison.exactness = Exactness::Bytes;
            }
        }
        Ok(suite)
    }

    fn learn_the_results(&self, options: &Options) -> Result<FreeWording> {
        ensure!(
            self.model.is_some(),
            "--any-wording needs an exercise of your own with a model solution"
        );
        let examples = Vec::from_iter(self.cases.iter().map(|case| case.example(options)));
        let rule = FreeWording::new(&examples, options.keywords.as_deref(), options.tolerance);
        ensure!(
            options.transcript || rule.tells_programs_apart(&examples),
            "the model's results are the same in every case, so under --any-wording a program that ignores its input would pass.\n\
             Add a case with other results, or name the words that are results with --keywords."
        );
        Ok(rule)
    }

    /// Gathers an own exercise's supplies, and runs its model on the cases if it has one.
    fn prepare_own(
        &mut self,
        folder: &Path,
        options: &Options,
        off_limits: &OffLimits,
    ) -> Result<()> {
        let exercise = OwnExercise {
            folder,
            stem: self.wanted.exercises_name.clone(),
            options,
            off_limits,
            cases: &self.cases,
        };
        let file;
        if options.is_project() && folder.join(MODEL).is_dir() {
            file = Some(named_main::project(&exercise)?);
        } else if let Some(name) = &options.main
            && !options.is_project()
        {
            (file, self.wanted.given_main) = named_main::find(name, &exercise)?;
        } else {
            file = model_file::find(&exercise)?;
        }
        let Some(file) = file else {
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
            self.supplies = supplies::gather(folder, None, off_limits)?;
            self.withheld = withheld::take_from(&mut self.supplies, &[], &exercise);
            return Ok(());
        };
        let secret = if file.starts_with(folder.join(MODEL)) {
            folder.join(MODEL)
        } else {
            file.clone()
        };
        let model = Submission::of_model(&secret, &file, options);
        self.supplies = supplies::gather(folder, Some(&secret), off_limits)?;
        if options.main.is_none() && !options.is_project() {
            self.advice = named_main::advice(&file, &self.supplies);
        }
        self.withheld = withheld::take_from(&mut self.supplies, &model.files, &exercise);
        for file in &model.files {
            self.models_files
                .push(file.strip_prefix(model.folder())?.to_owned());
        }
        if !has_stem(&file, MODEL.as_ref()) {
            self.wanted.models_name = file.file_stem().unwrap_or_default().into();
        }
        self.run_model(&model, &file, options).map_err(|error| {
            let mut lines = vec![format!("{error:#}")];
            lines.extend(self.advice.clone());
            if let Some(name) = self.withheld.first() {
                let file = visible_path(&folder.join(name));
                lines.push(format!("{file} is withheld, as a program that the model does not seem to use. --allow {file} gives it."));
            }
            anyhow!(lines.join("\n"))
        })
    }

    fn run_model(&mut self, model: &Submission, file: &Path, options: &Options) -> Result<()> {
        let plan = plan(
            model,
            &self.supplies,
            self.wanted.given_main.as_ref(),
            options,
        )?;
        for replaced in &plan.replaced {
            warn(format!(
                "{replaced} in {MODEL}/ is replaced by the one outside it, as each student's is"
            ));
        }
        let model = Model::build(file, plan, options)?;
        Reference::Model(&model).run_all(&mut self.cases, options.jobs())?;
        self.side_effects = model.side_effects.into_inner()?;
        self.model = Some(model.name);
        Ok(())
    }
}

/// What may lie in the exercise's folder without being a part of the exercise.
fn not_the_exercise(options: &Options) -> OffLimits {
    let mut paths = Vec::from_iter(
        options
            .cases
            .iter()
            .chain(&options.out)
            .chain(&options.gradebook)
            .cloned(),
    );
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
        case.checks_order =
            (case.checks_order || options.terminal) && !options.any_order && !options.any_wording;
        if (options.terminal || options.any_wording) && !options.transcript {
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
