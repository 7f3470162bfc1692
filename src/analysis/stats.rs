//! What is usual for a task.

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use crate::model::{Attempt, Day, Outcome, Run, Runs, Span, Task, Time, Usual, Window, Zone};

/// A sorted, non-empty set of spans.
pub(crate) struct Sample(Vec<Span>);

impl Sample {
    pub fn new(values: impl IntoIterator<Item = Span>) -> Option<Sample> {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        (!values.is_empty()).then_some(Sample(values))
    }

    pub fn values(&self) -> &[Span] {
        &self.0
    }

    /// Interpolates linearly, as NumPy and Excel do.
    pub fn quantile(&self, share: f64) -> Span {
        let rank = share * (self.0.len() - 1) as f64;
        let (below, above) = (self.0[rank.floor() as usize], self.0[rank.ceil() as usize]);
        below + (above - below).scaled(rank.fract())
    }

    /// The mean, after a quarter of the values is dropped at each end.
    pub fn usual(&self) -> Span {
        let dropped = self.0.len() / 4;
        let kept = &self.0[dropped..self.0.len() - dropped];
        Span((kept.iter().map(|span| i128::from(span.0)).sum::<i128>() / kept.len() as i128) as i64)
    }

    /// The value above which one stands out: five robust deviations over the median, and at least
    /// `margin`. Fewer than five values are too few to tell.
    pub fn fence(&self, margin: Span) -> Option<Span> {
        const DEVIATIONS_PER_MAD: f64 = 1.4826;
        let median = self.quantile(0.5);
        let mad = Sample::new(self.0.iter().map(|&value| (value - median).abs()))?.quantile(0.5);
        (self.0.len() >= 5).then(|| median + mad.scaled(5.0 * DEVIATIONS_PER_MAD).max(margin))
    }
}

/// The completed attempts of some runs. Starts count from their cycle's midnight.
pub(crate) struct Completed {
    pub run_times: Option<Sample>,
    pub starts: Option<Sample>,
}

impl Completed {
    pub fn of<'a>(runs: &Runs, these: impl Iterator<Item = &'a Run> + Clone, zone: Zone) -> Completed {
        Completed {
            run_times: sample(runs, these.clone(), |_, attempt| attempt.completed_in()),
            starts: clocks(runs, these, zone, |attempt| attempt.started),
        }
    }
}

/// One measure of each attempt that has it.
#[inline(never)]
fn sample<'a>(
    runs: &Runs,
    these: impl Iterator<Item = &'a Run>,
    measure: impl Fn(Day, &Attempt) -> Option<Span>,
) -> Option<Sample> {
    let mut values = Vec::with_capacity(these.size_hint().0);
    for run in these {
        for attempt in runs.attempts(run) {
            if let Some(value) = measure(run.cycle, attempt) {
                values.push(value);
            }
        }
    }
    Sample::new(values)
}

/// One time of each completed attempt.
pub(super) fn clocks<'a>(
    runs: &Runs,
    these: impl Iterator<Item = &'a Run>,
    zone: Zone,
    time: impl Fn(&Attempt) -> Option<Time>,
) -> Option<Sample> {
    sample(runs, these, |cycle, attempt| {
        time(attempt).filter(|_| attempt.outcome == Outcome::Complete).map(|time| zone.clock(cycle, time))
    })
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskStats {
    /// Whether the runs are one a cycle, so that they have a usual slot.
    pub daily: bool,
    pub runs: usize,
    pub attempts: usize,
    pub failed_attempts: usize,
    pub completed_first_time: usize,
    /// How many completed attempts the run times below are of.
    pub timed: usize,
    pub p10: Option<Span>,
    pub median: Option<Span>,
    pub p90: Option<Span>,
    pub median_wait: Option<Span>,
    pub usual_start: Option<Span>,
    pub usual_end: Option<Span>,
    /// The run time of failed and killed attempts, and what completed ones took over the median.
    pub lost: Span,
}

/// The part of [`TaskStats`] by which all tasks are ranked, and which needs no clock.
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
    pub fn of<'a>(runs: &Runs, these: impl Iterator<Item = &'a Run> + Clone) -> Costs {
        let run_times = sample(runs, these.clone(), |_, attempt| attempt.completed_in());
        let quantile = |share| run_times.as_ref().map(|sample| sample.quantile(share));
        let (timed, slow_from) =
            (run_times.as_ref().map_or(0, |sample| sample.values().len()), run_times.as_ref().and_then(slow_fence));
        let (p10, median, p90) = (quantile(0.1), quantile(0.5), quantile(0.9));
        let lost = |attempt: &Attempt| match (attempt.outcome, attempt.run_time()?) {
            (Outcome::Failed | Outcome::Killed, run_time) => Some(run_time),
            (Outcome::Complete, run_time) if run_time > slow_from? => Some(run_time - median?),
            _ => None,
        };
        let mut costs = Costs { runs: 0, failed_attempts: 0, timed, p10, median, p90, lost: Span::ZERO };
        for run in these {
            costs.runs += 1;
            for attempt in runs.attempts(run) {
                costs.failed_attempts += usize::from(attempt.outcome == Outcome::Failed);
                costs.lost = costs.lost + lost(attempt).unwrap_or_default();
            }
        }
        costs
    }
}

