//! What Task says of tasks and families, on tables whose times are set by hand and on the recording.

use std::sync::Arc;

use runlens::analysis::family::MovementKind;
use runlens::analysis::history::History;
use runlens::analysis::stats::ClockRange;
use runlens::model::Span;
use runlens::present::{self, task::introduction, task::sentence};
use runlens::{Engine, Report, Zone};

use crate::packing::{follow, link, packing};
use crate::support::*;

const HEADER: &str = "task,cycle,start,duration,status\n";

fn minutes(count: i64) -> Span {
    Span::seconds(60 * count)
}

fn recording() -> Engine {
    load(sample_text("ecflow/messages.ndjson"))
}

#[track_caller]
fn shown(engine: &Engine, keys: &str) -> History {
    ask(engine, view(keys).history_query()).unwrap()
}

/// An attempt on a day of October 2026. It starts so many minutes after midnight, and runs for so many.
fn on_day(task: &str, day: i64, start: i64, length: i64, status: &str) -> String {
    let start = time("2026-10-01T00:00:00Z") + minutes(1_440 * (day - 1) + start);
    format!("{task},2026-10-{day:02},{start},{},{status}\n", 60 * length)
}

/// On each of 20 days, `fetch` runs for 10 minutes from 04:00, and then `model` for 40 and `post` for 10.
/// `edit` gets the day, and may change the start and the three lengths. A length of 0 leaves that run out.
fn chain(edit: impl Fn(i64, &mut i64, &mut [i64; 3])) -> String {
    let mut table = HEADER.to_owned();
    for day in 1..=20 {
        let (mut start, mut lengths) = (240, [10, 40, 10]);
        edit(day, &mut start, &mut lengths);
        for (task, length) in ["/s/f/fetch", "/s/f/model", "/s/g/post"].into_iter().zip(lengths) {
            table.extend((length > 0).then(|| on_day(task, day, start, length, "complete")));
            start += length;
        }
    }
    table
}

/// Each movement's kind and cycle, and its members with their parts in minutes.
fn movements(history: &History) -> Vec<(MovementKind, String)> {
    let movements = history.members.as_ref().unwrap().movements.iter();
    let brief = movements.map(|movement| {
        let parts = movement
            .movers
            .iter()
            .map(|mover| format!(" {} {}", mover.task.path, mover.by.map_or(0.0, |by| (by.secs_f64() / 60.0).round())));
        (movement.kind, format!("{}{}", movement.cycle, String::from_iter(parts)))
    });
    brief.collect()
}

#[test]
fn a_family_is_judged_as_a_task_is_and_names_who_moved_it() {
    let engine = load(chain(|day, start, lengths| match day {
        4 => *start += 30,
        9 => lengths[1] += 45,
        13 => lengths[0] += 20,
        17 => lengths[2] = 0,
        _ => {}
    }));
    let suite = shown(&engine, "task=/s");
    assert_eq!(
        introduction(&suite, true),
        "Its 3 tasks take 1 h from the first start to the last end. Late on 4 Oct, by 30 min. \
         Slow on 9 Oct, by 45 min. Ended late on 13 Oct, by 20 min. Incomplete on 17 Oct. \
         What moved it most was /s/f/model."
    );
    let expected = [
        (MovementKind::Incomplete, "2026-10-17 /s/g/post 0"),
        (MovementKind::EndedLate, "2026-10-13 /s/f/fetch 20"),
        (MovementKind::Slow, "2026-10-09 /s/f/model 45"),
        (MovementKind::Late, "2026-10-04 /s/f/fetch 30"),
    ];
    assert_eq!(movements(&suite), expected.map(|(kind, text)| (kind, text.to_owned())));
    assert_eq!((suite.stats.runs, suite.stats.completed_first_time), (20, 19));
    assert_eq!(suite.columns[8].task.path, "/s/f/model");
    assert_eq!(Vec::from_iter(suite.members.unwrap().children.into_iter().map(|key| key.path)), ["/s/f", "/s/g"]);
    assert_eq!(shown(&engine, "task=/s/f/").stats.median, Some(minutes(50)));
    assert_eq!(ask(&engine, view("task=/s/f/mod").history_query()), None);
}

#[test]
fn a_familys_shift_is_put_down_to_the_member_that_shifted() {
    let engine = load(chain(|day, _, lengths| lengths[1] += if day > 10 { 25 } else { 0 }));
    let suite = shown(&engine, "task=/s");
    assert_eq!(sentence(&suite), "Longer since 11 Oct: 1 h 25 min, where it took 1 h.");
    assert_eq!(movements(&suite), [(MovementKind::Shift, "2026-10-11 /s/f/model 25".to_owned())]);
}

