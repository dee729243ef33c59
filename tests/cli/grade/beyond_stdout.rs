//! What a case holds besides its input and output: written files, the exit status, and arguments.

use predicates::str::contains;

use super::*;

const SAVES: &str = r#"#!/bin/sh
read number
if [ $number -gt 0 ]; then printf 'Summary\nTotal: %s\n' $number >summary.txt; fi
echo Done."#;

fn report() -> Desk {
    let desk = Desk::with("report/a.in", "5\n");
    desk.put("report/b.in", "7\n");
    desk.put("report/none.in", "0\n");
    desk.put_executable("report/model", SAVES);
    desk
}

#[test]
fn a_silent_model_may_empty_a_checked_file() {
    let desk = Desk::with("clear/a.in", "");
    desk.put("clear/list.txt", "milk\n");
    desk.put_executable("clear/model", "#!/bin/sh\n: >list.txt\n");
    desk.put("class/idle/p", "true");
    desk.put("class/right/p", ": >list.txt");
    let graded = desk.grade("clear class --check-file list.txt --format csv", &SH);
    assert_eq!(
        rows(&graded),
        ["idle,0,1,wrong-output,a.in", "right,1,1,pass,"]
    );
}

#[test]
fn a_checked_file_is_judged_as_the_output_is() {
    let desk = report();
    desk.put("class/always/p", SAVES.replace("-gt", "-ge"));
    desk.put("class/never/p", "read number; echo Done.");
    desk.put("class/never/summary.txt", "Summary\nTotal: 5\n");
    desk.put("class/right/p", SAVES.replace("\\n", "\\r\\n"));
    desk.put("class/right/summary.txt", "From a trial\n");
    desk.put("class/upper/p", SAVES.replace("Total", "TOTAL"));
    desk.put(
        "class/vast/p",
        "dd if=/dev/zero of=summary.txt bs=1024 count=1025 2>/dev/null; echo Done.",
    );
    desk.put("class/wrong/p", SAVES.replace("%s", "%s0"));
    let mut expected = [
        "always,2,3,wrong-output,none.in",
        "never,1,3,wrong-output,a.in",
        "right,3,3,pass,",
        "upper,1,3,wrong-output,a.in",
        "vast,0,3,too-much-output,a.in",
        "wrong,1,3,wrong-output,a.in",
    ];
    let command = "report class --check-file ./summary.txt --format csv --out results";
    for option in ["--terminal", ""] {
        assert_eq!(
            rows(&desk.grade(&format!("{command} {option}"), &SH)),
            expected
        );
    }
    for (student, told) in [
        ("always", "must leave no file summary.txt"),
        ("never", "must write summary.txt"),
        (
            "upper",
            "In summary.txt:\n  expected: \"Total: 5\"\n  got:      \"TOTAL: 5\"",
        ),
        (
            "wrong",
            "Line 2 of summary.txt differs:\n  expected: \"Total: 5\"\n  got:      \"Total: 50\"",
        ),
    ] {
        let feedback = noted(&desk, &format!("results/feedback/{student}/feedback.txt")).join("\n");
        assert_eq!(feedback.matches(told).count(), 1, "{feedback}");
    }
    expected[3] = "upper,3,3,pass,";
    assert_eq!(
        rows(&desk.grade(&format!("{command} --lenient"), &SH)),
        expected
    );
    assert_eq!(
        rows(&desk.grade(&format!("{command} --strict"), &SH))[2],
        "right,1,3,wrong-output,a.in"
    );
}

#[test]
fn without_the_flag_the_files_that_the_model_wrote_or_changed_are_named() {
    let desk = report();
    desk.put_executable("report/model", &format!("{SAVES}\necho $number >>log.txt"));
    desk.put("report/log.txt", "0\n");
    desk.put("report/rates.txt", "");
    desk.put("p", "echo Done.");
    desk.grade("report p", &SH)
        .success()
        .stderr(contains("without --check-file: log.txt,\nsummary.txt\n"));

    desk.put("p", SAVES);
    desk.grade("report p --check-file summary.txt", &SH)
        .success();
    desk.grade(
        "report p --check-file summary.txt --check-file log.txt",
        &SH,
    )
    .code(1)
    .stdout(contains("Line 2 of log.txt differs"))
    .stderr(contains("log.txt is both given and compared"));
}

