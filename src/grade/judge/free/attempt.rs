//! Lays what a student's program printed in one case beside the model's replies, and keeps what is needed
//! to judge it once all the cases have run.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Part;
use super::places::{LONGEST_ROW, Lengths, Line, Slot};
use super::reader::Reader;
use super::replies::{LineEnding, Printed, lines_of, replies};
use super::rule::{Expected, FreeWording, ModelsLine};
use super::source::Source;
use super::typed::Typed;
use super::values::{Demand, Value, first_unmet, sorted};
use crate::grade::dialogue::{Dialogue, Turns};
use crate::grade::judge::checked::Output;
use crate::grade::run::observed::Run;

/// How many lines of a reply are kept for the feedback, and how many characters of each.
pub const QUOTED_LINES: usize = 10;
const QUOTED_CHARACTERS: usize = 300;

/// What a program printed in one case.
pub struct Attempt<'a> {
    pub typed: &'a Typed,
    pub parts: Vec<Said<'a>>,
    pub lengths: Lengths,
    /// The wording of its lines before the first answer, and of those on stderr.
    pub opening: HashSet<u64>,
    pub on_stderr: HashSet<u64>,
    pub lacking: Lacking,
    /// Whether every demanded keyword is printed somewhere.
    pub has_every_keyword: bool,
}

/// Which of a case's demanded values are printed nowhere, leaving the keywords aside.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lacking {
    Nothing,
    Zeros,
    Others,
}

/// What it printed in one reply or checked text.
pub struct Said<'a> {
    pub part: Part,
    pub expected: Cow<'a, Expected>,
    /// Its values outside prompts. Of a place that has far too many, only the first are kept.
    pub values: Vec<(Value, Slot)>,
    /// Whether its lines are the model's own.
    pub is_the_models: bool,
    /// The index of the first demand that is not met, not even in a prompt, and whether that value is
    /// there but too few times.
    pub unmet: Option<(usize, bool)>,
    /// The wording of each line and prompt.
    pub wordings: HashSet<u64>,
    /// The hash of its words but for the keywords, or of its numbers if it has no others. It is `None` if
    /// it has neither.
    pub words: Option<u64>,
    /// Some of its lines, and the index of the model's line that they start at.
    pub quoted: Vec<String>,
    pub quoted_from: usize,
}

impl<'a> Attempt<'a> {
    /// Reads the run of the case with this index, whose dialogue is the model's.
    pub fn of(
        rule: &'a FreeWording,
        index: usize,
        dialogue: &Dialogue,
        run: &Run,
        source: &Source,
    ) -> Self {
        let case = &rule.cases[index];
        let mut printed = replies(&run.stdout, &run.turns);
        finish_last_prompts(&mut printed);
        let mut opening = Vec::new();
        if printed.len() > 1 {
            opening = printed[0].clone();
        }
        let reader = Reader {
            keywords: &rule.keywords,
            source,
            typed: &case.typed,
            opening: &opening.iter().map(|line| line.text.clone()).collect(),
            demanded: &sorted(case.demands()),
            counts_words: rule.has_words,
            counts_drawings: rule.has_drawings,
        };
        let wordings = |lines: Vec<Printed>| {
            lines
                .into_iter()
                .map(|line| reader.line(line, "").wording)
                .collect()
        };
        let mut attempt = Self {
            typed: &case.typed,
            parts: Vec::new(),
            lengths: Lengths::default(),
            opening: wordings(opening),
            on_stderr: wordings(lines_of(&run.last_errors())),
            lacking: Lacking::Nothing,
            has_every_keyword: true,
        };

        let mut turns = dialogue.turns.iter().chain([&run.turns]);
        let is_one_reply = turns.any(Turns::reads_everything_at_once);
        attempt.add(paired(&case.parts, printed, is_one_reply), &reader, "");
        for (output, text) in rule.outputs.iter().zip(&run.files) {
            let part = Part::Checked(output.clone());
            if let Some((_, expected)) = case.parts.iter().find(|(own, _)| *own == part) {
                let is_a_file = *output != Output::Stderr;
                let reader = Reader {
                    counts_words: reader.counts_words && is_a_file,
                    ..reader
                };
                let lines = lines_of(text.as_deref().unwrap_or_default());
                attempt.add(
                    vec![(part, Cow::Borrowed(expected), lines)],
                    &reader,
                    output.name(),
                );
            }
        }
        attempt
    }

    /// Adds the parts of one output.
    fn add(&mut self, pairs: Vec<Pair<'a>>, reader: &Reader, output: &str) {
        let (first, mut all_lines) = (self.parts.len(), Vec::new());
        for (part, expected, printed) in pairs {
            let lines = Vec::from_iter(printed.into_iter().map(|line| reader.line(line, output)));
            for line in lines.iter().filter(|line| !line.is_a_prompt()) {
                self.lengths.add(line);
            }
            self.parts.push(Said::new(part, expected, &lines));
            all_lines.extend(lines);
        }
        let parts = &self.parts[first..];
        let demands = || parts.iter().flat_map(|said| &said.expected.demands);
        if parts.iter().any(|said| said.unmet.is_some()) {
            let has_every = |is_meant: fn(&Value) -> bool| {
                let demands = demands().filter(|demand| is_meant(&demand.value));
                first_unmet(demands, everything_in(&all_lines), Demand::may_accept).is_none()
            };
            if !has_every(|value| !value.is_keyword() && !value.is_zero()) {
                self.lacking = Lacking::Others;
            } else if !has_every(Value::is_zero) {
                self.lacking = self.lacking.max(Lacking::Zeros);
            }
            self.has_every_keyword &= has_every(Value::is_keyword);
        }
        // The rows of a drawing in another order are another drawing.
        let mut printed = everything_in(&all_lines);
        let mut rows = demands().filter(|demand| matches!(demand.value, Value::Drawn(_)));
        if !rows.all(|row| printed.any(|value| row.accepts(value))) {
            self.lacking = Lacking::Others;
        }
    }

