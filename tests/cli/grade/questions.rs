//! A question withholds the mark, tells the teacher all that is known, and keeps that from the student.

use predicates::str::contains;

use super::decisions::HEADINGS;
use super::labs::{hand_in, points, week};
use super::*;

/// These are shell scripts, which the stand-in for Python runs.
const RIGHT: &str = "read n; echo $((2 * n))";
const HALF_RIGHT: &str = "read n; echo $((n * n))";

fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with("double/a.in", "2\n");
    desk.put("double/b.in", "5\n");
    desk.put("double/model.py", RIGHT);
    for (name, text) in files {
        desk.put(&format!("class/{name}"), text);
    }
    desk
}

fn grade(desk: &Desk) -> Assert {
    grade_with_python(desk, "double class --out results", &[])
}

/// Each row's student and question.
fn asked(desk: &Desk) -> Vec<String> {
    let mut table = csv::Reader::from_path(desk.path("results/decisions.csv")).unwrap();
    let rows = table.records().map(Result::unwrap);
    rows.map(|row| format!("{} {}: {}", &row[0], &row[1], &row[5]).replace(" :", ":"))
        .collect()
}

fn feedback(desk: &Desk, student: &str) -> String {
    noted(desk, &format!("results/feedback/{student}/feedback.txt")).join("\n")
}

#[test]
fn a_question_gives_the_causes_the_points_and_what_was_printed() {
    let desk = desk(&[
        ("aino/draft.py", HALF_RIGHT),
        ("aino/test_scores.py", RIGHT),
        ("aino/old.py.txt", "echo 0"),
        ("eero/draft.py", RIGHT),
        ("eero/test_scores.py", HALF_RIGHT),
    ]);
    grade(&desk).code(2);
    assert_eq!(points(&desk), ["aino not-graded ,2", "eero pass 2,2"]);
    let question = "aino: draft.py was chosen only by ruling out test_scores.py. old.py.txt is named as text: take .txt off its name. \
        Points: 1 of 2 as it stands, 2 of 2 for test_scores.py, 0 of 2 for old.py.txt. In b.in, it printed \"25\" where \"10\" is expected.";
    assert_eq!(asked(&desk), [question]);
    let feedback = feedback(&desk, "aino");
    for part in [
        "pass  a.in\nFAIL  b.in",
        "got:      \"25\"",
        "aino: not graded.",
    ] {
        assert!(feedback.contains(part), "{feedback}");
    }
}

#[test]
fn a_programs_own_parts_are_not_ruled_out() {
    let desk = desk(&[
        ("aino/mine.py", ": import sums\n. ./sums.py"),
        ("aino/sums.py", ": import more\n. ./more.py"),
        ("aino/more.py", HALF_RIGHT),
    ]);
    grade(&desk).code(1);
    assert_eq!(points(&desk), ["aino wrong-output 1,2"]);
}

#[test]
#[ignore = "needs cc"]
fn a_c_program_of_two_files_is_asked_about_only_for_its_makefile() {
    let main =
        "#include <stdio.h>\nint twice(int);\nint main(void) { printf(\"%d\\n\", twice(0)); }";
    let desk = desk(&[
        ("plain/main.c", main),
        ("plain/sums.c", "int twice(int n) { return n; }"),
        ("made/main.c", main),
        ("made/sums.c", "int twice(int n) { return FACTOR * n; }"),
        ("made/Makefile", "CFLAGS = -DFACTOR=2"),
    ]);
    grade(&desk).code(2);
    assert_eq!(
        points(&desk),
        ["made not-graded ,2", "plain wrong-output 0,2"]
    );
    let question = asked(&desk).remove(0);
    assert!(
        question.starts_with("made: The build failed, but Makefile was not used.")
            && question.contains("FACTOR"),
        "{question}"
    );
}

#[test]
#[ignore = "needs python3 and node"]
fn a_module_that_cannot_be_found_is_named_and_like_questions_stand_together() {
    let desk = desk(&[
        ("a.py", "import absent_numbers"),
        ("b/one.py", "print(1)"),
        ("b/two.py", "print(2)"),
        ("c.js", "require('absent-prompt')"),
        ("d.py", "import absent_numbers as np"),
        ("e.mjs", "import 'absent-prompt';"),
        (
            "f.py",
            "try:\n    import absent_numbers\nexcept ImportError:\n    pass\nprint(0)",
        ),
    ]);
    desk.put("double/model.py", "print(2 * int(input()))");
    desk.grade("double class --out results", &[]).code(2);
    let starts = [
        "b: No name decides",
        "c.js: The module absent-prompt cannot be found.",
        "e.mjs: The module absent-prompt cannot be found.",
        "a.py: The module absent_numbers cannot be found.",
        "d.py: The module absent_numbers cannot be found.",
    ];
    let asked = asked(&desk);
    assert_eq!(asked.len(), starts.len(), "{asked:?}");
    for (question, start) in asked.iter().zip(starts) {
        assert!(question.starts_with(start), "{asked:?}");
    }
    desk.grade("double class/a.py", &[])
        .code(2)
        .stdout(contains("No module named 'absent_numbers'"))
        .stdout(contains("class/a.py: not graded."));
}

