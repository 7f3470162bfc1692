//! What can go wrong while reading: with a whole file, or with one record of it.

use std::collections::TryReserveError;

use super::refusal::{Doubt, Refusal};
use crate::model::{Phrase, ProblemKind};
use crate::support::limits;
use crate::support::text::excerpt;
use crate::words::phrase;

/// The most characters that are quoted of a field's name, of its value, and of another library's error.
const QUOTED_FIELD_CHARS: usize = 40;
const QUOTED_VALUE_CHARS: usize = 60;
const QUOTED_ERROR_CHARS: usize = 200;

/// Why a whole file cannot be used.
#[derive(Debug)]
pub enum ReadError {
    /// It holds whole sentences, which say what was found and what was expected.
    Unusable(Phrase),
    /// Like `Unusable`, for a file that can be read once the user has settled the doubt.
    InDoubt(Phrase, Doubt),
    RecordTooLong {
        line: u64,
    },
    JsonTooDeep {
        line: u64,
    },
    TooManyAttempts,
    TooManyRows,
    TooManyArchives,
    /// It takes no memory to make, and is put into words only after the file's data is dropped.
    OutOfMemory,
}

impl ReadError {
    /// The error is one of the system, or of a library that unpacks the file.
    pub fn unreadable(error: impl ToString) -> ReadError {
        let cause = excerpt(error.to_string().trim_end_matches('.').as_bytes(), QUOTED_ERROR_CHARS);
        ReadError::Unusable(phrase!(read_refusal_unreadable, cause))
    }

    /// `found` is a sentence that says what the file seems to be.
    pub fn unknown_format(found: Phrase) -> ReadError {
        ReadError::Unusable(Phrase::paragraph([found, phrase!(read_refusal_expected_formats)]))
    }

    pub fn not_utf8() -> ReadError {
        ReadError::InDoubt(phrase!(read_refusal_not_utf8), Doubt::Encoding)
    }

    pub fn into_refusal(self, file: &str) -> Refusal {
        let mut refusal = Refusal::new(file, self.phrase());
        if let ReadError::InDoubt(_, doubt) = self {
            refusal.doubt = Some(doubt);
        }
        refusal
    }

    pub fn phrase(&self) -> Phrase {
        let millions = limits::ATTEMPTS / 1_000_000;
        let with_advice = |sentence| Phrase::paragraph([sentence, advice_for_too_much()]);
        match self {
            ReadError::Unusable(sentences) | ReadError::InDoubt(sentences, _) => sentences.clone(),
            ReadError::RecordTooLong { line } => {
                phrase!(read_refusal_record_too_long, line = line.to_string(), mebibytes = limits::RECORD_BYTES >> 20)
            }
            ReadError::JsonTooDeep { line } => {
                phrase!(read_refusal_json_too_deep, line = line.to_string(), limit = limits::JSON_DEPTH)
            }
            ReadError::TooManyAttempts => with_advice(phrase!(read_refusal_too_many_attempts, millions)),
            ReadError::TooManyRows => phrase!(read_refusal_too_many_rows, limit = limits::PLANNED),
            ReadError::TooManyArchives => phrase!(read_refusal_too_many_archives, limit = limits::NESTING),
            ReadError::OutOfMemory => with_advice(phrase!(read_refusal_out_of_memory, millions)),
        }
    }
}

impl From<TryReserveError> for ReadError {
    fn from(_: TryReserveError) -> ReadError {
        ReadError::OutOfMemory
    }
}

/// What to do when the data is past a limit of size.
pub fn advice_for_too_much() -> Phrase {
    if limits::IN_BROWSER { phrase!(advice_too_much_for_browser) } else { phrase!(advice_too_much) }
}

/// The start of a value from the file, short enough to quote in a sentence.
pub fn quoted(value: impl AsRef<[u8]>) -> String {
    excerpt(value.as_ref(), QUOTED_VALUE_CHARS)
}

/// The start of a field's name, which may come from the file's header.
pub fn quoted_field(field: &str) -> String {
    excerpt(field.as_bytes(), QUOTED_FIELD_CHARS)
}

/// What is wrong with one record.
///
/// A file can have millions of bad records, of which only the first few are shown. So the cause is made only
/// when it is asked for.
pub struct Flaw {
    pub kind: ProblemKind,
    wording: Box<dyn Fn() -> Phrase>,
}

impl Flaw {
    #[cold]
    pub fn new(kind: ProblemKind, wording: impl Fn() -> Phrase + 'static) -> Flaw {
        Flaw { kind, wording: Box::new(wording) }
    }

    /// A flaw in one field. `wording` is given the field's name and its value, each cut short.
    #[cold]
    pub fn of_value(
        kind: ProblemKind,
        field: &str,
        value: impl AsRef<[u8]>,
        wording: impl Fn(&str, &str) -> Phrase + 'static,
    ) -> Flaw {
        let field = field.to_owned();
        let value = value.as_ref().to_vec();
        Flaw::new(kind, move || wording(&quoted_field(&field), &quoted(&value)))
    }

    /// A flaw in a part of the record that the file gives no name. `wording` is given its value, cut short.
    #[cold]
    pub fn quoting(kind: ProblemKind, value: impl AsRef<[u8]>, wording: fn(&str) -> Phrase) -> Flaw {
        let value = value.as_ref().to_vec();
        Flaw::new(kind, move || wording(&quoted(&value)))
    }

    /// A flaw that needs no more explanation than its kind and the value.
    pub fn showing_value(kind: ProblemKind, field: &str, value: impl AsRef<[u8]>) -> Flaw {
        Flaw::of_value(kind, field, value, |field, value| phrase!(read_cause_value, field, value))
    }

    #[cold]
    pub fn missing(field: &str) -> Flaw {
        let field = field.to_owned();
        Flaw::new(ProblemKind::MissingField, move || phrase!(read_cause_missing, field = quoted_field(&field)))
    }

    pub fn cause(&self) -> Phrase {
        (self.wording)()
    }
}

/// Why a record is not kept.
pub enum RecordError {
    /// The record is skipped, and reading goes on.
    Skip(Flaw),
    /// The whole file is refused. The error is boxed to keep the result of every record small.
    Refuse(Box<ReadError>),
}

impl From<Flaw> for RecordError {
    fn from(flaw: Flaw) -> RecordError {
        RecordError::Skip(flaw)
    }
}

impl From<ReadError> for RecordError {
    fn from(error: ReadError) -> RecordError {
        RecordError::Refuse(Box::new(error))
    }
}

impl From<TryReserveError> for RecordError {
    fn from(error: TryReserveError) -> RecordError {
        ReadError::from(error).into()
    }
}
