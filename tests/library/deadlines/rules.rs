//! When a deadline is met, missed or still open.

use std::collections::BTreeMap;

use chrono::TimeZone;

use super::*;

#[test]
fn the_recording_agrees_with_the_jobs_own_record() {
    for (log, truth) in [("messages.ndjson", "truth-messages.csv"), ("server.ecf.log", "truth.csv")] {
        let truth = sample_text(&format!("ecflow/{truth}"));
        let mut first_completions = BTreeMap::new();
        for row in truth.lines().map(|line| Vec::from_iter(line.split(','))) {
            if row[0].contains("/00/products/") && row[6].ends_with("complete") {
                first_completions.entry((row[1], row[0])).or_insert(time(row[5]));
            }
        }
        let found = table(&load(sample_text(&format!("ecflow/{log}"))), &[PRODUCTS]);
        assert_eq!(found.len(), 28);
        for row in &found {
            let cycle = row["cycle"].as_str().unwrap();
            let ended =
                *first_completions.iter().filter(|((own, _), _)| *own == cycle).map(|(_, end)| end).max().unwrap();
            let due = time(&format!("{cycle}T06:30:00Z"));
            assert_eq!((time(row["due"].as_str().unwrap()), time(row["ended"].as_str().unwrap())), (due, ended));
            assert_near(row["margin_s"].clone(), (due - ended).secs_f64());
            assert_eq!(row["state"], if ended <= due { "met" } else { "missed" });
        }
        assert_eq!(found[13]["cycle"], "2026-10-25");
        assert_eq!(found[13]["state"], "missed");
    }
}

#[test]
fn seeded_logs_agree_with_a_plain_count() {
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..40 {
        let (tasks, days, due) = (random.usize(1..5), random.i32(8..30), random.i64(300..420));
        let mut runs = Vec::new();
        let mut expected = String::new();
        for day in 0..days {
            let mut is_met = true;
            for task in 0..tasks {
                let (end, has_failed) = (random.i64(240..400), random.u8(..20) == 0);
                runs.push(run(&format!("/s/f/t{task}"), day, end, if has_failed { "failed" } else { "complete" }));
                is_met &= end <= due && !has_failed;
            }
            runs.push(run("/s/fx/later", day, 900, "complete"));
            expected.push(if is_met { 'm' } else { 'x' });
        }
        random.shuffle(&mut runs);
        assert_eq!(states(&load(log(runs)), &format!("/s/f={}:{:02}", due / 60, due % 60)), expected);
    }
}

#[test]
fn an_open_cycle_is_pending_until_it_is_due_and_has_no_margin() {
    let engine = recording();
    // The recording ends late on 8 November, while the 12 forecast runs.
    let open = table(&engine, &["*/12/products=30:00"]).pop().unwrap();
    assert_eq!((&open["due"], &open["state"]), (&"2026-11-09T06:00:00Z".into(), &"pending".into()));
    assert!(open["ended"].is_null() && open["margin_s"].is_null());
    assert!(states(&engine, "*/12/products=12:00").ends_with('x'));
}

#[test]
fn only_the_tasks_that_usually_run_on_a_cycle_count() {
    let daily = |task: &'static str| (0..21).map(move |day| run(task, day, 300, "complete"));
    let with = |more: Vec<String>| states(&load(log(daily("/s/a").chain(more))), "/s=06:00");
    let all_met = "m".repeat(21);

    let on_mondays = [0, 7, 14].map(|day| run("/s/weekly", day, if day == 7 { 400 } else { 310 }, "complete"));
    assert_eq!(with(on_mondays.to_vec()), "mmmmmmmxmmmmmmmmmmmmm");
    assert_eq!(with(vec![run("/s/by_hand", 3, 900, "complete")]), all_met);
    assert_eq!(with(daily("/s/new").skip(15).collect()), all_met);
    assert_eq!(
        with(daily("/s/b").enumerate().filter(|(day, _)| *day != 9).map(|(_, run)| run).collect()),
        "mmmmmmmmmxmmmmmmmmmmm"
    );
}

#[test]
fn a_cycle_on_which_nothing_of_the_target_ran_is_missed_and_a_weekend_off_is_no_cycle() {
    let weekdays = (0..21).filter(|day| day % 7 < 5 && *day != 9).map(|day| run("/s/p", day, 300, "complete"));
    assert_eq!(states(&load(log(weekdays)), "p=06:00"), "mmmmmmmxmmmmmmm");
}

#[test]
fn a_retry_counts_and_a_rerun_does_not() {
    let mut runs = Vec::from_iter((2..8).map(|day| run("/s/t", day, 300, "complete")));
    runs.extend([run("/s/t", 0, 300, "failed"), run("/s/t", 0, 361, "complete")]);
    runs.extend([run("/s/t", 1, 360, "complete"), run("/s/t", 1, 800, "complete")]);
    assert_eq!(states(&load(log(runs)), "t=06:00"), "xmmmmmmm");
}

#[test]
fn a_task_whose_end_the_log_lacks_is_neither_met_nor_missed() {
    let runs = (0..6).map(|day| run("/s/t", day, 300, if day == 2 { "unknown" } else { "complete" }));
    assert_eq!(states(&load(log(runs)), "t=06:00"), "mmummm");
}

