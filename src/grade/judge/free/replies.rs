//! What a program prints in reply to each answer.

use anstream::adapter::strip_bytes;

use crate::dialogue::lines::decode;
use crate::grade::dialogue::Turns;

/// A printed line that is not empty, without the spaces at its end.
#[derive(Clone)]
pub struct Printed {
    pub text: String,
    pub ending: LineEnding,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineEnding {
    Finished,
    /// It is finished, but ends as a question does, and the program then reads an answer.
    Asks,
    /// It is unfinished when the program reads an answer.
    Prompt,
    /// It is unfinished when the program reads on after the last answer, as for "Press Enter".
    LastPrompt,
}

/// What is printed before the first answer, and then the reply to each answer.
pub fn replies(output: &[u8], turns: &Turns) -> Vec<Vec<Printed>> {
    let (mut replies, mut start) = (Vec::new(), 0);
    for &at in &turns.asked_at {
        replies.push(up_to_a_read(&output[start..at], LineEnding::Prompt));
        start = at;
    }
    let mut last = Vec::new();
    for at in turns.further_reads() {
        last.extend(up_to_a_read(&output[start..at], LineEnding::LastPrompt));
        start = at;
    }
    // No read follows the last line, so it is no prompt even if it is unfinished.
    last.extend(lines_of(&output[start..]));
    replies.push(last);
    replies
}

fn up_to_a_read(printed: &[u8], if_unfinished: LineEnding) -> Vec<Printed> {
    let text = plain_text(printed);
    let mut lines = lines_in(&text);
    let is_unfinished = !text
        .rsplit('\n')
        .next()
        .unwrap_or_default()
        .trim()
        .is_empty();
    if let Some(last) = lines.last_mut() {
        if is_unfinished {
            last.ending = if_unfinished;
        } else if last.text.ends_with([':', '?', '>']) {
            last.ending = LineEnding::Asks;
        }
    }
    lines
}

/// The lines of a text that no read interrupts.
pub fn lines_of(output: &[u8]) -> Vec<Printed> {
    lines_in(&plain_text(output))
}

fn lines_in(text: &str) -> Vec<Printed> {
    let lines = text
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty());
    lines
        .map(|line| Printed {
            text: line.to_owned(),
            ending: LineEnding::Finished,
        })
        .collect()
}

/// The output as text, without colours.
fn plain_text(output: &[u8]) -> String {
    let text = decode(output);
    decode(&strip_bytes(text.as_bytes()).into_vec()).into_owned()
}
