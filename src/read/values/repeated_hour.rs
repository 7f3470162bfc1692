//! In the hour that autumn repeats, a timestamp with no offset can mean two instants. The times around it say which.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::model::{Span, Time, Zone};

/// The instants that a timestamp can mean. They are the same, except in the repeated hour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instants {
    pub earlier: Time,
    pub later: Time,
}

impl Instants {
    pub fn exactly(time: Time) -> Instants {
        Instants { earlier: time, later: time }
    }

    /// When the zone's clocks show `wall`. `None` if that is outside the range of [`Time`].
    pub fn of_wall(wall: NaiveDateTime, zone: Zone) -> Option<Instants> {
        zone.instants(wall).map(|[earlier, later]| Instants { earlier, later })
    }

    pub fn is_ambiguous(self) -> bool {
        self.earlier != self.later
    }
}

/// One value for each of an attempt's submit, start and end.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Milestones<T> {
    pub submit: T,
    pub start: T,
    pub end: T,
}

impl Milestones<Option<Instants>> {
    /// Picks the instants that come closest to the stated run time, if there is one, and then those that are in order.
    pub fn best_fit(&self, run_time: Option<Span>) -> Milestones<Option<Time>> {
        /// Each of the three has two candidates.
        const COMBINATIONS: u8 = 8;
        let is_ambiguous = |instants: Option<Instants>| instants.is_some_and(Instants::is_ambiguous);
        if !(is_ambiguous(self.submit) || is_ambiguous(self.start) || is_ambiguous(self.end)) {
            return self.combination(0);
        }
        let misfit = |times: &Milestones<Option<Time>>| {
            let between =
                |from: Option<Time>, to: Option<Time>| from.zip(to).map_or(Span::ZERO, |(from, to)| to - from);
            let wait = between(times.submit, times.start);
            let run = between(times.start, times.end);
            (run_time.map(|stated| (run - stated).abs()), run < Span::ZERO, wait < Span::ZERO, run.abs() + wait.abs())
        };
        (0..COMBINATIONS).map(|bits| self.combination(bits)).min_by_key(misfit).unwrap_or_default()
    }

    /// Each of the three lowest bits picks the later instant of one milestone.
    #[inline]
    fn combination(&self, bits: u8) -> Milestones<Option<Time>> {
        let pick = |instants: Option<Instants>, bit: u8| {
            instants.map(|instants| if bits & bit == 0 { instants.earlier } else { instants.later })
        };
        Milestones { submit: pick(self.submit, 0b001), start: pick(self.start, 0b010), end: pick(self.end, 0b100) }
    }
}

/// Follows the timestamps of a file that is in order of time, forwards or backwards.
///
/// The direction that it is made with is a first guess, which the file corrects.
pub struct Sequence {
    last: Option<Time>,
    is_newest_first: bool,
}

impl Sequence {
    /// Lines from several writers can be out of order by this much.
    const DISORDER: Span = Span::MINUTE;

    pub fn oldest_first() -> Sequence {
        Sequence { last: None, is_newest_first: false }
    }

    pub fn newest_first() -> Sequence {
        Sequence { last: None, is_newest_first: true }
    }

    /// The instant that keeps the file in order.
    pub fn next(&mut self, Instants { earlier, later }: Instants) -> Time {
        let time = match self.last {
            Some(last) if earlier == later => {
                if (earlier - last).abs() > Self::DISORDER {
                    self.is_newest_first = earlier < last;
                }
                earlier
            }
            Some(last) if self.is_newest_first && later > last + Self::DISORDER => earlier,
            Some(last) if !self.is_newest_first && earlier < last - Self::DISORDER => later,
            _ if self.is_newest_first => later,
            _ => earlier,
        };
        self.last = Some(time);
        time
    }
}
