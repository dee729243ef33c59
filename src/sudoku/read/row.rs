//! A line that holds nothing but cells.

use super::symbols::{DELIMITERS, cell, is_bar, is_spacing, unquoted};
use crate::dialogue::streams::quoted;
use crate::sudoku::grid::Size;

pub const TALL_REGIONS: &str = "the frame draws regions 3 rows tall, but a 6x6 has them 2 rows by 3 columns here: swap its rows and columns";

pub struct Row {
    /// The cells, where 0 is a blank.
    pub digits: Vec<u8>,
    /// The number of cells as written, with any empty one after the last delimiter.
    pub width: usize,
    /// Whether it has delimiters alone: a row of blanks, or a spreadsheet's empty line.
    pub is_bare: bool,
    /// Whether it could be a puzzle's number instead.
    pub is_number: bool,
    /// Whether it could be a spreadsheet's header instead.
    pub counts_up: bool,
    /// Whether it writes its blanks as `-`.
    pub has_dashes: bool,
}

impl Row {
    pub fn of_dashes(size: Size) -> Self {
        Self {
            digits: vec![0; size.side()],
            width: size.side(),
            is_bare: false,
            is_number: false,
            counts_up: false,
            has_dashes: true,
        }
    }

    /// Whether it is a row of blanks that is written just as a line between two grids may be.
    pub fn looks_like_a_separator(&self) -> bool {
        self.is_bare || (self.has_dashes && self.digits.iter().all(|&digit| digit == 0))
    }

    pub fn has_other_blanks(&self) -> bool {
        !self.has_dashes && self.digits.contains(&0)
    }

    pub fn size(&self) -> Option<Size> {
        Size::with_side(self.digits.len())
    }
}

pub fn read_row(line: &str) -> Result<Row, String> {
    let delimiter = DELIMITERS
        .into_iter()
        .find(|&delimiter| line.contains(delimiter));
    let fields: Vec<&str> = line
        .split(delimiter.unwrap_or('\n'))
        .map(unquoted)
        .collect();
    let filled: Vec<&str> = fields
        .iter()
        .copied()
        .filter(|field| !field.is_empty())
        .collect();
    let long = filled
        .iter()
        .find(|&&field| field.len() > 1 || field == "|");
    let is_cell_per_field = fields.len() > 1 && long.is_none();
    let is_row_per_field = Size::with_side(filled.len()).is_some()
        && filled.iter().all(|field| field.len() == filled.len());
    let mut digits = match long {
        Some(long) if filled.len() > 1 && delimiter != Some('\t') && !is_row_per_field => {
            return Err(format!("{} is not a cell", quoted(long)));
        }
        _ if is_cell_per_field => cells(
            &fields
                .iter()
                .map(|field| field.chars().next().unwrap_or('0'))
                .collect::<String>(),
        )?,
        _ => cells(&filled.concat())?,
    };
    let width = digits.len();
    // A spreadsheet row may end in one delimiter too many.
    if is_cell_per_field && fields.last() == Some(&"") && matches!(width, 5 | 7 | 10) {
        digits.pop();
    }
    let is_number = matches!(filled[..], [text] if text.strip_suffix('.').unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit()));
    let counts_up = is_cell_per_field
        && filled.len() == digits.len()
        && digits.windows(2).all(|pair| pair[1] == pair[0] + 1);
    Ok(Row {
        digits,
        width,
        is_bare: filled.is_empty(),
        is_number,
        counts_up,
        has_dashes: false,
    })
}

/// Whether the line is drawn as three regions of two cells.
pub fn has_tall_regions(line: &str) -> bool {
    let mut widths = Vec::new();
    for between_bars in line.split(is_bar) {
        if let Ok(cells) = cells(between_bars)
            && !cells.is_empty()
        {
            widths.push(cells.len());
        }
    }
    widths == [2, 2, 2]
}

pub fn cells(text: &str) -> Result<Vec<u8>, String> {
    let symbols = text.chars().filter(|&symbol| !is_spacing(symbol));
    let stray =
        |symbol| format!("{symbol:?} is not a cell: use a digit, or . 0 _ * or x for a blank");
    symbols
        .map(|symbol| cell(symbol).ok_or_else(|| stray(symbol)))
        .collect()
}

pub fn check_digits(digits: &[u8], side: usize) -> Result<(), String> {
    match digits.iter().find(|&&digit| usize::from(digit) > side) {
        Some(digit) => Err(format!("{digit} is too big for a {side}x{side} grid")),
        None => Ok(()),
    }
}

pub fn wrong_length(cells: usize) -> String {
    format!("a row has 4, 6 or 9 cells and a whole puzzle 16, 36 or 81, but this has {cells}")
}
