//! Labels and measures, on their way through merging, filters, output, snapshots and neutral names.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use runlens::{Condition, Engine, Filter, Output, PackOptions, Report, Zone};
use serde_json::Value;

use crate::support::*;

const JOBS: &str = "slurm/parsable2.txt";
/// The job, user, state and cores of each attempt in that file. A job that never started has no cores.
const ATTRIBUTES_OF_JOBS: [&str; 6] = [
    "401 ana COMPLETED 128",
    "402 ana COMPLETED 8",
    "402 ana NODE_FAIL 8",
    "500_3 chem TIMEOUT 4",
    "510 chem CANCELLED -",
    "511 chem RUNNING 16",
];
const HEADER_BYTES: usize = 6;

fn conditions(conditions: &[&str]) -> Filter {
    let mut filter = Filter::default();
    filter.conditions = conditions.iter().map(|condition| condition.parse().unwrap()).collect();
    filter
}

/// In the form and the order of [`ATTRIBUTES_OF_JOBS`].
fn attributes(engine: &Engine, filter: &Filter) -> Vec<String> {
    let text = |value: &Value| match value {
        Value::Null => "-".to_owned(),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    };
    let brief = |row: &Value| ["job", "user", "state", "cores"].map(|field| text(&row[field])).join(" ");
    let mut rows = Vec::from_iter(filtered_rows(engine, Report::Runs, filter).iter().map(brief));
    rows.sort();
    rows
}

fn all_attributes(engine: &Engine) -> Vec<String> {
    attributes(engine, &Filter::default())
}

fn snapshot(engine: &Engine, edit: impl FnOnce(&mut PackOptions)) -> Vec<u8> {
    let mut options = PackOptions::default();
    edit(&mut options);
    let mut bytes = Vec::new();
    engine.report(Report::Pack(options), &Filter::default(), Zone::UTC, Output::Table, &mut bytes).unwrap();
    bytes
}

fn sections_of(snapshot: &[u8]) -> Vec<u8> {
    let mut sections = Vec::new();
    GzDecoder::new(&snapshot[HEADER_BYTES..]).read_to_end(&mut sections).unwrap();
    sections
}

/// The snapshot with one more section before its own, as a later Runlens might write it.
fn with_section(snapshot: &[u8], tag: u8, content: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(snapshot[..HEADER_BYTES].to_vec(), Compression::fast());
    gzip.write_all(&[&[tag, content.len() as u8], content, &sections_of(snapshot)].concat()).unwrap();
    gzip.finish().unwrap()
}

#[test]
fn a_job_has_its_user_state_and_cores() {
    assert_eq!(all_attributes(&load(sample_text(JOBS))), ATTRIBUTES_OF_JOBS);
}

#[test]
fn conditions_on_one_attribute_are_alternatives_and_those_on_different_ones_all_hold() {
    let engine = load(sample_text(JOBS));
    for (wanted, rows) in [
        (&["user=ana"][..], &[0, 1, 2][..]),
        (&["USER=Ana"], &[]),
        (&["state=timeout", "state=CANCELLED"], &[3, 4]),
        (&["user=ana", "cores=8.0"], &[1, 2]),
        (&["user=chem", "state=COMPLETED"], &[]),
        (&["cores="], &[4]),
    ] {
        let expected = Vec::from_iter(rows.iter().map(|&row| ATTRIBUTES_OF_JOBS[row]));
        assert_eq!(attributes(&engine, &conditions(wanted)), expected, "{wanted:?}");
    }
    let tasks = filtered_rows(&engine, Report::Tasks, &conditions(&["user=ana"]));
    assert_eq!(Vec::from_iter(tasks.iter().map(|row| row["task"].as_str().unwrap())), ["post", "wrf"]);
}

#[test]
fn a_condition_that_cannot_be_read_says_what_is_expected() {
    let error = |text: &str| text.parse::<Condition>().unwrap_err();
    assert!(error("size=4-8").contains("5-8") && error("ana").contains("KEY=VALUE"));
    assert_eq!(error("cores=many"), "expected a number for cores");
}

#[test]
fn two_exports_of_a_job_are_merged_by_each_attributes_rule() {
    let earlier = "JobID|User|State|Submit|Start|End|NCPUS\n\
        7|ana|RUNNING|2026-03-17T08:00:00|2026-03-17T08:01:00|Unknown|4\n";
    let later = "JobID|User|State|Submit|Start|End\n\
        7|ana|TIMEOUT|2026-03-17T08:00:00|2026-03-17T08:01:00|2026-03-17T09:01:00\n";
    for files in [[earlier, later], [later, earlier]] {
        assert_eq!(all_attributes(&load_all(&files)), ["7 ana TIMEOUT 4"]);
    }
}

