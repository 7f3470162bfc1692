//! Walks a stream of JSON, and hands each record to a format's reader.

use memchr::memchr_iter;
use serde_json::Value;

use super::extent::{Extent, length_of_broken_record, length_of_stray_text, measure};
use crate::model::{Phrase, ProblemKind};
use crate::read::error::{Flaw, ReadError};
use crate::read::intake::Intake;
use crate::read::lookahead::Lookahead;
use crate::read::reader::PieceBounds;
use crate::support::limits;
use crate::words::phrase;

/// Reads the records of one format of JSON.
pub trait RecordReader<'a> {
    /// The key, with its quotes, under which a reply lists the records.
    const LIST_KEY: &'static [u8];
    /// The key of a list within a record that can take it past the limit of size. The record then keeps only its first part.
    const PARTS_KEY: Option<&'static [u8]> = None;

    fn intake(&mut self) -> &mut Intake<'a>;

    /// Reads the record at the start of `text` in one pass, if it can. If not, the record is parsed in full.
    fn read_quickly(&mut self, _text: &[u8]) -> Result<Option<QuickRecord>, ReadError> {
        Ok(None)
    }

    fn read_record(&mut self, record: &Value, text: &[u8]) -> Result<(), ReadError>;

    /// Reads each part of a long record, before the record itself.
    fn read_part(&mut self, _part: &Value) {}

    /// It is called when a long record has ended, whether or not it could be read.
    fn forget_parts(&mut self) {}

    /// Reads the reply that was around the records. Its list is empty.
    fn read_envelope(&mut self, envelope: &Value);
}

/// A record that [`RecordReader::read_quickly`] has read.
pub struct QuickRecord {
    pub length: usize,
    /// If this is false, its line breaks need not be counted.
    pub is_multiline: bool,
}

pub fn read_all<'a>(input: &mut Lookahead, reader: &mut impl RecordReader<'a>) -> Result<(), ReadError> {
    let mut splitter = Splitter::new(reader);
    while let rest @ [_, ..] = input.peek() {
        let length = splitter.step(rest)?;
        input.consume(length);
    }
    // A record that was cut off has been reported already, and explains the open array.
    if splitter.is_inside_list() && reader.intake().source.info.problems.damaged() == 0 {
        reader.intake().report(Flaw::new(ProblemKind::BrokenJson, || phrase!(read_cause_array_not_closed)), b"");
    }
    Ok(())
}

/// Reads up to the first line within the bounds that begins with `{`, or to the input's end, and says how far that is.
///
/// `None` if there is no such line, if an array is open there, or if the file is to be refused.
pub fn read_piece<'a>(input: &mut Lookahead, reader: &mut impl RecordReader<'a>, bounds: &PieceBounds) -> Option<u64> {
    let &PieceBounds { least_bytes, most_bytes, .. } = bounds;
    let mut splitter = Splitter::new(reader);
    let mut bytes = 0;
    let mut is_line_start = true;
    while let rest @ [first, ..] = input.peek()
        && !(bytes >= least_bytes && is_line_start && *first == b'{')
        && bytes < most_bytes
    {
        let length = splitter.step(rest).ok()?;
        bytes += length as u64;
        is_line_start = rest[length - 1] == b'\n';
        input.consume(length);
    }
    (bytes < most_bytes && !splitter.is_inside_list()).then_some(bytes)
}

struct Splitter<'r, R> {
    reader: &'r mut R,
    open_arrays: usize,
    /// Set while the records are those of a reply's list.
    envelope: Option<Envelope>,
    /// Set while the objects are the parts of one long record.
    long_record: Option<Envelope>,
}

/// What came before a list, in the object that holds it.
#[derive(Default)]
struct Envelope {
    text: Vec<u8>,
    /// The brackets that must yet close, the innermost last.
    closers: Vec<u8>,
}

impl<'r, 'a, R: RecordReader<'a>> Splitter<'r, R> {
    fn new(reader: &'r mut R) -> Self {
        reader.intake().line = 1;
        Splitter { reader, open_arrays: 0, envelope: None, long_record: None }
    }

    fn is_inside_list(&self) -> bool {
        self.open_arrays > 0 || self.envelope.is_some() || self.long_record.is_some()
    }

    /// Takes one record, bracket, separator or stretch of damage from the start of `rest`, and says how long it was.
    // Browsers optimise a function between its calls, so the work must not sit in the long loop.
    #[inline(never)]
    fn step(&mut self, rest: &[u8]) -> Result<usize, ReadError> {
        let line = self.reader.intake().line;
        let length = match rest[0] {
            b' ' | b'\t' | b'\r' | b'\n' | b',' => 1,
            b'[' if matches!(rest[1..].trim_ascii_start(), [b'{' | b'[' | b']', ..] | []) => {
                self.open_arrays += 1;
                if self.open_arrays > limits::JSON_DEPTH {
                    return Err(ReadError::JsonTooDeep { line });
                }
                1
            }
            b']' if self.long_record.is_some() => {
                let length = self.close_long_record(rest, line)?;
                self.reader.forget_parts();
                length
            }
            b'{' if self.long_record.is_some() => self.take_part(rest, line)?,
            b']' if self.envelope.is_some() => self.close_envelope(rest, line)?,
            b']' if self.open_arrays > 0 => {
                self.open_arrays -= 1;
                1
            }
            b'{' => match self.reader.read_quickly(rest)? {
                // Nearly every record is a line of its own.
                Some(QuickRecord { length, is_multiline: false })
                    if length <= limits::RECORD_BYTES && rest.get(length) == Some(&b'\n') =>
                {
                    self.reader.intake().line = line + 1;
                    return Ok(length + 1);
                }
                Some(record) => record.length,
                None => self.take_object(rest, line)?,
            },
            _ => self.skip_stray_text(rest),
        };
        if length > limits::RECORD_BYTES {
            return Err(ReadError::RecordTooLong { line });
        }
        let length = length + usize::from(rest.get(length) == Some(&b'\n'));
        self.reader.intake().line = line + memchr_iter(b'\n', &rest[..length]).count() as u64;
        Ok(length)
    }

