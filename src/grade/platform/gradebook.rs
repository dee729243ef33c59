//! Fills in Moodle's grading worksheet or Canvas's gradebook, and replaces no grade of the teacher's.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::Entry;
use super::layout::{self, Layout, Platform};
use super::names::Id;
use crate::grade::escape::visible;
use crate::grade::names::letters_and_digits;
use crate::grade::out_folder::GRADEBOOK_FILE;
use crate::grade::out_folder::history::{EarlierMarks, History, Points};
use crate::grade::out_folder::memory::{FilledCell, FilledCells, digest};
use crate::grade::settings::GradebookColumn;
use crate::grade::sheet::Sheet;

/// How far a number with two decimals may be from the one that it stands for.
const ROUNDING: f64 = 0.005 + 1e-9;

pub struct Gradebook {
    book: Book,
    /// The digest of the sheet as it was given.
    digest: String,
    /// The cells that earlier runs have filled.
    earlier: FilledCells,
    /// The names that stand anywhere but in the column of the students' own. A team's number may equal a
    /// participant's, so only its name tells it from one.
    team_names: HashSet<String>,
    /// The grades so far, by their rows. It is `None` where two submissions have one row.
    grades: BTreeMap<usize, Option<Entered>>,
}

struct Book {
    sheet: Sheet,
    layout: Layout,
}

/// A student's grade.
struct Entered {
    student: String,
    id: String,
    grade: f64,
    /// Whether its cell holds something that is not ours, and so stays.
    is_kept_out: bool,
}

impl Book {
    fn read(file: &Path, column: &str, ids: &HashSet<&str>) -> Result<Self> {
        let sheet = Sheet::read(file, |heading| layout::is_called(heading, column))?;
        match Layout::of(&sheet, column, ids) {
            Ok(layout) => Ok(Self { sheet, layout }),
            Err(cause) => Err(anyhow!("{cause}. Its columns are: {}", sheet.columns())),
        }
    }

    fn cell(&self, row: usize) -> &str {
        self.sheet.rows[row].text(self.layout.grade_column)
    }

    fn grade_of(&self, id: &str) -> Option<f64> {
        let cell = self.cell(*self.layout.rows_by_id.get(id)?);
        Some(layout::number(cell, self.layout.platform)?.0)
    }

    /// What the student's cell is remembered by.
    fn cell_name(&self, id: &str) -> String {
        format!(
            "{}, {id}",
            self.sheet.headings.text(self.layout.grade_column)
        )
    }

    /// The cells that a run of a release without `memory.json` filled in this book: those that agree with
    /// its marks.
    fn cells_that_agree_with(&self, marks: &EarlierMarks, entries: &[Entry]) -> FilledCells {
        let mut cells = FilledCells::new();
        for entry in entries {
            if let Some(id) = entry.id.as_ref().map(Id::number)
                && let Some(grade) = self.grade_of(id)
                && let Some(Points {
                    given: Some(points),
                    most,
                }) = marks.of(&entry.name)
            {
                let worth_of_a_point = self.layout.maximum / most;
                let mut margin = ROUNDING;
                if points.fract() != 0.0 {
                    margin += ROUNDING * worth_of_a_point;
                }
                if (points * worth_of_a_point - grade).abs() <= margin {
                    let cell = FilledCell {
                        grade: grade.to_string(),
                        sheet: String::new(),
                    };
                    cells.insert(self.cell_name(id), cell);
                }
            }
        }
        cells
    }

    fn name_column(&self) -> usize {
        self.sheet
            .column("Full name")
            .unwrap_or(self.layout.id_column + 1)
    }
}

impl Gradebook {
    /// Reads the sheet, and fails unless there is one way to fill it in.
    pub fn open(
        column: &GradebookColumn,
        out: &Path,
        history: &History,
        entries: &[Entry],
    ) -> Result<Self> {
        let ids = entries
            .iter()
            .filter_map(|entry| entry.id.as_ref())
            .map(Id::number)
            .collect();
        let book = Book::read(&column.file, &column.name, &ids)?;
        let mut earlier = FilledCells::new();
        if let Some(memory) = &history.memory {
            earlier = memory.cells.clone();
        } else if let Ok(filled_in) = Book::read(&out.join(GRADEBOOK_FILE), &column.name, &ids) {
            earlier = filled_in.cells_that_agree_with(&history.marks, entries);
        }
        let (mut team_names, name_column) = (HashSet::new(), book.name_column());
        for row in &book.sheet.rows {
            for (column, text) in row.texts().enumerate() {
                if column != name_column
                    && text.contains(|symbol: char| !symbol.is_whitespace() && symbol != '-')
                {
                    team_names.insert(as_in_a_file_name(text));
                }
            }
        }
        Ok(Self {
            book,
            digest: digest([fs::read(&column.file)?]),
            earlier,
            team_names,
            grades: BTreeMap::new(),
        })
    }

    /// What it was taken for, as one of the first lines.
    pub fn description(&self) -> String {
        let Book { sheet, layout } = &self.book;
        let column = visible(sheet.headings.text(layout.grade_column).as_bytes());
        format!(
            "Gradebook: {}, column {column}, out of {}",
            layout.platform, layout.maximum
        )
    }

