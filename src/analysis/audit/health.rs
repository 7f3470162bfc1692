//! Follows each server through its samples, for its condition over time and the alarms that it raises.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Alarm, AlarmCause, AlarmCounts, Level, Selection};
use crate::model::standard::{Gauge, ServerState};
use crate::model::{DEFAULT_THRESHOLDS, Gauges, Name, ServerSample, Time, Window};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

/// A server's history divides the window into this many equal columns.
const HISTORY_COLUMNS: usize = 240;
/// The most servers whose history is listed.
const MAX_HISTORIES: usize = 40;
/// A gauge raises a warning from this share of its threshold.
const WARNING_SHARE: f64 = 0.9;
/// A value that is exactly at a level must not fall short of it through a rounding error.
const ROUNDING_MARGIN: f64 = 1e-12;

/// A server's state and load taken together, from the least worrying to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ServerCondition {
    Enabled,
    Maintenance,
    Warning,
    Alarm,
    Disabled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// The period that covers both the tasks and the samples.
    pub window: Window,
    /// How many servers have samples.
    pub sampled_servers: usize,
    /// The histories of the most troubled of those servers, in order of name.
    pub histories: Vec<ServerHistory>,
    pub counts: AlarmCounts,
    /// The gravest alarms, in order of time.
    pub alarms: Vec<Alarm>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerHistory {
    pub server: String,
    /// Its worst condition in each equal part of the window, or `None` where it was not registered.
    pub conditions: Vec<Option<ServerCondition>>,
}

impl Selection<'_> {
    pub(super) fn health(&self) -> Health {
        let mut monitors = HashMap::<Name, Monitor>::default();
        let mut alarms = Vec::new();
        let mut window = self.window;
        for sample in &self.samples {
            let monitor = monitors.entry(sample.server).or_insert_with(|| self.monitor_for(sample.server));
            monitor.observe(sample, &mut alarms);
            window = window.union(Window::new(sample.time, sample.time));
        }

        let mut most_troubled = Vec::from_iter(monitors.values());
        most_troubled.order_by_cached_key(|monitor| (Reverse(monitor.worst_condition()), monitor.server));
        most_troubled.truncate(MAX_HISTORIES);
        most_troubled.order_by(|a, b| in_counting_order(a.server, b.server));
        Health {
            window,
            sampled_servers: monitors.len(),
            histories: most_troubled.iter().map(|monitor| monitor.history(window)).collect(),
            counts: self.count_alarms(&alarms),
            alarms: self.gravest_alarms(alarms),
        }
    }

    fn monitor_for(&self, server: Name) -> Monitor<'_> {
        Monitor {
            server: self.names.get(server),
            thresholds: self.servers.get(&server).map_or(DEFAULT_THRESHOLDS, |listed| listed.thresholds),
            state: ServerState::Enabled,
            levels: Default::default(),
            changes: Vec::new(),
        }
    }
}

/// What the samples so far say of one server.
struct Monitor<'a> {
    server: &'a str,
    thresholds: Gauges,
    state: ServerState,
    /// The level that each gauge is at, or `None` if it is well below its threshold.
    levels: [Option<Level>; Gauge::ALL.len()],
    changes: Vec<ConditionChange>,
}

struct ConditionChange {
    time: Time,
    condition: Option<ServerCondition>,
}

impl Monitor<'_> {
    fn observe(&mut self, sample: &ServerSample, alarms: &mut Vec<Alarm>) {
        if let Some(state) = sample.state {
            alarms.extend(self.update_state(state, sample.time));
        }
        for (&gauge, value) in Gauge::ALL.iter().zip(sample.gauges) {
            if let Some(value) = value {
                alarms.extend(self.update_gauge(gauge, value, sample.time));
            }
        }
        let condition = self.condition();
        if self.changes.last().is_none_or(|last| last.condition != condition) {
            self.changes.push(ConditionChange { time: sample.time, condition });
        }
    }

    fn update_state(&mut self, state: ServerState, time: Time) -> Option<Alarm> {
        let was_disabled = self.state == ServerState::Disabled;
        self.state = state;
        match state {
            ServerState::Disabled if !was_disabled => {
                self.levels.fill(None);
                Some(self.alarm(time, Level::Alarm, AlarmCause::Disabled))
            }
            ServerState::Enabled if was_disabled => Some(self.alarm(time, Level::Notice, AlarmCause::EnabledAgain)),
            _ => None,
        }
    }

    /// A gauge raises an alarm when its level rises, and not again while that level holds.
    fn update_gauge(&mut self, gauge: Gauge, value: f64, time: Time) -> Option<Alarm> {
        let threshold = self.thresholds[gauge as usize]?;
        let level = level_of(value, threshold);
        let previous = std::mem::replace(&mut self.levels[gauge as usize], level);
        let risen_to = level.filter(|_| level > previous)?;
        Some(self.alarm(time, risen_to, AlarmCause::HighLoad { gauge, value, threshold }))
    }

    fn alarm(&self, time: Time, level: Level, cause: AlarmCause) -> Alarm {
        Alarm { time, level, server: self.server.to_owned(), cause }
    }

    fn condition(&self) -> Option<ServerCondition> {
        match self.state {
            ServerState::Deregistered => None,
            ServerState::Disabled => Some(ServerCondition::Disabled),
            ServerState::Maintenance => Some(ServerCondition::Maintenance),
            ServerState::Enabled => match self.levels.into_iter().flatten().max() {
                Some(Level::Alarm) => Some(ServerCondition::Alarm),
                Some(_) => Some(ServerCondition::Warning),
                None => Some(ServerCondition::Enabled),
            },
        }
    }

    fn worst_condition(&self) -> Option<ServerCondition> {
        self.changes.iter().filter_map(|change| change.condition).max()
    }

    /// Every condition covers at least one column, so that a short alarm still shows.
    fn history(&self, window: Window) -> ServerHistory {
        let position = |time: Time| window.share_of(time) * HISTORY_COLUMNS as f64;
        let mut conditions = vec![None; HISTORY_COLUMNS];
        for (index, change) in self.changes.iter().enumerate() {
            let first = (position(change.time) as usize).min(HISTORY_COLUMNS - 1);
            let end = self.changes.get(index + 1).map_or(HISTORY_COLUMNS, |next| position(next.time).ceil() as usize);
            for worst in &mut conditions[first..end.clamp(first + 1, HISTORY_COLUMNS)] {
                *worst = change.condition.max(*worst);
            }
        }
        ServerHistory { server: self.server.to_owned(), conditions }
    }
}

fn level_of(value: f64, threshold: f64) -> Option<Level> {
    let reaches = |level: f64| value >= level * (1.0 - ROUNDING_MARGIN);
    if reaches(threshold) {
        Some(Level::Alarm)
    } else if reaches(WARNING_SHARE * threshold) {
        Some(Level::Warning)
    } else {
        None
    }
}
