//! What would have happened: a dispatcher on other servers, a pilot with another timeout, and a queue on other cores.

mod arrivals;
mod dispatcher;
mod error;
mod fewest;
mod first_scenario;
mod job;
pub mod queue;
mod replay;
mod timeouts;

pub use arrivals::PeakPeriod;
pub use fewest::{Fewest, Step};
pub use first_scenario::FirstScenario;
pub(crate) use job::Simulation;
pub use job::{Job, Simulated, SimulationQuery};
pub use timeouts::{LoggedTimeout, PilotRules, Replayed, Timeouts, TimeoutsQuery};

/// Which result of a simulation to write. `docs/dispatch.md` describes the first three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SimulatedTable {
    /// The dispatch table.
    #[default]
    Tasks,
    /// The table of servers.
    Servers,
    /// The servers' states and loads over time.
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
    /// A seed to use in place of the scenario's.
    pub seed: Option<u32>,
    /// The addresses of servers that go down while the most work arrives.
    pub down: Vec<String>,
}
