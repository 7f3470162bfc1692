//! How many attempts ran at once.

use crate::model::{Time, Window};
use crate::support::sorting::Groups;

/// Time is cut into slices with about this many edges each. Sorting each slice is far quicker than sorting all edges.
const EDGES_PER_SLICE: usize = 8;

/// The start or the end of an attempt.
///
/// It holds twice the time in nanoseconds, plus 1 for a start. At the same time an end thus sorts before a start, and
/// an attempt that ends just as another starts does not overlap it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge(u64);

impl Edge {
    fn end(time: Time) -> Edge {
        Edge((time.nanos() as u64) << 1)
    }

    fn start(time: Time) -> Edge {
        Edge(Edge::end(time).0 | 1)
    }

    /// An end counts as a quarter of a nanosecond early and a start as that much late. An attempt that begins or ends
    /// exactly on the border of two columns then touches only one of them.
    fn nanos_since(self, time: Time) -> f64 {
        (self.0.saturating_sub(Edge::end(time).0) as f64 - 0.5) / 2.0
    }

    /// What it does to the number of running attempts: 1 for a start, and -1 for an end.
    fn change(self) -> i32 {
        2 * (self.0 & 1) as i32 - 1
    }
}

#[derive(Default)]
pub struct Concurrency {
    edges: Vec<Edge>,
}

impl Concurrency {
    /// Notes the time for which one attempt ran, which must be longer than zero.
    pub fn add(&mut self, ran: Window) {
        self.edges.push(Edge::start(ran.from));
        self.edges.push(Edge::end(ran.to));
    }

    /// Cuts `extent` into equal columns, and gives the most that ran at once in each. It must contain every attempt.
    #[inline(never)]
    pub fn peaks(&self, extent: Window, columns: usize) -> Vec<u32> {
        let slices_per_column = 1 + self.edges.len() / (columns * EDGES_PER_SLICE);
        let slices = columns * slices_per_column;
        let slices_per_nano = slices as f64 / extent.length().0.max(1) as f64;
        let slice_of = |edge: &Edge| ((edge.nanos_since(extent.from) * slices_per_nano) as usize).min(slices - 1);

        let mut peaks = Vec::with_capacity(columns);
        let mut running: u32 = 0;
        let mut slice = Vec::new();
        for indexes in Groups::of(&self.edges, slice_of).iter() {
            slice.clear();
            slice.extend(indexes.iter().map(|&index| self.edges[index as usize]));
            slice.sort_unstable();
            let column = slice_of(&slice[0]) / slices_per_column;
            // This column, and any before it that had no edge, begin with what is still running.
            peaks.resize(column + 1, running);
            for edge in &slice {
                running = running.saturating_add_signed(edge.change());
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
            let attempts = Vec::from_iter((0..count).map(|_| {
                let start = random.i64(1..150);
                start..start + random.i64(1..=longest)
            }));
            let mut concurrency = Concurrency::default();
            for seconds in &attempts {
                concurrency.add(Window::new(at(seconds.start), at(seconds.end)));
            }
            let running_at = |second: i64| attempts.iter().filter(|seconds| seconds.contains(&second)).count() as u32;
            let expected = (0..10).map(|column| (20 * column..20 * column + 20).map(running_at).max().unwrap());
            assert_eq!(concurrency.peaks(extent, 10), Vec::from_iter(expected), "{attempts:?}");
        }
    }
}
