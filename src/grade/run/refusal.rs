//! Tells from a program's words that its confinement refused it something.

use std::path::Path;

use bstr::ByteSlice;

use super::confine::Confinement;
use crate::grade::lines::{end_of_line, start_of_line};

/// How the system and the languages' libraries word a refusal.
const REFUSALS: [&str; 8] = [
    "Permission denied",
    "Operation not permitted",
    "failure in name resolution",
    "AccessDeniedException",
    "UnknownHostException",
    "EACCES",
    // Nothing of the student's lies above the program's folder.
    "No such file or directory: '../",
    "FileNotFoundException: ../",
];
/// What a source asks for that is always refused. C says nothing when that happens.
const CLOSED: [&str; 8] = [
    "tmpfile(",
    "open(\"../",
    "socket(AF_INET",
    "socket(PF_INET",
    // These name a thread by its number, and the filter cannot tell whose that is.
    "pthread_setaffinity_np(",
    "pthread_attr_setaffinity_np(",
    "pthread_setschedparam(",
    "sched_setaffinity(getpid(",
];
/// How a source starts to name a path that is refused, unless the teacher has allowed it.
const CLOSED_PATHS: [&str; 3] = ["\"/tmp/", "'/tmp/", "open(\"/home/"];
const SHARED_MEMORY: [&str; 7] = [
    "/dev/shm",
    "shm_open(",
    "sem_open(",
    "mq_open(",
    "shmget(",
    "semget(",
    "msgget(",
];

/// What the teacher can do about a refusal.
pub const WAYS_OUT: &str = "--allow PATH lets programs read more, --shared-memory opens shared memory, and --unconfined lifts every limit";

/// The first line that tells of a refusal.
pub fn refusal_in(text: &[u8]) -> Option<&[u8]> {
    let at = REFUSALS.iter().filter_map(|words| text.find(words)).min()?;
    Some(&text[start_of_line(text, at)..end_of_line(text, at)])
}

/// Whether the line tells of a refusal only in words that the program's own source has.
pub fn is_in_its_own_words(line: &[u8], source: &str) -> bool {
    let mut said = REFUSALS.iter().filter(|words| line.contains_str(words));
    said.all(|words| source.contains(words))
}

/// What this source asks for that it cannot have.
pub fn closed_request<'a>(source: &'a str, confinement: &Confinement) -> Option<&'a str> {
    let mut closed = Vec::from(CLOSED);
    if !confinement.shares_memory() {
        closed.extend(SHARED_MEMORY);
    }
    if let Some(request) = closed.into_iter().find(|request| source.contains(request)) {
        return Some(request.trim_end_matches('('));
    }
    CLOSED_PATHS
        .iter()
        .flat_map(|start| source.match_indices(start))
        .filter_map(|(at, _)| source[at..].split(['"', '\'', '\n']).nth(1))
        .find(|path| !confinement.opens(Path::new(path)))
}
