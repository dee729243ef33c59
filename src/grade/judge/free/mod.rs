//! Judges a program that speaks in its own words: only its numbers and keywords are compared.

mod replies;
pub mod rule;
pub mod values;

use std::collections::HashSet;

use self::replies::{Replies, Reply, plain_text};
use self::rule::{Example, FreeWording};
use self::values::{Commas, Value};
use crate::grade::dialogue::Turns;
use crate::grade::lines::{end_of_line, start_of_line};
use crate::grade::run::observed::Run;

/// How much of a reply is kept for the feedback.
const KEPT_CHARACTERS: usize = 2000;

/// The first result that is missing or extra in one case.
pub struct WrongResult {
    pub place: Place,
    pub missing: Option<Value>,
    /// A result that should not be there, and its line.
    pub extra: Option<(Value, String)>,
    /// The start of what was printed in that place.
    pub printed: String,
    /// Whether every demanded result is there all the same: among others, in another order, or in a prompt.
    pub has_every_result: bool,
}

#[derive(Clone, PartialEq)]
pub enum Place {
    /// The reply to the answer with this number, from 1. The reply of a program that reads nothing has 0.
    Reply(usize),
    /// A checked file, or stderr.
    File(String),
}

/// Judges the runs of one case.
pub struct ResultJudge<'a> {
    rule: &'a FreeWording,
    example: Example<'a>,
    /// The typed values that a program may repeat, in their plain forms.
    echoes: HashSet<Value>,
}

impl<'a> ResultJudge<'a> {
    pub fn new(rule: &'a FreeWording, example: Example<'a>) -> Self {
        let mut echoes = HashSet::new();
        if rule.forgives_echoes {
            echoes = example.typed();
        }
        Self {
            rule,
            example,
            echoes,
        }
    }

    /// Compares what was printed at a terminal, reply by reply.
    pub fn output(&self, run: &Run) -> Option<WrongResult> {
        let (expected, got) = (self.example.replies(), Replies::of(&run.stdout, &run.turns));
        // Where one of the two reads no further, the rest of what each prints is its last reply.
        let last = expected.answers().min(got.answers());
        let first = expected.answers().min(1);
        let mut wrong = Vec::new();
        for answer in 1..last {
            let demanded = self.rule.demanded(&expected.to(answer).text);
            if !demanded.is_empty() {
                wrong.extend(self.compare(&demanded, got.to(answer), Place::Reply(answer)));
            }
        }
        let demanded = self
            .rule
            .demanded(&expected.joined_from(last.max(first)).text);
        let rest = got.joined_from(last);
        // Before a read that only holds the window open, an unfinished line may be the result itself.
        let ends_in_its_result = got.reads_on
            && got.answers() == last
            && self
                .first_difference(&demanded, &rest.with_prompts, Commas::GroupThousands)
                .is_none();
        if !ends_in_its_result {
            wrong.extend(self.compare(&demanded, &rest, Place::Reply(last)));
        }
        if wrong.is_empty() {
            return None;
        }

        let demanded = self.rule.demanded(&expected.joined_from(first).text);
        let whole = got.joined_from(last.min(1));
        let mut turns = self.example.dialogue.turns.iter().chain([&run.turns]);
        // A program that reads all its input before it prints has no reply to any one answer.
        if turns.any(Turns::reads_everything_at_once)
            && self
                .compare(&demanded, &whole, Place::Reply(last))
                .is_none()
        {
            return None;
        }
        let has_every_result = wrong.iter().all(|one| one.has_every_result)
            || (!demanded.is_empty()
                && self.holds_in_order(&demanded, &self.rule.demanded(&whole.text)));
        Some(WrongResult {
            has_every_result,
            ..wrong.swap_remove(0)
        })
    }

    /// Compares a checked text or stderr, as one reply.
    pub fn file(&self, name: &str, expected: &[u8], got: &[u8]) -> Option<WrongResult> {
        let text = plain_text(got);
        let reply = Reply {
            with_prompts: text.clone(),
            text,
        };
        let demanded = self.rule.demanded(&plain_text(expected));
        self.compare(&demanded, &reply, Place::File(name.to_owned()))
    }

    fn compare(&self, demanded: &[Value], reply: &Reply, place: Place) -> Option<WrongResult> {
        // `100,200` may be one number or two, and the student may have meant either.
        self.first_difference(demanded, &reply.text, Commas::SeparateNumbers)?;
        let (missing, extra) =
            self.first_difference(demanded, &reply.text, Commas::GroupThousands)?;
        let (mut sorted, mut printed) =
            (demanded.to_vec(), self.rule.demanded(&reply.with_prompts));
        sorted.sort_by(Value::compare);
        printed.sort_by(Value::compare);
        Some(WrongResult {
            place,
            missing,
            extra,
            printed: reply.with_prompts.chars().take(KEPT_CHARACTERS).collect(),
            has_every_result: self.holds_in_order(&sorted, &printed),
        })
    }

    /// The first result that is not printed in its turn, and the first that is neither demanded nor an
    /// echo. It is `None` if there is neither.
    fn first_difference(
        &self,
        demanded: &[Value],
        text: &str,
        commas: Commas,
    ) -> Option<Differing> {
        let (mut due, mut extra) = (demanded.iter().peekable(), None);
        for (at, value) in self.rule.results(text, commas) {
            let is_demanded = due
                .next_if(|due| due.accepts(&value, self.rule.tolerance))
                .is_some();
            if !is_demanded && extra.is_none() && !self.echoes.contains(&value.in_plain_form()) {
                let line =
                    &text[start_of_line(text.as_bytes(), at)..end_of_line(text.as_bytes(), at)];
                extra = Some((value, line.chars().take(KEPT_CHARACTERS).collect()));
            }
        }
        match (due.next(), extra) {
            (None, None) => None,
            (missing, extra) => Some((missing.cloned(), extra)),
        }
    }

    fn holds_in_order(&self, demanded: &[Value], printed: &[Value]) -> bool {
        let mut printed = printed.iter();
        demanded
            .iter()
            .all(|due| printed.any(|value| due.accepts(value, self.rule.tolerance)))
    }
}

/// A missing result, and an extra one with its line.
type Differing = (Option<Value>, Option<(Value, String)>);
