//! `sudoku check`, `solve` and `generate`.

use std::fs;

use predicates::str::{contains, starts_with};

use crate::*;

const SOLUTION: &str =
    "456179238731482569982563471278946315593817642164325897317658924645291783829734156\n";
pub const SMALL: &str = "1..3.412.13.43.1";
const CLASHING: &str = "11..............";

#[test]
fn every_format_reads_the_same_alone_joined_and_however_saved() {
    let entries = fs::read_dir(fixture_path("puzzles/formats")).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert_eq!(paths.len(), 11);
    exercises("sudoku solve")
        .args(&paths)
        .assert()
        .success()
        .stdout(SOLUTION.repeat(11));

    let texts: Vec<String> = paths
        .iter()
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let pairs = texts
        .iter()
        .flat_map(|first| texts.iter().map(move |second| format!("{first}{second}")));
    let joined = pairs.collect::<String>().replace('\r', "");
    for bytes in saved_in_every_way(&joined) {
        run("sudoku solve", bytes)
            .success()
            .stdout(SOLUTION.repeat(2 * 11 * 11));
    }
}

#[test]
fn every_trap_gets_its_verdict() {
    let traps = fs::read_to_string(fixture_path("puzzles/traps.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = traps
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 8);
    for row in rows {
        run(&format!("sudoku check {}", row[1]), "")
            .code(i32::from(row[0] != "unique"))
            .stdout(starts_with(row[0]));
    }
}

#[test]
fn each_puzzle_gets_one_line_in_order() {
    // The fourth can swap its 1s and 2s; the fifth has nothing left for r1c3.
    let puzzles = format!("1234341221434321 {SMALL} {CLASHING} ..343412..434321 12....3...4.....");
    let faults = "clash 1 is in both r1c1 and r1c2\nmultiple r1c1 can be 1 or 2\nunsolvable\n";
    run(&format!("sudoku check {puzzles}"), "")
        .code(1)
        .stdout(format!("solved\nunique\n{faults}"));
    run("sudoku solve", answers(&puzzles))
        .code(1)
        .stdout(format!("1234341221434321\n1243341221344321\n{faults}"));
}

#[test]
fn an_error_names_its_source_and_keeps_the_lines_before_it() {
    run("sudoku check", format!("{SMALL}\n1..3\n.41\n{SMALL}\n"))
        .code(1)
        .stdout("unique\n")
        .stderr("exercises: stdin: line 3: this row has 3 cells, but line 2 has 4\n");
    run("sudoku solve no-such-file.txt", "")
        .code(1)
        .stderr(starts_with("exercises: \"no-such-file.txt\": "));
    run(&format!("sudoku solve {}", &SMALL[1..]), "")
        .code(1)
        .stderr(contains("but this has 15"));
}

#[test]
fn a_lost_or_extra_row_gives_no_verdict_on_shifted_rows() {
    let rows = fs::read_to_string(fixture_path("puzzles/formats/nine-lines.txt")).unwrap();
    for (text, verdicts, error) in [
        (format!("123456789\n{rows}"), "", "line 1: the 10 rows"),
        (
            format!("{rows}{}{rows}", &rows[10..]),
            "unique\n",
            "line 10: the 17 rows",
        ),
        (
            format!("{rows}{}", &rows[..40]),
            "unique\n",
            "line 13: the input ends after 4",
        ),
    ] {
        run("sudoku check", text)
            .code(1)
            .stdout(verdicts)
            .stderr(contains(error));
    }
    let faulty_then_sound = format!("{}{rows}", rows.replacen("4.", "44", 1));
    run("sudoku check", faulty_then_sound).stdout("clash 4 is in both r1c1 and r1c2\nunique\n");
}

#[test]
fn drawn_boards_read_back_in() {
    for size in [4, 6, 9] {
        let generate = format!("sudoku generate --size {size} --seed 5 --count 3");
        let [lines, boards] = ["", "--grid"]
            .map(|option| stdout(&run(&format!("{generate} {option}"), "").success()));
        assert!(boards.starts_with("+--"));
        let solutions = stdout(&run("sudoku solve", lines).success());
        assert_eq!(solutions.lines().count(), 3);
        let solved_boards = stdout(&run("sudoku solve --grid", boards).success());
        run("sudoku solve", solved_boards)
            .success()
            .stdout(solutions);
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_in_every_release() {
    let pinned = fs::read_to_string(fixture_path("puzzles/seeds.tsv")).unwrap();
    assert_eq!(pinned.lines().count(), 16);
    for (options, puzzles) in pinned.lines().map(|row| row.split_once('\t').unwrap()) {
        run(&format!("sudoku generate {options} --count 3"), "")
            .success()
            .stdout(answers(puzzles));
        let first = puzzles.split('\t').next().unwrap();
        run(&format!("sudoku play {options}"), "").stdout(contains(format!("play {first}\n")));
    }
}

#[test]
fn without_a_seed_two_runs_differ() {
    let [first, second] = [(); 2].map(|()| stdout(&run("sudoku generate", "").success()));
    assert_eq!(first.len(), 82);
    assert_ne!(first, second);
}

#[test]
fn impossible_requests_are_wrong_command_lines() {
    for command in ["generate", "play"] {
        run(&format!("sudoku {command} --size 4 --difficulty hard"), "")
            .code(2)
            .stderr(contains("no hard 4x4"));
    }
    for arguments in [
        "generate --size 5",
        "generate --count 0",
        "play x --seed 1",
        "--board never check",
    ] {
        run(&format!("sudoku {arguments}"), "").code(2).stdout("");
    }
}

#[test]
#[cfg(unix)]
fn each_verdict_arrives_before_the_next_puzzle_is_sent() {
    let steps = [
        (true, SMALL),
        (false, "unique"),
        (true, "1..3\n.412\n.13.\n43.1"),
        (false, "unique"),
    ];
    crate::pipes::converse("sudoku check", "\n", steps);
}

#[test]
#[cfg(unix)]
fn a_reader_that_leaves_is_quiet_and_hides_no_fault() {
    for (command, puzzle, status) in [
        ("generate --count 999999999", SMALL, 0),
        ("solve", SMALL, 0),
        ("solve", CLASHING, 1),
        ("check", SMALL, 1),
    ] {
        run_shell(&format!(
            "yes {puzzle} 2>/dev/null | {{ exercises sudoku {command}; echo $? >&2; }} | head -n 1"
        ))
        .stderr(format!("{status}\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in ["generate", "play", "check", "solve"] {
        run_shell(&format!(
            "echo {SMALL} | exercises sudoku {command} >/dev/full"
        ))
        .code(1)
        .stderr(starts_with("exercises: cannot write the output"));
    }
}

#[test]
fn each_easily_misread_file_is_read_whole_or_refused_at_its_line() {
    let expected = [
        ("after-a-key.txt", "unique unique unique", ""),
        ("first-row-with-a-word.txt", "", "line 1: 'e' is not a cell"),
        ("hash-puzzle-rating.txt", "unique unique", ""),
        ("labelled-rows.txt", "unique", "line 11: 'r' is not a cell"),
        (
            "letter-o-blanks.txt",
            "unique",
            "line 11: 'o' is not a cell",
        ),
        ("long-ids.csv", "unique unique unique unique", ""),
        ("solution-first.csv", "multiple solved clash", ""),
        (
            "spaced-with-a-word.txt",
            "unique",
            "line 2: 'e' is not a cell",
        ),
        (
            "tall-regions.txt",
            "",
            "line 1: the frame draws regions 3 rows tall",
        ),
        ("two-on-a-line.txt", "unique unique unique unique", ""),
    ];
    assert_read_as("puzzles/misread", &expected);
}

#[test]
fn each_damaged_file_gets_an_answer_for_every_grid_or_an_error() {
    let expected = [
        (
            "became-a-number.txt",
            "unique unique unique unique unique unique",
            "line 14: a spreadsheet has turned a grid into a number",
        ),
        (
            "lost-row.csv",
            "unique unique",
            "line 20: lines like this separate the other grids",
        ),
        ("row-strings.json", "unique", ""),
        (
            "short-after-a-word.txt",
            "",
            "line 1: a row has 4, 6 or 9 cells and a whole puzzle 16, 36 or 81, but this has 80",
        ),
        ("two-grids.json", "solved clash", ""),
        ("wrong-key.csv", "unique clash", ""),
    ];
    assert_read_as("puzzles/damaged", &expected);
}

#[test]
fn a_line_may_hold_a_whole_collection_but_has_a_limit() {
    let item = r#"{"id":7,"puzzle":"1..3.412.13.43.1","solution":"1243341221344321"}"#;
    let collection = format!("[{}]", [item; 2000].join(","));
    run("sudoku check", collection)
        .success()
        .stdout("unique\n".repeat(2000));
    run("sudoku check", "#".repeat((16 << 20) + 1))
        .code(1)
        .stderr(contains("line 1 is longer than 16384 KiB"));
}

/// Checks each file's verdicts, and its error if it has one.
fn assert_read_as(folder: &str, expected: &[(&str, &str, &str)]) {
    for &(name, verdicts, error) in expected {
        let result = run(
            "sudoku check",
            fs::read(fixture_path(folder).join(name)).unwrap(),
        );
        let output = stdout(&result);
        let words = output.lines().filter_map(|line| line.split(' ').next());
        assert!(words.eq(verdicts.split_whitespace()), "{name}: {output}");
        let has_error = stderr(&result)
            .lines()
            .any(|line| !line.starts_with("exercises: note: "));
        assert_eq!(has_error, !error.is_empty(), "{name}");
        result
            .code(i32::from(!error.is_empty() || verdicts.contains("clash")))
            .stderr(contains(error));
    }
}

#[test]
fn a_long_file_keeps_its_order_and_every_line_before_an_error() {
    let puzzles =
        stdout(&run("sudoku generate --seed 1 --count 30", "").success()) + CLASHING + "\n";
    let one_by_one: String = puzzles
        .lines()
        .map(|puzzle| stdout(&run("sudoku solve", puzzle)))
        .collect();
    run("sudoku solve", puzzles.repeat(50) + "1..3.412\n" + SMALL)
        .code(1)
        .stdout(one_by_one.repeat(50))
        .stderr(contains("line 1551: "));
}

#[test]
fn the_lines_passed_over_as_text_are_told_at_the_end() {
    let lost = ["Took 1.5e-05", "１．．３．４１２．１３．４３．１", "Grid 7"];
    for command in ["check", "solve"] {
        for line in lost {
            let text = format!("{SMALL}\n\n# A comment\n-----\n{line}\n{SMALL}\n");
            let result = run(&format!("sudoku {command}"), text)
                .success()
                .stderr("exercises: note: 1 line was passed over as text: line 5 of stdin\n");
            assert_eq!(stdout(&result).lines().count(), 2);
        }
    }
    run("sudoku check", format!("Easy\n{SMALL}\n").repeat(7)).stderr(contains(
        "7 lines were passed over as text: lines 1, 3, 5, 7, 9 of stdin, and 2 more\n",
    ));
    run("sudoku check", format!("# Easy\n{SMALL}\n")).stderr("");
}

#[test]
fn a_dash_is_a_blank_in_a_one_line_grid_and_a_rule_stays_a_rule() {
    let dotted = stdout(&run(
        "sudoku generate --seed 1 --count 3 --difficulty hard",
        "",
    )) + ".1..2...3.2.....\n";
    let solutions = stdout(&run("sudoku solve", dotted.clone()).success());
    let dashed = dotted.replace('.', "-");
    let rules = format!("{}\n{}\n", "-".repeat(16), "-".repeat(81));
    for file in [
        dashed.clone(),
        format!("{rules}{dashed}{rules}"),
        format!("puzzle,level\n{}", dashed.replace('\n', ",hard\n")),
    ] {
        run("sudoku solve", file)
            .success()
            .stdout(solutions.clone());
    }
    run(&format!("sudoku solve {dashed}"), "")
        .success()
        .stdout(solutions);
    run("sudoku check", rules).code(1).stdout("");
}
