//! Utilisation over time, as a heat map.

use std::sync::Arc;

use super::axis::time_foot;
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::balance::Balance;
use crate::analysis::balance::heat::COLUMNS;
use crate::model::Zone;
use crate::words;

const FOOT: f64 = 22.0;

#[derive(Clone, PartialEq)]
pub struct HeatChart(pub Arc<Balance>, pub Zone);

impl HeatChart {
    pub const KEYS: [Key; 3] =
        [Key::Shade(0.0, "idle"), Key::Shade(0.5, "busy half the time"), Key::Shade(1.0, "busy throughout")];
}

impl Chart for HeatChart {
    /// A row and a column.
    type Mark = (usize, usize);

    const OWN_HEIGHT: Option<fn(&Self) -> f64> =
        Some(|chart| (chart.0.heat.rows.len() as f64 * 26.0).clamp(130.0, 300.0) + FOOT);

    fn scene(&self, size: Size) -> Scene<(usize, usize)> {
        let (heat, mut scene) = (&self.0.heat, Scene::new(size));
        let left = heat.rows.iter().map(|row| text_width(&row.first)).fold(0.0, f64::max).min(0.3 * size.width) + 8.0;
        let (width, height) = ((size.width - left) / COLUMNS as f64, (size.height - FOOT) / heat.rows.len() as f64);
        let (labelled, seam) = ((16.0 / height).ceil().max(1.0) as usize, if height >= 8.0 { 1.0 } else { 0.0 });
        for (index, row) in heat.rows.iter().enumerate() {
            let down = (index as f64 * height, (index + 1) as f64 * height - seam);
            if index % labelled == 0 {
                scene.text(
                    shortened(&row.first, left - 8.0),
                    (0.0, down.0.midpoint(down.1).max(6.0)),
                    Align::Left,
                    Ink::Muted,
                );
            }
            for (column, &share) in row.shares.iter().enumerate() {
                let cell = Rect::between((left + column as f64 * width, left + (column + 1) as f64 * width), down);
                scene.shade(cell, share.into());
                scene.mark(cell, (index, column));
            }
        }
        time_foot(&mut scene, heat.window, left, self.1);
        scene
    }

    fn tip(&self, (row, column): (usize, usize)) -> Option<Tip> {
        let (row, window) = (self.0.heat.rows.get(row)?, self.0.heat.time_of(column..column + 1));
        let title = match row.resources {
            1 => row.first.clone(),
            count => format!("{} to {}, the mean of {}", row.first, row.last, words::count(count)),
        };
        let tip =
            Tip::new(title, "Select to zoom in").with("Utilisation", words::percent((*row.shares.get(column)?).into()));
        Some(
            tip.with("From", format!("{} {}", words::moment(window.from, self.1), self.1))
                .with("For", words::span(window.length())),
        )
    }
}
