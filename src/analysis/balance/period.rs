//! The time that Balance counts, and how well the export covers it.

use serde::{Deserialize, Serialize};

use super::timed::TimedAttempts;
use crate::model::{Coverage, Runs, Span, Time, Window};

/// Of the incomplete time that is left out, charts show at most this share of the window's length.
const LEAD_IN_SHARE: f64 = 0.125;
/// Jobs that outlasted the export are taken to matter for this long before its end.
const OPEN_END: Span = Span::DAY;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Period {
    /// The stretch of time that counts.
    pub window: Window,
    /// The window's length, less any days in it that the filter leaves out.
    pub length: Span,
    /// What charts show: the window, and some of the incomplete time before it.
    pub shown: Window,
    /// Set if some of the time that is shown lies before the export is complete.
    pub incomplete_until: Option<Time>,
    /// Whether the window reaches the end of an export that lacks the jobs that were still running.
    pub lacks_running: bool,
}

impl Period {
    pub(crate) fn of(runs: &Runs, timed: &TimedAttempts, coverage: Coverage) -> Period {
        let window = timed.window;
        let mut shown = window;
        if coverage.complete_from == Some(window.from) {
            shown.from = timed.extent.from.max(window.from - window.length().scaled(LEAD_IN_SHARE));
        }
        Period {
            window,
            length: timed.length_of(window),
            shown,
            incomplete_until: coverage.complete_from.filter(|&complete| shown.from < complete),
            lacks_running: coverage.lacks_running && runs.log_end.is_some_and(|end| end - window.to < OPEN_END),
        }
    }

    /// Whether time from before the export is complete counts too, because the user has asked for it.
    pub fn counts_incomplete_time(&self) -> bool {
        self.incomplete_until.is_some_and(|until| self.window.from < until)
    }
}
