//! All that is known of one run.

use serde::{Deserialize, Serialize};

use super::causes::{Tracer, Why};
use super::keys::{RunKey, TaskKey};
use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Day, EventKind, Mark, Run, Runs, Span, State, Time, Window, Zone, hostlist};
use crate::support::text::excerpt;

/// Only this many of a run's latest attempts are listed.
const MAX_ATTEMPTS: usize = 50;
/// Only this many of an attempt's latest events, meters and labels are listed.
const MAX_MARKS: usize = 100;
/// More nodes than this are counted, and not named one by one.
const MAX_NAMED_NODES: u64 = 2;
/// The list of so many nodes is cut after this many characters.
const MAX_HOSTLIST_CHARS: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DetailQuery {
    pub task: TaskKey,
    /// `None` stands for the task's latest run.
    pub run: Option<RunKey>,
    pub zone: Zone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub task: TaskKey,
    pub server: String,
    /// The run's user or process. It is empty if there is none.
    pub group: String,
    pub cycle: Day,
    /// Only ecFlow's runs have a situation that is worth showing.
    pub situation: Option<State>,
    pub attempts: Vec<AttemptDetail>,
    /// Set if there is no such run.
    pub absence: Option<Absence>,
    pub remarks: Vec<Remark>,
    pub why: Option<Why>,
    /// The time that the run and its usual slot take up.
    pub extent: Option<Window>,
}

/// Why the data has no run of a task on a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Absence {
    DidNotRun,
    LeftOutOfExtract,
}

/// How a run compares with its task's other runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    /// The delay is below zero if it started earlier than usual.
    Start {
        delay: Span,
    },
    RunTime {
        own: Span,
        median: Span,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttemptDetail {
    pub number: usize,
    pub attempt: Attempt,
    /// The scheduler's id for the job. It is empty if there is none.
    pub job: String,
    pub nodes: Nodes,
    /// The labels that it has, in the order of their declarations.
    pub labels: Vec<(Label, String)>,
    /// The measures that it has, in the order of their declarations.
    pub measures: Vec<(Measure, f64)>,
    /// Why it ended as it did. It is empty if the log does not say.
    pub reason: String,
    pub marks: Vec<MarkDetail>,
    /// How many more marks came before those.
    pub earlier_marks: usize,
}

/// Where an attempt ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Nodes {
    /// The list is empty if the log does not say.
    Named(Vec<String>),
    Many {
        count: u64,
        hostlist: String,
    },
}

/// An event, a meter or a label that an ecFlow job reported as it ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkDetail {
    pub time: Time,
    pub kind: EventKind,
    pub text: String,
}

impl Detail {
    /// It is `None` if there is no such task.
    pub(crate) fn of(tracer: &Tracer, query: &DetailQuery) -> Option<Detail> {
        let runs = tracer.runs;
        let task = query.task.find(runs)?;
        let (cycle, run) = match &query.run {
            Some(key) => (key.cycle, key.find(runs, task)),
            None => runs.runs_of(task).last().map(|run| (run.cycle, Some(run)))?,
        };
        let task_index = runs.index_of(task);
        let usual = tracer.usual[task_index];
        let usual_slot = usual.and_then(|usual| usual.slot(cycle, query.zone));
        let remarks = match (run, usual, usual_slot) {
            (Some(run), Some(usual), Some(slot)) => remarks(runs.attempts(run), slot.from, usual.median),
            _ => Vec::new(),
        };
        let absence = if task.left_out.has(cycle) { Absence::LeftOutOfExtract } else { Absence::DidNotRun };
        let group = run.map_or(task.group, |run| run.group.or(task.group));
        let state = run.map(|run| runs.situation(run).state).unwrap_or_default();
        let windows = run.into_iter().flat_map(|run| runs.drawn(run)).map(|(_, window)| window);
        Some(Detail {
            task: TaskKey::of(runs, task),
            server: runs.server(task).to_owned(),
            group: runs.names.get(group).to_owned(),
            cycle,
            situation: runs.is_from_ecflow(task).then_some(state),
            attempts: run.map(|run| latest_attempts(runs, run)).unwrap_or_default(),
            absence: run.is_none().then_some(absence),
            remarks,
            why: Why::of(tracer, task_index, cycle),
            extent: windows.chain(usual_slot).reduce(Window::union),
        })
    }
}

fn remarks(attempts: &[Attempt], usual_start: Time, median: Span) -> Vec<Remark> {
    let first_start = attempts.iter().find_map(|attempt| attempt.started);
    let start = first_start.map(|started| Remark::Start { delay: started - usual_start });
    let run_time = attempts.last().and_then(Attempt::completed_in).map(|own| Remark::RunTime { own, median });
    start.into_iter().chain(run_time).collect()
}

fn latest_attempts(runs: &Runs, run: &Run) -> Vec<AttemptDetail> {
    let count = runs.attempts(run).len();
    (count.saturating_sub(MAX_ATTEMPTS)..count).map(|index| AttemptDetail::of(runs, run, index)).collect()
}

impl AttemptDetail {
    fn of(runs: &Runs, run: &Run, index: usize) -> AttemptDetail {
        let attempt = runs.attempts(run)[index];
        let labels = Label::ALL.iter().map(|&label| (label, runs.label(&attempt, label).to_owned()));
        let measures = Measure::ALL.iter().filter_map(|&measure| Some((measure, runs.measure(&attempt, measure)?)));
        let marks = Vec::from_iter(runs.marks(run).iter().filter(|mark| mark.attempt as usize == index));
        let earlier_marks = marks.len().saturating_sub(MAX_MARKS);
        AttemptDetail {
            number: runs.number_of(run, index),
            attempt,
            job: attempt.job.text(&runs.names).into_owned(),
            nodes: Nodes::of(runs.names.get(attempt.resources)),
            labels: labels.filter(|(_, text)| !text.is_empty()).collect(),
            measures: measures.collect(),
            reason: runs.names.get(attempt.reason).to_owned(),
            marks: marks[earlier_marks..].iter().map(|mark| MarkDetail::of(runs, mark)).collect(),
            earlier_marks,
        }
    }
}

impl Nodes {
    fn of(list: &str) -> Nodes {
        match hostlist::count(list) {
            Some(count) if count > MAX_NAMED_NODES => {
                Nodes::Many { count, hostlist: excerpt(list.as_bytes(), MAX_HOSTLIST_CHARS) }
            }
            _ => Nodes::Named(hostlist::names(list)),
        }
    }
}

impl MarkDetail {
    fn of(runs: &Runs, mark: &Mark) -> MarkDetail {
        MarkDetail { time: mark.time, kind: mark.kind, text: runs.names.get(mark.text).to_owned() }
    }
}
