//! The things that can be results, and when a printed one will do for the model's.

use std::cmp::Ordering;

use unicode_normalization::UnicodeNormalization;

use crate::grade::judge::numbers;

/// The most decimals of the model's that count. With more, its number is an unrounded one.
const MOST_DECIMALS: i32 = 6;
/// The fewest decimals that an unrounded number may be rounded to.
const FEWEST_DECIMALS: i32 = 2;

#[derive(Clone, Debug)]
pub enum Value {
    /// A number as it is written, without the commas between its thousands, and its amount.
    Number(String, f64),
    /// A word as it is written.
    Word(String),
    /// One of the teacher's keywords, in its first spelling.
    Keyword(String),
    /// A line with no letter or digit.
    Drawn(String),
}

/// A value that the model prints, and that a student must print too.
#[derive(Clone)]
pub struct Demand {
    pub value: Value,
    /// How far off a number with decimals may be.
    margin: f64,
    /// How far off it may be and still be a doubt. A tie that is rounded the other way moves the last decimal.
    doubtful_margin: f64,
    may_be_rounded: bool,
}

impl Value {
    pub fn number(text: String) -> Self {
        let amount = numbers::value(text.as_bytes()).unwrap_or(f64::NAN);
        // Adding 0 takes the sign off a negative zero.
        Self::Number(text, amount + 0.0)
    }

    /// Makes a word, unless it is how a language prints a number that is not finite.
    pub fn word(text: &str) -> Self {
        match text {
            "nan" | "NaN" => Self::number("nan".to_owned()),
            "inf" | "Infinity" => Self::number("inf".to_owned()),
            _ if text.is_ascii() => Self::Word(text.to_owned()),
            _ => Self::Word(text.replace('’', "'").nfc().collect()),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Number(text, _) | Self::Word(text) | Self::Keyword(text) | Self::Drawn(text) => {
                text
            }
        }
    }

    pub fn is_keyword(&self) -> bool {
        matches!(self, Self::Keyword(_))
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Number(_, amount) if *amount == 0.0)
    }

    /// Whether it has more decimals than anyone would choose to print.
    pub fn is_unrounded(&self) -> bool {
        matches!(self, Self::Number(text, _) if decimals(text) > MOST_DECIMALS)
    }

    /// A number for each kind of value.
    pub fn kind(&self) -> u8 {
        match self {
            Self::Number(..) => 0,
            Self::Word(_) => 1,
            Self::Keyword(_) => 2,
            Self::Drawn(_) => 3,
        }
    }

    /// Orders the kinds, and within them numbers by their size and the rest by their letters.
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(_, one), Self::Number(_, other)) => one.total_cmp(other),
            _ => (self.kind(), self.text()).cmp(&(other.kind(), other.text())),
        }
    }
}

/// Numbers are equal by their amounts, so `3.0` is `3`.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.compare(other).is_eq()
    }
}

impl Demand {
    /// `is_unrounded` says that the model does not round the numbers in this one's place.
    pub fn new(value: Value, tolerance: Option<f64>, is_unrounded: bool) -> Self {
        let own_margin = half_of_decimal(decimals(value.text()).min(MOST_DECIMALS));
        Self {
            margin: tolerance.unwrap_or(own_margin),
            doubtful_margin: tolerance.unwrap_or(2.0 * own_margin),
            may_be_rounded: is_unrounded && tolerance.is_none(),
            value,
        }
    }

    pub fn accepts(&self, printed: &Value) -> bool {
        self.is_met_by(printed, self.margin, self.may_be_rounded)
    }

    /// Whether the value may be the same one, but rounded in another way.
    pub fn may_accept(&self, printed: &Value) -> bool {
        self.is_met_by(printed, self.doubtful_margin, true)
    }

