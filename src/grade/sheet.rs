//! A CSV file as Excel or a platform saves it, which can be changed while every other byte stays.

use std::cmp::Reverse;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use super::escape::visible;
use crate::dialogue::lines::decode;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Sheet {
    /// The file, in UTF-8 if it has a byte-order mark.
    bytes: Vec<u8>,
    /// The encoding that its byte-order mark names.
    encoding: Option<&'static Encoding>,
    pub delimiter: u8,
    pub headings: Row,
    /// The rows below the headings that are not empty.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// The line that it starts on, from 1.
    pub line: usize,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    /// Where it is in the file, with its quotation marks.
    span: Range<usize>,
    text: String,
}

impl Row {
    /// The text in this column, which is empty if the row is too short.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    /// How many cells hold something.
    fn filled(&self) -> usize {
        self.texts().filter(|text| !text.is_empty()).count()
    }
}

impl Sheet {
    /// Reads the file. Its headings are the first row with this heading among others, and its delimiter
    /// is the one that gives such a row. If none does, they are the fullest row.
    pub fn read(file: &Path, is_the_heading: impl Fn(&str) -> bool) -> Result<Self> {
        let mut bytes = fs::read(file)?;
        let encoding = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        if let Some(encoding) = encoding {
            bytes = encoding
                .decode_without_bom_handling(&bytes)
                .0
                .as_bytes()
                .to_vec();
        }
        ensure!(!bytes.contains(&0), "it is not a CSV file: save it as one");
        let mut readings = Vec::new();
        for delimiter in DELIMITERS {
            let (rows, is_closed) = rows(&bytes, delimiter);
            if let Some((rank, index)) = likeliest_headings(&rows, &is_the_heading) {
                readings.push((rank, index, delimiter, rows, is_closed));
            }
        }
        let best = readings.into_iter().min_by_key(|(rank, ..)| Reverse(*rank));
        let (_, index, delimiter, mut rows, is_closed) = best.context("it has no columns")?;
        ensure!(is_closed, "a quotation mark in it is never closed");
        let below = rows.split_off(index + 1);
        Ok(Self {
            bytes,
            encoding,
            delimiter,
            headings: rows.swap_remove(index),
            rows: below,
        })
    }

    /// The column with this heading, in any letter case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.headings
            .texts()
            .position(|text| text.eq_ignore_ascii_case(heading))
    }

    /// The headings, as an error lists them.
    pub fn columns(&self) -> String {
        visible(Vec::from_iter(self.headings.texts()).join(", ").as_bytes())
    }

    /// The file with new texts in these cells, which must be in order.
    pub fn with(&self, changes: Vec<(&Cell, String)>) -> Vec<u8> {
        let (mut changed, mut copied) = (Vec::new(), 0);
        for (cell, mut text) in changes {
            if text.contains(char::from(self.delimiter)) {
                text = format!("\"{text}\"");
            }
            changed.extend(&self.bytes[copied..cell.span.start]);
            changed.extend(text.as_bytes());
            copied = cell.span.end;
        }
        changed.extend(&self.bytes[copied..]);
        changed
    }

    /// The bytes that add these rows to the end of the file, in its own encoding and line ends.
    pub fn bytes_to_append(&self, rows: &[Vec<String>]) -> Result<Vec<u8>> {
        let mut text = String::new();
        if !matches!(self.bytes.last(), Some(b'\n' | b'\r')) {
            text.push('\n');
        }
        for row in rows {
            text += &csv_line(row, self.delimiter)?;
        }
        if self.bytes.contains(&b'\r') {
            text = text.replace('\n', "\r\n");
        }
        if self.encoding == Some(UTF_16LE) {
            return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == Some(UTF_16BE) {
            return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        if str::from_utf8(&self.bytes).is_err()
            && let (bytes, _, false) = WINDOWS_1252.encode(&text)
        {
            return Ok(bytes.into_owned());
        }
        Ok(text.into_bytes())
    }
}

/// The index of the row of headings, after a rank: whether it has the heading, and how full it is.
fn likeliest_headings(
    rows: &[Row],
    is_the_heading: impl Fn(&str) -> bool,
) -> Option<((bool, usize), usize)> {
    let mut fullest = None;
    for (index, row) in rows.iter().enumerate() {
        if row.filled() > 1 && row.texts().any(&is_the_heading) {
            return Some(((true, row.filled()), index));
        }
        if row.filled() > fullest.map_or(1, |((_, filled), _)| filled) {
            fullest = Some(((false, row.filled()), index));
        }
    }
    fullest
}

/// Splits the file into cells, and says whether every quotation ends. The `csv` crate would not tell
/// where each cell lies.
fn rows(bytes: &[u8], delimiter: u8) -> (Vec<Row>, bool) {
    let (mut rows, mut cells, mut is_quoted) = (Vec::new(), Vec::new(), false);
    let (mut start, mut line, mut first_line) = (
        Encoding::for_bom(bytes).map_or(0, |(_, length)| length),
        1,
        1,
    );
    let mut has_quotes = None;
    for (at, &byte) in bytes.iter().chain(b"\n").enumerate().skip(start) {
        if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
            line += 1;
        }
        if byte != b' ' && *has_quotes.get_or_insert(byte == b'"') && byte == b'"' {
            is_quoted = !is_quoted;
        }
        if is_quoted || ![delimiter, b'\n', b'\r'].contains(&byte) {
            continue;
        }
        cells.push(Cell {
            span: start..at,
            text: unquoted(&bytes[start..at]),
        });
        (start, has_quotes) = (at + 1, None);
        if byte != delimiter {
            rows.push(Row {
                line: first_line,
                cells: std::mem::take(&mut cells),
            });
            first_line = line;
        }
    }
    rows.retain(|row| row.filled() > 0);
    (rows, !is_quoted)
}

