//! The files that a working folder starts with.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::cleanup::{self, Folder};
use crate::grade::clutter::PACKAGES;
use crate::grade::escape::visible_path;
use crate::grade::reading::{is_forbidden, read_up_to};
use crate::grade::walk::{Owner, ensure_shallow, target_within, walk};

/// The largest size of a working folder, since everything is copied again for every case.
const MAX_GIBIBYTES: u64 = 1;
const MAX_ITEMS: usize = 100_000;
const OWNER_MAY_WRITE: u32 = 0o200;

#[derive(Clone)]
enum Item {
    Folder,
    CopyOf(PathBuf),
    /// A link to this path within the working folder.
    Link(PathBuf),
    /// A link to a folder of Node's packages, which may hold too many files to copy.
    Packages(PathBuf),
}

#[derive(Clone, Default)]
pub struct Contents {
    /// The items by their paths within the working folder, so that a folder comes before what it
    /// holds.
    items: BTreeMap<PathBuf, Item>,
    pub size: Size,
}

/// How much a submission or an exercise holds.
#[derive(Clone, Copy, Default)]
pub struct Size {
    bytes: u64,
    items: usize,
}

impl Size {
    /// Counts one more file or folder, and fails if the whole, which has this name, is too large.
    pub fn add(&mut self, bytes: u64, whole: &str) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.items += 1;
        ensure!(
            self.bytes <= MAX_GIBIBYTES << 30 && self.items <= MAX_ITEMS,
            "{whole} is too large to copy for each case: the limit is {MAX_GIBIBYTES} GiB and {MAX_ITEMS} files"
        );
        Ok(())
    }
}

