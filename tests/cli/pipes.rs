//! Another program at either end.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;

use predicates::str::starts_with;

use crate::*;

/// Runs the command and follows the steps: `true` sends a line, and `false` waits for one.
pub fn converse<'a>(
    arguments: &str,
    line_end: &str,
    steps: impl IntoIterator<Item = (bool, &'a str)>,
) {
    let mut command = std::process::Command::new(BINARY);
    command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let (sender, received) = mpsc::channel();
    thread::spawn(move || {
        output
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    for (is_sent, line) in steps {
        if is_sent {
            input
                .write_all(format!("{line}{line_end}").as_bytes())
                .unwrap();
        } else {
            assert_eq!(received.recv_timeout(PATIENCE).unwrap(), line);
        }
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_prompt_arrives_before_its_answer_is_sent() {
    let dialogue = transcript("height-1.transcript");
    for line_end in ["\n", "\r\n", "\r"] {
        let lines = dialogue.lines().filter(|line| !line.starts_with('['));
        converse(
            "height",
            line_end,
            lines.map(|line| (line.parse::<u8>().is_ok(), line)),
        );
    }
}

#[test]
fn a_reader_that_leaves_ends_an_endless_run_quietly() {
    run_shell("yes 1 2>/dev/null | { exercises height; echo status $? >&2; } | head -n 1")
        .stdout(starts_with("Ohjelma muuttaa"))
        .stderr("status 0\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in ["sudoku", "sudoku --transcript", "--help", "--version"] {
        run_shell(&format!("echo 3 | exercises {arguments} >/dev/full"))
            .code(1)
            .stderr(starts_with(
                "exercises: cannot write the output: No space left",
            ));
    }
    run_shell("echo x | exercises height 2>/dev/full").code(1);
}

#[test]
fn unreadable_input_is_an_error() {
    run_shell("exercises dice </")
        .code(1)
        .stderr(starts_with("exercises: cannot read the input"));
}
