//! NWPC's status messages: in JSON, as Kibana's table, and as a text listing. `docs/ecflow.md` has the rules.

pub mod agreement;
mod fields;
pub mod kibana;
pub mod listing;
mod quick;
mod reader;
mod stamp;
pub mod stream;

use crate::read::description::{Description, RecordKind, Times};
use crate::read::reader::{PieceReader, Reader, TextReader};
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_messages),
    record: RecordKind::Message,
    times: Times::WithCycles,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise: stream::recognise, read: stream::read, pieces: Some(PIECES) })],
};

const PIECES: PieceReader = PieceReader {
    shared_top: |head| stream::can_be_split(head).then_some(&[]),
    find_start: stream::next_line_with_record,
    slack_bytes: 1 << 16,
    read: stream::read_piece,
};

/// A saved reply to a `_search`. It is read as [`FORMAT`] is, and shows what it is once its envelope closes.
pub const SEARCH_REPLY: Description = Description { name: || phrase!(format_elasticsearch), readers: &[], ..FORMAT };

/// `elastic` makes the sources of these two.
pub const FROM_CLUSTER: Description = Description { name: || phrase!(format_cluster), readers: &[], ..FORMAT };
pub const CLUSTER_SUMMARY: Description = Description { name: || phrase!(format_summary), readers: &[], ..FORMAT };
