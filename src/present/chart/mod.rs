//! From an answer to shapes, in CSS pixels, on any plotters backend.
//!
//! A chart is two functions: what it looks like at a size, and what to say of a mark. Titles,
//! legends and task names are left to HTML.

mod audit;
mod axis;
mod columns;
mod compare;
mod deadlines;
mod figure;
mod glyph;
mod heat;
mod histogram;
mod history;
mod lanes;
mod overview;
mod paint;
mod plot;
mod scene;
mod spark;
mod strip;
mod svg;
mod timeline;
mod tip;
mod usage;
mod what_if;

pub use audit::{FlowChart, HealthChart, ResponseChart};
pub use columns::{HoursChart, LoadChart};
pub use compare::OverlayChart;
pub use deadlines::MarginChart;
pub(super) use deadlines::deadline_marker;
pub use figure::FIGURE_WIDTH;
pub use glyph::Key;
pub use heat::HeatChart;
pub use histogram::HistogramChart;
pub use history::{ClockChart, DurationChart, HistoryMark};
pub(super) use history::{column_label, cycle_label};
pub use lanes::{Calendar, LanesChart};
pub use overview::{CalendarChart, CalendarMark, TrafficChart, TrafficMeasure};
pub use paint::{Ink, Palette};
pub use plot::Plot;
pub use scene::{Rect, Scene, Size};
pub use spark::Sparkline;
pub use strip::{LabelledStrip, Strip, TimeAxis};
pub(super) use svg::escaped;
pub use timeline::{LabelledTimeline, Marker, ROW_HEIGHT, RowItem, TimelineChart, TimelineMark};
pub use tip::Tip;
pub use usage::{OccupancyChart, RankingChart, UsageOverTimeChart};
pub use what_if::WhatIfChart;

use super::table::{Column, Row};

/// The columns and the rows of a table.
pub type Numbers = (Vec<Column>, Vec<Row<'static>>);

pub trait Chart {
    /// What the pointer can be on.
    type Mark: Copy + PartialEq + Send + Sync + 'static;

    /// The height that its rows need. A chart without rows fills the room that it is given.
    const OWN_HEIGHT: Option<fn(&Self) -> f64> = None;

    fn scene(&self, size: Size) -> Scene<Self::Mark>;

    /// The legend.
    fn keys(&self) -> Vec<Key> {
        Vec::new()
    }

    /// What it draws, for an export as a table.
    fn numbers(&self) -> Option<Numbers> {
        None
    }

    fn tip(&self, _mark: Self::Mark) -> Option<Tip> {
        None
    }
}
