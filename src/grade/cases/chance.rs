//! Finds out whether the model is random. Two runs of one that tosses a coin agree half of the time.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use regex_lite::Regex;

use super::case::Case;
use super::model::Model;
use crate::grade::judge::compare::Comparison;
use crate::grade::names::identifiers;
use crate::grade::quote::side_by_side;
use crate::grade::run::observed::Run;
use crate::grade::settings::{Errors, Grading};
use crate::parallel::map_in_order;

/// So many runs miss a branch that is taken once in twenty only once in a thousand times.
const RUNS: usize = 135;
/// How long one case is repeated at most.
const LONGEST_TIME: Duration = Duration::from_secs(20);
/// The sources of randomness whose names do not hold `random`.
const OTHER_NAMES: [&str; 12] = [
    "rand", "srand", "rand_r", "drand48", "lrand48", "mt19937", "secrets", "shuf", "shuffle",
    "uuid", "uuid4", "randint",
];
pub const RECIPE: &str = "To grade a game of chance, follow the recipe \"A game of chance\" in docs/recipes.md, whose files are in docs/examples/chance/.";

/// The error of a model that is random, with what shows that.
#[derive(Debug)]
pub struct IsRandom(String);

impl fmt::Display for IsRandom {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{}\nThe model is random, so no program could match it.\n{RECIPE}",
            self.0
        )
    }
}

impl std::error::Error for IsRandom {}

pub fn names_randomness(source: &str) -> bool {
    identifiers(source)
        .any(|word| OTHER_NAMES.contains(&word) || word.to_lowercase().contains("random"))
}

/// Fails if the model's source names a source of randomness, and its runs bear that out.
pub fn ensure_none(model: &Model, cases: &[Case], threads: usize) -> Result<()> {
    if !names_randomness(&model.source) {
        return Ok(());
    }
    if is_seeded_by_the_second(&model.source) {
        bail!(IsRandom(format!(
            "{} takes its seed from the clock",
            model.name
        )));
    }
    map_in_order(cases, threads, |case| repeat(model, case), |result| result)
}

/// Whether every seed is the time in seconds. No number of quick runs could show that to be random.
fn is_seeded_by_the_second(source: &str) -> bool {
    let seeding = r"\b(?:srand|srandom|srand48)\s*\(";
    let count = |pattern: &str| Regex::new(pattern).unwrap().find_iter(source).count();
    let by_the_clock = count(&format!(r"{seeding}[\w\s()<>:]*\btime\s*\("));
    by_the_clock > 0 && by_the_clock == count(seeding)
}

fn repeat(model: &Model, case: &Case) -> Result<()> {
    let (started, runner) = (Instant::now(), model.runner(case, &case.dialogue.input));
    let first = model.run_first(runner)?;
    for _ in 1..RUNS {
        // A model that never ends is refused for that.
        if first.ending.is_endless() || started.elapsed() > LONGEST_TIME {
            break;
        }
        let again = model.run_again(runner, &first)?;
        if let Some(IsRandom(sign)) = difference(&first, &again, model.grading) {
            bail!(IsRandom(format!(
                "{} fails on {}: {sign}",
                model.name,
                case.source()
            )));
        }
    }
    Ok(())
}

/// How two runs of the model on one case differ, if they do.
pub fn difference(first: &Run, second: &Run, grading: &Grading) -> Option<IsRandom> {
    let (one, other) = (&first.stdout, &second.stdout);
    if let Some(lines) = Comparison::BYTES.first_unequal_lines(one, other) {
        return Some(IsRandom(format!(
            "it answers differently on a second run, on line {}\n{}",
            lines.number,
            side_by_side(
                ("first", &one[lines.expected]),
                ("second", &other[lines.got])
            )
        )));
    }
    if first.files != second.files {
        return Some(IsRandom(
            "it writes another file or stderr on a second run".into(),
        ));
    }
    if grading.errors != Errors::Ignored && first.ending != second.ending {
        return Some(IsRandom(
            "it ends with another status on a second run".into(),
        ));
    }
    None
}
