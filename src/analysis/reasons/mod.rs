//! Failures, grouped by their reason. `docs/reasons.md` has the rules.

mod classifier;
mod mask;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::data_set::DataSet;
use super::filter::Filter;
use super::keys::TaskKey;
use crate::model::{Attempt, Name, Outcome, Runs, Span, Time, hostlist};
use crate::support::sorting::Sorting;
use crate::support::text::{excerpt, in_counting_order};
pub(crate) use classifier::{Classifier, majority};

/// The page shows this many of the largest groups.
const MAX_SHOWN: usize = 8;
/// The page shows this many characters of a text, which can be a whole traceback.
const MAX_SHOWN_CHARS: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReasonsQuery {
    pub filter: Filter,
    /// A task, a family or a process, which stands in for the filter's own text.
    pub task: Option<TaskKey>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    /// The most frequent comes first.
    pub largest: Vec<(ReasonGroup, Nodes)>,
    pub totals: ReasonTotals,
}

/// The attempts that went wrong for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReasonGroup {
    /// The scheduler's state, or the masked text. It is empty for the attempts that have neither.
    pub reason: String,
    pub attempts: usize,
    /// Their run time.
    pub lost: Span,
    pub tasks: usize,
    /// When the first of them ended.
    pub first: Time,
    pub last: Time,
    /// The text of the last of them, as the log has it.
    pub example: String,
    pub example_task: TaskKey,
}

/// The nodes on which a group's attempts ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nodes {
    pub count: usize,
    /// The first in counting order.
    pub first: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReasonTotals {
    /// That of the attempts that are grouped. Cancelling is no failure, so it is `Killed` only if the filter says so.
    pub outcome: Outcome,
    pub groups: usize,
    pub attempts: usize,
    /// How many killed attempts pass the filter, and are in no group.
    pub kills_left_out: usize,
    /// Whether some attempts have no reason, and a link or a snapshot may have left it out.
    pub may_be_withheld: bool,
    /// Whether the attempts are a cluster's jobs.
    pub are_jobs: bool,
}

impl Reasons {
    pub(crate) fn of(data: &DataSet, query: &ReasonsQuery) -> Reasons {
        let grouping = Grouping::of(data, query);
        let shown = |tally: &Tally| {
            let group = grouping.group(tally);
            let [reason, example] =
                [&group.reason, &group.example].map(|text| excerpt(text.as_bytes(), MAX_SHOWN_CHARS));
            (ReasonGroup { reason, example, ..group }, grouping.nodes(tally.reason))
        };
        Reasons { largest: grouping.tallies.iter().take(MAX_SHOWN).map(shown).collect(), totals: grouping.totals }
    }
}

/// Every group. Their texts are copied only as they are asked for, since there can be one for each attempt.
pub(crate) struct Grouping<'a> {
    runs: &'a Runs,
    classifier: Classifier<'a>,
    tallies: Vec<Tally<'a>>,
    /// Each reason with each list of nodes that it was seen on.
    node_lists: HashSet<(Name, Name)>,
    pub totals: ReasonTotals,
}

