//! `memory.json`: what the grader must remember from run to run, and no report holds.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::MEMORY_FILE;
use crate::grade::escape::visible_path;
use crate::grade::names::letters_and_digits;
use crate::grade::reading::{MAX_TEXT_BYTES, read_up_to};
use crate::grade::sheet::without_guards;
use crate::grade::walk::resolved;

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub exercise: Identity,
    /// The rows of `decisions.csv`, in its order.
    pub rows: Vec<RememberedRow>,
    pub cells: FilledCells,
}

/// What tells one exercise from another.
#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    /// The way to its folder from the results, or the name of a built-in one.
    pub place: String,
    /// The digest of its cases.
    pub cases: String,
}

/// A student and a task, as a row is matched with them. The task is empty for a whole exercise or lab.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key {
    pub submission: String,
    pub task: String,
}

impl Key {
    pub fn new(submission: &str, task: Option<&str>) -> Self {
        Self {
            submission: without_guards(submission),
            task: letters_and_digits(task.unwrap_or_default()),
        }
    }
}

/// What an answer is given for.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The digest of the files' contents.
    pub files: String,
    pub max_points: String,
}

#[derive(Serialize, Deserialize)]
pub struct RememberedRow {
    pub key: Key,
    /// The digests of the question and of the answer. Each is empty if the row has none.
    pub question: String,
    pub answer: String,
    pub work: Work,
}

/// The gradebook's cells that we have filled, each by its column and its ID.
pub type FilledCells = BTreeMap<String, FilledCell>;

/// What the latest run that filled a cell did.
#[derive(Clone, Serialize, Deserialize)]
pub struct FilledCell {
    pub grade: String,
    /// The digest of the sheet that the run was given.
    pub sheet: String,
}

impl Memory {
    /// Reads the folder's file. A new folder has none, and nor has one of an earlier release.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let file = folder.join(MEMORY_FILE);
        let bytes = match fs::read(&file) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            read => read.with_context(|| visible_path(&file))?,
        };
        serde_json::from_slice(&bytes).map(Some).with_context(|| {
            format!(
                "{} is damaged. If you delete it, every answer counts for the work as it is now",
                visible_path(&file)
            )
        })
    }
}

impl Identity {
    /// Identifies the exercise in this folder, whose cases have this digest.
    pub fn of_folder(exercise: &Path, out: &Path, cases: String) -> Result<Self> {
        let (exercise, out) = (resolved(exercise)?, resolved(out)?);
        let shared = exercise
            .iter()
            .zip(&out)
            .take_while(|(one, other)| one == other)
            .count();
        let mut place: PathBuf = out.iter().skip(shared).map(|_| "..").collect();
        place.extend(exercise.iter().skip(shared));
        Ok(Self {
            place: place.to_string_lossy().into(),
            cases,
        })
    }

    pub fn name(&self) -> String {
        visible_path(
            Path::new(&self.place)
                .file_name()
                .unwrap_or_default()
                .as_ref(),
        )
    }

    /// Whether the exercise of an earlier run into this folder is this one. It may have been edited, or
    /// else moved or renamed.
    pub fn continues(&self, earlier: &Self, out: &Path) -> bool {
        let has_moved = self.name() == earlier.name() || !out.join(&earlier.place).exists();
        self.place == earlier.place || (self.cases == earlier.cases && has_moved)
    }
}

/// The digest of the files' contents alone, since a platform renames them in each download.
pub fn digest_of_files(files: &[PathBuf]) -> String {
    let mut digests = Vec::new();
    for file in files {
        let length = file.metadata().map_or(0, |file| file.len());
        let start = read_up_to(file, MAX_TEXT_BYTES).unwrap_or_default();
        digests.push(digest([&length.to_le_bytes()[..], &start]));
    }
    digests.sort();
    digest(digests)
}

/// A short text that stands for these parts, and is the same in every release.
pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = sha1_smol::Sha1::new();
    for part in parts {
        hasher.update(&(part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part.as_ref());
    }
    hasher.digest().to_string()
}
