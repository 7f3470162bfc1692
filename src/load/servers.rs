//! Decides which server a log is of, where it names none or the messages call that server otherwise.

use std::collections::{BTreeMap, BTreeSet};

use super::pair::CLOCK_SKEW;
use crate::model::server_log::{Entry, EntryKind, ServerLog};
use crate::model::{EventKind, Name, Paths, ProblemKind, Problems, Span, Time, Window};
use crate::support::sorting::{Sorting, set_of};

/// How many of a log's lines are looked for in the messages, or in another log.
const SAMPLED_LINES: usize = 200;
/// Every zone's offset from UTC is a multiple of this.
const ZONE_STEP: Span = Span::seconds(900);
const MAX_ZONE_OFFSET: Span = Span::seconds(14 * 3_600);
/// So many completions must be off by the same offset before a log is said to be in another zone. Fewer could be chance.
const MIN_VOTES_FOR_ZONE: usize = 3;

pub fn name_logs(logs: &mut [ServerLog], paths: &Paths, problems: &mut Problems) {
    if logs.is_empty() {
        return;
    }
    let messages = Completions::in_messages(paths);
    let agreements = Vec::from_iter(logs.iter().map(|log| messages.agreement_with(log)));
    let in_another_zone = agreements.iter().filter(|&agreement| *agreement == Agreement::InAnotherZone);
    problems.count(ProblemKind::OtherZone, in_another_zone.count());
    take_names_from_messages(logs, &agreements, &messages.servers);
    name_rotated_logs(logs, &agreements, messages.servers);
}

/// Gives a log, and others of its name, the name of the server whose messages agree with it.
fn take_names_from_messages(logs: &mut [ServerLog], agreements: &[Agreement], servers: &BTreeSet<Name>) {
    let mut aliases = BTreeMap::new();
    for (log, agreement) in logs.iter_mut().zip(agreements) {
        if let Agreement::With(server) = *agreement
            && !servers.contains(&log.server)
        {
            aliases.insert(log.server, server);
            log.server = server;
        }
    }
    aliases.remove(&Name::EMPTY);
    for log in logs {
        log.server = aliases.get(&log.server).copied().unwrap_or(log.server);
    }
}

/// A rotated log does not name its server again. If there is only one server that it can be of, it gets that name.
fn name_rotated_logs(logs: &mut [ServerLog], agreements: &[Agreement], servers_of_messages: BTreeSet<Name>) {
    let named = Vec::from_iter(logs.iter().filter(|log| log.server != Name::EMPTY));
    let servers = if named.is_empty() { servers_of_messages } else { set_of(named.iter().map(|log| log.server)) };
    let Some(&only) = servers.first().filter(|_| servers.len() == 1) else { return };
    let fits = |(log, agreement): (&ServerLog, &Agreement)| {
        let is_contradicted = named.is_empty() && *agreement == Agreement::None;
        log.server == Name::EMPTY && !is_contradicted && named.iter().all(|other| can_be_one_server(log, other))
    };
    let fitting = Vec::from_iter(logs.iter().zip(agreements).map(fits));
    logs.iter_mut().zip(fitting).filter(|(_, fits)| *fits).for_each(|(log, _)| log.server = only);
}

/// Two logs can be of one server if they cover different times, or else share a line.
fn can_be_one_server(log: &ServerLog, other: &ServerLog) -> bool {
    let first_time = |log: &ServerLog| log.entries[0].time;
    let last_time = |log: &ServerLog| log.entries[log.entries.len() - 1].time;
    let overlap = first_time(log).max(first_time(other))..last_time(log).min(last_time(other));
    let lines = |log: &ServerLog| {
        let in_overlap = log.entries.iter().filter(|entry| overlap.contains(&entry.time));
        set_of(in_overlap.take(SAMPLED_LINES).map(|entry| (entry.time, entry.path)))
    };
    overlap.end - overlap.start <= CLOCK_SKEW || !lines(log).is_disjoint(&lines(other))
}

/// How a log compares with the messages.
#[derive(PartialEq)]
enum Agreement {
    /// The messages know nothing of its tasks at its times.
    Unknown,
    /// This server's messages have most of the same completions.
    With(Name),
    /// They have the same completions, all moved by one zone's offset.
    InAnotherZone,
    /// They have its tasks at other times.
    None,
}

