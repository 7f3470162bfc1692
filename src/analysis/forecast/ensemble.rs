//! One moment, as each play of the cycle has it.

use super::{Assumption, Expected};
use crate::model::{Span, Time};

/// With this many, a further play falls between the second earliest and the second latest nine times in ten.
pub const MEMBERS: usize = 39;
/// With fewer past cycles than this, even the earliest and the latest of them span less than nine in ten.
const CYCLES_FOR_FULL_RANGE: f64 = 19.0;

#[derive(Clone, Copy)]
pub struct Ensemble {
    pub times: [Time; MEMBERS],
    /// How many different cycles the members were taken from, for the task on its way that has the fewest.
    pub cycles: usize,
}

impl Ensemble {
    pub fn known(time: Time) -> Ensemble {
        Ensemble { times: [time; MEMBERS], cycles: MEMBERS }
    }

    /// `time_of` gets the number of each member.
    pub fn new(cycles: usize, time_of: &dyn Fn(usize) -> Time) -> Ensemble {
        Ensemble { times: std::array::from_fn(time_of), cycles }
    }

    pub fn later(&self, other: &Ensemble) -> Ensemble {
        Ensemble::new(self.cycles.min(other.cycles), &|member| self.times[member].max(other.times[member]))
    }

    pub fn earlier(&self, other: &Ensemble) -> Ensemble {
        Ensemble::new(self.cycles.min(other.cycles), &|member| self.times[member].min(other.times[member]))
    }

    pub fn median(&self) -> Time {
        *self.times.clone().select_nth_unstable(MEMBERS / 2).1
    }

    /// Takes these for a task's ends. The range does not begin before `not_before`.
    pub fn expected(&self, start: Time, not_before: Time, assumes: Option<Assumption>) -> Expected {
        let mut ends = self.times;
        ends.sort_unstable();
        let median = ends[MEMBERS / 2];
        let widening = (CYCLES_FOR_FULL_RANGE / self.cycles as f64).sqrt().max(1.0);
        let widened = |end: Time| (median + (end - median).scaled(widening)).max(not_before).ceil_to_second();
        Expected {
            start: start.min(widened(median)),
            end: widened(median),
            earliest_end: widened(ends[1]),
            latest_end: widened(ends[MEMBERS - 2]),
            assumes,
        }
    }
}

/// What has outlasted all of its history is taken to overrun by as much again, but by no more than its usual length or this.
const MAX_FURTHER_OVERRUN: Span = Span::seconds(30 * 60);
/// The latest members overrun by this many times that.
const MAX_OVERRUN_FACTOR: f64 = 4.0;
/// It has no factor in common with [`MEMBERS`], so it deals the ranks out among the members without a pattern.
const RANK_STRIDE: usize = 16;

/// The whole length of something that has gone on for `so_far`, for each member. They are spread over the longer of
/// its past lengths, of which there is at least one, and a little beyond the longest.
pub fn lengths_beyond(past: impl Iterator<Item = Span>, so_far: Span) -> [Span; MEMBERS] {
    let mut lengths = Vec::from_iter(past);
    lengths.sort_unstable();
    let median = lengths[lengths.len() / 2];
    let first_possible = so_far.max(lengths[0] - (median - lengths[0]).scaled(1.0 / lengths.len() as f64));
    lengths.retain(|&length| length > first_possible);
    lengths.insert(0, first_possible);
    let longest = lengths[lengths.len() - 1];
    let overrun = (longest - median).min(median.max(MAX_FURTHER_OVERRUN));
    // The next length is as likely to fall into any one of the gaps between the past ones as beyond them all.
    std::array::from_fn(|member| {
        let rank = ((member * RANK_STRIDE % MEMBERS + 1) * lengths.len()) as f64 / (MEMBERS + 1) as f64;
        let (below, share) = (rank as usize, rank.fract());
        match lengths.get(below + 1) {
            Some(&above) => lengths[below] + (above - lengths[below]).scaled(share),
            None => longest + overrun.scaled((share / (1.0 - share)).min(MAX_OVERRUN_FACTOR)),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn median_beyond(minutes: &[i64], so_far: i64) -> Span {
        let mut lengths = lengths_beyond(minutes.iter().map(|&n| Span::seconds(60 * n)), Span::seconds(60 * so_far));
        lengths.sort_unstable();
        assert!(lengths[0] >= Span::seconds(60 * so_far));
        lengths[MEMBERS / 2]
    }

    #[test]
    fn what_is_past_its_median_gets_the_median_of_its_longer_lengths() {
        let past = [10, 11, 12, 13, 20, 30, 50];
        assert_eq!(median_beyond(&past, 0), Span::seconds(13 * 60));
        assert_eq!(median_beyond(&past, 15), Span::seconds(30 * 60));
    }

    #[test]
    fn what_has_outlasted_its_history_overruns_by_as_much_again_up_to_a_limit() {
        assert_eq!(median_beyond(&[9, 10, 11], 15), Span::seconds(20 * 60));
        assert_eq!(median_beyond(&[9, 10, 11], 600), Span::seconds(630 * 60));
    }
}
