//! The outline of a data set, which the page knows without asking the engine.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::error::QueryError;
use crate::model::attribute::{Label, Measure};
use crate::model::scenario::Scenario;
use crate::model::{
    Day, Dimension, Format, Lists, Name, Origin, Problems, Runs, SnapshotInfo, SourceInfo, Time, Zone, tags,
};
use crate::support::sorting::set_of;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub sources: Vec<SourceInfo>,
    /// The problems that showed only when the sources were put together. Each source has its own as well.
    pub problems: Problems,
    pub tasks: usize,
    pub attempts: usize,
    pub first_and_last_cycle: Option<(Day, Day)>,
    pub log_end: Option<Time>,
    /// The names of the ecFlow servers, in order.
    pub servers: Vec<String>,
    /// Whether most tasks come in cycles.
    pub cyclic: bool,
    /// Whether there is a list of work for equal workers.
    pub has_work: bool,
    /// The number of listed tasks that have needs, and then the number of machines to run them on.
    pub pool: (usize, usize),
    /// Whether there are a terminal's dispatched tasks, or samples of its servers.
    pub has_terminal: bool,
    pub has_pilots: bool,
    pub has_deadlines: bool,
    /// What its attempts can be grouped by.
    pub dimensions: Vec<Dimension>,
    /// Whether it is mostly the jobs of a batch system, and no workflow.
    pub is_cluster: bool,
    /// The scenario of the last file that has one.
    pub scenario: Option<Box<Scenario>>,
    /// The kinds of work that its attempts are, each once.
    pub kinds: Vec<WorkKind>,
}

/// What sort of system ran a task, which decides the views that have something to say about it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WorkKind {
    /// Tasks that come in cycles.
    Workflow,
    /// The jobs of a batch system.
    Cluster,
    /// Other tasks with no cycles, such as work orders or one run of a pipeline.
    Batch,
    Terminal,
    Pilots,
}

impl Summary {
    pub(crate) fn of(runs: &Runs, lists: &Lists, sources: Vec<SourceInfo>, problems: Problems) -> Summary {
        let servers = set_of(runs.tasks().iter().map(|task| runs.server(task)));
        let is_cluster = is_cluster(runs);
        Summary {
            sources,
            problems,
            dimensions: dimensions(runs),
            is_cluster,
            kinds: kinds_of_work(runs, is_cluster),
            tasks: runs.tasks().len(),
            cyclic: runs.is_cyclic(),
            has_work: lists.has_work(),
            has_terminal: !(runs.terminal.tasks.is_empty() && runs.terminal.samples.is_empty()),
            scenario: lists.scenario.clone().map(Box::new),
            log_end: runs.log_end,
            has_pilots: !runs.pilots.is_empty(),
            has_deadlines: !runs.deadlines.is_empty(),
            pool: (lists.qos_tasks.len(), lists.machines.len()),
            attempts: runs.all_attempts().len(),
            first_and_last_cycle: runs.first_and_last_cycle(),
            servers: servers.into_iter().filter(|server| !server.is_empty()).map(str::to_owned).collect(),
        }
    }

    /// Whether some attempts have their cores, as a cluster's jobs do.
    pub fn has_cores(&self) -> bool {
        self.dimensions.contains(&Dimension::Size)
    }

    /// Whether a list of nodes is loaded, and no job that could have run on them.
    pub fn holds_only_nodes(&self) -> bool {
        self.attempts == 0 && self.sources.iter().any(|source| source.format == Format::NodeList)
    }

    pub fn holds_only_deadlines(&self) -> bool {
        self.attempts == 0 && self.has_deadlines
    }

    pub fn tag_keys(&self) -> impl Iterator<Item = &str> {
        self.dimensions.iter().filter(|dimension| matches!(dimension, Dimension::Tag(_))).map(Dimension::key)
    }

    /// Refuses a tag that the data lacks, which is most likely a slip of the keyboard.
    pub fn check_dimension(&self, dimension: &Dimension) -> Result<(), QueryError> {
        match dimension {
            Dimension::Tag(key) if !self.dimensions.contains(dimension) => {
                Err(QueryError::unknown_key(key, &self.dimensions))
            }
            _ => Ok(()),
        }
    }

