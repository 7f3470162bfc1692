//! A container terminal's three tables: what was dispatched, its servers, and samples of their load.
//! `docs/dispatch.md` has the columns.

mod dispatch;
mod field;
mod servers;
mod table;

use self::field::Field;
use self::table::Table;
use crate::model::Source;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::ReadError;
use crate::read::grid::feeder::RowReader;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::reader::{Reader, TableReader, TableStart};
use crate::words::phrase;

pub const DISPATCH: Description = Description {
    name: || phrase!(format_dispatch),
    record: RecordKind::Row,
    times: Times::Local,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Table(TableReader {
        knows_column: field::knows_column,
        recognise: |start| dispatch::recognise(start.header),
        open: |start, intake| Ok(open(Kind::Dispatch, start, intake)),
    })],
};

pub const SAMPLES: Description = Description {
    name: || phrase!(format_samples),
    record: RecordKind::Row,
    times: Times::Local,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Table(TableReader {
        knows_column: field::knows_column,
        recognise: |start| servers::recognise_samples(start.header),
        open: |start, intake| Ok(open(Kind::Samples, start, intake)),
    })],
};

pub const SERVERS: Description = Description {
    name: || phrase!(format_servers),
    record: RecordKind::Row,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Table(TableReader {
        knows_column: field::knows_column,
        recognise: |start| servers::recognise_servers(start.header),
        open: |start, intake| Ok(open(Kind::Servers, start, intake)),
    })],
};

enum Kind {
    Dispatch,
    Samples,
    Servers,
}

struct TerminalReader<'a> {
    kind: Kind,
    table: Table<'a>,
}

fn open<'a>(kind: Kind, start: &TableStart, intake: Intake<'a>) -> Box<dyn RowReader<'a> + 'a> {
    Box::new(TerminalReader { kind, table: Table::new(start.header, intake) })
}

impl<'a> RowReader<'a> for TerminalReader<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.table.intake
    }

    fn figure_columns(&self) -> Vec<usize> {
        let fields = [&dispatch::TIMES[..], &[Field::Bytes, Field::Time], &servers::GAUGES, &servers::THRESHOLDS];
        fields.into_iter().flatten().filter_map(|&field| self.table.column(field)).collect()
    }

    fn read_row(&mut self, row: &Row) -> Result<(), ReadError> {
        let result = match self.kind {
            Kind::Dispatch => dispatch::add_task(&mut self.table, row),
            Kind::Samples => servers::add_sample(&mut self.table, row),
            Kind::Servers => servers::add_server(&mut self.table, row),
        };
        self.table.intake.end_record(result, || row.text())
    }

    fn finish(self: Box<Self>) -> Result<Source, ReadError> {
        self.table.intake.finish()
    }
}
