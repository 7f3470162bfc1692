//! The data as of a moment, and the forecast of its open cycles.

use runlens::model::{Span, Time};
use runlens::{Engine, Report};
use serde_json::Value;

use crate::support::{load, load_all, rows, sample_text, time};

/// A task, and its start and end in minutes from its cycle.
pub type Timing<'a> = (&'a str, i64, i64);

pub const CHAIN: [Timing; 3] = [("/s/a", 60, 70), ("/s/b", 70, 100), ("/s/c", 100, 105)];
pub const CHAIN_DEFINITION: &str =
    "suite s\ntask a\ntask b\ntrigger a == complete\ntask c\ntrigger b == complete\nendsuite\n";

/// So many hours and minutes after the first cycle, which is on Monday 2 March.
pub fn after(hours: i64, minutes: i64) -> Time {
    time("2026-03-02T00:00:00Z") + Span::seconds(60 * (60 * hours + minutes))
}

pub fn row(hours: i64, (task, start, end): Timing, status: &str) -> String {
    format!("{task},{},{},{},{status}\n", after(hours, 0), after(hours, start), after(hours, end))
}

/// A table with the same runs on each cycle. The cycles are given as hours after the first.
pub fn table(cycles: impl IntoIterator<Item = i64>, timings: &[Timing]) -> String {
    let rows = cycles.into_iter().flat_map(|hours| timings.iter().map(move |&timing| row(hours, timing, "complete")));
    format!("task,cycle,start,end,status\n{}", String::from_iter(rows))
}

pub fn days(count: i64) -> impl Iterator<Item = i64> + Clone {
    (0..count).map(|day| 24 * day)
}

/// The recording with its definition, and both of its logs without.
pub fn recordings() -> [Engine; 3] {
    let [log, messages, definition] =
        ["server.ecf.log", "messages.ndjson", "suite.def"].map(|name| sample_text(&format!("ecflow/{name}")));
    [load_all(&[&log, &definition]), load(&log), load(&messages)]
}

/// Each row as its task, state, the clock of its expected end, and what holds it up.
fn status(engine: &Engine, now: Time) -> Vec<String> {
    let brief = |row: &Value| {
        let text = |field: &str| row[field].as_str().unwrap_or("-");
        format!(
            "{} {} {} {}",
            text("task"),
            text("state"),
            text("expected_end").get(11..16).unwrap_or("-"),
            text("held_up_by")
        )
    };
    rows(&engine.cut_at(now), Report::Status).iter().map(brief).collect()
}

fn time_in(row: &Value, field: &str) -> Time {
    time(row[field].as_str().unwrap())
}

