//! The quick first try at a 9x9, which settles nearly every puzzle.
//!
//! A band is three rows, and a stack is three columns. A set of a band's cells is 27 bits. Each row
//! crosses each region in a triad of three cells, so a set of the band's triads is 9 bits:
//!
//! ```text
//!            the bits of the cells              the bits of the triads
//!      +----------+----------+----------+           +---+---+---+
//!      |  0  1  2 |  3  4  5 |  6  7  8 |           | 0 | 1 | 2 |
//!      |  9 10 11 | 12 13 14 | 15 16 17 |           | 3 | 4 | 5 |
//!      | 18 19 20 | 21 22 23 | 24 25 26 |           | 6 | 7 | 8 |
//!      +----------+----------+----------+           +---+---+---+
//! ```
//!
//! A digit takes one triad of each row and of each region. A table says which triads can be part of
//! such a choice. Applied to the bands and then to the stacks, that one look-up finds a digit's
//! hidden singles and locked candidates together.

use std::array::from_fn;
use std::sync::LazyLock;

use super::candidates::{Candidates, DigitIndex, written};
use super::grid::{Grid, Size};
use super::layout::{Cells, Layout, members, only};

/// The most guesses that this solver makes. Nearly every published puzzle needs fewer.
const MAX_GUESSES: usize = 3000;

const TRIAD_BITS: usize = 3;
const ROW_BITS: usize = 9;
const BAND_BITS: usize = 27;
/// The first of a band's triads. The masks are in octal, where one digit is one triad's cells, or
/// one row's triads.
const FIRST_TRIAD: u32 = 0o7;
const TOP_ROW: u32 = 0o777;
const WHOLE_BAND: u32 = 0o777_777_777;
/// A factor that repeats a top row in all three rows.
const EVERY_ROW: u32 = 0o001_001_001;
/// The six ways to take one triad of each row and of each region.
const TRIAD_CHOICES: [u32; 6] = [0o124, 0o142, 0o214, 0o241, 0o412, 0o421];

/// A set of cells.
type Bands = [u32; 3];

/// A value for each set of nine bits.
struct Table([u32; 1 << ROW_BITS]);

impl Table {
    fn new(value_of: impl Fn(u32) -> u32) -> Self {
        Self(from_fn(|set| value_of(set as u32)))
    }

    /// Looks up the value for the lowest nine bits.
    fn at(&self, set: u32) -> u32 {
        self.0[(set & TOP_ROW) as usize]
    }

    /// Looks up each row of the band, and packs the three values, which are this many bits wide.
    fn for_each_row(&self, band: u32, width: usize) -> u32 {
        let top = self.at(band);
        let middle = self.at(band >> ROW_BITS);
        let bottom = self.at(band >> (2 * ROW_BITS));
        top | middle << width | bottom << (2 * width)
    }
}

struct Tables {
    triads_of_row: Table,
    usable_triads: Table,
    cells_of_usable_triads: Table,
    lone_cell_of_row: Table,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables {
    triads_of_row: Table::new(triads_of_row),
    usable_triads: Table::new(usable_triads),
    cells_of_usable_triads: Table::new(|triads| cells_of_triads(usable_triads(triads))),
    lone_cell_of_row: Table::new(|row| if row.is_power_of_two() { row } else { 0 }),
});

fn triads_of_row(row: u32) -> u32 {
    members(row.into()).fold(0, |triads, cell| triads | 1 << (cell / TRIAD_BITS))
}

fn cells_of_triads(triads: u32) -> u32 {
    members(triads.into()).fold(0, |cells, triad| {
        cells | FIRST_TRIAD << (triad * TRIAD_BITS)
    })
}

/// Those of the triads that are part of a whole choice among them.
fn usable_triads(triads: u32) -> u32 {
    let possible = TRIAD_CHOICES
        .into_iter()
        .filter(|&choice| triads & choice == choice);
    possible.fold(0, |usable, choice| usable | choice)
}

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
    let mut solutions = Vec::new();
    let mut guesses_left = MAX_GUESSES;
    explore(position, &mut solutions, &mut guesses_left)?;
    Some(solutions)
}

/// Tries one guess, then goes on with it ruled out. `None` if the guesses ran out.
fn explore(
    mut position: Position,
    solutions: &mut Vec<Grid>,
    guesses_left: &mut usize,
) -> Option<()> {
    while solutions.len() < 2 && position.settle(&TABLES) {
        let Some(guess) = position.best_guess() else {
            solutions.push(position.grid());
            break;
        };
        *guesses_left = guesses_left.checked_sub(1)?;
        let mut guessed = position;
        guessed.place(guess);
        explore(guessed, solutions, guesses_left)?;
        position.places[guess.digit][guess.band] &= !guess.cell_bit;
    }
    Some(())
}

#[derive(Clone, Copy)]
struct Placement {
    digit: DigitIndex,
    band: usize,
    cell_bit: u32,
}

