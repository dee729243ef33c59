//! A link in a submission gives its program nothing that it could not read by itself.

use std::os::unix::fs::symlink;

use predicates::str::contains;

use super::*;

fn exercise() -> Desk {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/model.py", "echo 7; echo 7 >saved");
    desk
}

fn link(desk: &Desk, name: &str, target: impl AsRef<Path>) {
    fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
    symlink(target, desk.path(name)).unwrap();
}

#[test]
fn a_link_stays_if_it_points_inside_and_is_otherwise_left_out() {
    let desk = exercise();
    desk.put("class/inside/src/real.txt", "[ -L data ] && cat data/seven");
    desk.put("class/inside/src/seven", "7\n");
    link(&desk, "class/inside/main.py", "src/real.txt");
    link(&desk, "class/inside/data", desk.path("class/inside/src"));
    link(&desk, "class/loose.py", "../own/model.py");
    link(&desk, "class/mate", "inside");
    link(&desk, "class/model/main.py", "../../own/model.py");
    desk.put("class/packages/main.py", "sh node_modules/model.py");
    link(&desk, "class/packages/node_modules", desk.path("own"));
    desk.put("elsewhere/main.py", "echo 7");
    link(&desk, "class/teachers", "../elsewhere");
    let reports = json_lines(&grade_with_python(&desk, "own class --format json", &[]));
    let verdicts = Vec::from_iter(reports.iter().map(|report| &report["verdict"]));
    assert_eq!(
        verdicts,
        [
            "pass",
            "not-graded",
            "not-graded",
            "not-graded",
            "not-graded",
            "pass"
        ]
    );
    for report in &reports[1..5] {
        assert!(
            report["output"]
                .as_str()
                .unwrap()
                .contains("is a link that leads out"),
            "{report}"
        );
    }
}

#[test]
fn a_link_that_a_program_or_a_build_makes_is_not_followed_either() {
    let desk = exercise();
    desk.put("secret", "7\n");
    let secret = desk.path("secret").display().to_string();
    desk.put(
        "class/aino/main.py",
        format!("echo 7; ln -s {secret} saved"),
    );
    grade_with_python(&desk, "own class/aino --single --check-file saved", &[])
        .stdout(contains("left no such file"));
    let commands = ["--build", "sh main.py", "--run", "cat saved"];
    grade_with_python(&desk, "own class/aino --single", &commands).stdout(contains("a.in: crash"));
}

#[test]
fn folders_that_each_link_twice_to_the_one_before_hang_nobody() {
    let desk = exercise();
    desk.put("class/aino/main.py", "echo 7");
    for top in ["class/aino", "own"] {
        desk.put(&format!("{top}/0/data.txt"), "");
        for level in 1..30 {
            for name in ["a", "b"] {
                link(
                    &desk,
                    &format!("{top}/{level}/{name}"),
                    format!("../{}", level - 1),
                );
            }
        }
    }
    grade_with_python(&desk, "own class", &[]).success();
}
