//! Tells from all of an exercise's expected outputs which words are values, and not wording.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{iter, mem};

use super::characters::{plain_word, runs_of_signs, tokens, words};

/// Which of the two sets of rules tells wording from values.
#[derive(Clone, Copy)]
pub enum Rules<'a> {
    /// The only values are numbers and names.
    Handout,
    /// In a teacher's own exercise, any word or sign may be a value too.
    Own(&'a Vocabulary),
}

/// The words and messages of an exercise's expected outputs.
pub struct Vocabulary {
    different_outputs: usize,
    /// The words and the lone punctuation, just as they are written.
    spellings: Tally,
    /// The words in lower case, and without accents.
    plain_words: Tally,
    /// The plain words that only one output has in some spelling.
    value_words: Tally,
    /// The runs of lines that hold only signs.
    runs_of_signs: Tally,
    /// Every message, both by its keys and as it is spelt. `wording::learn` fills it in.
    pub(super) messages: Tally,
}

impl Vocabulary {
    pub(super) fn new<'a>(outputs: impl Iterator<Item = &'a [u8]>) -> Self {
        let different: HashSet<&[u8]> = outputs.collect();
        let spellings = Tally::new(different.iter().map(|output| tokens(output)));
        let all_words = different.iter().flat_map(|output| words(output));
        let values = all_words.filter(|word| spellings.texts_with(word) == 1);
        let runs = |text: &'a [u8]| runs_of_signs(text).into_iter().map(|run| &text[run]);
        Self {
            different_outputs: different.len(),
            value_words: Tally::new(iter::once(values.map(plain_word))),
            spellings,
            runs_of_signs: Tally::new(different.iter().copied().map(runs)),
            messages: Tally::default(),
            plain_words: Tally::new(different.iter().map(|output| words(output).map(plain_word))),
        }
    }

    /// Whether the word must be exact but for its letter case. One that only one output has
    /// depends on the input.
    pub fn is_value_word(&self, plain_word: &str) -> bool {
        !is_one_letter(plain_word) && self.value_words.texts_with(plain_word) > 0
    }

    /// Whether it is one of the exercise's words of one letter, which have no slip to forgive.
    pub fn is_value_letter(&self, word: &[u8]) -> bool {
        is_one_letter(&plain_word(word)) && self.spellings.texts_with(word) > 0
    }

    /// Whether punctuation that stands alone must be exact. The `-` of `3 - 2` must, but not the
    /// `=` of a `Sum = 5` that every case prints.
    pub fn is_value_punctuation(&self, marks: &[u8]) -> bool {
        let outputs = self.spellings.texts_with(marks);
        outputs == 1 || (outputs > 0 && outputs < self.different_outputs)
    }

    /// Whether these lines of signs are the same in every case, as a banner is.
    pub fn is_in_every_output(&self, run: &[u8]) -> bool {
        self.runs_of_signs.texts_with(run) == self.different_outputs
    }

    /// Whether `said` has a word more than is expected, or another of the exercise's words.
    pub fn has_another_word(&self, said: &[u8], expected: &[u8]) -> bool {
        let expected: Vec<String> = words(expected).map(plain_word).collect();
        let said: Vec<String> = words(said).map(plain_word).collect();
        let is_another = |word: &String| {
            !expected.contains(word)
                && !is_one_letter(word)
                && self.plain_words.texts_with(word) > 0
        };
        said.len() > expected.len() || said.iter().any(is_another)
    }
}

fn is_one_letter(plain_word: &str) -> bool {
    plain_word.chars().count() == 1
}

/// Counts the texts that hold each word. Only hashes are kept, in order, to spare memory.
#[derive(Default)]
pub struct Tally(Vec<u64>);

impl Tally {
    pub fn new(texts: impl Iterator<Item = impl Iterator<Item = impl Hash>>) -> Self {
        let mut all = Vec::new();
        for words in texts {
            let mut hashes: Vec<u64> = words.map(hash).collect();
            hashes.sort_unstable();
            hashes.dedup();
            // The shorter list is the one that is copied.
            if hashes.len() > all.len() {
                mem::swap(&mut all, &mut hashes);
            }
            all.extend(hashes);
        }
        all.sort_unstable();
        Self(all)
    }

    pub fn texts_with(&self, word: impl Hash) -> usize {
        let wanted = hash(word);
        let first = self.0.partition_point(|&hash| hash < wanted);
        self.0.partition_point(|&hash| hash <= wanted) - first
    }
}

fn hash(word: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    word.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(outputs: &[&str]) -> Vocabulary {
        Vocabulary::new(outputs.iter().map(|output| output.as_bytes()))
    }

    #[test]
    fn a_word_is_a_value_if_one_output_alone_has_it_or_it_has_one_letter() {
        let vocabulary = of(&["Move a is legal, legal", "Move a is illegal"]);
        for word in ["legal", "illegal"] {
            assert!(vocabulary.is_value_word(word), "{word}");
        }
        for word in ["move", "is", "unseen"] {
            assert!(!vocabulary.is_value_word(word), "{word}");
        }
        for (word, is_value) in [("a", true), ("A", false), ("b", false), ("is", false)] {
            assert_eq!(
                vocabulary.is_value_letter(word.as_bytes()),
                is_value,
                "{word}"
            );
        }
    }

    #[test]
    fn cases_with_the_same_output_count_as_one() {
        assert!(of(&["Sum is 5", "Sum is 5"]).is_value_word("sum"));
        assert!(!of(&["Sum is 5", "Sum is 6"]).is_value_word("sum"));
    }

    #[test]
    fn lone_punctuation_is_a_value_unless_every_output_has_it() {
        let vocabulary = of(&["3 - 2 = 1", "4 - 2 = 2", "4 / 2 = 2!"]);
        for (marks, is_value) in [("-", true), ("/", true), ("=", false), ("!", false)] {
            assert_eq!(
                vocabulary.is_value_punctuation(marks.as_bytes()),
                is_value,
                "{marks}"
            );
        }
        assert!(of(&["3 = 3"]).is_value_punctuation(b"="));
    }

    #[test]
    fn a_typo_may_not_add_a_word_or_make_another_of_the_exercises() {
        let vocabulary = of(&["It is an even number", "It is a seven"]);
        for (said, is_another) in [
            ("an evn number", false),
            ("a EVEN number", false),
            ("an seven number", true),
            ("an even x number", true),
        ] {
            let found = vocabulary.has_another_word(said.as_bytes(), b"an even number");
            assert_eq!(found, is_another, "{said}");
        }
    }
}
