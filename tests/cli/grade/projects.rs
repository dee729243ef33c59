//! Projects, which the teacher's own commands build and start.

use predicates::str::contains;

use super::*;

/// It "compiles" `source` to `prog`, unless that is already there, as `make` would.
const BUILD: &str = r#"echo built >>"$DESK/builds"
grep -q broken source && { echo "source:1: error: broken" >&2; exit 1; }
[ -f prog ] || { echo '#!/bin/sh'; cat source; } >prog; chmod +x prog"#;
const RIGHT: &str = "read n; echo $((2 * n)) $1";
const WRONG: &str = "read n; echo $((3 * n)) $1";
const COMMANDS: [&str; 4] = ["--build", "sh build.sh", "--run", "./prog"];

fn lab() -> Desk {
    let desk = Desk::with("lab/a.in", "2\n");
    desk.put("lab/b.in", "0\n");
    desk.put("lab/b.args", "euros");
    desk.put("lab/build.sh", BUILD);
    desk.put("lab/model/source", RIGHT);
    desk
}

fn feedback(desk: &Desk, student: &str) -> String {
    noted(desk, &format!("results/feedback/{student}/feedback.txt")).join("\n")
}

#[test]
fn each_project_is_built_once_in_the_folder_of_its_main_file() {
    let desk = lab();
    desk.put("class/broken/source", "broken");
    desk.put("class/nested/week1/source", ". ../common");
    desk.put("class/nested/common", RIGHT);
    desk.put("class/nested/week1/build.sh", "exit 1");
    desk.put("class/none/notes", RIGHT);
    desk.put("class/stale/src/source", WRONG);
    desk.put_executable("class/stale/src/prog", "\x7fELF");
    desk.put_executable("prog", &script(RIGHT));
    let options = "lab class --main source --format csv --out results";
    assert_eq!(
        rows(&desk.grade(options, &COMMANDS).code(2)),
        [
            "broken,0,2,build-failed,",
            "nested,2,2,pass,",
            "none,,2,not-graded,",
            "stale,1,2,wrong-output,a.in"
        ]
    );
    assert_eq!(noted(&desk, "builds").len(), 4);
    assert!(feedback(&desk, "broken").contains("status 1.\n    source:1: error: broken"));
    assert!(!desk.path("class/nested/week1/prog").exists());
    assert_eq!(noted(&desk, "class/stale/src/prog"), ["\x7fELF"]);

    fs::remove_file(desk.path("class/stale/src/prog")).unwrap();
    desk.put(
        "class/stale/src/build.sh",
        "sh source >&2 </dev/null; cp source prog; chmod +x prog",
    );
    let replayed = desk.replay(&feedback(&desk, "stale"), "class/stale");
    replayed.success().stdout("6\n");
}

#[test]
fn without_a_main_file_the_commands_run_at_the_top() {
    let desk = lab();
    desk.put("class/archive/lab.rar", "");
    fs::create_dir(desk.path("class/empty")).unwrap();
    desk.put("class/right/source", RIGHT);
    for more in [&COMMANDS[..], &["--run", "sh source"]] {
        let reports = json_lines(&desk.grade("lab class --format json", more));
        let verdicts = Vec::from_iter(reports.iter().map(|report| &report["verdict"]));
        assert_eq!(verdicts, ["not-graded", "missing", "pass"]);
        assert!(reports[2]["file"].is_null());
    }
    desk.put("class/deep/lab/source", RIGHT);
    let listed = "deep: Nothing passed at the top of the folder.";
    desk.grade("lab class", &COMMANDS).stderr(contains(listed));
}

#[test]
fn a_main_file_in_a_subfolder_names_the_folder_above_that() {
    let desk = Desk::with("lab/a.in", "2\n");
    desk.put("lab/model/app/main", RIGHT);
    desk.put("class/aino/lab/app/main", RIGHT);
    desk.grade("lab class --main app/main", &["--run", "sh app/main"])
        .success();
    desk.grade("lab class --main other", &["--run", "sh app/main"])
        .code(2)
        .stderr(contains("--main other: the model has no such file"));
}

