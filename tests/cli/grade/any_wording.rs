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
                "crash-after",
                "read a; read b; echo $((a + b)); read c; read d",
            ),
            (
                "not-graded-more",
                "read a; read b; echo Sum $((a + b)), product $((a * b))",
            ),
            ("wrong-output-stderr", "read a; read b; echo $((a + b)) >&2"),
            (
                "wrong-output-value",
                "read a; read b; echo The sum is $((a - b))",
            ),
        ],
    );
    let feedback = saved(&desk, "feedback/wrong-output-value/feedback.txt");
    let told = "After answer 2, \"8\", the number 11 is missing, and the number -5 is extra.\nThe program printed:\n    The sum is -5\n";
    assert!(feedback.contains(told), "{feedback}");
    let overview = saved(&desk, "overview.txt");
    let listed = "Check these by hand:\n  not-graded-more: The results may be right, but are not printed as the model's are.";
    assert!(overview.ends_with(listed), "{overview}");
}

#[test]
fn a_word_that_only_some_cases_have_is_a_keyword() {
    let desk = marked(
        LEAP,
        &["2024", "2023"],
        "",
        &[
            (
                "pass",
                "echo 'Leap year or not?'; read y; [ $((y % 4)) = 0 ] && echo $y: notably yes || echo $y is NOT one",
            ),
            ("not-graded-always", "read y; echo not a leap year"),
            (
                "wrong-output-no",
                "read y; [ $((y % 4)) = 0 ] && echo yes || echo no",
            ),
            (
                "wrong-output-nope",
                "read y; [ $((y % 4)) = 0 ] && echo yes || echo nope",
            ),
        ],
    );
    let overview = saved(&desk, "overview.txt");
    for told in [
        "Keywords: not\n",
        "2 students lack the keyword \"not\"",
        "--keywords",
    ] {
        assert!(overview.contains(told), "{overview}");
    }
    desk.grade("lab --any-wording --list", &[])
        .stdout("0.in  Input: 2024  Results: none\n1.in  Input: 2023  Results: not\n");
}

#[test]
fn keywords_can_be_named() {
    let model =
        "read a; read b; [ $b = 0 ] && echo Error: no division by zero || echo It is $((a / b))";
    marked(
        model,
        &["6 3", "1 0"],
        "--keywords ERROR,nan",
        &[
            (
                "pass",
                "read a; read b; [ $b = 0 ] && echo That is an error || echo $((a / b))",
            ),
            (
                "wrong-output",
                "read a; read b; [ $b = 0 ] && echo Oops || echo $((a / b))",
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
fn no_echo_is_forgiven_where_the_results_are_typed_ones() {
    let larger = "read a; read b; [ $a -gt $b ] && echo $a || echo $b";
    marked(
        larger,
        &["3 8", "9 2"],
        "",
        &[
            ("pass", &larger.replace("echo", "echo The larger is")),
            ("not-graded", "read a; read b; echo $a $b"),
        ],
    );
}

#[test]
fn a_list_is_compared_in_order_and_a_model_may_read_nothing() {
    let desk = marked(
        "echo 101 103 107",
        &[""],
        "",
        &[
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
                "read n; echo Total: $((2 * n)).51 >sum",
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
