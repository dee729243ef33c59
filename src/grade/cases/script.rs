//! A built-in case before the reference has answered it.

use anyhow::{Result, ensure};

use super::case::{Case, Dialogue, Kind};
use crate::exercises::Exercise;

pub struct Script {
    name: String,
    rule: String,
    /// Separated by spaces. `_` is a space within an answer.
    answers: String,
    kind: Kind,
}

impl Script {
    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn answered_by(self, exercise: &Exercise) -> Result<Case> {
        let answers: Vec<&str> = self.answers.split_whitespace().collect();
        let dialogue = Dialogue::record(exercise, answers.join("\n").replace('_', " ").as_bytes())?;
        ensure!(
            dialogue.answers.len() == answers.len(),
            "{} has unused input",
            self.name
        );
        Ok(Case {
            name: self.name,
            rule: self.rule,
            kind: self.kind,
            dialogue,
        })
    }
}

pub fn script(name: &str, rule: &str, answers: &str) -> Script {
    Script {
        name: name.to_owned(),
        rule: rule.to_owned(),
        answers: answers.to_owned(),
        kind: Kind::Other,
    }
}

pub fn limit(name: &str, rule: &str, answers: &str) -> Script {
    script(name, rule, answers).of_kind(Kind::Limit)
}

pub fn handout_run(number: usize, answers: &str) -> Script {
    let rule = "The program prints the handout's example run exactly.";
    script(&format!("handout-run-{number}"), rule, answers).of_kind(Kind::Published)
}

pub fn random_run(number: usize, answers: &str) -> Script {
    let rule = "The rules hold for any input, not only for the examples.";
    script(&format!("random-run-{number}"), rule, answers)
}