    /// Gives the student this share of the maximum. The error says why there is no row for that.
    pub fn add(&mut self, entry: &Entry, share: f64) -> Result<()> {
        let layout = &self.book.layout;
        let id = match (&entry.id, layout.platform) {
            (Some(Id::Canvas(number)), Platform::Canvas) => number,
            (Some(Id::Moodle { name, number }), Platform::Moodle) => {
                if self.is_a_team(name, number) {
                    bail!("it is a team's, and the gradebook has rows only for its members");
                }
                number
            }
            _ => bail!("its name holds no ID of the gradebook's platform, so it has no row there"),
        };
        let row = *layout
            .rows_by_id
            .get(id)
            .with_context(|| format!("the gradebook has no row with the ID {id}"))?;
        let entered = Entered {
            student: entry.name.clone(),
            id: id.clone(),
            grade: (100.0 * layout.maximum * share).round() / 100.0,
            is_kept_out: !self.book.cell(row).is_empty() && !self.holds_our_own_grade(id),
        };
        if self.grades.insert(row, Some(entered)).is_some() {
            self.grades.insert(row, None);
            bail!("another submission has the ID {id} too, so the gradebook gets neither");
        }
        Ok(())
    }

    /// Whether the latest run that filled the cell wrote this very grade, or was given this very sheet.
    fn holds_our_own_grade(&self, id: &str) -> bool {
        let grade = self.book.grade_of(id).map(|grade| grade.to_string());
        let filled = self.earlier.get(&self.book.cell_name(id));
        filled.is_some_and(|cell| grade.as_ref() == Some(&cell.grade) || cell.sheet == self.digest)
    }

    fn is_a_team(&self, name: &str, id: &str) -> bool {
        let (book, name) = (&self.book, as_in_a_file_name(name));
        let row = book
            .layout
            .rows_by_id
            .get(id)
            .map(|&row| &book.sheet.rows[row]);
        // A student's name may stand in another column too, as a marker's.
        self.team_names.contains(&name)
            && row.is_none_or(|row| as_in_a_file_name(row.text(book.name_column())) != name)
    }

    fn entered(&self) -> impl Iterator<Item = (usize, &Entered)> {
        self.grades
            .iter()
            .filter_map(|(&row, entered)| Some((row, entered.as_ref()?)))
    }

    fn written(&self, grade: f64) -> String {
        let text = format!("{grade:.2}");
        if self.book.layout.has_decimal_commas {
            return text.replace('.', ",");
        }
        text
    }

    /// The cells that this run fills, for later runs to know them for ours.
    pub fn filled_cells(&self) -> FilledCells {
        let mut cells = self.earlier.clone();
        for (_, entered) in self.entered().filter(|(_, entered)| !entered.is_kept_out) {
            let cell = FilledCell {
                grade: entered.grade.to_string(),
                sheet: self.digest.clone(),
            };
            cells.insert(self.book.cell_name(&entered.id), cell);
        }
        cells
    }

    pub fn filled_in(&self) -> Vec<u8> {
        let Book { sheet, layout } = &self.book;
        let mut changes = Vec::new();
        for (row, entered) in self.entered().filter(|(_, entered)| !entered.is_kept_out) {
            changes.push((
                &sheet.rows[row].cells[layout.grade_column],
                self.written(entered.grade),
            ));
        }
        sheet.with(changes)
    }

    /// The overview's lists of the grades that the upload will not bring.
    pub fn lists(&self) -> String {
        let (mut kept, mut zeros) = (String::new(), Vec::new());
        let mut locked = String::new();
        let Book { sheet, layout } = &self.book;
        let platform = layout.platform;
        for (row, entered) in self.entered() {
            let (student, grade) = (&entered.student, entered.grade);
            let cell = self.book.cell(row);
            if layout::number(cell, platform).is_some_and(|(value, _)| value == grade) {
                continue;
            }
            if layout.is_locked(sheet, &sheet.rows[row]) {
                locked += &format!("  {student}: ours is {}\n", self.written(grade));
            } else if entered.is_kept_out {
                let cell = visible(cell.as_bytes());
                kept += &format!(
                    "  {student}: {cell} stays, and ours is {}\n",
                    self.written(grade)
                );
            } else if grade == 0.0 && platform == Platform::Moodle {
                zeros.push(format!("  {student}\n"));
            }
        }
        let mut text = String::new();
        if !locked.is_empty() {
            text += &format!(
                "\nMoodle skips these in an upload, since their grades cannot be changed. Unlock them there:\n{locked}"
            );
        }
        if !kept.is_empty() {
            text += &format!(
                "\nThe gradebook already has these grades. Empty a cell to have it filled:\n{kept}"
            );
        }
        if !zeros.is_empty() {
            text += &format!(
                "\nThese got 0, which Moodle may skip in an upload. Enter it by hand:\n{}",
                zeros.concat()
            );
        }
        text
    }
}

/// What is left of a name in Moodle's file names, which drop most signs, and may spell `&` as `amp;`.
fn as_in_a_file_name(name: &str) -> String {
    letters_and_digits(&name.replace("amp;", ""))
}
