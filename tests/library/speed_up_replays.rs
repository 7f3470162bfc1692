//! Slack, gain and what-ifs against a plain scheduler, which runs a seeded suite again for each question.

use std::fmt::Write;

use fastrand::Rng;
use runlens::model::Span;
use runlens::{Engine, Report};
use serde_json::Value;

use crate::support::{load_all, message, rows, time, view};

const CYCLES: usize = 7;
/// The sizes of the families, in the order in which they run. A family of more than eight is joined another way.
const FAMILIES: [usize; 5] = [3, 10, 2, 9, 3];
const METER_STEPS: usize = 4;
/// It is longer than any slack.
const LONG_DELAY: f64 = 1e6;

enum Input {
    End(usize),
    Step(usize, usize),
    Family(usize),
}

struct Task {
    path: String,
    family: usize,
    inputs: Vec<Input>,
    /// The second of the day before which it is not submitted.
    clock: Option<f64>,
    runs: Vec<Run>,
}

/// Its times are seconds.
struct Run {
    lag: f64,
    wait: f64,
    /// All attempts but the last fail.
    run_times: Vec<f64>,
}

/// How one task is changed.
#[derive(Clone, Copy)]
struct Edit {
    factor: f64,
    clock_moved_by: f64,
    delay: f64,
}

const UNCHANGED: Edit = Edit { factor: 1.0, clock_moved_by: 0.0, delay: 0.0 };

/// The submit, start and end of each attempt.
type Times = Vec<[f64; 3]>;

fn step_time(times: &Times, step: usize) -> f64 {
    let [_, start, end] = times[times.len() - 1];
    start + (end - start) * step as f64 / (METER_STEPS + 1) as f64
}

fn end_of(times: &Times) -> f64 {
    times[times.len() - 1][2]
}

fn schedule(tasks: &[Task], cycle: usize, edit: impl Fn(usize) -> Edit) -> Vec<Times> {
    let mut all: Vec<Times> = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        let met = task.inputs.iter().map(|input| match *input {
            Input::End(other) => end_of(&all[other]),
            Input::Step(other, step) => step_time(&all[other], step),
            Input::Family(family) => family_end(tasks, &all, family),
        });
        let edit = edit(index);
        let run = &task.runs[cycle];
        let ready = met.chain(task.clock.map(|clock| clock + edit.clock_moved_by)).fold(f64::MIN, f64::max);
        let mut submit = ready + run.lag + edit.delay;
        let attempt = |run_time: &f64| {
            let times = [submit, submit + run.wait, submit + run.wait + run_time * edit.factor];
            submit = times[2] + 40.0;
            times
        };
        all.push(run.run_times.iter().map(attempt).collect());
    }
    all
}

fn family_end(tasks: &[Task], all: &[Times], family: usize) -> f64 {
    tasks.iter().zip(all).filter(|(task, _)| task.family == family).map(|(_, times)| end_of(times)).fold(0.0, f64::max)
}

/// The target is the last family.
fn target_end(tasks: &[Task], cycle: usize, edit: impl Fn(usize) -> Edit) -> f64 {
    family_end(tasks, &schedule(tasks, cycle, edit), FAMILIES.len() - 1)
}

