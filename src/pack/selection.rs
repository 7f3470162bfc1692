//! Which part of the data a view shows.

use std::borrow::Cow;

use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Cycles;
use crate::analysis::history::{HistoryQuery, Series};
use crate::model::{Day, FullData, Lists, Name, Pilot, Run, Runs, Span, Task, Terminal, Trigger};
use crate::support::sorting::set_of;
use crate::view::{Page, View};

pub struct Selection<'a> {
    /// Indexes of tasks, each with at least one run.
    pub tasks: Vec<(usize, Vec<&'a Run>)>,
    pub has_marks: bool,
    pub terminal: Cow<'a, Terminal>,
    pub pilots: &'a [Pilot],
    pub lists: Lists,
    pub triggers: Vec<Trigger>,
    /// With what it had left to the data now spelled out, since less data could choose otherwise.
    pub view: View,
    pub full_data: Option<FullData>,
    pub is_all: bool,
}

impl<'a> Selection<'a> {
    fn none(view: View) -> Selection<'a> {
        Selection {
            tasks: Vec::new(),
            has_marks: true,
            terminal: Cow::default(),
            pilots: &[],
            lists: Lists::default(),
            triggers: Vec::new(),
            view,
            full_data: None,
            is_all: false,
        }
    }

    pub fn all(data: &'a DataSet, view: View) -> Selection<'a> {
        let runs = &data.runs;
        let (terminal, pilots) = (Cow::Borrowed(&runs.terminal), &runs.pilots[..]);
        let mut all = Selection {
            terminal,
            pilots,
            lists: data.lists.clone(),
            triggers: runs.triggers.clone(),
            full_data: runs.full_data,
            is_all: true,
            ..Selection::none(view)
        };
        // Those that are derived come back from their own tables.
        let own =
            |task: &Task| runs.runs_of(task).iter().filter(|run| !runs.attempts(run)[0].origin.is_derived()).collect();
        all.keep(runs, 0..runs.tasks().len(), own);
        all
    }

    /// As if the logs had held no more. Lists, and a terminal's and pilots' tables, stay whole.
    pub fn passing(data: &'a DataSet, filter: &Filter, view: View) -> Result<Selection<'a>, QueryError> {
        let (runs, mut selection) = (&data.runs, Selection::all(data, view));
        if *filter == Filter::default() {
            return Ok(selection);
        }
        let tasks = filter.tasks(runs);
        if tasks.is_empty() {
            return Err(QueryError::nothing_passes());
        }
        selection.tasks.retain_mut(|(task, kept)| {
            let passing = filter.runs(runs, &runs.tasks()[*task]);
            kept.retain(|run| passing.element_offset(run).is_some() && filter.admits_any(runs, runs.attempts(run)));
            !kept.is_empty() && tasks.binary_search(task).is_ok()
        });
        selection.keep_triggers(runs, &runs.triggers);
        Ok(Selection { is_all: false, ..selection })
    }

    /// Enough for the same chart and the same figures.
    pub fn shown(data: &'a DataSet, view: View) -> Selection<'a> {
        let (runs, lists, summary) = (&data.runs, &data.lists, &data.summary);
        let mut selection = Selection::none(View { of_plan: false, ..view.clone() });
        match view.page {
            Page::Overview => selection.keep_overview(data),
            Page::Compare => selection.keep_compared(runs),
            Page::Timeline => selection.keep_timeline(data),
            Page::Task => selection.keep_history(data),
            Page::Balance => selection.keep_window(runs),
            Page::Plan => {
                let strategy = *selection.view.plan.strategy.insert(view.plan.strategy_given(summary));
                if strategy.needs_machines() {
                    selection.lists.qos_tasks =
                        view.filter.named(&lists.qos_tasks, |request| &request.task).cloned().collect();
                    selection.lists.machines.clone_from(&lists.machines);
                } else if lists.has_work() && !(view.plan.from_log && summary.attempts > 0) {
                    selection.lists.work = view.filter.named(&lists.work, |work| &work.task).cloned().collect();
                    selection.lists.cost_error.clone_from(&lists.cost_error);
                } else {
                    selection.keep_window(runs);
                }
            }
            Page::Dispatch => {
                let replays =
                    view.scenario.as_deref().or(lists.scenario.as_ref()).is_some_and(|scenario| scenario.replay);
                if replays && runs.terminal.tasks.is_empty() {
                    return Selection::all(data, selection.view);
                }
                selection.lists.scenario.clone_from(&lists.scenario);
                selection.terminal = Cow::Borrowed(&runs.terminal);
            }
            Page::Pilots => selection.pilots = &runs.pilots,
        }
        let full_data = runs.first_and_last_cycle().map(|cycles| FullData {
            cycles,
            daily: runs.is_daily(),
            zone: view.zone,
            failures: runs.failures(),
            tasks: runs.full_data.map_or(runs.tasks().len(), |full_data| full_data.tasks),
        });
        Selection { full_data: full_data.filter(|_| !selection.tasks.is_empty()), ..selection }
    }

    fn keep(&mut self, runs: &'a Runs, tasks: impl IntoIterator<Item = usize>, kept: impl Fn(&Task) -> Vec<&'a Run>) {
        let tasks = tasks.into_iter().map(|task| (task, kept(&runs.tasks()[task])));
        self.tasks.extend(tasks.filter(|(_, kept)| !kept.is_empty()));
    }

    fn keep_timeline(&mut self, data: &'a DataSet) {
        let (runs, filter) = (&data.runs, self.view.filter.clone());
        let cycle = data.shown_cycle(&self.view.scope());
        self.view.cycles = cycle.map_or(Cycles::All, Cycles::One);
        self.keep(runs, filter.tasks(runs), |task| {
            let passing = filter.runs(runs, task);
            match cycle.map_or(passing, |cycle| runs.runs_on(task, cycle)) {
                // A daily task that did not run still has its row, and a task is nothing without a run.
                [] if task.daily => passing.iter().take(1).collect(),
                shown => shown.iter().collect(),
            }
        });
        let query = self.view.rows_query();
        let (path, cycle) = (data.critical_path(&query), data.selected_run(&query).map(|(_, cycle)| cycle));
        let kept = set_of(self.tasks.iter().map(|&(task, _)| task));
        let hidden = set_of(path.iter().map(|step| step.task).filter(|task| !kept.contains(task)));
        self.keep(runs, hidden, |task| cycle.iter().flat_map(|&cycle| runs.runs_on(task, cycle)).collect());
        self.keep_dependencies(data);
    }

    /// A finding rests on its task's whole history, and on the tasks around it.
    fn keep_overview(&mut self, data: &'a DataSet) {
        let (runs, named) = (&data.runs, set_of(self.view.filter.named_tasks(&data.runs)));
        let mut kept = named.clone();
        let touching = data.findings().iter().filter(|finding| finding.members().any(|task| named.contains(&task)));
        kept.extend(touching.flat_map(|finding| finding.members()));
        let suite = |task: usize| Some(runs.suite(&runs.tasks()[task])).filter(|_| runs.tasks()[task].daily);
        let suites = set_of(kept.iter().filter_map(|&task| suite(task)));
        kept.extend((0..runs.tasks().len()).filter(|&task| suite(task).is_some_and(|suite| suites.contains(suite))));
        self.keep(runs, kept, |task| runs.runs_of(task).iter().collect());
        self.keep_dependencies(data);
    }

    fn keep_compared(&mut self, runs: &'a Runs) {
        let mut options = self.view.compare_query().options;
        options.cycle = options.cycle.or(runs.first_and_last_cycle().map(|(_, last)| last.into()));
        let is_compared = |run: &&Run| {
            [options.cycle, options.against].iter().flatten().any(|side| (side.first..=side.last).contains(&run.cycle))
        };
        self.keep(runs, self.view.filter.named_tasks(runs), |task| {
            let (all, compared) = (runs.runs_of(task), Vec::from_iter(runs.runs_of(task).iter().filter(is_compared)));
            match (options.against, task.daily, compared.is_empty()) {
                (None, true, true) => all.iter().take(1).collect(),
                (None, false, false) => all.iter().collect(),
                _ => compared,
            }
        });
        (self.view.compare, self.has_marks) = (options, false);
    }

    /// Too few cycles may be left to infer them from.
    fn keep_dependencies(&mut self, data: &DataSet) {
        let runs = &data.runs;
        let mut triggers = Vec::from_iter(runs.triggers.iter().filter(|trigger| !trigger.is_inferred).copied());
        for &(task, _) in &self.tasks {
            let inferred = data.graph().before(runs, task).filter(|(_, edge)| edge.is_inferred);
            let path = |task: usize| runs.tasks()[task].path;
            triggers.extend(inferred.map(|(other, edge)| Trigger {
                node: path(task),
                on: path(other),
                on_progress: edge.on_progress,
                is_inferred: true,
            }));
        }
        self.keep_triggers(runs, &triggers);
    }

    /// Those between the tasks that are kept, so that no other name leaves.
    fn keep_triggers(&mut self, runs: &Runs, triggers: &[Trigger]) {
        let kept = set_of(self.tasks.iter().map(|&(task, _)| task));
        let is_kept =
            |node: Name| node == Name::EMPTY || kept.range(runs.at_or_below(runs.names.get(node))).next().is_some();
        self.triggers =
            triggers.iter().filter(|trigger| is_kept(trigger.node) && is_kept(trigger.on)).copied().collect();
    }

    fn keep_history(&mut self, data: &'a DataSet) {
        let (runs, View { filter, task, zone, .. }) = (&data.runs, self.view.clone());
        let Some(history) = data.history(&HistoryQuery { task, filter: filter.clone(), zone }) else { return };
        let Some(own) = history.task.find(runs) else { return };
        let is_shown = |task: &Task| {
            std::ptr::eq(task, own) || (matches!(history.series, Series::Peers(_)) && task.is_peer_of(own))
        };
        self.keep(runs, (0..runs.tasks().len()).filter(|&task| is_shown(&runs.tasks()[task])), |task| {
            match filter.runs(runs, task) {
                // With fewer runs, it would be shown among its peers.
                [] | [_] if std::ptr::eq(task, own) => runs.runs_of(task).iter().collect(),
                passing => passing.iter().collect(),
            }
        });
        (self.view.task, self.has_marks) = (Some(history.task), false);
    }

    /// Where there are no cycles, dates cut the time, and a job that began earlier still counts.
    fn keep_window(&mut self, runs: &'a Runs) {
        let (scope, is_daily) = (self.view.scope(), runs.is_daily());
        let [from, to] = scope.days();
        let cut = from.and_then(|from| scope.zone.time_at(from, Span::ZERO));
        self.keep(runs, scope.filter.named_tasks(runs), |task| match is_daily {
            true => runs.runs_between(task, from, to).iter().collect(),
            false => {
                let begun = runs.runs_between(task, None, to.map(|to: Day| to.plus(2))).iter();
                begun.filter(|run| runs.drawn(run).any(|(_, drawn)| Some(drawn.to) >= cut)).collect()
            }
        });
        self.has_marks = false;
    }

    pub fn kept_tasks<'r>(&self, runs: &'r Runs) -> impl Iterator<Item = &'r Task> {
        self.tasks.iter().map(|&(task, _)| &runs.tasks()[task])
    }

    pub fn runs(&self) -> impl Iterator<Item = &'a Run> + Clone {
        self.tasks.iter().flat_map(|(_, runs)| runs).copied()
    }

    pub fn contents(&self, runs: &Runs) -> Contents {
        let cycles = self.runs().map(|run| run.cycle);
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
    pub scenarios: usize,
}

impl Contents {
    /// The attempts, with the dispatched tasks and the scripts, which become attempts when they are opened.
    pub fn all_attempts(&self) -> usize {
        self.attempts + self.dispatched_tasks + self.scripts
    }
}