#[test]
fn a_model_may_only_write_a_file() {
    let desk = report();
    let silent = SAVES.replace("echo Done.", "");
    desk.put_executable("report/model", &silent);
    desk.put("p", silent);
    desk.grade("report p", &SH)
        .code(2)
        .stderr(contains("--check-file"));
    desk.grade("report p --check-file summary.txt", &SH)
        .success();
}

#[test]
fn a_file_that_cannot_be_checked_is_the_teachers_error() {
    let desk = report();
    desk.put("report/rates.txt", "");
    desk.put("pairs/a.in", "");
    desk.put("pairs/a.out", "");
    desk.put("chance/a.in", "");
    desk.put_executable("chance/model", "#!/bin/sh\necho $$ >summary.txt");
    desk.put("p", SAVES);
    for (exercise, name, error) in [
        ("report", "sumary.txt", "never writes"),
        ("report", "rates.txt", "never writes"),
        ("report", "../summary.txt", "working folder"),
        ("report", "/summary.txt", "working folder"),
        ("pairs", "summary.txt", "a model solution"),
        ("height", "summary.txt", "a model solution"),
        ("chance", "summary.txt", "on a second run"),
    ] {
        desk.grade(&format!("{exercise} p --check-file {name}"), &SH)
            .code(2)
            .stdout("")
            .stderr(contains(error));
    }
}

#[test]
fn any_status_ignores_the_exit_status_but_no_signal_or_timeout() {
    let desk = Desk::with("own/a.in", "5\n");
    let holds_the_window = "read more || { echo EOFError >&2; exit 1; }";
    desk.put_executable(
        "own/model",
        &format!("#!/bin/sh\nread a; echo $a; {holds_the_window}"),
    );
    for (name, end) in [
        ("exits", "exit 9"),
        ("holds", holds_the_window),
        ("killed", "kill -9 $$"),
        ("returns", ""),
        ("sleeps", "sleep 999"),
        ("wrong", "echo 6; exit 1"),
    ] {
        desk.put(&format!("class/{name}"), format!("read a; echo $a; {end}"));
    }
    desk.grade("own class", &SH).code(2).stderr(contains(
        "exit status 1; if that is right, add --check-errors to hold students to it, or --any-status",
    ));
    let expected = [
        "exits,1,1,pass,",
        "holds,1,1,pass,",
        "killed,0,1,crash,a.in",
        "returns,1,1,pass,",
        "sleeps,0,1,timeout,a.in",
        "wrong,0,1,wrong-output,a.in",
    ];
    for option in ["", "--terminal"] {
        assert_eq!(
            rows(&desk.grade(
                &format!("own class --any-status --format csv {option}"),
                &SH
            )),
            expected
        );
    }
}

#[test]
fn a_case_has_its_arguments_however_they_were_saved() {
    let program = "#!/bin/sh\nread line; for word; do echo \"[$word]\"; done";
    let desk = Desk::with("own/a.in", "1\n");
    desk.put("own/a.out", "[-n]\n[Päivi Ä]\n[$HOME]\n[*]\n[{}]\n");
    desk.put_executable("own/model", program);
    desk.put("p", program);
    for saved in saved_in_every_way("-n 'Päivi Ä' $HOME\n* {}\n") {
        desk.put("own/a.args", saved);
        desk.grade("own p", &SH)
            .success()
            .stderr(contains("Given to every program: no files"));
    }
    desk.grade("own --transcript", &[])
        .stdout(contains("--- a.in\n$ program -n 'Päivi Ä' '$HOME' '*' "));
    desk.put("wrong", "echo \"$2$3\"");
    let feedback = stdout(&desk.grade("own wrong", &SH).code(1));
    desk.replay(&feedback, "").stdout("Päivi Ä$HOME\n");

    desk.put("own/a.args", "it's");
    desk.grade("own p", &SH)
        .code(2)
        .stderr(contains("own/a.args: missing closing quote"));
}

