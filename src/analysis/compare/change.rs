//! One task on both sides, and what is notable about that.

use serde::{Deserialize, Serialize};

use super::judged::Judged;
use super::side::Side;
use crate::analysis::keys::TaskKey;
use crate::model::{Outcome, Span};

/// Where there is no verdict, a start counts as later or earlier once it has moved by this much.
const MIN_START_CHANGE: Span = Span::seconds(300);
/// A run time counts as longer or shorter once it has changed by this much, and by this share of what it was.
const MIN_RUN_TIME_CHANGE: Span = Span::MINUTE;
const MIN_RUN_TIME_SHARE: f64 = 0.2;

/// A side is `None` if the task did not run there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub task: TaskKey,
    /// Whether its starts count from instants, and not from midnight.
    pub has_instants: bool,
    pub own: Option<Side>,
    pub against: Option<Side>,
    /// It is `None` against other cycles, and if the task has too few runs for any to stand out.
    pub judged: Option<Judged>,
}

/// On which sides a task ran.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Both,
    Came,
    Went,
}

impl Presence {
    /// Its name in output.
    pub fn key(self) -> &'static str {
        match self {
            Presence::Both => "both",
            Presence::Came => "came",
            Presence::Went => "went",
        }
    }
}

/// What can be said of a task that ran on both sides. The first three are verdicts, which the findings share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notable {
    Late,
    Slow,
    Trend,
    Later,
    Earlier,
    Longer,
    Shorter,
    /// It has no run time on its own side, and is over.
    Incomplete,
    /// The same holds on the other side.
    IncompleteAgainst,
    /// It has no run time on its own side yet.
    Running,
    Waiting,
    /// It has none on the other yet.
    OpenAgainst,
}

impl Notable {
    pub const ALL: [Notable; 12] = {
        use Notable::*;
        [
            Late,
            Slow,
            Trend,
            Later,
            Earlier,
            Longer,
            Shorter,
            Incomplete,
            IncompleteAgainst,
            Running,
            Waiting,
            OpenAgainst,
        ]
    };
}

impl Change {
    /// How much later it started.
    pub fn start(&self) -> Option<Span> {
        Some(self.own?.start? - self.against?.start?)
    }

    /// How much longer it ran.
    pub fn run_time(&self) -> Option<Span> {
        Some(self.own?.run_time? - self.against?.run_time?)
    }

    pub fn presence(&self) -> Presence {
        match (self.own, self.against) {
            (Some(_), Some(_)) => Presence::Both,
            (Some(_), None) => Presence::Came,
            (None, _) => Presence::Went,
        }
    }

    pub fn is(&self, notable: Notable) -> bool {
        let Some((own, against)) = self.own.zip(self.against) else { return false };
        let Judged { late, slow, trend } = self.judged.unwrap_or_default();
        let start = self.start().unwrap_or_default();
        let run_time = self.run_time().unwrap_or_default();
        let least = against.run_time.unwrap_or_default().scaled(MIN_RUN_TIME_SHARE).max(MIN_RUN_TIME_CHANGE);
        let lacks_only_other = own.run_time.is_some() && against.run_time.is_none();
        match notable {
            Notable::Late => late.is_some(),
            Notable::Slow => slow.is_some(),
            Notable::Trend => trend.is_some(),
            Notable::Later => self.judged.is_none() && start >= MIN_START_CHANGE,
            Notable::Earlier => start + MIN_START_CHANGE <= Span::ZERO,
            Notable::Longer => self.judged.is_none() && run_time >= least,
            Notable::Shorter => trend.is_none() && run_time + least <= Span::ZERO,
            Notable::Incomplete => own.run_time.is_none() && own.open.is_none(),
            Notable::IncompleteAgainst => lacks_only_other && against.open.is_none(),
            Notable::Running => own.run_time.is_none() && own.open == Some(Outcome::Running),
            Notable::Waiting => own.run_time.is_none() && own.open == Some(Outcome::Submitted),
            Notable::OpenAgainst => lacks_only_other && against.open.is_some(),
        }
    }

    /// The largest of its changes. One late run counts in full, although it hardly moves a period's usual start.
    pub(super) fn size(&self) -> Option<Span> {
        let Judged { late, slow, .. } = self.judged.unwrap_or_default();
        let sizes = [self.start(), self.run_time(), late.map(|late| late.by), slow.map(|slow| slow.by)];
        sizes.into_iter().flatten().map(Span::abs).max()
    }
}
