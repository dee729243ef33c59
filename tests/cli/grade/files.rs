//! What a case's working folder holds, and the environment that it runs in.

use predicates::str::contains;

use super::*;

const LISTS: &str = "find . -type f | sort >\"$DESK/seen\"; echo 7";

fn points() -> Desk {
    let desk = Desk::with("points/a.in", "");
    desk.put("points/points.txt", "7\n");
    desk.put("points/helper.sh", "total() { cat points.txt; }");
    desk.put_executable(
        "points/model",
        "#!/bin/sh\n. \"${0%/*}/helper.sh\"; total\n",
    );
    desk
}

#[test]
fn the_exercises_files_go_over_the_students_and_the_model_gets_them_too() {
    let desk = points();
    desk.put("class/deep/src/points.sh", ". \"${0%/*}/helper.sh\"; total");
    desk.put("class/loose.sh", "cat points.txt");
    desk.put("class/never-opens.sh", "echo Cannot open the file.");
    desk.put("class/own/points.sh", "cat points.txt data/mine.txt");
    desk.put("class/own/points.txt", "stale\n");
    desk.put("class/own/data/mine.txt", "");
    desk.put("class/starter/helper.sh", "echo 7");
    let expected = [
        "deep,1,1,pass,",
        "loose.sh,1,1,pass,",
        "never-opens.sh,0,1,wrong-output,a.in",
        "own,1,1,pass,",
        "starter,1,1,pass,",
    ];
    assert_eq!(
        rows(&desk.grade("points class --format csv", &SH)),
        expected
    );
}

#[test]
fn tests_solutions_the_class_and_the_results_are_never_supplied() {
    let desk = points();
    desk.put("points/class/aino/p", LISTS);
    for name in [
        "a.out",
        "more/b.in",
        "more/b.ans",
        "c.out.txt",
        "model.bak",
        "class/eero/p",
        "submissions/accepted/x",
        "old/marks.csv",
        "old/feedback/eero/feedback.txt",
        "now/notes",
    ] {
        desk.put(&format!("points/{name}"), "7\n");
    }
    desk.grade("points points/class/aino --single --out points/now", &SH)
        .success();
    assert_eq!(noted(&desk, "seen"), ["./helper.sh", "./p", "./points.txt"]);

    let desk = Desk::with("repository/p", LISTS);
    desk.put("repository/tests/a.in", "");
    desk.put("repository/tests/a.out", "7\n");
    desk.grade("repository/tests repository --single", &SH)
        .success();
    assert_eq!(noted(&desk, "seen"), ["./p"]);
}

#[test]
fn a_file_graded_alone_gets_only_the_neighbours_that_it_names() {
    let desk = Desk::with("home/p", &format!("# Uses my-data.txt and tools.\n{LISTS}"));
    desk.put("home/my-data.txt", "");
    desk.put("home/tools/load", ". ./limits.sh");
    desk.put("home/limits.sh", "");
    desk.put("home/holiday/photo.jpg", "");
    let named_by_chance = fs::File::create(desk.path("home/find.zip")).unwrap();
    named_by_chance.set_len(2 << 30).unwrap();
    desk.put("own/a.in", "");
    desk.put("own/a.out", "7\n");
    desk.grade("own home/p", &SH).success();
    assert_eq!(
        noted(&desk, "seen"),
        ["./limits.sh", "./my-data.txt", "./p", "./tools/load"]
    );
}

#[test]
fn nothing_that_a_program_writes_reaches_another_case_or_the_originals() {
    let desk = points();
    desk.put("points/b.in", "");
    desk.put("points/c.in", "");
    let vandal = r#"here=${0%/*}; [ ! -e "$here/left" ] || exit; cat points.txt notes.txt
        echo >"$here/left"; echo 1 >points.txt; echo 2 >"$here/notes.txt"; rm "$0""#;
    desk.put("class/aino/p", vandal);
    desk.put("elsewhere.txt", "");
    std::os::unix::fs::symlink(
        desk.path("elsewhere.txt"),
        desk.path("class/aino/notes.txt"),
    )
    .unwrap();
    for path in ["class", "class/aino/p"] {
        desk.grade(&format!("points {path} --jobs 1"), &SH)
            .success();
        assert_eq!(fs::read_dir(desk.path("class/aino")).unwrap().count(), 2);
        assert_eq!(noted(&desk, "points/points.txt"), ["7"]);
        assert!(noted(&desk, "elsewhere.txt").is_empty());
    }
}

