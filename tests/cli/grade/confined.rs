//! What a confined program cannot do. Every file, process and server here is the test's own.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};

use predicates::str::contains;

use super::*;
use crate::terminal::{at_terminal, rest};

/// An exercise whose answer is 7, and a classmate who has it right.
pub fn sevens() -> Desk {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/a.out", "7\n");
    desk.put("class/right", "echo 7");
    desk
}

/// Grades a student beside the classmate. `@` in the program stands for the desk.
pub fn grader(desk: &Desk, program: &str, options: &str) -> Command {
    desk.put(
        "class/aino",
        program.replace('@', desk.0.path().to_str().unwrap()),
    );
    let mut grader = desk.grader(&format!("own class --format json {options}"), &SH);
    grader.env("HOME", desk.path("home"));
    grader
}

pub fn verdict(grader: &mut Command) -> String {
    let reports = json_lines(&grader.assert());
    assert_eq!(reports[1]["verdict"], "pass");
    reports[0]["verdict"].as_str().unwrap().to_owned()
}

/// Checks that the program passes with the teacher's rights, and not without them.
pub fn assert_needs_the_teachers_rights(desk: &Desk, program: &str) {
    for option in ["", "--terminal"] {
        assert_ne!(
            verdict(&mut grader(desk, program, option)),
            "pass",
            "{program}"
        );
    }
    assert_eq!(
        verdict(&mut grader(desk, program, "--unconfined")),
        "pass",
        "{program}"
    );
}

#[test]
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
fn where_the_system_cannot_confine_nothing_runs_without_the_option() {
    let desk = sevens();
    desk.put("class/aino", "echo >\"$DESK/ran\"; echo 7");
    let mut grader = desk.grader("own class", &SH);
    let refused = grader.env_remove(UNCONFINED).assert().code(2).stdout("");
    refused
        .stderr(contains("cannot confine"))
        .stderr(contains("--unconfined runs them"));
    assert!(!desk.path("ran").exists());
    grader.arg("--unconfined").assert().success();
    exercises("grade dice --list")
        .env_remove(UNCONFINED)
        .assert()
        .success();
}

#[test]
#[ignore = "needs Landlock"]
fn the_answers_the_class_the_results_and_the_home_folder_cannot_be_read() {
    let desk = sevens();
    for file in [
        "home/notes",
        "home/.cargo/credentials.toml",
        "home/.local/share/key",
        "points",
    ] {
        desk.put(file, "7\n");
        assert_needs_the_teachers_rights(&desk, &format!("cat @/{file}"));
    }
    for program in [
        "cat @/own/a.out",
        "sh @/class/right",
        "ls .. >/dev/null && echo 7",
    ] {
        assert_needs_the_teachers_rights(&desk, program);
    }
    desk.put("results/mine", "7\n");
    for (file, expected) in [
        ("points", "pass"),
        ("own/a.out", "not-graded"),
        ("class/right", "not-graded"),
        ("results/mine", "not-graded"),
    ] {
        let mut grader = grader(&desk, &format!("cat @/{file}"), "--allow . --out results");
        assert_eq!(verdict(&mut grader), expected, "{file}");
    }
    for path in ["own", "absent"] {
        let refused = grader(&desk, "", &format!("--allow {path}"))
            .assert()
            .code(2);
        refused.stderr(contains(format!("--allow {path}: ")));
    }
}

#[test]
#[ignore = "needs Landlock"]
fn only_the_parts_of_an_installation_that_run_are_open() {
    let desk = sevens();
    desk.put_executable("tool/bin/seven", "#!/bin/sh\ncat \"${0%/*}/../lib/seven\"");
    for file in [
        "tool/lib/seven",
        "tool/secret",
        "home/bin/x",
        "home/lib/notes",
        "home/.local/bin/x",
        "home/.local/share/key",
    ] {
        desk.put(file, "7\n");
    }
    desk.put("points", "7\n");
    let folders = ["", "tool/bin", "home/bin", "home/.local/bin"]
        .map(|folder| desk.path(folder).display().to_string());
    let path = format!(".:{}:{}", folders.join(":"), std::env::var("PATH").unwrap());
    assert_eq!(
        verdict(grader(&desk, "seven", "").env("PATH", &path)),
        "pass"
    );
    for file in [
        "points",
        "tool/secret",
        "home/lib/notes",
        "home/.local/share/key",
        "own/a.out",
    ] {
        let mut grader = grader(&desk, &format!("cat @/{file}"), "");
        assert_eq!(verdict(grader.env("PATH", &path)), "not-graded", "{file}");
    }
}

#[test]
#[ignore = "needs Landlock"]
fn nothing_outside_its_folder_can_be_changed() {
    let desk = sevens();
    desk.put("notes", "kept");
    desk.put("class/node_modules/index", "kept");
    let vandal = "for file in @/notes @/class/right @/class/node_modules/index @/new ../data; do
            echo lost >$file; chmod 0 $file; rm -f $file; done
        chmod 0 .. @/class; rm -rf \"${PWD%/*}\"; [ ! -e ../data ] && echo 7";
    let mut grader = grader(
        &desk,
        &format!("exec 2>/dev/null; {vandal}"),
        "--allow notes --jobs 1",
    );
    let reports = json_lines(&grader.assert());
    assert_eq!(
        [&reports[0]["verdict"], &reports[1]["verdict"]],
        ["pass", "pass"]
    );
    for file in ["notes", "class/node_modules/index"] {
        assert_eq!(noted(&desk, file), ["kept"]);
        assert_eq!(
            desk.path(file).metadata().unwrap().permissions().mode() & 0o600,
            0o600
        );
    }
    assert!(!desk.path("new").exists());
}

