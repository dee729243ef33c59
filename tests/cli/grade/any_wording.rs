//! `--any-wording` compares results, and nothing else.

use predicates::str::contains;

use super::*;

const SUM: &str = "printf 'A: '; read a; printf 'B: '; read b; echo \"Sum: $((a + b))\"";
const LEAP: &str = "printf 'Year: '; read y; if [ $((y % 4)) = 0 ]; then echo It is a leap year; else echo It is not a leap year; fi";

/// An exercise with this model and these scripts, in which a space ends a line.
fn lab(model: &str, scripts: &[&str], class: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.put_executable("lab/model", &format!("#!/bin/sh\n{model}"));
    for (number, script) in scripts.iter().enumerate() {
        desk.put(&format!("lab/{number}.in"), answers(script));
    }
    for (name, program) in class {
        desk.put(&format!("class/{name}"), program);
    }
    desk
}

fn grade(desk: &Desk, options: &str) -> Assert {
    desk.grade(
        &format!("lab class --any-wording --out results {options}"),
        &SH,
    )
}

/// Checks that each student has the verdict that their name starts with.
fn assert_named_verdicts(result: &Assert, students: usize) {
    let reports = json_lines(result);
    assert_eq!(reports.len(), students, "{}", stderr(result));
    for report in reports {
        let (name, verdict) = (&report["submission"], report["verdict"].as_str().unwrap());
        assert!(name.as_str().unwrap().starts_with(verdict), "{report}");
    }
}

fn marked(model: &str, scripts: &[&str], options: &str, class: &[(&str, &str)]) -> Desk {
    let desk = lab(model, scripts, class);
    assert_named_verdicts(
        &grade(&desk, &format!("--format json {options}")),
        class.len(),
    );
    desk
}

fn saved(desk: &Desk, name: &str) -> String {
    noted(desk, &format!("results/{name}")).join("\n")
}

#[test]
fn a_zero_that_is_left_out_is_a_doubt_if_nothing_else_is_wrong() {
    let read = "read n; h=$((n / 60)); m=$((n % 60))";
    let class = [
        (
            "not-graded-left-out",
            "[ $h = 0 ] || echo $h hours; [ $m = 0 ] || echo $m minutes",
        ),
        (
            "not-graded-in-words",
            "[ $h = 0 ] && h=No; echo $h hours and $m minutes",
        ),
        (
            "wrong-output-another-number",
            "[ $h = 0 ] && h=1; echo $h hours and $m minutes",
        ),
        ("wrong-output-no-hours", "echo $m minutes"),
        ("wrong-output-silent", ""),
    ];
    let class = class.map(|(name, rest)| (name, format!("{read}; {rest}")));
    let class = class.each_ref().map(|(name, text)| (*name, text.as_str()));
    let model = format!("{read}; echo $h h $m min");
    marked(&model, &["135", "59", "240", "200"], "", &class);
}

#[test]
fn an_echo_does_not_pass_for_a_result_that_it_happens_to_equal() {
    let skips_one = "read n; echo Number: $n; [ $n = 1 ] || echo Square: $((n * n))";
    marked(
        "read n; echo $((n * n))",
        &["3", "1", "5"],
        "",
        &[("not-graded-skips-one", skips_one)],
    );
}

