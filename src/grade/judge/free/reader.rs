//! Tells the values of a printed line from its wording.

use std::collections::HashSet;
use std::ops::Range;

use super::keywords::Keywords;
use super::places::Line;
use super::replies::Printed;
use super::scanning::{Commas, number_at, word_length_at};
use super::source::Source;
use super::typed::Typed;
use super::values::{Demand, Value, is_among};

/// A word or a value, and where it stands in its line.
pub struct Token {
    pub value: Value,
    pub span: Range<usize>,
    /// Whether it is a word that is only wording.
    pub is_wording: bool,
}

/// Reads what one program prints in one case.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub keywords: &'a Keywords,
    pub source: &'a Source,
    pub typed: &'a Typed,
    /// The lines that come before the first answer. Like a menu, they hold no keywords.
    pub opening: &'a HashSet<String>,
    /// What the case demands, in the order of `Value::compare`. It is empty for the model.
    pub demanded: &'a [&'a Demand],
    /// Whether words can be values, and whether drawn lines can.
    pub counts_words: bool,
    pub counts_drawings: bool,
}

impl Reader<'_> {
    /// Reads a line of the output with this name. No two outputs share a shape.
    pub fn line(&self, printed: Printed, output: &str) -> Line {
        let text = &printed.text;
        let mut tokens = self.tokens(text);
        if tokens.is_empty() && self.counts_drawings {
            let value = Value::Drawn(text.clone());
            tokens.push(Token {
                value,
                span: 0..text.len(),
                is_wording: false,
            });
        }
        if self.counts_words {
            self.pick_out_computed_words(&mut tokens, text);
        }
        // An output may have half a million lines.
        tokens.shrink_to_fit();
        Line::new(printed, tokens, output)
    }

    fn tokens(&self, text: &str) -> Vec<Token> {
        let no_keywords = Keywords::default();
        let keywords = if self.opening.contains(text) {
            &no_keywords
        } else {
            self.keywords
        };
        let (mut tokens, mut at) = (Vec::new(), 0);
        while let Some(character) = text[at..].chars().next() {
            let (value, length) = if let Some((number, length)) = self.number_at(text, at) {
                (keywords.or_number(number), length)
            } else if let Some(keyword) = keywords.at_start(&text[at..]) {
                keyword
            } else if character.is_alphabetic() && !is_a_times_sign(text, at) {
                let word = self.word_at(text, at);
                (Value::word(word), word.len())
            } else {
                at += character.len_utf8();
                continue;
            };
            let is_wording = matches!(value, Value::Word(_));
            tokens.push(Token {
                value,
                span: at..at + length,
                is_wording,
            });
            at += length;
        }
        tokens
    }

    /// The number at this place. `100,200` is two numbers if the case demands both, and not 100200.
    fn number_at(&self, text: &str, at: usize) -> Option<(Value, usize)> {
        let (number, length) = number_at(text, at, Commas::GroupThousands)?;
        let whole = Value::number(number);
        if text[at..at + length].contains(',') && !self.is_demanded(&whole) {
            let (first, length) = number_at(text, at, Commas::SeparateNumbers)?;
            let (second, _) = number_at(text, at + length + 1, Commas::SeparateNumbers)?;
            let first = Value::number(first);
            if self.is_demanded(&first) && self.is_demanded(&Value::number(second)) {
                return Some((first, length));
            }
        }
        Some((whole, length))
    }

    /// The word at this place. It ends before the number of `EUR88`, unless it is known with its digits.
    fn word_at<'t>(&self, text: &'t str, at: usize) -> &'t str {
        let word = &text[at..at + word_length_at(text, at)];
        let Some(digits) = word.find(|symbol: char| symbol.is_ascii_digit()) else {
            return word;
        };
        let is_computed = self.counts_words && !self.source.has(&word[..digits]);
        if is_computed
            || self.source.has_exactly(word)
            || self.typed.has_word(word)
            || self.is_demanded(&Value::word(word))
        {
            return word;
        }
        &word[..digits]
    }

    /// Makes values of the words that do not come from the program's source.
    fn pick_out_computed_words(&self, tokens: &mut [Token], text: &str) {
        // A typed word may be in the source by chance. It is a value if it continues a computed text.
        let mut may_be_typed = vec![false; tokens.len()];
        for index in 0..tokens.len() {
            let Value::Word(word) = &tokens[index].value else {
                continue;
            };
            let is_typed = self.typed.has_word(word);
            let is_in_the_source =
                self.source.has_exactly(word) || (!is_typed && self.source.has(word));
            let is_a_truth_value =
                word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false");
            let is_demanded = self.is_demanded(&tokens[index].value);
            if !is_in_the_source && !is_a_truth_value {
                tokens[index].is_wording = false;
            } else if (is_typed || is_demanded) && !is_beside_its_word(tokens, index, self.source) {
                may_be_typed[index] = true;
                tokens[index].is_wording = !is_demanded;
            }
        }
        let forwards = (1..tokens.len()).map(|index| (index - 1, index));
        let backwards = (1..tokens.len()).rev().map(|index| (index, index - 1));
        for (known, next) in forwards.chain(backwards) {
            let gap = &text[tokens[known.min(next)].span.end..tokens[known.max(next)].span.start];
            let is_computed =
                !tokens[known].is_wording && matches!(tokens[known].value, Value::Word(_));
            if may_be_typed[next] && is_computed && !gap.contains(':') {
                tokens[next].is_wording = false;
            }
        }
    }

    fn is_demanded(&self, value: &Value) -> bool {
        is_among(self.demanded, value, Demand::accepts)
    }
}

/// Whether an `x` stands at this place between two numbers.
fn is_a_times_sign(text: &str, at: usize) -> bool {
    let is_a_digit = |symbol: char| symbol.is_ascii_digit();
    let after = text[at..].strip_prefix("x ");
    after.is_some_and(|after| after.starts_with(is_a_digit))
        && text[..at].trim_end().ends_with(is_a_digit)
}

/// Whether the source has this token beside the word that is printed before it, or the one after it.
pub fn is_beside_its_word(tokens: &[Token], index: usize, source: &Source) -> bool {
    let is_a_word = |token: &&Token| matches!(token.value, Value::Word(_) | Value::Keyword(_));
    let value = &tokens[index].value;
    let (before, after) = (tokens[..index].last(), tokens.get(index + 1));
    before
        .filter(is_a_word)
        .is_some_and(|word| source.has_together(&word.value, value))
        || after
            .filter(is_a_word)
            .is_some_and(|word| source.has_together(value, &word.value))
}
