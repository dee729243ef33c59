//! What only Linux can tell or do, and what takes its place on other systems.

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

pub use self::this::*;

/// What a process, its threads and its descendants are doing.
#[derive(Default)]
pub struct Activity {
    pub cpu: Duration,
    pub wants_a_core: bool,
    pub waits_for_the_disk: bool,
    pub threads: usize,
}

impl Activity {
    pub fn is_busy(&self) -> bool {
        self.wants_a_core || self.waits_for_the_disk
    }
}

/// Starts the command in a process group of its own, with these as its stdin, stdout and stderr.
pub fn spawn_with(streams: [BorrowedFd; 3], mut command: Command) -> io::Result<Child> {
    command.stdin(streams[0].try_clone_to_owned()?);
    command.stdout(streams[1].try_clone_to_owned()?);
    command.stderr(streams[2].try_clone_to_owned()?);
    command.process_group(0).spawn()
}

#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod this {
    use std::ffi::OsStr;
    use std::fs::File;
    use std::os::fd::OwnedFd;
    use std::path::Path;

    use procfs::process::{Process, all_processes};
    use procfs::{Current, LoadAverage, ProcResult, ticks_per_second};
    use pty_process::blocking::{self as pty, Pts};
    use rustix::fs::{MemfdFlags, memfd_create};
    use rustix::process::{Pid, PidfdFlags, pidfd_open};

    use super::{Activity, Child, Command, Duration, io};

    /// Whether a program that waits for input can be told from one that is slow.
    pub const SEES_READS: bool = true;
    /// The longest line that a terminal takes. It drops the rest.
    pub const LONGEST_LINE: usize = 4095;

    /// Starts the command with this as its controlling terminal, which `/dev/tty` then opens.
    pub fn spawn_at(terminal: &Pts, command: Command) -> io::Result<Child> {
        match pty::Command::from(command).spawn_borrowed(terminal) {
            Err(pty_process::Error::Io(error)) => Err(error),
            spawned => spawned.map_err(io::Error::other),
        }
    }

    /// An empty file in memory, where a program that fills the disk cannot take its place.
    pub fn scratch_file() -> io::Result<File> {
        Ok(memfd_create("input", MemfdFlags::CLOEXEC)?.into())
    }

    /// A file that becomes readable when the process exits.
    pub fn exit_notice(pid: Pid) -> Option<OwnedFd> {
        pidfd_open(pid, PidfdFlags::empty()).ok()
    }

    pub fn activity(pid: Pid) -> Activity {
        let mut activity = Activity::default();
        // A process that has just ended adds nothing.
        let _ = add_process(&mut activity, pid.as_raw_pid());
        activity
    }

    fn add_process(activity: &mut Activity, id: i32) -> ProcResult<()> {
        let process = Process::new(id)?;
        let stat = process.stat()?;
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        activity.cpu += Duration::from_millis(ticks * 1000 / ticks_per_second());
        for thread in process.tasks()?.flatten() {
            let state = thread.stat().map(|stat| stat.state);
            activity.wants_a_core |= matches!(state, Ok('R'));
            activity.waits_for_the_disk |= matches!(state, Ok('D'));
            activity.threads += 1;
            for child in thread.children().unwrap_or_default() {
                let _ = add_process(activity, child as i32);
            }
        }
        Ok(())
    }

    /// The processes whose `TMPDIR` lies in the folder. Looking only at those that started after
    /// another is far cheaper, but misses the ids that have wrapped around.
    pub fn working_in(folder: &Path, after: Option<Pid>) -> Vec<Pid> {
        let ids: Vec<i32> = match after {
            Some(first) => {
                let newest = LoadAverage::current().map_or(0, |load| load.latest_pid as i32);
                (first.as_raw_pid() + 1..=newest).collect()
            }
            None => {
                let processes = all_processes().into_iter().flatten().flatten();
                processes.map(|process| process.pid).collect()
            }
        };
        let mut found = Vec::new();
        for id in ids {
            if let Ok(variables) = Process::new(id).and_then(|process| process.environ())
                && let Some(own_folder) = variables.get(OsStr::new("TMPDIR"))
                && Path::new(own_folder).starts_with(folder)
            {
                found.extend(Pid::from_raw(id));
            }
        }
        found
    }
}

#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
mod this {
    use std::os::fd::{AsFd, OwnedFd};
    use std::path::Path;

    use rustix::process::Pid;
    pub use tempfile::tempfile as scratch_file;

    use super::{Activity, Child, Command, io};

    pub const SEES_READS: bool = false;
    pub const LONGEST_LINE: usize = 1023;

    /// The terminal does not control the command, since a Mac would take it from the grader too
    /// when the command exits.
    pub fn spawn_at(terminal: &impl AsFd, command: Command) -> io::Result<Child> {
        super::spawn_with([terminal.as_fd(); 3], command)
    }

    pub fn exit_notice(_: Pid) -> Option<OwnedFd> {
        None
    }

    /// Reports no activity, so that a process always seems asleep.
    pub fn activity(_: Pid) -> Activity {
        Activity::default()
    }

    pub fn working_in(_: &Path, _: Option<Pid>) -> Vec<Pid> {
        Vec::new()
    }
}
