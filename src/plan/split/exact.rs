//! Decides whether the tasks fit under a limit, by filling one worker after another in every way that could matter.

/// With more tasks, the search would not end in time anyway. This also bounds the depth of the recursion.
pub const MAX_TASKS: usize = 300;

/// Looking at one task costs one step, and a call of [`Search::fill`] costs this many more.
const STEPS_PER_CALL: u64 = 8;
/// Passing over this many placed tasks, in search of the first that has no worker, costs one step.
const SKIPS_PER_STEP: u64 = 4;

pub enum Packing {
    /// It holds each task's worker.
    Found(Vec<u32>),
    Impossible,
    /// The steps ran out.
    Undecided,
}

/// Looks for a split in which no load is above `limit`, and counts `steps_left` down.
pub fn pack(descending: &[u64], workers: usize, limit: u64, steps_left: &mut u64) -> Packing {
    let total: u64 = descending.iter().sum();
    let Some(slack) = (u128::from(limit) * workers as u128).checked_sub(total.into()) else {
        return Packing::Impossible;
    };
    let mut search = Search { descending, limit, worker_of: vec![None; descending.len()], steps_left };
    if search.start_worker(0, slack, total) {
        // Only tasks of size 0 can be left without a worker.
        Packing::Found(search.worker_of.into_iter().map(|worker| worker.unwrap_or(0)).collect())
    } else if *search.steps_left == 0 {
        Packing::Undecided
    } else {
        Packing::Impossible
    }
}

/// A depth-first search. Each of its methods returns whether all tasks found a worker, and else undoes what it did.
struct Search<'a> {
    descending: &'a [u64],
    limit: u64,
    worker_of: Vec<Option<u32>>,
    steps_left: &'a mut u64,
}

/// The state of the worker that is being filled.
#[derive(Clone, Copy)]
struct Filling {
    worker: u32,
    /// How much more it can take.
    room: u64,
    /// It must end with less room than this. Otherwise a task that was passed over would serve as well as those taken
    /// in its place, and that has been tried.
    final_room_under: u64,
    /// How much room this worker and all later ones may leave unused.
    slack: u128,
    /// The sum of the tasks that have no worker.
    unplaced: u64,
    /// The sum of those of them that this worker has not passed over.
    available: u64,
}

impl Filling {
    fn may_end_with(&self, room: u64) -> bool {
        room < self.final_room_under && u128::from(room) <= self.slack
    }
}

impl Search<'_> {
    fn spend(&mut self, steps: u64) {
        *self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Workers are alike, so the next one may as well take the largest task that is left.
    fn start_worker(&mut self, worker: u32, slack: u128, unplaced: u64) -> bool {
        let largest = self.worker_of.iter().position(Option::is_none).filter(|_| unplaced > 0);
        let Some(largest) = largest else { return true };
        self.spend(largest as u64 / SKIPS_PER_STEP);
        let room = self.limit;
        let empty = Filling { worker, room, final_room_under: u64::MAX, slack, unplaced, available: unplaced };
        self.descending[largest] <= room && self.take(largest, empty)
    }

    /// Gives the task to the worker, and goes on with the smaller tasks.
    fn take(&mut self, task: usize, before: Filling) -> bool {
        let size = self.descending[task];
        let after = Filling {
            room: before.room - size,
            unplaced: before.unplaced - size,
            available: before.available - size,
            ..before
        };
        self.worker_of[task] = Some(before.worker);
        let is_found = self.fill(task + 1, after);
        if !is_found {
            self.worker_of[task] = None;
        }
        is_found
    }

    /// Tries each task from `first` on as the worker's next, and last of all tries to give it no more.
    fn fill(&mut self, first: usize, mut filling: Filling) -> bool {
        let mut last_tried_size = None;
        self.spend(STEPS_PER_CALL);
        for task in first..self.descending.len() {
            self.spend(1);
            let size = self.descending[task];
            if self.worker_of[task].is_some() || size == 0 {
                continue;
            }
            let least_final_room = filling.room.saturating_sub(filling.available);
            if *self.steps_left == 0 || !filling.may_end_with(least_final_room) {
                return false;
            }
            if size <= filling.room && last_tried_size != Some(size) {
                // With this much room left at the end, the larger task that was tried would fit in this one's place.
                let room_for_swap = last_tried_size.map_or(u64::MAX, |larger| larger - size);
                let final_room_under = filling.final_room_under.min(room_for_swap);
                if self.take(task, Filling { final_room_under, ..filling }) {
                    return true;
                }
                last_tried_size = Some(size);
                filling.final_room_under = filling.final_room_under.min(filling.room - size);
            }
            filling.available -= size;
        }
        filling.may_end_with(filling.room)
            && self.start_worker(filling.worker + 1, filling.slack - u128::from(filling.room), filling.unplaced)
    }
}
