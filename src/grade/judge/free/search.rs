//! Finds the places that hold a student's results: the one set that makes the most replies right.
//!
//! It goes through the replies, and keeps the best few of the ways to decide the places seen so far. The
//! work has a bound, after which the best way so far is taken.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::attempt::{Attempt, Said};
use super::places::{Lengths, Place};
use super::values::{Demand, Value, is_among, sorted};

/// A set of the likeliest places, with a bit for each.
type Set = u128;

const KEPT_WAYS: usize = 32;
/// How many ways one way may become in one reply.
const MOST_BRANCHES: usize = 8;
/// How many values are looked at for one way in one reply, beyond a few times the reply's own.
const SPARE_STEPS: usize = 2000;
const MOST_STEPS: usize = 10_000_000;

/// A reply, with only the values that can be results.
struct Row<'a> {
    demands: &'a [Demand],
    values: Vec<(&'a Value, Standing)>,
}

#[derive(Clone, Copy)]
enum Standing {
    InPlace(Set),
    Keyword,
    /// A keyword that was typed, and so may be repeated.
    TypedKeyword,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Way {
    decided: Set,
    chosen: Set,
}

/// How often a place holds a value that its reply demands, and how often another.
#[derive(Default)]
struct Tally {
    first_seen: usize,
    hits: usize,
    misses: usize,
}

pub fn result_places(attempts: &[Attempt], lengths: &Lengths) -> HashSet<Place> {
    let candidates = likeliest(attempts, lengths);
    let bits: HashMap<Place, Set> = candidates
        .iter()
        .enumerate()
        .map(|(index, (place, _))| (*place, 1 << index))
        .collect();
    let mut rows = Vec::new();
    for attempt in attempts {
        for said in attempt.parts.iter().filter(|said| said.unmet.is_none()) {
            rows.push(Row::new(said, attempt, lengths, &bits));
        }
    }
    // A right program's places never hold a wrong value, and those alone are quick to search.
    let mut unsure = 0;
    for (place, tally) in &candidates {
        if tally.misses > 0 {
            unsure |= bits[place];
        }
    }
    let mut ways = best_ways(
        &rows,
        Way {
            decided: unsure,
            chosen: 0,
        },
    );
    let with_results = rows.iter().filter(|row| !row.demands.is_empty()).count();
    let makes_all_right = |way: &Way| score(&rows, way.chosen).0 == with_results;
    if !ways.iter().any(makes_all_right) {
        ways.extend(best_ways(&rows, Way::default()));
    }
    let best = ways
        .iter()
        .min_by_key(|way| Reverse(score(&rows, way.chosen)));
    let chosen = best.map_or(0, |way| way.chosen);
    bits.into_iter()
        .filter(|(_, bit)| chosen & bit != 0)
        .map(|(place, _)| place)
        .collect()
}

/// The places that hold a demanded value somewhere, as many as a set has room for.
fn likeliest(attempts: &[Attempt], lengths: &Lengths) -> Vec<(Place, Tally)> {
    let mut tallies: HashMap<Place, Tally> = HashMap::new();
    for said in attempts.iter().flat_map(|attempt| &attempt.parts) {
        let demands = sorted(&said.expected.demands);
        for (value, slot) in said.values.iter().filter(|(value, _)| !value.is_keyword()) {
            let first_seen = tallies.len();
            let tally = tallies.entry(lengths.place(*slot)).or_insert(Tally {
                first_seen,
                ..Tally::default()
            });
            if is_among(&demands, value, Demand::accepts) {
                tally.hits += 1;
            } else {
                tally.misses += 1;
            }
        }
    }
    let mut candidates = Vec::from_iter(tallies.into_iter().filter(|(_, tally)| tally.hits > 0));
    candidates.sort_by_key(|(_, tally)| (tally.misses > 0, Reverse(tally.hits), tally.first_seen));
    candidates.truncate(Set::BITS as usize);
    candidates
}

/// How many replies with results these places make right, and then how many without.
fn score(rows: &[Row], chosen: Set) -> (usize, usize) {
    let (mut with_results, mut without) = (0, 0);
    for row in rows {
        let mut walk = Walk {
            row,
            found: Vec::new(),
            steps_left: usize::MAX,
        };
        walk.go_on(
            Way {
                decided: Set::MAX,
                chosen,
            },
            0,
            0,
        );
        if row.demands.is_empty() {
            without += walk.found.len();
        } else {
            with_results += walk.found.len();
        }
    }
    (with_results, without)
}

fn best_ways(rows: &[Row], start: Way) -> Vec<Way> {
    let (mut ways, mut steps) = (vec![(start, 0)], 0);
    for row in rows.iter().filter(|row| !row.demands.is_empty()) {
        // A way may also leave this reply wrong.
        let mut next = ways.clone();
        for &(way, right_replies) in &ways {
            let allowed = 4 * row.values.len() + SPARE_STEPS;
            let mut walk = Walk {
                row,
                found: Vec::new(),
                steps_left: allowed,
            };
            walk.go_on(way, 0, 0);
            steps += allowed - walk.steps_left;
            next.extend(walk.found.into_iter().map(|way| (way, right_replies + 1)));
        }
        next.sort_by_key(|&(way, right_replies)| (way != start, Reverse(right_replies)));
        let mut seen = HashSet::new();
        next.retain(|&(way, _)| seen.insert(way));
        next.truncate(KEPT_WAYS);
        ways = next;
        if steps > MOST_STEPS {
            break;
        }
    }
    ways.into_iter().map(|(way, _)| way).collect()
}

impl<'a> Row<'a> {
    fn new(
        said: &'a Said,
        attempt: &Attempt,
        lengths: &Lengths,
        bits: &HashMap<Place, Set>,
    ) -> Self {
        let mut values = Vec::new();
        for (value, slot) in &said.values {
            if attempt.typed.has_keyword(value) {
                values.push((value, Standing::TypedKeyword));
            } else if value.is_keyword() {
                values.push((value, Standing::Keyword));
            } else if let Some(&bit) = bits.get(&lengths.place(*slot)) {
                values.push((value, Standing::InPlace(bit)));
            }
        }
        Self {
            demands: &said.expected.demands,
            values,
        }
    }
}

/// A search for the ways that make one reply right.
struct Walk<'a> {
    row: &'a Row<'a>,
    found: Vec<Way>,
    steps_left: usize,
}

impl Walk<'_> {
    /// Follows the way from the value with this index on, when so many demands are met.
    fn go_on(&mut self, mut way: Way, from: usize, mut met: usize) {
        let Row { demands, values } = self.row;
        for (index, &(value, standing)) in values.iter().enumerate().skip(from) {
            if self.steps_left == 0 || self.found.len() == MOST_BRANCHES {
                return;
            }
            self.steps_left -= 1;
            let is_due = || demands.get(met).is_some_and(|demand| demand.accepts(value));
            match standing {
                Standing::InPlace(bit) if way.decided & bit == 0 => {
                    way.decided |= bit;
                    if is_due() {
                        self.go_on(
                            Way {
                                chosen: way.chosen | bit,
                                ..way
                            },
                            index + 1,
                            met + 1,
                        );
                    }
                }
                Standing::InPlace(bit) if way.chosen & bit == 0 => {}
                _ if is_due() => met += 1,
                Standing::TypedKeyword => {}
                Standing::InPlace(_) | Standing::Keyword => return,
            }
        }
        if met == demands.len() && self.found.len() < MOST_BRANCHES {
            self.found.push(way);
        }
    }
}
