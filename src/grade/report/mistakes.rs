//! Picks out a submission's different mistakes, so that each is explained once.

use std::collections::HashSet;

use crate::grade::cases::case::{Case, Kind};
use crate::grade::escape::is_invisible;
use crate::grade::judge::outcome::Mistake;
use crate::grade::marking::Marked;

/// A slip for each different line, and the case that first showed it.
pub fn slips<'a>(marked: &'a Marked) -> Vec<(&'a Case, &'a Mistake)> {
    let mut seen = HashSet::new();
    let slips = marked
        .results()
        .flat_map(|(case, outcome)| outcome.slips.iter().map(move |slip| (case, slip)));
    slips
        .filter(|(_, slip)| seen.insert(&slip.likeness))
        .collect()
}

/// The index of a case for each different fault.
pub fn faults(marked: &Marked) -> Vec<usize> {
    let mut seen = HashSet::new();
    let faults = marked
        .results()
        .enumerate()
        .filter_map(|(index, (case, outcome))| {
            let fault = outcome.fault.as_ref()?;
            // Two wrong limits print the same lines, and only the cases' rules tell them apart.
            let rule = match case.kind {
                _ if !is_a_wrong_limit(marked, fault) => None,
                Kind::Limit => Some(&case.rule),
                _ => return None,
            };
            seen.insert((&fault.likeness, rule)).then_some(index)
        });
    faults.collect()
}

/// Whether it is a wrong message at some limits, but not at all of them.
fn is_a_wrong_limit(marked: &Marked, fault: &Mistake) -> bool {
    let limits = marked
        .results()
        .filter(|(case, _)| case.kind == Kind::Limit);
    let is_alike: Vec<bool> = limits
        .map(|(_, outcome)| {
            outcome
                .fault
                .as_ref()
                .is_some_and(|other| other.likeness == fault.likeness)
        })
        .collect();
    fault.is_other_message && is_alike.contains(&true) && is_alike.contains(&false)
}

/// A command that prints the case's input.
pub fn input_command(case: &Case) -> String {
    let answers = &case.dialogue.answers;
    if answers.is_empty() {
        return "true".to_owned();
    }
    if !answers.iter().any(|answer| answer.contains(is_invisible)) {
        return format!("printf '%s\\n' {}", shell_words::join(answers));
    }
    let spelled = answers
        .iter()
        .map(|answer| answer.chars().map(for_printf).collect::<String>());
    format!("printf '%b\\n' {}", shell_words::join(spelled))
}

fn for_printf(character: char) -> String {
    let text = character.to_string();
    if character != '\\' && !is_invisible(character) {
        return text;
    }
    text.bytes().map(|byte| format!("\\0{byte:03o}")).collect()
}
