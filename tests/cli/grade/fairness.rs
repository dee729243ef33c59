//! A mark depends on the program alone.

use predicates::str::contains;
use signal_hook::consts::SIGHUP;
use signal_hook::iterator::Signals;

use super::*;

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable")))]
fn waiting_for_a_core_does_not_count_but_computing_does() {
    let desk = Desk::with("right", &script(r#""$DESK/busy" 300; right"#));
    desk.compile("busy");
    desk.put("spins", script(r#""$DESK/busy" 999999"#));
    desk.put("forks", script(r#"while :; do "$DESK/busy" 20; done"#));
    desk.grade(
        &format!("height right --timeout 1 --jobs {HEIGHT_CASES}"),
        &SH,
    )
    .success();
    desk.put("own/a.in", "");
    desk.put("own/a.out", "");
    let result = desk.grade("own spins forks --timeout 1 --format csv", &SH);
    assert_eq!(
        rows(&result),
        ["spins,0,1,timeout,a.in", "forks,0,1,timeout,a.in"]
    );
}

#[test]
fn a_loose_file_sees_no_classmates_but_a_folder_sees_its_own_files() {
    let imports = script(r#"[ ! -f "${0%/*}/fractions" ] || . "${0%/*}/fractions"; right"#);
    let desk = Desk::with("class/aino", &imports);
    desk.put("class/fractions", "exit 1");
    desk.put("class/eero/pituusmuunnos", script(r#". "${0%/*}/helper""#));
    desk.put("class/eero/helper", "right");
    let expected = [all_passed("aino"), all_passed("eero")];
    assert_eq!(
        rows(&desk.grade("height class --format csv", &SH))[..2],
        expected
    );
    let globbed = desk.grade("height class/aino class/fractions --format csv", &SH);
    assert_eq!(rows(&globbed)[0], all_passed("class/aino"));
}

#[test]
fn python_is_chosen_once_in_the_teachers_folder() {
    let desk = Desk::with("p.py", &script("right"));
    desk.put(".python-version", "real");
    desk.put_executable(
        "real",
        "#!/bin/sh\n[ \"$1\" = -c ] && echo \"$0\" || exec sh \"$1\"\n",
    );
    let shim = "#!/bin/sh\necho >>\"$DESK/asked\"\nexec \"$DESK/$(cat .python-version)\" \"$@\"\n";
    desk.put_executable("bin/python3", shim);
    let path = format!(
        "{}:{}",
        desk.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    for run in [&[][..], &["--run", "python3 {}"]] {
        desk.grader("height p.py", run)
            .env("PATH", &path)
            .assert()
            .success();
    }
    assert_eq!(noted(&desk, "asked").len(), 2);
}

#[test]
fn a_file_that_cannot_be_read_is_not_graded() {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;

    let desk = Desk::with("class/eero", &right("height"));
    desk.put("class/aino", right("height"));
    desk.put("class/onni/p", right("height"));
    let mut copy =
        shell(r#"cp "$0" exercises && chmod -R a+rX . && chmod 0 class/aino class/onni"#);
    assert!(
        copy.arg(BINARY)
            .current_dir(&desk.0)
            .status()
            .unwrap()
            .success()
    );
    let mut grader = shell("./exercises grade height class --run 'awk -f {}' --format csv");
    // Root may read anything.
    if fs::File::open(desk.path("class/aino")).is_ok() {
        grader.uid(65534).env("TMPDIR", "/tmp");
    }
    let result = Assert::new(grader.current_dir(&desk.0).output().unwrap()).code(2);
    fs::set_permissions(desk.path("class/onni"), fs::Permissions::from_mode(0o700)).unwrap();
    assert_eq!(
        rows(&result),
        [not_graded("aino"), all_passed("eero"), not_graded("onni")]
    );
    result
        .stderr(contains("exercises: aino: cannot read"))
        .stderr(contains(format!(" -/{HEIGHT_CASES}")));
}

#[test]
fn right_output_is_never_too_much() {
    let desk = Desk::with("p", &right("height"));
    desk.put("extra/long.in", "5\n7\n1\n".repeat(10_000) + "5\n7\n0\n");
    desk.grade("height p --cases extra --timeout 999", &AWK)
        .success();
}

#[test]
fn a_case_that_met_a_full_disk_is_tried_again() {
    let body = r#"if mkdir "$DESK/full" 2>/dev/null; then echo No space left on device >&2; exit 1; fi; right"#;
    Desk::with("p", &script(body))
        .grade("height p", &SH)
        .success();
}

#[test]
#[cfg(target_os = "linux")] // Only there may an interpreter be a script.
fn a_first_line_is_not_judged_before_it_fails() {
    let desk = Desk::new();
    desk.put_executable(
        "env",
        "#!/bin/sh\nfor file; do :; done\nexec awk -f \"$file\"\n",
    );
    let first_line = format!("#!{} -S -u FOO awk -f\n", desk.path("env").display());
    desk.put_executable("p", &(first_line + &right("height")));
    desk.grade("height p --allow env", &[]).success();
}

#[test]
fn nohup_protects_a_run() {
    // The tests may themselves run under nohup. A child inherits an ignored signal, but not a handler.
    let _handler = Signals::new([SIGHUP]).unwrap();
    let body = r#"[ -f "$DESK/hung-up" ] || { kill -s HUP $PPID; echo >"$DESK/hung-up"; }; right"#;
    for (nohup, status) in [("nohup", 0), ("", 130)] {
        let desk = Desk::with("p", &script(body));
        let command =
            format!("exec {nohup} exercises grade height p --run 'sh {{}}' --jobs 1 --unconfined");
        let mut grader = Command::from_std(shell(&command));
        grader
            .current_dir(&desk.0)
            .env("DESK", desk.0.path())
            .assert()
            .code(status);
    }
}
