//! Finds how few servers still meet the limits. It takes away one at a time, always the one that is missed least.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::arrivals::Arrivals;
use super::{Job, dispatcher};
use crate::analysis::error::QueryError;
use crate::model::scenario::{Scenario, ServerSpec};
use crate::model::standard::DispatchStatus;
use crate::support::progress;
use crate::support::sorting::Sorting;

/// Each step tries to do without a server of at most this many kinds, since every try is a whole simulation.
const MAX_KINDS_TRIED: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fewest {
    /// The first step has all the servers. The last has too few, or only one.
    pub steps: Vec<Step>,
    /// How many tasks arrive.
    pub tasks: usize,
    /// The share of tasks that may miss their limit, where 1 is all of them.
    pub tolerance: f64,
    /// The scenario with the fewest servers that are enough, or `None` if even all of them are not.
    pub scenario: Option<Scenario>,
}

/// How one pool of servers did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub servers: usize,
    /// The server that this step took away. It is empty in the first step.
    pub without: String,
    /// The share of tasks that got a late response, or no server.
    pub missed: f64,
}

impl Fewest {
    pub(crate) fn of(job: &Job) -> Result<Fewest, QueryError> {
        let (scenario, mut arrivals) = job.inputs()?;
        let tolerance = scenario.settings.tolerance;
        let mut fewest = Fewest { steps: Vec::new(), tasks: arrivals.all.len(), tolerance, scenario: None };
        let most_steps = scenario.servers.len();
        let mut next = Some(Trial::run(scenario, String::new(), &mut arrivals));
        while let Some(Trial { scenario, step }) = next.take() {
            progress::report(fewest.steps.len(), most_steps);
            if step.missed <= tolerance {
                next = best_smaller_pool(&scenario, &mut arrivals);
                fewest.scenario = Some(scenario);
            }
            fewest.steps.push(step);
        }
        progress::report(most_steps, most_steps);
        Ok(fewest)
    }

    /// The step with all the servers.
    pub fn first_step(&self) -> &Step {
        &self.steps[0]
    }

    /// How many servers are enough, or `None` if even all of them are not.
    pub fn servers_needed(&self) -> Option<usize> {
        self.scenario.as_ref().map(|scenario| scenario.servers.len())
    }

    /// The scenario with the fewest servers, if any can be spared.
    pub fn smaller_scenario(&self) -> Option<&Scenario> {
        self.scenario.as_ref().filter(|scenario| scenario.servers.len() < self.first_step().servers)
    }
}

/// A pool of servers that has been simulated.
struct Trial {
    scenario: Scenario,
    step: Step,
}

impl Trial {
    fn run(scenario: Scenario, without: String, arrivals: &mut Arrivals) -> Trial {
        let tasks = dispatcher::run(&scenario, arrivals).tasks;
        let misses =
            tasks.iter().filter(|task| task.has_late_response() || task.status == DispatchStatus::AssignFailed);
        let missed = misses.count() as f64 / tasks.len().max(1) as f64;
        Trial { step: Step { servers: scenario.servers.len(), without, missed }, scenario }
    }
}

/// The pool with one server fewer in which the fewest tasks miss their limit. The last server is never taken away.
fn best_smaller_pool(scenario: &Scenario, arrivals: &mut Arrivals) -> Option<Trial> {
    if scenario.servers.len() <= 1 {
        return None;
    }
    let try_without = |index: usize| Trial::run(without(scenario, index), scenario.servers[index].name(), arrivals);
    candidates(scenario).into_iter().map(try_without).min_by(|a, b| a.step.missed.total_cmp(&b.step.missed))
}

/// The index of the smallest server of each kind, the commonest kinds first. Of equal servers, it is the last that
/// never goes down.
fn candidates(scenario: &Scenario) -> Vec<usize> {
    let servers = &scenario.servers;
    let mut indexes = Vec::from_iter((0..servers.len()).rev());
    indexes.order_by_cached_key(|&index| {
        let server = &servers[index];
        (server.role(), server.cores, goes_down(scenario, server))
    });
    let mut kinds = Vec::from_iter(indexes.chunk_by(|&a, &b| servers[a].role() == servers[b].role()));
    kinds.order_by_key(|alike| Reverse(alike.len()));
    kinds.iter().take(MAX_KINDS_TRIED).map(|alike| alike[0]).collect()
}

fn goes_down(scenario: &Scenario, server: &ServerSpec) -> bool {
    scenario.downtimes.iter().any(|downtime| server.is_called(&downtime.server))
}

/// The server's downtimes pass to the one that is most like it, since a smaller pool must survive them too.
fn without(scenario: &Scenario, index: usize) -> Scenario {
    let mut smaller = scenario.clone();
    let gone = smaller.servers.remove(index);
    let unlikeness = |other: &&ServerSpec| {
        (other.role() != gone.role(), other.cores.abs_diff(gone.cores), goes_down(scenario, other))
    };
    for downtime in smaller.downtimes.iter_mut().filter(|downtime| gone.is_called(&downtime.server)) {
        if !smaller.servers.iter().any(|server| server.is_called(&downtime.server)) {
            downtime.server = smaller.servers.iter().min_by_key(unlikeness).expect("one server stays").name();
        }
    }
    smaller
}
