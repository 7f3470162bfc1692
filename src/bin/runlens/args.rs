//! The commands and their options.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, ValueEnum};
use runlens::elastic::{Depth, Search};
use runlens::{
    Condition, DateOrder, Day, DayStart, DecimalMark, Encoding, Filter, Outcome, Output, ReadOptions, Report, Role,
    Zone,
};

use crate::own_options::{Auditing, Comparing, Packing, Planning, Replaying, Simulating};

/// Answers questions about job scheduler logs. The dashboard gives the same answers as charts.
#[derive(Parser)]
#[command(name = "runlens", version, arg_required_else_help = true)]
enum Command {
    /// List every attempt, with its times and outcome
    Runs {
        #[command(flatten)]
        options: Options,
        /// Add a column for each label and measure, such as the user
        #[arg(long, help_heading = None)]
        attributes: bool,
    },
    /// List every task, with its failures, run times and usual slot
    Tasks(Options),
    /// Give each task's situation on each cycle, as NWPC's automaton reads it
    Situations(Options),
    /// List what needs a look: late, slow, shifted, flaky, failed, stuck and missing tasks
    Findings(Options),
    /// Give each task's change in start and run time, between two cycles or periods or against the usual
    Compare {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        comparing: Comparing,
    },
    /// List what each task waits for, from a suite.def among the files or else by inference
    Dependencies(Options),
    /// Measure how evenly the work was spread over its nodes or instances
    Balance(Options),
    /// Split a list of work, or a log's attempts, among workers or machines
    Plan {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        planning: Planning,
    },
    /// Audit a container terminal's dispatch table against T/CPHA 19-2023
    Dispatch {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        auditing: Auditing,
    },
    /// Run a dispatch scenario, and print the dispatch table that it gives
    Simulate {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        simulating: Simulating,
    },
    /// List pilot jobs with their busy and idle time, or replay them with other timeouts
    Pilots {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        replaying: Replaying,
    },
    /// Write a snapshot, which the page and every command open in place of the files
    Pack {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        packing: Packing,
    },
}

#[derive(Args)]
struct Options {
    /// The files and folders, which make one data set. `-` is standard input
    #[arg(required_unless_present = "cluster", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to print the result [default: table; json for situations, balance, plan and dispatch; csv for simulate]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Only this task, or those whose path holds this text or fits this glob
    #[arg(long, value_name = "GLOB")]
    task: Option<String>,
    /// Only cycles from this day on
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// Only cycles before this day
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,
    /// Only complete, failed, killed, forced-complete, running, submitted or unknown attempts
    #[arg(long)]
    outcome: Option<Outcome>,
    /// Only this ecFlow server or Slurm cluster
    #[arg(long, value_name = "HOST[:PORT]")]
    server: Option<String>,
    /// Only attempts with this label or measure, such as user=ada. It may be repeated
    #[arg(long = "where", value_name = "KEY=VALUE")]
    conditions: Vec<Condition>,
    /// The zone of the times in a table, and of usual starts and ends
    #[arg(long, value_name = "NAME", default_value_t)]
    zone: Zone,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    connecting: Connecting,
}

