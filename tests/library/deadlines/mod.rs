//! Deadlines: their rules, their sources, what the views show of them, and how they travel.

mod rules;
mod shown;
mod sources;

use runlens::model::{Day, Span, Time};
use runlens::{Engine, Filter, Output, OwnDeadline, Report, Zone};
use serde_json::Value;

use crate::support::*;

const PRODUCTS: &str = "*/00/products=06:30";

fn recording() -> Engine {
    load(sample_text("ecflow/messages.ndjson"))
}

fn own(deadlines: &[&str]) -> Vec<OwnDeadline> {
    deadlines.iter().map(|deadline| deadline.parse().unwrap()).collect()
}

fn table(engine: &Engine, deadlines: &[&str]) -> Vec<Value> {
    rows(engine, Report::Deadlines(own(deadlines)))
}

/// The first letter of each row's state, with `x` for a miss.
fn states(engine: &Engine, deadline: &str) -> String {
    let letter = |row: &Value| row["state"].as_str().unwrap().replace("missed", "x").replace("at-risk", "p").remove(0);
    table(engine, &[deadline]).iter().map(letter).collect()
}

/// The notes beside a report, or else its refusal.
fn said(engine: &Engine, report: Report, filter: &Filter) -> Result<String, String> {
    let reported = engine.report(report, filter, Zone::UTC, Output::Csv, &mut std::io::sink());
    reported.map(|reported| reported.notes.join(" ")).map_err(|error| error.to_string())
}

/// The days count from Monday, 2 March 2026.
fn date(day: i32) -> Day {
    "2026-03-02".parse::<Day>().unwrap().plus(day)
}

/// A row of a run of ten minutes that ends so many minutes after its date's midnight in UTC.
fn run(task: &str, day: i32, end_minute: i64, status: &str) -> String {
    let end = time(&format!("{}T00:00:00Z", date(day))) + Span::seconds(60 * end_minute);
    run_on(task, &date(day).to_string(), end, status)
}

fn run_on(task: &str, cycle: &str, end: Time, status: &str) -> String {
    format!("{task},{cycle},{},{end},{status}\n", end - Span::seconds(600))
}

fn log(runs: impl IntoIterator<Item = String>) -> String {
    format!("task,cycle,start,end,status\n{}", String::from_iter(runs))
}
