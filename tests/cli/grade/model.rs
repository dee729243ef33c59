//! Which file is the model, which files are given, and how the grader says so.

use predicates::str::contains;

use super::*;

const MAIN: &str = ". \"${0%/*}/account.py\"; read amount; deposit $amount";
const ACCOUNT: &str = "deposit() { echo Balance: $1; }";

/// The programs are shell scripts, which the stand-in for Python runs.
fn accounts(models_folder: &str) -> Desk {
    let desk = Desk::with("bank/a.in", "5\n");
    desk.put("bank/rates.txt", "");
    desk.put(&format!("{models_folder}/main.py"), MAIN);
    desk.put(&format!("{models_folder}/account.py"), ACCOUNT);
    for (student, account) in [
        ("empty", ""),
        ("right", "deposit() { echo \"Balance: $1\"; }"),
        ("same", ACCOUNT),
    ] {
        desk.put(&format!("class/{student}/main.py"), MAIN);
        desk.put(&format!("class/{student}/account.py"), account);
    }
    desk
}

#[test]
fn nothing_in_the_models_folder_is_a_case_or_is_given_to_students() {
    let desk = accounts("bank/model/src");
    desk.put("bank/model/try.in", "1\n");
    let result = grade_with_python(&desk, "bank class --format csv", &[]);
    assert_eq!(
        rows(&result),
        ["empty,0,1,crash,a.in", "right,1,1,pass,", "same,1,1,pass,"]
    );
    let opening = "Model: bank/model/src/main.py\nCases: 1\nGiven to every program: no files\nWithheld, as files that the exercise does not use: rates.txt\n\n";
    assert!(stderr(&result).starts_with(opening) && !stderr(&result).contains("replace"));
}

#[test]
fn a_module_with_the_exercises_name_is_not_taken_for_the_program() {
    let desk = Desk::with("bank/a.in", "5\n");
    for folder in ["bank/model", "class/aino"] {
        desk.put(
            &format!("{folder}/main.py"),
            format!(": import bank\n{}", MAIN.replace("account", "bank")),
        );
        desk.put(&format!("{folder}/bank.py"), ACCOUNT);
    }
    grade_with_python(&desk, "bank class", &[])
        .success()
        .stderr(contains("Model: bank/model/main.py"));
}

#[test]
fn a_folder_called_model_that_holds_no_program_is_given() {
    let desk = Desk::with("bank/a.in", "5\n");
    desk.put("bank/model/account.py", ACCOUNT);
    for program in ["bank/solution.py", "p.py"] {
        desk.put(program, MAIN.replace("account", "model/account"));
    }
    grade_with_python(&desk, "bank p.py", &[])
        .success()
        .stderr(contains(
            "Model: bank/solution.py\nCases: 1\nGiven to every program: model/account.py\n",
        ));
}

#[test]
fn a_replaced_file_is_named_and_gives_no_mark_that_the_students_own_would_not() {
    let desk = accounts("bank");
    let result = grade_with_python(&desk, "bank class --out results", &[]);
    result
        .code(2)
        .stderr(contains(
            "exercises: empty: The exercise's account.py replaced",
        ))
        .stderr(contains(
            "Points: 1 of 1 as it stands, 0 of 1 with its own files.",
        ));
    let marks = noted(&desk, "results/marks.csv");
    for (row, student, is_replaced) in [(1, "empty", true), (2, "right", true), (3, "same", false)]
    {
        let feedback = noted(&desk, &format!("results/feedback/{student}/feedback.txt"));
        for text in [&marks[row], &feedback.join(" ")] {
            assert_eq!(
                text.contains("account.py was replaced"),
                is_replaced,
                "{text}"
            );
        }
    }
}

#[test]
fn a_generator_is_never_the_model_whatever_it_says_of_the_solution() {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/solution.py", "echo 7");
    desk.put("p.py", "echo 7");
    for mention in [
        "",
        "# import the solution",
        ": 'import solution'",
        "solution=1",
    ] {
        desk.put("own/gen.py", format!("{mention}\necho 1 >b.in"));
        grade_with_python(&desk, "own p.py", &[])
            .success()
            .stderr(contains("Model: own/solution.py"));
        desk.put("own/gen.py", format!("{mention}\necho 1"));
        grade_with_python(&desk, "own p.py", &[])
            .code(2)
            .stderr(contains(
                "own/gen.py, own/solution.py; put it alone in model/",
            ));
    }
}

#[test]
fn an_imported_helper_may_print_when_it_is_run() {
    let desk = Desk::with("own/a.in", "");
    desk.put("own/helper.py", "echo A demonstration");
    desk.put("own/solution.py", ": import helper\necho 7");
    desk.put("p.py", "echo 7");
    grade_with_python(&desk, "own p.py", &[]).success();
}

#[test]
fn a_models_stderr_is_said_not_to_be_compared() {
    let desk = bank();
    desk.put_executable("bank/model", &format!("{BANK}echo Done >&2"));
    desk.put("p", BANK);
    desk.grade("bank p", &SH)
        .success()
        .stderr(contains("stderr, which is not compared"));
}

#[test]
fn an_executable_counts_only_where_there_is_no_source() {
    let desk = Desk::with("own/a.in", "");
    desk.put_executable("own/model", "#!/bin/sh\necho 7");
    desk.put("class/broken/main.rs", "fn main() { broken }");
    for student in ["alone", "broken"] {
        desk.put_executable(&format!("class/{student}/run"), "#!/bin/sh\necho 7");
    }
    let result = desk.grade("own class --format csv", &[]);
    assert_eq!(
        rows(&result),
        ["alone,1,1,pass,", "broken,0,1,build-failed,"]
    );
    let result = desk.grade("own class --format csv --build-flags -O", &[]);
    assert_eq!(
        rows(&result),
        ["alone,,1,not-graded,", "broken,0,1,build-failed,"]
    );
    result.stderr(contains("but only source code counts"));
}
