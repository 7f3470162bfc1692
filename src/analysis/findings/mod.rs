//! What needs a look: each task against its own history. `docs/findings.md` has the rules.
//!
//! A task is named by its index in [`Runs::tasks`](crate::model::Runs::tasks) throughout.

mod circumstances;
mod cluster;
mod deadline;
mod failure;
mod failures;
mod flaky;
mod jobs;
mod late;
mod listing;
mod many;
mod merge;
mod missing;
mod of_task;
mod passing;
mod run_times;
mod stuck;
mod symptom;

use foldhash::HashMap;

use super::causes::Tracer;
use super::judge::MIN_RUNS;
use super::keys::RunKey;
use super::reasons::Classifier;
use crate::model::{Cycle, Run, Runs, Span, Time};
use crate::support::sorting::Sorting;
pub use circumstances::{Circumstances, FailedJobs, MainReason, NamedJob};
pub(crate) use deadline::{behind_unfinished, missed_deadlines};
use failure::AttemptIndex;
pub use listing::{Account, Among, Coverage, FINDINGS_PER_PAGE, FindingRow, Findings, FindingsQuery, ItsJobs};
pub(crate) use of_task::{of_task, trends_of};
pub use passing::Relevance;
pub(crate) use passing::passing;
pub(crate) use stuck::symptom as stuck_symptom;
pub use symptom::{Common, Impact, Kind, Symptom};

/// A retry, or a run that is only somewhat longer than usual, is an incident once it costs this much.
const NOTABLE_LOSS: Span = Span::seconds(30 * 60);

/// Every finding in all that is loaded, in no particular order.
pub(crate) fn all(tracer: &Tracer) -> Vec<Finding> {
    let runs = tracer.runs;
    let peers = flaky::Peers::of(runs);
    let mut classifier = Classifier::new(runs);
    let mut found = Vec::new();
    // On a cluster, a limit or a broken node explains the failures of many names and users, and so comes first.
    cluster::find_limits(runs, &mut found);
    many::find_nodes_that_fail_jobs(runs, &mut classifier, &mut found);
    for task in 0..runs.tasks().len() {
        run_times::find(tracer.judge, task, &mut found);
        failures::find(runs, task, &peers, &mut found);
    }
    flaky::find_in_groups(runs, &peers, &mut found);
    // Each of these three takes the failures that the rules before it have left.
    many::find(runs, &mut classifier, &mut found);
    jobs::find_untold(runs, &mut found);
    many::find_rest(runs, &mut classifier, &mut found);
    // These two come last, because they put what they can down to the findings above.
    late::find(tracer, &mut found);
    missing::find(tracer, &mut found);

    merge::suite_wide(runs, &mut found);
    let mut found = merge::simultaneous(runs, found);
    merge::like_failures(runs, &mut classifier, &mut found);
    cluster::find_waste_and_waits(runs, &mut found);
    for tasks in found.iter_mut().flat_map(|finding| finding.others.lists_mut()) {
        tasks.order();
        tasks.dedup();
    }
    found
}

/// One incident, told of the task at its root.
pub(crate) struct Finding {
    pub task: usize,
    pub symptom: Symptom,
    /// The first run that it is about. It is `None` for a flaky task, whose whole history counts.
    pub run: Option<RunKey>,
    last_cycle: Cycle,
    /// The time that it cost. It is below zero if time was saved.
    pub effect: Span,
    /// When it happened, if that was one moment. Findings of one kind that happen together are merged.
    moment: Option<Time>,
    others: OtherTasks,
    /// The failed or killed attempts that it tells of.
    failures: Vec<AttemptIndex>,
    /// The jobs that it sums up, if it is about their requests or their waits.
    jobs: Vec<AttemptIndex>,
}

/// The tasks that a finding is about beside its own.
#[derive(Default)]
struct OtherTasks {
    /// The same thing happened to these.
    also_affected: Vec<usize>,
    /// These started late because of it.
    held_up: Vec<usize>,
    /// These did not run because of it.
    blocked: Vec<usize>,
    /// The figures of a finding about a whole group include these.
    in_group: Vec<usize>,
}

impl OtherTasks {
    fn lists_mut(&mut self) -> [&mut Vec<usize>; 4] {
        [&mut self.also_affected, &mut self.held_up, &mut self.blocked, &mut self.in_group]
    }

    fn append(&mut self, mut more: OtherTasks) {
        for (own, more) in self.lists_mut().into_iter().zip(more.lists_mut()) {
            own.append(more);
        }
    }
}

impl Finding {
    fn new(task: usize, run: RunKey, symptom: Symptom, effect: Span) -> Finding {
        let last_cycle = run.cycle;
        Finding {
            task,
            symptom,
            run: Some(run),
            last_cycle,
            effect,
            moment: None,
            others: OtherTasks::default(),
            failures: Vec::new(),
            jobs: Vec::new(),
        }
    }

    fn of_run(runs: &Runs, task: usize, run: &Run, symptom: Symptom, effect: Span) -> Finding {
        Finding::new(task, RunKey::of(runs, &runs.tasks()[task], run), symptom, effect)
    }

    fn lasting_until(self, last_cycle: Cycle) -> Finding {
        Finding { last_cycle, ..self }
    }

