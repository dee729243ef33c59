//! Keeps a program within its own folder, and away from the network and from other processes.
//!
//! `readable` decides what a program may read, `kernel` has Linux hold it to that, and `calls` closes
//! the other ways out.

#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod calls;
#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod kernel;
pub mod readable;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use self::readable::Access;
use super::cleanup::{self, Folder};
use crate::grade::escape::visible_path;
use crate::grade::walk::resolved;

/// What one exercise's programs are held to. The default confines nothing.
#[derive(Clone, Default)]
pub struct Confinement(Option<Arc<Bounds>>);

struct Bounds {
    readable: Vec<PathBuf>,
    closed: Vec<PathBuf>,
    /// Whether programs may share memory, as Python's `multiprocessing` must.
    shares_memory: bool,
}

/// Prepares the grader to confine programs, or fails if this system cannot. Call it before the threads
/// that start programs.
pub fn begin(shares_memory: bool, programs_at_once: usize) -> Result<()> {
    kernel::prepare(shares_memory, programs_at_once).map_err(|cause| {
        anyhow!(
            "cannot confine the programs, since {cause:#}.\n\
             --unconfined runs them with your own rights: they can then read and change your files, \
             and use the network. Give it only for code that you trust, or inside a container."
        )
    })
}

impl Confinement {
    pub fn new(mut access: Access, shares_memory: bool) -> Result<Self> {
        access.closed.push(cleanup::root().to_owned());
        // The folder of the results may not exist yet.
        for path in &mut access.closed {
            *path = resolved(path)?;
        }
        if shares_memory
            && let Some(path) = access
                .closed
                .iter()
                .find(|path| path.starts_with("/dev/shm"))
        {
            bail!(
                "--shared-memory would open {}, so keep that outside /dev/shm",
                visible_path(path)
            );
        }
        let bounds = Bounds {
            readable: access.readable(),
            shares_memory,
            closed: access.closed,
        };
        Ok(Self(Some(Arc::new(bounds))))
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn shares_memory(&self) -> bool {
        self.0.as_ref().is_some_and(|bounds| bounds.shares_memory)
    }

    /// Whether this path exists, and every program may read it.
    pub fn opens(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        match &self.0 {
            Some(bounds) => bounds.readable.iter().any(|open| path.starts_with(open)),
            None => true,
        }
    }

    /// Confines the calling thread for good, and with it all that it starts.
    pub fn restrict_this_thread(&self, folder: &Folder, terminal: Option<&Path>) -> Result<()> {
        let Some(bounds) = &self.0 else {
            return Ok(());
        };
        let packages = readable::without(&folder.packages, &bounds.closed);
        let readable = Vec::from_iter(bounds.readable.iter().chain(&packages));
        kernel::restrict_this_thread(&readable, folder.path(), terminal, bounds.shares_memory)
    }
}

#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
mod kernel {
    use std::path::{Path, PathBuf};

    use anyhow::{Result, bail};

    pub fn prepare(_: bool, _: usize) -> Result<()> {
        bail!("that needs Linux")
    }

    pub fn restrict_this_thread(_: &[&PathBuf], _: &Path, _: Option<&Path>, _: bool) -> Result<()> {
        prepare(false, 0)
    }
}
