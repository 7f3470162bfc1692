//! Which cycle each source gives a run, and which attempts are retries.

use chrono_tz::UTC;
use fastrand::Rng;
use runlens::analysis::detail::{DetailQuery, Level, Remark};
use runlens::model::{Span, Time};
use runlens::{Engine, Report, Role};

use crate::packing::{follow, link, packing, snapshot};
use crate::support::{
    ask, day, fields, filtered_rows, in_zone, load, load_all, options, rows, sample_text, time, try_load, view,
};
use crate::workflow::{Form, Workflow};

const CYCLES: &str = "cycle cycle_time attempt";

fn airflow(rows: &[(&str, &str)]) -> Engine {
    let row =
        |(run_id, start): &(&str, &str)| format!("etl,load,{run_id},2025-03-{start}:00Z,2025-03-{start}:30Z,success\n");
    load(format!("dag_id,task_id,run_id,start_date,end_date,state\n{}", String::from_iter(rows.iter().map(row))))
}

#[test]
fn airflows_run_ids_give_slots_and_a_manual_run_has_none() {
    let engine = airflow(&[
        ("scheduled__2025-03-01T22:00:00+00:00", "01T23:00"),
        ("manual__2025-03-01T22:00:41.123456+00:00", "01T22:01"),
        ("scheduled__2025-03-01T23:00:00+00:00", "02T00:00"),
        ("asset_triggered__2025-03-02T00:20:05.5+00:00_aB3xYz19", "02T00:21"),
    ]);
    assert_eq!(
        fields(&engine, CYCLES),
        ["2025-03-01 22:00:00 1", "2025-03-01 - 1", "2025-03-01 23:00:00 1", "2025-03-02 - 1"]
    );
    assert_eq!(rows(&engine, Report::Tasks)[0]["usual_start"], "01:00:00");
}

#[test]
fn daily_work_keeps_its_dates_whatever_time_its_cycles_have() {
    let engine = airflow(&[
        ("scheduled__2025-03-01T06:00:00+00:00", "02T06:00"),
        ("scheduled__2025-03-02T06:00:00+00:00", "03T06:00"),
    ]);
    assert_eq!(fields(&engine, CYCLES), ["2025-03-01 - 1", "2025-03-02 - 1"]);
    // A time with seconds says when the row ran, so a retry later that day is on the same cycle.
    let table = "task,run_date,start,duration,status\na,2026-03-01 02:00:13,02:00,60,failed\na,2026-03-01 02:40:09,02:40,60,ok\n";
    assert_eq!(fields(&load(table), CYCLES), ["2026-03-01 - 1", "2026-03-01 - 2"]);
}

#[test]
fn a_tables_cycle_is_in_the_source_zone_and_keeps_its_date() {
    let table = "task,cycle,start,duration\na,2026-03-10 06:00,06:05,60\na,2026-03-10 18:00,18:05,60\n";
    let engine = try_load(table, &in_zone("Asia/Shanghai")).unwrap();
    let runs = rows(&engine, Report::Runs);
    assert_eq!([&runs[0]["cycle"], &runs[0]["cycle_time"]], ["2026-03-10", "2026-03-09T22:00:00Z"]);
    assert_eq!(rows(&load(snapshot(&engine)), Report::Runs), runs);
}

#[test]
fn the_recorded_cylc_workflow_has_its_six_hourly_cycles() {
    let table = sample_text("cylc/six-hourly.csv");
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let as_rfc_3339 =
        |cycle: &str| chrono::NaiveDateTime::parse_from_str(cycle, "%Y%m%dT%H%MZ").unwrap().format("%FT%TZ");
    let written =
        reader.records().map(Result::unwrap).map(|row| format!("{} {} {}", &row[1], as_rfc_3339(&row[0]), &row[2]));
    let read = rows(&load(&table), Report::Runs);
    let read = read.iter().map(|row| {
        format!("{} {} {}", row["task"].as_str().unwrap(), row["cycle_time"].as_str().unwrap(), row["attempt"])
    });
    assert_eq!(std::collections::BTreeSet::from_iter(read), written.collect());
}

