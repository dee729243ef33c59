//! Runs a program on one case, and has the run judged.

use anyhow::Result;
use bstr::ByteSlice;

use crate::grade::cases::case::Case;
use crate::grade::dialogue::Dialogue;
use crate::grade::judge::fault::{FailedRun, Fault, Misreading};
use crate::grade::judge::{Judge, Judgement, Rules};
use crate::grade::lines::count_line_ends;
use crate::grade::program::{Invocation, Program};
use crate::grade::results::{Outcome, Verdict};
use crate::grade::run::ending::{Ending, Limits, MEBIBYTE};
use crate::grade::run::observed::Run;
use crate::grade::run::recording::{PATIENCE, Pace, Setup, ensure_typeable, is_quick_to_type};
use crate::grade::settings::{Errors, Grading};

pub struct Examiner<'a> {
    program: &'a Program,
    case: &'a Case,
    grading: &'a Grading,
    judge: Judge<'a>,
    invocation: Invocation<'a>,
    /// Whether the output is judged at a terminal, and not only its order.
    is_typed: bool,
    checks_order: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(program: &'a Program, case: &'a Case, grading: &'a Grading, is_typed: bool) -> Self {
        let is_typed = is_typed && ensure_typeable(&case.dialogue.input).is_ok();
        let mut invocation = students_invocation(case, grading);
        // A terminal that the teacher did not ask for must not let an answer on stderr pass.
        if !grading.terminal && is_typed {
            invocation.setup = Setup::StdoutAlone;
        }
        let rules = match grading.exercise.handout() {
            Some(_) => Rules::Handout,
            None => Rules::Own,
        };
        let judge = Judge::new(&case.dialogue, case.comparison, rules);
        Self {
            program,
            case,
            grading,
            judge,
            invocation,
            is_typed,
            checks_order: case.checks_order
                || (is_typed && !grading.any_order && case.has_a_known_order()),
        }
    }

    /// Runs the case and judges it. An error is never the student's fault.
    pub fn try_case(&self) -> Result<Outcome> {
        let mut judgement;
        if self.is_typed {
            judgement = self.try_at_terminal()?;
        } else {
            judgement = self.judge_run(&self.program.run(self.invocation, Pace::Piped)?);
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

    /// Types the case. A failure that may come from typing too soon is confirmed by a typist who
    /// waits for each question.
    fn try_at_terminal(&self) -> Result<Judgement> {
        let recording = self.record(Pace::Quick)?;
        let judgement = self.judge_screen(&recording);
        let is_hopeless = self.is_typed && matches!(recording.ending, Ending::TimedOut(_));
        let is_certain = !recording.turns.is_uncertain && !recording.has_threads;
        if judgement.fault.is_none() || is_certain || is_hopeless {
            return Ok(judgement);
        }
        let stops_short = |answer, printed: &[u8]| self.judge.stops_short(answer, printed);
        let lacks_a_message = |answer, printed: &[u8]| self.judge.lacks_a_message(answer, printed);
        let pace = match self.case.dialogue.order() {
            None => Pace::Patient,
            // In every case, a question that never comes must not cost a whole timeout.
            Some(_) if self.is_typed => Pace::OnCue(&stops_short, PATIENCE),
            Some(_) => Pace::OnCue(&lacks_a_message, self.grading.timeout),
        };
        Ok(self.judge_screen(&self.record(pace)?))
    }

    fn record(&self, pace: Pace) -> Result<Run> {
        let mut recording = self.program.run(self.invocation, pace)?;
        if self.has_prompted_on_stderr(&recording) {
            let invocation = Invocation {
                setup: Setup::BothStreams,
                ..self.invocation
            };
            recording = self.program.run(invocation, pace)?;
        }
        if self.grading.errors == Errors::Ignored {
            recording.drop_error_of_last_read(self.case.dialogue.output.trim_ascii_end().len());
        }
        Ok(recording)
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

    /// Judges the output, and then the checked files and stderr by the same rules.
    fn judge_run(&self, run: &Run) -> Judgement {
        let mut judgement = self.judge.text(run);
        for (index, name) in self.grading.checked_outputs().into_iter().enumerate() {
            let is_stderr = index == self.grading.checked_files.len();
            let fault = match (&self.case.dialogue.files[index], &run.files[index]) {
                (None, None) => None,
                (Some(_), None) => Some(Fault::MissingFile(name)),
                (None, Some(_)) => Some(Fault::UnwantedFile(name)),
                (Some(expected), Some(got)) => {
                    let dialogue = Dialogue {
                        input: self.invocation.input.to_owned(),
                        output: expected.clone(),
                        ..Dialogue::default()
                    };
                    let mut judge = Judge::new(&dialogue, self.case.comparison, Rules::Own);
                    judge.keeps_lines_apart = !is_stderr;
                    let (mut slips, mut mismatch) = judge.file_differences(got);
                    for difference in slips.iter_mut().chain(&mut mismatch) {
                        difference.file = Some(name.clone());
                        // The frames that were not compared have their lines too.
                        if is_stderr
                            && got != run.errors()
                            && let Some(at) = run.errors().rfind(&difference.got)
                        {
                            difference.line_number = count_line_ends(&run.errors()[..at]) + 1;
                        }
                    }
                    judgement.slips.extend(slips);
                    mismatch.map(Fault::InFile)
                }
            };
            match (&mut judgement.fault, fault) {
                (Some(Fault::Run(run)), Some(Fault::InFile(mismatch))) if is_stderr => {
                    run.in_stderr = Some(Box::new(mismatch));
                }
                (None, fault) => judgement.fault = fault,
                _ => {}
            }
        }
        judgement.with_errors_of(run, &self.case.dialogue)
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
        let recording = self.record(Pace::OnCue(&stops_short, PATIENCE)).ok()?;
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

/// What a student's program is given for this case.
pub fn students_invocation<'a>(case: &'a Case, grading: &'a Grading) -> Invocation<'a> {
    let outputs = case
        .dialogue
        .files
        .iter()
        .flatten()
        .chain([&case.dialogue.output]);
    let longest = outputs.map(Vec::len).max().unwrap_or(0);
    Invocation {
        limits: Limits {
            confinement: &grading.confinement,
            time: grading.timeout,
            // Right output is never too much, in any wording.
            output_bytes: MEBIBYTE.max(2 * longest),
        },
        lists_changed_files: false,
        ..case.models_invocation(&case.dialogue.input, grading)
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
