//! Merges findings that have one cause, so that one incident is told once.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;

use foldhash::HashMap;

use super::failure::Owner;
use super::{Finding, Kind};
use crate::analysis::reasons::{Classifier, majority};
use crate::model::{Cycle, Name, Runs, Span, Task, Time};
use crate::support::sorting::Sorting;

/// A finding that happens at most this long after another of its kind is part of the same incident.
const MAX_TIME_APART: Span = Span::seconds(120);
/// Failures with one reason may be this far apart, since each task meets a broken disk only when it next needs it.
const MAX_TIME_APART_IF_ALIKE: Span = Span::seconds(10 * 60);
/// One late input delays all by about as much, so two delays that differ by more than this ratio have two causes.
const MAX_DELAY_RATIO: f64 = 2.0;
/// A change in run times is suite-wide if at least this many tasks have it.
const MIN_SUITE_WIDE_TASKS: usize = 5;
/// They must also be at least this many in a hundred of their suite's tasks.
const MIN_SUITE_WIDE_PERCENT: usize = 25;

/// An input that comes late, or a disk that fails, hits many tasks at one moment. The earliest stands for them all.
pub fn simultaneous(runs: &Runs, mut found: Vec<Finding>) -> Vec<Finding> {
    let kind_and_server = |finding: &Finding| (finding.kind(), finding.is_open(), runs.tasks()[finding.task].server);
    found.order_by_key(|finding| (kind_and_server(finding), finding.moment, finding.task));

    let mut merged = Vec::<Finding>::new();
    // Each finding is held against the one just before it, so an incident can last longer than `MAX_TIME_APART`.
    let mut previous_moment = None;
    for finding in found {
        let follows_closely =
            finding.moment.zip(previous_moment).is_some_and(|(moment, previous)| moment - previous <= MAX_TIME_APART);
        previous_moment = finding.moment;
        let incident = merged.last_mut().filter(|first| {
            follows_closely && kind_and_server(first) == kind_and_server(&finding) && can_share_a_cause(first, &finding)
        });
        match incident {
            Some(first) => absorb(first, finding),
            None => merged.push(finding),
        }
    }
    merged
}

fn can_share_a_cause(a: &Finding, b: &Finding) -> bool {
    a.kind() != Kind::Late || a.effect.max(b.effect) <= a.effect.min(b.effect).scaled(MAX_DELAY_RATIO)
}

fn absorb(first: &mut Finding, mut later: Finding) {
    if first.kind() == Kind::Late {
        // Tasks that wait for one input lose the same hour, so their delays are not added up.
        first.others.held_up.push(later.task);
    } else {
        first.others.also_affected.push(later.task);
        first.effect = first.effect + later.effect;
    }
    first.others.append(later.others);
    first.failures.append(&mut later.failures);
}

/// What findings about like failures have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    kind: Kind,
    is_open: bool,
    server: Name,
    reason: Name,
    /// Where the reason says nothing, only the failures of one user, process or task are alike.
    owner: Option<Owner>,
}

/// Merges failures that have one reason and come within minutes of each other. The earliest stands for them all.
pub fn like_failures(runs: &Runs, classifier: &mut Classifier, found: &mut Vec<Finding>) {
    let likeness_and_time = |(place, finding): (usize, &Finding)| {
        let task = &runs.tasks()[finding.task];
        let failures = || finding.failures.iter().map(|&attempt| &runs.all_attempts()[attempt]);
        let reasons = Vec::from_iter(failures().map(|attempt| classifier.reason(attempt)));
        let (reason, _) = majority(reasons.iter().copied())?;
        let owner = Owner::of(runs, finding.task, finding.run.as_ref()?.find(runs, task)?);
        let owner = (!classifier.is_telling(reason)).then_some(owner);
        let likeness =
            Likeness { kind: finding.kind(), is_open: finding.is_open(), server: task.server, reason, owner };
        Some((likeness, failures().next()?.last_time(), place))
    };
    let single_incidents = found.iter().enumerate().filter(|(_, finding)| !finding.kind().sums_up_failures());
    let mut alike: Vec<(Likeness, Time, usize)> = single_incidents.filter_map(likeness_and_time).collect();
    alike.order();
    let incidents =
        alike.chunk_by(|(a, earlier, _), (b, later, _)| a == b && *later - *earlier <= MAX_TIME_APART_IF_ALIKE);
    groups(found, incidents.map(|incident| incident.iter().map(|&(.., place)| place).collect()));
}

/// What the findings of one suite-wide change have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SuiteChange<'a> {
    suite: &'a str,
    server: &'a str,
    kind: Kind,
    cycle: Option<Cycle>,
    is_slower: bool,
}

/// When much of a suite changes its run time on one cycle, the cause is the machine. The largest stands for them all.
pub fn suite_wide(runs: &Runs, found: &mut Vec<Finding>) {
    let mut changes = BTreeMap::<SuiteChange, Vec<usize>>::new();
    for (place, finding) in found.iter().enumerate() {
        if matches!(finding.kind(), Kind::Slow | Kind::Shift) {
            let task = &runs.tasks()[finding.task];
            let Some(suite) = suite_of(runs, task) else { continue };
            let change = SuiteChange {
                suite,
                server: runs.server(task),
                kind: finding.kind(),
                cycle: finding.first_cycle(),
                is_slower: finding.effect > Span::ZERO,
            };
            changes.entry(change).or_default().push(place);
        }
    }
    let mut sizes = HashMap::<&str, usize>::default();
    for suite in runs.tasks().iter().filter_map(|task| suite_of(runs, task)) {
        *sizes.entry(suite).or_default() += 1;
    }
    changes.retain(|change, places| {
        let tasks_in_suite = sizes[change.suite];
        places.len() >= MIN_SUITE_WIDE_TASKS.max(tasks_in_suite * MIN_SUITE_WIDE_PERCENT / 100)
    });
    for places in changes.values_mut() {
        places.order_by_key(|&place| Reverse(found[place].effect.abs()));
    }
    groups(found, changes.into_values());
}

/// A workflow's tasks with mere names make up the suite "". Jobs that only share a cluster are in none.
fn suite_of<'a>(runs: &'a Runs, task: &Task) -> Option<&'a str> {
    let is_of_workflow = task.is_cyclic() && !runs.origin(task).has_batch_jobs();
    Some(runs.suite(task)).filter(|suite| !suite.is_empty() || is_of_workflow)
}

/// Merges each group into its first finding. A group is a list of places in `found`.
pub fn groups(found: &mut Vec<Finding>, groups: impl Iterator<Item = Vec<usize>>) {
    let mut is_merged = vec![false; found.len()];
    for group in groups {
        for &place in &group[1..] {
            let Finding { task, effect, .. } = found[place];
            let others = mem::take(&mut found[place].others);
            let failures = mem::take(&mut found[place].failures);
            let first = &mut found[group[0]];
            first.others.also_affected.extend((task != first.task).then_some(task));
            first.failures.extend(failures);
            first.others.append(others);
            first.effect = first.effect + effect;
            is_merged[place] = true;
        }
    }
    let mut is_merged = is_merged.into_iter();
    found.retain(|_| is_merged.next() == Some(false));
}
