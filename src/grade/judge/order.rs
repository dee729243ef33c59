//! Whether each question comes before its answer is read, and nothing that should come after.

use std::ops::Range;

use anstream::adapter::strip_bytes;

use super::fault::Disorder;
use super::wording::Matcher;
use crate::grade::dialogue::{Dialogue, Turns};
use crate::grade::escape::first_line;
use crate::grade::run::recording::Recording;

/// Whether each turn is the expected one, with white space on either side of an answer.
pub fn has_same_turns(expected: &Dialogue, turns: &Turns, recording: &Recording) -> bool {
    (0..=turns.asked_at.len()).all(|answer| {
        let due = &expected.output[turns.said_before(answer, expected.output.len())];
        let seen = &recording.run.stdout[seen_before(recording, answer)];
        due.trim_ascii() == seen.trim_ascii()
    })
}

/// The first message that comes at the wrong moment. Notes on stderr and colours may come
/// between the expected messages.
pub fn first_disorder(
    matcher: &Matcher,
    expected: &Dialogue,
    turns: &Turns,
    recording: &Recording,
) -> Option<Disorder> {
    let output = &expected.output;
    for answer in 0..=turns.asked_at.len() {
        let due = turns.said_before(answer, output.len());
        let screen = without_colours(&recording.run.stdout[seen_before(recording, answer)]);
        let search = search(matcher, &without_colours(&output[due.clone()]), &screen);
        let (line, is_early) = if let Some(line) = search.missing {
            (line, false)
        } else if answer < turns.asked_at.len()
            && let Some(line) =
                next_line_if_said(matcher, &output[due.end..], &screen[search.end..])
        {
            (line, true)
        } else {
            continue;
        };
        let seen = dialogue_so_far(expected, recording, answer);
        return Some(Disorder {
            line,
            is_early,
            seen,
        });
    }
    None
}

pub fn lacks_a_message(matcher: &Matcher, due: &[u8], screen: &[u8]) -> bool {
    let search = search(matcher, &without_colours(due), &without_colours(screen));
    search.missing.is_some()
}

/// Whether a message is lacking, and nothing else stands in its place.
pub fn stops_short(matcher: &Matcher, due: &[u8], screen: &[u8]) -> bool {
    let screen = without_colours(screen);
    let search = search(matcher, &without_colours(due), &screen);
    search.missing.is_some() && matcher.messages(&screen, search.end).next().is_none()
}

struct Search {
    /// Where the last message that was found ends on the screen.
    end: usize,
    /// The first one that was not found, with the rest of its line.
    missing: Option<Vec<u8>>,
}

fn search(matcher: &Matcher, due: &[u8], screen: &[u8]) -> Search {
    let mut end = 0;
    for message in matcher.messages(due, 0) {
        let Some(found_end) = matcher.find(&message, screen, end) else {
            let missing = Some(first_line(&due[message.span.start..]).to_vec());
            return Search { end, missing };
        };
        end = found_end;
    }
    Search { end, missing: None }
}

fn next_line_if_said(matcher: &Matcher, later: &[u8], screen: &[u8]) -> Option<Vec<u8>> {
    let next = matcher.messages(later, 0).next()?;
    matcher.find(&next, screen, 0)?;
    Some(first_line(&later[next.span]).to_vec())
}

fn without_colours(text: &[u8]) -> Vec<u8> {
    strip_bytes(text).into_vec()
}

fn seen_before(recording: &Recording, answer: usize) -> Range<usize> {
    recording
        .turns
        .said_before(answer, recording.run.stdout.len())
}

/// What a person has seen and typed when this answer is due.
fn dialogue_so_far(expected: &Dialogue, recording: &Recording, answer: usize) -> Dialogue {
    let asked_at = recording.turns.asked_at.iter().take(answer);
    Dialogue {
        input: expected.input.clone(),
        output: recording.run.stdout[..seen_before(recording, answer).end].to_vec(),
        files: Vec::new(),
        turns: Some(Turns {
            asked_at: asked_at.copied().collect(),
            ..Turns::default()
        }),
    }
}