    fn take_object(&mut self, rest: &[u8], line: u64) -> Result<usize, ReadError> {
        let mut closers = Vec::new();
        let extent = measure(rest, &mut closers, Some(R::LIST_KEY));
        let is_long = match extent {
            Extent::Whole(length) => length > limits::RECORD_BYTES,
            Extent::Unclosed => rest.len() > limits::RECORD_BYTES,
            _ => false,
        };
        if is_long && let Some(length) = self.open_long_record(rest) {
            return Ok(length);
        }
        match extent {
            Extent::Whole(length) => {
                if let Some(record) = self.parse(&rest[..length]) {
                    self.reader.read_record(&record, &rest[..length])?;
                }
                Ok(length)
            }
            Extent::UpToList(length) => {
                self.envelope = Some(Envelope { text: rest[..length].to_vec(), closers });
                Ok(length)
            }
            damage => self.skip_broken_record(damage, rest, line),
        }
    }

    /// Takes a record up to its list of parts, if it has one.
    fn open_long_record(&mut self, rest: &[u8]) -> Option<usize> {
        let mut closers = Vec::new();
        let Extent::UpToList(length) = measure(rest, &mut closers, Some(R::PARTS_KEY?)) else { return None };
        self.long_record = Some(Envelope { text: rest[..length].to_vec(), closers });
        Some(length)
    }

    fn take_part(&mut self, rest: &[u8], line: u64) -> Result<usize, ReadError> {
        match measure(rest, &mut Vec::new(), None) {
            Extent::Whole(length) => {
                if let Some(record) = self.long_record.as_mut().filter(|record| record.text.ends_with(b"[")) {
                    record.text.extend_from_slice(&rest[..length]);
                }
                if let Some(part) = self.parse(&rest[..length]) {
                    self.reader.read_part(&part);
                }
                Ok(length)
            }
            damage => self.skip_broken_record(damage, rest, line),
        }
    }

    fn close_long_record(&mut self, rest: &[u8], line: u64) -> Result<usize, ReadError> {
        let Envelope { mut text, mut closers } = self.long_record.take().unwrap_or_default();
        match measure(rest, &mut closers, None) {
            Extent::Whole(length) => {
                text.extend_from_slice(&rest[..length]);
                if let Some(record) = self.parse(&text) {
                    self.reader.read_record(&record, &text)?;
                }
                Ok(length)
            }
            damage => self.skip_broken_record(damage, rest, line),
        }
    }

    fn close_envelope(&mut self, rest: &[u8], line: u64) -> Result<usize, ReadError> {
        let Envelope { mut text, mut closers } = self.envelope.take().unwrap_or_default();
        match measure(rest, &mut closers, None) {
            Extent::Whole(length) => {
                text.extend_from_slice(&rest[..length]);
                if let Some(envelope) = self.parse(&text) {
                    self.reader.read_envelope(&envelope);
                }
                Ok(length)
            }
            damage => self.skip_broken_record(damage, rest, line),
        }
    }

    fn skip_broken_record(&mut self, extent: Extent, rest: &[u8], line: u64) -> Result<usize, ReadError> {
        match extent {
            Extent::TooDeep => Err(ReadError::JsonTooDeep { line }),
            Extent::Unclosed if rest.len() > limits::RECORD_BYTES => Err(ReadError::RecordTooLong { line }),
            _ => {
                let length = length_of_broken_record(rest);
                let flaw = Flaw::new(ProblemKind::BrokenJson, || phrase!(read_cause_record_not_closed));
                self.reader.intake().report(flaw, &rest[..length]);
                Ok(length)
            }
        }
    }

    fn skip_stray_text(&mut self, rest: &[u8]) -> usize {
        let length = length_of_stray_text(rest);
        let flaw = Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_expected_json_object));
        self.reader.intake().report(flaw, &rest[..length]);
        length
    }

    /// `None` if it is not valid, which is then reported.
    fn parse(&mut self, text: &[u8]) -> Option<Value> {
        serde_json::from_str(&String::from_utf8_lossy(text)).map_err(|error| self.report_invalid(error, text)).ok()
    }

    fn report_invalid(&mut self, error: serde_json::Error, text: &[u8]) {
        let intake = self.reader.intake();
        let line = intake.line + error.line().saturating_sub(1) as u64;
        // The position that the error gives is within the record, and would mislead.
        let without_position = move || Phrase::text(error.to_string().split(" at line ").next().unwrap_or_default());
        intake.report_on_line(line, Flaw::new(ProblemKind::BrokenJson, without_position), text);
    }
}
