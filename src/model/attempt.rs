//! One try at running a task.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{AttributeRow, JobId, Name, Origin, Span, Time};

/// How an attempt ended.
///
/// Outcomes are ordered by how much they need a look. A pixel that stands for many attempts shows the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    /// It ended well.
    Complete,
    /// It was still waiting to start when the log ended.
    Submitted,
    /// It was still running when the log ended.
    Running,
    /// The log does not say how it ended.
    #[default]
    Unknown,
    /// An operator declared it complete.
    ForcedComplete,
    /// It was cancelled.
    Killed,
    /// It ended badly, or could not start.
    Failed,
}

impl Outcome {
    /// In the order of menus and legends.
    pub const ALL: [Outcome; 7] = [
        Outcome::Complete,
        Outcome::Failed,
        Outcome::Killed,
        Outcome::ForcedComplete,
        Outcome::Running,
        Outcome::Submitted,
        Outcome::Unknown,
    ];

    /// Its name in output and links.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Complete => "complete",
            Outcome::Failed => "failed",
            Outcome::Killed => "killed",
            Outcome::ForcedComplete => "forced-complete",
            Outcome::Running => "running",
            Outcome::Submitted => "submitted",
            Outcome::Unknown => "unknown",
        }
    }

    /// Whether it failed or was killed.
    pub fn is_bad(self) -> bool {
        self >= Outcome::Killed
    }

    /// Whether it completed, or was declared complete.
    pub(crate) fn is_done(self) -> bool {
        matches!(self, Outcome::Complete | Outcome::ForcedComplete)
    }

    /// Whether the log ended before the attempt did.
    pub fn is_open(self) -> bool {
        matches!(self, Outcome::Running | Outcome::Submitted)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Outcome {
    type Err = String;

    fn from_str(text: &str) -> Result<Outcome, String> {
        let found = Outcome::ALL.into_iter().find(|outcome| outcome.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| format!("expected one of {}", Outcome::ALL.map(Outcome::name).join(", ")))
    }
}

/// A limit at which a scheduler ends a job.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    Memory,
}

impl Limit {
    pub const ALL: [Limit; 2] = [Limit::Time, Limit::Memory];

    /// The state of a job that was ended at it. Every reader uses Slurm's word.
    pub fn state(self) -> &'static str {
        match self {
            Limit::Time => "TIMEOUT",
            Limit::Memory => "OUT_OF_MEMORY",
        }
    }
}

/// One try at running a task. A time that the log does not give is `None`, and is never guessed. At least one is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub submitted: Option<Time>,
    pub started: Option<Time>,
    pub ended: Option<Time>,
    pub outcome: Outcome,
    /// Which try the file says that this is, or 0 if it does not say.
    pub(crate) number: u16,
    pub(crate) origin: Origin,
    pub(crate) job: JobId,
    /// Why it ended as it did. This is free text that is only ever shown, and it can hold secrets.
    pub(crate) reason: Name,
    /// Where it ran, as a [`hostlist`](super::hostlist).
    pub(crate) resources: Name,
    /// Where its labels and measures are.
    pub(crate) attributes: AttributeRow,
    /// The seconds between start and end that the scheduler does not count as run time.
    pub(crate) paused: i32,
}

impl Attempt {
    /// Its submit, start and end.
    pub(crate) fn milestones(&self) -> [Option<Time>; 3] {
        [self.submitted, self.started, self.ended]
    }

    /// Those of its milestones that are known.
    pub(crate) fn times(&self) -> impl Iterator<Item = Time> + use<> {
        self.milestones().into_iter().flatten()
    }

    /// The same attempt among another source's names, and with so many rows of attributes before its own.
    pub(crate) fn moved(self, rename: &impl Fn(Name) -> Name, rows_before: u32) -> Attempt {
        Attempt {
            job: self.job.renamed(rename),
            reason: rename(self.reason),
            resources: rename(self.resources),
            attributes: self.attributes.after(rows_before),
            ..self
        }
    }

    pub fn first_time(&self) -> Time {
        // `None` is less than any time, so a plain `min` would lose the known one.
        let earlier = |a: Option<Time>, b: Option<Time>| a.min(b).or(a).or(b);
        earlier(earlier(self.submitted, self.started), self.ended).unwrap_or(Time::ZERO)
    }

    pub fn last_time(&self) -> Time {
        self.submitted.max(self.started).max(self.ended).unwrap_or(Time::ZERO)
    }

    /// The time from submission to start or, if it was killed before it could start, to that end.
    pub fn wait(&self) -> Option<Span> {
        let killed_at = self.ended.filter(|_| self.outcome == Outcome::Killed);
        Some((self.started.or(killed_at)? - self.submitted?).max(Span::ZERO))
    }

    pub fn run_time(&self) -> Option<Span> {
        Some(self.ended? - self.started? - Span::seconds(self.paused.into())).filter(|&span| span >= Span::ZERO)
    }

    /// The share of the time from its start to its end that is run time. A suspended job gives its cores to others.
    pub(crate) fn share_not_paused(&self) -> f64 {
        let run_time = self.run_time().filter(|_| self.paused > 0).map(Span::secs_f64);
        run_time.map_or(1.0, |run_time| run_time / (run_time + f64::from(self.paused)))
    }

    /// The run time in a part of the time from its start to its end. No export says when a job was suspended, so
    /// each part has its share of the pauses.
    pub(crate) fn without_pauses(&self, part: Span) -> Span {
        if self.paused > 0 { Span::from_secs_f64(part.secs_f64() * self.share_not_paused()) } else { part }
    }

    /// The run time, if the attempt completed. Only those count towards a task's statistics.
    pub fn completed_in(&self) -> Option<Span> {
        self.run_time().filter(|_| self.outcome == Outcome::Complete)
    }
}
