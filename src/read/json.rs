//! Finds the records in a stream of JSON: one a line, in an array, pretty-printed in a row, or in a
//! list inside a reply.
//!
//! It only finds where each starts and ends, and where to go on after damage. What is inside a
//! record is the sink's business.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memchr3, memmem};
use serde_json::Value;

use super::{Intake, Lookahead, ReadError};
use crate::model::ProblemKind;
use crate::support::limits;

pub trait Sink<'a> {
    /// The key, with its quotes, under which a reply lists the records.
    const LIST: &'static [u8];

    /// A chance to take the record at the start of `rest` in one pass, and say how long it is and whether it has line ends.
    fn take_quickly(&mut self, _rest: &[u8]) -> Result<Option<(usize, bool)>, ReadError> {
        Ok(None)
    }

    fn take(&mut self, record: &Value, text: &[u8]) -> Result<(), ReadError>;

    /// The reply around the records, with its list empty.
    fn take_envelope(&mut self, envelope: &Value);

    fn intake(&mut self) -> &mut Intake<'a>;
}

/// Whether `text` has this key, which is given with its quotes.
pub fn has_key(text: &[u8], key: &str) -> bool {
    memmem::find_iter(text, key).any(|at| text[at + key.len()..].trim_ascii_start().starts_with(b":"))
}

pub fn split<'a>(input: &mut Lookahead, sink: &mut impl Sink<'a>) -> Result<(), ReadError> {
    sink.intake().line = 1;
    let mut splitter = Splitter { sink, open_arrays: 0, envelope: None };
    while let rest @ [_, ..] = input.peek() {
        let length = splitter.step(rest)?;
        input.consume(length);
    }
    let is_open = splitter.open_arrays > 0 || splitter.envelope.is_some();
    if is_open && sink.intake().source.info.problems.damaged() == 0 {
        sink.intake().problem(ProblemKind::BrokenJson, b"", "the file ends before its array does");
    }
    Ok(())
}

/// Goes on to the first line from `stop.start` on that begins with `{`, or to the input's end, and says how far that is.
/// `None` if there is no such line before `stop.end`, or if something is open there.
pub fn split_piece<'a>(
    input: &mut Lookahead,
    sink: &mut impl Sink<'a>,
    stop: Range<u64>,
) -> Result<Option<u64>, ReadError> {
    sink.intake().line = 1;
    let (mut splitter, mut at, mut is_line_start) = (Splitter { sink, open_arrays: 0, envelope: None }, 0, true);
    while let rest @ [first, ..] = input.peek()
        && !(at >= stop.start && is_line_start && *first == b'{')
        && at < stop.end
    {
        let length = splitter.step(rest)?;
        (at, is_line_start) = (at + length as u64, rest[length - 1] == b'\n');
        input.consume(length);
    }
    Ok((at < stop.end && splitter.open_arrays == 0 && splitter.envelope.is_none()).then_some(at))
}

struct Splitter<'s, S> {
    sink: &'s mut S,
    open_arrays: usize,
    /// Inside a reply's list: the reply's text up to the list, and the brackets that must yet close.
    envelope: Option<(Vec<u8>, Vec<u8>)>,
}

impl<'a, S: Sink<'a>> Splitter<'_, S> {
    /// Takes one thing from the start of `rest`, and says how long it was.
    // Browsers optimise a function between its calls, so the work must not sit in the long loop.
    #[inline(never)]
    fn step(&mut self, rest: &[u8]) -> Result<usize, ReadError> {
        let line = self.sink.intake().line;
        let length = match rest[0] {
            b' ' | b'\t' | b'\r' | b'\n' | b',' => 1,
            b'[' if matches!(rest[1..].trim_ascii_start(), [b'{' | b'[' | b']', ..] | []) => {
                self.open_arrays += 1;
                if self.open_arrays > limits::JSON_DEPTH {
                    return Err(ReadError::TooDeep(line));
                }
                1
            }
            b']' if self.envelope.is_some() => self.close_envelope(rest, line)?,
            b']' if self.open_arrays > 0 => {
                self.open_arrays -= 1;
                1
            }
            b'{' => match self.sink.take_quickly(rest)? {
                Some((length, false)) if length <= limits::RECORD_BYTES && rest.get(length) == Some(&b'\n') => {
                    self.sink.intake().line = line + 1;
                    return Ok(length + 1);
                }
                Some((length, _)) => length,
                None => self.take_object(rest, line)?,
            },
            _ => {
                let length = stray_text(rest);
                self.sink.intake().problem(ProblemKind::NotARecord, &rest[..length], "expected a JSON object");
                length
            }
        };
        if length > limits::RECORD_BYTES {
            return Err(ReadError::RecordTooLong(line));
        }
        let length = length + usize::from(rest.get(length) == Some(&b'\n'));
        self.sink.intake().line = line + memchr_iter(b'\n', &rest[..length]).count() as u64;
        Ok(length)
    }

    fn take_object(&mut self, rest: &[u8], line: u64) -> Result<usize, ReadError> {
        let mut open = Vec::new();
        match measure(rest, &mut open, Some(S::LIST)) {
            Extent::Whole(length) => {
                if let Some(record) = self.parse(&rest[..length]) {
                    self.sink.take(&record, &rest[..length])?;
                }
                Ok(length)
            }
            Extent::UpToList(length) => {
                self.envelope = Some((rest[..length].to_vec(), open));
                Ok(length)
            }
            other => self.pass_damage(other, rest, line),
        }
    }

    fn close_envelope(&mut self, rest: &[u8], line: u64) -> Result<usize, ReadError> {
        let (mut text, mut open) = self.envelope.take().unwrap_or_default();
        match measure(rest, &mut open, None) {
            Extent::Whole(length) => {
                text.extend_from_slice(&rest[..length]);
                self.parse(&text).inspect(|envelope| self.sink.take_envelope(envelope));
                Ok(length)
            }
            other => self.pass_damage(other, rest, line),
        }
    }

    fn pass_damage(&mut self, extent: Extent, rest: &[u8], line: u64) -> Result<usize, ReadError> {
        match extent {
            Extent::TooDeep => Err(ReadError::TooDeep(line)),
            Extent::Unclosed if rest.len() > limits::RECORD_BYTES => Err(ReadError::RecordTooLong(line)),
            _ => {
                let length = damaged_text(rest);
                self.sink.intake().problem(ProblemKind::BrokenJson, &rest[..length], "the record is not closed");
                Ok(length)
            }
        }
    }

    fn parse(&mut self, text: &[u8]) -> Option<Value> {
        let parsed = serde_json::from_str(&String::from_utf8_lossy(text)).inspect_err(|error| {
            let (intake, cause) = (self.sink.intake(), error.to_string());
            intake.line += error.line().saturating_sub(1) as u64;
            intake.problem(ProblemKind::BrokenJson, text, cause.split(" at line ").next().unwrap_or_default());
        });
        parsed.ok()
    }
}

