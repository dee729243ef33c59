use proptest::prelude::*;

use super::*;

const NINE: &str =
    "4...7..3.7...82......5....1....4....5..8.7.4..6..2.....1.......6....17..8..734.5.";
const SIX: &str = "....133.14...1..3..321.51.3...2.63.1";
const FOUR: &str = "1..3.412.13.43.1";

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let mut puzzles = Puzzles::new(bytes.as_ref(), &|| Ok(()));
    let all = std::iter::from_fn(|| puzzles.next_puzzle().transpose());
    all.map(|puzzle| {
        puzzle
            .map(|grid| grid.to_string())
            .map_err(|error| error.to_string())
    })
    .collect()
}

/// The puzzle a row to a line, with this between its cells and this for a blank.
fn rows(puzzle: &str, between: &str, blank: &str) -> String {
    let cells: Vec<String> = puzzle
        .chars()
        .map(|cell| cell.to_string().replace('.', blank))
        .collect();
    cells
        .chunks(cells.len().isqrt())
        .map(|row| row.join(between) + "\n")
        .collect()
}

fn plain(puzzle: &str) -> String {
    rows(puzzle, "", ".")
}

fn without_line(text: &str, index: usize) -> String {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    lines.remove(index);
    lines.concat()
}

#[test]
fn every_size_reads_with_every_blank_and_delimiter() {
    for puzzle in [FOUR, SIX, NINE] {
        for blank in [".", "0", "_", "*", "x", "X"] {
            assert_eq!(read(puzzle.replace('.', blank)).unwrap(), [puzzle]);
            for between in ["", " ", "\t", ",", ";", ", ", " | "] {
                let text = rows(puzzle, between, blank);
                assert_eq!(read(&text).unwrap(), [puzzle], "{text}");
                assert_eq!(
                    read(text.trim_end().replace('\n', between)).unwrap(),
                    [puzzle],
                    "{text}"
                );
            }
        }
        for between in ["\t", ",", ";"] {
            let text = rows(puzzle, between, "");
            assert_eq!(read(&text).unwrap(), [puzzle]);
            assert_eq!(
                read(text.replace('\n', &format!("{between}\n"))).unwrap(),
                [puzzle]
            );
        }
    }
}

#[test]
fn digits_in_a_title_are_never_cells() {
    for title in [
        "Grid 01",
        "Puzzle 123456789",
        "Puzzle 1 2 3 4 5 6 7 8 9",
        "1234 puzzles",
        "Sudoku 9x9, no. 12, 2026-12-25",
        "Puzzle 7,,,,,,,,",
        "Seed 18446744073709551615",
        "Tehtävä 3",
        "*** Puzzle 12 ***",
        "% 1234",
        "# 123456789",
        "9x9",
        "2026-12-25",
        "25.12.2026",
        "7",
        "12.",
        "3)",
        "A12",
    ] {
        for puzzle in [FOUR, NINE] {
            let text = format!("{title}\n{}", plain(puzzle)).repeat(2);
            assert_eq!(read(text), Ok(vec![puzzle.into(); 2]), "{title}");
        }
    }
    assert_eq!(read(format!("2026\n{}", plain(NINE))).unwrap(), [NINE]);
}

#[test]
fn a_blank_first_or_last_row_is_told_from_an_empty_line() {
    let (top, bottom) = ("....3412.13.43.1", "1..3.412.13.....");
    let sheet = |puzzle| rows(puzzle, ",", "");
    for (text, expected) in [
        (sheet(top), vec![top]),
        (sheet(top) + &sheet(FOUR), vec![top, FOUR]),
        (sheet(bottom) + &sheet(top), vec![bottom, top]),
        (
            format!(
                "Title,,,\n,,,\n{0},,,\n{0}{1}",
                sheet(FOUR),
                ",,,\n".repeat(9)
            ),
            vec![FOUR, FOUR],
        ),
        (
            format!("{},,,\n{}", sheet(FOUR), sheet(top)),
            vec![FOUR, top],
        ),
    ] {
        assert_eq!(read(&text).unwrap(), expected, "{text}");
    }
    let error = read(format!(",,,\n{}", sheet(bottom))).unwrap_err();
    assert!(error.starts_with("line 1: this is either an empty line or a row of blanks"));
}

