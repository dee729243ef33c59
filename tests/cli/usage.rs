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

#[test]
fn every_help_fits_80_columns() {
    let mut commands = vec![String::new()];
    let mut helps = 0;
    while let Some(command) = commands.pop() {
        for flag in ["-h", "--help"] {
            let help = stdout(&run(&format!("{command} {flag}"), "").success());
            for line in help.lines().filter(|line| !line.contains("printf")) {
                assert!(line.chars().count() <= 80, "{line}");
            }
        }
        let help = stdout(&run(&format!("{command} -h"), ""));
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        commands.extend(
            names
                .filter(|&name| name != "help")
                .map(|name| format!("{command} {name}")),
        );
        helps += 1;
    }
    assert!(helps >= 8);
}

#[test]
fn a_sudoku_command_without_sudoku_points_to_it() {
    for name in ["play", "solve", "check", "generate"] {
        run(&format!("{name} --size 4"), "")
            .code(2)
            .stdout("")
            .stderr(contains(format!("exercises sudoku {name}")));
    }
}
