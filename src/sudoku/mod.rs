//! Sudoku: the grid and its rules, Sudoku37, and the replayable game with its tools.

mod candidates;
pub mod commands;
mod generate;
mod grid;
mod hint;
mod layout;
pub mod options;
mod parse;
mod play;
mod solve;
mod steps;
pub mod sudoku37;
#[cfg(test)]
mod tests;
