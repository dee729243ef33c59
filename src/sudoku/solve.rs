//! How many solutions a puzzle has, or why it has none.

use std::fmt;

use super::candidates::Candidates;
use super::grid::{Cell, Grid};
use super::{bands, search};

enum Finding {
    Solved,
    Unique(Grid),
    Multiple([Grid; 2]),
    Unsolvable,
    Clash { digit: u8, cells: [Cell; 2] },
}

pub struct Assessment {
    puzzle: Grid,
    finding: Finding,
}

impl Assessment {
    pub fn of(puzzle: Grid) -> Self {
        let finding = match Candidates::new(&puzzle) {
            None => first_clash(&puzzle).expect("only a clash stops the pencil marks"),
            Some(candidates) if candidates.open == 0 => Finding::Solved,
            Some(candidates) => match two_solutions(&candidates)[..] {
                [] => Finding::Unsolvable,
                [solution] => Finding::Unique(solution),
                [first, second, ..] => Finding::Multiple([first, second]),
            },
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

    /// A sentence for a player, if the puzzle does not have exactly one solution.
    pub fn fault(&self) -> Option<String> {
        let cause = match self.finding {
            Finding::Solved | Finding::Unique(_) => return None,
            Finding::Multiple(_) => "has several solutions, so a number may be missing".to_owned(),
            Finding::Unsolvable => "has no solution, so a number must be wrong".to_owned(),
            Finding::Clash { digit, cells } => {
                let [first, second] = cells.map(|cell| self.puzzle.size().cell_name(cell));
                format!("has no solution, because {digit} is in both {first} and {second}")
            }
        };
        Some(format!("This puzzle {cause}."))
    }
}

/// The line that `check` prints. A space ends its first word, so that scripts can split it off.
impl fmt::Display for Assessment {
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

fn two_solutions(candidates: &Candidates) -> Vec<Grid> {
    bands::two_solutions(candidates).unwrap_or_else(|| search::two_solutions(candidates))
}

fn first_clash(grid: &Grid) -> Option<Finding> {
    grid.cells().find_map(|cell| {
        let digit = grid.get(cell)?;
        let cells = [cell, grid.clash(cell, digit)?];
        Some(Finding::Clash { digit, cells })
    })
}
