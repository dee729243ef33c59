//! Tests of the real binary, a module per subject.

mod dialogues;
#[cfg(all(unix, feature = "grader"))]
mod grade;
mod input;
#[cfg(unix)]
mod pipes;
mod play;
mod puzzles;
#[cfg(unix)]
mod readme;
#[cfg(all(unix, feature = "grader"))]
#[path = "../../src/seeded.rs"]
mod seeded;
#[cfg(unix)]
mod terminal;
mod transcripts;
mod usage;

use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

const BINARY: &str = env!("CARGO_BIN_EXE_exercises");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

const UNCONFINED: &str = "EXERCISES_UNCONFINED";

#[cfg(all(target_os = "linux", feature = "grader", not(feature = "portable")))]
fn can_confine() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(AccessFs::Truncate).is_ok()
}

#[cfg(not(all(target_os = "linux", feature = "grader", not(feature = "portable"))))]
fn can_confine() -> bool {
    false
}

/// The binary with these space-separated arguments.
fn exercises(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).timeout(PATIENCE);
    command.env_remove("CLICOLOR_FORCE");
    command.env(UNCONFINED, if can_confine() { "0" } else { "1" });
    command
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Assert {
    exercises(arguments).write_stdin(input).assert()
}

/// A shell command in which `exercises` is the binary under test.
#[cfg(unix)]
fn shell(script: &str) -> std::process::Command {
    let folder = Path::new(BINARY).parent().unwrap().display();
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script]);
    command.env(
        "PATH",
        format!("{folder}:{}", std::env::var("PATH").unwrap()),
    );
    command
        .env(UNCONFINED, if can_confine() { "0" } else { "1" })
        .env("TERM", "xterm")
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR");
    command
}

#[cfg(unix)]
fn run_shell(script: &str) -> Assert {
    Command::from_std(shell(script)).timeout(PATIENCE).assert()
}

fn stdout(assert: &Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

fn stderr(assert: &Assert) -> String {
    String::from_utf8(assert.get_output().stderr.clone()).unwrap()
}

fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests")
        .join(name)
}

fn transcript(name: &str) -> String {
    std::fs::read_to_string(fixture_path("transcripts").join(name)).unwrap()
}

/// A script with one line for each space-separated answer.
fn answers(words: &str) -> String {
    words
        .split_whitespace()
        .map(|word| format!("{word}\n"))
        .collect()
}

/// The text as Windows, old Macs and PowerShell save it.
fn saved_in_every_way(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end_matches('\n').into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}
