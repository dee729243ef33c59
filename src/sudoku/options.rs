//! The command lines of `sudoku play`, `generate`, `check` and `solve`.

use std::ffi::OsString;
use std::num::NonZeroU64;

use clap::{Args, Subcommand};

use super::generate::Difficulty;
use super::grid::Size;
use super::read::is_inline_grid;
use super::read::whole::with_dashes_as_dots;

#[derive(Subcommand)]
pub enum Command {
    /// Play a new puzzle, or your own, with explained hints
    #[command(after_help = "Type a move as r2c3 5 or 2 3 5, or notes, hint, board, help or quit.")]
    Play {
        /// A file or a one-line grid to play, or - to type one in
        #[arg(conflicts_with_all = ["size", "difficulty", "seed"])]
        puzzle: Option<OsString>,
        #[command(flatten)]
        recipe: Recipe,
    },
    /// Print new puzzles, which have one solution and need no guessing
    Generate {
        #[command(flatten)]
        recipe: Recipe,
        /// How many puzzles
        #[arg(long, value_name = "N", default_value = "1")]
        count: NonZeroU64,
        #[command(flatten)]
        shape: Shape,
    },
    /// Say of each puzzle: solved, unique, multiple, unsolvable or clash
    #[command(after_help = "The exit status is 0 only if every puzzle is solved or unique.")]
    Check(Sources),
    /// Print each puzzle's one solution, or else what check says
    Solve {
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        shape: Shape,
    },
}

#[derive(Args)]
pub struct Recipe {
    /// The number of rows
    #[arg(long, value_name = "4|6|9", default_value = "9", value_parser = size)]
    pub size: Size,
    /// easy:   many clues, and some cell is always forced
    /// medium: few clues, and some cell is always forced
    /// hard:   you will need notes
    #[arg(long, value_name = "LEVEL", default_value = "easy")]
    #[arg(hide_possible_values = true, verbatim_doc_comment)]
    pub difficulty: Difficulty,
    /// Give the same number again to get the same puzzles
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Sources {
    /// A file of puzzles, a one-line grid, or - for stdin
    #[arg(value_name = "PUZZLE", default_value = "-")]
    pub puzzles: Vec<OsString>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Shape {
    /// Draw boards instead of lines
    #[arg(long)]
    pub grid: bool,
}

fn size(text: &str) -> Result<Size, &'static str> {
    let size = text.parse().ok().and_then(Size::with_side);
    size.ok_or("the sizes are 4, 6 and 9")
}

/// Rewrites a grid that starts with a dash, which would otherwise be taken for an option.
pub fn without_leading_dash(word: OsString) -> OsString {
    match word.to_str() {
        Some(text) if text.starts_with('-') && is_inline_grid(text) => {
            with_dashes_as_dots(text).as_ref().into()
        }
        _ => word,
    }
}
