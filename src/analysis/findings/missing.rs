//! Tasks that did not run when they usually do, each put down to its root.
//!
//! The tasks are taken in the order of their usual submit, so a task is explained before those that wait for it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Finding, Kind, Ledger, Symptom, merge};
use crate::analysis::causes::{EdgeKey, Tracer, run_on};
use crate::analysis::judge::{Gap, Judge};
use crate::analysis::keys::RunKey;
use crate::model::{Cycle, Name, Runs, Span, Usual};
use crate::support::sorting::Sorting;

/// This many tasks that miss the very same cycles have one cause: a holiday, an outage, or a hole in the export.
const MIN_TASKS_WITH_ONE_CAUSE: usize = 3;
/// The kinds of finding that can keep the tasks behind them from running.
const BLOCKING_KINDS: [Kind; 3] = [Kind::Failed, Kind::Stuck, Kind::Flaky];

/// The cycles that one task missed in a row.
struct Absence {
    task: usize,
    usual: Usual,
    gap: Gap,
    /// Whether its suite's log goes on for no more than one cycle after the gap's first.
    is_at_log_end: bool,
}

impl Absence {
    /// The run time of the work that was not done.
    fn effect(&self) -> Span {
        self.usual.median.scaled(self.gap.cycles as f64)
    }

    fn finding(&self, runs: &Runs) -> Finding {
        let Gap { first, last, cycles } = self.gap;
        let has_run_since = runs.runs_of(&runs.tasks()[self.task]).last().is_some_and(|last| last.cycle > first);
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
    let mut explained = HashMap::<(usize, Cycle), usize>::default();
    let mut wide_edges = HashMap::default();
    let mut roots_by_cycles_and_server = BTreeMap::<(Cycle, Cycle, Name), Vec<usize>>::new();

    for absence in absences(tracer.judge) {
        let Absence { task, gap, .. } = absence;
        let finding_about = |other: usize| {
            ledger.find(other, gap.first, &BLOCKING_KINDS).or_else(|| explained.get(&(other, gap.first)).copied())
        };
        let Upstream { is_unfinished, blocker } = Upstream::of(tracer, task, gap.first, finding_about, &mut wide_edges);
        // At the end of the log, what it waits for may simply not be overdue yet.
        let may_still_run = is_unfinished && absence.is_at_log_end;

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

/// The absences of all tasks, in the order of their usual submit.
fn absences(judge: Judge) -> Vec<Absence> {
    let mut absences = Vec::new();
    for task in 0..judge.runs.tasks().len() {
        for gap in judge.gaps(task) {
            let is_at_log_end = gap.first.start() + judge.rhythm(task).period() >= judge.log_end(task).cycle.start();
            absences.extend(judge.usual(task, gap.first).map(|usual| Absence { task, usual, gap, is_at_log_end }));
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
        cycle: Cycle,
        finding_about: impl Fn(usize) -> Option<usize>,
        wide_edges: &mut HashMap<(EdgeKey, Cycle), Upstream>,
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