#[derive(Args)]
#[command(next_help_heading = "Elasticsearch or OpenSearch")]
struct Connecting {
    /// Read the messages from this address. Credentials come from RUNLENS_USER and RUNLENS_PASSWORD, or RUNLENS_API_KEY
    #[arg(long, value_name = "URL")]
    cluster: Option<String>,
    /// The indexes to read
    #[arg(long, value_name = "PATTERN", requires = "cluster", default_value_t = Search::default().index)]
    index: String,
    /// Have the cluster sum up each run, which is faster and leaves out events, meters and most job ids
    #[arg(long, requires = "cluster")]
    summary: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
struct Reading {
    /// The zone of times that have none
    #[arg(long, value_name = "NAME", default_value_t)]
    source_zone: Zone,
    /// When a day begins, for work whose cycle is the day of its submission
    #[arg(long, value_name = "HH:MM", default_value_t)]
    day_starts: DayStart,
    /// The names of the columns, for a file with no header
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    columns: Vec<String>,
    /// Which column of a table holds the task, start, end, duration, submit, status, resource, group, cycle or attempt
    #[arg(long, value_name = "ROLE=COLUMN", value_parser = mapping)]
    map: Vec<Mapping>,
    /// How to read 03/04/2026, where the file cannot settle it
    #[arg(long, value_name = "ORDER")]
    dates: Option<Dates>,
    /// How to read 1,250, where the file cannot settle it
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// The encoding of text that is not UTF-8, such as windows-1252 or gb18030
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

type Mapping = Vec<(Role, String)>;

/// One pair, or several with commas between. A column's own name may hold a comma.
fn mapping(text: &str) -> Result<Mapping, String> {
    let mut pairs = Mapping::new();
    for part in text.split(',') {
        match (part.split_once('='), pairs.last_mut()) {
            (Some((role, column)), _) => pairs.push((role.parse()?, column.to_owned())),
            (None, Some((_, column))) => *column = format!("{column},{part}"),
            (None, None) => return Err("expected ROLE=COLUMN, such as start=Began".to_owned()),
        }
    }
    Ok(pairs)
}

#[derive(Clone, Copy, ValueEnum)]
enum Dates {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

impl From<Reading> for ReadOptions {
    fn from(reading: Reading) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.source_zone, options.day_starts) = (reading.source_zone, reading.day_starts);
        (options.columns, options.map, options.encoding) = (reading.columns, reading.map.concat(), reading.encoding);
        options.date_order = reading.dates.map(|dates| match dates {
            Dates::DayFirst => DateOrder::DayFirst,
            Dates::MonthFirst => DateOrder::MonthFirst,
        });
        options.decimal_mark = reading.decimal.map(|decimal| match decimal {
            Decimal::Point => DecimalMark::Point,
            Decimal::Comma => DecimalMark::Comma,
        });
        options
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
}

pub struct Call {
    pub report: Report,
    pub files: Vec<PathBuf>,
    pub search: Option<Search>,
    pub reading: ReadOptions,
    pub filter: Filter,
    pub zone: Zone,
    pub output: Output,
    /// In place of standard output.
    pub out: Option<PathBuf>,
}

impl Call {
    /// Exits with 2 on a wrong call.
    pub fn from_arguments() -> Call {
        let mut out = None;
        let (report, usual_format, options) = match Command::parse() {
            Command::Pack { options, packing } => {
                out = Some(packing.out.clone()).filter(|out| out != "-");
                (packing.into(), Format::Table, options)
            }
            Command::Runs { options, attributes: true } => (Report::RunsWithAttributes, Format::Table, options),
            Command::Runs { options, .. } => (Report::Runs, Format::Table, options),
            Command::Tasks(options) => (Report::Tasks, Format::Table, options),
            Command::Situations(options) => (Report::Situations, Format::Json, options),
            Command::Findings(options) => (Report::Findings, Format::Table, options),
            Command::Dependencies(options) => (Report::Dependencies, Format::Table, options),
            Command::Compare { options, .. } if options.from.or(options.to).is_some() => {
                wrong_call("compare takes its dates from --cycle and --against, and not from --from and --to")
            }
            Command::Compare { options, comparing } => (comparing.into(), Format::Table, options),
            Command::Balance(options) => (Report::Balance, Format::Json, options),
            Command::Dispatch { options, auditing } => (auditing.into(), Format::Json, options),
            Command::Simulate { options, simulating } => (simulating.into(), Format::Csv, options),
            Command::Pilots { options, replaying } => (replaying.into(), Format::Table, options),
            Command::Plan { mut options, planning } => {
                let report = Report::Plan((&planning).into());
                options.files.extend(planning.machines);
                (report, Format::Json, options)
            }
        };
        if options.from.zip(options.to).is_some_and(|(from, to)| to < from) {
            wrong_call("--to is before --from");
        }
        let mut filter = Filter::default();
        filter.task = options.task.unwrap_or_default();
        filter.server = options.server.unwrap_or_default();
        (filter.from, filter.to, filter.outcome) = (options.from, options.to, options.outcome);
        filter.conditions = options.conditions;
        let output = match options.format.unwrap_or(usual_format) {
            Format::Table => Output::Table,
            Format::Csv => Output::Csv,
            Format::Json => Output::Json,
        };
        let Connecting { cluster, index, summary } = options.connecting;
        let depth = if summary { Depth::Summary } else { Depth::Messages };
        let search = cluster.map(|address| Search {
            address,
            index,
            task: filter.task.clone(),
            from: filter.from,
            to: filter.to,
            since: None,
            depth,
        });
        if let Some(Err(fault)) = search.as_ref().map(Search::check) {
            wrong_call(&fault.to_string());
        }
        Call {
            report,
            search,
            files: options.files,
            reading: options.reading.into(),
            filter,
            zone: options.zone,
            output,
            out,
        }
    }
}

pub fn wrong_call(cause: &str) -> ! {
    Command::command().error(ErrorKind::ArgumentConflict, cause).exit()
}
