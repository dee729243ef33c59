//! The rows of `decisions.csv`, and which work each of them was written for.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::DECISIONS_FILE;
use super::memory::{Key, RememberedRow, Work, digest};
use super::reports::DECISIONS_HEADINGS;
use crate::grade::escape::{visible, visible_path};
use crate::grade::sheet::{Row, Sheet, amount};

/// The file, whose columns may be in any order.
pub struct Table {
    pub sheet: Sheet,
}

/// One row of it.
#[derive(Default)]
pub struct Entry {
    pub key: Key,
    pub line: usize,
    /// The task as it is written.
    pub task: String,
    pub file: String,
    pub points: String,
    pub comment: String,
    pub question: String,
    /// The work that it was written for, or `None` if no run has seen it yet.
    pub work: Option<Work>,
}

impl Table {
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let file = folder.join(DECISIONS_FILE);
        if !file.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(None);
        }
        let name = visible_path(&file);
        let is_the_heading = |heading: &str| heading.eq_ignore_ascii_case(DECISIONS_HEADINGS[0]);
        let sheet = Sheet::read(&file, is_the_heading).context(name.clone())?;
        for heading in DECISIONS_HEADINGS {
            let texts = sheet.headings.texts();
            ensure!(
                texts
                    .filter(|text| text.eq_ignore_ascii_case(heading))
                    .count()
                    == 1,
                "{name}: it must have one column {heading}. Its columns are: {}",
                sheet.columns()
            );
        }
        Ok(Some(Self { sheet }))
    }

    pub fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        self.sheet
            .column(heading)
            .map_or("", |column| row.text(column))
    }

    /// An entry for each row. The teacher may have sorted the rows, so each is known again by its cells:
    /// by all of them, or else by its question alone, since it may have been answered since.
    pub fn entries(&self, remembered: &[RememberedRow]) -> Vec<Entry> {
        let mut entries = Vec::from_iter(self.sheet.rows.iter().map(|row| self.entry(row)));
        let mut unmatched: HashMap<Key, Vec<&RememberedRow>> = HashMap::new();
        for row in remembered {
            unmatched.entry(row.key.clone()).or_default().push(row);
        }
        for by_the_question_alone in [false, true] {
            for entry in entries.iter_mut().filter(|entry| entry.work.is_none()) {
                let now = entry.remembered(Work::default());
                let is_it = |row: &&RememberedRow| {
                    row.question == now.question
                        && (row.answer == now.answer
                            || (by_the_question_alone && !row.question.is_empty()))
                };
                if let Some(rows) = unmatched.get_mut(&now.key)
                    && let Some(index) = rows.iter().position(is_it)
                {
                    entry.work = Some(rows.remove(index).work.clone());
                }
            }
        }
        entries
    }

    fn entry(&self, row: &Row) -> Entry {
        let cell = |heading| self.cell(row, heading).to_owned();
        Entry {
            key: Key::new(&cell("submission"), Some(&cell("task"))),
            line: row.line,
            task: cell("task"),
            file: cell("file"),
            points: cell("points"),
            comment: cell("comment"),
            question: cell("question"),
            work: None,
        }
    }
}

impl Entry {
    pub fn is_filled_in(&self) -> bool {
        self.has_an_answer() || !self.comment.is_empty()
    }

    pub fn has_an_answer(&self) -> bool {
        !self.file.is_empty() || !self.points.is_empty()
    }

    /// The row as it is remembered. A change to the comment beside an answer makes no new answer.
    pub fn remembered(&self, work: Work) -> RememberedRow {
        let mut answer = gist(&self.comment);
        if self.has_an_answer() {
            let points =
                amount(&self.points).map_or(gist(&self.points), |points| points.to_string());
            answer = format!("{} {points}", gist(&self.file));
        }
        let short = |text: String| {
            if text.is_empty() {
                text
            } else {
                digest([text])
            }
        };
        RememberedRow {
            key: self.key.clone(),
            question: short(gist(&self.question)),
            answer: short(answer),
            work,
        }
    }
}

/// What is left of a text however a spreadsheet saves it.
pub fn gist(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// A cell as a message quotes it.
pub fn shown(text: &str) -> String {
    visible(text.as_bytes())
}
