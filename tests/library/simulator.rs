//! The dispatcher's rules in `docs/simulator.md`, one test each, and what must hold of any run.

use std::cell::RefCell;

use fastrand::Rng;
use runlens::analysis::audit::Alarm;
use runlens::engine::job::Product;
use runlens::model::scenario::Scenario;
use runlens::present::simulation::{self, SimulatedFiles};
use runlens::simulate::{Fewest, FirstScenario, PeakPeriod, Simulated, SimulationQuery};
use runlens::support::{progress, zip};
use runlens::{Engine, Output, Report, SimulateOptions, SimulatedTable, Zone};
use serde_json::{Value, json};

use crate::support::*;

/// The rows that `runlens simulate` writes.
fn printed(engine: &Engine, table: SimulatedTable) -> Vec<Value> {
    let mut options = SimulateOptions::default();
    options.table = table;
    rows(engine, Report::Simulate(options))
}

fn simulate<P: Product<Query = SimulationQuery>>(engine: &Engine) -> P {
    product(engine, view("").simulation_query(ask(engine, FirstScenario)))
}

/// The text of a scenario's file with these fields.
fn scenario(mut fields: Value) -> String {
    fields["runlens_scenario"] = json!(1);
    fields.to_string()
}

/// Loads a scenario that replays these tasks. Each is `content second seconds`: when it arrives, and how long it runs.
fn replay(mut fields: Value, tasks: &str) -> Engine {
    fields["replay"] = json!(true);
    let mut table = "id,content,received,assigned,responded,ended\n".to_owned();
    for (id, task) in tasks.split(',').enumerate() {
        let [content, start, run_time] = Vec::from_iter(task.split_whitespace())[..] else { panic!("{task}") };
        let end = start.parse::<f64>().unwrap() + run_time.parse::<f64>().unwrap();
        table += &format!("{id},{content},{start},{start},{start},{end}\n");
    }
    load_all(&[&scenario(fields), &table])
}

/// A time in a row, in seconds from the epoch, where a scenario starts by default.
fn second(field: &Value) -> Option<f64> {
    Some(time(field.as_str()?).nanos() as f64 / 1e9)
}

/// Replays the tasks, and gives each as `server assigned responded ended status`.
fn run(fields: Value, tasks: &str) -> Vec<String> {
    let brief = |row: &Value| {
        let times = ["assigned", "responded", "ended"]
            .map(|name| second(&row[name]).map_or("-".to_owned(), |second| second.to_string()));
        format!("{} {} {}", row["server"].as_str().unwrap_or("-"), times.join(" "), row["status"].as_str().unwrap())
    };
    printed(&replay(fields, tasks), SimulatedTable::Tasks).iter().map(brief).collect()
}

/// Replays the tasks, and gives the server of each.
fn servers_of(fields: Value, tasks: &str) -> String {
    Vec::from_iter(run(fields, tasks).iter().map(|row| row.split(' ').next().unwrap())).join(" ")
}

/// Gives each alarm as `second level kind`. Those of the CPU are left out, since any busy core raises one.
fn alarms(engine: &Engine) -> Vec<String> {
    let simulated: Simulated = simulate(engine);
    let brief =
        |alarm: &Alarm| format!("{} {} {}", alarm.time.nanos() as f64 / 1e9, alarm.level.key(), alarm.cause.key());
    simulated.audit.health.alarms.iter().filter(|alarm| alarm.cause.key() != "cpu").map(brief).collect()
}

/// Settings under which no task ever times out.
fn no_timeouts() -> Value {
    json!({"longest_dwell_ms": 1e9, "longest_response_ms": 1e9})
}

#[test]
fn tasks_go_out_by_priority_and_then_in_order_of_arrival() {
    let found = run(
        json!({"settings": no_timeouts(), "servers": [{"address": "a", "queue": 0}]}),
        "statistics 0 10, statistics 1 1, yard-plan 2 1, berth-plan 3 1, slot-selection 4 1",
    );
    assert_eq!(
        found,
        [
            "a 0 0 10 complete",
            "a 13 13 14 complete",
            "a 11 11 12 complete",
            "a 12 12 13 complete",
            "a 10 10 11 complete"
        ]
    );
}

