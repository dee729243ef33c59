//! Sudoku: the grid and its rules, and the games on it.

mod grid;
pub mod sudoku37;
