//! What is typed, what is printed, and how the two take turns.

use std::mem;
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Dialogue {
    /// The script, with one answer on each line.
    pub input: String,
    pub output: Vec<u8>,
    /// Each file of `--check-file`, or `None` where there is none, and then the stderr of `--check-errors`.
    pub files: Vec<Option<Vec<u8>>>,
    pub exit_status: i32,
    /// Whether the reference ends with an exception that it does not catch.
    pub throws: bool,
    /// Where the answers are typed, or `None` if only the input and the output are known.
    pub turns: Option<Turns>,
}

/// Where each answer is typed, as places in the output. Places cost little memory even for a script
/// of a million lines.
#[derive(Clone, Default)]
pub struct Turns {
    /// For each answer that was read, how much of the output comes before it.
    pub asked_at: Vec<usize>,
    /// How much comes before the program read the empty line after the last answer, if it got one.
    pub empty_line_at: Option<usize>,
    /// How much comes before the program read the end of the input, if it did.
    pub input_ended_at: Option<usize>,
    /// Whether an answer was typed when no read was seen, so that it may stand too early.
    pub is_uncertain: bool,
}

/// What a program had printed by some moment, and where in that the answers were typed.
#[derive(Default)]
pub struct Seen {
    pub output: Vec<u8>,
    pub asked_at: Vec<usize>,
}

impl Turns {
    /// What is printed between this answer and the one before it. After the last answer, it is
    /// what is printed before the program reads again or ends.
    pub fn said_before(&self, answer: usize, output_length: usize) -> Range<usize> {
        let last_stop = self.input_ended_at.unwrap_or(output_length);
        let stop = |answer: usize| self.asked_at.get(answer).copied().unwrap_or(last_stop);
        match answer {
            0 => 0..stop(0),
            _ => stop(answer - 1)..stop(answer),
        }
    }

    /// Where the program reads after the last answer.
    pub fn further_reads(&self) -> impl Iterator<Item = usize> {
        self.empty_line_at.into_iter().chain(self.input_ended_at)
    }

    pub fn reads_everything_at_once(&self) -> bool {
        self.input_ended_at.is_some() && self.asked_at.first() == self.input_ended_at.as_ref()
    }
}

impl Dialogue {
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        self.input.lines()
    }

    /// The turns, if they tell which line asks for which answer.
    pub fn order(&self) -> Option<&Turns> {
        self.turns
            .as_ref()
            .filter(|turns| !turns.reads_everything_at_once())
    }

    /// Where the answers are typed. It is empty if that is not known.
    pub fn asked_at(&self) -> &[usize] {
        self.order().map_or(&[], |turns| &turns.asked_at)
    }

    /// Where the answers are typed, up to and at this place.
    pub fn asked_by(&self, place: usize) -> &[usize] {
        let all = self.asked_at();
        &all[..all.partition_point(|&at| at <= place)]
    }

    /// The last line before each answer, where the answer is typed on that line.
    pub fn prompts(&self) -> impl Iterator<Item = &[u8]> {
        let mut turn_start = 0;
        self.asked_at().iter().filter_map(move |&at| {
            let turn = &self.output[mem::replace(&mut turn_start, at)..at];
            let line = turn.rsplit(|&byte| byte == b'\n').next()?;
            if line.trim_ascii().is_empty() {
                return None;
            }
            Some(line)
        })
    }
}
