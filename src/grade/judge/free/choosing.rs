//! Tells whether the model chooses between words, which only the teacher can name as results.

use std::collections::HashSet;

use super::Part;
use super::model::Reading;
use super::places::Line;
use super::rule::Example;
use crate::grade::judge::checked::Output;

pub struct Choice {
    /// Each line that comes and goes, once, and whether only hidden cases have it.
    pub lines: Vec<(String, bool)>,
    /// The words that only some of those lines have, in lower case.
    pub words: Vec<String>,
}

/// Finds the choice, if the lines differ between two cases, or take turns within one reply. A line's
/// immediate repetitions count once, and neither stderr nor a case that ends in an expected error counts.
pub fn find(examples: &[Example], readings: &[Reading], checks_errors: bool) -> Option<Choice> {
    let (mut cases, mut takes_turns) = (Vec::new(), false);
    for (example, reading) in examples.iter().zip(readings) {
        if checks_errors && example.dialogue.exit_status != 0 {
            continue;
        }
        let mut all: Vec<&Line> = Vec::new();
        for (part, lines) in &reading.parts {
            if *part != Part::Checked(Output::Stderr) {
                let mut lines = Vec::from_iter(lines.iter().filter(|line| !line.is_drawn()));
                lines.dedup_by_key(|line| line.wording);
                takes_turns |= wordings(&lines).len() < lines.len();
                all.extend(lines);
            }
        }
        all.dedup_by_key(|line| line.wording);
        cases.push((all, example.is_hidden));
    }
    let sequence = |lines: &[&Line]| Vec::from_iter(lines.iter().map(|line| line.wording));
    if !takes_turns
        && cases
            .windows(2)
            .all(|pair| sequence(&pair[0].0) == sequence(&pair[1].0))
    {
        return None;
    }

    let mut usual = cases
        .iter()
        .map(|(lines, _)| wordings(lines))
        .reduce(|one, other| &one & &other)?;
    if cases.iter().all(|(lines, _)| wordings(lines) == usual) {
        usual.clear();
    }
    let mut varying = Vec::new();
    for (lines, is_hidden) in &cases {
        for line in lines {
            if usual.insert(line.wording) {
                varying.push((*line, *is_hidden));
            }
        }
    }
    Some(Choice {
        words: telling_words(&varying),
        lines: varying
            .iter()
            .map(|(line, is_hidden)| (line.printed.text.clone(), *is_hidden))
            .collect(),
    })
}

fn wordings(lines: &[&Line]) -> HashSet<u64> {
    lines.iter().map(|line| line.wording).collect()
}

fn telling_words(lines: &[(&Line, bool)]) -> Vec<String> {
    let words_of = |line: &Line| {
        let wording = line.tokens.iter().filter(|token| token.is_wording);
        Vec::from_iter(wording.map(|token| token.value.text().to_lowercase()))
    };
    // Between `Total 9` and `No such week`, the one has a label and the other is a message.
    let worded = lines.iter().filter(|(line, _)| !words_of(line).is_empty());
    let have_values = worded.map(|(line, _)| line.tokens.iter().any(|token| !token.is_wording));
    if HashSet::<bool>::from_iter(have_values).len() > 1 {
        return Vec::new();
    }
    let sets = lines
        .iter()
        .map(|(line, _)| HashSet::from_iter(words_of(line)));
    let mut seen: HashSet<String> = sets.reduce(|one, other| &one & &other).unwrap_or_default();
    let mut words = Vec::from_iter(lines.iter().flat_map(|(line, _)| words_of(line)));
    words.retain(|word| seen.insert(word.clone()));
    words
}
