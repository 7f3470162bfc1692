//! Messages as Kibana saves a search: dotted names of columns, `-` for null, and numbers grouped in thousands.

use std::borrow::Cow;

use super::fields::Fields;
use super::reader::MessageReader;
use crate::model::Source;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::ReadError;
use crate::read::grid::feeder::RowReader;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::reader::{Reader, TableReader, TableStart};
use crate::read::values::repeated_hour::Sequence;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_kibana),
    record: RecordKind::Message,
    times: Times::Local,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Table(TableReader { knows_column, recognise, open })],
};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Kind,
    Time,
    Command,
    Task,
    Cycle,
    Host,
    Port,
    Job,
    Args,
}

impl Field {
    /// A column's name may have `_source.` and `data.` before the field's, and `.keyword` after it.
    fn of_key(key: &str) -> Option<Field> {
        Some(match key.trim_start_matches("source").trim_start_matches("data").trim_end_matches("keyword") {
            "type" => Field::Kind,
            "time" | "timestamp" => Field::Time,
            "command" => Field::Command,
            "ecfname" => Field::Task,
            "ecfdate" => Field::Cycle,
            "ecfhost" => Field::Host,
            "ecfport" => Field::Port,
            "ecfrid" => Field::Job,
            "args" => Field::Args,
            _ => return None,
        })
    }

    fn find(self, header: &Header) -> Option<usize> {
        // `_type` is Elasticsearch's own, and `@timestamp` is used only if there is no `time`.
        let is_it =
            |&column: &usize| Field::of_key(&header.keys[column]) == Some(self) && header.names[column] != "_type";
        (0..header.width()).filter(is_it).min_by_key(|&column| header.names[column].starts_with('@'))
    }
}

fn knows_column(key: &str) -> bool {
    Field::of_key(key).is_some()
}

fn recognise(start: &TableStart) -> bool {
    start.header.keys.iter().any(|key| key.contains("ecfname"))
}

struct Columns {
    time: usize,
    cycle: usize,
    command: usize,
    task: Option<usize>,
    kind: Option<usize>,
    host: Option<usize>,
    port: Option<usize>,
    job: Option<usize>,
    args: Option<usize>,
}

struct Kibana<'a> {
    messages: MessageReader<'a>,
    columns: Columns,
}

fn open<'a>(start: &TableStart, intake: Intake<'a>) -> Result<Box<dyn RowReader<'a> + 'a>, ReadError> {
    let header = start.header;
    let needed = |field: Field, column: &str| {
        field.find(header).ok_or_else(|| ReadError::Unusable(phrase!(read_found_kibana_without_column, column)))
    };
    let columns = Columns {
        time: needed(Field::Time, "time")?,
        cycle: needed(Field::Cycle, "data.ecf_date")?,
        command: needed(Field::Command, "data.command")?,
        task: Field::Task.find(header),
        kind: Field::Kind.find(header),
        host: Field::Host.find(header),
        port: Field::Port.find(header),
        job: Field::Job.find(header),
        args: Field::Args.find(header),
    };
    Ok(Box::new(Kibana { messages: MessageReader::new(intake, Sequence::newest_first()), columns }))
}

/// It is empty where Kibana has written that there is no value.
#[inline]
fn value(row: &Row, column: impl Into<Option<usize>>) -> &str {
    match row.cell(column) {
        "-" | "(empty)" => "",
        text => text,
    }
}

fn without_thousands_separators(text: &str) -> Cow<'_, str> {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    if is_number && text.contains(',') { text.replace(',', "").into() } else { text.into() }
}

/// Kibana writes a list as JSON in some versions, and with commas between its items in others.
fn parse_list(text: &str) -> Vec<String> {
    serde_json::from_str(text).unwrap_or_else(|_| text.split(", ").map(str::to_owned).collect())
}

impl<'a> RowReader<'a> for Kibana<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.messages.intake
    }

    fn figure_columns(&self) -> Vec<usize> {
        vec![self.columns.time]
    }

    fn read_row(&mut self, row: &Row) -> Result<(), ReadError> {
        let columns = &self.columns;
        let port = without_thousands_separators(value(row, columns.port));
        let job = without_thousands_separators(value(row, columns.job));
        let args = parse_list(value(row, columns.args));
        let fields = Fields {
            kind: value(row, columns.kind).as_bytes(),
            time: value(row, columns.time).as_bytes(),
            command: value(row, columns.command).as_bytes(),
            task: value(row, columns.task).as_bytes(),
            cycle: value(row, columns.cycle).as_bytes(),
            host: value(row, columns.host).as_bytes(),
            port: port.as_bytes(),
            job: job.as_bytes(),
            args: args.iter().map(String::as_bytes).collect(),
        };
        self.messages.add(&fields, || row.text())
    }

    fn finish(mut self: Box<Self>) -> Result<Source, ReadError> {
        self.messages.warn_if_cut_short();
        self.messages.intake.finish()
    }
}
