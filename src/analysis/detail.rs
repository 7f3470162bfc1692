//! One run, in full.

use serde::{Deserialize, Serialize};

use super::causes::{Tracer, Why};
use super::keys::{RunKey, TaskKey};

use crate::model::attribute::Measure;
use crate::model::{Attempt, Day, EventKind, Outcome, Run, Runs, Span, State, Time, Window, Zone, hostlist};
use crate::support::text::excerpt;
use crate::words;

const MAX_ATTEMPTS: usize = 50;
const MAX_MARKS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DetailQuery {
    pub task: TaskKey,
    /// `None` is the task's latest run.
    pub run: Option<RunKey>,
    pub zone: Zone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub task: TaskKey,
    pub server: String,
    pub group: String,
    pub cycle: Day,
    /// Only ecFlow's runs have one worth showing.
    pub situation: Option<State>,
    /// The last of them, if there are very many.
    pub attempts: Vec<AttemptDetail>,
    /// Why there are none.
    pub absence: Option<String>,
    /// How it compares with the task's other runs, in sentences.
    pub remarks: Vec<String>,
    pub why: Option<Why>,
    /// The run and its usual slot.
    pub extent: Option<Window>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttemptDetail {
    pub number: usize,
    pub attempt: Attempt,
    /// What else is known of it, by name: the job, the reason.
    pub facts: Vec<(String, String)>,
    /// The last of its events, meters and labels.
    pub marks: Vec<(Time, String)>,
    pub earlier_marks: usize,
}

impl Detail {
    pub(crate) fn of(tracer: &Tracer, query: &DetailQuery) -> Option<Detail> {
        let runs = tracer.runs;
        let task = query.task.find(runs)?;
        let (cycle, run) = match &query.run {
            Some(key) => (key.cycle, key.find(runs, task)),
            None => runs.runs_of(task).last().map(|run| (run.cycle, Some(run)))?,
        };
        let usual = tracer.usual[runs.index_of(task)];
        let slot = usual.and_then(|usual| usual.slot(cycle, query.zone));
        let attempts = run.map_or(&[][..], |run| runs.attempts(run));
        let shown = attempts.len().saturating_sub(MAX_ATTEMPTS)..attempts.len();
        Some(Detail {
            task: TaskKey::of(runs, task),
            server: runs.server(task).to_owned(),
            group: runs.names.get(run.map_or(task.group, |run| run.group.or(task.group))).to_owned(),
            cycle,
            situation: runs.is_from_ecflow(task).then(|| run.map(|run| runs.situation(run).state).unwrap_or_default()),
            attempts: shown.filter_map(|index| Some(attempt_detail(runs, run?, index))).collect(),
            absence: run.is_none().then(|| match task.left_out.has(cycle) {
                true => "This extract leaves out its run on this cycle.".to_owned(),
                false => "It did not run on this cycle.".to_owned(),
            }),
            remarks: slot.zip(usual).map(|(slot, usual)| remarks(attempts, slot, usual.median)).unwrap_or_default(),
            why: tracer.why(runs.index_of(task), cycle),
            extent: run
                .into_iter()
                .flat_map(|run| runs.drawn(run))
                .map(|(_, drawn)| drawn)
                .chain(slot)
                .reduce(Window::union),
        })
    }
}

fn attempt_detail(runs: &Runs, run: &Run, index: usize) -> AttemptDetail {
    let (number, attempt) = (runs.number_of(run, index), runs.attempts(run)[index]);
    let marks: Vec<_> = runs.marks(run).iter().filter(|mark| mark.attempt as usize == index).collect();
    let earlier_marks = marks.len().saturating_sub(MAX_MARKS);
    let marks = marks[earlier_marks..].iter().map(|mark| {
        let kind = match mark.kind {
            EventKind::Meter => "meter",
            EventKind::Label => "label",
            _ => "event",
        };
        (mark.time, format!("{kind} {}", runs.names.get(mark.text)))
    });
    let nodes = runs.names.get(attempt.resources);
    let nodes = match hostlist::count(nodes) {
        Some(count @ 3..) => format!("{} in all: {}", words::count(count), excerpt(nodes.as_bytes(), 400)),
        _ => hostlist::names(nodes).join(", "),
    };
    let facts = [
        ("Job", attempt.job.text(&runs.names)),
        ("Ran on", nodes.into()),
        ("Cores", runs.measure(&attempt, Measure::Cores).map(words::amount).unwrap_or_default().into()),
        ("Reason", runs.names.get(attempt.reason).into()),
    ];
    let facts = facts
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| (name.to_owned(), value.into_owned()));
    AttemptDetail { number, attempt, facts: facts.collect(), marks: marks.collect(), earlier_marks }
}

fn remarks(attempts: &[Attempt], slot: Window, median: Span) -> Vec<String> {
    let started = attempts.iter().find_map(|attempt| attempt.started);
    let done = attempts.last().filter(|last| matches!(last.outcome, Outcome::Complete | Outcome::ForcedComplete));
    let ran = done.and_then(Attempt::completed_in);
    [
        started.map(|started| words::against_usual("Started", started - slot.from)),
        ran.map(|ran| format!("Ran {}, against a median of {}.", words::span(ran), words::span(median))),
    ]
    .into_iter()
    .flatten()
    .collect()
}
