//! Each server's state over time, and the warnings and alarms.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Selection;
use crate::model::standard::{DispatchStatus, ServerState};
use crate::model::{DEFAULT_THRESHOLDS, GAUGES, Name, ServerSample, Time, Window};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;
use crate::words;

const COLUMNS: usize = 240;
const MAX_ROWS: usize = 40;

/// In the order of how much it needs a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Condition {
    Enabled,
    Maintenance,
    Warning,
    Alarm,
    Disabled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    Notice,
    Warning,
    Alarm,
}

impl Level {
    pub fn name(self) -> &'static str {
        ["notice", "warning", "alarm"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alarm {
    pub time: Time,
    pub level: Level,
    /// A gauge, `disabled`, `enabled` or `assign-failed`.
    pub kind: String,
    pub server: String,
    pub task: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub window: Window,
    /// How many servers have samples.
    pub servers: usize,
    /// The most troubled of them, each with its worst condition in each equal part of the window.
    pub rows: Vec<(String, Vec<Option<Condition>>)>,
    /// How many there are of each level.
    pub counts: [usize; 3],
    /// The gravest, in order of time.
    pub alarms: Vec<Alarm>,
}

impl Health {
    pub fn sentence(&self) -> String {
        let [notices, warnings, alarms] = self.counts;
        let counts = format!(
            "{}, {} and {}.",
            words::counted(alarms, "alarm"),
            words::counted(warnings, "warning"),
            words::counted(notices, "notice")
        );
        match (self.servers, alarms) {
            (0, 0) => "No assignment failed. There are no samples of the servers.".to_owned(),
            (0, _) => format!(
                "{} for failed assignments. There are no samples of the servers.",
                words::counted(alarms, "alarm")
            ),
            _ => counts,
        }
    }
}

/// One server, as its samples go by.
struct Watch {
    state: ServerState,
    levels: [Option<Level>; GAUGES.len()],
    /// Each condition, from when it began.
    conditions: Vec<(Time, Option<Condition>)>,
}

impl Selection<'_> {
    pub(super) fn health(&self) -> Health {
        let (mut watches, mut alarms) = (HashMap::<Name, Watch>::default(), self.failed_assignments());
        for sample in &self.samples {
            let fresh = || Watch { state: ServerState::Enabled, levels: [None; 4], conditions: Vec::new() };
            self.follow(watches.entry(sample.server).or_insert_with(fresh), sample, &mut alarms);
        }
        let window =
            self.samples.iter().map(|sample| Window::new(sample.time, sample.time)).fold(self.window, Window::union);

        let mut watched: Vec<(&str, &Watch)> =
            watches.iter().map(|(&server, watch)| (self.names.get(server), watch)).collect();
        let worst = |watch: &Watch| watch.conditions.iter().map(|&(_, condition)| condition).max();
        watched.order_by_cached_key(|&(name, watch)| (std::cmp::Reverse(worst(watch)), name));
        watched.truncate(MAX_ROWS);
        watched.order_by(|a, b| in_counting_order(a.0, b.0));

        let counts = [Level::Notice, Level::Warning, Level::Alarm]
            .map(|level| alarms.iter().filter(|alarm| alarm.level == level).count());
        // One outage must not be lost among the thousand tasks that it cost.
        alarms.order_by_key(|alarm| {
            (alarm.kind == DispatchStatus::AssignFailed.name(), std::cmp::Reverse(alarm.level), alarm.time)
        });
        alarms.truncate(self.most_listed);
        alarms.order_by_key(|alarm| alarm.time);
        let rows = watched.iter().map(|(name, watch)| (words::resource(name), columns(&watch.conditions, window)));
        Health { window, servers: watches.len(), rows: rows.collect(), counts, alarms }
    }

    fn failed_assignments(&self) -> Vec<Alarm> {
        let failed = self.tasks.iter().filter(|task| task.status == DispatchStatus::AssignFailed);
        let alarms = failed.map(|task| {
            let told = if task.source == Name::EMPTY {
                String::new()
            } else {
                format!(" Its source is {}.", self.names.get(task.source))
            };
            let why = if task.assigned.is_some() { "could not be assigned" } else { "found no server" };
            Alarm {
                time: task.last_time(),
                level: Level::Alarm,
                kind: task.status.name().to_owned(),
                server: self.names.get(task.server).to_owned(),
                task: task.id.text(self.names).into_owned(),
                text: format!("A task of {} {why}.{told}", self.content(task)),
            }
        });
        alarms.collect()
    }

    /// An alarm is raised when a level rises, and not again while it holds.
    fn follow(&self, watch: &mut Watch, sample: &ServerSample, alarms: &mut Vec<Alarm>) {
        let server = self.names.get(sample.server);
        let mut raise = |level, kind: &str, text: String| {
            alarms.push(Alarm {
                time: sample.time,
                level,
                kind: kind.to_owned(),
                server: server.to_owned(),
                task: String::new(),
                text,
            })
        };
        let state = sample.state.unwrap_or(watch.state);
        match (std::mem::replace(&mut watch.state, state), state) {
            (before, _) if before == state => {}
            (_, ServerState::Disabled) => {
                raise(Level::Alarm, state.name(), "It stopped answering, and is disabled.".to_owned());
                watch.levels = [None; 4];
            }
            (ServerState::Disabled, ServerState::Enabled) => {
                raise(Level::Notice, state.name(), "It answers again, and is enabled.".to_owned())
            }
            _ => {}
        }
        let thresholds = self.servers.get(&sample.server).map_or(DEFAULT_THRESHOLDS, |server| server.thresholds);
        for (gauge, (title, unit)) in
            [("CPU load", "%"), ("GPU load", "%"), ("Memory use", "%"), ("Network traffic", " Mbit/s")]
                .iter()
                .enumerate()
        {
            let Some((value, threshold)) = sample.gauges[gauge].zip(thresholds[gauge]) else { continue };
            let reaches = |share: f64| value >= share * threshold * (1.0 - 1e-12);
            let level = if reaches(1.0) { Some(Level::Alarm) } else { reaches(0.9).then_some(Level::Warning) };
            if let Some(level) = level.filter(|_| level > watch.levels[gauge]) {
                let [value, threshold] = [value, threshold].map(words::amount);
                raise(
                    level,
                    GAUGES[gauge],
                    format!("{title} is {value}{unit}, against a threshold of {threshold}{unit}."),
                );
            }
            watch.levels[gauge] = level;
        }
        let condition = match (state, watch.levels.into_iter().max().flatten()) {
            (ServerState::Deregistered, _) => None,
            (ServerState::Disabled, _) => Some(Condition::Disabled),
            (ServerState::Maintenance, _) => Some(Condition::Maintenance),
            (_, Some(Level::Alarm)) => Some(Condition::Alarm),
            (_, Some(_)) => Some(Condition::Warning),
            (_, None) => Some(Condition::Enabled),
        };
        if watch.conditions.last().is_none_or(|&(_, last)| last != condition) {
            watch.conditions.push((sample.time, condition));
        }
    }
}

fn columns(conditions: &[(Time, Option<Condition>)], window: Window) -> Vec<Option<Condition>> {
    let (mut columns, place) = (vec![None; COLUMNS], |time| window.share_of(time) * COLUMNS as f64);
    for (nth, &(from, condition)) in conditions.iter().enumerate() {
        let first = (place(from) as usize).min(COLUMNS - 1);
        let end = conditions.get(nth + 1).map_or(COLUMNS, |&(to, _)| place(to).ceil() as usize);
        columns[first..end.clamp(first + 1, COLUMNS)].iter_mut().for_each(|worst| *worst = condition.max(*worst));
    }
    columns
}
