//! Learns from the model what `--any-wording` demands, and refuses an exercise that it cannot mark.

use anyhow::{Result, bail, ensure};

use super::case::Case;
use crate::grade::exercise_files::OPTIONS_FILE;
use crate::grade::judge::free::choosing::Choice;
use crate::grade::judge::free::rule::FreeWording;
use crate::grade::quote::{indented, shown_line};
use crate::grade::settings::{Action, Grading, Job};

const SHOWN_LINES: usize = 10;
/// With more words than these, the lines that vary are whole messages, and no word is suggested.
const MOST_SUGGESTED_WORDS: usize = 4;

/// `source` is the text of the model's own files.
pub fn learn(
    cases: &[Case],
    source: &str,
    keywords: Option<&[String]>,
    grading: &Grading,
    job: &Job,
) -> Result<FreeWording> {
    let examples = Vec::from_iter(cases.iter().map(Case::example));
    let (outputs, tolerance) = (grading.checked_outputs(), grading.comparing.tolerance());
    let rule = FreeWording::new(
        &examples,
        outputs,
        source,
        keywords.unwrap_or_default(),
        tolerance,
    );
    if job.action == Action::Transcript {
        return Ok(rule);
    }
    if let (None, Some(choice)) = (keywords, &rule.choice) {
        // One submission's log may be read by its student.
        bail!(lack_of_keywords(
            choice,
            job.action == Action::List || job.is_class()
        ));
    }
    ensure!(
        rule.tells_programs_apart(&examples),
        "the model's results are the same in every case, so under --any-wording a program that ignores its input would pass.\n\
         Add a case with other results, or name the words that are results with --keywords."
    );
    Ok(rule)
}

fn lack_of_keywords(choice: &Choice, shows_hidden_cases: bool) -> String {
    let mut lines = Vec::new();
    for (line, is_hidden) in choice.lines.iter().take(SHOWN_LINES) {
        if shows_hidden_cases || !is_hidden {
            lines.push(line.as_str());
        }
    }
    let mut words = vec!["odd".to_owned(), "even".to_owned()];
    if (1..=MOST_SUGGESTED_WORDS).contains(&choice.words.len()) && lines.len() == choice.lines.len()
    {
        words = choice
            .words
            .iter()
            .map(|word| shown_line(word.as_bytes()))
            .collect();
    }
    format!(
        "the model chooses between words, and only you know whether they are results. These lines vary:{}\n\
         If students must print certain words, name them in {OPTIONS_FILE}, as in:\n    keywords = {words:?}\n\
         If any message will do, write:\n    keywords = []",
        indented(lines.join("\n").as_bytes())
    )
}
