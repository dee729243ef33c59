//! A line's shape, and the places that its values stand in.
//!
//! The shape is the line's words, with a blank for each run of values. A place is one blank of one shape,
//! in all the lines and cases that have the shape. If a run is equally long everywhere, each of its
//! values has a place of its own. Otherwise it is a list, and one place.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::reader::Token;
use super::replies::{LineEnding, Printed};
use super::values::Value;

/// A run of more values is a list, however regular it is.
pub const LONGEST_ROW: usize = 8;

pub struct Line {
    pub printed: Printed,
    pub tokens: Vec<Token>,
    /// The index of each token that is a value, and where in the shape it stands.
    pub values: Vec<(usize, Slot)>,
    /// The hash of its shape.
    pub shape: u64,
    /// The hash of its words and its keywords, which tells one message from another.
    pub wording: u64,
}

/// One run of one shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blank {
    shape: u64,
    run: u32,
}

/// Where a value stands in one line.
#[derive(Clone, Copy)]
pub struct Slot {
    pub blank: Blank,
    position: u32,
    run_length: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place(Blank, u32);

/// What all of one program's lines show about its runs: the length of each, or `None` for a list. One
/// case alone cannot show that a run is always equally long, so then nothing is added, and all are lists.
#[derive(Default)]
pub struct Lengths(HashMap<Blank, Option<u32>>);

impl Line {
    pub fn new(printed: Printed, tokens: Vec<Token>, output: &str) -> Self {
        let (mut shape, mut wording) = (DefaultHasher::new(), DefaultHasher::new());
        output.hash(&mut shape);
        let mut runs: Vec<Vec<usize>> = Vec::new();
        let joints = joints(&printed.text, &tokens);
        for (index, token) in tokens.iter().enumerate() {
            if token.is_wording || token.value.is_keyword() {
                singular(&token.value).hash(&mut wording);
            }
            if token.is_wording {
                singular(&token.value).hash(&mut shape);
            } else if let (true, Some(run)) = (joints[index], runs.last_mut()) {
                run.push(index);
            } else {
                token.value.kind().hash(&mut shape);
                runs.push(vec![index]);
            }
            if let Value::Drawn(signs) = &token.value {
                BTreeSet::from_iter(signs.chars().filter(|&sign| sign != ' ')).hash(&mut shape);
            }
        }
        let (shape, mut values) = (shape.finish(), Vec::with_capacity(tokens.len()));
        for (run, indices) in (0..).zip(runs) {
            let (blank, run_length) = (Blank { shape, run }, indices.len() as u32);
            for (position, index) in (0..).zip(indices) {
                values.push((
                    index,
                    Slot {
                        blank,
                        position,
                        run_length,
                    },
                ));
            }
        }
        Self {
            printed,
            tokens,
            values,
            shape,
            wording: wording.finish(),
        }
    }

    pub fn is_a_prompt(&self) -> bool {
        matches!(
            self.printed.ending,
            LineEnding::Prompt | LineEnding::LastPrompt
        )
    }

    /// Whether it has no letter or digit.
    pub fn is_drawn(&self) -> bool {
        self.tokens
            .iter()
            .all(|token| matches!(token.value, Value::Drawn(_)))
    }

    pub fn values(&self) -> impl Iterator<Item = (&Value, Slot)> {
        self.values
            .iter()
            .map(|&(index, slot)| (&self.tokens[index].value, slot))
    }
}

/// A word in lower case and without a last `s`, so that `1 point` has the shape of `2 points`.
fn singular(word: &Value) -> String {
    let mut word = word.text().to_lowercase();
    if word.ends_with('s') {
        word.pop();
    }
    word
}

/// For each token, whether it is in one run with the token before it. Spaces, commas and quotes join two
/// values of a kind, and so does a sign that comes again in the line, as in `2 * 2 * 3`.
fn joints(text: &str, tokens: &[Token]) -> Vec<bool> {
    let (mut gaps, mut uses) = (vec![None], HashMap::new());
    for pair in tokens.windows(2) {
        let (first, second) = (&pair[0], &pair[1]);
        let mut gap = None;
        if !first.is_wording && !second.is_wording && first.value.kind() == second.value.kind() {
            let is_text = matches!(first.value, Value::Word(_));
            let is_plain =
                |sign: char| " \t,;|'\"".contains(sign) || (is_text && !":=>[]".contains(sign));
            gap = Some(text[first.span.end..second.span.start].trim_matches(is_plain));
        }
        if let Some(signs) = gap.filter(|signs| !signs.is_empty()) {
            *uses.entry(signs).or_insert(0) += 1;
        }
        gaps.push(gap);
    }
    let joins = |signs: &str| signs.is_empty() || (uses[signs] > 1 && !signs.contains([':', '=']));
    gaps.into_iter().map(|gap| gap.is_some_and(joins)).collect()
}

impl Lengths {
    pub fn add(&mut self, line: &Line) {
        for (_, slot) in line.values.iter().filter(|(_, slot)| slot.position == 0) {
            let is_a_row = slot.run_length as usize <= LONGEST_ROW;
            self.note(slot.blank, is_a_row.then_some(slot.run_length));
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (&blank, &length) in &other.0 {
            self.note(blank, length);
        }
    }

    fn note(&mut self, blank: Blank, length: Option<u32>) {
        let known = self.0.entry(blank).or_insert(length);
        if *known != length {
            *known = None;
        }
    }

    pub fn place(&self, slot: Slot) -> Place {
        match self.0.get(&slot.blank) {
            Some(Some(_)) => Place(slot.blank, slot.position),
            _ => Place(slot.blank, 0),
        }
    }
}