    pub fn kind(&self) -> Kind {
        self.symptom.kind()
    }

    /// Whether it is about a failure that still waits for its retry.
    fn is_open(&self) -> bool {
        matches!(self.symptom, Symptom::NotRetried { .. })
    }

    /// Whether it is about a cluster's nodes, users or queue, and not about the jobs of one name.
    fn is_of_cluster(&self, runs: &Runs) -> bool {
        match &self.symptom {
            Symptom::HitLimit { .. } | Symptom::OverAsked { .. } | Symptom::QueueGrew { .. } => true,
            Symptom::ManyFailures { common: Common::Task, .. } => false,
            Symptom::ManyFailures { .. } | Symptom::GroupFailsOften { .. } => self.tells_of_batch_jobs(runs),
            _ => false,
        }
    }

    fn tells_of_batch_jobs(&self, runs: &Runs) -> bool {
        self.failures.iter().all(|&attempt| runs.all_attempts()[attempt].origin.has_batch_jobs())
    }

    pub fn first_cycle(&self) -> Option<Cycle> {
        self.run.as_ref().map(|run| run.cycle)
    }

    /// The run at which it shows. A drift or a flaky task has no such run.
    fn onset(&self) -> Option<&RunKey> {
        self.run.as_ref().filter(|_| self.kind() != Kind::Drift)
    }

    fn covers(&self, cycle: Cycle) -> bool {
        self.first_cycle().is_none_or(|first| first <= cycle) && cycle <= self.last_cycle
    }

    /// Whether it tells of a late, slow or missed run since that time, or of failures that have a node or a burst in common.
    pub fn is_news_since(&self, runs: &Runs, since: Time) -> bool {
        let task = &runs.tasks()[self.task];
        let is_recent = |run: &Run| runs.attempts(run).iter().any(|attempt| attempt.last_time() > since);
        match (self.kind(), &self.symptom) {
            (Kind::Missing, _) if self.last_cycle.is_instant() => self.last_cycle.start() >= since,
            (Kind::Missing, _) => self.last_cycle.day() >= runs.source_zone.day_of(since),
            (Kind::Late | Kind::Slow, _) if task.is_cyclic() => {
                runs.runs_on(task, self.last_cycle).iter().any(is_recent)
            }
            (Kind::Late | Kind::Slow, _) => {
                self.run.as_ref().and_then(|run| run.find(runs, task)).is_some_and(is_recent)
            }
            // The present tells of a stuck task that has cycles.
            (_, Symptom::StillRunning { .. } | Symptom::StillWaiting { .. }) => !task.is_cyclic(),
            (_, Symptom::ManyFailures { common: Common::Node { .. } | Common::Burst(_), .. }) => {
                self.failures.iter().any(|&attempt| runs.all_attempts()[attempt].last_time() > since)
            }
            _ => false,
        }
    }

    /// The tasks that it happened to, without those that only suffered from it.
    fn subjects(&self) -> impl Iterator<Item = usize> {
        self.others.also_affected.iter().chain(&self.others.in_group).copied().chain([self.task])
    }

    /// The tasks that started late because of it, or did not run.
    fn victims(&self) -> impl Iterator<Item = usize> {
        self.others.held_up.iter().chain(&self.others.blocked).copied()
    }

    /// Every task that it touches. Some may come twice.
    pub fn tasks_involved(&self) -> impl Iterator<Item = usize> {
        self.victims().chain(self.subjects())
    }

    pub fn impact(&self) -> Impact {
        let OtherTasks { also_affected, held_up, blocked, .. } = &self.others;
        Impact { also_affected: also_affected.len(), held_up: held_up.len(), blocked: blocked.len() }
    }
}

/// The findings so far, for the rules that put a task's trouble down to another task's finding.
///
/// A finding is named by its place in the list.
struct Ledger<'a> {
    findings: &'a mut Vec<Finding>,
    places_by_task: HashMap<usize, Vec<usize>>,
}

impl<'a> Ledger<'a> {
    fn new(findings: &'a mut Vec<Finding>) -> Ledger<'a> {
        let mut places_by_task = HashMap::<usize, Vec<usize>>::default();
        for (place, finding) in findings.iter().enumerate() {
            places_by_task.entry(finding.task).or_default().push(place);
        }
        Ledger { findings, places_by_task }
    }

    fn add(&mut self, finding: Finding) -> usize {
        let place = self.findings.len();
        self.places_by_task.entry(finding.task).or_default().push(place);
        self.findings.push(finding);
        place
    }

    /// The task's first finding that is of one of these kinds and covers the cycle.
    fn find(&self, task: usize, cycle: Cycle, kinds: &[Kind]) -> Option<usize> {
        let fits = |finding: &Finding| kinds.contains(&finding.kind()) && finding.covers(cycle);
        self.places_by_task.get(&task)?.iter().copied().find(|&place| fits(&self.findings[place]))
    }

    /// The task's first finding of this kind that ends on the cycle.
    fn find_ending_on(&self, task: usize, cycle: Cycle, kind: Kind) -> Option<usize> {
        let fits = |finding: &Finding| finding.kind() == kind && finding.last_cycle == cycle;
        self.places_by_task.get(&task)?.iter().copied().find(|&place| fits(&self.findings[place]))
    }
}
