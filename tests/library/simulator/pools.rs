//! Pools of any size, the search for the smallest, and what a simulation hands on.

use super::*;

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