/// Each clock and each awaited step decides some submit, since no log could show it otherwise.
fn seeded_suite(rng: &mut Rng) -> Vec<Task> {
    let mut tasks: Vec<Task> = Vec::new();
    for (family, &size) in FAMILIES.iter().enumerate() {
        for _ in 0..size {
            let earlier = tasks.len();
            let mut inputs = Vec::new();
            if earlier > 0 && rng.u8(..5) == 0 {
                inputs.push(Input::Step(rng.usize(..earlier), rng.usize(1..=METER_STEPS)));
            } else if earlier > 0 && rng.u8(..8) > 0 {
                inputs.extend((0..rng.usize(1..4)).map(|_| Input::End(rng.usize(..earlier))));
                inputs.extend((family > 0 && rng.bool()).then(|| Input::Family(rng.usize(..family))));
            }
            let is_timed = inputs.is_empty() || (matches!(inputs[0], Input::End(_)) && rng.u8(..5) == 0);
            let run = |_| Run {
                lag: if is_timed { 0.0 } else { rng.u8(..4).into() },
                wait: rng.u8(..30).into(),
                run_times: (0..1 + rng.u8(..10) / 8).map(|_| 100.0 * f64::from(rng.u8(1..15))).collect(),
            };
            let runs = (0..CYCLES).map(run).collect();
            let clock = inputs.is_empty().then(|| f64::from(rng.u32(3_600..7_200)));
            // The order of the names says nothing of the order of the runs.
            let path = format!("/s/f{}/t{}_{earlier}", (3 * family + 2) % FAMILIES.len(), rng.u8(..));
            tasks.push(Task { path, family, inputs, clock, runs });
            if is_timed && clock.is_none() {
                tasks[earlier].clock = Some(schedule(&tasks, 0, |_| UNCHANGED)[earlier][0][0] + 400.0);
            }
        }
    }
    tasks
}

fn family_path(tasks: &[Task], family: usize) -> &str {
    tasks.iter().find(|task| task.family == family).unwrap().path.rsplit_once('/').unwrap().0
}

fn definition(tasks: &[Task]) -> String {
    let mut text = "suite s\n".to_owned();
    for members in tasks.chunk_by(|a, b| a.family == b.family) {
        writeln!(text, "family {}", &family_path(tasks, members[0].family)[3..]).unwrap();
        for task in members {
            writeln!(text, "task {}", task.path.rsplit('/').next().unwrap()).unwrap();
            let terms = Vec::from_iter(task.inputs.iter().map(|input| match *input {
                Input::End(other) => format!("{} == complete", tasks[other].path),
                Input::Step(other, step) => format!("({0}:step ge {step} or {0} == complete)", tasks[other].path),
                Input::Family(family) => format!("{} == complete", family_path(tasks, family)),
            }));
            if !terms.is_empty() {
                writeln!(text, "trigger {}", terms.join(" and ")).unwrap();
            }
        }
        text += "endfamily\n";
    }
    text + "endsuite\n"
}

fn log(tasks: &[Task]) -> String {
    let mut log = String::new();
    for cycle in 0..CYCLES {
        let date = format!("202603{:02}", cycle + 1);
        for (task, times) in tasks.iter().zip(schedule(tasks, cycle, |_| UNCHANGED)) {
            let mut write = |second: f64, command: &str, args: &[&str]| {
                writeln!(log, "{}", message(&task.path, &date, &stamp(cycle, second), command, "", args)).unwrap();
            };
            for (nth, &[submit, start, end]) in times.iter().enumerate() {
                let is_last = nth + 1 == times.len();
                write(submit, "submit", &[]);
                write(start, "init", &[]);
                for step in (1..=METER_STEPS).filter(|_| is_last) {
                    write(step_time(&times, step), "meter", &["step", &step.to_string()]);
                }
                write(end, if is_last { "complete" } else { "abort" }, &[]);
            }
        }
    }
    log
}

