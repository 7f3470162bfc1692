//! The table of servers, and that of samples of their state and load.

use super::field::Field;
use super::table::Table;
use crate::model::standard::{Content, ServerState, ServerType};
use crate::model::{DEFAULT_THRESHOLDS, Gauges, Name, Server, ServerSample};
use crate::read::error::{ReadError, RecordError};
use crate::read::formats::requirement::Requirement;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::memory::try_push;
use crate::support::limits;

/// Both are in the order of [`Gauges`].
pub const GAUGES: [Field; 4] = [Field::Cpu, Field::Gpu, Field::Memory, Field::Network];
pub const THRESHOLDS: [Field; 4] =
    [Field::CpuThreshold, Field::GpuThreshold, Field::MemoryThreshold, Field::NetworkThreshold];

/// A table with one of these is a log or a list of machines, even if it names servers.
const FOREIGN_KEYS: [&str; 5] = ["task", "start", "started", "duration", "mips"];
const CONTENT_SEPARATORS: [char; 6] = [';', ',', '|', '、', '，', '；'];

fn is_about_servers(header: &Header) -> bool {
    Field::Server.is_in(header) && !header.has_any(&FOREIGN_KEYS)
}

pub fn recognise_servers(header: &Header) -> bool {
    is_about_servers(header) && Field::Type.is_in(header) && !Field::Time.is_in(header)
}

pub fn recognise_samples(header: &Header) -> bool {
    let has_measurement = GAUGES.iter().any(|gauge| gauge.is_in(header)) || Field::State.is_in(header);
    is_about_servers(header) && Field::Time.is_in(header) && has_measurement
}

pub fn add_server(table: &mut Table, row: &Row) -> Result<(), RecordError> {
    let kind = table.needed(Field::Type, table.term(row, Field::Type, ServerType::named, ServerType::NAMES)?)?;
    let cores = table.number(row, Field::Cores, Requirement::AT_LEAST_ONE)?.map(|cores| cores as u32);
    let thresholds = gauges(table, row, THRESHOLDS, DEFAULT_THRESHOLDS)?;
    let name = table.needed(Field::Server, table.text(row, Field::Server))?;
    table.unique_key(Field::Server, name)?;
    let server = Server { contents: contents(table, row), name: table.intake.name(name), kind, cores, thresholds };

    let servers = &mut table.intake.source.terminal.servers;
    if servers.len() >= limits::PLANNED {
        return Err(ReadError::TooManyRows.into());
    }
    Ok(try_push(servers, server)?)
}

/// The kinds of work that a server can run.
fn contents(table: &mut Table, row: &Row) -> Vec<Name> {
    let contents = table.text(row, Field::Contents).unwrap_or("").split(CONTENT_SEPARATORS).map(str::trim);
    contents
        .filter(|content| !content.is_empty())
        .map(|content| table.intake.name(Content::usual_name(content)))
        .collect()
}

pub fn add_sample(table: &mut Table, row: &Row) -> Result<(), RecordError> {
    let instants = table.time(row, Field::Time)?;
    let time = table.sequence.next(table.needed(Field::Time, instants)?);
    let server = table.needed(Field::Server, table.text(row, Field::Server))?;
    let sample = ServerSample {
        time,
        state: table.term(row, Field::State, ServerState::named, ServerState::NAMES)?,
        gauges: gauges(table, row, GAUGES, Gauges::default())?,
        server: table.intake.name(server),
    };
    table.intake.count_attempts(table.intake.source.terminal.samples.len() + 1)?;
    Ok(try_push(&mut table.intake.source.terminal.samples, sample)?)
}

fn gauges(table: &Table, row: &Row, fields: [Field; 4], defaults: Gauges) -> Result<Gauges, RecordError> {
    let mut gauges = defaults;
    for (gauge, field) in gauges.iter_mut().zip(fields) {
        *gauge = table.number(row, field, Requirement::AMOUNT)?.or(*gauge);
    }
    Ok(gauges)
}
