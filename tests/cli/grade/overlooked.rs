//! Each part of an exercise is followed, or is refused by its name.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use super::labs::{hand_in, points, week};
use super::*;

#[test]
fn a_task_that_is_graded_by_itself_keeps_the_labs_options() {
    let desk = Desk::with("week/exercise.toml", "lenient = true\n[tasks]\ntask1 = 2");
    desk.put("week/task1/a.in", "");
    desk.put("week/task1/a.out", "Good morning\n");
    desk.put("p", "echo good morning");
    desk.grade("week/task1 p", &SH).success();
    for (folder, arguments) in [("week", "task1/ ../p"), ("week/task1", ". ../../p")] {
        desk.grader(arguments, &SH)
            .current_dir(desk.path(folder))
            .assert()
            .success();
    }
    desk.put("week/task1/exercise.toml", "lenient = false");
    desk.grade("week/task1 p", &SH).code(1);

    // The options of a folder that is no lab are its own.
    fs::remove_file(desk.path("week/task1/exercise.toml")).unwrap();
    desk.put("week/exercise.toml", "lenient = true");
    desk.grade("week/task1 p", &SH).code(1);
}

#[test]
fn a_case_that_belongs_to_no_task_is_refused() {
    for stray in ["week/hidden/task1/c.in", "week/c.args", "week/task4/c.in"] {
        let desk = week();
        hand_in(&desk, &[("aino/task1.py", 1)]);
        desk.put(stray, "1\n");
        for exercise in ["week", "week/task1"] {
            let result = grade_with_python(&desk, &format!("{exercise} class"), &[]);
            result
                .code(2)
                .stdout("")
                .stderr(contains(format!("{stray} belongs to no task")));
        }
    }
}

#[test]
fn added_cases_and_the_class_may_lie_in_the_lab() {
    let desk = week();
    for name in ["more/c.in", "class/aino/mine.in", ".later/task4/c.in"] {
        desk.put(&format!("week/{name}"), "5\n");
    }
    desk.put("week/class/aino/task1.py", "read n; echo $n");
    grade_with_python(&desk, "week/task1 week/class --cases week/more", &[])
        .success()
        .stdout(contains("4/4"));
}

#[test]
fn options_under_a_name_that_is_nearly_right_are_refused() {
    for name in [
        "Exercise.toml",
        "exercises.toml",
        "excercise.TOML",
        "exercise.toml.txt",
    ] {
        let desk = Desk::with("own/a.in", "");
        desk.put("own/a.out", "Hello\n");
        desk.put("own/Cargo.toml", "");
        desk.put("own/exercise.html", "");
        desk.put("p", "echo hello");
        desk.grade("own p", &SH).code(1);
        desk.put(&format!("own/{name}"), "lenient = true");
        let result = desk.grade("own p", &SH);
        // A Mac's disk takes a name in any letter case.
        if desk.path("own/exercise.toml").exists() {
            result.success();
        } else {
            result
                .code(2)
                .stderr(contains(format!("own/{name} is not read")));
        }
    }
}

#[test]
fn a_task_may_have_a_dot_in_its_name() {
    let desk = Desk::with("week/exercise.toml", "[tasks]\n1.1 = 2\n1.2 = 3\n");
    for task in ["1.1", "1.2"] {
        desk.put(&format!("week/{task}/a.in"), "4\n");
        desk.put(&format!("week/{task}/model.py"), "read n; echo $n");
    }
    hand_in(&desk, &[("aino/1.1.py", 1), ("aino/1_2.py", 2)]);
    grade_with_python(&desk, "week class --out results", &[]).code(1);
    assert_eq!(points(&desk), ["aino wrong-output 2,5,2,0"]);
}

fn package() -> Desk {
    let desk = Desk::with("sum/problem.yaml", "name: Sum");
    for (case, text) in [("sample/1", "open"), ("secret/large/2", "confidential")] {
        desk.put(&format!("sum/data/{case}.in"), format!("{text} question\n"));
        desk.put(&format!("sum/data/{case}.ans"), format!("{text} answer\n"));
    }
    desk.put("p", "read word rest; echo $word ${1:-mistake}");
    desk
}

#[test]
fn a_kattis_packages_secret_cases_are_hidden() {
    let desk = package();
    desk.put("sum/data/secret/large/2.desc", "confidential");
    desk.put(
        "p",
        "read word rest; [ $word = open ] && echo open answer || echo $word",
    );
    for exercise in ["sum", "sum/data", "sum/data/sample --cases sum/data/secret"] {
        let result = desk.grade(&format!("{exercise} p"), &SH).code(1);
        result
            .stdout(contains("large/2.in").and(contains("confidential").not()))
            .stderr(contains("program: ").and(contains("2.desc").not()));
    }
}

#[test]
fn a_kattis_packages_arguments_are_refused_until_they_are_in_our_form() {
    for settings in ["secret/large/2.yaml", "secret/test_group.yaml"] {
        let desk = package();
        desk.put("sum/data/sample/1.args", "answer");
        desk.put(&format!("sum/data/{settings}"), "hint: none\nargs: []\n");
        desk.grade("sum p", &SH).code(1);
        desk.put(
            &format!("sum/data/{settings}"),
            "hint: none\nargs:\n  - answer\n",
        );
        desk.grade("sum p", &SH)
            .code(2)
            .stderr(contains(settings).and(contains("large/2.args")));
        desk.put("sum/data/secret/large/2.args", "answer");
        desk.grade("sum p", &SH).success();
    }
}

#[test]
fn a_kattis_packages_tolerance_is_refused_until_it_is_an_option() {
    for (settings, line) in [
        ("problem.yaml", "validator_flags: float_tolerance 1e-6"),
        (
            "data/test_group.yaml",
            "output_validator_args: [float_absolute_tolerance, '0.01']",
        ),
    ] {
        let desk = package();
        desk.put("p", "read word rest; echo $word answer");
        desk.put(&format!("sum/{settings}"), format!("# {line}\n"));
        desk.grade("sum p", &SH).success();
        desk.put(&format!("sum/{settings}"), line);
        desk.grade("sum p", &SH)
            .code(2)
            .stderr(contains(format!("sum/{settings}: its tolerance")));
        desk.put("sum/exercise.toml", "tolerance = 0.000001");
        desk.grade("sum p", &SH).success();
    }
}

#[test]
fn a_kattis_packages_own_judge_is_refused() {
    for folder in ["output_validator", "output_validators"] {
        let desk = package();
        desk.put(&format!("sum/{folder}/any_order/judge.py"), "");
        desk.grade("sum p", &SH)
            .code(2)
            .stderr(contains(format!("sum/{folder} is not run")));
    }
}

#[test]
fn a_kattis_packages_included_code_is_refused() {
    let desk = package();
    desk.put("sum/include/python3/helper.py", "");
    desk.grade("sum p", &SH)
        .code(2)
        .stderr(contains("sum/include/python3 is not added"));
}