fn stamp(cycle: usize, second: f64) -> String {
    (time("2026-03-01T00:00:00Z") + Span::from_secs_f64(86_400.0 * cycle as f64 + second)).to_string()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn what_if(engine: &Engine, tasks: &[Task], changes: &[String]) -> Vec<Value> {
    let mut options = view(&format!("target={}", family_path(tasks, FAMILIES.len() - 1))).speed_up_query().options;
    options.changes = changes.iter().map(|change| change.parse().unwrap()).collect();
    rows(engine, Report::WhatIf(options))
}

fn only(task: usize, edit: Edit) -> impl Fn(usize) -> Edit {
    move |other| if other == task { edit } else { UNCHANGED }
}

/// How much later the task can be submitted without moving the target. It is `None` if the target does not wait for it.
fn slack(tasks: &[Task], cycle: usize, task: usize) -> Option<f64> {
    let delayed = target_end(tasks, cycle, only(task, Edit { delay: LONG_DELAY, ..UNCHANGED }));
    let moved_by = delayed - target_end(tasks, cycle, |_| UNCHANGED);
    (moved_by > 0.0).then_some(LONG_DELAY - moved_by)
}

#[test]
fn slack_and_gain_are_those_of_one_replay_for_each_task() {
    for seed in 0..40 {
        let tasks = seeded_suite(&mut Rng::with_seed(seed));
        let engine = load_all(&[&log(&tasks), &definition(&tasks)]);
        let options = view(&format!("target={}", family_path(&tasks, FAMILIES.len() - 1))).speed_up_query().options;
        let found = rows(&engine, Report::Slack(options));
        assert!(found.is_sorted_by(|a, b| a["gain_s"].as_f64() >= b["gain_s"].as_f64()));
        for (index, task) in tasks.iter().enumerate() {
            let row = found.iter().find(|row| row["task"] == task.path);
            let slacks = Option::<Vec<f64>>::from_iter((0..CYCLES).map(|cycle| slack(&tasks, cycle, index)));
            let expected = slacks.map(|slacks| {
                let gains = (0..CYCLES).map(|cycle| {
                    target_end(&tasks, cycle, |_| UNCHANGED)
                        - target_end(&tasks, cycle, only(index, Edit { factor: 0.0, ..UNCHANGED }))
                });
                let critical = slacks.iter().filter(|&&slack| slack == 0.0).count() as f64;
                [critical, median(slacks.into_iter()), median(gains.clone()), gains.fold(0.0, f64::max)]
            });
            let figures = row.map(|row| {
                let [share, slack, gain, most] =
                    ["critical_share", "slack_s", "gain_s", "max_gain_s"].map(|key| row[key].as_f64().unwrap());
                [(share * CYCLES as f64).round(), slack, gain, most]
            });
            assert_eq!(figures, expected, "seed {seed}, {}", task.path);
        }
    }
}

#[test]
fn a_what_if_ends_when_the_changed_suite_does() {
    for seed in 100..140 {
        let mut rng = Rng::with_seed(seed);
        let tasks = seeded_suite(&mut rng);
        let engine = load_all(&[&log(&tasks), &definition(&tasks)]);
        for _ in 0..5 {
            let mut edits = vec![UNCHANGED; tasks.len()];
            let mut changes = Vec::new();
            for (index, task) in tasks.iter().enumerate().filter(|&(index, _)| slack(&tasks, 0, index).is_some()) {
                if rng.u8(..3) == 0 {
                    let percent = rng.i32(-100..200);
                    edits[index].factor += f64::from(percent) / 100.0;
                    changes.push(format!("{}={percent:+}%", task.path));
                }
                if task.clock.is_some() && rng.bool() {
                    let minutes = rng.i32(-50..50);
                    edits[index].clock_moved_by = 60.0 * f64::from(minutes);
                    changes.push(format!("{}={minutes:+}min", task.path));
                }
            }
            let found = what_if(&engine, &tasks, &changes);
            assert_eq!(found.len(), CYCLES);
            for (cycle, row) in found.iter().enumerate() {
                let expected = time(&stamp(cycle, target_end(&tasks, cycle, |task| edits[task])));
                let error = time(row["replayed_end"].as_str().unwrap()) - expected;
                assert!(error.abs() < Span::MILLISECOND, "seed {seed}: {row} against {expected} for {changes:?}");
            }
        }
    }
}

#[test]
fn with_nothing_changed_the_replay_gives_the_real_times() {
    for seed in 200..230 {
        let tasks = seeded_suite(&mut Rng::with_seed(seed));
        for engine in [load_all(&[&log(&tasks), &definition(&tasks)]), load_all(&[&log(&tasks)])] {
            let ends = what_if(&engine, &tasks, &[]).into_iter().map(|row| time(row["replayed_end"].as_str().unwrap()));
            let real = (0..CYCLES).map(|cycle| time(&stamp(cycle, target_end(&tasks, cycle, |_| UNCHANGED))));
            assert_eq!(Vec::from_iter(ends), Vec::from_iter(real), "seed {seed}");
        }
    }
}