    fn is_met_by(&self, printed: &Value, mut margin: f64, may_be_rounded: bool) -> bool {
        let (Value::Number(expected, amount), Value::Number(got, got_amount)) =
            (&self.value, printed)
        else {
            return self.value == *printed;
        };
        // Most numbers are far apart, and this spares them the exact comparison.
        if (amount - got_amount).abs() > margin + 0.01 + amount.abs() * 1e-9 {
            return false;
        }
        if may_be_rounded {
            margin = margin.max(half_of_decimal(decimals(got).max(FEWEST_DECIMALS)));
        }
        (*amount == 0.0 && *got_amount == 0.0)
            || numbers::has_same_value(expected.as_bytes(), got.as_bytes(), margin)
    }
}

fn decimals(number: &str) -> i32 {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let written = digits.split_once('.').map_or(0, |(_, after)| after.len());
    (written as i32).saturating_sub(exponent.parse().unwrap_or(0))
}

fn half_of_decimal(decimals: i32) -> f64 {
    0.5 / 10f64.powi(decimals)
}

/// `Demand::accepts` or `Demand::may_accept`.
type Meets = fn(&Demand, &Value) -> bool;

/// Whether one of the demands, which are in the order of `Value::compare`, is met by the value.
pub fn is_among(sorted: &[&Demand], value: &Value, meets: Meets) -> bool {
    let next = sorted.partition_point(|demand| demand.value.compare(value).is_lt());
    let mut nearest = sorted.iter().skip(next.saturating_sub(1)).take(2);
    nearest.any(|demand| meets(demand, value))
}

pub fn sorted<'a>(demands: impl IntoIterator<Item = &'a Demand>) -> Vec<&'a Demand> {
    let mut sorted = Vec::from_iter(demands);
    sorted.sort_by(|one, other| one.value.compare(&other.value));
    sorted
}

/// The index of the first demand that the printed values leave unmet, in whatever order they are.
pub fn first_unmet<'a>(
    demands: impl IntoIterator<Item = &'a Demand>,
    printed: impl IntoIterator<Item = &'a Value>,
    meets: Meets,
) -> Option<usize> {
    let mut demands = Vec::from_iter(demands.into_iter().enumerate());
    if demands.is_empty() {
        return None;
    }
    demands.sort_by(|(_, one), (_, other)| one.value.compare(&other.value));
    // A program may print a million values, of which few are worth sorting.
    let sorted = Vec::from_iter(demands.iter().map(|(_, demand)| *demand));
    let mut printed = Vec::from_iter(
        printed
            .into_iter()
            .filter(|value| is_among(&sorted, value, meets)),
    );
    printed.sort_unstable_by(|one, other| one.compare(other));
    let (mut printed, mut unmet) = (printed.into_iter().peekable(), Vec::new());
    for (index, demand) in demands {
        let is_too_low =
            |value: &&Value| value.compare(&demand.value).is_lt() && !meets(demand, value);
        while printed.next_if(is_too_low).is_some() {}
        if printed.next_if(|value| meets(demand, value)).is_none() {
            unmet.push(index);
        }
    }
    unmet.into_iter().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_may_be_off_by_half_of_the_last_decimal_that_counts() {
        for (expected, got, tolerance, is_accepted) in [
            ("64", "64.0", None, true),
            ("64.0", "64", None, true),
            ("64", "64.2", None, false),
            ("0", "-0", None, true),
            ("3.33", "3.3333", None, true),
            ("3.33", "3.3", None, false),
            ("3.333", "3.33", None, false),
            ("3.3333333333333335", "3.333333", None, true),
            ("3.3333333333333335", "3.33", None, true),
            ("3.3333333333333335", "3.3", None, false),
            ("3.3333333333333335", "3.334", None, false),
            ("1.4000123456", "1.4", None, true),
            ("1.4285714285714286", "1.42", None, false),
            ("1.23457e+06", "1234567", None, true),
            ("12345678901234567890", "12345678901234567891", None, false),
            ("3.33", "3.3", Some(0.05), true),
            ("3.33", "3.3333", Some(0.0), false),
            ("nan", "nan", None, true),
            ("inf", "nan", None, false),
        ] {
            let number = |text: &str| Value::number(text.to_owned());
            let demand = Demand::new(number(expected), tolerance, number(expected).is_unrounded());
            assert_eq!(
                demand.accepts(&number(got)),
                is_accepted,
                "{expected} {got}"
            );
        }
    }
}
