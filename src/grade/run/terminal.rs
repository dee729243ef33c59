//! Runs a program at a pseudo-terminal, where its runtime buffers as it would for a person.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags, open};
use rustix::pty::{grantpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

use super::cleanup::{self, Workspace};
use super::clock::{Clock, TICK};
use super::piped::Limits;
use super::process::{self, Process, is_readable};

const CTRL_D: &str = "\x04";
const SHORTEST_NAP: Duration = Duration::from_micros(20);

pub struct Terminal {
    process: Process,
    /// The person's side: the keyboard and the screen.
    person: File,
    /// The program's side.
    device: OwnedFd,
    /// Each wait has the whole time limit.
    limits: Limits,
    /// Both output streams, since at a terminal Python's `input` prompts on stderr.
    pub screen: Vec<u8>,
}

impl Terminal {
    pub fn start(words: &[OsString], limits: Limits) -> Result<Self> {
        let (person, device) = open_pair()
            .context("cannot open a terminal to check the order; --any-order does without")?;
        let workspace = Workspace::new()?;
        let child = process::command(words, &workspace)
            .env("TERM", "dumb")
            .env("NO_COLOR", "1")
            .stdin(device.try_clone()?)
            .stdout(device.try_clone()?)
            .stderr(device.try_clone()?)
            .spawn()?;
        let process = Process::supervise(child, workspace)?;
        Ok(Self {
            process,
            person,
            device,
            limits,
            screen: Vec::new(),
        })
    }

    /// Hands the program some text, but no Enter yet.
    pub fn offer(&mut self, text: &str) -> Result<()> {
        // A terminal that gathers lines holds the text back until Ctrl-D. Node turns that mode off.
        let gathers_lines = tcgetattr(&self.device)?
            .local_modes
            .contains(LocalModes::ICANON);
        self.type_in(&[text, if gathers_lines { CTRL_D } else { "" }].concat())
    }

    pub fn type_in(&mut self, text: &str) -> Result<()> {
        Ok(self.person.write_all(text.as_bytes())?)
    }

    pub fn has_unread_input(&self) -> bool {
        is_readable(&[self.device.as_fd()], Duration::ZERO).is_ok_and(|ready| ready[0])
    }

    /// `false` if the program ends or breaks a limit first. Afterwards the screen holds all that
    /// was printed before the condition came true.
    pub fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) -> Result<bool> {
        let (started, mut clock) = (
            Instant::now(),
            Clock::start(self.process.pid(), self.limits.time),
        );
        loop {
            cleanup::ensure_not_stopping()?;
            let is_over = is_readable(&[self.process.exit_notice()], Duration::ZERO)?[0]
                || self.is_flooded()
                || clock.has_run_out()?;
            self.read_screen()?;
            if condition(self) {
                return self.read_screen().map(|()| true);
            }
            if is_over {
                return Ok(false);
            }
            // Nothing signals that input was read, so look often at first.
            let nap = (started.elapsed() / 4).clamp(SHORTEST_NAP, TICK);
            is_readable(&[self.person.as_fd(), self.process.exit_notice()], nap)?;
        }
    }

    /// Both streams share the screen, which also turns each line end into two bytes.
    fn is_flooded(&self) -> bool {
        self.screen.len() > 4 * self.limits.output_bytes
    }

    fn read_screen(&mut self) -> Result<()> {
        let mut chunk = [0; 4096];
        while !self.is_flooded() && is_readable(&[self.person.as_fd()], Duration::ZERO)?[0] {
            match self.person.read(&mut chunk)? {
                0 => break,
                length => self.screen.extend(&chunk[..length]),
            }
        }
        Ok(())
    }
}

/// A terminal that does not echo, so that the screen holds only what the program prints.
fn open_pair() -> Result<(File, OwnedFd)> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let person = open("/dev/ptmx", flags, Mode::empty())?;
    grantpt(&person)?;
    unlockpt(&person)?;
    let device = open(ptsname(&person, Vec::new())?, flags, Mode::empty())?;
    let mut settings = tcgetattr(&device)?;
    settings.local_modes.remove(LocalModes::ECHO);
    tcsetattr(&device, OptionalActions::Now, &settings)?;
    Ok((person.into(), device))
}