#[test]
fn a_checked_file_that_is_not_text_is_compared_as_bytes() {
    let writes = |bytes: &str| format!("#!/bin/sh\nprintf '{bytes}' >saved");
    for (expected, got, verdict) in [
        (r"BM\000\001 \r\n\002", r"BM\000\001 \r\n\002", "1,1,pass,"),
        (
            r"BM\000\001 \r\n\002",
            r"BM\000\001\n\002",
            "0,1,wrong-output,a.in",
        ),
        (
            r"BM\000\001 \r\n",
            r"bm\000\001 \r\n",
            "0,1,wrong-output,a.in",
        ),
        (
            r"P5 2 1 255\n\377 ",
            r"P5 2 1 255\n\377",
            "0,1,wrong-output,a.in",
        ),
        (r"P\344ivi\n", r"P\344ivi \r\n", "1,1,pass,"),
    ] {
        let desk = Desk::with("own/a.in", "");
        desk.put_executable("own/model", &writes(expected));
        desk.put("p", writes(got));
        for option in ["", "--lenient"] {
            let result = desk.grade(
                &format!("own p --check-file saved --format csv {option}"),
                &SH,
            );
            assert_eq!(rows(&result), [format!("p,{verdict}")], "{got}");
        }
    }
}

#[test]
fn a_checked_file_may_lie_beside_a_nested_program() {
    let appends = "#!/bin/sh\nread line; echo $line >>\"${0%/*}/stock.txt\"";
    for model in ["shop/model", "shop/model/src/shop"] {
        for is_given in [false, true] {
            let desk = Desk::with("shop/a.in", "milk\n");
            desk.put_executable(model, appends);
            if is_given {
                desk.put("shop/stock.txt", "eggs\n");
            }
            desk.put("class/beside/shop/shop.sh", appends);
            desk.put("class/beside/shop/stock.txt", "from a trial\n");
            desk.put("class/stale/shop/shop.sh", "true");
            desk.put("class/stale/shop/stock.txt", "milk\n");
            desk.put("class/top/shop/shop.sh", appends.replace("${0%/*}", "."));
            desk.put("class/wrong/shop/shop.sh", appends.replace("$line", "tea"));
            let expected = [
                "beside,1,1,pass,",
                "stale,0,1,wrong-output,a.in",
                "top,1,1,pass,",
                "wrong,0,1,wrong-output,a.in",
            ];
            assert_eq!(
                rows(&desk.grade("shop class --check-file stock.txt --format csv", &SH)),
                expected
            );
        }
    }
}

#[test]
fn arguments_go_with_a_script_in_capitals_and_are_missed_when_saved_as_text() {
    let desk = Desk::with("own/a.IN", "");
    desk.put("own/a.args", "'#1'");
    desk.put("own/a.out", "#1\n");
    desk.put("p", "echo \"$1\"");
    desk.grade("own p", &SH)
        .success()
        .stderr(contains("Given to every program: no files"));
    fs::rename(desk.path("own/a.args"), desk.path("own/a.args.txt")).unwrap();
    desk.grade("own p", &SH)
        .code(1)
        .stderr(contains("own/a.args.txt is not used"));
}

#[test]
fn scripts_whose_extensions_differ_only_in_letter_case_are_two_cases() {
    let desk = Desk::with("own/a.in", "1\n");
    desk.put("own/a.IN", "2\n");
    // A Mac's disk takes the two names for one file.
    let scripts = fs::read_dir(desk.path("own")).unwrap().count();
    desk.put_executable("own/model", "#!/bin/sh\ncat");
    desk.put("p", "cat");
    assert_eq!(
        rows(&desk.grade("own p --format csv", &SH)),
        [format!("p,{scripts},{scripts},pass,")]
    );
}
