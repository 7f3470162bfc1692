//! The standard's eight statistics. `docs/dispatch.md` defines them.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Group, Selection};
use crate::model::standard::{Class, DispatchStatus};
use crate::model::{DispatchedTask, Name, Span, Time, Window};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

/// The command line writes this as JSON, so the fields' names and order are fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    pub tasks: usize,
    /// Both rates are fractions, where 1 is 100%.
    pub assignment_rate: Option<f64>,
    pub completion_rate: Option<f64>,
    /// How many tasks waited longer than their class's limit for a response, whether or not it came.
    pub over_limit: usize,
    pub response_ms: Distribution,
    pub processing_ms: Distribution,
    pub dwell_ms: Distribution,
    /// The share of its processing time for which a complete task ran.
    pub efficiency: Distribution,
    /// The bytes a second that were completed in each time unit.
    pub throughput: Distribution,
    /// How many of the tasks over the limit never got a response.
    pub unanswered: usize,
    /// How many tasks ended as `assign-failed`.
    pub assign_failed: usize,
}

/// A summary of some values. Every field is `None` if there are no values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub mean: Option<f64>,
    /// The population's standard deviation.
    pub std: Option<f64>,
}

impl Distribution {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Distribution {
        Distribution::with_zeros(values, 0)
    }

    /// Takes in `zeros` further values of 0, which may be too many to iterate over.
    fn with_zeros(values: impl Iterator<Item = f64> + Clone, zeros: usize) -> Distribution {
        let candidates = values.clone().chain((zeros > 0).then_some(0.0));
        let Some(min) = candidates.clone().reduce(f64::min) else { return Distribution::default() };
        let max = candidates.reduce(f64::max);
        let count = (values.clone().count() + zeros) as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squared_deviations = values.map(|value| (value - mean).powi(2)).sum::<f64>() + zeros as f64 * mean.powi(2);
        Distribution { min: Some(min), max, mean: Some(mean), std: Some((squared_deviations / count).sqrt()) }
    }
}

/// The time units over which throughput is taken. Every group has the same ones, so that the groups' means add up.
#[derive(Clone, Copy)]
pub(super) struct TimeUnits {
    length: Span,
    count: usize,
}

impl TimeUnits {
    pub fn covering(window: Window, length: Span) -> TimeUnits {
        let mut units = TimeUnits { length: length.max(Span::MILLISECOND), count: 0 };
        let count = units.number_at(window.to) - units.number_at(window.from) + 1;
        units.count = usize::try_from(count).unwrap_or(usize::MAX);
        units
    }

    /// Units are numbered from the epoch.
    fn number_at(self, time: Time) -> i64 {
        time.nanos() / self.length.0
    }
}

/// The tasks of which the completion rate is a share.
#[derive(Clone, Copy)]
pub(super) enum CompletionBase {
    Received,
    /// A server answers only for the tasks that were assigned to it.
    Assigned,
}

impl Selection<'_> {
    pub(super) fn statistics(&self, tasks: &[&DispatchedTask], units: TimeUnits, base: CompletionBase) -> Statistics {
        let complete = tasks.iter().copied().filter(|task| is_complete(task));
        let assigned = tasks.iter().filter(|task| task.status.was_assigned()).count();
        let base = match base {
            CompletionBase::Received => tasks.len(),
            CompletionBase::Assigned => assigned,
        };
        let rate = |part: usize, whole: usize| (whole > 0).then(|| part as f64 / whole as f64);
        let in_millis = |span_of: fn(&DispatchedTask) -> Option<Span>| {
            let spans = tasks.iter().copied().filter_map(span_of);
            Distribution::of(spans.map(|span| span.0 as f64 / Span::MILLISECOND.0 as f64))
        };
        Statistics {
            tasks: tasks.len(),
            assignment_rate: rate(assigned, tasks.len()),
            completion_rate: rate(complete.clone().count(), base),
            over_limit: tasks.iter().filter(|task| self.is_over_limit(task)).count(),
            response_ms: in_millis(DispatchedTask::response),
            processing_ms: in_millis(DispatchedTask::processing_time),
            dwell_ms: in_millis(DispatchedTask::dwell),
            efficiency: Distribution::of(complete.filter_map(efficiency)),
            throughput: throughput(tasks, units),
            unanswered: tasks.iter().filter(|task| self.unanswered_for(task).is_some()).count(),
            assign_failed: tasks.iter().filter(|task| task.status == DispatchStatus::AssignFailed).count(),
        }
    }
}

fn is_complete(task: &DispatchedTask) -> bool {
    task.status == DispatchStatus::Complete
}

fn efficiency(task: &DispatchedTask) -> Option<f64> {
    let processing_time = task.processing_time().filter(|&time| time > Span::ZERO)?;
    Some(task.run_time()?.0 as f64 / processing_time.0 as f64)
}

fn throughput(tasks: &[&DispatchedTask], units: TimeUnits) -> Distribution {
    if tasks.iter().all(|task| task.bytes.is_none()) {
        return Distribution::default();
    }
    let mut bytes_by_unit = HashMap::<i64, u128>::default();
    for (ended, bytes) in tasks.iter().filter(|task| is_complete(task)).filter_map(|task| task.ended.zip(task.bytes)) {
        *bytes_by_unit.entry(units.number_at(ended)).or_default() += u128::from(bytes);
    }
    // The order of a hash map varies, and the last digits of a sum of floats would vary with it.
    let mut totals = Vec::from_iter(bytes_by_unit.into_values());
    totals.order();
    let rates = totals.iter().map(|&bytes| bytes as f64 / units.length.secs_f64());
    Distribution::with_zeros(rates, units.count - totals.len())
}

/// The groups of each module, or of each server.
pub(super) struct NamedGroups {
    /// The first groups in order of name.
    pub listed: Vec<Group<String>>,
    pub unlisted: usize,
}

impl Selection<'_> {
    /// A class with no task is left out.
    pub(super) fn by_class(&self, units: TimeUnits) -> Vec<Group<Class>> {
        let group = |&class: &Class| {
            let tasks = Vec::from_iter(self.tasks.iter().copied().filter(|task| task.class == class));
            Group { key: class, statistics: self.statistics(&tasks, units, CompletionBase::Received) }
        };
        Class::ALL.iter().map(group).filter(|group| group.statistics.tasks > 0).collect()
    }

    /// A task whose name is empty is in no group.
    pub(super) fn by_name(
        &self,
        name_of: fn(&DispatchedTask) -> Name,
        units: TimeUnits,
        base: CompletionBase,
    ) -> NamedGroups {
        let mut tasks_by_name = HashMap::<&str, Vec<&DispatchedTask>>::default();
        for &task in &self.tasks {
            tasks_by_name.entry(self.names.get(name_of(task))).or_default().push(task);
        }
        tasks_by_name.remove("");
        let mut names = Vec::from_iter(tasks_by_name.keys().copied());
        names.order_by(|a, b| in_counting_order(a, b));
        let group = |&name: &&str| Group {
            key: name.to_owned(),
            statistics: self.statistics(&tasks_by_name[name], units, base),
        };
        NamedGroups {
            listed: names.iter().take(self.most_listed).map(group).collect(),
            unlisted: names.len().saturating_sub(self.most_listed),
        }
    }
}
