//! Scenarios as files, as forms and in links.

use runlens::model::scenario::Scenario;
use runlens::simulate::FirstScenario;
use runlens::simulate::form::{Draft, Kind, SECTIONS, path};
use runlens::view::View;
use serde_json::{Value, json};

use crate::support::*;

/// Users keep scenarios, so this one must open in every later release.
#[test]
fn a_scenario_of_version_1_opens_whole() {
    let text = sample_text("terminal/scenario-1.json");
    let scenario: Scenario = ask(&load(&text), FirstScenario);
    fn assert_holds(found: &Value, kept: &Value) {
        match kept {
            Value::Object(fields) => fields.iter().for_each(|(key, kept)| assert_holds(&found[key], kept)),
            Value::Array(items) => items.iter().enumerate().for_each(|(nth, kept)| assert_holds(&found[nth], kept)),
            Value::Number(number) => assert_eq!(found.as_f64(), number.as_f64()),
            other => assert_eq!(found, other),
        }
    }
    assert_holds(&scenario.to_json(), &serde_json::from_str(&text).unwrap());
    let view = View { scenario: Some(Box::new(scenario.clone())), ..View::default() };
    assert_eq!((View::from_fragment(&view.to_fragment()), scenario.to_file().parse()), (Ok(view), Ok(scenario)));
}

#[test]
fn an_impossible_scenario_is_refused_with_the_fields_name() {
    for (pointer, value, expected) in [
        ("/runlens_scenario", json!(2), "runlens_scenario: version 2 is for a newer Runlens"),
        ("/servers", json!([]), "servers: must have at least one"),
        ("/servers/1/cores", json!(0), "servers[1].cores: is 0, and must be from 1"),
        ("/servers/1/cores", json!(-2), "servers[1].cores: invalid value"),
        ("/servers/1/address", json!("10.20.0.11"), "servers[1].address: is “10.20.0.11”, as an earlier"),
        ("/servers/0/type", json!("fast"), "servers[0].type: unknown variant `fast`"),
        ("/settings", json!({"longest_dwel_ms": 5}), "settings.longest_dwel_ms: unknown field"),
        ("/settings/longest_response_ms", json!(-1), "settings.longest_response_ms: is −1"),
        ("/work/2/per_second", json!(0), "work[2].per_second: is 0"),
        ("/work/0/content", json!("gate check"), "work[0].class: is needed"),
        (
            "/servers",
            json!([{"address": "a", "contents": ["statistics"]}]),
            "work[0].content: is “quay crane control”, which no server can run",
        ),
        ("/servers", json!([{"address": "a"}]), "work[3].gpu: is true, and no server"),
        ("/downtimes", json!([{"server": "x", "kind": "outage", "from_s": 1}]), "downtimes[0].server: is “x”"),
        (
            "/downtimes",
            json!([{"server": "10.20.0.11", "kind": "outage", "from_s": 9, "to_s": 1}]),
            "downtimes[0].to_s: is 1, and must be from 9",
        ),
        ("/duration_s", json!(1e7), "duration_s: gives about"),
    ] {
        let mut json = Scenario::example().to_json();
        *json.pointer_mut(pointer).unwrap() = value;
        assert!(refusal(json.to_string()).contains(expected), "{}", refusal(json.to_string()));
    }
}

#[test]
fn the_form_has_every_field_and_changes_nothing_by_itself() {
    let scenario: Scenario = sample_text("terminal/scenario-1.json").parse().unwrap();
    let (full, mut draft) = (Draft::of(&scenario), Draft::of(&Scenario::example()));
    for section in &SECTIONS {
        let rows = section.list.map_or(vec![None], |list| {
            (0..draft.rows(list)).for_each(|_| draft.remove_row(list, 0));
            (0..full.rows(list)).map(|nth| Some((list, nth))).inspect(|_| draft.add_row(list)).collect()
        });
        for (row, &(key, _, kind)) in rows.iter().flat_map(|&row| section.fields.iter().map(move |field| (row, field)))
        {
            draft.set(&path(row, key), kind, &full.text(&path(row, key)));
        }
    }
    assert_eq!(draft.scenario(), Ok(scenario));
    draft.set("servers[0].cores", Kind::Number, "many");
    assert_eq!(draft.scenario().unwrap_err().field, "servers[0].cores");
}

#[test]
fn a_loaded_terminal_gives_a_scenario_like_it() {
    let table = "id,class,server,received,assigned,responded,ended\n1,other,a,0,0,0.005,3\n2,other,a,1,1,1.02,2\n";
    let scenario: Scenario = ask(&load_all(&[table, "server,type,cores\nb,high-concurrency,8\n"]), FirstScenario);
    let servers = scenario.servers.iter().map(|server| (server.name(), server.cores, server.latency_ms));
    assert_eq!(
        (scenario.replay, Vec::from_iter(servers)),
        (true, vec![("a".to_owned(), 2, 5.0), ("b".to_owned(), 8, 0.0)])
    );
}
