//! A platform's download is read as it comes, zipped or not.

use super::*;

/// These are shell scripts, which the stand-in for Python runs.
pub const MAIN: &[u8] = b": import calc\n. \"${0%/*}/calc.py\"";
pub const RIGHT: &[u8] = b"echo 7";
pub const WRONG: &[u8] = b"echo 8";

pub fn lab() -> Desk {
    let desk = Desk::with("lab/a.in", "");
    desk.put("lab/main.py", RIGHT);
    desk
}

/// Each student's name, verdict and note.
pub fn results(desk: &Desk, arguments: &str) -> Vec<String> {
    let result = grade_with_python(desk, &format!("lab {arguments} --format json"), &[]);
    let text = |report: &serde_json::Value, key: &str| report[key].as_str().unwrap().to_owned();
    let line = |report| {
        format!(
            "{}: {}. {}",
            text(report, "submission"),
            text(report, "verdict"),
            text(report, "output")
        )
    };
    json_lines(&result).iter().map(line).collect()
}

fn assert_read_as(files: &[(&str, &[u8])], expected: &[&str]) {
    let desk = lab();
    desk.put("download.zip", zipped(files));
    for (name, text) in files {
        desk.put(&format!("class/{name}"), text);
    }
    run_shell(&format!(
        "touch '{}'",
        desk.path("class/.DS_Store").display()
    ))
    .success();
    let names = Vec::from_iter(files.iter().map(|(name, _)| format!("Week 2/{name}")));
    let wrapped = Vec::from_iter(
        names
            .iter()
            .zip(files)
            .map(|(name, file)| (name.as_str(), file.1)),
    );
    desk.put(
        "wrapped.zip",
        zipped(&[&wrapped[..], &[("__MACOSX/._Week 2", b"")]].concat()),
    );
    for path in ["class", "download.zip", "wrapped.zip"] {
        assert_eq!(
            results(&desk, &format!("{path} --out results")),
            expected,
            "{path}"
        );
        for line in expected {
            let student = line.split(':').next().unwrap();
            assert!(
                desk.path(&format!("results/feedback/{student}/feedback.txt"))
                    .exists()
            );
        }
    }
    for (name, text) in files {
        assert_eq!(
            fs::read(desk.path(&format!("class/{name}"))).unwrap(),
            *text
        );
    }
}

#[test]
fn moodle_in_folders_and_without_them() {
    for (joint, end) in [("/", ""), ("_/", "_"), ("_", "")] {
        let name = |student, kind, file| format!("{student}_assignsubmission_{kind}{joint}{file}");
        let own_zip = zipped(&[("lab\\main.py", MAIN), ("lab\\calc.py", WRONG)]);
        let files = [
            (&*name("Päivi Ä_11", "file", "main.py"), MAIN),
            (&name("Päivi Ä_11", "file", "calc.py"), RIGHT),
            (&name("Päivi Ä_11", "onlinetext", "onlinetext.html"), b"Hei"),
            (&name("Päivi Ä_12", "file", "work.zip"), &own_zip),
        ];
        let expected = [
            &*format!("Päivi Ä_11_assignsubmission_file{end}: pass. File: main.py."),
            &format!("Päivi Ä_12_assignsubmission_file{end}: wrong-output. File: main.py."),
        ];
        assert_read_as(&files, &expected);
    }
    assert_read_as(
        &[
            ("Default group_assignsubmission_file/main.py", MAIN),
            ("Default group_assignsubmission_file/calc.py", RIGHT),
        ],
        &["Default group_assignsubmission_file: pass. File: main.py."],
    );
}