#[test]
fn a_workflows_attempt_gains_the_attributes_of_its_job() {
    let job = "JobID|User|State|Start|End|NCPUS\n17|ana|COMPLETED|2020-11-22T00:00:03|2020-11-22T00:00:10|32\n";
    let engine = load_all(&[&day("/s/t", "0 submit, 4 init #17, 9 complete #17"), job]);
    assert_eq!(all_attributes(&engine), ["17 ana COMPLETED 32"]);
}

#[test]
fn a_requeued_job_is_known_by_its_state_although_a_snapshot_has_dropped_its_reason() {
    let header = "JobID|State|Submit|Start|End|NodeList\n";
    let requeued = format!("{header}7|NODE_FAIL|2026-03-17T08:00:00|2026-03-17T08:01:00|2026-03-17T08:09:00|n1\n");
    let waiting_again = format!("{header}7|PENDING|2026-03-17T08:00:00|Unknown|Unknown|None assigned\n");
    let packed = snapshot(&load(requeued), |options| options.reasons = false);
    let engine = Engine::new(vec![source(&packed[..]), source(waiting_again.as_bytes())]);
    assert_eq!(fields(&engine, "attempt outcome reason"), ["1 failed -", "2 submitted -"]);
}

#[test]
fn they_survive_a_snapshot_also_beside_other_files() {
    let packed = snapshot(&load(sample_text(JOBS)), |_| {});
    assert_eq!(all_attributes(&load(&packed)), ATTRIBUTES_OF_JOBS);

    let other = "JobID|User|State|Start|End\n9|zoe|FAILED|2026-03-18T08:00:00|2026-03-18T08:01:00\n";
    let engine = Engine::new(vec![source(other.as_bytes()), source(&packed[..]), source(&packed[..])]);
    assert_eq!(all_attributes(&engine), [&ATTRIBUTES_OF_JOBS[..], &["9 zoe FAILED -"]].concat());
}

#[test]
fn neutral_names_replace_users_in_the_data_and_in_the_filter_and_keep_states() {
    let packed = snapshot(&load(sample_text(JOBS)), |options| {
        options.neutral_names = true;
        options.view = "where=user%3Dchem".to_owned();
    });
    let content = String::from_utf8_lossy(&sections_of(&packed)).into_owned();
    assert!(!content.contains("chem") && !content.contains("ana"), "{content}");

    let opened = load(packed);
    let filter = view(&opened.summary().snapshot().unwrap().view).filter;
    let rows = filtered_rows(&opened, Report::Runs, &filter);
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row["state"].as_str().unwrap())),
        ["TIMEOUT", "CANCELLED", "RUNNING"]
    );
    assert!(rows.iter().all(|row| row["user"] == row["group"]));
}

/// Version 1 had the user only as a group, and the state only as the reason of a job that did not complete.
#[test]
fn a_snapshot_from_before_attributes_gives_what_it_knew_of_them() {
    let engine = load(std::fs::read(sample("packed/logs-1.runlens")).unwrap());
    let expected = ATTRIBUTES_OF_JOBS.map(|row| row.replace("COMPLETED", "-").replace("RUNNING", "-"));
    assert_eq!(attributes(&engine, &conditions(&["user=ana", "user=chem"])), expected);
}

#[test]
fn sections_from_a_later_runlens_are_skipped_with_a_warning_unless_they_are_needed() {
    let packed = snapshot(&load(sample_text(JOBS)), |_| {});
    let unknown_label = b"\x06colour\0\0\0\0\0\0";
    let opened = load(with_section(&with_section(&packed, 2, unknown_label), 100, b"anything"));
    assert_eq!(all_attributes(&opened), ATTRIBUTES_OF_JOBS);
    assert!(warnings(&opened).contains("2 parts of it are not shown"), "{}", warnings(&opened));
    assert!(refusal(with_section(&packed, 101, b"anything")).contains("newer Runlens"));
}

#[test]
fn a_section_that_does_not_fit_the_attempts_is_damage() {
    let one_attempt = snapshot(&load(day("/s/t", "0 submit")), |_| {});
    assert_eq!(all_attributes(&load(with_section(&one_attempt, 4, b"\x05cores\x06"))), ["- - - 4"]);
    for (tag, content) in [(4, &b"\x05cores"[..]), (4, b"\x05cores\x06\x06"), (2, b"\x05cores\0"), (2, b"\x04user\x02")]
    {
        assert!(refusal(with_section(&one_attempt, tag, content)).contains("damaged"), "{content:?}");
    }
}