#[derive(Clone, Copy)]
struct Position {
    /// For each digit, the cells that hold it or can take it.
    places: [Bands; 9],
    /// The places as they were last narrowed. An unchanged digit has nothing new.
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
                let [_, two_or_more, _] = self.at_least(band);
                for cell in members((self.open[band] & !two_or_more).into()) {
                    let Some(naked_single) = self.first_placement(band, 1 << cell) else {
                        return false;
                    };
                    self.place(naked_single);
                    has_changed = true;
                }
            }
            if !has_changed {
                return true;
            }
        }
    }

    /// Narrows a digit's places. `false` means that a band has no place left for it.
    fn narrow(&mut self, digit: DigitIndex, tables: &Tables) -> bool {
        let across = narrowed_across(self.places[digit], tables);
        let down = narrowed_down(across, tables);
        self.fill(lone_cells(down, tables));
        self.places[digit] = down;
        // Whatever was lost downwards calls for another look across.
        self.narrowed[digit] = across;
        !down.contains(&0)
    }

    /// Closes the cells, and takes them from every digit.
    fn fill(&mut self, cells: Bands) {
        for (band, cells) in cells.into_iter().enumerate() {
            self.open[band] &= !cells;
            for places in &mut self.places {
                places[band] &= !cells;
            }
        }
    }

    /// Takes the digit from the rest of the row, from which narrowing draws all else.
    fn place(&mut self, placement: Placement) {
        let row = placement.cell_bit.trailing_zeros() as usize / ROW_BITS;
        let rest_of_row = (TOP_ROW << (row * ROW_BITS)) & !placement.cell_bit;
        self.places[placement.digit][placement.band] &= !rest_of_row;
    }

    /// The band's cells with at least one, two and three candidates.
    fn at_least(&self, band: usize) -> [u32; 3] {
        let (mut one, mut two, mut three) = (0, 0, 0);
        for places in &self.places {
            three |= two & places[band];
            two |= one & places[band];
            one |= places[band];
        }
        [one, two, three]
    }

    /// The lowest digit that the cell can take.
    fn first_placement(&self, band: usize, cell_bit: u32) -> Option<Placement> {
        let digit = self
            .places
            .iter()
            .position(|places| places[band] & cell_bit != 0)?;
        Some(Placement {
            digit,
            band,
            cell_bit,
        })
    }

    /// A cell with two candidates if there is one, so that a wrong guess settles something too,
    /// and of those the one that sees the most open cells.
    fn best_guess(&self) -> Option<Placement> {
        let three_or_more = as_cells(from_fn(|band| self.at_least(band)[2]));
        let open = as_cells(self.open);
        let pairs = open & !three_or_more;
        let choices = members(if pairs == 0 { open } else { pairs });
        let layout = Layout::of(Size::Nine);
        let cell = choices.max_by_key(|&cell| (layout.seen_from[cell] & open).count_ones())?;
        self.first_placement(cell / BAND_BITS, 1 << (cell % BAND_BITS))
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::empty(Size::Nine);
        for (digit, places) in self.places.into_iter().enumerate() {
            for cell in members(as_cells(places)) {
                grid.set(cell, Some(written(digit)));
            }
        }
        grid
    }
}

/// Keeps a digit's places in the usable triads of each band.
fn narrowed_across(places: Bands, tables: &Tables) -> Bands {
    places.map(|band| {
        let triads = tables.triads_of_row.for_each_row(band, TRIAD_BITS);
        band & tables.cells_of_usable_triads.at(triads)
    })
}

/// Keeps a digit's places in the usable triads of each stack, where a triad is one column of one
/// band.
fn narrowed_down(places: Bands, tables: &Tables) -> Bands {
    let columns_by_band =
        places.map(|band| (band | band >> ROW_BITS | band >> (2 * ROW_BITS)) & TOP_ROW);
    let usable_by_stack = transposed(columns_by_band).map(|triads| tables.usable_triads.at(triads));
    let usable_by_band = transposed(usable_by_stack);
    from_fn(|band| places[band] & (usable_by_band[band] * EVERY_ROW))
}

/// The places that are the only one in their row.
fn lone_cells(places: Bands, tables: &Tables) -> Bands {
    places.map(|band| tables.lone_cell_of_row.for_each_row(band, ROW_BITS))
}

/// Turns each band's nine columns into each stack's nine triads, and back.
fn transposed(sets: [u32; 3]) -> [u32; 3] {
    from_fn(|new_set| {
        let mut bits = 0;
        for (old_set, old_bits) in sets.into_iter().enumerate() {
            let three_columns = old_bits >> (new_set * TRIAD_BITS) & FIRST_TRIAD;
            bits |= three_columns << (old_set * TRIAD_BITS);
        }
        bits
    })
}

fn as_bands(cells: Cells) -> Bands {
    from_fn(|band| (cells >> (band * BAND_BITS)) as u32 & WHOLE_BAND)
}

fn as_cells(bands: Bands) -> Cells {
    let [top, middle, bottom] = bands.map(Cells::from);
    top | middle << BAND_BITS | bottom << (2 * BAND_BITS)
}
