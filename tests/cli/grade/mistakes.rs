//! Right programs pass, and programs with one mistake fail without help from chance.

use super::*;

const VALID: &str = "n == 2 && a >= 1 && a <= 6 && b >= 1 && b <= 6";
const DOUBLE: &str = "if (first[p, r] == second[p, r])";
const BONUS: &str = "sum += first[p, after]";
/// The only mistakes here that are not of logic.
const WORDING: [&str; 2] = ["%.2f", "if (pass++) print \"\""];

fn assert_all_caught(exercise: &str, mistakes: &[(&str, String)]) {
    let desk = Desk::new();
    for (number, (from, to)) in mistakes.iter().enumerate() {
        desk.put(&format!("class/{number:03}"), edited(exercise, from, to));
    }
    let reports = json_lines(
        &desk
            .grade(&format!("{exercise} class --any-order --format json"), &AWK)
            .code(1),
    );
    assert_eq!(reports.len(), mistakes.len());
    for (report, (_, mistake)) in reports.iter().zip(mistakes) {
        let tests = report["tests"].as_array().unwrap().iter();
        let mut by_rule =
            tests.filter(|test| !test["name"].as_str().unwrap().starts_with("random"));
        assert!(
            by_rule.any(|test| test["score"] == 0),
            "not caught: {mistake}"
        );
        let is_forgiven = report["score_but_for_wording"] != report["score"];
        assert_eq!(
            is_forgiven,
            WORDING.contains(&mistake.as_str()),
            "{mistake}"
        );
        assert_ne!(report["score"], 0, "broken outright: {mistake}");
    }
}

/// The text, replaced by each alternative in turn. In those, `@` stands for the text itself.
fn each<'a>(text: &'a str, alternatives: &[&str]) -> Vec<(&'a str, String)> {
    alternatives
        .iter()
        .map(|other| (text, other.replace('@', text)))
        .collect()
}

#[test]
fn right_programs_pass_on_any_seed() {
    for exercise in ["dice", "height"] {
        let desk = Desk::with("program", &right(exercise));
        for seed in [0, 1, u64::MAX] {
            desk.grade(&format!("{exercise} program --seed {seed}"), &AWK)
                .success();
        }
    }
}

