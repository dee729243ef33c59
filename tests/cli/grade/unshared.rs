//! Graded programs share nothing, and a refusal makes no zero. Every file and process here is the test's own.

use predicates::str::contains;

use super::confined::{assert_needs_the_teachers_rights, grader, sevens, verdict};
use super::*;

fn python(code: &str) -> String {
    format!(
        "python3 -c \"import ctypes, os, signal, threading, time\nc = ctypes.CDLL(None)\n{code}\nprint(7)\""
    )
}

#[test]
#[ignore = "needs Landlock"]
fn shared_memory_is_closed_and_when_it_is_opened_no_leftover_reaches_the_next_program() {
    let desk = sevens();
    let name = format!("/dev/shm/exercises-test-{}", std::process::id());
    let program = format!("#!/bin/sh\nset -eC; echo 7 >{name}; sleep 0.1; cat {name}");
    desk.put("own/b.in", "");
    desk.put("own/b.out", "7\n");
    for student in ["a", "b", "c"] {
        desk.put(&format!("same/{student}"), &program);
    }
    let closed = desk.grade("own same --format csv", &SH).code(2);
    assert_eq!(
        rows(&closed),
        ["a,,2,not-graded,", "b,,2,not-graded,", "c,,2,not-graded,"]
    );
    desk.grade("own same --shared-memory --jobs 3", &SH)
        .success();
    assert!(!Path::new(&name).exists());
    desk.put_executable("own/model", &program);
    desk.grade("own same", &SH)
        .code(2)
        .stdout("")
        .stderr(contains("--shared-memory"));
}

#[test]
#[ignore = "needs python3, ipcrm and Landlock"]
fn system_v_memory_is_closed_too() {
    let desk = sevens();
    desk.put("own/b.in", "");
    desk.put("own/b.out", "7\n");
    // It asks for a segment that must be new, and leaves it behind.
    let program = python(&format!(
        "assert c.shmget({}, 64, 0o3600) >= 0",
        std::process::id()
    ));
    assert_eq!(verdict(&mut grader(&desk, &program, "")), "not-graded");
    assert_eq!(
        verdict(&mut grader(&desk, &program, "--shared-memory")),
        "pass"
    );
}

#[test]
#[ignore = "needs python3 and Landlock"]
fn the_teachers_processes_and_attributes_are_out_of_reach_but_its_own_priority_is_not() {
    let desk = sevens();
    desk.put("notes", "");
    let mut sleeper = std::process::Command::new("sleep")
        .arg("300")
        .spawn()
        .unwrap();
    let pid = sleeper.id();
    for attempt in [
        format!("os.setpriority(os.PRIO_PROCESS, {pid}, 19)"),
        format!("os.sched_setaffinity({pid}, [min(os.sched_getaffinity(0))])"),
        format!("os.sched_setscheduler({pid}, os.SCHED_IDLE, os.sched_param(0))"),
        format!("signal.pidfd_send_signal(os.pidfd_open({pid}), 0)"),
        "os.setxattr('@/notes', 'user.mark', b'7')".to_owned(),
        "os.removexattr('@/notes', 'user.mark')".to_owned(),
    ] {
        assert_needs_the_teachers_rights(&desk, &python(&attempt));
    }
    sleeper.kill().unwrap();
    sleeper.wait().unwrap();
    let own = python("os.nice(1); os.sched_setaffinity(0, os.sched_getaffinity(0))");
    assert_eq!(
        verdict(&mut grader(&desk, &format!("cp -a aino copy && {own}"), "")),
        "pass"
    );
}

#[test]
#[ignore = "needs Landlock"]
fn a_file_that_the_shell_left_open_is_closed_to_programs() {
    let desk = sevens();
    desk.put("class/aino", "(echo Boo >&3) 2>&-; echo 7");
    for (option, written) in [("", 0), ("--terminal", 0), ("--unconfined", 1)] {
        let folder = desk.0.path().display();
        run_shell(&format!(
            "cd '{folder}'; exercises grade own class --run 'sh {{}}' {option} 3>log"
        ))
        .success();
        assert_eq!(noted(&desk, "log").len(), written, "{option}");
    }
}

