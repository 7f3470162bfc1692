//! Many failures that have something in common. These rules need no history.
//!
//! Each takes only the failures that no finding tells of yet, and the rule that says most about a cause comes first.

mod nodes;
mod spells;

use foldhash::HashMap;

use super::failure::{Failure, Owner, failed_attempts, index_of, lost_in, told};
use super::jobs::MIN_LOSS_OF_JOBS;
use super::{Common, Finding, MIN_RUNS, Symptom};
use crate::analysis::reasons::{Classifier, majority};
use crate::model::{Attempt, Outcome, Runs, Span};
use crate::support::sorting::{Groups, Sorting, set_of};

/// Fewer failures than this are not many.
const MIN_FAILURES: usize = 5;
/// Trial and error is normal on a cluster, so there it takes this many.
const MIN_FAILED_BATCH_JOBS: usize = 10;
/// For a workflow's process or task that did nothing but fail, this many will do.
const MIN_FAILURES_WITHOUT_SUCCESS: usize = 3;
/// A node or a moment is to blame only if it hit this many users, processes or tasks.
const MIN_OWNERS: usize = 3;
/// Each failure of a burst comes at most this long after the one before.
const MAX_GAP_IN_BURST: Span = Span::seconds(5 * 60);
/// In a burst, failures come at least this many times as fast as others with their reason do over the whole log.
const MIN_BURST_RATE_RATIO: f64 = 10.0;
/// A common reason that comes in more bursts than this is one lasting trouble, and is told once.
const MAX_BURSTS_OF_COMMON_REASON: usize = 2;
/// A user, a process or a task stands out once this share of its attempts failed.
const MIN_SHARE_OF_OWNER: f64 = 0.5;
/// A reason stands out once it ended this share of all attempts.
const MIN_SHARE_OF_REASON: f64 = 0.05;
/// Any failures stand out once they are this share of all attempts.
const LARGE_SHARE_OF_ALL: f64 = 0.2;

pub fn find(runs: &Runs, classifier: &mut Classifier, found: &mut Vec<Finding>) {
    let mut search = Search::new(runs, classifier, found);
    if search.untold.len() >= MIN_FAILURES_WITHOUT_SUCCESS {
        search.on_one_node();
        search.in_one_burst();
        search.of_one_owner(|owner| matches!(owner, Owner::Group(_)));
        search.with_one_reason();
        // A task with a history has been held against the others, by the rule for flaky tasks.
        search.of_one_owner(|owner| matches!(owner, Owner::Task(task) if !has_history(runs, task)));
    }
}

/// The rule for nodes alone, on a batch system's jobs alone.
pub fn find_nodes_that_fail_jobs(runs: &Runs, classifier: &mut Classifier, found: &mut Vec<Finding>) {
    if runs.all_attempts().iter().any(|attempt| attempt.origin.has_batch_jobs()) {
        let mut search = Search::new(runs, classifier, found);
        search.untold.retain(|failure| failure.attempt.origin.has_batch_jobs());
        search.on_one_node();
    }
}

/// Failures with nothing in common are a finding too, if there are enough of them.
pub fn find_rest(runs: &Runs, classifier: &mut Classifier, found: &mut Vec<Finding>) {
    let are_further = found.iter().any(|finding| !finding.failures.is_empty());
    let mut search = Search::new(runs, classifier, found);
    let rest = std::mem::take(&mut search.untold);
    if are_many(&rest) && search.share_of_all(&rest) >= LARGE_SHARE_OF_ALL {
        search.tell(&rest, Common::Nothing { are_further }, None);
    }
}

fn has_history(runs: &Runs, task: usize) -> bool {
    runs.runs_of(&runs.tasks()[task]).len() >= MIN_RUNS
}

/// They are in order of time.
fn untold_failures<'a>(runs: &'a Runs, classifier: &mut Classifier, is_told: &[bool]) -> Vec<Failure<'a>> {
    let mut untold = Vec::new();
    for task in 0..runs.tasks().len() {
        for run in runs.runs_of(&runs.tasks()[task]) {
            for attempt in failed_attempts(runs, std::slice::from_ref(run)) {
                if !is_told[index_of(runs, attempt)] {
                    let owner = Owner::of(runs, task, run);
                    untold.push(Failure { task, run, attempt, owner, reason: classifier.reason(attempt) });
                }
            }
        }
    }
    untold.order_by_number(|failure| failure.time().nanos());
    untold
}

