//! How few servers still meet the limits. It takes away one at a time, always the one that is missed least.

use serde::{Deserialize, Serialize};

use super::arrivals::Arrivals;
use super::dispatcher::Dispatcher;
use super::{Job, Scenario};
use crate::analysis::error::QueryError;
use crate::model::standard::DispatchStatus;
use crate::support::sorting::Sorting;
use crate::words;

/// At each step, so many kinds of server are tried.
const MAX_KINDS: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fewest {
    /// From all servers down, to the first pool that misses the limits.
    pub steps: Vec<Step>,
    pub tasks: usize,
    pub tolerance: f64,
    /// With the fewest servers that meet them.
    pub scenario: Option<Scenario>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub servers: usize,
    /// The one that was taken away last.
    pub without: String,
    /// The share of tasks that got a late response, or no server.
    pub missed: f64,
}

impl Fewest {
    pub(crate) fn of(job: &Job) -> Result<Fewest, QueryError> {
        let (mut pool, mut arrivals) = job.prepared()?;
        let tolerance = pool.settings.tolerance;
        let mut step =
            Step { servers: pool.servers.len(), without: String::new(), missed: missed(&pool, &mut arrivals) };
        let mut fewest = Fewest { steps: vec![step.clone()], tasks: arrivals.all.len(), tolerance, scenario: None };
        while step.missed <= tolerance {
            fewest.scenario = Some(pool.clone());
            let smaller = candidates(&pool).into_iter().map(|server| without(&pool, server));
            let tried = smaller.map(|(name, smaller)| (missed(&smaller, &mut arrivals), name, smaller));
            let Some((missed, without, smaller)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            (step, pool) = (Step { servers: smaller.servers.len(), without, missed }, smaller);
            fewest.steps.push(step.clone());
        }
        Ok(fewest)
    }

    pub fn sentence(&self) -> String {
        let (all, last, allowed) = (&self.steps[0], &self.steps[self.steps.len() - 1], words::percent(self.tolerance));
        let Some(kept) = self.scenario.as_ref().map(|scenario| scenario.servers.len()) else {
            let (servers, missed) = (words::counted(all.servers, "server"), words::percent(all.missed));
            return format!(
                "Even with {servers}, {missed} of the tasks miss their limit, and {allowed} may. It takes more."
            );
        };
        let next = (last.servers < kept).then(|| {
            format!(
                " With {}, {} of {} would.",
                last.servers,
                words::amount((last.missed * self.tasks as f64).round()),
                words::counted(self.tasks, "task")
            )
        });
        let needed = if kept == all.servers {
            "No server can be spared".to_owned()
        } else {
            format!("{kept} of the {} servers are enough", all.servers)
        };
        format!("{needed}, if {allowed} of the tasks may miss their limit.{}", next.unwrap_or_default())
    }
}

fn missed(scenario: &Scenario, arrivals: &mut Arrivals) -> f64 {
    let servers = super::server_names(scenario, arrivals);
    let (tasks, _) = Dispatcher::run(scenario, &servers, arrivals);
    tasks.iter().filter(|task| task.is_over_limit() || task.status == DispatchStatus::AssignFailed).count() as f64
        / tasks.len().max(1) as f64
}

/// The smallest server of each kind, the commonest kinds first.
fn candidates(scenario: &Scenario) -> Vec<usize> {
    let servers = &scenario.servers;
    let kind = |index: usize| (servers[index].kind, &servers[index].contents, servers[index].gpus > 0);
    let mut all: Vec<usize> = (0..servers.len()).rev().filter(|_| servers.len() > 1).collect();
    all.order_by_key(|&index| (kind(index), servers[index].cores));
    let mut kinds: Vec<&[usize]> = all.chunk_by(|&a, &b| kind(a) == kind(b)).collect();
    kinds.order_by_key(|alike| std::cmp::Reverse(alike.len()));
    kinds.iter().take(MAX_KINDS).map(|alike| alike[0]).collect()
}

fn without(scenario: &Scenario, server: usize) -> (String, Scenario) {
    let mut smaller = scenario.clone();
    let name = smaller.servers.remove(server).name();
    smaller.downtimes.retain(|downtime| smaller.servers.iter().any(|server| server.is_called(&downtime.server)));
    (name, smaller)
}
