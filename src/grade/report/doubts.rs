//! Why a mark should be checked by hand, and which option would settle it.

use std::path::Path;

use super::note;
use crate::grade::files::{is_binary, is_build_file, read_text};
use crate::grade::results::{Mark, Verdict};
use crate::grade::run::confine;
use crate::grade::submissions::order::Role;

/// The reasons. Most name no file, so that students with the same one can share a line.
pub fn doubts(mark: &Mark) -> Vec<String> {
    let (submission, attempt) = (mark.submission, &mark.attempt);
    let better_files = note::better_files(mark);
    let mut doubts = Vec::from_iter(mark.lost_files().map(|file| note::replaced_file(file)));
    // A script that is the whole submission is its own source.
    if attempt.has_role(Role::Executable)
        && (submission.path.is_dir() || is_binary(&submission.path))
    {
        doubts.push("An executable counts, and it may be stale. --build makes it anew.".into());
    }
    if attempt.verdict() == Verdict::Pass {
        return [doubts, better_files].concat();
    }
    if may_have_been_refused(mark) {
        doubts.push("It seems to have been refused a file or the network. --allow PATH lets programs read more, and --unconfined lifts every limit.".into());
    }
    if better_files.is_empty() && has_untried_program_or_namesake(mark) {
        doubts.push("Another program was not tried, or has the graded file's name. --main names the one to grade.".into());
    }
    if attempt.verdict() == Verdict::BuildFailed
        && !mark.options.is_project()
        && submission.files.iter().any(|file| is_build_file(file))
    {
        doubts.push("The build failed, but a build file such as a Makefile was not used. --build and --run can use it.".into());
    }
    if attempt.file().is_some_and(Path::is_dir) && attempt.passed_but_for_wording() == 0 {
        doubts.push(
            "Nothing passed at the top of the folder. If the project lies deeper, --main finds it."
                .into(),
        );
    }
    if let Some((leftover, _)) = submission.leftovers.first() {
        doubts.push(format!("A file that was handed in {leftover}."));
    } else if attempt.verdict() == Verdict::Missing && !submission.files.is_empty() {
        doubts.push("Files were handed in, but not the one that --main needs. Grade them with another --main, or none.".into());
    }
    [doubts, better_files].concat()
}

fn may_have_been_refused(mark: &Mark) -> bool {
    if let Err(messages) = &mark.attempt.recipe {
        return confine::shows_a_refusal(messages.as_bytes());
    }
    // C says nothing when it gets no file in /tmp, where `tmpfile` always wants one.
    let source = mark
        .attempt
        .file()
        .and_then(|file| read_text(file).ok())
        .unwrap_or_default();
    let wants_tmp = source.contains("tmpfile(") || source.contains("\"/tmp/");
    (wants_tmp && confine::is_on())
        || mark
            .attempt
            .judgements()
            .any(|judgement| judgement.shows_a_refusal)
}

fn has_untried_program_or_namesake(mark: &Mark) -> bool {
    let Some(graded) = mark.attempt.candidate else {
        return false;
    };
    let name = graded.source.name();
    let mut programs = mark.submission.programs.iter();
    programs.any(|one| {
        one.source.file != graded.source.file && one.source.name().eq_ignore_ascii_case(name)
    }) || !mark.submission.namesakes.is_empty()
        || !mark.submission.untried.is_empty()
}
