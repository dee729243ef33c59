//! A second solution in the exercise's folder reaches no student.

use predicates::str::contains;

use super::*;

/// The programs are shell scripts, which the stand-in for Python runs.
fn exercise(model: &str) -> Desk {
    let desk = Desk::with("sq/a.in", "");
    desk.put("sq/model.py", model);
    desk.put("class/right.py", "echo 7");
    desk
}

fn opening(desk: &Desk, options: &str) -> String {
    stderr(&grade_with_python(
        desk,
        &format!("sq class {options}"),
        &[],
    ))
    .replace('\n', " ")
}

#[test]
fn a_program_that_the_model_does_not_use_is_withheld_at_any_depth() {
    let desk = exercise("# This replaces solution_v2.py and lastyear/pia.py.\necho 7");
    for name in ["solution_v2.py", "lastyear/pia.py"] {
        desk.put(&format!("sq/{name}"), "echo 7");
    }
    desk.put("sq/lastyear/onni.rs", "fn main() {}");
    desk.put("sq/check.py", ": import solution_v2");
    desk.put("sq/tools/sums.py", "add() { echo 7; }");
    desk.put("sq/words.txt", "");
    desk.put("class/thief.py", ". ./solution_v2.py");
    let told = opening(&desk, "--format csv");
    assert!(
        told.contains("Given to every program: check.py, tools/sums.py, words.txt Withheld"),
        "{told}"
    );
    assert!(
        told.contains("lastyear/onni.rs, lastyear/pia.py, solution_v2.py "),
        "{told}"
    );
    assert!(
        told.contains("right.py   1/1") && told.contains("thief.py   0/1"),
        "{told}"
    );
    assert!(opening(&desk, "--format csv --allow sq/solution_v2.py").contains("thief.py   1/1"));
}

#[test]
fn a_program_that_the_model_or_a_case_names_is_given() {
    let desk = exercise(": import demo\nsh ./tools/seven.py");
    desk.put("sq/a.args", "samples/hello.c");
    desk.put("sq/demo.py", ": import more\necho A demonstration");
    desk.put("sq/more.py", "echo Another");
    desk.put("sq/tools/seven.py", "echo 7");
    desk.put("sq/samples/hello.c", "int main() {}");
    let told = opening(&desk, "");
    assert!(
        told.contains("demo.py, more.py, samples/hello.c, tools/seven.py")
            && !told.contains("Withheld"),
        "{told}"
    );
}

#[test]
fn a_model_that_lacks_a_withheld_program_is_told_so() {
    let desk = exercise("sh $(echo tools)/$(echo seven).py");
    desk.put("sq/tools/seven.py", "echo 7");
    grade_with_python(&desk, "sq class", &[])
        .code(2)
        .stderr(contains("--allow sq/tools/seven.py gives it"));
}

#[test]
fn a_script_is_told_from_a_helper_without_being_started() {
    let desk = exercise("echo 7");
    let helpers = [
        ("a.py", "import random\nrandom.seed(1)\nLIMIT = 5"),
        (
            "b.py",
            "\"\"\"Shows.\"\"\"\nWIDTH = max(\n    1, 2\n)\n@cache\ndef show(n):\n    print(n)\n",
        ),
        (
            "c.js",
            "'use strict';\nconst fs = require('fs');\nfunction show(n) {\n  console.log(n);\n}\nmodule.exports = { show };",
        ),
    ];
    let programs = [
        (
            "d.py",
            "def main():\n    print(7)\nif __name__ == '__main__':\n    main()",
        ),
        ("e.py", "n = int(input())"),
        ("f.js", "const n = 7; console.log(n);"),
        ("g.py", "echo >\"$DESK/ran\""),
    ];
    for (name, text) in helpers.iter().chain(&programs) {
        desk.put(&format!("sq/{name}"), text);
    }
    let told = opening(&desk, "");
    assert!(
        told.contains("program: a.py, b.py, c.js Withheld")
            && told.contains("use: d.py, e.py, f.js, g.py"),
        "{told}"
    );
    assert!(!desk.path("ran").exists());
}

#[test]
fn a_zip_is_withheld_only_if_it_holds_programs() {
    let desk = exercise("echo 7");
    desk.put("sq/old.zip", zipped(&[("pia/sq.py", b"echo 7")]));
    desk.put("sq/pictures.zip", zipped(&[("cat.png", b"")]));
    let told = opening(&desk, "");
    assert!(
        told.contains("program: pictures.zip Withheld") && told.contains("use: old.zip"),
        "{told}"
    );
}
