//! Feedback quotes the screen, claims only what is known, and gives advice that its reader can follow.

use predicates::str::contains;

use super::*;

fn feedback(name: &str, program: &str, options: &str) -> String {
    let desk = bank();
    desk.put(name, program);
    stdout(&desk.grade(&format!("bank {name} {options}"), &SH).code(1))
}

#[test]
fn lines_are_numbered_and_quoted_as_the_screen_shows_them() {
    let asks_again = BANK.replace(
        "    echo \"Balance",
        "    printf 'Amount: '; echo \"Balance",
    );
    let report = feedback("p", &asks_again, "");
    assert!(
        report.contains(
            "Line 5 of the output differs:\n  expected: \"Balance: 50\"\n  got:      \"Amount:\"\n"
        ),
        "{report}"
    );

    let program = "#!/bin/sh\nprintf 'Type a number '; read n; echo Twice that is $((2 * n))";
    let desk = Desk::with("own/a.in", "3\n");
    desk.put_executable("own/model", program);
    for (from, to, quoted) in [
        (
            "2 * n",
            "n",
            "Line 2 of the output differs:\n  expected: \"Twice that is 6\"\n  got:      \"Twice that is 3\"\n",
        ),
        (
            "Type",
            "Give",
            "Line 1 of the output differs:\n  expected: \"Type a number\"\n  got:      \"Give a number\"\n",
        ),
    ] {
        desk.put("p", program.replace(from, to));
        desk.grade("own p", &SH).stdout(contains(quoted));
    }
}

#[test]
fn a_syntax_error_comes_before_the_line_that_is_missing() {
    for option in ["", "--terminal"] {
        let report = feedback("p", "echo SyntaxError >&2; exit 1", option);
        assert!(
            report.find("SyntaxError").unwrap() < report.find("differs").unwrap(),
            "{report}"
        );
    }
}

#[test]
fn an_endless_loop_is_told_once_whatever_it_prints() {
    let report = feedback(
        "p",
        "read name; [ $name = Aino ] || printf 'Name: '; yes $name is $name",
        "",
    );
    assert_eq!(report.matches("loop that never").count(), 1, "{report}");
}

#[test]
fn a_missing_last_line_end_gets_a_hint_only_where_it_counts() {
    let program = BANK.replace("echo \"Bye, $name!\"", "printf \"Bye, $name.\"");
    for (option, has_hint) in [("", false), ("--strict", true)] {
        let report = feedback("p", &program, option);
        assert!(report.contains("These lines are close"), "{report}");
        assert_eq!(report.contains("no line end"), has_hint, "{report}");
    }
}

#[test]
fn a_scanf_that_waits_is_named_and_only_a_prompt_is_to_be_flushed() {
    let reads_first = script("cat >input; right <input");
    for (format, is_blamed) in [(r"%d\n", true), ("%d ", true), (" %c", false)] {
        let desk = Desk::with("p.c", &format!("{reads_first}# scanf(\"{format}\", &n);"));
        let report = stdout(&desk.grade("height p.c", &SH).code(1));
        assert_eq!(report.contains("a scanf format"), is_blamed, "{report}");
        assert!(
            report.contains("wrong-order") && !report.contains("flush"),
            "{report}"
        );
    }
}

#[test]
fn words_on_the_wrong_side_of_an_answer_are_not_blamed_on_the_read() {
    let program = script("printf Ohjelma; cat >input; right <input | tail -c +8");
    let graded = Desk::with("p", &program).grade("height p", &SH).code(1);
    graded.stdout(contains(
        "Hint: check which words belong before each answer",
    ));
}

#[test]
fn lines_to_type_are_shown_as_they_are_typed() {
    let desk = Desk::with("own/a.in", "it's two words\n\n$5\n");
    desk.put("own/a.out", "7\n");
    desk.put("p", "echo 8");
    desk.grade("own p --terminal", &SH).stdout(contains(
        "without the >:\n  > it's two words\n  > \n  > $5\n",
    ));
}

#[test]
fn a_student_is_offered_none_of_the_teachers_options() {
    let desk = Desk::with("own/a.in", "1\n");
    desk.put("own/a.out", "0.3333\n");
    desk.put("class/close.py", "echo 0.333");
    desk.put("class/other.rb", "");
    desk.put("class/padded.py", "echo 0.33330");
    let result = grade_with_python(&desk, "own class --out results --format json", &[]);
    let options = [
        ("close.py", "--tolerance"),
        ("other.rb", "--run"),
        ("padded.py", "--tolerance"),
    ];
    assert_eq!(json_lines(&result).len(), options.len());
    for (report, (student, option)) in stdout(&result).lines().zip(options) {
        let feedback = noted(&desk, &format!("results/feedback/{student}/feedback.txt")).join("\n");
        assert!(
            report.contains(option) && !feedback.contains(option),
            "{report}\n{feedback}"
        );
    }
}

#[test]
fn a_status_that_the_program_chose_is_not_blamed_on_the_type_of_main() {
    for (source, is_blamed) in [
        ("void main() { return; }", true),
        ("main() {}", true),
        ("int main() { return 1; }", false),
    ] {
        let report = feedback("p.c", &format!("{BANK}exit 1 # {source}"), "");
        assert_eq!(report.contains("int function"), is_blamed, "{report}");
    }
}
