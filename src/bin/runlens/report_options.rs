//! The options of `report`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Args;
use runlens::{Language, Length, Report, ReportOptions, ReportSection};

use crate::command_options::DeadlineArgs;

#[derive(Args)]
#[command(next_help_heading = "Reporting")]
pub struct ReportArgs {
    /// The file to write, such as october.html. `-` is standard output
    #[arg(short, long, value_name = "FILE", required_unless_present = "hand_over")]
    out: Option<PathBuf>,
    /// Print the hand-over note for the last 24 hours as text, in place of the report
    #[arg(long, conflicts_with_all = ["out", "leave_out", "from", "to"])]
    hand_over: bool,
    /// Go without some of deadlines, findings, overview, usage, occupancy, queue, waste, failures, slower and audit
    #[arg(long, value_name = "SECTION,…", value_delimiter = ',')]
    leave_out: Vec<ReportSection>,
    /// Quote abort reasons, which can hold passwords
    #[arg(long)]
    with_reasons: bool,
    /// Replace the names of tasks, users, servers and nodes
    #[arg(long)]
    neutral_names: bool,
    /// The cores of the cluster [default: what the files state, or else the most in use at once]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    cores: Option<NonZeroU32>,
    /// The time unit over which a terminal's throughput is taken
    #[arg(long, value_name = "LENGTH", default_value_t = ReportOptions::default().unit)]
    unit: Length,
    /// The language of the report or the note: en, or zh for Simplified Chinese
    #[arg(long, value_name = "TAG", default_value_t)]
    pub language: Language,
    #[command(flatten)]
    deadlines: DeadlineArgs,
}

impl ReportArgs {
    /// `None` for standard output.
    pub fn out_file(&self) -> Option<PathBuf> {
        self.out.clone().filter(|path| path != "-")
    }

    pub fn report(self) -> Report {
        let mut options = ReportOptions::default();
        options.leave_out = self.leave_out;
        options.reasons = self.with_reasons;
        options.neutral_names = self.neutral_names;
        options.deadlines = self.deadlines.deadlines;
        options.cores = self.cores;
        options.unit = self.unit;
        if self.hand_over { Report::HandOver(options) } else { Report::Html(options) }
    }
}