#[test]
fn only_the_results_of_each_reply_count() {
    let desk = marked(
        SUM,
        &["3 8", "10 -4"],
        "",
        &[
            ("pass-bare", "read a; read b; printf %s $((a + b))"),
            (
                "pass-colour",
                "read a; read b; printf '\\033[32m%s.0\\033[0m\\n' $((a + b))",
            ),
            (
                "pass-echo",
                "read a; read b; echo $a and $b add up to $((a + b)).",
            ),
            ("pass-unended", "read a; read b; printf $((a + b)); read c"),
            (
                "pass-holds",
                "read a; read b; echo $((a + b)); printf 'Press 1 key'; read c",
            ),
            (
                "pass-prompts",
                "echo Lab 1; echo 'Number 1:'; read a; echo 'Number 2 (0-100):'; read b; echo x1: $((a + b)); echo 7 >&2",
            ),
            (
                "pass-reads-all",
                "awk '{ sum += $1; if ($0 == \"\") exit 1 } END { print sum }'",
            ),
            (
                "pass-more",
                "read a; read b; echo Sum $((a + b)), product $((a * b))",
            ),
            (
                "pass-status",
                "read a; read b; echo Summa$((a + b)); exit 3",
            ),
            (
                "crash-signal",
                "read a; read b; echo $((a + b)); kill -KILL $$",
            ),
            (
                "crash-thrown",
                "read a; read b; echo $((a + b)); echo 'Traceback (most recent call last):' >&2; exit 1",
            ),
            ("wrong-output-stderr", "read a; read b; echo $((a + b)) >&2"),
            (
                "wrong-output-value",
                "read a; read b; echo The sum is $((a - b))",
            ),
        ],
    );
    let feedback = saved(&desk, "feedback/wrong-output-value/feedback.txt");
    let told = "\
After answer 2, \"8\", the number 11 is missing.
The model prints this, with its results in brackets:
    Sum: [11]
The program printed:
    The sum is -5
";
    assert!(feedback.contains(told), "{feedback}");
    assert!(!saved(&desk, "overview.txt").contains("by hand"));
}

#[test]
fn a_model_that_chooses_its_words_needs_keywords() {
    let desk = lab(LEAP, &["2024", "2023"], &[("p", "true")]);
    let told = stderr(&grade(&desk, "").code(2).stdout(""));
    for part in [
        "It is a leap year\n",
        "It is not a leap year\n",
        "keywords = [\"not\"]\n",
        "keywords = []\n",
    ] {
        assert!(told.contains(part), "{told}");
    }
    desk.grade("lab --any-wording --transcript", &[]).success();
    desk.grade("lab --any-wording --keywords not --list", &[])
        .stdout("0.in  Input: 2024  Results: (a message)\n1.in  Input: 2023  Results: not\n");

    let total = "read n; [ $n = 9 ] && echo No such week || echo Total $((n * 7))";
    let told = stderr(&grade(&lab(total, &["1", "9"], &[("p", "true")]), "").code(2));
    assert!(
        told.contains("No such week\n") && !told.contains("\"total\""),
        "{told}"
    );

    let turns = "for n in 1 2 3; do [ $n = 2 ] && echo $n even || echo $n odd; done";
    let desk = lab(turns, &[""], &[("p", "true")]);
    grade(&desk, "")
        .code(2)
        .stderr(contains("keywords = [\"odd\", \"even\"]"));
}

#[test]
fn a_keyword_that_is_said_in_other_words_is_a_question_that_one_edit_settles() {
    let says = |yes: &str, no: &str| {
        format!("echo 'Leap year or not?'; read y; [ $((y % 4)) = 0 ] && echo {yes} || echo {no}")
    };
    let desk = marked(
        LEAP,
        &["2024", "2023"],
        "--keywords not",
        &[
            ("pass", &says("$y: notably yes", "$y is NOT one")),
            ("not-graded-no", &says("yes", "no")),
            ("not-graded-zero", &says("1", "0")),
            ("wrong-output-always", &says("not leap", "not leap")),
            ("wrong-output-never", &says("leap", "leap")),
            ("wrong-output-reversed", &says("not leap", "leap")),
        ],
    );
    let overview = saved(&desk, "overview.txt");
    assert!(
        overview.contains("students lack the keyword \"not\""),
        "{overview}"
    );
    let settled = rows(&grade(&desk, "--keywords not|no|0 --format csv"));
    assert_eq!(
        settled[..2],
        ["not-graded-no,2,2,pass,", "not-graded-zero,2,2,pass,"]
    );
}

