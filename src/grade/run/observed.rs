//! What was observed of one run of a program.

use std::path::PathBuf;

use bstr::ByteSlice;

use super::ending::Ending;
use super::limits::Limit;
use crate::grade::dialogue::Turns;
use crate::grade::quote::without_frames;

/// How much of stderr is kept: enough for the last lines of a traceback.
const KEPT_STDERR_BYTES: usize = 16 * 1024;

/// What a program printed and wrote on one input, and how it ended.
pub struct Run {
    pub ending: Ending,
    /// What it printed. At a terminal, this is the screen, which shows both streams.
    pub stdout: Vec<u8>,
    /// Its error output, or `None` if that is on the screen.
    pub stderr: Option<Vec<u8>>,
    /// Each file that was asked for, or `None` where it left none, and then stderr if that was.
    pub files: Vec<Option<Vec<u8>>>,
    /// The files that it wrote or changed, if that was asked.
    pub changed_files: Vec<PathBuf>,
    /// Where the answers were typed. There are none in a pipe.
    pub turns: Turns,
    /// Whether it has other threads, which may have read a typed answer before the program was
    /// ready for it.
    pub has_threads: bool,
}

impl Run {
    pub fn new(ending: Ending, stdout: Vec<u8>, stderr: Option<Vec<u8>>) -> Self {
        Self {
            ending,
            stdout,
            stderr,
            files: Vec::new(),
            changed_files: Vec::new(),
            turns: Turns::default(),
            has_threads: false,
        }
    }

    /// Names the limit in its ending, if the system or Java enforced one.
    pub fn blame_any_limit(&mut self) {
        if let Ending::Exited(status) = self.ending
            && let Some(limit) = Limit::behind(status, self.errors())
        {
            self.ending = Ending::OverLimit(limit);
        }
    }

    /// Moves the error of a last read that found no input from the screen to stderr, if at least this
    /// much came before it.
    pub fn drop_error_of_last_read(&mut self, output_length: usize) {
        if let Some(end) = self.turns.input_ended_at
            && end >= output_length
            && !self.ending.is_success()
        {
            self.stderr = Some(self.stdout.split_off(end));
        }
    }

    /// The text in which an error message would be: stderr, or else the screen.
    pub fn errors(&self) -> &[u8] {
        self.stderr.as_ref().unwrap_or(&self.stdout)
    }

    pub fn last_errors(&self) -> Vec<u8> {
        self.errors()[self.errors().len().saturating_sub(KEPT_STDERR_BYTES)..].to_vec()
    }

    /// Adds stderr to what is compared, without the frames of a trace, which tell of the source.
    pub fn compare_errors(&mut self) {
        if self.stderr.is_none() {
            let last_answer = self.turns.asked_at.last().copied();
            let last_turn = self
                .stdout
                .split_off(self.turns.input_ended_at.or(last_answer).unwrap_or(0));
            self.stdout.extend(without_frames(&last_turn));
        }
        self.files.push(self.stderr.as_deref().map(without_frames));
    }

    /// Whether it ended with an exception that it did not catch, as Python, Java, Node or Rust tells of one.
    pub fn has_thrown(&self) -> bool {
        let signs = [
            "Traceback (most recent call last):",
            "Exception in thread \"",
            "\nNode.js v",
            " panicked at ",
        ];
        !self.ending.is_success() && signs.iter().any(|sign| self.errors().contains_str(sign))
    }

    /// Whether it failed for want of disk space or of processes, which a classmate's program may have taken.
    pub fn lacked_room(&self) -> bool {
        let signs = [
            "Resource temporarily unavailable",
            "Cannot fork",
            "start new thread",
            "create native thread",
            "EAGAIN",
        ];
        let lacked_a_process = self.ending.has_a_status()
            && !self.ending.is_success()
            && signs.iter().any(|sign| self.errors().contains_str(sign));
        lacked_a_process || self.blames_a_full_disk()
    }

    /// Whether it failed with the message that a full disk gives.
    pub fn blames_a_full_disk(&self) -> bool {
        !self.ending.is_success() && self.errors().contains_str("No space left")
    }
}