impl Contents {
    /// Adds a file, or a folder and what is wanted in it, by its path within `base`.
    pub fn add(
        &mut self,
        base: &Path,
        top: &Path,
        owner: Owner,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<()> {
        let is_package = |path: &Path| path.parent().is_some_and(|above| above.ends_with(PACKAGES));
        // With a slash after it, a base that is a link is the folder that it leads to.
        let start = if top == base {
            top.join("")
        } else {
            top.to_owned()
        };
        let whole = visible_path(top);
        // What cannot be listed here could not be read by the program either.
        for found in walk(&start, owner, |path| !is_package(path) && is_wanted(path)).flatten() {
            ensure_shallow(top, &found)?;
            let name = found.path().strip_prefix(base)?.to_owned();
            // The base itself is the working folder, and no item in it.
            if name.as_os_str().is_empty() {
                continue;
            }
            let bytes = if found.file_type().is_file() {
                found.metadata()?.len()
            } else {
                0
            };
            self.size.add(bytes, &whole)?;
            if found.file_type().is_symlink() {
                if let Some(target) = target_within(found.path(), base) {
                    self.items.insert(name, Item::Link(target));
                }
            } else if found.file_type().is_file() {
                self.items.insert(name, Item::CopyOf(found.into_path()));
            } else if name.ends_with(PACKAGES) {
                self.items
                    .insert(name, Item::Packages(found.path().canonicalize()?));
            } else if found.file_type().is_dir() {
                self.items.insert(name, Item::Folder);
            }
        }
        Ok(())
    }

    /// Leaves out each file that the test picks, by its path here and its original's.
    pub fn leave_out(&mut self, is_picked: impl Fn(&Path, &Path) -> bool) {
        self.items.retain(|name, item| match item {
            Item::CopyOf(original) => !is_picked(name, original),
            Item::Link(_) => !is_picked(name, Path::new("")),
            Item::Folder | Item::Packages(_) => true,
        });
    }

    /// Adds a copy of one file, and the folders that it lies in.
    pub fn put(&mut self, name: &Path, original: &Path) {
        for folder in name
            .ancestors()
            .skip(1)
            .filter(|folder| folder.file_name().is_some())
        {
            self.items.entry(folder.to_owned()).or_insert(Item::Folder);
        }
        self.items
            .insert(name.to_owned(), Item::CopyOf(original.to_owned()));
    }

    pub fn add_packages_unless_present(&mut self, packages: PathBuf) {
        self.items
            .entry(PACKAGES.into())
            .or_insert(Item::Packages(packages));
    }

    /// Lays the other's files over these, at the top and beside the program, but never over it.
    pub fn overlay(&mut self, other: &Self, beside: &Path, program: Option<&Path>) {
        for folder in [Path::new(""), beside] {
            for (name, item) in &other.items {
                let name = folder.join(name);
                if beside.starts_with(&name) || program.is_some_and(|file| name.starts_with(file)) {
                    continue;
                }
                let replaced = self.items.insert(name.clone(), item.clone());
                if matches!(replaced, Some(Item::Folder)) && !matches!(item, Item::Folder) {
                    self.items
                        .retain(|inner, _| *inner == name || !inner.starts_with(&name));
                }
            }
        }
    }

    /// The names of its files, as a reader is shown them.
    pub fn shown_names(&self) -> Vec<String> {
        self.files().map(|(name, _)| visible_path(name)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn original_of(&self, name: &Path) -> Option<&Path> {
        let mut item = self.items.get(name)?;
        if let Item::Link(target) = item {
            item = self.items.get(target)?;
        }
        match item {
            Item::CopyOf(original) => Some(original),
            _ => None,
        }
    }

    pub fn packages_at(&self, name: &Path) -> Option<&Path> {
        match self.items.get(name)? {
            Item::Packages(original) => Some(original),
            _ => None,
        }
    }

    /// Each file's path in the working folder, and the original's.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &Path)> {
        let names = self.items.keys();
        names.filter_map(|name| Some((name.as_path(), self.original_of(name)?)))
    }

    /// Each folder of packages by its path in the working folder, and the original's.
    pub fn packages(&self) -> impl Iterator<Item = (&Path, &Path)> {
        let names = self.items.keys();
        names.filter_map(|name| Some((name.as_path(), self.packages_at(name)?)))
    }

    /// The files in a working folder that are new, or no longer as they were copied.
    pub fn changes_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for found in walk(folder, Owner::Student, |path| !path.ends_with(PACKAGES)).flatten() {
            if let Ok(name) = found.path().strip_prefix(folder)
                && found.file_type().is_file()
                && self.has_changed(folder, name)
            {
                changed.push(name.to_owned());
            }
        }
        changed
    }

    /// Whether a file in a working folder has been written, changed or removed since it was copied.
    pub fn has_changed(&self, folder: &Path, name: &Path) -> bool {
        match self.original_of(name) {
            Some(original) => {
                let before = fs::read(original).ok();
                let length = before.as_ref().map_or(0, Vec::len);
                before != read_within(folder, name, length + 1)
            }
            None => folder.join(name).is_file(),
        }
    }

    /// Makes a fresh copy, in which commands start in this subfolder.
    pub fn copy_to_new_folder(&self, start_in: &Path) -> Result<Folder> {
        let mut folder = Folder::new()?;
        folder.start_in = start_in.to_owned();
        let _running = cleanup::hold_off_stopping()?;
        for (name, item) in &self.items {
            cleanup::ensure_not_stopping()?;
            let path = folder.path().join(name);
            let made = match item {
                Item::Folder => fs::create_dir(path),
                Item::CopyOf(original) => copy(original, &path),
                Item::Link(target) => symlink(relative_to(name, target), path),
                Item::Packages(original) => {
                    folder.packages.push(original.clone());
                    symlink(original, path)
                }
            };
            made.with_context(|| format!("cannot copy {}", visible_path(name)))?;
        }
        Ok(folder)
    }
}

/// What a link must say to lead to the target, when both are given by their paths from one folder.
fn relative_to(link: &Path, target: &Path) -> PathBuf {
    let way_up: PathBuf = link.iter().skip(1).map(|_| "..").collect();
    Path::new(".").join(way_up).join(target)
}

/// Reads the start of a file that a program left in its folder. A link that leads out is no file.
pub fn read_within(folder: &Path, name: &Path, length: usize) -> Option<Vec<u8>> {
    let file = folder.join(name).canonicalize().ok()?;
    if !file.starts_with(folder) {
        return None;
    }
    read_up_to(&file, length)
}

/// Copies a file. The copy can be written to, even if the original is read-only.
fn copy(original: &Path, path: &Path) -> io::Result<()> {
    let mut original = match File::open(original) {
        // Whoever needs the file has reported this already.
        Err(error) if is_forbidden(&error) => return Ok(()),
        opened => opened?,
    };
    let mode = original.metadata()?.permissions().mode() & 0o777;
    let mut options = OpenOptions::new();
    let mut copy = options
        .write(true)
        .create_new(true)
        .mode(mode | OWNER_MAY_WRITE)
        .open(path)?;
    io::copy(&mut original, &mut copy)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_file_within_the_limit_is_taken_and_the_next_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("last"), "").unwrap();
        let mut contents = Contents::default();
        contents.size.items = MAX_ITEMS - 1;
        let mut add = || contents.add(folder, folder, Owner::Student, |_| true);
        add().unwrap();
        assert!(add().unwrap_err().to_string().contains("is too large"));
    }
}
