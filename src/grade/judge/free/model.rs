//! Reads the model's output in every case, and finds which of its places hold results.

use std::collections::{HashMap, HashSet};

use super::Part;
use super::keywords::Keywords;
use super::places::{Lengths, Line, Place};
use super::reader::{Reader, is_beside_its_word};
use super::replies::{lines_of, replies};
use super::rule::Example;
use super::source::Source;
use super::typed::{Echo, Typed};
use super::values::Value;
use crate::grade::judge::checked::Output;
use crate::grade::reading::is_text;

/// What the model prints in one case.
pub struct Reading {
    pub typed: Typed,
    /// The lines before the first answer. A model that reads nothing has none.
    pub opening: Vec<Line>,
    /// Each reply and each checked text, without prompts.
    pub parts: Vec<(Part, Vec<Line>)>,
}

/// What the values in a place are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Result,
    /// They repeat what was typed.
    Echo,
    /// They are written into the model.
    Fixed,
}

/// What is seen of one place, in all the cases.
pub struct Record<'a> {
    first: &'a Value,
    varies: bool,
    /// Whether the source has its value beside the same word, or as a constant, or a menu shows it.
    is_written_in: bool,
    /// The indices of the cases that have it.
    cases: HashSet<usize>,
    /// What it may be repeating, or `None` until it has been compared.
    echoes: Option<Vec<Echo>>,
    pub is_unrounded: bool,
    pub role: Role,
}

impl Reading {
    pub fn of(example: &Example, outputs: &[Output], keywords: &Keywords, source: &Source) -> Self {
        let dialogue = example.dialogue;
        let typed = Typed::new(example.arguments, &dialogue.input, keywords);
        let mut replies = replies(
            &dialogue.output,
            &dialogue.turns.clone().unwrap_or_default(),
        );
        let first_answer = usize::from(replies.len() > 1);
        let opening = Vec::from_iter(replies.drain(..first_answer).flatten());
        let reader = Reader {
            keywords,
            source,
            typed: &typed,
            opening: &opening.iter().map(|line| line.text.clone()).collect(),
            demanded: &[],
            counts_words: true,
            counts_drawings: true,
        };
        let mut parts = Vec::new();
        for (answer, reply) in (first_answer..).zip(replies) {
            let mut lines = Vec::from_iter(reply.into_iter().map(|line| reader.line(line, "")));
            lines.retain(|line| !line.is_a_prompt());
            parts.push((Part::Reply(answer), lines));
        }
        for (output, text) in outputs.iter().zip(&dialogue.files) {
            if let Some(text) = text.as_ref().filter(|text| is_text(text)) {
                // An error message is the student's to word, even where the system has worded the model's.
                let is_a_file = *output != Output::Stderr;
                let reader = Reader {
                    counts_words: is_a_file,
                    counts_drawings: is_a_file,
                    ..reader
                };
                let lines = lines_of(text)
                    .into_iter()
                    .map(|line| reader.line(line, output.name()));
                parts.push((Part::Checked(output.clone()), lines.collect()));
            }
        }
        let opening = opening
            .into_iter()
            .map(|line| reader.line(line, ""))
            .collect();
        Self {
            typed,
            opening,
            parts,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.parts.iter().flat_map(|(_, lines)| lines)
    }
}

/// Finds the role of each place.
pub fn records<'a>(
    readings: &'a [Reading],
    lengths: &Lengths,
    source: &Source,
) -> HashMap<Place, Record<'a>> {
    let mut records: HashMap<Place, Record> = HashMap::new();
    for (case, reading) in readings.iter().enumerate() {
        let menu: HashSet<&str> = reading
            .opening
            .iter()
            .map(|line| line.printed.text.as_str())
            .collect();
        for (part, lines) in &reading.parts {
            let mut printed: HashMap<Place, Vec<&Value>> = HashMap::new();
            for line in lines {
                for &(index, slot) in &line.values {
                    let (place, value) = (lengths.place(slot), &line.tokens[index].value);
                    let record = records.entry(place).or_insert_with(|| {
                        let is_written_in = menu.contains(line.printed.text.as_str())
                            || is_beside_its_word(&line.tokens, index, source)
                            || source.has_constant(value);
                        Record::new(value, is_written_in)
                    });
                    record.varies |= record.first != value;
                    record.is_unrounded |= value.is_unrounded();
                    record.cases.insert(case);
                    printed.entry(place).or_default().push(value);
                }
            }
            let answers = match part {
                Part::Reply(answer) => *answer,
                Part::Checked(_) => usize::MAX,
            };
            for (place, values) in printed {
                if let Some(record) = records.get_mut(&place) {
                    let echoes = record
                        .echoes
                        .get_or_insert_with(|| reading.typed.echoes(&values, answers));
                    echoes.retain(|&echo| reading.typed.is_echoed(echo, &values, answers));
                }
            }
        }
    }
    for record in records.values_mut() {
        if record.is_fixed(readings.len(), source) {
            record.role = Role::Fixed;
        } else if record
            .echoes
            .as_ref()
            .is_some_and(|echoes| !echoes.is_empty())
        {
            record.role = Role::Echo;
        }
    }
    records
}

impl<'a> Record<'a> {
    fn new(first: &'a Value, is_written_in: bool) -> Self {
        Self {
            first,
            varies: false,
            is_written_in,
            cases: HashSet::new(),
            echoes: None,
            is_unrounded: false,
            role: Role::Result,
        }
    }

    fn is_fixed(&self, all_cases: usize, source: &Source) -> bool {
        let is_in_several_cases = self.cases.len() > 1;
        let is_in_every_case = is_in_several_cases && self.cases.len() == all_cases;
        match self.first {
            _ if self.varies => false,
            Value::Number(..) => {
                self.is_written_in || (is_in_every_case && source.has_number(self.first))
            }
            Value::Drawn(_) => self.is_written_in || is_in_several_cases,
            Value::Word(_) | Value::Keyword(_) => false,
        }
    }
}
