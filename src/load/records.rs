//! Rows of `sacct` and of tables, as runs: which rows repeat each other, and which are retries.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::draft::Draft;
use super::{TaskId, jobs, merge};
use crate::cores;
use crate::model::{Attempt, Day, JobId, Name, Names, Origin, Outcome, ProblemKind, Problems, Record, Span};
use crate::sorting::{Groups, Sorting, set_of};

/// A job id that comes again after this long is another job's.
const ID_REUSED_AFTER: Span = Span::seconds(30 * 86_400);
/// With nothing else to go by, a row is a retry if it follows a failure within this long.
const RETRIED_WITHIN: Span = Span::seconds(12 * 3_600);

pub struct Records {
    /// In order of task, origin and time.
    all: Vec<Record>,
    taken: Vec<bool>,
    /// Made when an ecFlow attempt first asks for a job.
    jobs: Option<jobs::Index>,
    /// The group of a task whose rows are in more than one.
    several: Name,
}

fn task_of(record: &Record) -> TaskId {
    (record.task, record.server)
}

impl Records {
    pub fn new(mut read: Vec<Record>, names: &Names, several: Name, problems: &mut Problems) -> Records {
        name_clusters(&mut read);
        let (of_paths, mut all) = (Groups::of(&read, |record| record.task.index()), Vec::with_capacity(read.len()));
        cores::map_into(
            &Vec::from_iter(of_paths.iter()),
            |rows| once_each(rows.iter().map(|&row| read[row as usize]).collect(), names),
            |rows| all.extend(rows),
        );
        problems.count(ProblemKind::Repeated, read.len() - all.len());
        Records { taken: vec![false; all.len()], all, jobs: None, several }
    }

    pub fn take(&mut self, task: TaskId) -> Vec<Draft> {
        let from = self.all.partition_point(|record| task_of(record) < task);
        let rows = self.range_from(from, task);
        let (_, drafts) = self.drafts(rows.clone());
        self.taken[rows].fill(true);
        drafts
    }

    /// Each task, and where its rows are.
    pub fn by_task(&self) -> Vec<(TaskId, Range<usize>)> {
        let task_at = |row: usize| self.all.get(row).map(task_of).map(|task| (task, self.range_from(row, task)));
        std::iter::successors(task_at(0), |(_, rows)| task_at(rows.end)).collect()
    }

    /// Makes an ecFlow attempt and the Slurm job with its id one attempt.
    pub fn join_job(&mut self, attempt: &mut Attempt) {
        if attempt.job.is_known() && !self.all.is_empty() {
            let index = self.jobs.get_or_insert_with(|| jobs::Index::of(&self.all));
            if let Some(found) = index.find(attempt, &self.all, &self.taken) {
                self.taken[found] = true;
                jobs::join(attempt, &self.all[found].attempt);
            }
        }
    }

    fn range_from(&self, from: usize, task: TaskId) -> Range<usize> {
        from..from + self.all[from..].iter().take_while(|record| task_of(record) == task).count()
    }

    /// The group and the runs of those of a task's rows that are not yet taken.
    #[inline(never)]
    pub fn drafts(&self, rows: Range<usize>) -> (Name, Vec<Draft>) {
        let left = Vec::from_iter(rows.filter(|&row| !self.taken[row]).map(|row| &self.all[row]));
        let groups = left.iter().map(|record| record.group).filter(|&group| group != Name::EMPTY);
        let group = groups.reduce(|a, b| if a == b { a } else { self.several }).unwrap_or_default();
        let mut drafts = Vec::new();
        for of_origin in left.chunk_by(|a, b| a.attempt.origin == b.attempt.origin) {
            merge::into(&mut drafts, runs(of_origin));
        }
        (group, drafts)
    }
}

/// One path's rows in order, without those that repeat another.
#[inline(never)]
fn once_each(mut rows: Vec<Record>, names: &Names) -> Vec<Record> {
    let detail = |Record { attempt, cycle, group, .. }: &Record| {
        (
            attempt.job.sort_key(names),
            names.get(*group),
            *cycle,
            attempt.number,
            attempt.milestones(),
            names.get(attempt.resources),
            attempt.outcome,
        )
    };
    let key = |Record { server, attempt, .. }: &Record| (*server, attempt.origin, attempt.first_time());
    rows.sort_unstable_by(|a, b| key(a).cmp(&key(b)).then_with(|| detail(a).cmp(&detail(b))));
    rows.dedup_by(|later, kept| {
        let repeats = is_repeat(kept, later, names);
        if repeats {
            merge::fill(&mut kept.attempt, &later.attempt);
            kept.group = kept.group.or(later.group);
        }
        repeats
    });
    rows
}

