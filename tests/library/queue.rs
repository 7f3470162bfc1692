//! Queue times and replays of cases worked out on paper, and of Batsim's own schedule.

use std::num::NonZeroU32;

use runlens::analysis::coverage::CapacityBasis;
use runlens::analysis::queue_times::QueueTimes;
use runlens::model::Span;
use runlens::present::queue::{replays, times};
use runlens::present::table::Cell;
use runlens::simulate::queue::{Fit, PoolCurve, QueueReplays};
use runlens::{Engine, Filter, QueueOptions, QueuePolicy, Report};
use serde_json::{Value, json};

use crate::public_samples::public_engine;
use crate::support::*;

/// Each is a user, a partition, the cores, the limit, and the seconds of submission, eligibility, start and end.
///
/// On its 4 cores, the second job has to wait for the first. The third fits beside the first and is sure to end before
/// it. The fourth fits too, but by its limit it could delay the second.
const FOUR: [&str; 4] =
    ["ada a 3 100 0 0 0 100", "bo a 4 60 10 10 100 150", "ada b 1 60 20 20 150 180", "bo b 1 200 5 30 40 80"];

/// A time of `-` is not known.
fn export(jobs: &[&str]) -> Engine {
    let line = |(index, job): (usize, &&str)| {
        let fields = Vec::from_iter(job.split(' '));
        let clock = |seconds: u32| format!("00:{:02}:{:02}", seconds / 60, seconds % 60);
        let stamp = |seconds| (time(MIDNIGHT) + Span::seconds(seconds)).to_string().replace('Z', "");
        let time = |text: &&str| text.parse().map_or("Unknown".to_owned(), stamp);
        let times = Vec::from_iter(fields[4..].iter().map(time)).join("|");
        let limit = fields[3].parse().map_or("UNLIMITED".to_owned(), clock);
        let state = if fields[7] == "-" { "RUNNING" } else { "COMPLETED" };
        // The names run against the ids, so that no result can rest on the order of the tasks.
        format!("{}|job{}|{}|{limit}|{times}|{state}\n", index + 1, 9 - index, fields[..3].join("|"))
    };
    let lines = String::from_iter(jobs.iter().enumerate().map(line));
    load(format!("JobID|JobName|User|Partition|NCPUS|Timelimit|Submit|Eligible|Start|End|State\n{lines}"))
}

fn try_replay(engine: &Engine, policy: &str, cores: u32) -> Result<Value, String> {
    let mut options = QueueOptions::default();
    options.policy = policy.parse().unwrap();
    options.cores = NonZeroU32::new(cores);
    object(engine, Report::Queue(options), &Filter::default())
}

/// With 0 cores, it takes the default pool.
fn replay(engine: &Engine, policy: &str, cores: u32) -> Value {
    try_replay(engine, policy, cores).unwrap()
}

fn replays_of(engine: &Engine, keys: &str) -> QueueReplays {
    product(engine, view(keys).queue_query())
}

fn times_of(engine: &Engine, keys: &str) -> QueueTimes {
    ask(engine, view(keys).queue_times_query()).unwrap()
}

#[test]
fn each_policy_gives_the_waits_worked_out_on_paper() {
    let engine = export(&FOUR);
    // The real queue times are 0, 90, 130 and 10 s.
    for (policy, waits) in [("as-ran", [0, 90, 130, 0]), ("fcfs", [0, 90, 130, 120]), ("backfill", [0, 90, 0, 120])] {
        let result = replay(&engine, policy, 0);
        assert_eq!([&result["cores"], &result["jobs"]], [4, 4]);
        assert_near(result["real_mean_queued_s"].clone(), 57.5);
        assert_near(result["mean_queued_s"].clone(), f64::from(waits.iter().sum::<i32>()) / 4.0);
    }
    // On 8 cores only the fourth job waits, for the 20 s until the third ends.
    let expected = json!({"cores": 8, "policy": "fcfs", "jobs": 4, "mean_queued_s": 5, "p90_queued_s": 14,
        "real_mean_queued_s": 57.5, "real_p90_queued_s": 118, "too_wide": 0});
    assert_eq!(replay(&engine, "fcfs", 8), expected);
}

