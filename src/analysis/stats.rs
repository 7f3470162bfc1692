//! A task's statistics: what is usual for it, and what counts as slow or late.

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use crate::model::{Attempt, Day, Outcome, Run, Runs, Span, Task, Time, Usual, Window, Zone};

/// An outlier lies more than this many standard deviations above the median.
const OUTLIER_DEVIATIONS: f64 = 5.0;
/// The standard deviation of a normal distribution, in median absolute deviations (MADs). Deviations are estimated
/// from the MAD because outliers do not inflate it.
const MADS_PER_DEVIATION: f64 = 1.4826;
/// A smaller sample has no outliers, because it is too small to tell.
const MIN_VALUES_FOR_OUTLIERS: usize = 5;
/// However steady a task is, a slow attempt takes longer than the median by more than this fraction of it.
const MIN_SLOW_FRACTION: f64 = 0.25;
/// However short a task is, a slow attempt takes longer than the median by more than this.
const MIN_SLOW_BY: Span = Span::MINUTE;
/// However punctual a task is, a late run starts more than this long after the median start.
const MIN_LATE_BY: Span = Span::seconds(10 * 60);
/// A task with fewer completed attempts has no usual slot.
const MIN_ATTEMPTS_FOR_SLOT: usize = 3;

/// A sorted list of spans that is never empty.
pub(crate) struct Sample(Vec<Span>);

impl Sample {
    /// Returns `None` if there are no values.
    pub fn new(values: impl IntoIterator<Item = Span>) -> Option<Sample> {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        (!values.is_empty()).then_some(Sample(values))
    }

    pub fn values(&self) -> &[Span] {
        &self.0
    }

    /// `fraction` is from 0 to 1. Between two values it interpolates linearly, as NumPy and Excel do.
    pub fn quantile(&self, fraction: f64) -> Span {
        let values = self.values();
        let rank = fraction * (values.len() - 1) as f64;
        let below = values[rank.floor() as usize];
        let above = values[rank.ceil() as usize];
        below + (above - below).scaled(rank.fract())
    }

    pub fn median(&self) -> Span {
        self.quantile(0.5)
    }

    /// The interquartile mean, which is the mean after a quarter of the values is dropped at each end.
    pub fn usual(&self) -> Span {
        let values = self.values();
        let dropped = values.len() / 4;
        let kept = &values[dropped..values.len() - dropped];
        let total_nanos: i128 = kept.iter().map(|&Span(nanos)| i128::from(nanos)).sum();
        Span((total_nanos / kept.len() as i128) as i64)
    }

    /// The value above which one is an outlier. It lies at least `min_margin` above the median.
    fn outlier_threshold(&self, min_margin: Span) -> Option<Span> {
        if self.values().len() < MIN_VALUES_FOR_OUTLIERS {
            return None;
        }
        let median = self.median();
        let mad = Sample::new(self.values().iter().map(|&value| (value - median).abs()))?.median();
        Some(median + mad.scaled(OUTLIER_DEVIATIONS * MADS_PER_DEVIATION).max(min_margin))
    }
}

/// The run time above which an attempt is slow.
pub(super) fn slow_threshold(run_times: &Sample) -> Option<Span> {
    run_times.outlier_threshold(run_times.median().scaled(MIN_SLOW_FRACTION).max(MIN_SLOW_BY))
}

/// The start after which a run is late.
pub(super) fn late_threshold(starts: &Sample) -> Option<Span> {
    starts.outlier_threshold(MIN_LATE_BY)
}

/// Samples of the completed attempts of some runs.
pub(crate) struct Completed {
    pub run_times: Option<Sample>,
    /// Each is counted from its cycle's midnight.
    pub starts: Option<Sample>,
}

impl Completed {
    pub fn of<'a>(runs: &Runs, chosen: impl Iterator<Item = &'a Run> + Clone, zone: Zone) -> Completed {
        Completed {
            run_times: run_times(runs, chosen.clone()),
            starts: clock_times(runs, chosen, zone, |attempt| attempt.started),
        }
    }
}

/// Collects a value from each attempt of the chosen runs that has one. `value_of` also gets the attempt's cycle.
#[inline(never)]
fn sample<'a>(
    runs: &Runs,
    chosen: impl Iterator<Item = &'a Run>,
    value_of: impl Fn(Day, &Attempt) -> Option<Span>,
) -> Option<Sample> {
    let (_, most_runs) = chosen.size_hint();
    let mut values = Vec::with_capacity(most_runs.unwrap_or(0));
    for run in chosen {
        for attempt in runs.attempts(run) {
            if let Some(value) = value_of(run.cycle, attempt) {
                values.push(value);
            }
        }
    }
    Sample::new(values)
}

