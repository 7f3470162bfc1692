//! The standard's eight statistics. `docs/dispatch.md` defines them.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::model::standard::DispatchStatus;
use crate::model::{DispatchedTask, Span, Time, Unit, Window};
use crate::support::sorting::Sorting;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    pub tasks: usize,
    pub assignment_rate: Option<f64>,
    pub completion_rate: Option<f64>,
    pub over_limit: usize,
    pub response_ms: Moments,
    pub processing_ms: Moments,
    pub dwell_ms: Moments,
    pub efficiency: Moments,
    /// In bytes a second.
    pub throughput: Moments,
}

impl Statistics {
    pub const UNITS: [Unit; 5] = [Unit::Millis, Unit::Millis, Unit::Millis, Unit::Share, Unit::Rate];

    pub fn moments(&self) -> [Moments; 5] {
        [self.response_ms, self.processing_ms, self.dwell_ms, self.efficiency, self.throughput]
    }
}

/// All are `None` if no task has the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub mean: Option<f64>,
    pub std: Option<f64>,
}

impl Moments {
    /// Of the values, and of so many zeros besides.
    fn of(values: impl Iterator<Item = f64> + Clone, zeros: usize) -> Moments {
        let count = (values.clone().count() + zeros) as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares = values.clone().map(|value| (value - mean).powi(2)).sum::<f64>() + zeros as f64 * mean.powi(2);
        let all = values.chain((zeros > 0).then_some(0.0));
        let Some((min, max)) = all.clone().reduce(f64::min).zip(all.reduce(f64::max)) else {
            return Moments::default();
        };
        Moments { min: Some(min), max: Some(max), mean: Some(mean), std: Some((squares / count).sqrt()) }
    }
}

/// The time units over which throughput is taken. They are the same for every group, so that the groups' means add up.
#[derive(Clone, Copy)]
pub(super) struct Units {
    length: Span,
    count: usize,
}

impl Units {
    pub fn over(window: Window, length: Span) -> Units {
        let units = Units { length: length.max(Span(1_000_000)), count: 0 };
        Units { count: usize::try_from(units.of(window.to) - units.of(window.from) + 1).unwrap_or(usize::MAX), ..units }
    }

    fn of(self, time: Time) -> i64 {
        time.nanos() / self.length.0
    }
}

impl Statistics {
    /// A server's completion rate is of the tasks that were assigned to it.
    pub(super) fn of(tasks: &[&DispatchedTask], units: Units, is_server: bool) -> Statistics {
        let count = |test: fn(&DispatchedTask) -> bool| tasks.iter().filter(|task| test(task)).count();
        let (assigned, complete) =
            (count(|task| task.status.was_assigned()), count(|task| task.status == DispatchStatus::Complete));
        let rate = |part: usize, whole: usize| (whole > 0).then(|| part as f64 / whole as f64);
        let millis = |span: fn(&DispatchedTask) -> Option<Span>| {
            Moments::of(tasks.iter().filter_map(move |task| Some(span(task)?.0 as f64 / 1e6)), 0)
        };
        let completed = tasks.iter().filter(|task| task.status == DispatchStatus::Complete);
        let efficiency = |task: &&DispatchedTask| {
            let whole = Some(task.ended? - task.received).filter(|&whole| whole > Span::ZERO)?;
            Some(task.run_time()?.0 as f64 / whole.0 as f64)
        };

        let mut bytes_in = HashMap::<i64, u128>::default();
        for (ended, bytes) in completed.clone().filter_map(|task| task.ended.zip(task.bytes)) {
            *bytes_in.entry(units.of(ended)).or_default() += u128::from(bytes);
        }
        let mut bytes = Vec::from_iter(bytes_in.into_values());
        bytes.order();
        let empty_units = if count(|task| task.bytes.is_some()) > 0 { units.count - bytes.len() } else { 0 };

        Statistics {
            tasks: tasks.len(),
            assignment_rate: rate(assigned, tasks.len()),
            completion_rate: rate(complete, if is_server { assigned } else { tasks.len() }),
            over_limit: count(DispatchedTask::is_over_limit),
            response_ms: millis(DispatchedTask::response),
            processing_ms: millis(|task| Some(task.ended? - task.received)),
            dwell_ms: millis(|task| Some(task.assigned? - task.received)),
            efficiency: Moments::of(completed.filter_map(efficiency), 0),
            throughput: Moments::of(bytes.iter().map(|&bytes| bytes as f64 / units.length.secs_f64()), empty_units),
        }
    }
}
