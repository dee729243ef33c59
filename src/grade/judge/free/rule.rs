//! What each case demands, as the model's runs on all the cases show.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::keywords::Keywords;
use super::model::{self, Reading, Record, Role};
use super::places::{Lengths, Line, Place};
use super::replies::LineEnding;
use super::source::Source;
use super::typed::Typed;
use super::values::{Demand, Value};
use super::{Part, choosing};
use crate::grade::dialogue::Dialogue;
use crate::grade::judge::checked::Output;
use crate::grade::reading::is_text;

/// One case as the model has it.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub dialogue: &'a Dialogue,
    pub arguments: &'a [String],
    pub is_hidden: bool,
}

pub struct FreeWording {
    pub keywords: Keywords,
    /// The checked files and stderr, in the order of each dialogue's files.
    pub outputs: Vec<Output>,
    pub cases: Vec<ExpectedCase>,
    /// Whether any result is a word, and whether any is a drawn line.
    pub has_words: bool,
    pub has_drawings: bool,
    /// What tells that the model chooses between words, if it does.
    pub choice: Option<choosing::Choice>,
}

pub struct ExpectedCase {
    pub typed: Typed,
    /// Each reply, and then each checked text.
    pub parts: Vec<(Part, Expected)>,
}

/// What the model prints in one reply or checked text.
#[derive(Clone, Default)]
pub struct Expected {
    pub lines: Vec<ModelsLine>,
    pub demands: Vec<Demand>,
    /// The values that are not demanded.
    pub others: Vec<Value>,
    /// Whether the model says something here that it does not say in every case.
    has_a_message: bool,
}

#[derive(Clone)]
pub struct ModelsLine {
    pub text: String,
    /// Where its demanded values stand.
    pub results: Vec<Range<usize>>,
    /// The hashes of its shape, and of its words and its keywords.
    pub shape: u64,
    pub wording: u64,
    /// Whether some case lacks it.
    pub is_a_message: bool,
}

impl FreeWording {
    /// `source` is the text of the model's own files.
    pub fn new(
        examples: &[Example],
        outputs: Vec<Output>,
        source: &str,
        keywords: &[String],
        tolerance: Option<f64>,
    ) -> Self {
        let (keywords, source) = (Keywords::new(keywords), Source::new(source));
        let read = |example| Reading::of(example, &outputs, &keywords, &source);
        let readings = Vec::from_iter(examples.iter().map(read));
        let mut lengths = Lengths::default();
        if examples.len() > 1 {
            readings
                .iter()
                .flat_map(Reading::lines)
                .for_each(|line| lengths.add(line));
        }
        let records = model::records(&readings, &lengths, &source);
        let demander = Demander {
            // A model that only greets by name has no better results than its echoes.
            role: records
                .values()
                .map(|record| record.role)
                .min()
                .unwrap_or(Role::Result),
            usual_lines: usual_lines(&readings),
            records,
            lengths: &lengths,
            tolerance,
        };
        let checks_errors = outputs.contains(&Output::Stderr);
        let mut all_parts = Vec::new();
        for (reading, example) in readings.iter().zip(examples) {
            let expect =
                |(part, lines): &(Part, Vec<Line>)| (part.clone(), demander.expected(part, lines));
            let mut parts = Vec::from_iter(reading.parts.iter().map(expect));
            // A model that exits with an error may have put its message on stderr.
            if example.dialogue.exit_status != 0
                && !checks_errors
                && let Some((_, last)) = parts
                    .iter_mut()
                    .rfind(|(part, _)| matches!(part, Part::Reply(_)))
            {
                last.has_a_message = true;
            }
            all_parts.push(parts);
        }
        let choice = choosing::find(examples, &readings, checks_errors);
        let cases = readings.into_iter().zip(all_parts);
        let cases = Vec::from_iter(cases.map(|(reading, parts)| ExpectedCase {
            typed: reading.typed,
            parts,
        }));
        let demanded = || {
            cases
                .iter()
                .flat_map(ExpectedCase::demands)
                .map(|demand| &demand.value)
        };
        let has_words = demanded().any(|value| matches!(value, Value::Word(_)));
        let has_drawings = demanded().any(|value| matches!(value, Value::Drawn(_)));
        Self {
            has_words,
            has_drawings,
            keywords,
            outputs,
            cases,
            choice,
        }
    }