/// The run time of each completed attempt.
fn run_times<'a>(runs: &Runs, chosen: impl Iterator<Item = &'a Run>) -> Option<Sample> {
    sample(runs, chosen, |_, attempt| attempt.completed_in())
}

/// When each completed attempt reached a milestone, such as its start, counted from its cycle's midnight.
fn clock_times<'a>(
    runs: &Runs,
    chosen: impl Iterator<Item = &'a Run>,
    zone: Zone,
    milestone: impl Fn(&Attempt) -> Option<Time>,
) -> Option<Sample> {
    sample(runs, chosen, |cycle, attempt| {
        milestone(attempt).filter(|_| attempt.outcome == Outcome::Complete).map(|time| zone.clock(cycle, time))
    })
}

/// When completed attempts usually reach a milestone, counted from their cycle's midnight.
pub(super) fn usual_clock_time<'a>(
    runs: &Runs,
    chosen: impl Iterator<Item = &'a Run>,
    zone: Zone,
    milestone: impl Fn(&Attempt) -> Option<Time>,
) -> Option<Span> {
    clock_times(runs, chosen, zone, milestone).as_ref().map(Sample::usual)
}

/// A start and an end, both counted from a cycle's midnight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockRange {
    pub start: Span,
    pub end: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskStats {
    /// Whether the task runs once a cycle, so that it has a usual time of day.
    pub daily: bool,
    pub runs: usize,
    pub attempts: usize,
    pub failed_attempts: usize,
    /// How many runs completed with their first attempt.
    pub completed_first_time: usize,
    /// How many attempts completed with a known run time. `p10`, `median` and `p90` are percentiles of those times.
    pub timed: usize,
    pub p10: Option<Span>,
    pub median: Option<Span>,
    pub p90: Option<Span>,
    pub median_wait: Option<Span>,
    /// This and `usual_end` are counted from the cycle's midnight.
    pub usual_start: Option<Span>,
    pub usual_end: Option<Span>,
    /// The run time of failed and killed attempts, plus the time by which slow ones exceeded the median.
    pub lost: Span,
}

/// The part of [`TaskStats`] that does not depend on the zone. It is quick enough to work out for every task.
pub(crate) struct Costs {
    pub runs: usize,
    pub failed_attempts: usize,
    pub timed: usize,
    pub p10: Option<Span>,
    pub median: Option<Span>,
    pub p90: Option<Span>,
    pub lost: Span,
}

impl Costs {
    #[inline(never)]
    pub fn of<'a>(runs: &Runs, chosen: impl Iterator<Item = &'a Run> + Clone) -> Costs {
        let run_times = run_times(runs, chosen.clone());
        let quantile = |fraction| run_times.as_ref().map(|run_times| run_times.quantile(fraction));
        let median = quantile(0.5);
        let slow_above = run_times.as_ref().and_then(slow_threshold);
        let time_lost = |attempt: &Attempt| match (attempt.outcome, attempt.run_time()?) {
            (Outcome::Failed | Outcome::Killed, run_time) => Some(run_time),
            (Outcome::Complete, run_time) if run_time > slow_above? => Some(run_time - median?),
            _ => None,
        };
        let mut costs = Costs {
            runs: 0,
            failed_attempts: 0,
            timed: run_times.as_ref().map_or(0, |run_times| run_times.values().len()),
            p10: quantile(0.1),
            median,
            p90: quantile(0.9),
            lost: Span::ZERO,
        };
        for run in chosen {
            costs.runs += 1;
            for attempt in runs.attempts(run) {
                costs.failed_attempts += usize::from(attempt.outcome == Outcome::Failed);
                costs.lost = costs.lost + time_lost(attempt).unwrap_or_default();
            }
        }
        costs
    }
}

