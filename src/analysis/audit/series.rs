//! What the audit's charts show: responses against their limit, and the flow of tasks over time.

use serde::{Deserialize, Serialize};

use super::Selection;

use crate::model::standard::{Class, DispatchStatus};
use crate::model::{Span, Time, Window};

const MAX_COLUMNS: i64 = 120;
/// So many bins reach up to the limit, as many again to twice that, and one holds the rest.
pub const BINS_TO_LIMIT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Responses {
    pub class: Class,
    /// Each bin holds its upper edge, as the limit does.
    pub counts: Vec<usize>,
}

impl Responses {
    pub fn over_limit(&self) -> usize {
        self.counts[BINS_TO_LIMIT..].iter().sum()
    }
}

/// A value for each equal part of a window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    pub window: Window,
    /// In bytes a second.
    pub throughput: Vec<f64>,
    /// The most tasks that waited for a server at once.
    pub waiting: Vec<f64>,
}

impl Selection<'_> {
    pub(super) fn responses(&self) -> Vec<Responses> {
        let mut all: Vec<_> =
            Class::ALL.iter().map(|&class| Responses { class, counts: vec![0; 2 * BINS_TO_LIMIT + 1] }).collect();
        for (class, response) in self.tasks.iter().filter_map(|task| Some((task.class, task.response()?))) {
            let bin = (response.0 - 1).max(0) / (class.response_limit().0 / BINS_TO_LIMIT as i64);
            all[class as usize].counts[bin.min(2 * BINS_TO_LIMIT as i64) as usize] += 1;
        }
        all.retain(|responses| responses.counts.iter().any(|&count| count > 0));
        all
    }

    pub(super) fn flow(&self) -> Flow {
        let step = Span::round_step(Span(self.window.length().0 / MAX_COLUMNS + 1));
        let from = self.window.from - Span(self.window.from.nanos() % step.0);
        let column = |time: Time| ((time - from).0 / step.0) as usize;
        let columns = column(self.window.to) + 1;

        let mut throughput = vec![0.0; columns];
        for task in self.tasks.iter().filter(|task| task.status == DispatchStatus::Complete) {
            task.ended
                .zip(task.bytes)
                .inspect(|&(ended, bytes)| throughput[column(ended)] += bytes as f64 / step.secs_f64());
        }
        let waits = self.tasks.iter().filter_map(|task| Some((task.received, self.waits_until(task)?)));
        let mut changes: Vec<(Time, i32)> =
            waits.filter(|(from, to)| from < to).flat_map(|(from, to)| [(from, 1), (to, -1)]).collect();
        changes.sort_unstable();
        let (mut waiting, mut now, mut since) = (vec![0.0; columns], 0, from);
        for (time, change) in changes {
            if time > since {
                waiting[column(since)..=column(time - Span(1))]
                    .iter_mut()
                    .for_each(|most| *most = f64::from(now).max(*most));
            }
            (now, since) = (now + change, time);
        }
        Flow { window: Window::new(from, from + Span(step.0.saturating_mul(columns as i64))), throughput, waiting }
    }
}
