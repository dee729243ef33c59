//! Wording apart from logic, and each mistake explained once.

use predicates::str::contains;

use super::*;

fn feedback(exercise: &str, program: &str, run: &[&str]) -> String {
    stdout(
        &Desk::with("p", program)
            .grade(&format!("{exercise} p"), run)
            .code(1),
    )
}

fn headings(report: &str) -> Vec<&str> {
    report
        .lines()
        .filter_map(|line| line.strip_prefix("--- "))
        .collect()
}

#[test]
fn slips_give_a_second_figure_which_lenient_makes_the_mark() {
    let desk = Desk::new();
    let slips = [
        ("paattyy.", "paattyy"),
        (
            "eivat ole sallitulla valilla",
            "eivät ole sallitulla välillä",
        ),
        ("print prompt", "printf \"%s \", prompt"),
        ("pass++", "print \"\""),
        ("Anna pituuden jalat", "anna pituden  jalta"),
        ("%g", "%.2f"),
    ];
    for (number, (from, to)) in slips.iter().enumerate() {
        desk.put(&format!("class/{number}"), edited("height", from, to));
    }
    for report in json_lines(&desk.grade("height class --format json", &AWK).code(1)) {
        assert_ne!(report["score"], HEIGHT_CASES);
        assert_eq!(report["score_but_for_wording"], HEIGHT_CASES);
    }
    for path in ["class", "class/0"] {
        desk.grade(&format!("height {path}"), &AWK)
            .stdout(contains(format!(
                "0/{HEIGHT_CASES}, {HEIGHT_CASES}/{HEIGHT_CASES} but for wording"
            )));
    }
    let lenient = desk
        .grade("height class --lenient --format csv", &AWK)
        .success();
    assert_eq!(
        rows(&lenient),
        (0..6)
            .map(|n| all_passed(&n.to_string()))
            .collect::<Vec<_>>()
    );
    let lenient = json_lines(
        &desk
            .grade("height class/0 --lenient --format json", &AWK)
            .success(),
    );
    assert_eq!(
        (&lenient[0]["score"], &lenient[0]["tests"][0]["output"]),
        (&HEIGHT_CASES.into(), &"".into())
    );
    desk.grade("height class --lenient --strict", &AWK)
        .code(2)
        .stdout("");
}

#[test]
fn slips_come_together_and_hide_no_wrong_limit() {
    let program = edited("height", "feet >= 1", "feet >= 0")
        .replace("inches <= 11", "inches <= 12")
        .replace("pituuden jalat", "pituden jalat")
        .replace("paattyy.", "paattyy");
    let report = feedback("height", &program, &AWK);
    let expected = [
        "feet-0-is-refused: wrong-output",
        "inches-12-is-refused: wrong-output",
        "wording",
    ];
    assert_eq!(headings(&report), expected);
    for slip in [
        "\"Anna pituden jalat (1-9).\"",
        "\"Ohjelman suoritus paattyy\"",
    ] {
        assert_eq!(report.matches(slip).count(), 1);
    }
}

#[test]
fn a_mistake_that_fails_many_cases_is_explained_once() {
    for (exercise, from, to) in [
        ("height", "2.54", "2.5"),
        ("height", "more != 0", "more == 1"),
        ("height", "more != 0", "more != 0 && ok"),
        ("height", "BEGIN {", "BEGIN {{"),
        ("dice", "sum += first[p, after]", "sum += 0"),
        ("dice", "a <= 6", "a <= 7"),
        ("dice", "print \"Virhe", "x = \"Virhe"),
    ] {
        let report = feedback(exercise, &edited(exercise, from, to), &AWK);
        assert_eq!(headings(&report).len(), 1, "{report}");
    }
}

#[test]
fn beginners_mistakes_get_their_own_hints() {
    let hints = [
        ("true", "printed nothing at all"),
        ("right; read more", "more input after its last line"),
        ("right | sed '3s/^/None/'", "input(print(...))"),
        ("right >buffer; kill -s KILL $$", "lost in its buffer"),
    ];
    for (body, hint) in hints {
        let report = feedback("height", &script(body), &SH);
        for (_, other) in hints {
            assert_eq!(report.contains(other), other == hint, "{report}");
        }
    }
}

