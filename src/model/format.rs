//! The kinds of file.

use serde::{Deserialize, Serialize};

/// Each has a line in the list in `read::formats`, which leads to its name, its rules and its reader.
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
    Cylc,
    Pbs,
    Lsf,
    GridEngine,
    Swf,
    NodeList,
    Deadlines,
}
