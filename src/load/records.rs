//! Rows of `sacct` and of tables, without the ones that repeat another, and ready to be taken task by task.

use std::ops::Range;

use foldhash::HashMap;

use super::attributes::AttributeMerger;
use super::draft::Draft;
use super::jobs::{self, JobIndex};
use super::{TaskId, merge, retries};
use crate::model::attribute::Label;
use crate::model::{Attempt, Grouping, Name, Names, Outcome, ProblemKind, Problems, Record};
use crate::support::sorting::{Groups, set_of};
use crate::support::threads;

pub struct Records<'a> {
    /// In order of task, origin and time.
    all: Vec<Record>,
    /// Whether each has become part of a workflow's task.
    taken: Vec<bool>,
    /// It is built when a workflow's attempt first asks for a job.
    jobs: Option<JobIndex>,
    names: &'a Names,
    attributes: &'a AttributeMerger,
    /// The group of a task whose rows are in more than one.
    several_groups: Name,
}

fn task_of(record: &Record) -> TaskId {
    (record.task, record.server)
}

impl<'a> Records<'a> {
    pub fn new(
        mut read: Vec<Record>,
        names: &'a Names,
        attributes: &'a AttributeMerger,
        several_groups: Name,
        problems: &mut Problems,
    ) -> Records<'a> {
        name_clusters(&mut read);
        let by_path = Groups::of(&read, |record| record.task.index());
        let mut all = Vec::with_capacity(read.len());
        threads::map_into(
            &Vec::from_iter(by_path.iter()),
            |rows| deduplicated(rows.iter().map(|&row| read[row as usize]).collect(), names, attributes),
            |rows| all.extend(rows),
        );
        problems.count(ProblemKind::Repeated, read.len() - all.len());
        Records { taken: vec![false; all.len()], all, jobs: None, names, attributes, several_groups }
    }

    /// Hands over the runs of one task's rows.
    pub fn take(&mut self, task: TaskId) -> Vec<Draft> {
        let first = self.all.partition_point(|record| task_of(record) < task);
        let rows = self.rows_from(first, task);
        let (_, drafts) = self.drafts(rows.clone());
        self.taken[rows].fill(true);
        drafts
    }

    /// Each task, and where its rows are.
    pub fn by_task(&self) -> Vec<(TaskId, Range<usize>)> {
        let task_at = |row: usize| self.all.get(row).map(task_of).map(|task| (task, self.rows_from(row, task)));
        std::iter::successors(task_at(0), |(_, rows)| task_at(rows.end)).collect()
    }

    /// Makes one attempt of a workflow's attempt and the batch job with its id.
    pub fn join_job(&mut self, attempt: &mut Attempt) {
        if attempt.job.is_known() && !self.all.is_empty() {
            let index = self.jobs.get_or_insert_with(|| JobIndex::of(&self.all, self.names));
            if let Some(found) = index.find(attempt, &self.all, &self.taken, self.names) {
                self.taken[found] = true;
                jobs::join(attempt, &self.all[found].attempt, self.attributes);
            }
        }
    }

    fn rows_from(&self, first: usize, task: TaskId) -> Range<usize> {
        first..first + self.all[first..].iter().take_while(|record| task_of(record) == task).count()
    }

    /// The group and the runs of those of a task's rows that are not yet taken.
    #[inline(never)]
    pub fn drafts(&self, rows: Range<usize>) -> (Name, Vec<Draft>) {
        let left = Vec::from_iter(rows.filter(|&row| !self.taken[row]).map(|row| &self.all[row]));
        let groups = left.iter().map(|record| record.group).filter(|&group| group != Name::EMPTY);
        let group = groups.reduce(|a, b| if a == b { a } else { self.several_groups }).unwrap_or_default();
        let mut drafts = Vec::new();
        for of_origin in left.chunk_by(|a, b| a.attempt.origin == b.attempt.origin) {
            merge::drafts(&mut drafts, retries::into_runs(of_origin), self.attributes);
        }
        (group, drafts)
    }
}

/// One path's rows in order. A row that repeats another is merged into it.
#[inline(never)]
fn deduplicated(mut rows: Vec<Record>, names: &Names, attributes: &AttributeMerger) -> Vec<Record> {
    let key = |Record { server, attempt, .. }: &Record| (*server, attempt.origin, attempt.first_time());
    // Ties are broken by texts and not by their names, which depend on the order of the files.
    let tie_break = |Record { attempt, cycle, group, .. }: &Record| {
        (
            attempt.job.sort_key(names),
            // Of two exports of one job, only one may name its user.
            if attempt.job.is_known() { "" } else { names.get(*group) },
            *cycle,
            attempt.number,
            attempt.milestones(),
            names.get(attempt.resources),
            attempt.outcome,
            names.get(*group),
        )
    };
    rows.sort_unstable_by(|a, b| key(a).cmp(&key(b)).then_with(|| tie_break(a).cmp(&tie_break(b))));
    rows.dedup_by(|later, kept| {
        let repeats = is_same_try(kept, later) && is_consistent(&kept.attempt, &later.attempt, names, attributes);
        if repeats {
            merge::fill(&mut kept.attempt, &later.attempt, attributes);
            kept.group = kept.group.or(later.group);
        }
        repeats
    });
    rows
}

/// Whether two rows name the same try of the same job.
fn is_same_try(kept: &Record, later: &Record) -> bool {
    let identity = |Record { task, server, cycle, attempt, .. }: &Record| {
        (*task, *server, *cycle, attempt.origin, attempt.job, attempt.number, attempt.submitted)
    };
    kept.attempt.origin.grouping() != Grouping::Never
        && identity(kept) == identity(later)
        && kept.group.agrees_with(later.group)
}

/// Whether `later` can be `kept` again, or `kept` further on, as an overlapping export gives it.
fn is_consistent(kept: &Attempt, later: &Attempt, names: &Names, attributes: &AttributeMerger) -> bool {
    let is_same_start = kept.started == later.started && kept.resources == later.resources;
    match kept.outcome {
        // What waits beside a requeued job is its next try.
        Outcome::Submitted => {
            let state = names.get(attributes.get(later.attributes)[Label::State]);
            !later.origin.requeued_states().contains(&state)
        }
        Outcome::Running => is_same_start,
        // Airflow closes its history's copy of a try a moment after the try itself.
        _ if kept.number > 0 && kept.job.is_known() => is_same_start,
        _ => is_same_start && kept.ended == later.ended && kept.outcome == later.outcome,
    }
}

/// Gives jobs that name no cluster the one that their repeats name.
///
/// sacct's JSON always names the cluster, and its text seldom does. Jobs that are in both show that it is the same.
fn name_clusters(all: &mut [Record]) {
    let is_job = |record: &Record, has_cluster: bool| {
        record.attempt.origin.has_batch_jobs() && (record.server != Name::EMPTY) == has_cluster
    };
    let jobs = |has_cluster| {
        let records = all.iter().filter(move |record| is_job(record, has_cluster));
        records.map(|Record { attempt, server, .. }| ((attempt.job, attempt.first_time()), *server))
    };
    if jobs(false).next().is_none() || jobs(true).next().is_none() {
        return;
    }
    let cluster_of_job: HashMap<_, _> = jobs(true).collect();
    let clusters = set_of(jobs(false).filter_map(|(job, _)| cluster_of_job.get(&job).copied()));
    if let Some(&only) = clusters.first().filter(|_| clusters.len() == 1) {
        all.iter_mut().filter(|record| is_job(record, false)).for_each(|record| record.server = only);
    }
}
