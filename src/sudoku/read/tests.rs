//! Files as people save them.

mod damage;
mod forms;
mod promise;

use proptest::prelude::*;

use super::*;

const NINE: &str =
    "4...7..3.7...82......5....1....4....5..8.7.4..6..2.....1.......6....17..8..734.5.";
const SIX: &str = "....133.14...1..3..321.51.3...2.63.1";
const FOUR: &str = "1..3.412.13.43.1";
const SOLVED: &str = "1243341221344321";

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let mut puzzles = Puzzles::new(bytes.as_ref(), &|| Ok(()));
    let all = std::iter::from_fn(|| puzzles.next_puzzle(|_| {}).transpose());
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
fn each_grid_on_a_line_is_read_unless_it_solves_its_neighbour() {
    let (clashing, other) = ("1243341221344322", "2143341212344321");
    for (line, expected) in [
        (format!("{FOUR},{SOLVED}"), vec![FOUR]),
        (format!("{FOUR},{clashing}"), vec![FOUR, clashing]),
        (format!("{other},{FOUR}"), vec![other, FOUR]),
        (
            format!("{SOLVED} {FOUR} {NINE} {SIX}"),
            vec![FOUR, NINE, SIX],
        ),
        (
            format!("1000000000000001,{NINE},1.5e-05,4.56E+80"),
            vec![NINE],
        ),
        (
            format!("id,time\n1 of 2,1.5e-05\nOf 6.67e+21 grids:\n{NINE}"),
            vec![NINE],
        ),
    ] {
        assert_eq!(
            read(&line),
            Ok(expected.iter().map(|grid| grid.to_string()).collect()),
            "{line}"
        );
    }
}

#[test]
fn a_list_as_python_prints_it_is_a_puzzle() {
    let list = |puzzle: &str| {
        format!(
            "[{}]",
            rows(puzzle, ", ", "0").trim_end().replace('\n', ", ")
        )
    };
    assert_eq!(read(list(NINE)).unwrap(), [NINE]);
    let table = format!(
        "id,solution,puzzle\n1,\"{}\",\"{}\"\n",
        list(SOLVED),
        list(FOUR)
    );
    assert_eq!(read(table).unwrap(), [FOUR]);
    assert!(read(list(NINE).replacen("4, ", "", 1)).is_err());

    let others: Vec<u32> = (0..90).collect();
    for puzzle in [FOUR, NINE] {
        for written in [list(puzzle), puzzle.to_owned()] {
            assert_eq!(
                read(format!("\"{others:?}\",\"{written}\"")).unwrap(),
                [puzzle]
            );
            assert_eq!(
                read(format!("\"{written}\",\"{others:?}\"")).unwrap(),
                [puzzle]
            );
        }
    }
    let with_a_comma_lost = list(NINE).replacen(", ", "", 1);
    assert!(read(format!("\"{with_a_comma_lost}\",\"{}\"", list(SOLVED))).is_err());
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
