//! Which of a submission's files are copied into a working folder.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Submission;
use crate::grade::clutter::{PACKAGES, entries, is_virtual_environment};
use crate::grade::exercise_files::is_test_file;
use crate::grade::names::{identifiers, names_file};
use crate::grade::program::kinds::is_document;
use crate::grade::program::languages::Language;
use crate::grade::program::recipe::BUILD_FOLDER;
use crate::grade::program::source::MainSign;
use crate::grade::reading::read_text;
use crate::grade::run::contents::Contents;
use crate::grade::walk::{OffLimits, Owner, resolved, walk};

/// The names that are left out of a working folder. A program needs none, and the last five would
/// choose the grader's compiler for it.
const NEVER_COPIED: [&str; 9] = [
    ".git",
    "CMakeFiles",
    "__pycache__",
    BUILD_FOLDER,
    "rust-toolchain",
    "rust-toolchain.toml",
    ".tool-versions",
    ".python-version",
    ".java-version",
];
/// The files and folders that a program uses without naming them.
const USED_UNNAMED: [&str; 2] = ["include", "package.json"];
const MOST_SOURCES: usize = 100;
const LARGEST_SOURCE_BYTES: u64 = 1024 * 1024;

/// How much of a submission's folder is its own.
#[derive(Clone, Copy)]
pub enum Extent {
    WholeFolder,
    /// Only the file, since the others are classmates' or the exercise's.
    FileAlone,
    /// The file and what it uses, since the folder may be anything, such as all the teacher's
    /// downloads.
    FileAndWhatItUses,
}

pub fn own_files(submission: &Submission) -> Result<Contents> {
    let (file, folder) = (&submission.path, submission.folder());
    let (owner, off_limits) = (submission.owner, &submission.off_limits);
    let is_wanted = |path: &Path| is_copied(path, off_limits);
    let mut contents = Contents::default();
    match submission.extent {
        Extent::WholeFolder => contents.add(folder, folder, owner, is_wanted)?,
        Extent::FileAlone => contents.add(folder, file, Owner::Teacher, is_wanted)?,
        Extent::FileAndWhatItUses => {
            contents.add(folder, file, Owner::Teacher, is_wanted)?;
            for used in what_it_uses(file, folder, off_limits) {
                // A word such as `data` may name a vast folder by chance, which is then left out.
                let mut more = contents.clone();
                if more.add(folder, &used, owner, is_wanted).is_ok() {
                    contents = more;
                }
            }
        }
    }
    if let Some(packages) = packages_above(submission) {
        contents.add_packages_unless_present(packages);
    }
    Ok(contents)
}

/// The nearest `node_modules` of a JavaScript program, which Node also looks for in the folders above.
fn packages_above(submission: &Submission) -> Option<PathBuf> {
    if Language::of(submission.chosen_file()?) != Some(Language::JavaScript) {
        return None;
    }
    if let Some(folder) = &submission.shared_packages {
        return Some(folder.path().join(PACKAGES));
    }
    let origin = resolved(&submission.origin).ok()?;
    let own_folder = if origin.is_file() {
        origin.parent()?
    } else {
        &origin
    };
    let is_students_link = |path: &Path| path.parent() == Some(own_folder) && path.is_symlink();
    let mut places = origin.ancestors().map(|above| above.join(PACKAGES));
    places.find(|path| path.is_dir() && !is_students_link(path))
}

fn is_copied(path: &Path, off_limits: &OffLimits) -> bool {
    !NEVER_COPIED.iter().any(|name| path.ends_with(name))
        && !is_virtual_environment(path)
        && !off_limits.holds(path)
}

/// The neighbours that the file names or may be compiled with, and those that they name.
fn what_it_uses(file: &Path, folder: &Path, off_limits: &OffLimits) -> Vec<PathBuf> {
    let mut neighbours = entries(folder).unwrap_or_default();
    neighbours
        .retain(|other| other != file && !is_test_file(other) && is_copied(other, off_limits));
    let mut used = vec![file.to_owned()];
    used.extend(neighbours.extract_if(.., |other| is_used_unnamed(other, file)));

    let mut read = 0;
    while let Some(user) = used.get(read) {
        let text = source_text(user, off_limits);
        let words = identifiers(&text).collect();
        used.extend(neighbours.extract_if(.., |other| names_file(&words, other)));
        read += 1;
    }
    used.split_off(1)
}

/// The text of the file, or of the folder's files, as far as they may be source code.
fn source_text(top: &Path, off_limits: &OffLimits) -> String {
    let mut text = String::new();
    let found = walk(top, Owner::Student, |path| is_copied(path, off_limits)).flatten();
    for file in found.take(MOST_SOURCES) {
        let is_small_file = file
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() <= LARGEST_SOURCE_BYTES);
        if is_small_file && !is_document(file.path()) {
            text += &read_text(file.path()).unwrap_or_default();
            text.push('\n');
        }
    }
    text
}

fn is_used_unnamed(other: &Path, program: &Path) -> bool {
    let language = Language::of(program);
    let may_be_linked = language.is_some_and(Language::is_c_or_cpp)
        && Language::of(other) == language
        && MainSign::of(other) != MainSign::InCode;
    may_be_linked || USED_UNNAMED.iter().any(|name| other.ends_with(name))
}
