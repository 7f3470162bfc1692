//! The options of the commands that take a moment as now, such as `status` and `check`.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use clap::Args;
use runlens::Zone;
use runlens::analysis::alerts::CheckOptions;
use runlens::model::{Span, Time};
use runlens::read::parse_moment;
use runlens::words::text;

use crate::args::exit_on_wrong_call;
use crate::check::Check;
use crate::command_options::DeadlineArgs;

#[derive(Args)]
#[command(next_help_heading = "The present")]
pub struct NowArgs {
    /// Answer as of this time, such as 2026-10-25T05:55Z, and ignore later records [default: the log's end]
    #[arg(long, value_name = "TIME")]
    now: Option<String>,
}

impl NowArgs {
    pub fn now(&self, zone: Zone) -> Option<Time> {
        time_of("--now", self.now.as_deref(), zone)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Checking")]
pub struct CheckArgs {
    /// Check as of this time, such as 2026-10-25T05:55Z, and ignore later records [default: the clock]
    #[arg(long, value_name = "TIME")]
    now: Option<String>,
    /// Only what has come up since this time
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Remember in this file what was reported, and report each thing once
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    deadlines: DeadlineArgs,
}

impl CheckArgs {
    /// The moment to check, and the rest of what was asked.
    pub fn check(self, zone: Zone) -> (Time, Check) {
        let now = time_of("--now", self.now.as_deref(), zone).or_else(clock);
        let now = now.unwrap_or_else(|| exit_on_wrong_call(text!(cli_no_clock)));
        let since = time_of("--since", self.since.as_deref(), zone);
        if since > Some(now) {
            exit_on_wrong_call(text!(cli_since_after_now));
        }
        let options = CheckOptions { deadlines: self.deadlines.deadlines, since, memory: None };
        (now, Check { options, state_file: self.state })
    }
}

fn time_of(option: &str, value: Option<&str>, zone: Zone) -> Option<Time> {
    let value = value?;
    Some(parse_moment(value, zone).unwrap_or_else(|| exit_on_wrong_call(&text!(cli_not_a_time, option, value))))
}

fn clock() -> Option<Time> {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_secs();
    Time::from_nanos(Span::seconds(seconds.try_into().ok()?).0)
}
