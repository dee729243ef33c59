//! Every folder of `tests/classes/` holds an `exercise` and its `class`, so a new example needs no code.
//! The programs are model-written, and each student's name starts with what is fair: `right` passes,
//! `wrong` does not, and `ask` is a question.

use super::*;

/// Grades the class, and returns each student who is not marked fairly.
pub fn unfair_marks(exercise: &Path, class: &Path) -> Vec<String> {
    let result = exercises("grade --format json")
        .args([exercise, class])
        .assert();
    let reports = json_lines(&result);
    assert_eq!(
        reports.len(),
        fs::read_dir(class).unwrap().count(),
        "{}",
        stderr(&result)
    );
    let mut unfair = Vec::new();
    for report in reports {
        let name = report["submission"].as_str().unwrap();
        let is_fair = match name.split(['-', '.']).next().unwrap() {
            "right" => report["verdict"] == "pass",
            "wrong" => report["verdict"] != "pass" && report["verdict"] != "build-failed",
            "ask" => {
                report["verdict"] == "not-graded"
                    && report["output"].as_str().unwrap().contains("may be right")
            }
            _ => panic!("{name} starts with none of right, wrong and ask"),
        };
        if !is_fair {
            unfair.push(format!("{}: {report}", class.display()));
        }
    }
    unfair
}

#[test]
#[ignore = "needs python3, cc, javac, java and node"]
fn every_class_is_marked_fairly() {
    let (mut unfair, mut classes) = (Vec::new(), 0);
    for folder in fs::read_dir(fixture_path("classes")).unwrap() {
        let folder = folder.unwrap().path();
        unfair.extend(unfair_marks(
            &folder.join("exercise"),
            &folder.join("class"),
        ));
        classes += 1;
    }
    assert!(classes > 0);
    assert!(unfair.is_empty(), "{}", unfair.join("\n"));
}
