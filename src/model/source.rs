//! A file once it is read: all that is kept of it.

use serde::{Deserialize, Serialize};

use super::server_log::ServerLog;
use super::{Events, Lists, Names, Pilot, Preview, Problems, Record, RunsBuilder, Terminal, Time, Trigger, Zone};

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceInfo {
    pub name: String,
    pub format: Format,
    /// How many records were of use.
    pub records: u64,
    /// About how many attempts they make.
    pub attempts: usize,
    pub problems: Problems,
    /// Why the file may hold less than the user thinks.
    pub warnings: Vec<String>,
    /// How it was read, where it could have been read otherwise.
    pub remarks: Vec<String>,
    /// The zone that was assumed, if some of its times have none.
    pub zone: Option<Zone>,
    /// The encoding that the user named, or UTF-8 if that did not fit and they should.
    pub encoding: Option<String>,
    /// Set for a table whose columns the user may pick.
    pub preview: Option<Preview>,
    /// Set if it came in a snapshot or a link.
    pub packed: Option<Packed>,
}

/// What a snapshot or a link says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Packed {
    /// The view to open on, as an address's fragment.
    pub view: String,
    /// The headline of the data that it was made from.
    pub title: String,
    /// Which part of that it holds. Empty if it holds all.
    pub extract: String,
    pub is_plan: bool,
}

impl SourceInfo {
    /// Whether another source zone, or another start of the day, can change what it holds.
    pub fn depends_on_zone(&self) -> bool {
        let is_absolute = matches!(
            self.format,
            Format::Messages
                | Format::Elasticsearch
                | Format::Runlens
                | Format::Plan
                | Format::Cluster
                | Format::Summary
        );
        self.packed.is_none() && (self.zone.is_some() || !(is_absolute || self.format.is_list()))
    }
}

/// One file, read but not yet put together with the others.
#[derive(Serialize, Deserialize)]
pub struct Source {
    #[doc(hidden)]
    pub info: SourceInfo,
    pub(crate) names: Names,
    pub(crate) events: Events,
    pub(crate) log: ServerLog,
    pub(crate) records: Vec<Record>,
    pub(crate) lists: Lists,
    pub(crate) terminal: Terminal,
    pub(crate) pilots: Vec<Pilot>,
    pub(crate) triggers: Vec<Trigger>,
    /// The runs of a snapshot, which are put together already.
    pub(crate) kept: RunsBuilder,
    /// When it was written, where that is later than its attempts show.
    pub(crate) written: Option<Time>,
}

impl Source {
    /// The pieces of one file, in their order. `info` is of the whole.
    #[doc(hidden)]
    pub fn of_pieces(info: SourceInfo, pieces: impl IntoIterator<Item = Source>) -> Source {
        let mut pieces = pieces.into_iter();
        let mut whole = pieces.next().unwrap_or_else(|| Source::new(&info.name, info.format));
        if !whole.records.is_empty() {
            whole.records.reserve_exact(info.attempts.saturating_sub(whole.records.len()));
        }
        pieces.for_each(|piece| whole.append(piece));
        // Every piece of a log has some, and a settled log has none.
        if !whole.log.ran_jobs.is_empty() {
            whole.log.settle(&info.name, &mut whole.names);
        }
        Source { info, ..whole }
    }

    /// Adds a later piece of the same messages, log or jobs.
    #[doc(hidden)]
    pub fn append(&mut self, Source { info, names, events, log, records, written, .. }: Source) {
        let rename = self.names.absorb(&names);
        self.events.absorb(events, &names, &rename);
        self.log.append(log, &rename);
        self.records.extend(records.into_iter().map(|record| record.renamed(&rename)));
        self.written = self.written.max(written);
        (self.info.records, self.info.attempts) =
            (self.info.records + info.records, self.info.attempts + info.attempts);
        self.info.problems.absorb_all(info.problems);
    }

    pub(crate) fn new(name: &str, format: Format) -> Source {
        let info = SourceInfo {
            name: name.to_owned(),
            format,
            records: 0,
            attempts: 0,
            problems: Problems::default(),
            warnings: Vec::new(),
            remarks: Vec::new(),
            zone: None,
            encoding: None,
            preview: None,
            packed: None,
        };
        Source {
            info,
            names: Names::default(),
            events: Events::default(),
            log: ServerLog::default(),
            records: Vec::new(),
            lists: Lists::default(),
            terminal: Terminal::default(),
            pilots: Vec::new(),
            triggers: Vec::new(),
            kept: RunsBuilder::default(),
            written: None,
        }
    }
}
