//! A seeded workflow of any period, on Berlin's clock or in UTC, written as each kind of source would give it.

use std::fmt::Write;

use chrono::{DateTime, SecondsFormat, TimeDelta, TimeZone, Utc};
use chrono_tz::Tz;
use fastrand::Rng;

use crate::month::normal;
use crate::support::message;

/// Each task, its share of the workflow's usual length, and the task that it waits for.
pub const TASKS: [(&str, f64, Option<usize>); 5] = [
    ("fetch", 0.2, None),
    ("model", 0.5, Some(0)),
    ("plot", 0.3, Some(1)),
    ("check", 0.3, Some(0)),
    ("tidy", 0.3, None),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A table whose rows name their cycle.
    TableWithCycles,
    /// A table with only the times, as cron would leave it.
    PlainTable,
    /// ecFlow's messages, which name only a date.
    Messages,
}

#[derive(Clone, Copy, Debug)]
pub struct Workflow {
    pub period_minutes: i64,
    pub cycles: usize,
    pub clock: Tz,
    pub form: Form,
}

/// What is to happen to one task on one cycle. A test changes it to plant an incident. Its times are seconds.
pub struct Run {
    pub task: &'static str,
    /// Counted from 0.
    pub cycle: usize,
    pub submit_delay: f64,
    pub wait: f64,
    pub run_time: f64,
    pub fails: bool,
    pub is_skipped: bool,
}

impl Workflow {
    /// A month from 5 October 2026, or forty weeks, so that Europe's clocks change within it.
    pub fn new(period_minutes: i64, clock: Tz, form: Form) -> Workflow {
        let cycles = (30 * 1_440 / period_minutes).max(if period_minutes > 1_440 { 40 } else { 0 }) as usize;
        Workflow { period_minutes, cycles, clock, form }
    }

    /// The seconds that a cycle usually takes.
    pub fn length(self) -> f64 {
        (0.4 * 60.0 * self.period_minutes as f64).min(3_600.0)
    }

    /// Frequent work keeps its pace when the clocks change, and other work keeps its time of day.
    pub fn instant(self, cycle: usize) -> DateTime<Utc> {
        let first = self.clock.with_ymd_and_hms(2026, 10, 5, 4, 0, 0).unwrap();
        let elapsed = TimeDelta::minutes(self.period_minutes * cycle as i64);
        if self.period_minutes <= 60 {
            return (first + elapsed).to_utc();
        }
        self.clock.from_local_datetime(&(first.naive_local() + elapsed)).earliest().unwrap().to_utc()
    }

    /// The cycle as `findings` gives it: its `cycle_time`, or else its `cycle`.
    pub fn name(self, cycle: usize) -> String {
        let instant = self.instant(cycle);
        if self.period_minutes < 1_440 { stamp(instant) } else { instant.date_naive().to_string() }
    }

    pub fn log(self, seed: u64, mut plant: impl FnMut(&mut Run, &mut Rng)) -> String {
        let mut rng = Rng::with_seed(seed);
        let mut log = match self.form {
            Form::TableWithCycles => "task,submit,start,end,status,cycle\n",
            Form::PlainTable => "task,submit,start,end,status\n",
            Form::Messages => "",
        }
        .to_owned();
        for cycle in 0..self.cycles {
            let mut completions = [None; TASKS.len()];
            for (index, &(task, share, waits_for)) in TASKS.iter().enumerate() {
                let mut run = Run {
                    task,
                    cycle,
                    submit_delay: 3.0 * rng.f64(),
                    wait: 5.0 * rng.f64(),
                    run_time: self.length() * share * (0.04 * normal(&mut rng)).exp(),
                    fails: false,
                    is_skipped: false,
                };
                plant(&mut run, &mut rng);
                if let Some(released) =
                    waits_for.map_or(Some(0.0), |other| completions[other]).filter(|_| !run.is_skipped)
                {
                    let submit = released + run.submit_delay;
                    let times = [submit, submit + run.wait, submit + run.wait + run.run_time];
                    self.write(&run, times, &mut log);
                    completions[index] = (!run.fails).then_some(times[2]);
                }
            }
        }
        log
    }

    fn write(self, run: &Run, seconds: [f64; 3], log: &mut String) {
        let instant = self.instant(run.cycle);
        let [submit, start, end] = seconds.map(|seconds| stamp(instant + TimeDelta::seconds(seconds as i64)));
        let path = format!("/fc/{}", run.task);
        let status = if run.fails { "failed" } else { "complete" };
        match self.form {
            Form::TableWithCycles => {
                writeln!(log, "{path},{submit},{start},{end},{status},{}", stamp(instant)).unwrap()
            }
            Form::PlainTable => writeln!(log, "{path},{submit},{start},{end},{status}").unwrap(),
            Form::Messages => {
                let date = instant.format("%Y%m%d").to_string();
                for (time, command) in
                    [(submit, "submit"), (start, "init"), (end, if run.fails { "abort" } else { status })]
                {
                    writeln!(log, "{}", message(&path, &date, &time, command, "", &[])).unwrap();
                }
            }
        }
    }
}

fn stamp(time: DateTime<Utc>) -> String {
    time.to_rfc3339_opts(SecondsFormat::Secs, true)
}
