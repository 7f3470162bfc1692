//! Failures grouped by reason.

use runlens::analysis::keys::TaskKey;
use runlens::analysis::reasons::ReasonsQuery;
use runlens::{Engine, Filter, Output, PackOptions, Report, Zone};

use crate::public_samples::public_engine;
use crate::support::{ask, filtered_rows, load, rows, sample_text, view};

const LOG: &str = "task,cycle,start,end,status,node,reason\n\
    /s/a/x,2026-03-01,2026-03-01T01:00:00Z,2026-03-01T01:01:00Z,failed,n10,no file /in/0301/x after 3 tries\n\
    /s/a/x,2026-03-02,2026-03-02T01:00:00Z,2026-03-02T01:02:00Z,failed,n9,no file /in/0302/x after 12 tries\n\
    /s/a/y,2026-03-01,2026-03-01T02:00:00Z,2026-03-01T02:04:00Z,failed,n9,no file /in/0301/y after 3 tries\n\
    /s/a/y,2026-03-02,2026-03-02T02:00:00Z,2026-03-02T02:08:00Z,killed,n9,trap\n\
    /s/ab,2026-03-01,2026-03-01T03:00:00Z,2026-03-01T03:16:00Z,failed,n1,\n\
    /s/ab,2026-03-02,2026-03-02T03:00:00Z,2026-03-02T03:32:00Z,complete,n1,\n";

/// Each group as "reason: attempts, seconds lost, tasks".
fn groups(engine: &Engine, keys: &str) -> Vec<String> {
    let brief = |row: &serde_json::Value| {
        let lost = row["lost_s"].as_f64().unwrap().round();
        format!("{}: {}, {lost}, {}", row["reason"].as_str().unwrap(), row["attempts"], row["tasks"])
    };
    filtered_rows(engine, Report::Reasons, &view(keys).filter).iter().map(brief).collect()
}

fn counts(engine: &Engine, keys: &str) -> Vec<String> {
    groups(engine, keys).iter().map(|group| group.rsplitn(3, ", ").last().unwrap().to_owned()).collect()
}

fn packed(engine: &Engine, reasons: bool) -> Engine {
    let mut options = PackOptions::default();
    options.reasons = reasons;
    let mut bytes = Vec::new();
    engine.report(Report::Pack(options), &Filter::default(), Zone::UTC, Output::Table, &mut bytes).unwrap();
    load(bytes)
}

#[test]
fn texts_that_differ_in_numbers_and_paths_are_one_reason() {
    let mut csv = Vec::new();
    let reported = load(LOG).report(Report::Reasons, &Filter::default(), Zone::UTC, Output::Csv, &mut csv).unwrap();
    let expected = [
        "reason,attempts,lost_s,tasks,first,last,example",
        "no file <path> after # tries,3,420,2,2026-03-01T01:01:00Z,2026-03-02T01:02:00Z,no file /in/0302/x after 12 tries",
        "(no reason given),1,960,1,2026-03-01T03:16:00Z,2026-03-01T03:16:00Z,",
    ];
    assert_eq!(Vec::from_iter(String::from_utf8(csv).unwrap().lines()), expected);
    assert!(reported.notes[0].starts_with("1 killed attempt is not counted"), "{:?}", reported.notes);
}

#[test]
fn the_filters_choose_the_attempts() {
    let engine = load(LOG);
    assert_eq!(groups(&engine, "from=2026-03-02"), ["no file <path> after # tries: 1, 120, 1"]);
    assert_eq!(groups(&engine, "filter=/s/ab"), ["(no reason given): 1, 960, 1"]);
    assert_eq!(groups(&engine, "outcome=killed"), ["trap: 1, 480, 1"]);
    assert_eq!(groups(&engine, "outcome=complete"), [""; 0]);
}

#[test]
fn a_family_has_the_reasons_and_nodes_of_the_tasks_below_it() {
    let task = Some(TaskKey { path: "/s/a".to_owned(), server: String::new() });
    let reasons = ask(&load(LOG), ReasonsQuery { filter: Filter::default(), task });
    let [(group, nodes)] = &reasons.largest[..] else { panic!("{reasons:?}") };
    assert_eq!((group.attempts, nodes.count, nodes.first.as_deref()), (3, 2, Some("n9")));
}

#[test]
fn a_snapshot_without_reasons_says_so_and_keeps_slurms_states() {
    let engine = load(LOG);
    assert_eq!(groups(&packed(&engine, false), ""), ["(no reason in the link or snapshot): 4, 1380, 3"]);
    assert_eq!(rows(&packed(&engine, true), Report::Reasons), rows(&engine, Report::Reasons));

    let jobs = load(sample_text("slurm-recording/24.11/parsable2.txt"));
    assert_eq!(groups(&packed(&jobs, false), ""), groups(&jobs, ""));
    assert_eq!(counts(&jobs, "outcome=killed"), ["CANCELLED: 5"]);
}

#[test]
fn an_exit_code_is_a_reason_and_is_not_masked() {
    assert_eq!(counts(&load(sample_text("tables/nextflow.tsv")), ""), ["exit 137: 1"]);
    let row = |(task, code)| format!("{task},2026-03-01T01:00:00Z,2026-03-01T01:01:00Z,{code}\n");
    let table = String::from_iter([("a", 1), ("b", 2), ("c", 2), ("d", 0)].map(row));
    assert_eq!(
        groups(&load(format!("task,start,end,exit code\n{table}")), ""),
        ["exit 2: 2, 120, 2", "exit 1: 1, 60, 1"]
    );
}

#[test]
#[ignore = "needs the public samples"]
fn a_public_file_gives_its_published_counts() {
    assert_eq!(counts(&public_engine("slurm/aws_hpccost_v2.txt"), ""), ["OUT_OF_MEMORY: 261", "FAILED: 129"]);
}
