//! What counts as a submission or a case, and what is the grader's own error.

use predicates::str::contains;

use super::*;

#[test]
fn every_entry_of_a_class_gets_a_row() {
    let (desk, good) = (Desk::new(), script("right"));
    for name in [
        "-dash.py",
        "Päivi Ä.PY",
        "cased/PituusMuunnos.PY",
        "eclipse/tehtava4_2/src/pituusmuunnos.py",
        "only/oma.py",
        "two/a.py",
        "two/b.py",
    ] {
        desk.put(&format!("class/{name}"), &good);
    }
    for name in [
        ".hidden.py",
        "cased/apu.py",
        "eclipse/testi.py",
        "notes.txt",
        "only/.old.py",
    ] {
        desk.put(&format!("class/{name}"), "exit 1");
    }
    desk.put_executable("class/binary", &good);
    desk.put_executable("class/garbage", "\0\0\0\0");
    desk.put_executable("class/only/README.txt", "Hei!");
    fs::create_dir(desk.path("class/empty")).unwrap();
    std::os::unix::fs::symlink("nowhere", desk.path("class/link.py")).unwrap();
    let expected = [
        all_passed("'-dash.py"),
        all_passed("Päivi Ä.PY"),
        all_passed("binary"),
        all_passed("cased"),
        all_passed("eclipse"),
        all_failed("empty", "missing,"),
        not_graded("garbage"),
        not_graded("link.py"),
        not_graded("notes.txt"),
        all_passed("only"),
        not_graded("two"),
    ];
    assert_eq!(
        rows(&grade_with_python(&desk, "height class --format csv", &[]).code(2)),
        expected
    );
}

#[test]
fn no_shell_sees_a_files_name() {
    for name in ["-x.py", "a b'c\".py", "$(touch hacked); {}.py"] {
        let desk = Desk::with(name, &script("right"));
        grade_with_python(&desk, "height", &["--", name]).success();
        desk.grade("height", &["--run", "sh {}", "--", name])
            .success();
    }
}

#[test]
fn run_finds_its_own_files_from_the_graders_folder() {
    let desk = Desk::with("class/aino/Height.awk", &right("height"));
    desk.put("class/aino/Height.class", "compiled");
    desk.put("class/aino/README.md", "Hei!");
    desk.put_executable("wrap.sh", "#!/bin/sh\nexec awk -f \"$1\"\n");
    for command in ["./wrap.sh {}", "sh wrap.sh {}"] {
        desk.grade("height class", &["--run", command]).success();
    }
}

#[test]
fn two_classes_keep_their_namesakes_apart() {
    let desk = Desk::with("a/aino", "true");
    desk.put("b/aino", "true");
    desk.put("b/eero", "true");
    let reports = json_lines(&desk.grade("height a b --format json", &SH));
    let names: Vec<_> = reports.iter().map(|report| &report["submission"]).collect();
    assert_eq!(names, ["a/aino", "b/aino", "eero"]);
}

#[test]
fn the_graders_own_errors_exit_two_with_no_marks() {
    let desk = Desk::with("p.py", "");
    desk.put("dice.rb", "");
    desk.put("bad/short.in", "5\n");
    desk.put_executable("ruby", "#!/usr/bin/env no-such-ruby\n");
    fs::create_dir(desk.path("empty")).unwrap();
    for (arguments, more, error) in [
        ("dice typo.py", &[][..], "typo.py: No such file"),
        ("dice p.py", &[], "cannot run python3"),
        ("dice ruby", &[], "ruby: cannot run no-such-ruby"),
        ("dice dice.rb", &[], "--run"),
        (
            "dice dice.rb",
            &["--run", "no-such-java {}"],
            "cannot run no-such-java",
        ),
        ("dice dice.rb", &["--run", ""], "give a command"),
        (
            "dice dice.rb",
            &["--run", "'java {}"],
            "--run: missing closing quote",
        ),
        ("dice empty", &[], "holds no submissions"),
        ("height p.py --cases empty", &[], "holds no *.in"),
        (
            "height p.py --cases bad",
            &[],
            "short.in: the input ended early",
        ),
        ("dice p.py --timeout 0", &[], "above 0"),
        ("dice p.py --jobs 0", &[], "--jobs"),
        ("dice", &[], "PATH"),
        ("sudoku p.py", &[], "no published run"),
    ] {
        let mut grader = desk.grader(&format!("{arguments} --format csv"), more);
        grader
            .env("PATH", desk.path("empty"))
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(error));
    }
}

#[test]
fn one_students_missing_interpreter_still_lets_the_class_be_graded() {
    let desk = Desk::new();
    desk.put_executable("class/aino", "#!/no/such/ruby\n");
    desk.put_executable("class/eero", &script("right"));
    let result = desk.grade("height class --format csv", &[]).code(2);
    assert_eq!(rows(&result)[1], all_passed("eero"));
    result.stderr(contains("aino: cannot run /no/such/ruby"));
}

#[test]
fn a_teachers_script_reaches_the_student_tidied() {
    let desk = Desk::with("right", &right("height"));
    desk.put(
        "wrong",
        edited("height", "more != 0", "more != 0 && more != 4242"),
    );
    let cases = HEIGHT_CASES + 1;
    for saved in saved_in_every_way(" 5 \n\n4\n4242\n6\n3\n0\n") {
        desk.put("extra/odd.in", saved);
        let result = desk.grade("height right wrong --cases extra --format csv", &AWK);
        assert_eq!(
            rows(&result),
            [
                format!("right,{cases},{cases},pass,"),
                format!("wrong,{},{cases},wrong-output,odd.in", cases - 1)
            ]
        );
    }
}

#[test]
fn a_seed_changes_the_random_cases_and_nothing_else() {
    for (exercise, count) in [("dice", DICE_CASES), ("height", HEIGHT_CASES)] {
        let list = |seed| stdout(&run(&format!("grade {exercise} --list {seed}"), "").success());
        let (usual, other) = (list(""), list("--seed 2"));
        assert_eq!(usual, list("--seed 1"));
        assert_eq!(usual.lines().count(), count);
        for (usual, other) in usual.lines().zip(other.lines()) {
            assert_eq!(usual != other, usual.starts_with("random"), "{usual}");
        }
    }
}
