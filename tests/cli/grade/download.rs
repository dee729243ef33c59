//! A platform's download: no silent zero, and what is handed back.

use predicates::str::contains;

use super::*;

const HEADER: &str = "\u{feff}submission,file,passed,passed_but_for_wording,total,verdict,first_failed_case,note,points,max_points\n";

fn marks(desk: &Desk, arguments: &str) -> (Assert, String) {
    let result = grade_with_python(desk, &format!("{arguments} --out results"), &[]);
    (
        result,
        fs::read_to_string(desk.path("results/marks.csv")).unwrap(),
    )
}

#[test]
fn the_report_says_which_file_counts_and_what_else_was_there() {
    let desk = Desk::new();
    for (name, body) in [
        (
            "deep/a/workspace/tehtava4_2/src/fi/aalto/pituusmuunnos.py",
            "right",
        ),
        ("deep/test.py", "true"),
        ("old/pituusmuunnos.py", "true"),
        ("old/pituusmuunnos (1).py", "right"),
        ("tie/__init__.py", "true"),
        ("tie/noppa.py", "exit 1"),
        ("tie/oma.py", "right"),
        ("tie/__pycache__/oma.py", "true"),
        ("tie/venv/pyvenv.cfg", ""),
        ("tie/venv/site.py", "true"),
        ("__MACOSX/old/pituusmuunnos.py", "true"),
        ("__pycache__/old.py", "true"),
        ("zipped/work.rar", ""),
        ("text/pituusmuunnos.py.txt", "right"),
        ("ruby/height.rb", ""),
        ("ruby/README.md", ""),
    ] {
        desk.put(&format!("class/{name}"), script(body));
    }
    std::os::unix::fs::symlink("..", desk.path("class/text/up")).unwrap();
    let (result, marks) = marks(&desk, "height class");
    let expected = format!(
        r#"deep,a/workspace/tehtava4_2/src/fi/aalto/pituusmuunnos.py,{HEIGHT_CASES},{HEIGHT_CASES},{HEIGHT_CASES},pass,,,27,27
old,pituusmuunnos.py,,,{HEIGHT_CASES},not-graded,,"Not graded: pituusmuunnos.py was graded, but the student may have meant pituusmuunnos (1).py. Also there: pituusmuunnos (1).py.",,27
ruby,,,,{HEIGHT_CASES},not-graded,,"Not graded: height.rb is not in a language that runs by itself: say how to start it with --run, or give it the right extension. README.md is not a program.",,27
text,,,,{HEIGHT_CASES},not-graded,,"Not graded: pituusmuunnos.py.txt is named as text: take .txt off its name. up is a link that leads out of the submission, so it is left out.",,27
tie,,,,{HEIGHT_CASES},not-graded,,"Not graded: No name decides between __init__.py, noppa.py, oma.py, so decisions.csv must name the file.",,27
zipped,,,,{HEIGHT_CASES},not-graded,,"Not graded: work.rar is an archive, but no zip: unpack it.",,27
"#
    );
    assert_eq!(marks, format!("{HEADER}{expected}"));
    result
        .code(2)
        .stdout(contains(" Also there: pituusmuunnos (1).py.\n"));
    desk.grade("height class/zipped/work.rar", &[])
        .code(2)
        .stderr(contains("unpack it"));
}

#[test]
fn each_student_gets_feedback_that_replays_in_their_own_folder() {
    let (desk, wrong) = (Desk::new(), edited("height", "feet >= 1", "feet >= 0"));
    desk.put(
        "class/Äijö Ö_12_assignsubmission_file/src/height.awk",
        &wrong,
    );
    desk.put("class/eero.awk", &wrong);
    desk.put("class/＝onni.txt/notes.txt", "");
    desk.put("results/mine.txt", "kept");
    desk.put("results/feedback/eero.awk/feedback.txt", "stale");
    let result = desk
        .grade(
            "height class --out results --delimiter ; --format csv",
            &AWK,
        )
        .code(2);
    assert_eq!(
        rows(&result)[2],
        format!("'＝onni.txt;;{HEIGHT_CASES};not-graded;")
    );
    assert_eq!(
        noted(&desk, "results/marks.csv")[1],
        format!(
            "eero.awk;eero.awk;{0};{0};{HEIGHT_CASES};wrong-output;feet-0-is-refused;;{0};{HEIGHT_CASES}",
            HEIGHT_CASES - 5
        )
    );
    assert_eq!(noted(&desk, "results/mine.txt"), ["kept"]);
    assert_eq!(fs::read_dir(desk.path("results")).unwrap().count(), 8);
    assert!(
        noted(&desk, "results/feedback/＝onni.txt/feedback.txt")
            .concat()
            .contains("notes.txt is not a program.")
    );
    for (entry, folder, other) in [
        (
            "Äijö Ö_12_assignsubmission_file",
            "Äijö Ö_12_assignsubmission_file",
            "eero",
        ),
        ("eero.awk", "", "Äijö"),
    ] {
        let feedback = noted(&desk, &format!("results/feedback/{entry}/feedback.txt")).join("\n");
        assert!(
            !feedback.contains(other) && !feedback.contains("class/"),
            "{feedback}"
        );
        desk.replay(&feedback, &format!("class/{folder}"))
            .stdout(contains("Pituus on 12.7 cm."));
    }
}

