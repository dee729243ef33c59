//! The dice cases. Only totals are printed, so each is built for a wrong rule to change a total.

use super::case::{Case, Subject};
use crate::exercises::dice::{ROUNDS, Rolls};
use crate::rng::Rng;

/// A game with no doubles. A player's first dice all differ, and differ from the other's in the
/// same round, so a bonus from any wrong die shows. Each round has the larger die first for just
/// one player.
const PLAIN: [Rolls; 2] = [
    [[1, 4], [5, 2], [3, 6], [6, 1], [2, 3]],
    [[4, 3], [2, 6], [6, 5], [1, 2], [5, 4]],
];

/// Valid rolls that stay off the boundaries: with the rest, all 36 rolls are played.
const INNER: &str = "2,4 3,5 4,2 5,3 3,2 4,5 2,5 3,4 4,4 5,5";
const NEAR_MISSES: &str = "0,3 7,3 3,0 3,7 3 3,4,5";
/// Invalid rolls that trip programs that read one character, compare text or drop the bad values.
const FAR_MISSES: &str =
    "-1,3 3,-1 10,3 3,10 16,2 2,61 0,0 7,7 0,7 12 1,2,7 0,3,4 1,2,3,4 257,1 1,257";
/// A name that shows any change of letter case, and a cut at a space or below 40 letters.
const LONG_NAME: &str = "af_Hietaniemi-McKay_Anna-Liisa_Katariina";
const NAMES: [&str; 8] = [
    "Aino", "Eero", "Helmi", "Juhani", "Kaisa", "Onni", "Sanna", "Tuomas",
];

const POINTS: &[Subject] = &[["pistetta", "pistetta"]];
const WINNER: &[Subject] = &[["voitti", "voitti"], ["voitti", "tasapeli"]];
const REFUSAL: &[Subject] = &[
    ["virhe", "annaheiton"],
    ["virhe", "tulokset"],
    ["virhe", "pistetta"],
];
const ANY_NAME: &[Subject] = &[
    ["tulokset", "tulokset"],
    ["pistetta", "pistetta"],
    ["voitti", "voitti"],
];

pub fn cases(rng: &mut Rng) -> Vec<Case> {
    let mut cases = vec![
        Case::handout_run(1, "Ville Pekka  1,5 3,2 5,5 4,3 2,2  2,2 6,6 4,1 4,5 2,6"),
        Case {
            checks_order: true,
            ..Case::handout_run(
                2,
                "Maija Liisa  5,4 1,2,3 0,6 1 1,7 5,5 6,6 2,5 4,6  1,3 4,2 3,5 6,1 4,2",
            )
        },
        Case::handout_run(3, "Maija Pekka  1,2 4,1 2,4 5,2 3,6  5,1 2,3 4,5 1,2 4,3"),
        Case::new(
            "round-scores-its-sum",
            "A round with no double scores the sum of its dice.",
            POINTS,
            &game(PLAIN),
        ),
    ];
    cases.extend((1..=ROUNDS).map(double_in_round));
    cases.extend(scoring());
    cases.extend(checking());
    // Long enough to come after the cases of one rule, whose names say more about a failure.
    for (number, errors) in (1..).zip([11, 12, 15, 20]) {
        cases.push(Case::random_run(number, &random_game(rng, errors)));
    }
    cases
}

fn game(players: [Rolls; 2]) -> String {
    let rolls = players.as_flattened().iter();
    let rolls: Vec<String> = rolls
        .map(|[first, second]| format!("{first},{second}"))
        .collect();
    format!("Aino Eero {}", rolls.join(" "))
}

fn double_in_round(round: usize) -> Case {
    let mut players = PLAIN;
    for rolls in &mut players {
        rolls[round - 1][1] = rolls[round - 1][0];
    }
    let next = round % ROUNDS + 1;
    let rule = format!(
        "A double in round {round} also scores the first die of the same player's round {next}."
    );
    Case::new(
        &format!("double-in-round-{round}"),
        &rule,
        POINTS,
        &game(players),
    )
}