#[test]
fn a_message_may_be_any_but_a_keyword_must_be_there() {
    let program = |error: &str| {
        format!("read a; read b; [ $b = 0 ] && {{ {error}; exit 1; }}; echo It is $((a / b))")
    };
    let model = program("echo Error: no division by 0");
    let class = [
        ("not-graded-mute", program("true")),
        ("pass-error", program("echo That is an error, try 1 to 9")),
        ("pass-stderr", program("echo Oops >&2")),
        ("wrong-output-goes-on", program("echo Oops; echo It is 7")),
    ];
    let class = class.each_ref().map(|(name, text)| (*name, text.as_str()));
    let desk = marked(&model, &["6 3", "8 2", "1 0"], "--keywords=", &class);
    let with_a_keyword = rows(&grade(&desk, "--keywords ERROR --format csv"));
    assert_eq!(
        with_a_keyword[1..3],
        ["pass-error,3,3,pass,", "pass-stderr,2,3,wrong-output,2.in"]
    );
}

#[test]
fn the_first_lines_mark_the_results_and_a_hidden_case_helps_but_shows_nothing() {
    let model = "LIMIT=900; read n; [ $n -gt $LIMIT ] && echo Keep below $LIMIT && exit; echo '1) Pay'; echo Price $n, VAT 24%: $((n * 24 / 100)); echo -----";
    let desk = lab(
        model,
        &["100", "50"],
        &[(
            "pass",
            "read n; [ $n -gt 900 ] && echo No || echo $((n * 24 / 100))",
        )],
    );
    desk.put("lab/hidden/large.in", "1000\n");
    let shown = "brackets:\n    1) Pay\n    Price 100, VAT 24%: [24]\n    -----\n\n";
    grade(&desk, "--keywords=")
        .success()
        .stderr(contains(shown));

    // The shown case alone cannot tell the first number from the larger one.
    let larger = "read a; read b; [ $a -gt $b ] && echo $a || echo $b";
    let desk = lab(
        larger,
        &["9 2"],
        &[("p", "read a; read b; echo $a and $b: $((a > b ? a : b))")],
    );
    desk.put("lab/hidden/second.in", "31\n47\n");
    let result = desk.grade("lab class/p --any-wording", &SH).success();
    assert!(!(stdout(&result) + &stderr(&result)).contains("47"));
}

#[test]
fn the_first_lines_fit_a_screen() {
    let lines: String = ('a'..='z')
        .map(|letter| format!("echo Line {letter}{letter}:; "))
        .collect();
    let desk = lab(
        &format!("read n; {lines} echo $((2 * n))"),
        &["2", "3"],
        &[("p", "true")],
    );
    let told = stderr(&grade(&desk, ""));
    assert!(
        told.contains("    [4]\n") && told.contains("and 12 lines more"),
        "{told}"
    );
}

#[test]
fn a_question_about_a_hidden_case_quotes_it_only_to_the_teacher() {
    let model = "read a; echo $((2 * a)) $((3 * a))";
    let desk = lab(
        model,
        &["0"],
        &[("p", "read a; echo $((3 * a)) $((2 * a))")],
    );
    desk.put("lab/hidden/last.in", "1111\n");
    let result = desk
        .grade("lab class/p --any-wording --out results", &SH)
        .code(2);
    let seen = stdout(&result) + &stderr(&result) + &saved(&desk, "feedback/p/feedback.txt");
    assert!(!seen.contains("3333"), "{seen}");
    assert!(saved(&desk, "decisions.csv").contains("3333 2222"));
}

