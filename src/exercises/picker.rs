//! The menu that bare `exercises` shows a person.

use anyhow::Result;

use crate::console::Console;

const MENU: &str = "Which exercise?
  1  dice    score a two-player dice game
  2  height  convert feet and inches to centimetres
  3  sudoku  play Sudoku37
Type a number or a name:";

pub enum Pick {
    Dice,
    Height,
    Sudoku,
}

pub fn ask(console: &mut Console) -> Result<Pick> {
    console.aside(MENU)?;
    console.read("1, 2 or 3, or an exercise's name", |answer| {
        match answer.to_ascii_lowercase().as_str() {
            "1" | "dice" | "noppatulokset" => Some(Pick::Dice),
            "2" | "height" | "pituusmuunnos" => Some(Pick::Height),
            "3" | "sudoku" | "sudoku37" => Some(Pick::Sudoku),
            _ => None,
        }
    })
}
