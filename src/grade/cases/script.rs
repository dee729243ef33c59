//! A built-in case before the reference has answered it.

pub struct Script {
    pub name: String,
    pub rule: String,
    /// Separated by spaces.
    pub answers: String,
    pub is_published: bool,
}

pub fn script(name: &str, rule: &str, answers: &str) -> Script {
    Script {
        name: name.to_owned(),
        rule: rule.to_owned(),
        answers: answers.to_owned(),
        is_published: false,
    }
}

pub fn handout_run(number: usize, answers: &str) -> Script {
    let rule = "The program prints the handout's example run exactly.";
    Script {
        is_published: true,
        ..script(&format!("handout-run-{number}"), rule, answers)
    }
}

pub fn random_run(number: usize, answers: &str) -> Script {
    let rule = "The rules hold for any input, not only for the examples.";
    script(&format!("random-run-{number}"), rule, answers)
}
