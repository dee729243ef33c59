//! `--gradebook` changes the grades in the teacher's sheet, and nothing else.

use predicates::str::contains;

use super::*;

/// `A`, `B` and `C` in angle brackets stand for the cells of those who pass three, two and no cases.
const MOODLE: &str =
    "\u{feff}Identifier,\"Full name\",Group,Grade,\"Maximum Grade\",\"Feedback comments\"\r
\"Participant 11\",\"Aino Aho\",\"Team A\",<A>,10.00,\"Two,\r\n\"\"lines\"\"\"\r
\"Participant 12\",\"Aino Aho\",\"Team A\",<B>,10.00,\r
\"Participant 13\",Renamed,,<C>,10.00,=1+1\r
\"Participant 14\",\"Has a tie\",,3.00,10.00,\r
\"Participant 15\",\"Only text\",,,10.00,\r
\"Participant 111\",Absent,,4.00,10.00,";
const CANVAS: &str = "Student,ID,Section,Lab 2 (4711),Lab 22 (4712),Final Score
,,,Manual Posting,,
    Points Possible,,,10.00,5.00,(read only)
\"Aho, Aino\",11,A,<A>,1.00,20.00
\"Aho, Aino\",12,A,<B>,,
Renamed,13,A,<C>,,
Has a tie,14,A,3.00,,
Only text,15,A,EX,,
";

fn course() -> Desk {
    let desk = Desk::new();
    for case in 1..=3 {
        desk.put(&format!("lab/{case}.in"), format!("{case}\n"));
        desk.put(&format!("lab/{case}.out"), format!("{case}\n"));
    }
    let files = [
        (11, "a", "cat"),
        (12, "a", "tr 3 4"),
        (13, "a", "true"),
        (14, "a", "cat"),
        (14, "b", "cat"),
    ];
    for (index, (id, name, program)) in files.into_iter().enumerate() {
        desk.put(
            &format!("moodle/Aino Aho_{id}_assignsubmission_file/{name}"),
            program,
        );
        desk.put(&format!("canvas/ahoaino_{id}_{index}_{name}"), program);
    }
    desk.put(
        "moodle/Only text_15_assignsubmission_onlinetext/onlinetext.html",
        "",
    );
    desk.put("canvas/onlytext_15_text.html", "");
    desk
}

fn with_grades(sheet: &str, [a, b, c]: [&str; 3]) -> String {
    sheet.replace("<A>", a).replace("<B>", b).replace("<C>", c)
}

fn grade(desk: &Desk, class: &str, sheet: impl AsRef<[u8]>, more: &[&str]) -> Assert {
    desk.put("Grades.csv", sheet);
    desk.grade(
        &format!("lab {class} --out results --gradebook Grades.csv"),
        &[&SH, more].concat(),
    )
}

fn filled_in(desk: &Desk) -> Vec<u8> {
    fs::read(desk.path("results/gradebook.csv")).unwrap()
}

#[test]
fn only_the_cells_of_the_graded_change() {
    let desk = course();
    for (class, sheet, more) in [
        ("moodle", MOODLE, &[][..]),
        ("canvas", CANVAS, &["--column", "Lab 2"]),
    ] {
        let result = grade(
            &desk,
            class,
            with_grades(sheet, ["", "\"9.00\"", "1"]),
            more,
        );
        assert!(!stderr(&result).contains("gradebook"));
        assert_eq!(
            filled_in(&desk).as_bstr(),
            with_grades(sheet, ["10.00", "6.67", "0.00"])
        );
    }
    assert!(desk.path("results/earlier/1/gradebook.csv").exists());
}

#[test]
fn a_translated_sheet_may_have_been_saved_by_excel() {
    let desk = course();
    let sheet = "Tunniste;Koko nimi;Arvosana;Enimmäisarvosana\r\nOsallistuja11;Äijö;<A>;7,5\r\nOsallistuja12;Aho, A;<B>;7,5\r\nOsallistuja13;;<C>;7,5\r\n;;;\r\n";
    let saved = |grades| {
        encoding_rs::WINDOWS_1252
            .encode(&with_grades(sheet, grades))
            .0
            .to_vec()
    };
    grade(&desk, "moodle", saved([""; 3]), &["--column", "Arvosana"]);
    assert_eq!(filled_in(&desk), saved(["7,50", "5,00", "0,00"]));
}

#[test]
fn a_student_with_no_row_of_their_own_is_named_and_gets_nobody_elses() {
    let desk = course();
    let sheet = with_grades(MOODLE, [""; 3]);
    for (entries, cause) in [
        (
            &["Aino Aho_1_assignsubmission_file/a"][..],
            "no row with the ID 1",
        ),
        (&["Aino Aho/a"], "holds no ID"),
        (&["ahoaino_11_1_a"], "holds no ID"),
        (&["Team A_13_assignsubmission_file/a"], "is a team's"),
        (
            &[
                "A_11_assignsubmission_file/a",
                "B_11_assignsubmission_file/a",
            ],
            "gets neither",
        ),
    ] {
        let _ = fs::remove_dir_all(desk.path("class"));
        for entry in entries {
            desk.put(&format!("class/{entry}"), "cat");
        }
        grade(&desk, "class", &sheet, &[])
            .code(2)
            .stderr(contains(cause));
        assert_eq!(filled_in(&desk).as_bstr(), sheet);
    }
}

#[test]
fn an_unknown_column_or_a_missing_maximum_is_refused_before_grading() {
    let desk = course();
    for (sheet, column, cause) in [
        (CANVAS, "Grade", "no column Grade"),
        (CANVAS, "Final Score", "no maximum"),
        (
            &CANVAS.replace("Lab 22", "Lab 2"),
            "Lab 2",
            "several columns",
        ),
        (
            &MOODLE.replace("10.00", "\"Fail\nPass\""),
            "Grade",
            "no maximum",
        ),
    ] {
        let refused = grade(&desk, "moodle", sheet, &["--column", column])
            .code(2)
            .stdout("");
        refused
            .stderr(contains(cause))
            .stderr(contains("Its columns are: "));
        assert!(!desk.path("results").exists());
    }
    desk.grade("lab moodle --gradebook Grades.csv", &SH)
        .code(2)
        .stderr(contains("--out"));
}
