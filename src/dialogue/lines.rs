//! Bytes to lines: line ends, encodings and the length limit.

use std::io::{self, Read};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Decoder, Encoding, UTF_8, WINDOWS_1252};

const MAX_LINE_BYTES: usize = 64 * 1024;
/// Even as UTF-16, one chunk cannot hold an overlong line: only a line that spans chunks can be one.
const CHUNK_BYTES: usize = 32 * 1024;
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];

enum Saved {
    Unknown,
    AsBytes,
    AsUtf16(Decoder),
}

/// Reads lines however they were saved, and never waits for a byte beyond the line asked for.
pub struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    saved: Saved,
    /// Read, but not yet part of a whole line.
    unfinished: Vec<u8>,
    /// Whole lines, each ended by `\n`.
    text: String,
    current: Range<usize>,
    next_start: usize,
    number: u64,
    after_cr: bool,
    ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            saved: Saved::Unknown,
            unfinished: Vec::new(),
            text: String::new(),
            current: 0..0,
            next_start: 0,
            number: 0,
            after_cr: false,
            ended: false,
        }
    }

    /// Moves to the next line, if there is one. `before_wait` runs before each read that may block.
    #[inline(always)]
    pub fn advance(&mut self, mut before_wait: impl FnMut() -> Result<()>) -> Result<bool> {
        loop {
            let rest = &self.text.as_bytes()[self.next_start..];
            if let Some(length) = rest.iter().position(|&byte| byte == b'\n') {
                self.current = self.next_start..self.next_start + length;
                self.next_start += length + 1;
                self.number += 1;
                return Ok(true);
            }
            if self.ended {
                return Ok(false);
            }
            before_wait()?;
            self.refill()?;
        }
    }

    /// The current line, without its line end.
    #[inline(always)]
    pub fn line(&self) -> &str {
        &self.text[self.current.clone()]
    }

    /// The current line's number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    fn refill(&mut self) -> Result<()> {
        let mut chunk = self.read_chunk()?;
        self.unify_line_ends(&mut chunk);
        let first_line = chunk.iter().take_while(|&&byte| byte != b'\n').count();
        ensure!(
            self.unfinished.len() + first_line <= MAX_LINE_BYTES,
            "line {} is longer than 64 KiB",
            self.number + 1
        );
        let last_end = chunk.iter().rposition(|&byte| byte == b'\n');
        let mut whole = last_end.map_or(0, |end| self.unfinished.len() + end + 1);
        self.unfinished.append(&mut chunk);
        if self.ended && whole < self.unfinished.len() {
            self.unfinished.push(b'\n');
            whole = self.unfinished.len();
        }
        self.text = decode(&self.unfinished[..whole]);
        self.unfinished.drain(..whole);
        (self.current, self.next_start) = (0..0, 0);
        Ok(())
    }

    /// The next bytes, with no byte-order mark and with UTF-16 turned into UTF-8.
    fn read_chunk(&mut self) -> Result<Vec<u8>> {
        let mut chunk = self.read_some()?;
        if let Saved::Unknown = self.saved {
            while !self.ended && is_part_of_a_mark(&chunk) {
                chunk.extend(self.read_some()?);
            }
            let (encoding, mark_length) = Encoding::for_bom(&chunk).unwrap_or((UTF_8, 0));
            chunk.drain(..mark_length);
            self.saved = if encoding == UTF_8 {
                Saved::AsBytes
            } else {
                Saved::AsUtf16(encoding.new_decoder_without_bom_handling())
            };
        }
        let Saved::AsUtf16(decoder) = &mut self.saved else {
            return Ok(chunk);
        };
        let room = decoder.max_utf8_buffer_length(chunk.len());
        let mut text = String::with_capacity(room.expect("a chunk is small"));
        let _all_read = decoder.decode_to_string(&chunk, &mut text, self.ended);
        Ok(text.into_bytes())
    }

    fn read_some(&mut self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; CHUNK_BYTES];
        let length = loop {
            match self.source.read(&mut bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.context("cannot read the input")?,
            }
        };
        self.ended = length == 0;
        bytes.truncate(length);
        Ok(bytes)
    }

    /// A CR ends its line at once, because waiting to see whether an LF follows could hang.
    fn unify_line_ends(&mut self, chunk: &mut Vec<u8>) {
        if !self.after_cr && !chunk.contains(&b'\r') {
            return;
        }
        chunk.retain_mut(|byte| {
            let completes_crlf = self.after_cr && *byte == b'\n';
            self.after_cr = *byte == b'\r';
            if self.after_cr {
                *byte = b'\n';
            }
            !completes_crlf
        });
    }
}

fn is_part_of_a_mark(bytes: &[u8]) -> bool {
    BYTE_ORDER_MARKS
        .iter()
        .any(|mark| mark.len() > bytes.len() && mark.starts_with(bytes))
}

/// Each line is UTF-8 if it can be, and Windows-1252 if not.
fn decode(whole_lines: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(whole_lines) {
        return text.to_owned();
    }
    whole_lines
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| match str::from_utf8(line) {
            Ok(text) => text.into(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
        })
        .collect()
}

#[cfg(test)]
mod tests;
