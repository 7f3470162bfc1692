//! The present: what is unfinished in the open cycles, what holds it up, and when it is expected to end.

mod ahead;
mod ends;

use serde::{Deserialize, Serialize};

use super::data_set::DataSet;
use super::filter::Filter;
use super::forecast::{State, Unfinished, count_blocked};
use super::keys::TaskKey;
use crate::model::{Cycle, Expected, OwnDeadline, Runs, Span, Time};
use crate::support::sorting::Sorting;
pub(crate) use ahead::Ahead;
pub use ends::{End, EndOf, Ends};

pub const ROWS_PER_PAGE: usize = 6;
/// Only so many of the tasks in trouble are named.
const MAX_TROUBLES: usize = 3;
/// A log has gone quiet if it has had no record for this long, although one is overdue.
const MIN_SILENCE: Span = Span::seconds(15 * 60);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NowQuery {
    pub filter: Filter,
    pub deadlines: Vec<OwnDeadline>,
    /// The page of the unfinished tasks, counted from 0.
    pub page: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Now {
    pub time: Time,
    /// False if it is the clock, or a moment that the user has chosen.
    pub is_log_end: bool,
    /// The time of the latest record, if the log has gone quiet since.
    pub quiet_since: Option<Time>,
    /// How many tasks are in each state, in the states' order. A state that none is in is left out.
    pub counts: Vec<(State, usize)>,
    /// The tasks that have failed, are overdue or are stuck. Those that hold up the most come first.
    pub troubles: Vec<OpenTask>,
    pub more_troubles: usize,
    pub deadlines: Ends,
    pub families: Ends,
    /// One page of all unfinished tasks: those in trouble, those under way, and the others as they are expected to start.
    pub rows: Vec<OpenTask>,
    pub page: usize,
}

/// A task that has not completed on an open cycle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenTask {
    pub task: TaskKey,
    pub cycle: Cycle,
    pub state: State,
    /// When it failed, started or was submitted. For an overdue task, it is when it would usually have been submitted.
    pub since: Option<Time>,
    pub is_stuck: bool,
    pub expected: Option<Expected>,
    /// The task in trouble that blocks it.
    pub held_up_by: Option<TaskKey>,
    /// How many of the tasks that pass the filter it blocks.
    pub holds_up: usize,
}

fn is_in_trouble(item: &Unfinished) -> bool {
    item.is_stuck || matches!(item.state, State::Failed | State::Overdue)
}

impl Now {
    /// It is `None` if the data cannot tell, or if no cycle is open at the log's own end.
    pub(crate) fn of(data: &DataSet, query: &NowQuery) -> Option<Now> {
        let runs = &data.runs;
        let time = runs.log_end.filter(|_| data.can_forecast())?;
        let forecast = data.forecast();
        let named = query.filter.named_tasks(runs);
        let passes =
            |item: &&Unfinished| named.binary_search(&item.task).is_ok() && query.filter.admits_cycle(item.cycle);
        let mut open = Vec::from_iter(forecast.unfinished.iter().filter(passes));
        // The filter may hide what is open, so only an empty forecast shows that nothing is.
        if open.is_empty() && (runs.now.is_none() || !forecast.unfinished.is_empty()) {
            return None;
        }

        let blocked = count_blocked(open.iter().copied());
        let holds_up = |item: &Unfinished| blocked.get(&(item.task, item.cycle)).copied().unwrap_or(0);
        let urgency = |item: &&Unfinished| {
            let start = item.expected.map(|expected| expected.start);
            (!is_in_trouble(item), usize::MAX - holds_up(item), item.state, start.is_none(), start)
        };
        // The root of a task's trouble is named even if the filter hides it.
        let is_trouble = |item: &&Unfinished| is_in_trouble(item) && (holds_up(item) > 0 || passes(item));
        let mut troubles = Vec::from_iter(forecast.unfinished.iter().filter(is_trouble));
        troubles.order_by_key(urgency);

        let deadlines = ends::of_deadlines(data, &open, &query.deadlines);
        let families = ends::of_families(data, &named, &open);
        let mut states = Vec::from_iter(open.iter().map(|item| item.state));
        states.order();
        open.order_by_key(urgency);
        let page = query.page.min(open.len().saturating_sub(1) / ROWS_PER_PAGE);
        let key = |task: usize| TaskKey::of(runs, &runs.tasks()[task]);
        let open_task = |item: &&Unfinished| OpenTask {
            task: key(item.task),
            cycle: item.cycle,
            state: item.state,
            since: item.since,
            is_stuck: item.is_stuck,
            expected: item.expected,
            held_up_by: item.blocker().map(key),
            holds_up: holds_up(item),
        };
        Some(Now {
            time,
            is_log_end: runs.now.is_none(),
            quiet_since: quiet_since(data, &troubles, time),
            counts: states.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len())).collect(),
            troubles: troubles.iter().take(MAX_TROUBLES).map(open_task).collect(),
            more_troubles: troubles.len().saturating_sub(MAX_TROUBLES),
            deadlines,
            families,
            rows: open.iter().skip(page * ROWS_PER_PAGE).take(ROWS_PER_PAGE).map(open_task).collect(),
            page,
        })
    }

    pub fn unfinished(&self) -> usize {
        self.counts.iter().map(|&(_, count)| count).sum()
    }
}

/// Every night has its silent hours, so it takes a task that should have been submitted or have ended within them.
fn quiet_since(data: &DataSet, troubles: &[&Unfinished], now: Time) -> Option<Time> {
    let record_due = |item: &&Unfinished| match item.state {
        State::Failed => None,
        State::Running => Some(item.since? + data.judge().usual(item.task, item.cycle)?.median),
        _ => item.since,
    };
    let latest_due = troubles.iter().filter_map(record_due).max()?;
    last_record(&data.runs).filter(|&last| last <= latest_due && now - last >= MIN_SILENCE)
}

fn last_record(runs: &Runs) -> Option<Time> {
    let all_runs = runs.tasks().iter().flat_map(|task| runs.runs_of(task));
    let marks = all_runs.filter_map(|run| runs.marks(run).last()).map(|mark| mark.time);
    runs.all_attempts().iter().map(|attempt| attempt.last_time()).chain(marks).max()
}
