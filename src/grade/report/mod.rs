//! Puts results into words, and prints the report as it grows.

mod advice;
mod asking;
mod audience;
mod data;
mod explain;
mod feedback;
mod free;
mod hints;
mod mistakes;
mod note;
mod opening;
mod overview;
mod question;
mod replay;
pub mod screen;
mod text;

use std::{env, mem};

use anyhow::{Context, Result, ensure};

use self::asking::Questions;
use self::audience::Audience;
use self::overview::Overview;
use super::cases::Suite;
use super::escape::visible_path;
use super::out_folder::draft::Draft;
use super::out_folder::feedback::Addressee;
use super::out_folder::history::EarlierMarks;
use super::out_folder::memory::Key;
use super::out_folder::{DECISIONS_FILE, EARLIER_FOLDER, Earlier};
use super::platform::gradebook::Gradebook;
use super::platform::{Download, Entry};
use super::quote::listed;
use super::results::Verdict;
use super::results::grade::Grade;
use super::settings::{Format, Job};
use crate::dialogue::streams::{self, Paint, print, wrapped};
use crate::exit::Status;

const WIDEST_NAME: usize = 40;

pub struct Report<'a> {
    job: &'a Job,
    suites: &'a [Suite<'a>],
    count: usize,
    name_width: usize,
    paint: Paint,
    verdicts: Vec<Verdict>,
    /// What makes the status 2: each withheld mark, and each row or grade that found no place.
    errors: Vec<String>,
    questions: Questions,
    opening: String,
    overview: Overview,
    /// How many have their full points.
    full_grades: usize,
    /// The marks of the run before, of the students who have not been graded again yet.
    before: EarlierMarks,
    out_folder: Option<Draft>,
    gradebook: Option<Gradebook>,
    /// The first failure to write stdout. With `--out`, grading goes on after it.
    stdout_result: Result<()>,
}

impl<'a> Report<'a> {
    pub fn new(
        job: &'a Job,
        suites: &'a [Suite],
        download: &Download,
        earlier: Option<&Earlier>,
    ) -> Result<Self> {
        let (entries, mut gradebook) = (&download.entries, None);
        let mut opening = opening::opening(suites, job);
        if !download.passed_over.is_empty() {
            opening += &wrapped(&format!(
                "Passed over, as no student's: {}\n",
                listed(download.passed_over.clone())
            ));
        }
        if let Some(earlier) = earlier
            && let Some(other) = &earlier.history.other_exercise
        {
            opening += &wrapped(&format!(
                "{} holds the results of another exercise, {other}. They move to {EARLIER_FOLDER}/ with their {DECISIONS_FILE}, and none of those answers or grades count for this one.\n",
                visible_path(&earlier.folder)
            ));
        }
        if let (Some(column), Some(earlier)) = (job.gradebook(), earlier) {
            let opened = Gradebook::open(column, &earlier.folder, &earlier.history, entries)
                .with_context(|| visible_path(&column.file))?;
            opening += &format!("{}\n", opened.description());
            gradebook = Some(opened);
        }
        if !opening.is_empty() {
            streams::note(&opening);
        }
        let students = Vec::from_iter(entries.iter().map(|entry| Addressee {
            origin: &entry.origin,
            prefix: entry.feedback_prefix.as_deref(),
        }));
        let marks_header = data::marks_header(suites, job.delimiter)?;
        let open = |earlier: &Earlier| {
            Draft::open(
                &earlier.folder,
                job,
                earlier.exercise.clone(),
                &marks_header,
                &students,
            )
        };
        let stray_rows = earlier.map_or(Vec::new(), |earlier| earlier.decisions.errors.clone());
        let name_widths = entries.iter().map(|entry| entry.name.chars().count());
        Ok(Self {
            job,
            suites,
            count: entries.len(),
            name_width: name_widths.max().unwrap_or(0).min(WIDEST_NAME),
            paint: match job.format {
                Format::Text => Paint::for_stdout(),
                Format::Csv | Format::Json => Paint::Plain,
            },
            verdicts: Vec::new(),
            errors: stray_rows.clone(),
            questions: Questions::default(),
            opening,
            overview: Overview::new(stray_rows),
            full_grades: 0,
            before: earlier
                .map(|earlier| earlier.history.marks.clone())
                .unwrap_or_default(),
            out_folder: earlier.map(open).transpose()?,
            gradebook,
            stdout_result: Ok(()),
        })
    }