#[test]
fn a_job_that_is_wider_than_the_pool_is_left_out_of_the_real_mean_too() {
    let result = replay(&export(&FOUR), "fcfs", 3);
    assert_eq!([&result["jobs"], &result["too_wide"], &result["mean_queued_s"]], [3, 1, 50]);
    assert_near(result["real_mean_queued_s"].clone(), 140.0 / 3.0);

    let none_fits = replay(&export(&FOUR[..2]), "backfill", 2);
    assert_eq!([&none_fits["jobs"], &none_fits["too_wide"]], [0, 2]);
    assert!(none_fits["mean_queued_s"].is_null() && none_fits["real_mean_queued_s"].is_null());
}

#[test]
fn jobs_of_one_second_queue_in_the_order_of_their_ids() {
    let engine = export(&["ada a 1 900 0 0 0 100", "ada a 1 900 0 0 0 10"]);
    assert_eq!(replay(&engine, "fcfs", 1)["mean_queued_s"], 50);
}

#[test]
fn with_no_limit_backfill_goes_by_the_run_time() {
    let engine = export(&[FOUR[0], FOUR[1], FOUR[2], "bo b 1 - 5 30 40 80"]);
    // The fourth job now follows the third at 50 s, since it will have ended at 90 s.
    assert_near(replay(&engine, "backfill", 0)["mean_queued_s"].clone(), (90.0 + 20.0) / 4.0);
    assert_eq!(replays_of(&engine, "").population.without_limit, 1);
}

#[test]
fn running_jobs_and_those_with_no_submission_take_up_cores() {
    let engine = export(&["ada a 1 900 - - 0 100", "ada a 1 900 10 10 100 -", "ada a 1 900 20 20 130 160"]);
    // The second job has run for 60 s when the export ends, so on one core the third starts at 160 s.
    let result = replay(&engine, "fcfs", 1);
    assert_eq!([&result["jobs"], &result["mean_queued_s"], &result["real_mean_queued_s"]], [2, 115, 100]);
    let population = replays_of(&engine, "").population;
    assert_eq!([population.without_submission, population.still_running], [1, 1]);
}

#[test]
fn a_job_that_took_no_time_needs_room_and_delays_no_other() {
    let engine = export(&["ada a 2 900 0 0 0 100", "ada a 2 900 10 10 100 150", "ada a 2 900 20 20 100 100"]);
    assert_near(replay(&engine, "as-ran", 0)["mean_queued_s"].clone(), (90.0 + 80.0) / 3.0);
    assert_eq!(replay(&export(&["ada a 2 900 0 0 5 5"]), "as-ran", 0)["cores"], 2);
}

#[test]
fn a_refusal_names_what_the_jobs_lack() {
    let cause = |engine: Engine| try_replay(&engine, "as-ran", 0).unwrap_err();
    assert!(cause(export(&["ada a 1 900 - - 0 100"])).contains("when it was submitted"));
    assert!(cause(load(day("/s/t", "0 submit, 4 init, 9 complete"))).contains("cores"));
}

#[test]
fn a_typed_capacity_is_the_pool_only_of_the_whole_cluster() {
    let engine = export(&FOUR);
    for (keys, cores, basis) in [
        ("", 4, CapacityBasis::MostSeen),
        ("capacity=6", 6, CapacityBasis::Typed),
        ("capacity=6&from=2020-11-22&where=month%3D2020-11", 6, CapacityBasis::Typed),
        ("where=partition%3Db", 1, CapacityBasis::MostSeen),
        ("capacity=6&where=partition%3Db", 6, CapacityBasis::Typed),
        ("capacity=6&where=user%3Dada", 3, CapacityBasis::MostSeen),
    ] {
        let replays = replays_of(&engine, keys);
        assert_eq!((replays.today.cores, replays.capacity.basis), (cores, basis), "{keys}");
    }
    assert!(replays::trust(&replays_of(&engine, "where=user%3Dada")).contains("says little of the cluster"));
}

#[test]
fn a_what_if_is_a_range_and_is_trusted_only_if_a_replay_of_today_is_close() {
    let engine = export(&FOUR);
    // On 5 cores, as they ran, the third job follows the second at 100 s: the waits are 0, 90, 80 and 0 s. With
    // backfill the third starts at once, and so does the fourth, on the core that the second will not need.
    let replays = replays_of(&engine, "cores=5");
    assert_eq!(replays.fit(), Fit::Close(QueuePolicy::AsRan));
    assert!(replays::what_if_sentence(&replays).contains("between 23 s and 43 s. It really was 58 s."));
    assert_eq!(replays_of(&engine, "capacity=100").fit(), Fit::Far);
    assert_eq!(replays_of(&export(&["ada a 1 900 0 0 1 9"]), "").fit(), Fit::NoQueue);
}

