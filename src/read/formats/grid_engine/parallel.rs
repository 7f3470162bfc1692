//! The tasks of parallel jobs. Each has a record of its own, before or after its job's, and adds to that job.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::model::attribute::Measure;
use crate::model::{Attempt, JobId, Name, Span, Time};
use crate::read::error::{ReadError, RecordError};
use crate::read::formats::batch::job::{LARGEST_MEASURE, Measures, distinct, node_list};
use crate::read::intake::Intake;
use crate::read::memory;
use crate::support::sorting::Sorting;
use crate::words::phrase;

/// A task's host has its own clock, by which the task may start this long outside its job.
const CLOCK_SKEW: Span = Span::seconds(5);

struct Task {
    job: JobId,
    started: Time,
    host: Name,
    cpu_time: f64,
    memory_peak: f64,
}

#[derive(Default)]
pub struct ParallelTasks(Vec<Task>);

impl ParallelTasks {
    pub fn add(&mut self, task: &Attempt, measures: &Measures, intake: &mut Intake) -> Result<(), ReadError> {
        let [cpu_time, memory_peak] =
            [measures.cpu_time, measures.memory_peak].map(|used| used.unwrap_or(0.0).max(0.0));
        let started = task.started.unwrap_or(task.last_time());
        intake.count_attempts(intake.source.records.len() + self.0.len() + 1)?;
        memory::try_push(&mut self.0, Task { job: task.job, started, host: task.resources, cpu_time, memory_peak })
    }

    pub fn add_to_jobs(mut self, intake: &mut Intake) -> Result<(), ReadError> {
        self.0.order_by_key(|task| (task.job, task.started));
        let mut left: HashMap<JobId, &[Task]> =
            self.0.chunk_by(|a, b| a.job == b.job).map(|tasks| (tasks[0].job, tasks)).collect();
        let records = &intake.source.records;
        let mut tries =
            Vec::from_iter((0..records.len()).filter(|&index| left.contains_key(&records[index].attempt.job)));
        // The latest try of a job takes its tasks first, and leaves the earlier ones.
        tries.order_by_key(|&index| std::cmp::Reverse(records[index].attempt.started));

        let mut added = 0;
        for index in tries {
            let attempt = intake.source.records[index].attempt;
            let (Some(started), Some(tasks)) = (attempt.started, left.get_mut(&attempt.job)) else { continue };
            let (earlier, later) = tasks.split_at(tasks.partition_point(|task| task.started < started - CLOCK_SKEW));
            let own = &later[..later.partition_point(|task| task.started <= attempt.last_time() + CLOCK_SKEW)];
            *tasks = earlier;
            added += own.len();
            if !own.is_empty() {
                intake.source.records[index].attempt = with_tasks(attempt, own, intake)?;
            }
        }
        remark_on_tasks(added, self.0.len() - added, intake);
        Ok(())
    }
}

fn with_tasks(job: Attempt, tasks: &[Task], intake: &mut Intake) -> Result<Attempt, ReadError> {
    // Tasks on one host may follow each other, so only the largest of them counts.
    let mut peak_on_host = BTreeMap::<String, f64>::new();
    for task in tasks {
        let peak = peak_on_host.entry(intake.source.names.get(task.host).to_owned()).or_default();
        *peak = peak.max(task.memory_peak);
    }
    let first_host = intake.source.names.get(job.resources).to_owned();
    let hosts = distinct([&first_host].into_iter().chain(peak_on_host.keys()).map(String::as_str).collect());
    let resources = match node_list(&hosts, intake) {
        Ok(list) => list,
        Err(RecordError::Refuse(error)) => return Err(*error),
        Err(RecordError::Skip(_)) => job.resources,
    };

    let mut attributes = intake.source.attributes.get(job.attributes);
    attributes[Measure::Nodes] = (!hosts.is_empty()).then_some(hosts.len() as f64);
    for (measure, of_tasks) in [
        (Measure::CpuTime, tasks.iter().map(|task| task.cpu_time).sum::<f64>()),
        (Measure::MemoryPeak, peak_on_host.values().sum()),
    ] {
        let sum = attributes[measure].unwrap_or(0.0) + of_tasks;
        attributes[measure] = Some(sum).filter(|&sum| sum > 0.0 && sum <= LARGEST_MEASURE).or(attributes[measure]);
    }
    Ok(Attempt { resources, attributes: intake.source.attributes.push(&attributes), ..job })
}

fn remark_on_tasks(added: usize, without_job: usize, intake: &mut Intake) {
    if added > 0 {
        intake.remark(phrase!(read_remark_parallel_tasks, count = added));
    }
    if without_job > 0 {
        intake.warn(phrase!(read_warning_tasks_without_job, count = without_job));
    }
    let attributes = &intake.source.attributes;
    let has_only_first_host =
        |job: &Attempt| job.resources != Name::EMPTY && attributes.measure(job.attributes, Measure::Nodes).is_none();
    if intake.source.records.iter().any(|record| has_only_first_host(&record.attempt)) {
        intake.remark(phrase!(read_remark_first_host_only));
    }
}
