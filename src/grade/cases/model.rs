//! Runs the teacher's model solution on a script.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};

use super::case::Case;
use super::runner::Runner;
use super::{chance, supplies};
use crate::grade::dialogue::Dialogue;
use crate::grade::escape::visible_path;
use crate::grade::program::{Invocation, Plan, Program};
use crate::grade::quote::{error_line, last_errors};
use crate::grade::run::contents::Contents;
use crate::grade::run::ending::MEBIBYTE;
use crate::grade::run::observed::Run;
use crate::grade::run::recording::{self, Pace, Setup};
use crate::grade::run::refusal::{WAYS_OUT, is_in_its_own_words, refusal_in};
use crate::grade::settings::{Action, Errors, Grading, Job};
use crate::grade::submissions::Submission;
use crate::grade::submissions::plan::plan;
use crate::grade::walk::OffLimits;

/// The folder for a model of several files, and a name for one that is a single file.
pub const MODEL: &str = "model";

/// A teacher's own exercise, in which the model is looked for.
pub struct OwnExercise<'a> {
    pub folder: &'a Path,
    /// The folder's name, which the model's file may have too.
    pub stem: OsString,
    pub grading: &'a Grading,
    pub job: &'a Job,
    pub off_limits: &'a OffLimits,
    pub cases: &'a [Case],
}

impl OwnExercise<'_> {
    pub fn needs_a_model(&self) -> bool {
        self.job.action == Action::Transcript
            || self.cases.iter().any(|case| case.output_file.is_none())
    }
}

/// What the model did besides printing, for the opening lines to tell.
#[derive(Default)]
pub struct SideEffects {
    pub uses_stderr: bool,
    pub changed_files: BTreeSet<PathBuf>,
    /// The last line of stderr in each case that it ends with an error, by the case's name.
    pub errors: BTreeMap<String, String>,
    /// Whether it ends with an error in a pipe, but not at a terminal.
    pub loses_piped_input: bool,
}

pub struct Model<'a> {
    pub name: String,
    /// The text of its sources, without comments.
    pub source: String,
    pub side_effects: Mutex<SideEffects>,
    pub grading: &'a Grading,
    /// The data that it is not known to use. Its second run has that too, to show whether it does.
    pub withheld_data: Contents,
    action: Action,
    program: Program,
}

impl<'a> Model<'a> {
    /// Builds a program of the exercise, just as a student's is built.
    pub fn build(file: &Path, plan: Plan, grading: &'a Grading, action: Action) -> Result<Self> {
        let name = visible_path(file);
        let mut how = grading.for_building();
        let mut built = Program::build(plan.clone(), how);
        // The course's flags are for the students, who may not even write in the model's language.
        if how.flags.take().is_some() && !matches!(built, Ok(Ok(_))) {
            built = Program::build(plan, how);
        }
        match built.with_context(|| name.clone())? {
            Ok(program) => Ok(Self {
                name,
                source: program.source_text(),
                side_effects: Mutex::default(),
                withheld_data: Contents::default(),
                action,
                program,
                grading,
            }),
            Err(message)
                if grading.confinement.is_on() && refusal_in(message.as_bytes()).is_some() =>
            {
                bail!("{name} does not build. {message}\n{WAYS_OUT}.")
            }
            Err(message) if grading.launch.is_project() => {
                bail!("{name} does not build. {message}")
            }
            Err(message) => bail!(
                "{name} does not compile. {message}\nIf it needs commands of its own, put it in {MODEL}/, and give them with --build and --run."
            ),
        }
    }

    pub fn built_files(&self) -> &BTreeSet<PathBuf> {
        &self.program.built_files
    }

    /// Whether this file at the top is a whole program, which needs nothing from the students.
    pub fn is_whole(file: &Path, exercise: &OwnExercise) -> bool {
        match Model::build_alone(file, exercise) {
            Ok(model) => exercise.cases.iter().any(|case| model.works_in(case)),
            Err(_) => false,
        }
    }

    fn build_alone(file: &Path, exercise: &OwnExercise<'a>) -> Result<Self> {
        let grading = exercise.grading;
        let supplies = supplies::gather(exercise.folder, Some(file), exercise.off_limits)?;
        let model = Submission::of_model(file, file, grading, exercise.job);
        Self::build(
            file,
            plan(&model, &supplies, None, grading)?,
            grading,
            exercise.job.action,
        )
    }

    /// Whether the program runs this case to a good end. An option may allow an exit with an error, but
    /// a program that lacks a part exits in that way too, so it must then print the expected output.
    fn works_in(&self, case: &Case) -> bool {
        let runner = self.runner(case, &case.dialogue.input);
        let Ok(run) = self.run(runner, &[Pace::Quick], ends_well) else {
            return false;
        };
        let unequal = case
            .comparison
            .first_unequal_lines(&case.dialogue.output, &run.stdout);
        let is_as_expected = unequal.is_none() || case.output_file.is_none();
        self.ensure_good_ending(&run, false).is_ok()
            && (run.ending.is_success() || (is_as_expected && !run.stdout.is_empty()))
    }

    fn is_typed(&self, input: &str) -> bool {
        (self.grading.terminal
            || self.action == Action::Transcript
            || self.grading.comparing.is_any_wording())
            && recording::ensure_typeable(input).is_ok()
    }

