//! The period that an export covers, as `docs/balance.md` defines it.

use fastrand::Rng;
use runlens::Engine;
use runlens::present::balance as present;
use serde_json::{Value, json};

use crate::balance::{balance, report};
use crate::balance_of_clusters::{HOUR, Job, at, export};
use crate::support::*;

fn complete_from(engine: &Engine) -> Value {
    report(engine, "")["complete_from"].clone()
}

/// One job on n1 from day 0 to day 10, and on n2 four of 12 h from 12 h before day 8 until 12 h before day 10.
pub fn cut_export() -> Vec<Job> {
    let short = (0..4).map(|index| Job::new(180 + 12 * index, 192 + 12 * index, 4, "n2"));
    short.chain([Job::new(0, 240, 4, "n1")]).map(|job| job.in_units_of(HOUR)).collect()
}

#[test]
fn the_figures_start_at_the_first_end_unless_the_user_says_otherwise() {
    let engine = load(export(&cut_export()));
    let by_default = report(&engine, "");
    assert_eq!(by_default["complete_from"], json!("2025-03-09T00:00:00Z"));
    assert_eq!((&by_default["from"], &by_default["makespan_s"]), (&by_default["complete_from"], &json!(172_800.0)));
    assert_eq!(by_default["resources"][1]["attempts"], 4, "the job that ends first counts too");
    // n1 was busy for all 48 h, and n2 for 36.
    assert_near(by_default["idle"].clone(), 12.0 / 96.0);
    assert_near(report(&engine, "to=2025-03-10")["idle"].clone(), 0.0);
    assert_near(report(&engine, "from=2025-03-01")["idle"].clone(), 192.0 / 480.0);
    assert_near(report(&engine, "where=month=2025-03")["idle"].clone(), 192.0 / 480.0);
    assert_near(report(&engine, "to=2025-03-09")["makespan_s"].clone(), 8.0 * 86_400.0);

    let note = |keys| present::coverage_note(&balance(&engine, keys).measures.period, runlens::Zone::UTC);
    assert!(note("").starts_with("The figures start at 9 Mar 2025 00:00:00 UTC"), "{}", note(""));
    assert!(note("").contains("no job that was still running"));
    let zoom = "zoom=2025-03-02T00:00:00Z/2025-03-03T00:00:00Z";
    assert_eq!(balance(&engine, zoom).measures.idle, 0.5);
    assert!(note(zoom).ends_with("That time counts here, and looks more idle than it was."), "{}", note(zoom));
    assert!(!note("from=2025-03-10").contains("first job ended"));
}

#[test]
fn a_batch_or_a_whole_recording_keeps_its_start() {
    let staggered = Vec::from_iter((0..50).map(|index| Job::new(0, 48 + index, 4, "n1").in_units_of(HOUR)));
    // The first stage has most of the work, though the many short jobs after it make it look odd.
    let mut stages = vec![Job::new(0, 30 * HOUR, 128, "n1")];
    stages.extend((0..200).map(|index| Job::new(30 * HOUR + 60 * index, 30 * HOUR + 60 * index + 60, 1, "n2")));
    let recordings = ["22.05", "24.11"].map(|version| sample_text(&format!("slurm-recording/{version}/parsable2.txt")));
    for text in [export(&staggered), export(&stages)].into_iter().chain(recordings) {
        assert_eq!(complete_from(&load(text)), Value::Null);
    }
}

#[test]
fn a_trace_from_an_empty_machine_is_whole_and_the_jobs_that_end_in_its_last_days_are_not() {
    const DAY: i64 = 24 * HOUR;
    let mut random = Rng::with_seed(18);
    let mut taken_for_cut = 0;
    for _ in 0..40 {
        // A job comes every hour for a month, and takes between 4 min and 4 days.
        let job = |hour: i64| {
            let seconds = (240.0 * 1_440_f64.powf(random.f64())) as i64;
            Job::new(hour * HOUR, hour * HOUR + seconds, 4, "n1")
        };
        let mut jobs = Vec::from_iter((0..720).map(job));
        taken_for_cut += usize::from(complete_from(&load(export(&jobs))) != Value::Null);
        jobs.retain(|job| job.end >= 20 * DAY);
        let first_end = jobs.iter().map(|job| job.end).min().unwrap();
        assert_eq!(complete_from(&load(export(&jobs))), json!(format!("{}Z", at(first_end))));
    }
    // The rule allows 1%.
    assert!(taken_for_cut <= 1, "{taken_for_cut}");
}

#[test]
fn a_long_first_attempt_of_a_workflow_is_no_gap() {
    let jobs = cut_export();
    let messages = jobs.iter().zip(1..).flat_map(|(job, id)| {
        [(job.start, "init"), (job.end, "complete")].map(|(time, command)| {
            let time = format!("{}Z", at(time));
            format!("{}\n", message(&format!("/s/t{id}"), "20250301", &time, command, &id.to_string(), &[]))
        })
    });
    let engine = load_all(&[&String::from_iter(messages), &export(&jobs)]);
    assert_eq!(engine.summary().attempts, jobs.len());
    assert_eq!(complete_from(&engine), Value::Null);
    assert_eq!(balance(&engine, "").measures.resources, 2);
}

#[test]
#[ignore = "needs the public samples"]
fn a_real_export_starts_with_its_first_end_and_simulations_are_whole() {
    let engine = crate::public_samples::public_engine("slurm/xdmod_phillips_noheader.log");
    // These come from a script that marks each second in which each node ran a job.
    for (keys, idle) in
        [("from=2016-12-22", 0.886_091_5), ("", 0.774_565_7), ("from=2016-12-30&to=2017-01-01", 0.735_208_2)]
    {
        assert_near(report(&engine, keys)["idle"].clone(), idle);
    }
    assert_eq!(complete_from(&engine), json!("2016-12-30T00:03:06Z"));
    for name in ["slurm/aws_hpccost_v2.txt", "slurm/slurm2sql_data1.csv", "batsim/evalys_medium_late_easy_out_jobs.csv"]
    {
        assert_eq!(complete_from(&crate::public_samples::public_engine(name)), Value::Null, "{name}");
    }
}
