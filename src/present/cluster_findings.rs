//! The sentences of findings about a cluster, which speak of jobs, users and core hours.

use crate::analysis::condition::Condition;
use crate::analysis::findings::{Common, FailedJobs, Symptom};
use crate::analysis::usage::{FITTED_SHARE, Fit, Resource};
use crate::model::{Cycle, Limit, Unit};
use crate::words::{self, rough_span, text};

/// It is `None` for a symptom that is worded alike on a cluster and in a workflow.
pub fn failures(
    symptom: &Symptom,
    FailedJobs { count, users, core_hours }: FailedJobs,
    date: impl Fn(Cycle) -> String,
) -> Option<String> {
    let (what, lost, failed_besides) = match *symptom {
        Symptom::HitLimit { limit, jobs, lost, ref main_user } => (hit_limit(limit, jobs, main_user.as_ref()), lost, 0),
        Symptom::GroupFailsOften { ref group, first, failed_jobs: failures, jobs, lost } => {
            (text!(findings_jobs_of_user_failed, failures, jobs, user = group, date = date(first)), lost, 0)
        }
        Symptom::ManyFailures { ref common, first, failures, failed_besides, attempts: jobs, lost, .. } => {
            let date = date(first);
            let what = match common {
                Common::Node { name, until: None } => {
                    text!(findings_jobs_failed_on_node, failures, jobs, node = words::resource(name), users, date)
                }
                Common::Node { name, until: Some(last) } => {
                    let last = words::short_cycle((*last).into());
                    let when = if last == date {
                        text!(findings_on_date, date)
                    } else {
                        text!(findings_between_dates, date, last)
                    };
                    text!(findings_jobs_failed_in_spell, failures, jobs, node = words::resource(name), users, when)
                }
                Common::Burst(length) => {
                    text!(findings_jobs_failed_in_burst, failures, users, length = rough_span(*length), date)
                }
                Common::Group(user) => text!(findings_jobs_of_user_failed, failures, jobs, user, date),
                Common::Reason => text!(findings_jobs_failed_alike, failures, date),
                Common::Nothing { are_further: false } => text!(findings_jobs_failed, failures, jobs, date),
                Common::Nothing { are_further: true } => text!(findings_further_jobs_failed, failures, jobs, date),
                Common::Task => return None,
            };
            (what, lost, failed_besides)
        }
        _ => return None,
    };
    let cost = match core_hours {
        Some(hours) => text!(findings_cost_in_core_hours, jobs = count, hours = words::rough_amount(hours)),
        None => text!(findings_cost_in_run_time, jobs = count, lost = rough_span(lost)),
    };
    let besides = (failed_besides > 0).then(|| text!(findings_jobs_failed_besides, failures = failed_besides));
    Some(words::paragraph([what, cost].into_iter().chain(besides)))
}

pub fn hit_limit(limit: Limit, jobs: usize, main_user: Option<&(String, usize)>) -> String {
    let what = match limit {
        Limit::Time => text!(findings_timed_out, jobs),
        Limit::Memory => text!(findings_out_of_memory, jobs),
    };
    // A single job is named with its user anyway.
    let whose = main_user.filter(|_| jobs > 1).map(|(user, own)| {
        if *own == jobs { text!(findings_all_of_user, user) } else { text!(findings_most_of_user, jobs = own, user) }
    });
    words::paragraph([what].into_iter().chain(whose))
}

pub fn over_asked(asker: &Condition, resource: Resource, fit: Fit, unused_hours: f64, share_of_all: f64) -> String {
    let jobs = fit.efficiency.jobs;
    let asker = &asker.value;
    let used = words::percent(fit.efficiency.share().unwrap_or_default());
    let share = words::percent(share_of_all);
    let what = if resource == Resource::Cpu {
        text!(findings_asked_too_many_cores, jobs, asker, used, hours = words::rough_amount(unused_hours), share)
    } else {
        text!(findings_asked_too_much_memory, jobs, asker, used, share)
    };
    let amount = |amount: f64| {
        if resource == Resource::Cpu { text!(count_cores, count = amount as u64) } else { Unit::Memory.text(amount) }
    };
    // Jobs of very different sizes have no one request that is both smaller and enough.
    let advice = (fit.suggested < fit.requested).then(|| {
        let fitted = words::percent(FITTED_SHARE);
        text!(findings_suggested_request, requested = amount(fit.requested), suggested = amount(fit.suggested), fitted)
    });
    words::paragraph([what].into_iter().chain(advice))
}
