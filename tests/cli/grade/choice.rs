//! Which of several files is started, when no option names it.

use predicates::str::contains;

use super::*;

/// These are shell scripts, which the stand-in for Python runs. `:` makes an import do nothing.
const RIGHT: &str = "echo 7";
const WRONG: &str = "echo 8";
const MODULE: &str = "seven() { echo 7; }";
const RUST: &str = "fn main() { println!(\"7\"); }";

/// An exercise called `calc` with this model, and a student with these files.
fn desk(model: (&str, &str), files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with("calc/a.in", "");
    desk.put(&format!("calc/{}", model.0), model.1);
    for (name, text) in files {
        desk.put(&format!("class/aino/{name}"), text);
    }
    desk
}

/// The student's verdict, graded file and note.
fn result(desk: &Desk) -> String {
    let report = &json_lines(&grade_with_python(desk, "calc class --format json", &[]))[0];
    let text = |key: &str| report[key].as_str().unwrap().to_owned();
    format!("{}. {}", text("verdict"), text("output"))
}

fn graded(model: &str, files: &[(&str, &str)]) -> String {
    result(&desk((model, RIGHT), files))
}

#[test]
fn an_imported_module_gets_neither_the_feedback_nor_a_note() {
    let files = [("main.py", ": import calc\necho 8"), ("calc.py", MODULE)];
    assert_eq!(
        graded("model/main.py", &files),
        "wrong-output. File: main.py."
    );
    let files = [("app.py", ": import model\necho 7"), ("model.py", MODULE)];
    assert_eq!(graded("model.py", &files), "pass. File: app.py.");
}

#[test]
fn where_no_name_decides_there_is_no_mark_whichever_does_best() {
    for (model, wrong, right) in [
        ("sq.py", "final/sq.py", "backup/sq.py"),
        ("sq.py", "sq_v2.py", "sq_v1.py"),
        ("model.py", "main.py", "from_friend.py"),
        ("model.py", "mine.py", "examples/lecture/model.py"),
        ("model.py", "aino/calc.py", "eero/calc.py"),
        ("model.py", "calc.rs", "calc.py"),
    ] {
        let wrong_program = "echo 8 # fn main() {}";
        let desk = desk((model, RIGHT), &[(wrong, wrong_program), (right, RIGHT)]);
        let result =
            grade_with_python(&desk, "calc class --format json --out results", &[]).code(2);
        let report = &json_lines(&result)[0];
        assert_eq!(report["verdict"], "not-graded");
        for score in [
            &report["score"],
            &report["score_but_for_wording"],
            &report["tests"][0]["score"],
        ] {
            assert!(score.is_null(), "{report}");
        }
        let note = report["output"].as_str().unwrap();
        assert!(
            [wrong, right, "decisions.csv"]
                .iter()
                .all(|word| note.contains(word)),
            "{note}"
        );
        assert!(
            noted(&desk, "results/overview.txt")
                .concat()
                .contains("by hand:  aino: No name decides")
        );
        let asked = noted(&desk, "results/decisions.csv").concat();
        for points in [format!("0 of 1 for {wrong}"), format!("1 of 1 for {right}")] {
            assert!(asked.contains(&points), "{asked}");
        }
    }
}

#[test]
fn the_exercises_name_comes_before_the_models_and_the_top_before_a_subfolder() {
    for (model, graded_file, other) in [
        ("model/main.py", "src/Calc.py", "main.py"),
        ("model/main.py", "src/main.py", "mine.py"),
        ("model/main.py", "main.py", "backup/main.py"),
        ("model.py", "calc.py", "backup/calc.py"),
    ] {
        assert_eq!(
            graded(model, &[(graded_file, RIGHT), (other, WRONG)]),
            format!("pass. File: {graded_file}. Also there: {other}.")
        );
    }
    let imported = [("calc.py", RIGHT), ("demo.py", ": import calc")];
    assert_eq!(
        graded("calc.py", &imported),
        "pass. File: calc.py. Also there: demo.py."
    );
}

