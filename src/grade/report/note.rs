//! Puts the notes on a mark into words.

use super::audience::Audience;
use super::question;
use crate::grade::clutter::PACKAGES;
use crate::grade::escape::visible_path;
use crate::grade::out_folder::decisions::Decision;
use crate::grade::results::Mark;
use crate::grade::results::finding::Note;
use crate::grade::results::grade::Grade;
use crate::grade::submissions::Remark;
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
        sentences.extend(grade.submission.remarks.iter().map(remark));
    }
    if grade.decision.points.is_some() && grade.points().is_some() {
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

/// Why the mark is withheld if it is, and then its notes, as sentences.
pub fn note(mark: &Mark, audience: Audience) -> Vec<String> {
    let why_not = question::why_not_graded(mark, audience);
    let (mut sentences, mut leftovers) = (Vec::from_iter(why_not.clone()), 0);
    for note in &mark.notes {
        leftovers += usize::from(matches!(note, Note::NotRun(..)));
        if leftovers <= LISTED_LEFTOVERS
            && let Some(sentence) = worded(mark, note, audience)
            && !why_not
                .as_ref()
                .is_some_and(|told| told.contains(&sentence))
        {
            sentences.push(sentence);
        }
    }
    if leftovers > LISTED_LEFTOVERS {
        sentences.push(format!("And {} more.", leftovers - LISTED_LEFTOVERS));
    }
    sentences
}

fn worded(mark: &Mark, note: &Note, audience: Audience) -> Option<String> {
    let submission = &mark.submission;
    Some(match note {
        Note::HandedIn(how) => remark(how),
        Note::PointsSetByHand => SET_BY_HAND.to_owned(),
        Note::FileSetByHand => "The file to grade was set by hand.".to_owned(),
        Note::Replaced(file) => replaced_file(file),
        Note::TypedAtATerminal => {
            "It loses piped input, so its cases were typed at a terminal.".to_owned()
        }
        Note::OtherPrograms(files) => format!("Also there: {}.", submission.names_of(files)),
        Note::NoProgram => no_program(mark)?,
        Note::NotRun(Leftover::UnknownLanguage, file) if audience == Audience::Student => {
            format!(
                "{} is not in a language that the grader runs.",
                submission.name_of(file)
            )
        }
        Note::NotRun(leftover, file) => format!("{} {leftover}.", submission.name_of(file)),
    })
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Late => "It was handed in late.".to_owned(),
        Remark::OnlyText => "No file was handed in, only online text or a link.".to_owned(),
        Remark::OutwardLink(name) => format!("{name} {}.", Leftover::OutwardLink),
        Remark::LinkInAZip(name) => format!("Links in a zip are left out, such as {name}."),
    }
}

/// Says what it lacks, unless its other notes tell that.
fn no_program(mark: &Mark) -> Option<String> {
    let submission = &mark.submission;
    Some(match mark.suite.grading.main.as_deref().map(visible_path) {
        Some(main) if mark.suite.wanted.given_main.is_some() => {
            format!("It holds no source of its own for the exercise's {main} to use.")
        }
        Some(main) => format!("It holds no {main}."),
        None if mark.task().is_some() => "It holds no program for this task.".to_owned(),
        None if !submission.unchanged.is_empty() => {
            let names = submission.names_of(&submission.unchanged);
            format!("It holds the exercise's own {names}, unchanged.")
        }
        None if submission.leftovers.is_empty() && submission.remarks.is_empty() => {
            "It holds no files.".to_owned()
        }
        None => return None,
    })
}

/// Says that the exercise's own file took the place of the student's.
pub fn replaced_file(file: &str) -> String {
    let kind = if file == PACKAGES { "folder" } else { "file" };
    format!("{file} was replaced by the exercise's own {kind}.")
}