/// All the attempts on a node or of an owner, whether or not some finding tells of them.
#[derive(Clone, Copy, Default)]
struct Counts {
    attempts: usize,
    failed: usize,
}

impl Counts {
    fn of<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Counts {
        let mut counts = Counts::default();
        attempts.for_each(|attempt| counts.add(attempt));
        counts
    }

    fn rate(self) -> f64 {
        self.failed as f64 / self.attempts as f64
    }

    fn add(&mut self, attempt: &Attempt) {
        self.attempts += 1;
        self.failed += usize::from(attempt.outcome == Outcome::Failed);
    }
}

struct Search<'a, 'b> {
    runs: &'a Runs,
    classifier: &'b Classifier<'b>,
    /// The failures that were left when the current rule began, in order of time.
    untold: Vec<Failure<'a>>,
    is_told: Vec<bool>,
    found: &'b mut Vec<Finding>,
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(runs: &'a Runs, classifier: &'b mut Classifier, found: &'b mut Vec<Finding>) -> Search<'a, 'b> {
        let is_told = told(runs, found);
        let untold = untold_failures(runs, classifier, &is_told);
        Search { runs, classifier, untold, is_told, found }
    }

    fn on_one_node(&mut self) {
        for node in nodes::failing_far_more_than_others(self.runs, &self.untold, MIN_FAILURES) {
            // A job on several nodes counts for the worst of them.
            let mut failures = node.failures;
            failures.retain(|failure| !self.is_told[index_of(self.runs, failure.attempt)]);
            if failures.len() >= MIN_FAILURES && is_widespread(&failures) {
                let until = node.spell.map(|spell| self.runs.source_zone.day_of(spell.to));
                self.tell(&failures, Common::Node { name: node.name, until }, Some(node.counts));
            }
        }
        self.drop_told();
    }

    fn in_one_burst(&mut self) {
        let first_time = self.runs.all_attempts().iter().map(|attempt| attempt.first_time()).min();
        let Some(log_length) = self.runs.log_end.zip(first_time).map(|(end, start)| end - start) else { return };
        for alike in self.grouped_by(|failure| failure.reason.index()) {
            let is_burst = |close: &&[Failure]| {
                let share_of_log = duration_of(close).max(MAX_GAP_IN_BURST).secs_f64() / log_length.secs_f64();
                let expected = alike.len() as f64 * share_of_log;
                are_many(close)
                    && close.len() as f64 >= MIN_BURST_RATE_RATIO * expected
                    && is_widespread(close)
                    && !may_be_one_array(close)
            };
            let bursts =
                Vec::from_iter(alike.chunk_by(|a, b| b.time() - a.time() <= MAX_GAP_IN_BURST).filter(is_burst));
            if bursts.len() <= MAX_BURSTS_OF_COMMON_REASON || !self.is_common_reason(&alike) {
                bursts.iter().for_each(|burst| self.tell(burst, Common::Burst(duration_of(burst)), None));
            }
        }
        self.drop_told();
    }

    fn of_one_owner(&mut self, is_wanted: impl Fn(Owner) -> bool) {
        let runs = self.runs;
        let mut owners = self.grouped_by(|failure| match failure.owner {
            Owner::Task(task) => task,
            Owner::Group(group) => runs.tasks().len() + group.index(),
        });
        owners.retain(|own| own.len() >= MIN_FAILURES_WITHOUT_SUCCESS && is_wanted(own[0].owner));
        let counts_by_owner = count_attempts(runs, owners.iter().map(|own| own[0].owner));
        for own in owners {
            let counts @ Counts { attempts, .. } = counts_by_owner[&own[0].owner];
            let always_failed = own.len() == attempts && !are_batch_jobs(&own);
            let failed_often = own.len() as f64 >= MIN_SHARE_OF_OWNER * attempts as f64
                || self.share_of_all(&own) >= LARGE_SHARE_OF_ALL;
            if always_failed || (are_many(&own) && failed_often) {
                let common = match own[0].owner {
                    Owner::Group(group) => Common::Group(runs.names.get(group).to_owned()),
                    Owner::Task(_) => Common::Task,
                };
                self.tell(&own, common, Some(counts));
            }
        }
        self.drop_told();
    }

