//! The part of the data that goes into a snapshot or a link.

use std::borrow::Cow;

use foldhash::HashSet;

use crate::analysis::data_set::DataSet;
use crate::analysis::dates::Dates;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::model::{Attempt, Day, FullData, Inventory, Lists, Name, Pilot, Run, Runs, Task, Terminal, Trigger, Window};
use crate::support::sorting::set_of;
use crate::view::View;

pub struct Selection<'a> {
    /// The index of each task that is kept, with its kept runs. It has at least one.
    pub tasks: Vec<(usize, Vec<&'a Run>)>,
    /// Whether the runs' events, meters and labels are kept.
    pub has_marks: bool,
    pub terminal: Cow<'a, Terminal>,
    pub pilots: &'a [Pilot],
    pub lists: Lists,
    pub triggers: Vec<Trigger>,
    pub inventory: Inventory,
    /// The view to open on. Its defaults are spelled out where less data could give others.
    pub view: View,
    /// Set for an extract.
    pub full_data: Option<FullData>,
    /// True if nothing that is loaded is left out.
    pub is_all: bool,
}

impl<'a> Selection<'a> {
    pub(super) fn none(view: View) -> Selection<'a> {
        Selection {
            tasks: Vec::new(),
            has_marks: true,
            terminal: Cow::default(),
            pilots: &[],
            lists: Lists::default(),
            triggers: Vec::new(),
            inventory: Inventory::default(),
            view,
            full_data: None,
            is_all: false,
        }
    }

    pub fn all(data: &'a DataSet, view: View) -> Selection<'a> {
        let runs = &data.runs;
        let mut all = Selection {
            terminal: Cow::Borrowed(&runs.terminal),
            pilots: &runs.pilots,
            lists: data.lists.clone(),
            triggers: runs.triggers.clone(),
            inventory: runs.inventory.clone(),
            full_data: runs.full_data,
            is_all: true,
            ..Selection::none(view)
        };
        // Derived runs are made again from their own tables when the snapshot is opened.
        let is_stored = |run: &&Run| !runs.attempts(run)[0].origin.is_derived();
        all.keep(runs, 0..runs.tasks().len(), |task| runs.runs_of(task).iter().filter(is_stored).collect());
        all
    }

    /// The runs that pass the filter, as if the logs had held no more. Lists, and a terminal's and pilots' tables, stay whole.
    pub fn passing(data: &'a DataSet, filter: &Filter, view: View) -> Result<Selection<'a>, QueryError> {
        let runs = &data.runs;
        let mut selection = Selection::all(data, view);
        if *filter == Filter::default() {
            return Ok(selection);
        }
        let tasks = filter.tasks(runs);
        if tasks.is_empty() {
            return Err(QueryError::nothing_passes());
        }
        selection.tasks.retain_mut(|(task, kept)| {
            let passing = filter.runs(runs, &runs.tasks()[*task]);
            *kept = passing.filter(|run| filter.admits_any(runs, runs.attempts(run))).collect();
            !kept.is_empty() && tasks.binary_search(task).is_ok()
        });
        selection.keep_triggers(runs, &runs.triggers);
        Ok(Selection { is_all: false, ..selection })
    }

    /// Adds each of the tasks with the runs that `runs_to_keep` gives for it, unless it gives none.
    pub(super) fn keep(
        &mut self,
        runs: &'a Runs,
        tasks: impl IntoIterator<Item = usize>,
        runs_to_keep: impl Fn(&Task) -> Vec<&'a Run>,
    ) {
        let tasks = tasks.into_iter().map(|task| (task, runs_to_keep(&runs.tasks()[task])));
        self.tasks.extend(tasks.filter(|(_, kept)| !kept.is_empty()));
    }

    /// Keeps only the triggers between kept tasks, so that no other task's name is given away.
    pub(super) fn keep_triggers(&mut self, runs: &Runs, triggers: &[Trigger]) {
        let kept = set_of(self.tasks.iter().map(|&(task, _)| task));
        let is_kept =
            |node: Name| node == Name::EMPTY || kept.range(runs.at_or_below(runs.names.get(node))).next().is_some();
        self.triggers =
            triggers.iter().filter(|trigger| is_kept(trigger.node) && is_kept(trigger.on)).copied().collect();
    }

    pub fn kept_tasks<'r>(&self, runs: &'r Runs) -> impl Iterator<Item = &'r Task> {
        self.tasks.iter().map(|&(task, _)| &runs.tasks()[task])
    }

    pub fn runs(&self) -> impl Iterator<Item = &'a Run> + Clone {
        self.tasks.iter().flat_map(|(_, runs)| runs).copied()
    }

    /// How many of the kept attempts the view's filter does not let through.
    pub fn attempts_beyond_filter(&self, runs: &Runs) -> usize {
        let filter = &self.view.filter;
        let named = filter.named_tasks(runs);
        let dates = Dates::of(runs, filter);
        let mut beyond = 0;
        for (index, kept) in &self.tasks {
            let task = &runs.tasks()[*index];
            let is_named = named.binary_search(index).is_ok();
            let wanted = filter.of_wanted_groups(runs, task, runs.runs_of(task)).filter(|_| is_named);
            let wanted = HashSet::from_iter(wanted.map(std::ptr::from_ref));
            for &run in kept {
                let passes = |&(attempt, drawn): &(&Attempt, Window)| {
                    // Some views take a job by the day of its submission, and others by the time for which it ran.
                    let is_in_dates =
                        filter.admits_cycle(run.cycle) || (!task.is_cyclic() && dates.parts_of(drawn).next().is_some());
                    is_in_dates && wanted.contains(&std::ptr::from_ref(run)) && filter.admits(runs, attempt)
                };
                beyond += runs.drawn(run).filter(|drawn| !passes(drawn)).count();
            }
        }
        beyond
    }

    pub fn contents(&self, runs: &Runs) -> Contents {
        let cycles = self.runs().map(|run| run.cycle.day());
        Contents {
            attempts: self.runs().map(|run| runs.attempts(run).len()).sum(),
            tasks: self.tasks.len(),
            cycles: cycles.clone().min().zip(cycles.max()),
            dispatched_tasks: self.terminal.tasks.len(),
            server_samples: self.terminal.samples.len(),
            pilots: self.pilots.len(),
            scripts: self.pilots.iter().map(|pilot| pilot.scripts.len()).sum(),
            listed_tasks: self.lists.work.len() + self.lists.qos_tasks.len(),
            machines: self.lists.machines.len(),
            listed_nodes: self.inventory.nodes.len(),
            scenarios: usize::from(self.lists.scenario.is_some() || self.view.scenario.is_some()),
        }
    }
}

/// How much of each kind a selection holds.
pub struct Contents {
    pub attempts: usize,
    pub tasks: usize,
    /// The first and the last, if there are any runs.
    pub cycles: Option<(Day, Day)>,
    pub dispatched_tasks: usize,
    pub server_samples: usize,
    pub pilots: usize,
    pub scripts: usize,
    pub listed_tasks: usize,
    pub machines: usize,
    pub listed_nodes: usize,
    pub scenarios: usize,
}

impl Contents {
    /// The attempts, with the dispatched tasks and the scripts, which become attempts when they are opened.
    pub fn all_attempts(&self) -> usize {
        self.attempts + self.dispatched_tasks + self.scripts
    }
}
