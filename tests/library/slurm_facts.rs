//! What a Slurm job asked for, was given and used. The expected values are worked out by hand, or are the jobs' own.

use runlens::{Engine, Report};
use serde_json::Value;

use crate::public_samples::public_engine;
use crate::support::*;

const KIB: f64 = 1024.0;
const MIB: f64 = 1024.0 * KIB;

/// An export with these further columns, of jobs that completed on two nodes with eight cores.
fn export(columns: &str, rows: &[&str]) -> String {
    let row = |(index, values): (usize, &&str)| {
        format!("{}|COMPLETED|2026-03-17T08:00:00|2026-03-17T09:00:00|8|n[1-2]|{values}\n", index + 1)
    };
    format!("JobID|State|Start|End|NCPUS|NodeList|{columns}\n{}", String::from_iter(rows.iter().enumerate().map(row)))
}

/// One field of each job of such an export, which must give no warning.
#[track_caller]
fn values(columns: &str, rows: &[&str], field: &str) -> String {
    let engine = load(export(columns, rows));
    assert_eq!(warnings(&engine), "");
    fields(&engine, field).join(" ")
}

fn mebibytes(sizes: &[u64]) -> String {
    let text = |&size: &u64| if size == 0 { "-".to_owned() } else { (size << 20).to_string() };
    Vec::from_iter(sizes.iter().map(text)).join(" ")
}

/// Times are given as `|08:00`, and fall on one day.
fn on_one_day(text: &str) -> String {
    let is_clock = |cell: &str| cell.len() == 5 && cell.as_bytes()[2] == b':';
    let cell = |cell: &str| if is_clock(cell) { format!("2026-03-17T{cell}:00") } else { cell.to_owned() };
    String::from_iter(text.lines().map(|line| Vec::from_iter(line.trim().split('|').map(cell)).join("|") + "\n"))
}

#[test]
fn requested_memory_is_for_the_whole_job() {
    let requests = ["100Mn", "100Mc", "100M", "1.50G", "2147486648Mn", "16?", "0?", "0n", ""];
    let expected = mebibytes(&[200, 800, 100, 1_536, 24_000, 0, 0, 0, 0]);
    assert_eq!(values("ReqMem", &requests, "memory_requested_bytes"), expected);
    let requests = ["1G|mem=2G|mem=3G", "0n|mem=2G|mem=3G", "|cpu=8|mem=3G"];
    assert_eq!(
        values("ReqMem|ReqTRES|AllocTRES", &requests, "memory_requested_bytes"),
        mebibytes(&[1_024, 2_048, 3_072])
    );
}

#[test]
fn limits_cpu_time_and_gpus_in_each_of_their_forms() {
    let limits = ["00:05:00", "1-12:00:00", "UNLIMITED", "Partition_Limit", "INVALID", "Partition+"];
    assert_eq!(values("Timelimit", &limits, "time_limit_s"), "300 129600 - - - -");
    assert_eq!(values("TimelimitRaw", &["90"], "time_limit_s"), "5400");
    assert_eq!(
        values("TotalCPU", &["01:07.402", "02:00:01", "1-00:00:00", "00:00:00"], "cpu_s"),
        "67.402 7201 86400 -"
    );
    assert_eq!(values("UserCPU|SystemCPU", &["01:07.402|01:03.182"], "cpu_s"), "130.584");
    assert_eq!(values("CPUTime", &["08:00:00"], "cpu_s"), "-");
    let lists = [
        "cpu=8,gres/gpu:a100=2,gres/gpu=2,node=2",
        "gres/gpu:a100=2,gres/gpu:v100=1",
        "cpu=8,gres/gpumem=80G,gres/gpuutil=50",
        "billing=8,cpu=8,gre+",
    ];
    assert_eq!(values("AllocTRES", &lists, "gpus"), "2 3 0 -");
}

#[test]
fn labels_and_cores_come_from_whichever_columns_there_are() {
    let engine = load(on_one_day(
        "JobID|Account|Partition|QOS|State|ExitCode|Start|End|AllocTRES
        1|physics|gpu|high|FAILED|3:0|08:00|09:00|cpu=2K,node=16
        2|physics|gpu|high|RUNNING|0:0|08:00|Unknown|cpu=4,node=1",
    ));
    assert_eq!(
        fields(&engine, "group user account partition qos exit cores nodes"),
        ["physics - physics gpu high 3:0 2048 16", "physics - physics gpu high - 4 1"]
    );
}

