//! `feedback.zip` has each student's feedback under the name that the platform needs.

use std::io::read_to_string;

use super::labs::{hand_in, points};
use super::*;

/// Grades these files, which are all right, and gives each name in the zip with the feedback's first line.
fn packed(files: &[&str]) -> Vec<String> {
    let desk = Desk::with("lab/a.in", "");
    desk.put("lab/a.out", "7\n");
    for name in files {
        desk.put(&format!("class/{name}"), "echo 7");
    }
    grade_with_python(&desk, "lab class --out results", &[]).success();
    let first = fs::read(desk.path("results/feedback.zip")).unwrap();
    grade_with_python(&desk, "lab class --out results", &[]).success();
    assert!(!desk.path("results/earlier").exists());

    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(first)).unwrap();
    let mut lines = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index(index).unwrap();
        let name = file.name().unwrap().to_string();
        let feedback = read_to_string(file).unwrap();
        let (student, _) = feedback.lines().last().unwrap().split_once(':').unwrap();
        let kept = desk.path(&format!("results/feedback/{student}/feedback.txt"));
        assert_eq!(fs::read_to_string(kept).unwrap(), feedback);
        lines.push(format!("{name} for {student}"));
    }
    lines
}

#[test]
fn canvas_finds_the_user_and_the_file_as_the_first_two_numbers() {
    let files = [
        "ahoaino_11_9001_notes.txt",
        "ahoaino_11_9002_lab.py",
        "berg_LATE_12_9003_lab-1.py",
        "team_2_13_9004_lab.py",
        "anon_Ab3dE_9005_lab.py",
    ];
    assert_eq!(
        packed(&files),
        [
            "ahoaino_11_9002_feedback.txt for ahoaino_11",
            "anon_Ab3dE_9005_feedback.txt for anon_Ab3dE",
            "berg_12_9003_feedback.txt for berg_12",
            "team2_13_9004_feedback.txt for team_2_13",
        ]
    );
}

#[test]
fn moodle_gets_back_the_form_of_its_download() {
    let student = "Aino Aho_11_assignsubmission_file";
    for (between, after) in [("/", ""), ("_/", "_"), ("_", "")] {
        assert_eq!(
            packed(&[&format!("{student}{between}lab.py")]),
            [format!(
                "{student}{between}feedback.txt for {student}{after}"
            )]
        );
    }
}

#[test]
fn any_other_class_has_a_folder_for_each_student() {
    assert_eq!(
        packed(&["aino/lab.py", "eero.py"]),
        [
            "aino/feedback.txt for aino",
            "eero.py/feedback.txt for eero.py"
        ]
    );
}

#[test]
fn a_file_that_was_handed_in_again_is_not_taken_for_another_task() {
    let desk = Desk::with("week/exercise.toml", "[tasks]\nex1 = 1\nex11 = 2");
    for task in ["ex1", "ex11"] {
        desk.put(&format!("week/{task}/a.in"), "4\n");
        desk.put(&format!("week/{task}/a.out"), "4\n");
    }
    hand_in(
        &desk,
        &[("aho_11_901_ex1-1.py", 1), ("berg_12_902_ex11-1.py", 1)],
    );
    grade_with_python(&desk, "week class --out results", &[]).code(1);
    assert_eq!(
        points(&desk),
        ["aho_11 missing 1,3,1,0", "berg_12 missing 2,3,0,2"]
    );
}