#[test]
#[ignore = "needs python3 and Landlock"]
fn more_than_512_processes_and_threads_are_a_crash_that_names_the_limit() {
    let desk = sevens();
    let sleepers =
        |count: u32| format!("i=0; while [ $i -lt {count} ]; do sleep 300 & i=$((i + 1)); done");
    let threads =
        python("for _ in range(600): threading.Thread(target=time.sleep, args=[300]).start()");
    for option in ["--timeout 100", "--timeout 100 --terminal"] {
        for program in [
            &format!("{}; wait", sleepers(600)),
            &format!("{}; echo 7", sleepers(512)),
            &threads,
        ] {
            let result = grader(&desk, program, option).assert();
            assert_eq!(json_lines(&result)[0]["verdict"], "crash", "{program}");
            result.stdout(contains("the limit of 512 processes and threads"));
        }
        assert_eq!(
            verdict(&mut grader(
                &desk,
                &format!("{}; echo 7", sleepers(511)),
                option
            )),
            "pass"
        );
    }
}

#[test]
#[ignore = "needs cc and Landlock"]
fn a_refusal_gives_no_mark_but_an_ordinary_failure_is_a_zero() {
    let desk = sevens();
    let c = |body: &str| format!("#include <stdio.h>\nint main(void) {{ {body} }}");
    for (name, body) in [
        (
            "above.c",
            "FILE *file = fopen(\"../log\", \"w\"); fputs(\"7\", file); puts(\"7\");",
        ),
        ("copes.c", "tmpfile(); puts(\"7\");"),
        ("crashes.c", "/* No tmpfile() here. */ return 3;"),
        ("says.c", "puts(\"Permission denied\");"),
        ("temporary.c", "fputs(\"7\", tmpfile()); puts(\"7\");"),
    ] {
        desk.put(&format!("c/{name}"), c(body));
    }
    let result = desk.grade("own c --format csv", &[]).code(2);
    let expected = [
        "above.c,,1,not-graded,",
        "copes.c,1,1,pass,",
        "crashes.c,0,1,crash,a.in",
        "says.c,0,1,wrong-output,a.in",
        "temporary.c,,1,not-graded,",
    ];
    assert_eq!(rows(&result), expected);
    result
        .stderr(contains("(its source has tmpfile)"))
        .stderr(contains("--unconfined"));
}

#[test]
#[ignore = "needs Landlock"]
fn naming_a_file_that_is_allowed_is_no_sign_of_a_refusal() {
    let desk = sevens();
    let outside = tempfile::tempdir_in("/tmp").unwrap();
    let folder = outside.path().display();
    fs::write(outside.path().join("eight"), "8\n").unwrap();
    desk.put("reads", format!("cat '{folder}/eight' 2>/dev/null"));
    desk.put("writes", format!("exec 2>/dev/null; tee '{folder}/new'"));
    let closed = desk.grade("own reads writes --format csv", &SH);
    assert_eq!(
        rows(&closed),
        ["reads,,1,not-graded,", "writes,,1,not-graded,"]
    );
    let allowed = desk.grade(
        &format!("own reads writes --format csv --allow {folder}"),
        &SH,
    );
    assert_eq!(
        rows(&allowed),
        ["reads,0,1,wrong-output,a.in", "writes,,1,not-graded,"]
    );
    allowed.stderr(contains(format!("(its source has {folder}/new)")));
}

#[test]
fn everyone_has_one_user_name() {
    let desk = sevens();
    let mut grader = grader(
        &desk,
        "[ \"$USER $LOGNAME\" = 'student student' ] && echo 7",
        "",
    );
    assert_eq!(
        verdict(grader.env("USER", "teacher").env_remove("LOGNAME")),
        "pass"
    );
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs python3 and Landlock"]
fn every_x32_call_is_refused() {
    // These are getpid, and the calls for which x32 has numbers of its own: ioctl and rt_sigqueueinfo.
    for number in [39, 514, 524] {
        let program = python(&format!(
            "c = ctypes.CDLL(None, use_errno=True)\nassert c.syscall(0x40000000 + {number}, -1, 0, 0) == -1 and ctypes.get_errno() == 13"
        ));
        assert_eq!(verdict(&mut grader(&sevens(), &program, "")), "pass");
    }
}

#[test]
#[ignore = "needs cc and Landlock"]
fn a_thread_that_cannot_choose_its_cores_gets_no_zero() {
    let desk = sevens();
    desk.put(
        "pinned.c",
        "#define _GNU_SOURCE\n#include <pthread.h>\n#include <stdio.h>\nint main(void) { cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores);
        if (pthread_setaffinity_np(pthread_self(), sizeof cores, &cores)) return 1; puts(\"7\"); }",
    );
    desk.grade("own pinned.c --unconfined", &[]).success();
    desk.grade("own pinned.c", &[])
        .code(2)
        .stderr(contains("pthread_setaffinity_np"));
}