    fn with_one_reason(&mut self) {
        for alike in self.grouped_by(|failure| failure.reason.index()) {
            // A batch system has only a few states, so a finding for each cannot become noise.
            let is_costly_state = are_batch_jobs(&alike)
                && self.classifier.is_telling(alike[0].reason)
                && lost_in(&alike) >= MIN_LOSS_OF_JOBS;
            if are_many(&alike) && (is_costly_state || self.is_common_reason(&alike)) {
                self.tell(&alike, Common::Reason, None);
            }
        }
        self.drop_told();
    }

    fn is_common_reason(&self, alike: &[Failure]) -> bool {
        self.classifier.is_telling(alike[0].reason) && self.share_of_all(alike) >= MIN_SHARE_OF_REASON
    }

    fn share_of_all(&self, failures: &[Failure]) -> f64 {
        failures.len() as f64 / self.all_attempts() as f64
    }

    /// An extract knows only how many runs the full data had, and each had at least one attempt.
    fn all_attempts(&self) -> usize {
        self.runs.all_attempts().len().max(self.runs.full_data.map_or(0, |full_data| full_data.failures.all))
    }

    /// Each group stays in order of time. Those too small for any rule are left out.
    fn grouped_by(&self, number: impl Fn(&Failure) -> usize) -> Vec<Vec<Failure<'a>>> {
        let groups = Groups::of(&self.untold, |failure| number(failure));
        let large = groups.iter().filter(|places| places.len() >= MIN_FAILURES_WITHOUT_SUCCESS);
        large.map(|places| places.iter().map(|&place| self.untold[place as usize]).collect()).collect()
    }

    /// `among` counts the attempts on the node or of the owner, if the failures have one in common.
    fn tell(&mut self, failures: &[Failure], common: Common, among: Option<Counts>) {
        let symptom = Symptom::ManyFailures {
            common,
            first: failures[0].run.cycle,
            failures: failures.len(),
            failed_besides: among.map_or(0, |among| among.failed - failures.len()),
            attempts: among.map_or(self.all_attempts(), |among| among.attempts),
            tasks: set_of(failures.iter().map(|failure| failure.task)).len(),
            lost: lost_in(failures),
        };
        let finding = Finding::of_failures(self.runs, failures, symptom);
        finding.failures.iter().for_each(|&attempt| self.is_told[attempt] = true);
        self.found.push(finding);
    }

    fn drop_told(&mut self) {
        self.untold.retain(|failure| !self.is_told[index_of(self.runs, failure.attempt)]);
    }
}

fn are_batch_jobs(failures: &[Failure]) -> bool {
    failures.iter().all(|failure| failure.attempt.origin.has_batch_jobs())
}

fn are_many(failures: &[Failure]) -> bool {
    failures.len() >= if are_batch_jobs(failures) { MIN_FAILED_BATCH_JOBS } else { MIN_FAILURES }
}

/// Whether they hit several owners, and are not mostly the mistake of one.
fn is_widespread(failures: &[Failure]) -> bool {
    let owners = failures.iter().map(|failure| failure.owner);
    majority(owners.clone()).is_none() && set_of(owners).len() >= MIN_OWNERS
}

/// Without their users, the jobs of one array cannot be told from those of many people.
fn may_be_one_array(failures: &[Failure]) -> bool {
    are_batch_jobs(failures) && failures.iter().all(|failure| matches!(failure.owner, Owner::Task(_)))
}

/// The failures must be in order of time.
fn duration_of(failures: &[Failure]) -> Span {
    failures[failures.len() - 1].time() - failures[0].time()
}

/// How many attempts each of these owners has.
fn count_attempts(runs: &Runs, owners: impl Iterator<Item = Owner>) -> HashMap<Owner, Counts> {
    let mut counts = HashMap::from_iter(owners.map(|owner| (owner, Counts::default())));
    if counts.is_empty() {
        return counts;
    }
    for task in 0..runs.tasks().len() {
        for run in runs.runs_of(&runs.tasks()[task]) {
            if let Some(counts) = counts.get_mut(&Owner::of(runs, task, run)) {
                runs.attempts(run).iter().for_each(|attempt| counts.add(attempt));
            }
        }
    }
    counts
}
