//! The default target, and others to suggest.

use super::SpeedUpOptions;
use crate::analysis::data_set::DataSet;
use crate::model::OwnDeadline;

/// Any other target can still be typed.
const MAX_SUGGESTIONS: usize = 300;

impl SpeedUpOptions {
    /// The target, or else the default. It is empty only if no task has cycles.
    pub(crate) fn target_given(&self, data: &DataSet) -> String {
        let given = Some(self.target.trim().to_owned()).filter(|target| !target.is_empty());
        let first_deadline = || deadline_targets(data, &self.deadlines).into_iter().next();
        given.or_else(first_deadline).or_else(|| last_to_end(data)).unwrap_or_default()
    }
}

fn deadline_targets(data: &DataSet, own: &[OwnDeadline]) -> Vec<String> {
    let mut targets = Vec::from_iter(data.deadlines(own).iter().flatten().map(|record| record.deadline.target.clone()));
    targets.dedup();
    targets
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
pub(super) fn suggestions(data: &DataSet, own: &[OwnDeadline]) -> Vec<String> {
    let runs = &data.runs;
    let mut all = deadline_targets(data, own);
    for depth in 1.. {
        let mut has_deeper = false;
        let mut last = "";
        for path in runs.tasks().iter().filter(|task| task.is_cyclic()).map(|task| runs.path(task)) {
            let slashes = path.match_indices('/').map(|(slash, _)| slash).skip(1).filter(|_| path.starts_with('/'));
            let Some(end) = slashes.chain([path.len()]).nth(depth - 1) else { continue };
            has_deeper |= end < path.len();
            let node = &path[..end];
            if all.len() >= MAX_SUGGESTIONS {
                return all;
            }
            if std::mem::replace(&mut last, node) != node && !all.iter().any(|known| known == node) {
                all.push(node.to_owned());
            }
        }
        if !has_deeper {
            break;
        }
    }
    all
}
