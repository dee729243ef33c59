//! Output without its wording: a row of plain letters, numbers and names.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::dialogue::lines::decode;

/// The keys of values. No letter has them, since they are punctuation.
const NUMBER: char = '.';
const NAME: char = '_';
/// Other signs, such as `<` and `*`, can carry a meaning, and count as letters.
const PUNCTUATION: &str = ".,:;!?'\"`´‘’“”()[]{}-–—_/=…";

pub struct Symbol<'a> {
    /// A letter in lower case without its accents, or what kind of value this is.
    pub key: char,
    pub text: &'a [u8],
    pub at: usize,
    /// The line that holds it.
    pub line: Range<usize>,
    /// A name that a letter touches, which may then be a part of it.
    pub is_touched: bool,
}

impl Symbol<'_> {
    pub fn is_value(&self) -> bool {
        self.key == NUMBER || self.key == NAME
    }

    /// `tolerance` applies where this, the expected number, has decimals.
    pub fn has_value_of(&self, got: &Self, tolerance: f64) -> bool {
        if self.key != got.key || self.key == NAME {
            return self.text == got.text;
        }
        let [expected, got] = [self, got].map(|number| decode(number.text).replace('−', "-"));
        // Floats cannot tell long whole numbers apart.
        if !expected.contains('.') && !got.contains('.') {
            return signed_digits(&expected) == signed_digits(&got);
        }
        let tolerance = if expected.contains('.') {
            tolerance
        } else {
            0.0
        };
        let both = expected.parse::<f64>().ok().zip(got.parse::<f64>().ok());
        both.is_some_and(|(expected, got)| {
            (expected - got).abs() <= tolerance + expected.abs() * 1e-12
        })
    }
}

fn signed_digits(whole: &str) -> (bool, &str) {
    (whole.starts_with('-'), whole.trim_start_matches(['-', '0']))
}

pub fn keys(symbols: &[Symbol]) -> String {
    symbols.iter().map(|symbol| symbol.key).collect()
}

/// The answers with a letter that the output repeats as words, the longest first.
pub fn names<'a>(answers: &'a [String], output: &[u8]) -> Vec<&'a str> {
    let output = decode(output);
    let mut names: Vec<&str> = answers.iter().map(|answer| answer.trim()).collect();
    names.retain(|name| name.contains(char::is_alphabetic));
    names.sort_by_key(|&name| (usize::MAX - name.len(), name));
    names.dedup();
    names.retain(|name| {
        let mut places = output.match_indices(name);
        places.any(|(at, _)| !is_touched(output.as_bytes(), at..at + name.len()))
    });
    names
}

fn is_touched(text: &[u8], span: Range<usize>) -> bool {
    let neighbours = [text[..span.start].last(), text.get(span.end)];
    neighbours
        .into_iter()
        .flatten()
        .any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

pub fn symbols<'a>(text: &'a [u8], names: &[&str]) -> impl Iterator<Item = Symbol<'a>> {
    let (mut at, mut line) = (0, 0..0);
    std::iter::from_fn(move || {
        while at < text.len() {
            if at == line.end {
                let length = text[at..].iter().position(|&byte| byte == b'\n');
                line = at..length.map_or(text.len(), |length| at + length + 1);
            }
            let (key, length) = first_symbol(text, at, names);
            let span = at..at + length;
            at = span.end;
            if let Some(key) = key {
                return Some(Symbol {
                    key,
                    text: &text[span.clone()],
                    at: span.start,
                    line: line.clone(),
                    is_touched: key == NAME && is_touched(text, span),
                });
            }
        }
        None
    })
}

/// The key of what starts at `at`, unless it is only wording, and its length.
fn first_symbol(text: &[u8], at: usize, names: &[&str]) -> (Option<char>, usize) {
    let (before, rest) = text.split_at(at);
    if let Some(name) = names.iter().find(|name| rest.starts_with(name.as_bytes())) {
        return (Some(NAME), name.len());
    }
    if let Some(length) = number_length(before.last().copied(), rest) {
        return (Some(NUMBER), length);
    }
    let length = (1..=rest.len().min(4)).find(|&length| str::from_utf8(&rest[..length]).is_ok());
    let length = length.unwrap_or(1);
    let letter = decode(&rest[..length])
        .nfd()
        .flat_map(char::to_lowercase)
        .next();
    (letter.filter(|&letter| !is_wording(letter)), length)
}

fn is_wording(character: char) -> bool {
    character.is_whitespace() || PUNCTUATION.contains(character) || is_combining_mark(character)
}

/// A minus is a sign unless it follows a digit, as in `1-9`. `.5` is a number after a space.
fn number_length(previous: Option<u8>, text: &[u8]) -> Option<usize> {
    let sign = ["-", "−"]
        .into_iter()
        .find(|sign| text.starts_with(sign.as_bytes()));
    let sign = sign.filter(|_| !previous.is_some_and(|byte| byte.is_ascii_digit()));
    let whole_start = sign.map_or(0, str::len);
    let whole_end = whole_start + digit_count(&text[whole_start..]);
    let decimals = text[whole_end..].strip_prefix(b".").map_or(0, digit_count);
    let has_whole = whole_end > whole_start;
    match decimals {
        0 => has_whole.then_some(whole_end),
        _ => (has_whole || previous.is_none_or(|byte| byte.is_ascii_whitespace()))
            .then_some(whole_end + 1 + decimals),
    }
}

fn digit_count(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}
