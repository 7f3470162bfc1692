//! The tasks that have failed, are stuck or are overdue. What merely waits for them is counted, and not named.

use foldhash::HashMap;

use super::memory::quoted;
use super::{Alert, Silence, Subject, Trouble};
use crate::analysis::causes::{MAX_TRIGGER_LAG, run_on};
use crate::analysis::data_set::DataSet;
use crate::analysis::filter::Filter;
use crate::analysis::findings::{Symptom, stuck_symptom};
use crate::analysis::forecast::{State, Unfinished, count_blocked};
use crate::analysis::stats::Sample;
use crate::model::{Attempt, Cycle, Name, Outcome, Run, Runs, Span, Time};
use crate::support::sorting::Sorting;

/// A scheduler is taken to retry a task by itself if it has done so this many times, and mostly within this long.
const MIN_RETRIES: usize = 2;
const MAX_AUTOMATIC_RETRY: Span = Span::seconds(10 * 60);

/// A task in trouble.
struct Root {
    task: usize,
    cycle: Cycle,
    trouble: Trouble,
}

/// The oldest comes first.
pub fn all(data: &DataSet, filter: &Filter) -> Vec<Alert> {
    let runs = &data.runs;
    let passing = filter.named_tasks(runs);
    let passes = |task: usize, cycle: Cycle| {
        passing.binary_search(&task).is_ok() && has_wanted_attempt(runs, filter, task, cycle)
    };
    let blocked_by = count_blocked(data.forecast().unfinished.iter().filter(|item| passes(item.task, item.cycle)));
    let blocked = |root: &Root| blocked_by.get(&(root.task, root.cycle)).copied().unwrap_or(0);

    let mut roots = Vec::from_iter(data.forecast().unfinished.iter().filter_map(|item| of_cycle(runs, item)));
    roots.extend(of_jobs(data));
    roots.retain(|root| filter.admits_cycle(root.cycle) && (passes(root.task, root.cycle) || blocked(root) > 0));
    roots.order_by_key(|root| root.trouble.began());

    let last_records = if roots.is_empty() { HashMap::default() } else { last_records(runs) };
    let mut alerts = Vec::<Alert>::new();
    let mut silent_suites = HashMap::default();
    for root in roots {
        let suite = suite_of(runs, root.task);
        let is_silent_since = |&last: &Time| {
            runs.tasks()[root.task].is_cyclic() && root.trouble.should_have_gone_on().is_some_and(|time| last < time)
        };
        let silence =
            last_records.get(&suite).copied().filter(is_silent_since).map(|since| Silence { since, others: 0 });
        // When a scheduler stops, all that it ran gets stuck, and all that it should run overdue. That is one thing.
        let place = if silence.is_some() { *silent_suites.entry(suite).or_insert(alerts.len()) } else { alerts.len() };
        match alerts.get_mut(place) {
            Some(Alert {
                subject: Subject::Task { blocked: all_blocked, silence: Some(silence), .. }, keys, ..
            }) => {
                *all_blocked += blocked(&root);
                silence.others += 1;
                keys.push(root.key(runs));
            }
            _ => {
                let subject =
                    Subject::Task { task: root.task, trouble: root.trouble, blocked: blocked(&root), silence };
                alerts.push(Alert { cycle: root.cycle, subject, keys: vec![root.key(runs)] });
            }
        }
    }
    alerts
}

/// A task that has not been submitted has no attempt to test, so those of its other cycles tell whose it is.
fn has_wanted_attempt(runs: &Runs, filter: &Filter, task: usize, cycle: Cycle) -> bool {
    let all = runs.attempts_in(runs.runs_of(&runs.tasks()[task]));
    !filter.narrows_attempts()
        || match run_on(runs, task, cycle) {
            Some(run) => filter.admits_any(runs, runs.attempts(run)),
            None => filter.outcome.is_none() && filter.admits_any(runs, all),
        }
}

impl Root {
    /// A task that fails again after a retry is news again.
    fn key(&self, runs: &Runs) -> String {
        let task = &runs.tasks()[self.task];
        let name =
            format!("{} {} {} {}", self.trouble.kind(), self.cycle, quoted(runs.path(task)), quoted(runs.server(task)));
        if matches!(self.trouble, Trouble::Overdue { .. }) { name } else { format!("{name} {}", self.trouble.began()) }
    }
}

impl Trouble {
    fn began(self) -> Time {
        let (Trouble::Failed { at: time, .. } | Trouble::Stuck { since: time, .. } | Trouble::Overdue { since: time }) =
            self;
        time
    }

