//! The usual names of the columns that give an attempt's labels and measures.

use crate::model::attribute::{Label, Measure};

/// What a column says of an attempt, beside the roles that the user can pick.
#[derive(Clone, Copy, PartialEq)]
pub enum Fact {
    Label(Label),
    Measure(Measure),
    /// The time at which it became free to start.
    Eligible,
    /// Its mean use of the processors, where 100 is one core.
    CpuPercent,
}

/// Each fact with the keys of its columns, the likeliest first. A name may have a unit after its key.
pub type FactKeys = &'static [(Fact, &'static [&'static str])];

pub const USUAL_FACTS: FactKeys = &[
    (Fact::Label(Label::User), &["user", "username", "owner", "submittedby", "userid"]),
    (Fact::Label(Label::Account), &["account", "project", "accountname", "projectname"]),
    (Fact::Label(Label::Partition), &["partition", "queue", "partitionname", "queuename"]),
    (Fact::Label(Label::Qos), &["qos"]),
    (Fact::Label(Label::Exit), EXIT_CODE_KEYS),
    (Fact::Label(Label::Process), &["process"]),
    (Fact::Measure(Measure::Cores), &["numcores", "numcpus", "ncores", "corecount", "cpucount", "alloccpus", "vcpus"]),
    (Fact::Measure(Measure::Nodes), &["nodes", "nnodes", "numnodes", "nodecount", "allocnodes"]),
    (Fact::Measure(Measure::Gpus), &["gpus", "ngpus", "numgpus", "gpucount"]),
    (Fact::Measure(Measure::Held), &["held"]),
    (Fact::Eligible, &["eligible", "eligibletime", "eligibleat"]),
    (
        Fact::Measure(Measure::TimeLimit),
        &[
            "timelimit",
            "walltimelimit",
            "requestedtime",
            "timerequested",
            "requestedwalltime",
            "reqwalltime",
            "timeout",
        ],
    ),
    (
        Fact::Measure(Measure::MemoryRequested),
        &["memoryrequested", "requestedmemory", "memrequested", "reqmem", "memreq", "memorylimit", "memory", "mem"],
    ),
    (
        Fact::Measure(Measure::MemoryPeak),
        &["memorypeak", "peakmemory", "peakmem", "maxmemory", "maxmem", "memoryused", "memused", "maxrss", "peakrss"],
    ),
    (Fact::Measure(Measure::CpuTime), &["cputime", "totalcpu", "cpuused", "cput", CPU_KEY]),
];

pub const EXIT_CODE_KEYS: &[&str] = &["exitcode", "exit", "exitstatus", "returncode", "resultcode", "rc"];
/// It is CPU time only in seconds, as in `cpu_s`. Alone it may be a count, and "CPU hours" are mostly those allocated.
pub const CPU_KEY: &str = "cpu";

/// Which of a table's further columns may become tags.
#[derive(Clone, Copy, PartialEq)]
pub enum TagColumns {
    /// Any that has few values.
    Any,
    /// Those with these keys, if they have few values.
    Only(&'static [&'static str]),
    /// All but the fields of `runs`, since they were tags when Runlens wrote them.
    Written,
}
