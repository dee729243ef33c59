//! The command lines of `sudoku play`, `generate`, `check` and `solve`.

use std::ffi::OsString;
use std::num::NonZeroU64;

use clap::{Args, Subcommand};

use super::generate::Difficulty;
use super::grid::Size;

#[derive(Subcommand)]
pub enum Command {
    /// Play a new puzzle, or your own, with explained hints
    #[command(
        after_help = "Type a move as r2c3 5 or 2 3 5. The other commands are hint, board, help and quit."
    )]
    Play {
        /// A file or a one-line grid to play, instead of a new puzzle
        #[arg(conflicts_with_all = ["size", "difficulty", "seed"])]
        puzzle: Option<OsString>,
        #[command(flatten)]
        recipe: Recipe,
    },
    /// Print new puzzles, one a line; each has one solution and needs no guessing
    Generate {
        #[command(flatten)]
        recipe: Recipe,
        /// How many puzzles
        #[arg(long, value_name = "N", default_value = "1")]
        count: NonZeroU64,
        /// Draw boards instead of lines
        #[arg(long)]
        grid: bool,
    },
    /// Say of each puzzle: solved, unique, multiple, unsolvable or clash
    #[command(after_help = "The exit status is 0 only if every puzzle is solved or unique.")]
    Check(Sources),
    /// Print each puzzle's solution, or what check says if it has not exactly one
    Solve {
        #[command(flatten)]
        sources: Sources,
        /// Draw boards instead of lines
        #[arg(long)]
        grid: bool,
    },
}

#[derive(Args)]
pub struct Recipe {
    /// The number of rows
    #[arg(long, value_name = "4|6|9", default_value = "9", value_parser = size)]
    pub size: Size,
    /// The techniques that the puzzle needs
    #[arg(long, default_value = "easy")]
    pub difficulty: Difficulty,
    /// The same seed always gives the same puzzles [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Sources {
    /// A file of puzzles, a one-line grid, or - for stdin
    #[arg(value_name = "PUZZLE", default_value = "-")]
    pub puzzles: Vec<OsString>,
}

fn size(text: &str) -> Result<Size, &'static str> {
    let size = text.parse().ok().and_then(Size::with_side);
    size.ok_or("the sizes are 4, 6 and 9")
}