enum Extent {
    Whole(usize),
    /// A reply, up to and with the bracket that opens its list.
    UpToList(usize),
    Broken,
    Unclosed,
    TooDeep,
}

/// Matches the brackets of the object at the start of `text`. It stops at the first sign that the
/// object was cut off, so that the records after it are not mistaken for its inside.
fn measure(text: &[u8], open: &mut Vec<u8>, list: Option<&[u8]>) -> Extent {
    let mut previous = b':';
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b' ' | b'\t' | b'\r' => continue,
            b'\n' if text.get(at) == Some(&b'{') => return Extent::Broken,
            b'\n' => continue,
            b',' | b':' => {}
            b'}' | b']' => {
                if open.pop() != Some(byte) {
                    return Extent::Broken;
                }
                if open.is_empty() {
                    return Extent::Whole(at);
                }
            }
            _ if previous == b'"' => return Extent::Broken,
            b'{' | b'[' => {
                if previous != b':' && !(open.last() == Some(&b']') && matches!(previous, b'[' | b',')) {
                    return Extent::Broken;
                }
                open.push(if byte == b'{' { b'}' } else { b']' });
                if open.len() > limits::JSON_DEPTH {
                    return Extent::TooDeep;
                }
                let key = || text[..at - 1].trim_ascii_end().strip_suffix(b":").unwrap_or_default().trim_ascii_end();
                if byte == b'[' && open.len() <= 3 && list.is_some_and(|list| key().ends_with(list)) {
                    return Extent::UpToList(at);
                }
            }
            b'"' => loop {
                let Some(found) = text.get(at..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest)) else {
                    return Extent::Unclosed;
                };
                at += found + 1;
                match text[at - 1] {
                    b'"' => break,
                    b'\\' => at += 1,
                    _ => return Extent::Broken,
                }
            },
            _ => {}
        }
        previous = byte;
    }
    Extent::Unclosed
}

fn opens_object(text: &[u8]) -> bool {
    matches!(text, [b'{', inside @ ..] if inside.trim_ascii_start().starts_with(b"\""))
}

/// The length of a broken record: up to the next line of its own, or the next object that is no
/// field's value. A crash can leave a whole record in the middle of a line.
fn damaged_text(rest: &[u8]) -> usize {
    let opening = &rest[..rest.len().min(8)];
    let resumes = |at: usize| match rest[at] {
        b'\n' => !matches!(rest.get(at + 1), Some(b' ' | b'\t' | b'\r' | b'\n' | b'}' | b'"')),
        _ => {
            opens_object(&rest[at..])
                && (!rest[..at].trim_ascii_end().ends_with(b":") || rest[at..].starts_with(opening))
        }
    };
    memchr::memchr2_iter(b'\n', b'{', rest).find(|&at| at > 0 && resumes(at)).unwrap_or(rest.len())
}

/// The length of text between records: up to the end of its line, or the next object.
fn stray_text(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(found) = memchr2(b'\n', b'{', &rest[at..]) {
        at += found;
        if rest[at] == b'\n' || (opens_object(&rest[at..]) && !rest[..at].ends_with(b"\":")) {
            return at;
        }
        at += 1;
    }
    rest.len()
}
