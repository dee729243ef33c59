//! Grades students' programs against the reference dialogues.

mod cases;
mod child;
mod cleanup;
mod compare;
mod escape;
mod feedback;
mod judge;
mod launch;
mod options;
mod report;
mod schedule;
mod submissions;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};

use self::cases::Case;
use self::judge::{Judge, Outcome, Verdict};
use self::launch::Template;
use self::options::Format;
pub use self::options::Options;
use self::report::Graded;
use self::submissions::{Finder, Submission};
use crate::terminal::{self, CannotWrite, Paint, WRONG_USE};

pub fn run(options: &Options) -> ExitCode {
    match list_or_grade(options) {
        Ok(status) => status,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::from(u8::from(!options.list)),
        Err(error) if error.is::<CannotWrite>() => terminal::fail(&error, 1),
        Err(error) => terminal::fail(&error, WRONG_USE),
    }
}

fn list_or_grade(options: &Options) -> Result<ExitCode> {
    let mut cases = cases::built_in(options.exercise, options.seed)?;
    if let Some(folder) = &options.cases {
        cases.extend(cases::from_folder(options.exercise, folder)?);
    }
    if options.list {
        print(&report::case_list(&cases))?;
        return Ok(ExitCode::SUCCESS);
    }
    let finder = Finder {
        exercise: options.exercise,
        run: options.run.as_deref().map(Template::parse).transpose()?,
    };
    let submissions = finder.submissions(&options.paths)?;
    let is_class = submissions.len() > 1 || options.paths[0].is_dir();
    let uninstalled: Vec<anyhow::Error> =
        submissions.iter().filter_map(missing_interpreter).collect();
    // One student's `#!` line must not cost the rest of a class its report.
    let all_passed =
        (is_class || uninstalled.is_empty()) && grade(options, &submissions, &cases, is_class)?;
    let mut status = ExitCode::from(u8::from(!all_passed));
    for error in &uninstalled {
        status = terminal::fail(error, WRONG_USE);
    }
    Ok(status)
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

/// Prints the report as it grows, and says whether everyone passed everything.
fn grade(
    options: &Options,
    submissions: &[Submission],
    cases: &[Case],
    is_class: bool,
) -> Result<bool> {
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
        Paint { is_on: false }
    };
    let names = submissions
        .iter()
        .map(|submission| submission.name.chars().count());
    let name_width = names.max().unwrap_or(0).min(40);
    // A class's lines are the text report, and the progress of the other two.
    let tell = |text: String| {
        if is_text {
            return print(&text);
        }
        terminal::note(text.trim_end());
        Ok(())
    };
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
        if is_class {
            tell(graded.class_line(verdicts.len(), submissions.len(), name_width, paint))?;
        }
        match options.format {
            Format::Text if is_class => Ok(()),
            Format::Text => print(&graded.feedback(paint)),
            Format::Csv => print(&graded.csv_row()?),
            Format::Json => print(&graded.json_line(options.seed)?),
        }
    };
    let reported = match schedule::grade_all(submissions, cases, &judge, threads, report_one) {
        Ok(()) if is_class => tell(report::class_summary(&verdicts)),
        other => other,
    };
    if !reported.as_ref().is_err_and(terminal::is_closed_pipe) {
        reported?;
    }
    // If the reader left early, whoever is still ungraded has not passed.
    let passes = verdicts.iter().filter(|&&verdict| verdict == Verdict::Pass);
    Ok(passes.count() == submissions.len())
}

fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout();
    let written = stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush());
    written.context(CannotWrite)
}
