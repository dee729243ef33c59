//! `decisions.csv`: the grader asks, and the teacher's answer lasts.

use predicates::str::contains;

use super::labs::{hand_in, points, week};
use super::*;

pub const HEADINGS: &str = "submission,task,file,points,comment,question\n";

fn class() -> Desk {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/a.out", "7\n");
    for (name, text) in [
        ("Päivi/a.sh", "echo 8"),
        ("Päivi/src/b.sh", "echo 7"),
        ("eero/p.sh", "echo 8"),
    ] {
        desk.put(&format!("class/{name}"), text);
    }
    desk
}

fn grade(desk: &Desk) -> Assert {
    desk.grade("own class --out results", &SH)
}

pub fn saved(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(&format!("results/{name}"))).unwrap()
}

#[test]
fn a_question_is_asked_once_and_its_answer_settles_the_student_in_every_later_run() {
    let desk = class();
    for _ in 0..2 {
        grade(&desk).code(2).stderr(contains("decisions.csv"));
    }
    let asked = saved(&desk, "decisions.csv");
    assert!(
        asked.starts_with(&format!("\u{feff}{HEADINGS}Päivi,,,,,\"No name decides")),
        "{asked}"
    );
    assert_eq!(asked.lines().count(), 2);

    let answered =
        asked.replace("Päivi,,,", "Päivi,,src/b.sh,") + "eero,,,0.5,\"Close, \"\"but\"\" no\",";
    desk.put("results/decisions.csv", &answered);
    grade(&desk).code(1);
    let overview = saved(&desk, "overview.txt");
    assert!(
        overview.contains("Changed marks:\n  Päivi: no mark -> 1/1\n  eero: 0/1 -> 0.5/1\n"),
        "{overview}"
    );
    assert!(!overview.contains("Check these by hand"), "{overview}");
    let feedback = saved(&desk, "feedback/eero/feedback.txt");
    assert!(
        feedback.ends_with(
            "The mark was set by hand.\nComment: Close, \"but\" no\neero: 0.5 of 1 points.\n"
        ),
        "{feedback}"
    );
    assert!(!saved(&desk, "feedback/Päivi/feedback.txt").contains("Close"));

    grade(&desk).code(1);
    assert_eq!(points(&desk), ["Päivi pass 1,1", "eero set-by-hand 0.5,1"]);
    assert!(!saved(&desk, "overview.txt").contains("Changed marks"));
    assert_eq!(saved(&desk, "decisions.csv"), answered);
    assert!(!desk.path("results/earlier/1/decisions.csv").exists());
}

#[test]
fn it_is_read_and_added_to_as_excel_saved_it() {
    let text = "sep=;\nPoints;submission;task;file;comment;question\n0,5;Päivi;;;Hyvä;\n;;;;;\n";
    let mut forms = saved_in_every_way(text);
    forms.push(encoding_rs::WINDOWS_1252.encode(text).0.to_vec());
    for form in forms {
        let desk = class();
        desk.put("results/decisions.csv", &form);
        grade(&desk).code(1);
        assert_eq!(points(&desk)[0], "Päivi set-by-hand 0.5,1");
        assert!(saved(&desk, "feedback/Päivi/feedback.txt").contains("Comment: Hyvä\n"));

        desk.put("class/=Äijö/a;=1.sh", "true");
        desk.put("class/=Äijö/b.sh", "true");
        grade(&desk).code(2);
        let longer = fs::read(desk.path("results/decisions.csv")).unwrap();
        let added = longer.strip_prefix(&form[..]).unwrap().replace("\0", "");
        assert!(
            added.trim_ascii().starts_with(b";'=") && added.contains_str("a;'=1.sh"),
            "{}",
            added.as_bstr()
        );
        grade(&desk).code(2);
        assert_eq!(
            fs::read(desk.path("results/decisions.csv")).unwrap(),
            longer
        );
    }
}

#[test]
fn a_wrong_row_is_named_and_the_rest_are_graded() {
    for (row, cause, is_eeros) in [
        ("nobody,,,1,,", "there is no submission \"nobody\"", false),
        (
            "eero,,,2,,",
            "the points must be a number from 0 to 1, and not \"2\"",
            true,
        ),
        ("eero,,,-1,,", "the points must be", true),
        ("eero,,,0,5,,", "its cells have shifted", true),
        (
            "eero,,../Päivi/src/b.sh,,,",
            "../Päivi/src/b.sh lies outside",
            true,
        ),
        (
            "eero,,absent.sh,1,,",
            "the submission holds no file absent.sh",
            true,
        ),
        ("eero,task1,,1,,", "there is no task \"task1\"", true),
    ] {
        let desk = class();
        desk.put(
            "results/decisions.csv",
            format!("{HEADINGS}Päivi,,b.sh,,,\n{row}\nleft,,,,,Why?\n"),
        );
        let told = stderr(&grade(&desk).code(2));
        assert!(
            told.contains(&format!("decisions.csv, line 3: {cause}")) && !told.contains("left"),
            "{told}"
        );
        let eero = if is_eeros {
            "eero not-graded ,1"
        } else {
            "eero wrong-output 0,1"
        };
        assert_eq!(points(&desk), ["Päivi pass 1,1", eero]);
    }
}

#[test]
fn in_a_lab_a_row_is_for_one_task_or_for_the_total() {
    let desk = week();
    for student in ["aino", "eero"] {
        hand_in(
            &desk,
            &[
                (&format!("{student}/task1.py"), 1),
                (&format!("{student}/mine.py"), 2),
            ],
        );
    }
    grade_with_python(&desk, "week class --out results", &[]).code(2);
    assert_eq!(
        saved(&desk, "decisions.csv").matches("\naino,task").count(),
        2
    );
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}aino,Task 2,mine.py,,,\naino,task3,,1.5,,\neero,,,10,,\n"),
    );
    let result = grade_with_python(&desk, "week class --out results --format json", &[]).code(1);
    assert_eq!(
        points(&desk),
        [
            "aino set-by-hand 6.5,10,2,3,1.5",
            "eero set-by-hand 10,10,2,,"
        ]
    );
    for report in json_lines(&result) {
        let tests = report["tests"].as_array().unwrap().iter();
        let sum: f64 = tests.filter_map(|test| test["score"].as_f64()).sum();
        assert!(
            (sum - report["score"].as_f64().unwrap()).abs() < 1e-9,
            "{report}"
        );
    }
}

#[test]
fn the_marks_of_an_earlier_release_are_compared_too() {
    let desk = class();
    desk.put("results/marks.csv", "\u{feff}submission,file,passed,passed_but_for_wording,total,verdict,first_failed_case,note\neero,p.sh,1,1,1,pass,,\n");
    grade(&desk);
    assert!(saved(&desk, "overview.txt").contains("Changed marks:\n  eero: 1/1 -> 0/1\n"));
}

#[test]
fn a_file_that_is_named_for_one_task_is_left_for_no_other() {
    let desk = week();
    hand_in(
        &desk,
        &[
            ("aino/task1.py", 1),
            ("aino/a.py", 2),
            ("eero/task1.py", 1),
            ("eero/a.py", 2),
            ("eero/b.py", 3),
        ],
    );
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}aino,task2,a.py,,,\neero,task2,a.py,,,\n"),
    );
    grade_with_python(&desk, "week class --out results", &[]).code(1);
    assert_eq!(
        points(&desk),
        ["aino missing 5,10,2,3,0", "eero pass 10,10,2,3,5"]
    );
}
