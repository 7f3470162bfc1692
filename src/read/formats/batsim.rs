//! The jobs of the batch simulator Batsim, as in its `out_jobs.csv`.

use super::task_table::{self, dialect::Dialect};
use crate::model::Origin;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::header::Header;
use crate::words::text;

pub const FORMAT: Description = Description {
    name: || text!(format_batsim),
    record: RecordKind::Job,
    times: Times::Local,
    row_origin: Some(Origin::PlainTable),
    export_command: None,
    readers: &[task_table::reader::<Batsim>()],
};

struct Batsim;

impl Dialect for Batsim {
    fn recognise(header: &Header) -> bool {
        header.has_all(&["jobid", "startingtime", "allocatedresources"])
    }

    fn new(_: &Header) -> Batsim {
        Batsim
    }

    /// It numbers its machines, and lists them as `0-3 7`.
    fn node_list(text: &str) -> String {
        format!("[{}]", text.replace(' ', ","))
    }
}
