//! The quick first try at a 9x9, which settles nearly every puzzle.
//!
//! Three rows of regions cross in nine triads of cells, and a digit takes one triad of each row and
//! of each region. A table says which triads can be part of such a choice. Applied across and down,
//! that one look-up finds a digit's hidden singles and locked candidates together.

use std::array::from_fn;
use std::sync::LazyLock;

use super::candidates::Candidates;
use super::grid::{Grid, Size};
use super::layout::{Cells, Layout, members, only};

/// Nearly every published puzzle needs fewer guesses.
const BUDGET: usize = 3000;
/// The nine cells of a band's top row.
const ROW: u32 = 0o777;
/// Multiplying by this repeats a row in all three.
const EVERY_ROW: u32 = 0o001_001_001;

/// A set of cells, as three bands of three rows, with 27 bits in each.
type Bands = [u32; 3];

/// By a set of nine bits.
struct Tables {
    /// A row's cells to the triads that they are in.
    triads: [u32; 512],
    /// Three rows of triads to those that can be taken.
    takeable: [u32; 512],
    /// The same, as the cells of a band.
    takeable_cells: [u32; 512],
    /// A row's cells to themselves if there is only one.
    lone: [u32; 512],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let choices: [u32; 6] = [0o124, 0o142, 0o214, 0o241, 0o412, 0o421];
    let takeable = from_fn(|triads| {
        let possible = choices
            .iter()
            .filter(|&&choice| triads as u32 & choice == choice);
        possible.fold(0, |all, choice| all | choice)
    });
    Tables {
        triads: from_fn(|row| {
            (0..3)
                .map(|triad| u32::from(row >> (3 * triad) & 7 != 0) << triad)
                .sum()
        }),
        takeable,
        takeable_cells: takeable.map(|triads| {
            (0..9)
                .map(|triad| ((triads >> triad & 1) * 7) << (3 * triad))
                .sum()
        }),
        lone: from_fn(|row| if row.is_power_of_two() { row as u32 } else { 0 }),
    }
});

/// Up to two solutions, or `None` if the puzzle is no 9x9 or takes too many guesses.
pub fn two_solutions(candidates: &Candidates) -> Option<Vec<Grid>> {
    if candidates.grid.size() != Size::Nine {
        return None;
    }
    let mut places = candidates.places;
    for cell in candidates.grid.cells() {
        if let Some(digit) = candidates.grid.get(cell) {
            places[usize::from(digit - 1)] |= only(cell);
        }
    }
    let position = Position {
        places: places.map(as_bands),
        narrowed: [[u32::MAX; 3]; 9],
        open: as_bands(candidates.open),
    };
    let (mut solutions, mut budget) = (Vec::new(), BUDGET);
    explore(position, &mut solutions, &mut budget)?;
    Some(solutions)
}

fn explore(
    mut position: Position,
    solutions: &mut Vec<Grid>,
    guesses_left: &mut usize,
) -> Option<()> {
    while solutions.len() < 2 && position.settle(&TABLES) {
        let Some((digit, band, cell)) = position.best_guess() else {
            solutions.push(position.grid());
            break;
        };
        *guesses_left = guesses_left.checked_sub(1)?;
        let mut guessed = position;
        guessed.place(digit, band, cell);
        explore(guessed, solutions, guesses_left)?;
        position.places[digit][band] &= !cell;
    }
    Some(())
}

#[derive(Clone, Copy)]
struct Position {
    /// For each digit, the cells that hold it or can take it.
    places: [Bands; 9],
    /// `places` as last narrowed: an unchanged digit has nothing new.
    narrowed: [Bands; 9],
    open: Bands,
}

