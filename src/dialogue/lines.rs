//! Bytes to lines: line ends, encodings and the length limit.

use std::borrow::Cow;
use std::io::{self, Read};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Decoder, UTF_8, WINDOWS_1252};

const KIBIBYTE: usize = 1024;
const MAX_LINE_BYTES: usize = 64 * KIBIBYTE;
const CHUNK_BYTES: usize = 32 * KIBIBYTE;

/// Reads lines however they were saved, and never waits for a byte beyond the line asked for.
pub struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    /// Finds a byte-order mark, and turns UTF-16 into UTF-8.
    decoder: Decoder,
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    used: usize,
    max_line_bytes: usize,
    line: String,
    number: u64,
    after_cr: bool,
    ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self::with_limit(source, MAX_LINE_BYTES)
    }

    pub fn with_limit(source: impl Read + 'a, max_line_bytes: usize) -> Self {
        Self {
            max_line_bytes,
            source: Box::new(source),
            decoder: UTF_8.new_decoder(),
            buffer: Vec::new(),
            used: 0,
            line: String::new(),
            number: 0,
            after_cr: false,
            ended: false,
        }
    }

    /// Moves to the next line, if there is one. `before_wait` runs before each read that may block.
    pub fn advance(&mut self, mut before_wait: impl FnMut() -> Result<()>) -> Result<bool> {
        let mut searched = 0;
        loop {
            let rest = &self.buffer[self.used..];
            let end = (searched..rest.len()).find(|&at| rest[at] == b'\n');
            // A lone first byte may yet turn out to be half of a byte-order mark, and be dropped.
            searched = rest.len().saturating_sub(1);
            let mut line = &rest[..end.unwrap_or(rest.len())];
            if self.number == 0 {
                line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            }
            ensure!(
                line.len() <= self.max_line_bytes,
                "line {} is longer than {} KiB",
                self.number + 1,
                self.max_line_bytes / KIBIBYTE
            );
            if end.is_some() || (self.ended && !line.is_empty()) {
                self.line.clear();
                self.line.push_str(&decode(line));
                self.used += end.map_or(rest.len(), |end| end + 1);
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

    /// Whether `advance` can answer without a read.
    pub fn has_next(&self) -> bool {
        self.ended || self.buffer[self.used..].contains(&b'\n')
    }

    /// The current line, without its line end.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// The current line's number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Whether the input ended within the current line, before any line end.
    #[cfg(all(unix, feature = "grader"))] // Only the grader cares.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    fn refill(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.used));
        let mut chunk = self.read_chunk().context("cannot read the input")?;
        self.ended = chunk.is_empty();
        let encoding = self.decoder.encoding();
        let room = self.decoder.max_utf8_buffer_length(chunk.len());
        let mut text = String::with_capacity(room.expect("a chunk is small"));
        let _all_read = self.decoder.decode_to_string(&chunk, &mut text, self.ended);
        if self.decoder.encoding() != encoding {
            // The first half of the mark may have come by itself.
            self.buffer.clear();
        }
        // Other bytes are kept as they came, since any line of them may be Windows-1252.
        if self.decoder.encoding() != UTF_8 {
            chunk = text.into_bytes();
        }
        self.append_with_plain_line_ends(&chunk);
        Ok(())
    }

    fn read_chunk(&mut self) -> io::Result<Vec<u8>> {
        let mut chunk = vec![0; CHUNK_BYTES];
        let length = loop {
            match self.source.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        chunk.truncate(length);
        Ok(chunk)
    }

    /// Adds bytes to the buffer, with each line end as an LF. A CR ends its line at once, because
    /// waiting to see whether an LF follows could hang.
    fn append_with_plain_line_ends(&mut self, chunk: &[u8]) {
        for &byte in chunk {
            match byte {
                b'\n' if self.after_cr => {}
                b'\r' => self.buffer.push(b'\n'),
                _ => self.buffer.push(byte),
            }
            self.after_cr = byte == b'\r';
        }
    }
}

/// Turns a line into text: as UTF-8 if it is valid, and as Windows-1252 if not.
pub fn decode(line: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(line) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    }
}

#[cfg(test)]
mod tests;
