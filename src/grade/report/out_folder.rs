//! The folder of `--out`: the marks, the overview, and each student's feedback.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, Permissions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::{FlockOperation, flock};
use rustix::io::{Errno, retry_on_intr};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use super::audience::Audience;
use super::data;
use super::feedback::Feedback;
use crate::dialogue::streams::{Paint, warn};
use crate::grade::escape::visible_path;
use crate::grade::files::{FEEDBACK_FILE, FEEDBACK_FOLDER, MARKS_FILE, OVERVIEW_FILE, resolved};
use crate::grade::options::Options;
use crate::grade::results::Mark;
use crate::grade::run::{cleanup, disk};
use crate::grade::submissions::Submission;

pub struct OutFolder {
    feedback_folder: PathBuf,
    marks_file: PathBuf,
    /// Where each submission's feedback goes, by the submission's path.
    feedback_files: HashMap<PathBuf, PathBuf>,
    /// The text of `marks.csv`, which is written only when it is whole.
    marks: String,
    _lock: File,
}

impl OutFolder {
    /// Locks the folder and checks that every file can be written, so that it fails now rather than
    /// after the grading.
    pub fn open(folder: &Path, options: &Options, submissions: &[Submission]) -> Result<Self> {
        let feedback = folder.join(FEEDBACK_FOLDER);
        let real_feedback = resolved(&feedback)?;
        for path in &options.paths {
            ensure!(
                !real_feedback.starts_with(path.canonicalize()?),
                "--out {} is inside {}, where it would be taken for a student's work",
                visible_path(folder),
                visible_path(path)
            );
        }
        let out = Self {
            marks_file: folder.join(MARKS_FILE),
            feedback_files: feedback_files(&feedback, submissions)?,
            feedback_folder: feedback,
            _lock: lock(folder).with_context(|| cannot_write(folder))?,
            // Without the byte-order mark, Excel garbles ä and ö.
            marks: format!(
                "\u{feff}{}",
                data::csv_line(&data::MARKS_HEADER, options.delimiter)?
            ),
        };
        for file in [&out.marks_file]
            .into_iter()
            .chain(out.feedback_files.values())
        {
            let _running = cleanup::hold_off_stopping()?;
            draft_of(file).with_context(|| cannot_write(file))?;
        }
        let marks = visible_path(&out.marks_file);
        cleanup::warn_if_interrupted(Some(if out.marks_file.exists() {
            format!(
                "interrupted, so {marks} is still the earlier run's, but some of the feedback beside it may be new"
            )
        } else {
            format!("interrupted, so {marks} was not written, and feedback may be missing")
        }));
        Ok(out)
    }

    pub fn add(&mut self, mark: &Mark) -> Result<()> {
        self.marks += &data::marks_row(mark)?;
        let feedback = Feedback {
            mark,
            audience: Audience::Student,
            paint: Paint::Plain,
        };
        let file = &self.feedback_files[&mark.submission.path];
        replace(file, feedback.whole().as_bytes())
    }

    /// Writes the marks and the overview. Earlier marks that differ are kept under a new number.
    pub fn finish(&self, overview: &str) -> Result<()> {
        let old = match fs::read(&self.marks_file) {
            Err(error) if error.kind() == ErrorKind::NotFound => self.marks.clone().into(),
            read => read.with_context(|| cannot_write(&self.marks_file))?,
        };
        if old != self.marks.as_bytes() {
            let name = |number| {
                self.marks_file
                    .with_file_name(format!("marks-{number}.csv"))
            };
            let free = (1..)
                .map(name)
                .find(|copy| copy.symlink_metadata().is_err());
            let copy = free.expect("the numbers never end");
            replace(&copy, &old)?;
            let (file, copy) = (visible_path(&self.marks_file), visible_path(&copy));
            warn(format!(
                "the earlier {file} differs, so it is kept as {copy}"
            ));
            self.name_other_feedback();
        }
        replace(&self.marks_file, self.marks.as_bytes())?;
        cleanup::warn_if_interrupted(None);
        replace(
            &self.marks_file.with_file_name(OVERVIEW_FILE),
            overview.as_bytes(),
        )
    }

    fn name_other_feedback(&self) {
        let from_this_run: HashSet<&PathBuf> = self.feedback_files.values().collect();
        let mut others = String::new();
        for found in WalkDir::new(&self.feedback_folder)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            let mut path = found.into_path();
            if path.ends_with(FEEDBACK_FILE) && !from_this_run.contains(&path) {
                path.pop();
                others += &format!("\n  {}", visible_path(&path));
            }
        }
        if !others.is_empty() {
            warn(format!(
                "these feedback folders are not from this run:{others}"
            ));
        }
    }
}

/// Makes the folder, and waits until no other grader writes in it. Closing the file lets the next one in.
fn lock(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::open(folder)?;
    // A file system that has no locks gives another error, and is written without one.
    if flock(&file, FlockOperation::NonBlockingLockExclusive) == Err(Errno::WOULDBLOCK) {
        warn(format!(
            "waiting for another grader that writes in {}",
            visible_path(folder)
        ));
        retry_on_intr(|| flock(&file, FlockOperation::LockExclusive))?;
    }
    Ok(file)
}

/// Where each submission's feedback goes: under its entry's own name, or under its whole path if
/// several have that name.
fn feedback_files(
    feedback: &Path,
    submissions: &[Submission],
) -> Result<HashMap<PathBuf, PathBuf>> {
    let mut names = Vec::new();
    let mut uses: HashMap<PathBuf, usize> = HashMap::new();
    for Submission { path, .. } in submissions {
        let name = match path.file_name() {
            Some(name) => PathBuf::from(name),
            None => path.canonicalize()?.file_name().unwrap_or_default().into(),
        };
        *uses.entry(name.clone()).or_default() += 1;
        names.push(name);
    }
    let (mut files, mut owners) = (HashMap::new(), HashMap::new());
    for (Submission { path, .. }, name) in submissions.iter().zip(&names) {
        let mut own = name.clone();
        if uses[name] > 1 {
            let parts = path.components();
            own = parts
                .filter(|part| matches!(part, Component::Normal(_)))
                .collect();
        }
        let owner = *owners.entry(own.clone()).or_insert(path);
        ensure!(
            owner == path,
            "{} and {} would share a feedback folder",
            visible_path(owner),
            visible_path(path)
        );
        files.insert(path.clone(), feedback.join(own).join(FEEDBACK_FILE));
    }
    Ok(files)
}

/// Writes the file so that it is whole at every moment: the old one, or the new.
fn replace(file: &Path, text: &[u8]) -> Result<()> {
    disk::with_room(|| write_and_rename(file, text)).with_context(|| cannot_write(file))
}

fn write_and_rename(file: &Path, text: &[u8]) -> Result<()> {
    let _running = cleanup::hold_off_stopping()?;
    let mut draft = draft_of(file)?;
    draft.as_file_mut().write_all(text)?;
    draft.persist(file)?;
    Ok(())
}

fn draft_of(file: &Path) -> Result<NamedTempFile> {
    ensure!(!file.is_dir(), "it is a folder");
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)?;
    Ok(tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?)
}

fn cannot_write(file: &Path) -> String {
    format!("cannot write {}", visible_path(file))
}
