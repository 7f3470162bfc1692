//! EASY backfilling. Only the first job in the queue has a reservation, and any other may start if it keeps to that.

use super::pool::Pool;
use super::reservation::ExpectedEnds;
use super::waiting::{ANY_LIMIT, Waiting};
use super::{Micros, QueuedJob};

pub fn starts(jobs: &[QueuedJob], cores: u32) -> Vec<Micros> {
    let mut scheduler = Scheduler {
        jobs,
        pool: Pool::new(jobs, cores),
        expected_ends: ExpectedEnds::default(),
        waiting: Waiting::new(jobs),
        starts: vec![0; jobs.len()],
        has_started: vec![false; jobs.len()],
        head: 0,
        indexed: 0,
        arrived: 0,
    };
    while let Some(now) = scheduler.next_event() {
        scheduler.schedule(now);
    }
    scheduler.starts
}

/// A job's index is also its place in the queue.
struct Scheduler<'a> {
    jobs: &'a [QueuedJob],
    pool: Pool<'a>,
    expected_ends: ExpectedEnds,
    waiting: Waiting,
    starts: Vec<Micros>,
    has_started: Vec<bool>,
    /// The first job that has not started.
    head: usize,
    /// The first job that `waiting` has not been told of. A job that starts in its turn need never enter it.
    indexed: usize,
    /// The first job that is not yet eligible.
    arrived: usize,
}

impl Scheduler<'_> {
    fn next_event(&self) -> Option<Micros> {
        let arrival = self.jobs.get(self.arrived).map(|job| job.eligible);
        let end = self.pool.next_end().filter(|_| self.head < self.arrived);
        arrival.into_iter().chain(end).min()
    }

    #[inline(never)]
    fn schedule(&mut self, now: Micros) {
        while let Some(job) = self.pool.release_one(now) {
            self.expected_ends.remove(self.expected_end(job), self.jobs[job].cores);
        }
        while self.jobs.get(self.arrived).is_some_and(|job| job.eligible <= now) {
            self.arrived += 1;
        }
        while self.head < self.arrived {
            if !self.has_started[self.head] {
                if self.jobs[self.head].cores > self.pool.free {
                    return self.backfill(now);
                }
                self.start(self.head, now);
            }
            self.head += 1;
        }
    }

    /// The free and the spare cores only shrink, so a job that cannot start now cannot later in this pass either.
    /// Taking the first that can, again and again, thus starts the same jobs as one walk along the queue would.
    fn backfill(&mut self, now: Micros) {
        if self.pool.free == 0 {
            return;
        }
        for job in self.indexed.max(self.head + 1)..self.arrived {
            self.waiting.push(job, &self.jobs[job], self.head);
        }
        self.indexed = self.arrived;

        let (reserved_at, mut spare) = self.expected_ends.reserve(self.jobs[self.head].cores - self.pool.free, now);
        let time_left = reserved_at.saturating_sub(now).min(ANY_LIMIT);
        loop {
            let free = self.pool.free;
            let beside = self.waiting.first(free.min(spare), ANY_LIMIT, &self.has_started);
            let before = if spare < free { self.waiting.first(free, time_left, &self.has_started) } else { None };
            let Some(job) = beside.into_iter().chain(before).min() else { return };
            let held = self.start(job, now);
            if self.jobs[job].limit > time_left {
                spare -= held;
            }
        }
    }

    /// Returns the cores that the job now holds.
    fn start(&mut self, job: usize, now: Micros) -> u32 {
        self.starts[job] = now;
        self.has_started[job] = true;
        let held = self.pool.start(job, now);
        if held > 0 {
            self.expected_ends.add(self.expected_end(job), held);
        }
        held
    }

    fn expected_end(&self, job: usize) -> Micros {
        self.starts[job].saturating_add(self.jobs[job].limit)
    }
}
