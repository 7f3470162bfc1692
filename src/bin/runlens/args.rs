//! The commands, and what a call of one asks for.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use runlens::elastic::Search;
use runlens::model::Time;
use runlens::words::text;
use runlens::{Filter, Language, Output, ReadOptions, Report, Zone};

use crate::check::Check;
use crate::command_options::{
    CompareArgs, DeadlineArgs, DispatchArgs, PackArgs, PilotsArgs, PlanArgs, QueueArgs, SimulateArgs, UsageArgs,
};
use crate::common_options::CommonArgs;
use crate::now_options::{CheckArgs, NowArgs};
use crate::report_options::ReportArgs;
use crate::speed_up_options::{TargetArgs, WhatIfArgs};

/// Answers questions about job scheduler logs. The dashboard gives the same answers as charts.
#[derive(Parser)]
#[command(name = "runlens", version, arg_required_else_help = true)]
enum Command {
    /// List every attempt, with its times and outcome
    Runs {
        #[command(flatten)]
        common: CommonArgs,
    },
    /// List every task, with its failures, run times and usual slot
    Tasks {
        #[command(flatten)]
        common: CommonArgs,
        /// List the families of this depth instead, each from its first start to its last end; 1 is the suite
        #[arg(long, value_name = "N", help_heading = None, allow_negative_numbers = true)]
        depth: Option<NonZeroUsize>,
    },
    /// Give each task's situation on each cycle, as NWPC's automaton reads it
    Situations(CommonArgs),
    /// List the unfinished tasks of the open cycles, and when each is expected to end
    Status {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: NowArgs,
    },
    /// For cron: print what needs a person now and exit with 3, or else print nothing
    Check {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: CheckArgs,
    },
    /// List what needs a look: late, slow, shifted, flaky, failed, stuck and missing tasks, many failures, and missed deadlines
    Findings {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: DeadlineArgs,
    },
    /// Say for each deadline and cycle whether it was met, and by what margin
    Deadlines {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: DeadlineArgs,
        #[command(flatten)]
        moment: NowArgs,
    },
    /// Group the failed attempts by their reason, the most frequent first
    Reasons(CommonArgs),
    /// Give each task's change in start and run time, between two cycles or periods or against the usual
    Compare {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: CompareArgs,
    },
    /// List what each task waits for, from a suite.def among the files or else by inference
    Dependencies(CommonArgs),
    /// Rank the tasks that a target depends on by how much sooner it would end without them, with their slack
    Slack {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: TargetArgs,
    },
    /// Replay each cycle with tasks faster or slower, or a timed start moved, and give a target's end
    WhatIf {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: WhatIfArgs,
    },
    /// Give core hours, queue times and efficiencies, by user, account, month or any other key
    Usage {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: UsageArgs,
    },
    /// Measure how evenly the work was spread over its nodes or instances
    Balance(CommonArgs),
    /// Replay a cluster's queue on more or fewer cores, beside the real queue times
    Queue {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: QueueArgs,
    },
    /// Split a list of work, or a log's attempts, among workers or machines
    Plan {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: PlanArgs,
    },
    /// Audit a container terminal's dispatch table against T/CPHA 19-2023
    Dispatch {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: DispatchArgs,
    },
    /// Run a dispatch scenario, and print the dispatch table that it gives
    Simulate {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: SimulateArgs,
    },
    /// List pilot jobs with their busy and idle time, or replay them with other timeouts
    Pilots {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: PilotsArgs,
    },
    /// Write one HTML file to mail or print, or the hand-over note for the last 24 hours
    Report {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: ReportArgs,
        #[command(flatten)]
        now: NowArgs,
    },
    /// Write a snapshot, which the page and every command open in place of the files
    Pack {
        #[command(flatten)]
        common: CommonArgs,
        #[command(flatten)]
        own: PackArgs,
    },
}

pub enum Action {
    Report(Report),
    Check(Check),
}

pub struct Call {
    pub action: Action,
    pub files: Vec<PathBuf>,
    pub search: Option<Search>,
    pub read_options: ReadOptions,
    pub filter: Filter,
    pub zone: Zone,
    pub output: Output,
    /// The file to write in place of standard output.
    pub out_file: Option<PathBuf>,
    /// The moment at which the data is cut.
    pub now: Option<Time>,
    pub language: Language,
}