#[test]
fn a_rule_is_given_only_for_the_line_that_it_is_about() {
    let wrong_value = edited(
        "height",
        "    if (ok)",
        "    if (feet == 1) cm++\n    if (ok)",
    );
    let report = feedback("height", &wrong_value, &AWK);
    assert!(
        report.contains("--- feet-1-is-allowed: wrong-output\nLine 4 of"),
        "{report}"
    );
    assert!(!report.contains("Rule:"), "{report}");
}

#[test]
fn a_mistake_is_told_once_whatever_follows_from_it() {
    let early = r#"if (feet < 1 || feet > 9) { print "Antamasi luvut eivat ole sallitulla valilla!"; return }; inches = "#;
    let report = feedback("height", &edited("height", "inches = ", early), &AWK);
    assert_eq!(headings(&report), ["both-read-before-checking: crash"]);

    let desk = bank();
    desk.put("bank/z-short.in", "Onni\n1\n5\n0\n");
    desk.put("p", BANK.replace("+ amount", "- amount"));
    assert_eq!(
        headings(&stdout(&desk.grade("bank p", &SH))),
        ["z-short.in: wrong-output"]
    );
}

#[test]
fn an_excerpt_that_starts_late_says_how_much_came_before() {
    let report = feedback(
        "height",
        &edited("height", "more != 0", "more != 0 && pass < 10"),
        &AWK,
    );
    assert!(
        report.contains("    [after 63 lines, 26 with typed input]\n"),
        "{report}"
    );
}

