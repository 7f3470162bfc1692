//! The list of formats.

use super::description::{Description, RecordKind, Times};
use crate::model::{Format, SourceInfo};
use crate::words::text;

impl Format {
    fn description(self) -> Description {
        let describe = |name, record, times| Description { name, record, times };
        match self {
            Format::ServerLog => describe(|| text!(format_server_log), RecordKind::Line, Times::Local),
            Format::Suite => describe(|| text!(format_suite), RecordKind::Node, Times::None),
            Format::Scenario => describe(|| text!(format_scenario), RecordKind::Scenario, Times::None),
            Format::Pilots => describe(|| text!(format_pilots), RecordKind::Line, Times::Local),
            Format::Messages => describe(|| text!(format_messages), RecordKind::Message, Times::WithCycles),
            Format::SacctJson => describe(|| text!(format_sacct_json), RecordKind::Job, Times::Local),
            Format::Listing => describe(|| text!(format_listing), RecordKind::Message, Times::Local),
            Format::Kibana => describe(|| text!(format_kibana), RecordKind::Message, Times::Local),
            Format::Sacct => describe(|| text!(format_sacct), RecordKind::Job, Times::Local),
            Format::Dispatch => describe(|| text!(format_dispatch), RecordKind::Row, Times::Local),
            Format::Samples => describe(|| text!(format_samples), RecordKind::Row, Times::Local),
            Format::Servers => describe(|| text!(format_servers), RecordKind::Row, Times::None),
            Format::Machines => describe(|| text!(format_machines), RecordKind::Row, Times::None),
            Format::Requests => describe(|| text!(format_requests), RecordKind::Row, Times::None),
            Format::WorkList => describe(|| text!(format_work_list), RecordKind::Row, Times::None),
            Format::Airflow => describe(|| text!(format_airflow), RecordKind::Row, Times::Local),
            Format::Nextflow => describe(|| text!(format_nextflow), RecordKind::Row, Times::Local),
            Format::Batsim => describe(|| text!(format_batsim), RecordKind::Job, Times::Local),
            Format::Runlens => describe(|| text!(format_runlens), RecordKind::Row, Times::WithCycles),
            Format::Plan => describe(|| text!(format_plan), RecordKind::Row, Times::FromZero),
            Format::Table => describe(|| text!(format_table), RecordKind::Row, Times::Local),
            Format::Elasticsearch => describe(|| text!(format_elasticsearch), RecordKind::Message, Times::WithCycles),
            Format::Cluster => describe(|| text!(format_cluster), RecordKind::Message, Times::WithCycles),
            Format::Summary => describe(|| text!(format_summary), RecordKind::Message, Times::WithCycles),
            Format::Snapshot => describe(|| text!(format_snapshot), RecordKind::Attempt, Times::WithCycles),
        }
    }

    pub fn name(self) -> &'static str {
        (self.description().name)()
    }

    /// "3,214 messages"
    pub fn count_records(self, count: u64) -> String {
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

    // TRANSITION: callers move to `count_records` and `has_same_records_as`, and then this goes.
    pub fn record(self) -> &'static str {
        self.description().record.key()
    }
}

impl SourceInfo {
    /// Whether another source zone, or another start of the day, can change what it holds.
    pub fn depends_on_zone(&self) -> bool {
        self.snapshot.is_none() && (self.zone.is_some() || self.format.description().times == Times::Local)
    }
}
