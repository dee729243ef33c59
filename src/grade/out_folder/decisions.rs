//! `decisions.csv`, in which the grader asks what it cannot know, and the teacher answers.

use std::collections::{HashMap, HashSet};
use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::DECISIONS_FILE;
use super::reports::DECISIONS_HEADINGS;
use crate::grade::escape::{visible, visible_path};
use crate::grade::names::letters_and_digits;
use crate::grade::sheet::{Row, Sheet, amount, csv_line, without_guards};

/// What the teacher has decided about one student, in one task or in all.
#[derive(Clone, Default)]
pub struct Decision {
    /// The file to grade, by its path within the submission.
    pub file: Option<PathBuf>,
    pub points: Option<f64>,
    pub comment: String,
    /// Why its row cannot be followed. The student then gets no mark.
    pub error: Option<String>,
    /// The line of its latest row.
    line: usize,
}

/// A question about one student, in one task or outside a lab.
pub struct Asked {
    pub submission: String,
    pub task: Option<String>,
    pub text: String,
    /// What the program printed. That may differ from run to run, which makes no new question.
    pub printed: Option<String>,
}

/// What a row may be about: a task, or else the whole exercise or lab.
pub struct Subject<'a> {
    pub task: Option<&'a str>,
    pub max_points: f64,
}

#[derive(Default)]
pub struct Decisions {
    by_key: HashMap<Key, Decision>,
    /// Why each row that is about nobody cannot be followed.
    pub errors: Vec<String>,
}

/// A student and a task, as a row is matched with them.
type Key = (String, String);

fn key(submission: &str, task: Option<&str>) -> Key {
    (
        without_guards(submission),
        letters_and_digits(task.unwrap_or_default()),
    )
}

impl Decision {
    pub fn refuse(&mut self, cause: &str) {
        self.error = Some(format!("{DECISIONS_FILE}, line {}: {cause}", self.line));
        self.points = None;
    }
}

impl Decisions {
    /// Reads the answers in this folder. It fails only if the file as a whole cannot be read.
    pub fn read(folder: &Path, students: &[&str], subjects: &[Subject]) -> Result<Self> {
        let mut decisions = Self::default();
        let Some(table) = Table::read(folder)? else {
            return Ok(decisions);
        };
        let students: HashSet<String> = students.iter().map(|name| without_guards(name)).collect();
        for row in table
            .sheet
            .rows
            .iter()
            .filter(|row| table.has_an_answer(row))
        {
            let (mut key, line) = (table.key(row), row.line);
            if !students.contains(&key.0) {
                let name = visible(key.0.as_bytes());
                decisions.errors.push(format!(
                    "{DECISIONS_FILE}, line {line}: there is no submission \"{name}\""
                ));
                continue;
            }
            let subject = subjects
                .iter()
                .find(|subject| self::key("", subject.task).1 == key.1);
            if subject.is_none() {
                key.1.clear();
            }
            let decision = decisions.by_key.entry(key).or_default();
            if decision.error.is_none() {
                decision.line = line;
                if let Err(cause) = table.add_to(decision, row, subject, subjects.len() > 1) {
                    decision.refuse(&cause.to_string());
                }
            }
        }
        Ok(decisions)
    }

    pub fn on(&self, submission: &str, task: Option<&str>) -> Decision {
        self.by_key
            .get(&key(submission, task))
            .cloned()
            .unwrap_or_default()
    }
}

/// Adds a row for each question that has none yet, and changes no byte that is there.
pub fn ask(folder: &Path, questions: &[Asked], delimiter: u8) -> Result<()> {
    // The file is read again, since the teacher may have saved it during the grading.
    let table = Table::read(folder)?;
    let (mut asked, mut headings) = (HashSet::new(), DECISIONS_HEADINGS.to_vec());
    if let Some(table) = &table {
        asked.extend(table.sheet.rows.iter().map(|row| table.key(row)));
        headings = table.sheet.headings.texts().collect();
    }
    let mut rows = Vec::new();
    for question in questions {
        if asked.insert(key(&question.submission, question.task.as_deref())) {
            rows.push(Vec::from_iter(
                headings.iter().map(|heading| question.cell(heading)),
            ));
        }
    }
    let bytes = match &table {
        Some(_) if rows.is_empty() => return Ok(()),
        Some(table) => table.sheet.bytes_to_append(&rows)?,
        None => {
            // Without the byte-order mark, Excel garbles ä and ö.
            let mut text = format!("\u{feff}{}", csv_line(&DECISIONS_HEADINGS, delimiter)?);
            for row in rows {
                text += &csv_line(&row, delimiter)?;
            }
            text.into_bytes()
        }
    };
    let mut file = OpenOptions::new()
        .append(true)
        .create(true)
        .open(folder.join(DECISIONS_FILE))?;
    Ok(file.write_all(&bytes)?)
}

