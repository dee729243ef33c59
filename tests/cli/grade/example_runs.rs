//! `--transcript`: each case as a person would see it.

use predicates::str::contains;

use super::*;

fn shown(model: &str, input: &str) -> String {
    let desk = Desk::with("own/a.in", input);
    desk.put_executable("own/model", &format!("#!/bin/sh\n{model}\n"));
    let shown = stdout(&desk.grade("own --transcript", &[]).success());
    shown.strip_prefix("--- a.in\n").unwrap().to_owned()
}

#[test]
fn each_case_has_its_name_and_its_screen_and_nothing_is_graded() {
    let desk = bank();
    desk.put("bank/deposit.in", "Aino\n1\n50\n0\nnever read\n");
    desk.put("p", "echo >\"$DESK/ran\"");
    let expected = "\
--- deposit.in
Name: Aino
1) Deposit 0) Quit
Choice: 1
Amount: 50
Balance: 50
1) Deposit 0) Quit
Choice: 0
Bye, Aino!

--- quit.in
Name: Eero
1) Deposit 0) Quit
Choice: 0
Bye, Eero!
";
    desk.grade("bank --transcript", &SH)
        .success()
        .stdout(expected);
    for option in ["--transcript", "--list"] {
        desk.grade(&format!("bank p {option}"), &SH)
            .code(2)
            .stdout("")
            .stderr(predicates::str::contains("Leave out p "));
    }
    assert!(!desk.path("ran").exists());
}

#[test]
fn empty_answers_and_several_to_one_prompt_stand_where_they_are_typed() {
    let model =
        "printf 'Title: '; read t; echo Numbers:; read a; read b; read c; echo \"[$t] $a$b$c\"";
    assert_eq!(
        shown(model, "\n1\n\n3\n"),
        "Title:\nNumbers:\n1\n\n3\n[] 13\n"
    );
}

#[test]
fn a_model_may_pause_or_read_to_the_end() {
    let slow = "sleep 0.3; printf 'A: '; read a; sleep 0.3; printf 'B: '; read b; echo Done";
    assert_eq!(shown(slow, "1\n\n"), "A: 1\nB:\nDone\n");
    assert_eq!(shown("echo Words:; sort", "b\na\n"), "Words:\nb\na\na\nb\n");
}

#[test]
fn a_handout_has_its_published_run() {
    let published = transcript("height-1.transcript");
    let screen: Vec<&str> = published
        .lines()
        .filter(|line| !line.starts_with('['))
        .collect();
    let expected = format!("--- handout-run-1\n{}\n\n", screen.join("\n"));
    run("grade height --transcript", "")
        .success()
        .stdout(contains(expected));
}

#[test]
fn without_a_model_it_says_that_it_needs_one() {
    let desk = Desk::with("own/a.in", "1\n");
    desk.put("own/a.out", "1\n");
    desk.grade("own --transcript", &[])
        .code(2)
        .stdout("")
        .stderr(contains("needs a model"));
}
