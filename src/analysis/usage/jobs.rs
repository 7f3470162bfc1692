//! The attempts that started, side by side with their figures, so that each new grouping is one pass over them.

use std::cell::OnceCell;

use crate::analysis::dates::Dates;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::node_lists::NodeLists;
use crate::model::attribute::Measure;
use crate::model::{Attempt, AttributeRow, Dimension, Name, Outcome, Runs, Span, Task, Window};
use crate::support::sorting::set_of;

/// A number that may not be known. It is half the size of an `Option`, which counts for a million jobs.
#[derive(Clone, Copy)]
pub struct Maybe(f64);

impl Maybe {
    fn new(value: Option<f64>) -> Maybe {
        Maybe(value.unwrap_or(f64::NAN))
    }

    pub fn get(self) -> Option<f64> {
        Some(self.0).filter(|value| !value.is_nan())
    }
}

/// Times are in seconds, and memory is in bytes.
pub struct Job {
    /// Its task's path.
    pub name: Name,
    pub resources: Name,
    pub attributes: AttributeRow,
    pub outcome: Outcome,
    /// All the time from its start to its end, also beyond the dates.
    pub ran: Window,
    /// Its whole run time. It is less than that window if it was suspended.
    pub run_time: f64,
    /// The part of its run time that lies within the dates.
    pub counted_time: f64,
    /// The share of its cores that counts. It is less than 1 if the filter asks for only some of its nodes.
    pub counted_share: f64,
    pub cores: Maybe,
    pub gpus: Maybe,
    pub wait: Maybe,
    pub queued: Maybe,
    pub cpu_time: Maybe,
    pub memory_peak: Maybe,
    pub memory_requested: Maybe,
    pub time_limit: Maybe,
}

/// What a job can ask too much of.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Resource {
    Cpu,
    Memory,
    Time,
}

impl Resource {
    pub const ALL: [Resource; 3] = [Resource::Cpu, Resource::Memory, Resource::Time];
}

impl Job {
    /// `ran` is all the time for which it ran. It counts whole.
    pub fn of(runs: &Runs, task: &Task, attempt: &Attempt, ran: Window) -> Job {
        let measure = |measure| Maybe::new(runs.measure(attempt, measure));
        let run_time = runs.run_time_so_far(attempt).map_or(0.0, Span::secs_f64);
        Job {
            name: task.path,
            resources: attempt.resources,
            attributes: attempt.attributes,
            outcome: attempt.outcome,
            ran,
            run_time,
            counted_time: run_time,
            counted_share: 1.0,
            cores: measure(Measure::Cores),
            gpus: measure(Measure::Gpus),
            wait: Maybe::new(attempt.wait().map(Span::secs_f64)),
            queued: Maybe::new(runs.queued(attempt).map(Span::secs_f64)),
            cpu_time: measure(Measure::CpuTime),
            memory_peak: measure(Measure::MemoryPeak),
            memory_requested: measure(Measure::MemoryRequested),
            time_limit: measure(Measure::TimeLimit),
        }
    }

    /// Its cores on the nodes that the filter asks for.
    pub fn counted_cores(&self) -> Option<f64> {
        Some(self.cores.get()? * self.counted_share)
    }

    /// The part of its run time that falls into so much of the time from its start to its end.
    pub fn run_time_in(&self, part: Span) -> f64 {
        let whole = self.ran.length();
        if part >= whole { self.run_time } else { self.run_time * part.secs_f64() / whole.secs_f64() }
    }

    /// What it used of the resource and what it was given, if it completed and both are known.
    #[inline]
    pub fn used_and_given(&self, resource: Resource) -> Option<(f64, f64)> {
        let (used, given) = match resource {
            Resource::Cpu => (self.cpu_time.get()?, self.cores.get()? * self.run_time),
            Resource::Memory => (self.memory_peak.get()?, self.memory_requested.get()?),
            Resource::Time => (self.run_time, self.time_limit.get()?),
        };
        (self.outcome == Outcome::Complete && given > 0.0).then_some((used, given))
    }
}

/// Those that pass a filter, and ran within its dates.
pub struct Jobs {
    pub all: Vec<Job>,
    pub dates: Dates,
    /// From the first to the last moment at which one of them ran within the dates. It is `None` if there are none.
    pub extent: Option<Window>,
    /// The nodes that the filter asks for. There are none if it asks for any.
    wanted_nodes: Vec<String>,
    node_lists: OnceCell<Result<NodeLists, QueryError>>,
}

impl Jobs {
    pub fn of(runs: &Runs, filter: &Filter) -> Jobs {
        let dates = Dates::of(runs, filter);
        let mut all = Vec::with_capacity(if *filter == Filter::default() { runs.all_attempts().len() } else { 0 });
        let mut extent: Option<Window> = None;
        dates.visit(runs, filter, |task, attempt, ran| {
            let mut within = Span::ZERO;
            for part in dates.parts_of(ran) {
                within = within + part.length();
                extent = Some(extent.map_or(part, |extent| extent.union(part)));
            }
            let job = Job::of(runs, task, attempt, ran);
            all.push(Job { counted_time: job.run_time_in(within), ..job });
        });
        let on_nodes = filter.conditions.iter().filter(|condition| condition.dimension == Dimension::Node);
        let wanted_nodes = on_nodes.map(|condition| condition.value.clone()).collect();
        let mut jobs = Jobs { all, dates, extent, wanted_nodes, node_lists: OnceCell::new() };
        if jobs.asks_for_nodes() {
            jobs.node_lists = jobs.count_only_wanted_nodes(runs).into();
        }
        jobs
    }

    pub fn asks_for_nodes(&self) -> bool {
        !self.wanted_nodes.is_empty()
    }

    /// Each list has only those of its nodes that the filter asks for.
    pub fn node_lists(&self, runs: &Runs) -> Result<&NodeLists, QueryError> {
        self.node_lists.get_or_init(|| self.whole_node_lists(runs)).as_ref().map_err(QueryError::clone)
    }

    fn whole_node_lists(&self, runs: &Runs) -> Result<NodeLists, QueryError> {
        NodeLists::of(runs, self.all.iter().map(|job| job.resources))
    }

    /// Gives each job the share of its nodes that are wanted, and returns the lists of only those.
    fn count_only_wanted_nodes(&mut self, runs: &Runs) -> Result<NodeLists, QueryError> {
        let whole = self.whole_node_lists(runs)?;
        let wanted = set_of(self.wanted_nodes.iter().filter_map(|node| whole.names.find(node)));
        let mut narrowed = NodeLists::default();
        for (&list, nodes) in &whole.lists {
            let kept = nodes.iter().filter(|node| wanted.contains(node));
            narrowed.lists.insert(list, kept.map(|&node| narrowed.names.intern(whole.names.get(node))).collect());
        }
        for job in self.all.iter_mut().filter(|job| !whole.lists[&job.resources].is_empty()) {
            job.counted_share = narrowed.lists[&job.resources].len() as f64 / whole.lists[&job.resources].len() as f64;
        }
        Ok(narrowed)
    }
}
