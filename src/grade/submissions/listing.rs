//! The files that a submission or a model holds.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::grade::clutter::is_searched;
use crate::grade::escape::visible_path;
use crate::grade::program::kinds::is_document;
use crate::grade::reading::is_forbidden;
use crate::grade::walk::{OffLimits, Owner, ensure_shallow, target_within, walk};

#[derive(Default)]
pub struct Listing {
    /// The files at any depth, in order.
    pub files: Vec<PathBuf>,
    /// The links that lead out of it, and so are left out.
    pub outward_links: Vec<PathBuf>,
    /// Why some of it is out of the grader's reach.
    pub error: Option<String>,
}

pub fn files_in(entry: &Path, owner: Owner, off_limits: &OffLimits) -> Listing {
    let unreadable = |path: &Path| format!("cannot read {}: permission denied", visible_path(path));
    let mut listing = Listing::default();
    if entry.is_file() {
        listing.files.push(entry.to_owned());
    }
    let is_wanted = |path: &Path| {
        is_searched(path, off_limits) || (owner == Owner::Student && path.is_symlink())
    };
    // With a slash after it, an entry that is a link to a folder is that folder.
    for found in walk(&entry.join(""), owner, is_wanted) {
        let found = match found {
            Ok(found) => found,
            Err(cause) => {
                if cause.io_error().is_some_and(is_forbidden) {
                    listing.error = cause.path().map(unreadable);
                }
                continue;
            }
        };
        if let Err(too_deep) = ensure_shallow(entry, &found) {
            listing.files.clear();
            listing.error = Some(too_deep.to_string());
            return listing;
        }
        let (path, is_link) = (found.path(), found.file_type().is_symlink());
        if is_link && target_within(path, entry).is_none() {
            listing.outward_links.push(found.into_path());
        } else if found.file_type().is_file()
            || (is_link && path.is_file() && is_searched(path, off_limits))
        {
            listing.files.push(found.into_path());
        }
    }
    listing.files.sort();
    listing.outward_links.sort();
    for file in listing.files.iter().filter(|file| !is_document(file)) {
        if File::open(file).is_err_and(|cause| is_forbidden(&cause)) {
            listing.error.get_or_insert(unreadable(file));
        }
    }
    listing
}
