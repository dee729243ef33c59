//! Fills in Moodle's grading worksheet or Canvas's gradebook. Every byte but the grades stays.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

use super::Entry;
use super::names::Id;
use crate::dialogue::lines::decode;
use crate::grade::escape::visible;

pub struct Gradebook {
    bytes: Vec<u8>,
    delimiter: u8,
    rows: Vec<Vec<Cell>>,
    is_canvas: bool,
    column: usize,
    maximum: f64,
    has_decimal_commas: bool,
    /// The index of each student's row, by the platform's number for the student.
    rows_by_id: HashMap<String, usize>,
    /// The texts that stand where no student's name does. A team's number may equal a participant's,
    /// so only its name tells it from one.
    team_names: HashSet<String>,
    /// The grades so far, by their rows. It is `None` where two submissions have one row.
    grades: BTreeMap<usize, Option<f64>>,
}

struct Cell {
    /// Where it is in the file, with its quotation marks.
    span: Range<usize>,
    text: String,
}

impl Gradebook {
    /// Reads the sheet, and fails unless it has the column and a maximum for it.
    pub fn open(file: &Path, column_name: &str) -> Result<Self> {
        let mut bytes = fs::read(file)?;
        if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
            bytes = encoding
                .decode_without_bom_handling(&bytes)
                .0
                .as_bytes()
                .to_vec();
        }
        ensure!(!bytes.contains(&0), "it is not a CSV file: save it as one");
        let delimiter = *bytes
            .iter()
            .find(|byte| b",;\t".contains(byte))
            .unwrap_or(&b',');
        let rows = rows(&bytes, delimiter);
        let header = Vec::from_iter(
            rows.first()
                .into_iter()
                .flatten()
                .map(|cell| cell.text.as_str()),
        );
        let columns = || format!("Its columns are: {}", visible(header.join(", ").as_bytes()));
        let column = match columns_called(column_name, &header)[..] {
            [column] => column,
            [] => bail!(
                "it has no column {column_name}, so name one with --column. {}",
                columns()
            ),
            _ => bail!(
                "several columns are called {column_name}, so give one in full with --column. {}",
                columns()
            ),
        };
        let canvas_ids = header.iter().take(3).position(|&name| name == "ID");
        let (mut rows_by_id, mut maxima) = (HashMap::new(), Vec::new());
        for (index, row) in rows.iter().enumerate().skip(1) {
            let text = |column: usize| row.get(column).map_or("", |cell| cell.text.as_str());
            // Moodle puts a word in the teacher's language before the number.
            let id = text(canvas_ids.unwrap_or(0))
                .rsplit(|symbol: char| !symbol.is_ascii_digit())
                .next();
            if let Some(id) = id.filter(|id| !id.is_empty()) {
                ensure!(row.len() > column, "row {} has too few cells", index + 1);
                ensure!(
                    rows_by_id.insert(id.to_owned(), index).is_none(),
                    "two rows have the ID {id}"
                );
                if canvas_ids.is_none() {
                    maxima.push(number(text(column + 1)));
                }
            } else if text(0) == "Points Possible" {
                maxima.push(number(text(column)));
            }
        }
        maxima.dedup();
        let [Some(maximum)] = maxima[..] else {
            bail!(
                "the column {column_name} has no maximum. Moodle has it in the next column, and Canvas in the row Points Possible. {}",
                columns()
            );
        };
        let has_a_decimal_comma =
            |cell: &Cell| cell.text.contains(',') && number(&cell.text).is_some();
        Ok(Self {
            team_names: rows
                .iter()
                .skip(1)
                .flat_map(|row| row.iter().skip(2))
                .map(|cell| cell.text.replace('_', " "))
                .collect(),
            has_decimal_commas: rows.iter().flatten().any(has_a_decimal_comma),
            is_canvas: canvas_ids.is_some(),
            grades: BTreeMap::new(),
            bytes,
            delimiter,
            rows,
            column,
            maximum,
            rows_by_id,
        })
    }

    /// Gives the student this share of the maximum. The error says why there is no row for that.
    pub fn add(&mut self, entry: &Entry, passed: usize, total: usize) -> Result<()> {
        let number = match &entry.id {
            Some(Id::Canvas(number)) if self.is_canvas => number,
            Some(Id::Moodle { name, number }) if self.is_a_team(name, number) => {
                bail!("it is a team's, and the gradebook has rows only for its members")
            }
            Some(Id::Moodle { number, .. }) if !self.is_canvas => number,
            _ => bail!("its name holds no ID of the gradebook's platform, so it has no row there"),
        };
        let row = *self
            .rows_by_id
            .get(number)
            .with_context(|| format!("the gradebook has no row with the ID {number}"))?;
        let hundredths = (100.0 * self.maximum * passed as f64 / total as f64).round();
        if self.grades.insert(row, Some(hundredths / 100.0)).is_some() {
            self.grades.insert(row, None);
            bail!("another submission has the ID {number} too, so the gradebook gets neither");
        }
        Ok(())
    }

    fn is_a_team(&self, name: &str, number: &str) -> bool {
        let row = self.rows_by_id.get(number).map(|&row| &self.rows[row]);
        // Someone with one name has it in the column of first names too.
        self.team_names.contains(name) && row.is_none_or(|row| row[1].text != name)
    }

    pub fn filled_in(&self) -> Vec<u8> {
        let (mut filled, mut copied) = (Vec::new(), 0);
        for (&row, grade) in &self.grades {
            let Some(grade) = grade else {
                continue;
            };
            let mut text = format!("{grade:.2}");
            if self.has_decimal_commas {
                text = text.replace('.', ",");
            }
            if text.contains(char::from(self.delimiter)) {
                text = format!("\"{text}\"");
            }
            let span = &self.rows[row][self.column].span;
            filled.extend([&self.bytes[copied..span.start], text.as_bytes()].concat());
            copied = span.end;
        }
        filled.extend(&self.bytes[copied..]);
        filled
    }
}

