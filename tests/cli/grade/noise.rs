//! Comments, strings, execute bits, binaries, wrappers and backups change no mark.

use proptest::prelude::*;
use proptest::sample::subsequence;

use super::*;

/// A program of two files. `NOISE` marks where a comment or a string may stand, and `SIGN` is the
/// operator that makes it right or wrong.
struct Project {
    main: (&'static str, &'static str),
    helper: (&'static str, &'static str),
    /// Each way to write `TEXT` as a comment or a string.
    noise: &'static [&'static str],
}

const RUST: Project = Project {
    main: (
        "main.rs",
        "mod calc; fn main() { NOISE println!(\"{}\", calc::result()); }",
    ),
    helper: ("calc.rs", "pub fn result() -> i32 { NOISE 5 SIGN 2 }"),
    noise: &["// TEXT\n", "/*\nTEXT\n*/", "let _ = r#\"TEXT\"#;"],
};
/// The stand-in for Python runs it.
const SHELL: Project = Project {
    main: ("main.py", "NOISE\n. \"${0%/*}/calc.py\"; result"),
    helper: ("calc.py", "NOISE\nresult() { echo $((5 SIGN 2)); }"),
    noise: &["# TEXT\n", ": 'TEXT'\n"],
};
const PYTHON: Project = Project {
    main: ("main.py", "NOISE\nimport calc\nprint(calc.result())"),
    helper: (
        "calc.py",
        "NOISE\ndef result():\n    return 5 SIGN 2\nif __name__ == '__main__':\n    print('Demonstration')",
    ),
    noise: &["# TEXT\n", "'''\nTEXT\n'''\n", "'TEXT'\n"],
};
const JAVASCRIPT: Project = Project {
    main: ("main.js", "NOISE console.log(require('./calc').result);"),
    helper: (
        "calc.js",
        "NOISE exports.result = 5 SIGN 2; if (require.main === module) console.log('Demonstration');",
    ),
    noise: &["// TEXT\n", "/*\nTEXT\n*/", "`TEXT`;"],
};
const C: Project = Project {
    main: (
        "main.c",
        "#include <stdio.h>\nint result(void); int main(void) { NOISE printf(\"%d\\n\", result()); }",
    ),
    helper: ("calc.c", "int result(void) { NOISE return 5 SIGN 2; }"),
    noise: &["// TEXT\n", "/*\nTEXT\n*/", "\"ESCAPED\";"],
};
const JAVA: Project = Project {
    main: (
        "Main.java",
        "class Before { static void text() { NOISE } }\npublic class Main { public static void main(String[] words) { System.out.println(Calc.result()); } }",
    ),
    helper: (
        "Calc.java",
        "class Calc { static int result() { NOISE return 5 SIGN 2; } }",
    ),
    noise: &[
        "// TEXT\n",
        "/*\nTEXT\n*/",
        "System.out.append(\"ESCAPED\", 0, 0);",
    ],
};

const TEXTS: [&str; 6] = [
    "Called from main().",
    "public class Old {",
    "No space left on device",
    "import main, the input for the solution",
    "#include \"calc.c\"",
    "require(\"./main\")",
];
const BACKUPS: [&str; 5] = [
    "a.out~",
    "a.in.bak",
    "#model.py#",
    "model.py.orig",
    "numbers.in.txt~",
];

#[derive(Clone, Debug)]
struct Noise {
    texts: Vec<&'static str>,
    has_execute_bits: bool,
    executables: Vec<&'static str>,
    backups: Vec<&'static str>,
}

fn noise() -> impl Strategy<Value = Noise> {
    let executables = vec!["a.out", "build.sh", "gradlew", "model", "sums"];
    let parts = (
        subsequence(&TEXTS[..], 2..=6),
        any::<bool>(),
        subsequence(executables, 1..=4),
        subsequence(&BACKUPS[..], 1..=5),
    );
    parts.prop_map(|(texts, has_execute_bits, executables, backups)| Noise {
        texts,
        has_execute_bits,
        executables,
        backups,
    })
}

