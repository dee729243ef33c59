//! A piece of the expected output, beside what was printed in its place.

use std::ops::Range;

use bstr::ByteSlice;

use super::alignment::Pair;
use crate::grade::dialogue::{Dialogue, Seen};
use crate::grade::lines::{count_line_ends, end_of_line, first_line, start_of_line};

/// How much longer than the expected text the printed one is kept.
const KEPT_EXCESS_BYTES: usize = 400;

/// A slip or a mismatch, with the two texts to show.
pub struct Difference {
    /// The checked file or stderr that it is in, if it is not in stdout.
    pub file: Option<String>,
    /// Where the expected text starts in its output.
    pub start: usize,
    pub got_start: usize,
    /// What the program printed before a mismatch. It is empty for a slip.
    pub seen: Seen,
    /// The expected text, which is empty if the output should have ended.
    pub expected: Vec<u8>,
    /// The printed text, which is empty if the output had ended.
    pub got: Vec<u8>,
    pub ends_the_output: bool,
    /// The printed line's number, from 1. An answer that is typed after a prompt ends that line.
    pub line_number: usize,
    /// The two messages without their wording, numbers and names. These stay the same when the
    /// same thing goes wrong on other input.
    pub expected_keys: String,
    pub got_keys: String,
}

impl Difference {
    /// Quotes the two messages, after the start of their line if that is the same in both.
    pub fn new(pair: &Pair, dialogue: &Dialogue, output: &[u8]) -> Self {
        let context_start = context_start(dialogue, pair.expected.start);
        let context = &dialogue.output[context_start..pair.expected.start];
        let shared = if output[..pair.got.start].ends_with(context) {
            context.len()
        } else {
            0
        };
        let mut start = pair.expected.start - shared;
        let mut expected = &dialogue.output[start..pair.expected.end];
        let mut got = &output[pair.got.start - shared..pair.got.end];
        // Where an answer is typed within the text, the side of it that is right is left out.
        for &at in dialogue.asked_at() {
            if start < at && at < start + expected.trim_ascii_end().len() {
                let (before, after) = expected.split_at(at - start);
                if let Some(rest) = got.strip_prefix(before) {
                    (start, expected, got) = (at, after, rest);
                } else {
                    (expected, got) = (before, got.strip_suffix(after).unwrap_or(got));
                }
            }
        }
        let prompts = prompt_lines(&dialogue.output, dialogue.asked_by(start));
        let got_start = pair.got.start + start - pair.expected.start;
        // Only the end of the output is quoted as nothing.
        if got.is_empty() {
            got = first_line(&output[got_start..]);
        }
        Self {
            file: None,
            start,
            got_start,
            seen: Seen::default(),
            expected: expected.to_vec(),
            got: got[..got.len().min(expected.len() + KEPT_EXCESS_BYTES)].to_vec(),
            ends_the_output: pair.got.end == output.len(),
            line_number: count_line_ends(&output[..got_start]) + prompts + 1,
            expected_keys: pair.expected_keys.clone(),
            got_keys: pair.got_keys.clone(),
        }
    }

    /// What a sentence calls the text that it is in.
    pub fn place(&self) -> &str {
        self.file.as_deref().unwrap_or("the output")
    }

    /// Quotes a mismatch on to the end of each line, unless an answer is typed before that.
    pub fn of_mismatch(pair: &Pair, dialogue: &Dialogue, output: &[u8]) -> Self {
        Self::new(&to_line_ends(pair, dialogue, output), dialogue, output)
    }

    /// Quotes a slip in the same way, but keeps its line end, and stays clear of a mismatch on its
    /// line.
    pub fn of_slip(
        pair: &Pair,
        mismatch: Option<&Pair>,
        dialogue: &Dialogue,
        output: &[u8],
    ) -> Self {
        let lines = to_line_ends(pair, dialogue, output);
        let both_go_on = lines.expected.end > pair.expected.end && lines.got.end > pair.got.end;
        let reaches_mismatch = mismatch.is_some_and(|mismatch| mismatch.got.start <= lines.got.end);
        if both_go_on && !reaches_mismatch {
            return Self::new(&lines, dialogue, output);
        }
        Self::new(pair, dialogue, output)
    }
}

/// Counts the lines that end in no line end, but in an answer that is typed at one of these places.
pub fn prompt_lines(output: &[u8], asked_at: &[usize]) -> usize {
    let (mut lines, mut start) = (0, 0);
    for &at in asked_at {
        if at > start && output[at - 1] != b'\n' {
            lines += 1;
        }
        start = at;
    }
    lines
}

fn to_line_ends(pair: &Pair, dialogue: &Dialogue, output: &[u8]) -> Pair {
    let line = pair.expected.start..line_end(&dialogue.output, &pair.expected);
    let is_prompt = dialogue
        .asked_at()
        .iter()
        .any(|&at| line.start < at && at < line.end);
    if is_prompt {
        return pair.clone();
    }
    Pair {
        expected: line,
        got: pair.got.start..line_end(output, &pair.got),
        ..pair.clone()
    }
}

/// The start of the line, or the last answer that is typed on it.
fn context_start(dialogue: &Dialogue, place: usize) -> usize {
    let last_answer = dialogue.asked_by(place).last().copied().unwrap_or(0);
    start_of_line(&dialogue.output, place).max(last_answer)
}

/// The end of the message's line, before its line end. An empty line keeps that, so that it is not
/// taken for the end of the text.
fn line_end(text: &[u8], message: &Range<usize>) -> usize {
    match text[message.clone()].find_not_byteset(" \t\r\n") {
        Some(spaces) => end_of_line(text, message.start + spaces),
        None => message.end,
    }
}
