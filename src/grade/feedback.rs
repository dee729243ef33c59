//! Explains a failed case in words that a first-year student can act on.

use std::os::unix::process::ExitStatusExt;

use super::cases::{Case, Dialogue};
use super::child::{Ending, Run};
use super::compare::{Difference, is_same_height};
use super::escape::visible;
use super::launch::Program;

const DIALOGUE_LINES: usize = 6;
const STDERR_LINES: usize = 8;
const STDERR_LINE_LENGTH: usize = 200;
/// How much of a line is shown past the point where it differs.
const LENGTH_AFTER_DIFFERENCE: usize = 80;

pub fn explain(
    program: &Program,
    case: &Case,
    run: &Run,
    difference: Option<&Difference>,
) -> String {
    let mut lines = vec![format!("Rule: {}", case.rule)];
    lines.extend(describe_ending(&run.ending));
    match difference {
        Some(difference) => {
            lines.extend(dialogue_before(&case.dialogue, difference.lines_before));
            lines.extend(show_difference(difference));
            lines.extend(hint(&case.dialogue, difference).map(|hint| format!("Hint: {hint}")));
        }
        None => lines.push("Its output was right.".to_owned()),
    }
    if !matches!(run.ending, Ending::Exited(status) if status.success()) {
        lines.extend(end_of_stderr(&run.stderr));
    }
    lines.push("To replay this case:".to_owned());
    lines.push(format!(
        "  printf '%s\\n' {} | {}",
        shell_words::join(case.dialogue.answers()),
        program.typed
    ));
    // Whatever a line quotes, none of it can reach a terminal as a control character.
    let lines: Vec<String> = lines.iter().map(|line| visible(line.as_bytes())).collect();
    lines.join("\n")
}

fn describe_ending(ending: &Ending) -> Option<String> {
    Some(match ending {
        Ending::Exited(status) => match (status.code(), status.signal()) {
            (Some(0), _) => return None,
            (Some(code), _) => {
                format!("The program crashed, or ended with exit status {code} instead of 0.")
            }
            (None, signal) => format!("The program crashed: signal {} ended it.", signal?),
        },
        Ending::NotStarted(error) => {
            format!("The program could not start: {error}. Check its first line.")
        }
        Ending::TimedOut(limit) => format!(
            "The program was still running after {} s. Look for a loop that never ends.",
            limit.as_secs_f64()
        ),
        Ending::TooMuchOutput => {
            "The program printed over 1 MiB. Look for a loop that never ends.".to_owned()
        }
    })
}

fn dialogue_before(dialogue: &Dialogue, lines_said: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for index in lines_said.saturating_sub(DIALOGUE_LINES)..lines_said {
        lines.push(format!("    {}", dialogue.said[index]));
        lines.extend(
            dialogue
                .answers_after(index + 1)
                .map(|answer| format!("  > {answer}")),
        );
    }
    last_under(
        "The dialogue up to there (> is typed input):",
        lines,
        DIALOGUE_LINES,
    )
}

fn show_difference(difference: &Difference) -> Vec<String> {
    let [expected, got] =
        [difference.expected.as_deref(), difference.got].map(|line| line.map(visible));
    let same = expected.as_ref().zip(got.as_ref()).map(|(expected, got)| {
        expected
            .chars()
            .zip(got.chars())
            .take_while(|(a, b)| a == b)
            .count()
    });
    let show = |line: Option<String>| match line {
        Some(line) => format!(
            "\"{}\"",
            shortened(&line, same.unwrap_or(0) + LENGTH_AFTER_DIFFERENCE)
        ),
        None => "(the end of the output)".to_owned(),
    };
    let mut lines = vec![
        format!(
            "Line {} of the output differs:",
            difference.lines_before + 1
        ),
        format!("  expected: {}", show(expected)),
        format!("  got:      {}", show(got)),
    ];
    lines.extend(same.map(|same| format!("             {}^", " ".repeat(same))));
    lines
}

fn hint(dialogue: &Dialogue, difference: &Difference) -> Option<&'static str> {
    let (expected, got) = (
        difference.expected.as_deref()?.trim_ascii_end(),
        difference.got?,
    );
    if is_same_height(expected, got.trim_ascii_end()) && expected != got.trim_ascii_end() {
        return Some(
            "the value is right, but in this case it must be written exactly as expected.",
        );
    }
    let is_prompt = dialogue
        .answers_after(difference.lines_before + 1)
        .next()
        .is_some();
    let rest = got.strip_prefix(expected)?.trim_ascii();
    let next_line = dialogue.said.get(difference.lines_before + 1)?;
    let first_word = next_line.split(' ').next()?;
    (is_prompt && rest.starts_with(first_word.as_bytes())).then_some(
        "this prompt has no line end after it. Use print(\"...\") and then input(), or end the prompt with \\n.",
    )
}

fn end_of_stderr(stderr: &[u8]) -> Vec<String> {
    let lines = stderr
        .trim_ascii_end()
        .split_inclusive(|&byte| byte == b'\n');
    let show = |line: &[u8]| {
        format!(
            "    {}",
            shortened(&visible(line.trim_ascii_end()), STDERR_LINE_LENGTH)
        )
    };
    let mut lines: Vec<String> = lines.rev().take(STDERR_LINES).map(show).collect();
    lines.reverse();
    last_under("The end of its error output:", lines, STDERR_LINES)
}

/// The last lines under a heading, or nothing if there are none.
fn last_under(heading: &str, mut lines: Vec<String>, most: usize) -> Vec<String> {
    if !lines.is_empty() {
        lines.splice(..lines.len().saturating_sub(most), [heading.to_owned()]);
    }
    lines
}

fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}
