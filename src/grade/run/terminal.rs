//! A pseudo-terminal, at which a program's runtime buffers as it would for a person.

use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use pty_process::Size;
use pty_process::blocking::{Pts, Pty};
use rustix::fs::{Mode, OFlags, open};
use rustix::pty::ptsname;
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use super::process::is_readable;
use super::system::{LONGEST_LINE, SEES_READS};

const COLUMNS: u16 = 80;
const ROWS: u16 = 24;

pub struct Terminal {
    /// The file of the program's side.
    pub path: PathBuf,
    /// The person's side: the keyboard and the screen.
    person: Pty,
    /// The program's side, opened once more so that a read from it never waits.
    unread_input: File,
    /// A pipe whose text shows on the screen too.
    pipe: Option<PipeReader>,
    /// Both output streams, since at a terminal Python's `input` prompts on stderr.
    pub screen: Vec<u8>,
}

impl Terminal {
    /// Opens a terminal, and the side to give to the program. It neither echoes nor changes line
    /// ends, so the screen holds just what the program prints.
    pub fn open() -> Result<(Self, Pts)> {
        let (person, device) = pty_process::blocking::open()?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC | OFlags::NONBLOCK;
        let path = PathBuf::from(ptsname(&person, Vec::new())?.to_str()?);
        let unread_input = open(&path, flags, Mode::empty())?;
        person.resize(Size::new(ROWS, COLUMNS))?;

        let mut settings = tcgetattr(&device)?;
        settings.local_modes.remove(LocalModes::ECHO);
        settings.output_modes.remove(OutputModes::OPOST);
        tcsetattr(&device, OptionalActions::Now, &settings)?;
        let terminal = Self {
            path,
            person,
            unread_input: unread_input.into(),
            pipe: None,
            screen: Vec::new(),
        };
        Ok((terminal, device))
    }

    /// Makes a pipe whose text shows on the screen. Keep this end open for as long as the program runs.
    pub fn pipe_to_the_screen(&mut self) -> Result<PipeWriter> {
        let (reader, writer) = io::pipe()?;
        self.pipe = Some(reader);
        Ok(writer)
    }

    pub fn type_in(&mut self, keys: &[u8]) -> Result<()> {
        self.person.write_all(keys)?;
        // The kernel delivers keys in the background, unless someone asks whether they have come.
        self.has_unread_input()?;
        Ok(())
    }

    fn has_unread_input(&self) -> Result<bool> {
        Ok(is_readable(&[self.unread_input.as_fd()], Duration::ZERO)?[0])
    }

    /// Whether the program is blocked in a read. Linux lets one reader in at a time, and turns away
    /// a second even if it asks for nothing. A program that waits by polling is not seen.
    pub fn is_being_read(&mut self) -> Result<bool> {
        if !SEES_READS || self.has_unread_input()? {
            return Ok(false);
        }
        let second_read = self.unread_input.read(&mut []);
        Ok(second_read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock))
    }

    /// Withdraws the keys that the program has not read, and says whether there were any.
    pub fn take_back(&mut self) -> Result<bool> {
        match self.unread_input.read(&mut [0; LONGEST_LINE + 1]) {
            Ok(_) => Ok(true),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// The files that become readable when the program prints.
    pub fn output_notices(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        let pipe = self.pipe.as_ref().map(AsFd::as_fd);
        pipe.into_iter().chain([self.person.as_fd()])
    }

    /// Adds some of the new output to the screen. Call it only when there is some.
    pub fn read_some(&mut self) -> Result<()> {
        let mut chunk = [0; 4096];
        let mut source: &mut dyn Read = &mut self.person;
        if let Some(pipe) = &mut self.pipe
            && is_readable(&[pipe.as_fd()], Duration::ZERO)?[0]
        {
            source = pipe;
        }
        let length = source.read(&mut chunk)?;
        self.screen.extend(&chunk[..length]);
        Ok(())
    }

    /// Whether the program has turned line editing off, as Node does to edit and echo by itself.
    pub fn is_raw(&self) -> Result<bool> {
        let modes = tcgetattr(&self.unread_input)?.local_modes;
        Ok(!modes.contains(LocalModes::ICANON))
    }
}
