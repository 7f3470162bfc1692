//! A task's statistics: its run times, and its usual start and end.

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::judge::Judge;
use crate::model::{Attempt, Cycle, Outcome, Rhythm, Run, Runs, Span, Task, Time, Usual, Zone};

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
}

/// The interquartile mean, which is the mean after a quarter of the values is dropped at each end. It reorders them.
pub(crate) fn usual_value(values: &mut [Span]) -> Option<Span> {
    let dropped = values.len() / 4;
    let kept = values.len() - 2 * dropped;
    values.select_nth_unstable(dropped + kept.checked_sub(1)?);
    values[..dropped + kept].select_nth_unstable(dropped);
    let total_nanos: i128 = values[dropped..][..kept].iter().map(|&Span(nanos)| i128::from(nanos)).sum();
    Some(Span((total_nanos / kept as i128) as i64))
}

/// Like [`Sample::median`], but it only reorders the values, and need not sort them.
pub(crate) fn median(values: &mut [Span]) -> Option<Span> {
    let middle = values.len().checked_sub(1)? / 2;
    let is_even = values.len().is_multiple_of(2);
    let (_, &mut below, larger) = values.select_nth_unstable(middle);
    let above = if is_even { *larger.iter().min()? } else { below };
    Some(below + (above - below).scaled(0.5))
}

/// Like [`Sample::quantile`], but for plain numbers, which it reorders and need not sort.
pub(crate) fn quantile_of(values: &mut [f64], fraction: f64) -> Option<f64> {
    let rank = fraction * values.len().checked_sub(1)? as f64;
    let (_, &mut below, larger) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let above = larger.iter().copied().reduce(f64::min).unwrap_or(below);
    Some(below + (above - below) * rank.fract())
}

/// The least of the values that at least this fraction of them do not exceed. It reorders them.
pub(crate) fn nearest_rank(values: &mut [f64], fraction: f64) -> Option<f64> {
    let rank = ((fraction * values.len() as f64).ceil() as usize).checked_sub(1)?;
    Some(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}

/// Collects a value from each attempt of the chosen runs that has one. `value_of` also gets the attempt's cycle.
#[inline(never)]
fn values_in<'a>(
    runs: &Runs,
    chosen: impl Iterator<Item = &'a Run>,
    value_of: impl Fn(Cycle, &Attempt) -> Option<Span>,
) -> Vec<Span> {
    let (_, most_runs) = chosen.size_hint();
    let mut values = Vec::with_capacity(most_runs.unwrap_or(0));
    for run in chosen {
        for attempt in runs.attempts(run) {
            if let Some(value) = value_of(run.cycle, attempt) {
                values.push(value);
            }
        }
    }
    values
}

/// The run time of each completed attempt.
pub(super) fn run_times<'a>(runs: &Runs, chosen: impl Iterator<Item = &'a Run>) -> Option<Sample> {
    Sample::new(values_in(runs, chosen, |_, attempt| attempt.completed_in()))
}

/// When completed attempts usually reach a milestone, such as their start, as an [offset](Rhythm::offset) from their cycle.
fn usual_offset<'a>(
    runs: &Runs,
    chosen: impl Iterator<Item = &'a Run>,
    rhythm: Rhythm,
    milestone: impl Fn(&Attempt) -> Option<Time>,
) -> Option<Span> {
    let offset = |cycle: Cycle, attempt: &Attempt| {
        let counts = attempt.outcome == Outcome::Complete && cycle.is_scheduled();
        milestone(attempt).filter(|_| counts).map(|time| rhythm.offset(cycle, time))
    };
    usual_value(&mut values_in(runs, chosen, offset))
}

/// An offset as a zone shows it: counted from the cycle's instant, or from its date's midnight in that zone.
pub(crate) fn shown_offset(rhythm: Rhythm, cycle: Cycle, offset: Span, zone: Zone) -> Span {
    let time = if rhythm.clock == zone { None } else { rhythm.time_at(cycle, offset) };
    time.map_or(offset, |time| shown_time(cycle, time, zone))
}

/// How long after its cycle a zone shows a time to be.
pub(crate) fn shown_time(cycle: Cycle, time: Time, zone: Zone) -> Span {
    Rhythm { clock: zone, ..Rhythm::DATES }.offset(cycle, time)
}

/// The usual time of a milestone, as the zone shows it on the latest of the chosen cycles.
pub(super) fn usual_shown_time<'a>(
    runs: &Runs,
    chosen: impl DoubleEndedIterator<Item = &'a Run> + Clone,
    rhythm: Option<Rhythm>,
    zone: Zone,
    milestone: impl Fn(&Attempt) -> Option<Time>,
) -> Option<Span> {
    let rhythm = rhythm.unwrap_or(Rhythm { clock: zone, ..Rhythm::DATES });
    let latest = chosen.clone().rfind(|run| run.cycle.is_scheduled())?.cycle;
    Some(shown_offset(rhythm, latest, usual_offset(runs, chosen, rhythm, milestone)?, zone))
}

/// A start and an end, both as a [`shown_time`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockRange {
    pub start: Span,
    pub end: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskStats {
    /// Set if the task runs once a cycle, so that it has a usual slot.
    pub rhythm: Option<Rhythm>,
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
    /// This and `usual_end` are counted from the cycle's instant, or from its date's midnight in the display zone.
    pub usual_start: Option<Span>,
    pub usual_end: Option<Span>,
}

