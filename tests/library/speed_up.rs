//! Slack, gain and what-ifs on small graphs that are worked out on paper, and on the ecFlow recording.

use std::fmt::Write;

use chrono_tz::Tz;
use runlens::analysis::speed_up::Advice;
use runlens::model::Span;
use runlens::present::speed_up::{self, what_if};
use runlens::{Engine, Filter, Report, SpeedUpOptions};
use serde_json::Value;

use crate::packing::{follow, link, packing};
use crate::support::{ask, filtered_rows, load, load_all, message, object, rows, sample_text, time, view};
use crate::workflow::{Form, Workflow};

const PRODUCTS: &str = "target=*/00/products";

/// Each day has a line for each task, such as `a: 0 run, 4 meter step 1, 9 complete`, with minutes after midnight.
/// `run` is a submit and a start.
fn log(days: &[&str]) -> String {
    let mut log = String::new();
    for (day, tasks) in (1..).zip(days) {
        for (task, steps) in tasks.lines().filter_map(|line| line.trim().split_once(':')) {
            for step in steps.split(',') {
                let words = Vec::from_iter(step.split_whitespace());
                let at = time(&format!("2026-03-{day:02}T00:00:00Z")) + Span::MINUTE.scaled(words[0].parse().unwrap());
                for command in if words[1] == "run" { &["submit", "init"] } else { &words[1..2] } {
                    let date = format!("202603{day:02}");
                    let line = message(&format!("/s/{task}"), &date, &at.to_string(), command, "", &words[2..]);
                    writeln!(log, "{line}").unwrap();
                }
            }
        }
    }
    log
}

/// `nodes` has the definition's lines, with semicolons between them.
fn suite(nodes: &str, days: &[&str]) -> Engine {
    load_all(&[&format!("suite s\n{}\nendsuite\n", nodes.replace(';', "\n")), &log(days)])
}

fn options(keys: &str) -> SpeedUpOptions {
    view(&keys.replace('+', "%2B")).speed_up_query().options
}

/// Each row as "task share slack gain", with the times in minutes.
fn ranking(engine: &Engine, keys: &str) -> Vec<String> {
    let brief = |row: &Value| {
        let [share, slack, gain] = ["critical_share", "slack_s", "gain_s"].map(|key| row[key].as_f64().unwrap());
        format!("{} {share} {} {}", &row["task"].as_str().unwrap()[3..], slack / 60.0, gain / 60.0)
    };
    filtered_rows(engine, Report::Slack(options(keys)), &view(keys).filter).iter().map(brief).collect()
}

/// How many minutes later each cycle would have ended.
fn moves(engine: &Engine, keys: &str) -> Vec<f64> {
    rows(engine, Report::WhatIf(options(keys))).iter().map(|row| row["change_s"].as_f64().unwrap() / 60.0).collect()
}

fn advice(engine: &Engine, keys: &str) -> Advice {
    ask(engine, view(keys).speed_up_query()).advice.unwrap()
}

fn refusal(engine: &Engine, keys: &str) -> String {
    object(engine, Report::WhatIf(options(keys)), &view(keys).filter).unwrap_err()
}

fn recording(log: &str, with_definition: bool) -> Engine {
    let files = [log, "ecflow/suite.def"].map(sample_text);
    if with_definition { load_all(&[&files[0], &files[1]]) } else { load(&files[0]) }
}

const DIAMOND: &str = "task a; task b; trigger a == complete; task c; trigger a == complete; task other;
    task d; trigger b == complete and c == complete";
const B_IS_SLOWER: &str = "a: 0 run, 10 complete\n b: 10 run, 40 complete\n c: 10 run, 28 complete
    d: 40 run, 45 complete\n other: 0 run, 99 complete";
const C_IS_SLOWER: &str = "a: 0 run, 10 complete\n b: 10 run, 40 complete\n c: 10 run, 60 complete
    d: 60 run, 65 complete\n other: 0 run, 99 complete";

#[test]
fn a_gain_ends_where_the_next_chain_takes_over() {
    let engine = suite(DIAMOND, &[B_IS_SLOWER, B_IS_SLOWER, C_IS_SLOWER, B_IS_SLOWER]);
    assert_eq!(ranking(&engine, "target=d"), ["b 0.75 0 12", "a 1 0 10", "d 1 0 5", "c 0.25 12 0"]);
    assert_eq!(
        ranking(&engine, "target=d&from=2026-03-03&to=2026-03-04"),
        ["c 1 0 20", "a 1 0 10", "d 1 0 5", "b 0 20 0"]
    );
    assert_eq!(ranking(&engine, "target=d&filter=/s/c"), ["c 0.25 12 0"]);
    assert_eq!(moves(&engine, "target=d&change=b=-50%"), [-12.0, -12.0, 0.0, -12.0]);
    assert_eq!(moves(&engine, "target=d&change=c=+100%&change=a=-15min"), [-9.0, -9.0, 35.0, -9.0]);
    assert_eq!(moves(&engine, "target=d&change=/s=-100%&change=d=+0%"), [-40.0, -40.0, -60.0, -40.0]);
    assert_eq!(
        speed_up::sentence(&advice(&engine, "target=/s/d")),
        "The most is to be gained from /s/b. Had it taken no time, /s/d would have ended 12 min sooner, as the median \
         of 4 cycles. It was on the critical path on 3 of them."
    );
}

