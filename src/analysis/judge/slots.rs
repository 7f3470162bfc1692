//! Holds each run against the others at its own time of day, where 00Z is unlike 06Z.

use super::series::{self, Point};
use crate::model::Rhythm;
use crate::support::sorting::Groups;

/// A slot with fewer points has no level of its own.
const MIN_POINTS: usize = 3;
/// A slot's level counts only if it is this many of its standard errors from the level of all. Any less is noise.
const MIN_STANDARD_ERRORS: f64 = 3.0;

/// Takes out of each point what is particular to its slot of the day, and notes that as its [`Point::slot_level`].
pub fn even_out(points: &mut [Point], rhythm: Rhythm) {
    if rhythm.cycles_per_day() == 1 {
        return;
    }
    let by_slot = Groups::of(points, |point| rhythm.slot_of_day(point.cycle).into());
    let level_of_all = series::median(points).unwrap_or_default();
    for places in by_slot.iter().filter(|places| places.len() >= MIN_POINTS) {
        let in_slot = Vec::from_iter(places.iter().map(|&place| points[place as usize]));
        let level = series::median(&in_slot).unwrap_or_default() - level_of_all;
        let standard_error = series::deviation(&in_slot) / (in_slot.len() as f64).sqrt();
        if level.abs() > MIN_STANDARD_ERRORS * standard_error {
            for &place in places {
                points[place as usize].value -= level;
                points[place as usize].slot_level = level;
            }
        }
    }
}
