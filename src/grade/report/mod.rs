//! Puts results into words, and prints the report as it grows.

mod advice;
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

use std::env;

use anyhow::{Context, Result, ensure};

use self::audience::Audience;
use self::overview::Overview;
use super::cases::Suite;
use super::escape::visible_path;
use super::out_folder::DECISIONS_FILE;
use super::out_folder::decisions::{Asked, Decisions};
use super::out_folder::draft::Draft;
use super::out_folder::history::EarlierMarks;
use super::platform::gradebook::Gradebook;
use super::platform::{Download, Entry};
use super::quote::listed;
use super::results::finding::Question;
use super::results::grade::Grade;
use super::results::{Mark, Verdict};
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
    /// The rows for `decisions.csv`, each with its first cause.
    questions: Vec<(Question, Asked)>,
    opening: String,
    overview: Overview,
    /// How many have their full points.
    full_grades: usize,
    /// The marks of the run before.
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
        decisions: &Decisions,
    ) -> Result<Self> {
        let (entries, mut gradebook) = (&download.entries, None);
        let mut opening = opening::opening(suites, job);
        if !download.passed_over.is_empty() {
            opening += &wrapped(&format!(
                "Passed over, as no student's: {}\n",
                listed(download.passed_over.clone())
            ));
        }
        if let (Some(column), Some(out)) = (job.gradebook(), job.out_folder()) {
            let opened = Gradebook::open(column, out, entries)
                .with_context(|| visible_path(&column.file))?;
            opening += &format!("{}\n", opened.description());
            gradebook = Some(opened);
        }
        if !opening.is_empty() {
            streams::note(&opening);
        }
        let origins = Vec::from_iter(entries.iter().map(|entry| entry.origin.as_path()));
        let marks_header = data::marks_header(suites, job.delimiter)?;
        let open = |folder| Draft::open(folder, job, &marks_header, &origins);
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
            errors: decisions.errors.clone(),
            questions: Vec::new(),
            opening,
            overview: Overview::new(decisions.errors.clone()),
            full_grades: 0,
            before: job
                .out_folder()
                .map(EarlierMarks::in_folder)
                .unwrap_or_default(),
            out_folder: job.out_folder().map(open).transpose()?,
            gradebook,
            stdout_result: Ok(()),
        })
    }

    pub fn add(&mut self, entry: &Entry, grade: &Grade) -> Result<()> {
        self.verdicts.push(grade.verdict());
        self.full_grades += usize::from(grade.is_full());
        if let Some(before) = self.before.of(grade.name()) {
            self.overview.compare(grade, before);
        }
        for mark in &grade.marks {
            self.overview.add(mark);
            self.ask(mark);
        }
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
        let marks_row = data::marks_row(grade, self.job.delimiter)?;
        let feedback = feedback::whole(grade, Audience::Student, Paint::Plain);
        out_folder.add(&entry.origin, &marks_row, &feedback)
    }

    /// Puts the mark's questions to the teacher: in `decisions.csv`, and on stderr if it is withheld.
    fn ask(&mut self, mark: &Mark) {
        if mark.questions.is_empty() {
            return;
        }
        let text = question::with_points(mark);
        if mark.is_withheld() {
            // One submission's log may be read by its student.
            let printed = question::printed(mark, self.job.is_class());
            let whole = Vec::from_iter([text.clone()].into_iter().chain(printed)).join(" ");
            self.errors.push(format!(
                "{}: {}",
                mark.name(),
                note::in_its_task(mark, &whole)
            ));
        }
        if mark.decision.error.is_none() {
            let asked = Asked {
                submission: mark.name().to_owned(),
                task: mark.task().map(String::from),
                text,
                printed: question::printed(mark, true),
            };
            self.questions.push((mark.questions[0].clone(), asked));
        }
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
        if let Some(out_folder) = &self.out_folder {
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
            self.questions
                .sort_by_cached_key(|(cause, asked)| (cause.clone(), asked.task.clone()));
            let questions = Vec::from_iter(self.questions.drain(..).map(|(_, asked)| asked));
            out_folder.finish(
                &overview,
                self.gradebook.as_ref().map(Gradebook::filled_in),
                &questions,
            )?;
        }
        std::mem::replace(&mut self.stdout_result, Ok(()))?;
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
