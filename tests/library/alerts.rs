//! What `check` reports, and when it is silent.

use runlens::analysis::alerts::{CheckOptions, Memory};
use runlens::model::{Span, Time};
use runlens::{Engine, Filter, Output, Zone};
use serde_json::Value;

use crate::forecast::{CHAIN, CHAIN_DEFINITION, after, days, recordings, row, table};
use crate::support::{load, load_all, time, view};

fn alerts(engine: &Engine, now: Time, options: &CheckOptions, filter: &Filter) -> (Vec<Value>, Memory) {
    let mut json = Vec::new();
    let (_, memory) = engine.cut_at(now).check(options, filter, Zone::UTC, Output::Json, &mut json).unwrap();
    (serde_json::from_slice(&json).unwrap(), memory)
}

fn briefly(rows: &[Value]) -> Vec<String> {
    rows.iter().map(|row| format!("{} {}", row["kind"].as_str().unwrap(), row["task"].as_str().unwrap())).collect()
}

fn check_with(engine: &Engine, now: Time, options: &CheckOptions) -> Vec<String> {
    briefly(&alerts(engine, now, options, &Filter::default()).0)
}

fn check(engine: &Engine, now: Time) -> Vec<String> {
    check_with(engine, now, &CheckOptions::default())
}

fn with_deadline(deadline: &str) -> CheckOptions {
    CheckOptions { deadlines: vec![deadline.parse().unwrap()], ..CheckOptions::default() }
}

const NOTHING: [&str; 0] = [];

#[test]
fn the_quiet_days_of_the_recording_are_silent_at_every_hour() {
    // The recording's README names these. The zombie of 3 November has no end in the log until its next run.
    let eventful = ["10-17", "10-20", "10-22", "10-25", "10-31", "11-03", "11-04"];
    let options = with_deadline("*/00/products=06:30");
    for engine in recordings() {
        for hour in 6..28 * 24 {
            let now = time("2026-10-12T00:00:00Z") + Span::seconds(3_600 * hour);
            if !eventful.contains(&&now.to_string()[5..10]) {
                assert_eq!(check_with(&engine, now, &options), NOTHING, "{now}");
            }
        }
    }
}

#[test]
fn the_late_morning_is_told_by_its_root_and_its_deadline() {
    let options = with_deadline("*/00/products=06:30");
    for engine in recordings() {
        let at = |clock: &str| check_with(&engine, time(&format!("2026-10-25T{clock}:00Z")), &options);
        assert_eq!(at("03:15"), NOTHING);
        assert_eq!(at("03:25"), ["overdue /global_fc/00/obs/fetch"]);
        assert_eq!(at("04:15"), ["overdue /global_fc/00/obs/fetch", "at-risk */00/products"]);
        assert_eq!(at("05:55"), ["at-risk */00/products"]);
        assert_eq!([at("06:35"), at("09:00")].concat(), ["missed */00/products"; 2]);
    }
}

#[test]
fn a_suite_that_simply_stopped_is_one_thing_however_long_ago() {
    let engine = load(table(days(10), &[CHAIN[0], CHAIN[1], CHAIN[2], ("/s/evening", 1_200, 1_210)]));
    assert_eq!(check(&engine, after(240, 65)), NOTHING);
    for hours in [242, 262, 24 * 400] {
        let (rows, _) = alerts(&engine, after(hours, 0), &CheckOptions::default(), &Filter::default());
        assert_eq!(briefly(&rows), ["overdue /s/a"], "{hours}");
        assert!(rows[0]["text"].as_str().unwrap().contains("nothing of its suite since 11 Mar 20:10:00 UTC"));
    }
}

#[test]
fn days_off_and_a_retired_task_need_nobody() {
    let weekdays = load(table(days(19).filter(|hours| hours / 24 % 7 < 5), &CHAIN));
    assert_eq!(check(&weekdays, after(24 * 20, 720)), NOTHING);
    assert_eq!(check(&weekdays, after(24 * 21, 120)), ["overdue /s/a"]);

    let old = String::from_iter(days(10).map(|hours| row(hours, ("/s/old", 0, 5), "complete")));
    let retired = load(table(days(20), &CHAIN) + &old);
    assert_eq!(check(&retired, after(240, 720)), ["overdue /s/old"]);
    assert_eq!(check(&retired, after(24 * 15, 720)), NOTHING);
}

#[test]
fn a_failure_is_named_and_what_it_blocks_is_not() {
    let log =
        table(days(10), &CHAIN) + &row(240, ("/s/a", 60, 62), "failed") + &row(240, ("/s/a", 300, 310), "complete");
    for engine in [load(&log), load_all(&[&log, CHAIN_DEFINITION])] {
        assert_eq!(check(&engine, after(240, 290)), ["failed /s/a"]);
        assert_eq!(check(&engine, after(240, 305)), NOTHING);
        let mut filter = Filter::default();
        filter.task = "/s/c".to_owned();
        assert_eq!(briefly(&alerts(&engine, after(240, 290), &CheckOptions::default(), &filter).0), ["failed /s/a"]);
    }
}