impl Asked {
    fn cell(&self, heading: &str) -> String {
        match heading.to_lowercase().as_str() {
            "submission" => self.submission.clone(),
            "task" => self.task.clone().unwrap_or_default(),
            "question" => {
                Vec::from_iter([&self.text].into_iter().chain(&self.printed).cloned()).join(" ")
            }
            _ => String::new(),
        }
    }
}

/// The file, whose columns may be in any order.
struct Table {
    sheet: Sheet,
}

impl Table {
    fn read(folder: &Path) -> Result<Option<Self>> {
        let file = folder.join(DECISIONS_FILE);
        if !file.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(None);
        }
        let name = visible_path(&file);
        let sheet = Sheet::read(&file, |heading| {
            heading.eq_ignore_ascii_case(DECISIONS_HEADINGS[0])
        })
        .context(name.clone())?;
        for heading in DECISIONS_HEADINGS {
            let count = sheet
                .headings
                .texts()
                .filter(|text| text.eq_ignore_ascii_case(heading))
                .count();
            ensure!(
                count == 1,
                "{name}: it must have one column {heading}. Its columns are: {}",
                sheet.columns()
            );
        }
        Ok(Some(Self { sheet }))
    }

    fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        self.sheet
            .column(heading)
            .map_or("", |column| row.text(column))
    }

    fn key(&self, row: &Row) -> Key {
        key(self.cell(row, "submission"), Some(self.cell(row, "task")))
    }

    fn has_an_answer(&self, row: &Row) -> bool {
        ["file", "points", "comment"]
            .iter()
            .any(|heading| !self.cell(row, heading).is_empty())
    }

    /// Adds the row's answers to those of the earlier rows about the same student and task.
    fn add_to(
        &self,
        decision: &mut Decision,
        row: &Row,
        subject: Option<&Subject>,
        is_a_lab: bool,
    ) -> Result<()> {
        let shown = |heading| visible(self.cell(row, heading).as_bytes());
        let subject = subject.with_context(|| format!("there is no task \"{}\"", shown("task")))?;
        let (file, points, comment) = (
            self.cell(row, "file"),
            self.cell(row, "points"),
            self.cell(row, "comment"),
        );
        // Either is what an unquoted 2,5 looks like.
        let has_shifted = row.cells.len() > self.sheet.headings.cells.len()
            || (self.sheet.delimiter == b',' && !points.is_empty() && amount(comment).is_some());
        if has_shifted {
            let cells = visible(Vec::from_iter(row.texts()).join(" | ").as_bytes());
            bail!(
                "its cells have shifted, so put quotation marks around a cell that holds the separator: {cells}"
            );
        }
        if !points.is_empty() {
            let most = subject.max_points;
            let Some(points) = amount(points).filter(|&points| points <= most + 1e-9) else {
                bail!(
                    "the points must be a number from 0 to {most}, and not \"{}\"",
                    shown("points")
                );
            };
            ensure!(
                decision.points.is_none_or(|earlier| earlier == points),
                "an earlier row gives other points than {points}"
            );
            decision.points = Some(points.min(most));
        }
        if !file.is_empty() {
            ensure!(
                !is_a_lab || subject.task.is_some(),
                "name the task that {} is for",
                shown("file")
            );
            let path = PathBuf::from(without_guards(file).replace('\\', "/"));
            let is_within = path.is_relative() && path.iter().all(|part| part != "..");
            ensure!(is_within, "{} lies outside the submission", shown("file"));
            let path: PathBuf = path.iter().filter(|&part| part != ".").collect();
            ensure!(
                decision
                    .file
                    .as_ref()
                    .is_none_or(|earlier| *earlier == path),
                "an earlier row names another file than {}",
                shown("file")
            );
            decision.file = Some(path);
        }
        if !comment.is_empty() {
            decision.comment = format!("{}\n{comment}", decision.comment).trim().to_owned();
        }
        Ok(())
    }
}
