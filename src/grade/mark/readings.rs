//! Tries the other files that a question names, so that the teacher sees what each would earn. No trial
//! chooses the file, since the best of several is often not the one that the student meant.

use std::path::{Path, PathBuf};

use super::trial::Trial;
use crate::grade::results::Mark;
use crate::grade::results::finding::Reading;
use crate::grade::submissions::Submission;
use crate::grade::submissions::main_file::is_called;

/// The most files that are tried for one mark. Each costs as much as a student does.
pub const MOST_FILES: usize = 5;

pub fn try_other_files(trial: Trial, mark: &mut Mark, handed_in: &Submission) {
    let named = mark
        .questions
        .iter()
        .flat_map(|question| question.candidates());
    // A file that is for another task is never graded for this one.
    let own = named.filter(|file| {
        mark.submission.beside.contains(file) && mark.submission.chosen_file() != Some(file)
    });
    let mut files: Vec<PathBuf> = own.cloned().collect();
    // Any file could be named for a project, but only one that `--main` finds is a likely start.
    let grading = trial.suite.grading;
    if grading.launch.is_project() {
        files.retain(|file| {
            grading
                .main
                .as_ref()
                .is_some_and(|main| is_called(file, main))
        });
    }
    for file in files.into_iter().take(MOST_FILES) {
        if let Some(passed) = passed_as(trial, handed_in, &file) {
            mark.readings.push((Reading::File(file), passed));
        }
    }
}

/// How many cases pass if the teacher names this file, or `None` if it cannot be graded.
pub fn passed_as(trial: Trial, submission: &Submission, file: &Path) -> Option<usize> {
    let name = file.strip_prefix(submission.folder()).ok()?;
    let other = submission
        .clone()
        .with_this_file(name, trial.suite.grading)
        .ok()?;
    trial.passed_with(trial.plan(&other).ok()?, &other).ok()
}