#[test]
fn a_program_that_wants_more_input_is_told_that_beside_its_own_error() {
    let endless = edited("height", "more != 0", "1")
        .replace("exit 3", r#"{ print "line 4" >"/dev/stderr"; exit 3 }"#);
    let report = feedback("height", &endless, &AWK);
    assert!(
        report.contains("asked for more input than this case has"),
        "{report}"
    );
    assert!(
        report.contains("exit status 3") && report.contains("line 4"),
        "{report}"
    );
}

#[test]
fn no_word_in_an_error_is_taken_for_a_wish_for_more_input() {
    for option in ["", "--terminal"] {
        let desk = bank();
        desk.put("p", "printf 'Name: '; read name; echo java.util.NoSuchElementException EOFError >&2; exit 1");
        let report = stdout(&desk.grade(&format!("bank p {option}"), &SH));
        assert!(
            report.contains("NoSuchElement") && !report.contains("more input"),
            "{report}"
        );
    }
}

#[test]
fn only_one_crash_of_a_program_is_repeated_at_a_terminal() {
    let desk = Desk::with("p", r#"[ ! -t 0 ] || echo >>"$DESK/typed"; exit 1"#);
    desk.grade("height p", &SH).code(1);
    assert_eq!(noted(&desk, "typed").len(), 1);
}

#[test]
fn a_hint_speaks_of_the_programs_own_language_and_only_of_what_is_seen() {
    let run_on = script(r#"right | awk '{ printf "%s%s", $0, /^Anna/ ? "" : "\n" }'"#);
    for (name, program, hint, not_said) in [
        ("p.py", &run_on[..], "In Python", "\\n."),
        ("p.c", &run_on, "End it with", "Python"),
        ("p.py", "# def main():", "never calls it", "return 0"),
        (
            "p.py",
            "# def main(): main()",
            "nothing at all",
            "never calls",
        ),
        ("p.c", "# def main():", "nothing at all", "main"),
        (
            "p.cpp",
            &script("right; exit 3 # void main()"),
            "return 0",
            "crashed",
        ),
        (
            "p.py",
            &script("right; exit 3"),
            "says all that it should",
            "return 0",
        ),
        ("p.c", "kill -s KILL $$", "fflush", "Python"),
        ("p.py", "kill -s KILL $$", "signal 9", "buffer"),
    ] {
        let desk = Desk::with(name, program);
        let report = stdout(&desk.grade(&format!("height {name} --any-order"), &SH));
        assert!(
            report.contains(hint) && !report.contains(not_said),
            "{name}: {report}"
        );
    }
}

#[test]
fn the_same_program_always_gets_the_same_text() {
    for option in ["", "--terminal"] {
        let desk = bank();
        desk.put(
            "p",
            "echo \"$0\"; echo in $PWD >&2; echo \"thread 'main' ($$) panicked\" >&2; exit 1",
        );
        let first = stdout(&desk.grade(&format!("bank p {option}"), &SH));
        assert!(
            first.contains("got:      \"p\"") && !first.contains("exercises-"),
            "{first}"
        );
        desk.grade(&format!("bank p {option}"), &SH).stdout(first);
    }
}

#[test]
fn a_slip_is_shown_with_its_whole_line() {
    let desk = Desk::with("clock/a.in", "60\n");
    desk.put("clock/a.out", "00:01:00\n");
    desk.put("p", "echo 00:01: 00");
    desk.grade("clock p", &SH).stdout(contains(
        "  expected: \"00:01:00\"\n  got:      \"00:01: 00\"\n",
    ));
}

#[test]
fn a_long_script_is_named_in_the_replay_and_not_spelled_out() {
    let desk = Desk::with("own/big.in", &"word\n".repeat(1000));
    desk.put("own/big.out", "many\n");
    desk.put("class/aino/p", "awk 'END { print NR }'");
    let report = stdout(&desk.grade("own class/aino --single", &SH));
    let command = report
        .lines()
        .find(|line| line.contains("big.in)"))
        .unwrap();
    Command::from_std(shell(command))
        .current_dir(&desk.0)
        .assert()
        .stdout("1000\n");
    assert!(report.len() < 1000, "{report}");
}

#[test]
fn a_read_past_the_end_is_not_blamed_for_a_later_failure() {
    let desk = bank();
    desk.put(
        "p",
        BANK.replace("echo \"Bye", "read more; echo \"Bye") + "exit 3",
    );
    let report = stdout(&desk.grade("bank p", &SH));
    assert!(
        report.contains("exit status 3") && !report.contains("more input"),
        "{report}"
    );
}

#[test]
fn a_program_that_asks_for_ever_at_the_inputs_end_is_told_why() {
    let desk = bank();
    let menu = "x".repeat(500);
    desk.put(
        "p",
        format!("{BANK}while :; do read more; echo {menu}; done"),
    );
    for option in ["", "--terminal"] {
        desk.grade(&format!("bank p --timeout 999 {option}"), &SH)
            .stdout(contains("asked for more input than this case has"));
    }
}

#[test]
fn a_mistake_says_how_many_cases_it_fails_and_that_more_remain() {
    let early = "if (feet < 1 || feet > 9) { print \"Antamasi luvut eivat ole sallitulla valilla!\"; return }; inches = ";
    let desk = Desk::with("p", &edited("height", "    inches = ", early));
    let feedback = stdout(&desk.grade("height p", &AWK));
    let failures = feedback.matches("FAIL").count();
    assert!(
        feedback.contains(&format!("This mistake fails {failures} of 27 cases.")),
        "{feedback}"
    );
    assert!(
        failures > 20 && !feedback.contains("More mistakes"),
        "{feedback}"
    );

    let words = ["apple", "birch", "cloud", "dream"];
    for (count, has_more) in [(3, false), (4, true)] {
        let desk = Desk::with("p", "read word; echo ${word}y");
        for word in &words[..count] {
            desk.put(&format!("own/{word}.in"), format!("{word}ish\n"));
            desk.put(&format!("own/{word}.out"), format!("{word} 1\n"));
            desk.put(&format!("own/{word}2.in"), format!("{word}ish\n"));
            desk.put(&format!("own/{word}2.out"), format!("{word} 2\n"));
        }
        let feedback = stdout(&desk.grade("own p", &SH));
        let counted = format!("This mistake fails 2 of {} cases.", 2 * count);
        assert_eq!(feedback.matches(&counted).count(), 3, "{feedback}");
        assert_eq!(feedback.contains("More mistakes remain"), has_more);
    }
}

#[test]
fn a_crash_on_some_input_shows_its_cases_rule_and_an_indented_trace() {
    let crash = "{ printf \"IndexError\\n\\tat score\\n\" > \"/dev/stderr\"; exit 1 }";
    let bonus = "sum += first[p, after]";
    let desk = Desk::with(
        "p",
        &edited(
            "dice",
            bonus,
            &format!("{{ if (r == 5) {crash}; {bonus} }}"),
        ),
    );
    desk.grade("dice p", &AWK)
        .stdout(contains("--- double-in-round-5: crash"))
        .stdout(contains("Rule: A double in round 5 also scores"))
        .stdout(contains("    IndexError\n        at score\n"));
    desk.put("p", format!("BEGIN {crash}"));
    assert!(!stdout(&desk.grade("dice p", &AWK)).contains("Rule:"));
}
