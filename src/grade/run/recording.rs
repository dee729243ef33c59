//! Types a script at a terminal, and records what the screen showed before each answer.
//!
//! An answer is typed when the program has come to rest. A program that leaves it unread was only
//! pausing, so the answer is taken back and typed again later.

use std::ffi::OsString;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::cleanup::Folder;
use super::clock::TICK;
use super::ending::{Ending, Limits, Run};
use super::process::{self, Launch, Process, Streams};
use super::session::Session;
use super::system::LONGEST_LINE;
use super::terminal::Terminal;
use crate::grade::dialogue::Turns;
use crate::grade::escape::without_folder;

const MOST_QUICK_ANSWERS: usize = 1000;
const CTRL_D: &[u8] = b"\x04";
/// A program that has been told this often that its input has ended will never stop asking.
const MOST_CTRL_DS: usize = 1000;

pub struct Recording {
    pub run: Run,
    pub turns: Turns,
    /// The program had one thread, and was seen waiting for each answer before it was typed.
    pub is_certain: bool,
}

/// Holds the typist back. A program that reads in the background takes an answer at any time, so
/// only its screen can show that it is not ready for one.
pub struct Cue<'a> {
    /// Takes the answer's index, and what was printed since the answer before it.
    pub is_too_soon: &'a dyn Fn(usize, &[u8]) -> bool,
    pub patience: Duration,
}

/// Fails if a terminal would not pass the input on as it is.
pub fn ensure_typeable(input: &str) -> Result<()> {
    for (number, line) in (1..).zip(input.lines()) {
        ensure!(
            line.len() <= LONGEST_LINE,
            "line {number} is longer than the {LONGEST_LINE} bytes that a terminal takes"
        );
        ensure!(
            !line.contains(|key: char| key.is_ascii_control() && key != '\t'),
            "line {number} holds a control character, which a terminal would act on"
        );
    }
    Ok(())
}

/// Whether a recording is possible, and cheap enough to make only for the feedback's sake.
pub fn is_quick_to_type(input: &str) -> bool {
    input.lines().count() <= MOST_QUICK_ANSWERS && ensure_typeable(input).is_ok()
}

/// Runs the command at a terminal, and types the input. The time limit applies to each answer by itself.
pub fn record(
    words: &[OsString],
    folder: &Folder,
    input: &str,
    limits: Limits,
    cue: Option<&Cue>,
) -> Result<Recording> {
    let (terminal, device) = Terminal::open()
        .context("cannot open a terminal; --any-order without --terminal needs none")?;
    let streams = Streams {
        stdin: device.try_clone()?.into(),
        stdout: device.try_clone()?.into(),
        stderr: device.into(),
    };
    let command = process::command(words, folder, streams);
    let process = match Process::launch(command, folder)? {
        Launch::Running(process) => process,
        Launch::Refused(cause) => {
            return Ok(Recording {
                run: Run::not_started(cause),
                turns: Turns::default(),
                is_certain: true,
            });
        }
    };
    let recorder = Recorder {
        session: Session::new(terminal, process, limits),
        folder: folder.path(),
        cue,
        turns: Turns::default(),
        turn_start: 0,
        is_certain: true,
    };
    recorder.play(input)
}

struct Recorder<'a> {
    session: Session<'a>,
    folder: &'a Path,
    cue: Option<&'a Cue<'a>>,
    turns: Turns,
    /// Where on the screen the latest keys were read.
    turn_start: usize,
    is_certain: bool,
}

impl Recorder<'_> {
    fn play(mut self, input: &str) -> Result<Recording> {
        self.session.wait_for_rest()?;
        for answer in input.lines() {
            self.wait_for_cue()?;
            self.session.restart_clock();
            let echoes_by_itself = self.session.terminal.is_raw()?;
            if !self.type_until_read(format!("{answer}\r").as_bytes())? {
                break;
            }
            self.turns.asked_at.push(self.turn_start);
            if echoes_by_itself {
                self.remove_echo(answer);
            }
        }
        self.wait_for_cue()?;
        for _ in 0..MOST_CTRL_DS {
            if !self.type_until_read(CTRL_D)? {
                break;
            }
            self.turns.input_ended_at.get_or_insert(self.turn_start);
            // No later place is recorded, so nothing is gained by waiting for silence.
            self.session.silence = Duration::ZERO;
        }
        self.remove_folder_name();
        let run = Run {
            ending: self.session.ending.unwrap_or(Ending::KeptReading),
            stdout: self.session.terminal.screen,
            stderr: None,
        };
        Ok(Recording {
            run,
            turns: self.turns,
            is_certain: self.is_certain,
        })
    }

    /// `false` if the run ended without the keys being read.
    fn type_until_read(&mut self, keys: &[u8]) -> Result<bool> {
        let started = Instant::now();
        loop {
            // Keys that are typed just as a pause ends would seem to come before their question.
            let is_certain = self.session.wait_for_a_read()?;
            if !self.session.is_running() {
                return Ok(false);
            }
            self.remove_folder_name();
            let typed_at = self.session.terminal.screen.len();
            self.session.terminal.type_in(keys)?;
            self.session.wait_for_rest()?;
            if !self.session.terminal.take_back()? {
                self.turn_start = typed_at;
                self.is_certain &= is_certain;
                return Ok(true);
            }
            if self.session.is_running() {
                thread::sleep(started.elapsed().min(TICK));
                self.session.wait_for_rest()?;
            }
        }
    }

    /// After one cue that never came, no other is waited for.
    fn wait_for_cue(&mut self) -> Result<()> {
        // Only the time that the program rests is counted, so that a busy machine changes nothing.
        let mut waited = Duration::ZERO;
        let answer = self.turns.asked_at.len();
        while self.session.is_running()
            && let Some(cue) = self.cue
            && (cue.is_too_soon)(answer, &self.session.terminal.screen[self.turn_start..])
        {
            if waited > cue.patience {
                self.cue = None;
            }
            self.session.wait_for_output(TICK)?;
            waited += TICK;
            // The typist's own wait is not the program's time.
            self.session.restart_clock();
            self.session.wait_for_rest()?;
        }
        Ok(())
    }

    fn remove_echo(&mut self, answer: &str) {
        let screen = &mut self.session.terminal.screen;
        let echo = format!("{answer}\r\n");
        if screen[self.turn_start..].starts_with(echo.as_bytes()) {
            screen.drain(self.turn_start..self.turn_start + echo.len());
        }
    }

    /// This is done turn by turn, so that the places of the earlier answers stay right.
    fn remove_folder_name(&mut self) {
        let screen = &mut self.session.terminal.screen;
        let turn = screen.split_off(self.turn_start);
        screen.extend(without_folder(&turn, self.folder));
    }
}
