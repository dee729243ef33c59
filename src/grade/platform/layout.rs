//! Tells from what a gradebook holds whose it is, and where its IDs, grades and maximum are.

use std::collections::{HashMap, HashSet};
use std::fmt;

use anyhow::{Result, bail, ensure};

use crate::grade::escape::visible;
use crate::grade::sheet::{Row, Sheet, amount};

const POINTS_POSSIBLE: &str = "Points Possible";
/// What the platforms call the column of IDs in English. Some translations of Moodle use the second too.
const ID_HEADINGS: [&str; 2] = ["Identifier", "ID"];

/// The heading of Moodle's column that tells whether an upload takes the row.
const CAN_BE_CHANGED: &str = "Grade can be changed";
/// What that column says of a row that is skipped, in some of Moodle's languages.
const NO: [&str; 12] = [
    "No", "Ei", "Nej", "Nei", "Nein", "Nee", "Non", "Não", "Nie", "Ne", "Нет", "Tidak",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Moodle,
    Canvas,
}

pub struct Layout {
    pub platform: Platform,
    pub id_column: usize,
    pub grade_column: usize,
    pub maximum: f64,
    pub has_decimal_commas: bool,
    /// The index of each student's row, by the platform's number for the student.
    pub rows_by_id: HashMap<String, usize>,
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Moodle => "Moodle",
            Self::Canvas => "Canvas",
        })
    }
}

impl Layout {
    /// Fails unless there is just one way to read the sheet. The IDs are those of the submissions.
    pub fn of(sheet: &Sheet, column_name: &str, ids: &HashSet<&str>) -> Result<Self> {
        let grade_column = column_called(column_name, sheet)?;
        let has_the_maxima = |row: &&Row| {
            row.texts()
                .any(|text| text.eq_ignore_ascii_case(POINTS_POSSIBLE))
        };
        let maxima = sheet
            .rows
            .iter()
            .find(|row| has_the_maxima(row) && !is_a_students(row, sheet));
        let (platform, id_column) = match maxima {
            Some(_) => (Platform::Canvas, canvas_ids(sheet)?),
            None => (Platform::Moodle, moodle_ids(sheet, grade_column, ids)?),
        };
        let mut rows_by_id = HashMap::new();
        for (id, index) in ids_in(sheet, id_column) {
            let cells = sheet.rows[index].cells.len();
            ensure!(
                (grade_column + 1..=sheet.headings.cells.len()).contains(&cells),
                "the row with the ID {id} has too few or too many cells"
            );
            ensure!(
                rows_by_id.insert(id.to_owned(), index).is_none(),
                "two rows have the ID {id}"
            );
        }
        let students = Vec::from_iter(rows_by_id.values().map(|&index| &sheet.rows[index]));
        let written = match maxima {
            Some(row) => row.text(grade_column),
            None => moodle_maximum(sheet, &students, grade_column, id_column)?,
        };
        let Some((maximum, mut sign)) =
            number(written, platform).filter(|&(maximum, _)| maximum > 0.0)
        else {
            bail!(
                "the column {column_name} has no maximum. In Moodle that is a column with one number in every row, and in Canvas the row {POINTS_POSSIBLE} has it"
            );
        };
        // Moodle may write three decimals, and Excel may have marked the thousands.
        ensure!(
            platform == Platform::Canvas
                || sign != Some(',')
                || number(written, Platform::Canvas) == Some((maximum, sign)),
            "the maximum {written} may be {maximum} or {}, so write it without a comma",
            maximum * 1000.0
        );
        // Only the grades and their maximum tell how numbers are written. Any other cell may hold `1,2`.
        for row in &sheet.rows {
            sign = sign.or_else(|| number(row.text(grade_column), platform)?.1);
        }
        Ok(Self {
            platform,
            id_column,
            grade_column,
            maximum,
            has_decimal_commas: sign == Some(','),
            rows_by_id,
        })
    }

