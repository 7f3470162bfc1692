//! How many cores were in use when, and for how long a waiting job would not have fitted beside them.

use crate::model::attribute::Measure;
use crate::model::{Attempt, Runs, Span, Time, Window};
use crate::support::sorting::set_of;

/// The attempt's cores as a whole number, unless it has none.
pub(crate) fn cores_of(runs: &Runs, attempt: &Attempt) -> Option<u32> {
    runs.measure(attempt, Measure::Cores).map(|cores| cores.ceil() as u32).filter(|&cores| cores > 0)
}

/// The times at which cores were taken and given back.
#[derive(Default)]
pub(crate) struct CoreChanges(Vec<(Time, i64)>);

impl CoreChanges {
    pub fn of_all(runs: &Runs) -> CoreChanges {
        let mut changes = CoreChanges::default();
        runs.all_attempts().iter().for_each(|attempt| changes.add_attempt(runs, attempt));
        changes
    }

    pub fn add_attempt(&mut self, runs: &Runs, attempt: &Attempt) {
        if let Some((ran, cores)) = runs.ran(attempt).zip(cores_of(runs, attempt)) {
            self.add(ran, cores);
        }
    }

    pub fn add(&mut self, ran: Window, cores: u32) {
        self.0.extend([(ran.from, i64::from(cores)), (ran.to, -i64::from(cores))]);
    }

    pub fn most_in_use(mut self) -> u32 {
        // Of the changes at one time, the ends come first.
        self.0.sort_unstable();
        let mut in_use = 0;
        let after_each = self.0.iter().map(|&(_, change)| {
            in_use += change;
            in_use
        });
        after_each.max().unwrap_or(0).try_into().unwrap_or(u32::MAX)
    }

    /// For each job's wait and cores, the time within that wait for which fewer cores than those were free.
    pub fn time_without_room(mut self, capacity: u32, waits: &[(Window, u32)]) -> Vec<Span> {
        // Each wait reads a running total at its start, which has an even number here, and again at its end.
        let mut readings = Vec::with_capacity(2 * waits.len());
        for (index, (wait, _)) in (0_i64..).zip(waits) {
            readings.extend([(wait.from, 2 * index), (wait.to, 2 * index + 1)]);
        }
        readings.sort_unstable();
        self.0.sort_unstable();

        let mut shortage = Shortage::new(waits.iter().map(|&(_, cores)| cores), capacity);
        let mut changes = self.0.into_iter().peekable();
        let mut without_room = vec![Span::ZERO; waits.len()];
        for (time, reading) in readings {
            while let Some((changed_at, change)) = changes.next_if(|&(changed_at, _)| changed_at <= time) {
                shortage.advance_to(changed_at);
                shortage.free -= change;
            }
            shortage.advance_to(time);
            let index = reading as usize / 2;
            without_room[index] = shortage.so_far(waits[index].1) - without_room[index];
        }
        without_room
    }
}

/// For each size of job, the time so far for which it had no room.
struct Shortage {
    sizes: Vec<u32>,
    /// A Fenwick tree over the sizes. Time is added at the smallest size that does not fit, and so counts for all above.
    tree: Vec<Span>,
    now: Time,
    free: i64,
}

impl Shortage {
    fn new(sizes: impl Iterator<Item = u32>, capacity: u32) -> Shortage {
        let sizes = Vec::from_iter(set_of(sizes));
        Shortage { tree: vec![Span::ZERO; sizes.len()], sizes, now: Time::ZERO, free: capacity.into() }
    }

    #[inline(never)]
    fn advance_to(&mut self, time: Time) {
        let passed = time - std::mem::replace(&mut self.now, time);
        let mut node = self.sizes.partition_point(|&size| i64::from(size) <= self.free);
        while let Some(total) = self.tree.get_mut(node) {
            *total = *total + passed;
            node |= node + 1;
        }
    }

    #[inline(never)]
    fn so_far(&self, cores: u32) -> Span {
        let mut total = Span::ZERO;
        let mut end = self.sizes.partition_point(|&size| size <= cores);
        while end > 0 {
            total = total + self.tree[end - 1];
            end &= end - 1;
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_without_room_is_that_of_counting_at_every_second() {
        let mut random = fastrand::Rng::with_seed(18);
        let at = |second: i64| Time::ZERO + Span::seconds(second);
        for count in 0..100 {
            let mut some_jobs = || {
                Vec::from_iter((0..count).map(|_| {
                    let from = random.i64(0..100);
                    (Window::new(at(from), at(from + random.i64(0..20))), random.u32(1..20))
                }))
            };
            let running = some_jobs();
            let waits = some_jobs();
            let capacity = random.u32(1..120);
            let holds = |window: Window, second| (window.from..window.to).contains(&at(second));
            let in_use =
                |second| running.iter().filter(|(ran, _)| holds(*ran, second)).map(|(_, cores)| cores).sum::<u32>();
            let expected = waits.iter().map(|&(wait, cores)| {
                let full = (0..120).filter(|&second| holds(wait, second) && in_use(second) + cores > capacity);
                Span::seconds(full.count() as i64)
            });
            let mut changes = CoreChanges::default();
            running.iter().for_each(|&(ran, cores)| changes.add(ran, cores));
            assert_eq!(changes.time_without_room(capacity, &waits), Vec::from_iter(expected));
        }
    }
}
