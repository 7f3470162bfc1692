//! The options that only one command has.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use runlens::{
    CompareOptions, DispatchOptions, Length, OwnDeadline, PackOptions, Period, PilotRules, PlanOptions, QueueOptions,
    QueuePolicy, Report, SimulateOptions, SimulatedTable, Strategy, UsageOptions, Weights, Workers,
};

#[derive(Args)]
#[command(next_help_heading = "Grouping")]
pub struct UsageArgs {
    /// user, account, partition, qos, state, exit, process, node, task, suite, outcome, size, length, day, week, month,
    /// or a table's own column
    #[arg(long, value_name = "KEY[,KEY]", value_delimiter = ',')]
    by: Vec<String>,
    /// Give what was requested against what was used instead, with a request that would have fitted
    #[arg(long)]
    requests: bool,
}

impl UsageArgs {
    pub fn report(self) -> Report {
        let mut options = UsageOptions::default();
        options.by = self.by;
        options.requests = self.requests;
        Report::Usage(options)
    }
}

/// Every command that takes deadlines has this option.
#[derive(Args)]
#[command(next_help_heading = "Deadlines")]
pub struct DeadlineArgs {
    /// A task, family or glob, and a time counted from its cycle, such as '*/00/products=06:30'. It may be repeated.
    /// GLOB=off switches off a deadline that came from a file
    #[arg(long = "deadline", value_name = "GLOB=HH:MM")]
    pub deadlines: Vec<OwnDeadline>,
}

#[derive(Args)]
#[command(next_help_heading = "Planning")]
pub struct PlanArgs {
    /// round-robin, least-loaded, longest-first, best, qos or greedy [default: best; qos for machines]
    #[arg(long, value_name = "NAME")]
    strategy: Option<Strategy>,
    /// How many equal workers [default: a log's resources, or else 1 to 5 by the work-order rule]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workers: Option<Workers>,
    /// Switch parallel work off, which gives one worker
    #[arg(long, conflicts_with = "workers")]
    serial: bool,
    /// Plan the attempts' run times, even where the rows have costs or counts
    #[arg(long)]
    from_log: bool,
    /// The cost of a header, a component, a sequence, a resource and a tool
    #[arg(long, value_name = "H,C,S,R,T", default_value_t = PlanOptions::default().weights)]
    weights: Weights<5>,
    /// Fit those weights to the rows' measured durations
    #[arg(long, conflicts_with_all = ["weights", "from_log"])]
    fit: bool,
    /// The table of machines, for qos and greedy
    #[arg(long, value_name = "FILE", conflicts_with_all = ["workers", "serial", "from_log", "weights", "fit"])]
    pub machines: Option<PathBuf>,
    /// The weights of time, reliability, security and priority
    #[arg(long, value_name = "T,R,S,P", default_value_t = PlanOptions::default().utility_weights)]
    utility_weights: Weights<4>,
    /// Let a task run while its machine waits for one that is submitted later
    #[arg(long, conflicts_with_all = ["workers", "serial", "from_log", "weights", "fit"])]
    fill_gaps: bool,
}

impl PlanArgs {
    pub fn has_machines_for_wrong_strategy(&self) -> bool {
        self.machines.is_some() && self.strategy.is_some_and(|strategy| !strategy.needs_machines())
    }

