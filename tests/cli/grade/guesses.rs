//! A guess of the grader's never makes a zero or a pass.

use predicates::str::contains;

use super::*;

/// The programs are shell scripts, which the stand-in for Python runs.
fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with("sq/a.in", "");
    desk.put("sq/model.py", "echo 7");
    for (name, text) in files {
        desk.put(name, text);
    }
    desk
}

fn marks(desk: &Desk, options: &str) -> Vec<String> {
    rows(&grade_with_python(
        desk,
        &format!("sq class --format csv {options}"),
        &[],
    ))
}

#[test]
fn a_program_that_was_chosen_by_ruling_others_out_gets_no_zero() {
    let desk = desk(&[
        ("class/imported/sq.py", "echo 7"),
        ("class/imported/try_it.py", ": import sq"),
        ("class/named/sq.py", "echo 8"),
        ("class/named/sketch.py", "echo 7"),
        ("class/only/mine.py", "echo 8"),
        ("class/only/notes.txt", "echo 7"),
        ("class/passes/mine.py", "echo 7"),
        ("class/passes/test2.py", "echo 8"),
        ("class/tested/sketch.py", "echo 8"),
        ("class/tested/test2.py", "echo 7"),
    ]);
    let expected = [
        "imported,,1,not-graded,",
        "named,0,1,wrong-output,a.in",
        "only,0,1,wrong-output,a.in",
        "passes,1,1,pass,",
        "tested,,1,not-graded,",
    ];
    assert_eq!(marks(&desk, "--out results"), expected);
    assert_eq!(noted(&desk, "results/decisions.csv").len(), 3);
}

#[test]
fn a_starter_file_that_comes_back_unchanged_is_no_candidate() {
    let desk = desk(&[
        ("sq/start/starter.py", "echo To do\n"),
        ("class/changed/starter.py", "echo 7"),
        ("class/idle/starter.py", "echo To do\n"),
        ("class/right/starter.py", "echo To do\r\n"),
        ("class/right/mine.py", "echo 7"),
        ("class/wrong/starter.py", "echo To do"),
        ("class/wrong/mine.py", "echo 8"),
    ]);
    let expected = [
        "changed,1,1,pass,",
        "idle,0,1,missing,",
        "right,1,1,pass,",
        "wrong,0,1,wrong-output,a.in",
    ];
    assert_eq!(marks(&desk, ""), expected);
}

#[test]
fn a_model_of_one_file_needs_no_name_for_main() {
    for model in [
        "sq/model.py",
        "sq/sq.py",
        "sq/solution.py",
        "sq/model/solution.py",
    ] {
        let desk = desk(&[
            ("class/aino/sq/sq.py", "echo 7"),
            ("class/aino/sq.py", "echo 8"),
        ]);
        fs::remove_file(desk.path("sq/model.py")).unwrap();
        desk.put(model, "echo 7");
        assert_eq!(
            marks(&desk, "--main sq/sq.py"),
            ["aino,1,1,pass,"],
            "{model}"
        );
    }
}

#[test]
fn a_given_source_that_replaces_another_gives_a_mark_only_if_both_agree() {
    let main = ": import shape\n. ./shape.py";
    let desk = desk(&[
        ("sq/model.py", main),
        ("sq/shape.py", "echo 7"),
        ("class/agrees/sq.py", main),
        ("class/agrees/shape.py", "echo $((3 + 4))"),
        ("class/differs/sq.py", main),
        ("class/differs/shape.py", "echo 8"),
    ]);
    assert_eq!(
        marks(&desk, "--out results"),
        ["agrees,1,1,pass,", "differs,,1,not-graded,"]
    );
    assert_eq!(noted(&desk, "results/decisions.csv").len(), 2);
    assert_eq!(marks(&desk, "--allow .")[1], "differs,,1,not-graded,");
    assert_eq!(
        marks(&desk, "--allow sq/shape.py"),
        ["agrees,1,1,pass,", "differs,1,1,pass,"]
    );
}

#[test]
fn a_real_crash_in_the_shortest_case_does_not_keep_the_others_from_being_typed() {
    let desk = Desk::with("sums/a.in", "0\n1\n");
    desk.put("sums/b.in", "1\n2\n");
    desk.put("sums/c.in", "2\n2\n");
    desk.put_executable(
        "sums/model",
        "#!/bin/sh\necho A; read a; echo B; read b; echo $((a + b))",
    );
    desk.put("p", "echo A; a=$(dd bs=99 count=1 2>/dev/null | head -n 1); echo B; read b && [ $a != 0 ] || exit 1; echo $((a + b))");
    for option in ["", "--terminal"] {
        assert_eq!(
            rows(&desk.grade(&format!("sums p --format csv {option}"), &SH)),
            ["p,2,3,crash,a.in"]
        );
    }
}

#[test]
fn what_the_models_build_makes_is_not_taken_from_a_student() {
    let desk = Desk::with("sq/a.in", "");
    desk.put("sq/model/source", "echo 7");
    desk.put("class/aino/lab/source", "echo 8");
    desk.put("class/aino/lab/out/sq", "echo 7");
    let commands = [
        "--build",
        "sh -c 'mkdir -p out; [ -f out/sq ] || cp source out/sq'",
        "--run",
        "sh out/sq",
    ];
    let result = desk.grade("sq class --main source --format csv", &commands);
    assert_eq!(rows(&result), ["aino,0,1,wrong-output,a.in"]);
}

#[test]
#[ignore = "needs make, cc and c++"]
fn utf16_is_compiled_and_make_builds_over_a_script_even_without_a_model() {
    let desk = Desk::with("sq/a.in", "");
    desk.put("sq/a.out", "7\n");
    let utf16 = |text: &str| saved_in_every_way(text).swap_remove(3);
    let program = "#include <stdio.h>\n#include \"n.h\"\nint main(void) { puts(N); }\n";
    for (student, name) in [("c", "sq.c"), ("cpp", "sq.cpp")] {
        desk.put(&format!("class/{student}/{name}"), utf16(program));
        desk.put(&format!("class/{student}/n.h"), utf16("#define N \"7\"\n"));
    }
    desk.grade("sq class", &[]).success();
    desk.put("class/c/n.h", "#define N \"8\"\n");
    desk.put_executable("class/c/sq", "#!/bin/sh\necho 7");
    let result = desk.grade("sq class --format csv --run ./sq", &["--build", "make sq"]);
    assert_eq!(rows(&result), ["c,0,1,wrong-output,a.in", "cpp,1,1,pass,"]);
}

#[test]
fn one_line_is_line_1_and_the_replay_has_the_teachers_command() {
    let desk = Desk::with("sq/a.in", "3\n");
    desk.put_executable("sq/model", "#!/bin/sh\nread n; echo 9");
    desk.put_executable("wrap.sh", "#!/bin/sh\nexec sh \"$2\"");
    desk.put("p.py", "read n; echo 6");
    desk.grade("sq p.py --out results", &["--run", "./wrap.sh -O {}"])
        .stdout(contains("Line 1 of the output differs"));
    let feedback = noted(&desk, "results/feedback/p.py/feedback.txt").join("\n");
    assert!(feedback.contains("| ./wrap.sh -O ./p.py"), "{feedback}");
}
