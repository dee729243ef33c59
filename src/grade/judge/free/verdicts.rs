//! Decides for each case of a student's whether it passes, fails or is a doubt.

use std::collections::{HashMap, HashSet};

use super::attempt::{Attempt, Lacking, QUOTED_LINES, Said};
use super::places::{Lengths, Place};
use super::rule::ModelsLine;
use super::typed::Typed;
use super::values::{Demand, Value, first_unmet};
use super::{Problem, WrongResult, search};

/// Judges all of one program's cases together. A case that passes has no wrong result.
pub fn judge(attempts: &[Attempt]) -> Vec<Option<WrongResult>> {
    let mut lengths = Lengths::default();
    if attempts.len() > 1 {
        for attempt in attempts {
            lengths.add_all(&attempt.lengths);
        }
    }
    let judge = Judge {
        places: search::result_places(attempts, &lengths),
        lengths,
        uses: uses_of_words(attempts),
        has_all_but_zeros: attempts
            .iter()
            .all(|attempt| attempt.lacking <= Lacking::Zeros),
    };
    let mut verdicts = Vec::from_iter(attempts.iter().map(|attempt| judge.results_of(attempt)));

    // A message is a line that the program does not print when all is well.
    let mut usual_lines: HashSet<u64> = HashSet::new();
    for (attempt, verdict) in attempts.iter().zip(&verdicts) {
        usual_lines.extend(&attempt.opening);
        if verdict.is_none()
            && !attempt
                .parts
                .iter()
                .any(|said| said.expected.is_a_message())
        {
            usual_lines.extend(attempt.parts.iter().flat_map(|said| &said.wordings));
            usual_lines.extend(&attempt.on_stderr);
        }
    }
    for (attempt, verdict) in attempts.iter().zip(&mut verdicts) {
        let lacks_its_message = |said: &&Said| {
            said.expected.is_a_message()
                && !said.is_the_models
                && said.wordings.is_subset(&usual_lines)
                && attempt.on_stderr.is_subset(&usual_lines)
        };
        if verdict.is_none()
            && let Some(said) = attempt.parts.iter().find(lacks_its_message)
        {
            *verdict = Some(wrong_result(said, Problem::NoMessage, true));
        }
    }
    verdicts
}

/// The keywords that a reply demands, and those that the student printed there.
type Keywords<'a> = (Vec<&'a str>, Vec<&'a str>);

struct Judge<'a> {
    places: HashSet<Place>,
    lengths: Lengths,
    /// The keywords of the student's replies, by the other words of those replies.
    uses: HashMap<u64, HashSet<Keywords<'a>>>,
    /// Whether the program prints every result in every case, but for zeros.
    has_all_but_zeros: bool,
}

impl Judge<'_> {
    /// The case's first reply that is surely wrong, or else its first doubtful one.
    fn results_of(&self, attempt: &Attempt) -> Option<WrongResult> {
        let has_every_value = attempt.lacking == Lacking::Nothing;
        let mut first_doubtful = None;
        for (index, said) in attempt.parts.iter().enumerate() {
            let in_their_places = said.values.iter().filter(|(value, slot)| {
                value.is_keyword() || self.places.contains(&self.lengths.place(*slot))
            });
            let results = Vec::from_iter(in_their_places.map(|(value, _)| value));
            let demands = &said.expected.demands;
            if said.is_the_models || are_the_results(demands, &results, attempt.typed) {
                continue;
            }
            let problem = problem(said, attempt);
            let is_a_doubt = self.may_have_right_keywords(said, attempt)
                && (!said.expected.is_a_message()
                    || tells_nothing_new(&results, said, &attempt.parts[..index]));
            // A zero may be left out or put into words, but no other number may stand in its place.
            let may_leave_zeros_out = self.has_all_but_zeros && results.len() < demands.len();
            // A value that the case lacks is blamed on the reply that should have it.
            let has_its_values = has_every_value || may_leave_zeros_out || has_its_values(said);
            if !is_a_doubt || !has_its_values {
                return Some(wrong_result(said, problem, false));
            }
            let may_be_right = has_every_value || self.has_all_but_zeros;
            first_doubtful.get_or_insert_with(|| wrong_result(said, problem, may_be_right));
        }
        first_doubtful
    }

    /// Whether the reply's keywords are the demanded ones, or the student may have said the same in other words.
    fn may_have_right_keywords(&self, said: &Said, attempt: &Attempt) -> bool {
        let (demanded, printed) = keywords_of(said);
        let lacks_one = first_surplus(&demanded, &printed).is_some();
        let has_another = unwanted_keyword(said, attempt).is_some();
        let is_a_list = HashSet::<_>::from_iter(&demanded).len() < demanded.len();
        if (lacks_one && has_another)
            || (is_a_list && printed.len() == demanded.len() && printed != demanded)
        {
            return false;
        }
        if !has_another && (!lacks_one || attempt.has_every_keyword) {
            return true;
        }
        // Where other keywords are demanded, the same words may come with these keywords, with the ones
        // that are due here, or with the right ones. Then the words do not stand for a keyword.
        let Some(others) = said.words.and_then(|words| self.uses.get(&words)) else {
            return false;
        };
        !others.iter().any(|(other_demanded, other_printed)| {
            *other_demanded != demanded
                && [&printed, &demanded, other_demanded].contains(&other_printed)
        })
    }
}

