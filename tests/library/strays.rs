//! One wrong clock spoils nothing else. `docs/formats.md` has the rule.

use runlens::model::ProblemKind::{StrayRecord, StrayTime};
use runlens::model::Span;
use runlens::{Engine, Report};

use crate::support::*;

fn strays(engine: &Engine) -> u64 {
    problems(engine)
        .iter()
        .filter(|(kind, ..)| [StrayTime, StrayRecord].contains(kind))
        .map(|(_, count, _)| count)
        .sum()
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
        ("2026-10-20", "19700101"),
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

#[test]
fn a_row_that_goes_whole_is_reported_as_skipped() {
    let engine = load("task,start,end\na,2026-03-17T10:00Z,2026-03-17T10:09Z\nb,2199-03-17T10:00Z,2199-03-17T10:09Z\n");
    let notices = Vec::from_iter(engine.notices().iter().map(ToString::to_string));
    let expected = "log: 1 record skipped: dated far from the others\n  b: 2199-03-17T10:00:00Z";
    assert!(notices.contains(&expected.to_owned()), "{notices:?}");
    assert_eq!((fields(&engine, "task"), strays(&engine)), (vec!["a".to_owned()], 1));
}

#[test]
fn a_job_from_a_year_before_is_no_damage() {
    let times = "2026-01-03T07:00:00|2026-01-03T08:00:00|2026-01-03T09:00:00";
    let recent = String::from_iter((100..300).map(|id| format!("{id}|t|COMPLETED|{times}\n")));
    for (job, expected) in [
        ("PENDING|2025-01-03T07:00:00|Unknown|Unknown", "07:00:00 - - submitted"),
        ("RUNNING|2025-01-03T07:00:00|2025-01-03T07:05:00|Unknown", "07:00:00 07:05:00 - running"),
        (
            "COMPLETED|2024-01-05T07:00:00|2024-01-05T08:00:00|2024-01-05T09:00:00",
            "07:00:00 08:00:00 09:00:00 complete",
        ),
        (
            "COMPLETED|2025-01-03T06:00:00|2026-01-03T08:00:00|2026-01-03T09:00:00",
            "06:00:00 08:00:00 09:00:00 complete",
        ),
    ] {
        let engine = load(format!("JobID|JobName|State|Submit|Start|End\n{recent}9|old|{job}\n"));
        assert!(fields(&engine, "task submitted started ended outcome").contains(&format!("old {expected}")), "{job}");
        assert_eq!(strays(&engine), 0, "{job}");
    }
}

#[test]
fn the_message_of_an_annual_task_or_of_a_rerun_is_no_damage() {
    for (time, cycle) in [("2019-11-22T04:00:00Z", "20191122"), ("2020-11-22T04:00:00Z", "19950101")] {
        let lone = message("/s/lone", cycle, time, "complete", "", &[]);
        let engine = load(format!("{}{lone}\n", day("/s/a", "0 submit, 4 init, 9 complete")));
        assert_eq!(fields(&engine, "task"), ["/s/a", "/s/lone"], "{cycle}");
    }
}

#[test]
fn a_stray_command_is_reported_once_and_not_applied() {
    for (time, cycle, command, args) in [
        ("2199-11-22T04:00:00Z", "20201122", "force", &["complete", "recursive", "/s"][..]),
        ("2021-11-22T04:00:00Z", "20201122", "force", &["complete", "recursive", "/s"]),
        ("2020-11-22T04:00:00Z", "21991122", "force", &["complete", "recursive", "/s"]),
        ("2199-11-22T04:00:00Z", "20201122", "kill", &["/s"]),
    ] {
        let stray = message("/s/control", cycle, time, command, "", args);
        let engine = load(format!("{}{stray}\n", day("/s/a", "0 submit, 4 init")));
        assert_eq!(attempts(&engine), ["0 4 - running"], "{stray}");
        assert_eq!(strays(&engine), 1, "{stray}");
    }
}
