//! Cases: scripts, and the dialogue that the reference has with each.

pub mod case;
mod chance;
mod dice;
mod folder;
mod height;
mod kattis;
mod lab;
mod mentions;
mod model;
mod model_file;
mod named_main;
mod reference;
mod results;
pub mod runner;
mod supplies;
mod withheld;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use self::case::Case;
use self::chance::IsRandom;
use self::model::{MODEL, Model, OwnExercise, SideEffects};
use self::reference::Reference;
use super::escape::visible_path;
use super::judge::compare::Exactness;
use super::judge::free::rule::FreeWording;
use super::names::has_stem;
use super::reading::is_a_copy_of;
use super::run::contents::Contents;
use super::run::recording;
use super::settings::{Action, Assignment, Comparing, Errors, Grading, Job};
use super::submissions::Submission;
use super::submissions::choice::Wanted;
use super::submissions::plan::plan;
use super::walk::{OffLimits, entry_around};
use crate::dialogue::streams::warn;
use crate::rng::Rng;

/// All that an exercise holds a program to.
pub struct Suite<'a> {
    pub grading: &'a Grading,
    pub cases: Vec<Case>,
    pub wanted: Wanted,
    /// The exercise's files that every program gets.
    pub supplies: Contents,
    /// The exercise's files that nobody gets.
    pub withheld: Contents,
    /// What the model's build makes, by its paths from where that runs.
    pub built_files: BTreeSet<PathBuf>,
    /// The model's files, by their paths within `model/`.
    pub models_files: Vec<PathBuf>,
    /// The name of the model solution, if there is one.
    pub model: Option<String>,
    /// The text of the model's sources.
    models_source: String,
    /// Why the teacher may have meant to use `--main` or `[tasks]`.
    pub advice: Option<String>,
    pub side_effects: SideEffects,
    /// What counts as a result, if the wording is free.
    pub free_wording: Option<FreeWording>,
}

/// Prepares the one exercise, or each task of a lab.
pub fn prepare_all<'a>(gradings: &'a [Grading], job: &Job) -> Result<Vec<Suite<'a>>> {
    if let Some(lab) = &job.lab {
        lab::ensure_no_stray_case(lab, job)?;
    }
    let mut suites = Vec::new();
    for grading in gradings {
        let suite = Suite::prepare(grading, job);
        suites.push(match grading.task_name() {
            Some(task) => suite.context(task.to_owned())?,
            None => suite?,
        });
    }
    if gradings[0].task.is_some() {
        lab::introduce(&mut suites);
    }
    Ok(suites)
}

