//! One deadline's margins over time, and why it was missed.

use serde::{Deserialize, Serialize};

use super::{DeadlineRecord, DeadlineRow, DeadlineState, DeadlinesQuery};
use crate::analysis::causes::Why;
use crate::analysis::data_set::DataSet;
use crate::analysis::findings::{self, Account};
use crate::analysis::keys::TaskKey;
use crate::analysis::stats::median;
use crate::model::{Cycle, Runs, Span, Time, Zone};

pub const MISSES_PER_PAGE: usize = 10;
/// With more cycles than this, several share a column.
const MAX_COLUMNS: usize = 200;
/// The trend at a column is the median over it and this many columns on each side.
const TREND_REACH: usize = 3;
/// With fewer margins than this there is no trend.
const MIN_MARGINS_FOR_TREND: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeadlineHistory {
    /// How many tasks its target has.
    pub tasks: usize,
    /// The clock from whose midnight it counts, unless its cycles are instants.
    pub clock: Option<Zone>,
    /// The time that was probably meant, if the deadline seems to be set whole days too early.
    pub on_later_day: Option<Span>,
    pub columns: Vec<Margin>,
    pub cycles_per_column: usize,
    pub halves: Option<Halves>,
    /// One page of its misses, the latest first.
    pub misses: Vec<Miss>,
    pub page_of_misses: usize,
    pub spans_years: bool,
}

/// The median margin of the earlier and of the later half of the cycles that ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Halves {
    /// How many cycles each half has.
    pub cycles: usize,
    pub earlier: Span,
    pub later: Span,
}

/// One cycle or, where several share a column, the worst of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Margin {
    pub cycle: Cycle,
    pub state: DeadlineState,
    pub due: Time,
    pub ended: Option<Time>,
    /// When an open cycle is expected to end, unless that rests on a retry or some other step that has not come.
    pub expected_end: Option<Time>,
    /// The task that ended last, or else one that has not ended.
    pub task: TaskKey,
    pub unfinished: usize,
    /// The median margin of the cycles around it.
    pub trend: Option<Span>,
}

impl Margin {
    fn of(runs: &Runs, row: &DeadlineRow, trend: Option<Span>) -> Margin {
        Margin {
            cycle: row.end.cycle,
            state: row.state,
            due: row.due,
            ended: row.end.ended(),
            expected_end: row.expected.filter(|expected| expected.assumes.is_none()).map(|expected| expected.end),
            task: TaskKey::of(runs, &runs.tasks()[row.end.deciding_task(runs)]),
            unfinished: row.end.unfinished.len(),
            trend,
        }
    }

    pub fn margin(&self) -> Option<Span> {
        Some(self.due - self.ended?)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Miss {
    pub on: Margin,
    /// Why the last task ended when it did. It is `None` if a task has not ended, or too few cycles tell what is usual.
    pub why: Option<Why>,
    /// The finding that tells why a task has not ended, with the task at its root.
    pub finding: Option<(TaskKey, Account)>,
}

impl Miss {
    fn of(data: &DataSet, row: &DeadlineRow) -> Miss {
        let runs = &data.runs;
        let end = &row.end;
        let why = end.ended().and_then(|_| data.trace(|tracer| Why::of(tracer, end.deciding_task(runs), end.cycle)));
        let is_unfinished = !end.unfinished.is_empty();
        let finding = is_unfinished
            .then(|| data.trace(|tracer| findings::behind_unfinished(tracer, data.findings(), end)))
            .flatten();
        Miss { on: Margin::of(runs, row, None), why, finding }
    }
}

impl DeadlineHistory {
    pub(super) fn of(data: &DataSet, record: &DeadlineRecord, query: &DeadlinesQuery) -> DeadlineHistory {
        let runs = &data.runs;
        let rows = record.rows_within(&query.filter);
        let halves = halves(rows);
        let cycles_per_column = rows.len().div_ceil(MAX_COLUMNS).max(1);
        let column = |(index, shared): (usize, &[DeadlineRow])| {
            let first = index.saturating_sub(TREND_REACH) * cycles_per_column;
            let around = &rows[first..rows.len().min((index + TREND_REACH + 1) * cycles_per_column)];
            let has_trend = halves.is_some() && shared.iter().any(|row| row.margin().is_some());
            let trend =
                median(&mut Vec::from_iter(around.iter().filter_map(DeadlineRow::margin))).filter(|_| has_trend);
            Some(Margin::of(runs, shared.iter().min_by_key(|row| rank(row))?, trend))
        };
        let misses = rows.iter().rev().filter(|row| row.state == DeadlineState::Missed);
        let page_of_misses = query.page_of_misses.min(misses.clone().count().saturating_sub(1) / MISSES_PER_PAGE);
        let on_page = misses.skip(page_of_misses * MISSES_PER_PAGE).take(MISSES_PER_PAGE);
        DeadlineHistory {
            tasks: record.target.tasks.len(),
            clock: record.target.clock_of_dates(runs),
            on_later_day: record.on_later_day(),
            columns: rows.chunks(cycles_per_column).enumerate().filter_map(column).collect(),
            cycles_per_column,
            halves,
            misses: on_page.map(|row| Miss::of(data, row)).collect(),
            page_of_misses,
            spans_years: runs.spans_years(),
        }
    }
}

/// The worst row has the least rank. A miss that never ended is worse than any that did.
fn rank(row: &DeadlineRow) -> (u8, Option<Span>) {
    let state = match row.state {
        DeadlineState::Missed => 0,
        DeadlineState::AtRisk => 1,
        DeadlineState::Met => 2,
        DeadlineState::Pending | DeadlineState::Unknown => 3,
    };
    (state, row.margin())
}

fn halves(rows: &[DeadlineRow]) -> Option<Halves> {
    let margins = Vec::from_iter(rows.iter().filter_map(DeadlineRow::margin));
    if margins.len() < MIN_MARGINS_FOR_TREND {
        return None;
    }
    let cycles = margins.len() / 2;
    let earlier = median(&mut margins[..cycles].to_vec())?;
    let later = median(&mut margins[margins.len() - cycles..].to_vec())?;
    Some(Halves { cycles, earlier, later })
}
