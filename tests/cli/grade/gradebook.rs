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
        let result = grade(&desk, class, with_grades(sheet, ["", "\"\"", " "]), more);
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

#[test]
fn a_grade_that_no_run_gave_stays_in_every_run_and_our_own_is_replaced() {
    for (class, sheet, more) in [
        ("moodle", MOODLE, &[][..]),
        ("canvas", CANVAS, &["--column", "Lab 2"]),
    ] {
        let desk = course();
        grade(&desk, class, with_grades(sheet, ["EX", "", "9.00"]), more);
        assert_eq!(
            filled_in(&desk).as_bstr(),
            with_grades(sheet, ["EX", "6.67", "9.00"])
        );
        let overview = noted(&desk, "results/overview.txt").join("\n");
        for kept in [
            ": EX stays, and ours is 10.00",
            ": 9.00 stays, and ours is 0.00",
        ] {
            assert!(overview.contains(kept), "{overview}");
        }
        desk.put("lab/3.out", "4\n");
        // The second of these sheets has the grade of the run before the last.
        for _ in 0..2 {
            grade(
                &desk,
                class,
                with_grades(sheet, ["EX", "6.67", "9.00"]),
                more,
            );
            assert_eq!(
                filled_in(&desk).as_bstr(),
                with_grades(sheet, ["EX", "10.00", "9.00"])
            );
        }
        grade(&desk, class, with_grades(sheet, ["", "6.5", "6.67"]), more);
        assert_eq!(
            filled_in(&desk).as_bstr(),
            with_grades(sheet, ["6.67", "6.5", "6.67"])
        );
    }
}

#[test]
fn a_cell_is_ours_only_by_the_latest_run_that_filled_it() {
    let desk = course();
    let regrade = |cells, expected| {
        grade(&desk, "moodle", with_grades(MOODLE, cells), &[]);
        assert_eq!(filled_in(&desk).as_bstr(), with_grades(MOODLE, expected));
    };
    regrade(["10.00", "", ""], ["10.00", "6.67", "0.00"]);
    desk.put("moodle/Aino Aho_11_assignsubmission_file/a", "true");
    desk.put("moodle/Aino Aho_13_assignsubmission_file/a", "cat");
    // The 10 was there before we gave one.
    regrade(["10.00", "6.67", "0.00"], ["10.00", "6.67", "10.00"]);
    // This 0 is the teacher's, although an older run gave one too.
    regrade(["10.00", "", "0.00"], ["10.00", "6.67", "0.00"]);
}

#[test]
fn the_grades_of_an_earlier_release_are_ours_but_those_of_another_exercise_are_not() {
    let desk = course();
    let headings = "submission,file,passed,passed_but_for_wording,total,verdict,first_failed_case,note,points,max_points";
    let rows = ["12", "13"]
        .map(|id| format!("Aino Aho_{id}_assignsubmission_file,a,1,1,3,wrong-output,1.in,,1,3\n"));
    desk.put(
        "results/marks.csv",
        format!("\u{feff}{headings}\n{}", rows.concat()),
    );
    let uploaded = with_grades(MOODLE, ["", "3.33", "9.00"]);
    desk.put("results/gradebook.csv", &uploaded);
    grade(&desk, "moodle", uploaded, &[]);
    let regraded = with_grades(MOODLE, ["10.00", "6.67", "9.00"]);
    assert_eq!(filled_in(&desk).as_bstr(), regraded);

    desk.put("other/a.in", "");
    desk.put("other/a.out", "7");
    desk.put("Grades.csv", &regraded);
    desk.grade("other moodle --out results --gradebook Grades.csv", &SH);
    assert_eq!(filled_in(&desk).as_bstr(), regraded);
}

