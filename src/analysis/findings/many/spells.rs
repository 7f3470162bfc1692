//! A node's bad spell: a stretch of time in which most of its jobs failed. A month of good work would hide it.

use super::Counts;
use crate::model::{Attempt, Outcome, Time, Window};

pub fn start_of(attempt: &Attempt) -> Time {
    attempt.started.unwrap_or(attempt.first_time())
}

/// Each attempt's start in nanoseconds, doubled, plus 1 if it failed. They are in order.
fn sorted_starts<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Vec<u64> {
    let packed =
        |attempt: &Attempt| (start_of(attempt).nanos() as u64) << 1 | u64::from(attempt.outcome == Outcome::Failed);
    let mut starts = Vec::from_iter(attempts.map(packed));
    starts.sort_unstable();
    starts
}

/// The stretch of starts in which the failures outnumber the other attempts by the most. This is Kadane's algorithm.
pub fn worst<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Option<Window> {
    let mut worst = None;
    let mut most = 0;
    let mut first = 0;
    let mut surplus = 0;
    for start in sorted_starts(attempts) {
        if surplus <= 0 {
            first = start;
            surplus = 0;
        }
        surplus += if start & 1 == 1 { 1 } else { -1 };
        if surplus > most {
            most = surplus;
            worst = Some([first, start]);
        }
    }
    let [from, to] = worst?.map(|start| Time::from_nanos((start >> 1) as i64));
    Some(Window::new(from?, to?))
}

/// Counts the attempts that started in any stretch of time.
pub struct Starts {
    sorted: Vec<u64>,
    /// How many failed before each place, and then in all.
    failed_before: Vec<u32>,
}

impl Starts {
    pub fn of<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Starts {
        let sorted = sorted_starts(attempts);
        let mut failed_before = vec![0];
        sorted.iter().for_each(|start| failed_before.push(failed_before[failed_before.len() - 1] + (start & 1) as u32));
        Starts { sorted, failed_before }
    }

    /// Both ends are included.
    pub fn within(&self, window: Window) -> Counts {
        let first = self.sorted.partition_point(|start| start >> 1 < window.from.nanos() as u64);
        let end = self.sorted.partition_point(|start| start >> 1 <= window.to.nanos() as u64);
        Counts { attempts: end - first, failed: (self.failed_before[end] - self.failed_before[first]) as usize }
    }
}
