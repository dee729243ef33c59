//! Runs a program on one input, within limits of time and output.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::{ExitStatus, Stdio};
use std::sync::RwLock;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::io::Errno;

use super::cleanup::{self, Workspace};
use super::clock::{Clock, TICK};
use super::process::{self, Process, is_readable};

pub const MEBIBYTE: usize = 1024 * 1024;

/// Every run holds this to read, so taking it to write gives a run the disk to itself.
static DISK: RwLock<()> = RwLock::new(());

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// For each of stdout and stderr.
    pub output_bytes: usize,
}

pub enum Ending {
    Exited(ExitStatus),
    NotStarted(io::Error),
    TimedOut(Duration),
    TooMuchOutput(usize),
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn is_success(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    pub fn lacked_room(&self) -> bool {
        !self.is_success() && self.stderr_mentions("No space left")
    }

    pub fn stderr_mentions(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.stderr).contains(text)
    }
}

/// An error is the grader's. Whatever the program does is a `Run`.
pub fn run(words: &[OsString], input: &[u8], limits: Limits) -> Result<Run> {
    again_if_full(|| run_once(words, input, limits), Run::lacked_room)
}

/// Work that finds the disk full is done again alone, when the other runs' folders are gone.
pub fn with_room<T>(work: impl Fn() -> Result<T>) -> Result<T> {
    again_if_full(work, |_| false)
}

fn again_if_full<T>(work: impl Fn() -> Result<T>, lacked_room: impl Fn(&T) -> bool) -> Result<T> {
    let shared = DISK.read();
    let first = work();
    drop(shared);
    if !first.as_ref().map_or_else(is_full_disk, lacked_room) {
        return first;
    }
    let _alone = DISK.write();
    work()
}

fn is_full_disk(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    matches!(
        kind,
        Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
    )
}

fn run_once(words: &[OsString], input: &[u8], limits: Limits) -> Result<Run> {
    let workspace = Workspace::new()?;
    let spawned = process::command(words, &workspace)
        .stdin(as_file(input).context("cannot write a temporary file")?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child = match spawned {
        Ok(child) => child,
        Err(error) if is_lack_of_resources(&error) => {
            return Err(error).context("cannot start a process");
        }
        Err(error) => {
            return Ok(Run {
                ending: Ending::NotStarted(error),
                stdout: Vec::new(),
                stderr: Vec::new(),
            });
        }
    };
    let mut streams = [
        Stream::new(child.stdout.take().map(OwnedFd::from)),
        Stream::new(child.stderr.take().map(OwnedFd::from)),
    ];
    let process = Process::supervise(child, workspace)?;
    let ending = match watch(&mut streams, &process, limits)? {
        Some(broken_limit) => broken_limit,
        None => Ending::Exited(process.status()?),
    };
    let [stdout, stderr] = streams.map(|stream| stream.bytes);
    Ok(Run {
        ending,
        stdout,
        stderr,
    })
}

/// Unlike a pipe, a file cannot block the grader when the program leaves its input unread.
fn as_file(input: &[u8]) -> io::Result<File> {
    // In memory, where a program that fills the disk cannot take its place.
    #[cfg(target_os = "linux")]
    let mut file = File::from(rustix::fs::memfd_create(
        "input",
        rustix::fs::MemfdFlags::CLOEXEC,
    )?);
    #[cfg(not(target_os = "linux"))]
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}

fn is_lack_of_resources(error: &io::Error) -> bool {
    let lacks = [Errno::AGAIN, Errno::NOMEM, Errno::MFILE, Errno::NFILE];
    Errno::from_io_error(error).is_none_or(|errno| lacks.contains(&errno))
}

/// Gathers output until the process exits or breaks a limit. It never waits for the streams to
/// close, because a child that was left running can hold them open.
fn watch(streams: &mut [Stream; 2], process: &Process, limits: Limits) -> Result<Option<Ending>> {
    let mut clock = Clock::start(process.pid(), limits.time);
    let mut has_exited = false;
    loop {
        cleanup::ensure_not_stopping()?;
        let open = streams
            .iter()
            .filter_map(|stream| Some(stream.pipe.as_ref()?.as_fd()));
        let pipes: Vec<BorrowedFd> = open.chain([process.exit_notice()]).collect();
        let readable = is_readable(&pipes, TICK.min(limits.time))?;
        let open = streams.iter_mut().filter(|stream| stream.pipe.is_some());
        let mut has_read = false;
        for (stream, _) in open.zip(&readable).filter(|&(_, &is_ready)| is_ready) {
            stream.read_some()?;
            has_read = true;
        }
        if streams
            .iter()
            .any(|stream| stream.bytes.len() > limits.output_bytes)
        {
            return Ok(Some(Ending::TooMuchOutput(limits.output_bytes)));
        }
        // Only a look that began after the exit can tell that nothing is left to read.
        if has_exited && !has_read {
            return Ok(None);
        }
        has_exited = readable.last() == Some(&true);
        if !has_exited && clock.has_run_out()? {
            return Ok(Some(Ending::TimedOut(limits.time)));
        }
    }
}

struct Stream {
    /// `None` once it has closed.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Stream {
    fn new(pipe: Option<OwnedFd>) -> Self {
        Self {
            pipe: pipe.map(PipeReader::from),
            bytes: Vec::new(),
        }
    }

    fn read_some(&mut self) -> io::Result<()> {
        let mut chunk = [0; 16 * 1024];
        if let Some(pipe) = &mut self.pipe {
            match pipe.read(&mut chunk)? {
                0 => self.pipe = None,
                length => self.bytes.extend(&chunk[..length]),
            }
        }
        Ok(())
    }
}
