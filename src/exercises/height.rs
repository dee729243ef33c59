//! The height converter, `pituusmuunnos`.

use std::ops::RangeInclusive;

use anyhow::Result;

use crate::dialogue::console::{Console, whole_number};

pub const FEET: RangeInclusive<i32> = 1..=9;
pub const INCHES: RangeInclusive<i32> = 0..=11;

fn total_inches(feet: i32, inches: i32) -> Option<i32> {
    (FEET.contains(&feet) && INCHES.contains(&inches)).then(|| feet * 12 + inches)
}

/// Writes the height in centimetres with two decimals, or one where the second is zero. Whole
/// hundredths keep float noise out.
fn centimetres(total_inches: i32) -> String {
    let hundredths = total_inches * 254;
    match (hundredths / 100, hundredths % 100) {
        (whole, fraction) if fraction % 10 == 0 => format!("{whole}.{}", fraction / 10),
        (whole, fraction) => format!("{whole}.{fraction:02}"),
    }
}

/// Asks for one height, checks it and prints it. The handout calls this function `muunna_pituus`.
fn convert_height(console: &mut Console) -> Result<()> {
    console.say("Anna pituuden jalat (1-9).")?;
    let feet = console.read("the feet as a whole number", whole_number)?;
    console.say("Anna pituuden tuumat (0-11).")?;
    let inches = console.read("the inches as a whole number", whole_number)?;
    match total_inches(feet, inches) {
        Some(total) => console.say(&format!("Pituus on {} cm.", centimetres(total))),
        None => console.say("Antamasi luvut eivat ole sallitulla valilla!"),
    }
}

pub fn run(console: &mut Console) -> Result<()> {
    console.say("Ohjelma muuttaa tuumina ja jalkoina annetun pituuden senteiksi.")?;
    loop {
        convert_height(console)?;
        console.say("Haluatko jatkaa (1 = kylla / 0 = ei)?")?;
        if console.read("1 to go on or 0 to stop", whole_number)? == 0 {
            return console.say("Ohjelman suoritus paattyy.");
        }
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
            assert_eq!(centimetres(total_inches(feet, inches).unwrap()), expected);
            heights += 1;
        }
        assert_eq!(heights, 108);
    }

    #[test]
    fn whole_results_keep_one_decimal() {
        assert_eq!(centimetres(total_inches(4, 2).unwrap()), "127.0");
        assert_eq!(centimetres(total_inches(8, 4).unwrap()), "254.0");
    }

    #[test]
    fn either_number_can_be_out_of_range() {
        for (feet, inches) in [(0, 5), (10, 5), (5, -1), (5, 12), (i32::MAX, i32::MIN)] {
            assert_eq!(total_inches(feet, inches), None);
        }
    }
}
