//! A program in a folder and a process group of its own, all of which ends when it is dropped.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::cleanup::{FOLDER_VARIABLE, Workspace};

/// A process of another user, started through `sudo`, cannot be killed and must not hang the grader.
const DYING_TIME: Duration = Duration::from_secs(2);

pub fn command(words: &[OsString], workspace: &Workspace) -> Command {
    let mut command = Command::new(&words[0]);
    command
        .args(&words[1..])
        .current_dir(workspace.path())
        .env(FOLDER_VARIABLE, workspace.path())
        // Python would lose its buffered output when killed, and litter the student's folder.
        .env("PYTHONUNBUFFERED", "1")
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .env("PYTHONIOENCODING", "utf-8")
        .process_group(0);
    command
}

pub struct Process {
    child: Child,
    workspace: Workspace,
    /// Becomes readable when the process exits.
    exit: OwnedFd,
    is_killed: bool,
}

impl Process {
    pub fn supervise(mut child: Child, workspace: Workspace) -> Result<Self> {
        let exit =
            exit_notice(Pid::from_child(&child)).inspect_err(|_| kill(&mut child, &workspace))?;
        Ok(Self {
            child,
            workspace,
            exit,
            is_killed: false,
        })
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn exit_notice(&self) -> BorrowedFd<'_> {
        self.exit.as_fd()
    }

    /// The status of a process that has exited.
    pub fn status(mut self) -> io::Result<ExitStatus> {
        self.kill_once();
        self.child.wait()
    }

    fn kill_once(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            kill(&mut self.child, &self.workspace);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_once();
        if is_readable(&[self.exit_notice()], DYING_TIME).is_ok_and(|ready| ready[0]) {
            let _ = self.child.wait();
        }
    }
}

/// The child must not be reaped yet, so that its id cannot have gone to another process.
fn kill(child: &mut Child, workspace: &Workspace) {
    let pid = Pid::from_child(child);
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = child.kill();
    workspace.end_strays(pid);
}

/// A file that becomes readable when the process exits, which leaves the process unreaped.
fn exit_notice(pid: Pid) -> io::Result<OwnedFd> {
    #[cfg(target_os = "linux")]
    if let Ok(notice) = rustix::process::pidfd_open(pid, rustix::process::PidfdFlags::empty()) {
        return Ok(notice);
    }
    let (reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = retry_on_intr(|| waitid(WaitId::Pid(pid), options));
        drop(writer);
    })?;
    Ok(reader.into())
}

/// Waits until a stream has bytes or has closed, and says which did.
pub fn is_readable(streams: &[BorrowedFd], patience: Duration) -> Result<Vec<bool>> {
    let mut polled: Vec<PollFd> = streams
        .iter()
        .map(|stream| PollFd::new(stream, PollFlags::IN))
        .collect();
    let patience = Timespec::try_from(patience)?;
    retry_on_intr(|| poll(&mut polled, Some(&patience)))?;
    Ok(polled
        .iter()
        .map(|stream| !stream.revents().is_empty())
        .collect())
}
