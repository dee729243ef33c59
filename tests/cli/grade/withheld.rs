//! What the model does not use, such as a second solution, reaches no student.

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
    let desk =
        exercise("# This replaces solution_v2.py and lastyear/pia.py.\ncat words.txt; echo 7");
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
        told.contains("Given to every program: words.txt Withheld"),
        "{told}"
    );
    assert!(
        told.contains(
            "check.py, lastyear/onni.rs, lastyear/pia.py, solution_v2.py, tools/sums.py "
        ),
        "{told}"
    );
    assert!(
        told.contains("right.py   1/1") && told.contains("thief.py   -/1"),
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
fn code_and_documents_are_withheld_whatever_they_say_and_no_report_is_ever_given() {
    let desk = exercise(": data.csv 0.csv 0.json now.csv; echo 7");
    for name in [
        "defines.py",
        "marking.md",
        "old.py.txt",
        "other.rb",
        "stack.h",
    ] {
        desk.put(&format!("sq/{name}"), "done = main()");
    }
    desk.put("sq/data.csv", "submission,points");
    for format in ["csv", "json"] {
        let report = stdout(&grade_with_python(
            &desk,
            &format!("sq class --format {format}"),
            &[],
        ));
        for (number, saved) in saved_in_every_way(&report).into_iter().enumerate() {
            desk.put(&format!("sq/{number}.{format}"), saved);
        }
    }
    let told = opening(&desk, "");
    assert!(told.contains("program: data.csv Withheld"), "{told}");
    assert!(
        told.contains("use: defines.py, marking.md, old.py.txt, other.rb, stack.h"),
        "{told}"
    );

    let folder = desk.0.path().display();
    let writing = run_shell(&format!(
        "cd '{folder}'; PATH=bin:$PATH exercises grade sq class --format csv >sq/now.csv"
    ));
    writing.stderr(contains("program: data.csv\n"));
}

#[test]
fn a_student_who_needs_a_withheld_helper_gets_no_zero() {
    let desk = exercise("echo 7");
    desk.put("sq/tools.py", "add() { echo $(($1 + $2)); }");
    desk.put("class/uses.py", ". ./tools.py; add 3 4");
    desk.put("class/wrong.py", ". ./tools.py; add 3 5");
    let marks = |options| {
        rows(&grade_with_python(
            &desk,
            &format!("sq class --format csv {options}"),
            &[],
        ))
    };
    assert_eq!(
        marks("")[1..],
        ["uses.py,,1,not-graded,", "wrong.py,0,1,crash,a.in"]
    );
    assert_eq!(marks("--allow sq/tools.py")[1], "uses.py,1,1,pass,");
}

#[test]
#[ignore = "needs cc"]
fn a_c_source_is_given_if_the_model_links_with_it() {
    let desk = Desk::with("sq/a.in", "");
    let program =
        "#include \"io.h\"\nint seven(void) { return 7; }\nint main(void) { show(seven()); }";
    desk.put("sq/model.c", program);
    desk.put("sq/include/io.h", "void show(int);");
    desk.put(
        "sq/printing.c",
        "#include <stdio.h>\nvoid show(int n) { printf(\"%d\\n\", n); }",
    );
    desk.put("sq/second.c", "int seven(void) { if (1) { return 7; } }");
    desk.put("p.c", program);
    desk.grade("sq p.c", &[])
        .success()
        .stderr(contains("program: include/io.h, printing.c\nWithheld"));
}

#[test]
fn without_a_model_all_data_is_given_and_a_zip_too_unless_it_holds_programs() {
    let desk = exercise("");
    fs::remove_file(desk.path("sq/model.py")).unwrap();
    desk.put("sq/a.out", "7\n");
    desk.put("sq/old.zip", zipped(&[("pia/sq.py", b"echo 7")]));
    desk.put("sq/pictures.zip", zipped(&[("cat.png", b"")]));
    let told = opening(&desk, "");
    assert!(
        told.contains("program: pictures.zip Withheld") && told.contains("use: old.zip"),
        "{told}"
    );
}

#[test]
fn data_that_nothing_names_is_withheld() {
    let desk = exercise(
        "solution=7; : \"the hidden backup\" \"sq\"; cat list.txt >/dev/null; echo $solution",
    );
    desk.put("sq/list.txt", "backup\nhidden\nsolution\n");
    for name in [
        "Grades.csv",
        "backup.tar.gz",
        "hidden.zip",
        "old/notes",
        "solution.txt",
    ] {
        desk.put(&format!("sq/{name}"), "7\n");
    }
    desk.put("class/thief.py", "cat solution.txt");
    let told = opening(&desk, "--format csv");
    let lists = "program: list.txt Withheld, as files that the exercise does not use: Grades.csv, backup.tar.gz, hidden.zip, old/notes, solution.txt ";
    assert!(
        told.contains(lists) && told.contains("thief.py   -/1"),
        "{told}"
    );
}

#[test]
fn data_is_given_if_its_path_its_stem_or_its_folder_is_named() {
    let ways = [
        ("cat 'my words.txt'", "", "my words.txt"),
        ("name='words'; cat $name.txt", "", "words.txt"),
        ("folder=\"levels\"; cat $folder/*", "", "levels/1"),
        ("read name; cat \"$name\"", "my words.txt", "my words.txt"),
        ("read verb name; cat $name.txt", "load 2024", "2024.txt"),
        ("cat $(tr O o).txt", "Oulu", "oulu.txt"),
        ("cat $(printf 'data/week%d.dat' 1)", "", "data/week1.dat"),
        ("cat 'data/week'1.dat", "", "data/week1.dat"),
        ("cat $(cat index.txt)", "", "first.dat"),
        ("echo 'Word #1'; cat words.txt", "", "words.txt"),
    ];
    for (model, input, file) in ways {
        let desk = exercise(model);
        desk.put("sq/a.in", input);
        desk.put("sq/index.txt", "first.dat");
        desk.put(&format!("sq/{file}"), "7\n");
        desk.put("class/right.py", model);
        grade_with_python(&desk, "sq class", &[]).success();
    }
}

#[test]
fn a_model_that_finds_data_in_another_way_is_refused_until_that_is_allowed() {
    let desk = exercise("echo Total; cat *.dat 2>/dev/null; true");
    desk.put("sq/monday.dat", "7\n");
    desk.put("sq/check.py", "");
    desk.put("class/right.py", "echo Total; cat *.dat");
    let refusal = stderr(&grade_with_python(&desk, "sq class", &[]).code(2).stdout(""));
    assert!(
        refusal.contains("allow = [\"monday.dat\"]") && !refusal.contains("random"),
        "{refusal}"
    );
    desk.put("sq/exercise.toml", "allow = [\"monday.dat\"]");
    grade_with_python(&desk, "sq class", &[]).success();
}

#[test]
fn a_given_list_names_its_files_however_it_was_saved() {
    for saved in saved_in_every_way("first.dat\nsecond.dat\n") {
        let desk = exercise(": index.txt; echo 7");
        desk.put("sq/index.txt", saved);
        for name in ["first.dat", "second.dat", "third.dat"] {
            desk.put(&format!("sq/{name}"), "");
        }
        let told = opening(&desk, "");
        assert!(
            told.contains("program: first.dat, index.txt, second.dat Withheld"),
            "{told}"
        );
    }
}