/// The columns of this name. Canvas adds the assignment's number, as in `Lab 2 (4711)`.
fn columns_called(name: &str, header: &[&str]) -> Vec<usize> {
    let mut found = Vec::new();
    for (index, own) in header.iter().enumerate() {
        let (own, name) = (own.to_lowercase(), name.to_lowercase());
        let without_number =
            own.trim_end_matches(|symbol: char| symbol == ')' || symbol.is_ascii_digit());
        if own == name || without_number.strip_suffix(" (") == Some(&name) {
            found.push(index);
        }
    }
    found
}

fn number(text: &str) -> Option<f64> {
    let number: f64 = text.replace(',', ".").parse().ok()?;
    if number > 0.0 && number.is_finite() {
        Some(number)
    } else {
        None
    }
}

/// Splits the file into cells. The `csv` crate would not tell where each one lies.
fn rows(bytes: &[u8], delimiter: u8) -> Vec<Vec<Cell>> {
    let (mut rows, mut row, mut start, mut is_quoted) = (Vec::new(), Vec::new(), 0, false);
    for (at, &byte) in bytes.iter().chain(b"\n").enumerate() {
        if byte == b'"' && (is_quoted || bytes[start] == b'"' || rows.is_empty()) {
            is_quoted = !is_quoted;
        }
        if is_quoted || ![delimiter, b'\n', b'\r'].contains(&byte) {
            continue;
        }
        let text = decode(&bytes[start..at])
            .trim_matches(['\u{feff}', '"', ' '])
            .to_owned();
        row.push(Cell {
            span: start..at,
            text,
        });
        start = at + 1;
        if byte != delimiter && row.len() > 1 {
            rows.push(std::mem::take(&mut row));
        } else if byte != delimiter {
            row.clear();
        }
    }
    rows
}