impl Position {
    /// Draws every conclusion that needs no guess. `false` means that there is no solution.
    fn settle(&mut self, tables: &Tables) -> bool {
        loop {
            let mut has_changed = false;
            for digit in 0..9 {
                if self.places[digit] != self.narrowed[digit] {
                    has_changed = true;
                    if !self.narrow(digit, tables) {
                        return false;
                    }
                }
            }
            for band in 0..3 {
                let [_, two, _] = self.at_least(band);
                for cell in members((self.open[band] & !two).into()).map(|index| 1 << index) {
                    let Some(digit) = self.first_digit(band, cell) else {
                        return false;
                    };
                    self.place(digit, band, cell);
                    has_changed = true;
                }
            }
            if !has_changed {
                return true;
            }
        }
    }

    fn narrow(&mut self, digit: usize, tables: &Tables) -> bool {
        let across = self.places[digit].map(|band| {
            let [top, middle, bottom] = rows(band).map(|row| tables.triads[row]);
            band & tables.takeable_cells[(top | middle << 3 | bottom << 6) as usize & 511]
        });
        // Downwards, a triad is one column of one band.
        let columns = across.map(|band| (band | band >> 9 | band >> 18) & ROW);
        let kept =
            transposed(transposed(columns).map(|stack| tables.takeable[stack as usize & 511]));
        let places: Bands = from_fn(|band| across[band] & (kept[band] * EVERY_ROW));
        for band in 0..3 {
            let [top, middle, bottom] = rows(places[band]).map(|row| tables.lone[row]);
            let filled = top | middle << 9 | bottom << 18;
            self.open[band] &= !filled;
            for rival in &mut self.places {
                rival[band] &= !filled;
            }
        }
        // Whatever was lost downwards calls for another look across.
        (self.places[digit], self.narrowed[digit]) = (places, across);
        !places.contains(&0)
    }

    /// Takes the digit from the rest of the row, from which narrowing draws all else.
    fn place(&mut self, digit: usize, band: usize, cell: u32) {
        let row = ROW << (cell.trailing_zeros() / 9 * 9);
        self.places[digit][band] &= !row | cell;
    }

    /// The band's cells with at least one, two and three candidates.
    fn at_least(&self, band: usize) -> [u32; 3] {
        self.places
            .iter()
            .fold([0; 3], |[one, two, three], places| {
                [
                    one | places[band],
                    two | (one & places[band]),
                    three | (two & places[band]),
                ]
            })
    }

    fn first_digit(&self, band: usize, cell: u32) -> Option<usize> {
        self.places
            .iter()
            .position(|places| places[band] & cell != 0)
    }

    /// A cell with two candidates if there is one, so that a wrong guess settles something too,
    /// and of those the one that sees the most open cells.
    fn best_guess(&self) -> Option<(usize, usize, u32)> {
        let pairs = as_cells(from_fn(|band| self.open[band] & !self.at_least(band)[2]));
        let (open, layout) = (as_cells(self.open), Layout::of(Size::Nine));
        let choices = members(if pairs == 0 { open } else { pairs });
        let index = choices.max_by_key(|&cell| (layout.seen_from[cell] & open).count_ones())?;
        let (band, cell) = (index / 27, 1 << (index % 27));
        Some((self.first_digit(band, cell)?, band, cell))
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::empty(Size::Nine);
        for (digit, places) in (1..).zip(self.places) {
            for cell in members(as_cells(places)) {
                grid.set(cell, Some(digit));
            }
        }
        grid
    }
}

fn as_bands(cells: Cells) -> Bands {
    from_fn(|band| (cells >> (27 * band)) as u32 & (ROW * EVERY_ROW))
}

fn as_cells(bands: Bands) -> Cells {
    (0..3)
        .map(|band| Cells::from(bands[band]) << (27 * band))
        .sum()
}

fn rows(band: u32) -> [usize; 3] {
    from_fn(|row| (band >> (9 * row) & ROW) as usize)
}

/// Three sets of three octal digits, with sets and digits swapped.
fn transposed(sets: [u32; 3]) -> [u32; 3] {
    from_fn(|digit| {
        (0..3)
            .map(|set| (sets[set] >> (3 * digit) & 7) << (3 * set))
            .sum()
    })
}
