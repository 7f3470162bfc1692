//! One wrong clock spoils nothing else. `docs/formats.md` has the rule.

use runlens::model::ProblemKind::StrayTime;
use runlens::model::Span;
use runlens::{Engine, Report};

use crate::support::*;

fn strays(engine: &Engine) -> u64 {
    problems(engine).iter().filter(|(kind, ..)| *kind == StrayTime).map(|(_, count, _)| count).sum()
}

#[track_caller]
fn assert_spoils_nothing(clean: &str, stray: &str) {
    let [clean, damaged] = [clean.to_owned(), format!("{clean}{stray}\n")].map(load);
    assert_eq!((strays(&clean), strays(&damaged)), (0, 1), "{stray}");
    for report in [Report::Findings, Report::Tasks] {
        assert_eq!(rows(&damaged, report.clone()), rows(&clean, report), "{stray}");
    }
    let [clean, damaged] = [clean.summary(), damaged.summary()];
    assert_eq!(damaged.first_and_last_cycle, clean.first_and_last_cycle, "{stray}");
    // A log whose last line is stray ends with the last line about a task, which is a little earlier.
    assert!((damaged.log_end.unwrap() - clean.log_end.unwrap()).abs() < Span::MINUTE, "{stray}");
}

#[test]
fn a_message_far_from_the_rest_is_damage() {
    let recording = sample_text("ecflow/messages.ndjson");
    for (day, cycle) in [
        ("2199-01-01", "20261020"),
        ("1970-01-01", "20261020"),
        ("2027-10-20", "20261020"),
        ("2199-01-01", "21990101"),
        ("2026-10-20", "20621020"),
    ] {
        let stray = message("/global_fc/00/model/forecast", cycle, &format!("{day}T04:00:00Z"), "init", "", &[]);
        assert_spoils_nothing(&recording, &stray.to_string());
    }
}

#[test]
fn a_line_of_a_log_far_from_the_rest_is_damage() {
    let log = sample_text("ecflow/server.ecf.log");
    assert_spoils_nothing(&log, "LOG:[00:00:09 1.1.1970]  active: /global_fc/00/model/forecast");
    assert_spoils_nothing(&log, "MSG:[00:00:09 1.1.2199] --ping :op@h");
}

#[test]
fn a_row_loses_only_its_stray_time() {
    let sound = "1|COMPLETED|2026-03-17T10:00:00|2026-03-17T10:01:00|2026-03-17T10:11:00";
    for (times, expected) in [
        ("2026-03-17T11:00:00|1970-01-01T00:00:00|2026-03-17T11:11:00", "11:00:00 - 11:11:00"),
        ("2026-03-17T11:00:00|2026-03-10T11:01:00|2026-03-17T11:11:00", "11:00:00 - 11:11:00"),
        ("2062-03-17T11:00:00|2026-03-17T11:01:00|2026-03-17T11:11:00", "- 11:01:00 11:11:00"),
        ("1970-01-01T00:00:00|2026-03-17T11:01:00|2026-03-17T11:11:00", "- 11:01:00 11:11:00"),
        ("2026-03-17T11:00:00|2026-03-17T11:01:00|2062-03-17T11:11:00", "11:00:00 11:01:00 -"),
    ] {
        for header in ["JobID|State|Submit|Start|End", "task|status|submit|start|end"] {
            let engine = load(format!("{header}\n{sound}\n2|COMPLETED|{times}\n"));
            assert_eq!(
                fields(&engine, "cycle submitted started ended")[1],
                format!("2026-03-17 {expected}"),
                "{times}"
            );
            assert_eq!(strays(&engine), 1);
        }
    }
}

#[test]
fn a_stray_time_is_named_with_its_task() {
    let engine = load("task,start,end\na,2026-03-17T10:00Z,2026-03-17T10:09Z\nb,2026-03-17T10:00Z,2199-03-17T10:09Z\n");
    let notices = Vec::from_iter(engine.notices().iter().map(ToString::to_string));
    assert!(
        notices.contains(&"log: 1 time left out: far from the others\n  b: 2199-03-17T10:09:00Z".to_owned()),
        "{notices:?}"
    );
}

#[test]
fn real_periods_far_apart_and_sparse_work_load_whole() {
    let recording = sample_text("ecflow/messages.ndjson");
    let years_before = String::from_iter(recording.lines().take(40).map(|line| line.replace("2026", "2019") + "\n"));
    let yearly = String::from_iter((2015..2027).map(|year| format!("close,{year}-01-02T10:00Z,{year}-01-02T11:00Z\n")));
    for file in [years_before + &recording, format!("task,start,end\n{yearly}")] {
        assert_eq!(strays(&load(file)), 0);
    }
}
