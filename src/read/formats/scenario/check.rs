//! Refuses a scenario that cannot be run, and names the field.

use std::ops::RangeInclusive;

use super::error::ScenarioError;
use crate::model::scenario::{Downtime, Scenario, ServerSpec, Stream};
use crate::model::standard::Content;
use crate::model::{Phrase, Time};
use crate::support::limits;
use crate::words::{self, phrase};

/// No time in a scenario is longer than a leap year.
const YEAR_SECONDS: f64 = 31_622_400.0;
const YEAR_MILLIS: f64 = 1_000.0 * YEAR_SECONDS;
/// The least that a figure may be if it must be above 0.
const TINY: f64 = 0.001;

const SECONDS: RangeInclusive<f64> = 0.0..=YEAR_SECONDS;
const MILLIS: RangeInclusive<f64> = 0.0..=YEAR_MILLIS;
const FRACTION: RangeInclusive<f64> = 0.0..=1.0;

type Checked = Result<(), ScenarioError>;

fn ensure(holds: bool, field: &str, cause: impl FnOnce() -> Phrase) -> Checked {
    if holds { Ok(()) } else { Err(ScenarioError::new(field, cause())) }
}

fn within(field: &str, value: f64, range: RangeInclusive<f64>) -> Checked {
    ensure(range.contains(&value), field, || {
        let [value, least, most] = [value, *range.start(), *range.end()].map(words::amount);
        phrase!(read_scenario_out_of_range, value, least, most)
    })
}

/// Checks each entry of a list, and puts the entry's place before the field that an error names.
fn each<T>(list: &str, entries: &[T], check: impl Fn(usize, &T) -> Checked) -> Checked {
    let limit = limits::SCENARIO_ROWS;
    ensure(entries.len() <= limit, list, || phrase!(read_scenario_too_many_entries, limit))?;
    for (index, entry) in entries.iter().enumerate() {
        check(index, entry)
            .map_err(|error| ScenarioError::new(&format!("{list}[{index}].{}", error.field), error.cause))?;
    }
    Ok(())
}

impl Scenario {
    pub(crate) fn check(&self) -> Checked {
        self.check_settings()?;
        ensure(!self.servers.is_empty(), "servers", || phrase!(read_scenario_no_servers))?;
        each("servers", &self.servers, |index, server| check_server(server, &self.servers[..index]))?;
        each("downtimes", &self.downtimes, |_, downtime| self.check_downtime(downtime))?;
        // A replay takes its work from a dispatch table.
        if self.replay { Ok(()) } else { self.check_work() }
    }

    fn check_settings(&self) -> Checked {
        let settings = &self.settings;
        within("settings.longest_dwell_ms", settings.longest_dwell_ms, MILLIS)?;
        within("settings.longest_response_ms", settings.longest_response_ms, MILLIS)?;
        within("settings.most_reassignments", settings.most_reassignments.into(), 0.0..=20.0)?;
        within("settings.silence_ms", settings.silence_ms, MILLIS)?;
        within("settings.tolerance", settings.tolerance, FRACTION)
    }

    fn check_downtime(&self, downtime: &Downtime) -> Checked {
        let is_known = self.servers.iter().any(|server| server.is_called(&downtime.server));
        ensure(is_known, "server", || phrase!(read_scenario_unknown_server, address = downtime.server))?;
        within("from_s", downtime.from_s, SECONDS)?;
        downtime.to_s.map_or(Ok(()), |to| within("to_s", to, downtime.from_s..=YEAR_SECONDS))
    }

    fn check_work(&self) -> Checked {
        let is_valid_start = self.start.as_ref().is_none_or(|start| Time::from_rfc3339(start).is_some());
        ensure(is_valid_start, "start", || phrase!(read_scenario_bad_start))?;
        within("duration_s", self.duration_s, TINY..=YEAR_SECONDS)?;
        within("peak.from_s", self.peak.from_s, SECONDS)?;
        within("peak.to_s", self.peak.to_s, self.peak.from_s..=YEAR_SECONDS)?;
        within("peak.factor", self.peak.factor, TINY..=1_000.0)?;
        ensure(!self.work.is_empty(), "work", || phrase!(read_scenario_no_work))?;
        each("work", &self.work, |_, stream| self.check_stream(stream))?;

        let tasks_per_second: f64 = self.work.iter().map(|stream| stream.per_second).sum();
        let tasks = tasks_per_second * self.peak.stretched(self.duration_s);
        ensure(tasks <= limits::SIMULATED as f64, "duration_s", || {
            phrase!(read_scenario_too_many_tasks, tasks = words::amount(tasks), limit = limits::SIMULATED)
        })
    }

    fn check_stream(&self, stream: &Stream) -> Checked {
        let content = &stream.content;
        ensure(!content.trim().is_empty(), "content", || phrase!(read_scenario_missing))?;
        let has_class = stream.class.is_some() || Content::named(content).is_some();
        ensure(has_class, "class", || phrase!(read_scenario_needs_class, content))?;
        within("priority", stream.priority.unwrap_or(1).into(), 1.0..=5.0)?;
        within("per_second", stream.per_second, 1e-6..=1e6)?;
        within("run_ms", stream.run_ms, TINY..=YEAR_MILLIS)?;
        within("memory_mb", stream.memory_mb, 0.0..=1e9)?;
        within("failure_rate", stream.failure_rate, FRACTION)?;

        let able_servers = || self.servers.iter().filter(|server| server.can_run(content));
        ensure(able_servers().next().is_some(), "content", || phrase!(read_scenario_no_able_server, content))?;
        ensure(!stream.gpu || able_servers().any(|server| server.gpus > 0), "gpu", || phrase!(read_scenario_no_gpu))
    }
}

fn check_server(server: &ServerSpec, earlier_servers: &[ServerSpec]) -> Checked {
    ensure(!server.address.trim().is_empty(), "address", || phrase!(read_scenario_missing))?;
    let is_repeat = earlier_servers.iter().any(|other| other.address == server.address && other.port == server.port);
    ensure(!is_repeat, "address", || phrase!(read_scenario_repeated_server, address = server.address))?;
    within("cores", server.cores.into(), 1.0..=100_000.0)?;
    within("memory_gb", server.memory_gb, TINY..=1e6)?;
    within("latency_ms", server.latency_ms, MILLIS)?;
    within("refusal_rate", server.refusal_rate, FRACTION)?;
    within("registers_at_s", server.registers_at_s, SECONDS)?;
    let after_registering = server.registers_at_s..=YEAR_SECONDS;
    server.deregisters_at_s.map_or(Ok(()), |time| within("deregisters_at_s", time, after_registering))
}
