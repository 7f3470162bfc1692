//! All that is known of one run.

use serde::{Deserialize, Serialize};

use super::causes::{Tracer, Why};
use super::judge::{self, Absence, Judge, Trend, TrendKind, Verdict};
use super::keys::{RunKey, TaskKey};
use super::now::Ahead;
use crate::model::attribute::{Label, Measure};
use crate::model::{
    Attempt, Cycle, EventKind, Expected, Mark, Run, Runs, Span, State, Time, Usual, Window, hostlist, tags,
};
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub task: TaskKey,
    pub server: String,
    /// The run's user or process. It is empty if there is none.
    pub group: String,
    pub cycle: Cycle,
    /// Whether the cycle was worked out from the task's starts.
    pub is_cycle_inferred: bool,
    /// Only ecFlow's runs have a situation that is worth showing.
    pub situation: Option<State>,
    pub attempts: Vec<AttemptDetail>,
    /// Set if there is no such run.
    pub absence: Option<Absence>,
    pub remarks: Vec<Remark>,
    pub why: Option<Why>,
    /// The time that the run, its usual slot and its forecast take up.
    pub extent: Option<Window>,
    /// What is expected of an unfinished run, and the moment that this is seen from.
    pub expected: Option<(Expected, Time)>,
}

/// How a run compares with its task's other runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    /// The delay is below zero if it started earlier than usual.
    Start {
        delay: Span,
        verdict: Verdict,
    },
    RunTime {
        own: Span,
        median: Span,
        verdict: Verdict,
        level: Level,
    },
}

/// Whether a lasting change of its task's run time holds on a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Level {
    Unchanged,
    /// An extract leaves out the runs that would tell.
    Unknown,
    Shifted {
        since: Cycle,
        before: Span,
        after: Span,
    },
    Drifted {
        since: Cycle,
        before: Span,
        after: Span,
    },
}

impl Level {
    fn of(judge: Judge, task: usize, run: &Run) -> Level {
        match judge.trend_on(task, run.cycle) {
            Some(&Trend { kind, first: since, before, after, .. }) => match kind {
                TrendKind::Shift => Level::Shifted { since, before, after },
                TrendKind::Drift => Level::Drifted { since, before, after },
            },
            None if judge.knows_trends(task) => Level::Unchanged,
            None => Level::Unknown,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttemptDetail {
    pub number: usize,
    pub attempt: Attempt,
    /// The scheduler's id for the job. It is empty if there is none.
    pub job: String,
    pub nodes: Nodes,
    /// The part of its wait in which it was eligible. It is `None` unless the log tells that from the time held.
    pub queued: Option<Span>,
    /// The labels that it has, in the order of their declarations, but for the tags.
    pub labels: Vec<(Label, String)>,
    /// The key and the value of each tag.
    pub tags: Vec<(String, String)>,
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
    pub(crate) fn of(tracer: &Tracer, ahead: &Ahead, query: &DetailQuery) -> Option<Detail> {
        let runs = tracer.runs;
        let task = query.task.find(runs)?;
        let run = query.run.as_ref().map_or(runs.runs_of(task).last(), |key| key.find(runs, task));
        let cycle = run.map(|run| run.cycle).or(query.run.as_ref().map(|key| key.cycle))?;
        let task_index = runs.index_of(task);
        let judge = tracer.judge;
        let usual_slot = judge.usual_slot(task_index, cycle);
        let group = run.map_or(task.group, |run| run.group.or(task.group));
        let state = run.map(|run| runs.situation(run).state).unwrap_or_default();
        let windows = run.into_iter().flat_map(|run| runs.drawn(run)).map(|(_, window)| window);
        let expected = ahead.of_task(task_index).find(|&(own, _)| own == cycle).map(|(_, expected)| expected);
        let range = expected.map(|expected| Window::new(expected.start, expected.latest_end));
        Some(Detail {
            task: TaskKey::of(runs, task),
            server: runs.server(task).to_owned(),
            group: runs.names.get(group).to_owned(),
            cycle,
            is_cycle_inferred: task.rhythm.is_some_and(|rhythm| rhythm.is_inferred),
            situation: runs.is_from_ecflow(task).then_some(state),
            attempts: run.map(|run| latest_attempts(runs, run)).unwrap_or_default(),
            absence: run.is_none().then(|| judge.absence(task_index, cycle)),
            remarks: run.map(|run| remarks(judge, task_index, run)).unwrap_or_default(),
            why: Why::of(tracer, task_index, cycle),
            extent: windows.chain(usual_slot).chain(range).reduce(Window::union),
            expected: expected.map(|expected| (expected, ahead.now)),
        })
    }
}

fn remarks(judge: Judge, task: usize, run: &Run) -> Vec<Remark> {
    let runs = judge.runs;
    let expected = judge.expected(task, run).filter(Usual::is_settled);
    let start = expected.zip(runs.first_start(run)).map(|(expected, started)| {
        let verdict = judge.start(task, run);
        let delay = verdict.by().unwrap_or(judge.rhythm(task).offset(run.cycle, started) - expected.start);
        Remark::Start { delay, verdict }
    });
    let run_time = judge::run_time(runs, run).and_then(|own| {
        let verdict = judge.run_time(task, run);
        // A job with no cycle has no usual times, but it can still stand out among the jobs of its name.
        let median = verdict.by().map(|by| own - by).or(expected.map(|expected| expected.median))?;
        Some(Remark::RunTime { own, median, verdict, level: Level::of(judge, task, run) })
    });
    start.into_iter().chain(run_time).collect()
}

fn latest_attempts(runs: &Runs, run: &Run) -> Vec<AttemptDetail> {
    let count = runs.attempts(run).len();
    (count.saturating_sub(MAX_ATTEMPTS)..count).map(|index| AttemptDetail::of(runs, run, index)).collect()
}

impl AttemptDetail {
    /// It is empty if the attempt has none.
    pub fn label(&self, label: Label) -> &str {
        self.labels.iter().find(|(own, _)| *own == label).map_or("", |(_, text)| text)
    }

    pub fn measure(&self, measure: Measure) -> Option<f64> {
        self.measures.iter().find(|(own, _)| *own == measure).map(|&(_, value)| value)
    }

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
            queued: runs.measure(&attempt, Measure::Held).and(runs.queued(&attempt)),
            labels: labels.filter(|(label, text)| *label != Label::Tags && !text.is_empty()).collect(),
            tags: tags::split(runs.label(&attempt, Label::Tags))
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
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