#[test]
fn two_chains_of_one_length_are_both_critical_and_neither_gains() {
    let engine = suite("family f; task a; task b; endfamily", &["f/a: 0 run, 9 complete\n f/b: 0 run, 9 complete"]);
    assert_eq!(ranking(&engine, "target=/s/f"), ["f/a 1 0 0", "f/b 1 0 0"]);
    let advice = advice(&engine, "target=/s/f");
    assert!(speed_up::sentence(&advice).starts_with("No single task would have made /s/f end sooner"));
    assert!(speed_up::caveats(&advice.basis).starts_with("/s/f has no trigger"));
}

#[test]
fn the_deadlines_of_files_and_of_the_user_are_offered_as_targets() {
    let definition = format!("suite s\n{}\nlate -c 00:50\nendsuite\n", DIAMOND.replace(';', "\n"));
    let table = "task,deadline\nb,00:45\nb,00:35\nnothing,01:00\n";
    let engine = load_all(&[&definition, table, &log(&[B_IS_SLOWER, C_IS_SLOWER, B_IS_SLOWER])]);
    let answer = ask(&engine, view("deadline=c=00:30").speed_up_query());
    let offered = Vec::from_iter(answer.deadlines.iter().map(ToString::to_string));
    assert_eq!(offered, ["/s/d=00:50", "b=00:35", "c=00:30"]);
    assert_eq!(answer.suggestions, ["/s/d", "b", "c", "/s", "/s/a", "/s/b", "/s/c", "/s/other"]);

    let on_time = |keys: &str| advice(&engine, keys).what_if.on_time.map(|own| (own.really, own.replayed));
    assert_eq!(on_time("change=c=-30%25"), Some((2, 3)));
    assert_eq!(on_time("target=/s/b&change=a=-50%25"), Some((0, 3)));
    assert_eq!(on_time("target=/s/d&deadline=/s/d=off"), None);
}

#[test]
fn the_share_on_time_counts_a_cycle_that_never_completed_as_missed() {
    let failed = "a: 0 run, 5 abort\n other: 0 run, 99 complete";
    let engine = suite(DIAMOND, &[B_IS_SLOWER, failed, C_IS_SLOWER, B_IS_SLOWER]);
    let said = |keys: &str| {
        let advice = advice(&engine, &format!("deadline=*/d=00:50&{keys}"));
        what_if::sentence(&advice.what_if, &advice.basis)
    };
    assert!(said("").ends_with("real times. */d met its deadline of 00:50 on 2 of 4 cycles."));
    assert!(said("target=/s/d&change=c=-30%").ends_with("00:50 on 3 of 4 cycles, and really did on 2."));
    assert!(
        said("change=a=%2B6min").starts_with("*/d would have ended 6 min later, as the median of 3 cycles. It would")
    );
    assert!(said("change=a=%2B6min").contains("on 0 of 4 cycles"));
    assert_eq!(
        speed_up::caveats(&advice(&engine, "target=d").basis),
        "One cycle on which the target has not completed is not replayed."
    );
}

#[test]
fn a_task_that_waits_for_the_clock_keeps_its_time() {
    // b has a trigger, and a time of 01:00.
    let held = "a: 0 run, 30 complete\n b: 60 run, 70 complete";
    let released = "a: 0 run, 80 complete\n b: 80 run, 90 complete";
    let engine = suite("task a; task b; trigger a == complete", &[held, released, held, held]);
    assert_eq!(ranking(&engine, "target=b"), ["b 1 0 10", "a 0.25 30 0"]);
    assert_eq!(moves(&engine, "target=b&change=a=-100%"), [0.0, -20.0, 0.0, 0.0]);
    assert_eq!(moves(&engine, "target=b&change=a=+150%"), [15.0, 120.0, 15.0, 15.0]);
    assert_eq!(moves(&engine, "target=b&change=b=-45min"), [-30.0, 0.0, -30.0, -30.0]);
    assert_eq!(moves(&engine, "target=b&change=b=+45min"), [45.0, 25.0, 45.0, 45.0]);
}

