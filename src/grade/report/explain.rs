//! Explains a failed case in words that a first-year student can act on.

use bstr::ByteSlice;

use super::hints::Hints;
use super::mistakes::Slip;
use super::{free, screen};
use crate::grade::cases::case::Case;
use crate::grade::judge::difference::Difference;
use crate::grade::judge::fault::{FailedRun, Fault, Misreading, WrongOrder};
use crate::grade::quote::{indented, last_errors, shown_line, side_by_side};
use crate::grade::results::{Mark, Verdict};
use crate::grade::run::ending::Ending;

/// The share of its characters by which a line is known on the wrong stream.
const ALIKE: f64 = 0.5;
pub const ERROR_OUTPUT: &str = "The end of its error output:";

pub fn fault(mark: &Mark, case: &Case, fault: &Fault, hints: &Hints) -> Vec<String> {
    let mut text = Vec::new();
    match fault {
        Fault::Run(run) => {
            text = failed_run(mark, case, run);
            text.extend(
                hints
                    .for_failed_run(run)
                    .map(|hint| format!("Hint: {hint}")),
            );
        }
        Fault::InFile(mismatch) => {
            text.push(differing_line(mark, mismatch));
            text.extend(screen::input(&case.dialogue));
        }
        Fault::MissingFile(name) => text.push(format!(
            "The program must write {name}, but left no such file."
        )),
        Fault::UnwantedFile(name) => text.push(format!(
            "The program must leave no file {name} in this case."
        )),
        Fault::Result(wrong) => text = free::explained(case, wrong),
        Fault::NoErrorMessage => {
            text.push("The program must print an error message on stderr in this case.".to_owned());
        }
        Fault::Order(wrong) => {
            text = wrong_order(case, wrong);
            text.push(format!("Hint: {}", hints.for_wrong_order(wrong)));
        }
    }
    text.extend(hints.for_the_teacher(fault.mismatch()).map(String::from));
    text
}

/// Shows each slip of wording beside the expected text. A hint that several share is given once.
pub fn slips(mark: &Mark, slips: &[Slip], hints: &Hints) -> Vec<String> {
    let mut text = vec!["These lines are close, but must be written as expected:".to_owned()];
    for (case, slip) in slips {
        text.extend(slip.file.as_ref().map(|file| format!("In {file}:")));
        text.push(both_sides(&mark.suite.cases, slip));
        let hint = hints
            .for_slip(case, slip)
            .map(|hint| format!("Hint: {hint}"));
        let option = hints.for_the_teacher(Some(slip)).map(String::from);
        for sentence in [hint, option].into_iter().flatten() {
            if !text.contains(&sentence) {
                text.push(sentence);
            }
        }
    }
    text
}

fn differing_line(mark: &Mark, mismatch: &Difference) -> String {
    let (number, place) = (mismatch.line_number, mismatch.place());
    format!(
        "Line {number} of {place} differs:\n{}",
        both_sides(&mark.suite.cases, mismatch)
    )
}

/// The expected text above the program's.
pub fn both_sides(cases: &[Case], difference: &Difference) -> String {
    let (expected, mut got) = (&difference.expected[..], &difference.got[..]);
    // On the screen, an answer ends the line after any of the exercise's prompts.
    let prompts = cases.iter().flat_map(|case| case.dialogue.prompts());
    let in_its_place = prompts
        .filter(|prompt| got.starts_with(prompt) && !expected.starts_with(prompt.trim_ascii_end()));
    if let Some(prompt) = in_its_place.max_by_key(|prompt| prompt.len())
        && difference.file.is_none()
    {
        got = prompt;
    }
    side_by_side(("expected", expected), ("got", got))
}