impl Call {
    /// On a wrong call, it says what is wrong and exits with 2.
    pub fn from_arguments() -> Call {
        match Command::parse() {
            Command::Runs { common } => Call::new(Report::Runs, Output::Table, common),
            Command::Tasks { common, depth } => {
                Call::new(depth.map_or(Report::Tasks, |depth| Report::Families(depth.get())), Output::Table, common)
            }
            Command::Situations(common) => Call::new(Report::Situations, Output::Json, common),
            Command::Status { common, own } => {
                Call { now: own.now(common.zone), ..Call::new(Report::Status, Output::Table, common) }
            }
            Command::Check { common, own } => {
                let (now, check) = own.check(common.zone);
                Call { now: Some(now), ..Call::of(Action::Check(check), Output::Table, common) }
            }
            Command::Findings { common, own } => {
                Call::new(Report::FindingsWithDeadlines(own.deadlines), Output::Table, common)
            }
            Command::Deadlines { common, own, moment } => Call {
                now: moment.now(common.zone),
                ..Call::new(Report::Deadlines(own.deadlines), Output::Table, common)
            },
            Command::Reasons(common) => Call::new(Report::Reasons, Output::Table, common),
            Command::Compare { common, own } => {
                if common.from.is_some() || common.to.is_some() {
                    exit_on_wrong_call(text!(cli_compare_takes_no_dates));
                }
                Call::new(own.report(), Output::Table, common)
            }
            Command::Dependencies(common) => Call::new(Report::Dependencies, Output::Table, common),
            Command::Slack { common, own } => Call::new(Report::Slack(own.options()), Output::Table, common),
            Command::WhatIf { common, own } => Call::new(own.report(), Output::Table, common),
            Command::Usage { common, own } => Call::new(own.report(), Output::Table, common),
            Command::Balance(common) => Call::new(Report::Balance, Output::Json, common),
            Command::Queue { common, own } => Call::new(own.report(), Output::Json, common),
            Command::Plan { mut common, own } => {
                if own.has_machines_for_wrong_strategy() {
                    exit_on_wrong_call(text!(cli_machines_need_strategy));
                }
                common.files.extend(own.machines.clone());
                Call::new(own.report(), Output::Json, common)
            }
            Command::Dispatch { common, own } => Call::new(own.report(), Output::Json, common),
            Command::Simulate { common, own } => Call::new(own.report(), Output::Csv, common),
            Command::Pilots { common, own } => Call::new(own.report(), Output::Table, common),
            Command::Report { common, own, now } => {
                if common.output().is_some() {
                    exit_on_wrong_call(text!(report_takes_no_format));
                }
                let now = now.now(common.zone);
                Call {
                    out_file: own.out_file(),
                    now,
                    language: own.language,
                    ..Call::new(own.report(), Output::Table, common)
                }
            }
            Command::Pack { common, own } => {
                Call { out_file: own.out_file(), ..Call::new(own.report(), Output::Table, common) }
            }
        }
    }

    fn new(report: Report, usual_output: Output, common: CommonArgs) -> Call {
        Call::of(Action::Report(report), usual_output, common)
    }

    fn of(action: Action, usual_output: Output, common: CommonArgs) -> Call {
        if common.from.zip(common.to).is_some_and(|(from, to)| to < from) {
            exit_on_wrong_call(text!(cli_to_before_from));
        }
        let search = common.search();
        if let Some(Err(error)) = search.as_ref().map(Search::check) {
            exit_on_wrong_call(&error.to_string());
        }
        Call {
            action,
            search,
            filter: common.filter(),
            output: common.output().unwrap_or(usual_output),
            zone: common.zone,
            files: common.files,
            read_options: common.reading.into(),
            out_file: None,
            now: None,
            language: Language::English,
        }
    }

    /// A check, a plan, a simulation, a snapshot or a report that lacks one of its files would mislead.
    pub fn needs_every_file(&self) -> bool {
        use Report::{HandOver, Html, Pack, Plan, Simulate};
        matches!(
            self.action,
            Action::Check(_) | Action::Report(Plan(_) | Simulate(_) | Pack(_) | Html(_) | HandOver(_))
        )
    }
}

pub fn exit_on_wrong_call(cause: &str) -> ! {
    Command::command().error(ErrorKind::ArgumentConflict, cause).exit()
}
