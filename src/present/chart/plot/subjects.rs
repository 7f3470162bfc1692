//! The plot of each subject.

use std::sync::Arc;

use super::{Axis, Callout, Marker, Plot, Point, ReferenceLine, Series};
use crate::model::{Span, Unit};
use crate::plan::{Curve, Estimates, Experiment, Metric, Strategy};
use crate::present::plan::experiment::metric_title;
use crate::simulate::queue::{PoolCurve, QueuePolicy};
use crate::simulate::{Fewest, Replayed, Step, Timeouts};
use crate::support::text::printable;
use crate::words::text;

/// Timeouts are plotted up to this many times the longest of the user's, the suggested one and an hour. Longer ones
/// would squeeze the others into a corner.
const MAX_TIMEOUT_FACTOR: f64 = 4.0;
/// This much room at the top keeps a level line from running through the marker's label.
const MARKER_HEADROOM: f64 = 0.12;

impl Series {
    /// Each point is a count, and the strategy's figure there.
    fn of_strategy(strategy: Strategy, points: impl Iterator<Item = (usize, f64)>) -> Series {
        let points = points.map(|(count, y)| Point { x: count as f64, y, name: String::new() });
        Series { label: Some(strategy.title()), style: strategy, is_joined: true, points: points.collect() }
    }

    fn line(points: impl Iterator<Item = Point>) -> Series {
        Series { label: None, style: Strategy::Best, is_joined: true, points: points.collect() }
    }

    fn scatter(points: impl Iterator<Item = Point>) -> Series {
        Series { is_joined: false, ..Series::line(points) }
    }
}

impl Plot {
    /// Each strategy's makespan against the number of workers.
    pub fn of_curve(curve: &Curve) -> Plot {
        let series = Strategy::SPLITS.into_iter().enumerate().map(|(index, strategy)| {
            Series::of_strategy(strategy, curve.points.iter().map(|point| (point.workers, point.makespans[index])))
        });
        let workers = curve.enough_workers;
        Plot {
            x_axis: Axis { title: text!(plot_workers), unit: Unit::Count },
            y_axis: Axis { title: text!(plot_makespan), unit: curve.unit },
            axes_label: text!(plot_curve_axes),
            series: series.collect(),
            x_marker: Some(Marker { x: workers as f64, label: text!(plot_curve_enough, workers) }),
            hint: text!(plot_curve_hint),
            ..Plot::default()
        }
    }

    /// The mean queue time under the policies that bound a what-if, against the cores of the pool.
    pub fn of_pools(curve: &PoolCurve) -> Plot {
        let styles = [(QueuePolicy::Backfill, Strategy::Greedy), (QueuePolicy::AsRan, Strategy::Best)];
        let series = styles.map(|(policy, style)| {
            let points = curve.points.iter().filter_map(|pool| Some((pool.cores as usize, pool.under(policy)?.mean)));
            Series { label: Some(policy.title()), ..Series::of_strategy(style, points) }
        });
        let real = curve.points.first().and_then(|pool| pool.real);
        let meaning = text!(plot_pool_real);
        Plot {
            x_axis: Axis { title: text!(plot_pool_cores), unit: Unit::Count },
            y_axis: Axis { title: text!(plot_pool_mean), unit: Unit::Seconds },
            axes_label: text!(plot_pool_axes),
            series: Arc::new(series),
            x_marker: Some(Marker { x: curve.today.into(), label: text!(plot_pool_today, cores = curve.today) }),
            reference_line: real.map(|real| ReferenceLine { intercept: real.mean, slope: 0.0, meaning }),
            headroom: MARKER_HEADROOM,
            hint: text!(plot_pool_hint),
            ..Plot::default()
        }
    }

