//! Names an option to the teacher, where many students fail for the lack of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::grade::judge::fault::Fault;
use crate::grade::judge::free::Problem;
use crate::grade::judge::free::values::Value;
use crate::grade::lines::start_of_line;
use crate::grade::quote::shown_line;
use crate::grade::results::Mark;

#[derive(Default)]
pub struct Advice {
    students: usize,
    differing_in_a_prompt: usize,
    /// How many students lack each keyword in some case.
    lacking: BTreeMap<String, usize>,
}

impl Advice {
    pub fn add(&mut self, mark: &Mark) {
        self.students += 1;
        if first_differs_in_a_prompt(mark) {
            self.differing_in_a_prompt += 1;
        }
        let mut lacked = BTreeSet::new();
        for judgement in mark.judgements() {
            if let Some(Fault::Result(wrong)) = &judgement.fault
                && let Problem::Missing(Value::Keyword(word)) = &wrong.problem
            {
                lacked.insert(word.clone());
            }
        }
        for word in lacked {
            *self.lacking.entry(word).or_default() += 1;
        }
    }

    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let count = self.differing_in_a_prompt;
        if self.are_many(count) {
            sentences.push(format!(
                "{count} students first differ in a prompt. If your handout leaves the words to them, add --any-wording."
            ));
        }
        if let Some((word, &count)) = self.lacking.iter().max_by_key(|(_, count)| **count)
            && self.are_many(count)
        {
            let word = shown_line(word.as_bytes());
            sentences.push(format!(
                "{count} students lack the keyword \"{word}\". If they say it in another way, give that spelling too in keywords, as in \"{word}|other\"."
            ));
        }
        sentences
    }

    /// Whether they are several, and at least a quarter of the class.
    fn are_many(&self, students: usize) -> bool {
        students > 1 && 4 * students >= self.students
    }
}

fn first_differs_in_a_prompt(mark: &Mark) -> bool {
    let Some((case, outcome)) = mark.first_failure() else {
        return false;
    };
    let mut first = outcome.fault().and_then(Fault::mismatch);
    if let Some(judgement) = &outcome.judgement
        && !mark.suite.grading.comparing.is_lenient()
    {
        first = judgement.slips.first().or(first);
    }
    let Some(first) = first else {
        return false;
    };
    if mark.suite.model.is_none() || first.file.is_some() || first.got.is_empty() {
        return false;
    }
    let (output, asked_at) = (&case.dialogue.output, case.dialogue.asked_at());
    match asked_at.iter().position(|&at| at > first.start) {
        Some(0) => true,
        Some(answer) => start_of_line(output, asked_at[answer]) <= first.start,
        // The model has no prompt, and the student has one there.
        None => {
            asked_at.first() == Some(&first.start)
                && first.got_keys != first.expected_keys
                && first.got.iter().any(|byte| b":?>".contains(byte))
        }
    }
}
