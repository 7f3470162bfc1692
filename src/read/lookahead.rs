//! A view of a stream that always holds the next record whole, however the stream is chunked.

use std::io::{self, Read};

use super::ReadError;
use crate::support::limits;

/// A record at the limit, and enough to see what follows it.
pub const AHEAD: usize = limits::RECORD_BYTES + 4096;
const CAPACITY: usize = 6 * AHEAD;

pub struct Lookahead<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    error: Option<io::Error>,
}

impl<'a> Lookahead<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Lookahead { input: Box::new(input), buffer: vec![0; CAPACITY], start: 0, end: 0, exhausted: false, error: None }
    }

    /// What comes next: more than a record's limit of it, or else all that is left.
    #[inline(always)]
    pub fn peek(&mut self) -> &[u8] {
        if self.end - self.start < AHEAD && !self.exhausted {
            self.refill();
        }
        &self.buffer[self.start..self.end.min(self.start + AHEAD)]
    }

    pub fn consume(&mut self, length: usize) {
        self.start += length;
    }

    /// The next line without its end, and how much to consume for it. `None` at the end of the input.
    pub fn peek_line(&mut self, number: u64) -> Result<Option<(&[u8], usize)>, ReadError> {
        match line_at(self.peek()) {
            (_, 0) => Ok(None),
            (line, _) if line.len() > limits::RECORD_BYTES => Err(ReadError::RecordTooLong(number)),
            found => Ok(Some(found)),
        }
    }

    /// An error ends the stream, and is kept here, so that readers need not handle it.
    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < CAPACITY && !self.exhausted {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.exhausted = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.exhausted, self.error) = (true, Some(error)),
            }
        }
    }
}

/// The first line of `text` without its end, and its length with it.
pub fn line_at(text: &[u8]) -> (&[u8], usize) {
    let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let returns = text[end..].iter().take(2).take_while(|&&byte| byte == b'\r').count();
    let ending = if text.get(end + returns) == Some(&b'\n') { returns + 1 } else { returns.min(1) };
    (&text[..end], end + ending)
}

pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (line, length) = line_at(text);
        text = &text[length..];
        (length > 0).then_some(line)
    })
}
