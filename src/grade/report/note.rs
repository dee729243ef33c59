//! What a submission held besides the program that counts.

use super::audience::Audience;
use crate::grade::clutter::PACKAGES;
use crate::grade::escape::visible_path;
use crate::grade::out_folder::decisions::Decision;
use crate::grade::results::Mark;
use crate::grade::results::grade::Grade;
use crate::grade::submissions::choice::Choice;
use crate::grade::submissions::programs::Leftover;

const LISTED_LEFTOVERS: usize = 5;
const SET_BY_HAND: &str = "The mark was set by hand.";

/// Which file was graded, unless the submission is that file, and the note.
pub fn file_and_note(mark: &Mark, audience: Audience) -> String {
    let mut sentences = Vec::new();
    if let Some(file) = mark.file()
        && mark.submission.path.is_dir()
    {
        sentences.push(format!("File: {file}."));
    }
    sentences.extend(note(mark, audience));
    sentences.join(" ")
}

/// The sentences that this gives for each mark. In a lab, each task's follow its name.
pub fn of_each_mark(grade: &Grade, sentences_of: impl Fn(&Mark) -> Vec<String>) -> String {
    let mut all = on_the_whole_lab(grade);
    for mark in &grade.marks {
        let text = sentences_of(mark).join(" ");
        if !text.trim().is_empty() {
            all.push(in_its_task(mark, text.trim()));
        }
    }
    all.join(" ")
}

/// What holds for all the tasks of a lab.
pub fn on_the_whole_lab(grade: &Grade) -> Vec<String> {
    let mut sentences = Vec::new();
    if grade.is_for_a_lab() {
        sentences = grade.submission.remarks.clone();
    }
    if grade.decision.points.is_some() {
        sentences.push(SET_BY_HAND.to_owned());
    }
    sentences
}

/// The teacher's comment to the student, on as many lines as it has.
pub fn comment(decision: &Decision) -> Option<String> {
    if decision.comment.is_empty() {
        return None;
    }
    let lines = Vec::from_iter(
        decision
            .comment
            .lines()
            .map(|line| line.replace(char::is_control, " ")),
    );
    Some(format!("Comment: {}", lines.join("\n")))
}

/// The text after the name of the mark's task, if it has one.
pub fn in_its_task(mark: &Mark, text: &str) -> String {
    match mark.task() {
        Some(task) => format!("{task}: {text}"),
        None => text.to_owned(),
    }
}

/// Why it has no mark, as a sentence.
pub fn trouble(mark: &Mark) -> Option<String> {
    Some(format!("Not graded: {}.", mark.trouble()?))
}

pub fn note(mark: &Mark, audience: Audience) -> Vec<String> {
    let mut sentences = Vec::new();
    // In a lab, these are told once for all the tasks.
    if mark.task().is_none() {
        sentences = mark.submission.remarks.clone();
    }
    if mark.is_settled && mark.decision.points.is_some() {
        sentences.push(SET_BY_HAND.to_owned());
    } else if mark.decision.file.is_some() && mark.decision.error.is_none() {
        sentences.push("The file to grade was set by hand.".to_owned());
    }
    sentences.extend(mark.replaced.iter().map(|file| replaced_file(file)));
    if mark.needed_a_terminal {
        sentences.push("It loses piped input, so its cases were typed at a terminal.".to_owned());
    }
    if !mark.submission.others.is_empty() {
        sentences.push(format!(
            "Also there: {}.",
            mark.submission.names_of(&mark.submission.others)
        ));
    }
    if mark.submission.error.is_none() {
        sentences.extend(leftovers(mark, audience));
    }
    sentences
}

/// Says that the exercise's own file took the place of the student's.
pub fn replaced_file(file: &str) -> String {
    let kind = if file == PACKAGES { "folder" } else { "file" };
    format!("{file} was replaced by the exercise's own {kind}.")
}

fn leftovers(mark: &Mark, audience: Audience) -> Vec<String> {
    let leftovers = &mark.submission.leftovers;
    let mut sentences = Vec::new();
    if matches!(mark.submission.choice, Choice::Nothing) {
        match mark.suite.grading.main.as_deref().map(visible_path) {
            Some(main) if mark.suite.wanted.given_main.is_some() => sentences.push(format!(
                "It holds no source of its own for the exercise's {main} to use."
            )),
            Some(main) => sentences.push(format!("It holds no {main}.")),
            None if mark.task().is_some() => {
                sentences.push("It holds no program for this task.".to_owned())
            }
            None if !mark.submission.unchanged.is_empty() => {
                let names = mark.submission.names_of(&mark.submission.unchanged);
                sentences.push(format!("It holds the exercise's own {names}, unchanged."));
            }
            None if leftovers.is_empty() && mark.submission.remarks.is_empty() => {
                sentences.push("It holds no files.".to_owned())
            }
            None => {}
        }
    }
    for (leftover, file) in leftovers.iter().take(LISTED_LEFTOVERS) {
        let name = mark.submission.name_of(file);
        if audience == Audience::Student && *leftover == Leftover::UnknownLanguage {
            sentences.push(format!("{name} is not in a language that the grader runs."));
        } else {
            sentences.push(format!("{name} {leftover}."));
        }
    }
    if leftovers.len() > LISTED_LEFTOVERS {
        sentences.push(format!("And {} more.", leftovers.len() - LISTED_LEFTOVERS));
    }
    sentences
}
