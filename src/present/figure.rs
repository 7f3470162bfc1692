//! A chart with the words around it.

use super::chart::{Chart, FIGURE_WIDTH, Scene, Size};
use super::{Caption, Table};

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

    /// A drawing that stands on its own, with its title, notes and legend. `provenance` says which data it shows.
    pub fn for_export(&self, provenance: &str) -> Scene<()> {
        let height = C::OWN_HEIGHT.map_or(EXPORT_HEIGHT, |height| height(&self.chart));
        let drawing = self.chart.scene(Size { width: FIGURE_WIDTH, height }).take_shapes();
        Scene::figure(&self.caption.full_title(), &self.caption.export_notes(provenance), drawing, &self.chart.keys())
    }

    /// The numbers that the chart draws, under its caption. Not every chart has them.
    pub fn numbers(&self) -> Option<Table> {
        let (columns, rows) = self.chart.numbers()?;
        Some(Table::new(self.caption.clone(), columns, rows))
    }
}
