//! Sudoku: the grid and its rules, and the replayable game with its tools.

mod bands;
mod board;
mod candidates;
pub mod commands;
mod draft;
mod entry;
mod generate;
pub mod grid;
mod hint;
mod layout;
pub mod options;
mod passed_over;
mod paste;
mod play;
pub mod rating;
mod read;
mod search;
mod solve;
mod steps;
#[cfg(test)]
mod tests;
mod typed;