    /// The snapshot or link that all the sources came in, if there is one.
    pub fn snapshot(&self) -> Option<&SnapshotInfo> {
        let first = self.sources.first()?.snapshot.as_ref()?;
        self.sources.iter().all(|source| source.snapshot.as_ref() == Some(first)).then_some(first)
    }

    /// The first snapshot or link among the sources that holds only a part of its sender's data.
    pub fn first_extract(&self) -> Option<&SnapshotInfo> {
        self.sources.iter().filter_map(|source| source.snapshot.as_ref()).find(|snapshot| !snapshot.extract.is_empty())
    }

    /// The zone that was assumed for timestamps with no offset, if a file that can be read again has any.
    pub fn assumed_zone(&self) -> Option<Zone> {
        self.sources.iter().filter(|source| source.snapshot.is_none()).find_map(|source| source.zone)
    }

    /// Whether the attempts are planned ones, which never ran.
    pub fn is_plan(&self) -> bool {
        self.has(Format::Plan) || self.snapshot().is_some_and(|snapshot| snapshot.is_plan)
    }

    pub fn has(&self, format: Format) -> bool {
        self.sources.iter().any(|source| source.format == format)
    }

    /// Whether there is a list of tasks with needs, or one of machines.
    pub fn has_pool(&self) -> bool {
        self.pool != (0, 0)
    }

    /// The number of damaged records and of warnings, over all sources.
    pub fn damaged(&self) -> u64 {
        let in_source = |source: &SourceInfo| source.problems.damaged() + source.warnings.len() as u64;
        self.problems.damaged() + self.sources.iter().map(in_source).sum::<u64>()
    }
}

/// The measures are left out, since their values are too many to choose among.
fn dimensions(runs: &Runs) -> Vec<Dimension> {
    let has = |dimension: &Dimension| match dimension {
        Dimension::Label(label) => !runs.attributes.labels(*label).is_empty(),
        Dimension::Size => runs.attributes.has(Measure::Cores),
        Dimension::Node => runs.all_attempts().iter().any(|attempt| attempt.resources != Name::EMPTY),
        Dimension::Suite => runs.tasks().iter().any(|task| !runs.suite(task).is_empty()),
        Dimension::Task | Dimension::Outcome | Dimension::Length | Dimension::Period(_) => true,
        Dimension::Measure(_) | Dimension::Tag(_) => false,
    };
    let texts = HashSet::from_iter(runs.attributes.labels(Label::Tags));
    let tag_keys = set_of(texts.into_iter().flat_map(|&text| tags::split(runs.names.get(text))).map(|(key, _)| key));
    Dimension::built_in().filter(has).chain(tag_keys.into_iter().map(|key| Dimension::Tag(key.to_owned()))).collect()
}

/// A table of jobs with their cores counts too, unless they are a workflow's processes.
fn is_cluster(runs: &Runs) -> bool {
    let are_jobs = runs.attributes.has(Measure::Cores) && runs.attributes.labels(Label::Process).is_empty();
    let is_job = |origin: Origin| origin.has_batch_jobs() || (are_jobs && origin == Origin::PlainTable);
    let jobs = || runs.all_attempts().iter().filter(|attempt| is_job(attempt.origin)).count();
    !runs.is_cyclic() && 2 * jobs() > runs.all_attempts().len()
}

fn kinds_of_work(runs: &Runs, is_cluster: bool) -> Vec<WorkKind> {
    let is_cyclic = runs.is_cyclic();
    let mut kinds = Vec::new();
    for task in runs.tasks() {
        let Some(attempt) = runs.runs_of(task).first().and_then(|run| runs.attempts(run).first()) else { continue };
        let kind = match attempt.origin {
            Origin::Dispatch => WorkKind::Terminal,
            Origin::Pilot => WorkKind::Pilots,
            // A few nightly jobs do not make a cluster's month a workflow.
            origin if origin.has_cycles() || (is_cyclic && task.is_cyclic()) => WorkKind::Workflow,
            origin if origin.has_batch_jobs() || is_cluster => WorkKind::Cluster,
            _ if is_cyclic => WorkKind::Workflow,
            _ => WorkKind::Batch,
        };
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds
}