/// A server's log in which `/s/f/a` runs once after each of these values is set. `-` stands for none.
fn log_of_repeats(steps: &[&str]) -> Engine {
    let lines = steps.iter().enumerate().map(|(hour, step)| {
        let stamp = format!("[{hour:02}:00:00 10.3.2026]");
        let set = |(repeat, value)| format!("MSG:{stamp} Repeat at {repeat} set to value: '{value}'\n");
        let repeats = String::from_iter(step.split(' ').filter_map(|pair| pair.split_once('=')).map(set));
        repeats
            + &String::from_iter(
                ["queued", "submitted", "active", "complete"].map(|state| format!("LOG:{stamp}  {state}: /s/f/a\n")),
            )
    });
    load(String::from_iter(lines))
}

#[test]
fn a_repeat_of_instants_or_of_hours_inside_dates_gives_slots() {
    let expected = ["2026-01-01 12:00:00 1", "2026-01-01 18:00:00 1", "2026-01-02 00:00:00 1", "2026-01-02 06:00:00 1"];
    let instants = ["-", "/s:DT=20260101T180000", "/s:DT=20260102T000000", "/s:DT=20260102T060000"];
    assert_eq!(fields(&log_of_repeats(&instants), CYCLES), expected);
    let hours = ["/s:YMD=20260101 /s/f:HH=12", "/s/f:HH=18", "/s:YMD=20260102 /s/f:HH=0", "/s/f:HH=6"];
    assert_eq!(fields(&log_of_repeats(&hours), CYCLES), expected);
    // These are members of an ensemble, and no hours. Each completion is still a run of its own.
    let members = ["/s:YMD=20260101 /s/f:MEMBER=0", "/s/f:MEMBER=1", "/s/f:MEMBER=2", "/s/f:MEMBER=3"];
    assert_eq!(fields(&log_of_repeats(&members), CYCLES), ["2026-01-01 - 1"; 4]);
}

#[test]
fn of_an_hourly_tasks_messages_only_a_try_after_a_failure_is_a_retry() {
    let steps = (0..12).flat_map(|hour| {
        let attempt = |minute: i32, end: &str| {
            let second = 60 * (60 * hour + minute);
            format!("{second} submit, {} init, {} {end}", second + 5, second + 200)
        };
        match hour {
            3 => vec![attempt(17, "abort")],
            6 => vec![attempt(17, "abort"), attempt(30, "complete")],
            9 => vec![attempt(17, "complete"), attempt(40, "complete")],
            _ => vec![attempt(17, "complete")],
        }
    });
    let engine = load(day("/s/a", &Vec::from_iter(steps).join(", ")));
    let expected = (0..12).flat_map(|hour| {
        (1..=if hour == 6 || hour == 9 { 2 } else { 1 }).map(move |attempt| format!("{hour:02}:17:00 {attempt}"))
    });
    assert_eq!(fields(&engine, "cycle_time attempt"), Vec::from_iter(expected));
    assert_eq!(rows(&engine, Report::Situations).len(), 1);
    let detail = ask(&engine, DetailQuery { task: view("task=/s/a").task.unwrap(), run: None }).unwrap();
    assert!(detail.is_cycle_inferred);
}

#[test]
fn a_column_of_dates_gives_the_same_runs_under_any_name() {
    let row = |day, hour| {
        format!("Sync;2026-03-0{day};{hour}:00;{hour}:20;{}\n", if (day, hour) == (3, 18) { "failed" } else { "ok" })
    };
    let body = String::from_iter((2..=4).flat_map(|day| [6, 10, 14, 18].map(|hour| row(day, hour))));
    let roles = [
        (Role::Task, "Vorgang"),
        (Role::Cycle, "Datum"),
        (Role::Start, "Von"),
        (Role::End, "Bis"),
        (Role::Status, "Ergebnis"),
    ];
    let picked = options(|options| options.map = roles.map(|(role, name)| (role, name.to_owned())).into());
    let german = try_load(format!("Vorgang;Datum;Von;Bis;Ergebnis\n{body}"), &picked).unwrap();
    assert_eq!(rows(&german, Report::Tasks)[0]["runs"], 12);
    assert_eq!(rows(&german, Report::Runs), rows(&load(format!("task;date;start;end;status\n{body}")), Report::Runs));
}

