//! The findings that pass a filter, a page at a time.

use serde::{Deserialize, Serialize};

use super::{Finding, Impact, Kind, MIN_RUNS, Symptom};
use crate::analysis::filter::Filter;
use crate::analysis::judge::Judge;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::tasks::{self, Spark};
use crate::model::{Run, Runs, Span, Task, Window};

pub const FINDINGS_PER_PAGE: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingsQuery {
    pub filter: Filter,
    /// Counted from 0.
    pub page: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// How many pass the filter, on all pages.
    pub total: usize,
    /// The page that was asked for, or else the last that there is.
    pub page: usize,
    pub rows: Vec<FindingRow>,
    /// How many tasks ran too seldom to be judged.
    pub tasks_with_too_few_runs: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingRow {
    pub task: TaskKey,
    pub symptom: Symptom,
    pub impact: Impact,
    /// The time that it cost. It is below zero if time was saved.
    pub effect: Span,
    /// The run to open, if the timeline shows the finding better than the task's history does. A job with no daily
    /// cycle comes with the time to zoom to.
    pub run: Option<(RunKey, Option<Window>)>,
    pub sparkline: Vec<Option<Spark>>,
}

impl Findings {
    pub(crate) fn of(judge: Judge, all: &[Finding], query: &FindingsQuery) -> Findings {
        let runs = judge.runs;
        let filter = &query.filter;
        let passing = passing(runs, all, filter);
        let last_page = passing.len().saturating_sub(1) / FINDINGS_PER_PAGE;
        let page = query.page.min(last_page);
        let on_page = passing.iter().skip(page * FINDINGS_PER_PAGE).take(FINDINGS_PER_PAGE);
        let has_too_few_runs = |&task: &usize| runs.runs_of(&runs.tasks()[task]).len() < MIN_RUNS;
        Findings {
            total: passing.len(),
            page,
            rows: on_page.map(|finding| FindingRow::of(judge, finding, filter)).collect(),
            tasks_with_too_few_runs: filter.tasks(runs).into_iter().filter(has_too_few_runs).count(),
        }
    }
}

impl FindingRow {
    fn of(judge: Judge, finding: &Finding, filter: &Filter) -> FindingRow {
        let runs = judge.runs;
        let task = &runs.tasks()[finding.task];
        let kind = finding.kind();
        let is_best_on_timeline =
            matches!(kind, Kind::Late | Kind::Stuck) || (kind == Kind::Failed && task.is_cyclic());
        let run = finding.run.as_ref().filter(|_| is_best_on_timeline);
        let is_marked = |run: &Run| kind.is_about_timing() && finding.covers(run.cycle);
        FindingRow {
            task: TaskKey::of(runs, task),
            symptom: finding.symptom.clone(),
            impact: finding.impact(),
            effect: finding.effect,
            run: run.map(|run| (run.clone(), extent_of_job(runs, task, run))),
            sparkline: tasks::sparks(judge, task, filter, is_marked),
        }
    }
}

/// It is `None` for a daily task, whose whole cycle is shown.
fn extent_of_job(runs: &Runs, task: &Task, run: &RunKey) -> Option<Window> {
    if task.is_cyclic() {
        return None;
    }
    runs.drawn(run.find(runs, task)?).map(|(_, window)| window).reduce(Window::union)
}

/// The findings that happened to a task that passes the filter, and that overlap its dates.
pub(crate) fn passing<'a>(runs: &Runs, all: &'a [Finding], filter: &Filter) -> Vec<&'a Finding> {
    // A task that is missing on the filter's dates has no attempt there, and must pass even so.
    let tasks = if filter.narrows_attempts() { filter.tasks(runs) } else { filter.named_tasks(runs) };
    let has_passing_task = |finding: &Finding| finding.subjects().any(|task| tasks.binary_search(&task).is_ok());
    let overlaps_dates = |finding: &Finding| {
        let first_cycle = finding.first_cycle().unwrap_or_else(|| runs.runs_of(&runs.tasks()[finding.task])[0].cycle);
        filter.from.is_none_or(|from| from <= finding.last_cycle.day())
            && filter.to.is_none_or(|to| first_cycle.day() < to)
    };
    let is_of_other_user = |finding: &Finding| {
        let task = &runs.tasks()[finding.task];
        let run = finding.run.as_ref().and_then(|run| run.find(runs, task));
        run.is_some_and(|run| filter.of_wanted_groups(runs, task, std::slice::from_ref(run)).next().is_none())
    };
    all.iter()
        .filter(|finding| has_passing_task(finding) && overlaps_dates(finding) && !is_of_other_user(finding))
        .collect()
}