    /// Whether Moodle skips this row in an upload, since its grade is locked or overridden.
    pub fn is_locked(&self, sheet: &Sheet, row: &Row) -> bool {
        let columns = match sheet.column(CAN_BE_CHANGED) {
            Some(column) => vec![column],
            // In any language it follows the maximum, or the marking workflow's state after that.
            None => vec![self.grade_column + 2, self.grade_column + 3],
        };
        self.platform == Platform::Moodle
            && columns
                .into_iter()
                .any(|column| NO.contains(&row.text(column)))
    }
}

/// Whether a heading is this column's. Canvas adds the assignment's number to it, as in `Lab 2 (4711)`.
pub fn is_called(heading: &str, name: &str) -> bool {
    let (heading, name) = (heading.to_lowercase(), name.to_lowercase());
    let without_number =
        heading.trim_end_matches(|symbol: char| symbol == ')' || symbol.is_ascii_digit());
    heading == name || without_number.strip_suffix(" (") == Some(&name)
}

fn column_called(name: &str, sheet: &Sheet) -> Result<usize> {
    match columns_where(sheet, |column| is_called(sheet.headings.text(column), name))[..] {
        [column] => Ok(column),
        [] => bail!("it has no column {name}, so name one with --column"),
        _ => bail!("several columns are called {name}, so give one in full with --column"),
    }
}

fn columns_where(sheet: &Sheet, is_picked: impl Fn(usize) -> bool) -> Vec<usize> {
    (0..sheet.headings.cells.len())
        .filter(|&column| is_picked(column))
        .collect()
}

fn has_an_ids_heading(sheet: &Sheet, column: usize) -> bool {
    ID_HEADINGS
        .iter()
        .any(|heading| sheet.headings.text(column).eq_ignore_ascii_case(heading))
}

/// Whether the row has an ID, as a student's has whose online text happens to be `Points Possible`.
fn is_a_students(row: &Row, sheet: &Sheet) -> bool {
    let columns = columns_where(sheet, |column| has_an_ids_heading(sheet, column));
    columns
        .iter()
        .any(|&column| split_id(row.text(column)).is_some())
}

fn canvas_ids(sheet: &Sheet) -> Result<usize> {
    match columns_where(sheet, |column| {
        sheet.headings.text(column).eq_ignore_ascii_case("ID")
    })[..]
    {
        [column] => Ok(column),
        [] => bail!("it has Canvas's row {POINTS_POSSIBLE}, but no column ID"),
        ref several => bail!(two_readings(sheet, several, "IDs")),
    }
}

/// Finds the column whose cells are one word in the teacher's language, each with a number after it.
fn moodle_ids(sheet: &Sheet, grade_column: usize, wanted: &HashSet<&str>) -> Result<usize> {
    let mut columns = columns_where(sheet, |column| {
        let texts = sheet.rows.iter().map(|row| row.text(column));
        let word = texts.clone().find_map(split_id).map(|(word, _)| word);
        let has_a_word = word.is_some_and(|word| word.contains(char::is_alphabetic));
        let fitting = ids_in(sheet, column).len();
        column != grade_column
            && (has_a_word
                || sheet
                    .headings
                    .text(column)
                    .eq_ignore_ascii_case(ID_HEADINGS[0]))
            && 2 * fitting > texts.filter(|text| !text.is_empty()).count()
    });
    if columns
        .iter()
        .any(|&column| has_an_ids_heading(sheet, column))
    {
        columns.retain(|&column| has_an_ids_heading(sheet, column));
    }
    // Names such as `Student 1` have that form too, so the submissions' own numbers decide.
    let known = |&column: &usize| {
        let ids = ids_in(sheet, column).into_iter().map(|(id, _)| id);
        ids.filter(|id| wanted.contains(id))
            .collect::<HashSet<_>>()
            .len()
    };
    let most = columns.iter().map(known).max();
    columns.retain(|column| Some(known(column)) == most);
    columns.dedup_by_key(|column| ids_in(sheet, *column));
    match columns[..] {
        [column] => Ok(column),
        [] => bail!(
            "it has neither Moodle's IDs, such as Participant 12, nor Canvas's row {POINTS_POSSIBLE}"
        ),
        _ => bail!(two_readings(sheet, &columns, "IDs")),
    }
}

