//! On a teacher's own exercise, an answer is never wording, and a number is as exact as asked.

use predicates::str::contains;

use super::*;

/// Grades a program that prints `got` in the first case, and what is expected in the others.
fn first_case(cases: &[(&str, &str)], got: &str, options: &str) -> serde_json::Value {
    let desk = Desk::with("p", "read number; cat \"$DESK/printed/$number\"");
    for (number, (input, output)) in cases.iter().enumerate() {
        desk.put(&format!("own/{number}.in"), format!("{number}\n{input}\n"));
        desk.put(&format!("own/{number}.out"), output);
        desk.put(
            &format!("printed/{number}"),
            if number == 0 { got } else { output },
        );
    }
    let mut report = json_lines(&desk.grade(&format!("own p --format json {options}"), &SH));
    report[0]["tests"][0].take()
}

fn is_forgiven(outputs: &[&str], got: &str) -> bool {
    let cases: Vec<(&str, &str)> = outputs.iter().map(|&output| ("", output)).collect();
    first_case(&cases, got, "--lenient")["score"] == 1
}

const GRADES: [&str; 4] = [
    "Points (A to C): Your grade is an B\n",
    "Points (A to C): Your grade is an A\n",
    "Points (A to C): Your grade is an B, well done\n",
    "Points (A to C): Invalid score\n",
];

#[test]
fn a_letter_a_sign_or_a_word_that_the_input_decides_is_exact() {
    for grade in ["an C", "an", "an B+", "an A B", "an AB", "an x B"] {
        assert!(
            !is_forgiven(&GRADES, &GRADES[0].replace("an B", grade)),
            "{grade}"
        );
    }
    for (outputs, got) in [
        (
            &["The order: 5 > 3\n", "The order: 6 > 1\n"][..],
            "The order: 5 < 3\n",
        ),
        (
            &["It is 5 - 3\n", "It is 6 - 1\n", "It is 6 / 2\n"],
            "It is 5 / 3\n",
        ),
        (
            &["Check sum is ?\n", "Check sum is Q\n"],
            "Check sum is .\n",
        ),
        (&["Move: illegal\n", "Move: legal\n"], "Move: legal\n"),
        (
            &[
                "Move 1: illegal\n",
                "Move 2: illegal\n",
                "Move 3: legal\n",
                "Move 4: legal\n",
            ],
            "Move 1: legal\n",
        ),
        (
            &[
                "1 move: legal\n",
                "2 move: legal\n",
                "3 move: illegal\n",
                "4 move: illegal\n",
            ],
            "1 move: illegal\n",
        ),
        (
            &["Secret: khoor zruog\n", "Secret: def\n"],
            "Secret: khoor zruoh\n",
        ),
        (&["HELLO\n"], "hallo\n"),
        (
            &["The number is valid", "The number is invalid"],
            "The number is invalid",
        ),
        (&["(()\n", "()\n"], "())\n"),
    ] {
        assert!(!is_forgiven(outputs, got), "{got}");
    }
    let shouts = [
        ("hello", "Loud: HELLO\n"),
        ("hello there", "Loud: HELLO THERE\n"),
    ];
    assert_eq!(
        first_case(&shouts, "Loud: hello\n", "--lenient")["score"],
        0
    );
}

#[test]
fn the_words_around_an_answer_are_still_wording() {
    for (from, to) in [
        ("Your grade", "your  gräde"),
        ("an B", "an b."),
        ("Points", "POINTS"),
        (": ", "\n"),
    ] {
        assert!(is_forgiven(&GRADES, &GRADES[0].replace(from, to)), "{to}");
    }
    assert!(is_forgiven(&["Sum = 5\n", "Sum = 7\n"], "sum: 5\n"));
}

#[test]
fn a_wrong_answer_is_not_said_to_be_the_right_thing() {
    let cases = GRADES.map(|output| ("", output));
    let case = first_case(&cases, &GRADES[0].replace("an B", "an C"), "");
    let feedback = case["output"].as_str().unwrap();
    assert!(
        feedback.contains("grade is an C\"") && !feedback.contains("are close"),
        "{feedback}"
    );
}

