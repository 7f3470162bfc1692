//! All that the sources hold, under one set of names.

use foldhash::HashMap;

use super::attributes::AttributeMerger;
use super::draft::Draft;
use super::{TaskId, merge, snapshot};
use crate::model::server_log::ServerLog;
use crate::model::{
    AttributeTable, Deadline, Events, Inventory, JobId, Name, Names, Pilot, Record, RunsBuilder, Source, Terminal,
    Time, Trigger, Zone,
};
use crate::support::sorting::Sorting;

#[derive(Default)]
pub struct Pool {
    pub names: Names,
    pub attributes: AttributeTable,
    pub events: Events,
    pub logs: Vec<ServerLog>,
    pub records: Vec<Record>,
    pub partial_jobs: Vec<(Name, JobId)>,
    pub inventory: Inventory,
    pub exported_at: Option<Time>,
    pub terminal: Terminal,
    pub pilots: Vec<Pilot>,
    pub triggers: Vec<Trigger>,
    pub deadlines: Vec<Deadline>,
    pub late: Vec<Deadline>,
    /// The zone in which a day begins at midnight. If the sources have different zones, it is that of the smallest.
    pub zone: Zone,
    /// The zone whose clock the schedules follow, if the user has said.
    pub schedule_zone: Option<Zone>,
    /// Whether `finished_runs` have their rhythms and clocks.
    pub has_rhythms: bool,
    /// A snapshot's runs as they are, if no other source tells of any runs.
    pub finished_runs: Option<RunsBuilder>,
    /// The runs of snapshots' workflow tasks, if other sources may add to them.
    pub snapshot_drafts: HashMap<TaskId, Vec<Draft>>,
}

impl Pool {
    pub fn of(mut sources: Vec<Source>) -> Pool {
        sources.order_by_key(|source| source.info.attempts);
        let zone = sources.iter().find_map(|source| source.info.zone_of_dates.or(source.info.zone)).unwrap_or_default();
        let schedule_zone = sources.iter().find_map(|source| source.info.schedule_zone);
        // The largest source lends its names and its memory, so that it need not be copied.
        let Some(largest) = sources.pop() else { return Pool::default() };
        let mut pool = Pool {
            names: largest.names,
            attributes: largest.attributes,
            events: largest.events,
            logs: vec![largest.log],
            records: largest.records,
            partial_jobs: largest.partial_jobs,
            inventory: largest.inventory,
            exported_at: largest.exported_at,
            terminal: largest.terminal,
            pilots: largest.pilots,
            triggers: largest.triggers,
            deadlines: largest.deadlines,
            late: largest.late,
            zone,
            schedule_zone,
            ..Pool::default()
        };

        let mut drafts = Vec::new();
        let snapshot_runs = largest.snapshot_runs;
        if !snapshot_runs.so_far().tasks().is_empty() && !sources.iter().any(tells_of_runs) {
            pool.has_rhythms = largest.has_rhythms || snapshot_runs.so_far().full_data.is_some();
            pool.finished_runs = Some(snapshot_runs);
        } else {
            snapshot::take_apart(snapshot_runs.so_far(), &|name| name, 0, &mut drafts, &mut pool.records);
        }
        pool.records.reserve_exact(sources.iter().map(|source| source.records.len()).sum());
        for source in sources {
            pool.absorb(source, &mut drafts);
        }
        pool.logs.retain(|log| !log.entries.is_empty());

        let attributes = AttributeMerger::new(std::mem::take(&mut pool.attributes));
        for (task, drafts) in drafts {
            merge::drafts(pool.snapshot_drafts.entry(task).or_default(), drafts, &attributes);
        }
        pool.attributes = attributes.finish();
        pool
    }

    fn absorb(&mut self, source: Source, drafts: &mut Vec<(TaskId, Vec<Draft>)>) {
        let rename = self.names.absorb(&source.names);
        let rows_before = self.attributes.append(source.attributes, &rename);
        self.events.absorb(source.events, &source.names, &rename);
        self.records.extend(source.records.into_iter().map(|record| record.moved(&rename, rows_before)));
        self.partial_jobs
            .extend(source.partial_jobs.iter().map(|&(server, job)| (rename(server), job.renamed(&rename))));
        self.inventory.absorb(source.inventory, &rename);
        self.logs.push(source.log.renamed(&rename));
        snapshot::take_apart(source.snapshot_runs.so_far(), &rename, rows_before, drafts, &mut self.records);
        self.terminal.absorb(source.terminal, &rename);
        self.pilots.extend(source.pilots);
        self.triggers.extend(source.triggers.iter().map(|trigger| trigger.renamed(&rename)));
        self.deadlines.extend(source.deadlines);
        self.late.extend(source.late);
        self.exported_at = self.exported_at.max(source.exported_at);
    }
}

fn tells_of_runs(source: &Source) -> bool {
    source.info.attempts > 0 || !source.events.is_empty() || !source.log.entries.is_empty()
}
