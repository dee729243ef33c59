//! Shows the rule of free wording at work: the model's lines with their results, and a student's beside them.

use std::collections::HashSet;

use crate::grade::cases::case::Case;
use crate::grade::judge::free::attempt::QUOTED_LINES;
use crate::grade::judge::free::rule::{ExpectedCase, FreeWording};
use crate::grade::judge::free::values::Value;
use crate::grade::judge::free::{Part, Problem, WrongResult};
use crate::grade::quote::{counted, indented, shown_line};

const LISTED_RESULTS: usize = 20;
/// How many of the model's lines the first lines show.
const SHOWN_LINES: usize = 15;

/// Says what is wrong, and shows the model's reply above the program's.
pub fn explained(case: &Case, wrong: &WrongResult) -> Vec<String> {
    let place = match &wrong.part {
        Part::Checked(output) => format!("In {}", output.name()),
        Part::Reply(0) => "In the output".to_owned(),
        Part::Reply(number) => {
            let answer = case.dialogue.answers().nth(number - 1).unwrap_or_default();
            format!(
                "After answer {number}, \"{}\"",
                shown_line(answer.as_bytes())
            )
        }
    };
    let mut text = vec![format!("{place}, {}.", what_is_wrong(wrong))];
    if !wrong.expected.is_empty() {
        let heading = "The model prints this, with its results in brackets:";
        text.push(format!(
            "{heading}{}",
            quoted(&wrong.expected, wrong, QUOTED_LINES)
        ));
    }
    if wrong.printed.is_empty() {
        text.push("The program printed nothing there.".to_owned());
    } else {
        text.push(format!(
            "The program printed:{}",
            quoted(&wrong.printed, wrong, QUOTED_LINES)
        ));
    }
    text
}

/// A clause such as `the number 11 is missing`.
pub fn what_is_wrong(wrong: &WrongResult) -> String {
    match &wrong.problem {
        Problem::Missing(value) => format!("{} is missing", named(value)),
        Problem::TooFew(value) => format!("{} is not printed often enough", named(value)),
        Problem::UnwantedKeyword(word) => format!(
            "the keyword \"{}\" is printed more often than the model prints it",
            shown_line(word.as_bytes())
        ),
        Problem::UnwantedResult => "a result is printed where the model has none".to_owned(),
        Problem::Misplaced => {
            "the results stand among other values, in another order or in a prompt".to_owned()
        }
        Problem::NoMessage => {
            "a message is expected, but nothing is printed that tells this case from others"
                .to_owned()
        }
    }
}

fn named(value: &Value) -> String {
    let text = shown_line(value.text().as_bytes());
    match value {
        Value::Number(..) => format!("the number {text}"),
        Value::Word(_) => format!("the word \"{text}\""),
        Value::Keyword(_) => format!("the keyword \"{text}\""),
        Value::Drawn(_) => format!("the line \"{text}\""),
    }
}

/// The first so many of the kept lines, indented.
pub fn quoted(lines: &[String], wrong: &WrongResult, most: usize) -> String {
    let mut shown = Vec::from_iter(lines.iter().take(most).map(String::as_str));
    if !wrong.is_from_the_start && lines.len() > QUOTED_LINES / 2 {
        shown.insert(0, "...");
    }
    if lines.len() > most {
        shown.push("...");
    }
    indented(shown.join("\n").as_bytes())
}

/// Both replies, for a question that must fit in one cell.
pub fn in_one_line(wrong: &WrongResult) -> String {
    let joined = |lines: &[String]| match lines {
        [] => "nothing".to_owned(),
        _ => format!("\"{}\"", shown_line(lines.join(" / ").as_bytes())),
    };
    format!(
        "{}: it printed {} where the model prints {}",
        what_is_wrong(wrong),
        joined(&wrong.printed),
        joined(&wrong.expected)
    )
}

/// Each of the model's lines once, with its results marked. No hidden case is among them.
pub fn models_lines(rule: &FreeWording, cases: &[Case]) -> String {
    let (mut lines, mut seen) = (Vec::new(), HashSet::new());
    for (case, _) in rule
        .cases
        .iter()
        .zip(cases)
        .filter(|(_, case)| !case.is_hidden)
    {
        for (_, expected) in &case.parts {
            for line in &expected.lines {
                let is_the_message = line.is_a_message && expected.is_a_message();
                let counts = is_the_message || !line.results.is_empty();
                if seen.insert((line.shape, line.wording, counts)) {
                    let note = if is_the_message {
                        "  (any message will do)"
                    } else {
                        ""
                    };
                    lines.push((shown_line(line.marked().as_bytes()) + note, counts));
                }
            }
        }
    }
    let left_out = lines.len().saturating_sub(SHOWN_LINES);
    if left_out > 0 {
        lines.sort_by_key(|(_, counts)| !counts);
        lines.truncate(SHOWN_LINES);
        lines.push((format!("... and {} more", counted(left_out, "line")), false));
    }
    let lines = Vec::from_iter(lines.into_iter().map(|(line, _)| format!("\n    {line}")));
    format!(
        "The model's lines, with the results that students must print in brackets:{}",
        lines.concat()
    )
}

/// The results that a case demands, with a bar between two replies.
pub fn demanded(case: &ExpectedCase) -> String {
    let mut words = Vec::new();
    for (_, expected) in &case.parts {
        if expected.demands.is_empty() && !expected.is_a_message() {
            continue;
        }
        if !words.is_empty() {
            words.push("|".to_owned());
        }
        if expected.is_a_message() {
            words.push("(a message)".to_owned());
        }
        for demand in &expected.demands {
            words.push(shown_line(demand.value.text().as_bytes()));
        }
    }
    if words.is_empty() {
        return "none".to_owned();
    }
    if words.len() > LISTED_RESULTS {
        let more = words.split_off(LISTED_RESULTS);
        words.push(format!(
            "and {} more",
            more.iter().filter(|word| *word != "|").count()
        ));
    }
    words.join(" ")
}
