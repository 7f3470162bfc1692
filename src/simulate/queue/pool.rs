//! The cores of a replay, and the jobs that hold them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Micros, QueuedJob};

pub struct Pool<'a> {
    jobs: &'a [QueuedJob],
    pub free: u32,
    /// The end and the index of each running job.
    running: BinaryHeap<Reverse<(Micros, usize)>>,
}

impl<'a> Pool<'a> {
    pub fn new(jobs: &'a [QueuedJob], cores: u32) -> Pool<'a> {
        Pool { jobs, free: cores, running: BinaryHeap::new() }
    }

    /// Returns the cores that the job now holds. One that takes no time needs room, but holds none.
    pub fn start(&mut self, job: usize, now: Micros) -> u32 {
        let QueuedJob { cores, run_time, .. } = self.jobs[job];
        if run_time == 0 {
            return 0;
        }
        self.free -= cores;
        self.running.push(Reverse((now.saturating_add(run_time), job)));
        cores
    }

    pub fn next_end(&self) -> Option<Micros> {
        self.running.peek().map(|&Reverse((end, _))| end)
    }

    /// Frees the cores of one job that has ended by `now`, and returns that job.
    pub fn release_one(&mut self, now: Micros) -> Option<usize> {
        self.next_end().filter(|&end| end <= now)?;
        let Reverse((_, job)) = self.running.pop()?;
        self.free += self.jobs[job].cores;
        Some(job)
    }

    /// Lets jobs end until this one fits, and returns that time or `now`, whichever is later.
    #[inline(never)]
    pub fn first_room_for(&mut self, job: usize, mut now: Micros) -> Micros {
        while let Some(end) = self.next_end().filter(|&end| end <= now || self.free < self.jobs[job].cores) {
            now = now.max(end);
            self.release_one(now);
        }
        now
    }
}