#[test]
fn a_sheet_is_known_by_what_it_holds() {
    let moodle = |headings: &str, row: &str| {
        let rows = [("11", "<A>"), ("12", "<B>"), ("13", "<C>")]
            .map(|(id, cell)| row.replace('#', id).replace('@', cell));
        format!("{headings}\n{}\n", rows.join("\n"))
    };
    let canvas = |maximum: &str| {
        format!(
            "Note,Student,ID,Grade (7)\n,    Points Possible,,{maximum}\n\"1,2\",A,11,<A>\n,B,12,<B>\n,C,13,<C>\n"
        )
    };
    let (points, commas, large) = (
        ["10.00", "6.67", "0.00"],
        ["10,00", "6,67", "0,00"],
        ["1000.00", "666.67", "0.00"],
    );
    for (sheet, column, found, grades) in [
        (
            moodle(
                "ID;Name;Bewertung;Bestwertung",
                "Teilnehmer/in#;Kurs #1;@;10,00",
            ),
            "Bewertung",
            "Moodle, column Bewertung, out of 10",
            commas,
        ),
        (
            moodle("ID,氏名,評点,最大評点", "参加者#,名,@,10.00"),
            "評点",
            "Moodle",
            points,
        ),
        (
            moodle(
                "Identifier,Name,Grade,Team,Maximum Grade",
                "Participant #,N,@,1,10.00",
            ),
            "Grade",
            "out of 10",
            points,
        ),
        (
            moodle(
                "Identifier,Text,Grade,Maximum Grade",
                "Participant #,\"1,2\",@,10",
            ),
            "Grade",
            "Moodle",
            points,
        ),
        (
            moodle(
                "Lab 2, autumn\n\nSeat,Tunniste,Nimi,Arvosana,Enimmäisarvosana",
                "A#0,Osallistuja #,N,@,10",
            ),
            "Arvosana",
            "Moodle",
            points,
        ),
        (
            moodle(
                "sep=;\nIdentifier;Name;Grade;Maximum Grade",
                "Participant #;Aho, A;@;10.00",
            ),
            "Grade",
            "Moodle",
            points,
        ),
        (
            canvas("\"1,000.00\""),
            "Grade",
            "Canvas, column Grade (7), out of 1000",
            large,
        ),
        (canvas("\"1,000\""), "Grade", "Canvas", large),
        (
            canvas("10")
                .replace("s P", "s\u{a0}P")
                .replace(",11,", ",11.0,"),
            "Grade",
            "Canvas",
            points,
        ),
    ] {
        let desk = course();
        let class = if sheet.contains("Possible") {
            "canvas"
        } else {
            "moodle"
        };
        grade(
            &desk,
            class,
            with_grades(&sheet, [""; 3]),
            &["--column", column],
        )
        .stderr(contains(found));
        assert_eq!(filled_in(&desk).as_bstr(), with_grades(&sheet, grades));
        let overview = noted(&desk, "results/overview.txt").join("\n");
        assert_eq!(
            overview.contains("by hand:\n  Aino Aho_13_"),
            class == "moodle",
            "{overview}"
        );
    }
}

#[test]
fn a_sheet_with_two_readings_is_refused_and_both_are_named() {
    for (sheet, told) in [
        (
            "ID,Note,Team,Bestwertung\nNr 11,,1,10\n",
            "Team (column 3) or Bestwertung (column 4)",
        ),
        (
            "Platz,Kennung,Note,Max\nA11,Nr 12,,10\nA12,Nr 11,,10\n",
            "Platz (column 1) or Kennung (column 2)",
        ),
        ("ID,Note,Max\nNr 11,,\"1,000\"\n", "may be 1 or 1000"),
        ("ID,Team,Note,Skala\nNr 11,1,,Gut\n", "no maximum"),
    ] {
        grade(&course(), "moodle", sheet, &["--column", "Note"])
            .code(2)
            .stdout("")
            .stderr(contains(told));
    }
}

#[test]
fn a_team_whose_name_lost_a_sign_gets_no_strangers_cell() {
    let sheet = with_grades(MOODLE, [""; 3]).replace("Team A", "Red & Blue's");
    for team in ["Red  Blues", "Red amp; Blues"] {
        let desk = course();
        desk.put(&format!("class/{team}_13_assignsubmission_file/a"), "cat");
        grade(&desk, "class", &sheet, &[])
            .code(2)
            .stderr(contains("is a team's"));
        assert_eq!(filled_in(&desk).as_bstr(), sheet);
    }
}

#[test]
fn a_canvas_group_or_quiz_gets_the_students_cell() {
    for name in [
        "team_12_11_901_a",
        "12_11_901_a",
        "team_12_LATE_11_901_a",
        "aho11_question_12_901_a",
        "aho_11_901_12_a",
    ] {
        let desk = course();
        desk.put(&format!("class/{name}"), "cat");
        desk.put("class/renamed_13_905_a", "true");
        grade(
            &desk,
            "class",
            with_grades(CANVAS, [""; 3]),
            &["--column", "Lab 2"],
        )
        .code(1);
        assert_eq!(
            filled_in(&desk).as_bstr(),
            with_grades(CANVAS, ["10.00", "", "0.00"]),
            "{name}"
        );
    }
}

#[test]
fn the_overview_names_a_student_whose_row_moodle_skips() {
    let english = (
        "Identifier,Full name,Grade,Maximum Grade,Grade can be changed",
        "Yes",
        "No",
        "Grade",
    );
    let finnish = (
        "Tunniste,Koko nimi,Arvosana,Korkein arvosana,Arvosanaa voi muuttaa",
        "Kyllä",
        "Ei",
        "Arvosana",
    );
    for (headings, yes, no, column) in [english, finnish] {
        let desk = course();
        let sheet =
            format!("{headings}\nParticipant 11,Aino,,10,{yes}\nParticipant 12,Aino,,10,{no}\n");
        grade(&desk, "moodle", sheet, &["--column", column]);
        let overview = fs::read_to_string(desk.path("results/overview.txt")).unwrap();
        let list = "Unlock them there:\n  Aino Aho_12_assignsubmission_file: ours is 6.67\n\n";
        assert!(overview.contains(list), "{overview}");
    }
}
