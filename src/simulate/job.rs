//! Runs a scenario through the dispatcher, and audits the result.

use serde::{Deserialize, Serialize};

use super::arrivals::{Arrivals, PeakPeriod};
use super::dispatcher::{self, DispatchLog};
use crate::analysis::audit::{Audit, AuditQuery, Statistics};
use crate::analysis::error::QueryError;
use crate::model::scenario::{Scenario, ServerSpec};
use crate::model::standard::Content;
use crate::model::{DEFAULT_THRESHOLDS, Names, Runs, Server, Span, Terminal, Time};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulationQuery {
    pub scenario: Scenario,
    /// The servers that go down at the peak, in addition to the scenario's own downtimes.
    pub down: Vec<String>,
    pub audit: AuditQuery,
}

/// Holds all that a simulation needs, so that it can run away from the loaded data.
#[derive(Serialize, Deserialize)]
pub struct Job {
    query: SimulationQuery,
    /// The loaded log's tasks, if the scenario replays them.
    replayed: Option<Result<Arrivals, QueryError>>,
}

impl Job {
    pub(crate) fn gather(runs: &Runs, query: &SimulationQuery) -> Job {
        Job { query: query.clone(), replayed: query.scenario.replay.then(|| Arrivals::replayed(runs)) }
    }

    /// The scenario with the query's outages added, and the tasks that arrive in it.
    pub(super) fn inputs(&self) -> Result<(Scenario, Arrivals), QueryError> {
        let mut scenario = self.query.scenario.clone();
        let arrivals = match &self.replayed {
            Some(replayed) => replayed.clone()?,
            None => Arrivals::generated(&scenario),
        };
        for server in &self.query.down {
            let peak = arrivals.peak();
            scenario.add_outage(server, peak.from_s, peak.to_s);
        }
        scenario.check().map_err(QueryError::new)?;
        Ok((scenario, arrivals))
    }

    pub(crate) fn run(&self) -> Result<Simulation, QueryError> {
        let (scenario, mut arrivals) = self.inputs()?;
        let terminal = tables(&scenario, &mut arrivals);
        Ok(Simulation { terminal, names: arrivals.names })
    }
}

/// It changes `arrivals` only by adding to their names.
fn tables(scenario: &Scenario, arrivals: &mut Arrivals) -> Terminal {
    let mut log = dispatcher::run(scenario, arrivals);
    truncate_to_millis(&mut log);
    let servers = scenario.servers.iter().map(|spec| server_row(spec, &mut arrivals.names)).collect();
    Terminal { tasks: log.tasks, servers, samples: log.samples }
}

/// A real dispatch table has whole milliseconds, and a simulated one should look the same.
fn truncate_to_millis(log: &mut DispatchLog) {
    let truncated = |time: Time| time - Span(time.nanos() % Span::MILLISECOND.0);
    for task in &mut log.tasks {
        task.received = truncated(task.received);
        task.assigned = task.assigned.map(truncated);
        task.responded = task.responded.map(truncated);
        task.ended = task.ended.map(truncated);
    }
    for sample in &mut log.samples {
        sample.time = truncated(sample.time);
    }
}

fn server_row(spec: &ServerSpec, names: &mut Names) -> Server {
    Server {
        name: names.intern(spec.name()),
        kind: spec.kind,
        cores: Some(spec.cores),
        contents: spec.contents.iter().map(|content| names.intern(Content::usual_name(content))).collect(),
        thresholds: DEFAULT_THRESHOLDS,
    }
}

/// The tables that a terminal would have written.
pub(crate) struct Simulation {
    pub terminal: Terminal,
    pub names: Names,
}

/// The audit of a simulation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Simulated {
    pub audit: Audit,
    pub peak: PeakPeriod,
    /// How the same tasks fare if no server goes down. It is `None` if none does anyway.
    pub without_downtimes: Option<Statistics>,
}

impl Simulated {
    pub(crate) fn of(job: &Job) -> Result<Simulated, QueryError> {
        let (mut scenario, mut arrivals) = job.inputs()?;
        let mut audit_of = |scenario: &Scenario| {
            let terminal = tables(scenario, &mut arrivals);
            Audit::of(&terminal, &arrivals.names, &job.query.audit)
        };
        let audit = audit_of(&scenario).ok_or_else(QueryError::no_simulated_task_passes)?;
        let has_downtimes = !std::mem::take(&mut scenario.downtimes).is_empty();
        let without_downtimes = has_downtimes.then(|| audit_of(&scenario)).flatten().map(|audit| audit.overall);
        Ok(Simulated { audit, peak: arrivals.peak(), without_downtimes })
    }
}
