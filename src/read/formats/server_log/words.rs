//! Splits a log's line into words.

use memchr::memmem;

use crate::read::scan::position;

/// The first word, and the rest from its second word on.
#[inline(always)]
pub fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = text.split_at(position(text, *b" \t\n\x0c\r").unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

pub fn split_once<'a>(text: &'a [u8], separator: &str) -> Option<(&'a [u8], &'a [u8])> {
    memmem::find(text, separator.as_bytes()).map(|at| (&text[..at], &text[at + separator.len()..]))
}
