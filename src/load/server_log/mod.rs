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

/// A place among a server's entries.
type Line = u32;

/// Tasks are drafted only when asked for, since a draft takes several times the room of its lines.
pub struct Logs<'a> {
    names: &'a Names,
    servers: HashMap<Name, Server>,
}

struct Server {
    log: ServerLog,
    commands: Commands,
    /// Of the tasks that are not yet taken.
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
        self.servers.get_mut(&server).and_then(|server| server.lines.remove(&path));
        drafts
    }

    #[inline(never)]
    pub fn drafts(&self, (path, server): TaskId) -> Vec<Draft> {
        let Some(Server { log, commands, lines }) = self.servers.get(&server) else { return Vec::new() };
        let Some(own) = lines.get(&path) else { return Vec::new() };
        // They lie far apart, and a processor fetches many at once only if it has nothing else to do.
        let own = Vec::from_iter(own.iter().map(|&line| (line, log.entries[line as usize])));
        let completions = own.iter().filter(|(_, entry)| entry.kind == EntryKind::Complete).count();
        let mut follower = Follower::new(log, commands.for_task(path, self.names), completions + 1);
        own.iter().for_each(|(line, entry)| follower.follow(*line, entry));
        follower.finish()
    }
}

impl Server {
    fn new(log: ServerLog, names: &Names) -> Server {
        let (mut commands, mut by_path) = (Commands::default(), vec![Vec::new(); names.all().len()]);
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

/// One server's logs as one, in which what they share stands once.
fn joined(logs: &mut [ServerLog], problems: &mut Problems) -> Vec<Entry> {
    if let [only] = logs
        && only.entries.is_sorted_by_key(|entry| entry.time)
    {
        return std::mem::take(&mut only.entries);
    }
    let mut entries = Vec::new();
    for log in logs {
        let mut place = Time::ZERO;
        for entry in std::mem::take(&mut log.entries) {
            // A clock that is set back a little does not change the order of the lines.
            place = if place - entry.time > CLOCK_SKEW { entry.time } else { place.max(entry.time) };
            entries.push((place, entry));
        }
    }
    entries.order_by_number(|(place, _)| place.nanos());
    let (count, mut second, mut seen) = (entries.len(), Time::ZERO, HashSet::default());
    entries.retain(|&(place, entry)| {
        if std::mem::replace(&mut second, place) != place {
            seen = HashSet::default();
        }
        seen.insert(Entry { follows_job_request: false, ..entry })
    });
    problems.count(ProblemKind::Repeated, count - entries.len());
    entries.into_iter().map(|(_, entry)| entry).collect()
}
