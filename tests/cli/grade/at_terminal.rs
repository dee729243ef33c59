//! `--terminal`: every case is typed, and the screen is judged turn by turn.

use predicates::str::contains;

use super::*;
use crate::terminal::{at_terminal, rest};

fn row(program: &str, options: &str) -> String {
    let desk = bank();
    desk.put("p", program);
    rows(&desk.grade(&format!("bank p --format csv {options}"), &SH)).remove(0)
}

fn changed(from: &str, to: &str) -> String {
    assert!(BANK.contains(from), "{from}");
    BANK.replace(from, to)
}

#[test]
fn a_program_that_loses_piped_input_passes_with_the_flag_and_without_it() {
    // Like a buffered reader, `dd` takes all that a pipe holds, but one line from a terminal.
    let greedy = changed(
        "read name",
        "name=$(dd bs=999 count=1 2>/dev/null | sed 1q)",
    )
    .replace("read choice;", "read choice || exit;");
    assert_eq!(row(&greedy, "--terminal"), "p,2,2,pass,");
    let desk = bank();
    desk.put("p", greedy);
    desk.grade("bank p", &SH)
        .success()
        .stdout(contains("typed at a terminal"));
}

#[test]
fn order_is_checked_only_with_the_flag_and_a_model() {
    let late = changed(
        "printf 'Amount: '; read amount",
        "read amount; printf 'Amount: '",
    );
    let early = changed(
        "read name",
        "printf '1) Deposit 0) Quit\\n'; read name; menu=shown",
    )
    .replace(
        "while printf '1) Deposit 0) Quit\\n",
        "while [ $menu ] || echo '1) Deposit 0) Quit'; menu=; printf '",
    );
    if SEES_READS {
        assert_eq!(row(&late, "--terminal"), "p,1,2,wrong-order,deposit.in");
        assert_eq!(row(&early, "--terminal"), "p,0,2,wrong-order,deposit.in");
    }
    for options in ["", "--terminal --any-order"] {
        assert_eq!(row(&late, options), "p,2,2,pass,");
        assert_eq!(row(&early, options), "p,2,2,pass,");
    }
    let desk = Desk::with("name/a.in", "Aino\n");
    desk.put("name/a.out", "Name: Aino\n");
    desk.put("p", "read name; echo \"Name: $name\"");
    desk.grade("name p --terminal", &SH)
        .success()
        .stderr(contains("The order is not checked in 1 case"));
}

#[test]
fn white_space_may_fall_on_either_side_of_an_answer() {
    let moved = changed(
        "printf 'Amount: '; read amount",
        "printf 'Amount:'; read amount; printf ' '",
    );
    assert_eq!(row(&moved, "--terminal"), "p,2,2,pass,");
}

#[test]
fn the_text_is_judged_as_in_a_pipe() {
    let slip = changed("Choice", "CHOICE");
    for (program, options, expected) in [
        (BANK.to_owned(), "--strict", "p,2,2,pass,"),
        (slip.clone(), "", "p,0,2,wrong-output,deposit.in"),
        (slip, "--lenient", "p,2,2,pass,"),
        (
            changed("+ amount", "- amount"),
            "",
            "p,1,2,wrong-output,deposit.in",
        ),
        (format!("{BANK}exit 3"), "", "p,0,2,crash,deposit.in"),
        (format!("{BANK}yes"), "", "p,0,2,too-much-output,deposit.in"),
        (
            format!("{BANK}sleep 999"),
            "--timeout 1",
            "p,0,2,timeout,deposit.in",
        ),
    ] {
        assert_eq!(row(&program, &format!("--terminal {options}")), expected);
    }
}

#[test]
fn a_pause_before_a_question_does_no_harm() {
    let slow = changed("printf 'Amount: '", "sleep 0.2; printf 'Amount: '");
    assert_eq!(row(&slow, "--terminal"), "p,2,2,pass,");
}

#[test]
fn a_program_that_reads_in_the_background_gets_each_answer_after_its_question() {
    let slow = changed("printf 'Amount: '", "sleep 0.2; printf 'Amount: '");
    let desk = bank();
    desk.put("slow", slow);
    desk.put("p", "cat | sh \"$DESK/slow\"");
    desk.grade("bank p --terminal", &SH).success();
}

#[test]
fn a_handout_can_be_played_whole() {
    for exercise in ["dice", "height"] {
        let desk = Desk::with("p", &format!("exec '{BINARY}' {exercise} 2>/dev/null"));
        desk.grade(
            &format!("{exercise} p --terminal --strict --allow {BINARY}"),
            &SH,
        )
        .success();
    }
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable")))] // Elsewhere, each answer waits for silence.
fn no_answer_among_thousands_is_typed_too_soon() {
    let desk = Desk::with("p", &format!("exec '{BINARY}' height"));
    desk.put("extra/long.in", "5\n7\n1\n".repeat(4000) + "5\n7\n0\n");
    desk.grade(
        &format!("height p --terminal --cases extra --allow {BINARY}"),
        &SH,
    )
    .success();
}

#[test]
fn a_case_that_a_terminal_cannot_carry_is_the_teachers_error() {
    for (name, cause) in [
        ("x".repeat(5000), "line 1 is longer"),
        ("a\x03b".to_owned(), "line 1 holds a control"),
    ] {
        let desk = bank();
        desk.put("bank/odd.in", format!("{name}\n0\n"));
        desk.put("p", BANK);
        desk.grade("bank p", &SH).success();
        desk.grade("bank p --terminal", &SH)
            .code(2)
            .stdout("")
            .stderr(contains(format!(
                "bank/odd.in cannot be typed at a terminal: {cause}"
            )));
    }
}

#[test]
fn a_model_that_starts_slowly_fails_no_right_program() {
    for pause in ["0.07", "0.2"] {
        let desk = bank();
        desk.put_executable(
            "bank/model",
            &changed("printf 'Name", &format!("sleep {pause}; printf 'Name")),
        );
        desk.put("p", BANK);
        let told = stderr(&desk.grade("bank p --terminal", &SH).success());
        assert_eq!(
            told.contains("The order is not checked in 2 cases"),
            !SEES_READS,
            "{told}"
        );
    }
}

#[test]
fn a_program_that_asks_at_the_teachers_own_terminal_is_not_graded() {
    let desk = bank();
    desk.put("p", format!("read secret </dev/tty\n{BANK}"));
    let folder = desk.0.path().display();
    let command =
        format!("cd '{folder}'; exercises grade bank p --run 'sh {{}}' --timeout 999 --unconfined");
    let screen = rest(at_terminal(&command));
    assert!(
        screen.contains("asks at your own terminal")
            && screen.contains("--terminal")
            && screen.ends_with("status 2\n"),
        "{screen}"
    );
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable")))]
fn a_program_that_reads_the_terminal_itself_passes_at_one() {
    let desk = bank();
    desk.put("p", format!("exec </dev/tty >/dev/tty\n{BANK}"));
    desk.grade("bank p --terminal", &SH).success();

    let folder = desk.0.path().display();
    let piped = run_shell(&format!(
        "cd '{folder}'; setsid -w exercises grade bank p --run 'sh {{}}'"
    ));
    assert!(stdout(&piped.success()).contains("typed at a terminal"));
}
