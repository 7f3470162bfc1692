//! The dispatcher's rules in `docs/simulator.md`, one test each.

mod pools;
mod random;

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
