//! For work with no cycles: outcomes, waits and load over time, and where failures cost most.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::analysis::filter::Filter;
use crate::analysis::frame::visit_shown;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::lane::Lane;
use crate::analysis::stats::Sample;
use crate::model::attribute::Measure;
use crate::model::{Attempt, Runs, Span, Time, Window, Zone};
use crate::support::sorting::Sorting;

const MAX_BINS: f64 = 62.0;
const MAX_COSTLY: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    pub window: Window,
    pub step: Span,
    pub bins: Vec<Bin>,
    /// Whether load and cost are weighted by cores.
    pub in_cores: bool,
    /// The tasks whose failed and killed attempts ran longest.
    pub costly: Vec<Lane>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    /// Of the attempts that began in it, by outcome.
    pub outcomes: [usize; 7],
    /// The median and the 90th percentile of their waits.
    pub waits: Option<[Span; 2]>,
    /// How many attempts or cores ran, on average.
    pub load: f64,
}

impl Traffic {
    pub(super) fn of(runs: &Runs, tasks: &[usize], filter: &Filter, zone: Zone) -> Option<Traffic> {
        let mut all = Vec::new();
        for &task in tasks {
            visit_shown(runs, &runs.tasks()[task], filter, None, &mut |_, attempt, drawn| {
                all.push((task, attempt, drawn))
            });
        }
        let all = || all.iter().copied();
        let extent = all().map(|(.., drawn)| drawn).reduce(Window::union)?;
        let step = Span::round_step(extent.length().scaled(1.0 / MAX_BINS));
        let from = extent.from - Span(zone.clock(zone.day_of(extent.from), extent.from).0.rem_euclid(step.0));
        let place = |time: Time| (time - from).0 as f64 / step.0 as f64;
        let count = place(extent.to) as usize + 1;
        let cores = |attempt: &Attempt| runs.measure(attempt, Measure::Cores).unwrap_or(0.0);
        let in_cores = all().all(|(_, attempt, _)| cores(attempt) > 0.0 || attempt.started.is_none())
            && all().any(|(_, attempt, _)| cores(attempt) > 1.0);

        let (mut bins, mut waits) = (vec![Bin::default(); count], vec![Vec::new(); count]);
        let mut costs = HashMap::<usize, (f64, usize)>::default();
        for (task, attempt, drawn) in all() {
            let (own, weight) = (place(drawn.from) as usize, if in_cores { cores(attempt) } else { 1.0 });
            bins[own].outcomes[attempt.outcome as usize] += 1;
            waits[own].extend(attempt.wait());
            let (start, end) = (place(attempt.started.unwrap_or(drawn.to)), place(drawn.to));
            for (nth, bin) in bins.iter_mut().enumerate().take(end as usize + 1).skip(start as usize) {
                bin.load += weight * (end.min(nth as f64 + 1.0) - start.max(nth as f64));
            }
            if let Some(lost) = attempt.run_time().filter(|&lost| attempt.outcome.is_bad() && lost > Span::ZERO) {
                let cost = costs.entry(task).or_default();
                *cost = (cost.0 + weight * lost.secs_f64(), cost.1 + 1);
            }
        }
        for (bin, waits) in bins.iter_mut().zip(waits) {
            bin.waits = Sample::new(waits).map(|waits| [0.5, 0.9].map(|share| waits.quantile(share)));
        }
        let mut costs = Vec::from_iter(costs);
        costs.order_by(|a, b| b.1.0.total_cmp(&a.1.0).then(a.0.cmp(&b.0)));
        let lane = |&(task, (cost, attempts)): &(usize, (f64, usize))| {
            let task = &runs.tasks()[task];
            let mut lane =
                Lane::bar(runs.path(task).to_owned(), if in_cores { cost / 3_600.0 } else { cost }, attempts);
            lane.pieces[0].run = Some((TaskKey::of(runs, task), RunKey::on(runs.runs_of(task)[0].cycle)));
            lane
        };
        let window = Window::new(from, from + step.scaled(count as f64));
        Some(Traffic { window, step, bins, in_cores, costly: costs.iter().take(MAX_COSTLY).map(lane).collect() })
    }

    pub fn time_of(&self, bin: usize) -> Window {
        let from = self.window.from + self.step.scaled(bin as f64);
        Window::new(from, from + self.step)
    }
}
