//! Grids as programs hold and draw them, and rows with dashes for blanks.

use super::*;

/// Each row as a list, with this between its cells and `@` of `cell` for each.
fn lists(puzzle: &str, between: &str, cell: &str, blank: &str) -> Vec<String> {
    let text = rows(puzzle, " ", blank);
    let list = |row: &str| {
        Vec::from_iter(row.split(' ').map(|item| cell.replace('@', item))).join(between)
    };
    text.lines().map(|row| format!("[{}]", list(row))).collect()
}

#[test]
fn a_list_of_rows_is_a_puzzle_in_any_language() {
    for puzzle in [FOUR, SIX, NINE] {
        for (between, cell, blank) in [
            (", ", "@", "0"),
            (",", "\"@\"", "."),
            (", ", "'@'", ""),
            (", ", "@", "None"),
            (" ", "@", "0"),
            (" ", "@.", "0"),
        ] {
            let rows = lists(puzzle, between, cell, blank);
            for joint in [", ", ",\n    ", "\n "] {
                for around in [
                    "[@]",
                    "board = [@]",
                    "board = [\n    @,\n]\nprint(board)",
                    "{\"id\": 7, \"grid\": [@]}",
                    "array([@], dtype=int8)",
                    "int grid[9][9] = [@];",
                ] {
                    let text = around.replace('@', &rows.join(joint));
                    let with_braces = text.replace('[', "{").replace(']', "}");
                    for text in [text, with_braces] {
                        assert_eq!(
                            read(format!("{text}\n{text}")),
                            Ok(vec![puzzle.into(); 2]),
                            "{text}"
                        );
                    }
                }
            }
        }
        let indented = lists(puzzle, ",\n", "@", "0")
            .join(",\n")
            .replace('[', "[\n")
            .replace(']', "\n]");
        assert_eq!(
            read(format!("{{\n\"board\": [\n{indented}\n]\n}}")).unwrap(),
            [puzzle]
        );
    }
    let [puzzle, solution] = [FOUR, SOLVED].map(|grid| lists(grid, ", ", "@", "0").join(", "));
    assert_eq!(
        read(format!(
            "{{\"solution\": [{solution}], \"puzzle\": [{puzzle}]}}"
        ))
        .unwrap(),
        [FOUR]
    );
    assert_eq!(
        read(format!("sizes: [1, 2, 3, 4]\n[1 2 3]\n{FOUR}")).unwrap(),
        [FOUR]
    );
}

#[test]
fn a_damaged_list_is_an_error_that_names_the_cause() {
    let rows = lists(FOUR, ", ", "@", "0");
    for (joint, from, to, expected) in [
        (
            ", ",
            "4, 1, 2",
            "4, 1",
            "line 1: this list has 4 rows, but its row 2 has 3 cells",
        ),
        (
            ",\n",
            "4, 1, 2",
            "4, 1",
            "line 2: this row has 3 cells, but line 1 has 4",
        ),
        (", ", "4, 1", "4, 11", "line 1: \"11\" is not a cell"),
        (",\n", "4, 1, 2", "4, -1, 2", "line 2: \"-1\" is not a cell"),
        (
            ",\n",
            "[0, 1, 3, 0],\n",
            "",
            "line 3: the input ends after 3 of the 4 rows",
        ),
    ] {
        let text = format!("board = [{}]", rows.join(joint)).replacen(from, to, 1);
        let error = read(&text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_dash_is_a_blank_in_a_row_with_a_digit() {
    for puzzle in [FOUR, SIX, NINE] {
        for between in ["", " ", ",", "\t"] {
            let text = rows(puzzle, between, "-");
            assert_eq!(
                read(format!("- 12 -\n{text}{text}")),
                Ok(vec![puzzle.into(); 2]),
                "{text}"
            );
        }
    }
}

#[test]
fn dashes_alone_are_a_row_where_only_a_row_can_stand() {
    for blank_row in 0..9 {
        let mut puzzle = NINE.to_owned();
        puzzle.replace_range(9 * blank_row..9 * blank_row + 9, ".........");
        let grid = Grid::from_digits(&row::cells(&puzzle).unwrap()).unwrap();
        let bare = rows(&puzzle, "", "-");
        let ruled = format!(
            "{}---------\n{}---------\n{}",
            &bare[..30],
            &bare[30..60],
            &bare[60..]
        );
        let framed = grid
            .draw(|cell| format!(" {} ", grid.symbol(cell)))
            .replace('.', "-")
            + "\n";
        for text in [
            rows(&puzzle, " ", "-"),
            rows(&puzzle, ",", "-"),
            framed,
            ruled,
            bare,
        ] {
            assert_eq!(
                read(format!("{text}\n{text}")),
                Ok(vec![puzzle.clone(); 2]),
                "{text}"
            );
        }
    }
    assert_eq!(
        read("----\n1--3\n-412\n----\n-13-\n43-1\n----").unwrap(),
        [FOUR]
    );
    assert_eq!(
        read("----\n1243\n3412\n----\n2134\n\n4321").unwrap(),
        [SOLVED]
    );
    assert_eq!(
        read("1243\n----\n2134\n4321").unwrap(),
        ["1243....21344321"]
    );
    let error = read("----\n-412\n-13-\n43-1\n----").unwrap_err();
    assert!(
        error.starts_with("line 1: this is either a drawn rule or a row of blanks"),
        "{error}"
    );
    assert!(
        read("1000-2000-3000-4")
            .unwrap_err()
            .contains("'-' is not a cell")
    );
    assert!(read("1..3\n----\n.13.\n43.1").is_err());
}
