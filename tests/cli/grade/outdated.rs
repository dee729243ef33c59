//! An answer holds only for the work that it judged.

use predicates::str::contains;

use super::decisions::{HEADINGS, saved};
use super::labs::{hand_in, points, week};
use super::*;

/// An exercise of two cases, and students who pass none of them.
fn class() -> Desk {
    let desk = Desk::new();
    for case in ["1", "2"] {
        desk.put(&format!("own/{case}.in"), case);
        desk.put(&format!("own/{case}.out"), case);
    }
    for student in ["aino", "eero", "onni"] {
        desk.put(&format!("class/{student}/p"), "echo 0");
    }
    desk
}

fn grade(desk: &Desk) -> Assert {
    desk.grade("own class --out results", &SH)
}

/// Replaces the last such text in `decisions.csv`, as a teacher fills in the newest row.
fn edit(desk: &Desk, from: &str, to: &str) {
    let text = saved(desk, "decisions.csv");
    let (before, after) = text.rsplit_once(from).unwrap();
    desk.put("results/decisions.csv", format!("{before}{to}{after}"));
}

#[test]
fn new_files_get_a_new_row_and_no_mark_until_that_is_filled_in() {
    let desk = class();
    let answered = format!("{HEADINGS}aino,,,0.5,Copied,\neero,,,1,,\nonni,,,,Try again,\n");
    desk.put("results/decisions.csv", &answered);
    grade(&desk).code(1);

    desk.put("class/aino/p", "cat");
    desk.put("class/onni/p", "cat");
    fs::rename(desk.path("class/eero/p"), desk.path("class/eero/p-1")).unwrap();
    for _ in 0..2 {
        grade(&desk).code(2);
        assert_eq!(
            points(&desk),
            [
                "aino not-graded ,2",
                "eero set-by-hand 1,2",
                "onni pass 2,2"
            ]
        );
        let added = saved(&desk, "decisions.csv")
            .strip_prefix(&answered)
            .unwrap()
            .to_owned();
        assert_eq!(added.matches("aino,").count(), 1, "{added}");
        let question = r#"The files have changed since you gave 0.5 of 2 points and the comment ""Copied"". Points: 2 of 2 as it stands."#;
        assert!(added.contains(question), "{added}");
    }
    assert!(!saved(&desk, "feedback/aino/feedback.txt").contains("Copied"));
    assert!(!saved(&desk, "feedback/onni/feedback.txt").contains("again"));

    edit(&desk, "aino,,,,", "aino,,,2,");
    grade(&desk).code(1);
    assert_eq!(points(&desk)[0], "aino set-by-hand 2,2");
    assert!(!saved(&desk, "feedback/aino/feedback.txt").contains("Copied"));

    // The teacher may sort the rows.
    let text = saved(&desk, "decisions.csv");
    let rows = Vec::from_iter(text.strip_prefix(HEADINGS).unwrap().lines().rev());
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}{}\n", rows.join("\n")),
    );
    grade(&desk).code(1);
    assert_eq!(points(&desk)[0], "aino set-by-hand 2,2");
}

#[test]
fn a_new_maximum_outdates_an_answer_even_if_that_is_now_too_high() {
    let desk = class();
    desk.put("results/decisions.csv", format!("{HEADINGS}aino,,,2,,\n"));
    grade(&desk).code(1);
    fs::remove_file(desk.path("own/2.in")).unwrap();
    grade(&desk).code(2).stderr(contains(
        "aino: The maximum has changed since you gave 2 of 2 points. Points: 0 of 1",
    ));
}

#[test]
fn an_answer_is_for_the_work_that_was_asked_about_and_a_new_question_gets_a_new_row() {
    let desk = class();
    desk.put("class/aino/q", "echo 1");
    desk.put("class/eero/q", "echo 1");
    grade(&desk).code(2);
    edit(&desk, "aino,,,,", "aino,,,0.5,");
    desk.put("class/aino/q", "cat");
    desk.put("class/eero/r", "cat");
    grade(&desk).code(2);
    assert_eq!(
        points(&desk)[..2],
        ["aino not-graded ,2", "eero not-graded ,2"]
    );
    let table = saved(&desk, "decisions.csv");
    assert!(
        table.contains("since you gave 0.5") && table.contains("between p, q, r,"),
        "{table}"
    );
    assert_eq!(table.lines().count(), 5, "{table}");
}

#[test]
fn what_a_program_prints_by_chance_makes_no_new_question() {
    let desk = class();
    desk.put("class/aino/own", "echo $$");
    desk.put("class/aino/old/own", "echo 0");
    for _ in 0..2 {
        grade(&desk).code(2);
    }
    assert_eq!(saved(&desk, "decisions.csv").lines().count(), 2);
}

#[test]
fn the_newest_row_counts() {
    let desk = class();
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}aino,,,0,Copied,\naino,,,1,Sorry,\n"),
    );
    grade(&desk).code(1);
    let feedback = saved(&desk, "feedback/aino/feedback.txt");
    assert!(
        feedback.ends_with("hand.\nComment: Sorry\naino: 1 of 2 points.\n"),
        "{feedback}"
    );
}

