//! Puts sources together into [`Runs`].
//!
//! Each kind of source drafts the runs of its tasks. The drafts are then merged, so that what two sources both tell
//! counts once. The result is the same in whatever order the files come.

mod attributes;
mod draft;
mod error;
mod jobs;
mod late;
mod merge;
mod messages;
mod operators;
mod order;
mod pair;
mod partial_jobs;
mod pilots;
mod pool;
mod records;
mod retries;
mod rhythm;
mod server_log;
mod servers;
mod snapshot;
mod strays;
mod terminal;

use foldhash::HashMap;

use crate::model::{Name, Problems, Runs, RunsBuilder, Source};
use crate::support::sorting::set_of;
use crate::support::threads;
use attributes::AttributeMerger;
use draft::Draft;
use operators::Operators;
use pool::Pool;
use records::Records;
use rhythm::Clocks;
use server_log::Logs;
pub use strays::remove_stray_times;

/// A path, and the server that ran it.
type TaskId = (Name, Name);

/// The group of a task whose runs belong to more than one. Output and snapshots hold it, so it is never translated.
const SEVERAL_GROUPS: &str = "several";

/// Also returns the problems that show only once the files are side by side.
pub fn assemble(sources: Vec<Source>) -> (Runs, Problems) {
    let expected_attempts = sources.iter().map(|source| source.info.attempts).max().unwrap_or(0);
    let mut pool = Pool::of(sources);
    let mut problems = Problems::default();
    terminal::sort_and_deduplicate(&mut pool.terminal, &pool.names, &mut problems);
    terminal::add_records(&pool.terminal, pool.zone, &mut pool.names, &mut pool.records);
    pilots::sort_and_deduplicate(&mut pool.pilots, &mut problems);
    pilots::add_records(&pool.pilots, pool.zone, &mut pool.names, &mut pool.records);
    partial_jobs::settle(&pool.partial_jobs, &mut pool.records, &mut pool.attributes, &pool.names, &mut problems);
    pool.inventory.sort_and_deduplicate(&pool.names);
    let several_groups = pool.names.intern(SEVERAL_GROUPS);
    pool.names.index();
    let names = &pool.names;
    let clocks = Clocks::new(pool.zone, pool.schedule_zone);
    rhythm::keep_instants_only_within_days(&mut pool.records, names);

    let marks = pool.events.marks;
    let operators = Operators::of(std::mem::take(&mut pool.events.commands));
    let paths = pool.events.by_path(names);
    servers::name_logs(&mut pool.logs, &paths, &mut problems);
    let mut logs = Logs::new(pool.logs, names, &mut problems);
    let attributes = AttributeMerger::new(pool.attributes);
    let room = expected_attempts.max(pool.records.len());
    let mut assembly = Assembly {
        builder: pool.finished_runs.unwrap_or_else(|| RunsBuilder::with_room_for(room, marks)),
        snapshot_drafts: pool.snapshot_drafts,
        records: Records::new(pool.records, names, &attributes, several_groups, &mut problems),
        attributes: &attributes,
        clocks: &clocks,
    };

    // First come the tasks that have messages.
    threads::map_into(
        &paths.all,
        |path| messages::drafts_of_path(&paths, path, &operators, names),
        |(tasks, found)| {
            problems.absorb_all(found);
            tasks.into_iter().for_each(|(task, drafts)| assembly.add_workflow_task(task, drafts, logs.take(task)));
        },
    );
    drop(paths);

    // Then come those that only a server's log or a snapshot knows.
    let without_messages = Vec::from_iter(set_of(logs.tasks_left().chain(assembly.snapshot_drafts.keys().copied())));
    threads::map_into(
        &without_messages,
        |&task| (task, logs.drafts(task)),
        |(task, logged)| assembly.add_workflow_task(task, Vec::new(), logged),
    );
    drop(logs);

    let mut runs = assembly.add_other_records().finish(pool.names, attributes.finish(), pool.exported_at);
    attributes::settle_held_times(&mut runs);
    if !pool.has_rhythms {
        rhythm::settle(&mut runs, &clocks);
    }
    runs.source_zone = pool.zone;
    runs.terminal = pool.terminal;
    runs.pilots = pool.pilots;
    runs.triggers = pool.triggers;
    pool.deadlines.extend(late::deadlines(&runs, pool.late, &mut problems));
    runs.deadlines = Vec::from_iter(set_of(pool.deadlines));
    runs.inventory = pool.inventory;
    (runs, problems)
}

/// The runs so far, and what is yet to be added to them.
struct Assembly<'a> {
    builder: RunsBuilder,
    snapshot_drafts: HashMap<TaskId, Vec<Draft>>,
    records: Records<'a>,
    attributes: &'a AttributeMerger,
    clocks: &'a Clocks,
}

impl Assembly<'_> {
    /// Merges all that is known of a workflow's task, with its messages as the most trusted, and adds it.
    #[inline(never)]
    fn add_workflow_task(&mut self, task: TaskId, mut drafts: Vec<Draft>, mut logged: Vec<Draft>) {
        merge::drafts(&mut logged, self.snapshot_drafts.remove(&task).unwrap_or_default(), self.attributes);
        // Messages have only dates, so they cannot tell the runs of one date apart as a log's instants do.
        if logged.iter().any(|draft| draft.cycle.is_instant()) {
            std::mem::swap(&mut drafts, &mut logged);
        }
        merge::drafts(&mut drafts, logged, self.attributes);
        merge::drafts(&mut drafts, self.records.take(task), self.attributes);
        for attempt in draft::attempts(&mut drafts) {
            self.records.join_job(attempt);
        }
        draft::close_superseded_attempts(&mut drafts);
        let rhythm = rhythm::find(&mut drafts, self.clocks);
        draft::add_task(&mut self.builder, task, Name::EMPTY, rhythm, &drafts);
    }

    /// Adds the rows that no workflow's task has taken.
    fn add_other_records(self) -> RunsBuilder {
        let Assembly { mut builder, records, clocks, .. } = self;
        threads::map_into(
            &records.by_task(),
            |(task, rows)| {
                let (group, mut drafts) = records.drafts(rows.clone());
                (*task, group, rhythm::find(&mut drafts, clocks), drafts)
            },
            |(task, group, rhythm, drafts)| draft::add_task(&mut builder, task, group, rhythm, &drafts),
        );
        builder
    }
}
