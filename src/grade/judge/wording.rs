//! Tells wording from logic. Output is right but for wording if it says each expected message in
//! turn, with the same values and the same letters. A handout's letters may be two slips away.

use std::iter;
use std::ops::Range;

use super::numbers;
use super::symbols::{Alphabet, Kind, Rules, Symbol, keys};

const MAX_SLIPS_PER_MESSAGE: usize = 2;
/// How many letters a message needs for each slip, so that `no` is not a slip for `on`, nor `Poor`
/// for `Good`.
const LETTERS_PER_SLIP: usize = 3;
/// The most symbols in a message. Counting slips takes quadratic time, and no sentence has this
/// many.
const LONGEST_MESSAGE: usize = 400;

/// A line, or the part of one up to the `:`, `?` or `>` of a prompt. It is never empty.
pub struct Message<'a> {
    symbols: Vec<Symbol<'a>>,
    pub keys: String,
    /// Whether it is a piece of something longer than any sentence.
    is_cut: bool,
    text: &'a [u8],
    /// Where its text is, with the space and punctuation up to the next message.
    pub span: Range<usize>,
}

impl Message<'_> {
    fn allowed_slips(&self, rules: Rules) -> usize {
        if self.is_cut || rules == Rules::Own {
            return 0;
        }
        let is_letter =
            |symbol: &&Symbol| matches!(symbol.kind, Kind::Letter(key) if key.is_alphabetic());
        let letters = self.symbols.iter().filter(is_letter).count();
        MAX_SLIPS_PER_MESSAGE.min(letters / LETTERS_PER_SLIP)
    }
}

/// One way to read a message in the output.
#[derive(Clone, Copy)]
pub struct Match {
    pub slips: usize,
    /// Where its last symbol ends.
    pub end: usize,
    pub ends_its_line: bool,
}

pub struct Matcher<'a> {
    pub alphabet: Alphabet<'a>,
    /// How far a number may be from an expected one that has decimals.
    pub tolerance: f64,
    /// Whether a message that ends its line must end it in the output too.
    pub keeps_lines_apart: bool,
}

impl Matcher<'_> {
    /// Where the message ends, if it is said anywhere from this place on.
    pub fn find(&self, message: &Message, text: &[u8], mut from: usize) -> Option<usize> {
        loop {
            if let Some(found) = self.matches(message, text, from).first() {
                return Some(found.end);
            }
            // A message starts where a word does.
            let mut later = self.symbols(text, from).skip(1);
            let word = later.find(|symbol| !symbol.gap.is_empty())?;
            from = word.start - word.gap.len();
        }
    }

    pub fn messages<'t>(&self, text: &'t [u8], from: usize) -> impl Iterator<Item = Message<'t>> {
        let mut rest = self.symbols(text, from).peekable();
        let mut follows_a_cut = false;
        iter::from_fn(move || {
            let first = rest.next()?;
            let mut symbols = vec![first];
            while symbols.len() < LONGEST_MESSAGE
                && let Some(next) = rest.next_if(|next| goes_on(&symbols, next))
            {
                symbols.push(next);
            }
            let is_cut_here = rest.peek().is_some_and(|next| goes_on(&symbols, next));
            let is_cut = follows_a_cut || is_cut_here;
            follows_a_cut = is_cut_here;
            let span = first.text_start()..rest.peek().map_or(text.len(), Symbol::text_start);
            Some(Message {
                keys: keys(&symbols),
                text: &text[span.clone()],
                symbols,
                is_cut,
                span,
            })
        })
    }

    fn symbols<'t>(&self, text: &'t [u8], from: usize) -> impl Iterator<Item = Symbol<'t>> {
        let first = self.alphabet.next_symbol(text, from);
        iter::successors(first, |last| self.alphabet.next_symbol(text, last.end()))
    }

    /// The ways to read the message at this place, within one line. The fewest slips come first.
    pub fn matches(&self, message: &Message, got: &[u8], at: usize) -> Vec<Match> {
        let length = message.symbols.len();
        let allowed = message.allowed_slips(self.alphabet.rules);
        let mut line: Vec<Symbol> = Vec::new();
        for symbol in self.symbols(got, at).take(length + allowed + 1) {
            if !line.is_empty() && symbol.starts_line() {
                break;
            }
            line.push(symbol);
        }
        let match_of = |length: usize| {
            Some(Match {
                slips: self.slips(message, line.get(..length)?)?,
                end: line[length - 1].end(),
                ends_its_line: length == line.len(),
            })
        };
        // An exact line need not be read in any other way.
        if let Some(exact) = match_of(length)
            && exact.slips == 0
            && exact.ends_its_line
        {
            return vec![exact];
        }
        let mut matches: Vec<Match> = (length - allowed..=length + allowed)
            .filter_map(match_of)
            .collect();
        if self.keeps_lines_apart && message.text.contains(&b'\n') {
            matches.retain(|found| found.ends_its_line);
        }
        matches.sort_by_key(|found| found.slips);
        matches
    }

    /// The number of slips, if `said` is the message with no more than are allowed.
    fn slips(&self, message: &Message, said: &[Symbol]) -> Option<usize> {
        if !self.has_same_values(&message.symbols, said) {
            return None;
        }
        let said_keys = keys(said);
        if said_keys == message.keys {
            return Some(0);
        }
        let allowed = message.allowed_slips(self.alphabet.rules);
        if allowed == 0 || said.iter().any(|symbol| symbol.kind == Kind::TouchedName) {
            return None;
        }
        let slips = strsim::osa_distance(&message.keys, &said_keys);
        if slips > allowed {
            return None;
        }
        Some(slips)
    }

    fn has_same_values(&self, expected: &[Symbol], said: &[Symbol]) -> bool {
        let mut said_values = said.iter().filter(|symbol| symbol.is_value());
        for expected in expected.iter().filter(|symbol| symbol.is_value()) {
            let Some(said) = said_values.next() else {
                return false;
            };
            let is_same = match (expected.kind, said.kind) {
                (Kind::Number, Kind::Number) if self.alphabet.rules == Rules::Own => {
                    numbers::is_same_with_zeros(expected.text, said.text, self.tolerance)
                }
                (Kind::Number, Kind::Number) => {
                    numbers::has_same_value(expected.text, said.text, self.tolerance)
                }
                _ => expected.text == said.text,
            };
            if !is_same {
                return false;
            }
        }
        said_values.next().is_none()
    }
}

/// Whether the next symbol belongs to the same message as these.
fn goes_on(symbols: &[Symbol], next: &Symbol) -> bool {
    let ends_a_prompt = symbols.last().is_some_and(|last| last.text == b">");
    !ends_a_prompt && !next.gap.iter().any(|byte| b"\n:?".contains(byte))
}

#[cfg(test)]
mod tests;
