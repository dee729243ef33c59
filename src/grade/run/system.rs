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

/// The threads of the whole machine.
pub struct Load {
    /// How many want a core.
    pub running: usize,
    #[cfg(all(target_os = "linux", not(feature = "portable")))]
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
    use std::fs::{self, File};
    use std::os::fd::OwnedFd;

    use procfs::process::Process;
    use procfs::{ProcResult, page_size, ticks_per_second};
    use pty_process::blocking::{self as pty, Pts};
    use rustix::process::{Pid, PidfdFlags, getpgid, getpid, pidfd_open, set_child_subreaper};

    use super::{Activity, Child, Command, Duration, Load, io};

    /// Whether a program that waits for input can be told from one that is slow.
    pub const SEES_READS: bool = true;
    /// The longest line that a terminal takes. It drops the rest.
    pub const LONGEST_LINE: usize = 4095;

    /// Starts the command with this as its controlling terminal, which `/dev/tty` then opens.
    pub fn spawn_at(
        terminal: &Pts,
        stdout: Option<&io::PipeWriter>,
        stderr: Option<&File>,
        command: Command,
    ) -> io::Result<Child> {
        let mut command = pty::Command::from(command);
        if let Some(pipe) = stdout {
            command = command.stdout(pipe.try_clone()?);
        }
        if let Some(file) = stderr {
            command = command.stderr(file.try_clone()?);
        }
        match command.spawn_borrowed(terminal) {
            Err(pty_process::Error::Io(error)) => Err(error),
            spawned => spawned.map_err(io::Error::other),
        }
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

    pub fn adopt_orphans() {
        let _ = set_child_subreaper(Some(getpid()));
    }

    /// The children of the grader's first thread, to which the system gives the orphans.
    pub fn adopted() -> Vec<Pid> {
        let list = format!("/proc/self/task/{}/children", getpid().as_raw_pid());
        let ids = fs::read_to_string(list).unwrap_or_default();
        let ids = ids.split_whitespace();
        ids.filter_map(|id| Pid::from_raw(id.parse().ok()?))
            .collect()
    }

    pub fn load() -> Option<Load> {
        let text = fs::read_to_string("/proc/loadavg").ok()?;
        let (running, threads) = text.split(' ').nth(3)?.split_once('/')?;
        Some(Load {
            running: running.parse().ok()?,
            threads: threads.parse().ok()?,
        })
    }

    pub fn own_threads() -> Vec<i32> {
        let threads = fs::read_dir("/proc/self/task")
            .into_iter()
            .flatten()
            .flatten();
        threads
            .filter_map(|thread| thread.file_name().to_str()?.parse().ok())
            .collect()
    }

    /// The processes in the program's group that have lost their parents.
    pub fn orphans_of(program: Pid) -> Vec<Pid> {
        let mut orphans = adopted();
        orphans.retain(|&orphan| orphan != program && getpgid(Some(orphan)) == Ok(program));
        orphans
    }

    /// The program and all that it has started, or `None` if they have more than so many threads.
    pub fn family_within(program: Pid, most_threads: usize) -> Option<Vec<Pid>> {
        let mut waiting = orphans_of(program);
        waiting.push(program);
        let (mut family, mut threads) = (Vec::new(), 0);
        while let Some(pid) = waiting.pop() {
            let Ok(process) = Process::new(pid.as_raw_pid()) else {
                continue;
            };
            for thread in process.tasks().into_iter().flatten().flatten() {
                let children = thread.children().unwrap_or_default().into_iter();
                waiting.extend(children.filter_map(|child| Pid::from_raw(child as i32)));
                threads += 1;
                if threads + waiting.len() > most_threads {
                    return None;
                }
            }
            family.push(pid);
        }
        Some(family)
    }

    /// Whether the processes together hold more memory than this.
    pub fn holds_more_than(family: &[Pid], bytes: u64) -> bool {
        if family.iter().filter_map(|&pid| resident(pid)).sum::<u64>() <= bytes {
            return false;
        }
        // That sum counts a shared page once for each process. The exact one is slow to find.
        let shares = family
            .iter()
            .filter_map(|&pid| own_share(pid).or_else(|| resident(pid)));
        shares.sum::<u64>() > bytes
    }

    fn resident(pid: Pid) -> Option<u64> {
        Some(Process::new(pid.as_raw_pid()).ok()?.statm().ok()?.resident * page_size())
    }

    fn own_share(pid: Pid) -> Option<u64> {
        let totals = Process::new(pid.as_raw_pid()).ok()?.smaps_rollup().ok()?;
        let totals = totals.memory_map_rollup.0.first()?;
        totals.extension.map.get("Pss").copied()
    }
}

#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
mod this {
    use std::fs::File;
    use std::os::fd::{AsFd, OwnedFd};

    use rustix::process::Pid;

    use super::{Activity, Child, Command, Load, io};

    pub const SEES_READS: bool = false;
    pub const LONGEST_LINE: usize = 1023;

    /// The terminal does not control the command, since a Mac would take it from the grader too
    /// when the command exits.
    pub fn spawn_at(
        terminal: &impl AsFd,
        stdout: Option<&io::PipeWriter>,
        stderr: Option<&File>,
        command: Command,
    ) -> io::Result<Child> {
        let terminal = terminal.as_fd();
        super::spawn_with(
            [
                terminal,
                stdout.map_or(terminal, AsFd::as_fd),
                stderr.map_or(terminal, AsFd::as_fd),
            ],
            command,
        )
    }

    pub fn exit_notice(_: Pid) -> Option<OwnedFd> {
        None
    }

    /// Reports no activity, so that a process always seems asleep.
    pub fn activity(_: Pid) -> Activity {
        Activity::default()
    }

    pub fn adopt_orphans() {}

    pub fn adopted() -> Vec<Pid> {
        Vec::new()
    }

    pub fn load() -> Option<Load> {
        None
    }

    pub fn orphans_of(_: Pid) -> Vec<Pid> {
        Vec::new()
    }

    pub fn family_within(program: Pid, _: usize) -> Option<Vec<Pid>> {
        Some(vec![program])
    }

    pub fn holds_more_than(_: &[Pid], _: u64) -> bool {
        false
    }
}
