//! Audits a dispatch table against T/CPHA 19-2023. `docs/dispatch.md` marks which rules are our reading.

mod health;
mod loads;
mod order;
mod series;
mod statistics;
mod verdicts;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::filter::Filter;
use crate::model::{DispatchedTask, Name, Names, Server, ServerSample, Span, Terminal, Time, Window, Zone};
use crate::read::Length;
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;
pub use health::{Alarm, Condition, Health, Level};
pub use loads::TypeLoad;
pub use series::{BINS_TO_LIMIT, Flow, Responses};
use statistics::Units;
pub use statistics::{Moments, Statistics};
pub use verdicts::{Breach, Principle, Verdict};

/// How many tasks, alarms and groups the page lists.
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
    /// That of the filter's dates.
    pub zone: Zone,
    /// Over which throughput is taken.
    pub unit: Span,
    pub most_listed: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    pub window: Window,
    pub overall: Statistics,
    /// By class, by module and by server.
    pub groups: [Vec<(String, Statistics)>; 3],
    /// How many of those are not listed.
    pub more_groups: usize,
    pub verdicts: [Verdict; 4],
    pub responses: Vec<Responses>,
    pub flow: Flow,
    pub loads: Vec<TypeLoad>,
    pub health: Health,
}

/// What of a terminal passes the filter.
struct Selection<'a> {
    names: &'a Names,
    /// In order of receipt.
    tasks: Vec<&'a DispatchedTask>,
    servers: HashMap<Name, &'a Server>,
    samples: Vec<&'a ServerSample>,
    window: Window,
    most_listed: usize,
}

impl Audit {
    /// `None` if neither a task nor a sample passes the filter.
    pub(crate) fn of(terminal: &Terminal, names: &Names, query: &AuditQuery) -> Option<Audit> {
        let selection = Selection::of(terminal, names, query)?;
        let (units, loads) = (Units::over(selection.window, query.unit), selection.loads());
        let mut by_class = selection.groups(|task| task.class.name());
        by_class.order_by_key(|(_, tasks)| tasks[0].class);
        let [by_module, by_server] =
            [selection.groups(|task| names.get(task.module)), selection.groups(|task| names.get(task.server))];
        let more_groups =
            [&by_module, &by_server].iter().map(|groups| groups.len().saturating_sub(query.most_listed)).sum();
        let groups = [(by_class, false), (by_module, false), (by_server, true)].map(|(groups, is_server)| {
            let listed = groups.iter().take(query.most_listed);
            listed.map(|(name, tasks)| ((*name).to_owned(), Statistics::of(tasks, units, is_server))).collect()
        });
        Some(Audit {
            window: selection.window,
            overall: Statistics::of(&selection.tasks, units, false),
            groups,
            more_groups,
            verdicts: selection.verdicts(&loads),
            responses: selection.responses(),
            flow: selection.flow(),
            loads,
            health: selection.health(),
        })
    }

    /// "2 of the 4 principles were not kept."
    pub fn sentence(&self) -> String {
        let count = |kept| self.verdicts.iter().filter(|verdict| verdict.kept == kept).count();
        match (count(Some(false)), count(None)) {
            (0, 0) => "All 4 principles were kept.".to_owned(),
            (0, 4) => "There is no task to judge. Add the dispatch table.".to_owned(),
            (0, unknown) => format!("No principle was broken, and {unknown} of the 4 cannot be judged."),
            (1, _) => "1 of the 4 principles was not kept.".to_owned(),
            (broken, _) => format!("{broken} of the 4 principles were not kept."),
        }
    }
}

impl<'a> Selection<'a> {
    fn of(terminal: &'a Terminal, names: &'a Names, query: &AuditQuery) -> Option<Selection<'a>> {
        let AuditQuery { filter, zone, most_listed, .. } = query;
        let [from, to] = [filter.from, filter.to].map(|day| zone.time_at(day?, Span::ZERO));
        let in_range = |time: Time| from.is_none_or(|from| from <= time) && to.is_none_or(|to| time < to);
        let (fits, mut fitting) =
            (filter.on_names(terminal.tasks.iter().map(|task| content(names, task))), HashMap::default());
        let passes = |task: &&DispatchedTask| {
            in_range(task.received)
                && filter.admits_outcome(task.attempt().outcome)
                && filter.conditions.is_empty()
                && *fitting
                    .entry((task.class, task.content))
                    .or_insert_with(|| fits(content(names, task), task.class.name()))
        };
        let tasks: Vec<&DispatchedTask> = terminal.tasks.iter().filter(passes).collect();
        let samples: Vec<&ServerSample> = terminal.samples.iter().filter(|sample| in_range(sample.time)).collect();
        let of_samples = samples.first().zip(samples.last()).map(|(first, last)| Window::new(first.time, last.time));
        let of_tasks = tasks.iter().map(|task| Window::new(task.received, task.last_time())).reduce(Window::union);
        let window = of_tasks.or(of_samples.filter(|_| terminal.tasks.is_empty()))?;
        let servers = terminal.servers.iter().map(|server| (server.name, server)).collect();
        Some(Selection { names, tasks, servers, samples, window, most_listed: *most_listed })
    }

    fn content(&self, task: &DispatchedTask) -> &'a str {
        content(self.names, task)
    }

    /// Tasks with an empty name are in no group.
    fn groups(&self, name: impl Fn(&DispatchedTask) -> &'a str) -> Vec<(&'a str, Vec<&'a DispatchedTask>)> {
        let mut groups = HashMap::<&str, Vec<&DispatchedTask>>::default();
        self.tasks.iter().for_each(|task| groups.entry(name(task)).or_default().push(task));
        let mut groups = Vec::from_iter(groups.into_iter().filter(|(name, _)| !name.is_empty()));
        groups.order_by(|a, b| in_counting_order(a.0, b.0));
        groups
    }
}

fn content<'a>(names: &'a Names, task: &DispatchedTask) -> &'a str {
    Some(names.get(task.content)).filter(|content| !content.is_empty()).unwrap_or(task.class.name())
}
