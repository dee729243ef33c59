//! `exercise.toml` holds an exercise's options.

use predicates::str::contains;

use super::*;

fn halves(options: &str) -> Desk {
    let desk = Desk::with("half/exercise.toml", options);
    desk.put("half/a.in", "3\n");
    desk.put("half/b.in", "5\n");
    desk.put_executable("half/model", "#!/bin/sh\nread n; echo Half is $((n / 2)).5");
    desk.put("class/near", "read n; echo Half is $((n / 2)).51");
    desk.put(
        "class/own",
        "read n; echo $((n / 2)).50; [ ! -e exercise.toml ]",
    );
    desk
}

fn passed(desk: &Desk, options: &str) -> Vec<serde_json::Value> {
    let result = desk.grade(&format!("half class --format json {options}"), &[]);
    json_lines(&result)
        .iter()
        .map(|report| report["score"].clone())
        .collect()
}

#[test]
fn the_file_gives_the_options_however_it_was_saved_and_the_first_lines_show_them() {
    let desk = halves("");
    for saved in saved_in_every_way("any-wording = true\nrun = 'sh {}'\ntimeout = 60.5\n") {
        desk.put("half/exercise.toml", saved);
        let told = "Given to every program: no files\nOptions: --any-wording --run 'sh {}' --timeout 60.5 --seed 3\n";
        desk.grade("half class --seed 3 --out results", &[])
            .success()
            .stderr(contains(told));
        assert!(
            noted(&desk, "results/overview.txt")
                .join("\n")
                .contains(told)
        );
    }
}

#[test]
fn the_command_line_wins_also_where_the_two_conflict() {
    let desk = halves("tolerance = 0.1\nrun = 'sh {}'");
    assert_eq!(passed(&desk, ""), [2, 0]);
    assert_eq!(passed(&desk, "--tolerance 0.001"), [0, 0]);
    assert_eq!(passed(&desk, "--strict"), [0, 0]);
    desk.put(
        "half/exercise.toml",
        "any-wording = true\nkeywords = ['half']\nrun = 'sh {}'",
    );
    assert_eq!(passed(&desk, ""), [2.into(), serde_json::Value::Null]);
    assert_eq!(passed(&desk, "--keywords none"), [2, 2]);
    assert_eq!(passed(&desk, "--lenient"), [0, 0]);
    desk.put(
        "half/exercise.toml",
        "any-wording = true\nbuild = 'false'\nrun = './half'",
    );
    desk.grade("half class", &SH).success();
}

#[test]
fn a_wrong_key_or_value_is_refused_by_name() {
    for (line, told) in [
        (
            "any_wording = true",
            "any_wording: this file takes no such key",
        ),
        ("timeout = 'soon'", "timeout: invalid value"),
        ("timeout = false", "timeout: give a text or a number"),
        ("lenient = 'yes'", "lenient: give true or false"),
        (
            "strict = true\ntolerance = 1",
            "tolerance: it cannot be used with strict",
        ),
        ("keywords = 'not'", "keywords needs --any-wording"),
        ("run = 'no-such-tool {}'", "run: cannot run no-such-tool"),
        ("main = ['a', 'b']", "main: "),
        ("unconfined = true", "unconfined: "),
        ("shared-memory = true", "shared-memory: "),
        ("out = 'results'", "out: "),
        ("gradebook = 'Grades.csv'", "gradebook: "),
        ("allow = ['../class']", "allow: ../class lies outside"),
        ("allow = 'link'", "allow: link lies outside"),
        ("cases = '..'", "cases: .. lies outside"),
        (
            "[tasks]\ntimeout = 2",
            "tasks: timeout: there is no such subfolder",
        ),
        ("timeout = 2,5", "TOML parse error at line 1"),
    ] {
        let desk = halves(line);
        std::os::unix::fs::symlink("../class", desk.path("half/link")).unwrap();
        let refused = desk.grade("half class", &[]).code(2).stdout("");
        refused.stderr(contains(format!("half/exercise.toml: {told}")));
    }
}

#[test]
fn its_paths_start_from_its_folder() {
    let desk = halves("any-wording = true\nrun = './wrap.sh {}'\ncases = 'more'");
    desk.put_executable("half/wrap.sh", "#!/bin/sh\nexec sh \"$1\"");
    desk.put_executable("wrap.sh", "#!/bin/sh\nexit 1");
    desk.put("half/more/c.in", "7\n");
    assert_eq!(passed(&desk, ""), [3, 3]);
}

#[test]
#[ignore = "needs Landlock"]
fn its_commands_open_nothing_outside_its_folder() {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/a.out", "7\n");
    desk.put("secret.txt", "7\n");
    desk.put("p", "");
    for secret in [
        desk.path("secret.txt").to_str().unwrap(),
        "../secret.txt",
        "secret.txt",
    ] {
        desk.put("own/exercise.toml", format!("run = 'cat {secret} {{}}'"));
        assert!(
            !desk.grade("own p", &[]).get_output().status.success(),
            "{secret}"
        );
    }
    desk.grade("own p", &["--run", "cat secret.txt {}"])
        .success();
}