    /// Finds the model's dialogue for this input. It runs twice, to see that it does the same each
    /// time.
    pub fn dialogue_for(&self, case: &Case, input: &str) -> Result<Dialogue> {
        let runner = self.runner(case, input);
        let first = self.run_first(runner)?;
        let (mut turns, mut works_when_typed) = (None, false);
        if self.is_typed(input) {
            turns = Some(first.turns.clone());
        } else if let Some(typed) = typed_too(&first, runner) {
            works_when_typed = typed.ending.is_success();
            if typed.stdout == first.stdout {
                turns = Some(typed.turns);
            }
        }
        self.ensure_good_ending(&first, works_when_typed)?;
        let second = self.run_with_all_the_data(runner, &first)?;
        if let Some(is_random) = chance::difference(&first, &second, self.grading) {
            if !self.withheld_data.is_empty() {
                let third = self.run_again(runner, &first)?;
                ensure!(
                    chance::difference(&first, &third, self.grading).is_some(),
                    "it answers differently when it has all of the exercise's data, so it finds files that it does not name. Allow those that it needs, and move the others out of the folder"
                );
            }
            bail!(is_random);
        }
        self.ensure_good_ending(&second, works_when_typed)?;
        self.note_side_effects(case, &first);
        Ok(Dialogue {
            input: input.to_owned(),
            exit_status: first.ending.status().unwrap_or_default(),
            throws: first.has_thrown(),
            output: first.stdout,
            files: first.files,
            turns,
        })
    }

    /// Runs a case in the way that the students' programs are run, and waits for each question.
    pub fn run_first(&self, runner: Runner) -> Result<Run> {
        self.run(runner, &[self.patient_pace()], ends_well)
    }

    /// Runs it again, and waits for each question only if a quick run differs from the first.
    pub fn run_again(&self, runner: Runner, first: &Run) -> Result<Run> {
        let is_the_same = |run: &Run| run.stdout == first.stdout && run.ending == first.ending;
        self.run(runner, &[Pace::Quick, self.patient_pace()], is_the_same)
    }

    fn run_with_all_the_data(&self, runner: Runner, first: &Run) -> Result<Run> {
        let mut files = self.withheld_data.clone();
        files.overlay(runner.invocation.files, Path::new(""), None);
        let invocation = Invocation {
            files: &files,
            ..runner.invocation
        };
        self.run_again(
            Runner {
                invocation,
                ..runner
            },
            first,
        )
    }

    /// Types the case at these paces if the exercise is typed, and otherwise pipes it.
    fn run(&self, runner: Runner, paces: &[Pace], is_good: impl Fn(&Run) -> bool) -> Result<Run> {
        if !self.is_typed(runner.invocation.input) {
            return runner.piped();
        }
        runner.typed(paces, is_good)
    }

    fn patient_pace(&self) -> Pace<'static> {
        if self.grading.comparing.is_any_wording() {
            return Pace::Prompted;
        }
        Pace::Patient
    }

    pub fn runner<'b>(&'b self, case: &'b Case, input: &'b str) -> Runner<'b> {
        let mut invocation = case.models_invocation(input, self.grading);
        if self.grading.comparing.is_any_wording() {
            invocation.setup = Setup::Replies {
                adds_an_empty_line: false,
            };
        }
        Runner {
            program: &self.program,
            case,
            grading: self.grading,
            invocation,
            is_the_model: true,
        }
    }

    /// Fails unless the run ended well, or with an error that an option allows.
    fn ensure_good_ending(&self, run: &Run, works_when_typed: bool) -> Result<()> {
        let (ending, errors) = (&run.ending, last_errors(run.errors()));
        let advice = if chance::names_randomness(&self.source) && !self.was_refused(run) {
            format!("\nThe model may be random. {}", chance::RECIPE)
        } else if self.grading.confinement.is_on() {
            format!("\nIf it needs something outside its folder, {WAYS_OUT}.")
        } else {
            String::new()
        };
        ensure!(
            !self.was_refused(run),
            "it was refused access{errors}{advice}"
        );
        ensure!(ending.has_a_status(), "it {ending}{errors}{advice}");
        if ending.is_success() {
            return Ok(());
        }
        // With free wording the status does not count, so a model may end with one after its message.
        let may_fail = self.grading.comparing.is_any_wording() && !run.has_thrown();
        if self.grading.errors != Errors::Fail || may_fail {
            self.side_effects.lock().unwrap().loses_piped_input |= works_when_typed;
            return Ok(());
        }
        if works_when_typed {
            bail!("it {ending} in a pipe, but works at a terminal, so add --terminal{errors}");
        }
        bail!(
            "it {ending}; if that is right, add --check-errors to hold students to it, or --any-status to ignore it{errors}{advice}"
        )
    }

    /// Whether its errors tell of a refusal, in words that are not its own. It may have gone on
    /// after that, and printed what no student should be held to.
    fn was_refused(&self, run: &Run) -> bool {
        let has_errors = run.stderr.is_some() || !run.ending.is_success();
        has_errors
            && self.grading.confinement.is_on()
            && refusal_in(run.errors()).is_some_and(|line| !is_in_its_own_words(line, &self.source))
    }

    fn note_side_effects(&self, case: &Case, run: &Run) {
        let mut effects = self.side_effects.lock().unwrap();
        effects.uses_stderr |= run.stderr.as_ref().is_some_and(|text| !text.is_empty());
        effects.changed_files.extend(run.changed_files.clone());
        if !run.ending.is_success() {
            effects
                .errors
                .insert(case.name.clone(), error_line(run.errors()));
        }
    }
}

fn ends_well(run: &Run) -> bool {
    run.ending.is_success()
}

/// Repeats a piped run at a terminal, if that is cheap. A failure to record it is no error.
fn typed_too(piped: &Run, runner: Runner) -> Option<Run> {
    if !piped.ending.has_a_status()
        || piped.stdout.len() > MEBIBYTE
        || !recording::is_quick_to_type(runner.invocation.input)
    {
        return None;
    }
    runner.typed(&[Pace::Quick], ends_well).ok()
}
