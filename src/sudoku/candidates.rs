//! Pencil marks: where each digit can still go. The solver, the hints and the generator share them.

use super::grid::{Cell, Grid, MAX_SIDE};
use super::layout::{Cells, Layout, Unit, first, members, only, without_first};

/// A digit less one, which makes it an index.
pub type Mark = usize;
/// A set of cells for each digit.
pub type Marks = [Cells; MAX_SIDE];

pub fn digit(mark: Mark) -> u8 {
    mark as u8 + 1
}

#[derive(Clone)]
pub struct Candidates {
    pub layout: &'static Layout,
    pub grid: Grid,
    /// The empty cells.
    pub open: Cells,
    /// For each digit, the empty cells that can take it.
    pub places: Marks,
    /// For each digit, a bit for each unit that does not hold it yet.
    lacking: [u32; MAX_SIDE],
    /// `places` when last searched for hidden singles: an unchanged digit has no new ones.
    searched: Marks,
}

impl Candidates {
    /// `None` if two clues clash.
    pub fn new(grid: &Grid) -> Option<Self> {
        let (layout, side) = (Layout::of(grid.size()), grid.size().side());
        let mut candidates = Self {
            layout,
            grid: *grid,
            open: 0,
            places: [0; MAX_SIDE],
            lacking: [0; MAX_SIDE],
            searched: [Cells::MAX; MAX_SIDE],
        };
        candidates.places[..side].fill(Cells::MAX);
        candidates.lacking[..side].fill((1 << layout.units.len()) - 1);
        for cell in grid.cells() {
            match grid.get(cell).map(|digit| Mark::from(digit - 1)) {
                None => candidates.open |= only(cell),
                Some(mark) if candidates.places[mark] & only(cell) == 0 => return None,
                Some(mark) => candidates.claim_units(cell, mark),
            }
        }
        candidates.places = candidates.places.map(|places| places & candidates.open);
        Some(candidates)
    }

    pub fn marks(&self) -> std::ops::Range<Mark> {
        0..self.layout.size.side()
    }

    pub fn marks_in(&self, cell: Cell) -> impl Iterator<Item = Mark> {
        self.marks()
            .filter(move |&mark| self.places[mark] & only(cell) != 0)
    }

    /// The first empty cell with the fewest candidates.
    pub fn tightest_cell(&self) -> Option<Cell> {
        members(self.open).min_by_key(|&cell| self.marks_in(cell).count())
    }

    /// Each unit that lacks the digit, with the digit's places in it.
    pub fn homes(&self, mark: Mark) -> impl Iterator<Item = (Unit, Cells)> {
        members(self.lacking[mark].into())
            .map(move |unit| (unit, self.places[mark] & self.layout.units[unit]))
    }

    /// The cells with at least one, two and three candidates.
    pub fn at_least(&self) -> [Cells; 3] {
        self.places
            .iter()
            .fold([0; 3], |[one, two, three], places| {
                [one | places, two | (one & places), three | (two & places)]
            })
    }

    pub fn place(&mut self, cell: Cell, mark: Mark) {
        self.write(cell, mark);
        self.remove(&[only(cell); MAX_SIDE]);
    }

    pub fn remove(&mut self, marks: &Marks) {
        for (places, removed) in self.places.iter_mut().zip(marks) {
            *places &= !removed;
        }
    }

    /// Places naked and hidden singles until none is left. `false` means that there is no solution.
    pub fn fill_singles(&mut self) -> bool {
        loop {
            let [one, two, _] = self.at_least();
            if one != self.open {
                return false;
            }
            if self.open == 0 {
                return true;
            }
            if one != two {
                self.fill_naked_singles(one & !two);
                continue;
            }
            let before = self.open;
            if !self.fill_hidden_singles() {
                return false;
            }
            if self.open == before {
                return true;
            }
        }
    }

    fn fill_naked_singles(&mut self, singles: Cells) {
        for mark in self.marks() {
            while let Some(cell) = first(self.places[mark] & singles) {
                // No other digit has this cell, so theirs need no update.
                self.write(cell, mark);
            }
        }
    }

    /// Stops at the first digit that has any, because naked singles are cheaper to find.
    fn fill_hidden_singles(&mut self) -> bool {
        for mark in self.marks() {
            if self.searched[mark] == self.places[mark] {
                continue;
            }
            self.searched[mark] = self.places[mark];
            let mut singles: Cells = 0;
            for (_, places) in self.homes(mark) {
                if places == 0 {
                    return false;
                }
                singles |= if without_first(places) == 0 {
                    places
                } else {
                    0
                };
            }
            if singles != 0 {
                while let Some(cell) = first(self.places[mark] & singles) {
                    self.place(cell, mark);
                }
                break;
            }
        }
        true
    }

    fn write(&mut self, cell: Cell, mark: Mark) {
        self.grid.set(cell, Some(digit(mark)));
        self.open &= !only(cell);
        self.claim_units(cell, mark);
    }

    fn claim_units(&mut self, cell: Cell, mark: Mark) {
        self.places[mark] &= !self.layout.seen_from[cell];
        self.lacking[mark] &= !self.layout.units_of[cell];
    }
}
