//! A chart with the words around it.

use super::Caption;
use super::chart::{Chart, FIGURE_WIDTH, Scene, Size};
use crate::words::text;

/// The exported height of a chart that, on the page, stretches with its panel.
const EXPORT_HEIGHT: f64 = 340.0;

/// A chart with its caption. The page shows this value, and an export draws the same one.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure<C> {
    pub caption: Caption,
    /// What a screen reader says in place of the chart.
    pub description: String,
    pub chart: C,
}

impl<C: Chart> Figure<C> {
    pub fn new(caption: Caption, description: impl Into<String>, chart: C) -> Figure<C> {
        Figure { caption, description: description.into(), chart }
    }

    /// A drawing that stands on its own, with its title, notes and legend. `data_set` is the title of what is loaded.
    pub fn for_export(&self, data_set: &str) -> Scene<()> {
        let height = C::OWN_HEIGHT.map_or(EXPORT_HEIGHT, |height| height(&self.chart));
        let drawing = self.chart.scene(Size { width: FIGURE_WIDTH, height }).take_shapes();
        let mut notes = self.caption.notes.clone();
        let part = self.caption.part.filter(|part| part.is_partial());
        notes.extend(part.map(|part| text!(lanes_rows_shown, range = part.text())));
        notes.push(self.caption.provenance(data_set));
        Scene::figure(&self.caption.full_title(), &notes, drawing, &self.chart.keys())
    }
}
