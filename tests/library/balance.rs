//! The measures of `docs/balance.md`.

use fastrand::Rng;
use runlens::analysis::balance::{Balance, BalanceAnswer, BalanceQuery};
use runlens::engine::job::Product;
use runlens::plan::Comparison;
use runlens::{Engine, Report};
use serde_json::{Value, json};

use crate::support::*;

fn answer(engine: &Engine, keys: &str) -> BalanceAnswer {
    let view = view(keys);
    ask(engine, BalanceQuery { scope: view.scope(), zoom: view.zoom, page: view.lane_page })
}

fn balance(engine: &Engine, keys: &str) -> Balance {
    let BalanceAnswer::Resources(balance) = answer(engine, keys) else { panic!("no resources") };
    *balance
}

fn report(engine: &Engine, keys: &str) -> Value {
    object(engine, Report::Balance, &view(keys).filter).unwrap()
}

#[test]
fn five_instances_with_equal_counts_are_144_percent_out_of_balance() {
    let engine = load(sample_text("plans/work_orders.csv"));
    let (printed, shown) = (report(&engine, ""), balance(&engine, ""));
    let each =
        |field: &str| Value::from_iter(printed["resources"].as_array().unwrap().iter().map(|row| row[field].clone()));
    assert_eq!((each("attempts"), each("busy_s")), (json!([6, 6, 6, 6, 5]), json!([62, 45, 183, 52, 33])));
    assert_eq!((&printed["makespan_s"], &printed["imbalance"], shown.spread.mean), (&json!(183.0), &json!(1.44), 75.0));
    // 13² + 30² + 108² + 23² + 42² = 15,026
    assert_near(printed["deviation_s"].clone(), (15_026_f64 / 5.0).sqrt());
    assert_near(shown.idle, 1.0 - 75.0 / 183.0);
    assert!(shown.sentence.starts_with("Instance 3 kept the batch waiting"), "{}", shown.sentence);

    let replay: Comparison = make(&engine, "view=balance");
    assert_eq!(replay.against(replay.best(), shown.makespan), "1 min 48 s sooner. No split can do better.");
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
        {"name": "n9", "attempts": 2, "busy_s": 18_000, "utilisation": 1},
        {"name": "n10", "attempts": 1, "busy_s": 7_200, "utilisation": 0.5},
    ]);
    assert_eq!(report(&engine, "")["resources"], expected);
    assert_eq!(balance(&engine, "").left_out, "Left out: 1 attempt with no start or end.");
    let replay: Comparison = make(&engine, "view=balance");
    assert_eq!((replay.tasks, replay.workers, replay.best().makespan), (3, 2, 14_400.0));
    assert!(replay.caveats.concat().contains("several attempts at once"));
}

#[test]
fn a_replay_of_a_few_wide_jobs_says_how_they_pass_the_limit() {
    let job = |id| format!("{id}|COMPLETED|2026-03-17T01:00:00|2026-03-17T02:00:00|n[1-1000]\n");
    let engine = load(format!("JobID|State|Start|End|NodeList\n{}", String::from_iter((1..=1_001).map(job))));
    let view = view("view=balance");
    let order = Comparison::request(view.plan_query(view.plan.strategy_given(engine.summary())));
    let refusal = engine.job(&order).work_out(Comparison::KIND).err().unwrap().to_string();
    assert!(refusal.contains("attempts, counted once on each of their nodes,"), "{refusal}");
}

#[test]
fn only_the_part_inside_the_window_counts() {
    let engine = load(JOBS);
    let day = report(&engine, "from=2026-03-18");
    assert_eq!(
        [&day["makespan_s"], &day["resources"][0]["busy_s"], &day["resources"][1]["busy_s"]],
        [&json!(10_800.0), &json!(14_400), &json!(3_600)]
    );
    // A node with nothing to do in the zoom is idle, and not absent.
    let zoomed = balance(&engine, "zoom=2026-03-18T02:00:00Z/2026-03-18T09:00:00Z");
    assert_eq!((zoomed.resources, zoomed.spread.mean, zoomed.spread.imbalance, zoomed.idle), (2, 1_800.0, 1.0, 0.5));
    assert_eq!(report(&engine, "outcome=failed")["resources"][0]["busy_s"], 10_800);
}

#[test]
fn utilisation_and_the_heat_map_agree_with_a_count_of_seconds() {
    let mut random = Rng::with_seed(4);
    for _ in 0..50 {
        let (mut table, mut busy) = ("task,start,end,node\nall,0,240,n0\n".to_owned(), [[false; 240]; 4]);
        busy[0].fill(true);
        for task in 0..30 {
            let (node, from) = (task % 3 + 1, random.usize(..239));
            let to = random.usize(from..240.min(from + 40));
            busy[node][from..to].fill(true);
            table += &format!("t{task},{from},{to},n{node}\n");
        }
        let (found, share) = (balance(&load(table), ""), |seconds: &[bool]| {
            seconds.iter().filter(|&&is| is).count() as f64 / seconds.len() as f64
        });
        for (node, seconds) in busy.iter().enumerate() {
            assert_near(found.lanes[node].1, share(seconds));
            found.heat.rows[node]
                .shares
                .iter()
                .zip(seconds.chunks(2))
                .for_each(|(&heat, seconds)| assert_near(heat, share(seconds)));
        }
    }
}

#[test]
fn five_thousand_resources_give_an_answer_of_bounded_size() {
    let rows = (1..=5_000).map(|node| format!("t{node},0,{node},n{node}\n"));
    let found = balance(&load(format!("task,start,end,node\n{}", String::from_iter(rows))), "lanes=2");
    assert_eq!((found.resources, found.lanes.len(), found.columns.len(), found.heat.rows.len()), (5_000, 20, 125, 100));
    assert_eq!((&*found.lanes[0].0.name, &*found.heat.rows[1].first), ("n4980", "n51"));
    assert_eq!((found.columns[0].most, found.columns[0].least), (5_000.0, 4_961.0));
}

#[test]
fn messages_alone_are_spread_over_suites_families_and_hours() {
    let engine = load(
        day("/s/a/t", "1800 init, 9000 complete")
            + &day("/s/b/t", "0 init, 600 complete")
            + &day("/r/t", "0 init, 60 complete"),
    );
    let BalanceAnswer::NoResources(shares) = answer(&engine, "zone=Asia/Kolkata") else { panic!("resources") };
    let loads = |lanes: &[runlens::analysis::lane::Lane]| {
        Vec::from_iter(lanes.iter().map(|lane| format!("{} {}", lane.name, lane.load)))
    };
    assert_eq!(loads(&shares.suites.0), ["/s 7800", "/r 60"]);
    assert_eq!(loads(&shares.families.0), ["/s/a 7200", "/s/b 600", "/r 60"]);
    // Midnight in UTC is 05:30 there.
    assert_eq!(shares.hours[4..9], [0.0, 660.0, 3_600.0, 3_600.0, 0.0]);
    assert_eq!((&report(&engine, "")["resources"], &report(&engine, "")["makespan_s"]), (&json!([]), &json!(9_000.0)));
}

#[test]
fn too_many_resources_are_refused() {
    let jobs =
        (1..=11).map(|job| format!("{job}|COMPLETED|2026-03-17T01:00:00|2026-03-17T02:00:00|r{job}n[1-100000]\n"));
    let engine = load(format!("JobID|State|Start|End|NodeList\n{}", String::from_iter(jobs)));
    assert!(
        object(&engine, Report::Balance, &Default::default())
            .unwrap_err()
            .contains("more resources than the limit of 1,000,000")
    );
}