#[test]
fn jobs_at_random_times_are_given_no_slots() {
    let mut rng = Rng::with_seed(3);
    let mut table = "task,start,duration\n".to_owned();
    for name in 0..1_000 {
        let mean_gap = Span::MINUTE.scaled(rng.f64() * 900.0 + 5.0);
        let mut start: Time = time("2026-03-01T00:00:00Z");
        for _ in 0..rng.usize(8..40) {
            start = start + mean_gap.scaled(-(1.0 - rng.f64()).ln());
            table += &format!("job{name},{start},60\n");
        }
    }
    assert!(rows(&load(table), Report::Runs).iter().all(|row| row["cycle_time"].is_null()));
}

#[test]
fn snapshots_and_links_keep_instants_and_verdicts() {
    for form in [Form::TableWithCycles, Form::PlainTable, Form::Messages] {
        let workflow = Workflow::new(360, UTC, form);
        let log = workflow.log(1, |run, _| match (run.task, run.cycle) {
            ("model", cycle) if cycle % 4 == 0 => run.run_time *= 2.0,
            ("fetch", 41) => run.submit_delay += 3_000.0,
            ("tidy", 41) => run.is_skipped = true,
            _ => {}
        });
        let engine = load(&log);
        for report in [Report::Runs, Report::Findings] {
            assert_eq!(rows(&load(snapshot(&engine)), report.clone()), rows(&engine, report), "{form:?}");
        }
        let joined = Engine::new([&snapshot(&engine)[..], log.as_bytes()].map(crate::support::source).into());
        assert_eq!(rows(&joined, Report::Runs), rows(&engine, Report::Runs), "{form:?}");

        // Cycle 41 is ten days and six hours after the first.
        for task in ["plot", "tidy"] {
            let keys = format!("view=timeline&cycle=2026-10-15T10:00Z&task=/fc/{task}&run=2026-10-15T10:00Z");
            let detail =
                |engine: &Engine| ask(engine, DetailQuery { task: view(&keys).task.unwrap(), run: view(&keys).run });
            let mut expected = detail(&engine).unwrap();
            // One cycle cannot show a lasting change.
            if let Some(Remark::RunTime { level, .. }) = expected.remarks.last_mut() {
                *level = Level::Unknown;
            }
            assert_eq!(detail(&follow(&link(&engine, packing(&keys, false, false))).0), Some(expected), "{form:?}");
        }
    }
}

#[test]
fn a_data_set_may_mix_periods() {
    let hourly = Workflow::new(60, UTC, Form::PlainTable)
        .log(1, |run, _| run.is_skipped = run.task == "tidy" && run.cycle == 99);
    let daily = sample_text("ecflow/messages.ndjson");
    let count = |engine: Engine| rows(&engine, Report::Findings).len();
    assert_eq!(count(load_all(&[&hourly, &daily])), count(load(&daily)) + 1);
}

#[test]
fn a_filter_may_begin_and_end_at_an_instant() {
    let engine = load(Workflow::new(360, UTC, Form::TableWithCycles).log(1, |_, _| {}));
    let mut filter = view("filter=/fc/tidy").filter;
    filter.set_cycles("2026-10-07T16:00Z".parse().ok(), "2026-10-08T10:00Z".parse().ok());
    let passing =
        Vec::from_iter(filtered_rows(&engine, Report::Runs, &filter).iter().map(|row| row["cycle_time"].clone()));
    assert_eq!(passing, ["2026-10-07T16:00:00Z", "2026-10-07T22:00:00Z", "2026-10-08T04:00:00Z"]);
}
