//! What the views of resources need: Usage, Queue, Balance and Plan.

use crate::analysis::balance::NeededRuns;
use crate::analysis::data_set::DataSet;
use crate::analysis::dates::{Dates, midnight};
use crate::analysis::queue_needs::NeededJobs;
use crate::analysis::usage::UsageChoices;
use crate::model::{Run, Runs};
use crate::pack::Selection;
use crate::view::View;

/// A job's cycle is the day of its submission in the source zone, which can be this many days after its day on the page.
const CYCLE_SLACK_DAYS: i32 = 2;

impl<'a> Selection<'a> {
    /// Keeps the runs with an attempt that passes the filter, and that waited or ran within its dates.
    pub(super) fn keep_usage(&mut self, data: &'a DataSet) {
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

    pub(super) fn keep_queued(&mut self, data: &'a DataSet) {
        let runs = &data.runs;
        let needed = NeededJobs::of(data, &self.view.filter);
        self.keep(runs, 0..runs.tasks().len(), |task| {
            runs.runs_of(task).iter().filter(|run| needed.contains_any_of(runs, run)).collect()
        });
        self.has_marks = false;
    }

    pub(super) fn keep_balanced(&mut self, data: &'a DataSet) {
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

    pub(super) fn keep_planned(&mut self, data: &'a DataSet) {
        let DataSet { runs, lists, summary, .. } = data;
        let strategy = self.view.plan.strategy_given(summary);
        self.view.plan.strategy = Some(strategy);
        let filter = &self.view.filter;
        if strategy.needs_machines() {
            self.lists.qos_tasks = filter.named(&lists.qos_tasks, |task| &task.task).cloned().collect();
            self.lists.machines.clone_from(&lists.machines);
        } else if lists.has_work() && !self.view.plans_log(summary) {
            self.lists.work = filter.named(&lists.work, |work| &work.task).cloned().collect();
            self.lists.cost_error.clone_from(&lists.cost_error);
        } else {
            self.keep_period(runs);
        }
    }
}