/// The numbers in this column that follow the same word as its first, each with the index of its row.
fn ids_in(sheet: &Sheet, column: usize) -> Vec<(&str, usize)> {
    let (mut ids, mut first_word) = (Vec::new(), None);
    for (index, row) in sheet.rows.iter().enumerate() {
        if let Some((word, id)) = split_id(row.text(column))
            && *first_word.get_or_insert(word) == word
        {
            ids.push((id, index));
        }
    }
    ids
}

/// Splits `Participant 12` into its word and its number.
fn split_id(text: &str) -> Option<(&str, &str)> {
    let (word, number) = text.split_at(text.find(|symbol: char| symbol.is_ascii_digit())?);
    // A script that saved the sheet again may have made a float of it.
    let number = number.strip_suffix(".0").unwrap_or(number);
    if !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some((word.trim(), number))
}

/// The text of the maximum, which is the same number in every student's row. It is empty if there is none.
fn moodle_maximum<'a>(
    sheet: &Sheet,
    students: &[&'a Row],
    grade_column: usize,
    id_column: usize,
) -> Result<&'a str> {
    let Some(first) = students.first() else {
        return Ok("");
    };
    let value =
        |row: &Row, column| number(row.text(column), Platform::Moodle).map(|(value, _)| value);
    let mut columns = columns_where(sheet, |column| {
        let is_positive = value(first, column).is_some_and(|value| value > 0.0);
        column != grade_column
            && column != id_column
            && is_positive
            && students
                .iter()
                .all(|row| value(row, column) == value(first, column))
    });
    // In most languages, its heading has either of these in it.
    let grade = sheet.headings.text(grade_column).to_lowercase();
    let is_named = |&column: &usize| {
        let heading = sheet.headings.text(column).to_lowercase();
        heading.contains("max") || heading.contains(&grade)
    };
    if let Some(column) = sheet.column("Maximum grade") {
        columns.retain(|&other| other == column);
    } else if columns.iter().any(is_named) {
        columns.retain(is_named);
    } else if columns.iter().all(|&column| column < grade_column) {
        // Moodle puts it after the grade. These may be a team's number, on a sheet that has a scale.
        columns.clear();
    }
    columns.dedup_by_key(|column| value(first, *column));
    match columns[..] {
        [] => Ok(""),
        [column] => Ok(first.text(column)),
        _ => bail!(two_readings(sheet, &columns, "maximum")),
    }
}

fn two_readings(sheet: &Sheet, columns: &[usize], what: &str) -> String {
    let named = |&column: &usize| {
        format!(
            "{} (column {})",
            visible(sheet.headings.text(column).as_bytes()),
            column + 1
        )
    };
    let names = Vec::from_iter(columns.iter().map(named)).join(" or ");
    format!("the {what} may be in {names}, so delete the column that is wrong")
}

/// A number as the platform or Excel writes it, and its decimal sign if that shows. Canvas marks the
/// thousands, and writes at most two decimals.
pub fn number(text: &str, platform: Platform) -> Option<(f64, Option<char>)> {
    let text = text.replace(
        |symbol: char| symbol.is_whitespace() || "'’".contains(symbol),
        "",
    );
    let Some((whole, last)) = text.rsplit_once(['.', ',']) else {
        return Some((amount(&text)?, None));
    };
    let (mut decimal, mut thousands) = if text[whole.len()..].starts_with(',') {
        (',', '.')
    } else {
        ('.', ',')
    };
    let is_a_group = last.len() == 3 && !whole.contains(thousands) && !whole.starts_with('0');
    if is_a_group && (platform == Platform::Canvas || whole.contains(decimal)) {
        (decimal, thousands) = (thousands, decimal);
    }
    Some((amount(&text.replace(thousands, ""))?, Some(decimal)))
}
