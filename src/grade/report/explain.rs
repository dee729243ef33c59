//! Explains a failed case in words that a first-year student can act on.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use super::hints::Hints;
use super::screen;
use crate::grade::cases::case::Case;
use crate::grade::escape::{lines, visible};
use crate::grade::judge::difference::Difference;
use crate::grade::judge::fault::{Disorder, FailedRun, Fault, InputTrouble, Problem};
use crate::grade::program::compile::BuildFailure;
use crate::grade::quote::{Side, indented, last_lines, shown_line, side_by_side};
use crate::grade::results::{Mark, Obstacle};
use crate::grade::run::Channel;
use crate::grade::run::ending::{Ending, MEBIBYTE};

const ERROR_LINES: usize = 8;

pub fn fault(mark: &Mark, case: &Case, fault: &Fault) -> Vec<String> {
    match fault {
        Fault::Run(run) => failed_run(mark, case, run),
        Fault::Order(disorder) => wrong_order(disorder),
    }
}

/// A hint that several slips share is given once.
pub fn slips(mark: &Mark, slips: &[(&Case, &Difference)]) -> Vec<String> {
    let mut text =
        vec!["These lines say the right thing, but must be written as expected:".to_owned()];
    let mut hints_given = Vec::new();
    for (case, slip) in slips {
        let (mut expected, mut got) = (slip.expected_text(&case.dialogue), &slip.got[..]);
        // Line ends and spaces are shown only where they are all that differs.
        if expected.trim_ascii_end() != got.trim_ascii_end() {
            (expected, got) = (expected.trim_ascii_end(), got.trim_ascii_end());
        }
        text.extend(side_by_side(Side("expected", expected), Side("got", got)));
        if let Some(hint) = Hints::new(mark, case).for_slip(slip)
            && !hints_given.contains(&hint)
        {
            text.push(format!("Hint: {hint}"));
            hints_given.push(hint);
        }
    }
    text
}

pub fn obstacle(obstacle: &Obstacle) -> String {
    let reason = match obstacle {
        Obstacle::NothingToRun => "nothing to run",
        Obstacle::BuildFailed(_) => "it does not compile",
        Obstacle::TwoTimeouts => "two earlier cases timed out",
        Obstacle::Error(error) => error,
    };
    format!("Not run: {reason}.")
}

pub fn build_failure(failure: &BuildFailure) -> String {
    match failure {
        BuildFailure::Rejected(messages) => {
            format!("The compiler's first messages:{}", indented(messages))
        }
        BuildFailure::TimedOut(limit) => {
            format!("The compiler was stopped after {} s.", limit.as_secs())
        }
        BuildFailure::NoMainClass => "No class has a main method.".to_owned(),
    }
}

fn failed_run(mark: &Mark, case: &Case, run: &FailedRun) -> Vec<String> {
    let mut text = Vec::new();
    match &run.mismatch {
        Some(mismatch) => {
            let expected = mismatch.expected_text(&case.dialogue).trim_ascii_end();
            text.push(format!(
                "Line {} of the output differs:",
                mismatch.line_number
            ));
            text.extend(side_by_side(
                Side("expected", expected),
                Side("got", mismatch.got.trim_ascii_end()),
            ));
            if case.rule.is_about(mismatch) {
                text.push(format!("Rule: {}", case.rule.text));
            }
            text.extend(screen::lead_up(&case.dialogue, mismatch));
        }
        None => text.push("The output says all that it should.".to_owned()),
    }
    match run.input_trouble {
        Some(InputTrouble::WantsMore) => {
            text.push("The program asked for more input than this case has.".to_owned());
        }
        Some(InputTrouble::LosesPipedInput) => text.push(
            "The program lost input that was piped in. At a terminal, it gets further.".to_owned(),
        ),
        None => {}
    }
    text.extend(ending(run));
    text.extend(last_errors(run, mark.conditions.channel));
    if let Some(hint) = Hints::new(mark, case).for_failed_run(run) {
        text.push(format!("Hint: {hint}"));
    }
    text
}

fn wrong_order(disorder: &Disorder) -> Vec<String> {
    let (problem, hint) = match &disorder.problem {
        Problem::Unsaid(line) => (
            format!(
                "A person waits in vain for \"{}\"",
                shown_line(line.trim_ascii())
            ),
            "the program reads before it has shown that. Print it first, and flush it.",
        ),
        Problem::Early(line) => (
            format!(
                "\"{}\" comes before the person has answered.",
                shown_line(line.trim_ascii())
            ),
            "read each answer before printing what follows it.",
        ),
    };
    let mut text = vec![
        "The program prints the right things, but not at the right moments.".to_owned(),
        problem,
    ];
    let seen = screen::end_of(&disorder.seen, "The screen at that moment");
    if seen.is_empty() {
        text.push("At a terminal, the screen stays empty.".to_owned());
    }
    text.extend(seen);
    text.push(format!("Hint: {hint}"));
    text
}

fn ending(run: &FailedRun) -> Option<String> {
    Some(match &run.ending {
        Ending::Exited(status) => match (status.code(), status.signal()) {
            (Some(0), _) => return None,
            (Some(code), _) => format!("The program ended with exit status {code} instead of 0."),
            (None, signal) => format!("The program crashed: {}.", signal_cause(signal?)),
        },
        Ending::NotStarted(cause) => {
            format!("The program could not start: {cause}. Check its first line.")
        }
        Ending::NoInterpreter(name) => format!(
            "The program could not start: its first line names {}, which is not installed.",
            visible(name.as_bytes())
        ),
        Ending::KeptReading => "The program kept reading after the end of its input.".to_owned(),
        Ending::TimedOut(limit) => format!(
            "The program was still running after {} s. Look for a loop that never ends.",
            limit.as_secs_f64()
        ),
        Ending::TooMuchOutput(limit) => format!(
            "The program printed over {} MiB. Look for a loop that never ends.",
            limit / MEBIBYTE
        ),
    })
}

fn signal_cause(number: i32) -> String {
    if number == Signal::SEGV.as_raw() {
        format!("it used memory that is not its own (signal {number})")
    } else if number == Signal::FPE.as_raw() {
        format!("an arithmetic error, such as a division by zero (signal {number})")
    } else {
        format!("signal {number} ended it")
    }
}

fn last_errors(run: &FailedRun, channel: Channel) -> Option<String> {
    let last = last_lines(&run.last_errors, ERROR_LINES);
    // A screen that says just what it should holds no error.
    let is_only_the_dialogue = channel == Channel::Terminal && run.mismatch.is_none();
    if run.ending.is_success() || last.is_empty() || is_only_the_dialogue {
        return None;
    }
    let heading = match channel {
        Channel::Pipe => "The end of its error output",
        Channel::Terminal => "The last that it printed",
    };
    let last: Vec<u8> = lines(last).flat_map(without_thread_id).collect();
    Some(format!("{heading}:{}", indented(&last)))
}

/// Rust's `thread 'main' (1234) panicked` has another number in every run.
fn without_thread_id(line: &[u8]) -> Vec<u8> {
    if let Ok(text) = str::from_utf8(line)
        && let Some((thread, rest)) = text.split_once("' (")
        && let Some((_, place)) = rest.split_once(") panicked")
    {
        return format!("{thread}' panicked{place}").into_bytes();
    }
    line.to_vec()
}