    /// Each row's measured duration against its estimate, which is in `unit`.
    pub fn of_estimates(estimates: &Estimates, unit: Unit) -> Plot {
        let points = estimates.sample.iter().map(|task| Point {
            x: task.cost,
            y: task.measured_seconds,
            name: printable(&task.name).into_owned(),
        });
        let meaning = text!(plot_estimates_line);
        Plot {
            x_axis: Axis { title: text!(plot_estimate), unit },
            y_axis: Axis { title: text!(plot_measured), unit: Unit::Seconds },
            axes_label: text!(plot_estimates_axes),
            series: Arc::new([Series::scatter(points)]),
            reference_line: Some(ReferenceLine { intercept: 0.0, slope: estimates.seconds_per_cost, meaning }),
            ..Plot::default()
        }
    }

    /// One metric of each strategy against the number of tasks.
    pub fn of_experiment(experiment: &Experiment, metric: Metric) -> Plot {
        let series = Experiment::RIVALS.into_iter().rev().chain([Strategy::Qos]).map(|strategy| {
            let points = experiment.rounds.iter().map(|round| (round.tasks, round.value(strategy, metric)));
            Series::of_strategy(strategy, points)
        });
        Plot {
            x_axis: Axis { title: text!(plot_tasks), unit: Unit::Count },
            y_axis: Axis { title: metric_title(metric), unit: metric.unit() },
            axes_label: match metric {
                Metric::Utility => text!(plot_utility_axes),
                Metric::MeanCompletion => text!(plot_mean_completion_axes),
                Metric::Makespan => text!(plot_makespan_axes),
                Metric::Deviation => text!(plot_deviation_axes),
            },
            series: series.collect(),
            ..Plot::default()
        }
    }

    /// The share of tasks that miss their limit, against the number of servers.
    pub fn of_fewest(fewest: &Fewest) -> Plot {
        let point = |step: &Step| {
            let name = if step.without.is_empty() {
                text!(plot_fewest_all).to_owned()
            } else {
                text!(plot_fewest_without, server = step.without)
            };
            Point { x: step.servers as f64, y: step.missed, name }
        };
        let meaning = text!(plot_fewest_line);
        Plot {
            x_axis: Axis { title: text!(plot_servers), unit: Unit::Count },
            y_axis: Axis { title: text!(plot_missed), unit: Unit::Share },
            axes_label: text!(plot_fewest_axes),
            series: Arc::new([Series::line(fewest.steps.iter().map(point))]),
            reference_line: Some(ReferenceLine { intercept: fewest.tolerance, slope: 0.0, meaning }),
            ..Plot::default()
        }
    }

    /// Idle time against queueing. A point's index is that of its replay.
    pub fn of_timeouts(timeouts: &Timeouts) -> Plot {
        let Timeouts { replays, chosen, suggested, .. } = timeouts;
        let name = |replayed: &Replayed| replayed.timeout_setting().worded();
        let longest = chosen.timeout.max(suggested.timeout).max(Span::HOUR).scaled(MAX_TIMEOUT_FACTOR);
        let points = replays.iter().take_while(|replayed| replayed.timeout <= longest).map(|replayed| Point {
            x: replayed.queued.secs_f64(),
            y: replayed.idle.secs_f64(),
            name: text!(plot_timeouts_point, timeout = name(replayed)),
        });

        let callout = |replayed: &Replayed, label: String| {
            replays.iter().position(|other| other == replayed).map(|point| Callout { point, label })
        };
        let mut callouts = Vec::from_iter(callout(suggested, text!(pilots_suggested, timeout = name(suggested))));
        if chosen.queued != suggested.queued || chosen.idle != suggested.idle {
            callouts.extend(callout(chosen, text!(plot_timeouts_chosen, timeout = name(chosen))));
        }
        Plot {
            x_axis: Axis { title: text!(plot_queueing), unit: Unit::Seconds },
            y_axis: Axis { title: text!(plot_idle), unit: Unit::Seconds },
            axes_label: text!(plot_timeouts_axes),
            series: Arc::new([Series::line(points)]),
            callouts,
            hint: text!(plot_timeouts_hint),
            ..Plot::default()
        }
    }
}
