//! An index of the waiting jobs. It finds the first one within a size and a limit without walking along the queue.
//!
//! It is a Fenwick tree over the sizes, whose nodes each hold their jobs in a tree of the least limits. A search and
//! an entry both take time in proportion to log(sizes) × log(jobs).

use super::{Micros, QueuedJob};
use crate::support::sorting::set_of;

/// The limit that marks a job which has left the queue.
const GONE: Micros = Micros::MAX;
pub const ANY_LIMIT: Micros = GONE - 1;
/// This many limits fill a cache line.
const FAN_OUT: usize = 8;

pub struct Waiting {
    /// Each number of cores that a job has, in order.
    sizes: Vec<u32>,
    /// Counted from 1, node `n` has the jobs of the sizes after `n & (n - 1)` and up to `n`.
    nodes: Vec<LimitTree>,
}

impl Waiting {
    pub fn new(jobs: &[QueuedJob]) -> Waiting {
        let sizes = Vec::from_iter(set_of(jobs.iter().map(|job| job.cores)));
        Waiting { nodes: sizes.iter().map(|_| LimitTree::default()).collect(), sizes }
    }

    /// Jobs must come in the order of the queue. All those before `head` have started.
    pub fn push(&mut self, index: usize, job: &QueuedJob, head: usize) {
        let mut node = self.sizes_up_to(job.cores);
        while let Some(tree) = self.nodes.get_mut(node - 1) {
            if tree.jobs.last().is_some_and(|&last| (last as usize) < head) {
                tree.clear();
            }
            tree.push(index as u32, job.limit.min(ANY_LIMIT));
            node += 1 << node.trailing_zeros();
        }
    }

    /// The first job that has not started, and has at most these cores and this limit.
    pub fn first(&mut self, cores: u32, limit: Micros, has_started: &[bool]) -> Option<usize> {
        let mut first = None;
        let mut node = self.sizes_up_to(cores);
        while node > 0 {
            first = first.into_iter().chain(self.nodes[node - 1].first(limit, has_started)).min();
            node &= node - 1;
        }
        first
    }

    fn sizes_up_to(&self, cores: u32) -> usize {
        self.sizes.partition_point(|&size| size <= cores)
    }
}

/// Jobs in the order of the queue. One that has started is taken out only when a search comes upon it.
#[derive(Default)]
struct LimitTree {
    jobs: Vec<u32>,
    /// The first level has the jobs' limits, and each further one the least of every `FAN_OUT` below it. The last has
    /// one entry.
    levels: Vec<Vec<Micros>>,
}

impl LimitTree {
    fn clear(&mut self) {
        self.jobs.clear();
        self.levels.truncate(1);
        self.levels.iter_mut().for_each(Vec::clear);
    }

    fn push(&mut self, job: u32, limit: Micros) {
        let mut place = self.jobs.len();
        self.jobs.push(job);
        for level in &mut self.levels {
            match level.get_mut(place) {
                Some(least) if *least <= limit => return,
                Some(least) => *least = limit,
                None => level.push(limit),
            }
            place /= FAN_OUT;
        }
        match self.levels.last().map(Vec::as_slice) {
            None => self.levels.push(vec![limit]),
            Some(&[first, second]) => self.levels.push(vec![first.min(second)]),
            Some(_) => {}
        }
    }

    fn first(&mut self, limit: Micros, has_started: &[bool]) -> Option<usize> {
        loop {
            let mut place = 0;
            for level in self.levels.iter().rev() {
                place *= FAN_OUT;
                // Only the top level can have no such entry. Below it, one lies among the next `FAN_OUT`.
                place += level[place..].iter().position(|&least| least <= limit)?;
            }
            let job = *self.jobs.get(place)? as usize;
            if !has_started[job] {
                return Some(job);
            }
            self.remove(place);
        }
    }

    fn remove(&mut self, mut place: usize) {
        let mut least = GONE;
        for level in &mut self.levels {
            if std::mem::replace(&mut level[place], least) == least {
                return;
            }
            place /= FAN_OUT;
            least = level[place * FAN_OUT..].iter().take(FAN_OUT).copied().fold(GONE, Micros::min);
        }
    }
}