#[test]
fn a_large_submission_passes_and_one_past_the_limit_is_named() {
    let desk = points();
    for (name, bytes) in [("large", 50 << 20), ("vast", 2 << 30)] {
        desk.put(&format!("class/{name}/points.sh"), "echo 7");
        let video = fs::File::create(desk.path(&format!("class/{name}/video.mp4"))).unwrap();
        video.set_len(bytes).unwrap();
    }
    let result = desk.grade("points class --format csv", &SH).code(2);
    assert_eq!(rows(&result), ["large,1,1,pass,", "vast,,1,not-graded,"]);
    result.stderr(contains(
        "class/vast is too large to copy for each case: the limit is 1 GiB",
    ));
}

#[test]
fn a_lone_silent_program_beside_out_files_is_a_helper() {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/a.out", "7\n");
    desk.put_executable("own/seven", "#!/bin/sh\nseven() { echo 7; }\n");
    desk.put("p", ". ./seven; seven");
    desk.grade("own p --allow own/seven", &SH).success();
}

#[test]
fn the_teachers_shell_changes_no_variable_that_output_depends_on() {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/a.out", "dumb 0\n");
    desk.put("p", "echo $TERM $PYTHONHASHSEED");
    let mut grader = desk.grader("own p", &SH);
    grader.envs([("TERM", "xterm"), ("PYTHONHASHSEED", "random")]);
    grader.assert().success();
}

#[test]
fn results_beside_the_program_or_in_the_exercise_change_nothing() {
    let desk = points();
    desk.put("p", format!(". \"${{0%/*}}/mine.sh\"; {LISTS}"));
    desk.put("mine.sh", "");
    for out in ["points", "points", "."] {
        desk.grade(&format!("points p --out {out}"), &SH).success();
        assert_eq!(
            noted(&desk, "seen"),
            ["./helper.sh", "./mine.sh", "./p", "./points.txt"]
        );
        fs::remove_file(desk.path("seen")).unwrap();
    }
}

#[test]
fn a_students_packages_are_linked_and_not_copied() {
    let desk = points();
    desk.put(
        "class/aino/points.sh",
        "[ -L node_modules ] && cat node_modules/seven/index",
    );
    desk.put("class/aino/node_modules/seven/index", "7\n");
    desk.grade("points class", &SH).success();
    assert!(desk.path("class/aino/node_modules/seven/index").exists());
}

#[test]
fn folders_nested_past_the_limit_are_refused() {
    let desk = points();
    for (name, depth) in [("deep", 99), ("deeper", 200)] {
        desk.put(
            &format!("class/{name}/{}points.sh", "d/".repeat(depth)),
            "echo 7",
        );
    }
    let result = desk.grade("points class --format csv", &SH).code(2);
    assert_eq!(rows(&result), ["deep,1,1,pass,", "deeper,,1,not-graded,"]);
    result.stderr(contains("class/deeper has folders nested over 100 deep"));
}

#[test]
fn everyone_gets_one_locale_whatever_the_teachers() {
    let desk = Desk::with("own/a.in", "");
    let locale = if cfg!(target_vendor = "apple") {
        "en_US"
    } else {
        "C"
    };
    desk.put("own/a.out", format!("{locale}.UTF-8\n"));
    desk.put("p", "echo $LC_ALL");
    for (name, value) in [("LANG", "fi_FI.UTF-8"), ("LC_ALL", "C"), ("LC_ALL", "")] {
        desk.grader("own p", &SH)
            .env(name, value)
            .assert()
            .success();
    }
}

#[test]
fn javas_notice_of_the_teachers_options_is_not_the_programs_output() {
    let desk = bank();
    desk.put(
        "p",
        format!("echo \"Picked up JAVA_TOOL_OPTIONS: $JAVA_TOOL_OPTIONS\" >&2\n{BANK}"),
    );
    for option in ["--terminal", "--check-errors"] {
        let mut grader = desk.grader(&format!("bank p {option}"), &SH);
        grader
            .env("JAVA_TOOL_OPTIONS", "-Xmx99m")
            .assert()
            .success();
    }
}

#[test]
fn a_note_says_that_the_exercises_packages_hide_a_students() {
    let desk = points();
    desk.put("points/node_modules/seven/index", "7\n");
    for student in ["nested/src", "none", "own"] {
        desk.put(
            &format!("class/{student}/points.sh"),
            "cat node_modules/seven/index",
        );
    }
    desk.put("class/nested/src/node_modules/colours/index", "");
    desk.put("class/own/node_modules/colours/index", "");
    let result = desk.grade("points class --format json", &SH).success();
    let is_told = |report: &serde_json::Value| {
        report["output"]
            .as_str()
            .unwrap()
            .contains("node_modules was replaced")
    };
    assert_eq!(
        Vec::from_iter(json_lines(&result).iter().map(is_told)),
        [true, false, true]
    );
    assert!(!stderr(&result).contains("belong in model/"));
}
