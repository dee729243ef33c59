//! Puts a mark's questions into words, for the teacher and for the student.

use std::path::PathBuf;

use super::audience::Audience;
use super::text::decimal;
use super::{free, note};
use crate::grade::clutter::PACKAGES;
use crate::grade::escape::visible_path;
use crate::grade::judge::fault::Fault;
use crate::grade::out_folder::decisions::OutdatedAnswer;
use crate::grade::quote::{error_line, listed, shown_line};
use crate::grade::results::finding::{Question, Reading, Refusal};
use crate::grade::results::{Mark, Outcome};
use crate::grade::run::refusal::WAYS_OUT;

/// Why it has no mark, or `None` if it has one. It quotes no case, since that may be a hidden one.
pub fn why_not_graded(mark: &Mark, audience: Audience) -> Option<String> {
    if !mark.is_withheld() {
        return None;
    }
    if audience == Audience::Teacher {
        return Some(format!("Not graded: {}", causes(mark)));
    }
    let mut sentences =
        vec!["There is no mark yet, since your teacher must look at this.".to_owned()];
    for question in &mark.questions {
        sentences.extend(for_the_student(mark, question));
    }
    Some(sentences.join(" "))
}

/// Every cause of doubt, for the teacher.
pub fn causes(mark: &Mark) -> String {
    let sentences = mark
        .questions
        .iter()
        .map(|question| for_the_teacher(mark, question));
    Vec::from_iter(sentences).join(" ")
}

/// The causes, and the points for each way to take the work.
pub fn with_points(mark: &Mark) -> String {
    let earned = |cases| {
        format!(
            "{} of {}",
            decimal(mark.points_for(cases)),
            decimal(mark.max_points())
        )
    };
    let mut points = Vec::new();
    if mark.was_tried() {
        points.push(format!("{} as it stands", earned(mark.passing_cases())));
    }
    for (reading, passed) in &mark.readings {
        let how = match reading {
            Reading::File(file) => format!("for {}", mark.submission.name_of(file)),
            Reading::OwnSources => "with its own files".to_owned(),
            Reading::WithWithheldFiles => "with the withheld files".to_owned(),
            Reading::DoubtsPass => "if those cases are right".to_owned(),
        };
        points.push(format!("{} {how}", earned(*passed)));
    }
    if points.is_empty() {
        return causes(mark);
    }
    format!("{} Points: {}.", causes(mark), points.join(", "))
}

/// What the program printed in a doubtful case, or else in its first failed one.
pub fn printed(mark: &Mark, shows_hidden_cases: bool) -> Option<String> {
    if let Some(messages) = &mark.build_errors {
        let mut lines = messages.lines().skip(1);
        let error = lines
            .clone()
            .find(|line| line.contains("error") || line.contains("undefined"));
        return Some(format!(
            "The build printed \"{}\".",
            error.or(lines.next())?.trim()
        ));
    }
    let mut failed =
        Vec::from_iter(mark.results().filter(|(case, outcome)| {
            !outcome.is_pass() && (shows_hidden_cases || !case.is_hidden)
        }));
    failed.sort_by_key(|(_, outcome)| outcome.fault().and_then(Fault::doubtful_result).is_none());
    let (case, outcome) = failed.first()?;
    Some(format!("In {}, {}.", case.name, what_it_did(outcome)?))
}

fn what_it_did(outcome: &Outcome) -> Option<String> {
    let judgement = outcome.judgement.as_ref()?;
    let difference = match &judgement.fault {
        Some(Fault::Result(wrong)) => return Some(free::in_one_line(wrong)),
        Some(Fault::Run(run)) if !run.ending.is_success() || run.mismatch.is_none() => {
            return Some(match error_line(&run.last_errors).as_str() {
                "" => format!("it {}", run.ending),
                error => format!("it printed \"{error}\""),
            });
        }
        Some(fault) => fault.mismatch()?,
        None => judgement.slips.first()?,
    };
    let quoted = |text: &[u8]| match text.trim_ascii() {
        [] => "nothing".to_owned(),
        text => format!("\"{}\"", shown_line(text)),
    };
    Some(format!(
        "it printed {} where {} is expected",
        quoted(&difference.got),
        quoted(&difference.expected)
    ))
}

