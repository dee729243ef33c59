//! In every form that the manual lists, damage gives an error or the very puzzles that were written.

use super::*;
use crate::rng::Rng;
use crate::sudoku::generate::{Difficulty, Generator};

const ROUNDS: usize = 12;
const DOUBLED_ROW: usize = 1;

type Rows = Vec<Vec<String>>;

/// A way to write a file: a blank, and what stands between and around cells, rows and grids.
struct Form {
    blank: &'static str,
    between_cells: &'static str,
    row: &'static str,
    between_rows: &'static str,
    grid: &'static str,
    between_grids: &'static str,
    file: &'static str,
}

const ON_A_LINE: Form = Form {
    blank: ".",
    between_cells: "",
    row: "@",
    between_rows: "",
    grid: "@",
    between_grids: "\n",
    file: "@\n",
};
const IN_ROWS: Form = Form {
    between_rows: "\n",
    between_grids: "\n\n",
    ..ON_A_LINE
};
const LISTS: Form = Form {
    blank: "0",
    between_cells: ",",
    row: "[@]",
    between_rows: ",",
    grid: "[@]",
    ..ON_A_LINE
};
/// In a separator, `#` stands for a row of blanks.
const SHEET: Form = Form {
    blank: "",
    between_cells: ";",
    between_grids: "\n#\n",
    ..IN_ROWS
};
const FORMS: [Form; 27] = [
    ON_A_LINE,
    Form {
        blank: "0",
        ..ON_A_LINE
    },
    Form {
        blank: "-",
        ..ON_A_LINE
    },
    Form {
        grid: "Tuesday: @",
        ..ON_A_LINE
    },
    Form {
        blank: "0",
        grid: "7,@,easy",
        file: "id,puzzle,level\n@",
        ..ON_A_LINE
    },
    Form {
        grid: r#"{"id":7,"grid":"@"}"#,
        between_grids: ",",
        file: "[@]",
        ..ON_A_LINE
    },
    Form { row: "@", ..LISTS },
    Form {
        row: "@",
        between_grids: ",",
        file: "[@]",
        ..LISTS
    },
    LISTS,
    Form {
        blank: "null",
        grid: r#"{"grid":[@]}"#,
        between_grids: ",",
        file: "[@]",
        ..LISTS
    },
    Form {
        between_rows: ",\n",
        grid: "board = [@]",
        ..LISTS
    },
    Form {
        between_cells: ",\n",
        row: "[\n@\n]",
        between_rows: ",\n",
        grid: "[\n@\n]",
        between_grids: ",\n",
        file: "[\n@\n]",
        ..LISTS
    },
    Form {
        row: "\"@\"",
        between_rows: ", ",
        grid: "[@]",
        ..ON_A_LINE
    },
    Form {
        row: "\"@\"",
        between_rows: ",",
        grid: r#"{"rows":[@]}"#,
        between_grids: ",",
        file: "[@]",
        ..ON_A_LINE
    },
    Form {
        row: "\"@\"",
        between_rows: ",\n",
        grid: "[\n@\n]",
        ..ON_A_LINE
    },
    IN_ROWS,
    Form {
        between_grids: "\n",
        ..IN_ROWS
    },
    Form {
        blank: "0",
        grid: "Grid 01\n@",
        between_grids: "\n",
        ..IN_ROWS
    },
    Form {
        between_cells: " ",
        row: "r1 | @ |",
        ..IN_ROWS
    },
    Form {
        between_cells: " ",
        row: "| @ |",
        grid: "+---+\n@\n+---+",
        ..IN_ROWS
    },
    Form {
        blank: "-",
        ..IN_ROWS
    },
    Form {
        blank: "-",
        between_grids: "\n#\n",
        ..IN_ROWS
    },
    SHEET,
    Form {
        between_cells: ",",
        between_grids: "\n#\n#\n",
        ..SHEET
    },
    Form {
        between_cells: "\t",
        between_grids: "\n\n",
        ..SHEET
    },
    Form {
        between_grids: "\n",
        ..SHEET
    },
    Form {
        grid: "Puzzle 7\n@",
        ..SHEET
    },
];

impl Form {
    fn rows_of(&self, puzzle: &Grid) -> Rows {
        let cells = Vec::from_iter(
            puzzle
                .cells()
                .map(|cell| puzzle.symbol(cell).to_string().replace('.', self.blank)),
        );
        cells.chunks(puzzle.size().side()).map(Vec::from).collect()
    }

    fn write(&self, grids: &[Rows], side: usize) -> String {
        let row = |cells: &Vec<String>| self.row.replace('@', &cells.join(self.between_cells));
        let grid = |rows: &Rows| {
            self.grid.replace(
                '@',
                &Vec::from_iter(rows.iter().map(row)).join(self.between_rows),
            )
        };
        let between = self
            .between_grids
            .replace('#', &vec![self.blank; side].join(self.between_cells));
        self.file
            .replace('@', &Vec::from_iter(grids.iter().map(grid)).join(&between))
    }
}

/// Three or more, since the manual says that two grids which have lost their only separator pass for whole.
fn some_puzzles(size: Size, rng: &mut Rng) -> Vec<Grid> {
    let mut generator =
        Generator::new(size, Difficulty::Easy, rng.below(1_000_000) as u64).unwrap();
    (0..3 + rng.below(3))
        .map(|_| generator.next_puzzle().unwrap())
        .collect()
}

/// Drops a row, doubles one, or drops a cell.
fn damage(rows: &mut Rows, kind: usize, rng: &mut Rng) {
    let (row, column) = (rng.below(rows.len()), rng.below(rows.len()));
    match kind {
        0 => drop(rows.remove(row)),
        DOUBLED_ROW => rows.insert(row, rows[row].clone()),
        _ => drop(rows[row].remove(column)),
    }
}

#[test]
fn a_lost_or_doubled_row_or_a_lost_cell_gives_an_error_or_the_very_puzzles() {
    let mut rng = Rng::new(38);
    for size in Size::ALL.repeat(ROUNDS) {
        let puzzles = some_puzzles(size, &mut rng);
        let written = Vec::from_iter(puzzles.iter().map(Grid::to_string));
        for form in &FORMS {
            let whole = Vec::from_iter(puzzles.iter().map(|puzzle| form.rows_of(puzzle)));
            // The manual names these too: a row that looks like a separator, or like a header.
            let is_blank =
                |row: &Vec<String>| row.iter().all(|cell| cell.is_empty() || cell == "-");
            let has_a_blank_row = form.between_rows == "\n" && whole.iter().flatten().any(is_blank);
            let starts_in_order = form.blank.is_empty() && written[0].starts_with("1234");

            let text = form.write(&whole, size.side());
            match read(&text) {
                Ok(read) => assert_eq!(read, written, "{text}"),
                Err(error) => assert!(
                    has_a_blank_row
                        && (error.contains("this is either") || error.contains("repeats")),
                    "{error}\n{text}"
                ),
            }
            if size != Size::Nine && (has_a_blank_row || starts_in_order) {
                continue;
            }
            for kind in 0..3 {
                if has_a_blank_row && kind == DOUBLED_ROW {
                    continue;
                }
                let mut grids = whole.clone();
                damage(&mut grids[rng.below(puzzles.len())], kind, &mut rng);
                let text = form.write(&grids, size.side());
                match read(&text) {
                    Ok(read) => assert_eq!(read, written, "{text}"),
                    Err(error) => assert!(error.starts_with("line "), "{error}"),
                }
            }
        }
    }
}