    pub fn add(&mut self, entry: &Entry, grade: &Grade) -> Result<()> {
        self.verdicts.push(grade.verdict());
        self.full_grades += usize::from(grade.is_full());
        if let Some(before) = self.before.take(grade.name()) {
            self.overview.compare(grade, before);
        }
        self.overview.add(grade);
        self.errors
            .extend(self.questions.add(grade, self.job.is_class()));
        if let (Some(gradebook), Some(points)) = (&mut self.gradebook, grade.points())
            && (!grade.submission.files.is_empty()
                || grade.marks.iter().any(|mark| mark.is_settled))
            && let Err(cause) = gradebook.add(entry, points / grade.max_points())
        {
            self.errors.push(format!("{}: {cause}", grade.name()));
        }
        let printed = self.print(grade);
        let Some(out_folder) = &mut self.out_folder else {
            return printed;
        };
        if self.stdout_result.is_ok() {
            self.stdout_result = printed;
        }
        for mark in &grade.marks {
            let key = Key::new(grade.name(), mark.task());
            out_folder.works.insert(key, mark.work.clone());
        }
        if grade.is_for_a_lab() {
            out_folder
                .works
                .insert(Key::new(grade.name(), None), grade.work.clone());
        }
        let marks_row = data::marks_row(grade, self.job.delimiter)?;
        let feedback = feedback::whole(grade, Audience::Student, Paint::Plain);
        out_folder.add(&entry.origin, &marks_row, &feedback)
    }

    fn print(&self, grade: &Grade) -> Result<()> {
        let (job, place) = (self.job, self.verdicts.len());
        // With `--single`, a platform waits for a report whatever happens.
        let has_nothing_to_show = grade.points().is_none() && !grade.marks[0].was_tried();
        if !job.is_class() && !job.single && has_nothing_to_show && !grade.is_for_a_lab() {
            return Ok(());
        }
        if job.format == Format::Csv && place == 1 {
            print(&data::csv_header(self.suites, job.delimiter)?)?;
        }
        if job.is_class() {
            let line = text::class_line(grade, place, self.count, self.name_width, self.paint);
            self.tell(&line)?;
        }
        let mut audience = Audience::Teacher;
        // A platform shows that JSON to the student.
        if job.single && job.format == Format::Json {
            audience = Audience::Student;
        }
        match job.format {
            Format::Text if job.is_class() => Ok(()),
            Format::Text => print(&feedback::whole(grade, audience, self.paint)),
            Format::Csv => print(&data::csv_row(grade, job.delimiter)?),
            Format::Json => print(&data::json_line(grade, audience)),
        }
    }

    /// Ends the report, and fails with whatever kept a submission from its mark.
    pub fn finish(mut self) -> Result<()> {
        let summary = text::class_summary(&self.verdicts);
        for (student, &before) in self.before.all() {
            self.overview.note_as_gone(student, before);
        }
        if let Some(out_folder) = &mut self.out_folder {
            let arguments = Vec::from_iter(env::args_os().skip(1));
            let start = format!(
                "exercises {}\n\n{}",
                replay::typed(&arguments),
                self.opening
            );
            let in_the_gradebook = self
                .gradebook
                .as_ref()
                .map(Gradebook::lists)
                .unwrap_or_default();
            let overview = format!(
                "{}\n{summary}{in_the_gradebook}{}",
                start.trim_end(),
                self.overview
            );
            if let Some(gradebook) = &self.gradebook {
                out_folder.filled_cells = gradebook.filled_cells();
            }
            let filled_in = self.gradebook.as_ref().map(Gradebook::filled_in);
            out_folder.finish(
                &overview,
                filled_in,
                &mem::take(&mut self.questions).in_order(),
            )?;
        }
        mem::replace(&mut self.stdout_result, Ok(()))?;
        if self.job.is_class() {
            self.tell(&summary)?;
            let lists = self.overview.to_string();
            if self.job.format == Format::Text && self.out_folder.is_none() && !lists.is_empty() {
                streams::note(lists.trim_end());
            }
        }
        if self.verdicts.contains(&Verdict::NotGraded) {
            self.errors.push(match self.job.out_folder() {
                Some(folder) => format!(
                    "Answer in {}, and grade again.",
                    visible_path(&folder.join(DECISIONS_FILE))
                ),
                None => format!(
                    "To answer, grade with --out DIR, and fill in the {DECISIONS_FILE} there."
                ),
            });
        }
        ensure!(self.errors.is_empty(), "{}", self.errors.join("\n"));
        Ok(())
    }

    /// The exit status so far. Whoever is still ungraded has not passed.
    pub fn status(&self) -> Status {
        if !self.errors.is_empty() {
            Status::CannotRun
        } else if self.full_grades == self.count {
            Status::Done
        } else {
            Status::Failed
        }
    }

    /// Prints one of a class's lines: on stdout for the text report, and as progress on stderr for
    /// the other two.
    fn tell(&self, text: &str) -> Result<()> {
        if self.job.format == Format::Text {
            return print(text);
        }
        streams::note(text.trim_end());
        Ok(())
    }
}