impl TaskStats {
    pub(crate) fn of<'a>(
        runs: &Runs,
        these: impl Iterator<Item = &'a Run> + Clone,
        daily: bool,
        zone: Zone,
    ) -> TaskStats {
        let Costs { runs: count, failed_attempts, timed, p10, median, p90, lost } = Costs::of(runs, these.clone());
        let is_first_time = |run: &&Run| runs.attempts(run)[0].outcome == Outcome::Complete;
        TaskStats {
            daily,
            runs: count,
            attempts: these.clone().map(|run| runs.attempts(run).len()).sum(),
            failed_attempts,
            completed_first_time: these.clone().filter(is_first_time).count(),
            timed,
            p10,
            median,
            p90,
            median_wait: sample(runs, these.clone(), |_, attempt| attempt.wait()).map(|waits| waits.quantile(0.5)),
            usual_start: clocks(runs, these.clone(), zone, |attempt| attempt.started).as_ref().map(Sample::usual),
            usual_end: clocks(runs, these, zone, |attempt| attempt.ended).as_ref().map(Sample::usual),
            lost,
        }
    }

    pub(crate) fn of_task(runs: &Runs, task: &Task, filter: &Filter, zone: Zone) -> TaskStats {
        let stats = TaskStats::of(runs, filter.runs(runs, task).iter(), task.daily, zone);
        match Usual::remembered(runs, task, filter, zone) {
            Some(usual) => TaskStats { usual_start: Some(usual.start), usual_end: Some(usual.end), ..stats },
            None => stats,
        }
    }

    /// The usual start and end, once there are runs enough for "usual" to mean something.
    pub fn slot(&self) -> Option<(Span, Span)> {
        self.usual_start.zip(self.usual_end).filter(|_| self.daily && self.timed >= 3)
    }
}

impl Usual {
    /// Over all that is loaded, so that a narrow range still has it. Only a daily task has one.
    pub(crate) fn of(runs: &Runs, task: &Task, zone: Zone) -> Option<Usual> {
        let own = runs.runs_of(task);
        if let Some(whole) = runs.full_data {
            let (cycle, time) = (own[0].cycle, runs.attempts(&own[0])[0].first_time());
            return Some(task.usual.as_ref()?.shifted(zone.clock(cycle, time) - whole.zone.clock(cycle, time)));
        }
        Usual::among(runs, if task.daily { own } else { &[] }, zone)
    }

    /// That of the whole, where an extract lacks runs in the filter's range. The few that it has may be the unusual ones.
    pub(crate) fn remembered(runs: &Runs, task: &Task, filter: &Filter, zone: Zone) -> Option<Usual> {
        task.left_out.any_between(filter.from, filter.to).then(|| Usual::of(runs, task, zone))?
    }

    #[inline(never)]
    pub(crate) fn among(runs: &Runs, these: &[Run], zone: Zone) -> Option<Usual> {
        let Completed { run_times, starts } = Completed::of(runs, these.iter(), zone);
        let ends = clocks(runs, these.iter(), zone, |attempt| attempt.ended);
        let submits = clocks(runs, these.iter(), zone, |attempt| attempt.submitted.or(attempt.started));
        let [submit, start, end] = [submits?, starts?, ends?].map(|clocks| clocks.usual().rounded(Span::MILLISECOND));
        let median = run_times.as_ref()?.quantile(0.5).rounded(Span::MILLISECOND);
        Some(Usual { submit, start, end, median, timed: run_times?.values().len() })
    }

    /// From the usual start to the usual end, on this cycle.
    pub(crate) fn slot(&self, cycle: Day, zone: Zone) -> Option<Window> {
        self.is_settled()
            .then(|| Some(Window::new(zone.time_at(cycle, self.start)?, zone.time_at(cycle, self.end)?)))?
    }
}

/// The run time above which an attempt is slow.
pub(crate) fn slow_fence(run_times: &Sample) -> Option<Span> {
    run_times.fence(run_times.quantile(0.5).scaled(0.25).max(Span::MINUTE))
}

/// The start above which a run is late.
pub(crate) fn late_fence(starts: &Sample) -> Option<Span> {
    starts.fence(Span::seconds(600))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_seconds(seconds: &[i64]) -> Sample {
        Sample::new(seconds.iter().map(|&s| Span::seconds(s))).unwrap()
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
