//! What the audit's charts show: responses against their limit, and the flow of tasks over time.

use serde::{Deserialize, Serialize};

use super::Selection;
use crate::model::standard::{Class, DispatchStatus};
use crate::model::{Span, Time, Window};

/// How many bins of a [`ResponseHistogram`] lie within the class's limit.
pub const BINS_TO_LIMIT: usize = 10;
/// The last bin, which counts every response that took more than twice the limit.
pub const OVERFLOW_BIN: usize = 2 * BINS_TO_LIMIT;
/// A [`Flow`] has at most about this many columns.
const MAX_FLOW_COLUMNS: i64 = 120;

/// The response times of one class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResponseHistogram {
    pub class: Class,
    /// Each bin includes its upper edge, because a response at the limit passes.
    pub counts: Vec<usize>,
    /// How many tasks waited past the limit, and never got a response. They are in no bin.
    pub unanswered: usize,
}

impl ResponseHistogram {
    pub fn bin_width(&self) -> Span {
        Span(self.class.response_limit().0 / BINS_TO_LIMIT as i64)
    }

    pub fn total(&self) -> usize {
        self.counts.iter().sum::<usize>() + self.unanswered
    }

    pub fn over_limit(&self) -> usize {
        self.counts[BINS_TO_LIMIT..].iter().sum::<usize>() + self.unanswered
    }

    fn add(&mut self, response: Span) {
        let bin = (response.0 - 1).max(0) / self.bin_width().0;
        self.counts[bin.min(OVERFLOW_BIN as i64) as usize] += 1;
    }
}

/// Two series over time. Each has a value for each column, and the columns divide the window equally.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    pub window: Window,
    /// The bytes a second of the tasks that completed.
    pub throughput: Vec<f64>,
    /// The most tasks that waited for a server at once.
    pub waiting: Vec<f64>,
}

/// Divides time into columns whose width and start are round.
#[derive(Clone, Copy)]
struct Columns {
    start: Time,
    width: Span,
    count: usize,
}

impl Columns {
    fn covering(window: Window) -> Columns {
        let width = Span::round_step(Span(window.length().0 / MAX_FLOW_COLUMNS + 1));
        let start = window.from - Span(window.from.nanos() % width.0);
        let mut columns = Columns { start, width, count: 0 };
        columns.count = columns.index_at(window.to) + 1;
        columns
    }

    fn index_at(self, time: Time) -> usize {
        ((time - self.start).0 / self.width.0) as usize
    }

    fn window(self) -> Window {
        Window::new(self.start, self.start + Span(self.width.0.saturating_mul(self.count as i64)))
    }
}

impl Selection<'_> {
    pub(super) fn response_histograms(&self) -> Vec<ResponseHistogram> {
        let empty = |&class: &Class| ResponseHistogram { class, counts: vec![0; OVERFLOW_BIN + 1], unanswered: 0 };
        let mut histograms = Vec::from_iter(Class::ALL.iter().map(empty));
        for task in &self.tasks {
            if let Some(response) = task.response() {
                histograms[task.class as usize].add(response);
            } else if self.unanswered_for(task).is_some() {
                histograms[task.class as usize].unanswered += 1;
            }
        }
        histograms.retain(|histogram| histogram.total() > 0);
        histograms
    }

    pub(super) fn flow(&self) -> Flow {
        let columns = Columns::covering(self.window);
        Flow { window: columns.window(), throughput: self.throughput(columns), waiting: self.most_waiting(columns) }
    }

    fn throughput(&self, columns: Columns) -> Vec<f64> {
        let mut throughput = vec![0.0; columns.count];
        let complete = self.tasks.iter().filter(|task| task.status == DispatchStatus::Complete);
        for (ended, bytes) in complete.filter_map(|task| task.ended.zip(task.bytes)) {
            throughput[columns.index_at(ended)] += bytes as f64 / columns.width.secs_f64();
        }
        throughput
    }

    fn most_waiting(&self, columns: Columns) -> Vec<f64> {
        let mut changes: Vec<(Time, i32)> = Vec::new();
        for task in &self.tasks {
            if let Some(end) = self.end_of_wait(task).filter(|&end| end > task.received) {
                changes.extend([(task.received, 1), (end, -1)]);
            }
        }
        changes.sort_unstable();

        let mut most_waiting = vec![0.0; columns.count];
        let mut waiting = 0;
        let mut since = columns.start;
        for (time, change) in changes {
            if time > since {
                // The count held up to the nanosecond before this change.
                for most in &mut most_waiting[columns.index_at(since)..=columns.index_at(time - Span(1))] {
                    *most = f64::from(waiting).max(*most);
                }
            }
            waiting += change;
            since = time;
        }
        most_waiting
    }
}
