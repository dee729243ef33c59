//! Feedback and reports.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use super::*;
use crate::terminal::{at_terminal, rest};

fn class() -> Desk {
    let desk = Desk::with("class/aino", &script("right"));
    desk.put(
        "class/=eero,\"x\"\x1b[2J",
        script("[ -t 0 ] && right || right | sed 400s/^/wrong/"),
    );
    fs::create_dir(desk.path("class/onni")).unwrap();
    desk
}

#[test]
fn a_failure_shows_the_difference_the_rule_the_dialogue_and_a_replay() {
    let desk = Desk::with("my height.awk", &edited("height", "feet >= 1", "feet >= 0"));
    let report = stdout(
        &desk
            .grade("height", &["my height.awk", AWK[0], AWK[1]])
            .code(1)
            .stderr(""),
    );
    let expected = r#"
--- feet-0-is-refused: wrong-output
Line 4 of the output differs:
  expected: "Antamasi luvut eivat ole sallitulla valilla!"
  got:      "Pituus on 12.7 cm."
             ^
Rule: Feet must be from 1 to 9, both included.
The dialogue up to there (> marks typed input):
    Ohjelma muuttaa tuumina ja jalkoina annetun pituuden senteiksi.
    Anna pituuden jalat (1-9).
  > 0
    Anna pituuden tuumat (0-11).
  > 5
To replay this case:
  printf '%s\n' 0 5 1 5 7 1 0 5 1 20 20 1 0 5 0 | awk -f './my height.awk'
"#;
    assert!(report.contains(expected), "{report}");
    assert!(report.starts_with("pass  one-height\n"));
    desk.replay(&report, "")
        .stdout(contains("Pituus on 12.7 cm."));
}

#[test]
fn a_crash_shows_the_end_of_stderr_once() {
    let body = r#"awk 'BEGIN { for (n = 1; n <= 50; n++) print "trace " n "." }' >&2; printf '\033[2JError' >&2; exit 7"#;
    Desk::with("p", body)
        .grade("height p", &SH)
        .stdout(contains("exit status 7").count(1))
        .stdout(contains("    trace 50.\n    \\u{1b}[2JError\n"))
        .stdout(contains("trace 1.").or(contains("\x1b")).not());
}

#[test]
fn a_late_or_invisible_difference_is_shown_in_a_window() {
    let desk = Desk::with(
        "p",
        &edited("dice", "\" tulokset.\"", "\"\u{a0}tulokset.\""),
    );
    let name = "n".repeat(500);
    desk.put(
        "extra/long.in",
        transcript("dice-1.in").replace("Ville", &name),
    );
    let report = json_lines(&desk.grade("dice p --cases extra --format json", &AWK)).remove(0);
    let feedback = report["tests"][DICE_CASES]["output"].as_str().unwrap();
    let window = format!(
        "  got:      \"...{}\\u{{a0}}tulokset.\"\n{}^",
        &name[..30],
        " ".repeat(46)
    );
    assert!(feedback.contains(&window), "{feedback}");
    let mut lines = feedback.lines().filter(|line| !line.contains("printf"));
    assert!(lines.all(|line| line.len() <= 80), "{feedback}");
}

#[test]
fn common_slips_get_their_own_hints() {
    for (from, to, has_prompt_hint, has_number_hint) in [
        ("print prompt", "printf \"%s\", prompt", true, false),
        ("print prompt", "printf \"%s \", prompt", true, false),
        ("print prompt", "print prompt \"!\"", false, false),
        ("%g", "%.2f", false, true),
    ] {
        let report = stdout(
            &Desk::with("p", &edited("height", from, to))
                .grade("height p", &AWK)
                .code(1),
        );
        assert_eq!(
            report.contains("prompt has no line end"),
            has_prompt_hint,
            "{to}"
        );
        assert_eq!(
            report.contains("the value is right"),
            has_number_hint,
            "{to}"
        );
    }
}

#[test]
fn a_class_gets_a_line_each_and_a_summary() {
    let expected = format!(
        r#"[1/3] =eero,"x"\u{{1b}}[2J  {}/{HEIGHT_CASES}  wrong-output in all-108-heights
[2/3] aino                {HEIGHT_CASES}/{HEIGHT_CASES}  pass
[3/3] onni                 0/{HEIGHT_CASES}  missing. Not run: nothing to run.
        It holds no files.

1 of 3 submissions passed every case, 1 wrong-output, 1 missing.
"#,
        HEIGHT_CASES - 1
    );
    class()
        .grade("height class", &SH)
        .code(1)
        .stdout(expected.clone())
        .stderr(predicate::str::starts_with(
            "\nWhere most students first fail:\n",
        ));
    class()
        .grade("height class --format csv", &SH)
        .stderr(expected);
}

#[test]
fn csv_is_quoted_starts_no_formula_and_ignores_the_job_count() {
    let expected = format!(
        r#"submission,passed,total,verdict,first_failed_case
"'=eero,""x""\u{{1b}}[2J",{},{HEIGHT_CASES},wrong-output,all-108-heights
aino,{HEIGHT_CASES},{HEIGHT_CASES},pass,
onni,0,{HEIGHT_CASES},missing,
"#,
        HEIGHT_CASES - 1
    );
    for jobs in [1, 7] {
        class()
            .grade(&format!("height class --format csv --jobs {jobs}"), &SH)
            .code(1)
            .stdout(expected.clone());
    }
}

#[test]
fn json_has_a_line_each_in_gradescopes_shape() {
    let mut reports = json_lines(
        &class()
            .grade("height class --format json --seed 9", &SH)
            .code(1),
    );
    assert_eq!(reports.len(), 3);
    let tests = reports[1]["tests"].take();
    assert_eq!(
        reports[1],
        json!({"submission": "aino", "seed": 9, "score": HEIGHT_CASES, "max_score": HEIGHT_CASES, "tests": null, "score_but_for_wording": HEIGHT_CASES, "verdict": "pass", "file": "aino", "output": "", "output_format": "text"})
    );
    assert_eq!(
        tests[0],
        json!({"name": "one-height", "score": 1, "max_score": 1, "output": "", "output_format": "text"})
    );
    assert_eq!(tests.as_array().unwrap().len(), HEIGHT_CASES);
    assert_eq!(
        reports[2]["tests"][HEIGHT_CASES - 1]["output"],
        "Not run: nothing to run."
    );
}

#[test]
fn colour_appears_at_a_terminal_only() {
    let desk = class();
    let command = format!(
        "exercises grade height '{}' --run 'sh {{}}'",
        desk.path("class").display()
    );
    assert!(rest(at_terminal(&command)).contains("\x1b[32mpass\x1b[0m"));
    assert!(!rest(at_terminal(&format!("NO_COLOR=1 {command}"))).contains('\x1b'));
    assert!(!rest(at_terminal(&format!("{command} | cat"))).contains('\x1b'));
}

#[test]
fn a_closed_stdout_is_quiet_and_keeps_the_grade() {
    let desk = class();
    for (path, status) in [("class", 1), ("class/aino", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut grader = shell(&format!("exercises grade height {path} --run 'sh {{}}'"));
        let output = grader.current_dir(&desk.0).stdout(writer).output().unwrap();
        Assert::new(output).code(status).stderr("");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_lost_to_a_full_disk_is_an_error() {
    let desk = class();
    run_shell(&format!(
        "exercises grade height '{}' --run 'sh {{}}' >/dev/full",
        desk.path("class/aino").display()
    ))
    .code(1)
    .stderr(predicate::str::starts_with(
        "exercises: cannot write the output",
    ));
}
