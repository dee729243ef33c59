//! Scripts as people save them, and scripts that are wrong.

use predicates::str::{contains, ends_with};

use crate::*;

#[test]
fn a_script_gives_the_same_result_however_it_was_saved() {
    for (exercise, name) in [
        ("dice", "dice-2"),
        ("height", "height-1"),
        ("sudoku", "sudoku-mistakes"),
    ] {
        let script = transcript(&format!("{name}.in"));
        let mut saved = saved_in_every_way(&script);
        saved.push(format!("\n \n\t{}", script.replace('\n', " \n  ")).into());
        saved.push(format!("{script}ignored\n{}", "x".repeat(70_000)).into());
        for bytes in saved {
            run(exercise, bytes)
                .success()
                .stdout(transcript(&format!("{name}.out")));
        }
    }
}

#[test]
fn a_windows_1252_name_comes_out_as_utf8() {
    let script = transcript("dice-1.in").replace("Ville", "");
    run("dice", [b"P\xE4ivi", script.as_bytes()].concat())
        .success()
        .stdout(transcript("dice-1.out").replace("Ville", "Päivi"));
}

#[test]
fn an_answer_with_no_reply_stops_a_script() {
    for (exercise, script, error) in [
        (
            "height",
            "\n5.5\n4\n0\n",
            r#"line 2 holds "5.5", but should hold the feet as a whole number"#,
        ),
        (
            "height",
            "5\n\x1b[2J\n",
            r#"line 2 holds "\u{1b}[2J", but should hold the inches as a whole number"#,
        ),
        (
            "height",
            "5\n4\nei\n",
            r#"line 3 holds "ei", but should hold 1 to go on or 0 to stop"#,
        ),
        (
            "sudoku",
            "7\n3\n",
            r#"line 1 holds "7", but should hold a menu choice: 1, 2 or 3"#,
        ),
        (
            "sudoku",
            "1\nabc\n",
            r#"line 2 holds "abc", but should hold a box code from 1 to 6"#,
        ),
        (
            "sudoku",
            "1\n1\nx\n",
            r#"line 3 holds "x", but should hold a number from 1 to 4"#,
        ),
    ] {
        run(exercise, script)
            .code(1)
            .stderr(format!("exercises: {error}\n"));
    }
}

#[test]
fn a_script_cut_short_anywhere_keeps_its_output_and_says_what_is_missing() {
    for (exercise, name) in [
        ("dice", "dice-2"),
        ("height", "height-1"),
        ("sudoku", "sudoku-mistakes"),
    ] {
        let script = transcript(&format!("{name}.in"));
        let mut printed_before = 0;
        for kept in 0..script.lines().count() {
            let input: String = script.split_inclusive('\n').take(kept).collect();
            let result = run(exercise, input).code(1);
            let (output, error) = (stdout(&result), stderr(&result));
            assert!(transcript(&format!("{name}.out")).starts_with(&output));
            assert!(output.len() > printed_before);
            assert!(error.contains(&format!("ended early: line {} should hold ", kept + 1)));
            assert_eq!(error.lines().count(), 1);
            printed_before = output.len();
        }
    }
    run("dice", answers("A B 1,2")).stderr(contains("roll 2 of player 1"));
}

#[test]
fn an_overlong_line_is_refused_and_a_long_one_is_cut_in_the_error() {
    run("height", format!("5\n{}\n", "4".repeat(70_000)))
        .code(1)
        .stdout(ends_with("Anna pituuden tuumat (0-11).\n"))
        .stderr("exercises: line 2 is longer than 64 KiB\n");
    assert!(stderr(&run("height", "ä".repeat(9000)).code(1)).len() < 200);
}

#[test]
fn a_script_keeps_an_escape_code_in_a_name() {
    run(
        "dice",
        transcript("dice-1.in").replace("Ville", "\x1b[AVille"),
    )
    .success()
    .stdout(transcript("dice-1.out").replace("Ville", "\x1b[AVille"));
}
