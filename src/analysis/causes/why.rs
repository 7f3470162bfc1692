//! A run's delay, split along its critical path into parts that add up.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::tracer::{MAX_PATH_LENGTH, Step, Tracer};
use crate::analysis::keys::TaskKey;
use crate::model::{Cycle, Outcome, Span};
use crate::support::sorting::Sorting;

/// At most this many parts of a delay are named.
const MAX_PARTS: usize = 6;
/// A smaller part than this is not named.
const MIN_PART: Span = Span::MINUTE;

/// Why a run was as late, or as early, as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Why {
    /// How much later than usual the run completed or, if it did not, its last attempt began.
    pub delay: Span,
    /// How that attempt ended.
    pub outcome: Outcome,
    /// The largest parts of the delay, the largest first.
    pub parts: Vec<Part>,
    /// The critical path, from its root to the run itself.
    pub path: Vec<TaskKey>,
    /// Whether the path was followed only so far, and may go further back.
    pub is_path_cut_short: bool,
    pub path_source: PathSource,
}

/// Time that one task on the path lost or, if it is below zero, gained.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub task: TaskKey,
    pub cause: Cause,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    /// The submit of the path's root.
    Submit,
    /// The time from the previous task's handover to this task's submit.
    Release,
    Retries,
    Queue,
    RunTime,
    /// An operator declared it complete, and so decided when it ended.
    Forced,
}

/// How the dependencies on a critical path are known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PathSource {
    /// All are triggers in the suite's definition.
    Triggers,
    /// Some are inferred, and the task is in a suite whose definition could take their place.
    InferredInSuite,
    /// Some are inferred, and the task is in no suite.
    Inferred,
}

impl Why {
    /// Whether the delay makes up at least half of a miss. If not, its parts would be blamed for what is usual.
    pub fn explains(&self, late_by: Span) -> bool {
        self.delay >= late_by - self.delay
    }

    /// It is `None` if the task did not run on the cycle, or has no usual times yet.
    pub(crate) fn of(tracer: &Tracer, task: usize, cycle: Cycle) -> Option<Why> {
        let steps = Vec::from_iter(tracer.path(task, cycle));
        let own_step = steps.first()?;
        Some(Why {
            delay: own_step.delay_at_handover,
            outcome: own_step.outcome,
            parts: largest_parts(tracer, &steps),
            path: steps.iter().rev().map(|step| task_key(tracer, step)).collect(),
            is_path_cut_short: steps.len() == MAX_PATH_LENGTH,
            path_source: path_source(tracer, task, &steps),
        })
    }

    /// What the parts leave of the delay.
    pub fn remainder(&self) -> Span {
        self.delay - self.parts.iter().map(|part| part.span).sum()
    }

    /// The task that released the run.
    pub fn waited_for(&self) -> Option<&TaskKey> {
        self.path.iter().nth_back(1)
    }
}

fn task_key(tracer: &Tracer, step: &Step) -> TaskKey {
    TaskKey::of(tracer.runs, &tracer.runs.tasks()[step.task])
}

/// The steps go from the run back to the root.
fn largest_parts(tracer: &Tracer, steps: &[Step]) -> Vec<Part> {
    let mut parts = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let mut add = |cause: Cause, span: Span| {
            if span.abs() >= MIN_PART {
                parts.push(Part { task: task_key(tracer, step), cause, span });
            }
        };
        match steps.get(index + 1) {
            Some(earlier) => add(Cause::Release, step.delay_at_submit - earlier.delay_at_handover),
            None => add(Cause::Submit, step.delay_at_submit),
        }
        add(Cause::Retries, step.lost_to_retries());
        add(Cause::Queue, step.lost_in_queue());
        // The usual end need not lie one median after the usual start. That difference stays in the remainder.
        let cause = if step.outcome == Outcome::ForcedComplete { Cause::Forced } else { Cause::RunTime };
        add(cause, step.run_time_change.unwrap_or(step.lost_running()));
    }
    parts.order_by_key(|part| Reverse(part.span.abs()));
    parts.truncate(MAX_PARTS);
    parts
}

fn path_source(tracer: &Tracer, task: usize, steps: &[Step]) -> PathSource {
    let is_inferred = steps.iter().filter_map(|step| step.release).any(|release| release.is_inferred);
    if !is_inferred {
        PathSource::Triggers
    } else if tracer.runs.suite(&tracer.runs.tasks()[task]).is_empty() {
        PathSource::Inferred
    } else {
        PathSource::InferredInSuite
    }
}
