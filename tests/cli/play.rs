//! `sudoku play`. A whole game is among the transcripts.

use predicates::str::{contains, ends_with};

use crate::puzzles::SMALL;
use crate::*;

const MOVES: &str = "1 2 2\n1 3 4\n2 1 3\n3 1 2\n3 4 4\n4 3 2\n";
/// Needs more than singles, locked candidates and pairs.
const BEYOND_PAIRS: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

#[test]
fn the_rating_counts_mistakes_and_hints_but_not_typos() {
    for (first, ending) in [
        (
            "r9c9 1\nwhat\n\n1 1 4\n1 2 5\nhelp\nboard\n",
            "Mistakes: 0. Hints: 0.\nExcellent!\n",
        ),
        ("1 2 1\nHINT\n", "Mistakes: 1. Hints: 1.\nGood!\n"),
        (
            "1 2 1\nR1C2 3\n1 2 4\nhint\nhint\n",
            "Mistakes: 3. Hints: 2.\nPoor!\n",
        ),
    ] {
        run(&format!("sudoku play {SMALL}"), format!("{first}{MOVES}"))
            .success()
            .stdout(ends_with(ending));
    }
}

#[test]
fn quitting_or_running_out_of_input_prints_the_command_that_resumes() {
    let too_long = "x".repeat(70_000);
    for (ending, status) in [("quit\n1 3 4\n", 0), ("", 0), (too_long.as_str(), 1)] {
        let result = run(
            &format!("sudoku play {SMALL}"),
            format!("r1c2 2\nr1c3 1\n{ending}"),
        );
        result
            .code(status)
            .stdout(ends_with("\nexercises sudoku play 12.3.412.13.43.1\n"));
    }
}

#[test]
fn the_default_is_an_easy_9x9_whose_shown_seed_replays_it() {
    let game = stdout(&run("sudoku play", "").success());
    let seed = game
        .lines()
        .next()
        .unwrap()
        .strip_prefix("A new easy 9x9, seed ")
        .unwrap();
    run(
        &format!("sudoku play --seed {}", seed.trim_end_matches('.')),
        "",
    )
    .stdout(game);
}

#[test]
fn a_hint_beyond_the_techniques_says_so_and_reveals_a_cell() {
    let solution = stdout(&run(&format!("sudoku solve {BEYOND_PAIRS}"), "").success());
    let game = stdout(
        &run(&format!("sudoku play {BEYOND_PAIRS}"), "hint\n".repeat(81))
            .success()
            .stdout(ends_with("Hints: 58.\nPoor!\n")),
    );
    let revealed = game
        .lines()
        .find(|line| line.contains("beyond singles"))
        .unwrap()
        .as_bytes();
    let cell = (revealed[1] - b'1') * 9 + (revealed[3] - b'1');
    assert_eq!(revealed[8], solution.as_bytes()[cell as usize]);
}

#[test]
fn a_file_is_played_from_its_first_puzzle() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{SMALL}\n{BEYOND_PAIRS}\n")).unwrap();
    let result = exercises("sudoku play")
        .arg(file.path())
        .write_stdin(MOVES)
        .assert();
    result
        .success()
        .stdout(ends_with("Excellent!\n"))
        .stderr(contains("several puzzles"));
}

#[test]
fn a_faulty_puzzle_is_not_played() {
    for (puzzle, cause) in [
        ("11..............", "clash 1"),
        ("1...............", "multiple r"),
    ] {
        run(&format!("sudoku play {puzzle}"), "")
            .code(1)
            .stdout("")
            .stderr(contains(cause));
    }
}

#[test]
#[cfg(unix)]
fn clues_and_entries_differ_at_a_terminal_with_or_without_colour() {
    use crate::terminal::{answer, at_terminal, rest};

    for (setting, row) in [
        ("", "r1 | \x1b[1m1\x1b[0m \x1b[7m\x1b[36m(2)\x1b[0m|"),
        ("NO_COLOR=1", "r1 | 1 (2)|"),
    ] {
        let mut session = at_terminal(&format!("{setting} exercises sudoku play {SMALL}"));
        answer(&mut session, "quit:", "r1c2 2");
        assert!(answer(&mut session, "quit:", "quit").contains(row));
        assert!(rest(session).ends_with("status 0\n"));
    }
}
