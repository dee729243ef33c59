//! Grades students' programs against the reference dialogues.

mod cases;
mod child;
mod cleanup;
mod compare;
mod escape;
mod feedback;
mod files;
mod judge;
mod launch;
mod options;
mod report;
mod schedule;
mod submissions;

use std::io::Write;
use std::num::NonZeroUsize;
use std::thread;

use anyhow::{Context, Result, ensure};

use self::cases::Case;
use self::judge::{Judge, Outcome, Verdict};
use self::launch::Template;
use self::options::Format;
pub use self::options::Options;
use self::report::Graded;
use self::submissions::{Finder, Submission};
use crate::dialogue::streams::{self, Paint};
use crate::exit::{self, CannotWrite, Status};

pub fn run(options: &Options, status: &mut Status) -> Result<()> {
    list_or_grade(options, status).map_err(exit::cannot_run)
}

fn list_or_grade(options: &Options, status: &mut Status) -> Result<()> {
    let mut cases = cases::built_in(options.exercise, options.seed)?;
    if let Some(folder) = &options.cases {
        cases.extend(cases::from_folder(options.exercise, folder)?);
    }
    if options.list {
        return print(&report::case_list(&cases));
    }
    let finder = Finder {
        exercise: options.exercise,
        run: options.run.as_deref().map(Template::parse).transpose()?,
    };
    let submissions = finder.submissions(&options.paths)?;
    let uninstalled = submissions.iter().filter_map(missing_interpreter);
    let uninstalled: Vec<String> = uninstalled.map(|error| format!("{error:#}")).collect();
    // One student's `#!` line must not cost the rest of a class its report.
    if is_class(options, &submissions) || uninstalled.is_empty() {
        grade(options, &submissions, &cases, status)?;
    }
    ensure!(uninstalled.is_empty(), "{}", uninstalled.join("\n"));
    Ok(())
}

fn is_class(options: &Options, submissions: &[Submission]) -> bool {
    submissions.len() > 1 || options.paths[0].is_dir()
}

fn missing_interpreter(submission: &Submission) -> Option<anyhow::Error> {
    let program = submission
        .program
        .as_ref()
        .ok()
        .filter(|program| program.runs_itself)?;
    program
        .check_shebang()
        .with_context(|| submission.name.clone())
        .err()
}

/// Prints the report as it grows.
fn grade(
    options: &Options,
    submissions: &[Submission],
    cases: &[Case],
    status: &mut Status,
) -> Result<()> {
    // Whoever is still ungraded has not passed.
    *status = Status::Failed;
    let is_class = is_class(options, submissions);
    let judge = Judge {
        is_strict: options.strict,
        timeout: options.timeout,
    };
    let threads = options
        .jobs
        .or(thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get);
    let is_text = options.format == Format::Text;
    let paint = if is_text {
        Paint::for_stdout()
    } else {
        Paint::Plain
    };
    let names = submissions
        .iter()
        .map(|submission| submission.name.chars().count());
    let name_width = names.max().unwrap_or(0).min(40);
    let mut verdicts: Vec<Verdict> = Vec::new();

    cleanup::stop_on_signals()?;
    if options.format == Format::Csv {
        print(report::CSV_HEADER)?;
    }
    let report_one = |submission: &Submission, outcomes: &[Outcome]| {
        let graded = Graded {
            name: &submission.name,
            cases,
            outcomes,
        };
        verdicts.push(graded.verdict());
        if verdicts.len() == submissions.len() && verdicts.iter().all(|&one| one == Verdict::Pass) {
            *status = Status::Done;
        }
        if is_class {
            tell(
                options.format,
                &graded.class_line(verdicts.len(), submissions.len(), name_width, paint),
            )?;
        }
        match options.format {
            Format::Text if is_class => Ok(()),
            Format::Text => print(&graded.feedback(paint)),
            Format::Csv => print(&graded.csv_row()?),
            Format::Json => print(&graded.json_line(options.seed)?),
        }
    };
    schedule::grade_all(submissions, cases, &judge, threads, report_one)?;
    if is_class {
        tell(options.format, &report::class_summary(&verdicts))?;
    }
    Ok(())
}

/// A class's lines are the text report, and the progress of the other two.
fn tell(format: Format, text: &str) -> Result<()> {
    if format == Format::Text {
        return print(text);
    }
    streams::note(text.trim_end());
    Ok(())
}

fn print(text: &str) -> Result<()> {
    let mut stdout = streams::stdout();
    let written = stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush());
    written.context(CannotWrite)
}
