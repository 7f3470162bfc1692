//! Why a whole file cannot be used: what was found, and what was expected.

use serde::{Deserialize, Serialize};

use crate::model::{Preview, SourceInfo};
use crate::support::limits;
use crate::support::text::{excerpt, printable};
use crate::words::{self, text};

/// A file that cannot be used. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}: {cause}", printable(.file))]
pub struct Refusal {
    #[doc(hidden)]
    pub file: String,
    #[doc(hidden)]
    pub cause: String,
    /// What the user can say to have it read.
    #[doc(hidden)]
    pub doubt: Option<Doubt>,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doubt {
    WhichColumns(Box<Preview>),
    /// With the first rows.
    NoHeader(Vec<Vec<String>>),
    DateOrder,
    DecimalMark,
    Encoding,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(file: &str, cause: &impl ToString) -> Refusal {
        Refusal { file: file.to_owned(), cause: cause.to_string(), doubt: None }
    }
}

const EXPECTED: &str = "Expected an ecFlow log or status messages, Slurm’s sacct output, or a table with columns such as task, start and end, or task and cost.";

#[derive(Debug, thiserror::Error)]
pub(super) enum ReadError {
    #[error("It could not be read: {0}.")]
    Unreadable(String),
    #[error("Found {0}. {EXPECTED}")]
    UnknownFormat(String),
    #[error("Found {0}")]
    Unusable(String),
    #[error("{0}")]
    Packed(String),
    #[error("{0}")]
    InDoubt(String, Doubt),
    #[error("The record on line {0} is longer than the limit of {limit} MiB.", limit = limits::RECORD_BYTES >> 20)]
    RecordTooLong(u64),
    #[error("The JSON on line {0} is nested deeper than the limit of {limit}.", limit = limits::JSON_DEPTH)]
    TooDeep(u64),
    #[error("Line {0} lists more {1} than the limit of {limit}.", limit = words::count(limits::LIST_ITEMS))]
    ListTooLong(u64, &'static str),
    #[error("It takes the data past the limit of {} million attempts. {}", limits::ATTEMPTS / 1_000_000, advice_for_too_much())]
    TooManyAttempts,
    #[error("It has more rows than a list’s limit of {}.", words::count(limits::PLANNED))]
    TooManyRows,
    #[error("There is not enough memory for it, although the limit is {} million attempts. {}", limits::ATTEMPTS / 1_000_000, advice_for_too_much())]
    OutOfMemory,
    #[error("It is packed deeper than the limit of {} archives. Unpack it first.", limits::NESTING)]
    TooNested,
    #[error("{0} cannot be streamed, and is larger than the limit of {limit} MiB.", limit = limits::UNSTREAMED_BYTES >> 20)]
    Unstreamable(&'static str),
}

pub(super) fn may_be_utf16(head: &[u8]) -> bool {
    head.first_chunk::<8>().is_some_and(|start| start.chunks(2).all(|pair| (pair[0] == 0) != (pair[1] == 0)))
}

pub(super) fn is_tar(head: &[u8]) -> bool {
    matches!(head.get(257..263), Some(b"ustar\0" | b"ustar "))
}

impl From<std::collections::TryReserveError> for ReadError {
    fn from(_: std::collections::TryReserveError) -> ReadError {
        ReadError::OutOfMemory
    }
}

impl ReadError {
    pub fn unreadable(error: impl ToString) -> ReadError {
        ReadError::Unreadable(excerpt(error.to_string().trim_end_matches('.').as_bytes(), 200))
    }

    pub fn not_utf8() -> ReadError {
        let cause = "Its text is not UTF-8. A Chinese Excel saves CSV as GB18030, and a Western one as Windows-1252.";
        ReadError::InDoubt(cause.to_owned(), Doubt::Encoding)
    }

    pub fn unknown_format(head: &[u8]) -> ReadError {
        let start = excerpt(head, 80);
        ReadError::UnknownFormat(match head.trim_ascii() {
            [] => "an empty file".to_owned(),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                "an old or encrypted Excel file, which must be saved as xlsx or CSV".to_owned()
            }
            [b'B', b'Z', b'h', b'1'..=b'9', ..]
            | [0xfd, b'7', b'z', ..]
            | [0x28, 0xb5, 0x2f, 0xfd, ..]
            | [b'7', b'z', 0xbc, ..] => {
                "an archive that is neither gzip nor zip, and must be unpacked first".to_owned()
            }
            _ if is_tar(head) => "a tar archive, which must be unpacked first".to_owned(),
            _ if may_be_utf16(head) => {
                return ReadError::InDoubt(
                    "Found what may be UTF-16 text with no byte-order mark.".to_owned(),
                    Doubt::Encoding,
                );
            }
            text if text
                .get(..14)
                .is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype html") || start.starts_with(b"<html")) =>
            {
                "a web page, such as a login page, in place of the file".to_owned()
            }
            text if text.contains(&0) => "binary data".to_owned(),
            [b'{' | b'[', ..] => format!("JSON of another kind, which starts “{start}”"),
            _ => format!("text that starts “{start}”"),
        })
    }

    pub fn nothing_usable(info: &SourceInfo) -> ReadError {
        let mut found = format!("nothing usable in it, read as “{}”.", info.format.name());
        for problem in info.problems.iter() {
            let first = problem.examples.first().map(|first| format!(" (line {}: {})", first.line, first.cause));
            found += &format!(" {}{}.", words::problem(problem), first.unwrap_or_default());
        }
        let found = info.warnings.iter().fold(found, |found, warning| format!("{found} {warning}"));
        let found =
            format!("{found} Expected at least one {} that tells of a task and its times.", info.format.record());
        match &info.preview {
            Some(preview) if !preview.rows.is_empty() => {
                ReadError::InDoubt(format!("Found {found}"), Doubt::WhichColumns(Box::new(preview.clone())))
            }
            _ => ReadError::Unusable(found),
        }
    }

    pub fn of(self, file: &str) -> Refusal {
        let refusal = Refusal::new(file, &self);
        Refusal { doubt: if let ReadError::InDoubt(_, doubt) = self { Some(doubt) } else { None }, ..refusal }
    }
}

/// What to do when the data is past a limit of size.
pub fn advice_for_too_much() -> &'static str {
    if limits::IN_BROWSER { text!(advice_too_much_for_browser) } else { text!(advice_too_much) }
}
