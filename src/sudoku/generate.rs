//! New puzzles. What a seed gives depends on the order of the random draws and on which puzzles the
//! techniques can finish, never on how the solving is done.

use std::fmt;

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::candidates::{Candidates, DigitIndex};
use super::grid::{Grid, Size};
use super::layout::{Cells, first, only};
use super::steps::find_elimination;
use crate::rng::Rng;

const EASY_CLUE_PERCENT: usize = 44;
/// The most grids that are tried for one puzzle. A hard 6x6, the rarest kind, needs far fewer.
const MAX_TRIES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Difficulty {
    /// Singles alone, with at least 44% of the cells given
    Easy,
    /// Singles alone, with as few clues as that allows
    Medium,
    /// Needs locked candidates or pairs
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

pub struct Generator {
    size: Size,
    difficulty: Difficulty,
    rng: Rng,
}

impl Generator {
    pub fn new(size: Size, difficulty: Difficulty, seed: u64) -> Result<Self> {
        if (size, difficulty) == (Size::Four, Difficulty::Hard) {
            bail!(
                "there is no hard 4x4, since singles solve every one: try --size 6 or --difficulty medium"
            );
        }
        // Otherwise a seed's easy puzzle would give away the solution of its hard one.
        let rng = Rng::new(seed ^ ((difficulty as u64) << 62));
        Ok(Self {
            size,
            difficulty,
            rng,
        })
    }

    pub fn next_puzzle(&mut self) -> Result<Grid> {
        for _ in 0..MAX_TRIES {
            let solution = self.full_grid();
            let puzzle = self.remove_clues(solution);
            let is_too_easy = self.difficulty == Difficulty::Hard
                && can_deduce(&puzzle, Cells::MAX, Difficulty::Medium);
            if !is_too_easy {
                return Ok(puzzle);
            }
        }
        bail!("found no such puzzle in {MAX_TRIES} tries: try another seed")
    }

    /// The first full grid in reading order, when each cell tries the digits in an order of its own.
    fn full_grid(&mut self) -> Grid {
        let empty = Grid::empty(self.size);
        let orders: Vec<Vec<DigitIndex>> = empty
            .cells()
            .map(|_| self.shuffled(self.size.side()))
            .collect();
        let full = Candidates::new(&empty).and_then(|candidates| complete(candidates, &orders));
        full.expect("an empty grid can be filled")
    }

    fn remove_clues(&mut self, mut grid: Grid) -> Grid {
        let cells = self.size.cell_count();
        let mut removable = match self.difficulty {
            Difficulty::Easy => cells - (cells * EASY_CLUE_PERCENT).div_ceil(100),
            Difficulty::Medium | Difficulty::Hard => cells,
        };
        for cell in self.shuffled(cells) {
            let mut sparser = grid;
            sparser.set(cell, None);
            // If the other clues lead to this one, they still finish the grid.
            if removable > 0 && can_deduce(&sparser, only(cell), self.difficulty) {
                grid = sparser;
                removable -= 1;
            }
        }
        grid
    }

    fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..count).collect();
        self.rng.shuffle(&mut numbers);
        numbers
    }
}

fn complete(mut candidates: Candidates, orders: &[Vec<DigitIndex>]) -> Option<Grid> {
    if !candidates.fill_singles() {
        return None;
    }
    let Some(cell) = first(candidates.open) else {
        return Some(candidates.grid);
    };
    let fitting = orders[cell]
        .iter()
        .filter(|&&digit| candidates.places[digit] & only(cell) != 0);
    fitting.copied().find_map(|digit| {
        let mut guessed = candidates.clone();
        guessed.place(cell, digit);
        complete(guessed, orders)
    })
}

/// Whether the difficulty's techniques fill all of these cells.
fn can_deduce(grid: &Grid, cells: Cells, difficulty: Difficulty) -> bool {
    let Some(mut candidates) = Candidates::new(grid) else {
        return false;
    };
    while candidates.fill_singles()
        && candidates.open & cells != 0
        && difficulty == Difficulty::Hard
        && let Some(elimination) = find_elimination(&candidates)
    {
        candidates.remove(&elimination.removed);
    }
    candidates.open & cells == 0
}
