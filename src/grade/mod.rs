//! Grades students' programs against the reference dialogues.

mod cases;
mod commands;
mod escape;
mod files;
mod judge;
mod launch;
mod marking;
mod options;
mod report;
mod run;
mod schedule;
mod submissions;

use std::num::NonZeroUsize;
use std::thread;

use anyhow::Result;

use self::cases::Suite;
use self::judge::Judge;
use self::launch::Template;
use self::marking::Marker;
pub use self::options::Options;
use self::report::Report;
use self::run::cleanup;
use self::schedule::Jobs;
use self::submissions::Finder;
use crate::exit::{self, Status};

pub fn run(options: &Options, status: &mut Status) -> Result<()> {
    cleanup::tidily(|| grade(options, status)).map_err(exit::cannot_run)
}

fn grade(options: &Options, status: &mut Status) -> Result<()> {
    let suite = Suite::new(options.exercise, options.seed, options.cases.as_deref())?;
    if options.list {
        return report::print(&report::text::case_list(&suite.cases));
    }
    let finder = Finder {
        exercise: options.exercise,
        run: options.run.as_deref().map(Template::parse).transpose()?,
    };
    let submissions = finder.submissions(&options.paths)?;
    let jobs = options.jobs.or(thread::available_parallelism().ok());
    let marker = Marker {
        cases: &suite.cases,
        judge: Judge::new(options, &suite),
        jobs: Jobs::new(jobs.map_or(1, NonZeroUsize::get)),
    };
    let mut report = Report::new(options, &submissions);
    let reported = marker.jobs.mark_all(
        &submissions,
        |submission| marker.mark(submission),
        |marked| report.add(&marked),
    );
    *status = report.status();
    reported.and_then(|()| report.finish())
}
