//! Damaged files: an error at the line, and never a lost or shifted puzzle.

use std::ops::RangeInclusive;

use super::*;
use crate::rng::Rng;
use crate::sudoku::generate::{Difficulty, Generator};

fn without_line(text: &str, index: usize) -> String {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    lines.remove(index);
    lines.concat()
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
            format!("{NINE},{}", &NINE[1..]),
            "line 1: a row has 4, 6 or 9 cells",
        ),
        (
            format!("{} {FOUR}", &FOUR[1..]),
            "line 1: a row has 4, 6 or 9 cells",
        ),
        (
            format!("{NINE} {}", NINE.replace('1', "l")),
            "line 1: a row has 4, 6 or 9 cells",
        ),
        (
            format!("{NINE}\n6,03E+80"),
            "line 2: a spreadsheet has turned a grid into a number",
        ),
        (
            format!("1.0034e+015,{SOLVED}"),
            "line 1: a spreadsheet has turned a grid into a number",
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

proptest! {
    #![proptest_config(crate::seeded::cases(512))]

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
        let first = Puzzles::new(text.as_bytes(), &|| Ok(())).next_puzzle(|_| {});
        prop_assert!(first.is_err());
    }
}

/// The ways in which one line of a puzzle goes wrong. `cell` picks one of its cells.
fn damaged(line: &str, kind: usize, cell: usize) -> String {
    let cells: Vec<usize> = line
        .match_indices(symbols::is_cell)
        .map(|(at, _)| at)
        .collect();
    let at = cells[cell % cells.len()];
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

const DAMAGED_FILES: usize = 3000;

/// Three puzzles, of which one has one or all of its lines damaged.
struct DamagedFile {
    text: String,
    puzzles: [Grid; 3],
    /// The lines of the damaged puzzle, from 1.
    damaged_lines: RangeInclusive<usize>,
}

/// `None` where the damage only makes another valid file.
fn damaged_file(rng: &mut Rng) -> Option<DamagedFile> {
    let size = Size::ALL[rng.below(3)];
    let (form, victim, kind) = (rng.below(5), rng.below(3), rng.below(13));
    let is_everywhere = rng.below(2) == 0;
    let between = ["", "\n", "Grid 12\n"][rng.below(3)];
    let empties_a_spreadsheet_cell = (kind, form) == (0, 4);
    let repeats_whole_puzzles = kind == 12 && (form == 0 || is_everywhere);
    if empties_a_spreadsheet_cell || repeats_whole_puzzles {
        return None;
    }

    let mut generator = Generator::new(size, Difficulty::Easy, rng.below(1000) as u64).unwrap();
    let puzzles = [(); 3].map(|()| generator.next_puzzle().unwrap());
    let mut texts = puzzles.map(|puzzle| saved(&puzzle, form));
    let mut lines: Vec<String> = texts[victim].lines().map(String::from).collect();
    let mut rows: Vec<&mut String> = lines
        .iter_mut()
        .filter(|line| !line.contains('-'))
        .collect();
    if !is_everywhere {
        rows = vec![rows.swap_remove(rng.below(rows.len()))];
    }
    let cell = rng.below(size.cell_count());
    for row in rows {
        *row = damaged(row, kind, cell);
    }
    texts[victim] = lines.join("\n") + "\n";

    let before: String = texts[..victim]
        .iter()
        .map(|text| format!("{text}{between}"))
        .collect();
    let lines_before = before.lines().count();
    Some(DamagedFile {
        text: texts.join(between),
        puzzles,
        damaged_lines: lines_before + 1..=lines_before + texts[victim].lines().count(),
    })
}

/// Whether the file was refused. It must be read whole, or refused at the damaged puzzle.
fn check(file: &DamagedFile) -> bool {
    let text = &file.text;
    let mut reader = Puzzles::new(text.as_bytes(), &|| Ok(()));
    for due in 0..=file.puzzles.len() {
        let error = match reader.next_puzzle(|_| {}) {
            Ok(read) => {
                assert_eq!(read.as_ref(), file.puzzles.get(due), "{text}");
                continue;
            }
            Err(error) => error.to_string(),
        };
        // A row too many could be anywhere in a run of puzzles, so that error names a range.
        let first = number_after("line ", &error).unwrap();
        let last = number_after("from here to line ", &error).unwrap_or(first);
        assert!(
            (first..=last).any(|line| file.damaged_lines.contains(&line)),
            "{error}\n{text}"
        );
        return true;
    }
    false
}

fn number_after(words: &str, error: &str) -> Option<usize> {
    let (_, rest) = error.split_once(words)?;
    rest.split([':', ' ']).next()?.parse().ok()
}

#[test]
fn damage_to_one_puzzle_never_loses_or_shifts_one() {
    let mut rng = Rng::new(37);
    let (mut skipped, mut refused) = (0, 0);
    for _ in 0..DAMAGED_FILES {
        match damaged_file(&mut rng) {
            Some(file) => refused += usize::from(check(&file)),
            None => skipped += 1,
        }
    }
    // The two kinds that are skipped are 4 in 65 of all.
    assert!(skipped < DAMAGED_FILES / 12, "{skipped} skipped");
    assert!(refused > DAMAGED_FILES / 2, "{refused} refused");
}
