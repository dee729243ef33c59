//! Whether each question comes before its answer is read, and nothing that should come after.

use anstream::adapter::strip_bytes;

use super::Judge;
use super::fault::{Fault, WrongOrder};
use crate::grade::dialogue::Seen;
use crate::grade::lines::first_line;
use crate::grade::run::observed::Run;

struct Search {
    /// What was printed, without colours.
    screen: Vec<u8>,
    /// Where the last message that was found ends on the screen.
    end: usize,
    /// The first message that was not found, with the rest of its line.
    missing: Option<Vec<u8>>,
}

impl Judge<'_> {
    /// Finds the first message that comes at the wrong moment, from a program that prints the right
    /// things. Notes on stderr and colours may come between the expected messages.
    pub fn order(&self, run: &Run) -> Option<Fault> {
        let (turns, output) = (self.expected.order()?, &self.expected.output);
        let seen_before = |answer| run.turns.said_before(answer, run.stdout.len());
        let is_as_due = |answer| {
            self.due_before(answer).trim_ascii() == run.stdout[seen_before(answer)].trim_ascii()
        };
        if (0..=turns.asked_at.len()).all(is_as_due) {
            return None;
        }
        for answer in 0..=turns.asked_at.len() {
            let printed = &run.stdout[seen_before(answer)];
            let search = self.search(answer, printed);
            let (line, is_early) = if let Some(line) = search.missing {
                (line, false)
            } else if let Some(&at) = turns.asked_at.get(answer)
                && let Some(next) = self.matcher().messages(&output[at..], 0).next()
                && self
                    .matcher()
                    .find(&next, &search.screen[search.end..], 0)
                    .is_some()
            {
                (first_line(&output[at..][next.span]).to_vec(), true)
            } else {
                continue;
            };
            let seen = Seen {
                output: run.stdout[..seen_before(answer).end].to_vec(),
                asked_at: run.turns.asked_at.iter().take(answer).copied().collect(),
            };
            return Some(Fault::Order(WrongOrder {
                line,
                is_early,
                stops_short: self.stops_short(answer, printed),
                seen,
            }));
        }
        None
    }

    /// Whether what was printed since the previous answer lacks something that comes before this one.
    pub fn lacks_a_message(&self, answer: usize, printed: &[u8]) -> bool {
        self.search(answer, printed).missing.is_some()
    }

    /// Whether the program has printed only the start of what is due before this answer, and
    /// nothing in place of the rest.
    pub fn stops_short(&self, answer: usize, printed: &[u8]) -> bool {
        let search = self.search(answer, printed);
        let mut later = self.matcher().messages(&search.screen, search.end);
        search.missing.is_some() && later.next().is_none()
    }

    /// Looks in what was printed for each message that is due before this answer.
    fn search(&self, answer: usize, printed: &[u8]) -> Search {
        let due = strip_bytes(self.due_before(answer)).into_vec();
        let screen = strip_bytes(printed).into_vec();
        let (mut end, mut missing) = (0, None);
        for message in self.matcher().messages(&due, 0) {
            let Some(found_end) = self.matcher().find(&message, &screen, end) else {
                missing = Some(first_line(&due[message.span.start..]).to_vec());
                break;
            };
            end = found_end;
        }
        Search {
            screen,
            end,
            missing,
        }
    }

    fn due_before(&self, answer: usize) -> &[u8] {
        let output = &self.expected.output;
        match self.expected.order() {
            Some(turns) => &output[turns.said_before(answer, output.len())],
            None => &[],
        }
    }
}
