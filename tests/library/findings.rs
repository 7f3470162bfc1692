//! Planted incidents are each found once, at their root, and what is no incident is not.

use std::collections::BTreeSet;
use std::process::Command;

use fastrand::Rng;
use runlens::{Engine, Report};

use crate::month::{End, HOUR, MINUTE, Run, SUITE, Task, day, month, normal, table};
use crate::support::{filtered_rows, load, load_all, options, rows, sample_text, try_load, view};

/// Each finding as "kind task cycle".
fn found(engine: &Engine) -> BTreeSet<String> {
    let brief = |row: &serde_json::Value| {
        Vec::from_iter(["kind", "task", "cycle"].iter().filter_map(|key| row[key].as_str())).join(" ")
    };
    rows(engine, Report::Findings).iter().map(brief).collect()
}

fn texts(engine: &Engine) -> String {
    rows(engine, Report::Findings).iter().map(|row| row["text"].as_str().unwrap()).collect()
}

/// A finding about a task of the month, as [`found`] gives it.
fn finding(kind: &str, task: &str, first_day: usize) -> String {
    format!("{kind} /fc/{task} {}", day(first_day))
}

/// Asserts that just these are found, on each of several seeds.
#[track_caller]
fn assert_finds(expected: &[String], plant: impl Fn(&mut Run)) {
    for seed in 0..12 {
        assert_eq!(found(&month(seed, |run, _| plant(run))), expected.iter().cloned().collect(), "seed {seed}");
    }
}

fn month_with(plant: impl Fn(&mut Run)) -> Engine {
    month(1, |run, _| plant(run))
}

fn log_with(tasks: &[Task], days: usize, plant: impl Fn(&mut Run)) -> String {
    table(tasks, days, 1, |run, _| plant(run))
}

fn delay(seconds: f64, is_hit: impl Fn(&Run) -> bool) -> impl Fn(&mut Run) {
    move |run| run.submit_delay += if is_hit(run) { seconds } else { 0.0 }
}

fn scale_run_time(factor: f64, is_hit: impl Fn(&Run) -> bool) -> impl Fn(&mut Run) {
    move |run| run.run_time *= if is_hit(run) { factor } else { 1.0 }
}

fn skip(is_hit: impl Fn(&Run) -> bool) -> impl Fn(&mut Run) {
    move |run| run.end = if is_hit(run) { End::IsSkipped } else { End::Completes }
}

fn give_up_after(failures: usize, run: &mut Run) {
    run.failures = failures;
    run.end = End::GivesUp;
}

#[test]
fn a_late_input_is_one_finding_however_it_fans_out_and_in() {
    let plant = delay(72.0 * MINUTE, |run| run.is("fetch", 17));
    assert_finds(&[finding("late", "fetch", 17)], &plant);
    assert_eq!(texts(&month_with(plant)), "Started 1 h 12 min late on 22 Oct. It held up 6 tasks.");
}

#[test]
fn an_input_that_is_mostly_early_is_still_the_root_on_the_day_that_it_is_slow() {
    assert_finds(&[finding("slow", "mask", 9)], scale_run_time(12.0, |run| run.is("mask", 9)));
}

#[test]
fn two_hundred_tasks_behind_one_unseen_input_are_one_finding() {
    let tasks = Vec::from_iter((0..200).map(|number| Task::on_the_clock(format!("t{number}").leak(), 4.0, 5.0)));
    let engine = load(log_with(&tasks, 14, delay(50.0 * MINUTE, |run| run.day == 8)));
    assert_eq!(texts(&engine), "Started 50 min late on 13 Oct. It held up 199 tasks.");
}

#[test]
fn two_incidents_on_one_day_stay_two() {
    let expected = [finding("late", "fetch", 12), finding("slow", "merge", 12), finding("late", "backup", 12)];
    assert_finds(&expected, |run| match (run.task, run.day) {
        ("fetch" | "backup", 12) => run.submit_delay += 50.0 * MINUTE,
        ("merge", 12) => run.run_time *= 4.0,
        _ => {}
    });
}

