//! The command line of `grade`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::cases::Exercise;
use crate::exercises;

const EXAMPLES: &str = "\
Examples:
  exercises grade dice noppatulokset.py
  exercises grade height class/ --format csv > marks.csv
  exercises grade dice Dice.java --run 'java {}'

The programs run with your rights: this is not a sandbox.
Use --run to put one in front.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// dice or height
    #[arg(value_parser = exercise)]
    pub exercise: Exercise,
    /// A program, or a class: a folder with one entry for each student
    #[arg(value_name = "PATH", required_unless_present = "list")]
    pub paths: Vec<PathBuf>,
    /// Start each program with this command; {} is its file
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// text, csv or json
    #[arg(long, default_value = "text", hide_possible_values = true)]
    pub format: Format,
    /// Compare the output byte for byte
    #[arg(long)]
    pub strict: bool,
    /// Forgive slips of wording in the mark
    #[arg(long, conflicts_with = "strict")]
    pub lenient: bool,
    /// Do not check the order of asking at a terminal
    #[arg(long)]
    pub any_order: bool,
    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Add each *.in script in this folder as a case
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Show the cases instead of grading
    #[arg(long, conflicts_with = "format")]
    pub list: bool,
    /// The time allowed for one case
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub timeout: Duration,
    /// Cases at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

fn exercise(name: &str) -> Result<Exercise, &'static str> {
    let named = exercises::named(name).ok_or("the exercises to grade are dice and height")?;
    let graded = [Exercise::Dice, Exercise::Height];
    graded
        .into_iter()
        .find(|graded| graded.reference().name == named.name)
        .ok_or("Sudoku37 is not graded, since it has no published run to hold a student to")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds above 0, such as 5 or 0.5")
}
