//! Help, version and wrong command lines.

use predicates::str::contains;

use crate::*;

#[test]
fn bare_in_a_pipe_prints_usage() {
    run("", "1\n")
        .code(2)
        .stdout("")
        .stderr(contains("Usage: exercises"));
}

#[test]
fn a_wrong_command_line_exits_two() {
    for arguments in [
        "--",
        "chess",
        "dice extra",
        "dice --board always",
        "sudoku --board maybe",
    ] {
        run(arguments, "1\n").code(2).stdout("");
    }
}

#[test]
fn version_names_the_release() {
    run("--version", "")
        .success()
        .stdout(format!("exercises {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
#[cfg(unix)]
fn each_help_translates_its_lines_and_its_example_runs() {
    for (exercise, translation, result) in [
        ("dice", "A tie!", "Pekka sai 48 pistetta."),
        ("height", "Give the feet.", "162.56 cm"),
        ("sudoku", "Mistakes so far", "Excellent!"),
    ] {
        let help = run(&format!("{exercise} --help"), "")
            .success()
            .stdout(contains(translation));
        let help = stdout(&help);
        let example = help.lines().find(|line| line.contains("printf")).unwrap();
        run_shell(example).success().stdout(contains(result));
    }
}