#[test]
fn a_server_must_be_able_to_run_the_content_and_one_that_waits_holds_up_no_other() {
    let servers = json!([
        {"address": "a", "queue": 0, "contents": ["选位决策"]},
        {"address": "b", "queue": 0, "contents": ["statistics"]},
    ]);
    let found = run(
        json!({"settings": no_timeouts(), "servers": servers}),
        "slot-selection 0 5, slot-selection 1 1, statistics 2 1",
    );
    assert_eq!(found, ["a 0 0 5 complete", "a 5 5 6 complete", "b 2 2 3 complete"]);
}

#[test]
fn the_preferred_type_comes_first_while_it_has_room() {
    let servers = json!([
        {"address": "o"},
        {"address": "c", "type": "compute-intensive"},
        {"address": "h", "type": "high-concurrency", "cores": 2, "queue": 0},
    ]);
    assert_eq!(
        servers_of(json!({"servers": servers}), "recognition 0 9, recognition 1 9, yard-plan 2 9, recognition 3 9"),
        "h h c o"
    );
}

#[test]
fn then_the_lowest_cpu_use() {
    let servers = json!([{"address": "a", "cores": 2}, {"address": "b", "cores": 5}]);
    // a is at 50% after one task, and b at 60% after three.
    assert_eq!(
        servers_of(
            json!({"servers": servers}),
            "statistics 0 9, statistics 1 9, statistics 2 9, statistics 3 9, statistics 4 9"
        ),
        "a b b b a"
    );
}

#[test]
fn then_the_lowest_memory_use() {
    let servers =
        json!([{"address": "small", "cores": 9, "memory_gb": 1}, {"address": "large", "cores": 9, "memory_gb": 8}]);
    let work = json!([{"content": "statistics", "per_second": 1, "run_ms": 1e6, "fixed": true, "memory_mb": 100}]);
    let found =
        printed(&load(scenario(json!({"servers": servers, "work": work, "duration_s": 30}))), SimulatedTable::Tasks);
    assert_eq!([0, 1, 2, 3].map(|nth| found[nth]["server"].as_str().unwrap()), ["small", "large", "large", "small"]);
}

#[test]
fn then_the_fewest_waiting_tasks() {
    let servers = json!([{"address": "a", "queue": 5}, {"address": "b", "queue": 5}]);
    assert_eq!(
        servers_of(json!({"settings": no_timeouts(), "servers": servers}), &["statistics 0 9"; 6].join(",")),
        "a b a b a b"
    );
}

#[test]
fn past_the_longest_dwell_a_task_fails_with_an_alarm() {
    let fields = json!({"settings": {"longest_dwell_ms": 2_000}, "servers": [{"address": "a", "queue": 0}]});
    let tasks = "statistics 0 5, statistics 1 1, statistics 3 1";
    assert_eq!(run(fields.clone(), tasks), ["a 0 0 5 complete", "- - - 3 assign-failed", "a 5 5 6 complete"]);
    assert_eq!(alarms(&replay(fields, tasks)), ["3 alarm assign-failed"]);
}

#[test]
fn past_the_longest_response_a_task_is_assigned_again_and_elsewhere() {
    let servers = json!([
        {"address": "slow", "type": "high-concurrency", "latency_ms": 1_500},
        {"address": "b", "latency_ms": 1_000},
    ]);
    assert_eq!(
        run(json!({"settings": {"longest_response_ms": 1_000}, "servers": servers}), "recognition 0 1"),
        ["b 1 2 3 complete"]
    );
}

