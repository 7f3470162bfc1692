//! Improves a split by pooling tasks of two workers and dealing them out again, exactly.
//!
//! No move lengthens the makespan. Moves that gain nothing are made at random, which is what leads out of a dead end.

use fastrand::Rng;

/// In a pool of up to this many tasks, every subset is looked at.
const SMALL_POOL: usize = 8;
/// A pool of up to this many is cut in two halves, whose subset sums are then matched.
const LARGE_POOL: usize = 20;
/// The seed is fixed, so that a batch always gets the same split.
const SEED: u64 = 1;

/// What each part of the work costs in steps, roughly in proportion to its time.
const STEPS_PER_WORKER: u64 = 4;
const STEPS_PER_MOVE: u64 = 40;
const STEPS_PER_POOLED_TASK: u64 = 8;
const STEPS_PER_SCANNED_SUBSET: u64 = 2;
const STEPS_PER_SORTED_SUBSET: u64 = 16;

/// A split that is being improved.
pub struct Resplitter<'a> {
    sizes: &'a [u64],
    /// Each worker's tasks, and their sum. Neither includes what is in the pool.
    tasks_of: Vec<Vec<u32>>,
    loads: Vec<u64>,
    random: Rng,
    /// The tasks that the current move deals out again.
    pool: Vec<u32>,
    /// These two buffers are kept, so that a move allocates nothing.
    subsets: Vec<Subset>,
    second_half_subsets: Vec<Subset>,
}

/// The two workers of a move.
#[derive(Clone, Copy)]
struct Pair {
    first: usize,
    second: usize,
}

/// Some of the pool's tasks. Subsets are ordered by their sum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Subset {
    sum: u64,
    /// It has a bit for each task, by the task's place in the pool.
    members: u32,
}

/// Which of the pool's tasks the first worker gets, and how many steps it took to choose them.
struct Choice {
    members: u32,
    steps: u64,
}

impl<'a> Resplitter<'a> {
    pub fn new(sizes: &'a [u64], worker_of: &[u32], workers: usize) -> Self {
        let mut tasks_of = vec![Vec::new(); workers];
        for (task, &worker) in (0..).zip(worker_of) {
            tasks_of[worker as usize].push(task);
        }
        Resplitter {
            sizes,
            tasks_of,
            loads: super::loads(sizes, worker_of, workers),
            random: Rng::with_seed(SEED),
            pool: Vec::new(),
            subsets: Vec::new(),
            second_half_subsets: Vec::new(),
        }
    }

    pub fn makespan(&self) -> u64 {
        self.loads.iter().copied().max().unwrap_or(0)
    }

    pub fn worker_of(&self) -> Vec<u32> {
        let mut worker_of = vec![0; self.sizes.len()];
        for (worker, tasks) in (0..).zip(&self.tasks_of) {
            for &task in tasks {
                worker_of[task as usize] = worker;
            }
        }
        worker_of
    }

    /// Tries to bring every load down to `limit`, and returns how many steps it took.
    pub fn reduce_to(&mut self, limit: u64, effort: u64) -> u64 {
        let workers = self.loads.len();
        // A worker that is no longer over the limit leaves this list only when it is next drawn.
        let mut overloaded = Vec::from_iter((0..workers).filter(|&worker| self.loads[worker] > limit));
        let mut is_listed = Vec::from_iter(self.loads.iter().map(|&load| load > limit));
        let mut steps = STEPS_PER_WORKER * workers as u64;
        while !overloaded.is_empty() && steps < effort {
            let drawn = self.random_below(overloaded.len());
            if self.loads[overloaded[drawn]] <= limit {
                is_listed[overloaded.swap_remove(drawn)] = false;
                continue;
            }
            // Half of the moves only stir two workers at random.
            let first = if self.random.bool() { overloaded[drawn] } else { self.random_below(workers) };
            let second = (first + 1 + self.random_below(workers - 1)) % workers;
            steps += self.resplit(Pair { first, second }, limit);
            for worker in [first, second] {
                if self.loads[worker] > limit && !is_listed[worker] {
                    is_listed[worker] = true;
                    overloaded.push(worker);
                }
            }
        }
        steps
    }

    /// It draws a `u32`, because a `usize` would be drawn differently in a browser.
    fn random_below(&mut self, count: usize) -> usize {
        self.random.u32(..count as u32) as usize
    }

