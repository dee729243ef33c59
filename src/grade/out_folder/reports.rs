//! The headings of the grader's reports, by which a saved one is known again.

use std::io;
use std::path::Path;

use bstr::ByteSlice;
use rustix::fs::{fstat, stat};

use super::{
    EARLIER_FOLDER, FEEDBACK_FILE, FEEDBACK_FOLDER, FEEDBACK_ZIP, GRADEBOOK_FILE, MEMORY_FILE,
    OVERVIEW_FILE,
};
use crate::grade::names::identifiers;
use crate::grade::reading::head;
use crate::grade::walk::{Owner, walk};

pub const CSV_HEADINGS: [&str; 5] = [
    "submission",
    "passed",
    "total",
    "verdict",
    "first_failed_case",
];
pub const MARKS_HEADINGS: [&str; 8] = [
    "submission",
    "file",
    "passed",
    "passed_but_for_wording",
    "total",
    "verdict",
    "first_failed_case",
    "note",
];
/// The columns that follow those of the marks, before one for each task of a lab.
pub const POINTS_HEADINGS: [&str; 2] = ["points", "max_points"];
pub const DECISIONS_HEADINGS: [&str; 6] = [
    "submission",
    "task",
    "file",
    "points",
    "comment",
    "question",
];

/// Whether it is a folder of results, one of the results, or a file of marks under any name.
pub fn is_from_an_earlier_run(path: &Path) -> bool {
    let is_feedback = |folder: &Path| {
        let mut files = walk(folder, Owner::Teacher, |_| true).flatten();
        files.any(|found| found.depth() > 1 && found.file_name() == FEEDBACK_FILE)
    };
    is_feedback(&path.join(FEEDBACK_FOLDER))
        || (path.ends_with(FEEDBACK_FOLDER) && is_feedback(path))
        || ([
            OVERVIEW_FILE,
            FEEDBACK_ZIP,
            GRADEBOOK_FILE,
            MEMORY_FILE,
            EARLIER_FOLDER,
        ]
        .iter()
        .any(|name| path.ends_with(name))
            && is_feedback(&path.with_file_name(FEEDBACK_FOLDER)))
        || is_a_report(path)
}

/// Whether it is a report of the grader's under any name, even one that is being written right now.
fn is_a_report(file: &Path) -> bool {
    let starts = [
        &MARKS_HEADINGS[..4],
        &CSV_HEADINGS[..4],
        &DECISIONS_HEADINGS[..4],
    ];
    // UTF-16 has a zero byte beside each of these letters.
    let head = head(file).replace("\0", "");
    let words = Vec::from_iter(identifiers(&head.to_str_lossy()).map(String::from)).join(" ");
    let is_json = head.contains_str("\"submission\":") && head.contains_str("\"seed\":");
    is_json
        || starts.iter().any(|start| words.contains(&start.join(" ")))
        || is_our_own_output(file)
}

fn is_our_own_output(file: &Path) -> bool {
    let Ok(file) = stat(file) else {
        return false;
    };
    let mut streams = [fstat(io::stdout()), fstat(io::stderr())]
        .into_iter()
        .flatten();
    streams.any(|stream| (stream.st_dev, stream.st_ino) == (file.st_dev, file.st_ino))
}
