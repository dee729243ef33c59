//! Lays a whole output beside the expected messages.
//!
//! Where messages share a line, a stray letter between two may be a slip in either, so several ways
//! to read the output are followed at once. They are settled as soon as only one is left, which
//! keeps the time linear and the memory small.

use std::ops::Range;

use super::compare::UnequalLines;
use super::wording::{Matcher, Message};
use crate::grade::lines::end_of_line;

const MOST_WAYS: usize = 8;
const MOST_UNSETTLED_MESSAGES: usize = 64;

/// An expected message, and the output that stands in its place.
#[derive(Clone)]
pub struct Pair {
    /// Where the expected message is. Either range is empty if its text has ended.
    pub expected: Range<usize>,
    pub got: Range<usize>,
    pub expected_keys: String,
    pub got_keys: String,
}

impl Pair {
    pub fn texts<'t>(&self, expected: &'t [u8], got: &'t [u8]) -> (&'t [u8], &'t [u8]) {
        (&expected[self.expected.clone()], &got[self.got.clone()])
    }

    /// Takes each line for one value, unless its text has ended.
    pub fn of_lines(lines: UnequalLines) -> Self {
        let keys = |line: &Range<usize>| if line.is_empty() { "" } else { "_" }.to_owned();
        Self {
            expected_keys: keys(&lines.expected),
            got_keys: keys(&lines.got),
            expected: lines.expected,
            got: lines.got,
        }
    }
}

/// One way to have read the messages so far.
#[derive(Clone, Copy)]
struct Way {
    /// Where the last of them ends in the output.
    end: usize,
    ends_its_line: bool,
    slips: usize,
    /// An index into the ways for one message fewer.
    previous: usize,
}

/// Hands over each expected message that is said, and returns the first that is not.
pub fn align(
    matcher: &Matcher,
    expected: &[u8],
    got: &[u8],
    said: impl FnMut(Pair),
) -> Option<Pair> {
    let mut alignment = Alignment {
        matcher,
        expected,
        got,
        said,
        settled: Way {
            end: 0,
            ends_its_line: true,
            slips: 0,
            previous: 0,
        },
        unsettled: Vec::new(),
    };
    for message in matcher.messages(expected, 0) {
        if let Err(message) = alignment.add(message) {
            return alignment.finish(Some(message));
        }
    }
    alignment.finish(None)
}

struct Alignment<'a, Said> {
    matcher: &'a Matcher<'a>,
    expected: &'a [u8],
    got: &'a [u8],
    said: Said,
    settled: Way,
    /// The later messages, each with the ways up to its end. The fewest slips come first.
    unsettled: Vec<(Message<'a>, Vec<Way>)>,
}

impl<'a, Said: FnMut(Pair)> Alignment<'a, Said> {
    /// Follows each way on through the next message, or gives the message back if it is not said
    /// next.
    fn add(&mut self, message: Message<'a>) -> Result<(), Message<'a>> {
        let ways = self.ways();
        // Settling early may put a slip in the wrong message, but every way is still followed.
        let settles = ways.len() == 1 || self.unsettled.len() >= MOST_UNSETTLED_MESSAGES;
        let mut longer = Vec::new();
        for (previous, way) in ways.iter().enumerate() {
            for found in self.matcher.matches(&message, self.got, way.end) {
                longer.push(Way {
                    end: found.end,
                    ends_its_line: found.ends_its_line,
                    slips: way.slips + found.slips,
                    previous: if settles { 0 } else { previous },
                });
            }
        }
        if longer.is_empty() {
            return Err(message);
        }
        if settles {
            self.settle(0);
        }
        longer.sort_by_key(|way| (way.end, way.slips));
        longer.dedup_by_key(|way| way.end);
        longer.sort_by_key(|way| way.slips);
        longer.truncate(MOST_WAYS);
        self.unsettled.push((message, longer));
        Ok(())
    }

    fn ways(&self) -> &[Way] {
        match self.unsettled.last() {
            Some((_, ways)) => ways,
            None => std::slice::from_ref(&self.settled),
        }
    }

    /// Hands over the unsettled messages, as the way with this index reads them.
    fn settle(&mut self, mut index: usize) {
        let mut path = Vec::new();
        while let Some((message, ways)) = self.unsettled.pop() {
            path.push((message, ways[index]));
            index = ways[index].previous;
        }
        for (message, way) in path.into_iter().rev() {
            let mut pair = Pair {
                expected: message.span.clone(),
                got: self.text_start(self.settled.end.min(way.end))..self.text_start(way.end),
                expected_keys: message.keys.clone(),
                got_keys: message.keys,
            };
            // Empty lines before the first message belong to it.
            if self.settled.end == 0 {
                pair.expected.start = 0;
                pair.got.start = 0;
            }
            (self.said)(pair);
            self.settled = way;
        }
    }

    /// Ends the alignment, and returns the mismatch if there is one. `unsaid` is the next expected
    /// message, or `None` where the output should end.
    fn finish(mut self, mut unsaid: Option<Message<'a>>) -> Option<Pair> {
        let ways = self.ways().iter().copied().enumerate();
        let best = ways.min_by_key(|(_, way)| (!self.has_ended(way.end), !way.ends_its_line));
        let (mut index, way) = best.expect("there is always a way");
        if unsaid.is_none() && self.has_ended(way.end) {
            self.settle(index);
            return None;
        }
        // If the last message should end its line, and all is well again on the next, the fault is
        // that it goes on. After a prompt with no line end, the extra text is a line of its own.
        let next_line = end_of_line(self.got, way.end);
        let fits_on_next_line =
            |next: &Message| !self.matcher.matches(next, self.got, next_line).is_empty();
        let said_length = unsaid
            .as_ref()
            .map_or(self.expected.len(), |next| next.span.start);
        let should_end_its_line = self.expected[..said_length].ends_with(b"\n");
        if should_end_its_line
            && !way.ends_its_line
            && unsaid.as_ref().is_none_or(fits_on_next_line)
        {
            unsaid = self.unsettled.pop().map(|(message, _)| message);
            index = way.previous;
        }
        self.settle(index);

        let in_its_place = self.matcher.messages(self.got, self.settled.end).next();
        let (expected, expected_keys) = span_and_keys(unsaid, self.expected);
        let (got, got_keys) = span_and_keys(in_its_place, self.got);
        Some(Pair {
            expected,
            got,
            expected_keys,
            got_keys,
        })
    }

    fn has_ended(&self, at: usize) -> bool {
        self.matcher.alphabet.next_symbol(self.got, at).is_none()
    }

    /// Where the text of the next symbol starts.
    fn text_start(&self, at: usize) -> usize {
        let next = self.matcher.alphabet.next_symbol(self.got, at);
        next.map_or(self.got.len(), |symbol| symbol.text_start())
    }
}

fn span_and_keys(message: Option<Message>, text: &[u8]) -> (Range<usize>, String) {
    match message {
        Some(message) => (message.span, message.keys),
        None => (text.len()..text.len(), String::new()),
    }
}