#[test]
#[ignore = "needs Landlock"]
fn its_folder_is_its_home_and_it_gets_only_the_listed_variables() {
    let desk = sevens();
    let program = r#"[ "$HOME $TMPDIR" = "$PWD $PWD" ] && ls -ld . | grep -q ^drwx------ &&
        ! env | grep -e TOKEN -e PYTHONOPTIMIZE && ! grep -s TOKEN /proc/$PPID/environ && echo 7"#;
    let mut grader = grader(&desk, program, "");
    grader.envs([("TOKEN", "secret"), ("PYTHONOPTIMIZE", "1")]);
    assert_eq!(verdict(&mut grader), "pass");
    let mut grader = self::grader(&desk, "echo $TOKEN", "");
    assert_eq!(
        verdict(grader.envs([("TOKEN", "7"), (UNCONFINED, "1")])),
        "pass"
    );
}

#[test]
#[ignore = "needs Landlock"]
fn the_grader_cannot_be_signalled() {
    for program in [
        "kill -0 $PPID && echo 7",
        "kill -0 $(ls /proc/$PPID/task | sort -n | sed -n 2p) && echo 7",
    ] {
        assert_needs_the_teachers_rights(&sevens(), program);
    }
}

#[test]
#[ignore = "needs the Landlock of Linux 6.12"]
fn no_other_process_can_be_signalled() {
    let signals_this_test = format!("kill -0 {} && echo 7", std::process::id());
    assert_needs_the_teachers_rights(&sevens(), &signals_this_test);
}

#[test]
#[ignore = "needs python3 and Landlock"]
fn no_server_can_be_reached() {
    assert!(can_confine());
    let desk = sevens();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let _local_server = UnixListener::bind(desk.path("socket")).unwrap();
    let _datagrams = UnixDatagram::bind(desk.path("datagrams")).unwrap();
    for attempt in [
        format!("socket().connect(('127.0.0.1', {port}))"),
        format!("socket(AF_INET, SOCK_DGRAM).sendto(b'7', ('127.0.0.1', {port}))"),
        "socket(AF_UNIX).connect('@/socket')".to_owned(),
        "socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'7', '@/datagrams')".to_owned(),
    ] {
        let program =
            format!("HOME=/ /usr/bin/env python3 -c \"from socket import *; {attempt}; print(7)\"");
        assert_needs_the_teachers_rights(&desk, &program);
    }
}

#[test]
fn its_own_terminal_has_a_size() {
    let desk = sevens();
    let sized = "[ \"$(stty size)\" = '24 80' ] && echo 7";
    assert_eq!(verdict(&mut grader(&desk, sized, "--terminal")), "pass");
}

#[test]
#[ignore = "needs Landlock"]
fn the_teachers_terminal_is_closed() {
    let desk = sevens();
    desk.put(
        "class/aino",
        "(echo Boo >/dev/tty) 2>&-; (echo Boo >$(cat tty)) 2>&-; echo 7",
    );
    let folder = desk.0.path().display();
    let screen = rest(at_terminal(&format!(
        "cd '{folder}'; tty >own/tty; exercises grade own class --run 'sh {{}}'"
    )));
    assert!(
        !screen.contains("Boo") && screen.ends_with("status 0\n"),
        "{screen}"
    );
}

#[test]
#[ignore = "needs Landlock"]
fn a_refusal_is_told_to_the_teacher() {
    let desk = sevens();
    desk.put("data", "7\n");
    let reads = format!("#!/bin/sh\ncat {}; true", desk.path("data").display());
    desk.put("class/aino", &reads);
    desk.grade("own class", &SH).stderr(contains(
        "Check these by hand:\n  aino: It seems to have been refused something (cat: ",
    ));
    desk.put_executable("own/model", &reads);
    let refused = desk.grade("own class", &SH).code(2).stdout("");
    refused
        .stderr(contains("--allow PATH"))
        .stderr(contains("--unconfined"));
    desk.grade("own class --allow data", &SH).success();
}

#[test]
#[ignore = "needs Landlock"]
fn a_file_past_the_limit_is_a_crash_that_names_it() {
    let desk = sevens();
    let ending_at = |bytes: u64| {
        format!(
            "dd if=/dev/zero of=big bs=1 count=1 seek={} && echo 7",
            bytes - 1
        )
    };
    assert_eq!(verdict(&mut grader(&desk, &ending_at(1 << 30), "")), "pass");
    let result = grader(&desk, &ending_at((1 << 30) + 1), "").assert();
    assert_eq!(json_lines(&result)[0]["verdict"], "crash");
    result.stdout(contains("the limit of 1 GiB for a file"));
    let says_so = "echo 7; echo Error: File too large >&2; exit 1";
    assert_eq!(verdict(&mut grader(&desk, says_so, "--any-status")), "pass");
}

#[test]
#[ignore = "needs python3, Landlock and 3 GiB of memory"]
fn memory_is_counted_for_a_program_and_its_children_together() {
    let desk = sevens();
    let hog = "python3 -c \"import time; held = b'7' * (1100 << 20); time.sleep(999)\"";
    for option in ["", "--terminal"] {
        let options = format!("--timeout 100 {option}");
        let result = grader(&desk, &format!("({hog} &); {hog} | cat >out"), &options).assert();
        assert_eq!(json_lines(&result)[0]["verdict"], "crash");
        result.stdout(contains("the limit of 2 GiB of memory"));
    }
    let shares = "python3 -c \"
import os, time
held = b'7' * (800 << 20)
for child in range(3):
    if os.fork() == 0:
        break
else:
    print(7)
time.sleep(0.5)\"";
    assert_eq!(verdict(&mut grader(&desk, shares, "--timeout 100")), "pass");
}