/// When the messages say that tasks completed.
struct Completions {
    /// The task, time and server of each, in that order.
    all: Vec<(Name, Time, Name)>,
    covered: Option<Window>,
    /// Every server that sent any message.
    servers: BTreeSet<Name>,
}

/// For each server, how many of a log's sampled completions its messages have.
#[derive(Default)]
struct Votes {
    /// Those of which it has the task within a zone's offset.
    near: BTreeMap<Name, usize>,
    /// Those that it has a whole number of zone steps later.
    by_steps: BTreeMap<(Name, i64), usize>,
}

impl Votes {
    /// The server with the most votes at a fitting offset, if those are a majority of its own, and their number.
    fn winner(&self, offset_fits: fn(i64) -> bool) -> Option<(Name, usize)> {
        let votes = self.by_steps.iter().filter(|&(&(_, steps), _)| offset_fits(steps));
        let majorities = votes.map(|(&(server, _), &count)| (server, count));
        majorities.filter(|(server, count)| 2 * count > self.near[server]).max_by_key(|&(_, count)| count)
    }
}

impl Completions {
    fn in_messages(paths: &Paths) -> Completions {
        let mut servers = BTreeSet::new();
        let mut all = Vec::new();
        for events in paths.all.iter().map(|path| paths.events(path)) {
            servers.extend(events.chunk_by(|a, b| a.server == b.server).map(|events| events[0].server));
            let completions = events.iter().filter(|event| event.kind == EventKind::Complete);
            all.extend(completions.map(|event| (event.task, event.time, event.server)));
        }
        all.order();
        let covered = all.iter().map(|&(_, time, _)| Window::new(time, time)).reduce(Window::union);
        Completions { all, covered, servers }
    }

    fn agreement_with(&self, log: &ServerLog) -> Agreement {
        let Some(covered) = self.covered else { return Agreement::Unknown };
        let votes = self.votes_on(log, covered.widened(CLOCK_SKEW));
        if let Some((server, _)) = votes.winner(|steps| steps == 0) {
            return Agreement::With(server);
        }
        match self.votes_on(log, covered.widened(MAX_ZONE_OFFSET)).winner(|steps| steps != 0) {
            Some((_, MIN_VOTES_FOR_ZONE..)) => Agreement::InAnotherZone,
            _ if votes.near.is_empty() => Agreement::Unknown,
            _ => Agreement::None,
        }
    }

    /// Looks for a sample of the log's completions in this window.
    fn votes_on(&self, log: &ServerLog, window: Window) -> Votes {
        let is_in_window = |entry: &&Entry| (window.from..=window.to).contains(&entry.time);
        let logged = log.entries.iter().filter(|entry| entry.kind == EntryKind::Complete).filter(is_in_window);
        let mut votes = Votes::default();
        for entry in logged.clone().step_by(logged.count() / SAMPLED_LINES + 1) {
            let near = self.near(entry.path, entry.time);
            for server in set_of(near.iter().map(|&(.., server)| server)) {
                *votes.near.entry(server).or_default() += 1;
            }
            let offsets = near.iter().filter_map(|&(_, time, server)| Some((server, zone_steps(time - entry.time)?)));
            for offset in set_of(offsets) {
                *votes.by_steps.entry(offset).or_default() += 1;
            }
        }
        votes
    }

    /// The task's completions within the widest zone's offset of a time.
    fn near(&self, task: Name, time: Time) -> &[(Name, Time, Name)] {
        let first = self.all.partition_point(|&(other, at, _)| (other, at) < (task, time - MAX_ZONE_OFFSET));
        let end = self.all.partition_point(|&(other, at, _)| (other, at) <= (task, time + MAX_ZONE_OFFSET));
        &self.all[first..end]
    }
}

/// How many zone steps a gap is, if it is a whole number of them.
fn zone_steps(gap: Span) -> Option<i64> {
    let steps = (gap.secs_f64() / ZONE_STEP.secs_f64()).round();
    ((gap - ZONE_STEP.scaled(steps)).abs() <= CLOCK_SKEW).then_some(steps as i64)
}