#[test]
fn a_shift_is_not_also_slow_days_nor_late_ones_behind_it() {
    let longer = scale_run_time(3.0, |run| run.task == "merge" && run.day >= 16);
    assert_finds(&[finding("shift", "merge", 16)], &longer);
    assert_finds(&[finding("shift", "backup", 7)], scale_run_time(0.5, |run| run.task == "backup" && run.day >= 7));

    let effect = rows(&month_with(longer), Report::Findings)[0]["effect_s"].as_f64().unwrap();
    let twelve_runs_each_half_an_hour_longer = 12.0 * 30.0 * MINUTE;
    assert!((effect / twelve_runs_each_half_an_hour_longer - 1.0).abs() < 0.1);
}

#[test]
fn a_flaky_task_is_not_also_failed_nor_late_ones_behind_it() {
    assert_finds(&["flaky /fc/backup".to_owned()], |run| match (run.task, run.day) {
        ("backup", 20) => give_up_after(3, run),
        ("backup", day) if day % 3 == 0 => run.failures = 1 + day % 2,
        _ => {}
    });
}

#[test]
fn what_waits_for_a_failed_stuck_or_missing_task_is_its_effect() {
    for (kind, failures, end) in [("failed", 1, End::GivesUp), ("stuck", 0, End::Hangs), ("missing", 0, End::IsSkipped)]
    {
        for day in [15, 27] {
            let plant = |run: &mut Run| {
                if run.is("merge", day) {
                    run.failures = failures;
                    run.end = end;
                }
            };
            assert_finds(&[finding(kind, "merge", day)], plant);
            assert!(texts(&month_with(plant)).ends_with("2 tasks after it did not run."));
        }
    }
}

#[test]
fn a_day_on_which_nothing_ran_and_a_week_of_failures_are_one_finding_each() {
    let holiday = month_with(skip(|run| run.day == 10));
    assert_eq!(found(&holiday).len(), 1, "{}", texts(&holiday));
    assert!(texts(&holiday).starts_with("Did not run on 15 Oct. Nor did"), "{}", texts(&holiday));

    let broken_week = |run: &mut Run| {
        if run.task == "send" && (14..21).contains(&run.day) {
            give_up_after(2, run);
        }
    };
    assert_finds(&[finding("failed", "send", 14)], broken_week);
    assert_eq!(texts(&month_with(broken_week)), "Failed 14 times on 7 cycles from 19 Oct, and never completed.");
}

#[test]
fn weekends_weekly_tasks_and_short_tasks_are_no_incidents() {
    const SATURDAY: usize = 5;
    const SUNDAY: usize = 6;
    assert_finds(&[], |run| match (run.task, run.day % 7) {
        ("fetch", SATURDAY | SUNDAY) => run.submit_delay += 90.0 * MINUTE,
        ("plot", SUNDAY) => run.run_time *= 5.0,
        ("send", SATURDAY | SUNDAY) | ("backup", 1..) => run.end = End::IsSkipped,
        ("tidy", _) if run.day == 13 => run.run_time *= 20.0,
        _ => {}
    });
}

#[test]
fn a_clock_change_is_no_incident_once_three_cycles_or_the_user_show_the_clock() {
    // Europe's clocks go back on day 20, so a suite on local time starts an hour later in UTC.
    let plant = delay(HOUR, |run| run.day >= 20 && ["fetch", "mask", "backup", "tidy"].contains(&run.task));
    let on_berlins_clock = options(|options| options.schedule_zone = "Europe/Berlin".parse().ok());
    for days in [21, 22, 23, 28] {
        let log = log_with(&SUITE, days, &plant);
        assert_eq!(found(&load(&log)).is_empty(), days >= 23, "{days}");
        assert_eq!(found(&try_load(&log, &on_berlins_clock).unwrap()), BTreeSet::new());
    }
}

#[test]
fn another_continents_change_of_clocks_excuses_no_delay() {
    // Day 21 is 26 October, the day after Europe's clocks go back.
    let log = log_with(&SUITE, 22, delay(HOUR, |run| run.is("fetch", 21)));
    assert_eq!(found(&load(log)), BTreeSet::from([finding("late", "fetch", 21)]));
}

