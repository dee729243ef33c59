//! A second run into the folder of `--out` loses nothing.

use predicates::str::contains;

use super::*;

fn class() -> Desk {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/a.out", "7\n");
    desk.put("class/aino", "echo 7");
    desk.put("class/eero", "echo 8");
    desk
}

fn all_in(desk: &Desk, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for found in walkdir::WalkDir::new(desk.path(folder)).sort_by_file_name() {
        let path = found.unwrap().into_path();
        let name = path.strip_prefix(desk.path(folder)).unwrap().to_owned();
        // The decisions are the teacher's, and never move.
        if name != Path::new("decisions.csv") {
            files.push((name, fs::read(path).unwrap_or_default()));
        }
    }
    files
}

#[test]
fn earlier_results_move_aside_together_unless_nothing_differs() {
    let desk = class();
    for _ in 0..2 {
        desk.grade("own class --out results", &SH).code(1);
    }
    assert!(!desk.path("results/earlier").exists());
    let first = all_in(&desk, "results");

    desk.put("results/feedback/aino/feedback.txt", "Well done!");
    let commented = all_in(&desk, "results");
    desk.grade("own class --out results", &SH)
        .stderr(contains("now in results/earlier/1."));
    assert_eq!(all_in(&desk, "results/earlier/1"), commented);

    fs::remove_file(desk.path("class/eero")).unwrap();
    desk.grade("own class --out results", &SH).success();
    assert_eq!(all_in(&desk, "results/earlier/2"), first);
    assert!(!desk.path("results/feedback/eero").exists());
}

#[test]
fn a_folder_of_an_earlier_release_is_kept_in_the_same_way() {
    let desk = class();
    for name in ["marks.csv", "marks-1.csv", "feedback/onni/feedback.txt"] {
        desk.put(&format!("results/{name}"), name);
    }
    desk.grade("own class --out results", &SH).code(1);
    for (folder, name) in [
        ("earlier/1", "marks.csv"),
        (".", "marks-1.csv"),
        ("earlier/1", "feedback/onni/feedback.txt"),
    ] {
        assert_eq!(noted(&desk, &format!("results/{folder}/{name}")), [name]);
    }
}

#[test]
fn an_interrupted_run_changes_nothing() {
    let desk = class();
    desk.grade("own class --out results", &SH).code(1);
    let before = all_in(&desk, "results");
    desk.put("class/aino", "echo 9");
    desk.put("class/eero", "kill $PPID; sleep 999");
    for folder in ["results", "new"] {
        desk.grade(
            &format!("own class --out {folder} --jobs 1 --timeout 999 --unconfined"),
            &SH,
        )
        .code(130);
    }
    assert_eq!(all_in(&desk, "results"), before);
    assert!(!desk.path("new").exists());
}

#[test]
fn two_graders_at_once_both_keep_their_marks() {
    let desk = class();
    let grade = "exercises grade own --run 'sh {}' --out results";
    run_shell(&format!(
        "cd '{}'; {grade} class/eero & {grade} class/aino; wait",
        desk.path("").display()
    ));
    let mut rows = ["results", "results/earlier/1"]
        .map(|folder| noted(&desk, &format!("{folder}/marks.csv")).remove(1));
    rows.sort();
    assert!(
        rows[0].starts_with("class/aino,aino,1,") && rows[1].starts_with("class/eero,eero,0,"),
        "{rows:?}"
    );
}
