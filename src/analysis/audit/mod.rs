//! Audits a dispatch table against T/CPHA 19-2023. `docs/dispatch.md` marks which rules are our reading.

mod alarms;
mod blame;
mod health;
mod loads;
mod order;
mod selection;
mod series;
mod statistics;
mod verdicts;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use crate::model::standard::{Class, DispatchStatus};
use crate::model::{Names, Span, Terminal, Window, Zone};
use crate::read::Length;
pub use alarms::{Alarm, AlarmCause, AlarmCounts, Level};
pub use blame::{Blame, Culprit};
pub use health::{Health, ServerCondition, ServerHistory};
pub use loads::{ServerLoad, TypeLoad};
pub use selection::ListedTask;
use selection::Selection;
pub use series::{BINS_TO_LIMIT, Flow, OVERFLOW_BIN, ResponseHistogram};
use statistics::{CompletionBase, TimeUnits};
pub use statistics::{Distribution, Statistics};
pub use verdicts::{Breach, BreachKind, Principle, Verdict};

/// The most rows that the page shows of each list: of tasks, alarms, modules and servers.
pub const MAX_SHOWN: usize = 200;

/// How to audit a dispatch table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DispatchOptions {
    /// The time unit over which throughput is taken. The default is a second, and the least a millisecond.
    pub unit: Length,
    /// Writes a row for each task behind a verdict, in place of the statistics.
    pub breaches: bool,
}

impl Default for DispatchOptions {
    fn default() -> DispatchOptions {
        DispatchOptions { unit: Length(Span::SECOND), breaches: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditQuery {
    pub filter: Filter,
    /// The zone in which the filter's dates begin and end.
    pub zone: Zone,
    /// The time unit over which throughput is taken.
    pub unit: Span,
    /// Each list of tasks, alarms, modules or servers is cut to this length. Counts still cover everything.
    pub most_listed: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    /// The period from the first task's receipt to the last time in any row.
    pub window: Window,
    pub overall: Statistics,
    pub by_class: Vec<Group<Class>>,
    pub by_module: Vec<Group<String>>,
    pub by_server: Vec<Group<String>>,
    /// How many modules and servers were cut from those two lists.
    pub unlisted_groups: usize,
    pub has_server_table: bool,
    /// There is one for each [`Principle`], in that enum's order.
    pub verdicts: [Verdict; 4],
    /// Where the tasks over their limit crowd together.
    pub blame_for_lateness: Blame,
    /// Where the tasks that ended as `assign-failed` crowd together.
    pub blame_for_failed_assignments: Blame,
    /// There is one for each class in which a task got a response, or waited past its limit for one.
    pub responses: Vec<ResponseHistogram>,
    pub flow: Flow,
    pub loads: Vec<TypeLoad>,
    pub health: Health,
}

/// The statistics of the tasks that have one class, module or server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group<Key> {
    pub key: Key,
    pub statistics: Statistics,
}

impl Audit {
    /// Gives `None` if nothing passes the filter.
    pub(crate) fn of(terminal: &Terminal, names: &Names, query: &AuditQuery) -> Option<Audit> {
        let selection = Selection::of(terminal, names, query)?;
        let units = TimeUnits::covering(selection.window, query.unit);
        let modules = selection.by_name(|task| task.module, units, CompletionBase::Received);
        let servers = selection.by_name(|task| task.server, units, CompletionBase::Assigned);
        let loads = selection.loads();
        Some(Audit {
            window: selection.window,
            overall: selection.statistics(&selection.tasks, units, CompletionBase::Received),
            by_class: selection.by_class(units),
            by_module: modules.listed,
            by_server: servers.listed,
            unlisted_groups: modules.unlisted + servers.unlisted,
            has_server_table: !selection.servers.is_empty(),
            verdicts: selection.verdicts(&loads),
            blame_for_lateness: selection.blame(&|task| selection.is_over_limit(task)),
            blame_for_failed_assignments: selection.blame(&|task| task.status == DispatchStatus::AssignFailed),
            responses: selection.response_histograms(),
            flow: selection.flow(),
            loads,
            health: selection.health(),
        })
    }

    /// An audit has no tasks if only the servers' samples are loaded.
    pub fn has_tasks(&self) -> bool {
        self.overall.tasks > 0
    }

    pub fn verdict(&self, principle: Principle) -> &Verdict {
        &self.verdicts[principle as usize]
    }
}
