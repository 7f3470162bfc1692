//! A row of the table of servers, or of their samples.

use super::{Field, Tables};
use crate::model::standard::{Content, ServerState, ServerType};
use crate::model::{DEFAULT_THRESHOLDS, Gauges, Server, ServerSample};
use crate::read::grid::Row;
use crate::read::{ReadError, RecordError, intake};
use crate::support::limits;

pub(super) const GAUGES: [Field; 4] = [Field::Cpu, Field::Gpu, Field::Memory, Field::Network];
pub(super) const THRESHOLDS: [Field; 4] = [Field::CpuLimit, Field::GpuLimit, Field::MemoryLimit, Field::NetworkLimit];

impl Tables<'_> {
    fn gauges(&self, row: &Row, fields: [Field; 4], usual: Gauges) -> Result<Gauges, RecordError> {
        let mut gauges = usual;
        for (gauge, field) in gauges.iter_mut().zip(fields) {
            *gauge = self.amount(row, field)?.or(*gauge);
        }
        Ok(gauges)
    }

    pub(super) fn add_server(&mut self, row: &Row) -> Result<(), RecordError> {
        let kind = self.needed(Field::Type, self.term(row, Field::Type, ServerType::named, ServerType::NAMES)?)?;
        let cores = self.number(row, Field::Cores, |cores| cores >= 1.0, "1 or more")?.map(|cores| cores as u32);
        let thresholds = self.gauges(row, THRESHOLDS, DEFAULT_THRESHOLDS)?;
        self.claim(Field::Server, self.needed(Field::Server, self.text(row, Field::Server))?)?;
        let contents =
            self.text(row, Field::Contents).unwrap_or("").split([';', ',', '|', '、', '，', '；']).map(str::trim);
        let contents = contents
            .filter(|content| !content.is_empty())
            .map(|content| self.intake.name(Content::usual_name(content)));
        let server =
            Server { contents: contents.collect(), name: self.name(row, Field::Server), kind, cores, thresholds };
        let servers = &mut self.intake.source.terminal.servers;
        if servers.len() >= limits::PLANNED {
            return Err(ReadError::TooManyRows.into());
        }
        Ok(intake::push(servers, server)?)
    }

    pub(super) fn add_sample(&mut self, row: &Row) -> Result<(), RecordError> {
        let time = self.time(row, Field::Time)?;
        let time = self.sequence.next(self.needed(Field::Time, time)?);
        self.needed(Field::Server, self.text(row, Field::Server))?;
        let sample = ServerSample {
            time,
            state: self.term(row, Field::State, ServerState::named, ServerState::NAMES)?,
            gauges: self.gauges(row, GAUGES, [None; 4])?,
            server: self.name(row, Field::Server),
        };
        self.intake.count_attempts(self.intake.source.terminal.samples.len() + 1)?;
        Ok(intake::push(&mut self.intake.source.terminal.samples, sample)?)
    }
}
