//! Short ways to write a log and to read what came of it.

use std::io::Read;
use std::path::{Path, PathBuf};

use runlens::engine::job::Product;
use runlens::engine::query::Question;
use runlens::model::{Phrase, ProblemKind, Time};
use runlens::plan::PlanQuery;
use runlens::view::View;
use runlens::{Engine, Filter, Output, ReadOptions, Refusal, Report, Source, Zone};
use serde_json::{Value, json};

pub const MIDNIGHT: &str = "2020-11-22T00:00:00Z";

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

pub fn sample_text(name: &str) -> String {
    std::fs::read_to_string(sample(name)).unwrap()
}

pub fn time(text: &str) -> Time {
    Time::from_rfc3339(text).unwrap()
}

pub fn message(task: &str, cycle: &str, time: &str, command: &str, job: &str, args: &[&str]) -> Value {
    json!({"app": "nwpc-message-client", "type": "ecflow-client", "time": time, "data": {
        "args": args, "command": command, "ecf_date": cycle, "ecf_host": "login", "ecf_name": task,
        "ecf_port": "31071", "ecf_rid": job, "ecf_tryno": "", "envs": null}})
}

/// One task's day, from steps such as `"0 submit, 4 init #17, 9 force complete"`: the second after
/// [`MIDNIGHT`], the command, and the job or the arguments.
pub fn day(task: &str, steps: &str) -> String {
    let line = |step: &str| {
        let words: Vec<&str> = step.split_whitespace().collect();
        let at = time(MIDNIGHT) + runlens::model::Span::from_secs_f64(words[0].parse().unwrap());
        let (job, args): (Vec<&str>, Vec<&str>) = words[2..].iter().partition(|word| word.starts_with('#'));
        format!(
            "{}\n",
            message(task, "20201122", &at.to_string(), words[1], job.first().map_or("", |job| &job[1..]), &args)
        )
    };
    steps.split(',').map(line).collect()
}

pub fn source(input: impl Read) -> Source {
    runlens::read("log", input, &ReadOptions::default()).remove(0).unwrap()
}

pub fn options(edit: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    edit(&mut options);
    options
}

pub fn in_zone(name: &str) -> ReadOptions {
    options(|options| options.source_zone = name.parse().unwrap())
}

pub fn try_load(file: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Engine, Refusal> {
    runlens::read("log", file.as_ref(), options).into_iter().collect::<Result<_, _>>().map(Engine::new)
}

#[track_caller]
pub fn load(file: impl AsRef<[u8]>) -> Engine {
    try_load(file, &ReadOptions::default()).unwrap()
}

pub fn load_all(files: &[&str]) -> Engine {
    Engine::new(files.iter().map(|file| source(file.as_bytes())).collect())
}

#[track_caller]
pub fn refusal(file: impl AsRef<[u8]>) -> String {
    try_load(file, &ReadOptions::default()).err().expect("a refusal").to_string()
}

/// Some fields of each attempt, with spaces between and `-` for none. Times lose their date.
pub fn fields(engine: &Engine, names: &str) -> Vec<String> {
    let text = |value: &Value| match value {
        Value::Null => "-".to_owned(),
        Value::String(time) if time.len() >= 20 && time.ends_with('Z') => time[11..time.len() - 1].to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().filter_map(Value::as_str)).join(" ")),
        number => number.as_f64().unwrap().to_string(),
    };
    let brief = |row: &Value| Vec::from_iter(names.split(' ').map(|name| text(&row[name]))).join(" ");
    rows(engine, Report::Runs).iter().map(brief).collect()
}

pub fn worded(phrases: &[Phrase]) -> Vec<String> {
    phrases.iter().map(Phrase::to_string).collect()
}

pub fn warnings(engine: &Engine) -> String {
    worded(&engine.summary().sources[0].warnings).join(" ")
}

pub fn filtered_rows(engine: &Engine, report: Report, filter: &Filter) -> Vec<Value> {
    let mut json = Vec::new();
    engine.report(report, filter, Zone::UTC, Output::Json, &mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

/// A report that is one object.
pub fn object(engine: &Engine, report: Report, filter: &Filter) -> Result<Value, String> {
    let mut json = Vec::new();
    engine.report(report, filter, Zone::UTC, Output::Json, &mut json).map_err(|error| error.to_string())?;
    Ok(serde_json::from_slice(&json).unwrap())
}

/// From the keys of a link, such as `strategy=best&workers=3`.
pub fn view(keys: &str) -> View {
    View::from_fragment(keys).unwrap()
}

#[track_caller]
pub fn plan(engine: &Engine, keys: &str) -> Value {
    object(engine, Report::Plan(view(keys).plan), &view(keys).filter).unwrap()
}

/// One field of each assignment.
pub fn assigned(plan: &Value, field: &str) -> Value {
    plan["assignments"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

pub fn costs(costs: &[impl ToString]) -> Engine {
    load(format!(
        "task,cost\n{}",
        String::from_iter(costs.iter().enumerate().map(|(nth, cost)| format!("t{nth},{}\n", cost.to_string())))
    ))
}

#[track_caller]
pub fn make<P: Product<Query = PlanQuery>>(engine: &Engine, keys: &str) -> P {
    let view = view(keys);
    let query =
        PlanQuery { seed: view.seed.unwrap_or(0), ..view.plan_query(view.plan.strategy_given(engine.summary())) };
    product(engine, query)
}

#[track_caller]
pub fn product<P: Product>(engine: &Engine, query: P::Query) -> P {
    P::from_result(engine.job(&P::request(query)).work_out(P::KIND).unwrap()).unwrap()
}

#[track_caller]
pub fn assert_near(found: impl Into<Value>, expected: f64) {
    let found = found.into().as_f64().unwrap();
    assert!((found - expected).abs() <= 1e-6 * expected.abs().max(1.0), "{found} is not {expected}");
}

pub fn rows(engine: &Engine, report: Report) -> Vec<Value> {
    filtered_rows(engine, report, &Filter::default())
}

/// Each attempt as `"0 4 9 complete"`: submitted, started and ended in seconds after [`MIDNIGHT`].
pub fn attempts(engine: &Engine) -> Vec<String> {
    let second = |value: &Value| {
        value.as_str().map_or("-".to_owned(), |text| (time(text) - time(MIDNIGHT)).secs_f64().to_string())
    };
    let brief = |row: &Value| {
        format!(
            "{} {} {} {}",
            second(&row["submitted"]),
            second(&row["started"]),
            second(&row["ended"]),
            row["outcome"].as_str().unwrap()
        )
    };
    rows(engine, Report::Runs).iter().map(brief).collect()
}

/// Each kind of problem of the first file, with its count and the lines of its examples.
pub fn problems(engine: &Engine) -> Vec<(ProblemKind, u64, Vec<u64>)> {
    let problems = engine.summary().sources[0].problems.iter();
    problems
        .map(|problem| (problem.kind, problem.count, problem.examples.iter().map(|example| example.line).collect()))
        .collect()
}

pub fn ask<Q: Question>(engine: &Engine, question: Q) -> Q::Answer {
    Q::answer_in(engine.answer(&question.into_query())).unwrap()
}

/// Hands its bytes over a few at a time.
pub struct Trickle<'a>(pub &'a [u8], pub fastrand::Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = self.1.choice([1, 3, 17, 4099]).unwrap().min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}
