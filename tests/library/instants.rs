//! Timeline and Compare where a cycle is an instant, and for tasks that are not due on every cycle.

use runlens::analysis::frame::Frame;
use runlens::analysis::timeline::{Rows, RowsQuery};
use runlens::model::{Cycle, Span};
use runlens::{Engine, Report, present};

use crate::support::*;

/// Two tasks every six hours from 1 to 20 March 2025. On the 11th 06Z is 70 minutes late, and on the 9th 12Z is missing.
fn six_hourly() -> String {
    let mut table = "task,cycle,start,duration\n".to_owned();
    for nth in 0..80 {
        let cycle = time("2025-03-01T00:00:00Z") + Span::seconds(nth * 6 * 3_600);
        let delay = match Cycle::at(cycle).to_string().as_str() {
            "2025-03-09T12:00Z" => continue,
            "2025-03-11T06:00Z" => 70 * 60,
            _ => 0,
        };
        for (task, offset) in [("get", 3_600), ("model", 3_910)] {
            table += &format!("/six/{task},{cycle},{},300\n", cycle + Span::seconds(offset + delay));
        }
    }
    table
}

fn with_the_recording() -> Engine {
    load_all(&[&six_hourly(), &sample_text("ecflow/messages.ndjson")])
}

fn frame(engine: &Engine, keys: &str) -> Frame {
    ask(engine, view(keys).scope()).unwrap()
}

fn timeline_rows(engine: &Engine, keys: &str) -> Rows {
    ask(engine, RowsQuery { row_count: 500, width: 800, ..view(keys).rows_query() })
}

fn timeline_says(engine: &Engine, keys: &str) -> String {
    present::timeline::sentence(&frame(engine, keys))
}

fn compare_says(engine: &Engine, keys: &str) -> String {
    present::compare::sentence(&ask(engine, view(keys).compare_query()).unwrap())
}

#[test]
fn a_date_shows_all_of_its_instants_and_an_instant_only_itself() {
    for engine in [load(six_hourly()), with_the_recording()] {
        assert_eq!(timeline_says(&engine, "cycle=2025-03-11"), "2 tasks made 8 attempts, all complete.");
        assert_eq!(timeline_says(&engine, "cycle=2025-03-11T06:00Z"), "2 tasks made 2 attempts, all complete.");
        assert_eq!(timeline_says(&engine, "cycle=2025-03-09T12:00Z"), "2 tasks did not run.");
        assert!(timeline_says(&engine, "cycle=2025-03-09").ends_with("all complete. 2 runs were missed."));
        let rows = timeline_rows(&engine, "cycle=2025-03-09").rows;
        let bars_and_slots = Vec::from_iter(rows.iter().map(|row| (row.bars.len(), row.usual_slots.len())));
        assert_eq!(bars_and_slots, [(0, 0), (3, 4), (3, 4)]);
    }
}

#[test]
fn a_step_goes_from_date_to_date_or_from_instant_to_instant() {
    let engine = with_the_recording();
    let stepped = |from: &str, steps| {
        let frame = frame(&engine, &format!("cycle={from}"));
        frame.step(frame.cycle, steps).map(|cycle| cycle.to_string())
    };
    assert_eq!(stepped("2025-03-20", 1).unwrap(), "2026-10-12");
    assert_eq!(stepped("2025-03-09T06:00Z", 1).unwrap(), "2025-03-09T12:00Z");
    assert_eq!(stepped("2025-03-10T18:00Z", 1).unwrap(), "2025-03-11T00:00Z");
    assert_eq!(stepped("2025-03-10T00:00Z", -1).unwrap(), "2025-03-09T18:00Z");
    assert_eq!(stepped("2025-03-20T18:00Z", 1), None);
    assert_eq!(frame(&engine, "cycle=2026-10-13T06:00Z").cycle.unwrap().to_string(), "2026-10-13");
}

#[test]
fn a_frame_lists_the_instants_of_one_date_however_many_there_are() {
    let row = |minute: i64| {
        let cycle = time("2025-03-01T00:00:00Z") + Span::seconds(60 * minute);
        format!("/s/t,{cycle},{cycle},20\n")
    };
    let engine = load(format!("task,cycle,start,duration\n{}", String::from_iter((0..10 * 1_440).map(row))));
    let frame = frame(&engine, "cycle=2025-03-04T10:17Z");
    assert_eq!((frame.days.len(), frame.instants.len(), frame.attempts()), (10, 1_440, 1));
}

