//! Runs a program on one case, and has the run judged.

use std::time::Duration;

use anyhow::Result;

use crate::grade::cases::case::Case;
use crate::grade::dialogue::Dialogue;
use crate::grade::judge::fault::{FailedRun, Fault, InputTrouble};
use crate::grade::judge::vocabulary::Vocabulary;
use crate::grade::judge::{Judge, Judgement};
use crate::grade::program::ready::Program;
use crate::grade::results::{Outcome, Verdict};
use crate::grade::run::Channel;
use crate::grade::run::ending::{Ending, Limits, MEBIBYTE};
use crate::grade::run::recording::{Cue, Recording, is_quick_to_type};

/// With every case played at a terminal, a question that never comes must not cost a whole timeout.
const PATIENCE_IN_EVERY_CASE: Duration = Duration::from_secs(1);

pub struct Examiner {
    pub timeout: Duration,
    pub channel: Channel,
    pub checks_order: bool,
    pub forgives_wording: bool,
    pub vocabulary: Option<Vocabulary>,
}

impl Examiner {
    /// Runs one case and judges it.
    pub fn try_case(&self, program: &Program, case: &Case) -> Result<Outcome> {
        let judge = self.judge(case);
        let mut judgement;
        if self.channel == Channel::Terminal {
            judgement = self.try_at_terminal(program, case, &judge)?;
        } else {
            judgement = judge.text(&program.run_piped(&case.dialogue.input, self.limits(case))?);
            if judgement.fault.is_none() && case.checks_order && self.checks_order {
                judgement.fault = self.try_at_terminal(program, case, &judge)?.fault;
            }
        }
        Ok(Outcome::Judged(self.verdict(&judgement), judgement))
    }

    /// A failure that may come from typing too soon is confirmed by a typist who waits for each question.
    fn try_at_terminal(&self, program: &Program, case: &Case, judge: &Judge) -> Result<Judgement> {
        let (input, limits) = (&case.dialogue.input, self.limits(case));
        let recording = program.record(input, limits, None)?;
        let judgement = self.judge_screen(&recording, case, judge);
        let has_timed_out = matches!(recording.run.ending, Ending::TimedOut(_));
        let is_hopeless = has_timed_out && self.channel == Channel::Terminal;
        if judgement.fault.is_none() || recording.is_certain || is_hopeless {
            return Ok(judgement);
        }
        let cue = match self.channel {
            Channel::Terminal => Cue {
                is_too_soon: &|answer, printed| judge.stops_short(answer, printed),
                patience: PATIENCE_IN_EVERY_CASE,
            },
            Channel::Pipe => Cue {
                is_too_soon: &|answer, printed| judge.lacks_a_message(answer, printed),
                patience: self.timeout,
            },
        };
        let recording = program.record(input, limits, Some(&cue))?;
        Ok(self.judge_screen(&recording, case, judge))
    }

    fn judge_screen(&self, recording: &Recording, case: &Case, judge: &Judge) -> Judgement {
        // Without `--terminal`, the text has been judged in a pipe, and only the order is left.
        let mut judgement = Judgement::default();
        if self.channel == Channel::Terminal {
            judgement = judge.text(&recording.run);
        }
        match &mut judgement.fault {
            Some(Fault::Run(run)) if wants_more_input(run, recording, &case.dialogue) => {
                run.input_trouble = Some(InputTrouble::WantsMore);
            }
            None if self.checks_order => judgement.fault = judge.order(recording).map(Fault::Order),
            _ => {}
        }
        judgement
    }

    /// Repeats the shortest piped run that broke off at a terminal, to see whether the way the
    /// program reads is the cause. This only serves the feedback, so a failure to record is no error.
    pub fn look_for_input_trouble(
        &self,
        program: &Program,
        cases: &[Case],
        outcomes: &mut [Outcome],
    ) {
        let mut broken_off = Vec::new();
        for (case, outcome) in cases.iter().zip(outcomes) {
            if let Outcome::Judged(_, judgement) = outcome
                && let Some(Fault::Run(run)) = &mut judgement.fault
                && self.channel == Channel::Pipe
                && may_be_about_input(run, &case.dialogue)
            {
                broken_off.push((case, run));
            }
        }
        let shortest = broken_off
            .into_iter()
            .min_by_key(|(case, _)| case.dialogue.answers().count());
        let Some((case, piped)) = shortest else {
            return;
        };
        let Ok(recording) = program.record(&case.dialogue.input, self.limits(case), None) else {
            return;
        };
        let mut gets_further = true;
        if let Some(Fault::Run(typed)) = self.judge(case).text(&recording.run).fault {
            gets_further = typed.ending.is_success() && typed.progress() > piped.progress();
            if wants_more_input(&typed, &recording, &case.dialogue) {
                piped.input_trouble = Some(InputTrouble::WantsMore);
            }
        }
        if gets_further && has_stopped_after_reading(piped, &case.dialogue) {
            piped.input_trouble = Some(InputTrouble::LosesPipedInput);
        }
    }

    fn judge<'a>(&'a self, case: &'a Case) -> Judge<'a> {
        Judge::new(&case.dialogue, case.comparison, self.vocabulary.as_ref())
    }

    fn limits(&self, case: &Case) -> Limits {
        Limits {
            time: self.timeout,
            // Right output is never too much, in any wording.
            output_bytes: MEBIBYTE.max(2 * case.dialogue.output.len()),
        }
    }

    fn verdict(&self, judgement: &Judgement) -> Verdict {
        match &judgement.fault {
            Some(Fault::Run(run)) => match run.ending {
                Ending::TooMuchOutput(_) => Verdict::TooMuchOutput,
                Ending::TimedOut(_) => Verdict::Timeout,
                _ if run.ending.is_success() => Verdict::WrongOutput,
                _ => Verdict::Crash,
            },
            _ if !judgement.slips.is_empty() && !self.forgives_wording => Verdict::WrongOutput,
            Some(Fault::Order(_)) => Verdict::WrongOrder,
            None => Verdict::Pass,
        }
    }
}

fn may_be_about_input(run: &FailedRun, expected: &Dialogue) -> bool {
    // A terminal would add the line end whose lack may be the cause.
    if !expected.input.ends_with('\n') || !is_quick_to_type(&expected.input) {
        return false;
    }
    match run.ending {
        Ending::Exited(status) if status.success() => has_stopped_after_reading(run, expected),
        Ending::Exited(_) | Ending::TooMuchOutput(_) => true,
        _ => false,
    }
}

fn has_stopped_after_reading(run: &FailedRun, expected: &Dialogue) -> bool {
    let first_read = expected.asked_at().first().copied().unwrap_or(0);
    let has_stopped = run
        .mismatch
        .as_ref()
        .is_some_and(|mismatch| mismatch.got_keys.is_empty());
    has_stopped && run.progress() >= first_read
}

/// Whether a run at a terminal failed when it read past the last answer, which the reference does not.
fn wants_more_input(run: &FailedRun, recording: &Recording, expected: &Dialogue) -> bool {
    if run.ending == Ending::KeptReading {
        return true;
    }
    let (Some(turns), Some(input_ended_at)) = (&expected.turns, recording.turns.input_ended_at)
    else {
        return false;
    };
    let went_on_as_it_should = run.mismatch.is_none() && run.printed_bytes > input_ended_at;
    turns.input_ended_at.is_none() && !run.ending.is_success() && !went_on_as_it_should
}
