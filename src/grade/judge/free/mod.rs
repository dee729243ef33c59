//! Judges a program that speaks in its own words: its results must stand in the same places in every case.
//!
//! `rule` holds what the model demands, `attempt` reads what a student printed in one case, `search` finds
//! the student's places, and `verdicts` judges each case by them.

pub mod attempt;
pub mod choosing;
mod keywords;
mod model;
mod places;
mod reader;
mod replies;
pub mod rule;
mod scanning;
mod search;
pub mod source;
mod typed;
pub mod values;
pub mod verdicts;

use self::values::Value;
use super::checked::Output;

/// A piece of a case that is compared by itself.
#[derive(Clone, PartialEq)]
pub enum Part {
    /// The reply to the answer with this number, from 1. With 0, it is the whole output.
    Reply(usize),
    Checked(Output),
}

/// Why a case does not pass.
pub struct WrongResult {
    pub part: Part,
    pub problem: Problem,
    /// Some of the model's lines there, with their results marked.
    pub expected: Vec<String>,
    /// Some of the student's lines there.
    pub printed: Vec<String>,
    /// Whether those lines are the first ones.
    pub is_from_the_start: bool,
    /// Whether the program may be right all the same.
    pub is_a_doubt: bool,
}

pub enum Problem {
    Missing(Value),
    /// The value is there, but not as often as it is demanded.
    TooFew(Value),
    UnwantedKeyword(String),
    /// There is a value in a place of the program's results, where the model has no result.
    UnwantedResult,
    /// Every result is there, but among other values, in another order or in a prompt.
    Misplaced,
    NoMessage,
}
