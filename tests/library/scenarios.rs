//! Scenarios as files, as forms and in links.

use runlens::model::scenario::Scenario;
use runlens::present::simulation;
use runlens::present::simulation::draft::Draft;
use runlens::present::simulation::form::{self, Choices, FieldKind, FormRow};
use runlens::simulate::FirstScenario;
use runlens::view::View;
use serde_json::{Value, json};

use crate::support::*;

/// Asserts that `found` has every value of `expected`. It may have further fields.
fn assert_includes(found: &Value, expected: &Value) {
    match expected {
        Value::Object(fields) => {
            for (key, value) in fields {
                assert_includes(&found[key], value);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                assert_includes(&found[index], item);
            }
        }
        Value::Number(number) => assert_eq!(found.as_f64(), number.as_f64()),
        other => assert_eq!(found, other),
    }
}

/// Users keep scenarios, so this one must open in every later release.
#[test]
fn a_scenario_of_version_1_opens_whole() {
    let text = sample_text("terminal/scenario-1.json");
    let scenario: Scenario = ask(&load(&text), FirstScenario);
    assert_includes(&scenario.to_json(), &serde_json::from_str(&text).unwrap());
    let view = View { scenario: Some(Box::new(scenario.clone())), ..View::default() };
    assert_eq!(View::from_fragment(&view.to_fragment()), Ok(view));
    assert_eq!(scenario.to_file().parse(), Ok(scenario));
}

#[test]
fn an_impossible_scenario_is_refused_with_the_fields_name() {
    for (pointer, value, expected) in [
        ("/runlens_scenario", json!(2), "runlens_scenario: version 2 is for a newer Runlens"),
        ("/servers", json!([]), "servers: must have at least one"),
        ("/servers/1/cores", json!(0), "servers[1].cores: is 0, and must be from 1"),
        ("/servers/1/cores", json!(-2), "servers[1].cores: is “-2”, and must be a whole number"),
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
        let found = refusal(json.to_string());
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn the_form_has_every_field_and_changes_nothing_by_itself() {
    let scenario: Scenario = sample_text("terminal/scenario-1.json").parse().unwrap();
    let original = Draft::of(&scenario);
    // The form is filled in from the original, starting from another scenario.
    let mut draft = Draft::of(&Scenario::example());
    for section in form::sections() {
        let copy_fields = |draft: &mut Draft, row: Option<FormRow>| {
            for field in &section.fields {
                draft.set(&field.path(row), field.kind, &original.text(&field.path(row)));
            }
        };
        let Some(list) = section.list else {
            copy_fields(&mut draft, None);
            continue;
        };
        while draft.row_count(list) > 0 {
            draft.remove_row(FormRow { list, index: 0 });
        }
        for index in 0..original.row_count(list) {
            draft.add_row(list);
            copy_fields(&mut draft, Some(FormRow { list, index }));
        }
    }
    assert_eq!(draft.to_scenario(), Ok(scenario));
    draft.set("servers[0].cores", FieldKind::Number, "many");
    assert_eq!(draft.to_scenario().unwrap_err().field, "servers[0].cores");
}

#[test]
fn every_choice_in_the_form_is_one_that_a_scenario_may_have() {
    let mut scenario = Scenario::example();
    scenario.add_outage("10.20.0.11", 1.0, 2.0);
    for (path, choices) in [
        ("servers[0].type", Choices::ServerTypes),
        ("downtimes[0].kind", Choices::DowntimeKinds),
        ("work[0].class", Choices::Classes),
    ] {
        for choice in choices.all() {
            let mut draft = Draft::of(&scenario);
            draft.set(path, FieldKind::Choice(choices), choice.key);
            assert_eq!(Draft::of(&draft.to_scenario().unwrap()).text(path), choice.key);
        }
    }
}

#[test]
fn the_first_three_downtimes_are_described_and_the_rest_counted() {
    let downtimes = json!([
        {"server": "a", "kind": "outage", "from_s": 1000, "to_s": 1000.5},
        {"server": "a", "kind": "maintenance", "from_s": 2},
        {"server": "a", "kind": "outage", "from_s": 3},
        {"server": "a", "kind": "outage", "from_s": 4},
    ]);
    let scenario = Scenario { downtimes: serde_json::from_value(downtimes).unwrap(), ..Scenario::example() };
    assert_eq!(
        simulation::downtimes_text(&scenario),
        "a is down from second 1000 to 1000.5. a is in maintenance from second 2 on. a is down from second 3 on. \
         There is 1 more downtime."
    );
}

#[test]
fn a_loaded_terminal_gives_a_scenario_like_it() {
    let table = "id,class,server,received,assigned,responded,ended\n1,other,a,0,0,0.005,3\n2,other,a,1,1,1.02,2\n";
    let scenario: Scenario = ask(&load_all(&[table, "server,type,cores\nb,high-concurrency,8\n"]), FirstScenario);
    let servers = scenario.servers.iter().map(|server| (server.name(), server.cores, server.latency_ms));
    assert!(scenario.replay);
    assert_eq!(Vec::from_iter(servers), [("a".to_owned(), 2, 5.0), ("b".to_owned(), 8, 0.0)]);
}

#[test]
fn the_form_takes_a_percentage_and_names_a_wrong_field_as_it_is_labelled() {
    let mut draft = Draft::of(&Scenario::example());
    draft.set("settings.tolerance", FieldKind::Share, "5.7 %");
    assert_eq!(draft.to_scenario().unwrap().settings.tolerance, 0.057);
    draft.add_row(form::RowList::Downtimes);
    for (path, typed, expected) in [
        ("settings.silence_ms", "5%", "Disable after (ms): is “5%”, and must be a number."),
        ("servers[1].cores", "1.5", "Cores, row 2 of servers: is “1.5”, and must be a whole number"),
        ("servers[1].cores", "0", "Cores, row 2 of servers: is 0, and must be from 1"),
        ("downtimes[0].from_s", "", "From (s), row 1 of downtimes: is missing."),
    ] {
        let mut draft = draft.clone();
        draft.set(path, FieldKind::Number, typed);
        let error = draft.to_scenario().unwrap_err();
        assert!(error.field == path && draft.explain(&error).starts_with(expected), "{}", draft.explain(&error));
    }
}

#[test]
fn the_scenario_that_was_added_last_counts_even_if_it_was_added_before() {
    let [one, two] = [1, 2].map(|seed| Scenario { seed, ..Scenario::example() }.to_file());
    assert_eq!(ask(&load_all(&[&one, &two, &one]), FirstScenario).seed, 1);
}
