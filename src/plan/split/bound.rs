//! A makespan that no split can beat.

pub fn lower_bound(descending: &[u64], workers: usize) -> u64 {
    let prefix_sums = prefix_sums(descending);
    let largest = descending.first().copied().unwrap_or(0);
    let even_share = prefix_sums[descending.len()].div_ceil(workers as u64);

    // Bisect for the least limit that bin packing does not rule out. Longest first always keeps to `high`.
    let mut low = even_share.max(largest).max(pigeonhole_bound(&prefix_sums, workers));
    let mut high = even_share + largest;
    // The bound so far usually stands, so it is tried first.
    let mut limit = low;
    while low < high {
        if cannot_fit(descending, &prefix_sums, workers, limit) {
            low = limit + 1;
        } else {
            high = limit;
        }
        limit = low.midpoint(high);
    }
    low
}

/// The entry at `n` is the sum of the first `n` sizes.
fn prefix_sums(sizes: &[u64]) -> Vec<u64> {
    let mut sums = vec![0; sizes.len() + 1];
    for (task, size) in sizes.iter().enumerate() {
        sums[task + 1] = sums[task] + size;
    }
    sums
}

/// However the `count` largest tasks are dealt out, the `crowded` workers with the most of them have at least `held`.
/// At best those are the smallest of the `count`, and are shared evenly.
fn pigeonhole_bound(prefix_sums: &[u64], workers: usize) -> u64 {
    let bound_from = |count: usize| {
        let crowded = (count - 1) % workers + 1;
        let held = crowded * count.div_ceil(workers);
        (prefix_sums[count] - prefix_sums[count - held]).div_ceil(crowded as u64)
    };
    (workers + 1..prefix_sums.len()).map(bound_from).max().unwrap_or(0)
}

/// Martello and Toth's bound for bin packing, in which each worker is a bin of size `limit`.
///
/// No two tasks of more than half the limit can share a worker. A task that leaves less room than some size has its
/// worker to itself among all tasks of that size and above, and the rest of those must fit on the other workers.
fn cannot_fit(descending: &[u64], prefix_sums: &[u64], workers: usize, limit: u64) -> bool {
    let over_half = descending.partition_point(|&size| 2 * size > limit);
    if over_half > workers {
        return true;
    }
    let mut alone = over_half;
    (over_half..descending.len()).any(|smallest| {
        while alone > 0 && descending[alone - 1] + descending[smallest] <= limit {
            alone -= 1;
        }
        let rest = prefix_sums[smallest + 1] - prefix_sums[alone];
        u128::from(rest) > (workers - alone) as u128 * u128::from(limit)
    })
}