fn failed_run(mark: &Mark, case: &Case, run: &FailedRun) -> Vec<String> {
    let mut ending = how_it_ended(mark, case, run);
    let lacking = run
        .in_stderr
        .as_ref()
        .filter(|line| !line.expected.is_empty());
    ending.extend(lacking.map(|line| differing_line(mark, line)));
    let Some(mismatch) = &run.mismatch else {
        if run.in_stderr.is_none() && !mark.suite.grading.comparing.is_any_wording() {
            ending.insert(0, "The output says all that it should.".to_owned());
        }
        return ending;
    };
    let mut line = vec![differing_line(mark, mismatch)];
    if let Some(lacking) = lacking
        && strsim::normalized_levenshtein(
            &shown_line(&lacking.expected),
            &shown_line(&mismatch.got),
        ) >= ALIKE
    {
        let number = mismatch.line_number;
        let text = indented(&mismatch.got);
        line = vec![format!(
            "Line {number} of the output belongs on stderr, so print it there:{text}"
        )];
    }
    if case.is_about(mismatch) || crashes_only_on_some_input(mark, run) {
        line.push(format!("Rule: {}", case.rule));
    }
    line.extend(screen::lead_up(&case.dialogue, &mismatch.seen));
    // The cause comes first. At a terminal, a syntax error stands in the place of the first line.
    if mismatch.got_keys.is_empty() || (mark.suite.grading.terminal && mismatch.start == 0) {
        [ending, line].concat()
    } else {
        [line, ending].concat()
    }
}

/// Whether the case's input, and so perhaps its rule, is what made a handout's program crash.
fn crashes_only_on_some_input(mark: &Mark, run: &FailedRun) -> bool {
    let has_crashed = matches!(run.ending, Ending::Exited(status) if !status.success());
    has_crashed
        && mark.suite.grading.exercise.handout().is_some()
        && mark
            .results()
            .any(|(_, outcome)| outcome.verdict != Verdict::Crash)
}

fn wrong_order(case: &Case, wrong: &WrongOrder) -> Vec<String> {
    let (line, seen) = (shown_line(wrong.line.trim_ascii()), &wrong.seen);
    let mut text =
        vec!["The program prints the right things, but not at the right moments.".to_owned()];
    if wrong.is_early {
        text.push(format!("\"{line}\" comes before the person has answered."));
    } else {
        text.push(format!("A person waits in vain for \"{line}\""));
    }
    let screen = screen::excerpt("The screen at that moment", &case.dialogue, seen);
    if screen.is_empty() {
        text.push("At a terminal, the screen stays empty.".to_owned());
    }
    [text, screen].concat()
}

/// What went wrong besides the output, and the program's own last words.
fn how_it_ended(mark: &Mark, case: &Case, run: &FailedRun) -> Vec<String> {
    let mut text = Vec::new();
    match run.misreading {
        Some(Misreading::WantsMore) => {
            text.push("The program asked for more input than this case has.".to_owned())
        }
        Some(Misreading::LosesPipedInput) => text.push(
            "The program lost input that was piped in. At a terminal, it gets further.".to_owned(),
        ),
        None => {}
    }
    let expected_status = case.dialogue.exit_status;
    let ending = format!("The program {}.", run.ending);
    match (run.ending.status(), &run.ending) {
        (Some(status), _) if mark.suite.grading.checks_errors() && status != expected_status => {
            text.push(format!(
                "{ending} It must end with status {expected_status} in this case."
            ));
        }
        (Some(1..), _) if mark.suite.grading.comparing.is_any_wording() => {
            text.push("The program ended with an exception that it did not catch.".to_owned());
        }
        (Some(status), _) if mark.suite.grading.checks_errors() || status == 0 => {}
        (_, Ending::TimedOut(_) | Ending::TooMuchOutput(_)) => {
            text.push(format!("{ending} Look for a loop that never ends."));
        }
        _ => text.push(ending),
    }
    if !mark.suite.grading.terminal {
        text.extend(errors(&run.last_errors, ERROR_OUTPUT));
    } else if run.mismatch.is_some() && !text.is_empty() {
        // A screen that says just what it should holds no error.
        text.extend(errors(&run.last_errors, "The last that it printed:"));
    }
    text
}

pub fn errors(errors: &[u8], heading: &str) -> Option<String> {
    let errors = last_errors(&bstr::concat(
        errors.lines_with_terminator().map(without_thread_id),
    ));
    if errors.is_empty() {
        return None;
    }
    Some(format!("{heading}{errors}"))
}

/// Takes the number out of Rust's `thread 'main' (1234) panicked`, since it changes in every run.
fn without_thread_id(line: &[u8]) -> Vec<u8> {
    if let Ok(text) = str::from_utf8(line)
        && let Some((thread, rest)) = text.split_once("' (")
        && let Some((_, place)) = rest.split_once(") panicked")
    {
        return format!("{thread}' panicked{place}").into_bytes();
    }
    line.to_vec()
}

#[cfg(test)]
mod tests;
