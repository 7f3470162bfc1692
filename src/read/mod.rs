//! Bytes in, [`Source`]s out. The content decides the format.

mod archive;
mod calendar;
mod grid;
mod intake;
mod json;
mod lists;
mod lookahead;
mod messages;
mod options;
pub mod pieces;
mod pilot;
mod refusal;
mod scan;
mod scenario;
mod server_log;
mod slurm;
mod spelling;
mod suite;
mod tasks;
mod terminal;

use std::borrow::Cow;
use std::io::{Read, Seek};

use crate::limits;
use crate::model::{Source, Span};
use archive::Unpacker;
use intake::{Fault, Intake};
use lookahead::Lookahead;
pub use messages::quick_path_agrees;
pub(crate) use messages::read_hits;
pub use options::{DateOrder, DayStart, DecimalMark, Encoding, ReadOptions};
use refusal::Cause;
pub use refusal::{Doubt, Refusal};

/// Reads a stream, a piece at a time. An archive or a workbook gives a result for each thing in it.
///
/// `name` is shown in messages, and never decides the format.
pub fn read(name: &str, mut input: impl Read, options: &ReadOptions) -> Vec<Result<Source, Refusal>> {
    Unpacker::<true>::run(options, |unpacker| unpacker.stream(name, &mut input))
}

/// Like [`read`], and need not hold a zip or a workbook in memory.
pub fn read_file(name: &str, mut input: impl Read + Seek, options: &ReadOptions) -> Vec<Result<Source, Refusal>> {
    Unpacker::<true>::run(options, |unpacker| unpacker.file(name, &mut input))
}

/// Like [`read`], in far less code. `None` for a zip, a workbook, or text that has to be decoded.
#[doc(hidden)]
pub fn read_plain(name: &str, mut input: impl Read, options: &ReadOptions) -> Option<Vec<Result<Source, Refusal>>> {
    Some(Unpacker::<false>::run(options, |unpacker| unpacker.stream(name, &mut input)))
        .filter(|found| !found.is_empty())
}

/// Whether a file or folder, inside a folder or an archive, is one that the system keeps there.
#[doc(hidden)]
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

fn read_text(name: &str, input: impl Read, options: &ReadOptions) -> Result<Source, Cause> {
    let mut text = Lookahead::new(input);
    match (read_by_content(name, &mut text, options), text.take_error()) {
        (source, None) => source,
        (Ok(mut source), Some(error)) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            source.info.warnings.push("The archive is cut off. What came before the cut is loaded.".to_owned());
            Ok(source)
        }
        (_, Some(error)) => Err(Cause::unreadable(error)),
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

fn read_by_content(name: &str, text: &mut Lookahead, options: &ReadOptions) -> Result<Source, Cause> {
    let head = text.peek();
    let head = &head[..head.len().min(limits::SNIFF_BYTES)];
    match Content::of(head, options) {
        Content::Binary => Err(Cause::unknown_format(head)),
        Content::ServerLog => server_log::read(name, text, options),
        Content::Suite => suite::read(name, text, options),
        Content::Scenario => scenario::read(name, text),
        Content::Pilots => pilot::read(name, text, options),
        Content::Messages => messages::read(name, text, options),
        Content::SacctJson => slurm::json::read(name, text, options),
        Content::Listing => messages::listing::read(name, text, options),
        Content::Sacct(shape) => slurm::text::read(name, text, shape, options),
        Content::Text => {
            let unknown = Cause::unknown_format(head);
            grid::read_delimited(name, text, options).unwrap_or(Err(unknown))
        }
    }
}

/// A length of time in any spelling that a table may have. A bare number is seconds.
pub(crate) fn length(text: &str) -> Option<Span> {
    spelling::Spelling::default().length(text, 1.0).ok()
}

/// `String::from_utf8_lossy`, which by itself is several times slower on sound text.
fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// The last part of a file's name, without `.gz`.
fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name).trim_end_matches(".gz")
}
