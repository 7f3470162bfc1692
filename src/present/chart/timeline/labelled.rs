//! The timeline as one picture.

use super::{ROW_HEIGHT, TimelineChart};
use crate::present::chart::scene::{Align, shortened};
use crate::present::chart::{Chart, Ink, Key, Scene, Size, TimeAxis};
use crate::support::text::printable;

const NAMES_WIDTH: f64 = 230.0;
/// The least room between a name and the bars.
const NAMES_GAP: f64 = 8.0;
const INDENT: f64 = 10.0;
/// Deeper rows are not indented further, so that their names keep some room.
const MAX_INDENTS: usize = 8;

/// The bars with their clock and their names. On the page, the names are buttons and the clock is a chart of its own.
#[derive(Clone, PartialEq)]
pub struct LabelledTimeline {
    pub bars: TimelineChart,
    pub legend: Vec<Key>,
}

impl Chart for LabelledTimeline {
    type Mark = ();

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| TimeAxis::HEIGHT + chart.bars.height());

    fn scene(&self, size: Size) -> Scene<()> {
        let bars = &self.bars;
        let mut scene = Scene::new(size);
        let width = size.width - NAMES_WIDTH;
        let axis = TimeAxis { scale: bars.scale, zone: bars.zone, markers: bars.markers.clone() };
        scene.place(axis.scene(Size { width, height: TimeAxis::HEIGHT }), NAMES_WIDTH, 0.0);
        scene.place(bars.scene(Size { width, height: bars.height() }), NAMES_WIDTH, TimeAxis::HEIGHT);

        for (index, row) in bars.rows.rows[bars.drawn.clone()].iter().enumerate() {
            let x = INDENT * row.depth.min(MAX_INDENTS) as f64;
            let y = TimeAxis::HEIGHT + (index as f64 + 0.5) * ROW_HEIGHT;
            let name = shortened(&printable(&row.label), NAMES_WIDTH - x - NAMES_GAP);
            let ink = if row.subject.task().is_some() { Ink::Muted } else { Ink::Text };
            scene.text(name, (x, y), Align::Left, ink);
        }
        scene
    }

    fn keys(&self) -> Vec<Key> {
        self.legend.clone()
    }
}