impl<'a> Suite<'a> {
    fn prepare(grading: &'a Grading, job: &Job) -> Result<Self> {
        let off_limits = OffLimits::new(not_the_exercise(grading.exercise.folder(), job));
        let mut suite = Self {
            grading,
            cases: cases_to_run(grading, job.action, &off_limits)?,
            wanted: Wanted::default(),
            supplies: Contents::default(),
            withheld: Contents::default(),
            built_files: BTreeSet::new(),
            models_files: Vec::new(),
            model: None,
            models_source: String::new(),
            advice: None,
            side_effects: SideEffects::default(),
            free_wording: None,
        };
        suite.wanted.exercises_name = grading.exercise.file_stem().unwrap_or_default();
        if let Some(task) = grading.task_name() {
            suite.wanted.exercises_name = task.into();
        }
        if let Some(exercise) = grading.exercise.handout() {
            Reference::BuiltIn(exercise).run_all(&mut suite.cases, job.threads)?;
        }
        if let Some(folder) = grading.exercise.folder() {
            let unlisted = lab::advice(folder, &suite.cases);
            suite
                .prepare_own(folder, job, &off_limits)
                .map_err(|error| match &unlisted {
                    Some(advice) => anyhow!("{error:#}\n{advice}"),
                    None => error,
                })?;
            if suite.model.is_none() {
                suite.advice = unlisted;
            }
        }
        ensure!(
            suite.model.is_some() || !grading.checks_errors(),
            "--check-errors needs an exercise with a model solution"
        );
        for name in &grading.checked_files {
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
        ensure!(
            suite.model.is_some() || !grading.comparing.is_any_wording(),
            "--any-wording needs an exercise of your own with a model solution"
        );
        if let Comparing::AnyWording { keywords, .. } = &grading.comparing {
            let rule = results::learn(
                &suite.cases,
                &suite.models_source,
                keywords.as_deref(),
                grading,
                job,
            )?;
            suite.free_wording = Some(rule);
        }
        for case in &mut suite.cases {
            case.comparison.ignores_status = grading.errors == Errors::Ignored;
            case.checks_order &= case.has_a_known_order();
            // Only now, since a `.out` file is not held to the model's line ends.
            if grading.comparing.is_strict() {
                case.comparison.exactness = Exactness::Bytes;
            }
        }
        Ok(suite)
    }

    /// A task's points. A plain exercise has one for each case.
    pub fn max_points(&self) -> f64 {
        self.grading
            .task
            .as_ref()
            .map_or(self.cases.len() as f64, |task| task.points)
    }

    /// Gathers an own exercise's supplies, and runs its model on the cases if it has one.
    fn prepare_own(&mut self, folder: &Path, job: &Job, off_limits: &OffLimits) -> Result<()> {
        let grading = self.grading;
        let exercise = OwnExercise {
            folder,
            stem: self.wanted.exercises_name.clone(),
            grading,
            job,
            off_limits,
            cases: &self.cases,
        };
        let file;
        if grading.launch.is_project() && folder.join(MODEL).is_dir() {
            file = Some(named_main::project(&exercise)?);
        } else if let Some(name) = &grading.main
            && !grading.launch.is_project()
        {
            (file, self.wanted.given_main) = named_main::find(name, &exercise)?;
        } else {
            file = model_file::find(&exercise)?;
        }
        let Some(file) = file else {
            ensure!(
                job.action != Action::Transcript,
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
            self.list_starters(None);
            return Ok(());
        };
        let secret = if file.starts_with(folder.join(MODEL)) {
            folder.join(MODEL)
        } else {
            file.clone()
        };
        let model = Submission::of_model(&secret, &file, grading, job);
        self.supplies = supplies::gather(folder, Some(&secret), off_limits)?;
        if grading.main.is_none() && !grading.launch.is_project() {
            self.advice = named_main::advice(&file, &self.supplies);
        }
        self.withheld = withheld::take_from(&mut self.supplies, &model.files, &exercise);
        self.list_starters(Some(&file));
        for file in &model.files {
            self.models_files
                .push(file.strip_prefix(model.folder())?.to_owned());
        }
        if !has_stem(&file, MODEL.as_ref()) {
            self.wanted.models_name = file.file_stem().unwrap_or_default().into();
        }
        self.run_model(&model, &file, job).map_err(|error| {
            if error.is::<IsRandom>() {
                return error;
            }
            let mut lines = vec![format!("{error:#}")];
            lines.extend(self.advice.clone());
            lines.extend(withheld::advice(&self.withheld, &lines[0]));
            anyhow!(lines.join("\n"))
        })
    }

    /// Notes the exercise's files that a student may hand back unchanged. A copy of the model's own
    /// program is not among them, since it does the work.
    fn list_starters(&mut self, model: Option<&Path>) {
        for (_, file) in self.supplies.files().chain(self.withheld.files()) {
            if !model.is_some_and(|model| is_a_copy_of(file, model)) {
                self.wanted.starters.push(file.to_owned());
            }
        }
    }

    fn run_model(&mut self, model: &Submission, file: &Path, job: &Job) -> Result<()> {
        let grading = self.grading;
        let plan = plan(
            model,
            &self.supplies,
            self.wanted.given_main.as_ref(),
            grading,
        )?;
        for replaced in &plan.replaced {
            warn(format!(
                "{replaced} in {MODEL}/ is replaced by the one outside it, as each student's is"
            ));
        }
        let mut model = Model::build(file, plan, grading, job.action)?;
        for (name, file) in self.withheld.files() {
            if withheld::is_plain_data(file) {
                model.withheld_data.put(name, file);
            }
        }
        chance::ensure_none(&model, &self.cases, job.threads)?;
        Reference::Model(&model).run_all(&mut self.cases, job.threads)?;
        self.built_files = model.built_files().clone();
        self.models_source = model.source;
        self.side_effects = model.side_effects.into_inner()?;
        self.model = Some(model.name);
        Ok(())
    }
}

/// What may lie in the exercise's folder without being a part of the exercise.
fn not_the_exercise(folder: Option<&Path>, job: &Job) -> Vec<PathBuf> {
    let mut paths = job.added_cases.clone();
    paths.extend(job.out_folder().map(Path::to_owned));
    paths.extend(job.gradebook().map(|gradebook| gradebook.file.clone()));
    if let Some(folder) = folder {
        // One student's work may lie among the rest of the class.
        paths.extend(
            job.paths
                .iter()
                .filter_map(|path| entry_around(path, folder)),
        );
    }
    paths
}

fn cases_to_run(grading: &Grading, action: Action, off_limits: &OffLimits) -> Result<Vec<Case>> {
    let mut cases = match &grading.exercise {
        Assignment::Dice => dice::cases(&mut Rng::new(grading.seed)),
        Assignment::Height => height::cases(&mut Rng::new(grading.seed)),
        Assignment::Own(folder) => folder::cases(folder, grading, off_limits)?,
    };
    if grading.exercise.handout().is_some() {
        cases.sort_by_key(|case| case.dialogue.answers().count());
    }
    if let Some(folder) = &grading.added_cases {
        cases.extend(folder::cases(folder, grading, off_limits)?);
    }
    for case in &mut cases {
        if let Some(task) = grading.task_name() {
            case.name = format!("{task}/{}", case.name);
        }
        case.checks_order = (case.checks_order || grading.terminal) && !grading.any_order;
        if (grading.terminal || grading.comparing.is_any_wording()) && action != Action::Transcript
        {
            recording::ensure_typeable(&case.dialogue.input)
                .with_context(|| format!("{} cannot be typed at a terminal", case.source()))?;
        }
        if let Some(tolerance) = grading.comparing.tolerance() {
            case.comparison.exactness = Exactness::Within(tolerance);
            case.comparison.wording_tolerance = tolerance;
        }
    }
    Ok(cases)
}

#[cfg(test)]
mod tests;
