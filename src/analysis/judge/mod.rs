//! What is usual for each task, when it is due, and which of its runs stand out. `docs/findings.md` has the rules.
//!
//! Findings and every view ask the [`Judge`], so they cannot disagree. No display zone has a say in it.
//! A task is named by its index in [`Runs::tasks`] throughout.

mod drift;
mod missed;
mod outliers;
mod run_times;
mod schedule;
mod series;
mod shifts;
mod slots;
mod starts;
mod usual;

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use crate::model::{
    Cycle, Day, Rhythm, Run, Runs, Schedule, Span, Standout, Standouts, Task, Usual, UsualTimes, Window,
};
pub(crate) use missed::Gap;
pub(crate) use outliers::late_beyond;
pub(crate) use run_times::{Trend, TrendKind, run_time};
pub(crate) use schedule::LogEnd;
use schedule::LogEnds;
pub(crate) use starts::min_delay;

/// With fewer runs than this, no run of a task can stand out.
pub const MIN_RUNS: usize = 7;

/// How a run's start, or its run time, compares with its task's others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    TooFewRuns,
    AsUsual,
    /// It was so much later, or longer, than expected.
    StandsOut(Span),
}

impl Verdict {
    pub fn by(self) -> Option<Span> {
        if let Verdict::StandsOut(by) = self { Some(by) } else { None }
    }
}

/// Why the data has no run of a task on a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Absence {
    DidNotRun,
    /// The log ends before the run was due, or while it could still be merely late.
    NotYet,
    /// The task does not run on such a cycle, had not yet begun to run, or has no cycles at all.
    NotScheduled,
    LeftOutOfExtract,
}

/// What the judge has worked out so far. Each part of each task is worked out when it is first asked for.
pub(crate) struct Norms {
    tasks: Vec<OnceCell<Box<TaskNorms>>>,
    log_ends: OnceCell<LogEnds>,
}

#[derive(Default)]
struct TaskNorms {
    usual: OnceCell<Option<UsualTimes>>,
    schedule: OnceCell<Schedule>,
    late: OnceCell<Option<Vec<Standout>>>,
    run_times: OnceCell<Option<run_times::Judgement>>,
}

impl Norms {
    pub fn new(runs: &Runs) -> Norms {
        Norms { tasks: runs.tasks().iter().map(|_| OnceCell::new()).collect(), log_ends: OnceCell::new() }
    }

    /// For runs that were made from part of a log, which goes on until `end`.
    pub fn ending_at(runs: &Runs, end: LogEnd) -> Norms {
        Norms { log_ends: LogEnds::all_at(runs, end).into(), ..Norms::new(runs) }
    }
}

/// It holds each task against all of its runs, so that narrow dates do not change a verdict.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub runs: &'a Runs,
    norms: &'a Norms,
}