#[test]
fn a_failed_assignment_is_repeated_until_the_reassignments_are_used_up() {
    let refusing = json!({"address": "a", "refusal_rate": 1, "latency_ms": 100});
    assert_eq!(run(json!({"servers": [refusing, {"address": "b"}]}), "statistics 0 1"), ["b 0.1 0.1 1.1 complete"]);
    let alone = json!({"settings": {"most_reassignments": 3}, "servers": [refusing]});
    assert_eq!(run(alone.clone(), "statistics 0 1"), ["a 0.3 - 0.4 assign-failed"]);
    assert_eq!(alarms(&replay(alone, "statistics 0 1")), ["0.4 alarm assign-failed"]);
}

#[test]
fn a_server_takes_tasks_only_while_it_is_registered_and_finishes_what_it_has() {
    let servers = json!([
        {"address": "a", "port": 1, "cores": 9, "registers_at_s": 2, "deregisters_at_s": 5},
        {"address": "a", "port": 2},
    ]);
    let found = run(json!({"servers": servers}), "statistics 0 1, statistics 2 9, statistics 5 1");
    assert_eq!(found, ["a:2 0 0 1 complete", "a:1 2 2 11 complete", "a:2 5 5 6 complete"]);
}

#[test]
fn a_silent_server_is_disabled_with_an_alarm_and_enabled_again_with_a_notice() {
    let fields = json!({
        "settings": {"silence_ms": 2_000, "longest_response_ms": 9_000},
        "servers": [{"address": "a", "type": "high-concurrency"}, {"address": "b", "cores": 9}],
        "downtimes": [{"server": "a", "kind": "outage", "from_s": 1, "to_s": 6}],
    });
    let tasks = "recognition 0 5, recognition 2 1, recognition 4 1, recognition 6 1";
    assert_eq!(
        run(fields.clone(), tasks),
        ["a 0 0 1 failed", "b 3 3 4 complete", "b 4 4 5 complete", "a 6 6 7 complete"]
    );
    assert_eq!(alarms(&replay(fields, tasks)), ["3 alarm disabled", "6 notice enabled"]);
}

#[test]
fn maintenance_takes_no_task_harms_none_and_outlasts_an_outage() {
    let downtimes = json!([
        {"server": "a", "kind": "maintenance", "from_s": 1, "to_s": 9},
        {"server": "a", "kind": "outage", "from_s": 3, "to_s": 5},
    ]);
    let fields = json!({"settings": no_timeouts(), "servers": [{"address": "a", "cores": 9}], "downtimes": downtimes});
    assert_eq!(run(fields.clone(), "statistics 0 2, statistics 1 1"), ["a 0 0 2 complete", "a 9 9 10 complete"]);
    assert!(alarms(&replay(fields, "statistics 0 2, statistics 1 1")).is_empty());
}

/// Server 0 can run anything, so that every content has a server.
fn random_server(number: u8, random: &mut Rng) -> Value {
    let kind = random.choice(["other", "high-concurrency"]);
    let contents = random.choice([&[][..], &["recognition"]]).filter(|_| number > 0);
    json!({
        "address": format!("s{number}"),
        "type": kind,
        "cores": random.u8(1..3),
        "queue": random.u8(..3),
        "latency_ms": random.u8(..3) * 20,
        "refusal_rate": random.choice([0.0, 0.2]),
        "contents": contents.unwrap_or_default(),
        "registers_at_s": random.u8(..2),
        "deregisters_at_s": random.u8(5..40),
    })
}

fn random_downtime(random: &mut Rng) -> Value {
    let from = random.u8(..15);
    json!({
        "server": format!("s{}", random.u8(..3)),
        "kind": random.choice(["outage", "maintenance"]),
        "from_s": from,
        "to_s": from + random.u8(..5),
    })
}