#[test]
fn a_member_that_is_new_retired_or_rare_is_not_missed() {
    let new = chain(|day, _, lengths| lengths[2] *= i64::from(day > 5));
    let retired = chain(|day, _, lengths| lengths[2] *= i64::from(day < 13));
    let rare = chain(|_, _, _| {}) + &on_day("/s/by_hand", 8, 250, 1, "failed");
    for table in [new, retired, rare] {
        assert_eq!(shown(&load(table), "task=/s").stats.completed_first_time, 20);
    }
}

#[test]
fn a_log_that_begins_within_a_cycle_makes_no_family_late() {
    let engine = load(chain(|day, start, lengths| {
        if day == 1 {
            (*start, *lengths) = (290, [0, 0, 10]);
        }
    }));
    assert_eq!(sentence(&shown(&engine, "task=/s")), "Incomplete on 1 Oct.");
}

#[test]
fn tasks_at_a_depth_are_families_with_their_members_failures() {
    let engine = load(chain(|_, _, _| {}) + &on_day("/s/f/fetch", 2, 235, 1, "failed"));
    let brief = |depth| {
        let fields = ["task", "runs", "failed_attempts", "median_s", "usual_start", "usual_end"];
        let brief = |row: serde_json::Value| fields.map(|field| row[field].to_string()).join(" ").replace('"', "");
        Vec::from_iter(rows(&engine, Report::Families(depth)).into_iter().map(brief))
    };
    assert_eq!(brief(1), ["/s 20 1 3600.0 04:00:00 05:00:00"]);
    assert_eq!(brief(2), ["/s/f 20 1 3000.0 04:00:00 04:50:00", "/s/g 20 0 600.0 04:50:00 05:00:00"]);
    assert!(brief(0).is_empty() && brief(3).is_empty());
}

#[test]
fn a_process_is_a_family_and_its_link_can_have_neutral_names() {
    let trace = "task_id\thash\tname\tstatus\tstart\tcomplete
1\taa/1\tALIGN (a)\tCOMPLETED\t2026-10-01 10:00:00\t2026-10-01 10:20:00
2\taa/2\tALIGN (b)\tCOMPLETED\t2026-10-01 10:05:00\t2026-10-01 10:45:00
3\taa/3\tMERGE (all)\tCOMPLETED\t2026-10-01 10:45:00\t2026-10-01 10:50:00
";
    let engine = load(trace);
    assert_eq!(shown(&engine, "task=ALIGN (a)").group.unwrap().path, "ALIGN");
    assert_eq!(shown(&engine, "task=ALIGN").stats.median, Some(minutes(45)));
    let (opened, view) = follow(&link(&engine, packing("view=task&task=ALIGN", false, true)));
    let history = ask(&opened, view.history_query()).unwrap();
    assert_eq!((&*history.task.path, history.stats.median), ("group001", Some(minutes(45))));
}

#[test]
fn a_familys_link_holds_its_members_and_shows_the_same() {
    let engine = recording();
    for keys in ["view=task&task=/global_fc/12", "view=task&task=/global_fc/00&from=2026-10-24&to=2026-10-27"] {
        for neutral_names in [false, true] {
            let (opened, view) = follow(&link(&engine, packing(keys, false, neutral_names)));
            let (received, sent) = (ask(&opened, view.history_query()).unwrap(), shown(&engine, keys));
            assert_eq!((sentence(&received), received.stats), (sentence(&sent), sent.stats));
            assert_eq!(received.task.path.contains("global_fc"), !neutral_names);
            assert_eq!(opened.summary().tasks, sent.members.unwrap().tasks);
        }
    }
}

#[test]
fn task_names_the_recordings_incidents_whatever_the_dates() {
    let engine = recording();
    let said = |keys: &str| sentence(&shown(&engine, &format!("task=/global_fc/{keys}")));
    assert!(said("12/analysis/var4d&from=2026-10-19&to=2026-10-23").starts_with("Slow on 20 Oct, by 5"));
    assert!(said("00/archive/tape").contains("Longer since 28 Oct"));
    assert_eq!(said("00/archive/tape&from=2027-01-01"), "It has no run within these dates.");
    assert!(said("00").contains("Late on 25 Oct, by 1 h 14 min."));
    // The recording ends while the forecast of 8 November runs, long before this task is due.
    assert!(!said("12/products/disseminate").contains("Did not run"));
    assert!(!said("12").contains("8 Nov"));
}

#[test]
fn every_finding_leads_to_a_history_that_has_something_to_say() {
    let engine = recording();
    for finding in rows(&engine, Report::Findings) {
        let history = shown(&engine, &format!("task={}", finding["task"].as_str().unwrap()));
        assert_ne!(sentence(&history), "No run stands out.", "{finding}");
    }
}

