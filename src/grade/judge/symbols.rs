//! Output without its wording: a row of plain letters and values.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::characters::{self, plain_word, words};
use super::names::{Names, touches_a_letter};
use super::numbers;

/// Which of the two sets of rules tells wording from values.
#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// The only values are numbers and names, so a word may have a typo.
    Handout,
    /// In a teacher's own exercise, any word or sign may be the result.
    Own,
}

/// The length from which a name is found within a word. A typed `n` is not the one in `Anna`.
const SHORTEST_NAME_WITHIN_A_WORD: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A letter in lower case, and without its accents.
    Letter(char),
    /// A number, which is compared by value.
    Number,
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
        Kind::Exact | Kind::TouchedName => '_',
    };
    symbols.iter().map(key).collect()
}

/// Reads the expected output and a program's in the same way.
pub struct Alphabet<'a> {
    names: Names<'a>,
    /// The hashes of the typed words, in order. The words themselves would take far more memory.
    typed_words: Vec<u64>,
    /// The punctuation that stands alone in the expected output, and so is a sign in this case.
    lone_marks: BTreeSet<char>,
    pub rules: Rules,
}

impl<'a> Alphabet<'a> {
    pub fn new(input: &'a str, expected: &[u8], rules: Rules) -> Self {
        let mut typed_words = Vec::from_iter(words(input.as_bytes()).map(hash));
        typed_words.sort_unstable();
        Self {
            names: Names::of(input, expected),
            typed_words,
            lone_marks: characters::lone_marks(expected),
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
            Rules::Own => numbers::length_at(text, at),
            // No handout has a number with an exponent, so an `e` there is a letter.
            Rules::Handout => numbers::length_without_exponent(text, at),
        };
        if let Some(length) = number_length {
            return (Some(Kind::Number), length);
        }
        let (character, length) = characters::first(&text[at..]).expect("the text goes on");
        let letter = characters::plain(character);
        if self.rules == Rules::Own {
            if let Some(length) = characters::invisible_length(&text[at..]) {
                return (None, length);
            }
            if let Some(word) = characters::word_at(text, at)
                && self.typed_words.binary_search(&hash(word)).is_ok()
            {
                return (Some(Kind::Exact), word.len());
            }
            if self.is_sign_at(text, at, letter) {
                return (Some(Kind::Exact), length);
            }
        }
        if characters::is_wording(letter) {
            return (None, length);
        }
        (Some(Kind::Letter(letter)), length)
    }

    fn is_sign_at(&self, text: &[u8], at: usize, character: char) -> bool {
        if !characters::is_wording(character) {
            return !character.is_alphabetic();
        }
        characters::is_operator_at(text, at)
            || (self.lone_marks.contains(&character) && !characters::is_in_a_drawn_line(text, at))
    }
}

fn hash(word: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    plain_word(word).hash(&mut hasher);
    hasher.finish()
}
