//! Drawings: neighbouring lines with no letter or digit, whose every space is a part of the result.

use std::ops::Range;

use bstr::ByteSlice;

use super::characters::has_letter_or_digit;
use super::compare::Comparison;
use super::vocabulary::Vocabulary;
use crate::grade::dialogue::Dialogue;

/// The runs of neighbouring lines that hold only signs, even if a run is one line.
pub fn runs(text: &[u8]) -> Vec<Range<usize>> {
    let (mut runs, mut start): (Vec<Range<usize>>, usize) = (Vec::new(), 0);
    for line in text.lines_with_terminator() {
        let end = start + line.len();
        match runs.last_mut() {
            _ if !is_row(line) => {}
            Some(run) if run.end == start => run.end = end,
            _ => runs.push(start..end),
        }
        start = end;
    }
    runs
}

fn is_row(line: &[u8]) -> bool {
    !line.trim_ascii().is_empty() && !has_letter_or_digit(line)
}

/// Where the first expected drawing starts that is not printed in its turn.
pub fn first_missing(expected: &Dialogue, got: &[u8], vocabulary: &Vocabulary) -> Option<usize> {
    let output = &expected.output;
    let mut printed = runs(got).into_iter();
    for mut run in runs(output) {
        let is_banner =
            vocabulary.is_in_every_output(&output[run.clone()]) && run.len() < output.len();
        // In a pipe, the first row shares a line with the prompt before it.
        let answers = expected.asked_at().partition_point(|&at| at < run.start);
        if let Some(&at) = expected.asked_at()[..answers].last()
            && last_line(&output[..run.start]).len() > run.start - at
            && is_row(&output[at..run.start])
        {
            run.start = at;
        }
        let is_drawing = !is_banner && output[run.clone()].lines().count() > 1;
        // A prompt may end in one space, or as the expected one does. More would move the first row.
        let before = &output[..run.start];
        let padding =
            vec![b' '; 2.max(1 + before.len() - before.trim_end_with(|sign| sign == ' ').len())];
        let is_same = |other: Range<usize>| {
            is_drawn(&output[run.clone()], got, &other, &padding)
                || is_drawn(&got[other], output, &run, &padding)
        };
        if is_drawing && !printed.any(is_same) {
            return Some(run.start);
        }
    }
    None
}

/// Whether the run of this text is the drawing, by itself or with a first row that follows a prompt.
fn is_drawn(drawing: &[u8], text: &[u8], run: &Range<usize>, padding: &[u8]) -> bool {
    let is_same = |start| {
        Comparison::TEXT
            .first_unequal_lines(drawing, &text[start..run.end])
            .is_none()
    };
    let first_row = drawing.lines().next().unwrap_or_default().trim_ascii_end();
    let line_before = last_line(&text[..run.start]);
    match line_before.trim_ascii_end().strip_suffix(first_row) {
        Some(prompt)
            if !prompt.ends_with(padding)
                && is_same(run.start - line_before.len() + prompt.len()) =>
        {
            true
        }
        _ => is_same(run.start),
    }
}

fn last_line(text: &[u8]) -> &[u8] {
    text.lines_with_terminator().next_back().unwrap_or_default()
}
