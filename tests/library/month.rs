//! A seeded month of a suite, into which a test plants incidents.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;
use runlens::model::Span;
use runlens::{Day, Engine};

use crate::support::{load, time};

pub const MINUTE: f64 = 60.0;
pub const HOUR: f64 = 3_600.0;

pub struct Task {
    pub name: &'static str,
    /// The earliest hour of the day at which it is released.
    pub hour: f64,
    pub usual_minutes: f64,
    pub waits_for: &'static [&'static str],
}

impl Task {
    pub const fn on_the_clock(name: &'static str, hour: f64, usual_minutes: f64) -> Task {
        Task { name, hour, usual_minutes, waits_for: &[] }
    }

    const fn triggered(name: &'static str, usual_minutes: f64, waits_for: &'static [&'static str]) -> Task {
        Task { name, hour: 0.0, usual_minutes, waits_for }
    }
}

/// `fetch` fans out and `merge` fans in. `mask` is done long before `merge` needs it.
pub const SUITE: [Task; 11] = [
    Task::on_the_clock("fetch", 3.0, 10.0),
    Task::on_the_clock("mask", 2.5, 12.0),
    Task::triggered("land", 20.0, &["fetch"]),
    Task::triggered("sea", 20.0, &["fetch"]),
    Task::triggered("ice", 19.0, &["fetch"]),
    Task::triggered("merge", 15.0, &["land", "sea", "ice", "mask"]),
    Task::triggered("plot", 8.0, &["merge"]),
    Task::triggered("send", 5.0, &["merge"]),
    Task::on_the_clock("backup", 14.0, 30.0),
    Task::triggered("verify", 10.0, &["backup"]),
    Task::on_the_clock("tidy", 20.0, 0.1),
];

/// What is to happen to one task on one day. A test changes it to plant an incident. Its times are seconds.
pub struct Run {
    pub task: &'static str,
    /// Counted from 0, which is Monday 5 October 2026.
    pub day: usize,
    /// The time from its release to its first submit.
    pub submit_delay: f64,
    /// The time that each attempt waits in the queue.
    pub wait: f64,
    pub run_time: f64,
    /// How many attempts fail, each after half the run time.
    pub failures: usize,
    pub end: End,
}

/// What follows a run's failed attempts.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Completes,
    GivesUp,
    Hangs,
    /// The run has no attempt at all.
    IsSkipped,
}

impl Run {
    /// A run with no incident, and a little noise in each of its times.
    fn ordinary(task: &Task, day: usize, rng: &mut Rng) -> Run {
        Run {
            task: task.name,
            day,
            run_time: MINUTE * task.usual_minutes * (0.05 * normal(rng)).exp(),
            submit_delay: 20.0 * rng.f64(),
            wait: 10.0 * rng.f64(),
            failures: 0,
            end: End::Completes,
        }
    }

    pub fn is(&self, task: &str, day: usize) -> bool {
        self.task == task && self.day == day
    }

    /// Writes a row for each attempt, and returns when the run completed. Times are seconds from the day's midnight.
    fn write(&self, released: f64, csv: &mut String) -> Option<f64> {
        if self.end == End::IsSkipped {
            return None;
        }
        let cycle = day(self.day);
        let midnight = time(&format!("{cycle}T00:00:00Z"));
        let timestamp = |seconds: f64| (midnight + Span::from_secs_f64(seconds.round())).to_string();
        let mut now = released + self.submit_delay;
        let mut attempt = |run_time: f64, status: &str| {
            let submit = timestamp(now);
            now += self.wait;
            let start = timestamp(now);
            now += run_time;
            let end = if status == "running" { String::new() } else { timestamp(now) };
            writeln!(csv, "/fc/{},{cycle},{submit},{start},{end},{status}", self.task).unwrap();
        };
        for _ in 0..self.failures {
            attempt(self.run_time / 2.0, "failed");
        }
        match self.end {
            End::Completes => attempt(self.run_time, "complete"),
            End::Hangs => attempt(self.run_time, "running"),
            End::GivesUp | End::IsSkipped => {}
        }
        (self.end == End::Completes).then_some(now)
    }
}

/// A draw from the standard normal distribution.
pub fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
}

pub fn day(number: usize) -> Day {
    "2026-10-05".parse::<Day>().unwrap().plus(number as i32)
}

/// The attempts of some tasks over some days, as CSV. Each task must come after those that it waits for.
pub fn table(tasks: &[Task], days: usize, seed: u64, mut plant: impl FnMut(&mut Run, &mut Rng)) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut csv = "task,cycle,submit,start,end,status\n".to_owned();
    for day in 0..days {
        let mut completions = HashMap::<&str, f64>::new();
        for task in tasks {
            let mut run = Run::ordinary(task, day, &mut rng);
            plant(&mut run, &mut rng);
            let wait_for = |latest: f64, other| Some(latest.max(*completions.get(other)?));
            let released = task.waits_for.iter().try_fold(HOUR * task.hour, wait_for);
            if let Some(completed) = released.and_then(|released| run.write(released, &mut csv)) {
                completions.insert(task.name, completed);
            }
        }
    }
    csv
}

/// Four weeks of [`SUITE`].
pub fn month(seed: u64, plant: impl FnMut(&mut Run, &mut Rng)) -> Engine {
    load(table(&SUITE, 28, seed, plant))
}
