//! What stands out among the columns of a history.

use super::{Column, History};
use crate::analysis::stats::Sample;
use crate::model::{Cycle, Span};

/// Fewer runs than this show no rhythm.
const MIN_RUNS_FOR_RHYTHM: usize = 5;

/// A way in which a task's day can stand out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Incident {
    Late,
    Slow,
    Retried,
    EndedBadly,
    DidNotRun,
}

impl Incident {
    const ALL: [Incident; 5] =
        [Incident::Late, Incident::Slow, Incident::Retried, Incident::EndedBadly, Incident::DidNotRun];

    /// Returns `None` if it did not happen in this column, and else how late or slow the run was. The other kinds of
    /// incident have a size of zero.
    fn size_in(self, column: &Column) -> Option<Span> {
        match self {
            Incident::Late => column.late_by,
            Incident::Slow => column.attempts.iter().filter_map(|shown| shown.slow_by).max(),
            Incident::Retried => (column.attempt_count > 1).then_some(Span::ZERO),
            Incident::EndedBadly => column.ended_badly().then_some(Span::ZERO),
            Incident::DidNotRun => (column.attempt_count == 0).then_some(Span::ZERO),
        }
    }
}

/// The days on which one kind of incident happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IncidentDays {
    pub incident: Incident,
    pub days: usize,
    /// The day on which the task was latest or slowest. Among equals, it is the last.
    pub worst_day: Cycle,
    /// How late or slow the task was on that day. It is zero for the other kinds of incident.
    pub worst_by: Span,
}

impl Column {
    fn ended_badly(&self) -> bool {
        self.attempts.last().is_some_and(|last| last.attempt.outcome.is_bad())
    }

    fn ended_slow(&self) -> bool {
        self.attempts.last().is_some_and(|last| last.slow_by.is_some())
    }
}

impl History {
    /// Each kind of incident that a daily task had.
    pub fn incidents(&self) -> Vec<IncidentDays> {
        let days_with = |incident: Incident| {
            let found = self.columns.iter().filter_map(|column| Some((incident.size_in(column)?, column.run.cycle)));
            let (worst_by, worst_day) = found.clone().max()?;
            Some(IncidentDays { incident, days: found.count(), worst_day, worst_by })
        };
        Incident::ALL.into_iter().filter_map(days_with).collect()
    }

    /// In how many columns the last attempt failed or was killed.
    pub fn bad_runs(&self) -> usize {
        self.columns.iter().filter(|column| column.ended_badly()).count()
    }

    /// In how many columns the last attempt was slow.
    pub fn slow_runs(&self) -> usize {
        self.columns.iter().filter(|column| column.ended_slow()).count()
    }

    /// Whether the runs come about a day apart. If such a task does not count as daily, it probably starts around
    /// midnight, so that some dates have two runs and others none.
    pub fn seems_nightly(&self) -> bool {
        if self.columns.len() < MIN_RUNS_FOR_RHYTHM {
            return false;
        }
        let gaps = self.columns.windows(2).filter_map(|pair| Some(pair[1].extent()?.from - pair[0].extent()?.from));
        // The lower quartile is not moved by the long gaps of nights without a run.
        Sample::new(gaps).is_some_and(|gaps| (gaps.quantile(0.25) - Span::DAY).abs() < Span::HOUR)
    }
}