fn random_scenario(random: &mut Rng) -> String {
    let servers = Vec::from_iter((0..3).map(|number| random_server(number, random)));
    let downtimes = Vec::from_iter((0..4).map(|_| random_downtime(random)));
    let work = ["recognition", "yard plan", "statistics"]
        .map(|content| json!({"content": content, "per_second": random.u8(1..8), "run_ms": 300}));
    let settings = json!({
        "longest_dwell_ms": 900,
        "longest_response_ms": 300,
        "silence_ms": 500,
        "most_reassignments": random.u8(..3),
    });
    scenario(json!({
        "seed": random.u32(..),
        "settings": settings,
        "servers": servers,
        "downtimes": downtimes,
        "work": work,
        "duration_s": 20,
    }))
}

#[test]
fn no_task_is_lost_none_goes_to_a_server_that_is_not_enabled_and_the_audit_finds_the_order_kept() {
    let mut random = Rng::with_seed(8);
    for _ in 0..60 {
        let scenario = random_scenario(&mut random);
        let [tasks, samples] =
            [SimulatedTable::Tasks, SimulatedTable::Samples].map(|table| printed(&load(&scenario), table));
        for (task, number) in tasks.iter().zip(1..) {
            assert_eq!(task["id"], number.to_string());
            assert!(
                ["complete", "failed", "assign-failed"].map(Value::from).contains(&task["status"])
                    && task["ended"].is_string(),
                "{task}"
            );
            let last_sample = samples.iter().rfind(|sample| {
                sample["server"] == task["server"] && second(&sample["time"]) <= second(&task["assigned"])
            });
            assert!(task["server"].is_null() || last_sample.unwrap()["state"] == "enabled", "{task} in {scenario}");
        }
        let mut csv = Vec::new();
        load(&scenario)
            .report(Report::Simulate(Default::default()), &Default::default(), Zone::UTC, Output::Csv, &mut csv)
            .unwrap();
        let audit = crate::audit::report(&load(csv), "");
        assert_eq!(
            (&audit["overall"]["tasks"], &audit["verdicts"][1]["kept"]),
            (&json!(tasks.len()), &json!(true)),
            "{scenario}"
        );
    }
}

#[test]
fn the_same_seed_gives_the_same_table() {
    let table = |seed| {
        printed(&load(Scenario { seed, duration_s: 10.0, ..Scenario::example() }.to_file()), SimulatedTable::Tasks)
    };
    assert!(table(5) == table(5) && table(5) != table(6));
}

#[test]
fn tasks_arrive_at_their_rate_and_faster_at_the_peak() {
    let work = json!([{"content": "statistics", "per_second": 50, "run_ms": 1}]);
    let fields = json!({
        "servers": [{"address": "a"}],
        "work": work,
        "duration_s": 100,
        "peak": {"from_s": 60, "to_s": 70, "factor": 4},
    });
    let engine = load(scenario(fields));
    let tasks = printed(&engine, SimulatedTable::Tasks);
    for (seconds, expected) in [(0.0..60.0, 3_000.0), (60.0..70.0, 2_000.0), (70.0..100.0, 1_500.0_f64)] {
        let count = tasks.iter().filter(|task| seconds.contains(&second(&task["received"]).unwrap())).count() as f64;
        assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{count} in {seconds:?}");
    }
    let simulated: Simulated = simulate(&engine);
    assert_eq!(simulated.peak, PeakPeriod { from_s: 60.0, to_s: 70.0 });
}

/// The mean wait in an M/M/c queue, in seconds: Erlang's C formula, divided by the rate at which the queue shrinks.
fn mean_wait(arrival_rate: f64, service_rate: f64, servers: i32) -> f64 {
    let load = arrival_rate / service_rate;
    let term = |count: i32| load.powi(count) / (1..=count).map(f64::from).product::<f64>();
    let all_busy = term(servers) / (1.0 - load / f64::from(servers));
    let chance_of_waiting = all_busy / ((0..servers).map(term).sum::<f64>() + all_busy);
    chance_of_waiting / (f64::from(servers) * service_rate - arrival_rate)
}

