//! Decides whether the tasks fit under a limit, by filling one worker after another in every way
//! that could matter.

/// Beyond this, it would not end in time anyway. It also bounds the depth of the recursion.
pub const MAX_TASKS: usize = 300;

pub enum Packing {
    Found(Vec<u32>),
    Impossible,
    /// The steps ran out.
    Undecided,
}

pub fn pack(falling: &[u64], workers: usize, limit: u64, steps: &mut u64) -> Packing {
    let total: u64 = falling.iter().sum();
    let Some(slack) = (u128::from(limit) * workers as u128).checked_sub(total.into()) else {
        return Packing::Impossible;
    };
    let mut search = Search { falling, limit, worker_of: vec![None; falling.len()], steps };
    match search.open(0, slack, total) {
        true => Packing::Found(search.worker_of.into_iter().map(|worker| worker.unwrap_or(0)).collect()),
        false if *search.steps == 0 => Packing::Undecided,
        false => Packing::Impossible,
    }
}

struct Search<'a> {
    falling: &'a [u64],
    limit: u64,
    worker_of: Vec<Option<u32>>,
    steps: &'a mut u64,
}

/// The worker that is being filled.
#[derive(Clone, Copy)]
struct Filling {
    worker: u32,
    room: u64,
    /// It must end with less room than this. Else a task that was passed over would serve as well
    /// as those taken in its place, and that has been tried.
    leaves_under: u64,
    /// How much room this worker and all later ones may leave unused.
    slack: u128,
    /// The sum of the tasks that have no worker, and of those of them that this one may yet take.
    unplaced: u64,
    on_offer: u64,
}

impl Search<'_> {
    /// Workers are alike, so the next one may as well take the largest task that is left.
    fn open(&mut self, worker: u32, slack: u128, unplaced: u64) -> bool {
        let Some(first) = self.worker_of.iter().position(Option::is_none).filter(|_| unplaced > 0) else { return true };
        *self.steps = self.steps.saturating_sub(first as u64 / 4);
        let empty = Filling { worker, room: self.limit, leaves_under: u64::MAX, slack, unplaced, on_offer: unplaced };
        self.falling[first] <= self.limit && self.take(first, empty)
    }

    fn take(&mut self, task: usize, so_far: Filling) -> bool {
        let size = self.falling[task];
        let [room, unplaced, on_offer] = [so_far.room, so_far.unplaced, so_far.on_offer].map(|sum| sum - size);
        self.worker_of[task] = Some(so_far.worker);
        let found = self.fill(task + 1, Filling { room, unplaced, on_offer, ..so_far });
        if !found {
            self.worker_of[task] = None;
        }
        found
    }

    fn fill(&mut self, from: usize, mut filling: Filling) -> bool {
        let may_leave = |filling: &Filling, room: u64| room < filling.leaves_under && u128::from(room) <= filling.slack;
        let mut passed_over = None;
        *self.steps = self.steps.saturating_sub(8);
        for task in from..self.falling.len() {
            *self.steps = self.steps.saturating_sub(1);
            let size = self.falling[task];
            if self.worker_of[task].is_some() || size == 0 {
                continue;
            }
            if *self.steps == 0 || !may_leave(&filling, filling.room.saturating_sub(filling.on_offer)) {
                return false;
            }
            if size <= filling.room && passed_over != Some(size) {
                let swap_fits_from = passed_over.map_or(u64::MAX, |larger| larger - size);
                if self.take(task, Filling { leaves_under: filling.leaves_under.min(swap_fits_from), ..filling }) {
                    return true;
                }
                (passed_over, filling.leaves_under) = (Some(size), filling.leaves_under.min(filling.room - size));
            }
            filling.on_offer -= size;
        }
        may_leave(&filling, filling.room)
            && self.open(filling.worker + 1, filling.slack - u128::from(filling.room), filling.unplaced)
    }
}