#[test]
fn the_results_are_found_among_sixty_places_and_a_mebibyte_of_numbers() {
    let model = "read n; echo $((n * 3 % 10)) $((n * 7 % 10)) $((n * n % 10))";
    let noise = "awk -v n=$n 'BEGIN { for (i = 1; i <= 57; i++) printf \"%c%c %d\\n\", 65 + i % 26, 97 + i / 26, (n * i + i * i) % 10 }'";
    let flood = "awk 'BEGIN { for (i = 0; i < 150000; i++) print 100000 + i }'";
    let results = model.replace("read n; echo", "echo Results");
    marked(
        model,
        &["1", "2", "3", "4", "8"],
        "",
        &[
            (
                "pass-flood",
                &format!("read n; [ $n = 1 ] && {flood}; {results}"),
            ),
            ("pass-sixty", &format!("read n; {noise}; {results}")),
            (
                "not-graded-sixty",
                &format!(
                    "read n; {}; {}",
                    noise.replace("n * i", "i"),
                    results.replace("* 7", "* 9")
                ),
            ),
        ],
    );
}

#[test]
fn each_answer_has_its_own_reply() {
    let game = |low: &str, high: &str| {
        format!("while read n; [ $n != 5 ]; do [ $n -lt 5 ] && {low} || {high}; done; echo Right")
    };
    let desk = marked(
        &game("echo low", "echo high"),
        &["1 9 5", "5"],
        "--keywords low,high",
        &[
            (
                "pass",
                &game("printf 'Too LOW\\nHigh or low? '", "echo $n is high"),
            ),
            (
                "not-graded-in-prompt",
                &game("printf 'Too low: '", "printf 'Too high: '"),
            ),
            ("wrong-output-swapped", &game("echo high", "echo low")),
        ],
    );
    let listed = saved(&desk, "decisions.csv");
    assert!(
        listed.contains("Too low:") && !listed.contains("swapped"),
        "{listed}"
    );
}

#[test]
fn echoes_are_results_only_where_there_are_no_others() {
    marked(
        "read name; echo Hello, $name!",
        &["Aino", "Eero"],
        "",
        &[
            ("pass", "read name; echo Nice to meet you, $name"),
            ("wrong-output-fixed", "read name; echo Hello, Aino!"),
            ("wrong-output-nameless", "read name; echo Hello!"),
        ],
    );
    marked(
        "read name; echo Hello, $name! ${#name} letters",
        &["Aino", "Kaisa"],
        "",
        &[("pass", "read name; echo ${#name}")],
    );
}

#[test]
fn a_list_is_compared_in_order_and_a_model_may_read_nothing() {
    let desk = marked(
        "echo 101 103 107",
        &[""],
        "",
        &[
            ("pass-header", "echo Primes from 100 to 108: 101 103 107"),
            ("pass-commas", "echo Primes: 101,103,107"),
            ("not-graded-one", "echo 1 101 103 107"),
            ("not-graded-order", "echo 107 103 101"),
        ],
    );
    assert_eq!(
        saved(&desk, "decisions.csv")
            .matches("may be right")
            .count(),
        2
    );
}

#[test]
fn a_model_may_hold_its_window_open_or_read_to_the_end() {
    let sums = "s=0; while read n; do s=$((s + ${n:?})); done; echo $s";
    for model in [&format!("{SUM}; read c"), sums] {
        let holds = format!("{SUM}; read c");
        marked(
            model,
            &["3 8", "1 1"],
            "",
            &[("pass-1", SUM), ("pass-2", sums), ("pass-3", &holds)],
        );
    }
}

#[test]
fn any_error_message_will_do_but_no_uncaught_exception() {
    let program =
        |error: &str| format!("read n; [ $n -gt 0 ] || {{ {error}; }}; echo Twice is $((2 * n))");
    let model = program("echo The count is too small >&2; exit 1");
    marked(
        &model,
        &["2", "3", "-1"],
        "--check-errors",
        &[
            (
                "crash",
                &program("echo 'Traceback (most recent call last):\nValueError' >&2; exit 1"),
            ),
            (
                "pass",
                &program("echo Bad input: $n >&2; exit 1").replace("Twice is", ""),
            ),
            ("wrong-output-mute", &program("exit 1")),
            ("wrong-output-status", &program("echo Bad >&2; exit 0")),
        ],
    );
}