fn unquoted(cell: &[u8]) -> String {
    let text = decode(cell).replace('\u{a0}', " ");
    let text = text.trim();
    match text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(inner) => inner.replace("\"\"", "\"").trim().to_owned(),
        None => text.to_owned(),
    }
}

/// A row of CSV, in which no text can start a formula.
pub fn csv_line(cells: &[impl AsRef<str>], delimiter: u8) -> Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .from_writer(Vec::new());
    writer.write_record(
        cells
            .iter()
            .map(|cell| spreadsheet_text(cell.as_ref(), delimiter)),
    )?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// What a text has in common with its cell, whether or not that has a `'` against formulas.
pub fn without_guards(text: &str) -> String {
    let mut plain: String = text.trim().nfc().collect();
    for sign in FORMULA_SIGNS {
        plain = plain.replace(&format!("'{sign}"), &sign.to_string());
    }
    plain
}

/// A number that is 0 or more, with a decimal point or a decimal comma.
pub fn amount(text: &str) -> Option<f64> {
    let is_plain = text
        .chars()
        .all(|symbol| symbol.is_ascii_digit() || ".,".contains(symbol));
    if !is_plain {
        return None;
    }
    text.replace(',', ".").parse().ok()
}

/// Puts `'` where a formula could start. A Finnish spreadsheet starts a cell after each `;`, and an
/// English one after each `,`, whatever the file's own delimiter is.
fn spreadsheet_text(text: &str, delimiter: u8) -> String {
    let parts =
        text.split_inclusive(|symbol| symbol == ';' || (symbol == ',' && delimiter != b','));
    parts.map(defused).collect()
}

fn defused(cell: &str) -> String {
    let starts_formula = cell
        .trim_start_matches([' ', '"'])
        .starts_with(FORMULA_SIGNS);
    format!("{}{cell}", if starts_formula { "'" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula() {
        let cells = ["=1", "+1", "-1", "@a", " =1", "a;=1", "a-b=c"]
            .map(|cell| spreadsheet_text(cell, b','));
        assert_eq!(
            spreadsheet_text("＝a,＋b;－c;＠d", b';'),
            "'＝a,'＋b;'－c;'＠d"
        );
        assert_eq!(spreadsheet_text("a,=1", b','), "a,=1");
        assert_eq!(
            cells,
            ["'=1", "'+1", "'-1", "'@a", "' =1", "a;'=1", "a-b=c"]
        );
    }
}
