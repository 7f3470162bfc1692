//! A partition in which jobs have come to queue far longer than before.
//!
//! One user's large array always queues long behind itself. So each day counts with the median of its users' medians.

use std::collections::BTreeMap;

use super::{Placed, finding_of, for_each_attempt};
use crate::analysis::findings::{Finding, Symptom};
use crate::analysis::stats::quantile_of;
use crate::model::attribute::Label;
use crate::model::{Day, Name, Runs, Span};
use crate::support::sorting::Groups;

/// A day with fewer jobs than this says too little.
const MIN_JOBS_OF_DAY: usize = 3;
const MIN_DAYS_BEFORE: usize = 5;
const MIN_DAYS_SINCE: usize = 3;
/// Only so many of the last days are looked at.
const MAX_DAYS: usize = 120;
/// A long day's queue time is at least this many times that of the days before, and longer by this many seconds.
const MIN_RATIO: f64 = 3.0;
const MIN_GROWTH: f64 = 15.0 * 60.0;
/// At least this share of the days since are long, and at most the rest of those before.
const MIN_SHARE_OF_LONG_DAYS: f64 = 0.8;

pub fn find(runs: &Runs, found: &mut Vec<Finding>) {
    let mut by_partition = BTreeMap::<Name, Vec<Queued>>::new();
    for_each_attempt(runs, |job| {
        let attempt = job.attempt;
        let is_job_that_ran = attempt.origin.has_batch_jobs() && attempt.started.is_some();
        if let Some((eligible, queued)) = runs.eligible(attempt).zip(runs.queued(attempt)).filter(|_| is_job_that_ran) {
            let label = |label| runs.attributes.label(attempt.attributes, label);
            let queued = Queued {
                job,
                day: runs.source_zone.day_of(eligible),
                user: label(Label::User),
                seconds: queued.secs_f64(),
            };
            by_partition.entry(label(Label::Partition)).or_default().push(queued);
        }
    });
    found.extend(by_partition.iter().filter_map(|(&partition, jobs)| in_partition(runs, partition, jobs)));
}

struct Queued<'a> {
    job: Placed<'a>,
    /// The day on which it became eligible.
    day: Day,
    user: Name,
    seconds: f64,
}

fn in_partition(runs: &Runs, partition: Name, jobs: &[Queued]) -> Option<Finding> {
    let first_day = jobs.iter().map(|job| job.day).min()?;
    let by_day = Groups::of(jobs, |job| job.day.since(first_day) as usize);
    let busy_days = Vec::from_iter(by_day.iter().filter(|places| places.len() >= MIN_JOBS_OF_DAY));
    let busy_days = &busy_days[busy_days.len().saturating_sub(MAX_DAYS)..];
    let typical = Vec::from_iter(
        busy_days.iter().map(|places| typical_seconds(places.iter().map(|&place| &jobs[place as usize]))),
    );

    let step = step_up(&typical)?;
    let since = jobs[busy_days[step][0] as usize].day;
    let [before, after] = [&typical[..step], &typical[step..]].map(|days| Span::from_secs_f64(median(days)));
    let later = Vec::from_iter(jobs.iter().filter(|job| job.day >= since).map(|queued| queued.job));
    let symptom = Symptom::QueueGrew { partition: runs.names.get(partition).to_owned(), since, before, after };
    finding_of(runs, &later, symptom, (after - before).scaled(later.len() as f64))
}

fn typical_seconds<'a>(jobs: impl Iterator<Item = &'a Queued<'a>>) -> f64 {
    let mut by_user = BTreeMap::<Name, Vec<f64>>::new();
    jobs.for_each(|job| by_user.entry(job.user).or_default().push(job.seconds));
    median(&Vec::from_iter(by_user.values().map(|seconds| median(seconds))))
}

fn median(values: &[f64]) -> f64 {
    quantile_of(&mut values.to_vec(), 0.5).unwrap_or_default()
}

/// The place of the first of the long days with which the series ends. Of several that fit, it takes the one that
/// leaves the fewest days on the wrong side.
fn step_up(days: &[f64]) -> Option<usize> {
    let misfits_at = |step: usize| {
        let (before, since) = days.split_at(step);
        let usual = median(before);
        let is_long = |&&seconds: &&f64| seconds >= (MIN_RATIO * usual).max(usual + MIN_GROWTH);
        let long_before = before.iter().filter(is_long).count();
        let short_since = since.len() - since.iter().filter(is_long).count();
        let are_few =
            |misfits: usize, side: &[f64]| (side.len() - misfits) as f64 >= MIN_SHARE_OF_LONG_DAYS * side.len() as f64;
        let begins_and_lasts = is_long(&&since[0]) && is_long(&&median(&since[since.len() - MIN_DAYS_SINCE..]));
        (begins_and_lasts && are_few(long_before, before) && are_few(short_since, since))
            .then_some((long_before + short_since, step))
    };
    let (_, step) = (MIN_DAYS_BEFORE..=days.len().checked_sub(MIN_DAYS_SINCE)?).filter_map(misfits_at).min()?;
    Some(step)
}
