//! A lab: several tasks, and one grade.

use predicates::str::contains;

use super::*;

/// These are shell scripts, which the stand-in for Python runs. Task N multiplies by N.
fn times(factor: u8) -> String {
    format!("read n; echo $(({factor} * n))")
}

pub fn week() -> Desk {
    let desk = Desk::with(
        "week/exercise.toml",
        "[tasks]\ntask1 = 2\ntask2 = 3\ntask3 = 5\n",
    );
    for task in 1..=3 {
        desk.put(&format!("week/task{task}/model.py"), times(task));
        for number in 0..3 {
            desk.put(
                &format!("week/task{task}/{number}.in"),
                format!("{number}\n"),
            );
        }
    }
    desk
}

pub fn hand_in(desk: &Desk, files: &[(&str, u8)]) {
    for (name, factor) in files {
        desk.put(&format!("class/{name}"), times(*factor));
    }
}

/// Each student's name, verdict, points and the points of each task, from `marks.csv`.
pub fn points(desk: &Desk) -> Vec<String> {
    let mut lines = Vec::new();
    for row in csv::Reader::from_path(desk.path("results/marks.csv"))
        .unwrap()
        .records()
    {
        let row = row.unwrap();
        let points = Vec::from_iter(row.iter().skip(8)).join(",");
        lines.push(format!("{} {} {points}", &row[0], &row[5]));
    }
    lines
}

#[test]
fn each_task_gets_its_own_file_and_earns_its_share() {
    let desk = week();
    hand_in(
        &desk,
        &[
            ("folders/Task 1/main.py", 1),
            ("folders/task_2/src/main.py", 2),
            ("folders/task3/oma.py", 3),
            ("lacks/task1.py", 2),
            ("lacks/Task3.py", 3),
            ("lacks/helper.py", 2),
            ("loose/Task 1.py", 1),
            ("loose/task_2.py", 2),
            ("loose/old/task2.py", 9),
            ("loose/TASK-3.py", 3),
            ("loose/draft.py", 9),
            ("one-left/task1.py", 1),
            ("one-left/task2.py", 2),
            ("one-left/last.py", 3),
            ("tie/task1.py", 1),
            ("tie/task2.py", 2),
            ("tie/a.py", 3),
            ("tie/b.py", 3),
            ("unknown/task1.py", 1),
            ("unknown/mine.py", 2),
        ],
    );
    desk.put("class/lacks/task3.txt", "My notes");
    desk.put(
        "class/lacks/task1.py",
        format!(": import helper\n{}", times(2)),
    );
    for task in 1..=3 {
        desk.put(
            &format!("class/zips/task{task}.zip"),
            zipped(&[("main.py", times(task).as_bytes())]),
        );
    }
    let result = grade_with_python(&desk, "week class --out results", &[]).code(2);
    let expected = [
        "folders pass 10,10,2,3,5",
        "lacks wrong-output 5.67,10,0.67,0,5",
        "loose pass 10,10,2,3,5",
        "one-left pass 10,10,2,3,5",
        "tie not-graded ,10,2,3,",
        "unknown not-graded ,10,2,,",
        "zips pass 10,10,2,3,5",
    ];
    assert_eq!(points(&desk), expected);
    assert!(
        noted(&desk, "results/marks.csv")[0].ends_with(",note,points,max_points,task1,task2,task3")
    );
    result
        .stdout(contains(
            "5.67/10  wrong-output in task1/1.in\n        task1 0.67/2, task2 0/3, task3 5/5\n",
        ))
        .stderr(contains(
            "unknown: task2: No name tells which task mine.py is for",
        ));
    let feedback = noted(&desk, "results/feedback/lacks/feedback.txt").join("\n");
    for part in [
        "=== task1: 0.67 of 2 points\n",
        "=== task2: 0 of 3 points\n",
        "no program for this task",
        "lacks: 5.67 of 10 points.",
    ] {
        assert!(feedback.contains(part), "{feedback}");
    }
}

#[test]
fn json_and_the_gradebook_have_the_points() {
    let desk = week();
    let files = [
        ("A_11_assignsubmission_file/task1.py", 2),
        ("A_11_assignsubmission_file/task3.py", 3),
    ];
    hand_in(&desk, &files);
    desk.put(
        "Grades.csv",
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 11,A,,30.00\n",
    );
    let options = "week class --format json --out results --gradebook Grades.csv";
    let report = &json_lines(&grade_with_python(&desk, options, &[]).code(1))[0];
    for (key, expected) in [("score", 5.0 + 2.0 / 3.0), ("max_score", 10.0)] {
        let tests = report["tests"].as_array().unwrap().iter();
        let sum: f64 = tests.map(|test| test[key].as_f64().unwrap()).sum();
        assert!(
            (sum - expected).abs() < 1e-9 && report[key] == expected,
            "{report}"
        );
    }
    assert_eq!(
        noted(&desk, "results/gradebook.csv")[1],
        "Participant 11,A,17.00,30.00"
    );
    let with_semicolons = grade_with_python(&desk, "week class --format csv --delimiter ;", &[]);
    assert!(rows(&with_semicolons)[0].ends_with(";4;9;wrong-output;task1/1.in;5,67;10;0,67;0;5"));
}

#[test]
fn a_tasks_own_options_win_over_the_labs() {
    let desk = week();
    desk.put(
        "week/exercise.toml",
        "any-wording = true\nkeywords = []\n[tasks]\ntask2 = 1.5\ntask1 = 1",
    );
    fs::remove_dir_all(desk.path("week/task3")).unwrap();
    desk.put("week/task1/exercise.toml", "any-wording = false");
    for task in 1..=2 {
        desk.put(
            &format!("class/aino/task{task}.py"),
            times(task).replace("echo", "echo It is"),
        );
    }
    grade_with_python(&desk, "week class --out results", &[]).code(1);
    assert_eq!(points(&desk), ["aino wrong-output 1.5,2.5,1.5,0"]);
}

#[test]
fn a_project_is_built_in_the_folder_of_its_task() {
    let desk = week();
    desk.put("week/task2/exercise.toml", "run = 'sh source'");
    hand_in(&desk, &[("aino/task1.py", 1), ("aino/Task2/source", 2)]);
    grade_with_python(&desk, "week class --out results", &[]).code(1);
    assert_eq!(points(&desk), ["aino missing 5,10,2,3,0"]);
}

#[test]
fn a_wrong_table_or_the_lack_of_one_is_told() {
    let desk = week();
    desk.put("week/Task 1/a.in", "");
    for (options, told) in [
        ("", "list them under [tasks] in week/exercise.toml"),
        ("[tasks]\ntask4 = 1", "task4: there is no such subfolder"),
        ("[tasks]\n'..' = 1", "..: there is no such subfolder"),
        ("[tasks]\ntask1 = 'two'", "task1: give its points"),
        (
            "[tasks]\ntask1 = 1\n'Task 1' = 1",
            "could not be told from one for task1",
        ),
    ] {
        desk.put("week/exercise.toml", options);
        grade_with_python(&desk, "week --list", &[])
            .code(2)
            .stderr(contains(told));
    }
}
