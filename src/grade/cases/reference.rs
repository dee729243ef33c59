//! What knows the right dialogue for a script, and how a `.out` file is held against it.

use std::io;

use anyhow::{Context, Result, bail, ensure};

use super::case::Case;
use super::model::Model;
use crate::dialogue::console::{Console, Typist, View};
use crate::dialogue::streams::warn;
use crate::exercises::Exercise;
use crate::grade::dialogue::{Dialogue, Turns};
use crate::grade::escape::visible_path;
use crate::grade::quote::side_by_side;
use crate::parallel::map_in_order;

pub enum Reference<'a> {
    BuiltIn(&'static Exercise),
    Model(&'a Model<'a>),
}

impl Reference<'_> {
    /// Gives each case its dialogue. That wins over a `.out` file, whose line ends an editor may
    /// have changed.
    pub fn run_all(&self, cases: &mut [Case], threads: usize) -> Result<()> {
        let mut dialogues = Vec::new();
        let keep = |dialogue: Result<Dialogue>| dialogue.map(|dialogue| dialogues.push(dialogue));
        map_in_order(cases, threads, |case| self.dialogue_for(case), keep)?;
        // Emptying a checked file is work too.
        let is_judged_by_a_file =
            matches!(self, Self::Model(model) if !model.grading.checked_files.is_empty());
        let is_silent = |dialogue: &Dialogue| {
            let mut texts = dialogue.files.iter().flatten().chain([&dialogue.output]);
            dialogue.exit_status == 0 && texts.all(|text| text.trim_ascii().is_empty())
        };
        ensure!(
            is_judged_by_a_file || !dialogues.iter().all(is_silent),
            "{} prints nothing in any case; if it only writes a file, name that with --check-file",
            self.name()
        );
        for (case, dialogue) in cases.iter_mut().zip(dialogues) {
            self.check_output_file(case, &dialogue)?;
            case.dialogue = dialogue;
        }
        Ok(())
    }

    fn dialogue_for(&self, case: &Case) -> Result<Dialogue> {
        let input = &case.dialogue.input;
        match self {
            Self::BuiltIn(exercise) => {
                run_in_memory(exercise, input).with_context(|| case.source())
            }
            Self::Model(model) => {
                let failure = || format!("{} fails on {}", model.name, case.source());
                model.dialogue_for(case, input).with_context(failure)
            }
        }
    }

    fn name(&self) -> &str {
        match self {
            Self::BuiltIn(_) => "the reference",
            Self::Model(model) => &model.name,
        }
    }

    fn check_output_file(&self, case: &Case, dialogue: &Dialogue) -> Result<()> {
        let name = self.name();
        let Some(file) = &case.output_file else {
            if dialogue.output.trim_ascii().is_empty() && dialogue.files.is_empty() {
                let script = case.source();
                warn(format!(
                    "{name} prints nothing for {script}; if that is right, add an empty .out file"
                ));
            }
            return Ok(());
        };
        let (printed, written) = (&dialogue.output, &case.dialogue.output);
        let Some(lines) = case.comparison.first_unequal_lines(printed, written) else {
            return Ok(());
        };
        let file = visible_path(file);
        let heading = format!("{file} disagrees with {name} on line {}", lines.number);
        let both = side_by_side(
            ("written", &written[lines.got]),
            ("printed", &printed[lines.expected]),
        );
        let Self::Model(model) = self else {
            // A built-in reference is known to be right. A model may be the one that is wrong.
            warn(format!("{heading}, so it is not used\n{both}"));
            return Ok(());
        };
        if case.has_added_line_end
            && let Ok(as_saved) = model.dialogue_for(case, dialogue.input.trim_end_matches('\n'))
            && case
                .comparison
                .first_unequal_lines(&as_saved.output, written)
                .is_none()
        {
            bail!(
                "{heading}\n{both}\nThe cause is the last line end that its script was given. --strict adds none."
            );
        }
        bail!("{heading}\n{both}")
    }
}

/// Runs a built-in exercise. The dialogue's input is what it took, trimmed and with no line too many.
fn run_in_memory(exercise: &Exercise, input: &str) -> Result<Dialogue> {
    let mut dialogue = Dialogue::default();
    let mut console = Console::new(input.as_bytes(), &mut dialogue, Typist::Script);
    (exercise.run)(&mut console)?;
    drop(console);
    Ok(dialogue)
}

impl View for Dialogue {
    fn said(&mut self, line: &str) -> io::Result<()> {
        self.output.extend(line.as_bytes());
        self.output.push(b'\n');
        Ok(())
    }

    fn typed(&mut self, answer: &str) -> io::Result<()> {
        self.input.extend([answer, "\n"]);
        let turns = self.turns.get_or_insert_with(Turns::default);
        turns.asked_at.push(self.output.len());
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
