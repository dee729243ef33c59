//! What earlier runs have left in the folder of `--out`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::MARKS_FILE;
use super::memory::{Identity, Memory, RememberedRow};
use crate::grade::sheet::{Sheet, amount, without_guards};

/// The marks of one run, by student. A file that cannot be read has none.
#[derive(Clone, Default)]
pub struct EarlierMarks(BTreeMap<String, Points>);

#[derive(Clone, Copy)]
pub struct Points {
    /// It is `None` for a student who was not graded.
    pub given: Option<f64>,
    pub most: f64,
}

/// What the run before has left for this one. It is empty if that graded another exercise.
#[derive(Default)]
pub struct History {
    pub marks: EarlierMarks,
    /// It is `None` in a new folder, and in one of an earlier release.
    pub memory: Option<Memory>,
    /// The name of the exercise whose results the folder holds, if that is not this one.
    pub other_exercise: Option<String>,
}

impl History {
    pub fn read(folder: &Path, exercise: &Identity) -> Result<Self> {
        let memory = Memory::read(folder)?;
        if let Some(memory) = &memory
            && !exercise.continues(&memory.exercise, folder)
        {
            return Ok(Self {
                other_exercise: Some(memory.exercise.name()),
                ..Self::default()
            });
        }
        Ok(Self {
            marks: EarlierMarks::in_folder(folder),
            memory,
            other_exercise: None,
        })
    }

    pub fn rows(&self) -> &[RememberedRow] {
        self.memory.as_ref().map_or(&[], |memory| &memory.rows)
    }
}

impl EarlierMarks {
    fn in_folder(folder: &Path) -> Self {
        let mut marks = BTreeMap::new();
        if let Ok(sheet) = Sheet::read(&folder.join(MARKS_FILE), |heading| heading == "submission")
            && let Some(name) = sheet.column("submission")
            // A stored file may be older than these two columns, and then a case was a point.
            && let Some(given) = sheet.column("points").or(sheet.column("passed"))
            && let Some(most) = sheet.column("max_points").or(sheet.column("total"))
        {
            for row in &sheet.rows {
                if let Some(most) = amount(row.text(most)) {
                    marks.insert(
                        without_guards(row.text(name)),
                        Points {
                            given: amount(row.text(given)),
                            most,
                        },
                    );
                }
            }
        }
        Self(marks)
    }

    /// Takes out a student's mark, so that those who have gone are left in the end.
    pub fn take(&mut self, student: &str) -> Option<Points> {
        self.0.remove(&without_guards(student))
    }

    pub fn all(&self) -> impl Iterator<Item = (&String, &Points)> {
        self.0.iter()
    }

    pub fn of(&self, student: &str) -> Option<Points> {
        self.0.get(&without_guards(student)).copied()
    }
}
