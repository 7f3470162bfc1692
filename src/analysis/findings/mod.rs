//! What needs a look: each task against its own history. `docs/findings.md` has the rules.

mod absent;
mod failures;
mod late;
mod lengths;
mod series;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::causes::Tracer;
use super::filter::Filter;
use super::keys::{RunKey, TaskKey};
use super::tasks::{self, Spark};
use crate::model::{Day, Run, Runs, Span, Time, Window};
use crate::support::sorting::Sorting;
use crate::words;

/// With fewer runs, nothing is usual yet.
const MIN_RUNS: usize = 7;
/// A retry, or a run that is only somewhat longer, is an incident once it costs this much.
const NOTABLE: Span = Span::seconds(1_800);
pub const PAGE_FINDINGS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Late,
    Slow,
    Shift,
    Flaky,
    Failed,
    Stuck,
    Missing,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["late", "slow", "shift", "flaky", "failed", "stuck", "missing"][self as usize]
    }
}

pub(crate) struct Finding {
    pub kind: Kind,
    pub task: usize,
    /// Its first run. A flaky task has none.
    pub run: Option<RunKey>,
    /// The last cycle that it is about.
    pub until: Day,
    /// The time that it cost, or below zero saved.
    pub effect: Span,
    /// A sentence without its end.
    lead: String,
    /// When it struck. Those of a kind that strike together are one incident.
    struck: Option<Time>,
    others: Others,
}

/// The other tasks that a finding is about.
#[derive(Default)]
struct Others {
    /// They started late for it.
    held_up: Vec<usize>,
    /// They did not run for it.
    left_out: Vec<usize>,
    /// It struck them too.
    alike: Vec<usize>,
    /// Its figures count them.
    counted: Vec<usize>,
}

impl Others {
    fn each(&mut self) -> [&mut Vec<usize>; 4] {
        [&mut self.held_up, &mut self.left_out, &mut self.alike, &mut self.counted]
    }
}

impl Finding {
    fn new(kind: Kind, task: usize, run: RunKey, effect: Span, lead: String) -> Finding {
        Finding { kind, task, until: run.cycle, run: Some(run), effect, lead, struck: None, others: Default::default() }
    }

    fn about(runs: &Runs, kind: Kind, task: usize, run: &Run, effect: Span, lead: String) -> Finding {
        Finding::new(kind, task, RunKey::of(runs, &runs.tasks()[task], run), effect, lead)
    }

    fn take_in(&mut self, others: &mut Others, effect: Span) -> &mut Others {
        self.others.each().into_iter().zip(others.each()).for_each(|(own, more)| own.append(more));
        self.effect = self.effect + effect;
        &mut self.others
    }

    fn covers(&self, cycle: Day) -> bool {
        self.run.as_ref().is_none_or(|run| run.cycle <= cycle) && cycle <= self.until
    }

    /// The tasks that it struck itself.
    fn subjects(&self) -> impl Iterator<Item = usize> {
        self.others.alike.iter().chain(&self.others.counted).copied().chain([self.task])
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.others.held_up.iter().chain(&self.others.left_out).copied().chain(self.subjects())
    }

    pub fn text(&self) -> String {
        let clause = |tasks: &[usize], before: &str, thing: &str, after: &str| match tasks.len() {
            0 => String::new(),
            count => format!(" {before}{}{after}.", words::counted(count, thing)),
        };
        let likewise = match self.kind {
            Kind::Missing => "Nor did ",
            _ => "The same goes for ",
        };
        let Others { held_up, left_out, alike, .. } = &self.others;
        let clauses = [
            clause(alike, likewise, "other task", ""),
            clause(held_up, "It held up ", "task", ""),
            clause(left_out, "", "task", " after it did not run"),
        ];
        format!("{}.{}", self.lead, clauses.concat())
    }
}

fn date(day: Day) -> String {
    words::short_date(day.date())
}

/// "on 3 Dec", or "on 4 cycles from 3 Dec"
fn on_cycles(first: Day, count: usize) -> String {
    if count == 1 { format!("on {}", date(first)) } else { format!("on {count} cycles from {}", date(first)) }
}

/// Over all that is loaded, the largest effect first. The tracer's zone is UTC, whose clocks never change.
pub(crate) fn all(tracer: &Tracer) -> Vec<Finding> {
    let (runs, peers) = (tracer.runs, failures::Peers::of(tracer.runs));
    let mut found = Vec::new();
    for task in 0..runs.tasks().len() {
        lengths::find(runs, task, &mut found);
        failures::find(runs, task, &peers, &mut found);
    }
    failures::find_in_groups(runs, &peers, &mut found);
    late::find(tracer, &mut found);
    absent::find(tracer, &mut found);
    join_suites(runs, &mut found);
    let mut found = joined(runs, found);
    for others in found.iter_mut().flat_map(|finding| finding.others.each()) {
        others.order();
        others.dedup();
    }
    found.order_by_key(|finding| (Reverse(finding.effect), finding.task));
    found
}