#[test]
fn canvas_with_late_work_resubmissions_and_online_text() {
    assert_read_as(
        &[
            ("ahoaino_11_901_main-2.py", MAIN),
            ("ahoaino_11_902_calc-1.py", RIGHT),
            ("ahoaino_LATE_12_903_main.py", WRONG),
            ("anon_aB3dE_904_main.py", RIGHT),
            ("LATE_anon_zZ9xY_905_main.py", RIGHT),
            ("de_vries_13_906_main-1.py", RIGHT),
            ("de_vries_13_907_main-2.py", WRONG),
            ("mäkieero_14_text.html", b"Hei"),
        ],
        &[
            "ahoaino_11: pass. File: main.py.",
            "ahoaino_12: wrong-output. File: main.py. It was handed in late.",
            "anon_aB3dE: pass. File: main.py.",
            "anon_zZ9xY: pass. File: main.py. It was handed in late.",
            "de_vries_13: not-graded. Not graded: No name decides between main-1.py, main-2.py, so decisions.csv must name the file.",
            "mäkieero_14: not-graded. Not graded: No file was handed in, only online text or a link.",
        ],
    );
}

#[test]
fn blackboards_last_attempt_counts() {
    assert_read_as(
        &[
            ("Lab_2_anna_smith_attempt_2026-01-02-10-00-00.txt", b""),
            (
                "Lab_2_anna_smith_attempt_2026-01-02-10-00-00_main.py",
                RIGHT,
            ),
            ("Lab_2_anna_smith_attempt_2026-01-02-10-00-00_old.py", RIGHT),
            ("Lab_2_anna_smith_attempt_2026-01-03-09-00-00.txt", b""),
            (
                "Lab_2_anna_smith_attempt_2026-01-03-09-00-00_main.py",
                WRONG,
            ),
            ("Lab_2_bob_smith_attempt_2026-01-02-10-00-00_calc.py", RIGHT),
            ("Lab_2_bob_smith_attempt_2026-01-02-10-00-00_main.py", MAIN),
        ],
        &[
            "anna_smith: wrong-output. File: main.py.",
            "bob_smith: pass. File: main.py.",
        ],
    );
}

#[test]
fn one_students_renamed_files_get_their_names_back_too() {
    let desk = lab();
    let files = [
        ("ahoaino_11_901_main.py", MAIN),
        ("ahoaino_11_902_calc-1.py", RIGHT),
    ];
    for (name, text) in files {
        desk.put(&format!("aino/{name}"), text);
    }
    desk.put("aino.zip", zipped(&files));
    for path in ["aino", "aino.zip"] {
        assert_eq!(
            results(&desk, &format!("{path} --single")),
            [format!("{path}: pass. File: main.py.")]
        );
    }
}

#[test]
fn names_that_only_look_like_a_platforms_stay() {
    let desk = lab();
    for name in [
        "class/lab_1_2_aino.py",
        "class/lab_1_2_eero.py",
        "canvas/aino_1_2_lab-2.py",
        "own/ex_1_2_sum.py",
    ] {
        desk.put(name, RIGHT);
    }
    assert_eq!(
        results(&desk, "class"),
        ["lab_1_2_aino.py: pass. ", "lab_1_2_eero.py: pass. "]
    );
    fs::remove_file(desk.path("lab/main.py")).unwrap();
    desk.put("lab/a.out", "7\n");
    assert_eq!(
        results(&desk, "canvas --main lab-2.py"),
        ["aino_1: pass. File: lab-2.py."]
    );
    assert_eq!(
        results(&desk, "own --single --main ex_1_2_sum.py"),
        ["own: pass. File: ex_1_2_sum.py."]
    );
}

