//! Selects what one view needs, so that a link with only that gives the same chart and the same figures.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::selection::Selection;
use crate::analysis::balance::NeededRuns;
use crate::analysis::coverage::CapacityBasis;
use crate::analysis::data_set::DataSet;
use crate::analysis::dates::{Dates, midnight};
use crate::analysis::deadlines::{DeadlineState, shown_rows};
use crate::analysis::family::Family;
use crate::analysis::frame::{Cycles, shown_runs};
use crate::analysis::history::Series;
use crate::analysis::queue_needs::{NeededJobs, knows_room, time_of_waits};
use crate::analysis::usage::UsageChoices;
use crate::model::{FullData, RememberedForecast, Run, Runs, Task, Trigger, Zone};
use crate::support::sorting::set_of;
use crate::view::{Page, View};

/// A job's cycle is the day of its submission in the source zone, which can be this many days after its day on the page.
const CYCLE_SLACK_DAYS: i32 = 2;

impl<'a> Selection<'a> {
    pub fn shown(data: &'a DataSet, view: View) -> Selection<'a> {
        let runs = &data.runs;
        let mut selection = Selection::none(view.for_receiver());
        match selection.view.page {
            // A cluster's findings hold each user and node against all the others.
            Page::Overview if data.summary.is_cluster => return Selection::all(data, selection.view),
            Page::Overview => selection.keep_overview(data),
            Page::Usage => selection.keep_usage(data),
            Page::Compare => selection.keep_compared(data),
            Page::Deadlines => selection.keep_deadlines(data),
            Page::Timeline => selection.keep_timeline(data),
            Page::Task => selection.keep_history(data),
            Page::SpeedUp => selection.keep_upstream(data),
            Page::Balance => selection.keep_balanced(data),
            Page::Queue => selection.keep_queued(data),
            Page::Plan => selection.keep_planned(data),
            Page::Dispatch if replays_log(data, &selection.view) => return Selection::all(data, selection.view),
            Page::Dispatch => {
                selection.lists.scenario.clone_from(&data.lists.scenario);
                selection.terminal = Cow::Borrowed(&runs.terminal);
            }
            Page::Pilots => selection.pilots = &runs.pilots,
        }
        // Only Balance and Queue need the names of the nodes that ran none of their jobs.
        match selection.view.page {
            Page::Balance | Page::Queue => selection.inventory.clone_from(&runs.inventory),
            Page::Usage => {
                let stated = data
                    .capacity(None, &selection.view.filter)
                    .filter(|capacity| capacity.basis == CapacityBasis::Stated);
                selection.inventory.cores = stated.map(|capacity| capacity.cores);
            }
            _ => {}
        }
        if !selection.tasks.is_empty() {
            let View { page, filter, .. } = &selection.view;
            let has_others = *page == Page::Queue && knows_room(runs, filter);
            selection.full_data = runs.first_and_last_cycle().map(|cycles| FullData {
                cycles,
                cyclic: runs.is_cyclic(),
                zone: Zone::UTC,
                failures: runs.failures(),
                tasks: runs.full_data.map_or(runs.tasks().len(), |full_data| full_data.tasks),
                coverage: has_jobs(data).then(|| data.coverage()),
                forecast: selection.remembered_forecast(data),
                all_jobs_in: has_others.then(|| time_of_waits(runs, filter)).flatten(),
            });
        }
        selection
    }

    /// Overview has the whole history of its suites. Timeline has too little of that, and remembers its expected bars.
    fn remembered_forecast(&self, data: &DataSet) -> Option<RememberedForecast> {
        let has_history = match self.view.page {
            Page::Overview if data.can_forecast() => true,
            Page::Timeline if Option::as_ref(&data.frame(&self.view.scope()))?.has_forecast => false,
            _ => return None,
        };
        Some(RememberedForecast { made_at: data.runs.log_end?, has_history })
    }

    /// A finding rests on the whole history of its tasks, and of the others in their suites.
    fn keep_overview(&mut self, data: &'a DataSet) {
        let runs = &data.runs;
        let named = set_of(self.view.filter.named_tasks(runs));
        let missed = data.missed_deadlines(&self.view.deadlines);
        let relevant = data
            .findings()
            .iter()
            .chain(missed.iter())
            .filter(|finding| finding.tasks_involved().any(|task| named.contains(&task)));
        let mut kept = named.clone();
        kept.extend(relevant.flat_map(|finding| finding.tasks_involved()));
        kept.extend(awaited_in_open_cycles(data, &named));
        self.keep_with_suites(data, kept);
    }

    /// A miss may have its cause in any task of its target's suites, or in one that the target waits for.
    fn keep_deadlines(&mut self, data: &'a DataSet) {
        let records = data.deadlines(&self.view.deadlines);
        let shown = shown_rows(&data.runs, &records, &self.view.filter, None);
        let mut kept = set_of(shown.iter().flat_map(|(record, _)| record.target.tasks.iter().copied()));
        let missed = shown.iter().flat_map(|(_, rows)| *rows).filter(|row| row.state == DeadlineState::Missed);
        data.trace(|tracer| {
            let paths = missed.flat_map(|row| tracer.path(row.end.deciding_task(&data.runs), row.end.cycle));
            kept.extend(paths.map(|step| step.task));
        });
        self.keep_with_suites(data, kept);
    }

    /// Keeps all runs of these tasks, and of the others in their suites.
    fn keep_with_suites(&mut self, data: &'a DataSet, mut kept: BTreeSet<usize>) {
        let runs = &data.runs;
        let suite =
            |task: usize| Some(&runs.tasks()[task]).filter(|task| task.is_cyclic()).map(|task| runs.suite(task));
        let suites = set_of(kept.iter().filter_map(|&task| suite(task)));
        kept.extend((0..runs.tasks().len()).filter(|&task| suite(task).is_some_and(|suite| suites.contains(suite))));
        self.keep(runs, kept, |task| runs.runs_of(task).iter().collect());
        self.keep_dependencies(data);
    }

    fn keep_timeline(&mut self, data: &'a DataSet) {
        let runs = &data.runs;
        let filter = self.view.filter.clone();
        let cycle = data.shown_cycle(&self.view.scope());
        self.view.cycles = cycle.map_or(Cycles::All, Cycles::One);
        // A deadline that is drawn needs all its tasks, even those that the filter hides.
        let records = data.deadlines(&self.view.deadlines);
        let drawn = shown_rows(runs, &records, &filter, cycle).into_iter().filter(|(_, rows)| !rows.is_empty());
        let of_deadlines = drawn.flat_map(|(record, _)| record.target.tasks.iter().copied());
        self.keep(runs, set_of(filter.tasks(runs).into_iter().chain(of_deadlines)), |task| {
            let shown = Vec::from_iter(shown_runs(runs, task, &filter, cycle));
            // A task with cycles that did not run still has its row, and a task can only be stored with a run.
            if shown.is_empty() && task.is_cyclic() { filter.runs(runs, task).take(1).collect() } else { shown }
        });

        // The selected run's critical path may lead through tasks that the filter hides.
        let query = self.view.rows_query();
        if let Some((_, cycle)) = data.selected_run(&query) {
            let kept = set_of(self.tasks.iter().map(|&(task, _)| task));
            let path = data.critical_path(&query);
            let hidden = set_of(path.iter().map(|step| step.task).filter(|task| !kept.contains(task)));
            self.keep(runs, hidden, |task| runs.runs_on(task, cycle).iter().collect());
        }
        self.keep_dependencies(data);
    }

    /// Keeps the inferred dependencies too, since too few cycles may be left to infer them again.
    fn keep_dependencies(&mut self, data: &DataSet) {
        let runs = &data.runs;
        let path = |task: usize| runs.tasks()[task].path;
        let mut triggers = Vec::from_iter(runs.triggers.iter().filter(|trigger| !trigger.is_inferred).copied());
        for &(task, _) in &self.tasks {
            let inferred = data.graph().edges_of(task).iter().filter(|edge| edge.is_inferred);
            triggers.extend(inferred.map(|edge| Trigger {
                node: path(task),
                on: edge.node,
                on_progress: edge.on_progress,
                is_inferred: true,
            }));
        }
        self.keep_triggers(runs, &triggers);
    }

    fn keep_compared(&mut self, data: &'a DataSet) {
        let runs = &data.runs;
        let mut options = self.view.compare_query().options;
        options.cycle = options.cycle.or(runs.first_and_last_cycle().map(|(_, last)| last.into()));
        let is_compared =
            |run: &&Run| [options.cycle, options.against].iter().flatten().any(|side| side.includes(run.cycle));
        let is_against_usual = options.against.is_none();
        self.keep(runs, self.view.filter.named_tasks(runs), |task| {
            let all = runs.runs_of(task);
            let compared = Vec::from_iter(all.iter().filter(is_compared));
            let has_trend = || !data.judge().trends(runs.index_of(task)).is_empty();
            if task.is_cyclic() && compared.is_empty() {
                // It may count as not having run, and a task can only be stored with a run.
                all.iter().take(1).collect()
            } else if is_against_usual && !compared.is_empty() && (!task.is_cyclic() || has_trend()) {
                // An extract remembers what is usual only for tasks with cycles, and remembers no trend.
                all.iter().collect()
            } else {
                compared
            }
        });
        self.view.compare = options;
        self.has_marks = false;
    }

    fn keep_history(&mut self, data: &'a DataSet) {
        let runs = &data.runs;
        let query = self.view.history_query();
        let Some(history) = data.history(&query) else { return };
        self.view.task = Some(history.task.clone());
        self.has_marks = false;
        let Some(subject) = history.task.find(runs) else {
            // An extract remembers no verdicts on a family, so they are worked out again from all its runs.
            let members = Family::find(runs, &history.task).map(|family| family.members).unwrap_or_default();
            return self.keep(runs, members, |task| runs.runs_of(task).iter().collect());
        };
        let shows_peers = matches!(history.series, Series::Peers(_));
        let is_subject = |task: &Task| std::ptr::eq(task, subject);
        let is_shown = |&index: &usize| {
            let task = &runs.tasks()[index];
            is_subject(task) || (shows_peers && task.is_peer_of(subject))
        };
        self.keep(runs, (0..runs.tasks().len()).filter(is_shown), |task| {
            let passing = Vec::from_iter(query.filter.runs(runs, task));
            // With only these, it would pass for a task that ran once, and be shown among its peers.
            let would_have_peers = passing.len() < 2;
            // A shift or a flaky task shows only against the whole history.
            let needs_all = would_have_peers || !history.findings.is_empty();
            if needs_all && is_subject(task) { runs.runs_of(task).iter().collect() } else { passing }
        });
    }

    /// Keeps the runs with an attempt that passes the filter, and that waited or ran within its dates.
    fn keep_usage(&mut self, data: &'a DataSet) {
        let DataSet { runs, summary, .. } = data;
        let View { filter, usage, .. } = self.view.clone();
        self.view.usage = UsageChoices {
            metric: Some(usage.metric(summary)),
            by: Some(usage.by(summary, &filter)),
            requests_by: Some(usage.requests_by(summary, &filter)),
        };
        let dates = Dates::of(runs, &filter);
        let is_shown = |run: &&Run| {
            runs.drawn(run)
                .any(|(attempt, drawn)| dates.parts_of(drawn).next().is_some() && filter.admits(runs, attempt))
        };
        self.keep(runs, filter.named_tasks(runs), |task| {
            filter.of_wanted_groups(runs, task, runs.runs_of(task)).filter(is_shown).collect()
        });
        self.has_marks = false;
    }

    /// Timed starts and awaited marks are learned from the whole history of all that the target depends on.
    fn keep_upstream(&mut self, data: &'a DataSet) {
        let runs = &data.runs;
        self.view.target = self.view.speed_up_query().options.target_given(data);
        let Ok(model) = data.target_model(&self.view.target) else { return };
        self.keep(runs, model.network.tasks.iter().copied(), |task| runs.runs_of(task).iter().collect());
        self.keep_dependencies(data);
        self.has_marks = model.network.uses_progress;
    }

    fn keep_queued(&mut self, data: &'a DataSet) {
        let runs = &data.runs;
        let needed = NeededJobs::of(data, &self.view.filter);
        self.keep(runs, 0..runs.tasks().len(), |task| {
            runs.runs_of(task).iter().filter(|run| needed.contains_any_of(runs, run)).collect()
        });
        self.has_marks = false;
    }

    fn keep_balanced(&mut self, data: &'a DataSet) {
        let runs = &data.runs;
        let needed = NeededRuns::of(data, &self.view.scope(), self.view.zoom);
        let tasks = self.view.filter.named_tasks(runs);
        self.keep(runs, tasks, |task| runs.runs_of(task).iter().filter(|run| needed.contains(run)).collect());
        self.has_marks = false;
    }

    /// Keeps the runs of the view's dates. Where the work has no cycles, that includes a job that began before them.
    fn keep_period(&mut self, runs: &'a Runs) {
        let scope = self.view.scope();
        let [from, to] = scope.days();
        let is_cyclic = runs.is_cyclic();
        let period_start = from.map(|from| midnight(from, runs.source_zone));
        let reaches_period = |run: &&Run| runs.drawn(run).any(|(_, drawn)| Some(drawn.to) >= period_start);
        self.keep(runs, scope.filter.named_tasks(runs), |task| {
            if is_cyclic {
                runs.runs_between(task, from, to).iter().collect()
            } else {
                let begun = runs.runs_between(task, None, to.map(|to| to.plus(CYCLE_SLACK_DAYS)));
                begun.iter().filter(reaches_period).collect()
            }
        });
        self.has_marks = false;
    }

    fn keep_planned(&mut self, data: &'a DataSet) {
        let DataSet { runs, lists, summary, .. } = data;
        let strategy = self.view.plan.strategy_given(summary);
        self.view.plan.strategy = Some(strategy);
        let filter = &self.view.filter;
        let plans_the_log = self.view.plan.from_log && summary.attempts > 0;
        if strategy.needs_machines() {
            self.lists.qos_tasks = filter.named(&lists.qos_tasks, |task| &task.task).cloned().collect();
            self.lists.machines.clone_from(&lists.machines);
        } else if lists.has_work() && !plans_the_log {
            self.lists.work = filter.named(&lists.work, |work| &work.task).cloned().collect();
            self.lists.cost_error.clone_from(&lists.cost_error);
        } else {
            self.keep_period(runs);
        }
    }
}

/// The tasks that the unfinished ones among `named` wait for, directly or through others. They may be in other suites.
fn awaited_in_open_cycles(data: &DataSet, named: &BTreeSet<usize>) -> BTreeSet<usize> {
    let unfinished = set_of(data.forecast().unfinished.iter().map(|item| item.task));
    let mut pending = Vec::from_iter(unfinished.intersection(named).copied());
    let mut awaited = BTreeSet::new();
    let mut seen = BTreeSet::new();
    while let Some(task) = pending.pop() {
        // Many tasks may wait for one large family, which is gone through only once.
        let edges = data.graph().edges_of(task).iter().filter(|edge| seen.insert((edge.tasks.start, edge.tasks.end)));
        let inputs = edges.flat_map(|edge| edge.tasks.clone());
        pending.extend(inputs.filter(|input| awaited.insert(*input) && unfinished.contains(input)));
    }
    awaited
}

fn has_jobs(data: &DataSet) -> bool {
    data.summary.has_cores() || data.runs.all_attempts().iter().any(|attempt| attempt.origin.has_batch_jobs())
}

/// Whether the simulator replays a log that is no dispatch table, and so needs all of its runs.
fn replays_log(data: &DataSet, view: &View) -> bool {
    let scenario = view.scenario.as_deref().or(data.lists.scenario.as_ref());
    scenario.is_some_and(|scenario| scenario.replay) && data.runs.terminal.tasks.is_empty()
}
