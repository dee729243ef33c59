//! A program at a terminal, and the ways to wait for it.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::cleanup;
use super::clock::{Clock, TICK};
use super::ending::{Ending, Limits};
use super::process::{Process, is_readable};
use super::system::{self, SEES_READS};
use super::terminal::Terminal;

/// The pause after which a program is offered its answer even though it does not seem to read.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// How long a program is watched for its first read, before it is taken for one that polls.
const WAIT_FOR_FIRST_READ: Duration = Duration::from_millis(100);
/// The time within which most programs read again after an answer.
const USUAL_TURN: Duration = Duration::from_micros(500);
const SHORTEST_NAP: Duration = Duration::from_micros(20);

/// How a program waits for its input, as far as is known.
#[derive(Clone, Copy, PartialEq)]
enum Waiting {
    Unknown,
    /// It blocks in a read, which can be seen.
    InARead,
    /// It polls, as Node does, which looks the same as a pause.
    Unseen,
}

pub struct Session<'a> {
    pub terminal: Terminal,
    /// How the run ended. Once this is set, every wait returns at once.
    pub ending: Option<Ending>,
    /// How much silence counts as rest. Linux needs none, since it tells whether a program is busy.
    pub silence: Duration,
    process: Process<'a>,
    limits: Limits<'a>,
    clock: Clock,
    waiting: Waiting,
    pub has_one_thread: bool,
}

impl<'a> Session<'a> {
    pub fn new(terminal: Terminal, process: Process<'a>, limits: Limits<'a>) -> Self {
        Self {
            terminal,
            ending: None,
            silence: if SEES_READS { Duration::ZERO } else { TICK },
            clock: Clock::start(process.pid(), limits.time),
            process,
            limits,
            waiting: Waiting::Unknown,
            has_one_thread: false,
        }
    }

    pub fn is_running(&self) -> bool {
        self.ending.is_none()
    }

    pub fn restart_clock(&mut self) {
        self.clock = Clock::start(self.process.pid(), self.limits.time);
    }

    /// Waits until the program reads, pauses or ends. The screen then holds all that it has
    /// printed.
    pub fn wait_for_rest(&mut self) -> Result<()> {
        // A program most often comes to rest just after it has printed its question.
        let mut silent_since = Instant::now();
        let mut nap = USUAL_TURN;
        while self.is_running() {
            if self.wait_for_output(nap)? {
                silent_since = Instant::now();
                // The program may need this very core to go on to its read.
                thread::yield_now();
            }
            // A program whose output has filled the terminal also seems to be asleep.
            if self.is_asleep(silent_since.elapsed())? && !self.wait_for_output(self.silence)? {
                return Ok(());
            }
            nap = nap_after(silent_since);
        }
        Ok(())
    }

    /// Waits out a pause, if the program's reads can be seen. Says whether it is reading now.
    pub fn wait_for_a_read(&mut self) -> Result<bool> {
        let started = Instant::now();
        let longest = match self.waiting {
            Waiting::InARead => LONGEST_PAUSE,
            Waiting::Unknown if !self.terminal.is_raw()? => WAIT_FOR_FIRST_READ,
            Waiting::Unknown | Waiting::Unseen => Duration::ZERO,
        };
        while !self.terminal.is_being_read()? {
            if !self.is_running() || started.elapsed() >= longest.min(self.limits.time / 2) {
                if self.waiting == Waiting::Unknown {
                    self.waiting = Waiting::Unseen;
                }
                return Ok(false);
            }
            self.wait_for_output(nap_after(started))?;
            self.wait_for_rest()?;
        }
        self.waiting = Waiting::InARead;
        // It may have woken, printed and begun to read since the last look at the screen.
        self.wait_for_output(Duration::ZERO)?;
        Ok(true)
    }

    /// Waits for output or for the end of the run, and says whether there was output.
    pub fn wait_for_output(&mut self, mut patience: Duration) -> Result<bool> {
        let mut has_printed = false;
        while self.is_running() {
            cleanup::ensure_not_stopping()?;
            // In this order, output that came before an exit is always seen with it.
            let mut notices = vec![self.process.exit_notice()];
            notices.extend(self.terminal.output_notices());
            let readable = is_readable(&notices, patience)?;
            let (has_exited, has_output) = (readable[0], readable[1..].contains(&true));
            if has_output {
                self.terminal.read_some()?;
                has_printed = true;
                patience = Duration::ZERO;
            }
            // The two streams share the screen, and each has the whole limit.
            if self.terminal.screen.len() > 2 * self.limits.output_bytes {
                self.ending = Some(Ending::TooMuchOutput(self.limits.output_bytes));
            } else if has_exited && !has_output {
                self.ending = Some(self.process.ending()?);
            } else if !has_exited && let Some(limit) = self.process.broken_limit() {
                self.ending = Some(Ending::OverLimit(limit));
            } else if !has_exited && self.clock.has_run_out()? {
                self.ending = Some(Ending::TimedOut(self.limits.time));
            } else if !has_output {
                break;
            }
        }
        Ok(has_printed)
    }

    fn is_asleep(&mut self, waited: Duration) -> Result<bool> {
        // A read is far cheaper to see than a process's activity, but it may be one that is just
        // returning. So it only says when a look is worth while.
        if self.waiting == Waiting::InARead
            && waited < USUAL_TURN
            && !self.terminal.is_being_read()?
        {
            return Ok(false);
        }
        let activity = system::activity(self.process.pid());
        if activity.is_busy() {
            return Ok(false);
        }
        self.has_one_thread = activity.threads == 1;
        // Threads are looked at one by one, so one that woke another is seen only by a second look.
        Ok(self.has_one_thread || !system::activity(self.process.pid()).is_busy())
    }
}

/// How long to sleep before the next look. Nothing signals that a program has come to rest, so it
/// is looked at often at first.
fn nap_after(started: Instant) -> Duration {
    (started.elapsed() / 2).clamp(SHORTEST_NAP, TICK)
}
