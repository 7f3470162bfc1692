//! Guesses each attempt's times from those before it, so that a snapshot need only hold the differences.
//!
//! A run mostly begins as long after its cycle as the run before, and takes as long.

use std::convert::Infallible;

use super::SnapshotError;
use super::columns::{Column, Reader, Writer};
use crate::model::{Cycle, Span, Time};

/// An attempt's submit, start and end.
type Milestones = [Option<Time>; 3];
const START: usize = 1;

/// The writer and the reader each have one, and tell it the same things in the same order.
#[derive(Default)]
pub struct Guesses {
    /// The latest run's cycle, in minutes since 1970.
    cycle: i64,
    /// When the run before began.
    last_run_began: Option<Time>,
    /// The guess for the next attempt's first time.
    next_first_time: Option<Time>,
    /// How long after its other times the latest end came.
    length: Span,
}

impl Guesses {
    pub fn begin_run(&mut self, cycle: Cycle) {
        let step = Span::seconds(60 * (cycle.minute() - self.cycle));
        self.cycle = cycle.minute();
        self.next_first_time = Some(self.last_run_began.unwrap_or(Time::ZERO) + step);
    }

    pub fn end_run(&mut self, began: Time) {
        self.last_run_began = Some(began);
    }

    pub fn write_times(&mut self, writer: &mut Writer, times: Milestones) {
        let Ok(_) = self.visit_times(times.map(|time| time.is_some()), |index, column, guess| {
            let time = times[index].unwrap_or(guess);
            writer.time(column, time, guess);
            Ok::<_, Infallible>(time)
        });
    }

    pub fn read_times(&mut self, reader: &mut Reader, has_times: [bool; 3]) -> Result<Milestones, SnapshotError> {
        self.visit_times(has_times, |_, column, guess| reader.time(column, guess))
    }

    /// Asks `real_time` for each time that an attempt has, and gives it that time's index, column and guess.
    fn visit_times<E>(
        &mut self,
        has_times: [bool; 3],
        mut real_time: impl FnMut(usize, Column, Time) -> Result<Time, E>,
    ) -> Result<Milestones, E> {
        let mut times = [None; 3];
        let mut last = None;
        for index in (0..3).filter(|&index| has_times[index]) {
            let time = match last {
                None => real_time(index, Column::Firsts, self.next_first_time.unwrap_or(Time::ZERO))?,
                Some(submit) if index == START => real_time(index, Column::Waits, submit)?,
                Some(last) => {
                    let end = real_time(index, Column::Lengths, last + self.length)?;
                    self.length = end - last;
                    end
                }
            };
            times[index] = Some(time);
            last = Some(time);
        }
        self.next_first_time = last;
        Ok(times)
    }
}
