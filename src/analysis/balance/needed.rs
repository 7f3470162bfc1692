//! The runs without which Balance would show something else.

use foldhash::HashSet;

use super::nodes::Wanted;
use super::timed::{TimedAttempts, first_and_last};
use super::usage::Usage;
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::model::{Run, Window};

/// Runs are told apart by their addresses.
#[derive(Default)]
pub(crate) struct NeededRuns(HashSet<*const Run>);

impl NeededRuns {
    /// Beside the runs in the window, these are the few that fix its ends, and one for each resource that is idle in it.
    pub fn of(data: &DataSet, scope: &Scope, zoom: Option<Window>) -> NeededRuns {
        let mut needed = NeededRuns::default();
        let Some(timed) = TimedAttempts::for_balance(&data.runs, scope, zoom, data.coverage().complete_from) else {
            return needed;
        };
        needed.add_window(&timed);
        if let Ok(usage) = Usage::of(&data.runs, timed, &Wanted::by(&scope.filter)) {
            // Without the attempts that name no resource, the window can be another.
            needed.add_window(&usage.attempts);
            needed.add_idle_resources(&usage);
        }
        needed
    }

    pub fn contains(&self, run: &Run) -> bool {
        self.0.contains(&std::ptr::from_ref(run))
    }

    fn add<'a>(&mut self, runs: impl Iterator<Item = &'a Run>) {
        self.0.extend(runs.map(std::ptr::from_ref));
    }

    fn add_window(&mut self, timed: &TimedAttempts) {
        self.add(timed.in_window().map(|(timed, _)| timed.run));
        self.add(timed.untimed_runs());
        self.add(first_and_last(timed.all.iter().chain(&timed.edges)).map(|timed| timed.run));
    }

    fn add_idle_resources(&mut self, usage: &Usage) {
        let mut is_known = vec![false; usage.resources.len()];
        usage.placements().for_each(|placement| is_known[placement.resource] = true);
        self.add(usage.attempts.all.iter().filter_map(|timed| {
            let resources = usage.resources_of(timed).iter();
            let new = resources.filter(|&&resource| !std::mem::replace(&mut is_known[resource as usize], true)).count();
            (new > 0).then_some(timed.run)
        }));
    }
}
