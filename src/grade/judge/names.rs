//! The typed answers that the expected output repeats, such as a player's name.

use std::collections::BTreeSet;
use std::ops::Range;

/// The length of the longest name. The limit keeps the search for names linear.
const LONGEST_NAME: usize = 1000;

/// A case's names, sorted so that one is found as quickly among a million as among two.
pub struct Names<'a>(Vec<&'a [u8]>);

impl<'a> Names<'a> {
    /// Collects the answers with a letter that stand in the output as words.
    pub fn of(input: &'a str, output: &[u8]) -> Self {
        let mut different = BTreeSet::new();
        for answer in input.lines().map(str::trim) {
            if answer.contains(char::is_alphabetic) {
                different.insert(answer.as_bytes());
            }
        }
        let mut names = Vec::from_iter(different);

        let mut is_repeated = vec![false; names.len()];
        for at in 0..output.len() {
            if !output[..at].last().is_some_and(may_be_a_letter)
                && let Some(index) = longest_prefix(&names, &output[at..])
                && !touches_a_letter(output, at..at + names[index].len())
            {
                is_repeated[index] = true;
            }
        }
        let mut is_repeated = is_repeated.into_iter();
        names.retain(|_| is_repeated.next() == Some(true));
        Self(names)
    }

    /// The length of the longest name that the text starts with.
    pub fn length_at_start(&self, text: &[u8]) -> Option<usize> {
        longest_prefix(&self.0, text).map(|index| self.0[index].len())
    }
}

pub fn touches_a_letter(text: &[u8], span: Range<usize>) -> bool {
    text[..span.start].last().is_some_and(may_be_a_letter)
        || text.get(span.end).is_some_and(may_be_a_letter)
}

fn may_be_a_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

fn longest_prefix(sorted: &[&[u8]], text: &[u8]) -> Option<usize> {
    let mut text = &text[..text.len().min(LONGEST_NAME)];
    loop {
        let index = sorted
            .partition_point(|&name| name <= text)
            .checked_sub(1)?;
        if text.starts_with(sorted[index]) {
            return Some(index);
        }
        // Any name that the text does start with is a part of what it shares with this one.
        let pairs = text.iter().zip(sorted[index]);
        text = &text[..pairs.take_while(|(one, other)| one == other).count()];
    }
}
