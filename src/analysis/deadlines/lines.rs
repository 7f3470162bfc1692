//! The deadlines that the timeline draws.

use serde::{Deserialize, Serialize};

use super::{DeadlineRecord, DeadlineRow, DeadlineState};
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::model::{Cycle, Deadline, Runs, Time, Window};
use crate::support::sorting::Sorting;

/// With fewer pixels than this for each line, they would hide the bars, so only those missed or at risk are drawn.
const MIN_PIXELS_PER_LINE: usize = 16;

/// One moment at which deadlines fall due. It tells of one of them, if possible one that is missed or at risk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DueLine {
    pub deadline: Deadline,
    pub cycle: Cycle,
    pub due: Time,
    pub ended: Option<Time>,
    pub state: DeadlineState,
    /// How many other deadlines fall due at the same moment.
    pub others: usize,
}

/// The rows on `cycle`, or else on all cycles within the dates, of each deadline that has a task that passes.
pub(crate) fn shown_rows<'a>(
    runs: &Runs,
    records: &'a [Result<DeadlineRecord, QueryError>],
    filter: &Filter,
    cycle: Option<Cycle>,
) -> Vec<(&'a DeadlineRecord, &'a [DeadlineRow])> {
    let named = if records.is_empty() { Vec::new() } else { filter.named_tasks(runs) };
    let rows = |record: &'a DeadlineRecord| cycle.map_or(record.rows_within(filter), |cycle| record.rows_on(cycle));
    records.iter().flatten().filter(|record| record.has_any(&named)).map(|record| (record, rows(record))).collect()
}

/// Those that fall due within a window that is so many pixels wide, in order of time.
pub(crate) fn due_lines(shown: &[(&DeadlineRecord, &[DeadlineRow])], window: Window, pixels: usize) -> Vec<DueLine> {
    let mut due = Vec::new();
    for (record, rows) in shown {
        let within = rows.iter().filter(|row| (window.from..=window.to).contains(&row.due));
        due.extend(within.map(|row| (&record.deadline, row)));
    }
    due.order_by_number(|(_, row)| row.due.nanos());
    let by_moment = due.chunk_by(|(_, one), (_, other)| one.due == other.due);
    let is_late =
        |(_, row): &&(&Deadline, &DeadlineRow)| matches!(row.state, DeadlineState::Missed | DeadlineState::AtRisk);
    let mut lines = Vec::from_iter(by_moment.map(|all| (all.iter().find(is_late).unwrap_or(&all[0]), all.len() - 1)));
    let most = pixels / MIN_PIXELS_PER_LINE;
    if lines.len() > most {
        lines.retain(|(line, _)| is_late(line));
    }
    if lines.len() > most {
        return Vec::new();
    }
    let line = |(&(deadline, row), others): (&(&Deadline, &DeadlineRow), usize)| DueLine {
        deadline: deadline.clone(),
        cycle: row.end.cycle,
        due: row.due,
        ended: row.end.ended(),
        state: row.state,
        others,
    };
    lines.into_iter().map(line).collect()
}
