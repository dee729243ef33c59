//! The results of this run: the marks, the overview, the gradebook, and each student's feedback.
//!
//! Results appear whole, when a run ends. Until then, they wait in a temporary folder.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::{FlockOperation, flock};
use rustix::io::retry_on_intr;
use walkdir::WalkDir;

use super::asking::{self, Asked};
use super::feedback::{Addressee, Places};
use super::history::History;
use super::memory::{FilledCells, Identity, Key, Memory, Work};
use super::{
    DECISIONS_FILE, EARLIER_FOLDER, FEEDBACK_FOLDER, FEEDBACK_ZIP, GRADEBOOK_FILE, MARKS_FILE,
    MEMORY_FILE, OVERVIEW_FILE,
};
use crate::dialogue::streams::note;
use crate::grade::escape::visible_path;
use crate::grade::run::cleanup::{self, Folder};
use crate::grade::run::disk;
use crate::grade::settings::Job;
use crate::grade::walk::resolved;

const RESULTS: [&str; 6] = [
    FEEDBACK_FOLDER,
    FEEDBACK_ZIP,
    OVERVIEW_FILE,
    GRADEBOOK_FILE,
    MARKS_FILE,
    MEMORY_FILE,
];

pub struct Draft {
    path: PathBuf,
    waiting: Folder,
    feedback: Places,
    marks: String,
    delimiter: u8,
    exercise: Identity,
    /// What each student has handed in, for each task and for the whole.
    pub works: HashMap<Key, Work>,
    pub filled_cells: FilledCells,
}

impl Draft {
    /// Checks that the folder can be written, so that it fails now rather than after the grading.
    pub fn open(
        folder: &Path,
        job: &Job,
        exercise: Identity,
        marks_header: &str,
        students: &[Addressee],
    ) -> Result<Self> {
        let (name, feedback) = (
            visible_path(folder),
            resolved(&folder.join(FEEDBACK_FOLDER))?,
        );
        for path in &job.paths {
            let (real, path) = (path.canonicalize()?, visible_path(path));
            ensure!(
                !feedback.starts_with(&real),
                "--out {name} is inside {path}, where it would be taken for a student's work"
            );
            ensure!(
                !real.starts_with(&feedback),
                "{path} lies where --out {name} puts its feedback"
            );
        }
        for place in [folder.to_owned(), folder.join(EARLIER_FOLDER)] {
            let place = resolved(&place)?;
            let nearest = place
                .ancestors()
                .find(|above| above.exists())
                .unwrap_or(&place);
            tempfile::tempfile_in(nearest).with_context(|| format!("cannot write {name}"))?;
        }
        Ok(Self {
            path: folder.to_owned(),
            delimiter: job.delimiter,
            exercise,
            works: HashMap::new(),
            filled_cells: FilledCells::new(),
            waiting: Folder::new()?,
            feedback: Places::new(students)?,
            // Without the byte-order mark, Excel garbles ä and ö.
            marks: format!("\u{feff}{marks_header}"),
        })
    }

    /// Takes the row of marks and the feedback of the student whose work lies at this path.
    pub fn add(&mut self, origin: &Path, marks_row: &str, feedback: &str) -> Result<()> {
        self.marks += marks_row;
        self.keep(self.feedback.file_of(origin), feedback.as_bytes())
    }

    fn keep(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        let file = self.waiting.path().join(name);
        let write_it = || {
            let _running = cleanup::hold_off_stopping()?;
            write(&file, bytes)
        };
        disk::with_room(write_it).with_context(|| format!("cannot write {}", visible_path(name)))
    }

    pub fn finish(
        &self,
        overview: &str,
        gradebook: Option<Vec<u8>>,
        questions: &[Asked],
    ) -> Result<()> {
        self.keep(MARKS_FILE.as_ref(), self.marks.as_bytes())?;
        self.keep(OVERVIEW_FILE.as_ref(), overview.as_bytes())?;
        self.keep(
            FEEDBACK_ZIP.as_ref(),
            &self.feedback.zipped(self.waiting.path())?,
        )?;
        if let Some(gradebook) = gradebook {
            self.keep(GRADEBOOK_FILE.as_ref(), &gradebook)?;
        }
        self.publish(questions)
            .with_context(|| format!("cannot write {}", visible_path(&self.path)))
    }

