//! Lists to plan with: work with its costs, tasks with needs, and machines. `docs/plan.md` has the columns.

mod contents;
mod reader;
pub mod row;
mod service;
pub mod work;

use self::contents::Contents;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::reader::{Reader, TableReader};
use crate::words::phrase;

pub const MACHINES: Description = Description {
    name: || phrase!(format_machines),
    record: RecordKind::Row,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Table(TableReader {
        knows_column: service::knows_column,
        recognise: |start| Contents::of(start).machines.is_some(),
        open: |start, intake| Ok(reader::open(start, intake, phrase!(format_machines))),
    })],
};

/// Such a list may have costs too, and is then also a list of work.
pub const REQUESTS: Description = Description {
    name: || phrase!(format_requests),
    record: RecordKind::Row,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Table(TableReader {
        knows_column: service::knows_column,
        recognise: |start| Contents::of(start).qos_tasks.is_some(),
        open: |start, intake| Ok(reader::open(start, intake, phrase!(format_requests))),
    })],
};

pub const WORK: Description = Description {
    name: || phrase!(format_work_list),
    record: RecordKind::Row,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Table(TableReader {
        knows_column: work::knows_column,
        recognise: |start| Contents::of(start).work.is_some(),
        open: |start, intake| Ok(reader::open(start, intake, phrase!(format_work_list))),
    })],
};
