//! The teacher's answers in `decisions.csv`, as far as they hold for the work of this run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::DECISIONS_FILE;
use super::checking::Checker;
use super::memory::{Key, RememberedRow, Work};
use super::table::{Entry, Table, shown};
use crate::grade::names::letters_and_digits;
use crate::grade::sheet::{amount, without_guards};

/// What the teacher has decided about one student, in one task or in all.
#[derive(Clone, Default)]
pub struct Decision {
    /// The file to grade, by its path within the submission.
    pub file: Option<PathBuf>,
    pub points: Option<f64>,
    pub comment: String,
    /// Why a row of the student's cannot be followed. The student then gets no grade.
    pub error: Option<String>,
    /// The latest answer, if all the answers were given for other work.
    pub outdated: Option<OutdatedAnswer>,
    /// The line of the row that names the file.
    line_of_the_file: usize,
}

/// An answer that was given for other files or for another maximum, as the teacher wrote it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct OutdatedAnswer {
    pub file: String,
    pub points: String,
    pub comment: String,
    pub max_points: String,
    pub has_other_files: bool,
}

#[derive(Default)]
pub struct Decisions {
    /// The rows that are filled in, in the file's order.
    entries: HashMap<Key, Vec<Entry>>,
    /// Why a row cannot be followed whatever the work is, by its student.
    broken: HashMap<String, String>,
    /// Why each row that is about nobody cannot be followed.
    pub errors: Vec<String>,
}

impl Decision {
    /// Notes that its file cannot be graded.
    pub fn refuse_the_file(&mut self, cause: &str) {
        *self = Self::refused(on_line(self.line_of_the_file, cause));
    }

    pub fn refused(error: String) -> Self {
        Self {
            error: Some(error),
            ..Self::default()
        }
    }

    /// Adds a later row. One that contradicts the earlier ones takes their place, comments and all.
    fn add(&mut self, entry: &Entry, max_points: f64) -> Result<()> {
        let file = file_of(entry)?;
        let points = points_of(entry, max_points)?;
        if file.is_some() && self.file.is_some() && file != self.file {
            *self = Self::default();
        }
        if points.is_some() && self.points.is_some() && points != self.points {
            self.comment.clear();
        }
        if file.is_some() {
            (self.file, self.line_of_the_file) = (file, entry.line);
        }
        self.points = points.or(self.points);
        self.comment = format!("{}\n{}", self.comment, entry.comment)
            .trim()
            .to_owned();
        Ok(())
    }
}

impl Decisions {
    /// Reads the answers in this folder. It fails only if the file as a whole cannot be read. There are
    /// no tasks outside a lab.
    pub fn read(
        folder: &Path,
        remembered: &[RememberedRow],
        students: &[&str],
        tasks: &[&str],
    ) -> Result<Self> {
        let mut decisions = Self::default();
        let Some(table) = Table::read(folder)? else {
            return Ok(decisions);
        };
        let checker = Checker {
            table: &table,
            students: students.iter().map(|name| without_guards(name)).collect(),
            tasks: tasks.iter().map(|name| letters_and_digits(name)).collect(),
        };
        for (row, entry) in table.sheet.rows.iter().zip(table.entries(remembered)) {
            let swallowed = checker.swallowed_students(row);
            if !entry.is_filled_in() && swallowed.is_empty() {
                continue;
            }
            let student = entry.key.submission.clone();
            let Err(cause) = checker.check(row, &entry, &swallowed) else {
                decisions
                    .entries
                    .entry(entry.key.clone())
                    .or_default()
                    .push(entry);
                continue;
            };
            let error = on_line(entry.line, &cause.to_string());
            if !checker.students.contains(&student) {
                decisions.errors.push(error.clone());
            }
            for name in swallowed.into_iter().chain([student]) {
                decisions.broken.entry(name).or_insert(error.clone());
            }
        }
        Ok(decisions)
    }

    /// The decision about this work of a student's, in one task or as a whole.
    pub fn on(
        &self,
        submission: &str,
        task: Option<&str>,
        work: &Work,
        max_points: f64,
    ) -> Decision {
        let key = Key::new(submission, task);
        if let Some(error) = self.broken.get(&key.submission) {
            return Decision::refused(error.clone());
        }
        let (mut decision, mut is_answered) = (Decision::default(), false);
        let mut outdated = None;
        for entry in self.entries.get(&key).into_iter().flatten() {
            match &entry.work {
                Some(judged) if judged != work => {
                    // A later comment does not hide the answer before it.
                    if entry.has_an_answer() || outdated.is_none() {
                        outdated = Some(OutdatedAnswer::new(entry, judged, work));
                    }
                }
                _ => {
                    is_answered = true;
                    if let Err(cause) = decision.add(entry, max_points) {
                        return Decision::refused(on_line(entry.line, &cause.to_string()));
                    }
                }
            }
        }
        if !is_answered {
            decision.outdated = outdated;
        }
        decision
    }
}

impl OutdatedAnswer {
    fn new(entry: &Entry, judged: &Work, now: &Work) -> Self {
        Self {
            file: entry.file.clone(),
            points: entry.points.clone(),
            comment: entry.comment.clone(),
            max_points: judged.max_points.clone(),
            has_other_files: judged.files != now.files,
        }
    }
}

fn points_of(entry: &Entry, most: f64) -> Result<Option<f64>> {
    if entry.points.is_empty() {
        return Ok(None);
    }
    let Some(points) = amount(&entry.points).filter(|&points| points <= most + 1e-9) else {
        bail!(
            "the points must be a number from 0 to {most}, and not \"{}\"",
            shown(&entry.points)
        );
    };
    Ok(Some(points.min(most)))
}

fn file_of(entry: &Entry) -> Result<Option<PathBuf>> {
    if entry.file.is_empty() {
        return Ok(None);
    }
    let path = PathBuf::from(without_guards(&entry.file).replace('\\', "/"));
    let is_within = path.is_relative() && path.iter().all(|part| part != "..");
    ensure!(
        is_within,
        "{} lies outside the submission",
        shown(&entry.file)
    );
    Ok(Some(path.iter().filter(|&part| part != ".").collect()))
}

fn on_line(line: usize, cause: &str) -> String {
    format!("{DECISIONS_FILE}, line {line}: {cause}")
}
