//! The measures of `docs/balance.md`.

use fastrand::Rng;
use runlens::analysis::balance::{Balance, BalanceAnswer, Ranking};
use runlens::engine::job::Product;
use runlens::plan::Comparison;
use runlens::present::{self, lanes};
use runlens::{Engine, Filter, Report, Strategy};
use serde_json::{Value, json};

use crate::support::*;

pub fn answer(engine: &Engine, keys: &str) -> BalanceAnswer {
    ask(engine, view(keys).balance_query())
}

pub fn balance(engine: &Engine, keys: &str) -> Balance {
    let BalanceAnswer::Resources(balance) = answer(engine, keys) else { panic!("no resources") };
    *balance
}

pub fn report(engine: &Engine, keys: &str) -> Value {
    object(engine, Report::Balance, &view(keys).filter).unwrap()
}

#[test]
fn five_instances_with_equal_counts_are_144_percent_out_of_balance() {
    let engine = load(sample_text("plans/work_orders.csv"));
    let printed = report(&engine, "");
    let column =
        |field: &str| Value::from_iter(printed["resources"].as_array().unwrap().iter().map(|row| row[field].clone()));
    assert_eq!(column("attempts"), json!([6, 6, 6, 6, 5]));
    assert_eq!(column("busy_s"), json!([62, 45, 183, 52, 33]));
    assert_eq!(printed["makespan_s"], json!(183.0));
    assert_eq!(printed["imbalance"], json!(1.44));
    // 13² + 30² + 108² + 23² + 42² = 15,026
    assert_near(printed["deviation_s"].clone(), (15_026_f64 / 5.0).sqrt());

    let shown = balance(&engine, "");
    assert_eq!(shown.measures.spread.mean, 75.0);
    assert_near(shown.measures.idle, 1.0 - 75.0 / 183.0);
    let sentence = present::balance::sentence(&shown.measures);
    assert!(sentence.starts_with("Instance 3 kept the batch waiting"), "{sentence}");

    let replay: Comparison = make(&engine, "view=balance");
    let sentence = present::balance::replay_sentence(&shown, &replay, Strategy::Best);
    assert_eq!(sentence, "1 min 48 s sooner. No split can do better.");
}

#[test]
fn the_verdict_says_what_the_busiest_resource_meant_for_the_batch() {
    for (rows, expected) in [
        ("a,0,9,7\n", "All of the work ran on No. 7, which was busy for 9 s."),
        ("a,0,9,x\nb,0,9,y\n", "The work was spread evenly. The busiest, x, ran for 9 s, against a mean of 9 s."),
        ("a,0,9,x\nb,8,9,y\n", "x had the most to do: 9 s, against a mean of 5 s."),
        ("a,0,9,x\nb,9,10,y\n", "x had the most to do: 9 s, against a mean of 5 s. The last to end was y."),
    ] {
        let shown = balance(&load(format!("task,start,end,node\n{rows}")), "");
        assert_eq!(present::balance::sentence(&shown.measures), expected);
    }
}

const JOBS: &str = "JobID|State|Start|End|NodeList
1|COMPLETED|2026-03-17T23:00:00|2026-03-18T01:00:00|n[9-10]
2|FAILED|2026-03-18T00:00:00|2026-03-18T03:00:00|n9
3|CANCELLED|None|2026-03-18T00:10:00|None assigned
";

#[test]
fn a_job_counts_on_each_node_and_an_overlap_counts_once_in_utilisation() {
    let engine = load(JOBS);
    let expected = json!([
        {"name": "n9", "attempts": 2, "busy_s": 18_000, "utilisation": 1, "core_s": null, "failed": 1, "cores": null, "core_utilisation": null},
        {"name": "n10", "attempts": 1, "busy_s": 7_200, "utilisation": 0.5, "core_s": null, "failed": 0, "cores": null, "core_utilisation": null},
    ]);
    assert_eq!(report(&engine, "")["resources"], expected);
    let left_out = balance(&engine, "").measures.left_out;
    assert_eq!(present::balance::left_out(left_out), "Left out: 1 attempt with no start or end.");
    let replay: Comparison = make(&engine, "view=balance");
    assert_eq!((replay.tasks, replay.workers, replay.best().makespan), (3, 2, 14_400.0));
    assert!(present::plan::caveats(&replay.caveats).contains("several attempts at once"));
}

#[test]
fn a_replay_of_a_few_wide_jobs_says_how_they_pass_the_limit() {
    let job = |id| format!("{id}|COMPLETED|2026-03-17T01:00:00|2026-03-17T02:00:00|n[1-1000]\n");
    let engine = load(format!("JobID|State|Start|End|NodeList\n{}", String::from_iter((1..=1_001).map(job))));
    let view = view("view=balance");
    let request = Comparison::request(view.plan_query(view.plan.strategy_given(engine.summary())));
    let refusal = engine.job(&request).work_out(Comparison::KIND).err().unwrap().to_string();
    assert!(refusal.contains("attempts, counted once on each of their nodes,"), "{refusal}");
}

