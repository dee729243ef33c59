//! The words and numbers that are written into a program, as against those that it computes.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::scanning::words_and_numbers;
use super::values::Value;

/// The length from which a word is still known in another letter case or with an ending.
const SHORTEST_STEM: usize = 3;

#[derive(Default)]
pub struct Source {
    words: HashSet<String>,
    /// Each word and number by its key.
    keys: HashSet<String>,
    /// The keys of each two that stand next to each other.
    neighbours: HashSet<(String, String)>,
    /// The keys of the numbers that follow a name in capitals, as in `LIMIT = 100`.
    constants: HashSet<String>,
}

impl Source {
    pub fn new(text: &str) -> Self {
        // An escape, a colour or a format of `printf` would otherwise join the word after it.
        static GLUE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\\[ntr]|\[[0-9;]+m|%[-+0-9.]*l?l?[dfgisun]|: (?:int|float)\b").unwrap()
        });
        // Two that a quotation mark parts are not printed side by side, as in `n == 1 ? " point"`.
        static QUOTES: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""|\B'|'\B"#).unwrap());
        let text = text.replace("\\'", "'");
        let mut source = Self::default();
        for version in [&text, &*GLUE.replace_all(&text, " ")] {
            for piece in QUOTES.split(version) {
                let mut previous: Option<Value> = None;
                for value in words_and_numbers(piece) {
                    source.add(&value, previous.as_ref());
                    previous = Some(value);
                }
            }
        }
        source
    }

    fn add(&mut self, value: &Value, previous: Option<&Value>) {
        self.keys.insert(key(value));
        if let Some(previous) = previous {
            self.neighbours.insert((key(previous), key(value)));
        }
        match (previous, value) {
            (_, Value::Word(word)) => {
                self.words.insert(word.clone());
            }
            (Some(Value::Word(name)), _)
                if name.len() >= SHORTEST_STEM && !name.contains(char::is_lowercase) =>
            {
                self.constants.insert(key(value));
            }
            _ => {}
        }
    }

    pub fn has_exactly(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Whether it has the word, perhaps in another letter case, or in two parts as `year` and `s`.
    pub fn has(&self, word: &str) -> bool {
        if self.has_exactly(word) {
            return true;
        }
        let word = word.to_lowercase();
        let mut splits = word
            .char_indices()
            .map(|(at, _)| at)
            .chain([word.len()])
            .skip(SHORTEST_STEM)
            .take(30);
        splits.any(|at| {
            self.keys.contains(&word[..at]) && (at == word.len() || self.keys.contains(&word[at..]))
        })
    }

    pub fn has_number(&self, number: &Value) -> bool {
        self.keys.contains(&key(number))
    }

    pub fn has_constant(&self, number: &Value) -> bool {
        self.constants.contains(&key(number))
    }

    pub fn has_together(&self, first: &Value, second: &Value) -> bool {
        self.neighbours.contains(&(key(first), key(second)))
    }
}

/// A word in lower case, or a number by its amount.
fn key(value: &Value) -> String {
    match value {
        Value::Number(_, amount) => amount.to_string(),
        _ => value.text().to_lowercase(),
    }
}