#[test]
fn a_scheduler_that_retries_by_itself_is_given_the_time_to() {
    let retried =
        days(10).map(|hours| row(hours, ("/s/a", 60, 62), "failed") + &row(hours, ("/s/a", 63, 70), "complete"));
    let engine = load(table([], &[]) + &String::from_iter(retried) + &row(240, ("/s/a", 60, 62), "failed"));
    assert_eq!(check(&engine, after(240, 63)), NOTHING);
    assert_eq!(check(&engine, after(240, 66)), ["failed /s/a"]);
}

#[test]
fn each_thing_is_reported_once_with_a_memory_or_with_since() {
    let today = [
        (("/s/a", 60, 62), "failed"),
        (("/s/a", 80, 82), "failed"),
        (("/s/a", 90, 100), "complete"),
        (("/s/b", 100, 400), "complete"),
    ];
    let log = table(days(10), &CHAIN) + &String::from_iter(today.map(|(timing, status)| row(240, timing, status)));
    let engine = load(log + &row(240, ("/s/c", 400, 405), "complete"));
    let expected = ["failed /s/a", "failed /s/a", "at-risk /s/c", "missed /s/c", "stuck /s/b"];

    let mut remembered = String::new();
    let (mut with_memory, mut with_since) = (Vec::new(), Vec::new());
    for minutes in (0..1_440).step_by(5) {
        let now = after(240, minutes);
        let options = CheckOptions { memory: Memory::parse(&remembered), ..with_deadline("/s/c=02:10") };
        let (rows, memory) = alerts(&engine, now, &options, &Filter::default());
        with_memory.extend(briefly(&rows));
        remembered = memory.to_string();
        let since = Some(after(240, minutes - 5));
        with_since.extend(check_with(&engine, now, &CheckOptions { since, ..with_deadline("/s/c=02:10") }));
    }
    assert_eq!(with_memory, expected);
    assert_eq!(with_since, expected);
}

#[test]
fn a_miss_between_two_rare_checks_is_not_lost() {
    let engine = load(table(days(10), &[CHAIN[0]]) + &row(240, ("/s/a", 200, 210), "complete"));
    let (_, memory) = alerts(&engine, after(240, 0), &with_deadline("/s/a=02:00"), &Filter::default());
    assert_eq!(check_with(&engine, after(264, 0), &with_deadline("/s/a=02:00")), NOTHING);
    let options = CheckOptions { memory: Some(memory), ..with_deadline("/s/a=02:00") };
    assert_eq!(check_with(&engine, after(264, 0), &options), ["missed /s/a"]);
}

#[test]
fn a_monthly_task_is_not_due_on_the_next_day_but_a_daily_one_is_after_an_outage() {
    let with = |task: &str, cycles: Vec<i64>| {
        let own = String::from_iter(cycles.into_iter().map(|hours| row(hours, (task, 10, 20), "complete")));
        load(table(days(241), &CHAIN) + &own)
    };
    let monthly = with("/s/monthly", days(241).step_by(30).collect());
    assert_eq!(check(&monthly, after(24 * 241, 50)), NOTHING);
    let daily = with("/s/daily", days(230).chain([24 * 240]).collect());
    assert_eq!(check(&daily, after(24 * 241, 50)), ["overdue /s/daily"]);
}

#[test]
fn a_filter_on_attempts_chooses_whose_troubles_are_told() {
    let of_user = |user: &str, row: String| format!("{},{user}\n", row.trim_end());
    let mut log = "task,cycle,start,end,status,user\n".to_owned();
    for hours in days(10) {
        log += &of_user("ada", row(hours, ("/s/a", 60, 70), "complete"));
        log += &of_user("bob", row(hours, ("/t/b", 30, 40), "complete"));
    }
    let engine = load(log + &of_user("ada", row(240, ("/s/a", 60, 62), "failed")));
    let told = |keys: &str| briefly(&alerts(&engine, after(240, 120), &CheckOptions::default(), &view(keys).filter).0);
    assert_eq!(told(""), ["overdue /t/b", "failed /s/a"]);
    assert_eq!(told("where=user=ada"), ["failed /s/a"]);
    assert_eq!(told("where=user=bob"), ["overdue /t/b"]);
    assert_eq!(told("outcome=failed"), ["failed /s/a"]);

    let nobody = view("where=user=nobody").filter;
    assert!(engine.check(&CheckOptions::default(), &nobody, Zone::UTC, Output::Json, &mut Vec::new()).is_err());
}
