//! The options that every command has.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use runlens::elastic::{Depth, Search};
use runlens::model::Cycle;
use runlens::words::text;
use runlens::{
    Condition, DateOrder, DayStart, DecimalMark, Encoding, Filter, Outcome, Output, ReadOptions, Role, Zone,
};

#[derive(Args)]
pub struct CommonArgs {
    /// The files and folders, which make one data set. `-` is standard input
    #[arg(required_unless_present = "cluster", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// How to print the result [default: table; json for situations, balance, queue, plan and dispatch; csv for simulate]
    #[arg(long, ignore_case = true)]
    format: Option<OutputArg>,
    /// Only this task, or those whose path holds this text or fits this glob
    #[arg(long, value_name = "GLOB")]
    task: Option<String>,
    /// Only cycles from this date or instant on
    #[arg(long, value_name = "DATE")]
    pub from: Option<Cycle>,
    /// Only cycles before this date or instant
    #[arg(long, value_name = "DATE")]
    pub to: Option<Cycle>,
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
    pub zone: Zone,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    elastic: ElasticArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Elasticsearch or OpenSearch")]
struct ElasticArgs {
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
pub struct ReadingArgs {
    /// The zone of times that have none [default: UTC]
    #[arg(long, value_name = "NAME")]
    source_zone: Option<Zone>,
    /// When a day begins, for work whose cycle is the day of its submission
    #[arg(long, value_name = "HH:MM", default_value_t)]
    day_starts: DayStart,
    /// The zone whose clock the schedules follow [default: found from the runs]
    #[arg(long, value_name = "NAME")]
    schedule_zone: Option<Zone>,
    /// The names of the columns, for a file with no header
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    columns: Vec<String>,
    /// Which column of a table holds the task, start, end, duration, submit, status, resource, group, cycle or attempt
    #[arg(long, value_name = "ROLE=COLUMN", value_parser = parse_mapping)]
    map: Vec<Mapping>,
    /// What a word in a column of statuses means, such as WARN=complete. It may be repeated
    #[arg(long = "status", value_name = "WORD=OUTCOME", value_parser = parse_status)]
    statuses: Vec<(String, Outcome)>,
    /// How to read 03/04/2026, where the file cannot settle it
    #[arg(long, value_name = "ORDER")]
    dates: Option<DateOrderArg>,
    /// How to read 1,250, where the file cannot settle it
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMarkArg>,
    /// The encoding of text that is not UTF-8, such as windows-1252 or gb18030
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

/// The pairs of one `--map`. The alias also keeps clap from taking each pair for a value of its own.
type Mapping = Vec<(Role, String)>;

/// Reads one pair, or several with commas between them. A column's own name may hold a comma.
fn parse_mapping(argument: &str) -> Result<Mapping, String> {
    let mut pairs = Mapping::new();
    for part in argument.split(',') {
        match (part.split_once('='), pairs.last_mut()) {
            (Some((role, column)), _) => pairs.push((role.parse()?, column.to_owned())),
            (None, Some((_, column))) => *column = format!("{column},{part}"),
            (None, None) => return Err(text!(cli_expected_mapping).to_owned()),
        }
    }
    Ok(pairs)
}

fn parse_status(argument: &str) -> Result<(String, Outcome), String> {
    let (word, outcome) = argument.rsplit_once('=').ok_or(text!(cli_expected_status))?;
    Ok((word.to_owned(), outcome.parse()?))
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputArg {
    Table,
    Csv,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum DateOrderArg {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, ValueEnum)]
enum DecimalMarkArg {
    Point,
    Comma,
}

impl CommonArgs {
    /// `None` if the command is to print in its usual format.
    pub fn output(&self) -> Option<Output> {
        self.format.map(|format| match format {
            OutputArg::Table => Output::Table,
            OutputArg::Csv => Output::Csv,
            OutputArg::Json => Output::Json,
        })
    }

    pub fn filter(&self) -> Filter {
        let mut filter = Filter::default();
        filter.task = self.task.clone().unwrap_or_default();
        filter.server = self.server.clone().unwrap_or_default();
        filter.set_cycles(self.from, self.to);
        filter.outcome = self.outcome;
        filter.conditions = self.conditions.clone();
        filter
    }

    pub fn search(&self) -> Option<Search> {
        Some(Search {
            address: self.elastic.cluster.clone()?,
            index: self.elastic.index.clone(),
            task: self.task.clone().unwrap_or_default(),
            from: self.filter().from,
            to: self.filter().to,
            since: None,
            depth: if self.elastic.summary { Depth::Summary } else { Depth::Messages },
        })
    }
}

impl From<ReadingArgs> for ReadOptions {
    fn from(args: ReadingArgs) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.source_zone = args.source_zone.unwrap_or_default();
        options.is_source_zone_named = args.source_zone.is_some();
        options.day_starts = args.day_starts;
        options.schedule_zone = args.schedule_zone;
        options.columns = args.columns;
        options.map = args.map.concat();
        options.statuses = args.statuses;
        options.encoding = args.encoding;
        options.date_order = args.dates.map(|order| match order {
            DateOrderArg::DayFirst => DateOrder::DayFirst,
            DateOrderArg::MonthFirst => DateOrder::MonthFirst,
        });
        options.decimal_mark = args.decimal.map(|mark| match mark {
            DecimalMarkArg::Point => DecimalMark::Point,
            DecimalMarkArg::Comma => DecimalMark::Comma,
        });
        options
    }
}
