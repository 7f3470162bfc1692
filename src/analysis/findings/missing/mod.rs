//! Tasks that did not run when they usually do, each put down to its root.
//!
//! The tasks are taken in the order of their usual submit, so a task is explained before those that wait for it.

mod schedule;

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Finding, Kind, Ledger, MIN_RUNS, Symptom, merge};
use crate::analysis::causes::{EdgeKey, Tracer, run_on};
use crate::analysis::keys::RunKey;
use crate::model::{Day, Name, Runs, Span, Task, Time, Usual};
use crate::support::sorting::Sorting;
use schedule::Gap;

/// Until its suite's log has gone on for this long past its usual submit, a task may just be late.
const OVERDUE_AFTER: Span = Span::seconds(3 * 3_600);
/// This many tasks that miss the very same cycles have one cause: a holiday, an outage, or a hole in the export.
const MIN_TASKS_WITH_ONE_CAUSE: usize = 3;
/// The kinds of finding that can keep the tasks behind them from running.
const BLOCKING_KINDS: [Kind; 3] = [Kind::Failed, Kind::Stuck, Kind::Flaky];

/// The cycles that one task missed in a row.
struct Absence {
    task: usize,
    usual: Usual,
    gap: Gap,
    /// The last cycle of the task's suite.
    last_logged_cycle: Day,
}

impl Absence {
    /// The run time of the work that was not done.
    fn effect(&self) -> Span {
        self.usual.median.scaled(self.gap.cycles as f64)
    }

    fn finding(&self, runs: &Runs) -> Finding {
        let Gap { first, last, cycles } = self.gap;
        let has_run_since = !runs.runs_between(&runs.tasks()[self.task], Some(first), None).is_empty();
        let symptom = if has_run_since || cycles == 1 {
            Symptom::MissedCycles { first, cycles }
        } else {
            Symptom::StoppedRunning { since: first }
        };
        Finding::new(self.task, RunKey::on(first), symptom, self.effect()).lasting_until(last)
    }
}

pub fn find(tracer: &Tracer, found: &mut Vec<Finding>) {
    let runs = tracer.runs;
    let mut ledger = Ledger::new(found);
    // This holds the finding behind each absence so far, by its task and its first cycle.
    let mut explained = HashMap::<(usize, Day), usize>::default();
    let mut wide_edges = HashMap::default();
    let mut roots_by_cycles_and_server = BTreeMap::<(Day, Day, Name), Vec<usize>>::new();

    for absence in absences(tracer) {
        let Absence { task, gap, .. } = absence;
        let finding_about = |other: usize| {
            ledger.find(other, gap.first, &BLOCKING_KINDS).or_else(|| explained.get(&(other, gap.first)).copied())
        };
        let Upstream { is_unfinished, blocker } = Upstream::of(tracer, task, gap.first, finding_about, &mut wide_edges);
        // At the end of the log, what it waits for may simply not be overdue yet.
        let may_still_run = is_unfinished && gap.first.plus(1) >= absence.last_logged_cycle;

        if let Some(place) = blocker {
            let finding = &mut ledger.findings[place];
            finding.others.blocked.push(task);
            finding.effect = finding.effect + absence.effect();
            explained.insert((task, gap.first), place);
        } else if !may_still_run {
            let place = ledger.add(absence.finding(runs));
            roots_by_cycles_and_server.entry((gap.first, gap.last, runs.tasks()[task].server)).or_default().push(place);
            explained.insert((task, gap.first), place);
        }
    }
    let groups = roots_by_cycles_and_server.into_values();
    merge::groups(found, groups.filter(|places| places.len() >= MIN_TASKS_WITH_ONE_CAUSE));
}

/// The absences of all daily tasks with enough history, in the order of their usual submit.
fn absences(tracer: &Tracer) -> Vec<Absence> {
    let runs = tracer.runs;
    let log_ends = log_ends_by_suite(runs);
    let mut absences = Vec::new();
    for (index, task) in runs.tasks().iter().enumerate() {
        let task_runs = runs.runs_of(task);
        // A run that an extract leaves out would pass for a missed one.
        let has_full_history = task.daily && task_runs.len() >= MIN_RUNS && task.left_out.stretches().is_empty();
        let Some(usual) = tracer.usual[index].filter(|_| has_full_history) else { continue };
        let log_end = log_ends[&Suite::of(runs, task)];
        let last_overdue = tracer.zone.day_of(log_end.time - usual.submit - OVERDUE_AFTER).min(log_end.cycle);
        for gap in schedule::gaps(task_runs, last_overdue) {
            absences.push(Absence { task: index, usual, gap, last_logged_cycle: log_end.cycle });
        }
    }
    absences.order_by_key(|absence| (absence.usual.submit, absence.task));
    absences
}

/// What became of the tasks that one waits for, on one cycle.
#[derive(Clone, Copy, Default)]
struct Upstream {
    /// Whether any of them did not complete.
    is_unfinished: bool,
    /// The first finding about one that did not.
    blocker: Option<usize>,
}

impl Upstream {
    /// `wide_edges` keeps the result for a large family, since each task behind it would ask the same.
    fn of(
        tracer: &Tracer,
        task: usize,
        cycle: Day,
        finding_about: impl Fn(usize) -> Option<usize>,
        wide_edges: &mut HashMap<(EdgeKey, Day), Upstream>,
    ) -> Upstream {
        let runs = tracer.runs;
        let is_unfinished =
            |&other: &usize| run_on(runs, other, cycle).is_none_or(|run| runs.first_completion(run).is_none());
        let mut all = Upstream::default();
        for edge in tracer.graph.edges_of(task) {
            let look_up = || {
                let mut unfinished = edge.tasks_for(runs, task).filter(is_unfinished).peekable();
                Upstream { is_unfinished: unfinished.peek().is_some(), blocker: unfinished.find_map(&finding_about) }
            };
            let own = if edge.is_wide() {
                *wide_edges.entry((edge.key(runs, task), cycle)).or_insert_with(look_up)
            } else {
                look_up()
            };
            all = Upstream {
                is_unfinished: all.is_unfinished || own.is_unfinished,
                blocker: all.blocker.or(own.blocker),
            };
        }
        all
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Suite<'a> {
    server: Name,
    name: &'a str,
}

impl<'a> Suite<'a> {
    fn of(runs: &'a Runs, task: &Task) -> Suite<'a> {
        Suite { server: task.server, name: runs.suite(task) }
    }
}

/// The last that is known of a suite. Each suite has its own, since their logs may be exported at different times.
#[derive(Clone, Copy)]
struct LogEnd {
    time: Time,
    cycle: Day,
}

fn log_ends_by_suite(runs: &Runs) -> HashMap<Suite<'_>, LogEnd> {
    let mut log_ends = HashMap::<Suite, LogEnd>::default();
    for task in runs.tasks().iter().filter(|task| task.daily) {
        let last_run = runs.runs_of(task).last().expect("a task has a run");
        let last_attempt = runs.attempts(last_run).last().expect("a run has an attempt");
        let own = LogEnd { time: last_attempt.last_time(), cycle: last_run.cycle };
        let end = log_ends.entry(Suite::of(runs, task)).or_insert(own);
        end.time = end.time.max(own.time);
        end.cycle = end.cycle.max(own.cycle);
    }
    log_ends
}
