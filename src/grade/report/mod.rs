//! Prints the report as it grows.

mod data;
mod mistakes;
pub mod text;

use std::io::Write;

use anyhow::{Context, Result};

use super::judge::outcome::Verdict;
use super::marking::Marked;
use super::options::{Format, Options};
use super::submissions::Submission;
use crate::dialogue::streams::{self, Paint};
use crate::exit::{CannotWrite, Status};

const WIDEST_NAME: usize = 40;

pub struct Report<'a> {
    options: &'a Options,
    is_class: bool,
    count: usize,
    name_width: usize,
    paint: Paint,
    verdicts: Vec<Verdict>,
    troubles: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn new(options: &'a Options, submissions: &[Submission]) -> Self {
        let names = submissions
            .iter()
            .map(|submission| submission.name.chars().count());
        Self {
            options,
            is_class: submissions.len() > 1 || options.paths[0].is_dir(),
            count: submissions.len(),
            name_width: names.max().unwrap_or(0).min(WIDEST_NAME),
            paint: match options.format {
                Format::Text => Paint::for_stdout(),
                Format::Csv | Format::Json => Paint::Plain,
            },
            verdicts: Vec::new(),
            troubles: Vec::new(),
        }
    }

    pub fn add(&mut self, marked: &Marked) -> Result<()> {
        self.verdicts.push(marked.verdict());
        if let Some(trouble) = marked.trouble() {
            self.troubles.push(format!("{}: {trouble}", marked.name));
            if !self.is_class {
                return Ok(());
            }
        }
        if self.options.format == Format::Csv && self.verdicts.len() == 1 {
            print(data::CSV_HEADER)?;
        }
        if self.is_class {
            let place = [self.verdicts.len(), self.count];
            self.tell(&text::class_line(
                marked,
                place,
                self.name_width,
                self.paint,
            ))?;
        }
        match self.options.format {
            Format::Text if self.is_class => Ok(()),
            Format::Text => print(&text::feedback(marked, self.paint)),
            Format::Csv => print(&data::csv_row(marked)?),
            Format::Json => print(&data::json_line(marked, self.options.seed)?),
        }
    }

    /// Fails with whatever kept a submission from its mark.
    pub fn finish(&self) -> Result<()> {
        if self.is_class {
            self.tell(&text::class_summary(&self.verdicts))?;
        }
        anyhow::ensure!(self.troubles.is_empty(), "{}", self.troubles.join("\n"));
        Ok(())
    }

    /// Whoever is still ungraded has not passed.
    pub fn status(&self) -> Status {
        let passes = self
            .verdicts
            .iter()
            .filter(|&&verdict| verdict == Verdict::Pass);
        if !self.troubles.is_empty() {
            Status::CannotRun
        } else if passes.count() == self.count {
            Status::Done
        } else {
            Status::Failed
        }
    }

    /// A class's lines are the text report, and the progress of the other two.
    fn tell(&self, text: &str) -> Result<()> {
        if self.options.format == Format::Text {
            return print(text);
        }
        streams::note(text.trim_end());
        Ok(())
    }
}

pub fn print(text: &str) -> Result<()> {
    let mut stdout = streams::stdout();
    let written = stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush());
    written.context(CannotWrite)
}
