//! The strategies for equal workers.

use fastrand::Rng;
use runlens::Strategy;
use runlens::plan::{Comparison, Curve};
use runlens::present::plan::split;
use serde_json::{Value, json};

use crate::public_samples::public_sample;
use crate::support::*;

#[test]
fn each_strategy_on_a_batch_where_they_differ() {
    let engine = costs(&[2, 3, 2, 3, 2]);
    for (strategy, workers, makespan) in [
        ("round-robin", json!([1, 2, 1, 2, 1]), 6),
        ("least-loaded", json!([1, 2, 1, 2, 1]), 6),
        ("longest-first", json!([1, 1, 2, 2, 1]), 7),
    ] {
        let found = plan(&engine, &format!("strategy={strategy}&workers=2"));
        assert_eq!(assigned(&found, "worker"), workers);
        assert_eq!(found["makespan"], json!(makespan));
        assert_eq!(found["lower_bound"], json!(6));
        assert_eq!(found["optimal"], makespan == 6);
    }
    assert_eq!(plan(&engine, "workers=2")["makespan"], 6);
}

/// The shortest makespan, by trying every assignment.
fn brute_force(sizes: &[u64], loads: &mut [u64]) -> u64 {
    let [size, rest @ ..] = sizes else { return *loads.iter().max().unwrap() };
    let mut best = u64::MAX;
    for worker in 0..loads.len() {
        if !loads[..worker].contains(&loads[worker]) {
            loads[worker] += size;
            best = best.min(brute_force(rest, loads));
            loads[worker] -= size;
        }
    }
    best
}

/// Checks that each task is assigned once, and gives the makespan that follows.
#[track_caller]
fn checked_makespan(plan: &Value, sizes: &[u64], workers: usize) -> u64 {
    assert_eq!(assigned(plan, "task"), Value::from_iter((0..sizes.len()).map(|index| format!("t{index}"))));
    assert_eq!(assigned(plan, "cost"), json!(sizes));
    let mut loads = vec![0; workers];
    for (worker, size) in assigned(plan, "worker").as_array().unwrap().iter().zip(sizes) {
        loads[worker.as_u64().unwrap() as usize - 1] += size;
    }
    assert_eq!(plan["makespan"], *loads.iter().max().unwrap());
    plan["makespan"].as_u64().unwrap()
}

#[test]
fn best_equals_brute_force_and_lies_between_the_bound_and_longest_first() {
    let mut random = Rng::with_seed(5);
    for _ in 0..400 {
        let workers = random.usize(1..=5);
        let (least, most) = random.choice([(0, 5), (1, 30), (20, 50), (1, 100_000)]).unwrap();
        let sizes: Vec<u64> = (0..random.usize(1..=11)).map(|_| random.u64(least..=most)).collect();
        let engine = costs(&sizes);
        let optimum = brute_force(&sizes, &mut vec![0; workers]);
        let plans = Strategy::SPLITS.map(|strategy| plan(&engine, &format!("strategy={strategy}&workers={workers}")));
        for found in &plans {
            assert!(found["lower_bound"].as_u64().unwrap() <= optimum, "{sizes:?} on {workers}");
        }
        let [.., longest_first, best] = plans.each_ref().map(|found| checked_makespan(found, &sizes, workers));
        assert_eq!(best, optimum, "{sizes:?} on {workers}");
        assert!(best <= longest_first);
        let [.., best_plan] = &plans;
        assert_eq!(best_plan["optimal"], true, "{sizes:?} on {workers}");
    }
}

#[test]
fn best_finds_a_planted_perfect_split_and_the_same_one_each_time() {
    let mut random = Rng::with_seed(6);
    for (workers, tasks_each) in [(10, 3), (25, 4), (40, 5), (200, 6)] {
        let mut sizes = Vec::new();
        for _ in 0..workers {
            let mut cuts: Vec<u64> = (1..tasks_each).map(|_| random.u64(1..1_000)).chain([0, 1_000]).collect();
            cuts.sort_unstable();
            sizes.extend(cuts.windows(2).map(|pair| pair[1] - pair[0]));
        }
        random.shuffle(&mut sizes);
        let [found, again] = [(); 2].map(|()| plan(&costs(&sizes), &format!("workers={workers}")));
        assert_eq!(checked_makespan(&found, &sizes, workers), 1_000);
        assert_eq!(found, again);
    }
}

#[test]
#[ignore = "needs the public samples"]
fn no_bound_is_above_a_published_optimum() {
    let batches = public_sample("makespan.ndjson");
    for batch in batches.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let engine = costs(batch["durations"].as_array().unwrap());
        let found = plan(&engine, &format!("strategy=longest-first&workers={}", batch["workers"]));
        let [bound, optimum, makespan] =
            [&found["lower_bound"], &batch["optimum"], &found["makespan"]].map(Value::as_u64);
        assert!(bound <= optimum && optimum <= makespan, "{}", batch["name"]);
    }
}

#[test]
fn decimal_costs_tie_and_sum_exactly() {
    let found = plan(&costs(&["0.1", "0.3", "0.2", "0.7"]), "strategy=least-loaded&workers=2");
    assert_eq!(assigned(&found, "worker"), json!([1, 2, 1, 1]));
    assert_eq!(found["makespan"], json!(1));
}

#[test]
fn only_a_proved_split_is_called_optimal() {
    let mut comparison: Comparison = make(&costs(&[2, 3, 2, 3, 2]), "workers=2");
    let standings = |comparison: &Comparison| {
        [Strategy::LongestFirst, Strategy::Best]
            .map(|strategy| split::standing(comparison.standing(comparison.under(strategy))))
    };
    assert_eq!(standings(&comparison), ["17% over the optimum", "optimal"]);
    comparison.lower_bound = 5.0;
    assert_eq!(standings(&comparison), ["40% over the lower bound", "20% over the lower bound"]);
}

#[test]
fn the_curve_shows_where_more_workers_stop_helping() {
    let curve: Curve = make(&costs(&[10, 6, 6, 6, 4]), "workers=2");
    let best = Vec::from_iter(curve.points.iter().map(|point| (point.workers, *point.makespans.last().unwrap())));
    assert_eq!(curve.enough_workers, 4);
    assert_eq!(best[..5], [(1, 32.0), (2, 16.0), (3, 12.0), (4, 10.0), (5, 10.0)]);
}
