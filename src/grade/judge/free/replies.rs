//! What a program prints in reply to each answer.

use anstream::adapter::strip_bytes;

use crate::dialogue::lines::decode;
use crate::grade::dialogue::Turns;

#[derive(Clone, Default)]
pub struct Reply {
    /// What is printed, without the prompts.
    pub text: String,
    /// The same with the prompts.
    pub with_prompts: String,
}

/// What is printed before the first answer, and then the reply to each answer.
pub struct Replies {
    all: Vec<Reply>,
    /// Whether the program reads again after the last answer.
    pub reads_on: bool,
}

impl Replies {
    pub fn of(output: &[u8], turns: &Turns) -> Self {
        let mut replies = vec![Reply::default()];
        let mut start = 0;
        for &at in &turns.asked_at {
            add_up_to_a_read(&mut replies, &output[start..at]);
            replies.push(Reply::default());
            start = at;
        }
        for at in turns.further_reads() {
            add_up_to_a_read(&mut replies, &output[start..at]);
            start = at;
        }
        // No read follows the last line, so it is no prompt even if it is unfinished.
        let rest = plain_text(&output[start..]);
        add(&mut replies, &rest, &rest);
        Self {
            all: replies,
            reads_on: turns.further_reads().next().is_some(),
        }
    }

    /// How many answers the program read.
    pub fn answers(&self) -> usize {
        self.all.len() - 1
    }

    /// The replies that count, by the number of their answer. If nothing is read, that is 0.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Reply)> {
        self.all.iter().enumerate().skip(self.answers().min(1))
    }

    pub fn to(&self, answer: usize) -> &Reply {
        &self.all[answer]
    }

    /// The reply to this answer and all the later ones, as one.
    pub fn joined_from(&self, answer: usize) -> Reply {
        let mut joined = Reply::default();
        for reply in &self.all[answer..] {
            joined.text += &reply.text;
            joined.with_prompts += &reply.with_prompts;
        }
        joined
    }
}

fn add_up_to_a_read(replies: &mut [Reply], printed: &[u8]) {
    let printed = plain_text(printed);
    let finished = printed.rfind('\n').map_or(0, |end| end + 1);
    let mut with_prompt = printed.clone();
    if finished < printed.len() {
        with_prompt.push('\n');
    }
    add(replies, &printed[..finished], &with_prompt);
}

fn add(replies: &mut [Reply], text: &str, with_prompts: &str) {
    if let Some(last) = replies.last_mut() {
        last.text += text;
        last.with_prompts += with_prompts;
    }
}

/// The output as text, without colours.
pub fn plain_text(output: &[u8]) -> String {
    let text = decode(output);
    decode(&strip_bytes(text.as_bytes()).into_vec()).into_owned()
}