#[test]
fn namesakes_get_feedback_apart_even_if_stdout_is_closed() {
    let desk = Desk::with("a/aino", "true");
    desk.put("b/aino", "true");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut grader = shell("exercises grade height a b --run 'sh {}' --out results");
    Assert::new(grader.current_dir(&desk.0).stdout(writer).output().unwrap()).code(1);
    assert_eq!(noted(&desk, "results/marks.csv").len(), 3);
    for name in ["a/aino", "b/aino"] {
        let feedback = noted(&desk, &format!("results/feedback/{name}/feedback.txt"));
        assert_eq!(
            feedback.last().unwrap(),
            &format!("{name}: 0 of {HEIGHT_CASES} cases passed.")
        );
    }
}

#[test]
fn a_bad_out_folder_is_refused_before_grading() {
    let desk = Desk::with("class/aino", "echo >\"$DESK/ran\"");
    desk.put("file", "");
    desk.put("taken/earlier", "");
    std::os::unix::fs::symlink("class", desk.path("link")).unwrap();
    for out in [
        "class",
        "class/new/results",
        "link/results",
        "new/../class/x",
        "file",
        "file/x",
        "taken",
    ] {
        desk.grade(&format!("height class --out {out}"), &SH)
            .code(2)
            .stdout("");
    }
    assert!(!desk.path("ran").exists());
    assert_eq!(fs::read_dir(desk.path("class")).unwrap().count(), 1);
}

#[test]
fn single_gives_one_document_whatever_the_folder_holds() {
    let desk = Desk::with("perfect/src/pituusmuunnos.py", &script("right"));
    for name in [
        "perfect/README.md",
        "perfect/LICENSE",
        "misnamed/README.md",
        "readme/README.md",
    ] {
        desk.put(name, "Hei!");
    }
    desk.put("misnamed/oma.py", script("right"));
    desk.put_executable("ruby/p", "#!/no/such/ruby\n");
    fs::create_dir(desk.path("empty")).unwrap();
    for (folder, score, status) in [
        ("perfect", Some(HEIGHT_CASES), 0),
        ("misnamed", Some(HEIGHT_CASES), 0),
        ("readme", None, 2),
        ("empty", Some(0), 1),
        ("ruby", None, 2),
    ] {
        let result = grade_with_python(
            &desk,
            &format!("height {folder} --single --format json"),
            &[],
        );
        let report: serde_json::Value =
            serde_json::from_str(&stdout(&result.code(status))).unwrap();
        assert_eq!(
            (&report["score"], &report["max_score"]),
            (&score.into(), &HEIGHT_CASES.into())
        );
    }
    grade_with_python(&desk, "height perfect --single", &[])
        .stdout(contains("pass  one-height\n"))
        .stdout(contains(format!(
            "File: src/pituusmuunnos.py.\nperfect: {HEIGHT_CASES} of {HEIGHT_CASES} cases passed.\n"
        )));
}

#[test]
fn a_moodle_student_gets_one_result() {
    let desk = Desk::with(
        "class/Aino A_11_assignsubmission_file/p.py",
        &script("right"),
    );
    for student in ["Aino A_11", "Aino A_112"] {
        desk.put(
            &format!("class/{student}_assignsubmission_onlinetext/onlinetext.html"),
            "Hei",
        );
    }
    let result = grade_with_python(&desk, "height class --format csv --out results", &[]);
    let expected = [
        not_graded("Aino A_112_assignsubmission_onlinetext"),
        all_passed("Aino A_11_assignsubmission_file"),
    ];
    assert_eq!(rows(&result), expected);
    assert_eq!(
        fs::read_dir(desk.path("results/feedback")).unwrap().count(),
        2
    );
}

#[test]
fn a_students_feedback_names_the_seed() {
    let desk = Desk::with("class/aino", "true");
    desk.grade("height class --out results --seed 4711", &SH);
    let feedback = noted(&desk, "results/feedback/aino/feedback.txt");
    assert!(feedback.contains(&"The random cases are those of --seed 4711.".into()));
}
