//! A teacher's own exercise.

use predicates::str::contains;

use super::*;

const SUMS: &str =
    "#!/bin/sh\nprintf 'Two numbers: '; read a; read b; echo \"Sum is $((a + b))\"\n";

fn sums() -> Desk {
    let desk = Desk::with("sums/small.in", "1\n2\n");
    desk.put("sums/small.out", "Two numbers: Sum is 3\n");
    desk.put("sums/negative.in", "1\n-5\n");
    desk.put_executable("sums/model", SUMS);
    desk
}

#[test]
fn the_model_answers_where_there_is_no_out_file() {
    let desk = sums();
    desk.put("class/aino/sums.sh", SUMS);
    desk.put("class/aino/other.sh", "true");
    desk.put(
        "class/eero",
        SUMS.replace("numbers: ", "Numbers\\n")
            .replace("b))", "b)).0"),
    );
    desk.put("class/onni", SUMS.replace("+ b", "+ ${b#-}"));
    let expected = [
        "aino,2,2,pass,",
        "eero,0,2,wrong-output,negative.in",
        "onni,1,2,wrong-output,negative.in",
    ];
    let result = desk.grade("sums/ class --format csv", &SH).code(1);
    assert_eq!(rows(&result), expected);
    result.stderr(contains("File: sums.sh. Also there: other.sh."));
    let lenient = rows(&desk.grade("sums class --format csv --lenient", &SH));
    assert_eq!(lenient[1..], ["eero,2,2,pass,", expected[2]]);
}

#[test]
fn a_script_arrives_and_replays_intact_however_it_was_saved() {
    let text = "\n  Päivi\t\\n \n\nlast\n";
    let desk = Desk::with("echo", "cat >\"$DESK/got\"; cat \"$DESK/got\"");
    desk.put("wrong", "cat; echo more");
    for saved in saved_in_every_way(text) {
        desk.put("copy/a.in", &saved);
        desk.put("copy/a.out", &saved);
        desk.grade("copy echo", &SH).success();
        assert_eq!(fs::read_to_string(desk.path("got")).unwrap(), text);
    }
    let feedback = stdout(&desk.grade("copy wrong", &SH).code(1));
    desk.replay(&feedback, "").stdout(format!("{text}more\n"));
}

#[test]
fn sudoku37_is_graded_from_its_pairs() {
    let desk = Desk::with("right", &format!("exec '{BINARY}' sudoku"));
    desk.put("wrong", format!("'{BINARY}' sudoku | sed s/Good/Poor/"));
    for name in ["help", "quit", "perfect", "mistakes"] {
        for kind in ["in", "out"] {
            desk.put(
                &format!("sudoku/{name}.{kind}"),
                transcript(&format!("sudoku-{name}.{kind}")),
            );
        }
    }
    for option in ["", "--strict", "--lenient"] {
        let result = desk.grade(
            &format!("sudoku right wrong --format csv --allow {BINARY} {option}"),
            &SH,
        );
        assert_eq!(
            rows(&result),
            ["right,4,4,pass,", "wrong,3,4,wrong-output,mistakes.in"]
        );
    }
}

#[test]
fn the_teachers_errors_name_the_file_and_grade_nobody() {
    for (change, error) in [
        ("rm sums/*.in", "sums holds no *.in"),
        ("rm sums/model", "sums/negative.in has no .out"),
        (
            "echo 'exit 3' >>sums/model",
            "sums/model fails on sums/negative.in",
        ),
        ("echo 'sleep 999' >>sums/model", "still running"),
        (
            "echo 4 >sums/small.out",
            "sums/small.out disagrees with sums/model on line 1",
        ),
        (
            "cp sums/model sums/first; mv sums/model sums/second",
            "sums/first, sums/second",
        ),
    ] {
        let desk = sums();
        desk.put("p", "echo >\"$DESK/ran\"");
        assert!(
            shell(change)
                .current_dir(&desk.0)
                .status()
                .unwrap()
                .success()
        );
        desk.grade("sums p --format csv", &SH)
            .code(2)
            .stdout("")
            .stderr(contains(error));
        assert!(!desk.path("ran").exists());
    }
}

#[test]
fn an_out_file_that_disagrees_with_the_reference_gets_a_warning() {
    let desk = Desk::with("p", &right("height"));
    desk.put("extra/a.in", transcript("height-1.in"));
    desk.put("extra/a.out", transcript("height-1.out"));
    desk.grade("height p --cases extra", &AWK)
        .success()
        .stderr("");
    desk.put(
        "extra/a.out",
        transcript("height-1.out").replace("190.5", "191"),
    );
    let warning = "warning: extra/a.out disagrees with the reference on line 8";
    desk.grade("height p --cases extra", &AWK)
        .success()
        .stderr(contains(warning));
}

#[test]
fn feedback_shows_each_answer_where_it_was_typed() {
    let desk = bank();
    desk.put("p", BANK.replace("balance + amount", "amount"));
    let expected = "\
The dialogue up to there (> marks typed input):
  > Name: Aino
    1) Deposit 0) Quit
  > Choice: 1
  > Amount: 50
    Balance: 50
    1) Deposit 0) Quit
  > Choice: 1
  > Amount: 7
";
    desk.grade("bank p", &SH)
        .stdout(contains(expected))
        .stdout(contains(
            "  expected: \"Balance: 57\"\n  got:      \"Balance: 7\"\n",
        ));
}

#[test]
fn the_input_is_shown_on_its_own_where_its_place_is_not_known() {
    let huge = "7\n".repeat(5000);
    let count = "#!/bin/sh\necho Counting; awk 'END { print NR }'\n";
    for (input, model, shown) in [
        ("7\n8\n", None, "The input:\n  > 7\n  > 8\n"),
        ("7\n8\n", Some(count), "The input:\n  > 7\n  > 8\n"),
        (
            &huge,
            Some(count),
            "  > 7\n    [and 4990 lines after these]\n",
        ),
    ] {
        let desk = Desk::with("count/a.in", input);
        match model {
            Some(model) => desk.put_executable("count/model", model),
            None => desk.put("count/a.out", "Counting\n2\n"),
        }
        desk.put("p", "echo Counting; echo 0");
        desk.grade("count p", &SH).stdout(contains(shown));
    }
}

#[test]
fn a_model_that_fails_at_a_terminal_changes_no_piped_mark() {
    let desk = bank();
    desk.put_executable(
        "bank/model",
        &BANK.replace("balance=0", "balance=0; [ ! -t 0 ] || exit 9"),
    );
    desk.put("p", BANK);
    desk.grade("bank p", &SH)
        .success()
        .stderr("Model: bank/model\nCases: 2\nGiven to every program: no files\n\n");
}