#[test]
fn forgiven_differences_fail_only_when_strict() {
    // A filter holds the prompts back, which is a fault of its own.
    let tidy = r#"sed 's/ 127 / 127.0 /; s/ 254 / 254.0 /'"#;
    Desk::with("exact", &script(&format!("right | {tidy}")))
        .grade("height exact --strict --any-order", &SH)
        .success();
    for body in [
        "right".to_owned(),
        format!("right | {tidy} | sed 's/167.64/167.64000000000001/'"),
        format!(r#"right | {tidy} | awk '{{ print $0 "\r" }}'"#),
        format!("right | {tidy} | sed 's/$/ /'"),
        format!(r#"printf %s "$(right | {tidy})""#),
    ] {
        let desk = Desk::with("program", &script(&body));
        desk.grade("height program --any-order", &SH).success();
        desk.grade("height program --strict --any-order", &SH)
            .code(1);
    }
}

#[test]
fn dice_scoring_mistakes() {
    let mut mistakes = [
        each(BONUS, &[
            "sum += 0",
            "sum += second[p, after]",
            "@ + second[p, after]",
            "sum += first[p, r]",
            "sum += first[p, (r + 3) % 5 + 1]",
            "sum += first[1, after]",
            "sum += first[r == 5 ? 1 : p, after]",
            "sum += first[r == 5 ? 2 : p, after]",
            "sum += (r == 5 ? second[p, 1] : first[p, after])",
            "sum += (first[p, after] < second[p, after] ? first[p, after] : second[p, after])",
            "sum += (first[p, after] > second[p, after] ? first[p, after] : second[p, after])",
            "@ + (first[p, after] == second[p, after]) * first[p, after % 5 + 1]",
            "@ * (first[p, after] != second[p, after])",
            "@ * (r < 5 || first[p, 1] != second[p, 1])",
            "@ * !used[p]++",
            "{ for (k = 1; first[p, k] != first[p, r] || second[p, k] != second[p, r]; k++); sum += first[p, k % 5 + 1] }",
        ]),
        each("after = r % 5 + 1", &["after = r % 4 + 1", "after = (r < 5 ? r + 1 : 5)", "after = (r < 4 ? r + 1 : 1)"]),
        each("if (x > y)", &["if (x >= y)", "if (x > y + 1)", "if (x < y)"]),
        each("if (y > x)", &["if (y >= x)", "if (y > x + 1)"]),
        each("if (x > y)", &["x = y = 0; for (r = 1; r <= 5; r++) { x += first[1, r] + second[1, r]; y += first[2, r] + second[2, r] }; @"]),
        each("print name[2] \" voitti!\"", &["print name[1] \" voitti!\""]),
        each("x = score(1)", &["name[2] = substr(name[2], 1, 1) tolower(substr(name[2], 2)); @"]),
        each("x = score(1)", &[r#"sub(/ .*/, "", name[1]); @"#, "name[2] = substr(name[2], 1, 32); @"]),
        each("y = score(2)", &["@; if (name[1] == name[2]) x = y"]),
        each("return n == 2", &["if (r == 1 && !tries) kept[p] = a; if (r == 2) first[p, 1] = kept[p]; @"]),
    ]
    .concat();
    for pips in 1..=6 {
        mistakes.extend(each(DOUBLE, &[&format!("@ if (first[p, r] != {pips})")]));
    }
    for (player, round) in places() {
        mistakes.extend(each(
            DOUBLE,
            &[&format!("@ if (p != {player} || r != {round})")],
        ));
    }
    assert_all_caught("dice", &mistakes);
}

fn places() -> impl Iterator<Item = (u8, u8)> {
    (1..=2).flat_map(|player| (1..=5).map(move |round| (player, round)))
}

#[test]
fn dice_checking_mistakes() {
    let mistakes = [
        each(
            "n == 2",
            &["n >= 2", "(n == 2 || n == 4)", "(n == 2 || die[3] > 6)"],
        ),
        each(
            VALID,
            &[
                "@ && a != b",
                "@ && a + b < 12",
                "@ || tries == 1",
                "@ || tries > 4",
                "@ || n == 2 && a == b",
                "@ || n == 2 && a > 6 && b > 6",
                "@ || n == 2 && a < 1 && b > 6",
                "@ || n == 2 && a < 0",
                "@ || n == 2 && b < 0",
                "@ || n == 2 && a >= 10",
                "@ || n == 2 && b >= 10",
                "@ || n == 1 && a > 10",
                "n == 2 && a + b >= 2 && a + b <= 12",
                "n == 2 && (a >= 1 && a <= 6 || b >= 1 && b <= 6)",
            ],
        ),
        each("\"Anna heiton \" r", &["\"Anna heiton \" (r + tries)"]),
        each("print \"Virhe", &["if (!tries) @", "if (p == 1) @"]),
    ];
    assert_all_caught("dice", &mistakes.concat());
}

#[test]
fn a_dice_boundary_that_is_wrong_in_one_place_only() {
    let accepted = ["a == 0", "a == 7", "b == 0", "b == 7", "n == 1", "n == 3"];
    let refused = ["a == 1", "a == 6", "b == 1", "b == 6"];
    let mut mistakes = Vec::new();
    for (player, round) in places() {
        // The two players take turns at first and later tries, which keeps the class small.
        let tries = if (player + round) % 2 == 0 {
            "!tries"
        } else {
            "tries"
        };
        let here = format!("p == {player} && r == {round} && {tries}");
        mistakes.extend(accepted.map(|roll| (VALID, format!("{VALID} || {here} && {roll}"))));
        mistakes.extend(refused.map(|roll| (VALID, format!("{VALID} && !({here} && {roll})"))));
    }
    assert_all_caught("dice", &mistakes);
}

#[test]
fn height_mistakes() {
    let limits = [
        ("feet >= 1", ["feet > 1", "feet >= 0", "feet != 0"]),
        ("feet <= 9", ["feet < 9", "feet <= 10", "feet != 10"]),
        (
            "inches >= 0",
            ["inches > 0", "inches >= -1", "inches != -1"],
        ),
        (
            "inches <= 11",
            ["inches < 11", "inches <= 12", "inches != 12"],
        ),
        ("more != 0", ["more == 1", "more > 0", "more % 10 != 0"]),
    ];
    let mut mistakes = [
        each("more != 0", &["@ && ok", "@ || !ok", "@ && more != 2", "@ && pass < 100", "more % 256 != 0", "ok ? @ : more == 1"]),
        each("feet * 30.48", &["feet * 30.5", "(feet + (feet == 7)) * 30.48"]),
        each("inches * 2.54", &["inches * 2.541", "@ - (feet == 4 && inches == 7) / 100"]),
        each("%g", &["%.1f", "%.2f", "%d"]),
        each("cm = ", &["cm += "]),
        each("    cm = ", &["ok = feet * 12 + inches >= 12 && feet * 12 + inches < 120; @", "if (feet > 9 && inches > 11) ok = 1; @", "if (!ok) failed = 1; if (failed) ok = 0; @"]),
        each("    inches = ", &["if (feet < 1) { print \"Antamasi luvut eivat ole sallitulla valilla!\"; return }; @"]),
        each("else print", &["else for (k = (feet > 9 && inches > 11); k >= 0; k--) print"]),
        each("print \"Ohjelman", &["if (ok) @"]),
        each("pass++", &["if (@) print \"\""]),
    ]
    .concat();
    for (limit, wrong) in limits {
        mistakes.extend(each(limit, &wrong));
        for only in ["pass == 1", "pass > 1"] {
            mistakes.extend(
                wrong[..2]
                    .iter()
                    .map(|wrong| (limit, format!("({only} ? {wrong} : {limit})"))),
            );
        }
    }
    assert_all_caught("height", &mistakes);
}
