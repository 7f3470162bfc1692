//! Puts sources together. Each kind of source drafts its tasks' runs, and what two kinds both tell counts once.

mod draft;
mod jobs;
mod kept;
mod merge;
mod messages;
mod order;
mod pair;
mod pilots;
mod records;
mod server_log;
mod servers;
mod terminal;

use foldhash::HashMap;

use crate::cores;
use crate::model::server_log::ServerLog;
use crate::model::{
    Events, Name, Names, Pilot, Problems, Record, Runs, RunsBuilder, Source, Terminal, Time, Trigger, Zone,
};
use crate::sorting::{Sorting, set_of};
use draft::Draft;
use records::Records;
use server_log::Logs;

/// A path, and the server that ran it.
type TaskId = (Name, Name);

/// The problems are those that show only once the files are side by side.
pub fn assemble(sources: Vec<Source>) -> (Runs, Problems) {
    let attempts = sources.iter().map(|source| source.info.attempts).max().unwrap_or(0);
    let Pool {
        mut names,
        events,
        mut logs,
        mut records,
        written,
        mut terminal,
        mut pilots,
        zone,
        whole_runs,
        kept,
        triggers,
    } = Pool::of(sources);
    let mut problems = Problems::default();
    terminal::settle(&mut terminal, &names, &mut problems);
    terminal::add_records(&terminal, zone, &mut names, &mut records);
    pilots::settle(&mut pilots, &mut problems);
    pilots::add_records(&pilots, zone, &mut names, &mut records);
    let several = names.intern("several");
    names.index();
    let (marks, paths) = (events.marks, events.by_path(&names));
    servers::name_logs(&mut logs, &paths, &mut problems);
    let mut logs = Logs::new(logs, &names, &mut problems);
    let builder = whole_runs.unwrap_or_else(|| RunsBuilder::with_room_for(attempts.max(records.len()), marks));
    let records = Records::new(records, &names, several, &mut problems);
    let mut assembly = Assembly { builder, kept, records };

    cores::map_into(
        &paths.all,
        |path| messages::of_path(paths.events(path), &names),
        |(tasks, found)| {
            problems.absorb_all(found);
            tasks.into_iter().for_each(|(task, drafts)| assembly.add_ecflow_task(task, drafts, logs.take(task)));
        },
    );
    drop(paths);
    let without_messages = Vec::from_iter(set_of(logs.tasks_left().chain(assembly.kept.keys().copied())));
    cores::map_into(
        &without_messages,
        |&task| (task, logs.drafts(task)),
        |(task, logged)| assembly.add_ecflow_task(task, Vec::new(), logged),
    );
    drop(logs);
    let Assembly { mut builder, records, .. } = assembly;
    cores::map_into(
        &records.by_task(),
        |(task, rows)| (*task, records.drafts(rows.clone())),
        |(task, (group, drafts))| draft::publish(&mut builder, task, group, drafts),
    );
    let mut runs = builder.finish(names, written, terminal, pilots);
    runs.triggers = triggers;
    (runs, problems)
}

struct Assembly {
    builder: RunsBuilder,
    kept: HashMap<TaskId, Vec<Draft>>,
    records: Records,
}

impl Assembly {
    #[inline(never)]
    fn add_ecflow_task(&mut self, task: TaskId, mut drafts: Vec<Draft>, mut logged: Vec<Draft>) {
        merge::into(&mut logged, self.kept.remove(&task).unwrap_or_default());
        merge::into(&mut drafts, logged);
        merge::into(&mut drafts, self.records.take(task));
        for attempt in draft::attempts(&mut drafts) {
            self.records.join_job(attempt);
        }
        draft::give_up_on_followed_attempts(&mut drafts);
        draft::publish(&mut self.builder, task, Name::EMPTY, drafts);
    }
}

/// All that the sources hold, under one set of names.
#[derive(Default)]
struct Pool {
    names: Names,
    events: Events,
    logs: Vec<ServerLog>,
    records: Vec<Record>,
    written: Option<Time>,
    terminal: Terminal,
    pilots: Vec<Pilot>,
    triggers: Vec<Trigger>,
    /// That of the times that have none.
    zone: Zone,
    /// Those of a snapshot, if no other file tells of runs.
    whole_runs: Option<RunsBuilder>,
    /// Or else the ecFlow runs of each snapshot.
    kept: HashMap<TaskId, Vec<Draft>>,
}

impl Pool {
    /// The largest source lends its own names, and is not copied.
    fn of(mut sources: Vec<Source>) -> Pool {
        sources.order_by_key(|source| source.info.attempts);
        let zone = sources.iter().find_map(|source| source.info.zone).unwrap_or_default();
        let Some(Source { names, events, log, records, written, terminal, pilots, kept, triggers, .. }) = sources.pop()
        else {
            return Pool::default();
        };
        let mut pool = Pool {
            names,
            events,
            logs: vec![log],
            records,
            written,
            terminal,
            pilots,
            zone,
            triggers,
            ..Pool::default()
        };
        if !kept.so_far().tasks().is_empty()
            && sources
                .iter()
                .all(|other| other.info.attempts == 0 && other.events.is_empty() && other.log.entries.is_empty())
        {
            pool.whole_runs = Some(kept);
        } else {
            kept::take_apart(kept.so_far(), &|name| name, &mut pool.kept, &mut pool.records);
        }

        pool.records.reserve_exact(sources.iter().map(|source| source.records.len()).sum());
        for source in sources {
            let rename = pool.names.absorb(&source.names);
            pool.events.absorb(source.events, &source.names, &rename);
            pool.records.extend(source.records.into_iter().map(|record| record.renamed(&rename)));
            pool.logs.push(source.log.renamed(&rename));
            kept::take_apart(source.kept.so_far(), &rename, &mut pool.kept, &mut pool.records);
            pool.terminal.absorb(source.terminal, &rename);
            pool.pilots.extend(source.pilots);
            pool.triggers.extend(source.triggers.iter().map(|trigger| trigger.renamed(&rename)));
            pool.written = pool.written.max(source.written);
        }
        pool.logs.retain(|log| !log.entries.is_empty());
        pool
    }
}