#[test]
fn only_the_part_inside_the_window_counts() {
    let engine = load(JOBS);
    let day = report(&engine, "from=2026-03-18");
    assert_eq!(day["makespan_s"], json!(10_800.0));
    assert_eq!(day["resources"][0]["busy_s"], json!(14_400));
    assert_eq!(day["resources"][1]["busy_s"], json!(3_600));
    // A node with nothing to do in the zoom is idle, and not absent.
    let zoomed = balance(&engine, "zoom=2026-03-18T02:00:00Z/2026-03-18T09:00:00Z");
    assert_eq!(zoomed.measures.resources, 2);
    assert_eq!(zoomed.measures.spread.mean, 1_800.0);
    assert_eq!(zoomed.measures.spread.imbalance, 1.0);
    assert_eq!(zoomed.measures.idle, 0.5);
    assert_eq!(report(&engine, "outcome=failed")["resources"][0]["busy_s"], 10_800);
}

#[test]
fn utilisation_and_the_heat_map_agree_with_a_count_of_seconds() {
    /// Two of them make a column of the heat map.
    const SECONDS: usize = 240;
    let busy_share =
        |seconds: &[bool]| seconds.iter().filter(|&&is_busy| is_busy).count() as f64 / seconds.len() as f64;
    let mut random = Rng::with_seed(4);
    for _ in 0..50 {
        // The first node is always busy, which fixes the window.
        let mut table = format!("task,start,end,node\nall,0,{SECONDS},n0\n");
        let mut is_busy = [[false; SECONDS]; 4];
        is_busy[0].fill(true);
        for task in 0..30 {
            let node = task % 3 + 1;
            let from = random.usize(..SECONDS - 1);
            let to = random.usize(from..SECONDS.min(from + 40));
            is_busy[node][from..to].fill(true);
            table += &format!("t{task},{from},{to},n{node}\n");
        }
        let found = balance(&load(table), "");
        for (node, seconds) in is_busy.iter().enumerate() {
            assert_near(found.rows[node].figures.utilisation, busy_share(seconds));
            for (&utilisation, seconds) in found.heat.rows[node].utilisation.iter().zip(seconds.chunks(2)) {
                assert_near(utilisation, busy_share(seconds));
            }
        }
    }
}

#[test]
fn five_thousand_resources_give_an_answer_of_bounded_size() {
    let rows = (1..=5_000).map(|node| format!("t{node},0,{node},n{node}\n"));
    let found = balance(&load(format!("task,start,end,node\n{}", String::from_iter(rows))), "lanes=2");
    assert_eq!(
        (found.measures.resources, found.rows.len(), found.columns.len(), found.heat.rows.len()),
        (5_000, 20, 125, 100)
    );
    assert_eq!(lanes::name(&found.rows[0].lane), "n4980");
    assert_eq!(found.heat.rows[1].first_resource, "n51");
    assert_eq!((found.columns[0].most, found.columns[0].least), (5_000.0, 4_961.0));
}

#[test]
fn messages_alone_are_spread_over_suites_families_and_hours() {
    let engine = load(
        day("/s/a/t", "1800 init, 9000 complete")
            + &day("/s/b/t", "0 init, 600 complete")
            + &day("/r/t", "0 init, 60 complete"),
    );
    let BalanceAnswer::NoResources(breakdown) = answer(&engine, "zone=Asia/Kolkata") else { panic!("resources") };
    let loads = |ranking: &Ranking| {
        Vec::from_iter(ranking.busiest.iter().map(|lane| format!("{} {}", lanes::name(lane), lane.load)))
    };
    assert_eq!(loads(&breakdown.suites), ["/s 7800", "/r 60"]);
    assert_eq!(loads(&breakdown.families), ["/s/a 7200", "/s/b 600", "/r 60"]);
    // Midnight in UTC is 05:30 there.
    assert_eq!(breakdown.hours[4..9], [0.0, 660.0, 3_600.0, 3_600.0, 0.0]);
    let printed = report(&engine, "");
    assert_eq!(printed["resources"], json!([]));
    assert_eq!(printed["makespan_s"], json!(9_000.0));
}

#[test]
fn too_many_resources_are_refused() {
    let jobs =
        (1..=11).map(|job| format!("{job}|COMPLETED|2026-03-17T01:00:00|2026-03-17T02:00:00|r{job}n[1-100000]\n"));
    let engine = load(format!("JobID|State|Start|End|NodeList\n{}", String::from_iter(jobs)));
    let refusal = object(&engine, Report::Balance, &Filter::default()).unwrap_err();
    assert!(refusal.contains("more resources than the limit of 1,000,000"), "{refusal}");
}