    /// Whether each reply has its results outside its prompts, so that typing it in another way cannot help.
    pub fn has_each_result_in_its_reply(&self) -> bool {
        self.parts.iter().all(|said| {
            let values = said.values.iter().map(|(value, _)| value);
            said.is_the_models
                || first_unmet(&said.expected.demands, values, Demand::accepts).is_none()
        })
    }
}

impl<'a> Said<'a> {
    fn new(part: Part, expected: Cow<'a, Expected>, lines: &[Line]) -> Self {
        let finished = || lines.iter().filter(|line| !line.is_a_prompt());
        let most_in_a_blank = (expected.demands.len() + 1) * LONGEST_ROW;
        let (mut values, mut counts) = (Vec::new(), HashMap::new());
        for (value, slot) in finished().flat_map(Line::values) {
            let count = counts.entry(slot.blank).or_insert(0);
            *count += 1;
            if *count <= most_in_a_blank || value.is_keyword() {
                values.push((value.clone(), slot));
            }
        }
        let unmet = first_unmet(&expected.demands, everything_in(lines), Demand::accepts);
        let is_there =
            |index: usize| everything_in(lines).any(|value| expected.demands[index].accepts(value));
        let quoted_from =
            line_of_demand(&expected, unmet.unwrap_or(0)).saturating_sub(QUOTED_LINES / 2);
        let quoted = lines
            .iter()
            .skip(quoted_from.min(lines.len().saturating_sub(QUOTED_LINES)));
        let models_texts = expected.lines.iter().map(|line| &line.text);
        Self {
            part,
            is_the_models: finished().map(|line| &line.printed.text).eq(models_texts),
            unmet: unmet.map(|index| (index, is_there(index))),
            wordings: lines
                .iter()
                .filter(|line| !line.is_drawn())
                .map(|line| line.wording)
                .collect(),
            words: words_of(lines),
            quoted: quoted
                .take(QUOTED_LINES + 1)
                .map(|line| line.printed.text.chars().take(QUOTED_CHARACTERS).collect())
                .collect(),
            quoted_from,
            values,
            expected,
        }
    }
}

type Pair<'a> = (Part, Cow<'a, Expected>, Vec<Printed>);

/// Pairs each of the model's replies with the student's. Where one of the two reads no further, the rest of
/// what each prints is its last reply.
fn paired(
    parts: &[(Part, Expected)],
    mut printed: Vec<Vec<Printed>>,
    is_one_reply: bool,
) -> Vec<Pair<'_>> {
    let mut expected = Vec::new();
    for (part, reply) in parts {
        if let Part::Reply(answer) = part {
            expected.push((*answer, reply));
        }
    }
    let answers = expected
        .last()
        .map_or(0, |(answer, _)| *answer)
        .min(printed.len() - 1);
    let first_of_the_rest = if is_one_reply {
        answers.min(1)
    } else {
        answers
    };
    let rest = printed.split_off(first_of_the_rest).concat();
    let mut pairs = Vec::new();
    let mut expected = expected.into_iter();
    for (lines, (answer, reply)) in printed.into_iter().skip(1).zip(expected.by_ref()) {
        pairs.push((Part::Reply(answer), Cow::Borrowed(reply), lines));
    }
    let last = match expected.as_slice() {
        [(_, only)] => Cow::Borrowed(*only),
        several => Cow::Owned(Expected::joined(several.iter().map(|(_, reply)| *reply))),
    };
    // A reply that stands for several is named as the whole output, unless the program stopped there.
    let answer = if first_of_the_rest < answers {
        0
    } else {
        answers
    };
    pairs.push((Part::Reply(answer), last, rest));
    pairs
}

/// Before a read that only holds the window open, an unfinished line may be the result itself. It is taken
/// for a prompt only if it has been one before.
fn finish_last_prompts(replies: &mut [Vec<Printed>]) {
    let prompts = replies
        .iter()
        .flatten()
        .filter(|line| line.ending == LineEnding::Prompt);
    let prompts: HashSet<String> = prompts.map(|line| line.text.clone()).collect();
    for line in replies.iter_mut().flatten() {
        if line.ending == LineEnding::LastPrompt && !prompts.contains(&line.text) {
            line.ending = LineEnding::Finished;
        }
    }
}

/// Every word and value of the lines, those of prompts too.
fn everything_in(lines: &[Line]) -> impl Iterator<Item = &Value> {
    lines
        .iter()
        .flat_map(|line| &line.tokens)
        .map(|token| &token.value)
}

fn words_of(lines: &[Line]) -> Option<u64> {
    let finished = lines.iter().filter(|line| !line.is_a_prompt());
    let mut tokens = Vec::from_iter(finished.flat_map(|line| &line.tokens));
    if tokens.is_empty() {
        return None;
    }
    if tokens
        .iter()
        .any(|token| token.is_wording || token.value.is_keyword())
    {
        tokens.retain(|token| token.is_wording);
    }
    let mut hasher = DefaultHasher::new();
    for token in tokens {
        token.value.text().to_lowercase().hash(&mut hasher);
    }
    Some(hasher.finish())
}

fn line_of_demand(expected: &Expected, demand: usize) -> usize {
    let mut before = 0;
    let holds_it = |line: &ModelsLine| {
        before += line.results.len();
        before > demand
    };
    expected.lines.iter().position(holds_it).unwrap_or(0)
}
