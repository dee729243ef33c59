//! The marks that earlier runs left in the folder of `--out`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{EARLIER_FOLDER, MARKS_FILE};
use crate::grade::clutter::entries;
use crate::grade::sheet::{Sheet, amount, without_guards};

/// The marks of one run, by student. A file that cannot be read has none.
#[derive(Default)]
pub struct EarlierMarks(HashMap<String, Points>);

#[derive(Clone, Copy)]
pub struct Points {
    /// It is `None` for a student who was not graded.
    pub given: Option<f64>,
    pub most: f64,
}

/// The folders that hold the results of earlier runs.
pub fn runs_in(out: &Path) -> Vec<PathBuf> {
    let mut folders = entries(&out.join(EARLIER_FOLDER)).unwrap_or_default();
    folders.push(out.to_owned());
    folders
}

impl EarlierMarks {
    pub fn in_folder(folder: &Path) -> Self {
        let mut marks = HashMap::new();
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

    pub fn of(&self, student: &str) -> Option<Points> {
        self.0.get(&without_guards(student)).copied()
    }
}
