//! Leaves nothing behind: no folder and no process, even after Ctrl-C.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::time::Duration;
use std::{fs, process, thread};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};

use crate::exit;

/// Set to a case's folder. Its processes inherit it, and so can be found wherever they went.
pub const FOLDER_VARIABLE: &str = "TMPDIR";

static STOPPING: AtomicBool = AtomicBool::new(false);
static SIGNALLED: AtomicBool = AtomicBool::new(false);
/// Every running case holds this to read, so taking it to write waits until all have tidied up.
static RUNNING: RwLock<()> = RwLock::new(());

/// The children have process groups of their own, which Ctrl-C does not reach.
pub fn stop_on_signals() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        SIGNALLED.store(true, Ordering::SeqCst);
        stop_everything();
    })?)
}

/// Ends all that still runs. After a signal, it ends the grader too.
pub fn stop_everything() {
    STOPPING.store(true, Ordering::SeqCst);
    let _all_tidy = RUNNING.write();
    end_strays(&folder_prefix(), Pid::INIT);
    if SIGNALLED.load(Ordering::SeqCst) {
        exit::interrupted();
    }
}

pub fn ensure_not_stopping() -> Result<()> {
    ensure!(!STOPPING.load(Ordering::SeqCst), "grading was stopped");
    Ok(())
}

fn folder_prefix() -> String {
    format!("exercises-{}-", process::id())
}

/// A fresh folder for one case, removed when dropped.
pub struct Workspace {
    pub path: PathBuf,
    _running: RwLockReadGuard<'static, ()>,
}

impl Workspace {
    pub fn new() -> Result<Self> {
        let _running = RUNNING.read().unwrap_or_else(PoisonError::into_inner);
        ensure_not_stopping()?;
        let folder = tempfile::Builder::new().prefix(&folder_prefix()).tempdir();
        let path = folder.context("cannot make a temporary folder")?.keep();
        Ok(Self { path, _running })
    }

    /// Ends the processes that left the group of the case's first process.
    pub fn end_strays(&self, first_process: Pid) {
        end_strays(&self.path.to_string_lossy(), first_process);
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.path).is_err() {
            unlock(&self.path);
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}

/// Gives back the rights that a program took from its folders.
fn unlock(folder: &Path) {
    if folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        let _ = fs::set_permissions(folder, fs::Permissions::from_mode(0o700));
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            unlock(&entry.path());
        }
    }
}

/// Kills the processes whose folder's path contains `folder`. Without `/proc`, it finds none.
/// Skipping the older processes keeps this cheap; the last call skips none, in case ids wrapped.
fn end_strays(folder: &str, newer_than: Pid) {
    let is_ours = |pid: &Pid| {
        let environment =
            fs::read(format!("/proc/{}/environ", pid.as_raw_pid())).unwrap_or_default();
        String::from_utf8_lossy(&environment)
            .split('\0')
            .filter_map(|variable| variable.split_once('='))
            .any(|(name, value)| name == FOLDER_VARIABLE && value.contains(folder))
    };
    // A stray may fork while it is hunted, so look again until none is left.
    for _ in 0..100 {
        let killed = (fs::read_dir("/proc").into_iter().flatten().flatten())
            .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
            .filter(|pid| pid.as_raw_pid() > newer_than.as_raw_pid() && is_ours(pid))
            .filter(|&pid| kill_process(pid, Signal::KILL).is_ok())
            .count();
        if killed == 0 {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
}
