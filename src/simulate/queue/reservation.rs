//! When, by the limits of the running jobs, the first job in the queue will have room.

use std::collections::BTreeMap;

use super::Micros;

/// The cores that are expected to come free at each time.
///
/// They are kept split at the latest reservation. The next one is seldom far from it, so it is found by moving a few
/// times across, however many jobs are running.
#[derive(Default)]
pub struct ExpectedEnds {
    up_to_reservation: BTreeMap<Micros, u32>,
    later: BTreeMap<Micros, u32>,
    /// The sum of `up_to_reservation`.
    freed: u32,
}

impl ExpectedEnds {
    pub fn add(&mut self, end: Micros, cores: u32) {
        let is_early = self.is_up_to_reservation(end);
        *self.side(is_early).entry(end).or_default() += cores;
        if is_early {
            self.freed += cores;
        }
    }

    pub fn remove(&mut self, end: Micros, cores: u32) {
        let is_early = self.is_up_to_reservation(end);
        let side = self.side(is_early);
        if let Some(others) = side.remove(&end).map(|all| all - cores).filter(|&others| others > 0) {
            side.insert(end, others);
        }
        if is_early {
            self.freed -= cores;
        }
    }

    /// The first time by which `lacking` cores will have come free, and how many more than those. The running jobs must
    /// hold that many. One that is past its limit is expected to end at any moment.
    pub fn reserve(&mut self, lacking: u32, now: Micros) -> (Micros, u32) {
        while let Some(next) = self.later.first_entry().filter(|next| self.freed < lacking || *next.key() <= now) {
            let (end, cores) = next.remove_entry();
            self.up_to_reservation.insert(end, cores);
            self.freed += cores;
        }
        while let Some(last) = self.up_to_reservation.last_entry() {
            if *last.key() <= now || self.freed - last.get() < lacking {
                return (now.max(*last.key()), self.freed - lacking);
            }
            let (end, cores) = last.remove_entry();
            self.later.insert(end, cores);
            self.freed -= cores;
        }
        unreachable!("a job that fits the pool lacks only cores that others hold")
    }

    fn is_up_to_reservation(&self, end: Micros) -> bool {
        self.up_to_reservation.last_key_value().is_some_and(|(&last, _)| end <= last)
    }

    fn side(&mut self, is_early: bool) -> &mut BTreeMap<Micros, u32> {
        if is_early { &mut self.up_to_reservation } else { &mut self.later }
    }
}
