//! Explains a failed case in words that a first-year student can act on.

use bstr::ByteSlice;

use super::hints::Hints;
use super::screen;
use crate::grade::cases::case::Case;
use crate::grade::judge::difference::Difference;
use crate::grade::judge::fault::{Disorder, FailedRun, Fault, InputTrouble};
use crate::grade::quote::{last_errors, shown_line, side_by_side};
use crate::grade::results::{Mark, Verdict};
use crate::grade::run::ending::Ending;

pub fn fault(mark: &Mark, case: &Case, fault: &Fault) -> Vec<String> {
    match fault {
        Fault::Run(run) => failed_run(mark, case, run),
        Fault::InFile(mismatch) => {
            [differing_line(mismatch), screen::input(&case.dialogue)].concat()
        }
        Fault::MissingFile(name) => vec![format!(
            "The program must write {name}, but left no such file."
        )],
        Fault::UnwantedFile(name) => vec![format!(
            "The program must leave no file {name} in this case."
        )],
        Fault::Order(disorder) => wrong_order(disorder),
    }
}

fn differing_line(mismatch: &Difference) -> Vec<String> {
    let place = mismatch.place();
    vec![
        format!("Line {} of {place} differs:", mismatch.line_number),
        both_sides(mismatch),
    ]
}

/// The expected text above the program's. Line ends and spaces show only where nothing else differs.
pub fn both_sides(difference: &Difference) -> String {
    let (mut expected, mut got) = (&difference.expected[..], &difference.got[..]);
    if expected.trim_ascii_end() != got.trim_ascii_end() {
        (expected, got) = (expected.trim_ascii_end(), got.trim_ascii_end());
    }
    side_by_side(("expected", expected), ("got", got))
}

/// Shows each slip of wording beside the expected text. A hint that several share is given once.
pub fn slips(mark: &Mark, slips: &[(&Case, &Difference)]) -> Vec<String> {
    let mut text =
        vec!["These lines say the right thing, but must be written as expected:".to_owned()];
    let mut hints_given = Vec::new();
    for (case, slip) in slips {
        if let Some(file) = &slip.file {
            text.push(format!("In {file}:"));
        }
        text.push(both_sides(slip));
        if let Some(hint) = Hints::new(mark, case).for_slip(slip)
            && !hints_given.contains(&hint)
        {
            text.push(format!("Hint: {hint}"));
            hints_given.push(hint);
        }
    }
    text
}

pub fn not_run(verdict: Verdict, reason: &str) -> String {
    match verdict {
        Verdict::BuildFailed => "Not run: it does not compile.".to_owned(),
        _ => format!("Not run: {reason}."),
    }
}

fn failed_run(mark: &Mark, case: &Case, run: &FailedRun) -> Vec<String> {
    let mut text = Vec::new();
    match &run.mismatch {
        Some(mismatch) => {
            text.extend(differing_line(mismatch));
            if case.is_about(mismatch) {
                text.push(format!("Rule: {}", case.rule));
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
    if !run.ending.is_success() {
        text.extend(bad_ending(mark, run));
    }
    if let Some(hint) = Hints::new(mark, case).for_failed_run(run) {
        text.push(format!("Hint: {hint}"));
    }
    text
}

fn wrong_order(disorder: &Disorder) -> Vec<String> {
    let line = shown_line(disorder.line.trim_ascii());
    let (problem, hint) = if disorder.is_early {
        (
            format!("\"{line}\" comes before the person has answered."),
            "read each answer before printing what follows it.",
        )
    } else {
        (
            format!("A person waits in vain for \"{line}\""),
            "the program reads before it has shown that. Print it first, and flush it.",
        )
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

/// How the run ended, and the program's own last words.
fn bad_ending(mark: &Mark, run: &FailedRun) -> Vec<String> {
    let advice = match run.ending {
        Ending::TimedOut(_) | Ending::TooMuchOutput(_) => " Look for a loop that never ends.",
        Ending::NotStarted(_) => " Check its first line.",
        _ => "",
    };
    let mut text = vec![format!("The program {}.{advice}", run.ending)];
    let lines = run.last_errors.lines_with_terminator();
    let errors = last_errors(&bstr::concat(lines.map(without_thread_id)));
    if !errors.is_empty() && !mark.options.terminal {
        text.push(format!("The end of its error output:{errors}"));
    } else if !errors.is_empty() && run.mismatch.is_some() {
        // A screen that says just what it should holds no error.
        text.push(format!("The last that it printed:{errors}"));
    }
    text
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
