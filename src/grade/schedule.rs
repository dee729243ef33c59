//! Runs every case of every submission on several threads, with results that do not depend on how many.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock, mpsc};
use std::thread;

use anyhow::{Context, Result};

use super::cases::Case;
use super::cleanup;
use super::judge::{Judge, Outcome, Verdict};
use super::submissions::Submission;

const MAX_TIMEOUTS: usize = 2;

/// Hands each submission's outcomes to `report`, in order, as soon as they are complete.
pub fn grade_all(
    submissions: &[Submission],
    cases: &[Case],
    judge: &Judge,
    threads: usize,
    report: impl FnMut(&Submission, &[Outcome]) -> Result<()>,
) -> Result<()> {
    let jobs = submissions.len() * cases.len();
    let next_job = AtomicUsize::new(0);
    let timeouts: Vec<Timeouts> = submissions.iter().map(|_| Timeouts::default()).collect();
    let do_job = |job: usize| {
        let (submission, case) = (job / cases.len(), job % cases.len());
        match &submissions[submission].program {
            Ok(program) => timeouts[submission].run(case, || judge.try_case(program, &cases[case])),
            Err(reason) => Ok(Outcome::not_run(Verdict::Missing, reason)),
        }
    };
    thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel::<(usize, Result<Outcome>)>(cases.len());
        let work = || -> Result<()> {
            for _ in 0..threads.min(jobs) {
                let (sender, next_job, do_job) = (sender.clone(), &next_job, &do_job);
                let worker = move || {
                    let jobs = std::iter::repeat_with(|| next_job.fetch_add(1, Ordering::Relaxed))
                        .take_while(|&job| job < jobs);
                    let _receiver_left = jobs
                        .map(|job| (job, do_job(job)))
                        .try_for_each(|done| sender.send(done));
                };
                thread::Builder::new()
                    .spawn_scoped(scope, worker)
                    .context("cannot start a thread")?;
            }
            drop(sender);
            report_in_order(finished, submissions, cases.len(), report)
        };
        let result = work();
        cleanup::stop_everything();
        result
    })
}

/// Jobs finish in any order; each is held back until all before it have come.
fn report_in_order(
    finished: mpsc::Receiver<(usize, Result<Outcome>)>,
    submissions: &[Submission],
    case_count: usize,
    mut report: impl FnMut(&Submission, &[Outcome]) -> Result<()>,
) -> Result<()> {
    let mut early: HashMap<usize, Outcome> = HashMap::new();
    let mut outcomes: Vec<Outcome> = Vec::new();
    let mut awaited = 0;
    for (job, outcome) in finished {
        early.insert(job, outcome?);
        while let Some(outcome) = early.remove(&awaited) {
            // A case that was already running at the second timeout must count the same.
            let timed_out = outcomes
                .iter()
                .filter(|done| done.verdict == Verdict::Timeout);
            let counts = timed_out.count() < MAX_TIMEOUTS;
            outcomes.push(if counts { outcome } else { skipped() });
            if outcomes.len() == case_count {
                report(&submissions[awaited / case_count], &outcomes)?;
                outcomes.clear();
            }
            awaited += 1;
        }
    }
    Ok(())
}

fn skipped() -> Outcome {
    Outcome::not_run(Verdict::Timeout, "two earlier cases timed out")
}

/// The cases of one submission that have timed out.
#[derive(Default)]
struct Timeouts {
    cases: Mutex<Vec<usize>>,
    turn: RwLock<()>,
}

impl Timeouts {
    /// After one timeout a case waits for those still running, since the second may be among them.
    fn run(&self, case: usize, try_case: impl FnOnce() -> Result<Outcome>) -> Result<Outcome> {
        let timed_out = || self.cases.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier_timeouts = || timed_out().iter().filter(|&&other| other < case).count();
        if earlier_timeouts() == 1 {
            drop(self.turn.write());
        }
        if earlier_timeouts() >= MAX_TIMEOUTS {
            return Ok(skipped());
        }
        let _running = self.turn.read();
        let outcome = try_case()?;
        if outcome.verdict == Verdict::Timeout {
            timed_out().push(case);
        }
        Ok(outcome)
    }
}
