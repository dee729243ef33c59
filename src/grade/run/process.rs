//! A program in a process group of its own, all of which ends when it is dropped.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::RwLockReadGuard;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::cleanup::{self, Folder};
use super::confine::Confinement;
use super::ending::Ending;
use super::limits::{Limit, Meter, PROCESSES};
use super::{environment, strays, system};

/// How long a killed process is waited for. One of another user, started through `sudo`, cannot be
/// killed and must not hang the grader.
const DYING_TIME: Duration = Duration::from_secs(2);
/// The errors that keep any program from starting, and so are the grader's.
const LACK_OF_RESOURCES: [Errno; 5] = [
    Errno::TXTBSY,
    Errno::AGAIN,
    Errno::NOMEM,
    Errno::MFILE,
    Errno::NFILE,
];

const TRIES_WHILE_BUSY: usize = 1000;

pub struct Process<'a> {
    child: Child,
    folder: &'a Folder,
    /// A file that becomes readable when the process exits.
    exit: OwnedFd,
    /// It is `None` for a program that is not confined.
    meter: Option<Meter>,
    is_killed: bool,
    _running: RwLockReadGuard<'static, ()>,
}

impl<'a> Process<'a> {
    /// Starts the command, confined, with `spawn`, which gives it its streams and its own process
    /// group. The inner error is the system's refusal to start this very program.
    pub fn launch(
        words: &[OsString],
        folder: &'a Folder,
        confinement: &Confinement,
        terminal: Option<&Path>,
        spawn: impl Fn(Command) -> io::Result<Child> + Sync,
    ) -> Result<Result<Self, Errno>> {
        let start = || {
            let mut command = Command::new(&words[0]);
            command
                .args(&words[1..])
                .current_dir(folder.working_folder());
            environment::set(&mut command, folder.path(), confinement.is_on());
            strays::start_spared(|| spawn(command))
        };
        let _running = cleanup::hold_off_stopping()?;
        let started = in_a_new_thread(|| {
            confinement
                .restrict_this_thread(folder, terminal)
                .context("cannot confine a program")?;
            Ok(again_while_busy(start))
        })?;
        let mut child = match started {
            Ok(child) => child,
            Err(error) => {
                return match Errno::from_io_error(&error) {
                    Some(cause) if !LACK_OF_RESOURCES.contains(&cause) => Ok(Err(cause)),
                    _ => Err(error).context("cannot start a process"),
                };
            }
        };
        let exit = exit_notice(Pid::from_child(&child)).inspect_err(|_| kill(&mut child))?;
        let mut meter = None;
        if confinement.is_on() {
            meter = Some(Meter::start());
        }
        Ok(Ok(Self {
            child,
            folder,
            exit,
            meter,
            is_killed: false,
            _running,
        }))
    }

    /// The limit that the program has gone past. Call it every tick.
    pub fn broken_limit(&mut self) -> Option<Limit> {
        let pid = self.pid();
        self.meter.as_mut()?.broken_limit(pid, self.folder.path())
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn exit_notice(&self) -> BorrowedFd<'_> {
        self.exit.as_fd()
    }

    /// How a process that has exited ended. One that is quick may start too many others between two looks.
    pub fn ending(&mut self) -> io::Result<Ending> {
        let has_left_too_many =
            self.meter.is_some() && system::orphans_of(self.pid()).len() >= PROCESSES;
        self.kill_once();
        let status = self.child.wait()?;
        if has_left_too_many {
            return Ok(Ending::OverLimit(Limit::Processes));
        }
        Ok(Ending::Exited(status))
    }

    fn kill_once(&mut self) {
        if !self.is_killed {
            self.is_killed = true;
            kill(&mut self.child);
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill_once();
        if is_readable(&[self.exit_notice()], DYING_TIME).is_ok_and(|ready| ready[0]) {
            let _ = self.child.wait();
        }
        strays::stop_sparing(self.pid());
        strays::end_all();
    }
}

/// Does the work in a thread of its own, since a thread that was confined stays so.
fn in_a_new_thread<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, work)?;
        worker.join().expect("starting a program does not panic")
    })
}

/// Starts the command, and tries again while its file is busy. A file that was just copied may
/// still be open in another thread's child.
fn again_while_busy(start: impl Fn() -> io::Result<Child>) -> io::Result<Child> {
    for _ in 1..TRIES_WHILE_BUSY {
        match start() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(1));
            }
            spawned => return spawned,
        }
    }
    start()
}

/// Kills the child and its group. It must not be reaped yet, so that its id cannot have gone to
/// another process.
fn kill(child: &mut Child) {
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
}

/// A file that becomes readable when the process exits, which leaves the process unreaped.
fn exit_notice(pid: Pid) -> io::Result<OwnedFd> {
    if let Some(notice) = system::exit_notice(pid) {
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
