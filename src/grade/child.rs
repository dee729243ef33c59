//! Runs a program on one input, within limits of time and output.

use std::fs::File;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::cleanup::{self, FOLDER_VARIABLE, Workspace};
use super::launch::Program;

const MAX_OUTPUT_BYTES: usize = 1024 * 1024;
/// How soon a running case notices that grading was stopped.
const STOP_CHECK: Duration = Duration::from_millis(50);
/// A process of another user, started through `sudo`, cannot be killed and must not hang the grader.
const DYING_TIME: Duration = Duration::from_secs(2);

pub enum Ending {
    Exited(ExitStatus),
    NotStarted(io::Error),
    TimedOut(Duration),
    TooMuchOutput,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// An error is the grader's. Whatever the program does is a `Run`.
pub fn run(program: &Program, input: &str, timeout: Duration) -> Result<Run> {
    let workspace = Workspace::new()?;
    let stdin = as_file(input).context("cannot write a temporary file")?;
    let spawned = Command::new(&program.words[0])
        .args(&program.words[1..])
        .current_dir(&workspace.path)
        .env(FOLDER_VARIABLE, &workspace.path)
        // Python would lose its buffered output when killed, and litter the student's folder.
        .env("PYTHONUNBUFFERED", "1")
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .env("PYTHONIOENCODING", "utf-8")
        .stdin(stdin)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0)
        .spawn();
    match spawned {
        Ok(child) => supervise(child, &workspace, timeout),
        Err(error) if program.runs_itself && is_the_files_fault(&error) => Ok(Run {
            ending: Ending::NotStarted(error),
            stdout: Vec::new(),
            stderr: Vec::new(),
        }),
        Err(error) => Err(error).with_context(|| format!("cannot run {}", program.typed)),
    }
}

/// Unlike a pipe, a file cannot block the grader when the program leaves its input unread.
fn as_file(input: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

fn is_the_files_fault(error: &io::Error) -> bool {
    let lack_of_resources = [Errno::AGAIN, Errno::NOMEM, Errno::MFILE, Errno::NFILE];
    Errno::from_io_error(error).is_some_and(|errno| !lack_of_resources.contains(&errno))
}

fn supervise(mut child: Child, workspace: &Workspace, timeout: Duration) -> Result<Run> {
    let pid = Pid::from_child(&child);
    let mut streams = [
        Stream::new(child.stdout.take().map(OwnedFd::from)),
        Stream::new(child.stderr.take().map(OwnedFd::from)),
    ];
    let watched = exit_notice(pid)
        .map_err(anyhow::Error::from)
        .and_then(|exit| {
            let broken_limit = watch(&mut streams, &exit, timeout)?;
            Ok((exit, broken_limit))
        });
    // The child is not reaped yet, so its id cannot have gone to another process.
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = child.kill();
    workspace.end_strays(pid);
    let (exit, broken_limit) = watched?;
    let ending = match broken_limit {
        None => Ending::Exited(child.wait()?),
        Some(limit) => {
            if is_readable(&[&exit], DYING_TIME)?[0] {
                child.wait()?;
            }
            limit
        }
    };
    let [stdout, stderr] = streams.map(|stream| stream.bytes);
    Ok(Run {
        ending,
        stdout,
        stderr,
    })
}

/// A pipe that becomes readable when the process exits, which leaves the process unreaped.
fn exit_notice(pid: Pid) -> io::Result<PipeReader> {
    let (reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = retry_on_intr(|| waitid(WaitId::Pid(pid), options));
        drop(writer);
    })?;
    Ok(reader)
}

/// Gathers output until the process exits or breaks a limit. It never waits for the streams to
/// close, because a child that was left running can hold them open.
fn watch(
    streams: &mut [Stream; 2],
    exit: &PipeReader,
    timeout: Duration,
) -> Result<Option<Ending>> {
    let start = Instant::now();
    let mut has_exited = false;
    loop {
        cleanup::ensure_not_stopping()?;
        let time_left = timeout.saturating_sub(start.elapsed());
        let open = streams.iter().filter_map(|stream| stream.pipe.as_ref());
        let pipes: Vec<&PipeReader> = open.chain([exit]).collect();
        let readable = is_readable(&pipes, time_left.min(STOP_CHECK))?;
        let open = streams.iter_mut().filter(|stream| stream.pipe.is_some());
        let mut has_read = false;
        for (stream, _) in open.zip(&readable).filter(|&(_, &is_ready)| is_ready) {
            stream.read_some()?;
            has_read = true;
        }
        if streams
            .iter()
            .any(|stream| stream.bytes.len() > MAX_OUTPUT_BYTES)
        {
            return Ok(Some(Ending::TooMuchOutput));
        }
        // Only a look that began after the exit can tell that nothing is left to read.
        if has_exited && !has_read {
            return Ok(None);
        }
        has_exited = readable.last() == Some(&true);
        if !has_exited && time_left.is_zero() {
            return Ok(Some(Ending::TimedOut(timeout)));
        }
    }
}

/// Waits until a pipe has bytes or has closed, and says which did.
fn is_readable(pipes: &[&PipeReader], patience: Duration) -> Result<Vec<bool>> {
    let mut polled: Vec<PollFd> = pipes
        .iter()
        .map(|pipe| PollFd::new(pipe, PollFlags::IN))
        .collect();
    let patience = Timespec::try_from(patience)?;
    retry_on_intr(|| poll(&mut polled, Some(&patience)))?;
    Ok(polled
        .iter()
        .map(|pipe| !pipe.revents().is_empty())
        .collect())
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
