//! Picks out a submission's different mistakes, so that each is explained once.

use std::collections::HashSet;
use std::mem::discriminant;

use bstr::ByteSlice;

use crate::grade::cases::case::Case;
use crate::grade::judge::Judgement;
use crate::grade::judge::difference::Difference;
use crate::grade::judge::fault::{FailedRun, Fault};
use crate::grade::judge::free::WrongResult;
use crate::grade::results::{Mark, Outcome, Verdict};
use crate::grade::run::ending::Ending;

/// The most slips that are shown, which is more than either handout has lines.
const EXPLAINED_SLIPS: usize = 10;

/// A slip of wording, and the case that first showed it.
pub type Slip<'a> = (&'a Case, &'a Difference);

/// A case that failed, and its fault.
#[derive(Clone, Copy)]
pub struct FailedCase<'a> {
    pub case: &'a Case,
    pub verdict: Verdict,
    pub fault: &'a Fault,
    pub judgement: &'a Judgement,
}

/// The likely cause of several like faults, with the case that shows it best.
pub struct Mistake<'a> {
    pub example: FailedCase<'a>,
    pub failed_cases: usize,
    /// Whether more cases fail at the same line, with rules that do not tell which limit is the
    /// cause.
    pub may_fail_more: bool,
}

impl FailedCase<'_> {
    /// The line that was printed in place of the expected one. What went wrong after it, such as a
    /// crash, is taken for its consequence.
    fn wrong_line(&self) -> Option<&Difference> {
        let mismatch = self.fault.mismatch()?;
        if mismatch.got_keys.is_empty() && self.verdict != Verdict::WrongOutput {
            return None;
        }
        Some(mismatch)
    }

    fn breaks_its_rule(&self) -> bool {
        self.wrong_line()
            .is_some_and(|line| self.case.is_about(line))
    }

    fn is_endless(&self) -> bool {
        matches!(self.fault, Fault::Run(run) if matches!(run.ending, Ending::TimedOut(_) | Ending::TooMuchOutput(_) | Ending::KeptReading))
    }

    fn is_like(&self, other: &Self) -> bool {
        // What an endless loop prints depends on the case, but it is one mistake.
        if self.is_endless() && other.is_endless() {
            return true;
        }
        let wrong_lines = (self.wrong_line(), other.wrong_line());
        match (wrong_lines, self.fault, other.fault) {
            ((Some(one), Some(other)), ..) => {
                one.file == other.file && is_same_wrong_line(one, other)
            }
            ((None, None), Fault::Run(one), Fault::Run(other)) => is_same_ending(one, other),
            (_, Fault::Result(one), Fault::Result(other)) => {
                let kind =
                    |wrong: &WrongResult| (discriminant(&wrong.problem), discriminant(&wrong.part));
                kind(one) == kind(other)
            }
            ((None, None), one, other) => discriminant(one) == discriminant(other),
            _ => false,
        }
    }
}

/// A slip for each different message.
pub fn slips<'a>(results: impl Iterator<Item = (&'a Case, &'a Outcome)>) -> Vec<Slip<'a>> {
    let mut seen = HashSet::new();
    let mut slips = Vec::new();
    for (case, outcome) in results {
        for slip in outcome
            .judgement
            .iter()
            .flat_map(|judgement| &judgement.slips)
        {
            if slips.len() < EXPLAINED_SLIPS && seen.insert((&slip.file, &slip.expected_keys)) {
                slips.push((case, slip));
            }
        }
    }
    slips
}

/// Groups a submission's faults into mistakes, each shown by its shortest case.
pub fn all<'a>(mark: &'a Mark) -> Vec<Mistake<'a>> {
    let mut failures = Vec::new();
    for (case, outcome) in mark.shown_results() {
        if let Some(judgement) = &outcome.judgement
            && let Some(fault) = &judgement.fault
        {
            failures.push(FailedCase {
                case,
                verdict: outcome.verdict,
                fault,
                judgement,
            });
        }
    }
    failures.sort_by_cached_key(|failure| {
        let dialogue = &failure.case.dialogue;
        (
            dialogue.answers().count(),
            !matches!(failure.fault, Fault::Run(run) if run.misreading.is_some()),
            !failure.breaks_its_rule(),
            dialogue.input.len(),
        )
    });

    let mut groups: Vec<Vec<FailedCase>> = Vec::new();
    for failure in failures {
        match groups.iter_mut().find(|group| group[0].is_like(&failure)) {
            Some(group) => group.push(failure),
            None => groups.push(vec![failure]),
        }
    }
    let limits = mark.suite.cases.iter().filter(|case| case.is_limit).count();
    groups
        .iter()
        .flat_map(|group| mistakes(group, limits))
        .collect()
}

/// Tells apart the mistakes in a group of like faults. Two wrong limits print the same lines, and
/// only the cases' rules tell them apart. A mistake that shows at every limit is not about any of
/// them.
fn mistakes<'a>(alike: &[FailedCase<'a>], limit_cases: usize) -> Vec<Mistake<'a>> {
    let mut picked = alike.to_vec();
    picked.retain(|failure| {
        failure.case.is_limit && failure.breaks_its_rule() && !failure.is_endless()
    });
    if picked.is_empty() || picked.len() == limit_cases {
        picked = vec![alike[0]];
    }
    let mut rules = HashSet::new();
    picked.retain(|failure| rules.insert(&failure.case.rule));

    let mut mistakes = Vec::new();
    for &failure in &picked {
        let is_this =
            |other: &&FailedCase| picked.len() == 1 || other.case.rule == failure.case.rule;
        mistakes.push(Mistake {
            example: failure,
            failed_cases: alike.iter().filter(is_this).count(),
            may_fail_more: picked.len() > 1,
        });
    }
    mistakes
}

/// Whether both are the same message with wrong values, or the same message lacking or out of
/// place.
fn is_same_wrong_line(one: &Difference, other: &Difference) -> bool {
    let has_a_side_in_common = shape(&one.got_keys) == shape(&other.got_keys)
        || shape(&one.expected_keys) == shape(&other.expected_keys);
    let only_values_differ =
        |line: &Difference| shape(&line.expected_keys) == shape(&line.got_keys);
    has_a_side_in_common && only_values_differ(one) == only_values_differ(other)
}

/// The keys without repeats, so that a list of three numbers is the same message as a list of four.
fn shape(keys: &str) -> Vec<char> {
    let mut shape: Vec<char> = keys.chars().collect();
    shape.dedup();
    shape
}

fn is_same_ending(one: &FailedRun, other: &FailedRun) -> bool {
    // A C program that forgets to return 0 ends with any status at all.
    let has_same_kind =
        one.ending == other.ending || (one.ending.has_a_status() && other.ending.has_a_status());
    has_same_kind && error_letters(one) == error_letters(other)
}

/// The letters of an error's first and last lines, which leave out the numbers that it may quote.
fn error_letters(run: &FailedRun) -> Vec<u8> {
    let mut lines = run.last_errors.trim_ascii().lines();
    let first = lines.next().unwrap_or_default();
    let last = lines.next_back().unwrap_or_default();
    let mut letters = [first, last].concat();
    letters.retain(u8::is_ascii_alphabetic);
    letters
}
