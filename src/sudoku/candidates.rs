//! Pencil marks: where each digit can still go. The solver, the hints and the generator share them.

use super::grid::{Cell, Grid, MAX_SIDE};
use super::layout::{Cells, Layout, Unit, first, members, only, without_first};

/// A digit less one, which makes it an index.
pub type DigitIndex = usize;
/// A set of candidates, held as a set of cells for each digit.
pub type CellsByDigit = [Cells; MAX_SIDE];

/// The digit as a grid holds it.
pub fn written(digit: DigitIndex) -> u8 {
    digit as u8 + 1
}

#[derive(Clone)]
pub struct Candidates {
    pub layout: &'static Layout,
    pub grid: Grid,
    /// The empty cells.
    pub open: Cells,
    /// For each digit, the empty cells that can take it.
    pub places: CellsByDigit,
    /// For each digit, a bit for each unit that does not hold it yet.
    lacking: [u32; MAX_SIDE],
    /// The places as they were last searched for hidden singles. An unchanged digit has no new
    /// ones.
    searched: CellsByDigit,
}

impl Candidates {
    /// Finds the grid's candidates, or gives `None` if two clues clash.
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
            match grid.get(cell).map(|digit| DigitIndex::from(digit - 1)) {
                None => candidates.open |= only(cell),
                Some(digit) if candidates.places[digit] & only(cell) == 0 => return None,
                Some(digit) => candidates.claim_units(cell, digit),
            }
        }
        candidates.places = candidates.places.map(|places| places & candidates.open);
        Some(candidates)
    }

    pub fn digits(&self) -> std::ops::Range<DigitIndex> {
        0..self.layout.size.side()
    }

    pub fn digits_in(&self, cell: Cell) -> impl Iterator<Item = DigitIndex> {
        self.digits()
            .filter(move |&digit| self.places[digit] & only(cell) != 0)
    }

    /// The first empty cell with the fewest candidates.
    pub fn tightest_cell(&self) -> Option<Cell> {
        members(self.open).min_by_key(|&cell| self.digits_in(cell).count())
    }

    /// Each unit that lacks the digit, with the digit's places in it.
    pub fn homes(&self, digit: DigitIndex) -> impl Iterator<Item = (Unit, Cells)> {
        members(self.lacking[digit].into())
            .map(move |unit| (unit, self.places[digit] & self.layout.units[unit]))
    }

    /// The cells with at least one, two and three candidates.
    pub fn at_least(&self) -> [Cells; 3] {
        let (mut one, mut two, mut three) = (0, 0, 0);
        for places in &self.places {
            three |= two & places;
            two |= one & places;
            one |= places;
        }
        [one, two, three]
    }

    pub fn place(&mut self, cell: Cell, digit: DigitIndex) {
        self.write(cell, digit);
        self.remove(&[only(cell); MAX_SIDE]);
    }

    pub fn remove(&mut self, digits: &CellsByDigit) {
        for (places, removed) in self.places.iter_mut().zip(digits) {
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
        for digit in self.digits() {
            while let Some(cell) = first(self.places[digit] & singles) {
                // No other digit has this cell, so theirs need no update.
                self.write(cell, digit);
            }
        }
    }

    /// Places hidden singles. It stops at the first digit that has any, because naked singles are
    /// cheaper to find.
    fn fill_hidden_singles(&mut self) -> bool {
        for digit in self.digits() {
            if self.searched[digit] == self.places[digit] {
                continue;
            }
            self.searched[digit] = self.places[digit];
            let mut singles: Cells = 0;
            for (_, places) in self.homes(digit) {
                if places == 0 {
                    return false;
                }
                if without_first(places) == 0 {
                    singles |= places;
                }
            }
            if singles != 0 {
                while let Some(cell) = first(self.places[digit] & singles) {
                    self.place(cell, digit);
                }
                break;
            }
        }
        true
    }

    fn write(&mut self, cell: Cell, digit: DigitIndex) {
        self.grid.set(cell, Some(written(digit)));
        self.open &= !only(cell);
        self.claim_units(cell, digit);
    }

    fn claim_units(&mut self, cell: Cell, digit: DigitIndex) {
        self.places[digit] &= !self.layout.seen_from[cell];
        self.lacking[digit] &= !self.layout.units_of[cell];
    }
}
