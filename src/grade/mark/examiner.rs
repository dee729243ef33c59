//! Runs a program on one case, and has the run judged.

use anyhow::Result;

use crate::grade::cases::case::Case;
use crate::grade::cases::runner::Runner;
use crate::grade::dialogue::Dialogue;
use crate::grade::judge::fault::{FailedRun, Fault, Misreading};
use crate::grade::judge::{Judge, Judgement, Rules};
use crate::grade::program::{Invocation, Program};
use crate::grade::results::{Outcome, Verdict};
use crate::grade::run::ending::{Ending, Limits, MEBIBYTE};
use crate::grade::run::observed::Run;
use crate::grade::run::recording::{PATIENCE, Pace, Setup, ensure_typeable, is_quick_to_type};
use crate::grade::settings::Grading;

pub struct Examiner<'a> {
    runner: Runner<'a>,
    case: &'a Case,
    grading: &'a Grading,
    judge: Judge<'a>,
    /// Whether the output is judged at a terminal, and not only its order.
    is_typed: bool,
    checks_order: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(program: &'a Program, case: &'a Case, grading: &'a Grading, is_typed: bool) -> Self {
        let is_typed = is_typed && ensure_typeable(&case.dialogue.input).is_ok();
        let mut runner = students_runner(program, case, grading);
        // A terminal that the teacher did not ask for must not let an answer on stderr pass.
        if !grading.terminal && is_typed {
            runner.invocation.setup = Setup::StdoutAlone;
        }
        let rules = match grading.exercise.handout() {
            Some(_) => Rules::Handout,
            None => Rules::Own,
        };
        let judge = Judge::new(&case.dialogue, case.comparison, rules);
        Self {
            runner,
            case,
            grading,
            judge,
            is_typed,
            checks_order: case.checks_order
                || (is_typed && !grading.any_order && case.has_a_known_order()),
        }
    }

    /// Runs the case and judges it. It fails only if the grader itself cannot go on.
    pub fn try_case(&self) -> Result<Outcome> {
        let mut judgement;
        if self.is_typed {
            judgement = self.try_at_terminal()?;
        } else {
            judgement = self.judge_run(&self.runner.piped()?);
            if judgement.fault.is_none() && self.checks_order {
                judgement.fault = self.try_at_terminal()?.fault;
            }
        }
        let ends_well = match &judgement.fault {
            Some(Fault::Run(run)) => self.case.accepts(&run.ending),
            _ => true,
        };
        Ok(outcome(judgement, ends_well, self.grading))
    }

    /// Types the case. A failure that may come from typing too soon is confirmed by waiting for each
    /// question.
    fn try_at_terminal(&self) -> Result<Judgement> {
        let stops_short = |answer, printed: &[u8]| self.judge.stops_short(answer, printed);
        let lacks_a_message = |answer, printed: &[u8]| self.judge.lacks_a_message(answer, printed);
        let slower = match self.case.dialogue.order() {
            None => Pace::Patient,
            // Where every case is typed, waiting a whole timeout for a missing question would be too slow.
            Some(_) if self.is_typed => Pace::OnCue(&stops_short, PATIENCE),
            Some(_) => Pace::OnCue(&lacks_a_message, self.grading.timeout),
        };
        let is_right = |run: &Run| self.judge_screen(run).fault.is_none();
        let run = self.runner.typed(&[Pace::Quick, slower], is_right)?;
        Ok(self.judge_screen(&run))
    }

    fn judge_run(&self, run: &Run) -> Judgement {
        self.judge.whole(run, self.grading.checked_outputs())
    }

    fn judge_screen(&self, recording: &Run) -> Judgement {
        // Otherwise the text has been judged in a pipe, and only the order is left.
        let mut judgement = Judgement::default();
        if self.is_typed {
            judgement = self.judge_run(recording);
        }
        match &mut judgement.fault {
            Some(Fault::Run(run)) if wants_more_input(run, recording, &self.case.dialogue) => {
                run.misreading = Some(Misreading::WantsMore);
            }
            None if self.checks_order => judgement.fault = self.judge.order(recording),
            _ => {}
        }
        judgement
    }

    /// Repeats a failed piped run at a terminal, to see whether the way the program reads is the
    /// cause. A failure to record it is no error.
    pub fn misreading(&self, piped: &FailedRun) -> Option<Misreading> {
        let stops_short = |answer, printed: &[u8]| self.judge.stops_short(answer, printed);
        let pace = Pace::OnCue(&stops_short, PATIENCE);
        let recording = self.runner.typed(&[pace], |_| true).ok()?;
        let mut gets_further = true;
        if let Some(Fault::Run(typed)) = self.judge.text(&recording).fault {
            if wants_more_input(&typed, &recording, &self.case.dialogue) {
                return Some(Misreading::WantsMore);
            }
            gets_further = typed.ending.has_a_status() && typed.progress() > piped.progress();
        }
        if gets_further && has_stopped_after_reading(piped, &self.case.dialogue) {
            return Some(Misreading::LosesPipedInput);
        }
        None
    }
}

