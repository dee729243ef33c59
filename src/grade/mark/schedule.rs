//! Tries one program's cases side by side, with results that do not depend on how many at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use crate::grade::results::{Outcome, Verdict};
use crate::parallel::map_in_order;

const MAX_TIMEOUTS: usize = 2;

/// Tries each case. After two timeouts, the later cases fail whether they had begun or not.
pub fn try_cases<'a, Case: Sync>(
    cases: &'a [Case],
    threads: usize,
    try_case: impl Fn(&'a Case) -> Result<Outcome> + Sync,
) -> Result<Vec<Outcome>> {
    let timeouts_seen = AtomicUsize::new(0);
    let try_unless_hopeless = |case: &'a Case| -> Result<Outcome> {
        if timeouts_seen.load(Ordering::Relaxed) >= MAX_TIMEOUTS {
            return Ok(Outcome::not_run(Verdict::Timeout));
        }
        let outcome = try_case(case)?;
        if outcome.verdict == Verdict::Timeout {
            timeouts_seen.fetch_add(1, Ordering::Relaxed);
        }
        Ok(outcome)
    };

    let mut outcomes = Vec::new();
    let mut timeouts_kept = 0;
    // The first cases go by themselves, so that an endless loop does not start on every thread.
    let (first, rest) = cases.split_at(MAX_TIMEOUTS.min(cases.len()));
    for batch in [first, rest] {
        map_in_order(batch, threads, try_unless_hopeless, |outcome| {
            if timeouts_kept < MAX_TIMEOUTS {
                let outcome = outcome?;
                if outcome.verdict == Verdict::Timeout {
                    timeouts_kept += 1;
                }
                outcomes.push(outcome);
            }
            Ok(())
        })?;
    }
    outcomes.resize_with(cases.len(), || Outcome::not_run(Verdict::Timeout));
    Ok(outcomes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries cases that are 1 where they time out, and returns the passes and the number of cases
    /// begun.
    fn tried(threads: usize, cases: &[u8]) -> (usize, usize) {
        let begun = AtomicUsize::new(0);
        let outcomes = try_cases(cases, threads, |&case| {
            begun.fetch_add(1, Ordering::Relaxed);
            let verdict = if case == 1 {
                Verdict::Timeout
            } else {
                Verdict::Pass
            };
            Ok(Outcome::not_run(verdict))
        });
        let passes = outcomes.unwrap().into_iter().filter(Outcome::is_pass);
        (passes.count(), begun.into_inner())
    }

    #[test]
    fn the_job_count_changes_no_mark_and_an_endless_loop_runs_twice() {
        for threads in [1, 2, 8] {
            assert_eq!(tried(threads, &[1; 9]), (0, 2));
            assert_eq!(tried(threads, &[1, 0, 0, 0, 0]), (4, 5));
            assert_eq!(tried(threads, &[0, 1, 0, 1, 0, 0]).0, 2);
        }
    }
}
