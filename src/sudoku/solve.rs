//! Searches a puzzle until its second solution, and says what it found.

use std::fmt;

use super::candidates::{Candidates, DigitIndex};
use super::grid::{Cell, Grid};
use super::layout::{is_pair, members, only};

enum Finding {
    Solved,
    Unique(Grid),
    Multiple([Grid; 2]),
    Unsolvable,
    Clash { digit: u8, cells: [Cell; 2] },
}

pub struct Verdict {
    puzzle: Grid,
    finding: Finding,
}

impl Verdict {
    pub fn on(puzzle: Grid) -> Self {
        let finding = match Candidates::new(&puzzle) {
            None => first_clash(&puzzle).expect("only a clash stops the pencil marks"),
            Some(candidates) if candidates.open == 0 => Finding::Solved,
            Some(candidates) => {
                let mut solutions = Vec::new();
                search(candidates, &mut solutions);
                match solutions[..] {
                    [] => Finding::Unsolvable,
                    [solution] => Finding::Unique(solution),
                    [first, second, ..] => Finding::Multiple([first, second]),
                }
            }
        };
        Self { puzzle, finding }
    }

    /// The solution, if there is exactly one.
    pub fn solution(&self) -> Option<Grid> {
        match self.finding {
            Finding::Solved => Some(self.puzzle),
            Finding::Unique(solution) => Some(solution),
            _ => None,
        }
    }
}

/// The line that `check` prints. A space ends its first word, so that scripts can split it off.
impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = |cell: Cell| self.puzzle.size().cell_name(cell);
        match self.finding {
            Finding::Solved => write!(formatter, "solved"),
            Finding::Unique(_) => write!(formatter, "unique"),
            Finding::Unsolvable => write!(formatter, "unsolvable"),
            Finding::Clash { digit, cells } => {
                let [first, second] = cells.map(name);
                write!(formatter, "clash {digit} is in both {first} and {second}")
            }
            Finding::Multiple([one, other]) => {
                let cell = one.cells().find(|&cell| one.get(cell) != other.get(cell));
                let cell = cell.expect("two solutions differ");
                let (a, b) = (one.symbol(cell), other.symbol(cell));
                write!(
                    formatter,
                    "multiple {} can be {} or {}",
                    name(cell),
                    a.min(b),
                    a.max(b)
                )
            }
        }
    }
}

fn first_clash(grid: &Grid) -> Option<Finding> {
    grid.cells().find_map(|cell| {
        let digit = grid.get(cell)?;
        let cells = [cell, grid.clash(cell, digit)?];
        Some(Finding::Clash { digit, cells })
    })
}

/// Tries one placement, then goes on with that placement ruled out.
fn search(mut candidates: Candidates, solutions: &mut Vec<Grid>) {
    while solutions.len() < 2 && candidates.fill_singles() {
        let Some((cell, digit)) = best_guess(&candidates) else {
            return solutions.push(candidates.grid);
        };
        let mut guessed = candidates.clone();
        guessed.place(cell, digit);
        search(guessed, solutions);
        candidates.places[digit] &= !only(cell);
    }
}

/// One of two alternatives where possible, so that a wrong guess settles something too.
fn best_guess(candidates: &Candidates) -> Option<(Cell, DigitIndex)> {
    let in_cell = |cell: Cell| Some((cell, candidates.digits_in(cell).next()?));
    let [_, two, three] = candidates.at_least();
    let reach = |&cell: &Cell| (candidates.layout.seen_from[cell] & candidates.open).count_ones();
    if let Some(cell) = members(two & !three).max_by_key(reach) {
        return in_cell(cell);
    }
    // Without this, some sparse grids take seconds.
    let digit_with_two_places = candidates.digits().find_map(|digit| {
        let (_, places) = candidates
            .homes(digit)
            .find(|&(_, places)| is_pair(places))?;
        Some((members(places).next()?, digit))
    });
    digit_with_two_places.or_else(|| in_cell(candidates.tightest_cell()?))
}
