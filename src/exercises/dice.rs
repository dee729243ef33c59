//! The dice scorer, `noppatulokset`.

use std::cmp::Ordering;

use anyhow::Result;

use crate::dialogue::console::{Console, whole_number};

pub const ROUNDS: usize = 5;

/// One player's rolls, kept as a list of two-element lists, as the handout demands.
pub type Rolls = [[i32; 2]; ROUNDS];

/// Scores one round. A double also scores the next round's first die; after the last round comes
/// the first.
fn round_score(rolls: &Rolls, round: usize) -> i32 {
    let [first, second] = rolls[round];
    let [next_first, _] = rolls[(round + 1) % ROUNDS];
    first + second + if first == second { next_first } else { 0 }
}

fn total_score(rolls: &Rolls) -> i32 {
    (0..ROUNDS).map(|round| round_score(rolls, round)).sum()
}

fn parse_roll(line: &str) -> Option<[i32; 2]> {
    let die = |text: &str| whole_number(text.trim()).filter(|pips| (1..=6).contains(pips));
    let (first, second) = line.split_once(',')?;
    Some([die(first)?, die(second)?])
}

pub fn run(console: &mut Console) -> Result<()> {
    console.say("Tama on noppapelin tuloslaskuri.")?;
    let first = ask_name(console, 1)?;
    let second = ask_name(console, 2)?;
    let first_score = total_score(&ask_rolls(console, &first, 1)?);
    let second_score = total_score(&ask_rolls(console, &second, 2)?);
    console.say(&format!("Pelaaja {first} sai {first_score} pistetta."))?;
    console.say(&format!("Pelaaja {second} sai {second_score} pistetta."))?;
    match first_score.cmp(&second_score) {
        Ordering::Greater => console.say(&format!("{first} voitti!")),
        Ordering::Less => console.say(&format!("{second} voitti!")),
        Ordering::Equal => console.say("Tasapeli!"),
    }
}

fn ask_name(console: &mut Console, player: u8) -> Result<String> {
    console.say(&format!("Anna {player}. pelaajan nimi."))?;
    let wanted = format!("the name of player {player}");
    console.read(wanted, |name| Some(name.to_owned()))
}

fn ask_rolls(console: &mut Console, name: &str, player: u8) -> Result<Rolls> {
    console.say(&format!("Anna pelaajan {name} tulokset."))?;
    let mut rolls = Rolls::default();
    for (round, roll) in (1..).zip(&mut rolls) {
        let prompt = format!("Anna heiton {round} silmaluvut pilkulla erotettuna.");
        let wanted = format!("roll {round} of player {player}, such as 3,5");
        *roll = loop {
            console.say(&prompt)?;
            if let Some(roll) = parse_roll(console.read_any(&wanted)?) {
                break roll;
            }
            console.say("Virhe silmaluvuissa, anna tulos uudelleen.")?;
            console.hint("A roll is two numbers from 1 to 6 with a comma between, such as 3,5.")?;
        };
    }
    Ok(rolls)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn by_round(rolls: Rolls) -> ([i32; ROUNDS], i32) {
        let rounds = std::array::from_fn(|round| round_score(&rolls, round));
        (rounds, total_score(&rolls))
    }

    #[test]
    fn the_handouts_worked_examples() {
        let first = [[1, 5], [3, 2], [5, 5], [4, 3], [2, 2]];
        assert_eq!(by_round(first), ([6, 5, 14, 7, 5], 37));
        let second = [[2, 2], [6, 6], [4, 1], [4, 5], [2, 6]];
        assert_eq!(by_round(second), ([10, 16, 5, 9, 8], 48));
    }

    #[test]
    fn a_roll_is_two_numbers_from_one_to_six() {
        for line in ["1,6", "1 , 6", "+1,06", "1,\t6"] {
            assert_eq!(parse_roll(line), Some([1, 6]), "{line}");
        }
        for line in ["", "1", "1,", ",1", "1,2,", "1,2,3", "1 2", "a,b", "1.0,2"] {
            assert_eq!(parse_roll(line), None, "{line}");
        }
        for line in ["0,1", "1,0", "7,1", "1,7", "-1,1", "1,4294967297"] {
            assert_eq!(parse_roll(line), None, "{line}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(1024))]

        #[test]
        fn a_first_die_counts_twice_after_a_double(
            rolls in prop::array::uniform5(prop::array::uniform2(1..=6)),
        ) {
            let (mut expected, mut previous) = (0, rolls[4]);
            for roll in rolls {
                let weight = if previous[0] == previous[1] { 2 } else { 1 };
                expected += weight * roll[0] + roll[1];
                previous = roll;
            }
            prop_assert_eq!(total_score(&rolls), expected);
        }
    }
}