impl<'a> Judge<'a> {
    pub fn new(runs: &'a Runs, norms: &'a Norms) -> Judge<'a> {
        Judge { runs, norms }
    }

    fn task(self, task: usize) -> &'a Task {
        &self.runs.tasks()[task]
    }

    fn norms(self, task: usize) -> &'a TaskNorms {
        self.norms.tasks[task].get_or_init(Box::default)
    }

    /// A task with no cycles counts as having dates in UTC.
    pub fn rhythm(self, task: usize) -> Rhythm {
        self.task(task).rhythm.unwrap_or(Rhythm::DATES)
    }

    /// Only a task with cycles has usual times.
    pub fn usual_times(self, task: usize) -> Option<&'a UsualTimes> {
        if self.runs.full_data.is_some() {
            return self.task(task).remembered.as_ref()?.usual.as_ref();
        }
        let rhythm = self.task(task).rhythm?;
        self.norms(task).usual.get_or_init(|| usual::of(self.runs, self.task(task), rhythm)).as_ref()
    }

    /// The usual times on this cycle. There are none outside the schedule, nor on a whole date of a task with instants.
    pub fn usual(self, task: usize, cycle: Cycle) -> Option<Usual> {
        let rhythm = self.rhythm(task);
        let is_own_kind = cycle.is_scheduled() && cycle.is_instant() == rhythm.has_instants();
        Some(self.usual_times(task).filter(|_| is_own_kind)?.on(rhythm, cycle))
    }

    /// The time from the usual start to the usual end on this cycle.
    pub fn usual_slot(self, task: usize, cycle: Cycle) -> Option<Window> {
        self.usual(task, cycle)?.slot(self.rhythm(task), cycle)
    }

    /// The times to hold a run against. They are the usual ones, except that a run that stands out is held against
    /// the same level as in its verdict, which comes from the runs around it.
    pub fn expected(self, task: usize, run: &Run) -> Option<Usual> {
        let mut usual = self.usual(task, run.cycle)?;
        if let Some(late) = self.late_runs(task).and_then(|late| self.standout(task, run, late)) {
            usual = usual.shifted(late.expected - usual.start);
        }
        if let Some(slow) = self.slow_runs(task).and_then(|slow| self.standout(task, run, slow)) {
            usual = Usual { end: usual.start + slow.expected, median: slow.expected, ..usual };
        }
        Some(usual)
    }

    /// It is `None` if the task has no cycles, or too few runs to tell.
    pub fn late_runs(self, task: usize) -> Option<&'a [Standout]> {
        if let Some(remembered) = self.remembered_standouts(task) {
            return remembered.late.as_deref();
        }
        let rhythm = self.task(task).rhythm?;
        self.norms(task).late.get_or_init(|| starts::late(self.runs, self.task(task), rhythm)).as_deref()
    }

    /// It is `None` if the task has too few runs to tell.
    pub fn slow_runs(self, task: usize) -> Option<&'a [Standout]> {
        match self.remembered_standouts(task) {
            Some(remembered) => remembered.slow.as_deref(),
            None => Some(&self.run_times(task)?.slow),
        }
    }

    /// A quick test of whether a task with cycles can get any other verdict than [`Verdict::TooFewRuns`].
    pub fn has_enough_runs(self, task: usize) -> bool {
        match self.remembered_standouts(task) {
            Some(remembered) => remembered.late.is_some(),
            None => self.runs.runs_of(self.task(task)).len() >= MIN_RUNS,
        }
    }

    /// The lasting changes of the task's run time, in order.
    pub fn trends(self, task: usize) -> &'a [Trend] {
        self.run_times(task).map_or(&[], |judgement| &judgement.trends)
    }

    /// Whether the data has all the task's runs. The few that an extract holds could show a trend that the whole
    /// history does not, or hide one.
    pub fn knows_trends(self, task: usize) -> bool {
        self.remembered_standouts(task).is_none() && self.task(task).left_out().stretches().is_empty()
    }

    /// The lasting change that is known to hold on a cycle.
    pub fn trend_on(self, task: usize, cycle: Cycle) -> Option<&'a Trend> {
        let trends = if self.knows_trends(task) { self.trends(task) } else { &[] };
        trends.iter().rfind(|trend| (trend.first..=trend.last).contains(&cycle))
    }

    /// The verdict on the run's first start.
    pub fn start(self, task: usize, run: &Run) -> Verdict {
        self.verdict(task, run, self.late_runs(task))
    }

    /// The verdict on the run's [`run_time`].
    pub fn run_time(self, task: usize, run: &Run) -> Verdict {
        self.verdict(task, run, self.slow_runs(task))
    }

    pub fn schedule(self, task: usize) -> Option<&'a Schedule> {
        let rhythm = self.task(task).rhythm?;
        let remembered = self.task(task).remembered.as_ref().and_then(|remembered| remembered.schedule.as_ref());
        let work_out = || schedule::of(self.runs.runs_of(self.task(task)), rhythm, self.log_end(task).time);
        Some(remembered.unwrap_or_else(|| self.norms(task).schedule.get_or_init(work_out)))
    }

    /// The last that is known of the suite of a task with cycles.
    pub fn log_end(self, task: usize) -> LogEnd {
        self.norms.log_ends.get_or_init(|| LogEnds::of(self.runs)).of_task(task)
    }

    /// Why the task has no run on a cycle, given that it has none. A date stands for all the cycles on it.
    pub fn absence(self, task: usize, cycle: Cycle) -> Absence {
        // Another suite's log may begin long before this task's.
        if self.first_cycle(task).is_after(cycle) { Absence::NotScheduled } else { self.absence_if_begun(task, cycle) }
    }

    /// Like [`Judge::absence`], for a caller who knows that the task was in its suite on that cycle.
    pub fn absence_if_begun(self, task: usize, cycle: Cycle) -> Absence {
        let rhythm = self.rhythm(task);
        if self.task(task).left_out().has(cycle) {
            return Absence::LeftOutOfExtract;
        }
        let Some(schedule) = self.schedule(task).filter(|schedule| schedule.includes(rhythm, cycle)) else {
            return Absence::NotScheduled;
        };
        let submit = self.usual(task, cycle).map_or(rhythm.period(), |usual| usual.submit);
        // A task that has already missed the cycle before is not merely late.
        let before = rhythm.cycle_before(cycle);
        let last_run = self.runs.runs_of(self.task(task)).last();
        let has_stopped = schedule.includes(rhythm, before)
            && last_run.is_some_and(|last| last.cycle.is_before(before))
            && !self.task(task).left_out().has(before);
        let overdue_at = rhythm.time_at(cycle, if has_stopped { submit } else { submit + schedule::grace(rhythm) });
        if overdue_at <= Some(schedule.log_end) { Absence::DidNotRun } else { Absence::NotYet }
    }

    /// The cycles from `from` up to, but without, `to` on which a task with cycles ran or did not run although it was
    /// due, the latest first.
    pub fn cycles_backwards(self, task: usize, from: Day, to: Day) -> impl Iterator<Item = Cycle> + use<'a> {
        let rhythm = self.rhythm(task);
        from.until(to).rev().flat_map(move |day| {
            let ran = self.runs.runs_on(self.task(task), day.into()).iter().map(|run| run.cycle);
            let due = self.schedule(task).map(|schedule| schedule.cycles_on(rhythm, day)).unwrap_or_default();
            let is_missed = |&cycle: &Cycle| {
                self.runs.run_of_cycle(self.task(task), cycle).is_none()
                    && self.absence(task, cycle) == Absence::DidNotRun
            };
            let mut cycles = Vec::from_iter(ran.chain(due.into_iter().filter(is_missed)));
            cycles.sort_unstable();
            cycles.dedup();
            cycles.into_iter().rev()
        })
    }

    /// The stretches of cycles that the task missed, if it keeps to a schedule well enough for that to be news.
    pub fn gaps(self, task: usize) -> Vec<Gap> {
        missed::gaps(self, task)
    }

    /// The cycle of the task's first run, even if an extract leaves that out.
    fn first_cycle(self, task: usize) -> Cycle {
        let first_held = self.runs.runs_of(self.task(task))[0].cycle;
        self.task(task).left_out().stretches().first().map_or(first_held, |&(first, _)| first.min(first_held))
    }

    fn remembered_standouts(self, task: usize) -> Option<&'a Standouts> {
        self.task(task).remembered.as_ref()?.standouts.as_ref()
    }

    fn run_times(self, task: usize) -> Option<&'a run_times::Judgement> {
        // Most jobs have a name of their own, and those need no room.
        if self.runs.runs_of(self.task(task)).len() < MIN_RUNS {
            return None;
        }
        self.norms(task).run_times.get_or_init(|| run_times::judge(self.runs, self.task(task))).as_ref()
    }

    fn verdict(self, task: usize, run: &Run, standouts: Option<&[Standout]>) -> Verdict {
        let Some(standouts) = standouts else { return Verdict::TooFewRuns };
        self.standout(task, run, standouts).map_or(Verdict::AsUsual, |standout| Verdict::StandsOut(standout.by))
    }

    fn standout(self, task: usize, run: &Run, standouts: &[Standout]) -> Option<Standout> {
        let place = self.runs.runs_of(self.task(task)).element_offset(run)?;
        standouts.binary_search_by_key(&place, |standout| standout.run).ok().map(|found| standouts[found])
    }
}
