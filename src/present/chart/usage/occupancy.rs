//! The cores in use over time against the capacity, with the queued cores above them.

use std::sync::Arc;

use super::{hatch_incomplete, incomplete_until};
use crate::analysis::usage::Occupancy;
use crate::model::{Unit, Zone};
use crate::present::chart::axis::{Upright, time_foot};
use crate::present::chart::scene::{Rect, Scene, Size};
use crate::present::chart::{Chart, Ink, Key, Tip};
use crate::words::{self, text};

/// The axis ends at about this many times the capacity, or a long queue would flatten the cores in use.
const MAX_CAPACITIES: f64 = 3.0;
const LINE_WIDTH: f64 = 1.5;

#[derive(Clone, PartialEq)]
pub struct OccupancyChart {
    pub occupancy: Arc<Occupancy>,
    pub zone: Zone,
}

impl OccupancyChart {
    fn highest(&self) -> f64 {
        let Occupancy { in_use, queued, .. } = &*self.occupancy;
        in_use.iter().zip(queued).map(|(in_use, queued)| in_use + queued).fold(0.0, f64::max)
    }

    fn most_shown(&self) -> f64 {
        let capacity = f64::from(self.occupancy.capacity.cores);
        self.occupancy.in_use.iter().copied().fold(MAX_CAPACITIES * capacity, f64::max)
    }

    /// Whether the queue may reach beyond the axis.
    pub fn is_cut(&self) -> bool {
        self.highest() > self.most_shown()
    }
}

impl Chart for OccupancyChart {
    /// The place of a bin.
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let Occupancy { time, in_use, queued, capacity, complete_from, .. } = &*self.occupancy;
        let capacity = f64::from(capacity.cores);
        let mut scene = Scene::new(size);
        let scale = Upright::draw(&mut scene, (0.0, self.highest().clamp(capacity, self.most_shown())), Unit::Count);
        hatch_incomplete(&mut scene, scale.plot, time.window(), *complete_from);
        for (bin, (&in_use, &queued)) in in_use.iter().zip(queued).enumerate() {
            let column = scale.column(bin, time.count);
            for (from, to, ink) in [(in_use, in_use + queued, Ink::Waited), (0.0, in_use, Ink::Ran)] {
                if to > from {
                    scene.fill(Rect { top: scale.y(to), bottom: scale.y(from), ..column }, ink);
                }
            }
            scene.mark(column, bin);
        }
        scene.fill(Rect { top: scale.y(capacity) - LINE_WIDTH, bottom: scale.y(capacity), ..scale.plot }, Ink::Text);
        time_foot(&mut scene, time.window(), scale.plot.left, self.zone);
        scene
    }

    fn keys(&self) -> Vec<Key> {
        let Occupancy { time, queued, complete_from, .. } = &*self.occupancy;
        let keys = [
            Some(Key::Fill(Ink::Ran, text!(overview_key_cores))),
            queued.iter().any(|&cores| cores > 0.0).then(|| Key::Fill(Ink::Waited, text!(usage_key_queued))),
            Some(Key::Line(text!(usage_key_capacity))),
            incomplete_until(time.window(), *complete_from).map(|_| Key::Incomplete),
        ];
        keys.into_iter().flatten().collect()
    }

    fn tip(&self, bin: usize) -> Option<Tip> {
        let Occupancy { time, in_use, queued, capacity, .. } = &*self.occupancy;
        let from = words::moment(time.window_of(bin).from, self.zone);
        let title = text!(overview_tip_column, step = time.length, from, zone = self.zone);
        let tip = Tip::new(title, text!(overview_tip_open_timeline))
            .with(text!(usage_tip_in_use), words::rough_amount(*in_use.get(bin)?))
            .with(text!(usage_tip_of_capacity), words::percent(in_use[bin] / f64::from(capacity.cores)))
            .with(text!(usage_tip_queued), words::rough_amount(queued[bin]));
        Some(tip)
    }
}
