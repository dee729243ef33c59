//! Output without its wording: a row of plain letters and values.

use std::iter;

use super::characters::{self, plain_word, words};
use super::names::{Names, touches_a_letter};
use super::numbers;
use super::vocabulary::{Rules, Tally};

/// The length from which a name is found within a word. A typed `n` is not the one in `Anna`.
const SHORTEST_NAME_WITHIN_A_WORD: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A letter in lower case, and without its accents.
    Letter(char),
    /// A number, which is compared by value.
    Number,
    /// A value that may be in any letter case.
    Word,
    /// A value that is compared exactly.
    Exact,
    /// A name that a letter touches, so that the letter may be a part of it.
    TouchedName,
}

#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub kind: Kind,
    pub text: &'a [u8],
    pub start: usize,
    /// The space and punctuation before it.
    pub gap: &'a [u8],
}

impl Symbol<'_> {
    pub fn is_value(&self) -> bool {
        !matches!(self.kind, Kind::Letter(_))
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn starts_line(&self) -> bool {
        self.gap.len() == self.start || self.gap.contains(&b'\n')
    }

    /// Where the text that belongs to it starts, with any punctuation that opens its line or word.
    pub fn text_start(&self) -> usize {
        let opening = if self.starts_line() {
            self.gap.rsplit(|&byte| byte == b'\n').next()
        } else {
            let last_space = self.gap.iter().rposition(u8::is_ascii_whitespace);
            last_space.map(|space| &self.gap[space + 1..])
        };
        self.start - opening.unwrap_or_default().len()
    }
}

/// Spells the symbols as a string, in which slips can be counted. A letter stands for itself, a
/// number is `.` and any other value is `_`.
pub fn keys(symbols: &[Symbol]) -> String {
    let key = |symbol: &Symbol| match symbol.kind {
        Kind::Letter(letter) => letter,
        Kind::Number => '.',
        Kind::Word | Kind::Exact | Kind::TouchedName => '_',
    };
    symbols.iter().map(key).collect()
}

/// Spells the symbols as `keys` does, but with each letter as it is written, and with the spaces and
/// punctuation between letters. So `we're` and `were` differ.
pub fn spelling(symbols: &[Symbol]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut follows_a_letter = false;
    for symbol in symbols {
        if symbol.is_value() {
            text.push(b'_');
        } else {
            if follows_a_letter {
                text.extend(symbol.gap);
            }
            text.extend(symbol.text);
        }
        follows_a_letter = !symbol.is_value();
    }
    // The same message may be padded to different widths.
    text.dedup_by(|one, other| *one == b' ' && *other == b' ');
    text
}

/// Reads the expected output and a program's in the same way.
pub struct Alphabet<'a> {
    names: Names<'a>,
    typed_words: Tally,
    pub rules: Rules<'a>,
}

impl<'a> Alphabet<'a> {
    pub fn new(input: &'a str, expected: &[u8], rules: Rules<'a>) -> Self {
        Self {
            names: Names::of(input, expected),
            typed_words: Tally::new(iter::once(words(input.as_bytes()).map(plain_word))),
            rules,
        }
    }

    /// The first symbol from this place on.
    pub fn next_symbol<'t>(&self, text: &'t [u8], from: usize) -> Option<Symbol<'t>> {
        let mut start = from;
        while start < text.len() {
            let (kind, length) = self.piece_at(text, start);
            if let Some(kind) = kind {
                return Some(Symbol {
                    kind,
                    text: &text[start..start + length],
                    start,
                    gap: &text[from..start],
                });
            }
            start += length;
        }
        None
    }

    /// What starts at this place, unless it is only wording, and its length.
    fn piece_at(&self, text: &[u8], at: usize) -> (Option<Kind>, usize) {
        if let Some(length) = self.names.length_at_start(&text[at..]) {
            if !touches_a_letter(text, at..at + length) {
                return (Some(Kind::Exact), length);
            }
            if length >= SHORTEST_NAME_WITHIN_A_WORD {
                return (Some(Kind::TouchedName), length);
            }
        }
        let number_length = match self.rules {
            Rules::Own(_) => numbers::length_at(text, at),
            // No handout has a number with an exponent, so an `e` there is a letter.
            Rules::Handout => numbers::length_without_exponent(text, at),
        };
        if let Some(length) = number_length {
            return (Some(Kind::Number), length);
        }
        if let Some((kind, value)) = self.value_at(text, at) {
            return (Some(kind), value.len());
        }
        let (character, length) = characters::first(&text[at..]).expect("the text goes on");
        let letter = characters::plain(character);
        let is_wording = characters::is_wording(letter);
        let is_sign = (!is_wording && !letter.is_alphabetic()) || characters::is_minus_at(text, at);
        if is_sign && matches!(self.rules, Rules::Own(_)) {
            return (Some(Kind::Exact), length);
        }
        if is_wording {
            return (None, length);
        }
        (Some(Kind::Letter(letter)), length)
    }

    /// The word or the punctuation that starts at this place, if the input may have decided it.
    fn value_at<'t>(&self, text: &'t [u8], at: usize) -> Option<(Kind, &'t [u8])> {
        let Rules::Own(vocabulary) = self.rules else {
            return None;
        };
        if let Some(word) = characters::word_at(text, at) {
            let plain = plain_word(word);
            if self.typed_words.texts_with(&plain) > 0 || vocabulary.is_value_letter(word) {
                return Some((Kind::Exact, word));
            }
            if vocabulary.is_value_word(&plain) {
                return Some((Kind::Word, word));
            }
        }
        let marks = characters::lone_punctuation_at(text, at)?;
        if vocabulary.is_value_punctuation(marks) {
            return Some((Kind::Exact, marks));
        }
        None
    }
}