#[test]
fn compare_agrees_with_the_findings_on_an_instant_and_on_its_date() {
    let engine = with_the_recording();
    for period in ["2025-03-11T06:00Z", "2025-03-11", "2025-03-10T18:00Z..2025-03-12"] {
        let compared = ask(&engine, view(&format!("period={period}")).compare_query()).unwrap();
        assert!(present::compare::sentence(&compared).ends_with("of 2 tasks in both, 2 started late."), "{period}");
        assert_eq!(compared.rows[0].judged.unwrap().late.unwrap().by, Span::seconds(70 * 60));
    }
    for keys in ["period=2025-03-11T06:00Z", "period=2025-03-11T06:00Z&against=2025-03-10T00:00Z"] {
        assert_eq!(rows(&engine, Report::Compare(view(keys).compare))[0]["start_change_s"], 4_200.0);
    }
    assert!(compare_says(&engine, "period=2025-03-11T12:00Z").ends_with("none was late or slow."));
    assert!(compare_says(&engine, "period=2025-03-09T12:00Z").ends_with("2 tasks did not run."));

    let findings = rows(&engine, Report::Findings);
    for (task, cycle, field) in [
        ("/global_fc/00/obs/fetch", "2026-10-25", "start_change_s"),
        ("/global_fc/12/analysis/var4d", "2026-10-20", "run_change_s"),
    ] {
        let finding = findings.iter().find(|row| row["task"] == task && row["cycle"] == cycle).unwrap();
        let changes = rows(&engine, Report::Compare(view(&format!("period={cycle}")).compare));
        let change = changes.iter().find(|row| row["task"] == task).unwrap();
        assert!((change[field].as_f64().unwrap() - finding["effect_s"].as_f64().unwrap()).abs() < 0.01, "{task}");
    }
}

#[test]
fn a_task_that_is_still_to_come_is_not_said_to_have_not_run() {
    let engine = with_the_recording();
    for sentence in [timeline_says(&engine, ""), compare_says(&engine, ""), compare_says(&engine, "against=2026-11-07")]
    {
        assert!(sentence.contains("still to come") && !sentence.contains("did not run."), "{sentence}");
    }
    assert!(rows(&engine, Report::Compare(view("").compare)).iter().all(|row| row["presence"] == "both"));
}

#[test]
fn a_weekly_task_is_missed_only_on_its_own_day() {
    let row = |task: &str, day: u32| format!("/s/{task},2026-10-{day:02},2026-10-{day:02}T04:00:00Z,600\n");
    let runs = (1..=31).map(|day| row("daily", day)).chain([1, 8, 15, 29].map(|day| row("weekly", day)));
    let engine = load(format!("task,cycle,start,duration\n{}", String::from_iter(runs)));
    for (day, is_missed) in [("2026-10-21", false), ("2026-10-22", true)] {
        let keys = format!("cycle={day}");
        assert_eq!(timeline_says(&engine, &keys).contains("did not run"), is_missed);
        assert_eq!(timeline_rows(&engine, &keys).total, 2 + usize::from(is_missed));
        assert_eq!(compare_says(&engine, &keys).contains("did not run"), is_missed);
        assert_eq!(compare_says(&engine, &format!("{keys}&against=2026-10-15")).contains("did not run"), is_missed);
    }
}

#[test]
fn the_receiver_of_a_link_sees_the_same_rows_and_changes() {
    let jobs = "JobID|JobName|User|State|Start|End
1|a|ann|COMPLETED|2026-10-01T01:00:00|2026-10-01T02:00:00
2|b|ann|COMPLETED|2026-10-01T02:00:00|2026-10-01T03:00:00
3|c|bob|COMPLETED|2026-10-02T01:00:00|2026-10-02T02:00:00
4|a|ann|COMPLETED|2026-10-02T03:00:00|2026-10-02T04:00:00
";
    let received = |engine: &Engine, keys: &str| {
        let mut options = runlens::PackOptions::default();
        options.view = keys.to_owned();
        load(runlens::pack::link::bytes_in(&ask(engine, options).unwrap().fragment.unwrap()).unwrap().unwrap())
    };
    let (jobs, cycles) = (load(jobs), with_the_recording());
    for (engine, cycle) in
        [(&jobs, "2026-10-02"), (&cycles, "2025-03-09"), (&cycles, "2025-03-09T12:00Z"), (&cycles, "2025-03-11T06:00Z")]
    {
        let keys = format!("view=timeline&cycle={cycle}&families=shut");
        let opened = received(engine, &keys);
        assert_eq!(timeline_rows(&opened, &keys), timeline_rows(engine, &keys), "{keys}");
        assert_eq!(timeline_says(&opened, &keys), timeline_says(engine, &keys));
        let keys = format!("view=compare&period={cycle}");
        assert_eq!(compare_says(&received(engine, &keys), &keys), compare_says(engine, &keys));
    }
}
