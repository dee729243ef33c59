//! How much memory and disk, and how many processes, a confined program may take.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Instant;

use bstr::ByteSlice;
use rustix::process::{Pid, Signal, kill_process_group};
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

use super::clock::TICK;
use super::system;
use crate::parallel::CORES;

const MEMORY_BYTES: u64 = 2 << 30;
/// Java fills its heap with garbage before it collects any, and needs memory besides.
pub const JAVA_HEAP_MEBIBYTES: u64 = 1536;
pub const FILE_BYTES: u64 = 1 << 30;
const FOLDER_BYTES: u64 = 4 << 30;
/// The most processes and threads that a program may have at once.
pub const PROCESSES: usize = 512;
/// Adding up a folder is slow, so it is done only at every so many looks.
const LOOKS_FOR_EACH_AT_THE_FOLDER: u32 = 5;

/// How Python, Java, Rust, Node and a shell tell of a file past the limit.
const FILE_ERRORS: [&str; 5] = [
    "[Errno 27]",
    "IOException: File too large",
    "(os error 27)",
    "EFBIG: ",
    "File size limit exceeded",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Memory,
    JavaHeap,
    File,
    Folder,
    Processes,
}

impl Limit {
    /// The limit that made a program fail, where the system or Java enforced it.
    pub fn behind(status: ExitStatus, errors: &[u8]) -> Option<Self> {
        if status.success() {
            return None;
        }
        if status.signal() == Some(Signal::XFSZ.as_raw())
            || FILE_ERRORS.iter().any(|words| errors.contains_str(words))
        {
            return Some(Self::File);
        }
        if errors.contains_str("OutOfMemoryError: Java heap space") {
            return Some(Self::JavaHeap);
        }
        None
    }
}

/// What follows "the limit of" in a sentence.
impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let memory = MEMORY_BYTES >> 30;
        match self {
            Self::Memory => write!(out, "{memory} GiB of memory"),
            Self::JavaHeap => write!(
                out,
                "{memory} GiB of memory, of which Java's heap gets {JAVA_HEAP_MEBIBYTES} MiB"
            ),
            Self::File => write!(out, "{} GiB for a file", FILE_BYTES >> 30),
            Self::Processes => write!(out, "{PROCESSES} processes and threads"),
            Self::Folder => write!(out, "{} GiB for all its files", FOLDER_BYTES >> 30),
        }
    }
}

/// Watches what a running program holds. The kernel's own limits on memory count what is only
/// reserved, which would stop Java and AddressSanitizer at their start.
pub struct Meter {
    looked: Instant,
    looks: u32,
}

impl Meter {
    pub fn start() -> Self {
        Self {
            looked: Instant::now(),
            looks: 0,
        }
    }

    /// The limit that the program has gone past. Call it every tick.
    pub fn broken_limit(&mut self, program: Pid, folder: &Path) -> Option<Limit> {
        if self.looked.elapsed() < TICK {
            return None;
        }
        self.looked = Instant::now();
        self.looks += 1;
        let Some(family) = family_within_the_limit(program) else {
            return Some(Limit::Processes);
        };
        super::strays::end_all();
        if system::holds_more_than(&family, MEMORY_BYTES) {
            return Some(Limit::Memory);
        }
        if self.looks.is_multiple_of(LOOKS_FOR_EACH_AT_THE_FOLDER)
            && bytes_in(folder) > FOLDER_BYTES
        {
            return Some(Limit::Folder);
        }
        None
    }
}

/// The program's processes, or `None` if they are too many. A loop around `fork` leaves the grader no time
/// to count them, so the program is paused for that if the machine is swamped.
fn family_within_the_limit(program: Pid) -> Option<Vec<Pid>> {
    let is_swamped = system::load().is_some_and(|load| load.running > PROCESSES / 2 + 2 * *CORES);
    if is_swamped {
        let _ = kill_process_group(program, Signal::STOP);
    }
    let family = system::family_within(program, PROCESSES)?;
    if is_swamped {
        let _ = kill_process_group(program, Signal::CONT);
    }
    Some(family)
}

fn bytes_in(folder: &Path) -> u64 {
    let mut bytes = 0;
    for found in WalkDir::new(folder).into_iter().flatten() {
        if let Ok(file) = found.metadata() {
            bytes += file.blocks() * 512;
        }
    }
    bytes
}
