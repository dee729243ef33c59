//! Runs cases side by side, with results that do not depend on how many at once.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError, mpsc};
use std::thread::{self, ScopedJoinHandle};

use anyhow::{Context, Result};

use super::judge::outcome::{Outcome, Verdict};
use super::run::cleanup;

const MAX_TIMEOUTS: usize = 2;

/// A place for each process that may run at once.
pub struct Jobs {
    count: usize,
    free: Mutex<usize>,
    freed: Condvar,
}

pub struct Job<'a>(&'a Jobs);

impl Drop for Job<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_one();
    }
}

impl Jobs {
    pub fn new(count: usize) -> Self {
        Self {
            count,
            free: Mutex::new(count),
            freed: Condvar::new(),
        }
    }

    pub fn wait_for_one(&self) -> Job<'_> {
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let free = self.freed.wait_while(free, |free| *free == 0);
        *free.unwrap_or_else(PoisonError::into_inner) -= 1;
        Job(self)
    }

    /// Marks several submissions at once, and hands each to `report` in order.
    pub fn mark_all<'a, S: Sync, M: Send>(
        &self,
        submissions: &'a [S],
        mark: impl Fn(&'a S) -> M + Sync,
        report: impl FnMut(M) -> Result<()>,
    ) -> Result<()> {
        let (next, mark) = (&AtomicUsize::new(0), &mark);
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(0);
            let started = (0..self.count.min(submissions.len())).try_for_each(|_| {
                let sender = sender.clone();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let submission = submissions.get(index)?;
                        sender.send((index, mark(submission))).ok()?;
                    }
                });
                worker.map(|_: ScopedJoinHandle<Option<()>>| ())
            });
            drop(sender);
            let reported = started
                .context("cannot start a thread")
                .and_then(|()| in_order(finished, report));
            // Otherwise the scope would wait for every case that has begun.
            reported.inspect_err(|_| cleanup::stop_everything())
        })
    }

    /// One program's outcomes. After two timeouts, the later cases fail whether they had begun or not.
    pub fn try_cases<C: Sync>(
        &self,
        cases: &[C],
        try_case: impl Fn(&C) -> Result<Outcome> + Sync,
    ) -> Result<Vec<Outcome>> {
        let try_case = &try_case;
        thread::scope(|scope| {
            let (mut waiting, mut running) = (cases.iter(), VecDeque::new());
            let mut outcomes: Vec<Outcome> = Vec::new();
            let mut timeouts = 0;
            while timeouts < MAX_TIMEOUTS {
                // Until a case has ended in time, no more begin than may yet time out.
                let room = match outcomes.last() {
                    Some(last) if last.verdict != Verdict::Timeout => self.count,
                    _ => self.count.min(MAX_TIMEOUTS - timeouts),
                };
                for case in waiting.by_ref().take(room.saturating_sub(running.len())) {
                    let job = self.wait_for_one();
                    let thread = thread::Builder::new().spawn_scoped(scope, move || {
                        let _job = job;
                        try_case(case)
                    });
                    running.push_back(thread.context("cannot start a thread")?);
                }
                let Some(oldest) = running.pop_front() else {
                    break;
                };
                let outcome = oldest.join().expect("judging does not panic")?;
                timeouts += usize::from(outcome.verdict == Verdict::Timeout);
                outcomes.push(outcome);
            }
            outcomes.resize(
                cases.len(),
                Outcome::not_run(Verdict::Timeout, "two earlier cases timed out"),
            );
            Ok(outcomes)
        })
    }
}

/// Submissions finish in any order; each is held back until all before it have come.
fn in_order<M>(
    finished: mpsc::Receiver<(usize, M)>,
    mut report: impl FnMut(M) -> Result<()>,
) -> Result<()> {
    let (mut early, mut awaited) = (HashMap::new(), 0);
    for (index, marked) in finished {
        // What a signal cut short is no mark.
        cleanup::ensure_not_stopping()?;
        early.insert(index, marked);
        while let Some(marked) = early.remove(&awaited) {
            report(marked)?;
            awaited += 1;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cases are 1 where they time out. Returns the passes and the number of cases begun.
    fn tried(jobs: usize, cases: &[u8]) -> (usize, usize) {
        let begun = AtomicUsize::new(0);
        let outcomes = Jobs::new(jobs).try_cases(cases, |&case| {
            begun.fetch_add(1, Ordering::Relaxed);
            Ok(Outcome::of(
                [Verdict::Pass, Verdict::Timeout][usize::from(case)],
            ))
        });
        let passes = outcomes.unwrap().into_iter().filter(Outcome::is_pass);
        (passes.count(), begun.into_inner())
    }

    #[test]
    fn the_job_count_changes_no_mark_and_an_endless_loop_runs_twice() {
        for jobs in [1, 2, 27] {
            assert_eq!(tried(jobs, &[1; 27]), (0, 2));
            assert_eq!(tried(jobs, &[1, 0, 0, 0, 0]), (4, 5));
            assert_eq!(tried(jobs, &[0, 1, 0, 1, 0, 0]).0, 2);
        }
    }
}
