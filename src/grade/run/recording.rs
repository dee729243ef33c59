//! Types a script at a terminal, and records what the screen showed before each answer.
//!
//! An answer is typed when the program has come to rest. A program that leaves it unread was only
//! pausing, so the answer is taken back and typed again later.

use std::ffi::OsString;
use std::io::{Read, Seek};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::cleanup::Folder;
use super::clock::TICK;
use super::ending::{Ending, Limits};
use super::environment::without_traces;
use super::observed::Run;
use super::process::Process;
use super::session::Session;
use super::system::{LONGEST_LINE, spawn_at};
use super::terminal::Terminal;
use crate::grade::dialogue::Turns;

/// How long a program whose reads cannot be seen may pause before a question.
pub const PATIENCE: Duration = Duration::from_secs(1);
const MOST_QUICK_ANSWERS: usize = 1000;
const CTRL_D: &[u8] = b"\x04";
/// How often a program is told that its input has ended, before it is taken never to stop asking.
const MOST_CTRL_DS: usize = 1000;

/// When an answer is typed. A program that reads in the background takes one at any time, and may
/// drop it, so only its screen can show that it is not ready.
#[derive(Clone, Copy)]
pub enum Pace<'a> {
    /// Never: the input is piped in all at once.
    Piped,
    /// As soon as the program rests.
    Quick,
    /// When the program is seen to read, or else after `PATIENCE`.
    Patient,
    /// As `Patient`, or as soon as an unfinished line shows that the program asks.
    Prompted,
    /// When its question has come. After one that never came in time, no other is waited for.
    OnCue(IsTooSoon<'a>, Duration),
}

/// What the screen shows, and what is typed after the script.
#[derive(Clone, Copy)]
pub enum Setup {
    /// The screen shows both streams.
    BothStreams,
    StdoutAlone,
    /// As `StdoutAlone`, for a program whose replies are to be told from its prompts.
    Replies {
        /// Whether one more read gets an empty line, before the input ends.
        adds_an_empty_line: bool,
    },
}

/// A test of whether it is too soon to type. It takes the answer's index, and what was printed
/// since the answer before it.
pub type IsTooSoon<'a> = &'a dyn Fn(usize, &[u8]) -> bool;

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
    pace: Pace,
    setup: Setup,
) -> Result<Run> {
    let mut stderr = None;
    if !matches!(setup, Setup::BothStreams) {
        stderr = Some(tempfile::tempfile_in(folder.path())?);
    }
    let (mut terminal, device) = Terminal::open()
        .context("cannot open a terminal; --any-order without --terminal needs none")?;
    // With stdout at a terminal, Python's `input` would print on stderr, finished lines and all.
    let mut stdout = None;
    if matches!(setup, Setup::Replies { .. }) && words.iter().any(|word| is_python(word.as_ref())) {
        stdout = Some(terminal.pipe_to_the_screen()?);
    }
    let spawn = |command| spawn_at(&device, stdout.as_ref(), stderr.as_ref(), command);
    let process = match Process::launch(
        words,
        folder,
        limits.confinement,
        Some(&terminal.path),
        spawn,
    )? {
        Ok(process) => process,
        Err(cause) => return Ok(Run::new(Ending::NotStarted(cause), Vec::new(), None)),
    };
    let recorder = Recorder {
        session: Session::new(terminal, process, limits),
        folder: folder.path(),
        pace,
        turns: Turns::default(),
        turn_start: 0,
        has_threads: false,
    };
    let mut run = recorder.play(input, setup)?;
    if let Some(mut file) = stderr {
        let mut errors = Vec::new();
        file.rewind()?;
        file.take(limits.output_bytes as u64 + 1)
            .read_to_end(&mut errors)?;
        if errors.len() > limits.output_bytes {
            run.ending = Ending::TooMuchOutput(limits.output_bytes);
        }
        run.stderr = Some(without_traces(&errors, folder.path()));
    }
    if limits.confinement.is_on() {
        run.blame_any_limit();
    }
    Ok(run)
}

fn is_python(command: &Path) -> bool {
    let name = command.file_name().unwrap_or_default().to_string_lossy();
    name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.') == "python"
}

struct Recorder<'a> {
    session: Session<'a>,
    folder: &'a Path,
    pace: Pace<'a>,
    turns: Turns,
    /// Where on the screen the latest keys were read.
    turn_start: usize,
    has_threads: bool,
}

impl Recorder<'_> {
    fn play(mut self, input: &str, setup: Setup) -> Result<Run> {
        self.session.wait_for_rest()?;
        for answer in input.lines() {
            self.wait_for_question()?;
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
        self.wait_for_question()?;
        if let Setup::Replies {
            adds_an_empty_line: true,
        } = setup
            && self.type_until_read(b"\r")?
        {
            self.turns.empty_line_at = Some(self.turn_start);
        }
        for _ in 0..MOST_CTRL_DS {
            if !self.type_until_read(CTRL_D)? {
                break;
            }
            self.turns.input_ended_at.get_or_insert(self.turn_start);
            // No later place is recorded, so nothing is gained by waiting for silence.
            self.session.silence = Duration::ZERO;
        }
        self.remove_traces();
        let ending = self.session.ending.unwrap_or(Ending::KeptReading);
        Ok(Run {
            turns: self.turns,
            has_threads: self.has_threads,
            ..Run::new(ending, self.session.terminal.screen, None)
        })
    }

    /// Types the keys until the program reads them, and returns `false` if the run ended first.
    fn type_until_read(&mut self, keys: &[u8]) -> Result<bool> {
        let started = Instant::now();
        loop {
            // Keys that are typed just as a pause ends would seem to come before their question.
            let is_seen = self.session.wait_for_a_read()?;
            if !self.session.is_running() {
                return Ok(false);
            }
            self.remove_traces();
            let typed_at = self.session.terminal.screen.len();
            self.session.terminal.type_in(keys)?;
            self.session.wait_for_rest()?;
            if !self.session.terminal.take_back()? {
                self.turn_start = typed_at;
                self.turns.is_uncertain |= !is_seen;
                self.has_threads |= !self.session.has_one_thread;
                return Ok(true);
            }
            if self.session.is_running() {
                thread::sleep(started.elapsed().min(TICK));
                self.session.wait_for_rest()?;
            }
        }
    }

    fn wait_for_question(&mut self) -> Result<()> {
        // Only the time that the program rests is counted, so that a busy machine changes nothing.
        let mut waited = Duration::ZERO;
        while self.session.is_running() {
            let terminal = &mut self.session.terminal;
            let shows_a_prompt = terminal.screen[self.turn_start..]
                .last()
                .is_some_and(|&last| last != b'\n');
            match self.pace {
                Pace::Patient if waited <= PATIENCE && !terminal.is_being_read()? => {}
                Pace::Prompted
                    if waited <= PATIENCE && !shows_a_prompt && !terminal.is_being_read()? => {}
                Pace::OnCue(is_too_soon, patience)
                    if is_too_soon(
                        self.turns.asked_at.len(),
                        &terminal.screen[self.turn_start..],
                    ) =>
                {
                    if waited > patience {
                        self.pace = Pace::Quick;
                    }
                }
                _ => break,
            }
            self.session.wait_for_output(TICK)?;
            waited += TICK + self.session.silence;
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

    /// Takes the traces of this machine off the screen. It is done turn by turn, so that the places
    /// of the earlier answers stay right.
    fn remove_traces(&mut self) {
        let screen = &mut self.session.terminal.screen;
        let turn = screen.split_off(self.turn_start);
        screen.extend(without_traces(&turn, self.folder));
    }
}
