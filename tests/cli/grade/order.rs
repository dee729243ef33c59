//! The order of asking and reading, at a real pseudo-terminal.

use super::*;

const ASK: &str = "    print prompt\n    if ((getline line) <= 0) exit 3";

/// The feedback on the one case that is played, which must be all that fails.
fn disorder(exercise: &str, program: &str, run: &[&str]) -> String {
    let desk = Desk::with("p", program);
    desk.grade(&format!("{exercise} p --any-order"), run)
        .success();
    let (played, cases) = match exercise {
        "dice" => (2, DICE_CASES),
        _ => (1, HEIGHT_CASES),
    };
    let report = stdout(&desk.grade(&format!("{exercise} p --lenient"), run).code(1));
    assert!(
        report.contains(&format!("FAIL  handout-run-{played} (wrong-order)")),
        "{report}"
    );
    assert!(
        report.ends_with(&format!("p: {} of {cases} cases passed.\n", cases - 1)),
        "{report}"
    );
    report
}

#[test]
fn reading_before_asking_is_wrong_order() {
    let late = edited(
        "height",
        ASK,
        "if ((getline line) <= 0) exit 3; print prompt",
    );
    let report = disorder("height", &late, &AWK);
    assert!(
        report.contains("waits in vain for \"Anna pituuden jalat (1-9).\""),
        "{report}"
    );
    assert!(report.contains("senteiksi.\nHint"), "{report}");
}

#[test]
fn reading_before_asking_again_is_wrong_order() {
    let late = "if (!refused) print prompt; if ((getline line) <= 0) exit 3; if (refused) print prompt; refused = 0";
    let late = edited("dice", ASK, late).replace("print \"Virhe", "refused = 1; print \"Virhe");
    let report = disorder("dice", &late, &AWK);
    assert!(
        report.contains("  > 1,2,3\n    Virhe silmaluvuissa, anna tulos uudelleen.\nHint"),
        "{report}"
    );
}

#[test]
fn reading_everything_first_is_wrong_order() {
    let report = disorder("height", &script("cat >input; right <input"), &SH);
    assert!(report.contains("the screen stays empty"), "{report}");
}

#[test]
fn a_wrong_order_shows_the_end_of_stderr_too() {
    let program = script("cat >input; right <input; echo Warning >&2");
    let report = disorder("height", &program, &SH);
    assert!(report.contains("error output:\n    Warning\n"), "{report}");
}

#[test]
fn asking_too_early_is_wrong_order_even_after_a_pause() {
    let from = r#"feet = ask("Anna pituuden jalat (1-9).")
    inches = ask("Anna pituuden tuumat (0-11).")"#;
    for pause in ["", r#"if (!system("test -t 0")) system("sleep 0.2")"#] {
        // Elsewhere, the pause looks like a wait for the first answer.
        if !SEES_READS && !pause.is_empty() {
            continue;
        }
        let to = format!(
            r#"print "Anna pituuden jalat (1-9)."; {pause}; feet = ask("Anna pituuden tuumat (0-11)."); getline inches"#
        );
        let report = disorder("height", &edited("height", from, &to), &AWK);
        assert!(
            report.contains("tuumat (0-11).\" comes before the person has answered"),
            "{report}"
        );
    }
}

#[test]
fn pauses_and_notes_on_stderr_are_in_order() {
    let noisy = r#"if (!system("test -t 0")) system("sleep 0.1; echo thinking >&2"); print prompt
        print prompt >"/dev/stderr"; if ((getline line) <= 0) exit 3"#;
    Desk::with("p", &edited("dice", ASK, noisy))
        .grade("dice p", &AWK)
        .success();
}

#[test]
fn a_program_that_takes_each_read_for_a_line_is_in_order() {
    // At a terminal, `dd` makes one read, and the program goes on with whatever that gave.
    let body = r#"[ -t 0 ] || { right; exit; }
        while read -r line <&3; do case $line in
            \[*) ;;
            [0-9]*) [ "$(dd bs=99 count=1 2>/dev/null)" = "$line" ] || exit 1 ;;
            *) echo "$line" ;;
        esac; done 3<"$DESK/dialogue""#;
    let desk = Desk::with("p", &script(body));
    desk.put("dialogue", transcript("height-1.transcript"));
    desk.grade("height p", &SH).success();
}

#[test]
fn mending_a_typo_never_lowers_a_mark() {
    let late = edited(
        "height",
        ASK,
        "if ((getline line) <= 0) exit 3; print prompt",
    );
    let desk = Desk::with("class/mended", &late);
    desk.put(
        "class/typo",
        late.replace("pituuden jalat", "pituden jalat"),
    );
    let lenient = desk.grade("height class --lenient --format csv", &AWK);
    let how = "wrong-order,handout-run-1";
    assert_eq!(
        rows(&lenient),
        [failed("mended", 1, how), failed("typo", 1, how)]
    );
    let report = json_lines(&desk.grade("height class/typo --format json", &AWK));
    assert_eq!(report[0]["score_but_for_wording"], HEIGHT_CASES - 1);
}
