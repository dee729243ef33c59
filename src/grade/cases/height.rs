//! The height cases. A pass of the loop is three answers: feet, inches, and whether to go on.

use super::case::{Case, Subject};
use crate::exercises::height::{FEET, INCHES};
use crate::rng::Rng;

const FEET_RULE: &str = "Feet must be from 1 to 9, both included.";
const INCHES_RULE: &str = "Inches must be from 0 to 11, both included.";

const RESULT: Subject = ["pituuson", "pituuson"];
const RANGE: Subject = ["pituuson", "antamasi"];
const GOING_ON: Subject = ["jalat", "paattyy"];
const ASKING_FOR_INCHES: Subject = ["tuumat", "antamasi"];

pub fn cases(rng: &mut Rng) -> Vec<Case> {
    let mut cases = vec![Case {
        checks_order: true,
        ..Case::handout_run(1, "5 4 1  6 3 1  10 2 1  5 12 1  9 0 0")
    }];
    cases.extend(looping());
    cases.extend(boundaries());
    cases.extend(combinations());
    for (number, passes) in (1..).zip([10, 20, 30]) {
        cases.push(Case::random_run(number, &random_passes(rng, passes)));
    }
    cases
}

fn looping() -> [Case; 9] {
    [
        Case::new(
            "one-height",
            "A height is converted at 2.54 cm an inch, right to two decimals; 0 then ends the program.",
            &[RESULT, GOING_ON],
            "5 7 0",
        ),
        Case::new(
            "both-read-before-checking",
            "The inches are asked even when the feet are out of range, and 0 stops after an error too.",
            &[ASKING_FOR_INCHES, GOING_ON],
            "11 4 0",
        ),
        Case::new(
            "one-goes-on",
            "After 1, another height is converted, the same one too.",
            &[GOING_ON],
            "5 7 1  5 7 1  6 1 0",
        ),
        Case::new(
            "goes-on-after-errors",
            "An error changes nothing for the passes after it.",
            &[RANGE, GOING_ON],
            "10 3 1  5 7 1  5 12 1  0 4 1  6 13 1  11 1 1  6 1 0",
        ),
        goes_on("two-goes-on", [2, 2, 2]),
        goes_on("negative-goes-on", [-1, -1, -1]),
        goes_on("ten-goes-on", [10, 10, 10]),
        goes_on("large-number-goes-on", [256, -1000, 65536]),
        Case::new(
            "zero-stops-after-other-answers",
            "0 ends the program whatever was answered before.",
            &[GOING_ON],
            "5 7 3  6 1 -4  4 9 1  7 2 5  10 0 0",
        ),
    ]
}

/// Makes a case that answers whether to go on three times: on the first pass, on a later one, and
/// after an error.
fn goes_on(name: &str, [first, later, after_error]: [i32; 3]) -> Case {
    let answers = format!("5 7 {first}  6 1 {later}  12 3 {after_error}  4 9 0");
    Case::new(
        name,
        "Every whole number but 0 goes on, not only 1.",
        &[GOING_ON],
        &answers,
    )
}

/// Makes a case that gives the height three times: on the first pass, after a valid one, and after
/// an error.
fn thrice(name: &str, rule: &str, height: &str) -> Case {
    Case {
        is_limit: true,
        ..Case::new(
            name,
            rule,
            &[RANGE],
            &format!("{height} 1  5 7 1  {height} 1  20 20 1  {height} 0"),
        )
    }
}

fn boundaries() -> [Case; 9] {
    [
        thrice("feet-1-is-allowed", FEET_RULE, "1 5"),
        thrice("feet-9-is-allowed", FEET_RULE, "9 5"),
        thrice("feet-0-is-refused", FEET_RULE, "0 5"),
        thrice("feet-10-is-refused", FEET_RULE, "10 5"),
        thrice("negative-feet-are-refused", FEET_RULE, "-1 5"),
        thrice("inches-0-is-allowed", INCHES_RULE, "6 0"),
        thrice("inches-11-is-allowed", INCHES_RULE, "6 11"),
        thrice("inches-12-is-refused", INCHES_RULE, "6 12"),
        thrice("negative-inches-are-refused", INCHES_RULE, "6 -1"),
    ]
}

fn combinations() -> [Case; 5] {
    let whatever = "One number out of range is an error whatever the other is.";
    [
        Case::new(
            "both-out-of-range",
            "Two numbers out of range get one error line, even if they add up to a possible height.",
            &[RANGE],
            &every_pair([0, 10], [12, -1]),
        ),
        Case::new(
            "far-out-of-range",
            "Numbers far out of range are errors too.",
            &[RANGE],
            "100 5 1  5 100 1  -5 5 1  5 -11 1  15 5 1  5 24 1  261 5 1  5 261 0",
        ),
        Case::new(
            "bad-feet-with-any-inches",
            whatever,
            &[RANGE],
            &every_pair([0, 10], INCHES),
        ),
        Case::new(
            "bad-inches-with-any-feet",
            whatever,
            &[RANGE],
            &every_pair(FEET, [-1, 12]),
        ),
        Case::new(
            "all-108-heights",
            "A foot is 12 inches and an inch is 2.54 cm; the result is right to two decimals.",
            &[RESULT],
            &every_pair(FEET, INCHES),
        ),
    ]
}

fn every_pair(
    feet: impl IntoIterator<Item = i32>,
    inches: impl IntoIterator<Item = i32> + Clone,
) -> String {
    let mut heights = Vec::new();
    for feet in feet {
        for inches in inches.clone() {
            heights.push(format!("{feet} {inches}"));
        }
    }
    heights.join(" 1 ") + " 0"
}

fn random_passes(rng: &mut Rng, passes: usize) -> String {
    let mut answers = String::new();
    for pass in 1..=passes {
        let (feet, inches) = (rng.within(-1..=11), rng.within(-2..=13));
        // These are drawn for the last pass too, so that a seed keeps its cases.
        let ways_to_go_on = [1, rng.within(2..=99), rng.within(-99..=-1)];
        let go_on = ways_to_go_on[rng.below(ways_to_go_on.len())];
        let last_answer = if pass == passes { 0 } else { go_on };
        answers += &format!("{feet} {inches} {last_answer} ");
    }
    answers
}