    pub fn report(self) -> Report {
        let mut options = PlanOptions::default();
        options.strategy = self.strategy.or(self.machines.is_some().then_some(Strategy::Qos));
        options.workers = self.workers;
        options.serial = self.serial;
        options.from_log = self.from_log;
        options.weights = self.weights;
        options.fit = self.fit;
        options.utility_weights = self.utility_weights;
        options.fill_gaps = self.fill_gaps;
        Report::Plan(options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Replaying")]
pub struct QueueArgs {
    /// The size of the pool [default: the most cores that the jobs used at once]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    cores: Option<NonZeroU32>,
    /// as-ran, fcfs or backfill
    #[arg(long, value_name = "NAME", default_value_t)]
    policy: QueuePolicy,
}

impl QueueArgs {
    pub fn report(self) -> Report {
        let mut options = QueueOptions::default();
        options.cores = self.cores;
        options.policy = self.policy;
        Report::Queue(options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Auditing")]
pub struct DispatchArgs {
    /// The time unit over which throughput is taken
    #[arg(long, value_name = "LENGTH", default_value_t = DispatchOptions::default().unit)]
    unit: Length,
    /// List the tasks behind each verdict, in place of the statistics
    #[arg(long)]
    breaches: bool,
}

impl DispatchArgs {
    pub fn report(self) -> Report {
        let mut options = DispatchOptions::default();
        options.unit = self.unit;
        options.breaches = self.breaches;
        Report::Dispatch(options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Simulating")]
pub struct SimulateArgs {
    /// What to print
    #[arg(long, value_name = "WHAT", default_value = "tasks")]
    print: TableArg,
    /// In place of the scenario's seed
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Take this server down while the most work arrives
    #[arg(long, value_name = "ADDRESS")]
    down: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TableArg {
    /// The dispatch table
    Tasks,
    /// The table of servers
    Servers,
    /// Their states and loads over time
    Samples,
    /// How few servers still meet the limits
    Fewest,
}

impl SimulateArgs {
    pub fn report(self) -> Report {
        let mut options = SimulateOptions::default();
        options.seed = self.seed;
        options.down = self.down;
        options.table = match self.print {
            TableArg::Tasks => SimulatedTable::Tasks,
            TableArg::Servers => SimulatedTable::Servers,
            TableArg::Samples => SimulatedTable::Samples,
            TableArg::Fewest => SimulatedTable::Fewest,
        };
        Report::Simulate(options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Replaying")]
pub struct PilotsArgs {
    /// Replay the scripts with a range of timeouts, and suggest one
    #[arg(long)]
    replay: bool,
    /// The timeout to compare with [default: the one that the log shows, or else 1 h]
    #[arg(long, value_name = "LENGTH", requires = "replay")]
    timeout: Option<Length>,
    /// How often a pilot looks for a script
    #[arg(long, value_name = "LENGTH", requires = "replay", default_value_t = PilotRules::default().look)]
    look: Length,
    /// How long a new pilot waits in the cluster's queue
    #[arg(long, value_name = "LENGTH", requires = "replay", default_value_t = PilotRules::default().queue_wait)]
    queue_wait: Length,
}

impl PilotsArgs {
    pub fn report(self) -> Report {
        if !self.replay {
            return Report::Pilots;
        }
        let mut rules = PilotRules::default();
        rules.look = self.look;
        rules.queue_wait = self.queue_wait;
        Report::Timeouts(rules.with_timeout(self.timeout))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Packing")]
pub struct PackArgs {
    /// The file to write, such as month.runlens. `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// The view to open on: an address of the page, or its part from # on
    #[arg(long, value_name = "ADDRESS")]
    view: Option<String>,
    /// Keep abort reasons, labels and damaged lines, which can hold passwords
    #[arg(long)]
    with_reasons: bool,
    /// Replace the names of tasks, users, servers and nodes
    #[arg(long)]
    neutral_names: bool,
    #[command(flatten)]
    deadlines: DeadlineArgs,
}

impl PackArgs {
    /// `None` for standard output.
    pub fn out_file(&self) -> Option<PathBuf> {
        Some(self.out.clone()).filter(|path| path != "-")
    }

    pub fn report(self) -> Report {
        let mut options = PackOptions::default();
        options.reasons = self.with_reasons;
        options.neutral_names = self.neutral_names;
        options.view = self.view.unwrap_or_default();
        options.deadlines = self.deadlines.deadlines;
        Report::Pack(options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Comparing")]
pub struct CompareArgs {
    /// A date, an instant such as 2026-10-01T06:00Z, or a period such as 2026-10-01..2026-10-14 [default: the latest date]
    #[arg(long, value_name = "CYCLE[..CYCLE]")]
    cycle: Option<Period>,
    /// What to compare it with [default: the usual]
    #[arg(long, value_name = "CYCLE[..CYCLE]")]
    against: Option<Period>,
}

impl CompareArgs {
    pub fn report(self) -> Report {
        let mut options = CompareOptions::default();
        options.cycle = self.cycle;
        options.against = self.against;
        Report::Compare(options)
    }
}
