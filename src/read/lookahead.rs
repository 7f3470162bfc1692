//! A view of a stream that always holds the next record whole, however the stream is chunked.

use std::io::{self, Read};

use super::error::ReadError;
use crate::support::limits;

/// How many bytes [`Lookahead::peek`] shows: a record at the limit, and enough to see what follows it.
pub const PEEK_BYTES: usize = limits::RECORD_BYTES + 4096;
/// Each refill moves up to [`PEEK_BYTES`] to the buffer's start, so a larger buffer makes that rare.
const CAPACITY: usize = 6 * PEEK_BYTES;

pub struct Lookahead<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The bytes from `start` to `end` of the buffer are read and not yet consumed.
    start: usize,
    end: usize,
    is_exhausted: bool,
    error: Option<io::Error>,
}

impl<'a> Lookahead<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let buffer = vec![0; CAPACITY];
        Lookahead { input: Box::new(input), buffer, start: 0, end: 0, is_exhausted: false, error: None }
    }

    /// The next [`PEEK_BYTES`], or all that is left. It is empty at the end of the input.
    #[inline(always)]
    pub fn peek(&mut self) -> &[u8] {
        if self.end - self.start < PEEK_BYTES && !self.is_exhausted {
            self.refill();
        }
        &self.buffer[self.start..self.end.min(self.start + PEEK_BYTES)]
    }

    /// The bytes within which a file must show its format.
    pub fn peek_head(&mut self) -> &[u8] {
        let text = self.peek();
        &text[..text.len().min(limits::SNIFF_BYTES)]
    }

    /// `None` at the end of the input. The line's `number` is for the refusal of one that is too long.
    pub fn peek_line(&mut self, number: u64) -> Result<Option<Line<'_>>, ReadError> {
        let line = first_line(self.peek());
        if line.text.len() > limits::RECORD_BYTES {
            return Err(ReadError::RecordTooLong { line: number });
        }
        Ok((line.length > 0).then_some(line))
    }

    pub fn consume(&mut self, length: usize) {
        self.start += length;
    }

    /// An error ends the stream and is kept here, so that the readers need not handle it.
    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        while self.end < CAPACITY && !self.is_exhausted {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.is_exhausted = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.is_exhausted = true;
                    self.error = Some(error);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line without its line break.
    pub text: &'a [u8],
    /// Its length in bytes, with its line break.
    pub length: usize,
}

impl Line<'_> {
    pub fn has_line_break(&self) -> bool {
        self.text.len() < self.length
    }
}

/// A line ends in `\n`, `\r\n` or `\r`, or in the `\r\r\n` of a file that was converted for Windows twice.
pub fn first_line(text: &[u8]) -> Line<'_> {
    let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let returns = text[end..].iter().take(2).take_while(|&&byte| byte == b'\r').count();
    let break_length = if text.get(end + returns) == Some(&b'\n') { returns + 1 } else { returns.min(1) };
    Line { text: &text[..end], length: end + break_length }
}

/// Each line, without its line break.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let line = first_line(text);
        text = &text[line.length..];
        (line.length > 0).then_some(line.text)
    })
}

pub fn ends_in_line_break(text: &[u8]) -> bool {
    matches!(text, [.., b'\n' | b'\r'])
}