/// Prepares to run a student's program on this case.
pub fn students_runner<'a>(
    program: &'a Program,
    case: &'a Case,
    grading: &'a Grading,
) -> Runner<'a> {
    let outputs = case
        .dialogue
        .files
        .iter()
        .flatten()
        .chain([&case.dialogue.output]);
    let longest = outputs.map(Vec::len).max().unwrap_or(0);
    let invocation = Invocation {
        limits: Limits {
            confinement: &grading.confinement,
            time: grading.timeout,
            // Right output is never too much, in any wording.
            output_bytes: MEBIBYTE.max(2 * longest),
        },
        lists_changed_files: false,
        ..case.models_invocation(&case.dialogue.input, grading)
    };
    Runner {
        program,
        case,
        grading,
        invocation,
        is_the_model: false,
    }
}

/// Gives a judged run its verdict.
pub fn outcome(judgement: Judgement, ends_well: bool, grading: &Grading) -> Outcome {
    let verdict = match &judgement.fault {
        Some(Fault::Run(run)) => match run.ending {
            Ending::TooMuchOutput(_) => Verdict::TooMuchOutput,
            Ending::TimedOut(_) => Verdict::Timeout,
            _ if ends_well || run.ending.is_success() => Verdict::WrongOutput,
            _ => Verdict::Crash,
        },
        _ if !judgement.slips.is_empty() && !grading.comparing.is_lenient() => Verdict::WrongOutput,
        Some(Fault::Order(_)) => Verdict::WrongOrder,
        Some(_) => Verdict::WrongOutput,
        None => Verdict::Pass,
    };
    Outcome {
        verdict,
        judgement: Some(judgement),
    }
}

/// The failed runs that may have broken off because of the way the program reads, the shortest first.
pub fn broken_runs<'a, 'b>(
    cases: &'a [Case],
    outcomes: &'b mut [Outcome],
) -> Vec<(&'a Case, &'b mut FailedRun)> {
    let mut runs = Vec::new();
    for (case, outcome) in cases.iter().zip(outcomes) {
        if let Some(judgement) = &mut outcome.judgement
            && let Some(Fault::Run(run)) = &mut judgement.fault
            && may_be_about_input(run, &case.dialogue)
        {
            runs.push((case, run));
        }
    }
    runs.sort_by_cached_key(|(case, _)| case.dialogue.answers().count());
    // The shortest also shows in the feedback. The others matter only if they may have lost their input.
    let mut others = runs.split_off(runs.len().min(1));
    others.retain(|(case, run)| has_stopped_after_reading(run, &case.dialogue));
    runs.extend(others);
    runs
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
    run.lacks_a_terminal() || (has_stopped && run.progress() >= first_read)
}

/// Whether a run at a terminal failed when it read past the last answer, which the reference does not.
fn wants_more_input(run: &FailedRun, recording: &Run, expected: &Dialogue) -> bool {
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
