//! How many attempts ran at once.

use crate::model::{Time, Window};
use crate::support::sorting::Groups;

/// Time is cut into slices with about this many starts and ends each, which sort far quicker than all in one.
const STEPS_PER_SLICE: usize = 8;

/// A time, with a last bit that is set for a start. So one that ends as another starts does not overlap it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step(u64);

impl Step {
    fn new(time: Time, is_start: bool) -> Step {
        Step((time.nanos() as u64) << 1 | u64::from(is_start))
    }

    /// An end lies a hair before its time and a start a hair after, so that neither reaches over a column's edge.
    fn nanos_since(self, time: Time) -> f64 {
        (self.0.saturating_sub(Step::new(time, false).0) as f64 - 0.5) / 2.0
    }

    fn change(self) -> i32 {
        2 * (self.0 & 1) as i32 - 1
    }
}

#[derive(Default)]
pub struct Concurrency(Vec<Step>);

impl Concurrency {
    /// It must last for some time.
    pub fn add(&mut self, ran: Window) {
        self.0.push(Step::new(ran.from, true));
        self.0.push(Step::new(ran.to, false));
    }

    /// The most at once in each of so many equal parts of `extent`, which must hold all.
    #[inline(never)]
    pub fn peaks(&self, extent: Window, columns: usize) -> Vec<u32> {
        let slices_per_column = 1 + self.0.len() / (columns * STEPS_PER_SLICE);
        let slices = columns * slices_per_column;
        let slices_per_nano = slices as f64 / extent.length().0.max(1) as f64;
        let slice_of = |step: &Step| ((step.nanos_since(extent.from) * slices_per_nano) as usize).min(slices - 1);
        let (mut peaks, mut running, mut steps) = (Vec::with_capacity(columns), 0, Vec::new());
        for places in Groups::of(&self.0, slice_of).iter() {
            steps.clear();
            steps.extend(places.iter().map(|&place| self.0[place as usize]));
            steps.sort_unstable();
            let column = slice_of(&steps[0]) / slices_per_column;
            peaks.resize(column + 1, running);
            for step in &steps {
                running = u32::saturating_add_signed(running, step.change());
                peaks[column] = running.max(peaks[column]);
            }
        }
        peaks.resize(columns, 0);
        peaks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Span;

    #[test]
    fn peaks_are_those_of_counting_at_every_second() {
        let mut random = fastrand::Rng::with_seed(8);
        let at = |second: i64| Time::ZERO + Span::seconds(second);
        let extent = Window::new(at(0), at(200));
        for count in 0..300 {
            let longest = random.i64(1..50);
            let ran = Vec::from_iter((0..count).map(|_| {
                let start = random.i64(1..150);
                start..start + random.i64(1..=longest)
            }));
            let mut concurrency = Concurrency::default();
            ran.iter().for_each(|ran| concurrency.add(Window::new(at(ran.start), at(ran.end))));
            let running = |second: i64| ran.iter().filter(|ran| ran.contains(&second)).count() as u32;
            let expected = (0..10).map(|column| (20 * column..20 * column + 20).map(running).max().unwrap());
            assert_eq!(concurrency.peaks(extent, 10), Vec::from_iter(expected), "{ran:?}");
        }
    }
}