#[test]
fn little_history_and_the_edges_of_an_export_are_no_incidents() {
    let five_days = log_with(&SUITE, 5, delay(4_000.0, |run| run.day == 3));
    assert_eq!(found(&load(five_days)), BTreeSet::new());

    let whole = log_with(&SUITE, 28, |_| {});
    let (header, attempts) = whole.split_once('\n').unwrap();
    let attempts = Vec::from_iter(attempts.lines());
    for cut in 1..=SUITE.len() {
        let kept = attempts[cut..attempts.len() - cut].join("\n");
        assert_eq!(found(&load(format!("{header}\n{kept}"))), BTreeSet::new(), "{cut}");
    }
}

#[test]
fn heavy_tails_and_irregular_starts_raise_a_false_alarm_in_at_most_every_other_month() {
    let add_noise = |run: &mut Run, rng: &mut Rng| {
        run.run_time *= (0.5 * normal(rng)).exp();
        run.wait = 30.0 * normal(rng).exp();
        match run.task {
            "backup" => run.submit_delay += 28_000.0 * rng.f64(),
            "tidy" if rng.bool() => run.end = End::IsSkipped,
            _ => {}
        }
    };
    let alarms: usize = (0..40).map(|seed| found(&month(seed, add_noise)).len()).sum();
    assert!(alarms <= 20, "{alarms} in 40 months");

    let plant = delay(14_000.0, |run| run.is("fetch", 11));
    for seed in 0..12 {
        let found = found(&month(seed, |run, rng| {
            add_noise(run, rng);
            plant(run);
        }));
        assert!(found.contains("late /fc/fetch 2026-10-16") && found.len() <= 2, "{found:?}");
    }
}

#[test]
fn the_generators_incidents_are_found_at_their_root() {
    let folder = tempfile::tempdir().unwrap();
    let messages = folder.path().join("messages");
    let incidents = folder.path().join("incidents");
    for seed in 1..=5 {
        let mut generator = Command::new("python3");
        generator.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tools/make_messages.py")).arg(&messages);
        generator.args(["--tasks=1200", &format!("--seed={seed}"), "--incidents"]).arg(&incidents);
        assert!(generator.status().unwrap().success());

        let planted = std::fs::read_to_string(&incidents).unwrap();
        let planted = BTreeSet::from_iter(planted.lines().skip(1).map(|line| line.replace(',', " ").trim().to_owned()));
        assert_eq!(planted.len(), 8);
        let found = found(&load(std::fs::read(&messages).unwrap()));
        let difference = found.symmetric_difference(&planted);
        assert!(found.is_superset(&planted) && found.len() <= 9, "seed {seed}: {difference:?}");
    }
}

#[test]
fn the_recordings_incidents_are_found_from_either_file_with_or_without_its_definition() {
    let in_both = [
        "failed /global_fc/00/products/bufr 2026-10-17",
        "slow /global_fc/12/analysis/var4d 2026-10-20",
        "late /global_fc/00/obs/fetch 2026-10-25",
        "shift /global_fc/00/archive/tape 2026-10-28",
        "slow /global_fc/00/model/forecast 2026-10-31",
        "flaky /global_fc/12/products/disseminate",
    ];
    // Only the messages show the end of the zombie's job.
    let zombie = "slow /global_fc/00/products/charts 2026-11-03";
    let definition = sample_text("ecflow/suite.def");
    for (name, only_here) in [("ecflow/messages.ndjson", Some(zombie)), ("ecflow/server.ecf.log", None)] {
        let log = sample_text(name);
        let expected = BTreeSet::from_iter(in_both.into_iter().chain(only_here).map(str::to_owned));
        assert_eq!(found(&load(&log)), expected);
        assert_eq!(found(&load_all(&[&log, &definition])), expected);
    }
    let filter = view("filter=/00/&from=2026-10-25&to=2026-10-29").filter;
    assert_eq!(filtered_rows(&load(sample_text("ecflow/messages.ndjson")), Report::Findings, &filter).len(), 2);
}

