//! The words that the teacher has named as results.

use std::cmp::Reverse;

use unicode_normalization::char::is_combining_mark;

use super::scanning::{Commas, number_at};
use super::values::Value;
use crate::grade::judge::characters::plain;

/// Every spelling, the longest first.
#[derive(Default)]
pub struct Keywords(Vec<Spelling>);

struct Spelling {
    /// The first spelling of its keyword, which stands for them all.
    keyword: String,
    form: Form,
}

enum Form {
    Number(Value),
    /// A capital and perhaps a sign, such as `A+`. In any other letter case, it would be an article.
    Grade(String),
    /// Words or signs, in lower case and without accents.
    Text(String),
}

impl Keywords {
    /// Reads the teacher's list, in which `|` stands between the spellings of one keyword.
    pub fn new(list: &[String]) -> Self {
        let mut all = Vec::new();
        for entry in list {
            let spellings = Vec::from_iter(
                entry
                    .split('|')
                    .map(str::trim)
                    .filter(|one| !one.is_empty()),
            );
            for spelling in &spellings {
                let keyword = spellings[0].to_owned();
                all.push((
                    spelling.len(),
                    Spelling {
                        keyword,
                        form: Form::of(spelling),
                    },
                ));
            }
        }
        all.sort_by_key(|(length, _)| Reverse(*length));
        Self(all.into_iter().map(|(_, spelling)| spelling).collect())
    }

    /// The keyword that the text starts with, and its length there.
    pub fn at_start(&self, text: &str) -> Option<(Value, usize)> {
        self.0.iter().find_map(|spelling| {
            let length = match &spelling.form {
                Form::Number(_) => None,
                Form::Grade(grade) => length_of_grade(grade, text),
                Form::Text(words) => length_of_text(words, text),
            };
            Some((Value::Keyword(spelling.keyword.clone()), length?))
        })
    }

    /// The keyword that this number is, or else the number.
    pub fn or_number(&self, number: Value) -> Value {
        for spelling in &self.0 {
            if matches!(&spelling.form, Form::Number(own) if *own == number) {
                return Value::Keyword(spelling.keyword.clone());
            }
        }
        number
    }
}

impl Form {
    fn of(spelling: &str) -> Self {
        if let Some((number, length)) = number_at(spelling, 0, Commas::GroupThousands)
            && length == spelling.len()
        {
            return Self::Number(Value::number(number));
        }
        if matches!(
            spelling.as_bytes(),
            [b'A'..=b'Z'] | [b'A'..=b'Z', b'+' | b'-']
        ) {
            return Self::Grade(spelling.to_owned());
        }
        let words = Vec::from_iter(spelling.split_whitespace()).join(" ");
        let letters = words.chars().filter(|&letter| !is_combining_mark(letter));
        Self::Text(letters.map(folded).collect())
    }
}

fn length_of_grade(grade: &str, text: &str) -> Option<usize> {
    let rest = text.strip_prefix(grade)?;
    if goes_on(rest) || rest.starts_with(|next: char| next.is_ascii_digit() || "+-".contains(next))
    {
        return None;
    }
    Some(grade.len())
}

fn length_of_text(words: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for due in words.chars() {
        rest = rest.strip_prefix(|next| folded(next) == due)?;
        rest =
            rest.trim_start_matches(|next| is_combining_mark(next) || (due == ' ' && next == ' '));
    }
    if words.ends_with(char::is_alphabetic) && goes_on(rest) {
        return None;
    }
    Some(text.len() - rest.len())
}

/// Whether the word before this text is not over yet.
fn goes_on(rest: &str) -> bool {
    let rest = rest.strip_prefix(['\'', '’']).unwrap_or(rest);
    rest.starts_with(char::is_alphabetic)
}

fn folded(character: char) -> char {
    if character == '’' {
        '\''
    } else {
        plain(character)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_is_a_whole_word_in_any_spelling() {
        let list = ["not|isn't", "hyvä", "A", "A+", "too low", "<"].map(String::from);
        let keywords = Keywords::new(&list);
        for (text, expected) in [
            ("NOT prime", Some("not")),
            ("isn’t.", Some("not")),
            ("nothing", None),
            ("Hyva\u{308}!", Some("hyvä")),
            ("HYVA", Some("hyvä")),
            ("A.", Some("A")),
            ("A+ it is", Some("A+")),
            ("A-", None),
            ("a B", None),
            ("Too  low", Some("too low")),
            ("<5", Some("<")),
        ] {
            let found = keywords.at_start(text);
            assert_eq!(
                found.as_ref().map(|(value, _)| value.text()),
                expected,
                "{text}"
            );
        }
    }
}
