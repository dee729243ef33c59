//! Puts a question into words.

use super::{free, note};
use crate::grade::clutter::PACKAGES;
use crate::grade::escape::visible_path;
use crate::grade::quote::{listed, shown_line};
use crate::grade::results::Mark;
use crate::grade::results::finding::{Question, Refusal};
use crate::grade::run::refusal::WAYS_OUT;

const NAME_THE_FILE: &str = "so decisions.csv in the folder of --out must name the file";

/// The mark's open questions, as sentences.
pub fn sentences(mark: &Mark) -> Vec<String> {
    if mark.is_settled {
        return Vec::new();
    }
    if let Some(sentence) = not_graded(mark) {
        return vec![sentence];
    }
    mark.questions
        .iter()
        .map(|question| worded(mark, question))
        .collect()
}

/// Why it has no mark, as a sentence.
pub fn not_graded(mark: &Mark) -> Option<String> {
    Some(format!(
        "Not graded: {}.",
        worded(mark, mark.open_question()?)
    ))
}

pub fn worded(mark: &Mark, question: &Question) -> String {
    let names = |files: &[std::path::PathBuf]| {
        listed(files.iter().map(|file| visible_path(file)).collect())
    };
    let submission = &mark.submission;
    match question {
        Question::BadRow(cause) | Question::OutOfReach(cause) | Question::GraderFailed(cause) => cause.clone(),
        Question::Tie(files) => format!("no name decides between {}, {NAME_THE_FILE}", submission.names_of(files)),
        Question::WhichTask(file) => format!("no name tells which task {} is for, {NAME_THE_FILE}", submission.name_of(file)),
        Question::Contested { files, passed, given } => format!(
            "it passes {given} of {} cases with the exercise's {}, but {passed} with its own. A file that students write belongs in model/, and one that they must use needs --allow",
            mark.total(), names(files)
        ),
        Question::NeedsWithheld { files } => format!("it does better with the exercise's {}, which nobody is given without --allow", names(files)),
        Question::Refused(refusal) => {
            let sign = match refusal {
                Refusal::Printed(line) => shown_line(line.trim_ascii()),
                Refusal::InHiddenCase(name) => format!("in {name}"),
                Refusal::InSource(text) => format!("its source has {}", shown_line(text.trim().as_bytes())),
            };
            format!("it fails, and seems to have been refused something ({sign}). {WAYS_OUT}")
        }
        Question::RuledOut(files) => format!(
            "{} passes no case, and was chosen only by ruling out {}, {NAME_THE_FILE}",
            mark.file().unwrap_or_default(), submission.names_of(files)
        ),
        Question::OnlyAnExecutable => "An executable was graded, since no source was handed in.".into(),
        Question::Namesake => "A second file has the graded one's name. decisions.csv can name that one.".into(),
        Question::DoubtfulResults => doubtful_results(mark).unwrap_or_default(),
        Question::ReplacedPackages => note::replaced_file(PACKAGES),
        Question::UnusedBuildFile => "The build failed, but a build file such as a Makefile was not used. --build and --run can use it.".into(),
        Question::ProjectMayLieDeeper => "Nothing passed at the top of the folder. If the project lies deeper, --main finds it.".into(),
        Question::NotRun(leftover) => format!("A file that was handed in {leftover}."),
        Question::NoMainFile => "Files were handed in, but not the one that --main needs. decisions.csv can name another.".into(),
        Question::HandedIn(remark) => note::remark(remark),
    }
}

fn doubtful_results(mark: &Mark) -> Option<String> {
    let (case, outcome) = mark.first_failure()?;
    let wrong = outcome.fault()?.doubtful_result()?;
    Some(format!(
        "Every result is there, but in {} {}: \"{}\"",
        case.name,
        free::what_is_wrong(wrong),
        free::telling_line(wrong)
    ))
}
