//! Words for results that are missing or extra, where the wording is free.

use bstr::ByteSlice;

use crate::grade::cases::case::Case;
use crate::grade::judge::free::rule::{Example, FreeWording};
use crate::grade::judge::free::values::Value;
use crate::grade::judge::free::{Place, WrongResult};
use crate::grade::quote::{indented, shown_line};

const QUOTED_LINES: usize = 10;
const LISTED_RESULTS: usize = 20;

/// Names the result at fault, and quotes what the program printed in its place.
pub fn explained(case: &Case, wrong: &WrongResult) -> Vec<String> {
    let place = match &wrong.place {
        Place::File(name) => format!("In {name}"),
        Place::Reply(0) => "In the output".to_owned(),
        Place::Reply(number) => {
            let answer = case.dialogue.answers().nth(number - 1).unwrap_or_default();
            format!(
                "After answer {number}, \"{}\"",
                shown_line(answer.as_bytes())
            )
        }
    };
    let mut text = vec![format!("{place}, {}.", what_is_wrong(wrong))];
    if wrong.printed.trim().is_empty() {
        text.push("The program printed nothing there.".to_owned());
    } else {
        text.push(format!(
            "The program printed:{}",
            quoted_reply(wrong, QUOTED_LINES)
        ));
    }
    if wrong.has_every_result && wrong.missing.is_some() {
        text.push("Hint: print the results in the handout's order, each on a finished line, before you ask for more.".to_owned());
    }
    text
}

/// A clause such as `the number 11 is missing`.
pub fn what_is_wrong(wrong: &WrongResult) -> String {
    let mut clauses = Vec::new();
    if let Some(missing) = &wrong.missing {
        let how = if wrong.has_every_result {
            "is not in its place"
        } else {
            "is missing"
        };
        clauses.push(format!("{} {how}", named(missing)));
    }
    if let Some((extra, _)) = &wrong.extra
        && (wrong.missing.is_none() || !wrong.has_every_result)
    {
        clauses.push(format!("{} is extra", named(extra)));
    }
    clauses.join(", and ")
}

fn named(value: &Value) -> String {
    let text = shown_line(value.text().as_bytes());
    match value {
        Value::Number(_) => format!("the number {text}"),
        Value::Word(_) => format!("the word \"{text}\""),
    }
}

/// The first lines of the reply and the line of an extra result, indented.
pub fn quoted_reply(wrong: &WrongResult, most: usize) -> String {
    let all = Vec::from_iter(wrong.printed.lines().filter(|line| !line.trim().is_empty()));
    let mut lines = all[..all.len().min(most)].to_vec();
    if all.len() > most {
        lines.push("...");
    }
    if let Some((_, line)) = &wrong.extra
        && !lines.contains(&line.trim_end_matches('\r'))
    {
        lines.push(line);
    }
    indented(lines.join("\n").as_bytes())
}

/// What is wrong, with the line that shows it best.
pub fn in_one_line(wrong: &WrongResult) -> String {
    format!("{}: \"{}\"", what_is_wrong(wrong), telling_line(wrong))
}

/// The line that is most to the point: that of the extra result, or else one with the missing result.
fn telling_line(wrong: &WrongResult) -> String {
    if let Some((_, line)) = &wrong.extra {
        return shown_line(line.trim().as_bytes());
    }
    let missing = wrong.missing.as_ref().map_or("", Value::text);
    let mut lines = wrong.printed.lines();
    let found = lines.find(|line| line.to_lowercase().contains(missing));
    let last = wrong.printed.trim().as_bytes().lines().next_back();
    shown_line(
        found
            .map(str::as_bytes)
            .or(last)
            .unwrap_or_default()
            .trim_ascii(),
    )
}

/// The results that a case demands, with a bar between two replies.
pub fn demanded(rule: &FreeWording, example: &Example) -> String {
    let mut words = Vec::new();
    for reply in rule.demanded_by(example) {
        if !words.is_empty() {
            words.push("|".to_owned());
        }
        words.extend(
            reply
                .iter()
                .map(|value| shown_line(value.text().as_bytes())),
        );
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