/// sacct's JSON always names the cluster, and its text seldom does. Jobs that both hold show that it is the same.
fn name_clusters(all: &mut [Record]) {
    let is_job = |record: &Record, named: bool| {
        record.attempt.origin == Origin::Slurm && (record.server != Name::EMPTY) == named
    };
    let jobs = |named| {
        all.iter()
            .filter(move |record| is_job(record, named))
            .map(|Record { attempt, server, .. }| ((attempt.job, attempt.first_time()), *server))
    };
    if jobs(false).next().is_none() || jobs(true).next().is_none() {
        return;
    }
    let named: HashMap<_, _> = jobs(true).collect();
    let clusters = set_of(jobs(false).filter_map(|(job, _)| named.get(&job).copied()));
    if let Some(&only) = clusters.first().filter(|_| clusters.len() == 1) {
        all.iter_mut().filter(|record| is_job(record, false)).for_each(|record| record.server = only);
    }
}

/// Whether `later` is the same attempt, as an overlapping export gives it again or further on.
fn is_repeat(kept: &Record, later: &Record, names: &Names) -> bool {
    let identity = |Record { task, server, cycle, attempt, .. }: &Record| {
        (*task, *server, *cycle, attempt.origin, attempt.job, attempt.number, attempt.submitted)
    };
    let (a, b) = (&kept.attempt, &later.attempt);
    let went_on = match a.outcome {
        // What waits beside a requeued job is its next try.
        Outcome::Submitted => !matches!(names.get(b.reason), "REQUEUED" | "PREEMPTED" | "NODE_FAIL"),
        Outcome::Running => a.started == b.started && a.resources == b.resources,
        _ => (a.started, a.ended, a.outcome, a.resources) == (b.started, b.ended, b.outcome, b.resources),
    };
    a.origin != Origin::Dispatch
        && identity(kept) == identity(later)
        && kept.group.or(later.group) == later.group.or(kept.group)
        && went_on
}

/// One task's rows of one origin, in order of time.
fn runs(records: &[&Record]) -> Vec<Draft> {
    let mut records = records.to_vec();
    // A requeued job can keep its submit time, and then waits after the try that ran.
    records.order_by_key(|Record { attempt, .. }| (attempt.first_time(), attempt.outcome == Outcome::Submitted));
    let mut drafts: Vec<Draft> = Vec::with_capacity(records.len());
    let (mut of_job, mut of_cycle) =
        (HashMap::<JobId, usize>::with_capacity(records.len() - 1), HashMap::<Day, usize>::new());
    for &&Record { cycle, group, attempt, .. } in &records {
        let gap = |run: &usize| attempt.first_time() - drafts[*run].last().last_time();
        let same_job =
            of_job.get(&attempt.job).copied().filter(|run| attempt.job.is_known() && gap(run) < ID_REUSED_AFTER);
        let latest =
            if attempt.origin.has_cycles() { of_cycle.get(&cycle).copied() } else { drafts.len().checked_sub(1) };
        let went_badly = |run: &usize| drafts[*run].last().outcome != Outcome::Complete;
        let run = match (attempt.origin, attempt.number) {
            (Origin::Slurm | Origin::Airflow, _) if attempt.job.is_known() => same_job,
            (Origin::Dispatch, _) | (_, 1) => None,
            (Origin::TableWithCycles, 0) => latest,
            (_, 0) => {
                same_job.or(latest.filter(|run| (Span::ZERO..RETRIED_WITHIN).contains(&gap(run)))).filter(went_badly)
            }
            (_, number) => same_job
                .or(latest)
                .filter(|&run| drafts[run].last().number < number && (attempt.origin.has_cycles() || went_badly(&run))),
        };
        let run = run.filter(|&run| drafts[run].group.or(group) == group.or(drafts[run].group));
        match run.map(|run| &mut drafts[run]) {
            Some(draft) => {
                // An earlier export saw this try while it was pending.
                if attempt.origin == Origin::Slurm
                    && draft.attempts.len() > 1
                    && draft.last().outcome == Outcome::Submitted
                {
                    draft.attempts.pop();
                }
                draft.push(attempt);
            }
            None => drafts.push(Draft { group, ..Draft::new(cycle, attempt) }),
        }
        if records.len() > 1 {
            let run = run.unwrap_or(drafts.len() - 1);
            of_job.insert(attempt.job, run);
            of_cycle.extend(attempt.origin.has_cycles().then_some((cycle, run)));
        }
    }
    drafts
}
