//! Runs cases side by side, with results that do not depend on how many at once.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread::{self, Scope};

use anyhow::{Result, ensure};

use super::judge::outcome::{Outcome, Verdict};
use super::run::cleanup;
use crate::queue::Queue;

const MAX_TIMEOUTS: usize = 2;

/// The threads that may run a process. Each takes a submission of its own, and those that find
/// none help with another's cases.
pub struct Jobs {
    idle: AtomicUsize,
}

impl Jobs {
    pub fn new(count: usize) -> Self {
        Self {
            idle: AtomicUsize::new(count),
        }
    }

    /// Marks several submissions at once, and hands each to `report` in order.
    pub fn mark_all<'a, S: Sync, M: Send>(
        &self,
        submissions: &'a [S],
        mark: impl Fn(&'a S) -> M + Sync,
        report: impl FnMut(M) -> Result<()>,
    ) -> Result<()> {
        let (queue, mark) = (&Queue::new(submissions), &mark);
        let (sender, finished) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            let hired = self.hire(scope, submissions.len(), move || {
                while let Some((index, submission)) = queue.take()
                    && sender.send((index, mark(submission))).is_ok()
                {}
            });
            ensure!(hired > 0, "cannot start a thread");
            // After an error, the scope must not wait for every case that has begun.
            in_order(finished, report).inspect_err(|_| cleanup::stop_everything())
        })
    }

    /// One program's outcomes. After two timeouts, the later cases fail whether they had begun or not.
    pub fn try_cases<C: Sync>(
        &self,
        cases: &[C],
        try_case: impl Fn(&C) -> Result<Outcome> + Sync,
    ) -> Result<Vec<Outcome>> {
        let mut outcomes: Vec<Outcome> = Vec::new();
        let mut timeouts = 0;
        while outcomes.len() < cases.len() && timeouts < MAX_TIMEOUTS {
            let rest = &cases[outcomes.len()..];
            // Until a case has ended in time, no more begin than may yet time out.
            let batch = match outcomes.last() {
                Some(last) if last.verdict != Verdict::Timeout => rest,
                _ => &rest[..rest.len().min(MAX_TIMEOUTS - timeouts)],
            };
            for outcome in self.until_a_timeout(batch, &try_case) {
                if timeouts < MAX_TIMEOUTS {
                    timeouts += usize::from(is_timeout(&outcome));
                    outcomes.push(outcome?);
                }
            }
        }
        outcomes.resize(
            cases.len(),
            Outcome::not_run(Verdict::Timeout, "two earlier cases timed out"),
        );
        Ok(outcomes)
    }

    /// The outcomes of the cases that had begun by the first timeout or error, in order.
    fn until_a_timeout<C: Sync>(
        &self,
        cases: &[C],
        try_case: &(impl Fn(&C) -> Result<Outcome> + Sync),
    ) -> Vec<Result<Outcome>> {
        let (queue, (sender, finished)) = (&Queue::new(cases), mpsc::channel());
        let try_next = || {
            let (index, case) = queue.take()?;
            let outcome = try_case(case);
            if outcome.is_err() || is_timeout(&outcome) {
                queue.close();
            }
            sender.send((index, outcome)).ok()
        };
        thread::scope(|scope| {
            while queue.left() > 0 {
                self.hire(scope, queue.left().saturating_sub(1), || {
                    while try_next().is_some() {}
                });
                try_next();
            }
        });
        let mut finished: Vec<_> = finished.try_iter().collect();
        finished.sort_by_key(|&(index, _)| index);
        finished.into_iter().map(|(_, outcome)| outcome).collect()
    }

    /// Starts the work on as many idle threads as there are, up to `most`, and says how many.
    fn hire<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        most: usize,
        work: impl Fn() + Clone + Send + 'scope,
    ) -> usize {
        let hired = (0..most).map_while(|_| {
            self.idle
                .fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1))
                .ok()?;
            let work = work.clone();
            let thread = thread::Builder::new().spawn_scoped(scope, move || {
                work();
                self.idle.fetch_add(1, Relaxed);
            });
            thread.ok()
        });
        hired.count()
    }
}

fn is_timeout(outcome: &Result<Outcome>) -> bool {
    outcome
        .as_ref()
        .is_ok_and(|outcome| outcome.verdict == Verdict::Timeout)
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

    /// The test's own thread is one of the jobs. The cases are 1 where they time out. Returns the passes and the number of cases begun.
    fn tried(jobs: usize, cases: &[u8]) -> (usize, usize) {
        let begun = AtomicUsize::new(0);
        let outcomes = Jobs::new(jobs - 1).try_cases(cases, |&case| {
            begun.fetch_add(1, Relaxed);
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
