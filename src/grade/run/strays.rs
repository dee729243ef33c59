//! Ends the processes that have left their program's group and lost their parent.
//!
//! On Linux the grader adopts every orphan, so a stray is a child of its own in no running group.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, getpgid, getpgrp, kill_process, waitpid};

use super::system;

/// The groups of the programs that run, and those that the grader was started with.
static SPARED_GROUPS: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());

pub fn begin_to_adopt() {
    spare(getpgrp());
    // A shell may have left children of its own to the grader, as `> >(tee log)` does.
    for child in system::adopted() {
        spare(getpgid(Some(child)).unwrap_or(child));
    }
    system::adopt_orphans();
}

pub fn spare(group: Pid) {
    SPARED_GROUPS.lock().unwrap().insert(group.as_raw_pid());
}

pub fn stop_sparing(group: Pid) {
    SPARED_GROUPS.lock().unwrap().remove(&group.as_raw_pid());
}

pub fn end_all() {
    // A stray may fork while it is hunted, so look again until none is left.
    for _ in 0..1000 {
        if !kill_those_in_sight() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// Kills and reaps the strays, and says whether there were any. The lock keeps another thread from
/// reaping one meanwhile, after which its id could go to another process.
fn kill_those_in_sight() -> bool {
    let spared = SPARED_GROUPS.lock().unwrap();
    let mut has_found_one = false;
    for child in system::adopted() {
        if getpgid(Some(child)).is_ok_and(|group| !spared.contains(&group.as_raw_pid()))
            && !spared.contains(&child.as_raw_pid())
            && kill_process(child, Signal::KILL).is_ok()
        {
            let _ = waitpid(Some(child), WaitOptions::NOHANG);
            has_found_one = true;
        }
    }
    has_found_one
}
