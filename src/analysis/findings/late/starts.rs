//! The late starts of all tasks.

use crate::analysis::judge::Judge;
use crate::model::{Cycle, Span, Time};
use crate::support::sorting::Sorting;

#[derive(Clone, Copy)]
pub struct LateStart {
    pub task: usize,
    pub cycle: Cycle,
    /// The cycle of the task's run before this one.
    pub cycle_before: Option<Cycle>,
    pub started: Time,
    pub delay: Span,
}

/// The earliest comes first.
pub fn find(judge: Judge) -> Vec<LateStart> {
    let runs = judge.runs;
    let mut found = Vec::new();
    for task in 0..runs.tasks().len() {
        let task_runs = runs.runs_of(&runs.tasks()[task]);
        found.extend(judge.late_runs(task).unwrap_or_default().iter().map(|late| LateStart {
            task,
            cycle: task_runs[late.run].cycle,
            cycle_before: task_runs[..late.run].iter().map(|run| run.cycle).rfind(|cycle| cycle.is_scheduled()),
            started: runs.began(&task_runs[late.run]),
            delay: late.by,
        }));
    }
    found.order_by_key(|late| (late.started, late.task));
    found
}