#[test]
fn a_long_but_steady_lag_is_not_taken_for_a_clock() {
    let days =
        [20, 50, 30, 40, 60].map(|end| format!("a: 0 run, {end} complete\n b: {} run, {} complete", end + 8, end + 9));
    let engine = suite("task a; task b; trigger a == complete", &days.each_ref().map(String::as_str));
    assert_eq!(ranking(&engine, "target=b"), ["a 1 0 40", "b 1 0 1"]);
    assert!(refusal(&engine, "target=b&change=b=-5min").contains("no task with a timed start"));
}

#[test]
fn a_mark_moves_in_proportion_and_is_known_on_a_cycle_that_it_did_not_decide() {
    let model = "m: 0 run, 10 meter step 1, 20 meter step 2, 30 meter step 3, 40 complete";
    let by_mark = format!("{model}\n x: 0 run, 4 complete\n p: 10 run, 15 complete");
    let by_other = format!("{model}\n x: 0 run, 33 complete\n p: 33 run, 38 complete");
    let engine =
        suite("task m; task x; task p; trigger m:step ge 1 and x == complete", &[&by_other, &by_mark, &by_other]);
    assert_eq!(ranking(&engine, "target=p&to=2026-03-02"), ["x 1 0 23", "p 1 0 5", "m 0 23 0"]);
    assert_eq!(moves(&engine, "target=p&change=m=-50%"), [0.0, -5.0, 0.0]);
    assert_eq!(moves(&engine, "target=p&change=m=+300%"), [7.0, 30.0, 7.0]);
}

#[test]
fn every_attempt_is_made_faster_and_queue_times_and_pauses_stay() {
    let day = "a: 0 submit, 2 init, 12 abort, 15 submit, 16 init, 36 complete\n b: 37 run, 40 complete";
    let engine = suite("task a; task b; trigger a == complete", &[day]);
    assert_eq!(ranking(&engine, "target=b"), ["a 1 0 30", "b 1 0 3"]);
    assert_eq!(moves(&engine, "target=b&change=a=-10%"), [-3.0]);
}

#[test]
fn a_chain_goes_on_through_tasks_that_took_no_time_and_past_a_circle_of_triggers() {
    let nodes = "task z; trigger b == complete; task y; trigger z == complete; task x; trigger y == complete;
        task b; trigger x == complete";
    let day = "z: 0 run, 10 complete\n y: 10 run, 10 complete\n x: 10 run, 10 complete\n b: 10 run, 12 complete";
    assert_eq!(ranking(&suite(nodes, &[day]), "target=b"), ["z 1 0 10", "b 1 0 2", "x 1 0 0", "y 1 0 0"]);
}

#[test]
fn a_long_chain_is_followed_to_its_start() {
    const TASKS: usize = 5_000;
    let nodes = String::from_iter((1..TASKS).map(|task| format!("; task t{task}; trigger t{} == complete", task - 1)));
    let run = |task: usize| format!("t{task}: {} run, {} complete\n", task as f64 / 4.0, (task + 1) as f64 / 4.0);
    let engine = suite(&format!("task t0{nodes}"), &[&String::from_iter((0..TASKS).map(run))]);
    let ranking = ranking(&engine, "target=t4999");
    assert!(ranking.len() == TASKS && ranking.iter().all(|row| row.ends_with(" 1 0 0.25")));
    assert_eq!(moves(&engine, "target=t4999&change=t0=+1h"), [60.0]);
}

#[test]
fn an_input_that_shows_only_on_a_late_day_is_known_from_then() {
    let day = |a: u32, x: u32| {
        format!("a: 0 run, {a} complete\n x: 0 run, {x} complete\n b: {0} run, {1} complete", a.max(x), a.max(x) + 5)
    };
    let days = [(30, 10), (32, 10), (34, 10), (30, 70), (32, 10), (34, 10), (30, 10), (32, 10)].map(|(a, x)| day(a, x));
    let engine = load(log(&Vec::from_iter(days.iter().map(String::as_str))));
    assert_eq!(ranking(&engine, "target=b"), ["a 0.875 0 22", "b 1 0 5", "x 0.125 22 0"]);
}

#[test]
fn cycles_of_any_length_are_replayed_from_inferred_dependencies() {
    for (period, form) in [(60, Form::PlainTable), (360, Form::TableWithCycles), (10_080, Form::Messages)] {
        let workflow = Workflow::new(period, Tz::Europe__Berlin, form);
        let model_time = 0.5 * workflow.length();
        let engine = load(workflow.log(3, |run, _| {
            if run.task == "model" {
                run.run_time = model_time;
            }
        }));
        let moves = moves(&engine, "target=/fc/plot&change=model=-50%");
        assert_eq!(moves, vec![-model_time / 120.0; workflow.cycles], "{workflow:?}");
        let advice = advice(&engine, "target=/fc/plot");
        assert!(
            speed_up::sentence(&advice).contains("/fc/model. Had it taken no time, /fc/plot would have ended up to")
        );
        assert!(speed_up::caveats(&advice.basis).contains("upper bounds"));
    }
}

