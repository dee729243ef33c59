//! Feedback and the overview name the real cause of a failure, and name it first.

use predicates::str::contains;

use super::*;

/// An exercise of one case with this model, and a program `p`.
fn desk(model: &str, program: &str) -> Desk {
    let desk = Desk::with("own/a.in", "0\n");
    desk.put_executable("own/model", &format!("#!/bin/sh\n{model}"));
    desk.put("class/p", program);
    desk
}

fn feedback(model: &str, program: &str, options: &str) -> String {
    stdout(
        &desk(model, program)
            .grade(&format!("own class/p {options}"), &SH)
            .code(1),
    )
}

#[test]
fn a_slip_that_is_a_part_of_the_failure_is_not_shown() {
    for (after_the_answer, menu) in [("echo Bye;", "\\nChoice: "), ("", "\\n-----\\nChoice: ")] {
        let menu = format!("while printf '{menu}'; read choice; do {after_the_answer}");
        let told = feedback(
            &format!("{menu} break; done"),
            &format!("{menu} :; done"),
            "",
        );
        assert!(told.contains("expected: (the end of the output)"), "{told}");
        assert!(
            !told.contains("wording") && !told.contains("line end"),
            "{told}"
        );
    }
}

#[test]
fn what_stderr_lacks_is_told_beside_a_wrong_status() {
    let model = "echo Start; echo 'usage: sum N' >&2; exit 2";
    let told = feedback(model, "echo Start", "--check-errors");
    assert!(
        told.contains("expected: \"usage: sum N\"") && !told.contains("all that it should"),
        "{told}"
    );
    let told = feedback(model, "echo Start; echo 'Usage: mysum N'", "--check-errors");
    assert!(
        told.contains("belongs on stderr") && !told.contains("expected: (the end"),
        "{told}"
    );
    desk(model, model)
        .grade("own class --check-errors --terminal", &SH)
        .success()
        .stderr(contains("cannot be told apart"));
}

#[test]
fn lines_that_look_alike_are_spelled_out() {
    for (expected, printed, spelled) in [
        ("Hyvä päivä", "Hyva\u{308} päivä", r"Hyva\u{308}"),
        ("Good day", "Good d\u{430}y", r"d\u{430}y"),
        ("a\tb", r"a\tb", r"a\\tb"),
    ] {
        let echo = |text| format!("printf '%s\\n' '{text}'");
        let told = feedback(&echo(expected), &echo(printed), "");
        assert!(told.contains(spelled), "{told}");
    }
    for (printed, slip) in [
        (r"Neli\366", r"Neliö -> Neli\xF6"),
        ("Nelio\u{308}", r"Neli\u{f6} -> Nelio\u{308}"),
    ] {
        let desk = desk(
            "read n; echo Neliö $n",
            &format!("read n; printf '{printed} %s\\n' $n"),
        );
        desk.put("own/b.in", "1\n");
        desk.grade("own class", &SH).stderr(contains(slip));
    }
}

#[test]
fn any_failed_case_shows_the_end_of_stderr() {
    for (model, options) in [
        ("echo Sum 5", ""),
        ("echo 5 >sum", "--check-file sum"),
        ("echo '...'", ""),
    ] {
        let told = feedback(model, "echo 'Exception in thread' >&2", options);
        assert!(
            told.contains("error output:\n    Exception in thread\n"),
            "{told}"
        );
    }
}

#[test]
fn the_overview_groups_crashes_by_their_error() {
    let desk = desk("echo Sum 5", ":");
    for (student, error) in [
        ("aino", "SyntaxError: invalid syntax"),
        ("eero", "SyntaxError: expected :"),
        ("helmi", "ModuleNotFoundError: No module named numpy"),
        (
            "kaisa",
            "TypeError: f is not a function\n    at main\n\nNode.js v20",
        ),
    ] {
        desk.put(
            &format!("class/{student}"),
            format!("echo '{error}' >&2; exit 1"),
        );
    }
    let told = stderr(&desk.grade("own class", &SH));
    for group in [
        "2 students: a.in, crash with SyntaxError\n",
        "1 student: a.in, crash with ModuleNotFoundError\n",
        "1 student: a.in, crash with TypeError\n",
        "1 student: a.in, line 1 of the output\n",
    ] {
        assert!(told.contains(group), "{told}");
    }
}

#[test]
fn the_frames_of_a_trace_are_not_compared_but_its_error_is() {
    for trace in [
        "Traceback (most recent call last):\n  File \"p\", line FRAME\n    raise FRAME\nValueError: too small",
        "Exception in thread \"main\" java.lang.Error: too small\n\tat FRAME\n\t... 1 more",
    ] {
        let program = |frame| {
            format!(
                "read n; printf '%s\\n' '{}' >&2; exit 1",
                trace.replace("FRAME", frame)
            )
        };
        for option in ["", "--terminal"] {
            let options = format!("own class --check-errors {option}");
            desk(&program("secret"), &program("mine"))
                .grade(&options, &SH)
                .success();
        }
        let told = feedback(
            &program("secret"),
            &program("mine").replace("small", "large"),
            "--check-errors",
        );
        let line = trace
            .lines()
            .position(|line| line.contains("small"))
            .unwrap()
            + 1;
        assert!(
            told.contains(&format!("Line {line} of stderr differs")),
            "{told}"
        );
        assert!(
            told.contains("too small") && !told.contains("secret"),
            "{told}"
        );
    }
}