#[test]
fn time_lost_counts_failures_and_slow_runs_but_no_shift() {
    let table = chain(|day, _, lengths| {
        lengths[1] += if day == 9 { 45 } else { 0 };
        lengths[2] += if day > 14 { 30 } else { 0 };
    });
    let engine = load(table + &on_day("/s/f/model", 3, 200, 7, "failed"));
    assert_eq!(shown(&engine, "task=/s/f/model").lost, minutes(45 + 7));
    assert_eq!(shown(&engine, "task=/s/g/post").lost, Span::ZERO);
}

#[test]
fn the_earliest_of_many_tries_are_drawn_as_one() {
    let failures = (0..19).map(|nth| on_day("/s/t", 1, 60 + 5 * nth, 2, "failed"));
    let engine = load(format!("{HEADER}{}{}", String::from_iter(failures), on_day("/s/t", 1, 200, 10, "complete")));
    let history = shown(&engine, "task=/s/t");
    let attempts = &history.columns[0].attempts;
    // Nine of the twenty are drawn as one, and the ninth runs from minute 100 to 102.
    assert_eq!((attempts.len(), attempts[0].count), (12, 9));
    assert_eq!(attempts[0].clock, ClockRange { start: minutes(60), end: minutes(102) });
    assert_eq!(attempts.iter().map(|shown| shown.ran).sum::<Span>(), minutes(19 * 2 + 10));
    let scope = view("").scope();
    assert_eq!(present::task::runs_table(&history, &scope).rows[0].cells[2].as_shown(Zone::UTC), "01:00:00");
    assert!(present::task::duration_figure(&Arc::new(history), &scope).caption.notes[0].contains("drawn as one"));
}

/// A task with a cycle every `period` minutes. `run` gives each one's start and length in minutes, if it ran.
fn with_instants(first: &str, period: i64, count: i64, run: impl Fn(i64) -> Option<(i64, i64)>) -> Engine {
    let row = |nth: i64| {
        let cycle = time(first) + minutes(period * nth);
        run(nth).map(|(start, length)| format!("/s/t,{cycle},{},{},complete\n", cycle + minutes(start), 60 * length))
    };
    load(HEADER.to_owned() + &String::from_iter((0..count).filter_map(row)))
}

#[test]
fn an_hourly_task_counts_cycles_and_names_what_its_charts_no_longer_show() {
    let engine = with_instants("2026-10-01T05:00:00Z", 60, 600, |nth| match nth {
        10 => Some((45, 5)),
        50 | 70 => None,
        _ => Some((10, 5)),
    });
    let history = shown(&engine, "task=/s/t");
    assert_eq!(
        introduction(&history, true),
        "It has a cycle every 1 h. Late on 1 Oct 15:00 UTC, by 35 min. Did not run on 2 cycles. \
         The charts show the latest 400 of 600, from 9 Oct 13:00 UTC on, and the figures count all. \
         To see earlier dates, set an earlier last date in the filter."
    );
    let start = &present::task::tiles(&history, Zone::UTC)[0];
    assert_eq!(format!("{} {}", start.value, start.note), "10 min after the cycle");
    let table = present::task::all_tasks_table(&ask(&engine, view("").tasks_query()), None, true, &view("").scope());
    assert_eq!(table.rows[0].cells[6].as_shown(Zone::UTC), "15 min after the cycle");
    assert_eq!(rows(&engine, Report::Families(1))[0]["usual_end"], "00:15:00");
}

#[test]
fn each_hour_of_the_day_has_its_own_bands_and_dates_their_year() {
    let engine = with_instants("2026-12-27T00:00:00Z", 360, 40, |nth| match nth {
        22 => Some((180, 120)),
        _ => Some((180, if nth % 4 == 0 { 90 } else { 30 })),
    });
    let history = shown(&engine, "task=/s/t");
    for (column, length) in history.columns.iter().zip([90, 30]) {
        assert_eq!(column.usual, Some(ClockRange { start: minutes(180), end: minutes(180 + length) }));
        assert_eq!(column.percentiles, Some((minutes(length), minutes(length))));
    }
    assert_eq!(sentence(&history), "Slow on 1 Jan 2027 12:00 UTC, by 1 h 30 min.");
}

#[test]
fn a_late_start_is_put_down_to_the_member_that_usually_starts_first() {
    let day = |day| {
        let first = on_day("/s/first", day, if day == 9 { 300 } else { 240 }, 10, "complete");
        first + &on_day("/s/second", day, 260, 60, "complete")
    };
    let suite = shown(&load(HEADER.to_owned() + &String::from_iter((1..=20).map(day))), "task=/s");
    assert_eq!(sentence(&suite), "Late on 9 Oct, by 20 min.");
    assert_eq!(movements(&suite), [(MovementKind::Late, "2026-10-09 /s/first 60".to_owned())]);
}
