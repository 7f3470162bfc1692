//! The accounting logs of PBS Professional, OpenPBS and Torque. `docs/schedulers.md` has the rules.

mod entry;
mod exit;
mod fields;
mod log;

use crate::model::Origin;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::reader::{Reader, TextReader};
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_pbs),
    record: RecordKind::Line,
    times: Times::Local,
    row_origin: Some(Origin::BatchJobs),
    export_command: Some("cat \"$PBS_HOME\"/server_priv/accounting/2* > pbs.log"),
    readers: &[Reader::Text(TextReader { recognise: log::recognise, read: log::read, pieces: None })],
};
