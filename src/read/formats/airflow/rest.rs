//! Replies of Airflow's REST interface. Each task instance in them is read as a row of its table would be.

use serde_json::Value;

use super::dialect::Airflow;
use crate::model::Source;
use crate::read::columns::choose::ColumnGuess;
use crate::read::error::ReadError;
use crate::read::formats::task_table::{self, dialect::Dialect};
use crate::read::grid::feeder::RowReader;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::json::has_key;
use crate::read::json::split::{self, RecordReader};
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::TableStart;
use crate::words::phrase;

/// Each column, and the older name of its field if it had one.
const FIELDS: [&[&str]; 15] = [
    &["dag_id"],
    &["task_id"],
    &["dag_run_id", "run_id"],
    &["map_index"],
    &["logical_date", "execution_date"],
    &["try_number"],
    &["state"],
    &["queued_when", "queued_dttm"],
    &["start_date"],
    &["end_date"],
    &["hostname"],
    &["unixname"],
    &["queue"],
    &["pool"],
    &["operator"],
];

pub fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let is_json = matches!(head.trim_ascii_start(), [b'{' | b'[', ..]);
    is_json && (has_key(head, "\"task_instances\"") || (has_key(head, "\"dag_id\"") && has_key(head, "\"task_id\"")))
}

pub fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let header = Header::new(FIELDS.map(|names| names[0]));
    // The fields are fixed, so the columns that the user has named for other files do not apply.
    let options = &ReadOptions::default();
    let task_columns = ColumnGuess::new(&header, &[], &Airflow::VOCABULARY, options);
    let start = TableStart { header: &header, first_rows: &[], separator: None, options, task_columns };
    let mut replies = Replies { table: task_table::open::<Airflow>(&start, intake)?, held: 0, matched: 0 };
    split::read_all(input, &mut replies)?;

    let Replies { mut table, held, matched } = replies;
    table.intake().source.info.preview = None;
    if matched > held {
        table.intake().warn(phrase!(read_warning_airflow_not_paged, matched, held));
    }
    table.finish()
}

struct Replies<'a> {
    table: Box<dyn RowReader<'a> + 'a>,
    /// How many task instances the file has, and how many the request matched.
    held: u64,
    matched: u64,
}

impl<'a> RecordReader<'a> for Replies<'a> {
    const LIST_KEY: &'static [u8] = b"\"task_instances\"";

    fn intake(&mut self) -> &mut Intake<'a> {
        self.table.intake()
    }

    fn read_record(&mut self, instance: &Value, _: &[u8]) -> Result<(), ReadError> {
        self.held += 1;
        let mut row = Row::default();
        for names in FIELDS {
            match names.iter().map(|&name| &instance[name]).find(|value| !value.is_null()) {
                Some(Value::String(text)) => row.push(text.as_bytes()),
                Some(other) => row.push(other.to_string().as_bytes()),
                None => row.push(b""),
            }
        }
        self.table.read_row(&row)
    }

    fn read_envelope(&mut self, reply: &Value) {
        self.matched = self.matched.max(reply["total_entries"].as_u64().unwrap_or(0));
    }
}
