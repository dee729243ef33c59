//! The grader, on real child processes that need only `sh` and `awk`.

mod advice;
mod answers;
mod any_wording;
mod at_terminal;
mod beyond_stdout;
mod causes;
mod chance;
mod choice;
mod classes;
mod confined;
mod confined_tools;
mod decisions;
mod download;
mod drawings;
mod errors;
mod example_runs;
mod fairness;
mod feedback;
mod files;
mod gradebook;
mod guesses;
mod hidden;
mod labs;
mod languages;
mod links;
mod main_file;
mod mistakes;
mod model;
mod noise;
mod order;
mod outdated;
mod overlooked;
mod overview;
mod own;
mod platforms;
mod projects;
mod questions;
mod recipes;
mod reports;
mod scripts;
mod second_run;
mod stored_options;
mod submissions;
mod toolchains;
mod unruly;
mod unshared;
mod upload;
mod withheld;
mod zips;

use std::cell::Cell;
use std::fs;
use std::io::Write;

use bstr::ByteSlice;
use tempfile::TempDir;

use crate::*;

const DICE_CASES: usize = 30;
const HEIGHT_CASES: usize = 27;
/// Whether the grader can tell a program that waits for input from one that pauses.
const SEES_READS: bool = cfg!(all(target_os = "linux", not(feature = "portable")));
const AWK: [&str; 2] = ["--run", "awk -f {}"];
const SH: [&str; 2] = ["--run", "sh {}"];

fn right(exercise: &str) -> String {
    fs::read_to_string(fixture_path(&format!("programs/{exercise}.awk"))).unwrap()
}

fn edited(exercise: &str, from: &str, to: &str) -> String {
    let program = right(exercise);
    assert!(program.contains(from), "{from}");
    program.replacen(from, to, 1)
}

/// A shell script, in which `right` runs the right height program.
fn script(body: &str) -> String {
    let program = right("height");
    let program = shell_words::quote(&program);
    format!("#!/bin/sh\nright() {{ awk {program}; }}\n{body}\n")
}

/// A model solution with a menu, whose prompts have no line end.
const BANK: &str = r#"#!/bin/sh
printf 'Name: '; read name
balance=0
while printf '1) Deposit 0) Quit\nChoice: '; read choice; [ "$choice" = 1 ]; do
    printf 'Amount: '; read amount
    balance=$((balance + amount))
    echo "Balance: $balance"
done
echo "Bye, $name!"
"#;

fn bank() -> Desk {
    let desk = Desk::with("bank/deposit.in", "Aino\n1\n50\n1\n7\n0\n");
    desk.put("bank/quit.in", "Eero\n0\n");
    desk.put_executable("bank/model", BANK);
    desk
}

/// The folder that a teacher grades in, and whether a program reaches for it as `$DESK`, to leave
/// notes for the test. Only such programs run unconfined.
struct Desk(TempDir, Cell<bool>);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), Cell::new(false))
    }

    fn with(name: &str, text: &str) -> Self {
        let desk = Self::new();
        desk.put(name, text);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: impl AsRef<[u8]>) {
        if text.as_ref().contains_str("$DESK") {
            self.1.set(true);
        }
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn put_executable(&self, name: &str, text: &str) {
        // A file that this process wrote could still be open in another test's fork, and so not run.
        self.put(name, "");
        self.put(".draft", text);
        let mut copy = shell(r#"rm "$0" && cp .draft "$0" && chmod +x "$0""#);
        assert!(
            copy.arg(self.path(name))
                .current_dir(&self.0)
                .status()
                .unwrap()
                .success()
        );
    }

    /// Builds one of the Rust programs among the fixtures.
    #[cfg(all(target_os = "linux", not(feature = "portable")))]
    fn compile(&self, name: &str) {
        let mut rustc = Command::new("rustc");
        rustc.arg(fixture_path(&format!("programs/{name}.rs")));
        rustc.arg("-o").arg(self.path(name)).assert().success();
    }

    /// Runs the feedback's first replay command in one of the desk's folders.
    fn replay(&self, feedback: &str, folder: &str) -> Assert {
        let command = feedback.lines().find(|line| line.contains("printf"));
        let mut replay = Command::from_std(shell(command.unwrap()));
        replay.current_dir(self.path(folder)).assert()
    }

    fn grader(&self, arguments: &str, more: &[&str]) -> Command {
        let mut command = exercises(&format!("grade {arguments}"));
        command
            .args(more)
            .current_dir(&self.0)
            .env("DESK", self.0.path());
        if self.1.get() {
            command.env(UNCONFINED, "1");
        }
        command
    }

    fn grade(&self, arguments: &str, more: &[&str]) -> Assert {
        self.grader(arguments, more).assert()
    }
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn json_lines(assert: &Assert) -> Vec<serde_json::Value> {
    stdout(assert)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The CSV report without its header.
fn rows(assert: &Assert) -> Vec<String> {
    stdout(assert).lines().skip(1).map(String::from).collect()
}

/// The row of a height program that passes every case.
fn all_passed(name: &str) -> String {
    format!("{name},{HEIGHT_CASES},{HEIGHT_CASES},pass,")
}

/// The row of a height program that fails this many, and the verdict and first case of those.
fn failed(name: &str, cases: usize, how: &str) -> String {
    format!("{name},{},{HEIGHT_CASES},{how}", HEIGHT_CASES - cases)
}

fn all_failed(name: &str, how: &str) -> String {
    failed(name, HEIGHT_CASES, how)
}

fn not_graded(name: &str) -> String {
    format!("{name},,{HEIGHT_CASES},not-graded,")
}

fn noted(desk: &Desk, name: &str) -> Vec<String> {
    let text = fs::read_to_string(desk.path(name)).unwrap_or_default();
    text.lines().map(String::from).collect()
}

/// Grades with a stand-in `python3`, so that the tests need no Python.
fn grade_with_python(desk: &Desk, arguments: &str, more: &[&str]) -> Assert {
    desk.put_executable("bin/python3", "#!/bin/sh\nexec sh \"$1\"\n");
    let path = format!("bin:{}", std::env::var("PATH").unwrap());
    desk.grader(arguments, more).env("PATH", path).assert()
}