#[test]
fn damage_is_an_error_that_names_the_line_and_the_cause() {
    let (nine, sheet) = (plain(NINE), rows(NINE, ",", ""));
    for (text, expected) in [
        (String::new(), "line 1: no puzzle"),
        (
            "Grid 01\n\n".into(),
            "line 2: the input ends here with no puzzle",
        ),
        (
            nine.replace("...5....1", "...5...1"),
            "line 3: this row has 8 cells, but line 1 has 9",
        ),
        (
            nine[1..].into(),
            "line 1: a row has 4, 6 or 9 cells and a whole puzzle 16, 36 or 81, but this has 8",
        ),
        (
            rows(NINE, "", "0")[1..].into(),
            "line 1: a row has 4, 6 or 9 cells",
        ),
        (
            nine[..50].into(),
            "line 5: the input ends after 5 of the 9 rows of the puzzle from line 1",
        ),
        (
            format!("{}Grid 02\n{nine}", &nine[..80]),
            "line 9: not a row, but the puzzle from line 1 has only 8",
        ),
        (
            format!("{}\n{nine}", &nine[..80]),
            "line 1: the puzzle that starts here has too few or too many rows",
        ),
        (
            plain(FOUR).replace("43", "53"),
            "line 4: 5 is too big for a 4x4 grid",
        ),
        (SIX.replace('6', "7"), "line 1: 7 is too big for a 6x6 grid"),
        (
            sheet.replacen("8,2", "8,12", 1),
            "line 2: \"12\" is not a cell",
        ),
        (
            sheet.replacen('4', "NaN", 1),
            "line 1: \"NaN\" is not a cell",
        ),
        (
            sheet.replacen('4', "#N/A", 1),
            "line 1: \"#N/A\" is not a cell",
        ),
        (
            sheet.replacen("7,", "7,,", 1),
            "line 2: this row has 9 cells, but line 1 has 10",
        ),
        (
            format!("{NINE}\n{}\n{NINE}", &NINE[1..]),
            "line 2: a row has 4, 6 or 9 cells",
        ),
        (format!("{NINE}\n4."), "line 2: a row has 4, 6 or 9 cells"),
        (
            format!("{NINE}\n{}", NINE.replace('.', "o")),
            "line 2: 'o' is not a cell",
        ),
        (
            format!("{FOUR}\n{}", FOUR.replace("12", "lZ")),
            "line 2: 'l' is not a cell",
        ),
        (
            format!("{NINE}\nEasy: {NINE}"),
            "line 2: a puzzle must come first",
        ),
        (
            format!("{FOUR} {FOUR}"),
            "line 1: a line can hold only one puzzle",
        ),
        (
            format!("puzzle,level\n{},1", &NINE[1..]),
            "line 2: a row has 4, 6 or 9 cells",
        ),
        (
            format!("puzzle,level\nlost,easy\n{NINE},easy"),
            "line 2: the first column holds \"lost\"",
        ),
        (
            format!("puzzle,level\n#REF!,easy\n{NINE},easy"),
            "line 2: the first column holds \"#REF!\"",
        ),
        (
            format!("puzzle,solution\n,{NINE}"),
            "line 2: the first column is empty",
        ),
    ] {
        let error = read(&text).expect_err(&text);
        assert!(error.starts_with(expected), "{error}\n{text}");
    }
}

fn any_grid() -> impl Strategy<Value = Grid> {
    let digits =
        |size: Size| prop::collection::vec(prop_oneof![Just(0), 0..=size as u8], size.cell_count());
    let digits = prop::sample::select(Size::ALL.to_vec()).prop_flat_map(digits);
    digits.prop_map(|digits| Grid::from_digits(&digits).unwrap())
}

fn saved(grid: &Grid, form: usize) -> String {
    match form {
        0 => format!("{grid}\n"),
        1 => grid.draw(|cell| format!(" {} ", grid.symbol(cell))) + "\n",
        2 => rows(&grid.to_string(), "", "0"),
        3 => rows(&grid.to_string(), " ", "*"),
        _ => rows(&grid.to_string(), "\t", "x"),
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(512))]

    #[test]
    fn printing_and_reading_back_changes_nothing(
        grids in prop::collection::vec((any_grid(), 0..5usize), 1..5),
        between in prop::sample::select(vec!["", "\n", "Grid 12\n", "----\n"]),
    ) {
        let texts: Vec<String> = grids.iter().map(|(grid, form)| saved(grid, *form)).collect();
        let expected = grids.iter().map(|(grid, _)| grid.to_string()).collect();
        prop_assert_eq!(read(texts.join(between)), Ok(expected));
    }

    #[test]
    fn a_lost_row_is_an_error_before_any_shifted_puzzle(
        grid in any_grid(),
        form in 1..5usize,
        line: prop::sample::Index,
        between in prop::sample::select(vec!["\n", "Grid 12\n"]),
    ) {
        let whole = saved(&grid, form);
        let line = line.index(whole.lines().count());
        prop_assume!(!whole.lines().nth(line).unwrap().contains('-'));
        let text = [without_line(&whole, line), whole].join(between);
        prop_assert!(Puzzles::new(text.as_bytes(), &|| Ok(())).next_puzzle().is_err());
    }

    #[test]
    fn arbitrary_bytes_give_puzzles_or_an_error_with_a_line(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..300),
            "([0-4.,;\t |xT#ä-]{0,18}\n|,,,\n|[1.]{4}\n|1,,,\n){0,20}".prop_map(String::into_bytes),
        ],
    ) {
        match read(bytes) {
            Ok(puzzles) => prop_assert!(!puzzles.is_empty()),
            Err(error) => prop_assert!(error.starts_with("line "), "{}", error),
        }
    }
}