#[test]
fn the_mean_wait_is_that_of_an_mmc_queue() {
    let three = Value::from_iter(["a", "b", "c"].map(|address| json!({"address": address, "queue": 0})));
    let one = json!([{"address": "a", "cores": 3, "queue": 1_000_000}]);
    for (servers, waits_at_dispatcher) in [(three, true), (one, false)] {
        let work = json!([{"content": "statistics", "per_second": 2, "run_ms": 1_000}]);
        let engine =
            load(scenario(json!({"settings": no_timeouts(), "servers": servers, "work": work, "duration_s": 75_000})));
        let simulated: Simulated = simulate(&engine);
        let wait =
            if waits_at_dispatcher { simulated.audit.overall.dwell_ms } else { simulated.audit.overall.response_ms };
        assert!((wait.mean.unwrap() / 1e3 / mean_wait(2.0, 1.0, 3) - 1.0).abs() < 0.06, "{wait:?}");
    }
}

#[test]
fn the_fewest_servers_are_as_many_as_run_at_once() {
    let servers = Value::from_iter(["a", "b", "c", "d", "e"].map(|address| json!({"address": address})));
    let engine =
        replay(json!({"servers": servers}), "recognition 0 5, recognition 1 5, recognition 2 5, recognition 9 1");
    let fewest: Fewest = simulate(&engine);
    assert_eq!(
        Vec::from_iter(fewest.steps.iter().map(|step| (step.servers, step.missed))),
        [(5, 0.0), (4, 0.0), (3, 0.0), (2, 0.25)]
    );
    assert_eq!(
        simulation::fewest_text(&fewest),
        "3 of the 5 servers are enough, if 1% of the tasks may miss their limit. With 2 servers, 1 of 4 tasks would."
    );
    assert_eq!(fewest.scenario.unwrap().servers.len(), 3);
}

#[test]
fn any_log_can_be_replayed() {
    let engine = load_all(&[
        &scenario(json!({"servers": [{"address": "a"}], "replay": true})),
        &day("/s/t", "0 submit, 4 init, 9 complete"),
    ]);
    let found = printed(&engine, SimulatedTable::Tasks);
    assert_eq!((&found[0]["content"], &found[0]["ended"]), (&json!("/s/t"), &json!("2020-11-22T00:00:05Z")));
}

/// Two tasks run at once at second 20, so two servers must be up then.
const TWO_AT_ONCE: &str = "recognition 0 1, recognition 20 5, recognition 21 5";

fn four_equal_servers() -> Value {
    Value::from_iter(["a", "b", "c", "d"].map(|address| json!({"address": address})))
}

#[test]
fn the_fewest_servers_survive_an_outage_whichever_of_equal_servers_has_it() {
    let outage =
        |server: &str, from: u8| json!({"server": server, "kind": "outage", "from_s": from, "to_s": from + 10});
    let on_one = ["a", "b", "c", "d"].map(|server| vec![outage(server, 18)]);
    // Where every server goes down at some time, one that is taken away hands its outage on.
    let on_each = vec![outage("a", 40), outage("b", 60), outage("c", 80), outage("d", 18)];
    for downtimes in on_one.into_iter().chain([on_each]) {
        let fewest: Fewest =
            simulate(&replay(json!({"servers": four_equal_servers(), "downtimes": downtimes}), TWO_AT_ONCE));
        assert_eq!(fewest.servers_needed(), Some(3), "{downtimes:?}");
        assert_eq!(fewest.scenario.unwrap().downtimes.len(), downtimes.len());
    }
}

#[test]
fn the_search_for_the_fewest_says_how_far_it_has_come() {
    thread_local!(static HEARD: RefCell<Vec<(u64, u64)>> = const { RefCell::new(Vec::new()) });
    progress::listen(|done, most| HEARD.with_borrow_mut(|heard| heard.push((done, most))));
    let _: Fewest = simulate(&replay(json!({"servers": four_equal_servers()}), TWO_AT_ONCE));
    assert_eq!(HEARD.take(), [(0, 4), (1, 4), (2, 4), (3, 4), (4, 4)]);
}