#[test]
fn a_checked_file_is_compared_by_its_results() {
    marked(
        "read n; echo Total: $((2 * n)).50 >sum",
        &["2", "3"],
        "--check-file sum",
        &[
            ("pass", "read n; printf \"$n makes $((2 * n)).504\" >sum"),
            ("wrong-output-none", "read n"),
            (
                "wrong-output-value",
                "read n; echo Total: $((2 * n)).52 >sum",
            ),
        ],
    );
}

#[test]
fn an_exercise_that_could_tell_nothing_is_refused() {
    for model in ["read a; echo Hello", "read a; echo 42"] {
        let desk = lab(model, &["1", "2"], &[("p", "true")]);
        grade(&desk, "")
            .code(2)
            .stdout("")
            .stderr(contains("--keywords"));
    }
    let desk = Desk::with("pairs/a.in", "");
    desk.put("pairs/a.out", "7\n");
    for (arguments, error) in [
        ("pairs --any-wording", "a model solution"),
        ("dice --any-wording", "a model solution"),
        ("pairs --any-wording --strict", "--strict"),
        ("pairs --keywords not", "--any-wording"),
    ] {
        desk.grade(&format!("{arguments} --list"), &[])
            .code(2)
            .stderr(contains(error));
    }
}

#[test]
fn the_overview_names_the_option_where_many_differ_in_a_prompt() {
    for (from, to, is_named) in [
        ("A:", "First:", true),
        ("B:", "Next:", true),
        ("a + b", "a - b", false),
    ] {
        let program = SUM.replace(from, to);
        let desk = lab(
            SUM,
            &["3 8"],
            &[("aino", &program), ("eero", &program), ("onni", SUM)],
        );
        let told = stderr(&desk.grade("lab class", &SH));
        assert_eq!(told.contains("--any-wording"), is_named, "{told}");
    }
}

#[test]
#[ignore = "needs python3, cc, javac, java and node"]
fn every_language_may_be_the_students_and_the_models() {
    let programs = [
        (
            "py",
            "a = int(input('First? '))\nb = int(input('Number 2:\\n'))\ninput(f'{a} and {b} make {a + b}\\nPress Enter')",
        ),
        (
            "c",
            "#include <stdio.h>\nint main(void) { int a, b; printf(\"Two numbers: \"); scanf(\"%d %d\", &a, &b); printf(\"%f\", 1.0 * a + b); }",
        ),
        (
            "java",
            "class Sum { public static void main(String[] words) { System.out.println(\"Give 2\"); int a = new java.util.Scanner(System.in).nextInt(); int b = new java.util.Scanner(System.in).nextInt(); System.out.println(\"Sum = \" + (a + b)); } }",
        ),
        (
            "js",
            "const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout }); rl.question('#1: ', (x) => setTimeout(() => rl.question('#2: ', (y) => { const a = Number(x), b = Number(y); console.log(a + b); rl.close(); }), 100));",
        ),
        (
            "cjs",
            "const [a, b] = require('fs').readFileSync(0, 'utf8').split('\\n').map(Number); console.log('Sum', a + b);",
        ),
    ];
    let desk = lab(SUM, &["3 8", "10 -4"], &[]);
    for (extension, program) in programs {
        desk.put(&format!("class/pass.{extension}"), program);
        desk.put(
            &format!("class/wrong-output.{extension}"),
            program.replace("a + b", "a - b"),
        );
    }
    let grade = || desk.grade("lab class --any-wording --format json", &[]);
    assert_named_verdicts(&grade(), 10);
    fs::remove_file(desk.path("lab/model")).unwrap();
    desk.put("lab/model.js", programs[3].1);
    assert_named_verdicts(&grade(), 10);
}
