//! Leaves nothing behind: no folder and no process, even after Ctrl-C.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::strays;
use crate::exit;

/// The folder that holds every temporary folder.
static ROOT: OnceLock<PathBuf> = OnceLock::new();
static STOPPING: AtomicBool = AtomicBool::new(false);
static SIGNALLED: AtomicBool = AtomicBool::new(false);
/// A lock that running work holds to read, so that taking it to write waits until all has tidied
/// up.
static RUNNING: RwLock<()> = RwLock::new(());

/// Does the work, and tidies up however it ends.
pub fn tidily<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    stop_on_signals()?;
    strays::begin_to_adopt();
    let result = make_root().and_then(|()| work());
    stop_everything();
    result
}

fn make_root() -> Result<()> {
    let _running = hold_off_stopping()?;
    let root = tempfile::Builder::new()
        .prefix("exercises-")
        .permissions(only_for_the_owner())
        .tempdir();
    let root = root.context("cannot make a temporary folder")?.keep();
    // Programs report their paths without links.
    ROOT.get_or_init(|| root.canonicalize().unwrap_or(root));
    Ok(())
}

fn only_for_the_owner() -> fs::Permissions {
    fs::Permissions::from_mode(0o700)
}

pub fn root() -> &'static Path {
    ROOT.get().expect("grading runs inside `tidily`")
}

/// Starts a thread that stops everything when a signal comes. The children have process groups of
/// their own, which the keyboard's signals do not reach.
fn stop_on_signals() -> Result<()> {
    let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
    if !is_under_nohup() {
        signals.add_signal(SIGHUP)?;
    }
    thread::Builder::new().spawn(move || {
        signals.forever().next();
        SIGNALLED.store(true, Ordering::SeqCst);
        stop_everything();
    })?;
    Ok(())
}

/// Whether hangups are ignored. Safe Rust cannot ask that, but a child inherits it.
fn is_under_nohup() -> bool {
    let survivor = Command::new("/bin/sh")
        .args(["-c", "kill -s HUP $$"])
        .status();
    survivor.is_ok_and(|status| status.success())
}

/// Ends all that still runs. After a signal, it ends the grader too.
pub fn stop_everything() {
    STOPPING.store(true, Ordering::SeqCst);
    let _all_tidy = RUNNING.write();
    if let Some(root) = ROOT.get() {
        strays::end_all();
        remove(root);
    }
    if SIGNALLED.load(Ordering::SeqCst) {
        exit::interrupted();
    }
}

pub fn ensure_not_stopping() -> Result<()> {
    ensure!(!STOPPING.load(Ordering::SeqCst), "grading was stopped");
    Ok(())
}

/// Keeps a signal from ending the grader for as long as the guard is held.
pub fn hold_off_stopping() -> Result<RwLockReadGuard<'static, ()>> {
    let running = RUNNING.read().unwrap_or_else(PoisonError::into_inner);
    ensure_not_stopping()?;
    Ok(running)
}

/// A fresh folder, removed when dropped.
pub struct Folder {
    path: PathBuf,
    /// The subfolder in which commands run. It is empty if they run at the top.
    pub start_in: PathBuf,
    /// The folders of Node's packages that it links to, which its program may read.
    pub packages: Vec<PathBuf>,
}

impl Folder {
    pub fn new() -> Result<Self> {
        let _running = hold_off_stopping()?;
        let folder = tempfile::Builder::new()
            .permissions(only_for_the_owner())
            .tempdir_in(root());
        let folder = folder.context("cannot make a temporary folder")?;
        Ok(Self {
            path: folder.keep(),
            start_in: PathBuf::new(),
            packages: Vec::new(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn working_folder(&self) -> PathBuf {
        self.path.join(&self.start_in)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        unlock(folder);
        let _ = fs::remove_dir_all(folder);
    }
}

/// Gives back the rights that a program took from its folders.
fn unlock(folder: &Path) {
    if folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        let _ = fs::set_permissions(folder, only_for_the_owner());
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            unlock(&entry.path());
        }
    }
}
