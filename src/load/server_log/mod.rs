//! ecFlow servers' logs side by side, from which each task's runs are drafted. `docs/ecflow.md` has the rules.

mod commands;
mod follow;

use foldhash::{HashMap, HashSet};

use super::TaskId;
use super::draft::Draft;
use super::pair::CLOCK_SKEW;
use crate::model::server_log::{Entry, EntryKind, ServerLog};
use crate::model::{Name, Names, ProblemKind, Problems, Time};
use crate::support::sorting::Sorting;
use commands::Commands;
use follow::Follower;

/// An index into a server's entries.
type Line = u32;

/// Each server's log. Tasks are drafted only when asked for, since a draft takes several times the memory of its lines.
pub struct Logs<'a> {
    names: &'a Names,
    servers: HashMap<Name, Server>,
}

struct Server {
    log: ServerLog,
    commands: Commands,
    /// The lines of each task that is not yet taken.
    lines: HashMap<Name, Vec<Line>>,
}

impl<'a> Logs<'a> {
    pub fn new(mut logs: Vec<ServerLog>, names: &'a Names, problems: &mut Problems) -> Logs<'a> {
        logs.order_by_key(|log| (log.server, log.entries[0].time));
        let server = |logs: &mut [ServerLog]| {
            let log = ServerLog { entries: joined(logs, problems), ran_jobs: Vec::new(), ..logs[0] };
            (log.server, Server::new(log, names))
        };
        Logs { names, servers: logs.chunk_by_mut(|a, b| a.server == b.server).map(server).collect() }
    }

    pub fn tasks_left(&self) -> impl Iterator<Item = TaskId> {
        self.servers.iter().flat_map(|(&name, server)| server.lines.keys().map(move |&path| (path, name)))
    }

    pub fn take(&mut self, task @ (path, server): TaskId) -> Vec<Draft> {
        let drafts = self.drafts(task);
        if let Some(server) = self.servers.get_mut(&server) {
            server.lines.remove(&path);
        }
        drafts
    }

    #[inline(never)]
    pub fn drafts(&self, (path, server): TaskId) -> Vec<Draft> {
        let Some(Server { log, commands, lines }) = self.servers.get(&server) else { return Vec::new() };
        let Some(own) = lines.get(&path) else { return Vec::new() };
        // The entries lie far apart in memory. A loop that only copies them lets the processor fetch many at once.
        let own = Vec::from_iter(own.iter().map(|&line| (line, log.entries[line as usize])));
        let completions = own.iter().filter(|(_, entry)| entry.kind == EntryKind::Complete).count();
        let mut follower = Follower::new(log, commands.for_task(path, self.names), completions + 1);
        own.iter().for_each(|(line, entry)| follower.follow(*line, entry));
        follower.finish()
    }
}

impl Server {
    fn new(log: ServerLog, names: &Names) -> Server {
        let mut commands = Commands::default();
        let mut by_path = vec![Vec::new(); names.all().len()];
        for (line, entry) in (0..).zip(&log.entries) {
            if entry.kind.applies_below() {
                commands.add(line, entry, names);
            } else {
                by_path[entry.path.index()].push(line);
            }
        }
        let lines = names.all().zip(by_path).filter(|(_, lines)| !lines.is_empty()).collect();
        Server { log, commands, lines }
    }
}

/// Joins one server's logs in order of time. A line that two of them hold is kept once.
fn joined(logs: &mut [ServerLog], problems: &mut Problems) -> Vec<Entry> {
    if let [only] = logs
        && only.entries.is_sorted_by_key(|entry| entry.time)
    {
        return std::mem::take(&mut only.entries);
    }
    let mut entries = Vec::new();
    for log in logs {
        let mut sort_time = Time::ZERO;
        for entry in std::mem::take(&mut log.entries) {
            // A clock that is set back a little does not change the order of the lines.
            sort_time = if sort_time - entry.time > CLOCK_SKEW { entry.time } else { sort_time.max(entry.time) };
            entries.push((sort_time, entry));
        }
    }
    entries.order_by_number(|(sort_time, _)| sort_time.nanos());
    let count = entries.len();
    let mut second = Time::ZERO;
    let mut seen_in_second = HashSet::default();
    entries.retain(|&(sort_time, entry)| {
        if std::mem::replace(&mut second, sort_time) != sort_time {
            seen_in_second = HashSet::default();
        }
        seen_in_second.insert(Entry { follows_job_request: false, ..entry })
    });
    problems.count(ProblemKind::Repeated, count - entries.len());
    entries.into_iter().map(|(_, entry)| entry).collect()
}
