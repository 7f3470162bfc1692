//! Sums up a row that has more attempts than can be drawn one by one.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::analysis::time_scale::Breaks;
use crate::model::{Outcome, Time, Window};

/// A stretch of whole pixels, with the worst outcome among the attempts that touch each of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bucket {
    pub window: Window,
    /// It is `None` if they all only waited there.
    pub worst: Option<Outcome>,
}

/// For each outcome, the pixel after the last one that its attempts touch. It is indexed by `outcome as usize`.
type EndPixels = [u16; WAITING + 1];
/// The place in [`EndPixels`] for the attempts' waits.
const WAITING: usize = Outcome::ALL.len();

/// Keeps the worst outcome of each pixel, so that a two-second failure shows at any zoom.
///
/// An attempt is noted only at its first pixel, so that adding one takes the same time however long it ran.
pub(super) struct Buckets {
    /// The squeezed time that the pixels span.
    window: Window,
    breaks: Breaks,
    pixels_per_nano: f64,
    /// For each pixel, how far the attempts reach that begin there.
    ends_by_first_pixel: Vec<EndPixels>,
}

/// A [`Bucket`] that is still measured in pixels.
struct Stretch {
    pixels: Range<u16>,
    worst: Option<Outcome>,
}

impl Buckets {
    pub fn new(window: Window, breaks: Breaks, pixels: usize) -> Buckets {
        let window = breaks.squeezed(window);
        let pixels_per_nano = pixels as f64 / window.length().0.max(1) as f64;
        Buckets { window, breaks, pixels_per_nano, ends_by_first_pixel: vec![EndPixels::default(); pixels] }
    }

    #[inline(always)]
    pub fn add_run(&mut self, ran: Window, outcome: Outcome) {
        self.add(ran, outcome as usize);
    }

    #[inline(always)]
    pub fn add_wait(&mut self, waited: Window) {
        self.add(waited, WAITING);
    }

    #[inline(always)]
    fn add(&mut self, drawn: Window, place: usize) {
        let drawn = self.breaks.squeezed(drawn);
        let last_pixel = self.ends_by_first_pixel.len() - 1;
        let pixel_of =
            |time: Time| (((time - self.window.from).0 as f64 * self.pixels_per_nano) as usize).min(last_pixel);
        let end = &mut self.ends_by_first_pixel[pixel_of(drawn.from)][place];
        *end = (pixel_of(drawn.to) as u16 + 1).max(*end);
    }

    /// Joins neighbouring pixels that have the same worst outcome. A pixel that no attempt touches is in no bucket.
    #[inline(never)]
    pub fn finish(self) -> Vec<Bucket> {
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut ends_so_far = EndPixels::default();
        for (pixel, ends_from_here) in (0..).zip(&self.ends_by_first_pixel) {
            let mut worst = None;
            for &outcome in &Outcome::ALL {
                let end = &mut ends_so_far[outcome as usize];
                *end = ends_from_here[outcome as usize].max(*end);
                if *end > pixel {
                    worst = worst.max(Some(outcome));
                }
            }
            ends_so_far[WAITING] = ends_from_here[WAITING].max(ends_so_far[WAITING]);
            if worst.is_none() && ends_so_far[WAITING] <= pixel {
                continue;
            }
            match stretches.last_mut() {
                Some(last) if last.pixels.end == pixel && last.worst == worst => last.pixels.end += 1,
                _ => stretches.push(Stretch { pixels: pixel..pixel + 1, worst }),
            }
        }

        let time_at = |pixel: u16| self.window.time_at(f64::from(pixel) / self.ends_by_first_pixel.len() as f64);
        let bucket = |Stretch { pixels, worst }| Bucket {
            window: self.breaks.unsqueezed(Window::new(time_at(pixels.start), time_at(pixels.end))),
            worst,
        };
        stretches.into_iter().map(bucket).collect()
    }
}