/// The part of [`TaskStats`] that does not depend on the zone. It is quick enough to work out for every task.
pub(crate) struct Costs {
    pub runs: usize,
    pub failed_attempts: usize,
    pub timed: usize,
    pub p10: Option<Span>,
    pub median: Option<Span>,
    pub p90: Option<Span>,
}

impl Costs {
    #[inline(never)]
    pub fn of<'a>(runs: &Runs, chosen: impl Iterator<Item = &'a Run> + Clone) -> Costs {
        let run_times = run_times(runs, chosen.clone());
        let quantile = |fraction| run_times.as_ref().map(|run_times| run_times.quantile(fraction));
        let mut costs = Costs {
            runs: 0,
            failed_attempts: 0,
            timed: run_times.as_ref().map_or(0, |run_times| run_times.values().len()),
            p10: quantile(0.1),
            median: quantile(0.5),
            p90: quantile(0.9),
        };
        for run in chosen {
            costs.runs += 1;
            for attempt in runs.attempts(run) {
                costs.failed_attempts += usize::from(attempt.outcome == Outcome::Failed);
            }
        }
        costs
    }
}

/// The run time of the task's failed and killed attempts within the filter's dates, plus the excess of its slow runs.
#[inline(never)]
pub(crate) fn time_lost(judge: Judge, task: usize, filter: &Filter) -> Span {
    let runs = judge.runs;
    let slow_runs = judge.slow_runs(task).unwrap_or_default();
    let lost_in = |run: &Run| {
        let ended_badly = runs.attempts(run).iter().filter(|attempt| attempt.outcome.is_bad());
        let slow_by = if slow_runs.is_empty() { None } else { judge.run_time(task, run).by() };
        ended_badly.filter_map(Attempt::run_time).chain(slow_by).sum::<Span>()
    };
    filter.runs(runs, &runs.tasks()[task]).map(lost_in).sum()
}

impl TaskStats {
    /// The chosen runs may be those of several tasks.
    pub(crate) fn of<'a>(
        runs: &Runs,
        chosen: impl DoubleEndedIterator<Item = &'a Run> + Clone,
        rhythm: Option<Rhythm>,
        zone: Zone,
    ) -> TaskStats {
        let costs = Costs::of(runs, chosen.clone());
        let completed_first_time = |run: &&Run| runs.attempts(run)[0].outcome == Outcome::Complete;
        TaskStats {
            rhythm,
            runs: costs.runs,
            attempts: chosen.clone().map(|run| runs.attempts(run).len()).sum(),
            failed_attempts: costs.failed_attempts,
            completed_first_time: chosen.clone().filter(completed_first_time).count(),
            timed: costs.timed,
            p10: costs.p10,
            median: costs.median,
            p90: costs.p90,
            median_wait: median(&mut values_in(runs, chosen.clone(), |_, attempt| attempt.wait())),
            usual_start: usual_shown_time(runs, chosen.clone(), rhythm, zone, |attempt| attempt.started),
            usual_end: usual_shown_time(runs, chosen, rhythm, zone, |attempt| attempt.ended),
        }
    }

    /// Counts the task's runs within the filter's dates.
    pub(crate) fn of_task(runs: &Runs, task: &Task, filter: &Filter, zone: Zone) -> TaskStats {
        let stats = TaskStats::of(runs, filter.runs(runs, task), task.rhythm, zone);
        match remembered_usual(runs, task, filter, zone) {
            Some(usual) => TaskStats { usual_start: Some(usual.start), usual_end: Some(usual.end), ..stats },
            None => stats,
        }
    }

    pub fn is_cyclic(&self) -> bool {
        self.rhythm.is_some()
    }

    /// Whether its cycles are instants, so that its times are told from those and not by the clock.
    pub fn has_instants(&self) -> bool {
        self.rhythm.is_some_and(Rhythm::has_instants)
    }
}

/// The usual times in the full data as the zone shows them, if this is an extract that lacks some of the task's runs
/// within the filter's dates. The few runs that the extract has may be the unusual ones.
pub(crate) fn remembered_usual(runs: &Runs, task: &Task, filter: &Filter, zone: Zone) -> Option<Usual> {
    let remembered = task.remembered.as_ref().filter(|_| task.left_out().any_between(filter.from, filter.to))?;
    let usual = remembered.usual.as_ref()?.overall;
    let latest = runs.runs_of(task).last()?.cycle;
    Some(usual.shifted(shown_offset(task.rhythm?, latest, usual.start, zone) - usual.start))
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
        assert_eq!(usual_value(&mut [9, 1, 2].map(Span::seconds)), Some(Span::seconds(4)));
        assert_eq!(usual_value(&mut [100, 0, 30, 900, 20, 40, 10].map(Span::seconds)), Some(Span::seconds(40)));
    }

    #[test]
    fn selecting_gives_what_sorting_does() {
        let mut random = fastrand::Rng::with_seed(17);
        for length in 1..100 {
            let values = Vec::from_iter((0..length).map(|_| Span(random.i64(0..50) * 1_000)));
            let sorted = Sample::new(values.clone()).unwrap();
            let middle = &sorted.values()[length / 4..length - length / 4];
            let mean = Span(middle.iter().map(|span| span.0).sum::<i64>() / middle.len() as i64);
            assert_eq!(usual_value(&mut values.clone()), Some(mean));
            assert_eq!(median(&mut values.clone()), Some(sorted.median()));
        }
        assert_eq!([usual_value(&mut []), median(&mut [])], [None; 2]);
    }
}
