//! Keeps a program that fills the temporary disk or the table of processes from costing its classmates their marks.

use std::io;
use std::path::Path;
use std::sync::RwLock;

use anyhow::Result;

const ROOM_TO_COMPILE: u64 = 64 << 20;

/// A lock that all work holds to read, so that taking it to write gives one piece of work the disk
/// to itself.
static DISK: RwLock<()> = RwLock::new(());

/// Does the work. If it finds the disk full, it is done again alone, when the other runs' folders
/// are gone.
pub fn with_room<T>(work: impl Fn() -> Result<T>) -> Result<T> {
    again_if_full(work, |_| false)
}

/// Does the same as `with_room`, for work whose result may also show that the disk was full.
pub fn again_if_full<T>(
    work: impl Fn() -> Result<T>,
    shows_a_full_disk: impl Fn(&T) -> bool,
) -> Result<T> {
    let shared = DISK.read();
    let first = work();
    drop(shared);
    let was_full = match &first {
        Ok(result) => shows_a_full_disk(result),
        Err(error) => is_for_want_of_room(error),
    };
    if !was_full {
        return first;
    }
    let _alone = DISK.write();
    work()
}

/// Whether the disk has too little room to compile. A compiler that runs out of room removes its
/// files, so some is left even then.
pub fn is_nearly_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| disk.f_bavail * disk.f_frsize < ROOM_TO_COMPILE)
}

/// Whether the disk was full, or no process could start.
fn is_for_want_of_room(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    matches!(
        kind,
        Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::WouldBlock)
    )
}