#[test]
fn in_a_pool_of_any_size_a_task_goes_to_a_server_with_the_lowest_cpu_use() {
    let mut random = Rng::with_seed(20);
    for count in [1, 2, 3, 7, 16, 37] {
        let cores = Vec::from_iter((0..count).map(|_| random.u32(20..40)));
        let server = |(number, cores): (usize, &u32)| json!({"address": number.to_string(), "cores": cores});
        let servers = Value::from_iter(cores.iter().enumerate().map(server));
        // A task arrives each second, and none ends on a whole second.
        let tasks =
            Vec::from_iter((0..200).map(|second| format!("statistics {second} {}.5", random.usize(..12 * count))));
        let rows = printed(&replay(json!({"servers": servers}), &tasks.join(",")), SimulatedTable::Tasks);
        let server_of = |row: &Value| row["server"].as_str().unwrap().parse::<usize>().unwrap();
        for (nth, row) in rows.iter().enumerate() {
            let mut running = vec![0.0; count];
            for earlier in rows[..nth].iter().filter(|earlier| second(&earlier["ended"]) > second(&row["assigned"])) {
                running[server_of(earlier)] += 1.0;
            }
            let cpu_use = |server: usize| running[server] / f64::from(cores[server]);
            assert!((0..count).all(|other| cpu_use(server_of(row)) <= cpu_use(other)), "{row} of {count}");
        }
    }
}

#[test]
fn a_refused_task_goes_to_the_lightest_of_the_other_servers() {
    // Server b is the only one that is idle when the fifth task comes. Of the others, d has the lowest CPU use.
    let servers = json!([
        {"address": "a", "cores": 2}, {"address": "b", "refusal_rate": 1, "registers_at_s": 4},
        {"address": "c", "cores": 3}, {"address": "d", "cores": 9}, {"address": "e", "cores": 4},
    ]);
    let tasks = "statistics 0 9, statistics 1 9, statistics 2 9, statistics 3 9, statistics 5 9";
    assert_eq!(servers_of(json!({"servers": servers}), tasks), "a c d e d");
}

#[test]
fn an_outage_is_added_once_and_set_beside_the_same_tasks_without_it() {
    let engine = replay(json!({"servers": [{"address": "a", "cores": 2}]}), TWO_AT_ONCE);
    assert_eq!(simulate::<Simulated>(&engine).without_downtimes, None);
    let mut scenario = ask(&engine, FirstScenario);
    // The server is disabled at second 11, so the two later tasks find none.
    scenario.add_outage("a", 10.0, 30.0);
    scenario.add_outage("a", 10.0, 30.0);
    assert_eq!(scenario.downtimes.len(), 1);
    let simulated: Simulated = product(&engine, view("").simulation_query(scenario));
    let table = simulation::downtimes_table(&simulated, &view("").scope()).unwrap();
    let no_server = Vec::from_iter(table.rows[1].cells.iter().map(|cell| cell.as_shown(Zone::UTC)));
    assert_eq!(no_server, ["Got no server", "0", "2"]);
}

#[test]
fn a_downloaded_simulation_gives_the_same_audit() {
    let mut scenario = Scenario::example();
    scenario.add_outage("10.20.0.12", 60.0, 80.0);
    let engine = load(scenario.to_file());
    let SimulatedFiles(files) = simulate(&engine);
    let dropped = ask(&load(zip::stored(&files)), view("").audit_query()).unwrap();
    let simulated = simulate::<Simulated>(&engine).audit;
    assert!(dropped.has_server_table && dropped.health.alarms.iter().any(|alarm| alarm.cause.key() == "disabled"));
    assert_eq!(dropped.verdicts, simulated.verdicts);
    assert_eq!(dropped.overall, simulated.overall);
    assert_eq!(dropped.health.counts, simulated.health.counts);
    assert_eq!(dropped.health.histories, simulated.health.histories);
}
