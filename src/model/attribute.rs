//! What an attempt may have beside its times and its outcome: *labels*, which are text, and *measures*, which are numbers.
//!
//! Each is declared once, here. Merging, snapshots, neutral names, filters and output all work from the declarations,
//! so a new attribute needs only its line below, its title in the catalogue, and the readers that know it.

use serde::{Deserialize, Serialize};

use super::Unit;

macro_rules! declare {
    ($kind:ident: $declaration:ident { $($(#[$doc:meta])* $name:ident { $($fields:tt)* },)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $kind { $($(#[$doc])* $name,)* }

        impl $kind {
            pub const ALL: &[$kind] = &[$($kind::$name,)*];

            pub const fn declaration(self) -> $declaration {
                match self { $($kind::$name => $declaration { $($fields)* },)* }
            }
        }
    };
}

declare!(Label: LabelDeclaration {
    /// Who submitted the job. It shares its neutral names with the group, which for a batch job is the user.
    User { key: "user", merge: LabelMerge::First, privacy: Privacy::Renamed("group") },
    /// The scheduler's own word for the job's state, such as `TIMEOUT`.
    State { key: "state", merge: LabelMerge::WithOutcome, privacy: Privacy::Public },
    /// The project or group that the job is charged to.
    Account { key: "account", merge: LabelMerge::First, privacy: Privacy::Renamed("account") },
    /// Other schedulers call it the queue.
    Partition { key: "partition", merge: LabelMerge::WithOutcome, privacy: Privacy::Renamed("partition") },
    Qos { key: "qos", merge: LabelMerge::First, privacy: Privacy::Renamed("qos") },
    /// The exit code as the scheduler writes it, such as Slurm's `1:0`.
    Exit { key: "exit", merge: LabelMerge::WithOutcome, privacy: Privacy::Public },
    /// A Nextflow task's process, which is its group too.
    Process { key: "process", merge: LabelMerge::First, privacy: Privacy::Renamed("group") },
    /// A table's further columns, as one text of [`tags`](super::tags).
    Tags { key: "tags", merge: LabelMerge::First, privacy: Privacy::RenamedTags },
});

declare!(Measure: MeasureDeclaration {
    /// How many cores the job was given.
    Cores { key: "cores", unit: Unit::Count, merge: f64::max },
    Nodes { key: "nodes", unit: Unit::Count, merge: f64::max },
    Gpus { key: "gpus", unit: Unit::Count, merge: f64::max },
    /// The time from submission until the job was eligible to start, as for a dependency or a begin time.
    Held { key: "held_s", unit: Unit::Seconds, merge: f64::max },
    TimeLimit { key: "time_limit_s", unit: Unit::Seconds, merge: f64::max },
    /// It is for the whole job, as are the next two.
    MemoryRequested { key: "memory_requested_bytes", unit: Unit::Memory, merge: f64::max },
    MemoryPeak { key: "memory_peak_bytes", unit: Unit::Memory, merge: f64::max },
    CpuTime { key: "cpu_s", unit: Unit::Seconds, merge: f64::max },
});

/// A reader gives this as the held time of a job that is not yet eligible. Any real length outweighs it in a merge, and
/// loading replaces it by the time until the end of the log.
pub const STILL_HELD: f64 = -1.0;

impl Measure {
    /// No real value comes near this, and sums of those below it stay finite. A larger one counts as not known.
    pub const fn largest(self) -> f64 {
        match self.declaration().unit {
            Unit::Count => u32::MAX as f64,
            Unit::Memory => 1e18,
            _ => 1e15,
        }
    }
}

pub struct LabelDeclaration {
    /// Its name in filters, output and snapshots. It never changes once it is released.
    pub key: &'static str,
    pub merge: LabelMerge,
    pub privacy: Privacy,
}

pub struct MeasureDeclaration {
    /// Its name in filters, output and snapshots. It never changes once it is released.
    pub key: &'static str,
    pub unit: Unit,
    /// Gives the value that counts when two sources both have one for the same attempt.
    pub merge: fn(f64, f64) -> f64,
}

/// Which value counts when two sources both have one for the same attempt.
#[derive(Clone, Copy, PartialEq)]
pub enum LabelMerge {
    /// That of the more trusted source.
    First,
    /// That of the source whose outcome is taken, such as the later of two exports.
    WithOutcome,
}

/// What neutral names do to a label.
#[derive(Clone, Copy, PartialEq)]
pub enum Privacy {
    /// It is one of a scheduler's fixed words, and stays as it is.
    Public,
    /// It is replaced by this stem and a number.
    Renamed(&'static str),
    /// Each tag's key and value are replaced.
    RenamedTags,
}

/// A label or a measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attribute {
    Label(Label),
    Measure(Measure),
}

impl Attribute {
    pub fn all() -> impl Iterator<Item = Attribute> + Clone {
        let labels = Label::ALL.iter().copied().map(Attribute::Label);
        labels.chain(Measure::ALL.iter().copied().map(Attribute::Measure))
    }

    pub fn with_key(key: &str) -> Option<Attribute> {
        Attribute::all().find(|attribute| attribute.key() == key)
    }

    pub fn key(self) -> &'static str {
        match self {
            Attribute::Label(label) => label.declaration().key,
            Attribute::Measure(measure) => measure.declaration().key,
        }
    }
}
