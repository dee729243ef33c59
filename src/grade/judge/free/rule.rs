//! Which values are results, as the model's runs on all the cases show.

use std::collections::{HashMap, HashSet};

use super::replies::{Replies, plain_text};
use super::values::{Commas, Value, values};
use crate::grade::dialogue::Dialogue;
use crate::grade::reading::is_text;

/// One case as the model has it.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub dialogue: &'a Dialogue,
    pub arguments: &'a [String],
    /// Whether the last of the dialogue's files is stderr, and its exit status counts.
    pub checks_errors: bool,
}

pub struct FreeWording {
    keywords: HashSet<Value>,
    /// Whether a program may repeat what was typed. It may not where the results are typed ones.
    pub forgives_echoes: bool,
    pub tolerance: Option<f64>,
}

impl Example<'_> {
    pub fn replies(&self) -> Replies {
        let turns = self.dialogue.turns.clone().unwrap_or_default();
        Replies::of(&self.dialogue.output, &turns)
    }

    /// The values of the input and the arguments, in their plain forms.
    pub fn typed(&self) -> HashSet<Value> {
        let mut typed = HashSet::new();
        for text in self.arguments.iter().chain([&self.dialogue.input]) {
            for commas in [Commas::GroupThousands, Commas::SeparateNumbers] {
                typed.extend(values(text, commas).map(|(_, value)| value.in_plain_form()));
            }
        }
        typed
    }

    /// Each reply, and then each checked text of the first so many.
    fn texts(&self, files: usize) -> Vec<String> {
        let replies = self.replies();
        let mut texts = Vec::from_iter(replies.numbered().map(|(_, reply)| reply.text.clone()));
        for file in self.dialogue.files.iter().take(files).flatten() {
            if is_text(file) {
                texts.push(plain_text(file));
            }
        }
        texts
    }

    /// The words of the replies and the checked files. An error message is the student's to word.
    fn words(&self) -> HashSet<Value> {
        let files = self.dialogue.files.len() - usize::from(self.checks_errors);
        let mut words = HashSet::new();
        for text in self.texts(files) {
            words.extend(words_of(&text));
        }
        words
    }

    fn is_an_error(&self) -> bool {
        self.checks_errors && self.dialogue.exit_status != 0
    }
}

impl FreeWording {
    pub fn new(examples: &[Example], keywords: Option<&[String]>, tolerance: Option<f64>) -> Self {
        let mut rule = Self {
            keywords: match keywords {
                Some(keywords) => words_of(&keywords.join(" ")).collect(),
                None => varying_words(examples),
            },
            forgives_echoes: false,
            tolerance,
        };
        rule.forgives_echoes = examples.iter().any(|example| {
            let typed = example.typed();
            let results = rule.all_results(example);
            results.iter().any(|result| !typed.contains(result))
        });
        rule
    }

    pub fn keywords(&self) -> Vec<String> {
        let mut words = Vec::from_iter(self.keywords.iter().map(|word| word.text().to_owned()));
        words.sort();
        words
    }

    /// The numbers and the keywords of the text, each with the place where it starts.
    pub fn results(&self, text: &str, commas: Commas) -> Vec<(usize, Value)> {
        let is_a_result = |value: &Value| match value {
            Value::Number(_) => true,
            Value::Word(_) => self.keywords.contains(value),
        };
        let all = values(text, commas);
        all.filter(|(_, value)| is_a_result(value)).collect()
    }

    /// The results that this text of the model's demands.
    pub fn demanded(&self, text: &str) -> Vec<Value> {
        let results = self.results(text, Commas::GroupThousands);
        results.into_iter().map(|(_, value)| value).collect()
    }

    /// The results that the case demands, in a list for each text that has any.
    pub fn demanded_by(&self, example: &Example) -> Vec<Vec<Value>> {
        let texts = example.texts(usize::MAX);
        let mut lists = Vec::from_iter(texts.iter().map(|text| self.demanded(text)));
        lists.retain(|list| !list.is_empty());
        lists
    }

    fn all_results(&self, example: &Example) -> Vec<Value> {
        let lists = self.demanded_by(example);
        lists.iter().flatten().map(Value::in_plain_form).collect()
    }

    /// Whether the cases can tell a right program from one that ignores its input.
    pub fn tells_programs_apart(&self, examples: &[Example]) -> bool {
        let outcome = |example: &Example| {
            let mut files = example.dialogue.files.clone();
            // Of a text, only the results count.
            for text in files.iter_mut().flatten().filter(|file| is_text(file)) {
                text.clear();
            }
            (self.all_results(example), example.is_an_error(), files)
        };
        let first = outcome(&examples[0]);
        // An exercise that takes nothing in can have only one case.
        if let [only] = examples
            && only.dialogue.input.is_empty()
            && only.arguments.is_empty()
        {
            return !first.0.is_empty();
        }
        examples.iter().any(|example| outcome(example) != first)
    }
}

fn words_of(text: &str) -> impl Iterator<Item = Value> {
    let all = values(text, Commas::GroupThousands).map(|(_, value)| value);
    all.filter(|value| matches!(value, Value::Word(_)))
}

/// The words that some case has and another lacks. A case that ends in an error lacks all the usual
/// words, which does not make results of them.
fn varying_words(examples: &[Example]) -> HashSet<Value> {
    let (mut successes, mut successes_with) = (0, HashMap::new());
    for example in examples {
        let count = usize::from(!example.is_an_error());
        successes += count;
        for word in example.words() {
            *successes_with.entry(word).or_insert(0) += count;
        }
    }
    successes_with.retain(|_, count| *count < successes);
    successes_with.into_keys().collect()
}
