//! The jobs without which Queue would show something else.

use foldhash::HashSet;

use super::data_set::DataSet;
use super::dates::Dates;
use super::filter::Filter;
use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Run, Runs, Window, hostlist};

/// From when the first of the filter's jobs began to queue until the last of them started.
pub(crate) fn time_of_waits(runs: &Runs, filter: &Filter) -> Option<Window> {
    let mut all: Option<Window> = None;
    Dates::of(runs, filter).visit(runs, filter, |_, attempt, ran| {
        let wait = Window::new(ran.from - runs.queued(attempt).unwrap_or_default(), ran.from);
        all = Some(all.map_or(wait, |all| all.union(wait)));
    });
    all
}

/// Whether the data has every job that ran while the filter's jobs queued. Most extracts lack some.
pub(crate) fn knows_room(runs: &Runs, filter: &Filter) -> bool {
    let Some(full_data) = runs.full_data else { return true };
    let covers_waits = |held: Window| time_of_waits(runs, filter).is_none_or(|waits| held.union(waits) == held);
    full_data.all_jobs_in.is_some_and(covers_waits)
}

/// Attempts are told apart by their addresses.
#[derive(Default)]
pub(crate) struct NeededJobs(HashSet<*const Attempt>);

impl NeededJobs {
    /// The filter's own jobs, all others that took up cores while those queued, and a few that describe the cluster.
    pub fn of(data: &DataSet, filter: &Filter) -> NeededJobs {
        let runs = &data.runs;
        let mut needed = NeededJobs::default();
        let Some(waits) = time_of_waits(runs, filter) else { return needed };
        Dates::of(runs, filter).visit(runs, filter, |_, attempt, _| needed.add(attempt));
        let took_room = |attempt: &&Attempt| runs.ran(attempt).is_some_and(|ran| ran.overlaps(waits));
        runs.all_attempts().iter().filter(took_room).for_each(|attempt| needed.add(attempt));
        needed.add_one_of_each_kind(runs);
        if !runs.inventory.nodes.is_empty() {
            needed.add_one_for_each_node(runs);
        }
        needed
    }

    pub fn contains_any_of(&self, runs: &Runs, run: &Run) -> bool {
        runs.attempts(run).iter().any(|attempt| self.0.contains(&std::ptr::from_ref(attempt)))
    }

    fn add(&mut self, attempt: &Attempt) {
        self.0.insert(attempt);
    }

    /// The view's notes and columns depend on how many clusters there are, and on whether held time is known.
    fn add_one_of_each_kind(&mut self, runs: &Runs) {
        let mut servers = HashSet::default();
        let first_tasks = runs.tasks().iter().filter(|task| servers.insert(task.server));
        let of_servers = first_tasks.filter_map(|task| runs.attempts(runs.runs_of(task).first()?).first());
        let held = runs.all_attempts().iter().find(|attempt| runs.measure(attempt, Measure::Held).is_some());
        of_servers.chain(held).for_each(|attempt| self.add(attempt));
    }

    /// A partition's size is worked out from the nodes on which its jobs ran.
    fn add_one_for_each_node(&mut self, runs: &Runs) {
        let mut seen_lists = HashSet::default();
        let mut seen_nodes = HashSet::default();
        for attempt in runs.all_attempts().iter().filter(|attempt| attempt.started.is_some()) {
            let partition = runs.attributes.label(attempt.attributes, Label::Partition);
            if seen_lists.insert((partition, attempt.resources)) {
                let before = seen_nodes.len();
                hostlist::for_each(runs.names.get(attempt.resources), |node| {
                    seen_nodes.insert((partition, node.to_owned()));
                });
                if seen_nodes.len() > before {
                    self.add(attempt);
                }
            }
        }
    }
}
