//! Hidden cases, a case's own files, and a case of arguments alone.

use predicates::str::contains;

use super::*;

const SNOOPS: &str = "read word; echo $word \"$@\"; find . -type f -exec cat {} +; echo $word >&2";

#[test]
fn a_student_sees_only_the_name_and_the_verdict_of_a_hidden_case() {
    let desk = Desk::with("own/open.in", "one\n");
    desk.put("own/hidden/last.in", "secret\n");
    desk.put("own/hidden/last.args", "secretly");
    desk.put("own/hidden/last.files/data", "secrets\n");
    desk.put("own/hidden/notes.txt", "secretive\n");
    desk.put_executable("own/model", "#!/bin/sh\nread word; echo Got $word");
    desk.put("class/right", "read word; echo Got $word");
    desk.put(
        "class/slips",
        "read word; [ $word = one ] && echo Got one || echo got $word",
    );
    desk.put("class/snoops", SNOOPS);
    for option in ["", "--terminal", "--any-wording"] {
        let mut seen = stdout(&desk.grade(
            &format!("own class --format json --out results {option}"),
            &SH,
        ));
        for student in ["slips", "snoops"] {
            let alone = desk.grade(&format!("own class/{student} {option}"), &SH);
            seen += &(stdout(&alone) + &stderr(&alone));
            seen += &noted(&desk, &format!("results/feedback/{student}/feedback.txt")).join("\n");
        }
        assert!(
            !seen.contains("secret") && seen.contains("hidden/last.in"),
            "{seen}"
        );
    }
    let result = desk.grade("own class --format csv --out results", &SH);
    assert_eq!(
        rows(&result)[..2],
        ["right,2,2,pass,", "slips,1,2,wrong-output,hidden/last.in"]
    );
    let overview = noted(&desk, "results/overview.txt").join("\n");
    assert!(
        overview.contains("Input: secret  Arguments: secretly")
            && overview.contains("\"got secret\""),
        "{overview}"
    );
    desk.grade("own --transcript", &[])
        .stdout("--- open.in\none\nGot one\n");
}

#[test]
fn a_cases_own_files_are_given_in_that_case_alone_and_over_the_others() {
    let desk = Desk::with("own/data", "usual\n");
    for (name, text) in [
        ("a.args", "data"),
        ("a.out", "usual\n"),
        ("b.args", "data more/list.in"),
        ("b.files/data", "own\n"),
        ("b.files/more/list.in", "listed\n"),
        ("b.out", "own\nlisted\n"),
    ] {
        desk.put(&format!("own/{name}"), text);
    }
    desk.put(
        "class/aino/src/own.sh",
        "cat \"$@\" -; [ ! -e b.files ] && { [ $2 ] || [ ! -e more ]; }",
    );
    let result = desk.grade("own class --format json", &SH).success();
    assert_eq!(json_lines(&result)[0]["tests"][1]["name"], "b.args");
    result.stderr(contains("Cases: 2\nGiven to every program: data\n"));
}
