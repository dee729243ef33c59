//! Finds what is wrong with a row of `decisions.csv`, whatever its student has handed in.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::table::{Entry, Table, shown};
use crate::grade::names::letters_and_digits;
use crate::grade::sheet::{Row, amount, without_guards};

pub struct Checker<'a> {
    pub table: &'a Table,
    pub students: HashSet<String>,
    pub tasks: HashSet<String>,
}

impl Checker<'_> {
    pub fn check(&self, row: &Row, entry: &Entry, swallowed: &[String]) -> Result<()> {
        let sheet = &self.table.sheet;
        ensure!(
            swallowed.is_empty(),
            "a cell holds the row of {}, so close its quotation marks",
            shown(&swallowed.join(", "))
        );
        ensure!(
            self.students.contains(&entry.key.submission),
            "there is no submission \"{}\"",
            shown(&entry.key.submission)
        );
        ensure!(
            self.is_a_subject(&entry.task),
            "there is no task \"{}\"",
            shown(&entry.task)
        );
        // An unquoted 2,5 makes a cell too many, or puts a number in the comment.
        let has_shifted = row.cells.len() > sheet.headings.cells.len()
            || (sheet.delimiter == b','
                && !entry.points.is_empty()
                && amount(&entry.comment).is_some());
        ensure!(
            !has_shifted,
            "its cells have shifted, so put quotation marks around a cell that holds the separator: {}",
            shown(&Vec::from_iter(row.texts()).join(" | "))
        );
        ensure!(
            entry.file.is_empty() || self.tasks.is_empty() || !entry.key.task.is_empty(),
            "name the task that {} is for",
            shown(&entry.file)
        );
        Ok(())
    }

    /// Whether the text is a task's name, or is empty as it is for the whole.
    fn is_a_subject(&self, task: &str) -> bool {
        let task = letters_and_digits(task);
        task.is_empty() || self.tasks.contains(&task)
    }

    /// The students whose rows stand in one of this row's cells, after a quotation that was left open.
    pub fn swallowed_students(&self, row: &Row) -> Vec<String> {
        let (sheet, mut names) = (&self.table.sheet, Vec::new());
        for line in row
            .texts()
            .flat_map(|text| text.split(['\n', '\r']).skip(1))
        {
            let cells = Vec::from_iter(line.split(char::from(sheet.delimiter)));
            let cell = |heading| {
                let text = sheet.column(heading).and_then(|column| cells.get(column));
                without_guards(text.unwrap_or(&"").trim().trim_matches('"'))
            };
            let name = cell("submission");
            // A line of prose may start with a name and a comma too, but it has no empty cell.
            let has_a_rows_form = cells.len() > 2
                && (self.is_a_subject(&cell("task"))
                    || (self.students.contains(&name) && cells.contains(&"")));
            if has_a_rows_form && !name.is_empty() {
                names.push(name);
            }
        }
        names
    }
}
