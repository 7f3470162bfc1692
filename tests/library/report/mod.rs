//! The HTML report and the hand-over note.

mod content;
mod hand_over;
mod periods;
mod privacy;

use runlens::{Engine, Output, Report, ReportOptions, Zone};

use crate::support::*;

const RECORDING: &str = "ecflow/messages.ndjson";
const CLUSTER: [&str; 2] = ["cluster/month.txt", "cluster/nodes.txt"];
const TERMINAL: [&str; 3] = ["terminal/dispatch.csv", "terminal/servers.csv", "terminal/loads.csv"];

fn samples(names: &[&str]) -> Engine {
    Engine::new(names.iter().map(|name| source(sample_text(name).as_bytes())).collect())
}

fn choices(edit: impl FnOnce(&mut ReportOptions)) -> ReportOptions {
    let mut options = ReportOptions::default();
    edit(&mut options);
    options
}

/// `keys` are those of an address, such as `from=2026-10-26`.
fn written(engine: &Engine, report: Report, keys: &str) -> Result<String, String> {
    let mut bytes = Vec::new();
    engine
        .report(report, &view(keys).filter, Zone::UTC, Output::Table, &mut bytes)
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[track_caller]
fn html(engine: &Engine, keys: &str, options: &ReportOptions) -> String {
    written(engine, Report::Html(options.clone()), keys).unwrap()
}

/// What a reader sees of the body, with a `|` in place of each run of tags.
fn text_of(html: &str) -> String {
    let pieces = html.split_once("<body>").unwrap().1.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    Vec::from_iter(pieces.filter(|piece| !piece.trim().is_empty())).join("|")
}

#[track_caller]
fn report_text(engine: &Engine, keys: &str) -> String {
    text_of(&html(engine, keys, &ReportOptions::default()))
}

fn sections(html: &str) -> Vec<&str> {
    html.split("<section id=").skip(1).map(|rest| rest.split_once('>').unwrap().0).collect()
}

#[track_caller]
fn assert_says(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "“{part}” is not in:\n{text}");
    }
}

/// A table with a run of `/s/t` at 04:00 on each of so many days from `first`, which takes `minutes(day)`.
fn daily(first: &str, days: impl IntoIterator<Item = i32>, minutes: impl Fn(i32) -> i32) -> Engine {
    let first: runlens::Day = first.parse().unwrap();
    let row = |nth| {
        let day = first.plus(nth);
        format!("/s/t,{day},{day}T04:00:00Z,{day}T04:{:02}:00Z,complete\n", minutes(nth))
    };
    load(format!("task,cycle,start,end,status\n{}", String::from_iter(days.into_iter().map(row))))
}

/// The large figure of each tile, and the line with its value before.
fn headline_values(html: &str) -> Vec<&str> {
    let values = ["<dd class=value>", "<dd class=before>"].into_iter().flat_map(|tag| html.split(tag).skip(1));
    values.map(|rest| rest.split_once('<').unwrap().0).collect()
}
