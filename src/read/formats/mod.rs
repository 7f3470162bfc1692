//! The list of formats, and a file or folder for each.
//!
//! To add a format, give [`Format`] a variant. The compiler then asks for its line in the list below, that line for a
//! `Description` in the format's own file, and that for its entries in `src/words/en/formats.ftl`. A table with a row
//! for each attempt needs no more than a `Dialect`, of which `batsim.rs` is the shortest.

mod airflow;
mod batch;
mod batsim;
mod cylc;
mod deadline_table;
mod grid_engine;
mod lists;
mod lsf;
pub mod messages;
mod nextflow;
mod node_list;
mod pbs;
mod pilot;
mod plain_table;
mod plan_csv;
mod requirement;
mod runs_csv;
pub mod scenario;
mod server_log;
pub mod slurm;
mod snapshot;
mod suite;
mod swf;
mod task_table;
mod terminal;

use super::description::{Description, Times};
use super::intake::Intake;
use super::options::ReadOptions;
use super::reader::{DialectReader, Reader, TableReader, TextReader};
use crate::model::{Format, Phrase, SourceInfo};

/// Makes both the order of recognition and an exhaustive `match` from one list, so that neither can lack a format.
macro_rules! formats {
    ($($format:ident => $description:path,)+) => {
        const IN_ORDER: &[Format] = &[$(Format::$format),+];

        impl Format {
            pub(super) fn description(self) -> &'static Description {
                match self {
                    $(Format::$format => &$description,)+
                }
            }
        }
    };
}

// Among the readers of one kind, the first that recognises a file gets it.
formats! {
    // Text with a syntax of its own
    Pbs => pbs::FORMAT,
    Lsf => lsf::FORMAT,
    GridEngine => grid_engine::FORMAT,
    Swf => swf::FORMAT,
    NodeList => node_list::FORMAT,
    ServerLog => server_log::FORMAT,
    Suite => suite::FORMAT,
    Scenario => scenario::FORMAT,
    Pilots => pilot::FORMAT,
    Messages => messages::FORMAT,
    SacctJson => slurm::json::FORMAT,
    Listing => messages::listing::FORMAT,

    // Tables with columns of their own. sacct's output is also the last text to be tried.
    Kibana => messages::kibana::FORMAT,
    Sacct => slurm::FORMAT,
    Dispatch => terminal::DISPATCH,
    Samples => terminal::SAMPLES,
    Servers => terminal::SERVERS,
    Machines => lists::MACHINES,
    Requests => lists::REQUESTS,
    WorkList => lists::WORK,
    Deadlines => deadline_table::FORMAT,

    // Tables with a row for each attempt. The last takes any table that is left.
    Airflow => airflow::FORMAT,
    Cylc => cylc::FORMAT,
    Nextflow => nextflow::FORMAT,
    Batsim => batsim::FORMAT,
    Runlens => runs_csv::FORMAT,
    Plan => plan_csv::FORMAT,
    Table => plain_table::FORMAT,

    // Formats that have no reader of their own here
    Elasticsearch => messages::SEARCH_REPLY,
    Cluster => messages::FROM_CLUSTER,
    Summary => messages::CLUSTER_SUMMARY,
    Snapshot => snapshot::FORMAT,
}

fn readers() -> impl Iterator<Item = (Format, &'static Reader)> {
    IN_ORDER.iter().flat_map(|&format| format.description().readers.iter().map(move |reader| (format, reader)))
}

pub fn text_readers() -> impl Iterator<Item = (Format, &'static TextReader)> {
    readers().filter_map(|(format, reader)| if let Reader::Text(text) = reader { Some((format, text)) } else { None })
}

pub fn table_readers() -> impl Iterator<Item = (Format, &'static TableReader)> {
    readers()
        .filter_map(|(format, reader)| if let Reader::Table(table) = reader { Some((format, table)) } else { None })
}

pub fn dialect_readers() -> impl Iterator<Item = (Format, &'static DialectReader)> {
    readers().filter_map(|(format, reader)| if let Reader::Dialect(own) = reader { Some((format, own)) } else { None })
}

impl Format {
    pub fn name(self) -> Phrase {
        (self.description().name)()
    }

    /// "3,214 messages"
    pub fn count_records(self, count: u64) -> Phrase {
        self.description().record.count(count)
    }

    /// Whether the records of both can be added up under one name.
    pub fn has_same_records_as(self, other: Format) -> bool {
        self.description().record == other.description().record
    }

    /// Whether it is a list or a definition, which tells of nothing that happened.
    pub fn is_list(self) -> bool {
        self.description().times == Times::None
    }

    /// Whether it has times of day on real dates. A list has none, and a plan counts from zero.
    pub fn has_clock_times(self) -> bool {
        matches!(self.description().times, Times::WithCycles | Times::Local)
    }

    /// The command that writes such a file, if there is one to recommend.
    pub fn export_command(self) -> Option<&'static str> {
        self.description().export_command
    }

    pub(super) fn text_reader(self) -> Option<&'static TextReader> {
        text_readers().find(|&(format, _)| format == self).map(|(_, reader)| reader)
    }

    /// An empty source of this format, for its reader to fill.
    pub(super) fn intake<'a>(self, name: &str, options: &'a ReadOptions) -> Intake<'a> {
        let mut intake = Intake::new(name, self, options);
        if let Some(origin) = self.description().row_origin {
            intake.row_origin = origin;
        }
        intake
    }
}

impl SourceInfo {
    /// Whether another source zone, or another start of the day, can change what it holds.
    pub fn depends_on_zone(&self) -> bool {
        self.snapshot.is_none() && (self.zone.is_some() || self.format.description().times == Times::Local)
    }
}
