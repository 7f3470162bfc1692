//! The findings that pass a filter, a page at a time.

use serde::{Deserialize, Serialize};

use super::passing::{Passing, passing};
use super::{Circumstances, Finding, Impact, Kind, MIN_RUNS, Relevance, Symptom};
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
    pub coverage: Coverage,
}

/// How much an empty list says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// How many tasks pass the filter.
    pub tasks: usize,
    /// How many of them ran too seldom to be judged.
    pub with_too_few_runs: usize,
}

/// All that a finding's sentences are made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub symptom: Symptom,
    pub circumstances: Circumstances,
    pub impact: Impact,
    pub relevance: Relevance,
    /// Whether its dates need their years.
    pub spans_years: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingRow {
    pub task: TaskKey,
    pub account: Account,
    /// The time that it cost. It is below zero if time was saved.
    pub effect: Span,
    /// The run to open, if the timeline shows the finding better than the task's history does. A job with no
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
        Findings {
            total: passing.len(),
            page,
            rows: on_page.map(|passing| FindingRow::of(judge, passing, filter)).collect(),
            coverage: Coverage::of(runs, filter),
        }
    }
}

impl Coverage {
    pub(crate) fn of(runs: &Runs, filter: &Filter) -> Coverage {
        let tasks = filter.tasks(runs);
        let has_too_few_runs = |&&task: &&usize| runs.runs_of(&runs.tasks()[task]).len() < MIN_RUNS;
        Coverage { tasks: tasks.len(), with_too_few_runs: tasks.iter().filter(has_too_few_runs).count() }
    }
}

impl Account {
    pub(crate) fn of(runs: &Runs, &Passing { finding, relevance }: &Passing) -> Account {
        let circumstances = Circumstances::of(runs, finding);
        Account {
            symptom: finding.symptom.clone(),
            circumstances,
            impact: finding.impact(),
            relevance,
            spans_years: runs.spans_years(),
        }
    }
}

impl FindingRow {
    fn of(judge: Judge, passing: &Passing, filter: &Filter) -> FindingRow {
        let finding = passing.finding;
        let runs = judge.runs;
        let task = &runs.tasks()[finding.task];
        let kind = finding.kind();
        let is_best_on_timeline =
            matches!(kind, Kind::Late | Kind::Stuck) || (kind == Kind::Failed && task.is_cyclic());
        let run = finding.run.as_ref().filter(|_| is_best_on_timeline);
        let is_marked = |run: &Run| kind.is_about_timing() && finding.covers(run.cycle);
        FindingRow {
            task: TaskKey::of(runs, task),
            account: Account::of(runs, passing),
            effect: passing.effect(),
            run: run.map(|run| (run.clone(), extent_of_job(runs, task, run))),
            sparkline: tasks::sparks(judge, task, filter, is_marked),
        }
    }
}

/// It is `None` for a task with cycles, whose whole cycle is shown.
fn extent_of_job(runs: &Runs, task: &Task, run: &RunKey) -> Option<Window> {
    if task.is_cyclic() {
        return None;
    }
    runs.drawn(run.find(runs, task)?).map(|(_, window)| window).reduce(Window::union)
}