    /// When the log would usually have told of the task's next step.
    fn should_have_gone_on(self) -> Option<Time> {
        match self {
            Trouble::Failed { .. } => None,
            Trouble::Stuck { since, usual, .. } => Some(since + usual),
            Trouble::Overdue { since } => Some(since),
        }
    }

    fn of_failure(attempt: &Attempt) -> Trouble {
        Trouble::Failed {
            at: attempt.last_time(),
            was_killed: attempt.outcome == Outcome::Killed,
            reason: attempt.reason,
        }
    }

    fn of_stuck(runs: &Runs, task: usize, run: &Run) -> Option<Trouble> {
        let since = runs.attempts(run).last()?.last_time();
        match stuck_symptom(runs, task, run)? {
            Symptom::StillRunning { usual_run_time: usual, .. } => {
                Some(Trouble::Stuck { since, has_started: true, usual })
            }
            Symptom::StillWaiting { usual_wait: usual, .. } => {
                Some(Trouble::Stuck { since, has_started: false, usual })
            }
            _ => None,
        }
    }
}

fn of_cycle(runs: &Runs, item: &Unfinished) -> Option<Root> {
    let run = || run_on(runs, item.task, item.cycle);
    let trouble = match item.state {
        State::Overdue => Trouble::Overdue { since: item.since? },
        State::Failed if !is_about_to_be_retried(runs, item.task, run()?) => {
            Trouble::of_failure(runs.attempts(run()?).last()?)
        }
        _ if item.is_stuck => Trouble::of_stuck(runs, item.task, run()?)?,
        _ => return None,
    };
    Some(Root { task: item.task, cycle: item.cycle, trouble })
}

/// The findings tell which of the jobs with no cycles matter.
fn of_jobs(data: &DataSet) -> Vec<Root> {
    let runs = &data.runs;
    if runs.tasks().iter().all(|task| task.is_cyclic()) {
        return Vec::new();
    }
    let findings = data.findings().iter().filter(|finding| !runs.tasks()[finding.task].is_cyclic());
    let roots = findings.filter_map(|finding| {
        let run = finding.run.as_ref()?.find(runs, &runs.tasks()[finding.task])?;
        let trouble = match finding.symptom {
            Symptom::NotRetried { .. } => Trouble::of_failure(runs.attempts(run).last()?),
            Symptom::StillRunning { .. } => Trouble::of_stuck(runs, finding.task, run)?,
            _ => return None,
        };
        Some(Root { task: finding.task, cycle: run.cycle, trouble })
    });
    roots.collect()
}

/// Whether the task's earlier failures on the same try were retried at once, and this one's retry may still come so.
fn is_about_to_be_retried(runs: &Runs, task: usize, failed: &Run) -> bool {
    let nth = runs.attempts(failed).len() - 1;
    let pause = |run: &Run| {
        let failure = runs.attempts(run).get(nth).filter(|attempt| attempt.outcome == Outcome::Failed)?;
        let retry = runs.attempts(run).get(nth + 1).filter(|retry| retry.started.or(retry.submitted).is_some());
        Some(retry.map_or(Span::DAY, |retry| retry.first_time() - failure.last_time()))
    };
    let others = runs.runs_of(&runs.tasks()[task]).iter().filter(|run| run.cycle != failed.cycle);
    let pauses = Sample::new(others.filter_map(pause)).filter(|pauses| pauses.values().len() >= MIN_RETRIES);
    let usual = pauses.map(|pauses| pauses.quantile(0.75)).filter(|&usual| usual <= MAX_AUTOMATIC_RETRY);
    let failure = &runs.attempts(failed)[nth];
    failure.outcome == Outcome::Failed
        && usual.is_some_and(|usual| runs.log_end < Some(failure.last_time() + usual + MAX_TRIGGER_LAG))
}

fn suite_of(runs: &Runs, task: usize) -> (Name, &str) {
    let task = &runs.tasks()[task];
    (task.server, runs.suite(task))
}

/// The last time in the log of each suite.
fn last_records(runs: &Runs) -> HashMap<(Name, &str), Time> {
    let mut last_records = HashMap::default();
    for (index, task) in runs.tasks().iter().enumerate() {
        let task_runs = runs.runs_of(task);
        let marks = task_runs.last().into_iter().flat_map(|run| runs.marks(run)).map(|mark| mark.time);
        let last = last_records.entry(suite_of(runs, index)).or_insert(Time::ZERO);
        *last = runs.attempts_in(task_runs).iter().map(Attempt::last_time).chain(marks).fold(*last, Time::max);
    }
    last_records
}
