//! Does the same work for each of many items, on several threads outside the browser.

use std::sync::mpsc;
use std::thread;

/// One thread takes all results, and cannot keep up with more workers than this.
const MAX_WORKERS: usize = 4;
/// The items are cut into this many batches, so that only a few batches' results are in memory at a time.
const BATCHES: usize = 128;

pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut results = Vec::with_capacity(items.len());
    map_into(items, work, |result| results.push(result));
    results
}

/// Hands each item's result to `take`, in the items' order.
pub fn map_into<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync, take: impl FnMut(R)) {
    if cfg!(target_arch = "wasm32") || items.len() < BATCHES {
        return items.iter().map(work).for_each(take);
    }
    let workers = thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS);
    with_workers(workers, items, &work, take);
}

fn with_workers<T: Sync, R: Send>(
    count: usize,
    items: &[T],
    work: &(impl Fn(&T) -> R + Sync),
    mut take: impl FnMut(R),
) {
    let batches = items.chunks(1 + items.len() / BATCHES);
    let results_of = |batch: &[T]| Vec::from_iter(batch.iter().map(work));
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..count).map(|nth| {
            let (sender, receiver) = mpsc::sync_channel(1);
            let mut own = batches.clone().skip(nth).step_by(count);
            let _ = thread::Builder::new()
                .spawn_scoped(scope, move || own.try_for_each(|batch| sender.send(results_of(batch))).is_ok());
            receiver
        }));
        for (batch, worker) in batches.clone().zip(workers.iter().cycle()) {
            // A crowded login node may refuse to start a thread, whose batches are then done here.
            worker.recv().unwrap_or_else(|_| results_of(batch)).into_iter().for_each(&mut take);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_comes_once_and_in_order() {
        for workers in 1..=MAX_WORKERS {
            for count in [0, 1, BATCHES - 1, BATCHES, 3 * BATCHES + 1, 5_000] {
                let mut results = Vec::new();
                with_workers(workers, &Vec::from_iter(0..count), &|item| 2 * item, |result| results.push(result));
                assert_eq!(results, Vec::from_iter((0..2 * count).step_by(2)), "{workers} workers");
            }
        }
    }
}
