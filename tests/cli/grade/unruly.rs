//! Programs that misbehave get a verdict, and leave nothing behind.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Instant;

use predicates::str::contains;

use super::*;

fn row(body: &str, options: &str) -> String {
    let desk = Desk::with("p", &script(body));
    rows(&desk.grade(&format!("height p --format csv {options}"), &SH)).remove(0)
}

fn eventually(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE);
        sleep(Duration::from_millis(10));
    }
}

fn assert_all_ended(pids: &[String]) {
    assert!(!pids.is_empty());
    for pid in pids {
        let is_zombie = || {
            fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "))
        };
        eventually(|| {
            is_zombie()
                || !shell(&format!("kill -0 {pid}"))
                    .output()
                    .unwrap()
                    .status
                    .success()
        });
    }
}

#[test]
fn an_endless_loop_is_ended_in_every_case() {
    let body = r#"echo $$ >>"$DESK/pids"; while :; do sleep 1; done"#;
    let desk = Desk::with("p", &script(body));
    let result = desk.grade(&format!("height p --format csv --jobs {HEIGHT_CASES}"), &SH);
    assert_eq!(
        rows(&result.code(1)),
        [all_failed("p", "timeout,one-height")]
    );
    let pids = noted(&desk, "pids");
    assert_eq!(pids.len(), HEIGHT_CASES);
    assert_all_ended(&pids);
}

#[test]
fn two_timeouts_cost_two_cases_whatever_their_names() {
    let desk = Desk::new();
    for case in 1..=8 {
        desk.put(&format!("own/{case}.in"), format!("{case}\n"));
        desk.put(&format!("own/{case}.out"), "7\n");
    }
    desk.put("class/early", "read n; [ $n -gt 2 ] || sleep 999; echo 7");
    desk.put("class/late", "read n; [ $n -lt 7 ] || sleep 999; echo 7");
    assert_eq!(
        rows(&desk.grade("own class --format csv --jobs 4", &SH)),
        ["early,6,8,timeout,1.in", "late,6,8,timeout,7.in"]
    );
}

#[test]
fn stdin_is_a_pipe_that_need_not_be_read() {
    let desk = Desk::with("own/long.in", &"7\n".repeat(200_000));
    desk.put("own/short.in", "7\n");
    for case in ["long", "short"] {
        desk.put(&format!("own/{case}.out"), "7\n");
    }
    desk.put("class/all", "[ -p /dev/stdin ] && uniq");
    desk.put("class/none", "echo 7");
    desk.grade("own class", &SH).success();
}

#[test]
fn one_timeout_costs_one_case_even_with_the_streams_closed() {
    let body =
        r#"cat >input; right <input; [ "$(xargs <input)" != "5 7 0" ] || exec sleep 999 >&- 2>&-"#;
    assert_eq!(
        row(body, "--any-order"),
        failed("p", 1, "timeout,one-height")
    );
}

#[test]
fn endless_printing_on_either_stream_is_cut_off() {
    for body in ["yes", "right; yes >&2", "cat /dev/zero"] {
        assert_eq!(row(body, ""), all_failed("p", "too-much-output,one-height"));
    }
}

#[test]
fn the_cap_is_exactly_one_mebibyte() {
    let fill = "right; dd if=/dev/zero bs=1024 count=1024 >&2 2>/dev/null";
    assert_eq!(row(fill, ""), all_passed("p"));
    assert_eq!(
        row(&format!("{fill}; echo >&2"), ""),
        all_failed("p", "too-much-output,one-height")
    );
}

#[test]
fn the_right_output_does_not_excuse_a_crash() {
    for ending in ["exit 1", "kill -9 $$", "kill 0"] {
        assert_eq!(
            row(&format!("right; {ending}"), ""),
            all_failed("p", "crash,one-height")
        );
    }
}

#[test]
fn unread_input_and_a_memorised_run_do_not_pass() {
    assert_eq!(row("true", ""), all_failed("p", "wrong-output,one-height"));
    let memorised = format!("cat <<'END'\n{}END", transcript("height-1.out"));
    assert_eq!(
        row(&memorised, "--any-order"),
        failed("p", HEIGHT_CASES - 1, "wrong-output,one-height")
    );
}

#[test]
fn output_that_is_not_utf8_is_shown_as_bytes() {
    Desk::with("p", r"printf 'Ohj\344lma\n'")
        .grade("height p", &SH)
        .code(1)
        .stdout(contains(r#""Ohj\xE4lma""#));
}

#[test]
fn a_child_left_running_is_ended_and_costs_nothing() {
    let desk = Desk::with("p", &script(r#"sleep 999 & echo $! >>"$DESK/pids"; right"#));
    desk.grade("height p --timeout 999", &SH).success();
    assert_all_ended(&noted(&desk, "pids"));
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable")))]
fn a_child_that_left_the_group_is_ended_too() {
    let desk = Desk::with(
        "p",
        &script(r#"env -i PATH="$PATH" "$DESK/leave_group" 2>>"$DESK/pids"; right"#),
    );
    desk.compile("leave_group");
    desk.grade("height p --timeout 999", &SH).success();
    assert_all_ended(&noted(&desk, "pids"));
}

#[test]
fn each_case_has_a_fresh_folder_that_is_removed() {
    let body =
        r#"[ "$(ls -A)" = p ] || exit 1; pwd >>"$DESK/folders"; mkdir -p a/b; chmod 0 a; right"#;
    let desk = Desk::with("p", &script(body));
    desk.grade("height p", &SH).success();
    let folders: std::collections::HashSet<String> = noted(&desk, "folders").into_iter().collect();
    assert_eq!(folders.len(), HEIGHT_CASES + 1);
    assert!(folders.iter().all(|folder| !Path::new(folder).exists()));
}

#[test]
fn a_signal_ends_every_child_and_leaves_nothing() {
    for signal in ["INT", "TERM", "QUIT"] {
        let desk = Desk::with(
            "p",
            &script(
                r#"trap '' INT TERM QUIT; sleep 999 & echo "$$" >>"$DESK/pids"; echo $! >>"$DESK/pids"; wait"#,
            ),
        );
        fs::create_dir(desk.path("tmp")).unwrap();
        let mut command = shell(
            "exec exercises grade height p --run 'sh {}' --jobs 2 --timeout 999 --unconfined",
        );
        command
            .current_dir(&desk.0)
            .env("DESK", desk.0.path())
            .env("TMPDIR", desk.path("tmp"));
        let grader = command.stdout(Stdio::piped()).spawn().unwrap();
        eventually(|| noted(&desk, "pids").len() == 4);
        run_shell(&format!("kill -s {signal} {}", grader.id())).success();
        Assert::new(grader.wait_with_output().unwrap())
            .code(130)
            .stdout("");
        assert_all_ended(&noted(&desk, "pids"));
        assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
    }
}