impl TaskStats {
    /// The chosen runs may be those of several tasks.
    pub(crate) fn of<'a>(
        runs: &Runs,
        chosen: impl Iterator<Item = &'a Run> + Clone,
        daily: bool,
        zone: Zone,
    ) -> TaskStats {
        let costs = Costs::of(runs, chosen.clone());
        let completed_first_time = |run: &&Run| runs.attempts(run)[0].outcome == Outcome::Complete;
        TaskStats {
            daily,
            runs: costs.runs,
            attempts: chosen.clone().map(|run| runs.attempts(run).len()).sum(),
            failed_attempts: costs.failed_attempts,
            completed_first_time: chosen.clone().filter(completed_first_time).count(),
            timed: costs.timed,
            p10: costs.p10,
            median: costs.median,
            p90: costs.p90,
            median_wait: sample(runs, chosen.clone(), |_, attempt| attempt.wait()).as_ref().map(Sample::median),
            usual_start: usual_clock_time(runs, chosen.clone(), zone, |attempt| attempt.started),
            usual_end: usual_clock_time(runs, chosen, zone, |attempt| attempt.ended),
            lost: costs.lost,
        }
    }

    /// Counts the task's runs within the filter's dates.
    pub(crate) fn of_task(runs: &Runs, task: &Task, filter: &Filter, zone: Zone) -> TaskStats {
        let stats = TaskStats::of(runs, filter.runs(runs, task), task.daily, zone);
        match Usual::remembered(runs, task, filter, zone) {
            Some(usual) => TaskStats { usual_start: Some(usual.start), usual_end: Some(usual.end), ..stats },
            None => stats,
        }
    }

    /// The usual start and end of a daily task, if it has completed often enough for "usual" to mean something.
    pub fn usual_slot(&self) -> Option<ClockRange> {
        let slot = ClockRange { start: self.usual_start?, end: self.usual_end? };
        (self.daily && self.timed >= MIN_ATTEMPTS_FOR_SLOT).then_some(slot)
    }
}

impl Usual {
    /// Only a daily task has usual times. They come from all of its runs, so that narrow dates do not change them.
    pub(crate) fn of(runs: &Runs, task: &Task, zone: Zone) -> Option<Usual> {
        let task_runs = runs.runs_of(task);
        if let Some(full_data) = runs.full_data {
            // An extract has stored them on the clock of one zone. Its first run tells how far `zone` is from that.
            let cycle = task_runs[0].cycle;
            let time = runs.attempts(&task_runs[0])[0].first_time();
            return Some(task.usual.as_ref()?.shifted(zone.clock(cycle, time) - full_data.zone.clock(cycle, time)));
        }
        if task.daily { Usual::among(runs, task_runs, zone) } else { None }
    }

    /// The usual times in the full data, if this is an extract that lacks some of the task's runs within the filter's
    /// dates. The few runs that the extract has may be the unusual ones.
    pub(crate) fn remembered(runs: &Runs, task: &Task, filter: &Filter, zone: Zone) -> Option<Usual> {
        if task.left_out.any_between(filter.from, filter.to) { Usual::of(runs, task, zone) } else { None }
    }

    #[inline(never)]
    fn among(runs: &Runs, chosen: &[Run], zone: Zone) -> Option<Usual> {
        let Completed { run_times, starts } = Completed::of(runs, chosen.iter(), zone);
        let run_times = run_times?;
        let submit = usual_clock_time(runs, chosen.iter(), zone, |attempt| attempt.submitted.or(attempt.started))?;
        let end = usual_clock_time(runs, chosen.iter(), zone, |attempt| attempt.ended)?;
        // An extract stores milliseconds, and must show the same times as the full data.
        Some(Usual {
            submit: submit.rounded(Span::MILLISECOND),
            start: starts?.usual().rounded(Span::MILLISECOND),
            end: end.rounded(Span::MILLISECOND),
            median: run_times.median().rounded(Span::MILLISECOND),
            timed: run_times.values().len(),
        })
    }

    /// The time from the usual start to the usual end on this cycle.
    pub(crate) fn slot(&self, cycle: Day, zone: Zone) -> Option<Window> {
        if !self.is_settled() {
            return None;
        }
        Some(Window::new(zone.time_at(cycle, self.start)?, zone.time_at(cycle, self.end)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_seconds(seconds: &[i64]) -> Sample {
        Sample::new(seconds.iter().map(|&value| Span::seconds(value))).unwrap()
    }

    #[test]
    fn quantiles_interpolate() {
        // Rank 0.9 × 3 = 2.7 lies seven tenths of the way from 30 to 100.
        assert_eq!(of_seconds(&[100, 10, 30, 20]).quantile(0.9), Span::seconds(79));
        assert_eq!(of_seconds(&[100, 10, 30, 20]).quantile(0.5), Span::seconds(25));
        assert_eq!(of_seconds(&[7]).quantile(0.9), Span::seconds(7));
    }

    #[test]
    fn usual_drops_a_whole_quarter_at_each_end() {
        assert_eq!(of_seconds(&[1, 2, 9]).usual(), Span::seconds(4));
        assert_eq!(of_seconds(&[0, 10, 20, 30, 40, 100, 900]).usual(), Span::seconds(40));
    }
}
