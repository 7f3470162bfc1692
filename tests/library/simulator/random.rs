//! What must hold of any run.

use super::*;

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