#[test]
fn a_test_or_a_tools_file_is_no_second_program_but_may_be_the_only_one() {
    for other in [
        ("setup.py", WRONG),
        ("tests/check.py", WRONG),
        ("__init__.py", ""),
    ] {
        assert_eq!(
            graded("model.py", &[("src/answer.py", RIGHT), other]),
            "pass. File: src/answer.py."
        );
    }
    assert_eq!(
        graded("model.py", &[("test.py", RIGHT)]),
        "pass. File: test.py."
    );
    let desk = desk(
        ("a.out", "7\n"),
        &[("mine.sh", RIGHT), ("Makefile", "all:"), ("data.json", "7")],
    );
    desk.grade("calc class", &SH).success();
}

#[test]
fn a_failing_student_has_no_mark_if_a_module_or_a_script_may_be_the_program() {
    let listed = "was chosen only by ruling out calc";
    let imported = desk(
        ("model.py", RIGHT),
        &[("calc.py", RIGHT), ("demo.py", ": import calc")],
    );
    grade_with_python(&imported, "calc class", &[]).stderr(contains(listed));
    let scripted = desk(("model.py", RIGHT), &[("helper.py", MODULE)]);
    scripted.put_executable("class/aino/calc", "#!/bin/sh\necho 7");
    grade_with_python(&scripted, "calc class", &[]).stderr(contains(listed));
}

#[test]
fn two_files_that_main_names_at_one_depth_are_a_tie() {
    let desk = desk(
        ("a.out", "7\n"),
        &[("final/sq.py", WRONG), ("backup/sq.py", RIGHT)],
    );
    let row = |main| {
        rows(&grade_with_python(
            &desk,
            &format!("calc class --format csv --main {main}"),
            &[],
        ))
    };
    assert_eq!(row("sq.py"), ["aino,,1,not-graded,"]);
    assert_eq!(row("backup/sq.py"), ["aino,1,1,pass,"]);
}

#[test]
fn the_file_with_the_models_name_is_graded_however_many_lie_above_it() {
    let desk = desk(("solution.py", RIGHT), &[("week3/Solution.py", RIGHT)]);
    for drill in 1..=8 {
        desk.put(&format!("class/aino/drill{drill}.py"), WRONG);
    }
    assert!(result(&desk).starts_with("pass. File: week3/Solution.py."));
}

#[test]
fn a_test_of_the_model_is_not_the_model() {
    let desk = desk(("model/ex.py", RIGHT), &[("ex.py", RIGHT)]);
    desk.put("calc/model/test_ex.py", ": import ex\necho All is well");
    grade_with_python(&desk, "calc class", &[])
        .success()
        .stderr(contains("Model: calc/model/ex.py\n"));
}

#[test]
fn a_build_tools_scripts_are_never_started() {
    let files = [
        ("src/main/kotlin/Main.kt", "fun main() {}"),
        ("build/reports/tests/test/js/report.js", ""),
        ("target/site/jacoco/jacoco-resources/sort.js", ""),
    ];
    let desk = desk(("model.py", RIGHT), &files);
    for wrapper in ["class/aino/gradlew", "class/aino/mvnw", "calc/gradlew"] {
        desk.put_executable(wrapper, "#!/bin/sh\necho >\"$DESK/ran\"; echo 7");
    }
    let result = result(&desk);
    assert!(
        result.starts_with("not-graded. ") && result.contains("--run"),
        "{result}"
    );
    fs::remove_file(desk.path("calc/model.py")).unwrap();
    desk.grade("calc class", &[]).code(2);
    assert!(!desk.path("ran").exists());
}

#[test]
fn a_main_that_a_pattern_may_miss_costs_no_mark() {
    for program in [
        format!("const H: &'static str = \"What's up\";\n{RUST}"),
        format!("const P: &str = r\"C:\\\";\n{RUST}"),
        "macro_rules! start { ($name:ident) => { fn $name() { println!(\"7\"); } } } start!(main);"
            .to_owned(),
    ] {
        let desk = desk(("solution.rs", &program), &[("mine.rs", &program)]);
        let result = grade_with_python(&desk, "calc class", &[]).success();
        result.stderr(contains(
            "Model: calc/solution.rs\nCases: 1\nGiven to every program: no files",
        ));
    }
    let files = [
        ("a.rs", "// Called from main()."),
        ("src/b.rs", &RUST.replace('7', "8")),
    ];
    assert_eq!(
        result(&desk(("model.py", RIGHT), &files)),
        "not-graded. File: src/b.rs. Not graded: src/b.rs was chosen only by ruling out a.rs."
    );
}

