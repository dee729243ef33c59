//! The height converter, `pituusmuunnos`.

use std::ops::RangeInclusive;

use anyhow::Result;

use crate::console::{Console, whole_number};

pub const FEET: RangeInclusive<i32> = 1..=9;
pub const INCHES: RangeInclusive<i32> = 0..=11;

/// Whole hundredths of a centimetre, so that no result has float noise.
fn hundredths(feet: i32, inches: i32) -> Option<i32> {
    (FEET.contains(&feet) && INCHES.contains(&inches)).then(|| (feet * 12 + inches) * 254)
}

/// Two decimals, or one where the second is zero: `162.56`, `190.5`, `127.0`.
fn centimetres(hundredths: i32) -> String {
    let mut text = hundredths.to_string();
    text.insert(text.len() - 2, '.');
    if text.ends_with('0') {
        text.pop();
    }
    text
}

pub fn run(console: &mut Console) -> Result<()> {
    console.say("Ohjelma muuttaa tuumina ja jalkoina annetun pituuden senteiksi.")?;
    loop {
        convert_one(console)?;
        console.say("Haluatko jatkaa (1 = kylla / 0 = ei)?")?;
        if console.read("1 to go on or 0 to stop", whole_number)? == 0 {
            return console.say("Ohjelman suoritus paattyy.");
        }
    }
}

fn convert_one(console: &mut Console) -> Result<()> {
    console.say("Anna pituuden jalat (1-9).")?;
    let feet = console.read("the feet as a whole number", whole_number)?;
    console.say("Anna pituuden tuumat (0-11).")?;
    let inches = console.read("the inches as a whole number", whole_number)?;
    match hundredths(feet, inches) {
        Some(height) => console.say_parts(&["Pituus on ", &centimetres(height), " cm."]),
        None => console.say("Antamasi luvut eivat ole sallitulla valilla!"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_108_heights_match_rounded_floating_point() {
        let mut heights = 0;
        for (feet, inches) in FEET.flat_map(|feet| INCHES.map(move |inches| (feet, inches))) {
            let float = f64::from(feet) * 30.48 + f64::from(inches) * 2.54;
            let expected = format!("{:?}", (float * 100.0).round() / 100.0);
            assert_eq!(centimetres(hundredths(feet, inches).unwrap()), expected);
            heights += 1;
        }
        assert_eq!(heights, 108);
    }

    #[test]
    fn whole_results_keep_one_decimal() {
        assert_eq!(centimetres(hundredths(4, 2).unwrap()), "127.0");
        assert_eq!(centimetres(hundredths(8, 4).unwrap()), "254.0");
    }

    #[test]
    fn either_number_can_be_out_of_range() {
        for (feet, inches) in [(0, 5), (10, 5), (5, -1), (5, 12), (i32::MAX, i32::MIN)] {
            assert_eq!(hundredths(feet, inches), None);
        }
    }
}
