//! Drawings: neighbouring lines with no letter or digit, whose every space is a part of the result.

use std::ops::Range;

use bstr::ByteSlice;

use super::characters::{is_row_of_signs, runs_of_signs};
use super::compare::Comparison;
use crate::grade::dialogue::Dialogue;
use crate::grade::lines::start_of_line;

/// Where the first expected drawing starts that is not printed in its turn.
pub fn first_missing(expected: &Dialogue, got: &[u8]) -> Option<usize> {
    let output = &expected.output;
    let mut printed = runs_of_signs(got).into_iter();
    for mut run in runs_of_signs(output) {
        // In a pipe, the first row shares a line with the prompt before it.
        let answers = expected.asked_at().partition_point(|&at| at < run.start);
        if let Some(&at) = expected.asked_at()[..answers].last()
            && at > start_of_line(output, run.start - 1)
            && is_row_of_signs(&output[at..run.start])
        {
            run.start = at;
        }
        let drawing = &output[run.clone()];
        // Two spaces after a prompt move the first row, unless the expected prompt has them too.
        let is_padded = output[..run.start].ends_with(b"  ");
        let is_same = |other: Range<usize>| {
            is_drawn(drawing, got, &other, is_padded) || is_drawn(&got[other], output, &run, true)
        };
        // A prompt such as `> ` is no row, so it makes no drawing of the rule above it.
        let within = expected.asked_at()[answers..]
            .iter()
            .take_while(|&&at| at <= run.end);
        let prompts = within.filter(|&&at| at > run.start && output[at - 1] != b'\n');
        if drawing.lines().count() > 1 + prompts.count() && !printed.any(is_same) {
            return Some(run.start);
        }
    }
    None
}

/// Whether the run of this text is the drawing, by itself or with a first row that follows a prompt.
fn is_drawn(drawing: &[u8], text: &[u8], run: &Range<usize>, may_be_padded: bool) -> bool {
    let unequal_from = |start| Comparison::TEXT.first_unequal_lines(drawing, &text[start..run.end]);
    let first_row = drawing.lines().next().unwrap_or_default().trim_ascii_end();
    let before = text[..run.start].trim_ascii_end();
    if let Some(up_to_the_row) = before.strip_suffix(first_row)
        && (may_be_padded || !up_to_the_row.ends_with(b"  "))
        && unequal_from(up_to_the_row.len()).is_none()
    {
        return true;
    }
    unequal_from(run.start).is_none()
}
