//! Deadlines that were missed.

use foldhash::HashSet;

use super::passing::Passing;
use super::{Account, Finding, Kind, Relevance, Symptom};
use crate::analysis::causes::{Tracer, Why, run_on};
use crate::analysis::deadlines::{DeadlineRecord, DeadlineRow, DeadlineState, TargetEnd};
use crate::analysis::keys::{RunKey, TaskKey};
use crate::model::Span;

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
    let why = late_by.and_then(|late_by| Why::of(tracer, task, cycle).filter(|why| why.explains(late_by)));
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
pub(crate) fn behind_unfinished(tracer: &Tracer, all: &[Finding], end: &TargetEnd) -> Option<(TaskKey, Account)> {
    let runs = tracer.runs;
    let is_awaited = with_unfinished_inputs(tracer, end);
    let explains = |finding: &&Finding| {
        matches!(finding.kind(), Kind::Failed | Kind::Stuck | Kind::Missing)
            && finding.covers(end.cycle)
            && finding.tasks_involved().any(|task| is_awaited[task])
    };
    let finding = all.iter().filter(explains).min_by_key(|finding| finding.kind())?;
    let account = Account::of(runs, &Passing { finding, relevance: Relevance::Direct });
    Some((TaskKey::of(runs, &runs.tasks()[finding.task]), account))
}

/// For each task, whether it is one of the unfinished ones, or an unfinished input of those. In a short history, a
/// failure's finding does not list what it blocked, since that is not yet known to have been due.
fn with_unfinished_inputs(tracer: &Tracer, end: &TargetEnd) -> Vec<bool> {
    let runs = tracer.runs;
    let is_unfinished =
        |&task: &usize| run_on(runs, task, end.cycle).is_none_or(|run| runs.first_completion(run).is_none());
    let mut is_awaited = vec![false; runs.tasks().len()];
    let mut followed = HashSet::default();
    let mut to_visit = end.unfinished.clone();
    while let Some(task) = to_visit.pop() {
        if !std::mem::replace(&mut is_awaited[task], true) {
            for edge in tracer.graph.edges_of(task).iter().filter(|edge| followed.insert(edge.key(runs, task))) {
                to_visit.extend(edge.tasks_for(runs, task).filter(is_unfinished));
            }
        }
    }
    is_awaited
}
