//! What each task waits for, and which of that held up a run. `docs/findings.md` has the rules.
//!
//! A task is named by its index in [`Runs::tasks`] throughout.

mod graph;
mod infer;
mod listing;
mod network;
mod tracer;
mod why;

use crate::model::{Cycle, Run, Runs, Span, Time};
pub(crate) use graph::{EdgeKey, Graph};
pub(crate) use listing::{Dependency, dependencies};
pub(crate) use network::{CycleNetwork, Network};
pub(crate) use tracer::{MAX_RELEASE_LAG, Step, Tracer};
pub use why::{Cause, Part, PathSource, Why};

/// A submit can follow what triggers it by this much, since ecFlow looks at its triggers once a minute.
pub(crate) const MAX_TRIGGER_LAG: Span = Span::seconds(90);
/// An end can seem to come this much after the submit that it triggered, since different clocks stamp the two.
pub(crate) const MAX_CLOCK_SKEW: Span = Span::seconds(2);

/// A task's run on a cycle.
pub(crate) fn run_on(runs: &Runs, task: usize, cycle: Cycle) -> Option<&Run> {
    runs.run_of_cycle(&runs.tasks()[task], cycle)
}

/// When the run was first submitted or, if the log does not say, first seen.
fn submit_time(runs: &Runs, run: &Run) -> Time {
    runs.attempts(run)[0].first_time()
}

/// When the run first completed, which is when the tasks that wait for it could go on.
pub(crate) fn completion_time(runs: &Runs, run: &Run) -> Option<Time> {
    runs.first_completion(run)?.ended
}
