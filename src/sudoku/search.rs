//! The search that no grid stalls.
//!
//! Any fixed order of guesses has sparse grids on which it wanders for seconds, far from the few
//! cells that decide the matter. So this search guesses where its dead ends were, and starts over
//! with what it has learnt whenever it runs long.

use super::candidates::{Candidates, DigitIndex};
use super::grid::{Cell, Grid, MAX_CELLS, MAX_SIDE};
use super::layout::{first, members, only};

const FIRST_BUDGET: usize = 100;

type Guess = (Cell, DigitIndex);

/// Finds up to two solutions.
pub fn two_solutions(candidates: &Candidates) -> Vec<Grid> {
    let dead_ends = DeadEnds {
        of_cell: [0; MAX_CELLS],
        of_home: Default::default(),
    };
    let mut search = Search {
        solutions: Vec::new(),
        guesses_left: FIRST_BUDGET,
        dead_ends,
    };
    let mut budget = FIRST_BUDGET;
    while search.explore(candidates.clone()).is_none() && search.solutions.len() < 2 {
        budget += budget / 2;
        search.guesses_left = budget;
    }
    search.solutions
}

struct Search {
    solutions: Vec<Grid>,
    guesses_left: usize,
    dead_ends: DeadEnds,
}

impl Search {
    /// Tries one placement, then goes on with it ruled out. `None` if it stopped early.
    fn explore(&mut self, mut candidates: Candidates) -> Option<()> {
        while candidates.fill_singles() {
            let Some((cell, digit)) = self.dead_ends.best_guess(&candidates) else {
                if !self.solutions.contains(&candidates.grid) {
                    self.solutions.push(candidates.grid);
                }
                return if self.solutions.len() < 2 {
                    Some(())
                } else {
                    None
                };
            };
            self.guesses_left = self.guesses_left.checked_sub(1)?;
            let mut guessed = candidates.clone();
            guessed.place(cell, digit);
            self.explore(guessed)?;
            candidates.places[digit] &= !only(cell);
        }
        self.dead_ends.count(&candidates);
        Some(())
    }
}

/// How often each cell was left without a digit, and each digit without a place in each unit.
struct DeadEnds {
    of_cell: [u32; MAX_CELLS],
    of_home: [[u32; 3 * MAX_SIDE]; MAX_SIDE],
}

impl DeadEnds {
    fn count(&mut self, stuck: &Candidates) {
        let [fillable, ..] = stuck.at_least();
        for cell in members(stuck.open & !fillable) {
            self.of_cell[cell] += 1;
        }
        for digit in stuck.digits() {
            for (unit, _) in stuck.homes(digit).filter(|&(_, places)| places == 0) {
                self.of_home[digit][unit] += 1;
            }
        }
    }

    /// Picks a guess in the cell, or the digit's home, with the most dead ends for the fewest
    /// options.
    fn best_guess(&self, candidates: &Candidates) -> Option<Guess> {
        let mut guesses = Vec::new();
        for cell in members(candidates.open) {
            let options = candidates.digits_in(cell).count() as u32;
            if let Some(digit) = candidates.digits_in(cell).next() {
                guesses.push((urgency(self.of_cell[cell], options), (cell, digit)));
            }
        }
        for digit in candidates.digits() {
            for (unit, places) in candidates.homes(digit) {
                if let Some(cell) = first(places) {
                    let urgency = urgency(self.of_home[digit][unit], places.count_ones());
                    guesses.push((urgency, (cell, digit)));
                }
            }
        }
        let (_, guess) = guesses.into_iter().max_by_key(|&(urgency, _)| urgency)?;
        Some(guess)
    }
}

fn urgency(dead_ends: u32, options: u32) -> u64 {
    (u64::from(dead_ends) + 1) * 1000 / u64::from(options * options)
}
