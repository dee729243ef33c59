//! Runs a program on one input, within limits of time and output.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::thread;

use anyhow::Result;

use super::cleanup::{self, Folder};
use super::clock::{Clock, TICK};
use super::ending::{Ending, Limits};
use super::observed::Run;
use super::process::{Process, is_readable};
use super::system;

const SMALLEST_PIPE_BYTES: usize = 4096;

/// Runs the command with this input. Whatever the program does is a `Run`; an error is the grader's.
pub fn run(words: &[OsString], folder: &Folder, input: &str, limits: Limits) -> Result<Run> {
    let stdin = pipe_with(input)?;
    let (stdout_reader, stdout) = io::pipe()?;
    let (stderr_reader, stderr) = io::pipe()?;
    let spawn =
        move |command| system::spawn_with([stdin.as_fd(), stdout.as_fd(), stderr.as_fd()], command);
    let mut process = match Process::launch(words, folder, limits.confinement, None, spawn)? {
        Ok(process) => process,
        Err(cause) => return Ok(Run::new(Ending::NotStarted(cause), Vec::new(), None)),
    };
    let mut outputs = [Output::new(stdout_reader), Output::new(stderr_reader)];
    let ending = watch(&mut outputs, &mut process, limits)?;
    let [stdout, stderr] = outputs;
    let mut run = Run::new(ending, stdout.bytes, Some(stderr.bytes));
    if limits.confinement.is_on() {
        run.blame_any_limit();
    }
    Ok(run)
}

/// Makes a pipe that gives the input and then ends. A thread writes what may not fit at once, so
/// that a program which leaves its input unread cannot block the grader.
fn pipe_with(input: &str) -> io::Result<PipeReader> {
    let (reader, mut writer) = io::pipe()?;
    if input.len() <= SMALLEST_PIPE_BYTES {
        writer.write_all(input.as_bytes())?;
    } else {
        let input = input.to_owned();
        thread::Builder::new().spawn(move || writer.write_all(input.as_bytes()))?;
    }
    Ok(reader)
}

/// Gathers output until the process exits or breaks a limit. It never waits for the streams to
/// close, because a child that was left running can hold them open.
fn watch(outputs: &mut [Output; 2], process: &mut Process, limits: Limits) -> Result<Ending> {
    let mut clock = Clock::start(process.pid(), limits.time);
    let mut has_exited = false;
    loop {
        cleanup::ensure_not_stopping()?;
        let open = outputs.iter().filter_map(|output| output.pipe.as_ref());
        let mut watched: Vec<BorrowedFd> = open.map(AsFd::as_fd).collect();
        watched.push(process.exit_notice());
        let readable = is_readable(&watched, TICK.min(limits.time))?;

        let open = outputs.iter_mut().filter(|output| output.pipe.is_some());
        let mut has_read = false;
        for (output, &is_ready) in open.zip(&readable) {
            if is_ready {
                output.read_some()?;
                has_read = true;
            }
            if output.bytes.len() > limits.output_bytes {
                return Ok(Ending::TooMuchOutput(limits.output_bytes));
            }
        }
        // Only a look that began after the exit can tell that nothing is left to read.
        if has_exited && !has_read {
            return Ok(process.ending()?);
        }
        has_exited = readable.last() == Some(&true);
        if !has_exited && let Some(limit) = process.broken_limit() {
            return Ok(Ending::OverLimit(limit));
        }
        if !has_exited && clock.has_run_out()? {
            return Ok(Ending::TimedOut(limits.time));
        }
    }
}

struct Output {
    /// The pipe, or `None` once it has closed.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Output {
    fn new(pipe: PipeReader) -> Self {
        Self {
            pipe: Some(pipe),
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
