//! Plays a case at a terminal, to see that each question comes before its answer is read, and
//! nothing that should come after. The piped run has already vouched for the text.

use std::ffi::OsString;

use anyhow::Result;

use crate::grade::cases::case::Dialogue;
use crate::grade::escape::lines;
use crate::grade::run::piped::Limits;
use crate::grade::run::terminal::Terminal;

pub struct Disorder {
    pub problem: Problem,
    /// What the screen showed, with each answer on a line of its own after `  > `.
    pub seen: Vec<u8>,
    /// The index of the answer that was due.
    turn: usize,
}

pub enum Problem {
    /// This line should have appeared by now.
    Unsaid(String),
    /// This line appeared before the answer that it should follow.
    Early(String),
}

#[derive(Clone, Copy)]
enum Typing {
    /// Each answer is offered without its Enter. Once the program takes it, it has printed all
    /// that it will print before reading, however slow or busy the machine is.
    Probing,
    /// Whole lines, as a person types them, with a long wait before this answer.
    Whole { hesitating_at: usize },
}

pub fn check(words: &[OsString], dialogue: &Dialogue, limits: Limits) -> Result<Option<Disorder>> {
    match play(words, dialogue, limits, Typing::Probing)? {
        // A program may take each read for a whole line, which no person would notice.
        Some(Disorder { turn, problem, .. })
            if turn > 0 || !matches!(problem, Problem::Unsaid(_)) =>
        {
            play(
                words,
                dialogue,
                limits,
                Typing::Whole {
                    hesitating_at: turn,
                },
            )
        }
        found => Ok(found),
    }
}

fn play(
    words: &[OsString],
    dialogue: &Dialogue,
    limits: Limits,
    typing: Typing,
) -> Result<Option<Disorder>> {
    let mut terminal = Terminal::start(words, limits)?;
    let mut seen = Vec::new();
    for turn in 0..=dialogue.answers.len() {
        let problem = take_turn(&mut terminal, dialogue, turn, typing)?;
        for line in lines(&std::mem::take(&mut terminal.screen)) {
            seen.extend([b"    ", line.trim_ascii_end(), b"\n"].concat());
        }
        if let Some(problem) = problem {
            return Ok(Some(Disorder {
                problem,
                seen,
                turn,
            }));
        }
        if let Some(answer) = dialogue.answers.get(turn) {
            seen.extend(format!("  > {answer}\n").as_bytes());
            match typing {
                Typing::Probing => terminal.type_in("\r")?,
                Typing::Whole { .. } => terminal.type_in(&format!("{answer}\r"))?,
            }
        }
    }
    Ok(None)
}

/// Goes up to the moment for Enter. The turn after the last answer waits for the last line.
fn take_turn(
    terminal: &mut Terminal,
    dialogue: &Dialogue,
    turn: usize,
    typing: Typing,
) -> Result<Option<Problem>> {
    let asked_at = dialogue.asked_at.get(turn).copied();
    let (before, after) = dialogue
        .output
        .split_at(asked_at.unwrap_or(dialogue.output.len()));
    let [prompt, next] = [lines(before).next_back(), lines(after).next()].map(|line| {
        String::from_utf8_lossy(line.unwrap_or_default())
            .trim()
            .to_owned()
    });
    if !terminal.wait_until(|terminal| after_prompt(terminal, &prompt).is_some())? {
        return Ok(Some(Problem::Unsaid(prompt)));
    }
    let Some(answer) = dialogue.answers.get(turn) else {
        return Ok(None);
    };
    match typing {
        Typing::Probing => {
            terminal.offer(answer)?;
            if !terminal.wait_until(|terminal| !terminal.has_unread_input())? {
                return Ok(Some(Problem::Unsaid(next)));
            }
        }
        Typing::Whole { hesitating_at } if turn == hesitating_at => {
            terminal.wait_until(|terminal| has_gone_on(terminal, &prompt, &next))?;
        }
        Typing::Whole { .. } => {}
    }
    Ok(has_gone_on(terminal, &prompt, &next).then_some(Problem::Early(next)))
}

/// What the screen shows after the prompt, once it shows that. Notes on stderr, or colours, may
/// come between the prompt's words.
fn after_prompt(terminal: &Terminal, prompt: &str) -> Option<String> {
    let screen = String::from_utf8_lossy(&terminal.screen);
    let rest = prompt
        .split(' ')
        .try_fold(&*screen, |rest, word| Some(rest.split_once(word)?.1));
    rest.map(String::from)
}

fn has_gone_on(terminal: &Terminal, prompt: &str, next: &str) -> bool {
    after_prompt(terminal, prompt).is_some_and(|rest| rest.contains(next))
}