impl<'a> Grouping<'a> {
    pub fn of(data: &'a DataSet, query: &ReasonsQuery) -> Grouping<'a> {
        let runs = &data.runs;
        let filter = &query.filter;
        let outcome = if filter.outcome == Some(Outcome::Killed) { Outcome::Killed } else { Outcome::Failed };
        let mut classifier = Classifier::new(runs);
        let mut tallies = HashMap::<Name, Tally>::default();
        let mut node_lists = HashSet::default();
        let mut kills_left_out = 0;
        for task in chosen_tasks(runs, query) {
            let attempts = filter.runs(runs, &runs.tasks()[task]).flat_map(|run| runs.attempts(run));
            for attempt in attempts.filter(|attempt| attempt.outcome.is_bad() && filter.admits(runs, attempt)) {
                if attempt.outcome != outcome {
                    kills_left_out += 1;
                    continue;
                }
                let reason = classifier.reason(attempt);
                tallies.entry(reason).or_insert_with(|| Tally::new(reason, task, attempt)).add(task, attempt);
                node_lists.extend((attempt.resources != Name::EMPTY).then_some((reason, attempt.resources)));
            }
        }
        let totals = ReasonTotals {
            outcome,
            groups: tallies.len(),
            attempts: tallies.values().map(|tally| tally.attempts).sum(),
            kills_left_out,
            may_be_withheld: tallies.contains_key(&Name::EMPTY) && may_lack_reasons(data),
            are_jobs: data.summary.is_cluster,
        };
        let mut tallies = Vec::from_iter(tallies.into_values());
        tallies.order_by_key(|tally| (Reverse(tally.attempts), Reverse(tally.lost), classifier.text(tally.reason)));
        Grouping { runs, classifier, tallies, node_lists, totals }
    }

    /// The most frequent comes first.
    pub fn groups(&self) -> impl Iterator<Item = ReasonGroup> + Clone {
        self.tallies.iter().map(|tally| self.group(tally))
    }

    fn group(&self, tally: &Tally) -> ReasonGroup {
        let runs = self.runs;
        let (task, last) = tally.last;
        ReasonGroup {
            reason: self.classifier.text(tally.reason).to_owned(),
            attempts: tally.attempts,
            lost: tally.lost,
            tasks: tally.tasks,
            first: tally.first,
            last: last.last_time(),
            example: runs.names.get(last.reason).to_owned(),
            example_task: TaskKey::of(runs, &runs.tasks()[task]),
        }
    }

    fn nodes(&self, reason: Name) -> Nodes {
        let mut nodes = HashSet::<String>::default();
        for &(_, list) in self.node_lists.iter().filter(|&&(own, _)| own == reason) {
            hostlist::for_each(self.runs.names.get(list), |node| {
                if !nodes.contains(node) {
                    nodes.insert(node.to_owned());
                }
            });
        }
        Nodes { count: nodes.len(), first: nodes.into_iter().min_by(|a, b| in_counting_order(a, b)) }
    }
}

/// One group's figures so far. Attempts must be added task by task.
struct Tally<'a> {
    reason: Name,
    attempts: usize,
    lost: Span,
    tasks: usize,
    current_task: usize,
    first: Time,
    /// The attempt that ended last, with its task.
    last: (usize, &'a Attempt),
}

impl<'a> Tally<'a> {
    /// The first attempt has still to be added.
    fn new(reason: Name, task: usize, attempt: &'a Attempt) -> Tally<'a> {
        let first = attempt.last_time();
        Tally { reason, attempts: 0, lost: Span::ZERO, tasks: 1, current_task: task, first, last: (task, attempt) }
    }

    fn add(&mut self, task: usize, attempt: &'a Attempt) {
        self.attempts += 1;
        self.lost = self.lost + attempt.run_time().unwrap_or_default();
        self.tasks += usize::from(task != self.current_task);
        self.current_task = task;
        self.first = self.first.min(attempt.last_time());
        if attempt.last_time() > self.last.1.last_time() {
            self.last = (task, attempt);
        }
    }
}

fn chosen_tasks(runs: &Runs, ReasonsQuery { filter, task }: &ReasonsQuery) -> Vec<usize> {
    let Some(TaskKey { path, server }) = task else { return filter.named_tasks(runs) };
    let mut tasks = Vec::from_iter(runs.at_or_below(path));
    if tasks.is_empty() {
        tasks.extend((0..runs.tasks().len()).filter(|&task| runs.names.get(runs.tasks()[task].group) == path));
    }
    let is_on_server = |own: &str| if server.is_empty() { filter.admits_server(own) } else { own == server };
    tasks.retain(|&task| is_on_server(runs.server(&runs.tasks()[task])));
    tasks
}

/// A snapshot does not say whether it was packed with its reasons, but one that was not has none at all.
fn may_lack_reasons(data: &DataSet) -> bool {
    let summary = &data.summary;
    match summary.snapshot() {
        Some(_) => data.runs.all_attempts().iter().all(|attempt| attempt.reason == Name::EMPTY),
        None => summary.sources.iter().any(|source| source.snapshot.is_some()),
    }
}