    fn publish(&self, questions: &[Asked]) -> Result<()> {
        let _running = cleanup::hold_off_stopping()?;
        fs::create_dir_all(&self.path)?;
        // Another grader may be ending too. A file system without locks is written without one.
        let lock = File::open(&self.path)?;
        let _ = retry_on_intr(|| flock(&lock, FlockOperation::LockExclusive));
        let history = History::read(&self.path, &self.exercise)?;
        let is_the_same_exercise = history.other_exercise.is_none();
        let table = is_the_same_exercise.then_some(self.path.as_path());
        let added = asking::additions(
            table,
            history.rows(),
            questions,
            &self.works,
            self.delimiter,
        )?;
        let mut cells = history
            .memory
            .map(|memory| memory.cells)
            .unwrap_or_default();
        cells.extend(self.filled_cells.clone());
        let memory = Memory {
            exercise: self.exercise.clone(),
            rows: added.rows,
            cells,
        };
        write(
            &self.waiting.path().join(MEMORY_FILE),
            &serde_json::to_vec_pretty(&memory)?,
        )?;

        let decisions = self.path.join(DECISIONS_FILE);
        if let Some(earlier) = self.replace_results()?
            && !is_the_same_exercise
            && decisions.exists()
        {
            fs::rename(&decisions, earlier.join(DECISIONS_FILE))?;
        }
        if !added.bytes.is_empty() {
            let mut file = File::options().append(true).create(true).open(decisions)?;
            file.write_all(&added.bytes)?;
        }
        Ok(())
    }

    /// Moves the earlier results aside and the new ones in, unless nothing differs. It returns the folder
    /// that they went to.
    fn replace_results(&self) -> Result<Option<PathBuf>> {
        let (new, old) = (results_in(self.waiting.path()), results_in(&self.path));
        let is_unchanged = |name: &PathBuf| fs::read(&new[name]).ok() == fs::read(&old[name]).ok();
        if new.keys().eq(old.keys()) && new.keys().all(is_unchanged) {
            return Ok(None);
        }
        // All is written on this disk first, so that a full one moves nothing.
        let draft = tempfile::tempdir_in(&self.path)?;
        for (name, file) in &new {
            write(&draft.path().join(name), &fs::read(file)?)?;
        }
        let mut moved_to = None;
        if RESULTS
            .iter()
            .any(|name| self.path.join(name).symlink_metadata().is_ok())
        {
            let earlier = self.next_earlier_folder();
            fs::create_dir_all(&earlier)?;
            move_results(&self.path, &earlier)?;
            note(format!(
                "The earlier results are now in {}.",
                visible_path(&earlier)
            ));
            moved_to = Some(earlier);
        }
        move_results(draft.path(), &self.path)?;
        Ok(moved_to)
    }

    fn next_earlier_folder(&self) -> PathBuf {
        let (earlier, mut last) = (self.path.join(EARLIER_FOLDER), 0);
        for found in fs::read_dir(&earlier).into_iter().flatten().flatten() {
            last = found
                .file_name()
                .to_string_lossy()
                .parse()
                .unwrap_or(0u64)
                .max(last);
        }
        earlier.join((last + 1).to_string())
    }
}

/// The files of the results in this folder, by their paths within it.
fn results_in(folder: &Path) -> BTreeMap<PathBuf, PathBuf> {
    let mut files = BTreeMap::new();
    for name in RESULTS {
        for found in WalkDir::new(folder.join(name)).into_iter().flatten() {
            if let Ok(name) = found.path().strip_prefix(folder)
                && !found.file_type().is_dir()
            {
                files.insert(name.to_owned(), found.path().to_owned());
            }
        }
    }
    files
}

fn move_results(from: &Path, to: &Path) -> Result<()> {
    for name in RESULTS {
        if from.join(name).symlink_metadata().is_ok() {
            fs::rename(from.join(name), to.join(name))?;
        }
    }
    Ok(())
}

fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    Ok(fs::write(file, bytes)?)
}
