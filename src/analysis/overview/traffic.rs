//! For work with no cycles: outcomes, waits and load over time, and where failures cost most.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::analysis::filter::Filter;
use crate::analysis::frame::visit_shown;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::lane::Lane;
use crate::analysis::stats::Sample;
use crate::analysis::time_bins::TimeBins;
use crate::model::attribute::Measure;
use crate::model::{Attempt, Outcome, Runs, Span, Window, Zone};
use crate::support::sorting::Sorting;

/// A bin is the shortest round length of which this many cover all the attempts.
const MAX_BINS: usize = 62;
const MAX_COSTLY_TASKS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    pub time: TimeBins,
    pub bins: Vec<Bin>,
    /// Whether each attempt counts with its cores in the load and in the cost of failures.
    pub in_cores: bool,
    /// The tasks whose failed and killed attempts cost most, in core-hours or else in seconds of run time.
    pub costly_tasks: Vec<Lane>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    attempts_by_outcome: [usize; Outcome::ALL.len()],
    /// The waits of the attempts that were submitted in the bin.
    pub waits: Option<Waits>,
    /// How many attempts or cores were running, on average.
    pub load: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waits {
    pub median: Span,
    pub p90: Span,
}

impl Bin {
    /// How many of the attempts that were submitted in the bin had this outcome.
    pub fn attempts(&self, outcome: Outcome) -> usize {
        self.attempts_by_outcome[outcome as usize]
    }
}

/// An attempt that passes the filter.
struct Shown<'a> {
    task: usize,
    attempt: &'a Attempt,
    /// The time that it takes up on the timeline.
    window: Window,
}

impl Traffic {
    /// It is `None` if no attempt passes the filter.
    pub(super) fn of(runs: &Runs, tasks: &[usize], filter: &Filter, zone: Zone) -> Option<Traffic> {
        let mut all = Vec::new();
        for &task in tasks {
            let mut add = |_, attempt, window| all.push(Shown { task, attempt, window });
            visit_shown(runs, &runs.tasks()[task], filter, None, &mut add);
        }
        let extent = all.iter().map(|shown| shown.window).reduce(Window::union)?;
        let time = TimeBins::covering(extent, MAX_BINS, zone);
        let weights = Weights::of(runs, &all);
        Some(Traffic {
            time,
            bins: fill_bins(&all, time, &weights),
            in_cores: weights.in_cores,
            costly_tasks: costly_tasks(runs, &all, &weights),
        })
    }
}

/// What each attempt counts for in the load and in the cost of failures.
struct Weights<'a> {
    runs: &'a Runs,
    in_cores: bool,
}

impl<'a> Weights<'a> {
    /// Cores count only if every attempt that started has them, and some have more than one.
    fn of(runs: &'a Runs, all: &[Shown]) -> Weights<'a> {
        let are_known = all.iter().all(|shown| cores(runs, shown.attempt) > 0.0 || shown.attempt.started.is_none());
        Weights { runs, in_cores: are_known && all.iter().any(|shown| cores(runs, shown.attempt) > 1.0) }
    }

    fn weight(&self, attempt: &Attempt) -> f64 {
        if self.in_cores { cores(self.runs, attempt) } else { 1.0 }
    }
}

fn cores(runs: &Runs, attempt: &Attempt) -> f64 {
    runs.measure(attempt, Measure::Cores).unwrap_or(0.0)
}

fn fill_bins(all: &[Shown], time: TimeBins, weights: &Weights) -> Vec<Bin> {
    let mut bins = vec![Bin::default(); time.count];
    let mut waits_by_bin = vec![Vec::new(); time.count];
    for &Shown { attempt, window, .. } in all {
        let first_bin = time.index(window.from);
        bins[first_bin].attempts_by_outcome[attempt.outcome as usize] += 1;
        waits_by_bin[first_bin].extend(attempt.wait());

        let weight = weights.weight(attempt);
        for (bin, share) in time.spread(Window::new(attempt.started.unwrap_or(window.to), window.to)) {
            bins[bin].load += weight * share;
        }
    }
    for (bin, waits) in bins.iter_mut().zip(waits_by_bin) {
        bin.waits = Sample::new(waits).map(|waits| Waits { median: waits.quantile(0.5), p90: waits.quantile(0.9) });
    }
    bins
}

/// What one task's failed and killed attempts cost.
#[derive(Default)]
struct Cost {
    weighted_seconds: f64,
    attempts: usize,
}

fn costly_tasks(runs: &Runs, all: &[Shown], weights: &Weights) -> Vec<Lane> {
    let mut costs = HashMap::<usize, Cost>::default();
    for shown in all.iter().filter(|shown| shown.attempt.outcome.is_bad()) {
        if let Some(run_time) = shown.attempt.run_time().filter(|&run_time| run_time > Span::ZERO) {
            let cost = costs.entry(shown.task).or_default();
            cost.weighted_seconds += weights.weight(shown.attempt) * run_time.secs_f64();
            cost.attempts += 1;
        }
    }
    let mut costs = Vec::from_iter(costs);
    costs.order_by(|(task_a, a), (task_b, b)| {
        b.weighted_seconds.total_cmp(&a.weighted_seconds).then(task_a.cmp(task_b))
    });
    let seconds_per_unit = if weights.in_cores { Span::HOUR.secs_f64() } else { 1.0 };
    let bar = |(task, cost): (usize, Cost)| {
        let task = &runs.tasks()[task];
        let mut lane = Lane::bar(runs.path(task).to_owned(), cost.weighted_seconds / seconds_per_unit, cost.attempts);
        lane.pieces[0].run = Some((TaskKey::of(runs, task), RunKey::on(runs.runs_of(task)[0].cycle)));
        lane
    };
    costs.into_iter().take(MAX_COSTLY_TASKS).map(bar).collect()
}
