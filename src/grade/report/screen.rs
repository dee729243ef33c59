//! A case as a person would see it: whole, in a list, or up to a mistake.

use std::iter;

use anstream::adapter::strip_bytes;

use super::free;
use crate::dialogue::streams::warn;
use crate::grade::cases::Suite;
use crate::grade::cases::case::Case;
use crate::grade::dialogue::{Dialogue, Seen};
use crate::grade::escape::visible;
use crate::grade::lines::first_line;
use crate::grade::quote::{counted, with_margin};

const EXCERPT_LINES: usize = 8;
const INPUT_LINES: usize = 10;
const LISTED_ANSWERS: usize = 12;

/// A line of the screen.
struct Line<'a> {
    printed: &'a [u8],
    /// What is typed at its end.
    answer: Option<&'a str>,
}

impl Line<'_> {
    fn text(&self) -> Vec<u8> {
        [self.printed, self.answer.unwrap_or_default().as_bytes()].concat()
    }
}

/// The screen that shows this output, with the dialogue's answers typed at these places.
fn screen<'a>(
    dialogue: &'a Dialogue,
    output: &'a [u8],
    asked_at: &'a [usize],
) -> impl Iterator<Item = Line<'a>> {
    let mut answers = asked_at.iter().zip(dialogue.answers()).peekable();
    let mut shown = 0;
    iter::from_fn(move || {
        let due = answers.peek().map(|&(&at, _)| at);
        let printed = first_line(&output[shown..due.unwrap_or(output.len())]);
        shown += printed.len();
        if due.is_some() && !printed.ends_with(b"\n") {
            let answer = answers.next().map(|(_, answer)| answer);
            return Some(Line { printed, answer });
        }
        if printed.is_empty() {
            return None;
        }
        Some(Line {
            printed,
            answer: None,
        })
    })
}

/// The last lines of the program's own screen, or nothing if it is empty.
pub fn excerpt(heading: &str, dialogue: &Dialogue, seen: &Seen) -> Vec<String> {
    // The lines are counted first, since keeping them all would cost much memory.
    let lines = || screen(dialogue, &seen.output, &seen.asked_at);
    let earlier = lines().count().saturating_sub(EXCERPT_LINES);
    let shown = Vec::from_iter(lines().skip(earlier));
    if shown.is_empty() {
        return Vec::new();
    }
    let shown_answers = shown.iter().filter(|line| line.answer.is_some()).count();
    let earlier_answers = seen.asked_at.len() - shown_answers;
    let mut text = Vec::new();
    if shown_answers == 0 && earlier_answers > 0 {
        text = input(dialogue);
    }
    let legend = if shown_answers > 0 {
        " (> marks typed input)"
    } else {
        ""
    };
    text.push(format!("{heading}{legend}:"));
    let left_out = counted(earlier, "line");
    match earlier_answers {
        0 if earlier == 0 => {}
        0 => text.push(format!("    [after {left_out}]")),
        typed => text.push(format!("    [after {left_out}, {typed} with typed input]")),
    }
    for line in shown {
        let margin = if line.answer.is_some() {
            "  > "
        } else {
            "    "
        };
        text.push(with_margin(margin, &line.text()));
    }
    text
}

/// What leads up to a mismatch.
pub fn lead_up(dialogue: &Dialogue, seen: &Seen) -> Vec<String> {
    if dialogue.order().is_some() {
        return excerpt("The dialogue up to there", dialogue, seen);
    }
    let output = excerpt("The output up to there", dialogue, seen);
    [input(dialogue), output].concat()
}

/// The first answers, on their own.
pub fn input(dialogue: &Dialogue) -> Vec<String> {
    if dialogue.input.is_empty() {
        return vec!["This case has no input.".to_owned()];
    }
    answers("The input:", dialogue, INPUT_LINES)
}

pub fn answers(heading: &str, dialogue: &Dialogue, most: usize) -> Vec<String> {
    let mut text = vec![heading.to_owned()];
    let mut answers = dialogue.answers();
    for answer in answers.by_ref().take(most) {
        text.push(with_margin("  > ", answer.as_bytes()));
    }
    let left_out = answers.count();
    if left_out > 0 {
        text.push(format!(
            "    [and {} after these]",
            counted(left_out, "line")
        ));
    }
    text
}

/// A line for each case: its name, its rule and how its input starts. Where the wording is free, the
/// demanded results take the place of the rule.
pub fn case_list(suites: &[Suite]) -> String {
    suites.iter().map(list_of_one).collect()
}

fn list_of_one(suite: &Suite) -> String {
    let name_widths = suite.cases.iter().map(|case| case.name.chars().count());
    let width = name_widths.max().unwrap_or(0);
    let mut list = String::new();
    for (index, case) in suite.cases.iter().enumerate() {
        let (name, input) = (&case.name, start_of_input(case));
        list += &match &suite.free_wording {
            Some(rule) => {
                let results = free::demanded(&rule.cases[index]);
                format!("{name:width$}  Input: {input}  Results: {results}\n")
            }
            None => format!("{name:width$}  {} Input: {input}\n", case.rule),
        };
    }
    list
}

pub fn start_of_input(case: &Case) -> String {
    let mut answers = case.dialogue.answers();
    let first: Vec<&str> = answers.by_ref().take(LISTED_ANSWERS).collect();
    let more = match answers.count() {
        0 => String::new(),
        left => format!(" and {left} more"),
    };
    let mut input = visible(first.join(" ").as_bytes()) + &more;
    if !case.arguments.is_empty() {
        input += &format!(
            "  Arguments: {}",
            visible(shell_words::join(&case.arguments).as_bytes())
        );
    }
    input
}

/// Each case's name, and then the screen as a person sees it. It is for the handout, so no hidden case
/// is among them.
pub fn transcripts(suites: &[Suite]) -> String {
    let cases = suites.iter().flat_map(|suite| &suite.cases);
    let transcripts = Vec::from_iter(cases.filter(|case| !case.is_hidden).map(transcript));
    transcripts.join("\n")
}

fn transcript(case: &Case) -> String {
    let dialogue = &case.dialogue;
    let asked_at = match &dialogue.turns {
        Some(turns) => turns.asked_at.clone(),
        None => {
            warn(format!(
                "{} cannot be typed at a terminal, so all its input is shown first",
                case.name
            ));
            vec![0; dialogue.answers().count()]
        }
    };
    let mut text = format!("--- {}\n", case.name);
    if !case.arguments.is_empty() {
        text += &format!(
            "$ program {}\n",
            visible(shell_words::join(&case.arguments).as_bytes())
        );
    }
    for line in screen(dialogue, &dialogue.output, &asked_at) {
        let line = strip_bytes(line.text().trim_ascii_end()).into_vec();
        let cells: Vec<String> = line.split(|&byte| byte == b'\t').map(visible).collect();
        text += &cells.join("\t");
        text.push('\n');
    }
    text
}
