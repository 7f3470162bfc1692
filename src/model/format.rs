//! The kinds of file.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Messages,
    Elasticsearch,
    Kibana,
    Listing,
    ServerLog,
    Sacct,
    SacctJson,
    Airflow,
    Nextflow,
    Batsim,
    Runlens,
    Plan,
    Table,
    WorkList,
    Requests,
    Machines,
    Dispatch,
    Servers,
    Samples,
    Scenario,
    Pilots,
    Snapshot,
    Suite,
    Cluster,
    Summary,
}

impl Format {
    /// Its name, and what one of its records is called.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Format::Messages => ("ecFlow status messages", "message"),
            Format::Elasticsearch => ("ecFlow status messages from Elasticsearch", "message"),
            Format::Kibana => ("ecFlow status messages from Kibana", "message"),
            Format::Listing => ("ecFlow status messages as a text listing", "message"),
            Format::ServerLog => ("ecFlow server log", "line"),
            Format::Sacct => ("Slurm sacct output", "job"),
            Format::SacctJson => ("Slurm sacct JSON", "job"),
            Format::Airflow => ("Airflow task instances", "row"),
            Format::Nextflow => ("Nextflow trace", "row"),
            Format::Batsim => ("Batsim jobs", "job"),
            Format::Runlens => ("Runlens attempts", "row"),
            Format::Plan => ("Runlens plan", "row"),
            Format::Table => ("table of tasks", "row"),
            Format::WorkList => ("list of work", "row"),
            Format::Requests => ("list of tasks with needs", "row"),
            Format::Machines => ("list of machines", "row"),
            Format::Dispatch => ("dispatch table", "row"),
            Format::Servers => ("table of servers", "row"),
            Format::Samples => ("samples of servers", "row"),
            Format::Scenario => ("dispatch scenario", "scenario"),
            Format::Pilots => ("pilot log", "line"),
            Format::Suite => ("ecFlow suite definition", "node"),
            Format::Cluster => ("ecFlow status messages from a cluster", "message"),
            Format::Summary => ("a cluster’s summary of ecFlow status messages", "message"),
            Format::Snapshot => ("Runlens snapshot", "attempt"),
        }
    }

    pub fn name(self) -> &'static str {
        self.wording().0
    }

    /// Whether it has no times on a clock.
    pub fn is_list(self) -> bool {
        matches!(
            self,
            Format::WorkList | Format::Requests | Format::Machines | Format::Servers | Format::Scenario | Format::Suite
        )
    }

    pub fn record(self) -> &'static str {
        self.wording().1
    }
}
