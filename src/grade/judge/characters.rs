//! Characters and words, in output that may be UTF-8 or Windows-1252.

use std::collections::BTreeSet;
use std::iter;
use std::ops::Range;

use bstr::ByteSlice;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::dialogue::lines::decode;
use crate::grade::escape::is_invisible;

/// The marks that are only wording. Other signs, such as `<` and `*`, can carry a meaning.
const PUNCTUATION: &str = ".,:;!?'\"`´‘’“”()[]{}-–—_/=…";

/// The character that the text starts with, and its length in bytes.
pub fn first(text: &[u8]) -> Option<(char, usize)> {
    match bstr::decode_utf8(text) {
        (Some(character), length) => Some((character, length)),
        (None, _) => Some((decode(text.get(..1)?).chars().next()?, 1)),
    }
}

/// The character in lower case, and without its accents.
pub fn plain(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_lowercase();
    }
    let mut parts = iter::once(character).nfd().flat_map(char::to_lowercase);
    parts.next().unwrap_or(character)
}

pub fn is_wording(character: char) -> bool {
    character.is_whitespace() || is_punctuation(character) || is_combining_mark(character)
}

fn is_punctuation(character: char) -> bool {
    PUNCTUATION.contains(character)
}

pub fn has_letter(text: &[u8]) -> bool {
    decode(text).contains(char::is_alphabetic)
}

pub fn has_letter_or_digit(text: &[u8]) -> bool {
    decode(text).contains(char::is_alphanumeric)
}

pub fn is_row_of_signs(line: &[u8]) -> bool {
    !line.trim_ascii().is_empty() && !has_letter_or_digit(line)
}

/// The runs of neighbouring lines that hold only signs, even if a run is one line.
pub fn runs_of_signs(text: &[u8]) -> Vec<Range<usize>> {
    let (mut runs, mut start): (Vec<Range<usize>>, usize) = (Vec::new(), 0);
    for line in text.lines_with_terminator() {
        let end = start + line.len();
        match runs.last_mut() {
            _ if !is_row_of_signs(line) => {}
            Some(run) if run.end == start => run.end = end,
            _ => runs.push(start..end),
        }
        start = end;
    }
    runs
}

fn is_in_a_word(character: char) -> bool {
    character.is_alphabetic() || is_combining_mark(character)
}

/// The word's letters in lower case, and without their accents.
pub fn plain_word(word: &[u8]) -> String {
    let word = decode(word);
    let letters = word
        .chars()
        .filter(|&character| !is_combining_mark(character));
    letters.map(plain).collect()
}

/// The runs of letters.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    character_starts(text).filter_map(|at| word_at(text, at))
}

/// The marks that stand alone between spaces, as the `-` of `3 - 2` does. A drawn line is left out.
pub fn lone_marks(text: &[u8]) -> BTreeSet<char> {
    let mut marks = BTreeSet::new();
    for field in text.split(u8::is_ascii_whitespace) {
        if run_at(field, 0, is_punctuation).len() == field.len() && !is_in_a_drawn_line(field, 0) {
            marks.extend(decode(field).chars());
        }
    }
    // These two are the punctuation of a label, however they are spaced.
    marks.remove(&':');
    marks.remove(&'=');
    marks
}

/// Whether the mark at this place is one of several alike, as in `-----` and `...`.
pub fn is_in_a_drawn_line(text: &[u8], at: usize) -> bool {
    let mark = text.get(at);
    matches!(mark, Some(b'-' | b'=' | b'_' | b'.'))
        && (text[..at].last() == mark || text.get(at + 1) == mark)
}

/// Whether the mark at this place is a sign of arithmetic, and not the punctuation of a sentence.
pub fn is_operator_at(text: &[u8], at: usize) -> bool {
    match text[at] {
        b'/' => true,
        b'=' => matches!(text[..at].last(), Some(b'!' | b'<' | b'>')),
        _ => is_minus_at(text, at),
    }
}

/// The length of the invisible character or the colour code that the text starts with.
pub fn invisible_length(text: &[u8]) -> Option<usize> {
    if let Some(code) = text.strip_prefix(b"\x1b[") {
        let settings = code.iter().take_while(|byte| matches!(byte, b'0'..=b'?'));
        return Some(text.len().min(settings.count() + 3));
    }
    let (character, length) = first(text)?;
    if !character.is_alphabetic() && is_invisible(character) {
        return Some(length);
    }
    None
}

/// Whether a hyphen at this place is a minus, as in `-$5` and `B-`: it touches text on one side only.
fn is_minus_at(text: &[u8], at: usize) -> bool {
    let (Some(('-' | '–', length)), before) = (first(&text[at..]), last(&text[..at])) else {
        return false;
    };
    let after = first(&text[at + length..]).map(|(character, _)| character);
    let is_text = |side: Option<char>| side.is_some_and(|character| !is_wording(character));
    // Several make a drawn line, and one before `>` an arrow.
    is_text(before) != is_text(after) && before != Some('-') && !matches!(after, Some('-' | '>'))
}

fn character_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    iter::successors(Some(0), |&at| Some(at + first(&text[at..])?.1))
}

/// The word that starts at this place, if one does. The `s` of `it's` is no word.
pub fn word_at(text: &[u8], at: usize) -> Option<&[u8]> {
    let before = &text[..at];
    let before_apostrophe = before
        .strip_suffix(b"'")
        .or(before.strip_suffix("’".as_bytes()));
    if last(before_apostrophe.unwrap_or(before)).is_some_and(is_in_a_word) {
        return None;
    }
    let word = run_at(text, at, is_in_a_word);
    if word.is_empty() { None } else { Some(word) }
}

fn run_at(text: &[u8], at: usize, belongs: impl Fn(char) -> bool) -> &[u8] {
    let mut end = at;
    while let Some((character, length)) = first(&text[end..])
        && belongs(character)
    {
        end += length;
    }
    &text[at..end]
}

fn last(text: &[u8]) -> Option<char> {
    let (character, length) = bstr::decode_last_utf8(text);
    character.or_else(|| decode(&text[text.len() - length..]).chars().next_back())
}
