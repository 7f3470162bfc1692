//! Says which server a log is of, where it is nameless or the messages call it otherwise.

use std::collections::{BTreeMap, BTreeSet};

use super::pair::CLOCK_SKEW;
use crate::model::server_log::{EntryKind, ServerLog};
use crate::model::{EventKind, Name, Paths, ProblemKind, Problems, Span, Time, Window};
use crate::support::sorting::{Sorting, set_of};

/// This many of a log's ends are looked for among the messages.
const WITNESSES: usize = 200;
/// Every zone is a whole number of these from UTC, and no further than the widest.
const ZONE_STEP: Span = Span::seconds(900);
const WIDEST_ZONE: Span = Span::seconds(14 * 3_600);

pub fn name_logs(logs: &mut [ServerLog], paths: &Paths, problems: &mut Problems) {
    if logs.is_empty() {
        return;
    }
    let (mut of_messages, mut ends) = (BTreeSet::new(), Vec::new());
    for events in paths.all.iter().map(|path| paths.events(path)) {
        of_messages.extend(events.chunk_by(|a, b| a.server == b.server).map(|events| events[0].server));
        ends.extend(
            events.iter().filter(|event| event.kind == EventKind::Complete).map(|end| (end.task, end.time, end.server)),
        );
    }
    let (ends, mut aliases) = (Ends::of(ends), BTreeMap::new());
    let verdicts: Vec<Verdict> = logs.iter().map(|log| ends.verdict(log)).collect();
    for (log, verdict) in logs.iter_mut().zip(&verdicts) {
        match *verdict {
            Verdict::Agrees(server) if !of_messages.contains(&log.server) => {
                aliases.insert(std::mem::replace(&mut log.server, server), server);
            }
            Verdict::InAnotherZone => problems.count(ProblemKind::OtherZone, 1),
            _ => {}
        }
    }
    aliases.remove(&Name::EMPTY);
    for log in logs.iter_mut() {
        log.server = aliases.get(&log.server).copied().unwrap_or(log.server);
    }

    // A rotated log does not name its server again.
    let named = Vec::from_iter(logs.iter().filter(|log| log.server != Name::EMPTY));
    let servers = if named.is_empty() { of_messages } else { set_of(named.iter().map(|log| log.server)) };
    let Some(&only) = servers.first().filter(|_| servers.len() == 1) else { return };
    let fits = |(log, verdict): (&ServerLog, &Verdict)| {
        log.server == Name::EMPTY
            && !(named.is_empty() && *verdict == Verdict::Disagrees)
            && named.iter().all(|other| can_be_one_server(log, other))
    };
    let fitting: Vec<bool> = logs.iter().zip(&verdicts).map(fits).collect();
    logs.iter_mut().zip(fitting).filter(|(_, fits)| *fits).for_each(|(log, _)| log.server = only);
}

/// Whether they are of different times, or else share a line.
fn can_be_one_server(log: &ServerLog, other: &ServerLog) -> bool {
    let ends = |log: &ServerLog| (log.entries[0].time, log.entries[log.entries.len() - 1].time);
    let both = ends(log).0.max(ends(other).0)..ends(log).1.min(ends(other).1);
    let lines = |log: &ServerLog| {
        let shared = log.entries.iter().filter(|entry| both.contains(&entry.time));
        set_of(shared.take(WITNESSES).map(|entry| (entry.time, entry.path)))
    };
    both.end - both.start <= CLOCK_SKEW || !lines(log).is_disjoint(&lines(other))
}

/// What the messages say of a log.
#[derive(PartialEq)]
enum Verdict {
    Silent,
    Agrees(Name),
    InAnotherZone,
    Disagrees,
}

struct Ends {
    /// The task, time and server of each `complete`, in that order.
    all: Vec<(Name, Time, Name)>,
    covered: Option<Window>,
}

impl Ends {
    fn of(mut all: Vec<(Name, Time, Name)>) -> Ends {
        all.order();
        Ends { covered: all.iter().map(|&(_, time, _)| Window::new(time, time)).reduce(Window::union), all }
    }

    /// Each server's ends of a task near a time, with how many zone steps later they are, if that is whole.
    fn near(&self, task: Name, time: Time) -> BTreeSet<(Name, Option<i64>)> {
        let from = self.all.partition_point(|&(other, at, _)| (other, at) < (task, time - WIDEST_ZONE));
        let near = self.all[from..].iter().take_while(|&&(other, at, _)| (other, at) <= (task, time + WIDEST_ZONE));
        let steps = |gap: Span| {
            let steps = (gap.secs_f64() / ZONE_STEP.secs_f64()).round();
            ((gap - ZONE_STEP.scaled(steps)).abs() <= CLOCK_SKEW).then_some(steps as i64)
        };
        // Any end nearby shows that the server was asked.
        set_of(near.flat_map(|&(_, at, server)| [(server, None), (server, steps(at - time))]))
    }

    /// A server agrees if it ends most of the same tasks at the same times.
    fn verdict(&self, log: &ServerLog) -> Verdict {
        let Some(covered) = self.covered else { return Verdict::Silent };
        let votes_within = |margin: Span| {
            let is_covered = |time| covered.widened(margin).overlaps(Window::new(time, time));
            let logged = log.entries.iter().filter(|entry| entry.kind == EntryKind::Complete && is_covered(entry.time));
            let mut votes = BTreeMap::<(Name, Option<i64>), usize>::new();
            for entry in logged.clone().step_by(logged.count() / WITNESSES + 1) {
                self.near(entry.path, entry.time).into_iter().for_each(|vote| *votes.entry(vote).or_default() += 1);
            }
            votes
        };
        let winner = |votes: &BTreeMap<(Name, Option<i64>), usize>, fits: fn(i64) -> bool| {
            let majorities = votes
                .iter()
                .filter(|&(&(server, steps), count)| steps.is_some_and(fits) && 2 * count > votes[&(server, None)]);
            majorities.max_by_key(|&(_, count)| count).map(|(&(server, _), &count)| (server, count))
        };
        let votes = votes_within(CLOCK_SKEW);
        match (winner(&votes, |steps| steps == 0), winner(&votes_within(WIDEST_ZONE), |steps| steps != 0)) {
            (Some((server, _)), _) => Verdict::Agrees(server),
            // One or two could be chance.
            (None, Some((_, 3..))) => Verdict::InAnotherZone,
            _ if votes.is_empty() => Verdict::Silent,
            _ => Verdict::Disagrees,
        }
    }
}
