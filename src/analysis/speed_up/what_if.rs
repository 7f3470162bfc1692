//! Replays each cycle with some tasks faster or slower, or their timed start moved.

use serde::{Deserialize, Serialize};

use super::model::TargetModel;
use super::{Adjustment, SpeedUpOptions, TaskChange};
use crate::analysis::causes::CycleNetwork;
use crate::analysis::data_set::DataSet;
use crate::analysis::deadlines::{DeadlineRecord, Tally, target_nodes};
use crate::analysis::filter::Filter;
use crate::analysis::keys::TaskKey;
use crate::analysis::stats::Sample;
use crate::model::{Cycle, Runs, Span, Time};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIf {
    pub cycles: Vec<ReplayedCycle>,
    /// The changes that found a task.
    pub applied_changes: Vec<TaskChange>,
    /// Those that found none.
    pub idle_changes: Vec<TaskChange>,
    /// How much later the target would have ended: the least, the median and the most over the cycles.
    pub moved_by: [Span; 3],
    /// It is set if the target has a deadline.
    pub on_time: Option<OnTime>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayedCycle {
    pub cycle: Cycle,
    /// The target's task that really ended last.
    pub last_task: TaskKey,
    pub ended: Time,
    pub replayed_end: Time,
    pub due: Option<Time>,
}

/// On how many cycles the deadline was met. One that the target missed by never completing stays missed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnTime {
    /// The deadline's time from the cycle.
    pub due: Span,
    /// The cycles that were met or missed.
    pub cycles: usize,
    pub really: usize,
    pub replayed: usize,
}

/// What the changes come to for one task.
#[derive(Clone, Copy, Default)]
struct Effect {
    /// The share by which its run time grows.
    stretch: f64,
    start_moved_by: Span,
}

impl WhatIf {
    pub(crate) fn of(data: &DataSet, model: &TargetModel, options: &SpeedUpOptions, filter: &Filter) -> WhatIf {
        let runs = &data.runs;
        let mut effects = vec![Effect::default(); runs.tasks().len()];
        let (applied_changes, idle_changes) =
            options.changes.iter().cloned().partition(|change| apply(runs, model, change, &mut effects));

        let records = data.deadlines(&options.deadlines);
        let own_records = records.iter().flatten().filter(|record| record.target.tasks == model.target.tasks);
        let record = own_records.min_by_key(|record| record.deadline.due);
        let cycles = Vec::from_iter(model.cycles(filter).map(|(network, last_task)| ReplayedCycle {
            cycle: network.cycle,
            last_task: TaskKey::of(runs, &runs.tasks()[last_task]),
            ended: network.end(),
            replayed_end: replay(network, &effects),
            due: record.and_then(|record| record.target.rhythm().time_at(network.cycle, record.deadline.due)),
        }));
        let moves = Sample::new(cycles.iter().map(ReplayedCycle::moved_by));
        WhatIf {
            applied_changes,
            idle_changes,
            moved_by: moves.map(|moves| [0.0, 0.5, 1.0].map(|fraction| moves.quantile(fraction))).unwrap_or_default(),
            on_time: record.map(|record| OnTime::of(record, &cycles, filter)),
            cycles,
        }
    }
}

impl ReplayedCycle {
    pub fn moved_by(&self) -> Span {
        self.replayed_end - self.ended
    }

    /// How long before the deadline it really ended, and how long before it in the replay.
    pub fn margins(&self) -> [Option<Span>; 2] {
        [self.ended, self.replayed_end].map(|end| self.due.map(|due| due - end))
    }

    pub fn would_miss(&self) -> bool {
        self.due.is_some_and(|due| self.replayed_end > due)
    }
}

impl OnTime {
    fn of(record: &DeadlineRecord, replayed: &[ReplayedCycle], filter: &Filter) -> OnTime {
        let tally = Tally::of(record.rows_within(filter));
        OnTime {
            due: record.deadline.due,
            cycles: tally.settled(),
            really: tally.met,
            replayed: replayed.iter().filter(|cycle| cycle.due.is_some() && !cycle.would_miss()).count(),
        }
    }
}

/// Returns whether the change found a task that leads to the target, and that it can apply to.
fn apply(runs: &Runs, model: &TargetModel, change: &TaskChange, effects: &mut [Effect]) -> bool {
    let mut has_found = false;
    for (task, _) in target_nodes(runs, &change.tasks) {
        match change.adjustment {
            Adjustment::RunTime(percent) if model.network.tasks.binary_search(&task).is_ok() => {
                effects[task].stretch = f64::from(percent) / 100.0;
            }
            Adjustment::Start(by) if model.network.is_timed(task) => effects[task].start_moved_by = by,
            _ => continue,
        }
        has_found = true;
    }
    has_found
}

/// When the target would have ended. Lags, queue times and the pauses between attempts stay as they were.
#[inline(never)]
fn replay(network: CycleNetwork, effects: &[Effect]) -> Time {
    // For each node so far, this has how much later it is submitted, and its stretch.
    let mut done: Vec<(Span, f64)> = Vec::with_capacity(network.nodes.len());
    let mut ready = network.end();
    for node in network.nodes {
        let effect = node.task().map_or(Effect::default(), |task| effects[task]);
        let floor = node.floor.map(|floor| if node.is_timed { floor + effect.start_moved_by } else { floor });
        ready = floor.unwrap_or(Time::ZERO);
        for input in network.inputs_of(node) {
            let (delay, stretch) = done[input.from as usize];
            let added = if stretch == 0.0 { Span::ZERO } else { input.worked.scaled(stretch) };
            ready = ready.max(input.time + (delay + added));
        }
        done.push((ready - node.ready, effect.stretch));
    }
    ready
}