#[test]
fn a_bad_value_is_named_and_its_job_is_kept() {
    let columns = ["Eligible", "Timelimit", "ReqMem", "AllocTRES", "TotalCPU", "MaxRSS", "NNodes", "ExitCode"];
    let engine = load(export(&columns.join("|"), &["|||||||", &["soon"; 8].join("|")]));
    assert_eq!(fields(&engine, "job cores time_limit_s exit"), ["1 8 - -", "2 8 - -"]);
    for column in columns {
        let sentence = format!("of {column} cannot be read, and are taken as empty. The first is on line 3.");
        assert!(warnings(&engine).contains(&sentence), "{}", warnings(&engine));
    }
}

#[test]
fn a_job_is_held_until_it_is_eligible_and_queued_from_then_on() {
    let engine = load(on_one_day(
        "JobID|State|Submit|Eligible|Start|End|NodeList
        1|COMPLETED|00:00|00:00|00:05|20:00|n1
        2|COMPLETED|00:00|20:00|20:05|21:00|n1
        3|CANCELLED|00:00|Unknown|None|00:10|None assigned
        4|CANCELLED|00:00|12:00|None|00:10|None assigned
        5|CANCELLED|00:00|00:04|None|00:10|None assigned
        6|PENDING|20:00|Unknown|Unknown|Unknown|None assigned
        7|REQUEUED|01:00|01:00|01:01|02:00|n1
        7|COMPLETED|02:00|02:02|02:05|03:00|n1
        8|COMPLETED|01:00|Unknown|01:01|02:00|n1",
    ));
    let expected = [
        "1 300 0 300",
        "2 72300 72000 300",
        "3 600 600 0",
        "4 600 600 0",
        "5 600 240 360",
        "6 - 3600 -",
        "7 60 0 60",
        "7 300 120 180",
        "8 60 - 60",
    ];
    assert_eq!(fields(&engine, "job wait_s held_s queued_s"), expected);
}

#[test]
fn a_later_export_ends_the_hold_that_an_earlier_one_saw() {
    let header = "JobID|State|Submit|Eligible|Start|End\n";
    let earlier = on_one_day(&format!("{header}6|PENDING|08:00|Unknown|Unknown|Unknown"));
    let later = on_one_day(&format!("{header}6|COMPLETED|08:00|08:10|08:30|09:00"));
    for files in [[&earlier, &later], [&later, &earlier]] {
        assert_eq!(fields(&load_all(&files.map(String::as_str)), "held_s queued_s"), ["600 1200"]);
    }
}

#[test]
fn a_workflows_attempt_has_queued_as_long_as_its_job() {
    // Slurm's clock is in another zone. It had the job 20 s after ecFlow's submit, and queued it for 30 s.
    let job = "JobID|Account|State|Submit|Eligible|Start|End\n\
        17|nwp|COMPLETED|2020-11-22T08:00:20|2020-11-22T08:01:00|2020-11-22T08:01:30|2020-11-22T08:03:00\n";
    let engine = load_all(&[&day("/s/t", "0 submit, 92 init #17, 180 complete #17"), job]);
    assert_eq!(fields(&engine, "account wait_s held_s queued_s"), ["nwp 92 62 30"]);
}

#[test]
fn each_try_element_and_part_has_the_peak_of_its_own_steps_in_any_order_of_the_rows() {
    let text = on_one_day(
        "JobID|State|Start|End|MaxRSS|NTasks|TRESUsageInTot
        1|REQUEUED|08:00|08:30|||
        1.batch|CANCELLED|08:00|08:30|10M|1|
        1.0|CANCELLED|08:01|08:30|30M|4|
        1|COMPLETED|09:00|09:30|||
        1.batch|COMPLETED|09:00|09:30|10M|1|
        1.0|COMPLETED|09:01|09:30|30M|4|vmem=900M,mem=50M
        2_1|COMPLETED|08:00|08:30|||
        2_1.batch|COMPLETED|08:00|08:30|1G|1|
        2_10|COMPLETED|08:00|08:30|||
        2_10.batch|COMPLETED|08:00|08:30|2048K|1|
        3+0|COMPLETED|08:00|08:30|||
        3+0.0|COMPLETED|08:00|08:30|3145728|1|
        3+1|COMPLETED|08:00|08:30|||
        3+1.0|COMPLETED|08:00|08:30|0|1|
        4.0|COMPLETED|08:00|08:30|9G|1|",
    );
    let mut lines = Vec::from_iter(text.split_inclusive('\n'));
    let mut random = fastrand::Rng::with_seed(18);
    for _ in 0..50 {
        let engine = load(lines.concat());
        assert_eq!(fields(&engine, "memory_peak_bytes").join(" "), mebibytes(&[120, 50, 1_024, 2, 3, 0]), "{lines:?}");
        let remarks = worded(&engine.summary().sources[0].remarks).join(" ");
        assert!(remarks.contains("9 steps are read") && remarks.contains("of 1 step is left out"), "{remarks}");
        random.shuffle(&mut lines[1..]);
    }
}