fn scoring() -> [Case; 8] {
    let limits = "Both 1 and 6 are valid for either die in every round, as doubles too.";
    let winner = "The player with more points wins, bonuses included, even by one point.";
    [
        Case::new(
            "doubles-in-a-row",
            "Each double adds one die, even when the next roll is a double too.",
            POINTS,
            "Aino Eero  1,1 3,3 6,6 2,2 5,4  4,4 6,2 1,3 5,5 2,2",
        ),
        Case::new(
            "same-roll-twice",
            "A roll that comes twice is scored in its own round each time.",
            POINTS,
            "Aino Eero  2,2 5,1 2,2 3,4 5,1  3,5 4,4 6,1 1,6 4,4",
        ),
        Case::new(
            "ones-against-sixes",
            limits,
            REFUSAL,
            &game([[[1, 1]; ROUNDS], [[6, 6]; ROUNDS]]),
        ),
        Case::new(
            "sixes-against-ones",
            limits,
            REFUSAL,
            &game([[[6, 6]; ROUNDS], [[1, 1]; ROUNDS]]),
        ),
        Case::new(
            "first-wins-by-one",
            winner,
            WINNER,
            "Aino Eero  1,1 6,2 3,4 2,5 4,1  3,4 5,2 6,1 2,4 4,3",
        ),
        Case::new(
            "second-wins-by-one",
            winner,
            WINNER,
            "Aino Eero  4,3 2,5 1,6 4,2 3,4  6,2 3,4 2,5 4,1 1,1",
        ),
        Case::new(
            "equal-points-tie",
            "Equal points are a tie, however they were scored.",
            WINNER,
            "Aino Eero  6,5 4,6 3,3 5,6 6,3  6,6 4,5 5,5 2,5 6,2",
        ),
        Case::new(
            "names-as-typed",
            "Names are printed whole, just as they were typed, and two players may share one.",
            ANY_NAME,
            &format!("{LONG_NAME} {LONG_NAME}  6,4 5,6 3,1 2,6 5,3  2,1 1,5 4,2 3,2 6,3"),
        ),
    ]
}

fn checking() -> [Case; 9] {
    let too_small = "A die below 1 is an error in every round, for both players; 1 is valid.";
    let too_large = "A die above 6 is an error in every round, for both players; 6 is valid.";
    let count = "A roll with other than two values is an error in every round, for both players.";
    [
        limit_in_every_round("first-die-below-1", too_small, "0,# 1,#"),
        limit_in_every_round("first-die-above-6", too_large, "7,# 6,#"),
        limit_in_every_round("second-die-below-1", too_small, "#,0 #,1"),
        limit_in_every_round("second-die-above-6", too_large, "#,7 #,6"),
        limit_in_every_round("one-value", count, "# 2,#"),
        limit_in_every_round("three-values", count, "#,4,5 3,#"),
        Case::new(
            "refused-roll-scores-nothing",
            "A refused roll gives no points and no bonus, and does not use up the round.",
            POINTS,
            "Aino Eero  6,7 2,2 5,0 1,3 4,4,4 6,2 7,7 3,5 0,2 4,4  1 5,3 2,8 6,6 2,3,4 4,1 0,0 3,2 6 1,1",
        ),
        Case::new(
            "errors-in-a-row",
            "The round is asked again, and checked again, until its roll is valid.",
            REFUSAL,
            &misses_in_every_round(NEAR_MISSES),
        ),
        Case::new(
            "far-out-of-range",
            "Negative and many-digit values are errors too, and so are extra values of any size.",
            REFUSAL,
            &misses_in_every_round(FAR_MISSES),
        ),
    ]
}

/// A game with these lines in all ten rounds, where `#` is a valid die that keeps changing.
fn limit_in_every_round(name: &str, rule: &str, lines: &str) -> Case {
    let rounds = (1..=6).cycle().take(2 * ROUNDS);
    let rounds: Vec<String> = rounds
        .map(|die: u8| lines.replace('#', &die.to_string()))
        .collect();
    Case {
        is_limit: true,
        ..Case::new(
            name,
            rule,
            REFUSAL,
            &format!("Aino Eero {}", rounds.join(" ")),
        )
    }
}

/// Writes a game in which every round meets every miss as a second try. The rounds start from
/// different ones.
fn misses_in_every_round(misses: &str) -> String {
    let misses: Vec<&str> = misses.split(' ').collect();
    let mut answers = vec!["Aino", "Eero"];
    for (round, valid) in INNER.split(' ').enumerate() {
        answers.extend(misses.iter().cycle().skip(round).take(misses.len() + 1));
        answers.push(valid);
    }
    answers.join(" ")
}

fn random_game(rng: &mut Rng, errors: usize) -> String {
    let mut names = NAMES;
    rng.shuffle(&mut names);
    let mut lines: Vec<String> = Vec::new();
    for _ in 0..2 * ROUNDS {
        let first = rng.within(1..=6);
        let second = if rng.below(4) == 0 {
            first
        } else {
            rng.within(1..=6)
        };
        lines.push(format!("{first},{second}"));
    }
    for _ in 0..errors {
        let valid = rng.within(1..=6);
        // Both are always drawn, so that a seed keeps its cases.
        let (too_small, too_large) = (rng.within(-6..=0), rng.within(7..=20));
        let invalid = if rng.below(2) == 0 {
            too_small
        } else {
            too_large
        };
        let miss = match rng.below(4) {
            0 => format!("{invalid},{valid}"),
            1 => format!("{valid},{invalid}"),
            2 => format!("{valid}"),
            _ => format!("{valid},{},{}", rng.within(1..=6), rng.within(0..=7)),
        };
        lines.insert(rng.below(lines.len()), miss);
    }
    format!("{} {} {}", names[0], names[1], lines.join(" "))
}
