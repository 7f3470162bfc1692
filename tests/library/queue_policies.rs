//! The replay's policies on seeded jobs, against the rules written out plainly.

use runlens::QueuePolicy;
use runlens::simulate::queue::QueuedJob;

const POLICIES: [QueuePolicy; 3] = [QueuePolicy::AsRan, QueuePolicy::Fcfs, QueuePolicy::Backfill];

/// Jobs in the order of eligibility, and a pool. Many times are tied, and some jobs take no time or overrun their limit.
fn seeded(seed: u64) -> (Vec<QueuedJob>, u32) {
    let mut random = fastrand::Rng::with_seed(seed);
    let pool = random.u32(1..70);
    let count = if seed.is_multiple_of(50) { 700 } else { random.usize(0..80) };
    let longest_gap = random.choice([0, 2, 10, 40]).unwrap();
    let longest_run = random.choice([3, 30, 200]).unwrap();
    let mut eligible = 0;
    let jobs = (0..count).map(|_| {
        eligible += random.i64(0..=longest_gap);
        let run_time = random.i64(0..=longest_run);
        let limit = [run_time, run_time / 2, run_time + random.i64(0..=longest_run), longest_run][random.usize(0..4)];
        let widest = random.u32(1..=pool);
        let cores = random.u32(1..=widest);
        QueuedJob { eligible, started: eligible + random.i64(0..50), run_time, limit, cores, is_measured: true }
    });
    (jobs.collect(), pool)
}

fn in_use(jobs: &[QueuedJob], starts: &[i64], time: i64) -> u32 {
    let running = jobs.iter().zip(starts).filter(|&(job, &start)| start <= time && time < start + job.run_time);
    running.map(|(job, _)| job.cores).sum()
}

/// EASY as Mu'alem and Feitelson describe it: at each arrival and each end, one walk along the whole queue.
fn plain_easy(jobs: &[QueuedJob], pool: u32) -> Vec<i64> {
    let mut starts = vec![0; jobs.len()];
    let mut waiting = Vec::from_iter(0..jobs.len());
    let mut running = Vec::<usize>::new();
    let mut now = -1;
    while !waiting.is_empty() {
        let ends = running.iter().map(|&job| starts[job] + jobs[job].run_time);
        now = ends.chain(jobs.iter().map(|job| job.eligible)).filter(|&time| time > now).min().unwrap();
        running.retain(|&job| starts[job] + jobs[job].run_time > now);
        let mut first_blocked: Option<u32> = None;
        waiting.retain(|&index| {
            let job = jobs[index];
            // The cores that are free at `time`, if every running job goes on to its limit.
            let expected_end = |&other: &usize| (starts[other] + jobs[other].limit).max(now);
            let free_at = |time: i64| {
                let holding = running.iter().filter(|other| expected_end(other) > time);
                pool - holding.map(|&other| jobs[other].cores).sum::<u32>()
            };
            if job.eligible > now {
                return true;
            }
            if job.cores > free_at(now - 1) {
                first_blocked.get_or_insert(job.cores);
                return true;
            }
            if let Some(needed) = first_blocked {
                let shadow = running.iter().map(expected_end).filter(|&end| free_at(end) >= needed).min().unwrap();
                if now + job.limit > shadow && job.cores > free_at(shadow) - needed {
                    return true;
                }
            }
            starts[index] = now;
            running.extend((job.run_time > 0).then_some(index));
            false
        });
    }
    starts
}

#[test]
fn backfill_starts_every_job_when_a_plain_easy_does() {
    let mut backfilled = 0;
    for seed in 0..500 {
        let (jobs, pool) = seeded(seed);
        let starts = QueuePolicy::Backfill.starts(&jobs, pool);
        assert_eq!(starts, plain_easy(&jobs, pool), "seed {seed}");
        backfilled += starts.windows(2).filter(|pair| pair[1] < pair[0]).count();
    }
    assert!(backfilled > 1_000, "the cases must make jobs pass each other");
}

#[test]
fn no_replay_exceeds_its_pool_or_starts_a_job_before_it_is_eligible() {
    for seed in 0..300 {
        let (jobs, pool) = seeded(seed);
        for policy in POLICIES {
            let starts = policy.starts(&jobs, pool);
            for (job, &start) in jobs.iter().zip(&starts) {
                assert!(start >= job.eligible, "{policy}, seed {seed}");
                assert!(in_use(&jobs, &starts, start) <= pool, "{policy}, seed {seed}");
            }
        }
    }
}

#[test]
fn fcfs_keeps_the_order_and_starts_each_job_as_soon_as_it_fits() {
    for seed in 1..50 {
        let (jobs, pool) = seeded(seed);
        let mut expected = Vec::new();
        for job in &jobs {
            let earliest = job.eligible.max(expected.last().copied().unwrap_or(0));
            let start = (earliest..).find(|&time| in_use(&jobs, &expected, time) + job.cores <= pool);
            expected.extend(start);
        }
        assert_eq!(QueuePolicy::Fcfs.starts(&jobs, pool), expected, "seed {seed}");
    }
}

#[test]
fn as_ran_gives_back_a_schedule_that_kept_no_job_waiting_without_cause() {
    for seed in 0..300 {
        let (mut jobs, pool) = seeded(seed);
        jobs.retain(|job| job.run_time > 0);
        let real = QueuePolicy::Fcfs.starts(&jobs, pool);
        jobs.iter_mut().zip(&real).for_each(|(job, &start)| job.started = start);
        assert_eq!(QueuePolicy::AsRan.starts(&jobs, pool), real, "seed {seed}");

        // Backfill may hold back a job that fits, so here a job can only start sooner.
        let real = plain_easy(&jobs, pool);
        jobs.iter_mut().zip(&real).for_each(|(job, &start)| job.started = start);
        let replayed = QueuePolicy::AsRan.starts(&jobs, pool);
        assert!(replayed.iter().zip(&real).all(|(replayed, real)| replayed <= real), "seed {seed}");
    }
}
