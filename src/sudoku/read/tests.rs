use proptest::prelude::*;

use super::*;
use crate::sudoku::generate::{Difficulty, Generator};

const NINE: &str =
    "4...7..3.7...82......5....1....4....5..8.7.4..6..2.....1.......6....17..8..734.5.";
const SIX: &str = "....133.14...1..3..321.51.3...2.63.1";
const FOUR: &str = "1..3.412.13.43.1";
const SOLVED: &str = "1243341221344321";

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
        "Generated 2026-12-25 10:30:00",
        "Name: ________________",
        "**** Easy ****",
        "Seed 1234567890123456",
        "Stats: 12.5 33.1 1024 2048",
        "sudoku_20261225_0001.txt",
        "AA 1234",
        "c1 c2 c3 c4",
        "Date: 2026-12-25\nRating: 3.45\nSeed: 123456\nTime: 0.123",
    ] {
        for puzzle in [FOUR, NINE] {
            let text = format!("{title}\n{}", plain(puzzle)).repeat(2);
            assert_eq!(read(text), Ok(vec![puzzle.into(); 2]), "{title}");
        }
    }
    assert_eq!(read(format!("2026\n{}", plain(NINE))).unwrap(), [NINE]);
}

#[test]
fn a_one_line_puzzle_is_read_wherever_it_stands() {
    for line in [
        "00f3a9c1b7e1 @  3.4",
        "9876543210987654,@",
        "#12 @",
        "Easy: @",
        "https://example.org/play?id=7&s=@#top",
        "[\n{\"id\": 1, \"grid\": \"@\"},\n{\"level\": 2, \"by\": null}\n]",
        "<?xml version=\"1.0\"?>\n<games>\n<game id=\"1\" data=\"@\"/>\n</games>",
    ] {
        for puzzle in [FOUR, SIX, NINE] {
            assert_eq!(read(line.replace('@', puzzle)).unwrap(), [puzzle], "{line}");
        }
    }
    assert_eq!(
        read(format!("solution,puzzle\n{SOLVED},{FOUR}")).unwrap(),
        [FOUR]
    );
}

#[test]
fn numbered_columns_are_a_header() {
    for (first, prefix) in [(0, ""), (1, ""), (1, "c"), (0, "cell_")] {
        let header = |count| {
            (first..first + count)
                .map(|n| format!("{prefix}{n}"))
                .collect::<Vec<_>>()
                .join(",")
        };
        let sheet = rows(NINE, ",", "0");
        let one_line = sheet.trim_end().replace('\n', ",");
        assert_eq!(read(format!("{}\n{one_line}", header(81))).unwrap(), [NINE]);
        assert_eq!(read(format!("{}\n{sheet}", header(9))).unwrap(), [NINE]);
    }
    let starts_in_order = "1234341221434321";
    assert_eq!(
        read(rows(starts_in_order, ",", "")).unwrap(),
        [starts_in_order]
    );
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
            format!("{FOUR},{}", FOUR.replace('1', ".")),
            "line 1: a line can hold only one puzzle",
        ),
        (
            format!("{},{SOLVED}", &FOUR[1..]),
            "line 1: a row has 4, 6 or 9 cells",
        ),
        (
            format!("1000000000000001,{}", &NINE[1..]),
            "line 1: a row has 4, 6 or 9 cells",
        ),
        (
            rows(SIX, "", ".")
                .lines()
                .map(|row| format!("{}|{}|{}\n", &row[..2], &row[2..4], &row[4..]))
                .collect(),
            "line 1: the frame draws regions 3 rows tall",
        ),
        (
            format!("puzzle,level\n{},1", &NINE[1..]),
            "line 2: a row has 4, 6 or 9 cells",
        ),
        (
            format!("sudoku,{NINE}\nsudoku,{}", &NINE[1..]),
            "line 2: a row has 4, 6 or 9 cells",
        ),
        (
            format!("puzzle,level\nlost,easy\n{NINE},easy"),
            "line 2: column 1 holds \"lost\"",
        ),
        (
            format!("puzzle,level\n#REF!,easy\n{NINE},easy"),
            "line 2: column 1 holds \"#REF!\"",
        ),
        (
            format!("puzzle,solution\n,{SOLVED}"),
            "line 2: column 1 holds \"\"",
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

/// The ways in which one line of a puzzle goes wrong. `at` picks one of its cells.
fn damaged(line: &str, kind: usize, at: prop::sample::Index) -> String {
    let cells: Vec<usize> = line
        .match_indices(symbols::is_cell)
        .map(|(at, _)| at)
        .collect();
    let at = cells[at.index(cells.len())];
    let (before, after) = (&line[..at], &line[at + 1..]);
    match kind {
        0 => format!("{before}{after}"),
        1 => format!("{before}1{}", &line[at..]),
        2 => format!("{before}l{after}"),
        3 => format!("{before}?{after}"),
        4 => format!("{before}NaN{after}"),
        5 => line.replace(['.', '0', '*', 'x'], "o"),
        6 => line.replace(['.', '0', '*', 'x'], "-"),
        7 => format!("row1 {line}"),
        8 => format!("Row A: {line}"),
        9 => format!("puzzle={line}"),
        10 => format!("{line} easy"),
        11 => format!("[{line}],"),
        _ => format!("{line}\n{line}"),
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(3000))]

    #[test]
    fn damage_to_one_puzzle_never_loses_or_shifts_one(
        size in prop::sample::select(Size::ALL.to_vec()),
        (seed, form, victim, kind) in (0..1000u64, 0..5usize, 0..3usize, 0..13usize),
        (is_everywhere, line, at) in any::<(bool, prop::sample::Index, prop::sample::Index)>(),
        between in prop::sample::select(vec!["", "\n", "Grid 12\n"]),
    ) {
        let mut generator = Generator::new(size, Difficulty::Easy, seed).unwrap();
        let grids = [(); 3].map(|()| generator.next_puzzle().unwrap());
        let mut texts = grids.map(|grid| saved(&grid, form));
        let mut lines: Vec<String> = texts[victim].lines().map(String::from).collect();
        let mut rows: Vec<&mut String> = lines.iter_mut().filter(|line| !line.contains('-')).collect();
        // A whole puzzle twice over, or an emptied spreadsheet cell, is just another valid file.
        if (kind, form) == (0, 4) || (kind == 12 && (form == 0 || is_everywhere)) {
            return Ok(());
        }
        if !is_everywhere {
            rows = vec![rows.swap_remove(line.index(rows.len()))];
        }
        for row in rows {
            *row = damaged(row, kind, at);
        }
        texts[victim] = lines.join("\n") + "\n";

        let text = texts.join(between);
        let mut puzzles = Puzzles::new(text.as_bytes(), &|| Ok(()));
        for grid in grids {
            match puzzles.next_puzzle() {
                Ok(read) => prop_assert!(read == Some(grid), "{:?}\n{}", read.map(|read| read.to_string()), text),
                Err(error) => {
                    prop_assert!(error.to_string().starts_with("line "));
                    return Ok(());
                }
            }
        }
        prop_assert!(!matches!(puzzles.next_puzzle(), Ok(Some(_))), "{}", text);
    }
}
