//! The numbers and the words of a text.

use std::cmp::Ordering;
use std::iter;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::grade::judge::numbers;

/// The most decimals of the model's that count.
const MOST_DECIMALS: i32 = 6;
const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
/// From here on, the scripts put no space between a word and a number.
const FIRST_UNSPACED_LETTER: char = '\u{2e80}';

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A number as it is written, without the commas between its thousands.
    Number(String),
    /// A word in lower case.
    Word(String),
}

/// The two ways to read `1,234`.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    GroupThousands,
    SeparateNumbers,
}

impl Value {
    pub fn text(&self) -> &str {
        match self {
            Self::Number(text) | Self::Word(text) => text,
        }
    }

    /// Whether the other value will do where the model prints this one.
    pub fn accepts(&self, other: &Self, tolerance: Option<f64>) -> bool {
        let (Self::Number(expected), Self::Number(got)) = (self, other) else {
            return self == other;
        };
        let tolerance = tolerance.unwrap_or_else(|| half_of_the_last_decimal(expected));
        self.in_plain_form() == other.in_plain_form()
            || numbers::has_same_value(expected.as_bytes(), got.as_bytes(), tolerance)
    }

    /// The one form that all equal numbers have, as `3` is for `3.0` and `03`.
    pub fn in_plain_form(&self) -> Self {
        match self.amount() {
            Some(0.0) => Self::Number("0".to_owned()),
            // A float cannot tell longer whole numbers apart.
            Some(amount) if amount.abs() < 1e15 => Self::Number(amount.to_string()),
            _ => self.clone(),
        }
    }

    /// Orders the words by their letters, and after them the numbers by their size.
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self.amount(), other.amount()) {
            (Some(one), Some(other)) => one.total_cmp(&other),
            (Some(_), None) => Ordering::Greater,
            (None, Some(_)) => Ordering::Less,
            (None, None) => self.text().cmp(other.text()),
        }
    }

    fn amount(&self) -> Option<f64> {
        match self {
            Self::Number(text) => numbers::value(text.as_bytes()),
            Self::Word(_) => None,
        }
    }
}

fn half_of_the_last_decimal(number: &str) -> f64 {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, after)| after.len());
    let places = (decimals as i32).saturating_sub(exponent.parse().unwrap_or(0));
    0.5 / 10f64.powi(places.min(MOST_DECIMALS))
}

/// The values of the text in order, each with the place where it starts.
pub fn values(text: &str, commas: Commas) -> impl Iterator<Item = (usize, Value)> {
    let mut at = 0;
    iter::from_fn(move || {
        loop {
            let (start, character) = (at, text[at..].chars().next()?);
            if let Some((number, length)) = number_at(text, at, commas) {
                at += length;
                return Some((start, Value::Number(number)));
            }
            if character.is_alphabetic() {
                at += word_length_at(text, at);
                let word = text[start..at].to_lowercase().replace('’', "'");
                return Some((start, Value::Word(word.nfc().collect())));
            }
            at += character.len_utf8();
        }
    })
}

/// The length of the word at this place. Digits are a part of `log2`, but not of the `x` in `3x4`.
fn word_length_at(text: &str, at: usize) -> usize {
    let follows_a_number = text[..at].ends_with(|last: char| last.is_ascii_digit());
    let mut previous = ' ';
    for (length, character) in text[at..].char_indices() {
        let goes_on = match character {
            '0'..='9' => !follows_a_number && previous < FIRST_UNSPACED_LETTER,
            '\'' | '’' => {
                text[at + length + character.len_utf8()..].starts_with(char::is_alphabetic)
            }
            _ => character.is_alphabetic() || is_combining_mark(character),
        };
        if !goes_on {
            return length;
        }
        previous = character;
    }
    text.len() - at
}

/// The number that starts at this place, and how many bytes it takes up there.
fn number_at(text: &str, at: usize, commas: Commas) -> Option<(String, usize)> {
    if let Some(after_the_minus) = text[at..].strip_prefix('-')
        && let Some(amount) = after_the_minus.strip_prefix(CURRENCIES)
        && amount.starts_with(|first: char| first.is_ascii_digit())
        && !text[..at].ends_with(|last: char| last.is_ascii_digit())
    {
        let start = text.len() - amount.len();
        let (number, length) = number_at(text, start, commas)?;
        return Some((format!("-{number}"), start + length - at));
    }
    let mut end = at + numbers::length_at(text.as_bytes(), at)?;
    if commas == Commas::GroupThousands
        && let Some(last_group) = last_group_of_thousands(text, at, end)
    {
        end = last_group + numbers::length_at(text.as_bytes(), last_group)?;
    }
    Some((text[at..end].replace(',', ""), end - at))
}

/// Where the last group of `1,234,567` starts, if the number in this place is the first of such groups.
fn last_group_of_thousands(text: &str, start: usize, mut end: usize) -> Option<usize> {
    let first = text[start..end].trim_start_matches(['-', '−']);
    let is_in_a_list = matches!(text.as_bytes()[..start], [.., b'0'..=b'9', b',']);
    if is_in_a_list || first.len() > 3 || !matches!(first.parse::<u16>(), Ok(1..)) {
        return None;
    }
    let mut last_group = None;
    while let Some(rest) = text[end..].strip_prefix(',') {
        match rest.bytes().take_while(u8::is_ascii_digit).count() {
            0 => break,
            3 => last_group = Some(end + 1),
            _ => return None,
        }
        end += ",000".len();
    }
    last_group
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_words_are_told_apart() {
        for (text, expected) in [
            ("x1 and log2", "x1 and log2"),
            ("$1,234.50, 12,345,678", "1234.50 12345678"),
            ("2,3,5 97,101,1009", "2 3 5 97 101 1009"),
            ("3x4=12cm", "3 x 4 12 cm"),
            ("10-3 = 7, -2 -$5", "10 3 7 -2 -5"),
            ("It ISN’T 'prime': 5.", "it isn't prime 5"),
            ("Hyva\u{308} 和是11 1e-07", "hyvä 和是 11 1e-07"),
        ] {
            let found = values(text, Commas::GroupThousands);
            let found = Vec::from_iter(found.map(|(_, value)| value.text().to_owned()));
            assert_eq!(found.join(" "), expected);
        }
    }

    #[test]
    fn a_number_may_be_off_by_half_of_the_models_last_decimal() {
        for (expected, got, tolerance, is_accepted) in [
            ("64", "64.0", None, true),
            ("64.0", "64", None, true),
            ("64", "64.2", None, false),
            ("0", "-0", None, true),
            ("3.33", "3.3333", None, true),
            ("3.33", "3.3", None, false),
            ("3.3333333333333335", "3.333333", None, true),
            ("3.3333333333333335", "3.33333", None, false),
            ("1.23457e+06", "1234567", None, true),
            ("12345678901234567890", "12345678901234567891", None, false),
            ("3.33", "3.3", Some(0.05), true),
            ("3.33", "3.3333", Some(0.0), false),
        ] {
            let number = |text: &str| Value::Number(text.to_owned());
            let accepts = number(expected).accepts(&number(got), tolerance);
            assert_eq!(accepts, is_accepted, "{expected} {got}");
        }
    }
}
