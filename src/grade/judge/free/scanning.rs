//! Finds where a word or a number of a text ends.

use std::iter;

use unicode_normalization::char::is_combining_mark;

use super::values::Value;
use crate::grade::judge::numbers;

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
/// From here on, the scripts put no space between a word and a number.
const FIRST_UNSPACED_LETTER: char = '\u{2e80}';

/// The two ways to read `1,234`.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    GroupThousands,
    SeparateNumbers,
}

/// The numbers and the words of the text, in order.
pub fn words_and_numbers(text: &str) -> impl Iterator<Item = Value> {
    let mut at = 0;
    iter::from_fn(move || {
        loop {
            let (start, character) = (at, text[at..].chars().next()?);
            if let Some((number, length)) = number_at(text, at, Commas::GroupThousands) {
                at += length;
                return Some(Value::number(number));
            }
            if character.is_alphabetic() {
                at += word_length_at(text, at);
                return Some(Value::word(&text[start..at]));
            }
            at += character.len_utf8();
        }
    })
}

/// The length of the word at this place. Digits are a part of `log2`, but not of the `x` in `3x4`.
pub fn word_length_at(text: &str, at: usize) -> usize {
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
pub fn number_at(text: &str, at: usize, commas: Commas) -> Option<(String, usize)> {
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
            ("It ISN’T 'prime': 5.", "It ISN'T prime 5"),
            ("Hyva\u{308} 和是11 1e-07", "Hyvä 和是 11 1e-07"),
        ] {
            let found =
                Vec::from_iter(words_and_numbers(text).map(|value| value.text().to_owned()));
            assert_eq!(found.join(" "), expected);
        }
    }
}
