//! Bytes in, [`Source`]s out. The content decides the format.

mod archive;
mod calendar;
mod description;
mod formats;
mod grid;
mod intake;
mod json;
mod length;
mod lists;
mod lookahead;
mod messages;
mod options;
pub mod pieces;
mod pilot;
mod refusal;
mod scan;
pub mod scenario;
mod server_log;
mod slurm;
mod spelling;
mod suite;
mod tasks;
mod terminal;

use std::borrow::Cow;
use std::io::Read;

use crate::model::Source;
use crate::support::limits;
pub(crate) use archive::Unpacker;
use intake::{Intake, RecordError};
pub use length::Length;
use lookahead::Lookahead;
pub use messages::quick_path_agrees;
pub(crate) use messages::read_hits;
pub use options::{DateOrder, DayStart, DecimalMark, Encoding, ReadOptions};
use refusal::ReadError;
pub use refusal::{Doubt, Refusal, advice_for_too_much};
pub(crate) use slurm::job::slurm_state;

/// Whether a file or folder, inside a folder or an archive, is one that the system keeps there.
#[doc(hidden)]
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

fn read_text(name: &str, input: impl Read, options: &ReadOptions) -> Result<Source, ReadError> {
    let mut text = Lookahead::new(input);
    match (read_by_content(name, &mut text, options), text.take_error()) {
        (source, None) => source,
        (Ok(mut source), Some(error)) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            source.info.warnings.push("The archive is cut off. What came before the cut is loaded.".to_owned());
            Ok(source)
        }
        (_, Some(error)) => Err(ReadError::unreadable(error)),
    }
}

enum Content {
    Binary,
    ServerLog,
    Suite,
    Scenario,
    Pilots,
    Messages,
    SacctJson,
    Listing,
    Sacct(slurm::text::Shape),
    /// Anything else, which may be a table.
    Text,
}

impl Content {
    fn of(head: &[u8], options: &ReadOptions) -> Content {
        match head {
            _ if refusal::is_tar(head) || refusal::may_be_utf16(head) => Content::Binary,
            _ if server_log::recognise(head) => Content::ServerLog,
            _ if suite::recognise(head) => Content::Suite,
            _ if scenario::recognise(head) => Content::Scenario,
            _ if pilot::recognise(head) => Content::Pilots,
            _ if messages::recognise(head) => Content::Messages,
            _ if slurm::json::recognise(head) => Content::SacctJson,
            _ if messages::listing::recognise(head) => Content::Listing,
            _ => slurm::text::recognise(head, options).map_or(Content::Text, Content::Sacct),
        }
    }
}

fn read_by_content(name: &str, text: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let head = text.peek();
    let head = &head[..head.len().min(limits::SNIFF_BYTES)];
    match Content::of(head, options) {
        Content::Binary => Err(ReadError::unknown_format(head)),
        Content::ServerLog => server_log::read(name, text, options),
        Content::Suite => suite::read(name, text, options),
        Content::Scenario => scenario::read(name, text),
        Content::Pilots => pilot::read(name, text, options),
        Content::Messages => messages::read(name, text, options),
        Content::SacctJson => slurm::json::read(name, text, options),
        Content::Listing => messages::listing::read(name, text, options),
        Content::Sacct(shape) => slurm::text::read(name, text, shape, options),
        Content::Text => {
            let unknown = ReadError::unknown_format(head);
            grid::read_delimited(name, text, options).unwrap_or(Err(unknown))
        }
    }
}

/// `String::from_utf8_lossy`, which by itself is several times slower on sound text.
fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// The last part of a file's name, without `.gz`.
fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name).trim_end_matches(".gz")
}
