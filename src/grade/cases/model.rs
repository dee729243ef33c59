//! Runs the teacher's model solution on a script.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};

use super::case::Case;
use super::supplies;
use crate::dialogue::streams::warn;
use crate::grade::dialogue::{Dialogue, Turns};
use crate::grade::escape::visible_path;
use crate::grade::files::{MAX_TEXT_BYTES, OffLimits};
use crate::grade::judge::compare::Comparison;
use crate::grade::options::Options;
use crate::grade::program::source::Source;
use crate::grade::program::{Built, Program};
use crate::grade::quote::{last_errors, unequal_lines};
use crate::grade::run::contents::Contents;
use crate::grade::run::ending::{Limits, MEBIBYTE, Run};
use crate::grade::run::recording::{self, Pace};
use crate::grade::submissions::copy::{Extent, own_files, replaced_sources};

/// The folder for a model of several files, and a name for one that is a single file.
pub const MODEL: &str = "model";

pub struct Model<'a> {
    pub name: String,
    pub file: PathBuf,
    /// The rest of the exercise's files, which every program gets.
    pub supplies: Contents,
    pub has_used_stderr: AtomicBool,
    program: Program,
    limits: Limits,
    options: &'a Options,
}

impl<'a> Model<'a> {
    /// Builds a program of the exercise in this folder, just as a student's is built.
    pub fn build(
        source: &Source,
        folder: &Path,
        options: &'a Options,
        off_limits: &OffLimits,
    ) -> Result<Built<Self>> {
        let (name, own_folder) = (visible_path(&source.file), folder.join(MODEL));
        let (base, extent, secret) = if source.file.parent() == Some(folder) {
            (folder, Extent::FileAlone, &source.file)
        } else {
            (own_folder.as_path(), Extent::WholeFolder, &own_folder)
        };
        let supplies = supplies::gather(folder, Some(secret), off_limits)?;
        let mut contents = own_files(&source.file, base, extent, off_limits)?;
        let file = source.file.strip_prefix(base)?;
        for replaced in replaced_sources(&contents, &supplies, file) {
            warn(format!(
                "{replaced} in {MODEL}/ is replaced by the one outside it, as each student's is"
            ));
        }
        contents.overlay(&supplies, file);

        let flags = options.build_flags.as_deref();
        let mut built = Program::build(source, base, contents.clone(), flags);
        // The course's flags are for the students, who may not even write in the model's language.
        if flags.is_some() && !matches!(built, Ok(Ok(_))) {
            built = Program::build(source, base, contents, None);
        }
        let built = built.with_context(|| name.clone())?;
        Ok(built.map(|program| Self {
            name,
            file: source.file.clone(),
            supplies,
            has_used_stderr: AtomicBool::new(false),
            program,
            limits: Limits {
                time: options.timeout,
                output_bytes: MAX_TEXT_BYTES,
            },
            options,
        }))
    }

    pub fn is_silent_on(&self, case: &Case) -> bool {
        let output = self.piped_output(&case.dialogue.input);
        output.is_ok_and(|output| output.is_empty())
    }

    pub fn answer(&self, input: &str) -> Result<Dialogue> {
        if (self.options.terminal || self.options.transcript)
            && recording::ensure_typeable(input).is_ok()
        {
            return self.answer_at_terminal(input);
        }
        let output = self.piped_output(input)?;
        ensure_same_output(&output, &self.piped_output(input)?)?;
        Ok(Dialogue {
            input: input.to_owned(),
            turns: self.turns_in(&output, input),
            output,
        })
    }

    fn piped_output(&self, input: &str) -> Result<Vec<u8>> {
        let run = self.program.run_piped(input, self.limits)?;
        ensure_success(&run)?;
        if !run.errors().is_empty() {
            self.has_used_stderr.store(true, Ordering::Relaxed);
        }
        Ok(run.stdout)
    }

    /// Finds where the answers are typed, for the feedback. A failure to record them is no error.
    fn turns_in(&self, output: &[u8], input: &str) -> Option<Turns> {
        if !recording::is_quick_to_type(input) || output.len() > MEBIBYTE {
            return None;
        }
        let recording = self.program.record(input, self.limits, Pace::Quick).ok()?;
        if recording.run.stdout != output {
            return None;
        }
        Some(recording.turns)
    }

    /// Records the dialogue twice, to see that it is the same each time.
    fn answer_at_terminal(&self, input: &str) -> Result<Dialogue> {
        let mut first = self.program.record(input, self.limits, Pace::Quick)?;
        let second = self.program.record(input, self.limits, Pace::Patient)?;
        // The quick typist may have made it lose an answer.
        if first.turns.is_uncertain && first.run.stdout != second.run.stdout {
            first = self.program.record(input, self.limits, Pace::Patient)?;
        }
        ensure_success(&second.run)?;
        ensure_same_output(&first.run.stdout, &second.run.stdout)?;
        Ok(Dialogue {
            input: input.to_owned(),
            output: second.run.stdout,
            turns: Some(second.turns),
        })
    }
}

fn ensure_success(run: &Run) -> Result<()> {
    ensure!(
        run.ending.is_success(),
        "it {}{}",
        run.ending,
        last_errors(run.errors())
    );
    Ok(())
}

/// Fails if two runs of the model on one script printed different things.
fn ensure_same_output(first: &[u8], second: &[u8]) -> Result<()> {
    let Some(lines) = Comparison::BYTES.first_unequal_lines(first, second) else {
        return Ok(());
    };
    bail!(
        "it answers differently on a second run, on line {}, so no program could match it\n{}",
        lines.number,
        unequal_lines(
            ("first", &first[lines.expected]),
            ("second", &second[lines.got])
        )
    )
}
