//! Deadlines that were missed.

use super::passing::Passing;
use super::{Account, Finding, Kind, Relevance, Symptom};
use crate::analysis::causes::{Tracer, Why};
use crate::analysis::deadlines::{DeadlineRecord, DeadlineRow, DeadlineState, TargetEnd};
use crate::analysis::keys::{RunKey, TaskKey};
use crate::model::{Runs, Span};

/// A finding for each miss. Cycles in a row on which the target never ended make one.
pub(crate) fn missed_deadlines(tracer: &Tracer, record: &DeadlineRecord) -> Vec<Finding> {
    let never_ended = |row: &DeadlineRow| row.state == DeadlineState::Missed && row.margin().is_none();
    let streaks = record.rows.chunk_by(|earlier, later| never_ended(earlier) && never_ended(later));
    let missed = streaks.filter(|rows| rows[0].state == DeadlineState::Missed);
    missed.map(|rows| finding(tracer, record, rows)).collect()
}

fn finding(tracer: &Tracer, record: &DeadlineRecord, rows: &[DeadlineRow]) -> Finding {
    let first = &rows[0];
    let cycle = first.end.cycle;
    let task = first.end.deciding_task(tracer.runs);
    let late_by = first.margin().map(Span::abs);
    let why = late_by.and_then(|_| Why::of(tracer, task, cycle)).filter(|why| why.delay > Span::ZERO);
    let symptom = Symptom::MissedDeadline {
        deadline: record.deadline.clone(),
        first: cycle,
        cycles: rows.len(),
        late_by,
        unfinished: first.end.unfinished.len(),
        cause: why.and_then(|why| why.parts.into_iter().find(|part| part.span > Span::ZERO)),
    };
    // What never came counts as late until the log ends, or until the next cycle takes its place.
    let log_end = tracer.runs.log_end.unwrap_or(first.due);
    let overdue = |row: &DeadlineRow| (log_end - row.due).clamp(Span::ZERO, tracer.judge.rhythm(task).period());
    let effect = late_by.unwrap_or_else(|| rows.iter().map(overdue).sum());
    let mut finding = Finding::new(task, RunKey::on(cycle), symptom, effect);
    finding.others.in_group.clone_from(&record.target.tasks);
    finding.lasting_until(rows[rows.len() - 1].end.cycle)
}

/// The finding that tells why some of a target's tasks did not complete on a cycle, with the task at its root.
pub(crate) fn behind_unfinished(runs: &Runs, all: &[Finding], end: &TargetEnd) -> Option<(TaskKey, Account)> {
    let explains = |finding: &&Finding| {
        matches!(finding.kind(), Kind::Failed | Kind::Stuck | Kind::Missing)
            && finding.covers(end.cycle)
            && finding.tasks_involved().any(|task| end.unfinished.binary_search(&task).is_ok())
    };
    let finding = all.iter().filter(explains).min_by_key(|finding| finding.kind())?;
    let account = Account::of(runs, &Passing { finding, relevance: Relevance::Direct });
    Some((TaskKey::of(runs, &runs.tasks()[finding.task]), account))
}
