//! Sudoku: the grid and its rules, and the replayable game with its tools.

mod candidates;
pub mod commands;
mod generate;
pub mod grid;
mod hint;
mod layout;
pub mod options;
mod parse;
mod play;
pub mod rating;
mod solve;
mod steps;
#[cfg(test)]
mod tests;