#[test]
fn a_cycle_within_the_day_counts_from_its_own_time() {
    let first = time("2026-03-02T00:00:00Z");
    let cycles = (0..12).map(|nth| (nth, first + Span::seconds(nth * 6 * 3_600)));
    let runs = cycles.map(|(nth, cycle)| {
        run_on("/s/post", &cycle.to_string(), cycle + Span::seconds(if nth == 5 { 10_000 } else { 7_000 }), "complete")
    });
    let engine = load(log(runs));
    assert_eq!(states(&engine, "post=02:30"), "mmmmmxmmmmmm");
    let missed = &table(&engine, &["post=02:30"])[5];
    assert_eq!(
        [&missed["cycle"], &missed["cycle_time"], &missed["due"]],
        ["2026-03-03", "2026-03-03T06:00:00Z", "2026-03-03T08:30:00Z"]
    );
    assert_eq!(missed["margin_s"], -1_000.0);
}

#[test]
fn a_deadline_follows_the_schedules_clock_through_its_change() {
    let in_berlin = |day: i32, minutes: i64| {
        let wall = date(day).midnight() + chrono::TimeDelta::minutes(minutes);
        Time::from_datetime(&chrono_tz::Europe::Berlin.from_local_datetime(&wall).unwrap()).unwrap()
    };
    // The clocks went forward on day 27, which is 29 March.
    let days = 20..35;
    let engine =
        load(log(days.clone().map(|day| run_on("/s/t", &date(day).to_string(), in_berlin(day, 360), "complete"))));
    for (deadline, minutes) in [("t=06:30", 390), ("t=30:00", 1_800)] {
        let due = Vec::from_iter(table(&engine, &[deadline]).iter().map(|row| time(row["due"].as_str().unwrap())));
        assert_eq!(due, Vec::from_iter(days.clone().map(|day| in_berlin(day, minutes))));
    }
}

#[test]
fn a_target_is_a_path_its_last_parts_or_a_glob_and_never_part_of_a_name() {
    let ends = [("/a/post/f04", 100), ("/a/post/f048", 200), ("/a/postx/t", 300), ("/b/post/f04", 400)];
    let engine = load(log((0..5).flat_map(|day| ends.map(|(task, end)| run(task, day, end, "complete")))));
    let end_of =
        |target: &str| 600.0 - table(&engine, &[&format!("{target}=10:00")])[0]["margin_s"].as_f64().unwrap() / 60.0;
    for (target, end) in [
        ("/a/post/f04", 100.0),
        ("/a/post", 200.0),
        ("/a/post/", 200.0),
        ("A/POST", 200.0),
        ("f048", 200.0),
        ("/a/*/f04", 100.0),
        ("/a/post*", 300.0),
        ("*/post", 400.0),
        ("/a/post/f04|t", 300.0),
    ] {
        assert_eq!(end_of(target), end, "{target}");
    }
    for target in ["f0", "/post", "[", "ost", "*/products"] {
        let refusal =
            said(&engine, Report::Deadlines(own(&[&format!("{target}=10:00")])), &Filter::default()).unwrap_err();
        assert!(refusal.contains(&format!("“{target}” matches no task")), "{refusal}");
    }
}

#[test]
fn a_deadline_that_cannot_be_used_is_named_beside_the_others() {
    let deadlines = own(&[PRODUCTS, "*/06/products=12:30", "/nowhere=off"]);
    for report in [Report::Deadlines(deadlines.clone()), Report::FindingsWithDeadlines(deadlines)] {
        let notes = said(&recording(), report, &Filter::default()).unwrap();
        assert!(
            notes.contains("“*/06/products” matches no task") && notes.contains("“/nowhere” to switch off"),
            "{notes}"
        );
    }
    let once = load("task,start,end\nonce,2026-03-02T01:00:00Z,2026-03-02T02:00:00Z\n");
    let refusal = said(&once, Report::Deadlines(own(&["once=06:00"])), &Filter::default()).unwrap_err();
    assert!(refusal.contains("“once” matches only tasks that have no cycles"), "{refusal}");
    let long = Vec::from_iter((0..51).map(|nth| format!("*{nth}"))).join("|");
    let refusal = said(&once, Report::Deadlines(own(&[&format!("{long}=06:00")])), &Filter::default()).unwrap_err();
    assert!(refusal.contains("limit of 50"), "{refusal}");
}

#[test]
fn a_backfill_has_only_its_own_cycles_and_a_target_that_stopped_goes_on_missing() {
    // The flow ran its 12 cycles of March in December.
    assert_eq!(states(&load(sample_text("cylc/six-hourly.csv")), "post=02:00"), "x".repeat(12));

    let long_ago =
        (-90..-82).map(|day| run_on("/s/old", &date(day).to_string(), time("2026-03-02T01:00:00Z"), "complete"));
    let current = (0..5).map(|day| run("/s/new", day, 300, "complete"));
    assert_eq!(states(&load(log(long_ago.chain(current))), "/s=06:00"), "xxxxxxxxmmmmm");

    let stopped = (0..8).map(|day| run("/s/p", day, 300, "complete"));
    let going_on = (0..11).map(|day| run("/s/other", day, 900, "complete"));
    assert_eq!(states(&load(log(stopped.chain(going_on))), "p=06:00"), "mmmmmmmmxxx");
}
