//! The list of facts about one attempt in the panel of a run. What is not known is left out, and nothing is said twice.

use super::run_detail::Fact;
use crate::analysis::detail::{AttemptDetail, Nodes};
use crate::model::attribute::{Attribute, Label, Measure};
use crate::model::{Span, Time, Unit};
use crate::support::text::printable;
use crate::words::{self, text};

/// `group` is the name in the panel's heading.
pub(super) fn facts(detail: &AttemptDetail, group: &str, clock: impl Fn(Time) -> String) -> Vec<Fact> {
    let attempt = &detail.attempt;
    let held = detail.measure(Measure::Held);
    let lines = [
        (text!(run_fact_submitted), attempt.submitted.map(&clock)),
        (text!(run_fact_started), attempt.started.map(&clock)),
        (text!(run_fact_ended), attempt.ended.map(&clock)),
        (text!(run_fact_waited), attempt.wait().filter(|_| held.is_none()).map(words::span)),
        (title(Measure::Held), held.filter(|&held| held > 0.0).map(|held| Unit::Seconds.text(held))),
        (text!(run_fact_queued), detail.queued.filter(|&queued| has_queued(detail, queued)).map(words::span)),
        run_time(detail),
        (text!(run_fact_job), Some(detail.job.clone())),
        (text!(run_fact_nodes), Some(nodes(detail))),
        (title(Measure::Cores), detail.measure(Measure::Cores).map(words::amount)),
        (title(Measure::Gpus), detail.measure(Measure::Gpus).filter(|&gpus| gpus > 0.0).map(words::amount)),
        (title(Measure::CpuTime), cpu_time(detail)),
        memory(detail),
    ];
    let mut facts = Vec::from_iter(lines.into_iter().filter_map(|(name, value)| Some(Fact::new(name, &value?))));
    let labels = detail.labels.iter().filter(|(label, value)| !is_said_elsewhere(detail, *label, value, group));
    facts.extend(labels.map(|(label, value)| Fact::new(words::attribute(Attribute::Label(*label)), value)));
    facts.extend(detail.tags.iter().map(|(key, value)| Fact::new(printable(key), value)));
    facts.push(Fact::new(text!(run_fact_reason), &detail.reason));
    facts.retain(|fact| !fact.value.is_empty());
    facts
}

fn title(measure: Measure) -> &'static str {
    words::attribute(Attribute::Measure(measure))
}

/// A job that was cancelled while it was held never reached the queue.
fn has_queued(detail: &AttemptDetail, queued: Span) -> bool {
    detail.attempt.started.is_some() || queued > Span::ZERO
}

fn run_time(detail: &AttemptDetail) -> (&'static str, Option<String>) {
    match (detail.attempt.run_time(), detail.measure(Measure::TimeLimit)) {
        (Some(run_time), Some(limit)) => {
            (text!(run_fact_ran), Some(text!(run_of_limit, run_time, limit = Unit::Seconds.text(limit))))
        }
        (Some(run_time), None) => (text!(run_fact_ran), Some(words::span(run_time))),
        (None, limit) => (title(Measure::TimeLimit), limit.map(|limit| Unit::Seconds.text(limit))),
    }
}

fn cpu_time(detail: &AttemptDetail) -> Option<String> {
    let used = detail.measure(Measure::CpuTime)?;
    let cpu_time = Unit::Seconds.text(used);
    let given =
        detail.measure(Measure::Cores).zip(detail.attempt.run_time()).map(|(cores, ran)| cores * ran.secs_f64());
    Some(match given.filter(|&given| given > 0.0) {
        Some(given) => text!(run_of_core_time, cpu_time, share = words::percent(used / given)),
        None => cpu_time,
    })
}

fn memory(detail: &AttemptDetail) -> (&'static str, Option<String>) {
    let size = |bytes| Unit::Memory.text(bytes);
    match (detail.measure(Measure::MemoryPeak), detail.measure(Measure::MemoryRequested)) {
        (Some(peak), Some(requested)) if requested > 0.0 => {
            let share = words::percent(peak / requested);
            let line = text!(run_of_requested_memory, peak = size(peak), requested = size(requested), share);
            (title(Measure::MemoryPeak), Some(line))
        }
        (Some(peak), _) => (title(Measure::MemoryPeak), Some(size(peak))),
        (None, requested) => (title(Measure::MemoryRequested), requested.map(size)),
    }
}

fn nodes(detail: &AttemptDetail) -> String {
    match (&detail.nodes, detail.measure(Measure::Nodes)) {
        (Nodes::Named(names), Some(count)) if names.is_empty() => text!(run_unnamed_nodes, count = count as u64),
        (Nodes::Named(names), _) => words::list(names),
        (Nodes::Many { count, hostlist }, _) => text!(run_many_nodes, count, hostlist),
    }
}

fn is_said_elsewhere(detail: &AttemptDetail, label: Label, value: &str, group: &str) -> bool {
    match label {
        // The outcome and the reason say it.
        Label::State => true,
        Label::User | Label::Process => value == group,
        Label::Account => value == group && detail.label(Label::User).is_empty(),
        Label::Exit => ["0", "0:0"].contains(&value) || detail.reason.strip_prefix("exit ") == Some(value),
        Label::Partition | Label::Qos | Label::Tags => false,
    }
}
