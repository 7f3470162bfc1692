//! What would have happened: a dispatcher on other servers, and a pilot with another timeout.

mod arrivals;
mod dispatcher;
mod fewest;
pub mod form;
mod guess;
mod host;
mod timeouts;

use serde::{Deserialize, Serialize};

use crate::analysis::audit::{Audit, AuditQuery};
use crate::analysis::error::QueryError;
use crate::model::scenario::Scenario;
use crate::model::standard::Content;
use crate::model::{DEFAULT_THRESHOLDS, Name, Names, Runs, Server, Span, Terminal, Time};
use arrivals::Arrivals;
use dispatcher::Dispatcher;
pub use fewest::{Fewest, Step};
pub use guess::FirstScenario;
pub use timeouts::{PilotRules, Replayed, Timeouts, TimeoutsQuery};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulationQuery {
    pub scenario: Scenario,
    /// Servers that go down at the peak.
    pub down: Vec<String>,
    pub audit: AuditQuery,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    query: SimulationQuery,
    /// Set if the scenario asks for it.
    log: Option<Result<Arrivals, QueryError>>,
}

impl Job {
    pub(crate) fn gather(runs: &Runs, query: &SimulationQuery) -> Job {
        Job { query: query.clone(), log: query.scenario.replay.then(|| Arrivals::replayed(runs)) }
    }

    fn prepared(&self) -> Result<(Scenario, Arrivals), QueryError> {
        let mut scenario = self.query.scenario.clone();
        let arrivals = self.log.clone().unwrap_or_else(|| Ok(Arrivals::generated(&scenario)))?;
        self.query.down.iter().for_each(|server| scenario.add_outage(server, arrivals.peak()));
        scenario.check().map_err(|fault| QueryError(fault.to_string()))?;
        Ok((scenario, arrivals))
    }

    /// Its times are whole milliseconds, as a dispatch table's are.
    pub(crate) fn run(&self) -> Result<Simulation, QueryError> {
        let (scenario, mut arrivals) = self.prepared()?;
        let server_names = server_names(&scenario, &mut arrivals);
        let (mut tasks, mut samples) = Dispatcher::run(&scenario, &server_names, &arrivals);
        let cut = |time: Time| time - Span(time.nanos() % 1_000_000);
        for task in &mut tasks {
            [task.assigned, task.responded, task.ended] =
                [task.assigned, task.responded, task.ended].map(|time| time.map(cut));
            task.received = cut(task.received);
        }
        samples.iter_mut().for_each(|sample| sample.time = cut(sample.time));

        let (peak, mut names) = (arrivals.peak(), arrivals.names);
        let servers = scenario.servers.iter().zip(server_names).map(|(spec, name)| Server {
            name,
            kind: spec.kind,
            cores: Some(spec.cores),
            contents: spec.contents.iter().map(|content| names.intern(Content::usual_name(content))).collect(),
            thresholds: DEFAULT_THRESHOLDS,
        });
        Ok(Simulation { terminal: Terminal { tasks, servers: servers.collect(), samples }, names, peak })
    }
}

fn server_names(scenario: &Scenario, arrivals: &mut Arrivals) -> Vec<Name> {
    scenario.servers.iter().map(|server| arrivals.names.intern(server.name())).collect()
}

pub(crate) struct Simulation {
    pub terminal: Terminal,
    pub names: Names,
    peak: (f64, f64),
}

/// A simulation, as the audit sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Simulated {
    pub audit: Audit,
    /// When the most work arrives, in seconds from the start.
    pub peak: (f64, f64),
}

impl Simulated {
    pub(crate) fn of(job: &Job) -> Result<Simulated, QueryError> {
        let Simulation { terminal, names, peak } = job.run()?;
        let nothing = || QueryError("No task of this simulation passes the filters.".to_owned());
        Ok(Simulated { audit: Audit::of(&terminal, &names, &job.query.audit).ok_or_else(nothing)?, peak })
    }
}

/// Which result of a simulation to write. `docs/dispatch.md` describes the first three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SimulatedTable {
    /// The dispatch table.
    #[default]
    Tasks,
    /// The table of servers.
    Servers,
    /// Their states and loads over time.
    Samples,
    /// A row for each smaller pool that was tried.
    Fewest,
}

/// How to run the loaded scenario.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SimulateOptions {
    /// What to write.
    pub table: SimulatedTable,
    /// In place of the scenario's.
    pub seed: Option<u32>,
    /// The addresses of servers that go down while the most work arrives.
    pub down: Vec<String>,
}