fn put_project(desk: &Desk, folder: &str, project: &Project, sign: &str, noise: &Noise) {
    let mut filler = String::new();
    for text in &noise.texts {
        for form in project.noise {
            filler += &form
                .replace("ESCAPED", &text.replace('"', "\\\""))
                .replace("TEXT", text);
        }
    }
    for (name, text) in [project.main, project.helper] {
        let text = text.replace("NOISE", &filler).replace("SIGN", sign);
        desk.put(&format!("{folder}/{name}"), &text);
        desk.put(&format!("{folder}/{name}~"), text.replace("5 -", "5 +"));
    }
    desk.put(&format!("{folder}/sums.json"), "{}");
    // Each executable does the opposite of the source beside it.
    let printed = if sign == "-" { 7 } else { 8 };
    for name in &noise.executables {
        desk.put_executable(
            &format!("{folder}/{name}"),
            &format!("#!/bin/sh\necho {printed}\n"),
        );
    }
}

fn assert_marks_stay(project: &Project, noise: &Noise, grade: impl Fn(&Desk) -> Assert) {
    let desk = Desk::with("sums/a.in", "");
    desk.put("sums/numbers.in.txt", "");
    desk.put("sums/sums.json", "{}");
    desk.put("sums/week1/feedback/aino/feedback.txt", "");
    desk.put(
        "sums/week1.csv",
        "submission,file,passed,passed_but_for_wording",
    );
    for backup in &noise.backups {
        desk.put(&format!("sums/{backup}"), "");
    }
    put_project(&desk, "sums/model", project, "+", noise);
    put_project(&desk, "class/right", project, "+", noise);
    put_project(&desk, "class/wrong", project, "-", noise);
    if noise.has_execute_bits {
        run_shell(&format!("chmod -R +x '{}'", desk.path("").display())).success();
    }
    let result = grade(&desk);
    let opening = format!(
        "Model: sums/model/{}\nCases: 1\nGiven to every program: no files\nWithheld, as files that the exercise does not use: numbers.in.txt, sums.json\n",
        project.main.0
    );
    assert!(stderr(&result).starts_with(&opening), "{}", stderr(&result));
    assert_eq!(
        rows(&result),
        ["right,1,1,pass,", "wrong,0,1,wrong-output,a.in"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..crate::seeded::cases(4) })]

    #[test]
    fn in_rust_and_in_scripts(noise in noise()) {
        for project in [RUST, SHELL] {
            assert_marks_stay(&project, &noise, |desk| grade_with_python(desk, "sums class --format csv", &[]));
        }
    }

    #[test]
    #[ignore = "needs python3, node, cc, javac and java"]
    fn in_the_other_languages(noise in noise()) {
        for project in [PYTHON, JAVASCRIPT, C, JAVA] {
            assert_marks_stay(&project, &noise, |desk| desk.grade("sums class --format csv", &[]));
        }
    }
}

#[test]
fn a_binary_that_is_older_than_the_models_source_is_not_the_model() {
    let desk = Desk::with("sums/a.in", "");
    desk.put("p", "echo 7");
    desk.put("sums/solution.rs", "fn main() { println!(\"7\"); }");
    // The grader itself stands in for any binary. Without arguments, it fails.
    for name in ["a.out", "model", "solution", "sums"] {
        std::os::unix::fs::symlink(BINARY, desk.path(&format!("sums/{name}"))).unwrap();
    }
    desk.grade("sums p", &SH).success();
}

#[test]
fn a_compile_error_that_quotes_a_full_disk_is_the_students() {
    let desk = Desk::with("p.rs", "fn main() { let n: i32 = \"No space left\"; }");
    assert_eq!(
        rows(&desk.grade("height p.rs --format csv", &[])),
        [all_failed("p.rs", "build-failed,")]
    );
}
