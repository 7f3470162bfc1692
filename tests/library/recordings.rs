//! Real Slurm, Cylc and ecFlow, against what their jobs and the recording scripts wrote down.

use std::collections::BTreeMap;

use runlens::model::Span;
use runlens::{Engine, Report};
use serde_json::Value;

use crate::support::*;

const SLURM_VERSIONS: [&str; 2] = ["22.05", "24.11"];
/// A job notes its times from within, a moment after its scheduler does.
const LAG: Span = Span::seconds(3);

type Record = BTreeMap<String, String>;

fn records(name: &str) -> Vec<Record> {
    csv::Reader::from_path(sample(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn slurm(version: &str, file: &str) -> Engine {
    load(std::fs::read(sample(&format!("slurm-recording/{version}/{file}"))).unwrap())
}

fn text<'r>(row: &'r Value, field: &str) -> &'r str {
    row[field].as_str().unwrap_or("")
}

fn sorted(mut rows: Vec<String>) -> Vec<String> {
    rows.sort();
    rows
}

#[track_caller]
fn assert_within_lag(row: &Value, field: &str, truth: &str) {
    assert!((time(text(row, field)) - time(truth)).abs() <= LAG, "{field} should be {truth}: {row}");
}

#[test]
fn slurm_gives_each_attempt_that_the_script_asked_for() {
    let outcome = |meant: &str| match meant {
        "completed" => "complete",
        "pending" => "submitted",
        "running" => "running",
        "resized" => "unknown",
        _ if meant.starts_with("cancelled") => "killed",
        _ => "failed",
    };
    for version in SLURM_VERSIONS {
        let mut truth = records(&format!("slurm-recording/{version}/truth.csv"));
        // What a job does after a resize has other nodes, and so is an attempt of its own.
        let resized = truth.iter().position(|job| job["outcome"] == "resized").unwrap();
        truth[resized + 1].insert("attempt".to_owned(), "2".to_owned());
        // Slurm keeps no record of an array's element that is cancelled while others still wait.
        let kept = truth.iter().filter(|job| !["33_4", "33_5", "33_8"].contains(&job["job"].as_str()));
        let brief = |job: &Record| {
            [&job["job"], &job["attempt"], &job["user"], outcome(&job["outcome"]), &job["name"]].join(" ")
        };
        let expected = sorted(kept.map(brief).collect());
        for file in ["by-id.txt", "by-id.json.gz"] {
            let engine = slurm(version, file);
            assert_eq!(sorted(fields(&engine, "job attempt group outcome task")), expected, "{version} {file}");
            assert_eq!(engine.summary().damaged(), 0, "{version} {file}");
        }
    }
}

#[test]
fn slurm_starts_each_job_when_its_first_process_began() {
    for version in SLURM_VERSIONS {
        let diary = records(&format!("slurm-recording/{version}/diary.csv"));
        let runs = rows(&slurm(version, "by-id.json.gz"), Report::Runs);
        let mut checked = 0;
        for row in runs.iter().filter(|row| !row["started"].is_null()) {
            let is_own = |entry: &&Record| {
                entry["job"] == text(row, "job") && row["attempt"] == entry["attempt"].parse::<u64>().unwrap()
            };
            if let Some(began) =
                diary.iter().filter(|entry| entry["event"] == "began").filter(is_own).map(|entry| &entry["time"]).min()
            {
                assert_within_lag(row, "started", &format!("{began}Z"));
                checked += 1;
            }
        }
        assert!(checked >= 20, "{checked}");
    }
}

#[test]
fn every_shape_of_slurms_output_gives_the_same_jobs() {
    const FIELDS: &str = "job attempt task submitted started ended outcome run_s resources cores group";
    for version in SLURM_VERSIONS {
        let of = |file| sorted(fields(&slurm(version, file), FIELDS));
        for file in ["comma.csv", "delimiter.txt"] {
            assert_eq!(of(file), of("parsable2.txt"), "{version} {file}");
        }
        assert_eq!(of("by-id.json.gz"), of("by-id.txt"), "{version}");
        // The text cuts four elements from one list, and says so.
        assert_eq!([of("jobs.json.gz").len(), of("parsable2.txt").len()], [62, 58]);
        assert!(warnings(&slurm(version, "parsable2.txt")).contains("SLURM_BITSTR_LEN=0"));
    }
}

#[test]
fn core_seconds_are_those_of_sreport() {
    // These are the sums in `sreport.txt`. In 22.05 it counts the 6 seconds before job 24 was resized twice.
    for (version, weather, chem) in [("22.05", 228.0 + 3.0 - 6.0, 255.0), ("24.11", 194.0 + 3.0, 247.0)] {
        let runs = rows(&slurm(version, "final.txt"), Report::Runs);
        let core_seconds = |row: &Value| Some(row["cores"].as_f64()? * row["run_s"].as_f64()?);
        let of = |user: &str| runs.iter().filter(|row| row["group"] == user).filter_map(core_seconds).sum::<f64>();
        assert_eq!((of("weather"), of("chem")), (weather, chem), "{version}");
    }
}

/// Each task's rows, and its jobs in the truth, in the order in which they began.
fn side_by_side(engine: &Engine, truth: &[Record]) -> Vec<(Value, Record)> {
    let first_time = |row: &Value| ["submitted", "ended"].iter().find_map(|field| row[field].as_str().map(time));
    let mut found = rows(engine, Report::Runs);
    found.sort_by_key(|row| (text(row, "task").to_owned(), first_time(row), row["cycle"].to_string()));
    let mut truth = truth.to_vec();
    truth.sort_by_key(|job| {
        (job["task"].clone(), if job["began"].is_empty() { job["ended"].clone() } else { job["began"].clone() })
    });
    assert_eq!(found.len(), truth.len());
    found.into_iter().zip(truth).collect()
}

#[test]
fn cylcs_table_opens_with_no_question() {
    for name in ["six-hourly", "integer"] {
        let engine = load(sample_text(&format!("cylc/{name}.csv")));
        assert_eq!(engine.summary().damaged(), 0);
        let outcome =
            |meant: &str| if matches!(meant, "complete" | "running") { meant.to_owned() } else { "failed".to_owned() };
        let truth = records(&format!("cylc/truth-{name}.csv"));
        let expected =
            truth.iter().map(|job| format!("{} {} {}", job["task"], job["attempt"], outcome(&job["outcome"])));
        assert_eq!(sorted(fields(&engine, "task attempt outcome")), sorted(expected.collect()));
        let runs: u64 = rows(&engine, Report::Tasks).iter().map(|task| task["runs"].as_u64().unwrap()).sum();
        assert_eq!(runs as usize, truth.iter().filter(|job| job["attempt"] == "1").count());
    }
}

#[test]
fn ecflows_log_gives_each_job_and_what_the_operator_did_to_it() {
    let engine = load(sample_text("ecflow-hourly/server.ecf.log"));
    // To force a task that has no job into `aborted` ends no attempt.
    let mut truth = records("ecflow-hourly/truth.csv");
    truth.retain(|job| job["task"] != "/operated/aborted_queued");
    for (row, job) in side_by_side(&engine, &truth) {
        let outcome = match job["outcome"].as_str() {
            "forced complete" => "forced-complete",
            "forced aborted" => "failed",
            "forced queued" | "deleted" => "unknown",
            same => same,
        };
        assert_eq!((text(&row, "task"), text(&row, "outcome")), (job["task"].as_str(), outcome));
        if outcome != "unknown" {
            assert_within_lag(&row, "ended", &job["ended"]);
        }
        // The repeat of `/operated` never moves, so the log does not show its date.
        if !job["task"].starts_with("/operated") {
            assert_eq!(
                (row["cycle_time"].as_str().unwrap_or(text(&row, "cycle")), row["attempt"].to_string()),
                (job["cycle"].as_str(), job["attempt"].clone())
            );
        }
    }
}
