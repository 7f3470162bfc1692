//! Tasks that did not run when they usually do, each put down to its root.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Finding, Kind, MIN_RUNS, date, join_groups, on_cycles};
use crate::analysis::causes::{Tracer, run_on};
use crate::analysis::keys::RunKey;
use crate::model::{Day, Run, Runs, Span, Task, Time};
use crate::support::sorting::Sorting;

/// Until its suite's log has gone on for this long past its usual start, a task may just be late.
const OVERDUE: Span = Span::seconds(3 * 3_600);
const MAX_DAYS: i32 = 400;

/// The first and the last cycle of a gap on which the task was due, and how many such it has.
type Gap = (Day, Day, usize);

/// A task is due on a weekday on which it ran in four of five other weeks. `end` is its last cycle that is overdue.
fn gaps(own: &[Run], end: Day) -> Vec<Gap> {
    let (first, last) = (own[0].cycle, own[own.len() - 1].cycle);
    let weekday = |day: Day| day.since(first) as usize % 7;
    let mut ran = [0; 7];
    own.iter().for_each(|run| ran[weekday(run.cycle)] += 1);
    let is_every_day = ran.iter().all(|&count| count >= 2) && 100 * own.len() as i32 >= 85 * (last.since(first) + 1);
    let bounds = own.iter().map(|run| run.cycle).zip(own[1..].iter().map(|run| run.cycle).chain([end.plus(1)]));
    let gap = |(before, after): (Day, Day)| {
        let weeks_up_to = |end: Day, day: Day| (end.since(first) - weekday(day) as i32).div_euclid(7) + 1;
        let inside = |day: Day| weeks_up_to(after.plus(-1).min(last), day) - weeks_up_to(before, day);
        let is_due = |day: &Day| {
            let ran = ran[weekday(*day)];
            is_every_day || (ran >= 2 && 5 * ran >= 4 * (weeks_up_to(last, *day) - inside(*day)))
        };
        let due = Vec::from_iter(before.plus(1).until(after.min(before.plus(MAX_DAYS))).filter(is_due));
        Some((*due.first()?, *due.last()?, due.len()))
    };
    let gaps = Vec::from_iter(bounds.filter(|(before, after)| after.since(*before) > 1).filter_map(gap));
    // One that skips days at random is due on some weekdays by chance. A schedule is kept on the weekdays that it has, but for one outage.
    let scheduled = first.until(last.plus(1)).filter(|&day| ran[weekday(day)] >= 2).count();
    let outage = gaps.iter().filter(|gap| gap.1 < last).map(|gap| gap.2).max().unwrap_or(0);
    let kept: i32 = ran.iter().filter(|&&count| count >= 2).sum();
    if 100 * (kept as usize + outage) < 85 * scheduled { Vec::new() } else { gaps }
}

pub fn find(tracer: &Tracer, found: &mut Vec<Finding>) {
    let runs = tracer.runs;
    let suite = |task: &Task| (task.server, runs.suite(task));
    let mut ends = HashMap::<_, (Time, Day)>::default();
    for task in runs.tasks().iter().filter(|task| task.daily) {
        let last = &runs.runs_of(task)[runs.runs_of(task).len() - 1];
        let (time, end) = (
            runs.attempts(last)[runs.attempts(last).len() - 1].last_time(),
            ends.entry(suite(task)).or_insert((Time::ZERO, last.cycle)),
        );
        *end = (end.0.max(time), end.1.max(last.cycle));
    }
    let mut all = Vec::new();
    let has_history =
        |task: &Task| task.daily && runs.runs_of(task).len() >= MIN_RUNS && task.left_out.stretches().is_empty();
    for (index, task) in runs.tasks().iter().enumerate().filter(|(_, task)| has_history(task)) {
        let (Some(usual), (time, cycle)) = (tracer.usual[index], ends[&suite(task)]) else { continue };
        let end = tracer.zone.day_of(time - usual.submit - OVERDUE).min(cycle);
        all.extend(gaps(runs.runs_of(task), end).into_iter().map(|gap| (usual, index, gap)));
    }
    all.order_by_key(|&(usual, task, _)| (usual.submit, task));

    let mut blocking = HashMap::<usize, Vec<usize>>::default();
    for (index, finding) in
        found.iter().enumerate().filter(|(_, finding)| matches!(finding.kind, Kind::Failed | Kind::Stuck | Kind::Flaky))
    {
        blocking.entry(finding.task).or_default().push(index);
    }
    let (mut explained, mut roots) = (HashMap::<(usize, Day), usize>::default(), BTreeMap::<_, Vec<usize>>::new());
    for (usual, task, (first, until, count)) in all {
        let undone = Vec::from_iter(
            tracer.graph.before(runs, task).map(|(other, _)| other).filter(|&other| !is_done(runs, other, first)),
        );
        let root = undone.iter().find_map(|other| {
            let mut own = blocking.get(other).into_iter().flatten().copied();
            own.find(|&index| found[index].covers(first)).or(explained.get(&(*other, first)).copied())
        });
        match root {
            Some(root) => {
                found[root].others.left_out.push(task);
                found[root].effect = found[root].effect + usual.median.scaled(count as f64);
            }
            // What it waits for is not overdue yet.
            None if !undone.is_empty() && first.plus(1) >= ends[&suite(&runs.tasks()[task])].1 => continue,
            None => {
                let has_stopped = count > 1 && runs.runs_between(&runs.tasks()[task], Some(first), None).is_empty();
                let lead = if has_stopped {
                    format!("Did not run from {} on", date(first))
                } else {
                    format!("Did not run {}", on_cycles(first, count))
                };
                roots.entry((first, until, runs.tasks()[task].server)).or_default().push(found.len());
                found.push(Finding {
                    until,
                    ..Finding::new(Kind::Missing, task, RunKey::on(first), usual.median.scaled(count as f64), lead)
                });
            }
        }
        explained.insert((task, first), root.unwrap_or(found.len() - 1));
    }
    // Three or more that miss the very same cycles have one cause: a holiday, an outage, or a gap in the export.
    join_groups(found, roots.into_values().filter(|group| group.len() >= 3));
}

fn is_done(runs: &Runs, task: usize, cycle: Day) -> bool {
    run_on(runs, task, cycle).is_some_and(|run| runs.first_completion(run).is_some())
}
