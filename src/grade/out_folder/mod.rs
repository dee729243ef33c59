//! The folder of `--out`: what it holds, what earlier runs left in it, and the teacher's decisions.

pub mod asking;
mod checking;
pub mod decisions;
pub mod draft;
pub mod feedback;
pub mod history;
pub mod memory;
pub mod reports;
mod table;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::decisions::Decisions;
use self::history::History;
use self::memory::Identity;

pub const OVERVIEW_FILE: &str = "overview.txt";
pub const FEEDBACK_FILE: &str = "feedback.txt";
pub const MARKS_FILE: &str = "marks.csv";
pub const FEEDBACK_FOLDER: &str = "feedback";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const GRADEBOOK_FILE: &str = "gradebook.csv";
pub const DECISIONS_FILE: &str = "decisions.csv";
pub const MEMORY_FILE: &str = "memory.json";
pub const EARLIER_FOLDER: &str = "earlier";

/// All that the folder holds for this run to go by.
pub struct Earlier {
    pub folder: PathBuf,
    /// The exercise of this run.
    pub exercise: Identity,
    pub history: History,
    pub decisions: Decisions,
}

impl Earlier {
    /// Reads the folder, which need not exist. There are no tasks outside a lab.
    pub fn read(
        folder: &Path,
        exercise: Identity,
        students: &[&str],
        tasks: &[&str],
    ) -> Result<Self> {
        let history = History::read(folder, &exercise)?;
        let mut decisions = Decisions::default();
        if history.other_exercise.is_none() {
            decisions = Decisions::read(folder, history.rows(), students, tasks)?;
        }
        Ok(Self {
            folder: folder.to_owned(),
            exercise,
            history,
            decisions,
        })
    }
}
