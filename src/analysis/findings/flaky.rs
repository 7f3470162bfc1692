//! Tells whether a task, or the jobs of one user or process, fail far more often than the others.

use std::collections::BTreeMap;

use super::failure::{failed_attempts, index_of};
use super::failures::time_lost;
use super::{Finding, Kind, MIN_RUNS, Symptom};
use crate::model::{FailedRuns, Name, Outcome, Run, Runs};
use crate::support::sorting::set_of;

/// Fewer failures than this are never a pattern.
const MIN_FAILURES: usize = 3;
/// A user or a process needs this many failed jobs.
const MIN_FAILURES_IN_GROUP: usize = 10;
/// What is flaky fails at least this many times as often as the others.
const MIN_RATE_RATIO: f64 = 3.0;
/// The others are taken to fail at least this share of their runs, or any failure would be infinitely surprising.
const MIN_PEER_RATE: f64 = 0.005;
/// The difference must be significant at 1%, corrected for the number of tasks.
const SIGNIFICANCE: f64 = 0.01;

/// How often all the loaded runs fail, or all the attempts that ran on some node.
pub struct Peers {
    failed_runs: usize,
    runs: usize,
    /// How many tasks or nodes are held against the rest, each of which may stand out by chance.
    candidates: usize,
}

impl Peers {
    pub fn new(failed_runs: usize, runs: usize, candidates: usize) -> Peers {
        Peers { failed_runs, runs, candidates }
    }

    pub fn of(runs: &Runs) -> Peers {
        let FailedRuns { failed, all } = runs.failures();
        let tasks = runs.full_data.map_or(runs.tasks().len(), |full_data| full_data.tasks);
        Peers::new(failed, all, tasks)
    }

    /// Whether so many failures in so many runs are far more than the rest of the data has, and not by chance.
    pub fn fail_far_less_than(&self, failures: usize, runs: usize) -> bool {
        if runs < MIN_RUNS || failures < MIN_FAILURES {
            return false;
        }
        let peer_failures = self.failed_runs.saturating_sub(failures);
        let peer_runs = self.runs.saturating_sub(runs).max(1);
        let peer_rate = (peer_failures as f64 / peer_runs as f64).max(MIN_PEER_RATE);
        let rate = failures as f64 / runs as f64;
        // By Chernoff's bound, the chance of so many failures at the peers' rate is at most exp(−surprise).
        let surprise = runs as f64 * relative_entropy(rate, peer_rate);
        let min_surprise = (1.0 / SIGNIFICANCE * self.candidates as f64).ln();
        rate >= MIN_RATE_RATIO * peer_rate && surprise > min_surprise
    }
}

/// The Kullback–Leibler divergence between two rates of failure.
fn relative_entropy(observed: f64, expected: f64) -> f64 {
    let term = |observed: f64, expected: f64| if observed > 0.0 { observed * (observed / expected).ln() } else { 0.0 };
    term(observed, expected) + term(1.0 - observed, 1.0 - expected)
}

/// What never completed is not flaky but broken, and is left to the other rules.
pub fn ever_completed(runs: &Runs, among: &[Run]) -> bool {
    runs.attempts_in(among).iter().any(|attempt| attempt.outcome == Outcome::Complete)
}

/// Jobs that each have a name of their own have no history, but their user or process has.
pub fn find_in_groups(runs: &Runs, peers: &Peers, found: &mut Vec<Finding>) {
    let known_flaky = set_of(found.iter().filter(|finding| finding.kind() == Kind::Flaky).map(|finding| finding.task));
    let mut jobs_by_group_and_server = BTreeMap::<(&str, &str), Vec<(usize, &Run)>>::new();
    for (index, task) in
        runs.tasks().iter().enumerate().filter(|(index, task)| !task.is_cyclic() && !known_flaky.contains(index))
    {
        let is_mixed = runs.has_several_groups(task);
        let group_of = |run: &Run| if is_mixed { run.group } else { task.group };
        for jobs in runs.runs_of(task).chunk_by(|a, b| group_of(a) == group_of(b)) {
            if group_of(&jobs[0]) != Name::EMPTY {
                let key = (runs.names.get(group_of(&jobs[0])), runs.server(task));
                jobs_by_group_and_server.entry(key).or_default().extend(jobs.iter().map(|run| (index, run)));
            }
        }
    }
    for ((group, _), jobs) in jobs_by_group_and_server {
        found.extend(group_finding(runs, peers, group, &jobs));
    }
}

/// The finding is told of the group's first job that failed. The jobs are in the order of their tasks.
fn group_finding(runs: &Runs, peers: &Peers, group: &str, jobs: &[(usize, &Run)]) -> Option<Finding> {
    let failed = Vec::from_iter(jobs.iter().filter(|(_, run)| runs.has_failure(run)));
    if failed.len() < MIN_FAILURES_IN_GROUP || !peers.fail_far_less_than(failed.len(), jobs.len()) {
        return None;
    }
    if !jobs.iter().any(|(_, run)| ever_completed(runs, std::slice::from_ref(run))) {
        return None;
    }
    let tasks = Vec::from_iter(set_of(jobs.iter().map(|&(task, _)| task)));
    // One task with no other user's runs in it has been held against its own history.
    if let [only] = tasks[..]
        && !runs.has_several_groups(&runs.tasks()[only])
    {
        return None;
    }
    let &&(task, first) = failed.iter().min_by_key(|(_, run)| runs.attempts(run)[0].first_time())?;
    let last_cycle = failed.iter().map(|(_, run)| run.cycle).max()?;
    let lost = jobs.iter().map(|(_, run)| time_lost(runs, std::slice::from_ref(run))).sum();
    let symptom = Symptom::GroupFailsOften {
        group: group.to_owned(),
        first: first.cycle,
        failed_jobs: failed.len(),
        jobs: jobs.len(),
        lost,
    };
    let mut finding = Finding::of_run(runs, task, first, symptom, lost).lasting_until(last_cycle);
    finding.others.in_group = tasks;
    let failures = failed.iter().flat_map(|(_, run)| failed_attempts(runs, std::slice::from_ref(run)));
    finding.failures = failures.map(|attempt| index_of(runs, attempt)).collect();
    Some(finding)
}