    /// Makes one move, and returns how many steps it took.
    fn resplit(&mut self, pair: Pair, limit: u64) -> u64 {
        let first_load = self.loads[pair.first];
        let second_load = self.loads[pair.second];
        let can_gain = first_load.max(second_load) > limit && first_load.min(second_load) < limit;
        self.fill_pool(pair, if can_gain { LARGE_POOL } else { SMALL_POOL });
        let choice =
            if self.pool.len() <= SMALL_POOL { self.any_good_subset(pair, limit) } else { self.evenest_subset(pair) };
        for (bit, &task) in self.pool.iter().enumerate() {
            let worker = if choice.members >> bit & 1 == 1 { pair.first } else { pair.second };
            self.tasks_of[worker].push(task);
            self.loads[worker] += self.sizes[task as usize];
        }
        choice.steps + STEPS_PER_MOVE + STEPS_PER_POOLED_TASK * self.pool.len() as u64
    }

    /// Takes tasks at random from the two workers in turn, and from one alone once the other has none.
    fn fill_pool(&mut self, Pair { first, second }: Pair, max_tasks: usize) {
        self.pool.clear();
        for turn in 0..max_tasks {
            let in_turn = if turn % 2 == 0 { [first, second] } else { [second, first] };
            let Some(worker) = in_turn.into_iter().find(|&worker| !self.tasks_of[worker].is_empty()) else { return };
            let drawn = self.random_below(self.tasks_of[worker].len());
            let task = self.tasks_of[worker].swap_remove(drawn);
            self.loads[worker] -= self.sizes[task as usize];
            self.pool.push(task);
        }
    }

    /// The larger of the pair's loads, as a function of how much of the pool the first worker takes.
    fn peak_load(&self, pair: Pair) -> impl Fn(u64) -> u64 + use<> {
        let pooled: u64 = self.pool.iter().map(|&task| self.sizes[task as usize]).sum();
        let first_load = self.loads[pair.first];
        let second_load = self.loads[pair.second];
        move |taken| (first_load + taken).max(second_load + pooled - taken)
    }

    /// Draws one of the subsets that keep both workers to the limit, or else one of those that come closest.
    fn any_good_subset(&mut self, pair: Pair, limit: u64) -> Choice {
        let peak_load = self.peak_load(pair);
        list_subsets(self.sizes, &self.pool, &mut self.subsets);
        let steps = STEPS_PER_SCANNED_SUBSET * self.subsets.len() as u64;
        let good_enough = self.subsets.iter().map(|subset| peak_load(subset.sum)).min().unwrap_or(0).max(limit);
        self.subsets.retain(|subset| peak_load(subset.sum) <= good_enough);
        let drawn = self.random_below(self.subsets.len());
        Choice { members: self.subsets[drawn].members, steps }
    }

    /// Finds the subset that evens the two loads most, by meeting in the middle: it walks up the sorted subsets of the
    /// pool's first half, and down those of its second.
    fn evenest_subset(&mut self, pair: Pair) -> Choice {
        let peak_load = self.peak_load(pair);
        let (first_half, second_half) = self.pool.split_at(self.pool.len() / 2);
        for (tasks, subsets) in [(first_half, &mut self.subsets), (second_half, &mut self.second_half_subsets)] {
            list_subsets(self.sizes, tasks, subsets);
            subsets.sort_unstable();
        }

        let mut up = 0;
        let mut down = self.second_half_subsets.len();
        // The members are part of the comparison, and so decide a tie.
        let mut best = (u64::MAX, 0);
        while up < self.subsets.len() && down > 0 {
            let of_first = self.subsets[up];
            let of_second = self.second_half_subsets[down - 1];
            let taken = of_first.sum + of_second.sum;
            best = best.min((peak_load(taken), of_first.members | of_second.members << first_half.len()));
            let is_first_the_fuller = peak_load(taken) == self.loads[pair.first] + taken;
            if is_first_the_fuller {
                down -= 1;
            } else {
                up += 1;
            }
        }
        let (_, members) = best;
        let sorted = self.subsets.len() + self.second_half_subsets.len();
        Choice { members, steps: STEPS_PER_SORTED_SUBSET * sorted as u64 }
    }
}

/// Fills `subsets` with every subset of the tasks.
fn list_subsets(sizes: &[u64], tasks: &[u32], subsets: &mut Vec<Subset>) {
    subsets.clear();
    subsets.push(Subset { sum: 0, members: 0 });
    for (bit, &task) in tasks.iter().enumerate() {
        subsets.extend_from_within(..);
        for subset in &mut subsets[1 << bit..] {
            subset.sum += sizes[task as usize];
            subset.members |= 1 << bit;
        }
    }
}
