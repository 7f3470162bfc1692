//! Refuses a scenario that cannot be run, and names the field.

use std::ops::RangeInclusive;

use super::ScenarioError;
use crate::model::Time;
use crate::model::scenario::{Scenario, ServerSpec, Stream};
use crate::model::standard::Content;
use crate::support::limits;
use crate::words;

/// A year, in seconds and in milliseconds.
const SECONDS: RangeInclusive<f64> = 0.0..=31_622_400.0;
const MILLIS: RangeInclusive<f64> = 0.0..=31_622_400_000.0;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;

type Checked = Result<(), ScenarioError>;

fn ensure(holds: bool, field: &str, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(ScenarioError { field: field.to_owned(), cause: cause() }) }
}

fn within(field: &str, value: f64, range: RangeInclusive<f64>) -> Checked {
    ensure(range.contains(&value), field, || {
        let [value, least, most] = [value, *range.start(), *range.end()].map(words::amount);
        format!("is {value}, and must be from {least} to {most}")
    })
}

fn each<T>(list: &str, rows: &[T], most: usize, check: impl Fn(usize, &T) -> Checked) -> Checked {
    ensure(rows.len() <= most, list, || format!("has more entries than the limit of {}", words::count(most)))?;
    rows.iter().enumerate().try_for_each(|(nth, row)| {
        check(nth, row).map_err(|fault| ScenarioError { field: format!("{list}[{nth}].{}", fault.field), ..fault })
    })
}

impl Scenario {
    pub(crate) fn check(&self) -> Checked {
        let settings = &self.settings;
        within("settings.longest_dwell_ms", settings.longest_dwell_ms, MILLIS)?;
        within("settings.longest_response_ms", settings.longest_response_ms, MILLIS)?;
        within("settings.most_reassignments", settings.most_reassignments.into(), 0.0..=20.0)?;
        within("settings.silence_ms", settings.silence_ms, MILLIS)?;
        within("settings.tolerance", settings.tolerance, SHARE)?;
        ensure(!self.servers.is_empty(), "servers", || "must have at least one".to_owned())?;
        each("servers", &self.servers, limits::SCENARIO_ROWS, |nth, server| self.check_server(nth, server))?;
        each("downtimes", &self.downtimes, limits::SCENARIO_ROWS, |_, downtime| {
            let is_known = self.servers.iter().any(|server| server.is_called(&downtime.server));
            ensure(is_known, "server", || format!("is “{}”, and no server has that address", downtime.server))?;
            within("from_s", downtime.from_s, SECONDS)?;
            downtime.to_s.map_or(Ok(()), |to| within("to_s", to, downtime.from_s..=*SECONDS.end()))
        })?;
        if self.replay { Ok(()) } else { self.check_work() }
    }

    fn check_server(&self, nth: usize, server: &ServerSpec) -> Checked {
        ensure(!server.address.trim().is_empty(), "address", || "is missing".to_owned())?;
        let is_first =
            self.servers[..nth].iter().all(|other| (&other.address, other.port) != (&server.address, server.port));
        ensure(is_first, "address", || {
            format!("is “{}”, as an earlier server’s is, with the same port", server.address)
        })?;
        within("cores", server.cores.into(), 1.0..=100_000.0)?;
        within("memory_gb", server.memory_gb, 0.001..=1e6)?;
        within("latency_ms", server.latency_ms, MILLIS)?;
        within("refusal_rate", server.refusal_rate, SHARE)?;
        within("registers_at_s", server.registers_at_s, SECONDS)?;
        server
            .deregisters_at_s
            .map_or(Ok(()), |at| within("deregisters_at_s", at, server.registers_at_s..=*SECONDS.end()))
    }

    fn check_work(&self) -> Checked {
        let is_time = |text: &String| Time::from_rfc3339(text).is_some();
        ensure(self.start.iter().all(is_time), "start", || "must be a time such as 2026-03-17T08:00:00Z".to_owned())?;
        within("duration_s", self.duration_s, 0.001..=*SECONDS.end())?;
        within("peak.from_s", self.peak.from_s, SECONDS)?;
        within("peak.to_s", self.peak.to_s, self.peak.from_s..=*SECONDS.end())?;
        within("peak.factor", self.peak.factor, 0.001..=1_000.0)?;
        ensure(!self.work.is_empty(), "work", || "must have at least one entry, unless replay is true".to_owned())?;
        each("work", &self.work, limits::SCENARIO_ROWS, |_, stream| self.check_stream(stream))?;
        let tasks =
            self.work.iter().map(|stream| stream.per_second).sum::<f64>() * self.peak.stretched(self.duration_s);
        ensure(tasks <= limits::SIMULATED as f64, "duration_s", || {
            format!(
                "gives about {} tasks at these rates, and the limit is {}",
                words::amount(tasks),
                words::count(limits::SIMULATED)
            )
        })
    }

    fn check_stream(&self, stream: &Stream) -> Checked {
        ensure(!stream.content.trim().is_empty(), "content", || "is missing".to_owned())?;
        let has_class = stream.class.is_some() || Content::named(&stream.content).is_some();
        ensure(has_class, "class", || {
            format!("is needed, since the standard does not name the content “{}”", stream.content)
        })?;
        within("priority", stream.priority.unwrap_or(1).into(), 1.0..=5.0)?;
        within("per_second", stream.per_second, 1e-6..=1e6)?;
        within("run_ms", stream.run_ms, 0.001..=*MILLIS.end())?;
        within("memory_mb", stream.memory_mb, 0.0..=1e9)?;
        within("failure_rate", stream.failure_rate, SHARE)?;
        let mut able = self.servers.iter().filter(|server| server.can_run(&stream.content)).peekable();
        ensure(able.peek().is_some(), "content", || format!("is “{}”, which no server can run", stream.content))?;
        ensure(!stream.gpu || able.any(|server| server.gpus > 0), "gpu", || {
            "is true, and no server that can run it has a GPU".to_owned()
        })
    }
}