    /// Whether the cases can tell a right program from one that ignores its input.
    pub fn tells_programs_apart(&self, examples: &[Example]) -> bool {
        // An exercise that takes nothing in can have only one case.
        if let [only] = examples
            && only.dialogue.input.is_empty()
            && only.arguments.is_empty()
        {
            return self.cases[0].demands().next().is_some();
        }
        let checks_errors = self.outputs.contains(&Output::Stderr);
        let outcome = |index: usize| {
            let (case, dialogue) = (&self.cases[index], examples[index].dialogue);
            let results = Vec::from_iter(case.demands().map(|demand| &demand.value));
            // Of a text, only the results count.
            let mut files = dialogue.files.clone();
            for text in files.iter_mut().flatten().filter(|file| is_text(file)) {
                text.clear();
            }
            (results, files, checks_errors && dialogue.exit_status != 0)
        };
        let first = outcome(0);
        (1..examples.len()).any(|index| outcome(index) != first)
    }
}

impl ExpectedCase {
    pub fn demands(&self) -> impl Iterator<Item = &Demand> {
        self.parts
            .iter()
            .flat_map(|(_, expected)| &expected.demands)
    }
}

impl Expected {
    /// Whether the student must print some message here, and no result.
    pub fn is_a_message(&self) -> bool {
        self.has_a_message && self.demands.is_empty()
    }

    /// Several replies as one.
    pub fn joined<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut joined = Self::default();
        for one in all {
            joined.lines.extend(one.lines.clone());
            joined.demands.extend(one.demands.clone());
            joined.others.extend(one.others.clone());
            joined.has_a_message |= one.has_a_message;
        }
        joined
    }
}

impl ModelsLine {
    /// The line with each result in brackets.
    pub fn marked(&self) -> String {
        let (mut marked, mut copied) = (String::new(), 0);
        for span in &self.results {
            marked += &format!(
                "{}[{}]",
                &self.text[copied..span.start],
                &self.text[span.clone()]
            );
            copied = span.end;
        }
        marked + &self.text[copied..]
    }
}

/// Turns the model's lines into what is expected of a student.
struct Demander<'a> {
    records: HashMap<Place, Record<'a>>,
    lengths: &'a Lengths,
    /// The role of the places whose values are demanded.
    role: Role,
    /// The wording of the lines that every case has.
    usual_lines: HashSet<u64>,
    tolerance: Option<f64>,
}

impl Demander<'_> {
    fn expected(&self, part: &Part, lines: &[Line]) -> Expected {
        let mut expected = Expected::default();
        for line in lines {
            let mut results = Vec::new();
            for &(index, slot) in &line.values {
                let (token, record) = (
                    &line.tokens[index],
                    &self.records[&self.lengths.place(slot)],
                );
                if record.role == self.role {
                    results.push(token.span.clone());
                    expected.demands.push(Demand::new(
                        token.value.clone(),
                        self.tolerance,
                        record.is_unrounded,
                    ));
                } else {
                    expected.others.push(token.value.clone());
                }
            }
            let is_a_message = !self.usual_lines.contains(&line.wording)
                && line.printed.ending == LineEnding::Finished
                && !line.is_drawn()
                && *part != Part::Checked(Output::Stderr);
            expected.has_a_message |= is_a_message;
            expected.lines.push(ModelsLine {
                text: line.printed.text.clone(),
                results,
                shape: line.shape,
                wording: line.wording,
                is_a_message,
            });
        }
        expected
    }
}

fn usual_lines(readings: &[Reading]) -> HashSet<u64> {
    let wordings = |reading: &Reading| {
        let lines = reading.opening.iter().chain(reading.lines());
        HashSet::from_iter(lines.map(|line| line.wording))
    };
    let common = readings
        .iter()
        .map(wordings)
        .reduce(|one, other| &one & &other);
    common.unwrap_or_default()
}
