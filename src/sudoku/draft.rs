//! A puzzle of which only some rows are known yet.

use super::grid::{Grid, MAX_SIDE, Size};
use super::read::row::check_digits;

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    /// The rows so far, or `None` until a row has shown the size.
    grid: Option<Grid>,
    /// The rows that are filled or skipped, from the top.
    rows_passed: usize,
    /// The rows that were skipped, which are filled after the last row.
    skipped: Vec<usize>,
}

impl From<Grid> for Draft {
    fn from(puzzle: Grid) -> Self {
        Self {
            grid: Some(puzzle),
            rows_passed: puzzle.size().side(),
            skipped: Vec::new(),
        }
    }
}

impl Draft {
    pub fn size(&self) -> Option<Size> {
        self.grid.map(|grid| grid.size())
    }

    /// The row to fill next, from 0.
    pub fn next_row(&self) -> usize {
        match self.skipped.first() {
            Some(&row) if self.has_passed_the_last_row() => row,
            _ => self.rows_passed,
        }
    }

    /// The draft with its next row filled, or what is wrong with the digits there.
    pub fn with(&self, digits: &[u8]) -> Result<Self, String> {
        let row = self.next_row();
        let grid = self.grid_with(row, digits)?;
        if let Some(clash) = clash_in_row(&grid, row) {
            return Err(clash);
        }
        let mut draft = Self {
            grid: Some(grid),
            ..self.clone()
        };
        if self.has_passed_the_last_row() {
            draft.skipped.remove(0);
        } else {
            draft.rows_passed += 1;
        }
        Ok(draft)
    }

    /// The draft with new digits in a row that it has passed, even if they clash.
    pub fn replacing(&self, row: usize, digits: &[u8]) -> Result<Self, String> {
        if row >= self.rows_passed {
            return Err("you have typed no such row".to_owned());
        }
        let mut draft = self.clone();
        draft.grid = Some(self.grid_with(row, digits)?);
        draft.skipped.retain(|&skipped| skipped != row);
        Ok(draft)
    }

    fn grid_with(&self, row: usize, digits: &[u8]) -> Result<Grid, String> {
        let cells = digits.len();
        let length = format!(
            "it has {cells} {}",
            if cells == 1 { "cell" } else { "cells" }
        );
        let mut grid = match (self.grid, Size::with_side(cells)) {
            (Some(grid), _) => grid,
            (None, Some(size)) if self.rows_passed < cells => Grid::empty(size),
            (None, Some(_)) => {
                return Err(format!("{length}, too few for a puzzle of this many rows"));
            }
            (None, None) => return Err(format!("{length}, not 4, 6 or 9")),
        };
        let side = grid.size().side();
        if cells != side {
            return Err(format!("{length}, not {side}"));
        }
        check_digits(digits, side)?;
        for (cell, &digit) in (row * side..).zip(digits) {
            grid.set(cell, if digit == 0 { None } else { Some(digit) });
        }
        Ok(grid)
    }

    /// Leaves the next row to be asked for after the last, unless the last has been passed.
    pub fn skip_a_row(&mut self) {
        if !self.has_passed_the_last_row() {
            self.skipped.push(self.rows_passed);
            self.rows_passed += 1;
        }
        // If every row was refused, nothing is left to keep.
        if self.grid.is_none() && self.has_passed_the_last_row() {
            *self = Self::default();
        }
    }

    pub fn finished(&self) -> Option<Grid> {
        if self.has_passed_the_last_row() && self.skipped.is_empty() {
            self.grid
        } else {
            None
        }
    }

    fn has_passed_the_last_row(&self) -> bool {
        self.rows_passed == self.size().map_or(MAX_SIDE, Size::side)
    }
}

fn clash_in_row(grid: &Grid, row: usize) -> Option<String> {
    let (size, side) = (grid.size(), grid.size().side());
    (row * side..(row + 1) * side).find_map(|cell| {
        let digit = grid.get(cell)?;
        let other = grid.clash(cell, digit)?;
        let first = size.cell_name(cell.min(other));
        let second = size.cell_name(cell.max(other));
        let unit = size.shared_unit(cell, other);
        let mut clash = format!("{digit} is in both {first} and {second}, in the same {unit}");
        let other_row = other / side + 1;
        if other_row != row + 1 {
            clash += &format!(
                ". If row {other_row} is wrong, first type r{other_row}, a space and that row"
            );
        }
        Some(clash)
    })
}
