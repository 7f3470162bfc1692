//! A run's delay, split along its critical path into parts that add up.

use serde::{Deserialize, Serialize};

use super::{Release, Tracer, run_on, submitted};
use crate::analysis::keys::TaskKey;
use crate::model::{Day, Outcome, Run, Span, Time, Window};
use crate::support::sorting::Sorting;
use crate::words;

const MAX_PARTS: usize = 6;
const MAX_STEPS: usize = 1_000;

/// One run on a critical path. Each delay is against the usual, and includes those before it.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub task: usize,
    /// From its first submit to where the next took over.
    pub window: Window,
    pub release: Option<Release>,
    pub at_submit: Span,
    /// At the submit of the attempt that counts.
    at_retry: Span,
    at_start: Span,
    pub at_handover: Span,
    has_ended: bool,
}

impl Step {
    /// What it lost before the attempt that counts, in the queue, and while it ran.
    pub fn own(&self) -> [Span; 3] {
        [self.at_retry - self.at_submit, self.at_start - self.at_retry, self.at_handover - self.at_start]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Why {
    pub sentence: String,
    pub delay: Span,
    /// The largest first. They add up to the delay.
    pub parts: Vec<Part>,
    /// From the root to the run itself.
    pub path: Vec<TaskKey>,
    pub is_inferred: bool,
    /// Whether a suite's definition could take the place of what is inferred.
    is_in_suite: bool,
}

impl Why {
    /// What follows "It waited for fetch".
    pub fn about_path(&self) -> String {
        let at_least = if self.path.len() == MAX_STEPS { "at least " } else { "" };
        let source = match (self.is_inferred, self.is_in_suite) {
            (false, _) => "from the suite’s triggers",
            (true, true) => "inferred from the times. Add suite.def to use its triggers",
            (true, false) => "inferred from the times",
        };
        format!("on a critical path of {at_least}{}, {source}.", words::counted(self.path.len(), "task"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// `None` for the sum of the small ones.
    pub task: Option<TaskKey>,
    pub what: String,
    pub span: Span,
}

impl Tracer<'_> {
    /// From the run back to its root.
    pub fn path(&self, task: usize, cycle: Day) -> impl Iterator<Item = Step> {
        let first = run_on(self.runs, task, cycle).and_then(|run| self.step(task, run, None));
        let before = move |later: &Step| {
            let release = later.release?;
            let mut step = self.step(
                release.task,
                run_on(self.runs, release.task, cycle)?,
                release.on_progress.then_some(release.time),
            )?;
            // An event has no usual time, so all that came late of it is put down to the run that sent it.
            if release.on_progress {
                step.at_handover = later.at_submit;
            }
            Some(step)
        };
        std::iter::successors(first, before).take(MAX_STEPS)
    }

    fn step(&self, task: usize, run: &Run, until: Option<Time>) -> Option<Step> {
        let (usual, attempts, first) =
            (self.usual[task].filter(|usual| usual.is_settled())?, self.runs.attempts(run), submitted(self.runs, run));
        let at_that_time = until.and_then(|until| attempts.iter().rfind(|attempt| attempt.first_time() <= until));
        let counts = at_that_time.or(self.runs.first_completion(run)).or(attempts.last())?;
        let delay = |time: Time, usual: Span| self.zone.clock(run.cycle, time) - usual;
        let ended = counts.ended.filter(|_| matches!(counts.outcome, Outcome::Complete | Outcome::ForcedComplete));
        let (at_submit, at_retry) = (delay(first, usual.submit), delay(counts.first_time(), usual.submit));
        let at_start = counts.started.map_or(at_retry, |start| delay(start, usual.start));
        let at_handover = ended.map_or(at_start, |end| delay(end, usual.end));
        let window = Window::new(first, until.unwrap_or(counts.last_time()));
        Some(Step {
            task,
            window,
            release: self.release(task, run),
            at_submit,
            at_retry,
            at_start,
            at_handover,
            has_ended: ended.is_some(),
        })
    }

    pub fn why(&self, task: usize, cycle: Day) -> Option<Why> {
        let steps = Vec::from_iter(self.path(task, cycle));
        let (own, key) = (steps.first()?, |task: usize| TaskKey::of(self.runs, &self.runs.tasks()[task]));
        let mut parts = Vec::new();
        for (nth, step) in steps.iter().enumerate() {
            let (before, [failed, queued, ran]) = (steps.get(nth + 1), step.own());
            let submit = if before.is_some() {
                ["was released late", "was released early"]
            } else {
                ["was submitted late", "was submitted early"]
            };
            let each = [
                (step.at_submit - before.map_or(Span::ZERO, |before| before.at_handover), submit),
                (failed, ["lost time to failed attempts"; 2]),
                (queued, ["queued longer", "queued less"]),
                (ran, ["ran longer", "ran shorter"]),
            ];
            let notable = each.into_iter().filter(|(span, _)| span.abs() >= Span::MINUTE);
            parts.extend(notable.map(|(span, what)| Part {
                task: Some(key(step.task)),
                what: what[usize::from(span < Span::ZERO)].to_owned(),
                span,
            }));
        }
        parts.order_by_key(|part| std::cmp::Reverse(part.span.abs()));
        parts.truncate(MAX_PARTS);
        let delay = own.at_handover;
        let rest = delay - parts.iter().map(|part| part.span).sum();
        parts.extend((rest != Span::ZERO && !parts.is_empty()).then(|| Part {
            task: None,
            what: "All else".to_owned(),
            span: rest,
        }));
        Some(Why {
            sentence: words::against_usual(if own.has_ended { "Ended" } else { "Its last attempt began" }, delay),
            delay,
            parts,
            path: steps.iter().rev().map(|step| key(step.task)).collect(),
            is_inferred: steps.iter().any(|step| step.release.is_some_and(|release| release.is_inferred)),
            is_in_suite: !self.runs.suite(&self.runs.tasks()[task]).is_empty(),
        })
    }
}
