//! A grid and the one rule of Sudoku: no digit twice in a row, column or region.

use std::fmt;

pub const MAX_SIDE: usize = 9;
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A cell's index in reading order.
pub type Cell = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Four = 4,
    Six = 6,
    Nine = 9,
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Four, Self::Six, Self::Nine];

    pub fn with_side(side: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.side() == side)
    }

    pub fn with_cell_count(cells: usize) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|size| size.cell_count() == cells)
    }

    pub const fn side(self) -> usize {
        self as usize
    }

    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    pub const fn region_height(self) -> usize {
        self.side().isqrt()
    }

    pub const fn region_width(self) -> usize {
        self.side() / self.region_height()
    }

    /// The row, the column and the region of a cell, each from 0. Regions count in reading order.
    pub const fn units_of(self, cell: Cell) -> [usize; 3] {
        let (row, column) = (cell / self.side(), cell % self.side());
        let first_in_band = row - row % self.region_height();
        [row, column, first_in_band + column / self.region_width()]
    }

    /// The kind of unit in which two cells clash.
    pub fn shared_unit(self, one: Cell, other: Cell) -> &'static str {
        let [row, column, _] = self.units_of(one);
        let [other_row, other_column, _] = self.units_of(other);
        if row == other_row {
            "row"
        } else if column == other_column {
            "column"
        } else {
            "region"
        }
    }

    /// The cell's name, such as `r2c3`.
    pub fn cell_name(self, cell: Cell) -> String {
        let [row, column, _] = self.units_of(cell);
        format!("r{}c{}", row + 1, column + 1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{0}x{0}", self.side())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    /// The digits in reading order, where 0 is an empty cell.
    digits: [u8; MAX_CELLS],
}

impl Grid {
    pub fn empty(size: Size) -> Self {
        let digits = [0; MAX_CELLS];
        Self { size, digits }
    }

    /// The grid with these digits in reading order, if their number and their values fit a size.
    pub fn from_digits(digits: &[u8]) -> Option<Self> {
        let size = Size::with_cell_count(digits.len())?;
        if digits.iter().any(|&digit| usize::from(digit) > size.side()) {
            return None;
        }
        let mut grid = Self::empty(size);
        grid.digits[..digits.len()].copy_from_slice(digits);
        Some(grid)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.size.cell_count()
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.get(cell).is_none())
    }

    pub fn is_full(&self) -> bool {
        self.empty_cells().next().is_none()
    }

    pub fn get(&self, cell: Cell) -> Option<u8> {
        Some(self.digits[cell]).filter(|&digit| digit != 0)
    }

    pub fn set(&mut self, cell: Cell, digit: Option<u8>) {
        self.digits[cell] = digit.unwrap_or(0);
    }

    /// Another cell in the same row, column or region that already holds `digit`.
    pub fn clash(&self, cell: Cell, digit: u8) -> Option<Cell> {
        let units = self.size.units_of(cell);
        self.cells()
            .filter(|&other| other != cell && self.get(other) == Some(digit))
            .find(|&other| std::iter::zip(units, self.size.units_of(other)).any(|(a, b)| a == b))
    }

    /// Whether it is full and right, and has the clues of this unfinished puzzle.
    pub fn solves(&self, puzzle: &Self) -> bool {
        if self.size != puzzle.size || !self.is_full() || puzzle.is_full() {
            return false;
        }
        let mut digits_in_units = [[0u16; MAX_SIDE]; 3];
        for cell in self.cells() {
            let digit = self.digits[cell];
            for (digits_in, unit) in digits_in_units.iter_mut().zip(self.size.units_of(cell)) {
                if digits_in[unit] & (1 << digit) != 0 {
                    return false;
                }
                digits_in[unit] |= 1 << digit;
            }
        }
        self.cells().all(|cell| {
            puzzle
                .get(cell)
                .is_none_or(|clue| clue == self.digits[cell])
        })
    }

    /// The grid with lines between its regions. `show` gives each cell, three columns wide.
    pub fn draw(&self, show: impl Fn(Cell) -> String) -> String {
        self.draw_with_margin(&vec![3; self.size.side()], |_| String::new(), show)
    }

    /// Draws the grid with columns of these widths. `margin` starts each line: a row's, from 0, or
    /// a rule's.
    pub fn draw_with_margin(
        &self,
        widths: &[usize],
        margin: impl Fn(Option<usize>) -> String,
        show: impl Fn(Cell) -> String,
    ) -> String {
        let size = self.size;
        let stacks = widths.chunks(size.region_width());
        let dashes: Vec<String> = stacks.map(|stack| "-".repeat(stack.iter().sum())).collect();
        let rule = format!("{}+{}+", margin(None), dashes.join("+"));
        let cells: Vec<String> = self.cells().map(show).collect();
        let mut lines = vec![rule.clone()];
        for (row, cells) in cells.chunks(size.side()).enumerate() {
            let parts: Vec<String> = cells
                .chunks(size.region_width())
                .map(<[_]>::concat)
                .collect();
            lines.push(format!("{}|{}|", margin(Some(row)), parts.join("|")));
            if (row + 1) % size.region_height() == 0 {
                lines.push(rule.clone());
            }
        }
        lines.join("\n")
    }

    /// A cell's digit, or a dot.
    pub fn symbol(&self, cell: Cell) -> char {
        self.get(cell).map_or('.', |digit| char::from(b'0' + digit))
    }
}

/// Writes the grid on one line, with dots for blanks.
impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line: String = self.cells().map(|cell| self.symbol(cell)).collect();
        formatter.write_str(&line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digit_clashes_in_its_row_column_and_region_only() {
        // The digit stands in row 2, column 5, of a grid whose regions are 2 rows by 3 columns.
        let mut grid = Grid::empty(Size::Six);
        grid.set(10, Some(3));
        let clashing: Vec<Cell> = grid
            .cells()
            .filter(|&cell| grid.clash(cell, 3) == Some(10))
            .collect();
        assert_eq!(clashing, [3, 4, 5, 6, 7, 8, 9, 11, 16, 22, 28, 34]);
        assert_eq!(grid.clash(9, 4), None);
    }
}