#[test]
fn nothing_compiled_is_copied_but_a_library_jar_and_the_teachers_files() {
    let desk = Desk::with("lab/a.in", "");
    desk.put("lab/a.out", "data\ngiven.o\nlib.jar\n");
    desk.put("lab/given.o", "\x7fELF");
    for (name, start) in [
        ("a.out", "\x7fELF"),
        ("say", "!<arch>\n"),
        ("Main.class", ""),
        ("stack.o", ""),
        ("app.jar", "PK"),
        ("lib.jar", "PK"),
        ("data", "\0"),
    ] {
        desk.put(&format!("class/aino/{name}"), start);
    }
    desk.grade(
        "lab class --build true",
        &["--run", "sh -c ls -jar app.jar"],
    )
    .success();
}

#[test]
#[ignore = "needs make and cc"]
fn what_make_built_earlier_gives_no_mark_and_costs_none() {
    let desk = Desk::with("lab/a.in", "");
    let makefile = "lab: main.c libsay.a\n\tcc -o lab main.c libsay.a\nlibsay.a: | obj\n\tcc -c -o obj/say.o say.c && ar rc libsay.a obj/say.o\nobj:\n\tmkdir obj\n";
    let say = "#include <stdio.h>\nvoid say(void) { puts(\"7\"); }";
    for project in ["lab/model", "class/right", "class/stale"] {
        desk.put(&format!("{project}/Makefile"), makefile);
        desk.put(
            &format!("{project}/main.c"),
            "void say(void); int main(void) { say(); }",
        );
        desk.put(&format!("{project}/say.c"), say);
        Command::new("make")
            .current_dir(desk.path(project))
            .assert()
            .success();
    }
    desk.put("class/stale/say.c", say.replace('7', "8"));
    fs::copy(desk.path("lab/model/lab"), desk.path("lab/lab")).unwrap();
    assert_eq!(
        rows(&desk.grade("lab class --build make --run ./lab --format csv", &[])),
        ["right,1,1,pass,", "stale,0,1,wrong-output,a.in"]
    );
    desk.put("class/stale/main.c", "int main(void) { broken }");
    assert_eq!(
        rows(&desk.grade("lab class --format csv", &[]))[1],
        "stale,,1,not-graded,"
    );
}

#[test]
fn a_build_that_makes_no_program_is_not_called_a_compiler_error() {
    let desk = Desk::with("lab/a.in", "2\n");
    desk.put("lab/a.out", "4\n");
    desk.put("aino/source", RIGHT);
    desk.grade("lab aino --single --build true --run ./prog", &[])
        .code(1)
        .stdout(contains(
            "Not run: it does not build.\nThe build made no ./prog.",
        ));
}

#[test]
fn each_case_gets_a_fresh_copy_and_a_build_changes_no_original() {
    let desk = lab();
    desk.put("class/aino/source", format!("rm made || exit 1; {RIGHT}"));
    desk.put("class/aino/node_modules/left/index.js", "mine");
    desk.put(
        "lab/build.sh",
        format!("rm -rf node_modules/*; touch made; {BUILD}"),
    );
    desk.grade("lab class", &COMMANDS).success();
    assert_eq!(
        noted(&desk, "class/aino/node_modules/left/index.js"),
        ["mine"]
    );
}

#[test]
fn a_tool_that_is_not_installed_is_the_teachers_trouble() {
    let desk = lab();
    desk.put("class/aino/source", RIGHT);
    desk.grade("lab class --build no-such-tool --run ./prog", &[])
        .code(2)
        .stdout("")
        .stderr(contains("cannot run no-such-tool: it is not installed"));
    desk.put(
        "lab/build.sh",
        format!("[ ! -f mine ] || . ./mine\n{BUILD}"),
    );
    for (mine, verdict) in [
        ("no-such-tool source || exit", "not-graded"),
        (
            "echo 'make: no-such-tool: No such file or directory\nmake: *** Error 127' >&2; exit 2",
            "not-graded",
        ),
        ("./absent || exit", "build-failed"),
        ("cat absent || exit", "build-failed"),
    ] {
        desk.put("class/aino/mine", mine);
        let result = desk.grade("lab class --format csv", &COMMANDS);
        let passed = if verdict == "not-graded" { "" } else { "0" };
        assert_eq!(
            rows(&result),
            [format!("aino,{passed},2,{verdict},")],
            "{mine}"
        );
    }
}