#[test]
fn a_users_many_failed_jobs_are_one_finding_and_trial_and_error_is_none() {
    let job = |id: usize| {
        let user = if id < 40 { "ana" } else { "bo" };
        let fails = if user == "ana" { id >= 10 } else { id.is_multiple_of(10) };
        let state = if fails { "FAILED" } else { "COMPLETED" };
        let hour = id / 10;
        format!("{id}|job{id}|{user}|{state}|2026-10-01T{hour:02}:00:00|00:02:00\n")
    };
    let engine = load(format!("JobID|JobName|User|State|Start|Elapsed\n{}", String::from_iter((0..200).map(job))));
    assert_eq!(
        texts(&engine),
        "30 of the 40 jobs that ana submitted failed, from 1 Oct on. They had run for 1 h. The first was job 10 of ana."
    );
}

#[test]
fn a_streak_of_any_length_and_a_young_shift_are_one_finding_each() {
    for days in 2..=9 {
        let is_in_streak = |run: &Run| run.task == "verify" && (10..10 + days).contains(&run.day);
        assert_finds(&[finding("slow", "verify", 10)], scale_run_time(10.0, is_in_streak));
        assert_finds(&[finding("late", "verify", 10)], delay(4.0 * HOUR, is_in_streak));

        let since = 28 - days;
        let kind = if days < 5 { "slow" } else { "shift" };
        let to_the_end = scale_run_time(3.0, |run| run.task == "verify" && run.day >= since);
        assert_finds(&[finding(kind, "verify", since)], to_the_end);
    }
    let scattered = [2, 8, 17, 25];
    let plant = scale_run_time(10.0, |run| run.task == "verify" && scattered.contains(&run.day));
    assert_finds(&scattered.map(|day| finding("slow", "verify", day)), plant);
}

#[test]
fn a_small_delay_does_not_hide_a_large_one_that_ends_at_the_same_minute() {
    assert_finds(&[finding("late", "backup", 9), finding("late", "mask", 9)], |run| match (run.task, run.day) {
        ("backup", 9) => run.submit_delay += 15.0 * MINUTE,
        ("mask", 9) => run.submit_delay += 11.5 * HOUR + 16.0 * MINUTE,
        _ => {}
    });
}

#[test]
fn what_hits_the_whole_suite_is_one_finding() {
    let slow = month_with(scale_run_time(2.5, |run| run.day == 12));
    assert_eq!(found(&slow).len(), 1, "{}", texts(&slow));
    assert!(texts(&slow).contains("The same goes for 9 other tasks."), "{}", texts(&slow));

    let queued = month_with(|run| {
        if run.day == 12 && !["backup", "verify", "tidy", "mask"].contains(&run.task) {
            run.wait += 25.0 * MINUTE;
        }
    });
    assert_eq!(texts(&queued), "Started 25 min late on 17 Oct, after 25 min in the queue. It held up 6 tasks.");
}

#[test]
fn a_large_incident_is_not_swallowed_by_a_lasting_one() {
    assert_finds(&[finding("shift", "backup", 10), finding("slow", "backup", 22)], |run| match (run.task, run.day) {
        ("backup", 22) => run.run_time *= 4.5,
        ("backup", 10..) => run.run_time *= 1.5,
        _ => {}
    });
    assert_finds(&[finding("late", "fetch", 12), finding("late", "merge", 12)], |run| match (run.task, run.day) {
        ("fetch", 12) => run.submit_delay += 2.5 * HOUR,
        ("merge", 12) => run.wait += HOUR,
        _ => {}
    });
}

#[test]
fn retries_count_even_if_nothing_waits_for_the_task() {
    assert_finds(&[finding("slow", "verify", 5)], |run| run.failures = if run.is("verify", 5) { 9 } else { 0 });
}

#[test]
fn missing_the_same_weekday_twice_is_no_schedule() {
    let plant = skip(|run| run.is("tidy", 9) || run.is("tidy", 16));
    assert_finds(&[finding("missing", "tidy", 9), finding("missing", "tidy", 16)], plant);
}

#[test]
fn two_hours_late_up_to_the_end_is_no_new_schedule() {
    assert_finds(&[finding("late", "backup", 22)], delay(2.0 * HOUR, |run| run.task == "backup" && run.day >= 22));
}
