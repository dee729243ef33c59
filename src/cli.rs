//! The command line.

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::terminal;

/// The exact reference for three console exercises
#[derive(Parser)]
#[command(version, arg_required_else_help = !terminal::has_person())]
#[command(after_help = "At a terminal, `exercises` alone offers the three exercises.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
// Building every subcommand's options would slow the start of each exercise.
#[command(defer = true)]
pub enum Command {
    /// Score a two-player dice game (in Finnish)
    #[command(visible_alias = "noppatulokset", after_help = include_str!("help/dice.txt"))]
    Dice(Dialogue),
    /// Convert feet and inches to centimetres (in Finnish)
    #[command(visible_alias = "pituusmuunnos", after_help = include_str!("help/height.txt"))]
    Height(Dialogue),
    /// Play Sudoku37; or play, generate, check and solve other puzzles
    #[command(visible_alias = "sudoku37", after_help = include_str!("help/sudoku37.txt"))]
    Sudoku(Sudoku),
    /// Grade a student's dice or height program, or a whole class
    #[cfg(unix)]
    Grade(crate::grade::Options),
}

#[derive(Args)]
pub struct Dialogue {
    /// Print the run as the handouts show it, with each typed line after its prompt
    #[arg(long)]
    pub transcript: bool,
}

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Sudoku {
    #[command(subcommand)]
    pub command: Option<crate::sudoku::options::Command>,
    #[command(flatten)]
    pub dialogue: Dialogue,
    /// When to draw the board, on stderr; auto is at a terminal
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    #[arg(num_args = 0..=1, default_missing_value = "always")]
    pub board: When,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum When {
    Always,
    Never,
    Auto,
}

impl When {
    pub fn is_now(self) -> bool {
        match self {
            Self::Always => true,
            Self::Never => false,
            Self::Auto => terminal::has_person(),
        }
    }
}