#[test]
fn the_late_morning_of_the_recording_is_foreseen() {
    let truth = sample_text("ecflow/truth.csv");
    let products =
        truth.lines().filter(|line| line.starts_with("/global_fc/00/products/") && line.contains(",2026-10-25,"));
    let products = Vec::from_iter(products.map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(products.len(), 4);
    for engine in recordings() {
        let rows = rows(&engine.cut_at(time("2026-10-25T05:55:00Z")), Report::Status);
        let row_of = |task: &str| rows.iter().find(|row| row["task"] == task).unwrap();
        assert_eq!(row_of("/global_fc/00/model/forecast")["state"], "running");
        for fields in &products {
            let (row, ended) = (row_of(fields[0]), time(fields[5]));
            assert!((time_in(row, "expected_end") - ended).abs() < Span::seconds(600), "{row}");
            assert_eq!(
                (&row["state"], &row["held_up_by"]),
                (&"waiting".into(), &"/global_fc/00/model/forecast".into())
            );
        }
        // The evening's run waits for the clock, so the morning's delay does not reach it.
        let evening = time_in(row_of("/global_fc/12/obs/fetch"), "expected_start");
        assert!((evening - time("2026-10-25T21:20:00Z")).abs() < Span::MINUTE);
    }
}

#[test]
fn a_cut_gives_what_the_log_gave_at_that_moment() {
    let messages = sample_text("ecflow/messages.ndjson");
    let whole = load(&messages);
    let timed = |line| (time_in(&serde_json::from_str(line).unwrap(), "time"), line);
    let lines = Vec::from_iter(messages.lines().map(timed));
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..12 {
        let now = lines[random.usize(lines.len() / 4..lines.len())].0 + Span::seconds(random.i64(0..90));
        let so_far = Vec::from_iter(lines.iter().filter(|&&(time, _)| time <= now).map(|&(_, line)| line));
        let (then, cut) = (load(so_far.join("\n")).cut_at(now), whole.cut_at(now));
        for report in [Report::Status, Report::Situations, Report::Tasks, Report::Findings] {
            assert_eq!(rows(&cut, report.clone()), rows(&then, report), "{now}");
        }
        for row in rows(&cut, Report::Status) {
            let ends = ["earliest_end", "expected_end", "latest_end"].map(|field| time_in(&row, field));
            assert!(now <= ends[0] && ends.is_sorted() && time_in(&row, "expected_start") <= ends[1], "{now} {row}");
        }
    }
}

#[test]
fn an_attempt_reopens_without_what_its_end_told() {
    let job = "JobID|JobName|Submit|Start|End|State|ExitCode\n1|a|@00:00|@10:00|@30:00|TIMEOUT|0:15\n";
    let engine = load(job.replace('@', "2026-03-02T00:"));
    let at = |minutes| crate::support::fields(&engine.cut_at(after(0, minutes)), "started ended outcome state");
    assert!(at(-1).is_empty());
    assert_eq!([at(5), at(20)].concat(), ["- - submitted -", "00:10:00 - running -"]);
    assert_eq!(at(30), ["00:10:00 00:30:00 failed TIMEOUT"]);
}

#[test]
fn a_delay_is_carried_through_on_cycles_of_any_length() {
    for (hours, cycles) in [(24, 10), (6, 40), (168, 10)] {
        let last = hours * cycles;
        let log = table((0..cycles).map(|nth| hours * nth), &CHAIN) + &row(last, ("/s/a", 105, 115), "complete");
        for engine in [load(&log), load_all(&[&log, CHAIN_DEFINITION])] {
            let expected = ["/s/a running 01:55 -", "/s/b waiting 02:25 /s/a", "/s/c waiting 02:30 /s/a"];
            assert_eq!(status(&engine, after(last, 106)), expected, "{hours}");
            let expected = ["/s/a overdue 01:40 -", "/s/b blocked 02:10 /s/a", "/s/c blocked 02:15 /s/a"];
            assert_eq!(status(&engine, after(last, 90)), expected, "{hours}");
            assert_eq!(status(&engine, after(last, 30)), [""; 0]);
        }
    }
}

#[test]
fn behind_a_failure_the_forecast_is_for_a_retry_now() {
    let log = table(days(10), &CHAIN) + &row(240, CHAIN[0], "complete") + &row(240, ("/s/b", 70, 75), "failed");
    assert_eq!(status(&load(&log), after(240, 180)), ["/s/b failed 03:30 -", "/s/c blocked 03:35 /s/b"]);

    // Once the task has run on the next cycle, the failed one is history.
    let log = log + &row(264, CHAIN[0], "complete") + &row(264, CHAIN[1], "complete");
    assert_eq!(status(&load(&log), after(264, 80)), ["/s/b running 01:40 -", "/s/c waiting 01:45 /s/b"]);
}

#[test]
fn a_task_that_also_waits_for_the_clock_keeps_its_time_until_its_input_is_later() {
    let log = table(days(10), &[CHAIN[0], ("/s/b", 180, 190)]);
    for (start, expected) in [(120, "/s/b waiting 03:10 -"), (200, "/s/b waiting 03:40 /s/a")] {
        let log = log.clone() + &row(240, ("/s/a", start, start + 10), "complete");
        assert_eq!(status(&load_all(&[&log, CHAIN_DEFINITION]), after(240, start + 1))[1], expected);
    }
}

#[test]
fn a_running_task_that_is_past_its_median_gets_the_rest_of_its_longer_runs() {
    let runs = days(9)
        .zip([10, 40, 10, 10, 50, 10, 60, 10, 70])
        .map(|(day, length)| row(day, ("/s/a", 60, 60 + length), "complete"));
    let engine = load(table([], &[]) + &String::from_iter(runs));
    // After 20 minutes it can only be like the runs of 40, 50 and 60.
    assert_eq!(status(&engine, after(192, 80)), ["/s/a running 01:50 -"]);
}

#[test]
fn a_meter_tells_of_a_slow_run_long_before_its_usual_end() {
    let mut log = String::new();
    for (hours, step) in days(11).zip([10, 11, 9, 10, 12, 10, 8, 10, 11, 10, 20]) {
        let cycle = after(hours, 0).to_string()[..10].replace('-', "");
        let mut add = |task: &str, minutes: i64, command: &str, args: &[&str]| {
            log += &format!(
                "{}\n",
                crate::support::message(task, &cycle, &after(hours, minutes).to_string(), command, "", args)
            );
        };
        add("/s/a", 60, "init", &[]);
        (1..4).for_each(|nth| add("/s/a", 60 + nth * step, "meter", &["step", &nth.to_string()]));
        add("/s/a", 60 + 4 * step, "complete", &[]);
        add("/s/b", 60 + 2 * step, "init", &[]);
        add("/s/b", 65 + 2 * step, "complete", &[]);
    }
    let definition = "suite s\ntask a\ntask b\ntrigger a:step ge 2 or a == complete\nendsuite\n";
    for engine in [load(&log), load_all(&[&log, definition])] {
        assert_eq!(status(&engine, after(240, 81)), ["/s/a running 02:20 -", "/s/b waiting 01:45 /s/a"]);
    }
}

#[test]
fn a_task_that_follows_a_meter_which_the_log_lacks_moves_with_its_sender() {
    // One task always starts halfway through the model's hour, and the other at times of its own.
    let mut log = table([], &[]);
    let starts =
        [(60, 100), (70, 92), (62, 108), (75, 95), (66, 110), (78, 91), (64, 104), (72, 97), (68, 106), (61, 93)];
    for (hours, (model, other)) in days(10).zip(starts) {
        let timings =
            [("/s/model", model, model + 60), ("/s/post", model + 30, model + 31), ("/s/other", other, other + 1)];
        log.extend(timings.map(|timing| row(hours, timing, "complete")));
    }
    let rows = status(&load(log + &row(240, ("/s/model", 85, 145), "complete")), after(240, 86));
    assert_eq!(rows[2], "/s/post waiting 01:56 /s/model");
    assert!(rows[1].starts_with("/s/other waiting 01:") && rows[1].ends_with(" -"), "{rows:?}");
}

#[test]
fn with_too_little_history_there_is_a_state_and_no_time() {
    let engine = load_all(&[&table(days(5), &CHAIN), CHAIN_DEFINITION]);
    assert_eq!(status(&engine, after(96, 80)), ["/s/b running - -", "/s/c waiting - /s/b"]);
}

#[test]
fn cycles_that_were_caught_up_on_give_no_time_for_the_next() {
    let rows = rows(&load(sample_text("cylc/six-hourly.csv")), Report::Status);
    let open = Vec::from_iter(rows.iter().map(|row| (row["task"].as_str().unwrap(), row["state"].as_str().unwrap())));
    assert_eq!(open, [("post", "running")]);
}

#[test]
fn the_last_of_a_family_is_awaited_although_inference_finds_none_of_it() {
    // On each day another member ends last, so that none explains two submits.
    let mut log = table([], &[]);
    let names = Vec::from_iter((0..12).map(|nth| format!("/s/members/m{nth}")));
    for (nth, hours) in (0..).zip(days(11)) {
        let (start, end) = if nth == 10 { (200, 230) } else { (60, 80 + 3 * (nth % 5)) };
        for (member, name) in (0..).zip(&names) {
            log += &row(hours, (name, start, if member == nth { end } else { start + 15 }), "complete");
        }
        log += &row(hours, ("/s/merge", end, end + 5), "complete");
    }
    let rows = rows(&load(log).cut_at(after(240, 201)), Report::Status);
    let merge = rows.iter().find(|row| row["task"] == "/s/merge").unwrap();
    // The last member has taken from 20 to 32 minutes, and the merge takes 5.
    assert!((after(240, 225)..=after(240, 237)).contains(&time_in(merge, "expected_end")), "{merge}");
    assert_eq!(merge["state"], "waiting");
}

#[test]
fn a_long_chain_and_a_circle_of_triggers_are_played_through() {
    const LENGTH: i64 = 1_200;
    let names = Vec::from_iter((0..LENGTH).map(|nth| format!("/s/t{nth}")));
    let timings = Vec::from_iter((0..).zip(&names).map(|(nth, name)| (name.as_str(), nth, nth + 1)));
    let tasks = (0..LENGTH).map(|nth| format!("task t{nth}\ntrigger t{} == complete\n", (nth + LENGTH - 1) % LENGTH));
    let log = table(days(6), &timings) + &row(144, ("/s/t0", 30, 31), "complete");
    let engine = load_all(&[&log, &format!("suite s\n{}endsuite\n", String::from_iter(tasks))]);
    assert!(status(&engine, after(144, 30)).contains(&"/s/t1199 waiting 20:30 /s/t0".to_owned()));
}
