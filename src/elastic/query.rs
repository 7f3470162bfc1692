//! Builds queries. A query may pass more than the user's filter does, since the filter is applied again afterwards.

use serde_json::{Value, json};

use super::mapping::Mapping;
use super::search::Search;
use crate::model::Day;

pub const TASK_FIELD: &str = "data.ecf_name";
pub const CYCLE_FIELD: &str = "data.ecf_date";

pub fn all_of(queries: impl IntoIterator<Item = Value>) -> Value {
    json!({"bool": {"filter": Vec::from_iter(queries)}})
}

pub fn any_of(queries: impl IntoIterator<Item = Value>) -> Value {
    json!({"bool": {"should": Vec::from_iter(queries), "minimum_should_match": 1}})
}

pub fn everything() -> Value {
    json!({"match_all": {}})
}

pub fn has_command(command: &str) -> Value {
    json!({"match": {"data.command": command}})
}

/// A force or a kill names its targets in its arguments, so no filter on a task's name may keep it out.
pub fn is_from_operator() -> Value {
    any_of(["force", "kill"].map(has_command))
}

/// Passes what `test` passes under any of the field's exact names, and everything if the field has none.
pub fn on_field(mapping: &Mapping, field: &str, test: impl Fn(&str) -> Value) -> Value {
    match mapping.exact_names(field) {
        Some(names) if !names.is_empty() => any_of(names.iter().map(|name| test(name))),
        _ => everything(),
    }
}

/// The search's dates, and with `task` the tasks whose path holds that text or fits that glob.
pub fn of_search(search: &Search, task: &str, mapping: &Mapping) -> Value {
    let mut tests = Vec::new();
    if let Some(since) = search.since {
        tests.push(json!({"range": {"time": {"gte": since.to_string()}}}));
    }
    if search.from.is_some() || search.to.is_some() {
        tests.push(in_cycles(mapping, search.from, search.to));
    }
    if let Some(pattern) = wildcard_pattern(task.trim()) {
        tests.push(may_be_about_task(mapping, &pattern));
    }
    all_of(tests)
}

fn may_be_about_task(mapping: &Mapping, pattern: &str) -> Value {
    let fits = |name: &str| json!({"wildcard": {name: {"value": pattern, "case_insensitive": true}}});
    // A keyword field leaves out a very long value, which therefore cannot be tested.
    let names = mapping.exact_names(TASK_FIELD).unwrap_or_default();
    let has_keyword = Vec::from_iter(names.iter().map(|name| json!({"exists": {"field": name}})));
    any_of([on_field(mapping, TASK_FIELD, fits), json!({"bool": {"must_not": has_keyword}}), is_from_operator()])
}

/// The cluster knows no `[…]`, and ignores the case of only ASCII's letters, so any text may stand for either.
fn wildcard_pattern(task: &str) -> Option<String> {
    let before_brackets = task.split('[').next().filter(|text| !text.is_empty())?;
    Some(format!("*{}*", before_brackets.replace('\\', "\\\\").replace(|letter: char| !letter.is_ascii(), "*")))
}

/// The cycles from the first day up to, but without, the second.
///
/// An index may hold a cycle as a date, as the number 20261012, or as text in that form or with dashes.
pub fn in_cycles(mapping: &Mapping, from: Option<Day>, to: Option<Day>) -> Value {
    let range_in = |format: &str| {
        let bound = |name, day: Option<Day>| Some((name, day?.date().format(format).to_string()));
        Value::from_iter([bound("gte", from), bound("lt", to)].into_iter().flatten())
    };
    let is_date = mapping.has_type(CYCLE_FIELD, &["date", "date_nanos"]);
    let is_text = !is_date && !mapping.has_type(CYCLE_FIELD, &["long", "integer"]);
    let mut compact_range = range_in("%Y%m%d");
    if is_date {
        compact_range["format"] = "basic_date".into();
    }
    on_field(mapping, CYCLE_FIELD, |name| {
        let mut forms = vec![json!({"range": {name: compact_range}})];
        if is_text {
            forms.push(all_of([json!({"range": {name: range_in("%Y-%m-%d")}}), json!({"wildcard": {name: "????-*"}})]));
        }
        any_of(forms)
    })
}