#[test]
fn the_options_must_fit_together() {
    let desk = lab();
    for options in [
        "--build true",
        "--build true --run {}",
        "--build {} --run ./prog",
        "--build true --run ./prog --build-flags -O2",
    ] {
        desk.grade(&format!("lab lab/model {options}"), &[])
            .code(2)
            .stdout("")
            .stderr(contains("--build"));
    }
}

#[test]
fn an_interpreter_with_no_file_gets_a_warning() {
    lab()
        .grade("lab --list --run cat", &[])
        .stderr(contains("--run has no {}"));
}

#[test]
fn a_model_of_one_file_runs_by_itself_and_one_that_does_not_build_is_refused() {
    let desk = lab();
    desk.put("class/aino/source", RIGHT);
    desk.put("lab/model/source", "broken");
    desk.grade("lab class", &COMMANDS)
        .code(2)
        .stderr(contains("lab/model does not build"));

    fs::remove_dir_all(desk.path("lab/model")).unwrap();
    desk.put_executable("lab/model", &script(RIGHT));
    desk.grade("lab class --main source", &COMMANDS).success();

    fs::remove_file(desk.path("lab/model")).unwrap();
    desk.put("lab/model/main.rs", "fn main() { library::run() }");
    desk.grade("lab class", &[])
        .code(2)
        .stderr(contains("--build"));
}

#[test]
fn a_given_source_beside_out_files_is_not_the_model() {
    let desk = Desk::with("lab/a.in", "2\n");
    desk.put("lab/a.out", "4\n");
    desk.put("lab/main.rs", "mod twice; fn main() { twice::run() }");
    desk.put("class/aino/twice.rs", "pub fn run() { println!(\"4\") }");
    desk.grade("lab class --run ./main", &["--build", "rustc main.rs"])
        .success();
}

#[test]
fn a_terminal_a_checked_file_and_errors_work_with_a_project() {
    let desk = lab();
    let program = "echo Number:; read n; echo $n >saved; echo $0 is done >&2; exit 3";
    desk.put("lab/model/source", program);
    desk.put("class/right/lab/source", program);
    desk.put(
        "class/wrong/lab/source",
        program.replace(">saved", ">/dev/null"),
    );
    desk.put("class/wrong/lab/saved", "2\n");
    for option in ["", "--terminal"] {
        let options = format!(
            "lab class --main source --format csv --check-file saved --check-errors {option}"
        );
        assert_eq!(
            rows(&desk.grade(&options, &COMMANDS)),
            ["right,2,2,pass,", "wrong,0,2,wrong-output,a.in"]
        );
    }
}

#[test]
fn what_cargo_built_earlier_gives_no_mark() {
    let desk = Desk::with("lab/a.in", "");
    for project in ["lab/model", "class/right", "class/stale"] {
        let manifest =
            "[package]\nname = \"twice\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[workspace]";
        desk.put(&format!("{project}/Cargo.toml"), manifest);
        desk.put(
            &format!("{project}/src/main.rs"),
            "fn main() { println!(\"{}\", twice::N) }",
        );
        desk.put(&format!("{project}/src/lib.rs"), "pub const N: i32 = 4;");
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--offline", "--target-dir", "target"]);
    cargo
        .current_dir(desk.path("class/stale"))
        .assert()
        .success();
    desk.put("class/stale/src/lib.rs", "pub const N: i32 = 5;");
    let commands = [
        "--build",
        "cargo build --offline",
        "--run",
        "target/debug/twice",
    ];
    let result = desk.grade(
        "lab class --main Cargo.toml --format csv --timeout 100",
        &commands,
    );
    assert_eq!(
        rows(&result),
        ["right,1,1,pass,", "stale,0,1,wrong-output,a.in"]
    );
}
