//! A deadline held against each of its cycles.

use serde::{Deserialize, Serialize};

use super::target::searches;
use super::{Target, TargetEnd, target_ends};
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::forecast::{Expected, Forecast};
use crate::analysis::judge::Judge;
use crate::analysis::stats::Sample;
use crate::model::{Cycle, Deadline, Runs, Span, Time};
use crate::support::limits;

/// Fewer ends than this do not show that a deadline was set on the wrong day.
const MIN_ENDS_FOR_LATER_DAY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DeadlineState {
    Met,
    Missed,
    /// It is open and not yet due, and is expected to be missed.
    AtRisk,
    /// It is open and not yet due.
    Pending,
    /// It is past due, and the log does not say how one of its tasks ended. No other task was late.
    Unknown,
}

impl DeadlineState {
    /// Its name in output.
    pub fn name(self) -> &'static str {
        match self {
            DeadlineState::Met => "met",
            DeadlineState::Missed => "missed",
            DeadlineState::AtRisk => "at-risk",
            DeadlineState::Pending => "pending",
            DeadlineState::Unknown => "unknown",
        }
    }
}

/// One deadline on one cycle.
#[derive(Clone, Debug)]
pub(crate) struct DeadlineRow {
    pub end: TargetEnd,
    pub due: Time,
    pub state: DeadlineState,
    /// When the last of its unfinished tasks will end, if the cycle is open and they all have a forecast.
    pub expected: Option<Expected>,
}

impl DeadlineRow {
    fn new(end: TargetEnd, due: Time, now: Time) -> DeadlineRow {
        let state = match end.last {
            Some((last, _)) if last > due => DeadlineState::Missed,
            _ if end.unfinished.is_empty() => DeadlineState::Met,
            _ if now <= due => DeadlineState::Pending,
            _ if end.unknown == end.unfinished.len() => DeadlineState::Unknown,
            _ => DeadlineState::Missed,
        };
        DeadlineRow { end, due, state, expected: None }
    }

    /// Gives an open row its expected end. It is at risk if a miss is more likely than not.
    pub fn look_ahead(&mut self, forecast: &Forecast) {
        let TargetEnd { cycle, ref unfinished, .. } = self.end;
        // The end of only some tasks can show that the target will be late, but never that it will be on time.
        let is_telling = |expected: &Expected| expected.end > self.due || forecast.has_all(unfinished, cycle);
        self.expected = forecast.last_end(unfinished.iter().copied(), cycle).filter(is_telling);
        if self.state == DeadlineState::Pending && self.expected.is_some_and(|expected| expected.end > self.due) {
            self.state = DeadlineState::AtRisk;
        }
    }

    /// How long before it was due the target ended. It is below zero for a miss, and `None` while a task is unfinished.
    pub fn margin(&self) -> Option<Span> {
        Some(self.due - self.end.ended()?)
    }
}

/// One deadline on all its cycles.
pub(crate) struct DeadlineRecord {
    pub deadline: Deadline,
    pub target: Target,
    /// They are in order of cycle. Only a forecast turns a row from pending to at risk.
    pub rows: Vec<DeadlineRow>,
}

impl DeadlineRecord {
    /// Each deadline's record, or else why it has none. With no `now`, the present is the end of the log.
    pub fn all(judge: Judge, deadlines: Vec<Deadline>, now: Option<Time>) -> Vec<Result<DeadlineRecord, QueryError>> {
        let runs = judge.runs;
        let shared_end = shared_log_end(runs);
        let mut steps = 0;
        let record = |deadline: Deadline| {
            if steps > limits::DEADLINE_STEPS {
                return Err(QueryError::too_many_deadlines(&deadline.target, limits::DEADLINE_STEPS));
            }
            steps += searches(runs, &deadline.target).saturating_mul(runs.tasks().len()).min(limits::DEADLINE_STEPS);
            let target = Target::find(runs, &deadline.target)?;
            steps += target.tasks.iter().map(|&task| runs.runs_of(&runs.tasks()[task]).len()).sum::<usize>();
            // An extract's own log may end earlier than the one that its schedules remember.
            let end_of_suites = target.tasks.iter().filter_map(|&task| Some(judge.schedule(task)?.log_end)).max();
            let present = now.or(shared_end.max(end_of_suites)).unwrap_or(Time::ZERO);
            let row = |end: TargetEnd| {
                let due = target.rhythm().time_at(end.cycle, deadline.due)?;
                Some(DeadlineRow::new(end, due, present))
            };
            let rows = target_ends(judge, &target, now).into_iter().filter_map(row).collect();
            Ok(DeadlineRecord { deadline, target, rows })
        };
        deadlines.into_iter().map(record).collect()
    }

    /// The same time of day on the day that the target ends, if a daily deadline was never met and that day is later.
    pub fn on_later_day(&self) -> Option<Span> {
        if self.rows.iter().any(|row| row.state == DeadlineState::Met || row.end.cycle.is_instant()) {
            return None;
        }
        let margins = Sample::new(self.rows.iter().filter_map(DeadlineRow::margin));
        let margin = margins.filter(|margins| margins.values().len() >= MIN_ENDS_FOR_LATER_DAY)?.median();
        let due = self.deadline.due - margin.rounded(Span::DAY);
        (due > self.deadline.due && due <= Deadline::LATEST).then_some(due)
    }

    /// Whether its target has one of these tasks, which must be in order.
    pub fn has_any(&self, tasks: &[usize]) -> bool {
        self.target.tasks.iter().any(|task| tasks.binary_search(task).is_ok())
    }

    /// Its rows within the filter's dates.
    pub fn rows_within(&self, filter: &Filter) -> &[DeadlineRow] {
        let rows = &self.rows[self.rows.partition_point(|row| filter.is_too_early(row.end.cycle))..];
        &rows[..rows.partition_point(|row| !filter.is_too_late(row.end.cycle))]
    }

    /// Its rows at this instant, or on this date.
    pub fn rows_on(&self, cycle: Cycle) -> &[DeadlineRow] {
        let rows = &self.rows[self.rows.partition_point(|row| row.end.cycle.is_before(cycle))..];
        &rows[..rows.partition_point(|row| !row.end.cycle.is_after(cycle))]
    }
}

/// The end of the log, unless there are several servers, whose logs may have been exported at different times.
fn shared_log_end(runs: &Runs) -> Option<Time> {
    let mut servers = runs.tasks().iter().filter(|task| task.is_cyclic()).map(|task| task.server);
    let first = servers.next();
    runs.log_end.filter(|_| servers.all(|server| Some(server) == first))
}
