//! Grades students' programs. Each module uses only those below it in this list:
//!
//! - `options`: the command line, which is read once into `settings`
//! - `mark`: one submission's way to its mark
//! - `report`: every sentence, hint and replay command
//! - `results`: a submission's results as data, and whether they make a mark
//! - `platform`: a download as plain folders, and the gradebook
//! - `cases`: scripts, the reference, and how a program is run on a case
//! - `out_folder`: the folder of `--out`, with the teacher's decisions and the earlier runs
//! - `submissions`: one student's files, and the plan for their program
//! - `settings`: how an exercise is graded, and what this run reads and writes
//! - `program`: languages, and how a program is built and started
//! - `judge`: compares what was observed with what was expected
//! - `run`: a confined process, in a pipe or at a terminal
//! - `dialogue`, `sheet`, `quote`, `exercise_files`, `clutter`, `walk`, `reading`, `names`, `lines` and
//!   `escape`
//!
//! Each of these words has one meaning:
//!
//! - lab: a folder of several exercises, its tasks, which give one grade together
//! - mark: a student's result in one exercise; grade: their whole result
//! - reference: what is known to be right, either a built-in exercise or the teacher's model
//! - case: a script, and the dialogue that the reference has with it
//! - answer: one typed line of a script
//! - project: a submission that the teacher's own commands build and start, with no file chosen
//! - supplies: the exercise's files that every program is given
//! - plan: the files, the build and the command of a submission's one program
//! - message: a printed line, or the part of one up to the end of a prompt
//! - value: a number, name, word or sign in a message that must be exact; the rest is wording
//! - difference: an expected text beside the printed one, which is a slip or a mismatch
//! - slip: a difference in wording alone, which `--lenient` forgives
//! - mismatch: the first difference that is more than a slip
//! - reply: what is printed between an answer and the next read
//! - result: a value of a reply that is demanded, which is all that counts where the wording is free
//! - place: where a program prints a value, as a blank in the words of one of its lines
//! - doubt: a case that does not pass, but may be right
//! - fault: what fails one case besides slips: a mismatch, a bad ending, a file, or the order
//! - mistake: the one cause that like faults in several cases are taken to have
//! - note: something to tell about a mark, which casts no doubt on it
//! - question: something about a mark that the grader cannot know, and asks the teacher
//! - work: the contents of a student's files and the maximum, which are what a decision holds for
//! - decision: what the teacher has written about a mark in `decisions.csv`

mod cases;
mod clutter;
mod dialogue;
mod escape;
mod exercise_files;
mod judge;
mod lines;
mod mark;
mod names;
mod options;
mod out_folder;
mod platform;
mod program;
mod quote;
mod reading;
mod report;
mod results;
mod run;
mod settings;
mod sheet;
mod submissions;
mod walk;

use anyhow::Result;
use clap::ArgMatches;

use self::cases::Suite;
pub use self::options::Options;
use self::out_folder::Earlier;
use self::out_folder::memory::{Identity, digest};
use self::platform::Entry;
use self::report::{Report, screen};
use self::run::{cleanup, confine};
use self::settings::{Action, Assignment, Job};
use crate::dialogue::streams;
use crate::exercises::{DICE, HEIGHT};
use crate::exit::{self, Status};
use crate::parallel::map_in_order;

pub fn run(options: &ArgMatches, status: &mut Status) -> Result<()> {
    cleanup::tidily(|| grade(options, status)).map_err(exit::cannot_run)
}

fn grade(options: &ArgMatches, status: &mut Status) -> Result<()> {
    let (mut gradings, job) = options::read(options)?;
    if job.is_confined {
        confine::begin(job.shares_memory, job.threads)?;
        for grading in &mut gradings {
            grading.confine(&job)?;
        }
    }
    let suites = &cases::prepare_all(&gradings, &job)?;
    match job.action {
        Action::List => return streams::print(&screen::case_list(suites)),
        Action::Transcript => return streams::print(&screen::transcripts(suites)),
        Action::Grade => {}
    }
    let download = platform::read(&gradings, &job)?;
    let entries = &download.entries;
    // The threads that get no submission of their own help with the others' cases.
    let threads = (job.threads / entries.len()).max(1);
    let earlier = read_earlier(&job, suites, entries)?;
    let decisions = earlier.as_ref().map(|earlier| &earlier.decisions);
    let mut report = Report::new(&job, suites, &download, earlier.as_ref())?;
    let marked = map_in_order(
        entries,
        job.threads,
        |entry| {
            (
                entry,
                mark::grade(entry.open(suites, &job), suites, decisions, threads),
            )
        },
        |(entry, grade)| {
            // An interrupted run is not reported as a result.
            cleanup::ensure_not_stopping()?;
            // After an error, the cases that have begun are not waited for.
            report
                .add(entry, &grade)
                .inspect_err(|_| cleanup::stop_everything())
        },
    );
    *status = report.status();
    marked?;
    report.finish()
}

/// Reads what the folder of `--out` holds, if there is that option.
fn read_earlier(job: &Job, suites: &[Suite], entries: &[Entry]) -> Result<Option<Earlier>> {
    let Some(folder) = job.out_folder() else {
        return Ok(None);
    };
    let cases = suites.iter().flat_map(|suite| &suite.cases);
    let cases =
        digest(cases.flat_map(|case| [case.dialogue.input.as_bytes(), &case.dialogue.output]));
    let exercise = match &job.exercise {
        Assignment::Own(exercise) => Identity::of_folder(exercise, folder, cases)?,
        Assignment::Dice => Identity {
            place: DICE.name.into(),
            cases,
        },
        Assignment::Height => Identity {
            place: HEIGHT.name.into(),
            cases,
        },
    };
    let students = Vec::from_iter(entries.iter().map(|entry| entry.name.as_str()));
    let tasks = Vec::from_iter(suites.iter().filter_map(|suite| suite.grading.task_name()));
    Earlier::read(folder, exercise, &students, &tasks).map(Some)
}