#[test]
fn a_task_has_the_doubts_of_a_plain_exercise() {
    let desk = week();
    for student in ["copy", "notebook", "number", "plain"] {
        hand_in(
            &desk,
            &[
                (&format!("{student}/task1.py"), 1),
                (&format!("{student}/task3.py"), 3),
            ],
        );
    }
    hand_in(
        &desk,
        &[
            ("copy/task2.py", 9),
            ("copy/task2 (1).py", 2),
            ("copy/task1_old.py", 9),
            ("notebook/week3.ipynb", 2),
            ("number/task2.py", 9),
            ("number/task21.py", 2),
            ("plain/README.md", 2),
        ],
    );
    grade_with_python(&desk, "week class --out results", &[]).code(2);
    let expected = [
        "copy not-graded ,10,2,,5",
        "notebook not-graded ,10,2,,5",
        "number wrong-output 8,10,2,1,5",
        "plain missing 7,10,2,0,5",
    ];
    assert_eq!(points(&desk), expected);
    let asked = asked(&desk).join("\n");
    for part in [
        "copy task2: task2.py was graded",
        "3 of 3 for task2 (1).py",
        "notebook task2: week3.ipynb",
    ] {
        assert!(asked.contains(part), "{asked}");
    }
}

#[test]
fn a_program_that_was_saved_as_text_can_be_named() {
    let desk = desk(&[("aino/double.py.txt", RIGHT)]);
    grade(&desk).code(2);
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}aino,,double.py.txt,,,\n"),
    );
    grade(&desk).success();
    assert_eq!(points(&desk), ["aino pass 2,2"]);
}

#[test]
fn a_student_reads_no_advice_for_the_teacher_and_no_withheld_name() {
    let desk = desk(&[
        (
            "helped.py",
            "d=secret; f=sums; cat $d/$f.* 2>/dev/null >p; . ./p",
        ),
        ("row.py", RIGHT),
        ("tie/a.py", RIGHT),
        ("tie/b.py", RIGHT),
    ]);
    desk.put("double/secret/sums.py", RIGHT);
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}row.py,,,many,Is it copied,\n"),
    );
    grade(&desk).code(2).stderr(contains("secret/sums.py"));
    for student in ["helped.py", "row.py", "tie"] {
        let feedback = feedback(&desk, student);
        assert!(feedback.contains("no mark yet"), "{feedback}");
        for word in ["--", "decisions", "sums.py", "many", "copied"] {
            assert!(!feedback.replace("--- ", "").contains(word), "{feedback}");
        }
    }
}

#[test]
fn full_points_by_hand_show_the_student_no_failed_case() {
    let desk = desk(&[("aino.py", HALF_RIGHT), ("eero.py", HALF_RIGHT)]);
    desk.put(
        "results/decisions.csv",
        format!("{HEADINGS}aino.py,,,2,,\neero.py,,,1.5,,\n"),
    );
    grade(&desk).code(1);
    assert_eq!(
        feedback(&desk, "aino.py"),
        "The mark was set by hand.\naino.py: 2 of 2 points."
    );
    assert!(feedback(&desk, "eero.py").contains("FAIL  b.in"));
}

#[test]
fn a_labs_verdict_and_total_do_not_depend_on_the_order_of_its_tasks() {
    let desk = week();
    hand_in(
        &desk,
        &[
            ("aino/task1.py", 1),
            ("aino/task2.py", 2),
            ("eero/task2.py", 9),
        ],
    );
    fs::remove_dir_all(desk.path("week/task3")).unwrap();
    for tasks in ["task1 = 0.7\ntask2 = 0.1", "task2 = 0.1\ntask1 = 0.7"] {
        desk.put("week/exercise.toml", format!("[tasks]\n{tasks}"));
        let reports = json_lines(&grade_with_python(&desk, "week class --format json", &[]));
        assert_eq!(
            (&reports[0]["score"], &reports[0]["max_score"]),
            (&0.8.into(), &0.8.into())
        );
        assert_eq!(reports[1]["verdict"], "wrong-output");
    }
    desk.put("results/decisions.csv", format!("{HEADINGS}eero,,,0.8,,\n"));
    grade_with_python(&desk, "week class --out results", &[]).success();
}