/// An input that comes late, or a disk that fails, strikes many tasks at one moment. The first stands for them.
fn joined(runs: &Runs, mut found: Vec<Finding>) -> Vec<Finding> {
    const TOGETHER: Span = Span::seconds(120);
    let key = |finding: &Finding| (finding.kind as u8, runs.tasks()[finding.task].server);
    found.order_by_key(|finding| (key(finding), finding.struck, finding.task));
    let mut last = None;
    found.dedup_by(|later, first| {
        let since = last.max(first.struck).filter(|_| first.struck.is_some());
        // One late input delays all by about as much.
        let is_alike =
            first.kind != Kind::Late || (later.effect.max(first.effect) <= later.effect.min(first.effect).scaled(2.0));
        let is_same = key(later) == key(first)
            && is_alike
            && later.struck.zip(since).is_some_and(|(now, since)| now - since <= TOGETHER);
        last = later.struck;
        match first.kind {
            Kind::Late if is_same => first.take_in(&mut later.others, Span::ZERO).held_up.push(later.task),
            _ if is_same => first.take_in(&mut later.others, later.effect).alike.push(later.task),
            _ => {}
        }
        is_same
    });
    found
}

/// When much of a suite gets slower on one cycle, the cause is the machine's.
fn join_suites(runs: &Runs, found: &mut Vec<Finding>) {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (index, finding) in
        found.iter().enumerate().filter(|(_, finding)| matches!(finding.kind, Kind::Slow | Kind::Shift))
    {
        let (task, cycle) = (&runs.tasks()[finding.task], finding.run.as_ref().map(|run| run.cycle));
        groups
            .entry((runs.suite(task), runs.server(task), finding.kind as u8, cycle, finding.effect > Span::ZERO))
            .or_default()
            .push(index);
    }
    groups.retain(|(suite, ..), group| group.len() >= 5.max(runs.at_or_below(&format!("/{suite}")).len() / 4));
    groups.values_mut().for_each(|group| group.order_by_key(|&index| Reverse(found[index].effect.abs())));
    join_groups(found, groups.into_values());
}

/// The first of each group stands for the others.
fn join_groups(found: &mut Vec<Finding>, groups: impl Iterator<Item = Vec<usize>>) {
    let mut is_joined = vec![false; found.len()];
    for group in groups {
        for &other in &group[1..] {
            let (mut others, task, effect) =
                (std::mem::take(&mut found[other].others), found[other].task, found[other].effect);
            found[group[0]].take_in(&mut others, effect).alike.push(task);
            is_joined[other] = true;
        }
    }
    let mut is_joined = is_joined.into_iter();
    found.retain(|_| is_joined.next() == Some(false));
}

/// Those whose task passes the filter, and that touch its dates.
pub(crate) fn passing<'a>(runs: &Runs, all: &'a [Finding], filter: &Filter) -> Vec<&'a Finding> {
    let tasks = if filter.narrows_attempts() { filter.tasks(runs) } else { filter.named_tasks(runs) };
    let first = |finding: &Finding| {
        finding.run.as_ref().map_or(runs.runs_of(&runs.tasks()[finding.task])[0].cycle, |run| run.cycle)
    };
    let is_in_range =
        |finding: &Finding| filter.from <= Some(finding.until) && filter.to.is_none_or(|to| first(finding) < to);
    all.iter()
        .filter(|finding| finding.subjects().any(|task| tasks.binary_search(&task).is_ok()) && is_in_range(finding))
        .collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingsQuery {
    pub filter: Filter,
    pub page: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub total: usize,
    pub page: usize,
    pub rows: Vec<FindingRow>,
    /// How many tasks ran too seldom to be judged.
    pub too_new: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingRow {
    pub kind: Kind,
    pub task: TaskKey,
    pub text: String,
    pub effect: Span,
    /// Set if the timeline shows it best, and not the task's history.
    pub run: Option<(RunKey, Option<Window>)>,
    pub spark: Vec<Option<Spark>>,
}

impl Findings {
    pub(crate) fn of(runs: &Runs, all: &[Finding], query: &FindingsQuery) -> Findings {
        let passing = passing(runs, all, &query.filter);
        let page = query.page.min(passing.len().saturating_sub(1) / PAGE_FINDINGS);
        let row = |finding: &&Finding| {
            let task = &runs.tasks()[finding.task];
            let run = finding.run.clone().filter(|_| {
                matches!(finding.kind, Kind::Late | Kind::Stuck) || (finding.kind == Kind::Failed && task.daily)
            });
            let extent = |run: &RunKey| {
                runs.drawn(run.find(runs, task).filter(|_| !task.daily)?).map(|(_, drawn)| drawn).reduce(Window::union)
            };
            let is_marked =
                |run: &Run| matches!(finding.kind, Kind::Late | Kind::Slow | Kind::Shift) && finding.covers(run.cycle);
            FindingRow {
                kind: finding.kind,
                task: TaskKey::of(runs, task),
                text: finding.text(),
                effect: finding.effect,
                run: run.map(|run| (run.clone(), extent(&run))),
                spark: tasks::sparks(runs, task, &query.filter, is_marked),
            }
        };
        let is_new = |task: &usize| runs.runs_of(&runs.tasks()[*task]).len() < MIN_RUNS;
        Findings {
            total: passing.len(),
            page,
            rows: passing[page * PAGE_FINDINGS..].iter().take(PAGE_FINDINGS).map(row).collect(),
            too_new: query.filter.tasks(runs).into_iter().filter(is_new).count(),
        }
    }
}
