//! A program's own time: what it computes and what it sleeps, but not its wait for a core.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};

use super::system::{Activity, activity};

/// How often a running program is looked at.
pub const TICK: Duration = Duration::from_millis(50);
/// The most real time that a run gets, as a multiple of its limit.
const LONGEST_WAIT: u32 = 30;

pub struct Clock {
    pid: Pid,
    limit: Duration,
    started: Instant,
    looked: Instant,
    cpu_at_first_look: Option<Duration>,
    asleep: Duration,
}

impl Clock {
    pub fn start(pid: Pid, limit: Duration) -> Self {
        let now = Instant::now();
        Self {
            pid,
            limit,
            started: now,
            looked: now,
            cpu_at_first_look: None,
            asleep: Duration::ZERO,
        }
    }

    /// Whether the program has used up its time. Call it every tick. A machine too busy to give the
    /// program its time is an error.
    pub fn has_run_out(&mut self) -> Result<bool> {
        let since_look = self.looked.elapsed();
        if since_look < TICK.min(self.limit) {
            return Ok(false);
        }
        self.looked = Instant::now();
        ensure!(
            !waits_for_our_terminal(self.pid),
            "it asks at your own terminal, as getpass does: grade with --terminal, on Linux"
        );
        self.has_run_out_after(since_look, self.started.elapsed(), &activity(self.pid))
    }

    fn has_run_out_after(
        &mut self,
        since_look: Duration,
        real: Duration,
        now: &Activity,
    ) -> Result<bool> {
        if !now.wants_a_core {
            self.asleep += since_look;
        }
        let cpu_before = *self.cpu_at_first_look.get_or_insert(now.cpu);
        let cpu = now.cpu.saturating_sub(cpu_before);
        // Threads on several cores use up more than real time.
        let has_run_out = real.min(cpu + self.asleep) >= self.limit;
        ensure!(
            has_run_out || real < self.limit.saturating_mul(LONGEST_WAIT),
            "the machine is too busy: grade again with fewer --jobs or a longer --timeout"
        );
        Ok(has_run_out)
    }
}

/// Whether the system has stopped the process for using the terminal that the grader runs at.
fn waits_for_our_terminal(pid: Pid) -> bool {
    let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let status = waitid(WaitId::Pid(pid), options).unwrap_or(None);
    let signal = status.and_then(|status| Signal::from_named_raw(status.stopping_signal()?));
    matches!(signal, Some(Signal::TTIN | Signal::TTOU))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tick at which a second runs out, for a program that gets this much of each tick.
    fn runs_out_at(share: f64, wants_a_core: bool) -> Result<u32> {
        let mut clock = Clock::start(Pid::INIT, Duration::from_secs(1));
        let mut tick = 0;
        loop {
            tick += 1;
            let cpu = (TICK * tick).mul_f64(share);
            let activity = Activity {
                cpu,
                wants_a_core,
                ..Activity::default()
            };
            if clock.has_run_out_after(TICK, TICK * tick, &activity)? {
                return Ok(tick);
            }
        }
    }

    #[test]
    fn sleeping_and_computing_count_but_waiting_does_not() {
        assert_eq!(runs_out_at(0.0, false).unwrap(), 20);
        assert_eq!(runs_out_at(1.0, true).unwrap(), 21);
        assert_eq!(runs_out_at(8.0, true).unwrap(), 20);
        assert_eq!(runs_out_at(0.125, true).unwrap(), 161);
        let error = runs_out_at(0.01, true).unwrap_err();
        assert!(error.to_string().contains("too busy"));
    }
}
