//! Adds this run's questions to `decisions.csv`, and changes no byte that is there.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::memory::{Key, RememberedRow, Work};
use super::reports::DECISIONS_HEADINGS;
use super::table::{Entry, Table, gist};
use crate::grade::sheet::csv_line;

/// A question about one student, in one task or about the whole.
pub struct Asked {
    pub submission: String,
    pub task: Option<String>,
    pub text: String,
    /// What the program printed. That may differ from run to run, which makes no new question.
    pub printed: Option<String>,
}

/// What is to be added to the file, and what is then to be remembered of all its rows.
pub struct Additions {
    pub bytes: Vec<u8>,
    pub rows: Vec<RememberedRow>,
}

/// Finds the questions that have no row yet. `folder` holds the file, unless a new one is to be started.
/// `works` tells what each student has handed in this time.
pub fn additions(
    folder: Option<&Path>,
    remembered: &[RememberedRow],
    questions: &[Asked],
    works: &HashMap<Key, Work>,
    delimiter: u8,
) -> Result<Additions> {
    // The file is read again, since the teacher may have saved it during the grading.
    let table = folder.map(Table::read).transpose()?.flatten();
    let (mut entries, mut headings) = (Vec::new(), DECISIONS_HEADINGS.to_vec());
    if let Some(table) = &table {
        entries = table.entries(remembered);
        headings = table.sheet.headings.texts().collect();
    }
    let mut places: HashMap<Key, Vec<usize>> = HashMap::new();
    for (place, entry) in entries.iter_mut().enumerate() {
        entry.work = entry.work.take().or(works.get(&entry.key).cloned());
        places.entry(entry.key.clone()).or_default().push(place);
    }

    let mut new_rows = Vec::new();
    for question in questions {
        let key = Key::new(&question.submission, question.task.as_deref());
        let work = works.get(&key).cloned();
        // A row that is still open may ask the same about newer work.
        let asks_it = |entry: &Entry| {
            gist(&entry.question).starts_with(&gist(&question.text))
                && (entry.work == work || !entry.is_filled_in())
        };
        let own_places = places.get(&key).into_iter().flatten();
        match own_places.copied().rfind(|&place| asks_it(&entries[place])) {
            Some(place) => entries[place].work = work,
            None => {
                new_rows.push(Vec::from_iter(
                    headings.iter().map(|heading| question.cell(heading)),
                ));
                entries.push(Entry {
                    key,
                    question: question.cell("question"),
                    work,
                    ..Entry::default()
                });
            }
        }
    }

    let bytes = match &table {
        Some(_) if new_rows.is_empty() => Vec::new(),
        Some(table) => table.sheet.bytes_to_append(&new_rows)?,
        None => new_file(&new_rows, delimiter)?,
    };
    let rows = entries
        .iter()
        .filter_map(|entry| Some(entry.remembered(entry.work.clone()?)));
    Ok(Additions {
        bytes,
        rows: rows.collect(),
    })
}

fn new_file(rows: &[Vec<String>], delimiter: u8) -> Result<Vec<u8>> {
    // Without the byte-order mark, Excel garbles ä and ö.
    let mut text = format!("\u{feff}{}", csv_line(&DECISIONS_HEADINGS, delimiter)?);
    for row in rows {
        text += &csv_line(row, delimiter)?;
    }
    Ok(text.into_bytes())
}

impl Asked {
    fn cell(&self, heading: &str) -> String {
        match (heading.to_lowercase().as_str(), &self.printed) {
            ("submission", _) => self.submission.clone(),
            ("task", _) => self.task.clone().unwrap_or_default(),
            ("question", Some(printed)) => format!("{} {printed}", self.text),
            ("question", None) => self.text.clone(),
            _ => String::new(),
        }
    }
}
