//! What an extract remembers of the data set that it was cut from, so that its few runs give the same figures.

use serde::{Deserialize, Serialize};

use super::{Coverage, Cycle, Day, Expected, LeftOut, Schedule, Standouts, Time, UsualTimes, Zone};

/// What it remembers of the whole.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FullData {
    pub cycles: (Day, Day),
    pub cyclic: bool,
    /// The clock of the tasks' usual times, in a snapshot that does not give one for each task.
    pub zone: Zone,
    pub failures: FailedRuns,
    pub tasks: usize,
    /// Set if the full data has a cluster's jobs.
    pub coverage: Option<Coverage>,
    /// Set if the view that it was cut for shows a forecast.
    pub forecast: Option<RememberedForecast>,
    /// Set if the extract has every job that ran at any moment of this time.
    pub all_jobs_in: Option<super::Window>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct RememberedForecast {
    pub made_at: Time,
    /// True if the extract holds all that a forecast rests on, false if its tasks remember what was expected of them.
    pub has_history: bool,
}

/// How many runs had a failure, of how many.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FailedRuns {
    pub failed: usize,
    pub all: usize,
}

/// What it remembers of one task.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Remembered {
    pub usual: Option<UsualTimes>,
    pub left_out: LeftOut,
    /// This and `standouts` are set only if the extract lacks some of the task's runs.
    pub schedule: Option<Schedule>,
    pub standouts: Option<Standouts>,
    pub expected: Vec<(Cycle, Expected)>,
}
