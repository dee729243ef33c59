//! Keeps track of how the program's own output lies beside the expected one, as its messages are
//! said. The alignment forgives much, so this is what lets feedback quote only what was printed.

use bstr::ByteSlice;

use super::alignment::Pair;
use super::characters::{has_letter, has_letter_or_digit};
use super::compare::Comparison;
use super::difference::{Difference, prompt_lines};
use crate::grade::dialogue::Dialogue;
use crate::grade::lines::{count_line_ends, first_line};

pub struct Trail<'a> {
    expected: &'a Dialogue,
    got: &'a [u8],
    /// Where in the program's output each answer so far is typed.
    asked_at: Vec<usize>,
    /// The last place where the two outputs surely agree: in the expected one, and in the program's.
    anchor: (usize, usize),
    /// Whether that is after the latest message. Signs and numbers may be matched by chance, as
    /// `*` and `**` are with one row of `***`.
    is_sure: bool,
}

impl<'a> Trail<'a> {
    pub fn new(expected: &'a Dialogue, got: &'a [u8]) -> Self {
        Self {
            expected,
            got,
            asked_at: Vec::new(),
            anchor: (0, 0),
            is_sure: true,
        }
    }

    /// Takes in the next message.
    pub fn follow(&mut self, pair: &Pair) {
        let (expected, got) = pair.texts(&self.expected.output, self.got);
        let is_on_its_line = expected.contains(&b'\n') == got.contains(&b'\n');
        self.is_sure = has_letter(expected)
            || (self.is_sure && is_on_its_line && has_letter_or_digit(expected));
        if self.is_sure {
            let end = pair.expected.start + first_line(expected).len();
            self.anchor = (end, self.place_of(end, pair));
        }
        while let Some(&at) = self.expected.asked_at().get(self.asked_at.len())
            && at <= pair.expected.end
        {
            let earlier = self.asked_at.last().copied().unwrap_or(0);
            let place = self.place_of(at, pair).max(earlier);
            self.asked_at.push(place);
            if !has_letter_or_digit(&self.expected.output[at..pair.expected.end]) {
                self.anchor = (at, place);
            }
        }
    }

    /// The place in the program's output for a place in this expected message.
    fn place_of(&self, at: usize, pair: &Pair) -> usize {
        let (expected, got) = pair.texts(&self.expected.output, self.got);
        let (before, after) = expected.split_at(at.saturating_sub(pair.expected.start));
        if got.starts_with(before) {
            pair.got.start + before.len()
        } else if got.ends_with(after) {
            pair.got.end - after.len()
        } else {
            pair.got.start + first_line(got).len()
        }
    }

    /// Whether the words or numbers around the mismatch show that it is the first line at fault.
    pub fn confirms(&self, mismatch: &Pair) -> bool {
        let (expected, got) = mismatch.texts(&self.expected.output, self.got);
        (has_letter(expected) && has_letter(got))
            || (self.is_sure && has_letter_or_digit(expected) && has_letter_or_digit(got))
    }

    /// The first lines after the anchor that differ, not counting the empty lines right after it.
    pub fn first_unequal_lines(&self, comparison: Comparison) -> Option<Pair> {
        let expected = after_empty_lines(&self.expected.output, self.anchor.0);
        let got = after_empty_lines(self.got, self.anchor.1);
        let lines =
            comparison.first_unequal_lines(&self.expected.output[expected..], &self.got[got..])?;
        let mut pair = Pair::of_lines(lines);
        pair.expected = expected + pair.expected.start..expected + pair.expected.end;
        pair.got = got + pair.got.start..got + pair.got.end;
        Some(pair)
    }

    /// Quotes the mismatch, with what a person had seen of the program's output by then.
    pub fn end_at(mut self, mismatch: &Pair) -> Difference {
        self.follow(mismatch);
        let mut difference = Difference::of_mismatch(mismatch, self.expected, self.got);
        let got_start = difference.got_start;
        let answers = self.expected.asked_by(difference.start).len();
        self.asked_at.retain(|&at| at <= got_start);
        self.asked_at.resize(answers, got_start);
        difference.line_number =
            count_line_ends(&self.got[..got_start]) + prompt_lines(self.got, &self.asked_at) + 1;
        difference.seen.output = self.got[..got_start].to_vec();
        difference.seen.asked_at = self.asked_at;
        difference
    }
}

fn after_empty_lines(text: &[u8], from: usize) -> usize {
    let lines = text[from..].lines_with_terminator();
    let empty = lines.take_while(|line| line.trim_ascii().is_empty());
    from + empty.map(<[u8]>::len).sum::<usize>()
}
