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
fn undo_is_explained_and_costs_nothing() {
    run(&format!("sudoku play {SMALL}"), format!("undo\n{MOVES}"))
        .stdout(contains("A wrong number is never placed"))
        .stdout(ends_with("Mistakes: 0. Hints: 0.\nExcellent!\n"));
}

#[test]
fn the_drawn_board_is_read_with_the_players_numbers() {
    for size in [4, 6, 9] {
        let game = stdout(&run(
            &format!("sudoku play --seed 1 --size {size}"),
            "hint\nhint\n",
        ));
        let (_, position) = game.trim_end().rsplit_once(' ').unwrap();
        let board = game[game.rfind("\n    c1").unwrap()..].lines();
        let board =
            Vec::from_iter(board.filter(|line| line.starts_with(' ') || line.contains('|')))
                .join("\n");
        assert!(board.contains('('), "{board}");
        let solution = stdout(&run(&format!("sudoku solve {position}"), "").success());
        run("sudoku solve", board).success().stdout(solution);
    }
    let changed = "r1 | 1 (4)| .  3 |\nr2 | .  4 | 1  2 |\nr3 | .  1 | 3  . |\nr4 | 4  3 | .  1 |";
    run("sudoku check", changed).stdout(contains("clash 4"));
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

#[test]
fn notes_show_the_candidates_and_cost_nothing() {
    let notes = "
    c1 c2 c3  c4
   +-----+-------+
r1 |4  =1|34  234|
r2 |=2 34|134 134|";
    let game = run("sudoku play .1..2...3.2.....", "notes\n");
    assert!(stdout(&game).contains(notes), "{}", stdout(&game));
    run(
        &format!("sudoku play {SMALL}"),
        format!("notes\nh\n{MOVES}"),
    )
    .stdout(ends_with("Mistakes: 0. Hints: 1.\nExcellent!\n"));
}

#[test]
fn notes_stay_on_for_moves_and_hints_until_board() {
    let game = stdout(&run(
        "sudoku play .1..2...3.2.....",
        "n\nr1c1 4\nhint\nboard\nhint\n",
    ));
    let first_rows: Vec<&str> = game
        .lines()
        .filter(|line| line.starts_with("r1 |"))
        .collect();
    let has_notes: Vec<bool> = first_rows.iter().map(|row| row.contains("=1")).collect();
    assert_eq!(has_notes, [false, true, true, true, false, false]);
    assert_eq!(first_rows[2], "r1 |[4] =1|3   23 |");
}

#[test]
fn all_text_fits_80_columns_and_every_board_stays_with_its_prompt() {
    let triples = std::fs::read_to_string(fixture_path("puzzles/triples.txt")).unwrap();
    for puzzle in triples.lines().chain([BEYOND_PAIRS]) {
        let game = stdout(&run(
            &format!("sudoku play {puzzle}"),
            "help\nwhat\n".to_owned() + &"notes\nh\n".repeat(81),
        ));
        let mut since_board = 0;
        for line in game
            .lines()
            .skip_while(|line| !line.starts_with("That is not"))
            .skip(3)
        {
            since_board = if line.contains("c1 ") && line.ends_with("c9") {
                1
            } else {
                since_board + 1
            };
            assert!(!line.ends_with("quit:") || since_board < 24, "{game}");
        }
        assert!(
            game.ends_with("Poor!\n") && game.lines().all(|line| line.len() <= 80),
            "{game}"
        );
    }
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use crate::terminal::{answer, at_terminal, rest};

    const ROWS: &str = "4...7..3.\n7...82...\n...5....1\n....4....\n5..8.7.4.\n.6..2....\n.1.......\n6....17..\n8..734.5.";

    #[test]
    fn ctrl_c_prints_the_command_that_resumes() {
        let mut session = at_terminal(&format!("exercises sudoku play {SMALL}"));
        answer(&mut session, "quit:", "r1c2 2");
        session.exp_string("quit:").unwrap();
        session.send_control('c').unwrap();
        assert!(rest(session).ends_with("\nexercises sudoku play 12.3.412.13.43.1\nstatus 130\n"));
    }

    #[test]
    fn a_puzzle_is_typed_or_pasted_and_a_short_row_is_asked_again() {
        let (first_two, from_third) = ROWS.split_at(20);
        for (before, complaint, after) in [
            (
                format!("{first_two}...5...1"),
                "Row 3: it has 8 cells, not 9",
                from_third,
            ),
            (
                ROWS.replace("...5....1", "...5...1"),
                "Type row 3 again",
                &from_third[..9],
            ),
            ("4.....\n7...82...".to_owned(), "Row 1 has 6 cells", ROWS),
        ] {
            let mut session = at_terminal("exercises sudoku play -");
            answer(&mut session, "for a blank.", &before);
            answer(&mut session, complaint, after);
            answer(&mut session, "quit:", "quit");
            assert!(
                rest(session).ends_with(&format!("play {}\nstatus 0\n", ROWS.replace('\n', "")))
            );
        }
    }

    #[test]
    fn a_refused_row_of_a_paste_keeps_its_place_and_is_asked_for_afterwards() {
        let rows = Vec::from_iter(ROWS.lines());
        let mut trials = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            trials.push((index, row[1..].to_owned(), String::new()));
            trials.push((index, format!("{row}."), format!("r{} ", index + 1)));
        }
        trials.push((0, rows[0][..6].to_owned(), String::new()));
        for (index, damaged, number) in trials {
            let mut pasted = rows.clone();
            pasted[index] = &damaged;
            let mut session = at_terminal("exercises sudoku play -");
            answer(
                &mut session,
                "for a blank.",
                &format!("Puzzle 1234\n{}", pasted.join("\n")),
            );
            answer(
                &mut session,
                &format!("Type row {}", index + 1),
                &format!("{number}{}", rows[index]),
            );
            answer(&mut session, "help or quit:", "quit");
            let ending = format!("play {}\nstatus 0\n", rows.concat());
            assert!(rest(session).ends_with(&ending), "{damaged}");
        }
    }

    /// Quits the game that has started, and checks that it is of these rows.
    fn assert_plays(mut session: rexpect::session::PtySession, rows: &str) {
        answer(&mut session, "help or quit:", "quit");
        let (shown, ending) = (
            rest(session),
            format!("play {}\nstatus 0\n", rows.replace('\n', "")),
        );
        assert!(
            shown.ends_with(&ending) && !shown.contains("not a move"),
            "{shown}"
        );
    }

    fn with_cells(rows: &str, between: &str, blank: &str) -> Vec<String> {
        let cells = |row: &str| {
            Vec::from_iter(row.chars().map(|cell| cell.to_string().replace('.', blank)))
        };
        rows.lines().map(|row| cells(row).join(between)).collect()
    }

    #[test]
    fn rows_are_pasted_in_the_forms_that_a_file_may_have() {
        let with_a_blank_row = "1243\n....\n2134\n.321";
        for (rows, pasted) in [
            (ROWS, with_cells(ROWS, "\t", "").join("\n")),
            (ROWS, format!("board = [\n[{}],\n]", with_cells(ROWS, ", ", "0").join("],\n["))),
            (with_a_blank_row, with_cells(with_a_blank_row, "\t", "").join("\n")),
            (with_a_blank_row, with_a_blank_row.replace('.', "-")),
            ("1243\n.412\n.13.\n43.1", "c1 c2  c3 c4\nr1 | 1 (2)|(4) 3 |\nr2 | .  4 | 1  2 |\n+--+--+\nr3 | . 1 | 3 . |\nr4 | 4 3 | . 1 |".to_owned()),
        ] {
            let mut session = at_terminal("exercises sudoku play -");
            answer(&mut session, "for a blank.", &pasted);
            assert_plays(session, rows);
        }
    }

    #[test]
    fn a_last_row_with_no_line_end_keeps_its_place() {
        let mut session = at_terminal("exercises sudoku play -");
        session.exp_string("Row 1:").unwrap();
        session
            .send(&ROWS.replace("6....17..", "6...17.."))
            .unwrap();
        session.flush().unwrap();
        answer(&mut session, "First press Enter", "");
        answer(&mut session, "Row 8:", "6....17..");
        assert_plays(session, ROWS);
    }

    #[test]
    fn after_a_paste_that_is_all_refused_the_next_starts_at_row_1() {
        for (rows, blank) in [(ROWS, "?"), (ROWS, " "), ("1..3\n.412\n.13.\n43.1", "?")] {
            let mut session = at_terminal("exercises sudoku play -");
            answer(&mut session, "for a blank.", &rows.replace('.', blank));
            let said = answer(
                &mut session,
                "start again from row 1. Write . or 0 for each blank.",
                rows,
            );
            assert!(!said.contains("4 cells, not 4"), "{said}");
            assert_plays(session, rows);
        }
    }

    #[test]
    fn restart_starts_again_and_a_correction_is_shown_by_example() {
        let mut session = at_terminal("exercises sudoku play -");
        answer(&mut session, "for a blank.", "1..3\n.412\nrestart");
        answer(&mut session, "starts again at row 1.", ROWS);
        session.exp_string("as in: r1 4...7..3.").unwrap();
        assert_plays(session, ROWS);
    }

    #[test]
    fn a_clue_is_corrected_on_the_drawn_board_until_play_begins() {
        for first in ["r1c2 2", "hint", "r1c2 4"] {
            let mut session = at_terminal("exercises sudoku play -");
            answer(&mut session, "for a blank.", "1..3\n.412\n.13.\n43..");
            answer(&mut session, "help or quit:", "r4 43.");
            answer(
                &mut session,
                "Row 4 is unchanged: it has 3 cells",
                "r4 43.2",
            );
            answer(&mut session, "Correct a row", "r4 43.1");
            answer(&mut session, "help or quit:", "r3 213.");
            assert!(answer(&mut session, "help or quit:", first).contains("5 to go"));
            answer(&mut session, "help or quit:", "r3 .13.");
            answer(&mut session, "only before your first move", "quit");
            assert!(rest(session).contains("213"));
        }
    }

    #[test]
    fn a_row_that_clashes_is_asked_again_and_back_takes_one_back() {
        let mut session = at_terminal("exercises sudoku play -");
        answer(&mut session, "for a blank.", "1..1");
        answer(
            &mut session,
            "Row 1: 1 is in both r1c1 and r1c4, in the same row",
            "1..2",
        );
        session.send_line("back").unwrap();
        answer(&mut session, "Row 1 is taken back.", "1..3\n1412");
        answer(
            &mut session,
            "Row 2: 1 is in both r1c1 and r2c1, in the same column",
            ".412\n.13.\n43.1",
        );
        answer(&mut session, "quit:", "quit");
        assert!(rest(session).ends_with(&format!("play {SMALL}\nstatus 0\n")));
    }

    #[test]
    fn quit_stops_the_typing() {
        for typed in ["quit", "1..3\nQuit"] {
            let mut session = at_terminal("exercises sudoku play -");
            answer(&mut session, "for a blank.", typed);
            let shown = rest(session);
            assert!(
                shown.ends_with("\nstatus 0\n") && !shown.contains("to go"),
                "{shown}"
            );
            assert_eq!(shown.contains("are not kept"), typed != "quit");
        }
    }

    #[test]
    fn the_programs_own_board_pastes_cleanly() {
        let board = stdout(&run("sudoku generate --seed 1 --grid", ""));
        let mut session = at_terminal("exercises sudoku play -");
        answer(&mut session, "for a blank.", &board);
        answer(&mut session, "quit:", "quit");
        let shown = rest(session);
        assert!(
            shown.contains("To resume") && !shown.contains("not a move"),
            "{shown}"
        );
    }

    #[test]
    fn an_earlier_row_is_replaced_and_stays_so_after_back() {
        let mut session = at_terminal("exercises sudoku play -");
        answer(&mut session, "Row 1:", "1..3..");
        answer(&mut session, "Row 2:", "r1 2..3");
        answer(&mut session, "Row 1 is replaced.", "help");
        answer(&mut session, "take the last row back", "r4 43.1");
        answer(&mut session, "you have typed no such row.", ".412");
        answer(&mut session, "Row 3:", "R1 1..3");
        answer(&mut session, "Row 1 is replaced.", "r1 1..");
        answer(&mut session, "Row 1 is unchanged: it has 3 cells", "back");
        answer(&mut session, "Row 2 is taken back.", ".412\n.13.\n43.1");
        answer(&mut session, "help or quit:", "quit");
        assert!(rest(session).ends_with(&format!("play {SMALL}\nstatus 0\n")));
    }

    #[test]
    fn a_clash_names_both_rows() {
        let mut session = at_terminal("exercises sudoku play -");
        answer(&mut session, "Row 1:", "4..3\n..12\n.13.\n43.1");
        session
            .exp_string("Row 4: 4 is in both r1c1 and r4c1")
            .unwrap();
        answer(
            &mut session,
            "If row 1 is wrong",
            "r1 1..3\nr2 .412\nr4 43.1",
        );
        answer(&mut session, "help or quit:", "quit");
        assert!(rest(session).ends_with(&format!("play {SMALL}\nstatus 0\n")));
    }

    #[test]
    fn a_faulty_puzzle_is_drawn_and_waits_for_corrected_rows() {
        let mut session = at_terminal("exercises sudoku play -");
        answer(&mut session, "for a blank.", "1..2\n....\n....\n....");
        let shown = answer(&mut session, "has several solutions", "1..3");
        assert!(shown.contains("r1 | 1  . | .  2 |"), "{shown}");
        answer(&mut session, "Start with the row's number", "r2 .412");
        answer(&mut session, "2 is in both r1c4 and r2c4.", "r1 1..3");
        answer(&mut session, "several solutions", "r4 43.1");
        answer(&mut session, "help or quit:", "quit");
        assert!(rest(session).ends_with("play 1..3.412....43.1\nstatus 0\n"));
    }

    #[test]
    fn leaving_a_faulty_puzzle_prints_the_command_that_resumes_it() {
        for (keys, status) in [("quit\n", 0), ("\x04", 0), ("\x03", 130)] {
            let mut session = at_terminal("exercises sudoku play 12....3....4....");
            session.exp_string("or quit:").unwrap();
            session.send(keys).unwrap();
            session.flush().unwrap();
            let ending = format!("\nexercises sudoku play 12....3....4....\nstatus {status}\n");
            assert!(rest(session).ends_with(&ending));
        }
    }
}