#[test]
#[ignore = "needs c++"]
fn a_digit_separator_hides_no_main() {
    let program = r#"#include <cstdio>
        void warn(int n) { if (n > 10'000) puts("That's big"); }
        int main() { puts("7"); }"#;
    let files = [
        ("rpn.cpp", program),
        ("stack.cpp", "// int main() {}"),
        ("test_rpn.py", WRONG),
    ];
    assert!(result(&desk(("solution.cpp", program), &files)).starts_with("pass. File: rpn.cpp."));
}

#[test]
#[ignore = "needs javac and java"]
fn a_unit_test_that_calls_main_is_not_the_program() {
    let app = "package calc; public class App { public static void main(String[] words) { System.out.println(7); } }";
    let test = "import org.junit.Test; public class AppTest { @Test void runs() { calc.App.main(null); } }";
    let files = [("src/calc/App.java", app), ("test/AppTest.java", test)];
    let desk = desk(("model/src/main/java/calc/App.java", app), &files);
    desk.put("calc/model/src/test/java/AppTest.java", test);
    assert_eq!(result(&desk), "pass. File: src/calc/App.java.");
    desk.put("class/aino/src/calc/App.java", app.replace('7', "8"));
    assert_eq!(result(&desk), "wrong-output. File: src/calc/App.java.");
}

#[test]
fn test_must_be_a_word_of_the_name_and_a_tools_settings_are_no_program() {
    for top in ["latest.py", "contest.py", "shortest.py"] {
        let result = graded("model.py", &[(top, WRONG), ("old/draft.py", RIGHT)]);
        assert!(
            result.starts_with("not-graded.") && result.contains(top),
            "{result}"
        );
    }
    for top in [
        "app_test.py",
        "AppTest.py",
        "apptest.py",
        "conftest.py",
        "runtests.py",
        "eslint.config.py",
    ] {
        let result = graded("model.py", &[(top, WRONG), ("src/app.py", RIGHT)]);
        assert!(result.starts_with("pass. File: src/app.py."), "{result}");
    }
}

#[test]
#[ignore = "needs python3, node, javac and java"]
fn what_an_ide_leaves_and_allows_costs_no_mark() {
    let main = "public class Main { public static void main(String[] words) { System.out.println(Dog.age()); } }";
    let dog = "class Dog { static int age() { return 7; } }";
    let desk = desk(
        ("a.out", "7\n"),
        &[("Main.java", main), ("Animals.java", dog)],
    );
    let mut javac = Command::new("javac");
    javac.args(["Main.java", "Animals.java"]);
    javac
        .current_dir(desk.path("class/aino"))
        .assert()
        .success();
    for copy in ["Main.java", "Main.class", "Dog.class"] {
        desk.put(
            &format!("class/eero/{copy}"),
            fs::read(desk.path(&format!("class/aino/{copy}"))).unwrap(),
        );
    }
    desk.put("class/eero/Animals.java", dog.replace('7', "8"));
    desk.put("class/helmi/eslint.config.js", "module.exports = [];");
    desk.put("class/helmi/src/index.js", "console.log(7);");
    desk.put(
        "class/kaisa/lab/src/main.py",
        "from src.sums import add\nprint(add(3, 4))",
    );
    desk.put(
        "class/kaisa/lab/src/sums.py",
        "def add(a, b):\n    return a + b",
    );
    desk.put(
        "class/onni/src/calc.py",
        "import random\nprint(random.randint(7, 7))",
    );
    desk.put("class/onni/random.py", "");
    assert_eq!(
        rows(&desk.grade("calc class --format csv", &[])),
        [
            "aino,1,1,pass,",
            "eero,0,1,wrong-output,a.in",
            "helmi,1,1,pass,",
            "kaisa,1,1,pass,",
            "onni,1,1,pass,"
        ]
    );
    desk.grade("calc class/eero --single --main Main.java", &[])
        .code(1)
        .stdout(contains("got:      \"8\""));
    desk.put("calc/a.in", "1\n");
    desk.put("calc/a.out", "8\n");
    let feedback = stdout(&desk.grade("calc class/kaisa --single --main main.py", &[]));
    desk.replay(&feedback, "").success().stdout("7\n");
}
