//! Airflow's task instances, as a table or as a reply of its REST interface.

mod dialect;
mod rest;

use self::dialect::Airflow;
use super::task_table;
use crate::model::Origin;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::reader::{Reader, TextReader};
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_airflow),
    record: RecordKind::Row,
    times: Times::Local,
    row_origin: Some(Origin::RunIdTable),
    export_command: Some("psql airflow --csv -c 'TABLE task_instance'"),
    readers: &[
        task_table::reader::<Airflow>(),
        Reader::Text(TextReader { recognise: rest::recognise, read: rest::read, pieces: None }),
    ],
};
