//! The options of `slack` and `what-if`.

use clap::Args;
use runlens::{Report, SpeedUpOptions, TaskChange};

use crate::command_options::DeadlineArgs;

#[derive(Args)]
#[command(next_help_heading = "The target")]
pub struct TargetArgs {
    /// The task, family or glob whose end counts [default: the first deadline's, or else the task that usually ends last]
    #[arg(long, value_name = "GLOB")]
    target: Option<String>,
    #[command(flatten)]
    deadlines: DeadlineArgs,
}

impl TargetArgs {
    pub fn options(self) -> SpeedUpOptions {
        let mut options = SpeedUpOptions::default();
        options.target = self.target.unwrap_or_default();
        options.deadlines = self.deadlines.deadlines;
        options
    }
}

#[derive(Args)]
#[command(next_help_heading = "Replaying")]
pub struct WhatIfArgs {
    /// A run time, as in '*/forecast=-20%', or a timed start, as in '*/fetch=+30min'. It may be repeated
    #[arg(long = "change", value_name = "GLOB=CHANGE")]
    changes: Vec<TaskChange>,
    #[command(flatten)]
    target: TargetArgs,
}

impl WhatIfArgs {
    pub fn report(self) -> Report {
        let mut options = self.target.options();
        options.changes = self.changes;
        Report::WhatIf(options)
    }
}
