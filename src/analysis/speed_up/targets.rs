//! The default target, and others to suggest.

use super::SpeedUpOptions;
use crate::analysis::data_set::DataSet;
use crate::analysis::deadlines::target_paths;
use crate::model::{Deadline, OwnDeadline};

/// Any other target can still be typed.
const MAX_SUGGESTIONS: usize = 300;

impl SpeedUpOptions {
    /// The target, or else the default. It is empty only if no task has cycles.
    pub(crate) fn target_given(&self, data: &DataSet) -> String {
        let given = Some(self.target.trim().to_owned()).filter(|target| !target.is_empty());
        let first_deadline = || deadlines(data, &self.deadlines).into_iter().next().map(|first| first.target);
        given.or_else(first_deadline).or_else(|| last_to_end(data)).unwrap_or_default()
    }
}

/// The earliest usable deadline of each target.
pub(super) fn deadlines(data: &DataSet, own: &[OwnDeadline]) -> Vec<Deadline> {
    let mut deadlines = Vec::from_iter(data.deadlines(own).iter().flatten().map(|record| record.deadline.clone()));
    deadlines.dedup_by(|later, earlier| later.target == earlier.target);
    deadlines
}

/// A task that waits for others comes before one that does not.
fn last_to_end(data: &DataSet) -> Option<String> {
    let tasks = data.runs.tasks();
    let lateness = |&task: &usize| {
        (!data.graph().edges_of(task).is_empty(), data.judge().usual_times(task).map(|usual| usual.overall.end))
    };
    let last = (0..tasks.len()).filter(|&task| tasks[task].is_cyclic()).max_by_key(lateness)?;
    Some(data.runs.path(&tasks[last]).to_owned())
}

/// The targets of the deadlines, and then the families and tasks that have cycles. Of too many, the outermost stay.
pub(super) fn suggestions(data: &DataSet, deadlines: &[Deadline]) -> Vec<String> {
    let of_deadlines = Vec::from_iter(deadlines.iter().map(|deadline| deadline.target.as_str()));
    let others = target_paths(&data.runs).into_iter().filter(|path| of_deadlines.binary_search(path).is_err());
    of_deadlines.iter().copied().chain(others).take(MAX_SUGGESTIONS).map(str::to_owned).collect()
}