#[test]
fn a_job_with_too_many_steps_for_one_record_has_the_peak_of_them_all() {
    let step = |bytes: u32| {
        let usage = format!(r#""tres":{{"requested":{{"total":[{{"type":"mem","count":{bytes}}}]}}}}"#);
        format!(r#"{{"pad":"{}","time":{{"total":{{"seconds":1}}}},{usage}}}"#, "x".repeat(2_000))
    };
    let job = |id: u32, steps: u32| {
        let steps = Vec::from_iter((1..=steps).map(step)).join(",");
        let times = r#""time":{"start":1773734400,"end":1773738000}"#;
        format!(r#"{{"job_id":{id},"state":{{"current":"COMPLETED"}},{times},"steps":[{steps}]}}"#)
    };
    let engine = load(format!(r#"{{"meta":{{}},"jobs":[{},{}]}}"#, job(1, 700), job(2, 3)));
    assert_eq!(fields(&engine, "job memory_peak_bytes cpu_s"), ["1 700 700", "2 3 3"]);
}

fn recording(version: &str, file: &str) -> Engine {
    load(std::fs::read(sample(&format!("slurm-recording/{version}/{file}"))).unwrap())
}

#[test]
fn the_recorded_jobs_used_what_they_were_written_to_use() {
    for (version, file) in ["22.05", "24.11"].into_iter().flat_map(|v| [(v, "by-id.txt"), (v, "by-id.json.gz")]) {
        let jobs = rows(&recording(version, file), Report::Runs);
        let figure = |id: &str, field: &str| jobs.iter().find(|job| job["job"] == id).unwrap()[field].as_f64().unwrap();
        // Python adds about 12 MiB to each process.
        for (job, filled, processes, requested) in [("9", 200.0, 1.0, 1_024.0), ("10", 400.0, 2.0, 1_000.0)] {
            let overhead = (figure(job, "memory_peak_bytes") / MIB - filled) / processes;
            assert!((10.0..16.0).contains(&overhead), "{version} {file} {job}: {overhead}");
            assert_eq!(figure(job, "memory_requested_bytes"), requested * MIB);
        }
        assert!(["12", "13"].iter().all(|job| (6.0..6.1).contains(&figure(job, "cpu_s"))), "{version} {file}");
        assert_eq!([figure("3", "held_s"), figure("4", "time_limit_s"), figure("14", "gpus")], [40.0, 60.0, 2.0]);
    }
}

#[test]
fn every_shape_of_a_recording_gives_the_same_facts() {
    let names = "job attempt user account partition qos nodes gpus held_s time_limit_s memory_requested_bytes \
        memory_peak_bytes cpu_s";
    for version in ["22.05", "24.11"] {
        for (text, other) in
            [("by-id.txt", "by-id.json.gz"), ("parsable2.txt", "comma.csv"), ("parsable2.txt", "delimiter.txt")]
        {
            let [text, other] = [text, other].map(|file| fields(&recording(version, file), names));
            assert_eq!(text.len(), other.len());
            let differences = Vec::from_iter(text.iter().zip(&other).filter(|(text, other)| text != other));
            assert_eq!(differences, [], "{version}");
        }
    }
    let [text, json] = ["by-id.txt", "by-id.json.gz"].map(|file| fields(&recording("24.11", file), "job exit"));
    assert_eq!(text, json);
    let old_json = fields(&recording("22.05", "by-id.json.gz"), "job exit");
    assert!(["5 -", "7 0:9"].iter().all(|job| old_json.contains(&job.to_string())));
}

#[test]
#[ignore = "needs the public samples"]
fn exports_with_no_header_have_their_facts_too() {
    let engine = public_engine("slurm/xdmod_phillips_noheader.log");
    assert_eq!(warnings(&engine), "");
    let hours = |job: &Value| Some(job["gpus"].as_f64()? * job["run_s"].as_f64()? / 3_600.0);
    // XDMoD publishes this sum.
    let gpu_hours: f64 = rows(&engine, Report::Runs).iter().filter_map(hours).sum();
    assert!((gpu_hours - 506.9128).abs() < 5e-5, "{gpu_hours}");

    let engine = public_engine("slurm/aws_hpccost_v2.txt");
    assert_eq!(warnings(&engine), "");
    let jobs = fields(&engine, "job partition exit held_s memory_requested_bytes memory_peak_bytes cpu_s");
    assert!(jobs.contains(&format!("67108865 partition1 0:125 121 {} {} 130.584", 100.0 * MIB, 114_944.0 * KIB)));
}
