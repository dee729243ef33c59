//! Compiled languages. Rust is real here, and the others are stand-ins; `toolchains` has them all.

use predicates::str::contains;

use super::*;

#[test]
fn rust_is_built_outside_its_folder_and_its_errors_are_the_feedback() {
    let right = fs::read_to_string(fixture_path("programs/pituusmuunnos.rs")).unwrap();
    let desk = Desk::with("class/aino/src/main.rs", &format!("{right}mod extra;"));
    desk.put("class/aino/src/extra.rs", "");
    desk.put("class/eero (1).rs", right.replace("(1..=9)", "(0..=9)"));
    desk.put("class/onni/p.rs", right.replace("&inches", "&inchs"));
    let result = desk
        .grade("height class --format csv --out results", &[])
        .code(1);
    let expected = [
        all_passed("aino"),
        failed("eero (1).rs", 5, "wrong-output,feet-0-is-refused"),
        all_failed("onni", "build-failed,"),
    ];
    assert_eq!(rows(&result), expected);
    assert_eq!(
        fs::read_dir(desk.path("class/aino/src")).unwrap().count(),
        2
    );
    let feedback =
        |entry| noted(&desk, &format!("results/feedback/{entry}/feedback.txt")).join("\n");
    assert_eq!(
        feedback("onni")
            .matches("cannot find value `inchs`")
            .count(),
        1
    );
    assert!(feedback("onni").contains("--> p.rs:"));
    desk.replay(&feedback("eero (1).rs"), "class")
        .stdout(contains("Pituus on 12.7 cm."));
}

#[test]
fn a_program_is_compiled_once_with_the_sources_that_it_names() {
    let desk = Desk::with(
        "class/aino/main.c",
        "#include \"ask.h\"\nint main (void) {}",
    );
    desk.put("class/aino/ask.c", "int ask(void) {}");
    desk.put("class/aino/unused.c", "broken");
    desk.put_executable("built", &script("right"));
    let compiler = r#"#!/bin/sh
        for word; do case $word in *.c) echo "${word##*/}" >>"$DESK/compiled" ;; */program) cp "$DESK/built" "$word" ;; esac; done"#;
    desk.put_executable("bin/cc", compiler);
    grade_with_python(&desk, "height class", &[]).success();
    assert_eq!(noted(&desk, "compiled"), ["main.c", "ask.c"]);
    desk.put_executable(
        "bin/cc",
        "#!/bin/sh\ncase $* in *main.c*) exec yes error; esac",
    );
    let report = stdout(&grade_with_python(&desk, "height class/aino/main.c", &[]).code(1));
    assert!(
        report.contains("--- build-failed") && report.len() < 4096,
        "{report}"
    );
}

#[test]
fn java_is_compiled_as_utf8_under_its_public_classs_name_and_started_by_its_package() {
    let desk = Desk::new();
    desk.put(
        "class/aino/upload.java",
        b"// \xE4\r\nclass Apu {}\r\npublic final class Oma { void main() {} }",
    );
    let javac = r#"#!/bin/sh
        for source; do :; done
        if [ "$source" = upload.java ]; then
            echo 'upload.java:3: error: class Oma is public, should be declared in a file named Oma.java' >&2; exit 1
        fi
        cp "$source" "$DESK"; cd "${source%/*}"; mkdir fi
        printf 'Oma.java' >fi/Apu.class; printf '\000\004main Oma.java' >fi/Oma.class"#;
    desk.put_executable("bin/javac", javac);
    desk.put_executable(
        "bin/java",
        &script(r#"for class; do :; done; [ "$class" = fi.Oma ] && right"#),
    );
    grade_with_python(&desk, "height class", &[]).success();
    assert_eq!(noted(&desk, "Oma.java")[0], "// ä");
}

#[test]
fn java_with_no_class_gets_a_name_that_can_be_a_classs() {
    let desk = Desk::with("aino_123_Sum-1.java", "void main() {}");
    let javac = r#"#!/bin/sh
        for source; do :; done
        case $source in *-*) echo "$source:1: error: bad file name: aino_123_Sum-1" >&2; exit 1; esac
        printf '\000\004main %s' "$source" >"${source%.java}.class""#;
    desk.put_executable("bin/javac", javac);
    desk.put_executable("bin/java", &script("right"));
    grade_with_python(&desk, "height aino_123_Sum-1.java", &[]).success();
}

#[test]
fn a_missing_compiler_is_named_and_the_rest_are_graded() {
    let desk = Desk::with("class/aino.c", "int main() {}");
    desk.put("class/eero.js", "");
    desk.put_executable(
        "class/onni",
        &format!(
            "#!/bin/sh\nPATH='{}'\n{}",
            std::env::var("PATH").unwrap(),
            script("right")
        ),
    );
    let mut grader = desk.grader("height class --format csv --out results", &[]);
    let result = grader.env("PATH", "/nowhere").assert().code(2);
    assert_eq!(
        rows(&result),
        [
            not_graded("aino.c"),
            not_graded("eero.js"),
            all_passed("onni")
        ]
    );
    result
        .stderr(contains("aino.c: cannot run cc"))
        .stderr(contains("eero.js: cannot run node"));
    assert!(
        noted(&desk, "results/marks.csv")[1]
            .starts_with(&format!("aino.c,aino.c,,,{HEIGHT_CASES},not-graded,"))
    );
}

#[test]
fn rust_of_the_2021_edition_builds_unless_the_courses_flags_forbid_it() {
    let right = fs::read_to_string(fixture_path("programs/pituusmuunnos.rs")).unwrap();
    let desk = Desk::with("p.rs", &right.replace("inches", "gen"));
    desk.grade("height p.rs", &[]).success();
    desk.grade("height p.rs", &["--build-flags", "--edition 2021"])
        .success();
    desk.grade("height p.rs", &["--build-flags", "-D warnings"])
        .code(1)
        .stdout(contains("--- build-failed"));
}

#[test]
fn a_compiler_that_builds_nothing_is_not_the_students_zero() {
    let desk = Desk::with("class/aino.rs", "fn main() {}");
    desk.put_executable(
        "bin/rustc",
        "#!/bin/sh\necho 'error: no default toolchain' >&2; exit 1",
    );
    let result = grade_with_python(&desk, "height class --format csv", &[]).code(2);
    assert_eq!(rows(&result), [not_graded("aino.rs")]);
    result.stderr(contains(
        "rustc cannot build even a trivial program: error: no default toolchain",
    ));
}

#[test]
fn the_newest_dialects_are_tried_and_an_unknown_one_hides_no_error() {
    for (compiler, file, newest) in [("cc", "p.c", "gnu2x"), ("c++", "p.cpp", "c++2b")] {
        let desk = Desk::with(file, "int main() {}");
        desk.put_executable("built", &script("right"));
        let needs_it = format!(
            "#!/bin/sh\ncase $* in *{newest}*) cp \"$DESK/built\" .build/program ;; *) exit 1; esac"
        );
        desk.put_executable(&format!("bin/{compiler}"), &needs_it);
        grade_with_python(&desk, &format!("height {file}"), &[]).success();

        let lacks_it = format!(
            "#!/bin/sh\ncase $* in *{newest}*) echo 'error: unknown option' ;; *trivial*) exit ;; \
             *) echo 'error: no semicolon'; echo 'error: no brace'; esac; exit 1"
        );
        desk.put_executable(&format!("bin/{compiler}"), &lacks_it);
        grade_with_python(&desk, &format!("height {file}"), &[])
            .code(1)
            .stdout(contains("no semicolon"));
    }
}
