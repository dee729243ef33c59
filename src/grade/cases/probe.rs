//! Tells the exercise's programs from its helpers. A script shows which it is only when it is started.

use anyhow::Result;

use super::model::OwnExercise;
use crate::grade::files::is_binary;
use crate::grade::program::recipe::{Recipe, Target};
use crate::grade::program::source::Source;
use crate::grade::program::{Plan, Program};
use crate::grade::run::contents::Contents;
use crate::grade::run::recording::Pace;

#[derive(PartialEq)]
pub enum Behaviour {
    /// It does something that a student's program could be held to.
    Answers,
    /// It never does, and sometimes ends with an error.
    Fails,
    Silent,
}

/// Starts one of the exercise's files where it lies among the others, until it answers a case.
pub fn behaviour(source: &Source, files: &Contents, exercise: &OwnExercise) -> Behaviour {
    if source.is_a_part() {
        return Behaviour::Silent;
    }
    if source.start.is_compiled() || is_binary(&source.file) {
        return Behaviour::Answers;
    }
    // What cannot be started here may still be a solution.
    try_cases(source, files, exercise).unwrap_or(Behaviour::Answers)
}

fn try_cases(source: &Source, files: &Contents, exercise: &OwnExercise) -> Result<Behaviour> {
    let options = exercise.options;
    let file = source.file.strip_prefix(exercise.folder)?.to_owned();
    let plan = Plan {
        contents: files.clone(),
        recipe: Recipe::new(Target::File(Source {
            file,
            ..source.clone()
        })),
        replaced: Vec::new(),
    };
    let program = Program::build(plan, options.for_building())?.map_err(anyhow::Error::msg)?;
    let mut behaviour = Behaviour::Silent;
    for case in exercise.cases {
        let run = program.run(case.models_task(&case.dialogue.input, options), Pace::Piped)?;
        let writes_a_checked_file = run
            .changed_files
            .iter()
            .any(|file| options.check_file.contains(file));
        if !run.stdout.trim_ascii().is_empty()
            || writes_a_checked_file
            || !run.ending.has_a_status()
        {
            return Ok(Behaviour::Answers);
        }
        if !run.ending.is_success() || (options.check_errors && !run.errors().is_empty()) {
            behaviour = Behaviour::Fails;
        }
    }
    Ok(behaviour)
}