/// Whether these are the demanded values in order. A keyword that was typed may stand among them.
fn are_the_results(demands: &[Demand], values: &[&Value], typed: &Typed) -> bool {
    let mut due = demands.iter().peekable();
    for value in values {
        if due.next_if(|demand| demand.accepts(value)).is_none() && !typed.has_keyword(value) {
            return false;
        }
    }
    due.next().is_none()
}

fn has_its_values(said: &Said) -> bool {
    let demands = said
        .expected
        .demands
        .iter()
        .filter(|demand| !demand.value.is_keyword());
    first_unmet(
        demands,
        said.values.iter().map(|(value, _)| value),
        Demand::may_accept,
    )
    .is_none()
}

/// Whether the results beside a message are ones that the model prints there too, or that it has printed
/// before, as a balance that has not changed.
fn tells_nothing_new(results: &[&Value], said: &Said, earlier: &[Said]) -> bool {
    let latest = earlier
        .iter()
        .rfind(|said| !said.expected.demands.is_empty());
    results.iter().all(|&value| {
        value.is_keyword()
            || said.expected.others.contains(value)
            || latest.is_some_and(|said| {
                said.expected
                    .demands
                    .iter()
                    .any(|demand| demand.accepts(value))
            })
    })
}

/// What can truly be said of a reply that is not right.
fn problem(said: &Said, attempt: &Attempt) -> Problem {
    match (said.unmet, unwanted_keyword(said, attempt)) {
        (Some((index, false)), _) => Problem::Missing(said.expected.demands[index].value.clone()),
        (Some((index, true)), _) => Problem::TooFew(said.expected.demands[index].value.clone()),
        (None, Some(keyword)) => Problem::UnwantedKeyword(keyword.to_owned()),
        (None, None) if said.expected.demands.is_empty() => Problem::UnwantedResult,
        (None, None) => Problem::Misplaced,
    }
}

fn wrong_result(said: &Said, problem: Problem, is_a_doubt: bool) -> WrongResult {
    let models_lines = said
        .expected
        .lines
        .iter()
        .skip(said.quoted_from)
        .take(QUOTED_LINES + 1);
    WrongResult {
        part: said.part.clone(),
        problem,
        expected: models_lines.map(ModelsLine::marked).collect(),
        printed: said.quoted.clone(),
        is_from_the_start: said.quoted_from == 0,
        is_a_doubt,
    }
}

fn keywords_of<'a>(said: &'a Said) -> Keywords<'a> {
    let demanded = said.expected.demands.iter().map(|demand| &demand.value);
    let printed = said.values.iter().map(|(value, _)| value);
    (
        demanded
            .filter(|value| value.is_keyword())
            .map(Value::text)
            .collect(),
        printed
            .filter(|value| value.is_keyword())
            .map(Value::text)
            .collect(),
    )
}

/// A keyword that the reply has more often than is demanded, and that was not typed.
fn unwanted_keyword<'a>(said: &'a Said, attempt: &Attempt) -> Option<&'a str> {
    let (demanded, mut printed) = keywords_of(said);
    printed.retain(|&keyword| {
        !attempt
            .typed
            .has_keyword(&Value::Keyword(keyword.to_owned()))
    });
    first_surplus(&printed, &demanded)
}

/// The first of these that the others do not have as often.
fn first_surplus<'a>(these: &[&'a str], others: &[&str]) -> Option<&'a str> {
    let mut left: HashMap<&str, isize> = HashMap::new();
    for other in others {
        *left.entry(other).or_default() += 1;
    }
    these.iter().copied().find(|&one| {
        let count = left.entry(one).or_default();
        *count -= 1;
        *count < 0
    })
}

fn uses_of_words<'a>(attempts: &'a [Attempt]) -> HashMap<u64, HashSet<Keywords<'a>>> {
    let mut uses: HashMap<u64, HashSet<Keywords>> = HashMap::new();
    for said in attempts.iter().flat_map(|attempt| &attempt.parts) {
        if let Some(words) = said.words {
            uses.entry(words).or_default().insert(keywords_of(said));
        }
    }
    uses
}
