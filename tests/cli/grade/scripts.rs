//! A course's tests as they come, and the teacher's slips in them.

use predicates::str::contains;

use super::*;

fn with_cat(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with("p", "cat");
    for (name, text) in files {
        desk.put(&format!("own/{name}"), text);
    }
    desk
}

fn case_names(result: &Assert) -> Vec<String> {
    let report = json_lines(result).remove(0);
    let cases = report["tests"].as_array().unwrap().iter();
    cases
        .map(|case| case["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_folder_with_no_script_at_its_top_is_searched_at_any_depth() {
    let desk = with_cat(&[
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "1\n"),
        ("data/secret/group/1.in", "2\n"),
        ("data/secret/group/1.ans", "2\n"),
    ]);
    let nested = desk.grade("own p --format json", &SH).success();
    assert!(!stderr(&nested).contains("warning"));
    assert_eq!(
        case_names(&nested),
        ["data/sample/1.in", "data/secret/group/1.in"]
    );

    desk.put("own/top.in", "3\n");
    desk.put("own/top.out", "3\n");
    let top = desk.grade("own p --format json", &SH).success();
    assert_eq!(case_names(&top), ["top.in"]);
    top.stderr(contains(
        "warning: the scripts in own/data/sample, own/data/secret/group are left out",
    ));
}

#[test]
fn empty_lines_at_the_end_of_an_out_file_fail_no_program() {
    for has_model in [false, true] {
        let desk = with_cat(&[("a.in", "1\n"), ("a.out", "1\n\n\r\n")]);
        if has_model {
            desk.put_executable("own/model", "#!/bin/sh\ncat\n");
        }
        desk.put("copies", "cat; echo; echo");
        for option in ["", "--strict"] {
            desk.grade(&format!("own p copies {option}"), &SH).success();
        }
    }
    let desk = with_cat(&[("a.in", "1\n\n"), ("a.out", "1\n")]);
    desk.grade("own p", &SH).code(1);
}

#[test]
fn strict_adds_no_line_end_to_a_script_and_nor_does_its_replay() {
    let desk = with_cat(&[("a.in", "a\\b\nc"), ("a.out", "a\\b\nc")]);
    desk.grade("own p --strict", &SH).success();
    desk.put("own/a.out", "other");
    let feedback = stdout(&desk.grade("own p --strict", &SH).code(1));
    desk.replay(&feedback, "").stdout("a\\b\nc");
}

#[test]
fn an_out_file_with_no_script_gets_a_warning() {
    let desk = with_cat(&[
        ("a.in", ""),
        ("a.out", ""),
        ("b.in.txt", ""),
        ("b.out", ""),
        ("c.ans", ""),
    ]);
    desk.grade("own p", &SH)
        .success()
        .stderr(contains(
            "warning: own/b.out is not used, since there is no own/b.in\n",
        ))
        .stderr(contains("warning: own/c.ans is not used"));
}

#[test]
fn a_model_that_cannot_be_matched_is_an_error() {
    for (model, error) in [
        (
            "echo $$",
            "own/model fails on own/a.in: it answers differently on a second run",
        ),
        ("true", "own/model prints nothing in any case"),
    ] {
        for option in ["", "--terminal"] {
            let desk = with_cat(&[("a.in", "1\n"), ("b.in", "2\n")]);
            desk.put_executable("own/model", &format!("#!/bin/sh\n{model}\n"));
            desk.grade(&format!("own p {option}"), &SH)
                .code(2)
                .stdout("")
                .stderr(contains(error));
        }
    }
}

#[test]
fn a_model_that_is_silent_in_one_case_gets_a_warning() {
    let desk = with_cat(&[("a.in", "1\n"), ("b.in", "")]);
    desk.put_executable("own/model", "#!/bin/sh\ncat\n");
    desk.grade("own p", &SH)
        .success()
        .stderr(contains("prints nothing for own/b.in"));
}

#[test]
fn an_out_file_that_disagrees_with_the_model_shows_both_lines() {
    let desk = with_cat(&[("a.in", "Mean\n0.2001\n"), ("a.out", "Mean\n0.2\n")]);
    desk.put_executable("own/model", "#!/bin/sh\ncat\n");
    desk.grade("own p", &SH)
        .code(2)
        .stderr(contains("own/a.out disagrees with own/model on line 2"))
        .stderr(contains("written:  \"0.2\""))
        .stderr(contains("printed:  \"0.2001\""));
    desk.grade("own p --tolerance 0.001", &SH).success();
}

#[test]
fn a_scripts_line_may_be_as_long_as_an_output() {
    let line = "word ".repeat(400_000) + "end\n";
    let desk = with_cat(&[("a.in", &line), ("a.out", &line)]);
    desk.grade("own p", &SH).success();
}

#[test]
fn a_kattis_packages_own_tests_are_neither_cases_nor_given() {
    let desk = with_cat(&[
        ("problem.yaml", ""),
        ("data/secret/1.in", "1\n"),
        ("data/secret/1.ans", "1\n"),
        ("data/invalid_input/1.in", "x\n"),
        ("data/invalid_input/1.desc", ""),
        ("data/invalid_output/1.in", "1\n"),
        ("data/invalid_output/1.out", "wrong\n"),
        ("generators/manual.in", "2\n"),
        ("generators/random.py", ""),
    ]);
    let result = desk.grade("own p --format json", &SH).success();
    assert_eq!(case_names(&result), ["data/secret/1.in"]);
    result.stderr(contains("Given to every program: problem.yaml\n"));

    let desk = with_cat(&[
        ("invalid_input/1.in", "x\n"),
        ("invalid_input/1.out", "x\n"),
    ]);
    assert_eq!(
        case_names(&desk.grade("own p --format json", &SH)),
        ["invalid_input/1.in"]
    );
}

#[test]
fn an_added_line_end_is_told_and_blamed_only_if_it_is_the_cause() {
    let desk = with_cat(&[("a.in", "1"), ("b.in", "2"), ("c.in", "3\n")]);
    desk.put_executable("own/model", "#!/bin/sh\nawk 'END { print $0 }'\n");
    desk.grade("own p", &SH)
        .stderr(contains("added to 2 scripts; --strict adds none"));
    assert!(!stderr(&desk.grade("own p --strict", &SH)).contains("line end"));

    desk.put_executable("own/model", "#!/bin/sh\necho $(wc -c)\n");
    for (written, is_the_cause) in [("1\n", true), ("7\n", false)] {
        desk.put("own/a.out", written);
        let error = stderr(&desk.grade("own p", &SH).code(2));
        assert_eq!(
            error.contains("--strict adds none"),
            is_the_cause,
            "{error}"
        );
    }
}
