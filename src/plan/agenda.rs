//! When one machine is free: after its last task, and in the gaps in which it waits for a task to be submitted.

use std::collections::BTreeMap;

/// A task is tried in at most this many gaps of a machine, so that a long list stays quick.
const MAX_GAPS_TRIED: usize = 64;

/// A stretch in which a machine stands idle before a task that it has been given. Its times are in seconds.
#[derive(Clone, Copy)]
pub struct Gap {
    pub from: f64,
    pub to: f64,
    /// The index of the task that starts at its end.
    pub next_task: usize,
}

#[derive(Clone, Default)]
pub struct Agenda {
    /// When its last task ends.
    pub free_at: f64,
    /// Each gap is filed under the bits of its end, which for a float that is not negative sort as its value does.
    gaps: BTreeMap<u64, Gap>,
}

impl Agenda {
    /// The first gap that has room for a task which is ready at `submit`.
    pub fn first_gap_for(&self, submit: f64, run_time: f64) -> Option<Gap> {
        let late_enough = self.gaps.range((submit + run_time).to_bits()..).map(|(_, &gap)| gap);
        late_enough.take(MAX_GAPS_TRIED).find(|gap| gap.from.max(submit) + run_time <= gap.to)
    }

    /// Books the task after the last one, or in the gap that holds it. A gap shorter than `least_gap` is forgotten.
    pub fn book(&mut self, task: usize, start: f64, end: f64, least_gap: f64) {
        let mut idle_from = self.free_at;
        if start < self.free_at
            && let Some((&key, &gap)) = self.gaps.range(end.to_bits()..).next()
        {
            self.gaps.remove(&key);
            self.add(Gap { from: end, ..gap }, least_gap);
            idle_from = gap.from;
        }
        self.add(Gap { from: idle_from, to: start, next_task: task }, least_gap);
        self.free_at = self.free_at.max(end);
    }

    fn add(&mut self, gap: Gap, least_gap: f64) {
        if gap.from < gap.to && gap.from + least_gap <= gap.to {
            self.gaps.insert(gap.to.to_bits(), gap);
        }
    }

    pub fn has_gaps(&self) -> bool {
        !self.gaps.is_empty()
    }
}
