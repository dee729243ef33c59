//! Fills in Moodle's grading worksheet or Canvas's gradebook.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Entry;
use super::names::Id;
use crate::grade::escape::visible;
use crate::grade::sheet::{Cell, Sheet};

pub struct Gradebook {
    sheet: Sheet,
    is_canvas: bool,
    column: usize,
    maximum: f64,
    /// The index of each student's row, by the platform's number for the student.
    rows_by_id: HashMap<String, usize>,
    /// The texts that stand where no student's name does. A team's number may equal a participant's,
    /// so only its name tells it from one.
    team_names: HashSet<String>,
    /// The grades so far, by their rows. It is `None` where two submissions have one row.
    grades: BTreeMap<usize, Option<f64>>,
}

impl Gradebook {
    /// Reads the sheet, and fails unless it has the column and a maximum for it.
    pub fn open(file: &Path, column_name: &str) -> Result<Self> {
        let sheet = Sheet::read(file, |heading| {
            column_called(column_name, &[heading]).is_ok()
        })?;
        let header = Vec::from_iter(sheet.headings.texts());
        let columns = visible(header.join(", ").as_bytes());
        let refusal = |cause: String| anyhow!("{cause}. Its columns are: {columns}");
        let column = column_called(column_name, &header).map_err(refusal)?;
        let canvas_ids = header.iter().take(3).position(|&name| name == "ID");

        let (mut rows_by_id, mut maxima, mut team_names) =
            (HashMap::new(), Vec::new(), HashSet::new());
        for (index, row) in sheet.rows.iter().enumerate() {
            let row = &row.cells;
            let text = |column: usize| row.get(column).map_or("", |cell| cell.text.as_str());
            let id = canvas_ids.map_or(last_digits(text(0)), text);
            if !id.is_empty() {
                ensure!(
                    (column + 1..=header.len()).contains(&row.len()),
                    "the row with the ID {id} has too few or too many cells"
                );
                ensure!(
                    rows_by_id.insert(id.to_owned(), index).is_none(),
                    "two rows have the ID {id}"
                );
            }
            if canvas_ids.is_none() && !id.is_empty() {
                maxima.push(number(text(column + 1)));
                team_names.extend(row[2..].iter().map(|cell| cell.text.replace('_', " ")));
            } else if text(0) == "Points Possible" {
                maxima.push(number(text(column)));
            }
        }
        maxima.dedup();
        let [Some(maximum)] = maxima[..] else {
            return Err(refusal(format!(
                "the column {column_name} has no maximum. Moodle has it in the next column, and Canvas in the row Points Possible"
            )));
        };
        Ok(Self {
            is_canvas: canvas_ids.is_some(),
            grades: BTreeMap::new(),
            sheet,
            column,
            maximum,
            rows_by_id,
            team_names,
        })
    }

    /// Gives the student this share of the maximum. The error says why there is no row for that.
    pub fn add(&mut self, entry: &Entry, share: f64) -> Result<()> {
        let id = match &entry.id {
            Some(Id::Canvas(number)) if self.is_canvas => number,
            Some(Id::Moodle { name, number }) if self.is_a_team(name, number) => {
                bail!("it is a team's, and the gradebook has rows only for its members")
            }
            Some(Id::Moodle { number, .. }) if !self.is_canvas => number,
            _ => bail!("its name holds no ID of the gradebook's platform, so it has no row there"),
        };
        let row = *self
            .rows_by_id
            .get(id)
            .with_context(|| format!("the gradebook has no row with the ID {id}"))?;
        let hundredths = (100.0 * self.maximum * share).round();
        if self.grades.insert(row, Some(hundredths / 100.0)).is_some() {
            self.grades.insert(row, None);
            bail!("another submission has the ID {id} too, so the gradebook gets neither");
        }
        Ok(())
    }

    fn is_a_team(&self, name: &str, id: &str) -> bool {
        let row = self.rows_by_id.get(id).map(|&row| &self.sheet.rows[row]);
        // A student's name may stand in another column too, as a marker's.
        self.team_names.contains(name) && row.is_none_or(|row| row.text(1) != name)
    }

    pub fn filled_in(&self) -> Vec<u8> {
        let has_decimal_commas = self
            .sheet
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(has_a_decimal_comma);
        let mut changes = Vec::new();
        for (&row, grade) in &self.grades {
            if let Some(grade) = grade {
                let mut text = format!("{grade:.2}");
                if has_decimal_commas {
                    text = text.replace('.', ",");
                }
                changes.push((&self.sheet.rows[row].cells[self.column], text));
            }
        }
        self.sheet.with(changes)
    }
}

/// Finds the column. Canvas adds the assignment's number to its name, as in `Lab 2 (4711)`.
fn column_called(name: &str, header: &[&str]) -> Result<usize, String> {
    let mut found = Vec::new();
    for (index, own) in header.iter().enumerate() {
        let (own, name) = (own.to_lowercase(), name.to_lowercase());
        let without_number =
            own.trim_end_matches(|symbol: char| symbol == ')' || symbol.is_ascii_digit());
        if own == name || without_number.strip_suffix(" (") == Some(&name) {
            found.push(index);
        }
    }
    match found[..] {
        [column] => Ok(column),
        [] => Err(format!(
            "it has no column {name}, so name one with --column"
        )),
        _ => Err(format!(
            "several columns are called {name}, so give one in full with --column"
        )),
    }
}

/// The digits at the end. Moodle puts a word in the teacher's language before an ID.
fn last_digits(text: &str) -> &str {
    text.rsplit(|symbol: char| !symbol.is_ascii_digit())
        .next()
        .unwrap_or_default()
}

fn has_a_decimal_comma(cell: &Cell) -> bool {
    cell.text.contains(',') && number(&cell.text).is_some()
}

fn number(text: &str) -> Option<f64> {
    let number = text.replace(',', ".").parse::<f64>().ok();
    number.filter(|number| *number > 0.0 && number.is_finite())
}