#[test]
fn a_tasks_answer_outlasts_a_change_to_another_task_but_a_total_does_not() {
    let desk = week();
    hand_in(&desk, &[("aino/task1.py", 9), ("eero/task1.py", 9)]);
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}aino,task1,,2,,\neero,,,4,,\n"),
    );
    let grade = || grade_with_python(&desk, "week class --out results", &[]);
    grade().code(1);
    hand_in(&desk, &[("aino/task2.py", 2), ("eero/task2.py", 2)]);
    grade().code(2).stderr(contains(
        "eero: The files have changed since you gave 4 of 10 points. Points: 3.67 of 10",
    ));
    assert_eq!(
        points(&desk),
        ["aino missing 5,10,2,3,0", "eero not-graded ,10,0.67,3,0"]
    );
    edit(&desk, "eero,,,,", "eero,,,6,");
    grade().code(1);
    assert_eq!(points(&desk)[1], "eero set-by-hand 6,10,0.67,3,0");
}

#[test]
fn a_new_download_of_the_same_work_changes_nothing_but_another_broken_zip_does() {
    let desk = class();
    let own_zip = zipped(&[("lab/p", b"echo 0")]);
    desk.put(
        "first.zip",
        zipped(&[("aino_11_901_p", b"echo 0"), ("eero_12_902_a.zip", b"PK")]),
    );
    desk.put(
        "second.zip",
        zipped(&[
            ("aino_11_903_a.zip", &own_zip),
            ("eero_12_904_a.zip", b"PK 2"),
        ]),
    );
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}aino_11,,,1,,\neero_12,,,1,,\n"),
    );
    desk.grade("own first.zip --out results", &SH).code(1);
    desk.grade("own second.zip --out results", &SH).code(2);
    assert_eq!(
        points(&desk),
        ["aino_11 set-by-hand 1,2", "eero_12 not-graded ,2"]
    );
}

#[test]
fn another_exercise_starts_afresh_but_an_edited_or_renamed_one_does_not() {
    let desk = class();
    let answered = format!("{HEADINGS}aino,,,0.5,Copied,\n");
    desk.put("results/decisions.csv", &answered);
    grade(&desk).code(1);
    desk.put("own/2.out", "3");
    grade(&desk).code(1);
    fs::rename(desk.path("own"), desk.path("lab1")).unwrap();
    desk.grade("lab1 class --out results", &SH).code(1);
    assert_eq!(points(&desk)[0], "aino set-by-hand 0.5,2");

    for case in ["1", "2"] {
        desk.put(&format!("lab2/{case}.in"), case);
        desk.put(&format!("lab2/{case}.out"), "0");
    }
    let told = stderr(&desk.grade("lab2 class --out results", &SH).success());
    assert!(
        told.contains("results holds the results of another exercise, lab1."),
        "{told}"
    );
    assert_eq!(saved(&desk, "earlier/3/decisions.csv"), answered);
    assert_eq!(saved(&desk, "decisions.csv"), format!("\u{feff}{HEADINGS}"));
    assert!(!saved(&desk, "overview.txt").contains("Changed marks"));
}

#[test]
fn a_quotation_that_swallows_a_row_is_refused_but_a_comment_may_have_lines() {
    let desk = class();
    let rows = "aino,,,1,\"See line 2,\neero,,,0,Copied\",\nonni,,,1,\"Good.\naino, eero, and you did well\",\n";
    desk.put("results/decisions.csv", format!("{HEADINGS}{rows}"));
    grade(&desk).code(2);
    assert_eq!(
        points(&desk),
        [
            "aino not-graded ,2",
            "eero not-graded ,2",
            "onni set-by-hand 1,2"
        ]
    );
    let overview = saved(&desk, "overview.txt");
    assert!(
        overview.contains("aino, eero: decisions.csv, line 2: a cell holds the row of eero"),
        "{overview}"
    );
    assert!(!saved(&desk, "feedback/aino/feedback.txt").contains("Copied"));
}

#[test]
fn a_wrong_row_leaves_a_lab_without_a_grade_even_beside_a_total() {
    let desk = week();
    hand_in(&desk, &[("aino/task1.py", 1)]);
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}aino,,,9,,\naino,task1,,7,,\nnobody,,,1,,\n"),
    );
    grade_with_python(&desk, "week class --out results", &[]).code(2);
    assert_eq!(points(&desk), ["aino not-graded ,10,,0,0"]);
    let overview = saved(&desk, "overview.txt");
    for told in [
        "line 3: the points must be",
        "line 4: there is no submission",
    ] {
        assert!(overview.contains(told), "{overview}");
    }
}

#[test]
fn a_student_who_has_gone_is_a_changed_mark() {
    let desk = class();
    grade(&desk).code(1);
    fs::remove_dir_all(desk.path("class/eero")).unwrap();
    grade(&desk).code(1);
    assert!(saved(&desk, "overview.txt").contains("Changed marks:\n  eero: 0/2 -> gone\n"));
}

#[test]
fn a_damaged_memory_is_named_and_changes_nothing() {
    let desk = class();
    desk.put("results/memory.json", "{");
    grade(&desk)
        .code(2)
        .stdout("")
        .stderr(contains("results/memory.json is damaged"));
}
