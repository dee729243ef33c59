//! Exercises whose model exits with an error: `--check-errors`, and what the teacher is told.

use predicates::str::contains;

use super::*;

const MODEL: &str =
    "#!/bin/sh\nread n; [ $n -gt 0 ] || { echo 'usage: give a count' >&2; exit 2; }; echo $n";

fn counts() -> Desk {
    let desk = Desk::with("counts/good.in", "5\n");
    desk.put("counts/zero.in", "0\n");
    desk.put_executable("counts/model", MODEL);
    desk
}

#[test]
fn the_status_and_stderr_must_be_the_models() {
    let desk = counts();
    for (name, from, to) in [
        ("chatty", "echo $n", "echo $n; echo debug >&2"),
        (
            "crashes",
            "'usage: give a count' >&2; exit 2",
            "Traceback >&2; exit 1",
        ),
        ("mute", "echo 'usage: give a count' >&2;", ""),
        ("right", "count'", "count  '"),
        ("stdout", " >&2", ""),
        ("succeeds", "exit 2", "exit 0"),
        ("upper", "usage", "Usage"),
    ] {
        desk.put(&format!("class/{name}"), MODEL.replace(from, to));
    }
    let mut expected = [
        "chatty,1,2,wrong-output,good.in",
        "crashes,1,2,crash,zero.in",
        "mute,1,2,wrong-output,zero.in",
        "right,2,2,pass,",
        "stdout,1,2,wrong-output,zero.in",
        "succeeds,1,2,wrong-output,zero.in",
        "upper,1,2,wrong-output,zero.in",
    ];
    let command = "counts class --check-errors --format csv --out results";
    assert_eq!(rows(&desk.grade(command, &SH)), expected);
    for (student, told) in [
        (
            "crashes",
            "exit status 1. It must end with status 2 in this case.",
        ),
        ("mute", "Line 1 of stderr differs:"),
        ("stdout", "of the output belongs on stderr"),
        (
            "succeeds",
            "exit status 0. It must end with status 2 in this case.",
        ),
    ] {
        let feedback = noted(&desk, &format!("results/feedback/{student}/feedback.txt")).join(" ");
        assert!(feedback.contains(told), "{feedback}");
    }
    expected[6] = "upper,2,2,pass,";
    assert_eq!(
        rows(&desk.grade(&format!("{command} --lenient"), &SH)),
        expected
    );
    // A terminal shows both streams as one.
    expected[4] = "stdout,2,2,pass,";
    assert_eq!(
        rows(&desk.grade(&format!("{command} --lenient --terminal"), &SH)),
        expected
    );
}

#[test]
fn it_needs_a_model_and_does_not_go_with_any_status() {
    let desk = counts();
    desk.put("pairs/a.in", "");
    desk.put("pairs/a.out", "");
    desk.put("chance/a.in", "");
    desk.put_executable("chance/model", "#!/bin/sh\necho $$ >&2");
    desk.put("p", MODEL);
    for (arguments, error) in [
        ("pairs p", "--check-errors needs an exercise with a model"),
        ("height p", "--check-errors needs an exercise with a model"),
        ("counts p --any-status", "cannot be used with"),
        ("chance p", "on a second run"),
    ] {
        desk.grade(&format!("{arguments} --check-errors"), &SH)
            .code(2)
            .stdout("")
            .stderr(contains(error));
    }
}

#[test]
fn the_opening_lines_name_the_cases_in_which_the_model_fails() {
    let desk = counts();
    desk.put("counts/minus.in", "-1\n");
    desk.put("p", MODEL);
    for option in ["--check-errors", "--any-status", "--any-status --terminal"] {
        desk.grade(&format!("counts p {option}"), &SH)
            .success()
            .stderr(contains(
                "The model exits with status 2 in minus.in, zero.in:\n    usage: give a count\n",
            ));
    }
}

#[test]
fn a_model_that_loses_piped_input_is_told_to_use_a_terminal() {
    let greedy = "#!/bin/sh\nask() { dd bs=999 count=1 2>/dev/null | head -n 1; }\n\
        printf 'A: '; a=$(ask); printf 'B: '; b=$(ask)\n\
        [ \"$b\" ] || { printf 'NoSuchElement\\n\\tat Main\\n' >&2; exit 1; }; echo $((a + b))";
    let desk = Desk::with("sums/a.in", "1\n2\n");
    desk.put_executable("sums/model", greedy);
    desk.put("p", greedy);
    let refusal = stderr(&desk.grade("sums p", &SH).code(2));
    assert!(
        refusal.contains("add --terminal") && !refusal.contains("--any-status"),
        "{refusal}"
    );
    desk.grade("sums p --any-status", &SH)
        .stderr(contains("status 1 in a.in:\n    NoSuchElement\n"))
        .stderr(contains("--terminal"));
    desk.grade("sums p --terminal", &SH).success();
}
