//! The `situations` command, against the transitions of NWPC's automaton.

use runlens::{Filter, Report};
use serde_json::json;

use crate::support::*;

const COMMANDS: [&str; 4] = ["submit", "init", "complete", "abort"];
/// Each state that is not final, with the state that each of [`COMMANDS`] leads to from it.
const TRANSITIONS: [(&str, [&str; 4]); 3] = [
    ("initial", ["submit", "unknown", "unknown", "unknown"]),
    ("submit", ["unknown", "active", "unknown", "error"]),
    ("active", ["unknown", "unknown", "complete", "error"]),
];

/// Every sequence of so many indexes into [`COMMANDS`]. They are the digits of the numbers in base 4.
fn sequences_of(length: u32) -> impl Iterator<Item = Vec<usize>> {
    let base = COMMANDS.len();
    (0..base.pow(length)).map(move |number| (0..length).map(|place| number / base.pow(place) % base).collect())
}

/// The log of one task that sends these commands a second apart.
fn log_of(task: &str, sequence: &[usize]) -> String {
    let steps = sequence.iter().enumerate().map(|(second, &command)| format!("{second} {}", COMMANDS[command]));
    day(task, &Vec::from_iter(steps).join(","))
}

#[test]
fn every_sequence_of_up_to_five_commands_follows_the_transitions() {
    let sequences = Vec::from_iter((1..=5).flat_map(sequences_of));
    let log = sequences.iter().enumerate().map(|(index, sequence)| log_of(&format!("/s/{index:04}"), sequence));
    let rows = rows(&load(String::from_iter(log)), Report::Situations);
    assert_eq!(rows.len(), 4 + 16 + 64 + 256 + 1024);

    for (sequence, row) in sequences.iter().zip(rows) {
        let mut state = "initial";
        let mut points = Vec::new();
        for (second, &command) in sequence.iter().enumerate() {
            let Some((_, next_states)) = TRANSITIONS.iter().find(|(from, _)| *from == state) else { break };
            state = next_states[command];
            if state != "unknown" {
                points.push(json!({"status": COMMANDS[command], "time": format!("2020-11-22 00:00:0{second}+00:00")}));
            }
        }
        assert_eq!(row["situation"], state, "{sequence:?}");
        assert_eq!(row["time_points"], json!(points), "{sequence:?}");
        assert_eq!(row["time_periods"].as_array().unwrap().len(), if state == "complete" { 3 } else { 0 });
    }
}

#[test]
fn times_are_rounded_up_after_they_are_ordered() {
    let row = &rows(&load(day("/s/t", "18729.2 complete, 18503.9 init, 18503.4 submit")), Report::Situations)[0];
    let begin = "2020-11-22 05:08:24+00:00";
    let end = "2020-11-22 05:12:10+00:00";
    let periods = json!([
        {"start_time": begin, "end_time": end, "period_type": "in_all"},
        {"start_time": begin, "end_time": begin, "period_type": "in_submitted"},
        {"start_time": begin, "end_time": end, "period_type": "in_activate"}]);
    assert_eq!(row["time_periods"], periods);
    assert_eq!(rows(&load(day("/s/t", "0.4 init, 0.9 submit")), Report::Situations)[0]["situation"], "unknown");
}

#[test]
fn a_range_has_a_row_for_each_day_but_its_end() {
    let mut filter = Filter::default();
    filter.from = "2020-11-21".parse().ok();
    filter.to = "2020-11-24".parse().ok();
    let rows = filtered_rows(&load(day("/s/t", "0 submit")), Report::Situations, &filter);
    let days: Vec<_> = rows.iter().map(|row| [&row["cycle"], &row["situation"]]).collect();
    assert_eq!(days, [["2020-11-21", "initial"], ["2020-11-22", "submit"], ["2020-11-23", "initial"]]);
}