#[test]
fn a_tolerance_forgives_nearby_decimals_in_any_notation_and_nothing_else() {
    let cases = [
        ("", "Mean of 3: 0.20000000000000004\n"),
        ("", "Mean of 1: 5.0\n"),
    ];
    for (got, options, passes) in [
        ("Mean of 3: 0.2", "", false),
        ("Mean of 3: 0.2", "--tolerance 0.01", true),
        ("Mean of 3: .21", "--tolerance 0.01", true),
        ("Mean of 3: 1.95E-01", "--tolerance 1e-2", true),
        ("Mean of 3: 0", "--tolerance 0.25", true),
        ("Mean of 3: 0.2101", "--tolerance 0.01", false),
        ("Mean of 3: -0.2", "--tolerance 0.01", false),
        ("Mean of 3: nan", "--tolerance 99", false),
        ("Mean of 4: 0.2", "--tolerance 2", false),
        ("Mean of 3.0: 0.2", "--tolerance 0.01", false),
        ("mean of 3: 0.205", "--tolerance 0.01", false),
        ("mean of 3: 0.205", "--tolerance 0.01 --lenient", true),
        ("mean of 3: 0.22", "--tolerance 0.01 --lenient", false),
    ] {
        assert_eq!(
            first_case(&cases, got, options)["score"] == 1,
            passes,
            "{got} {options}"
        );
    }
    for (got, options) in [("0.2", ""), ("0.2001", ""), ("0.22", "--tolerance 0.01")] {
        let case = first_case(&cases, &format!("Mean of 3: {got}\n"), options);
        assert!(
            case["output"].as_str().unwrap().contains("--tolerance"),
            "{case}"
        );
    }
    let far_off = first_case(&cases, "Mean of 3: 7.5\n", "");
    assert!(!far_off["output"].as_str().unwrap().contains("--tolerance"));
    for options in [
        "--tolerance 0.1 --strict",
        "--tolerance=-1",
        "--tolerance nan",
    ] {
        run(&format!("grade height p {options}"), "")
            .code(2)
            .stderr(contains("--tolerance"));
    }
}

#[test]
fn no_wrong_value_is_forgiven_even_where_several_cases_have_it() {
    for (expected, got, is_right) in [
        ("7", "007", false),
        ("007", "7", false),
        ("1:05", "1:5", false),
        ("12,05", "12,5", false),
        ("-$5.00", "$5.00", false),
        ("$5.00", "-$5.00", false),
        ("B-", "B", false),
        ("AB", "AB-", false),
        ("valid", "invalid", false),
        ("inactive", "active", false),
        ("24.10.2024", "24.1.2024", false),
        ("5 MB", "5 KB", false),
        ("B", "b", true),
        ("37", "37.0", true),
        ("0", "-0", true),
        ("0.5", ".50", true),
        ("07", "07.0", true),
        ("well-known", "well known", true),
        ("1-9", "1 - 9", true),
        ("valid input", "vaild inptu", false),
    ] {
        let outputs = [1, 2].map(|number| format!("Result {number} is {expected}\n"));
        let printed = format!("Result 1 is {got}\n");
        assert_eq!(
            is_forgiven(&[&outputs[0], &outputs[1]], &printed),
            is_right,
            "{got}"
        );
    }
}

#[test]
fn an_answer_may_be_in_another_letter_case() {
    for (outputs, got) in [
        (["YES\n", "NO\n"], "Yes\n"),
        (
            ["Is it (yes/no)? YES\n", "Is it (yes/no)? NO\n"],
            "Is it (yes/no)? Yes\n",
        ),
        (["KYLLÄ\n", "EI\n"], "kyllä\n"),
    ] {
        assert!(is_forgiven(&outputs, got), "{got}");
    }
    assert!(!is_forgiven(&["YES\n", "NO\n"], "No\n"));
}

#[test]
fn a_tolerance_does_not_take_a_date_for_a_number() {
    let cases = [("", "Due 24.12.2024: 1.50.\n")];
    for options in ["--tolerance 0.01", "--tolerance 0.01 --lenient"] {
        for (got, score) in [
            ("24.11.2024: 1.50", 0),
            ("24.12.2025: 1.50", 0),
            ("24.12.2024: 1.51", 1),
        ] {
            assert_eq!(
                first_case(&cases, &format!("Due {got}.\n"), options)["score"],
                score,
                "{got}"
            );
        }
    }
}

#[test]
fn one_of_the_exercises_messages_is_no_slip_for_another() {
    let outputs = [
        "Age 5: You can't vote\n",
        "Age 17: You can't vote\n",
        "Age 18: You can vote\n",
        "Age 40: You can vote\n",
    ];
    assert!(!is_forgiven(&outputs, "Age 5: You can vote\n"));
    assert!(is_forgiven(&outputs, "Age 5: You cant vote\n"));
}