#[test]
fn every_point_of_the_curve_is_of_the_same_jobs() {
    let engine = export(&FOUR);
    let points = |keys| {
        let curve: PoolCurve = product(&engine, view(keys).queue_query());
        Vec::from_iter(curve.points.iter().map(|point| (point.cores, point.jobs)))
    };
    assert_eq!(points(""), [(4, 4), (5, 4), (6, 4), (7, 4), (8, 4)]);
    assert_eq!(points("capacity=3"), [(3, 3), (4, 3), (5, 3), (6, 3)]);
}

fn shares_without_room(engine: &Engine, keys: &str) -> Vec<f64> {
    times_of(engine, keys).groups.iter().filter_map(|group| group.figures.without_room).collect()
}

#[test]
fn room_is_judged_by_all_jobs_whatever_the_filter() {
    // With a job that ends at the first start, the export is complete throughout.
    let engine = export(&[&FOUR[..], &["ada a 4 9 0 0 0 0"]].concat());
    // The wide job never had room. Of the 140 s that the small ones queued, all cores were in use for 40 s and for 50 s.
    assert_eq!(shares_without_room(&engine, ""), [1.0, 90.0 / 140.0]);
    assert_eq!(shares_without_room(&engine, "where=partition%3Db"), [90.0 / 140.0]);
    assert_eq!(shares_without_room(&engine, "capacity=7"), [40.0 / 90.0, 0.0]);

    let small = times_of(&engine, "").groups[1].figures;
    assert_eq!([small.mean, small.mean_held], [70.0, 12.5].map(Span::from_secs_f64));
    assert!(ask(&engine, view("from=2020-11-23").queue_times_query()).is_none());
}

#[test]
fn the_time_before_an_export_is_complete_is_not_judged_and_its_jobs_are_counted() {
    let engine = export(&[FOUR[0], FOUR[1], FOUR[2], "bo b 1 - -200000 -200000 -200000 80"]);
    // From the first end on, the wide job had no room for all its 20 s, and the small one for 50 of its 70 s.
    assert_eq!(shares_without_room(&engine, ""), [1.0, 50.0 / 70.0]);
    assert_eq!(times_of(&engine, "").judged_from, Some(time(MIDNIGHT) + Span::seconds(80)));
    let population = replays_of(&engine, "").population;
    assert_eq!((population.jobs, population.early, population.early_share), (4, 4, 1.0));
}

#[test]
fn a_row_of_queue_times_leads_to_its_own_jobs() {
    let engine = export(&FOUR);
    let mut view = view("view=queue&cores=5");
    let table = times::table(&times_of(&engine, ""), &view.scope());
    let Cell::Link(_, target) = &table.rows[0].cells[1] else { panic!("a size is a link") };
    target.apply(&mut view);
    assert_eq!(view.to_fragment(), "v=1&view=queue&cores=5&where=partition%3Da&where=size%3D3-4");
}

#[test]
#[ignore = "needs the public samples"]
fn batsims_own_easy_schedule_is_matched() {
    // This is the mean of the file's column `waiting_time`.
    const MEAN_WAIT: f64 = 9.516_325_7;
    let engine = public_engine("batsim/evalys_medium_late_easy_out_jobs.csv");
    for (policy, tolerance) in [("as-ran", 0.01), ("backfill", 0.1)] {
        let result = replay(&engine, policy, 0);
        assert_eq!([&result["cores"], &result["jobs"]], [32, 801]);
        assert_near(result["real_mean_queued_s"].clone(), MEAN_WAIT);
        let mean = result["mean_queued_s"].as_f64().unwrap();
        assert!((mean / MEAN_WAIT - 1.0).abs() < tolerance, "{policy}: {mean}");
    }
}

#[test]
#[ignore = "needs the public samples"]
fn a_real_cluster_is_no_one_pool_but_its_busy_partition_is() {
    let engine = public_engine("slurm/xdmod_phillips_noheader.log");
    assert_eq!(replays_of(&engine, "").fit(), Fit::Far);
    assert!(matches!(replays_of(&engine, "where=partition%3Dblack").fit(), Fit::Close(_)));
}