#[test]
fn the_recordings_unchanged_replay_ends_when_its_jobs_say_that_they_did() {
    let truth = sample_text("ecflow/truth.csv");
    let mut reader = csv::Reader::from_reader(truth.as_bytes());
    let truth = Vec::<std::collections::BTreeMap<String, String>>::from_iter(reader.deserialize().map(Result::unwrap));
    for with_definition in [true, false] {
        let engine = recording("ecflow/server.ecf.log", with_definition);
        for family in ["/global_fc/00/post", "/global_fc/12/products", "/global_fc/00/archive"] {
            let found = rows(&engine, Report::WhatIf(options(&format!("target={family}"))));
            assert!(found.len() >= 27);
            for row in found {
                let own = truth
                    .iter()
                    .filter(|attempt| attempt["task"].starts_with(family) && row["cycle"] == attempt["cycle"]);
                let end =
                    own.filter(|attempt| attempt["outcome"] == "complete").map(|attempt| time(&attempt["ended"])).max();
                assert_eq!(Some(time(row["replayed_end"].as_str().unwrap())), end, "{family}: {row}");
            }
        }
    }
}

#[test]
fn the_recordings_products_follow_the_start_of_their_chain() {
    for log in ["ecflow/server.ecf.log", "ecflow/messages.ndjson"] {
        for with_definition in [true, false] {
            let engine = recording(log, with_definition);
            let moves = moves(&engine, &format!("{PRODUCTS}&change=fetch=-20min"));
            assert!(moves.len() >= 27 && moves.iter().all(|&by| by == -20.0), "{log} {with_definition}: {moves:?}");
            let advice = advice(&engine, PRODUCTS);
            assert_eq!(advice.best.unwrap().0.path, "/global_fc/00/model/forecast");
            assert_eq!(advice.basis.is_inferred, !with_definition);
        }
    }
}

#[test]
fn a_link_gives_the_same_answer_and_neutral_names_give_none_away() {
    let keys = format!("view=speed-up&{PRODUCTS}&deadline=*/00/products=06:00&change=var4d=-50%25&change=*/obs=-9min");
    for with_definition in [true, false] {
        let engine = recording("ecflow/messages.ndjson", with_definition);
        let figures = |engine: &Engine, options: SpeedUpOptions| {
            let mut ranks = rows(engine, Report::Slack(options.clone()));
            ranks.iter_mut().for_each(|row| (row["task"], row["server"]) = (Value::Null, Value::Null));
            let mut ranks = Vec::from_iter(ranks.iter().map(Value::to_string));
            ranks.sort();
            (ranks, rows(engine, Report::WhatIf(options)))
        };
        for neutral_names in [false, true] {
            let (opened, view) = follow(&link(&engine, packing(&keys, false, neutral_names)));
            assert!(opened.summary().attempts < engine.summary().attempts / 2);
            assert_eq!(figures(&opened, view.speed_up_query().options), figures(&engine, options(&keys)));
            let has_name = ["products", "var4d", "obs"].iter().any(|name| view.to_fragment().contains(name));
            assert_eq!(has_name, !neutral_names, "{}", view.to_fragment());
        }
    }
}

#[test]
fn a_history_that_was_run_long_after_its_dates_has_not_missed_the_cycles_since() {
    // The flow has 12 cycles, and post did not run on one of them.
    let basis = advice(&load(sample_text("cylc/six-hourly.csv")), "target=post").basis;
    assert_eq!((basis.cycles, basis.unfinished_cycles), (11, 1));
}

#[test]
fn what_cannot_be_replayed_is_named() {
    let engine = suite(DIAMOND, &[B_IS_SLOWER, "a: 0 run, 5 abort"]);
    assert_eq!(refusal(&engine, "target=/s/nope"), "“/s/nope” matches no task or family.");
    assert_eq!(
        refusal(&engine, "target=d&change=other=-5%"),
        "“other” matches no task that the target is known to depend on."
    );
    assert!(refusal(&engine, "target=d&from=2026-03-02").contains("on any cycle within the dates"));
    assert!(
        refusal(&suite("task a", &["a: 0 run, 5 abort"]), "target=a").starts_with("“a” did not complete on any cycle,")
    );

    let jobs = load("JobID|JobName|State|Start|End\n7|fit|COMPLETED|2026-10-01T01:00:00|2026-10-01T02:00:00\n");
    assert!(refusal(&jobs, "target=fit").starts_with("“fit” matches only tasks that have no cycles."));
    assert!(object(&jobs, Report::Slack(options("")), &Filter::default()).unwrap_err().starts_with("No task in these"));
    let alone = advice(&load(log(&["a: 0 run, 5 complete"])), "");
    assert!(speed_up::caveats(&alone.basis).starts_with("Nothing is known that /s/a waits for"));
}
