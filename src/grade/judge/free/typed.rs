//! What was typed in a case, and whether a place of the model's only repeats it.

use std::collections::HashSet;
use std::ops::Range;

use super::keywords::Keywords;
use super::scanning::words_and_numbers;
use super::values::Value;

/// How many of the typed values that an echo may stand for are followed.
const MOST_MATCHES: usize = 50;

/// The arguments and the answers of one case.
pub struct Typed {
    values: Vec<Value>,
    /// Where the arguments start among the values, then where each answer does, and then their end.
    starts: Vec<usize>,
    /// The words in lower case.
    words: HashSet<String>,
    keywords: HashSet<String>,
}

/// A way to point at a typed value that means the same in every case.
#[derive(Clone, Copy)]
enum Anchor {
    FromTheFirst(usize),
    FromTheLatest(usize),
    /// So many values into an answer, which is counted from the first.
    InAnswer(usize, usize),
    /// The same, with the answer counted from the latest.
    InLateAnswer(usize, usize),
}

/// The typed values that a place may be repeating, from one anchor up to another.
#[derive(Clone, Copy)]
pub struct Echo(Anchor, Anchor);

impl Typed {
    pub fn new(arguments: &[String], input: &str, keywords: &Keywords) -> Self {
        let mut typed = Self {
            values: Vec::new(),
            starts: vec![0],
            words: HashSet::new(),
            keywords: HashSet::new(),
        };
        let arguments = arguments.join(" ");
        for text in [arguments.as_str()].into_iter().chain(input.lines()) {
            for mut value in words_and_numbers(text) {
                if let Value::Word(word) = &value {
                    typed.words.insert(word.to_lowercase());
                    value = keywords
                        .at_start(word)
                        .map_or(value.clone(), |(keyword, _)| keyword);
                }
                value = keywords.or_number(value);
                if value.is_keyword() {
                    typed.keywords.insert(value.text().to_owned());
                }
                typed.values.push(value);
            }
            typed.starts.push(typed.values.len());
        }
        typed
    }

    /// Whether this word was typed, in any letter case.
    pub fn has_word(&self, word: &str) -> bool {
        !self.words.is_empty() && self.words.contains(&word.to_lowercase())
    }

    pub fn has_keyword(&self, value: &Value) -> bool {
        value.is_keyword() && self.keywords.contains(value.text())
    }

    /// The ways in which these values, printed after so many answers, repeat what was typed.
    pub fn echoes(&self, printed: &[&Value], answers: usize) -> Vec<Echo> {
        let known = self.starts_after(answers);
        let starts = (0..known[known.len() - 1]).rev();
        let matching =
            starts.filter(|&start| self.has_at(start..start + printed.len(), printed, known));
        let mut echoes = Vec::new();
        for start in matching.take(MOST_MATCHES) {
            for from in anchors(start, known) {
                echoes.extend(
                    anchors(start + printed.len(), known)
                        .into_iter()
                        .map(|to| Echo(from, to)),
                );
            }
        }
        echoes
    }

    pub fn is_echoed(&self, echo: Echo, printed: &[&Value], answers: usize) -> bool {
        let known = self.starts_after(answers);
        match (echo.0.index(known), echo.1.index(known)) {
            (Some(start), Some(end)) => self.has_at(start..end, printed, known),
            _ => false,
        }
    }

    /// Those of the starts that are known after so many answers.
    fn starts_after(&self, answers: usize) -> &[usize] {
        &self.starts[..self.starts.len().min(answers.saturating_add(2))]
    }

    fn has_at(&self, span: Range<usize>, printed: &[&Value], known: &[usize]) -> bool {
        let so_far = &self.values[..known[known.len() - 1]];
        so_far
            .get(span)
            .is_some_and(|values| values.iter().eq(printed.iter().copied()))
    }
}

fn anchors(index: usize, starts: &[usize]) -> Vec<Anchor> {
    let last = starts.len() - 1;
    let mut anchors = vec![
        Anchor::FromTheFirst(index),
        Anchor::FromTheLatest(starts[last] - index),
    ];
    // The end of one answer is the start of the next too.
    let answer = starts.partition_point(|&start| start <= index) - 1;
    for (answer, start) in starts
        .iter()
        .enumerate()
        .take(answer + 1)
        .skip(answer.saturating_sub(1))
    {
        anchors.extend([
            Anchor::InAnswer(answer, index - start),
            Anchor::InLateAnswer(last - answer, index - start),
        ]);
    }
    anchors
}

impl Anchor {
    fn index(self, starts: &[usize]) -> Option<usize> {
        let last = starts.len() - 1;
        match self {
            Self::FromTheFirst(index) => Some(index),
            Self::FromTheLatest(back) => starts[last].checked_sub(back),
            Self::InAnswer(answer, offset) => Some(starts.get(answer)? + offset),
            Self::InLateAnswer(back, offset) => Some(starts[last.checked_sub(back)?] + offset),
        }
    }
}
