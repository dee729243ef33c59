//! Runs a program on one case. The model and the students' programs are all run in this way.

use anyhow::Result;

use super::case::Case;
use crate::grade::program::{Invocation, Program};
use crate::grade::run::observed::Run;
use crate::grade::run::recording::{Pace, Setup};
use crate::grade::settings::{Errors, Grading};

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub program: &'a Program,
    pub case: &'a Case,
    pub grading: &'a Grading,
    pub invocation: Invocation<'a>,
    /// Whether the program is the model, so that the case has no dialogue yet.
    pub is_the_model: bool,
}

impl Runner<'_> {
    pub fn piped(&self) -> Result<Run> {
        self.program.run(self.invocation, Pace::Piped)
    }

    /// Types the case until a run is good, or until the way of typing cannot be what is wrong with it.
    ///
    /// Where replies are recorded, a program that reads on after the last answer may be holding its
    /// window open or reading to the end. So it is tried both with an empty line and without one.
    pub fn typed(&self, paces: &[Pace], is_good: impl Fn(&Run) -> bool) -> Result<Run> {
        let first = self.typed_at_each_pace(paces, &is_good)?;
        let Setup::Replies { adds_an_empty_line } = self.invocation.setup else {
            return Ok(first);
        };
        let reads_on = first.turns.further_reads().next().is_some();
        if !reads_on || first.ending.is_endless() || is_good(&first) {
            return Ok(first);
        }
        let the_other_way = self.with_setup(Setup::Replies {
            adds_an_empty_line: !adds_an_empty_line,
        });
        let second = the_other_way.typed_at_each_pace(paces, &is_good)?;
        if is_good(&second) || (second.ending.is_success() && !first.ending.is_success()) {
            return Ok(second);
        }
        Ok(first)
    }

    /// Goes on to a slower pace only if an answer may have been typed too soon.
    fn typed_at_each_pace(&self, paces: &[Pace], is_good: impl Fn(&Run) -> bool) -> Result<Run> {
        let mut run = self.record(paces[0])?;
        for &pace in &paces[1..] {
            let may_be_too_soon = run.turns.is_uncertain || run.has_threads;
            if !may_be_too_soon || run.ending.is_endless() || is_good(&run) {
                break;
            }
            run = self.record(pace)?;
        }
        Ok(run)
    }

    fn record(&self, pace: Pace) -> Result<Run> {
        let mut run = self.program.run(self.invocation, pace)?;
        if matches!(self.invocation.setup, Setup::Replies { .. }) {
            return Ok(run);
        }
        if matches!(self.invocation.setup, Setup::StdoutAlone) && self.has_prompted_on_stderr(&run)
        {
            return self.with_setup(Setup::BothStreams).record(pace);
        }
        if self.grading.errors == Errors::Ignored && !run.ending.is_success() {
            let output_length = if self.is_the_model {
                self.piped()?.stdout.len()
            } else {
                self.case.dialogue.output.trim_ascii_end().len()
            };
            run.drop_error_of_last_read(output_length);
        }
        Ok(run)
    }

    fn with_setup(mut self, setup: Setup) -> Self {
        self.invocation.setup = setup;
        self
    }

    /// Whether its stderr holds prompts and nothing else. At a terminal, Python's `input` puts them there.
    fn has_prompted_on_stderr(&self, recording: &Run) -> bool {
        let Some(errors) = &recording.stderr else {
            return false;
        };
        let mut rest = errors.trim_ascii();
        for prompt in self.case.dialogue.prompts() {
            rest = rest
                .strip_prefix(prompt.trim_ascii())
                .unwrap_or(rest)
                .trim_ascii();
        }
        rest.is_empty() && !errors.trim_ascii().is_empty() && !self.grading.checks_errors()
    }
}
