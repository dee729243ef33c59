//! A grid as a player sees it, with its rows and columns labelled.

use super::candidates::{Candidates, written};
use super::grid::{Cell, Grid};

/// Draws the grid with its labels. `show` gives each cell, three columns wide.
pub fn board(grid: &Grid, show: impl Fn(Cell) -> String) -> String {
    labelled(grid, &vec![3; grid.size().side()], show)
}

/// The puzzle as it was given, for proofreading.
pub fn clues(puzzle: &Grid) -> String {
    board(puzzle, |cell| format!(" {} ", puzzle.symbol(cell)))
}

/// Each empty cell's candidates, as its row, column and region leave them. `paint` colours a cell.
pub fn notes(grid: &Grid, clues: &Grid, paint: impl Fn(Cell, &str) -> String) -> String {
    let candidates = Candidates::new(grid).expect("a game has no clash");
    let texts: Vec<String> = grid
        .cells()
        .map(|cell| note(&candidates, clues, cell))
        .collect();
    let side = grid.size().side();
    // Each column is only as wide as it must be, so that the board fits a terminal.
    let mut widths = vec!["c1".len(); side];
    for (cell, text) in texts.iter().enumerate() {
        widths[cell % side] = widths[cell % side].max(text.len());
    }
    for (column, width) in (1..).zip(&mut widths) {
        let ends_a_region = column % grid.size().region_width() == 0;
        if !ends_a_region {
            *width += 1;
        }
    }
    labelled(grid, &widths, |cell| {
        let padding = " ".repeat(widths[cell % side] - texts[cell].len());
        paint(cell, &texts[cell]) + &padding
    })
}

fn note(candidates: &Candidates, clues: &Grid, cell: Cell) -> String {
    match candidates.grid.get(cell) {
        // A bare digit would look like a cell's only candidate.
        Some(digit) if clues.get(cell).is_some() => format!("={digit}"),
        Some(digit) => format!("[{digit}]"),
        None => candidates
            .digits_in(cell)
            .map(|digit| written(digit).to_string())
            .collect(),
    }
}

fn labelled(grid: &Grid, widths: &[usize], show: impl Fn(Cell) -> String) -> String {
    let columns = (1..)
        .zip(widths)
        .map(|(column, &width)| format!("{:width$}", format!("c{column}")));
    let columns: Vec<String> = columns.collect();
    let stacks: Vec<String> = columns
        .chunks(grid.size().region_width())
        .map(<[_]>::concat)
        .collect();
    let picture = grid.draw_with_margin(widths, row_label, show);
    format!("\n    {}\n{picture}", stacks.join(" ").trim_end())
}

fn row_label(row: Option<usize>) -> String {
    row.map_or("   ".to_owned(), |row| format!("r{} ", row + 1))
}
