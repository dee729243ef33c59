//! Ends the processes that have left their program's group and lost their parent.
//!
//! On Linux the grader adopts every orphan, so a stray is a child of its own in no running group.

use std::collections::BTreeSet;
use std::io;
use std::process::Child;
use std::sync::{Mutex, RwLock};
use std::thread;
use std::time::Duration;

use rustix::process::{
    Pid, Signal, WaitOptions, getpgid, getpgrp, kill_process, test_kill_process, waitpid,
};

use super::system;

/// The groups of the programs that run, and those that the grader was started with.
static SPARED_GROUPS: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());
/// A lock that is held to read while a program starts, and to write while strays are killed. A
/// program may leave an orphan before its group is spared.
static STARTING: RwLock<()> = RwLock::new(());

pub fn begin_to_adopt() {
    spare(getpgrp());
    // A shell may have left children of its own to the grader, as `> >(tee log)` does.
    for child in system::adopted() {
        spare(getpgid(Some(child)).unwrap_or(child));
    }
    system::adopt_orphans();
}

/// Starts a program, and spares its group from then on.
pub fn start_spared(start: impl FnOnce() -> io::Result<Child>) -> io::Result<Child> {
    let _starting = STARTING.read();
    let child = start()?;
    spare(Pid::from_child(&child));
    Ok(child)
}

fn spare(group: Pid) {
    SPARED_GROUPS.lock().unwrap().insert(group.as_raw_pid());
}

pub fn stop_sparing(group: Pid) {
    SPARED_GROUPS.lock().unwrap().remove(&group.as_raw_pid());
}

pub fn end_all() {
    // A stray may fork while it is hunted, so look again until none is left.
    for _ in 0..1000 {
        if strays().is_empty() {
            return;
        }
        let alone = STARTING.write();
        for stray in strays() {
            let _ = kill_process(stray, Signal::KILL);
            let _ = waitpid(Some(stray), WaitOptions::NOHANG);
        }
        drop(alone);
        thread::sleep(Duration::from_millis(1));
    }
}

fn strays() -> Vec<Pid> {
    let spared = SPARED_GROUPS.lock().unwrap();
    let is_spared = |id: Pid| spared.contains(&id.as_raw_pid());
    let mut children = system::adopted();
    children.retain(|&child| {
        let has_left = getpgid(Some(child)).is_ok_and(|group| !is_spared(group));
        // One that was started through `sudo` cannot be killed.
        has_left && !is_spared(child) && test_kill_process(child).is_ok()
    });
    children
}
