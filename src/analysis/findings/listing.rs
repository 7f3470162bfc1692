//! The findings that pass a filter, a page at a time.

use serde::{Deserialize, Serialize};

use super::passing::{Passing, passing};
use super::{Circumstances, Common, Finding, Impact, Kind, MIN_RUNS, Relevance, Symptom};
use crate::analysis::condition::Condition;
use crate::analysis::filter::Filter;
use crate::analysis::judge::Judge;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::tasks::{self, Spark};
use crate::model::attribute::Label;
use crate::model::{Day, Dimension, OwnDeadline, Run, Runs, Span, Task, Window};
use crate::support::sorting::Sorting;

pub const FINDINGS_PER_PAGE: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingsQuery {
    pub filter: Filter,
    pub among: Among,
    /// Counted from 0.
    pub page: usize,
    /// The deadlines that the user has set or switched off.
    pub deadlines: Vec<OwnDeadline>,
}

/// Which findings a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Among {
    All,
    /// Those about a cluster's nodes, users and queue.
    Cluster,
    /// The rest, which are each about the jobs of one name.
    Jobs,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub among: Among,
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
    /// Set for a finding about a cluster. Usage shows its jobs better than any one task does.
    pub jobs: Option<ItsJobs>,
}

/// What picks the jobs of a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItsJobs {
    pub conditions: Vec<Condition>,
    /// These are set if it is about only a part of the time. `to` is the day after the last.
    pub from: Option<Day>,
    pub to: Option<Day>,
}

impl Findings {
    pub(crate) fn of(judge: Judge, all: &[&[Finding]], query: &FindingsQuery) -> Findings {
        let runs = judge.runs;
        let filter = &query.filter;
        let mut passing = passing(runs, all, filter);
        if query.among != Among::All {
            passing.retain(|passing| passing.finding.is_of_cluster(runs) == (query.among == Among::Cluster));
        }
        if query.among == Among::Cluster {
            passing.order_by_key(|passing| urgency(&passing.finding.symptom));
        }
        let last_page = passing.len().saturating_sub(1) / FINDINGS_PER_PAGE;
        let page = query.page.min(last_page);
        let on_page = passing.iter().skip(page * FINDINGS_PER_PAGE).take(FINDINGS_PER_PAGE);
        Findings {
            among: query.among,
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
            matches!(kind, Kind::Late | Kind::Stuck | Kind::Deadline) || (kind == Kind::Failed && task.is_cyclic());
        let run = finding.run.as_ref().filter(|_| is_best_on_timeline);
        let is_marked = |run: &Run| kind.is_about_timing() && finding.covers(run.cycle);
        let jobs = finding.is_of_cluster(runs).then(|| ItsJobs::of(runs, finding));
        FindingRow {
            task: TaskKey::of(runs, task),
            account: Account::of(runs, passing),
            effect: passing.effect(),
            run: run.map(|run| (run.clone(), extent_of_job(runs, task, run))),
            sparkline: if jobs.is_some() {
                Vec::new()
            } else {
                tasks::sparks(judge, task, filter, finding.onset(), is_marked)
            },
            jobs,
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

/// What harms every user comes first, since a broken node fails its jobs too quickly to cost much time.
fn urgency(symptom: &Symptom) -> u8 {
    match symptom {
        Symptom::ManyFailures { common: Common::Node { .. }, .. } => 0,
        Symptom::QueueGrew { .. } => 1,
        Symptom::OverAsked { .. } | Symptom::HitLimit { .. } => 2,
        _ => 3,
    }
}

impl ItsJobs {
    fn of(runs: &Runs, finding: &Finding) -> ItsJobs {
        let failures = || finding.failures.iter().map(|&attempt| &runs.all_attempts()[attempt]);
        let day = |time| runs.source_zone.day_of(time);
        let (from, to) = match finding.symptom {
            Symptom::QueueGrew { since, .. } => (Some(since), None),
            Symptom::ManyFailures { common: Common::Node { until: Some(_), .. } | Common::Burst(_), .. } => {
                let ends = || failures().map(|failure| day(failure.last_time()));
                (ends().min(), ends().max().map(|last| last.plus(1)))
            }
            _ => (None, None),
        };
        ItsJobs { conditions: conditions_for(runs, &finding.symptom), from, to }
    }
}

fn conditions_for(runs: &Runs, symptom: &Symptom) -> Vec<Condition> {
    let label = |label, value| Condition::new(Dimension::Label(label), value);
    let condition = match symptom {
        Symptom::OverAsked { asker, .. } => Some(asker.clone()),
        Symptom::HitLimit { limit, .. } => label(Label::State, limit.state()),
        Symptom::QueueGrew { partition, .. } => label(Label::Partition, partition).filter(|_| !partition.is_empty()),
        Symptom::ManyFailures { common: Common::Node { name, .. }, .. } => Condition::new(Dimension::Node, name),
        Symptom::ManyFailures { common: Common::Group(group), .. } | Symptom::GroupFailsOften { group, .. } => {
            // Jobs with no user are grouped by their account.
            label(if runs.attributes.labels(Label::User).is_empty() { Label::Account } else { Label::User }, group)
        }
        _ => None,
    };
    condition.into_iter().collect()
}
