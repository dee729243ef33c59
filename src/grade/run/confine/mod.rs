//! Keeps a program within its own folder, and away from the network and from other processes.
//!
//! `readable` decides what a program may read, and `kernel` has Linux hold it to that.

#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod kernel;
pub mod readable;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use bstr::ByteSlice;

use self::readable::Access;
use super::cleanup::{self, Folder};
use crate::grade::walk::resolved;

/// How the system and the languages' libraries word a refusal.
const REFUSALS: [&str; 6] = [
    "Permission denied",
    "Operation not permitted",
    "failure in name resolution",
    "AccessDeniedException",
    "UnknownHostException",
    "EACCES",
];

struct Confinement {
    readable: Vec<PathBuf>,
    closed: Vec<PathBuf>,
    /// Whether programs may share memory, as Python's `multiprocessing` must.
    shares_memory: bool,
}

/// It is empty under `--unconfined`.
static CONFINEMENT: OnceLock<Confinement> = OnceLock::new();

/// Confines every program from now on, or fails if this system cannot. Call it before the threads
/// that start programs.
pub fn begin(mut access: Access) -> Result<()> {
    kernel::prepare().map_err(|cause| {
        anyhow!(
            "cannot confine the programs, since {cause:#}.\n\
             --unconfined runs them with your own rights: they can then read and change your files, \
             and use the network. Give it only for code that you trust, or inside a container."
        )
    })?;
    access.closed.push(cleanup::root().to_owned());
    // The folder of the results may not exist yet.
    for path in &mut access.closed {
        *path = resolved(path)?;
    }
    let confinement = Confinement {
        readable: access.readable(),
        shares_memory: !access
            .closed
            .iter()
            .any(|path| path.starts_with("/dev/shm")),
        closed: access.closed,
    };
    CONFINEMENT.get_or_init(|| confinement);
    Ok(())
}

pub fn is_on() -> bool {
    CONFINEMENT.get().is_some()
}

/// Confines the calling thread for good, and with it all that it starts.
pub fn restrict_this_thread(folder: &Folder, terminal: Option<&Path>) -> Result<()> {
    let Some(confinement) = CONFINEMENT.get() else {
        return Ok(());
    };
    let packages = readable::without(&folder.packages, &confinement.closed);
    let readable = Vec::from_iter(confinement.readable.iter().chain(&packages));
    kernel::restrict_this_thread(
        &readable,
        folder.path(),
        terminal,
        confinement.shares_memory,
    )
}

/// Whether a program's words suggest that its confinement refused it something.
pub fn shows_a_refusal(text: &[u8]) -> bool {
    is_on() && REFUSALS.iter().any(|words| text.contains_str(words))
}

#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
mod kernel {
    use std::path::{Path, PathBuf};

    use anyhow::{Result, bail};

    pub fn prepare() -> Result<()> {
        bail!("that needs Linux")
    }

    pub fn restrict_this_thread(_: &[&PathBuf], _: &Path, _: Option<&Path>, _: bool) -> Result<()> {
        prepare()
    }
}
