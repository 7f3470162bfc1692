//! The expected bars of a row.

use serde::{Deserialize, Serialize};

use super::{Coverage, Timeline};
use crate::analysis::keys::TaskKey;
use crate::model::{Cycle, Expected, Window};
use crate::support::sorting::Sorting;

/// Expected runs of a folded family that are less than this many pixels apart share a bar.
const MIN_PIXELS_BETWEEN: f64 = 6.0;

/// The expected run of a task, or those of a folded family's tasks that follow each other closely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExpectedBar {
    /// From the first expected start, but not before now, to the last expected end.
    pub drawn: Window,
    /// How many runs it stands for. The other fields are of the one that is expected to end last.
    pub runs: usize,
    pub task: TaskKey,
    pub cycle: Cycle,
    pub expected: Expected,
}

impl ExpectedBar {
    /// The time that it takes up with its range.
    pub fn extent(&self) -> Window {
        Window::new(self.drawn.from.min(self.expected.earliest_end), self.expected.latest_end)
    }
}

impl Timeline<'_> {
    /// They are in order of time. A family's can be no more than fit side by side in the coverage.
    pub(super) fn expected_bars(&self, tasks: &[usize], is_family: bool, coverage: Coverage) -> Vec<ExpectedBar> {
        let filter = &self.query.scope.filter;
        let of_task = |&task: &usize| self.ahead.shown(task, filter, self.frame.cycle).map(move |run| (task, run));
        let mut all = Vec::from_iter(tasks.iter().flat_map(of_task));
        all.order_by_key(|(_, (_, expected))| expected.start);
        let length = self.frame.breaks.squeezed(coverage.window).length();
        let min_gap = length.scaled(MIN_PIXELS_BETWEEN / coverage.pixels as f64);

        let mut bars = Vec::<ExpectedBar>::new();
        for (task, (cycle, expected)) in all {
            let drawn = Window::new(expected.start.max(self.ahead.now), expected.end);
            let bar = |drawn, runs| ExpectedBar {
                drawn,
                runs,
                task: TaskKey::of(self.runs, &self.runs.tasks()[task]),
                cycle,
                expected,
            };
            match bars.last_mut().filter(|last| is_family && drawn.from - last.drawn.to < min_gap) {
                Some(last) if drawn.to > last.drawn.to => *last = bar(last.drawn.union(drawn), last.runs + 1),
                Some(last) => last.runs += 1,
                None => bars.push(bar(drawn, 1)),
            }
        }
        bars
    }
}
