//! A CSV file in which some cells can be changed, while every other byte stays.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs::Encoding;

use crate::dialogue::lines::decode;

pub struct Sheet {
    bytes: Vec<u8>,
    delimiter: u8,
    /// The rows that have more than one cell.
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    /// Where it is in the file, with its quotation marks.
    span: Range<usize>,
    pub text: String,
}

impl Sheet {
    pub fn read(file: &Path) -> Result<Self> {
        let mut bytes = fs::read(file)?;
        if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
            let (text, _) = encoding.decode_without_bom_handling(&bytes);
            bytes = text.as_bytes().to_vec();
        }
        ensure!(!bytes.contains(&0), "it is not a CSV file: save it as one");
        let delimiter = *bytes
            .iter()
            .find(|byte| b",;\t".contains(byte))
            .unwrap_or(&b',');
        let rows = rows(&bytes, delimiter)?;
        ensure!(!rows.is_empty(), "it has no columns");
        Ok(Self {
            bytes,
            delimiter,
            rows,
        })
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
}

/// Splits the file into cells. The `csv` crate would not tell where each one lies.
fn rows(bytes: &[u8], delimiter: u8) -> Result<Vec<Vec<Cell>>> {
    let (mut rows, mut row, mut is_quoted) = (Vec::new(), Vec::new(), false);
    let mut start = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    for (at, &byte) in bytes.iter().chain(b"\n").enumerate() {
        if byte == b'"' && bytes[start] == b'"' {
            is_quoted = !is_quoted;
        }
        if is_quoted || ![delimiter, b'\n', b'\r'].contains(&byte) {
            continue;
        }
        let text = decode(&bytes[start..at])
            .trim_matches(['"', ' ', '\u{a0}'])
            .to_owned();
        row.push(Cell {
            span: start..at,
            text,
        });
        start = at + 1;
        if byte != delimiter {
            rows.push(std::mem::take(&mut row));
        }
    }
    ensure!(!is_quoted, "a quotation mark in it is never closed");
    rows.retain(|row| row.len() > 1);
    Ok(rows)
}
