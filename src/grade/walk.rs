//! Goes through folders, and tells where paths and links lead.

use std::collections::HashSet;
use std::io;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::escape::visible_path;

/// How deep folders may be nested.
pub const MAX_DEPTH: usize = 100;

/// Whose files a walk goes through, which decides what a link in them is.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// A link is followed, except back up and into a folder that another link has led to.
    Teacher,
    /// A link is never followed, since the grader can read what the student may not.
    Student,
}

/// Walks the top, and what is wanted below it at any depth.
pub fn walk(
    top: &Path,
    owner: Owner,
    is_wanted: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let real_top = top.canonicalize().unwrap_or_default();
    let mut entered = HashSet::new();
    let all = WalkDir::new(top)
        .follow_links(owner == Owner::Teacher)
        .follow_root_links(owner == Owner::Teacher)
        .max_depth(MAX_DEPTH + 1);
    all.into_iter().filter_entry(move |found| {
        if found.depth() == 0 {
            return true;
        }
        if !is_wanted(found.path()) {
            return false;
        }
        if found.path_is_symlink() && found.file_type().is_dir() {
            let target = found.path().canonicalize().unwrap_or_default();
            return !real_top.starts_with(&target) && entered.insert(target);
        }
        true
    })
}

/// Where the link leads, as a path within the folder, or `None` if it leads out of that.
pub fn target_within(link: &Path, folder: &Path) -> Option<PathBuf> {
    let target = resolved(&link.with_file_name(link.read_link().ok()?)).ok()?;
    let within = target.strip_prefix(resolved(folder).ok()?).ok()?;
    Some(within.to_owned())
}

/// The real path of a file or folder that may not exist yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(Path::new(".").join(path))?.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            part => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}

/// Fails if the walk from `top` has reached folders that are nested too deep.
pub fn ensure_shallow(top: &Path, found: &DirEntry) -> Result<()> {
    ensure!(
        found.depth() <= MAX_DEPTH,
        "{} has folders nested over {MAX_DEPTH} deep",
        visible_path(top)
    );
    Ok(())
}

/// The entry of the folder that is this path or holds it, if the path lies in the folder.
pub fn entry_around(path: &Path, folder: &Path) -> Option<PathBuf> {
    let real_path = path.canonicalize().ok()?;
    let within = real_path.strip_prefix(folder.canonicalize().ok()?).ok()?;
    Some(folder.join(within.components().next()?))
}

/// Files and folders that are passed over, by whatever path they are reached.
#[derive(Clone, Default)]
pub struct OffLimits(Vec<PathBuf>);

impl OffLimits {
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let real_paths = paths
            .into_iter()
            .filter_map(|path| path.as_ref().canonicalize().ok());
        Self(real_paths.collect())
    }

    pub fn holds(&self, path: &Path) -> bool {
        !self.0.is_empty() && path.canonicalize().is_ok_and(|real| self.0.contains(&real))
    }

    /// Whether the path is one of them, or lies in one.
    pub fn surrounds(&self, path: &Path) -> bool {
        let real = path.canonicalize().unwrap_or_default();
        self.0.iter().any(|folder| real.starts_with(folder))
    }
}