fn for_the_teacher(mark: &Mark, question: &Question) -> String {
    let (submission, graded) = (&mark.submission, mark.file().unwrap_or_default());
    let paths = |files: &[PathBuf]| listed(files.iter().map(|file| visible_path(file)).collect());
    match question {
        Question::BadRow(cause) | Question::OutOfReach(cause) | Question::GraderFailed(cause) => {
            format!("{cause}.")
        }
        Question::Outdated(answer) => outdated(answer),
        Question::Tie(files) => format!(
            "No name decides between {}, so decisions.csv must name the file.",
            submission.names_of(files)
        ),
        Question::WhichTask(file) => format!(
            "No name tells which task {} is for, so decisions.csv must name the file.",
            submission.name_of(file)
        ),
        Question::MissingModule(name) => format!(
            "The module {name} cannot be found. If students may use it, install it and grade again."
        ),
        Question::Contested(files) => format!(
            "The exercise's {} replaced the student's own, and that changes the mark. A file that students write belongs in model/, and one that they must use needs --allow.",
            paths(files)
        ),
        Question::NeedsWithheld(files) => format!(
            "It does better with the exercise's {}, which nobody is given without --allow.",
            paths(files)
        ),
        Question::Refused(refusal) => {
            let sign = match refusal {
                Refusal::Printed(line) => shown_line(line.trim_ascii()),
                Refusal::InHiddenCase(name) => format!("in {name}"),
                Refusal::InSource(text) => {
                    format!("its source has {}", shown_line(text.trim().as_bytes()))
                }
            };
            format!("It seems to have been refused something ({sign}). {WAYS_OUT}.")
        }
        Question::RuledOut(files) => format!(
            "{graded} was chosen only by ruling out {}.",
            submission.names_of(files)
        ),
        Question::OtherVersions(files) => format!(
            "{graded} was graded, but the student may have meant {}.",
            submission.names_of(files)
        ),
        Question::OnlyAnExecutable => {
            "An executable was graded, since no source was handed in.".into()
        }
        Question::DoubtfulCases => "Its results may be right, but the grader cannot tell.".into(),
        Question::ReplacedPackages => note::replaced_file(PACKAGES),
        Question::UnusedBuildFile(file) => format!(
            "The build failed, but {} was not used. --build and --run can use it.",
            submission.name_of(file)
        ),
        Question::ProjectMayLieDeeper => {
            "Nothing passed at the top of the folder. If the project lies deeper, --main finds it."
                .into()
        }
        Question::NotRun(leftover, file) => format!("{} {leftover}.", submission.name_of(file)),
        Question::NoMainFile(files) => format!(
            "It holds {}, but not the file that --main needs.",
            submission.names_of(files)
        ),
        Question::HandedIn(remark) => note::remark(remark),
    }
}

/// Quotes an answer that no longer holds.
pub fn outdated(answer: &OutdatedAnswer) -> String {
    let mut parts = Vec::new();
    if !answer.file.is_empty() {
        parts.push(format!("the file {}", shown_line(answer.file.as_bytes())));
    }
    if !answer.points.is_empty() {
        parts.push(format!(
            "{} of {} points",
            shown_line(answer.points.as_bytes()),
            answer.max_points
        ));
    }
    if !answer.comment.is_empty() {
        parts.push(format!(
            "the comment \"{}\"",
            shown_line(answer.comment.as_bytes())
        ));
    }
    let change = if answer.has_other_files {
        "files have"
    } else {
        "maximum has"
    };
    format!(
        "The {change} changed since you gave {}.",
        parts.join(" and ")
    )
}

/// What a student can learn from the question, beyond what their notes and their cases tell.
fn for_the_student(mark: &Mark, question: &Question) -> Option<String> {
    let submission = &mark.submission;
    match question {
        Question::OutOfReach(cause) => Some(format!("{cause}.")),
        Question::Tie(files) => Some(format!(
            "No name tells which of {} is your program.",
            submission.names_of(files)
        )),
        Question::WhichTask(file) => Some(format!(
            "No name tells which task {} is for.",
            submission.name_of(file)
        )),
        Question::RuledOut(_) | Question::OtherVersions(_) => {
            Some("Another of your files may be the one to grade.".into())
        }
        Question::Refused(_) => {
            Some("The program seems to need something that is closed during grading.".into())
        }
        _ => None,
    }
}