#[test]
fn an_odd_file_changes_nothing_for_the_rest() {
    let files = [
        ("ahoaino_11_901_main.py", MAIN),
        ("ahoaino_11_902_calc.py", RIGHT),
        ("late.py", WRONG),
        ("notes.txt", b""),
        ("Thumbs.db", b""),
        ("index.html", b""),
        ("node_modules/left/index.js", b""),
    ];
    let desk = lab();
    desk.put("download.zip", zipped(&files));
    let expected = [
        "ahoaino_11: pass. File: main.py.",
        "late.py: wrong-output. File: late.py.",
    ];
    assert_eq!(results(&desk, "download.zip"), expected);
    for (name, text) in files {
        desk.put(&format!("class/{name}"), text);
    }
    assert_eq!(
        results(&desk, "class"),
        [expected[0], "late.py: wrong-output. "]
    );
    let told = stderr(&grade_with_python(&desk, "lab class", &[]));
    assert!(
        told.contains("no student's: node_modules, Thumbs.db, index.html, notes.txt\n"),
        "{told}"
    );
}

#[test]
fn canvas_counters_are_taken_off_unless_the_program_uses_them() {
    assert_read_as(
        &[
            ("data_1_901_main-1.py", b"cat power.txt"),
            ("data_1_902_power-1.txt", b"7\n"),
            ("dots_2_903_main.py", b"sh shape.lib.py"),
            ("dots_2_904_shape-1.lib.py", RIGHT),
            ("real_3_905_main.py", b"sh part-2.py"),
            ("real_3_906_part-2.py", RIGHT),
            (
                "uuid_4_907_main-0f8fad5b-d9cb-469f-a165-70867728950e.py",
                MAIN,
            ),
            (
                "uuid_4_908_calc-7c9e6679-7425-40de-944b-e07fc1f90a12.py",
                RIGHT,
            ),
        ],
        &[
            "data_1: pass. File: main.py.",
            "dots_2: pass. File: main.py. Also there: shape.lib.py.",
            "real_3: pass. File: main.py. Also there: part-2.py.",
            "uuid_4: pass. File: main.py.",
        ],
    );
}

#[test]
fn blackboard_may_speak_any_language_and_a_name_may_start_with_a_dot() {
    for word in ["poging", "Tentative"] {
        let name = |user, file| format!("Lab_{user}_{word}_2026-01-02-10-00-00_{file}");
        assert_read_as(
            &[
                (&name("anna", "main.py"), MAIN),
                (&name("anna", "calc.py"), RIGHT),
                (&name("bob", "main.py"), WRONG),
            ],
            &[
                "anna: pass. File: main.py.",
                "bob: wrong-output. File: main.py.",
            ],
        );
    }
    for joint in ['/', '_'] {
        let name = |student| format!("{student}_assignsubmission_file{joint}main.py");
        assert_read_as(
            &[
                (&name(". Aino_11"), RIGHT),
                (&name("._Eero_12"), b""),
                (&name("Eero_12"), RIGHT),
            ],
            &[
                ". Aino_11_assignsubmission_file: pass. File: main.py.",
                "Eero_12_assignsubmission_file: pass. File: main.py.",
            ],
        );
    }
}

#[test]
fn a_name_that_a_zip_has_twice_gives_no_mark_unless_both_are_the_same() {
    let desk = lab();
    let files = [
        ("aino/main.py", WRONG),
        ("aino/MAIN.py", RIGHT),
        ("eero/main.py", RIGHT),
        ("eero/MAIN.py", RIGHT),
    ];
    desk.put("download.zip", zipped(&files).replace("MAIN", "main"));
    let lines = results(&desk, "download.zip");
    assert!(
        lines[0].starts_with("aino: not-graded.")
            && lines[0].contains("two different files called main.py"),
        "{lines:?}"
    );
    assert_eq!(lines[1], "eero: pass. File: main.py.");
}

#[test]
#[ignore = "needs node"]
fn a_zips_shared_packages_reach_its_programs() {
    let desk = lab();
    let files: [(&str, &[u8]); 2] = [
        ("aino/main.js", b"console.log(require('seven'))"),
        ("node_modules/seven/index.js", b"module.exports = 7"),
    ];
    desk.put("download.zip", zipped(&files));
    assert_eq!(
        results(&desk, "download.zip"),
        ["aino: pass. File: main.js."]
    );
}
