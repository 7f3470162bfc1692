//! Utilisation over time, as a heat map.

use std::sync::Arc;

use super::axis::time_foot;
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::balance::Balance;
use crate::analysis::balance::heat::COLUMNS;
use crate::model::{Time, Zone};
use crate::words::{self, text};

/// Rows are this high, unless the map would then be lower or higher than its limits.
const ROW_HEIGHT: f64 = 26.0;
const MIN_MAP_HEIGHT: f64 = 130.0;
const MAX_MAP_HEIGHT: f64 = 300.0;
const AXIS_HEIGHT: f64 = 22.0;
/// Rows that are at least this high have a pixel between them.
const MIN_HEIGHT_FOR_SEAM: f64 = 8.0;
/// The height that a row's name needs. Of lower rows, only some are named.
const NAME_HEIGHT: f64 = 16.0;
/// The most of the chart's width that the names may take.
const MAX_NAMES_SHARE: f64 = 0.3;
const NAMES_GAP: f64 = 8.0;

#[derive(Clone, PartialEq)]
pub struct HeatChart {
    pub balance: Arc<Balance>,
    pub zone: Zone,
}

impl Chart for HeatChart {
    /// The index of a row, and that of a column.
    type Mark = (usize, usize);

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| {
        (chart.balance.heat.rows.len() as f64 * ROW_HEIGHT).clamp(MIN_MAP_HEIGHT, MAX_MAP_HEIGHT) + AXIS_HEIGHT
    });

    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![
            Key::Shade(0.0, text!(balance_heat_key_idle)),
            Key::Shade(0.5, text!(balance_heat_key_half)),
            Key::Shade(1.0, text!(balance_heat_key_full)),
        ];
        keys.extend(self.balance.measures.period.incomplete_until.map(|_| Key::Incomplete));
        keys
    }

    fn scene(&self, size: Size) -> Scene<(usize, usize)> {
        let heat = &self.balance.heat;
        let mut scene = Scene::new(size);
        let names = Vec::from_iter(heat.rows.iter().map(|row| words::resource(&row.first_resource)));
        let widest_name = names.iter().map(|name| text_width(name)).fold(0.0, f64::max);
        let left = widest_name.min(MAX_NAMES_SHARE * size.width) + NAMES_GAP;
        let period = self.balance.measures.period;
        let x_of = |time: Time| left + period.shown.share_of(time).min(1.0) * (size.width - left);
        let map_left = x_of(heat.window.from);
        let cell_width = (size.width - map_left) / COLUMNS as f64;
        let x = |column: usize| map_left + column as f64 * cell_width;
        let row_height = (size.height - AXIS_HEIGHT) / heat.rows.len() as f64;
        let rows_per_name = (NAME_HEIGHT / row_height).ceil().max(1.0) as usize;
        let seam = if row_height >= MIN_HEIGHT_FOR_SEAM { 1.0 } else { 0.0 };

        for (index, row) in heat.rows.iter().enumerate() {
            let top = index as f64 * row_height;
            let bottom = (index + 1) as f64 * row_height - seam;
            if index % rows_per_name == 0 {
                // The name of a low first row must not reach out of the chart.
                let y = top.midpoint(bottom).max(6.0);
                scene.text(shortened(&names[index], left - NAMES_GAP), (0.0, y), Align::Left, Ink::Muted);
            }
            for (column, &utilisation) in row.utilisation.iter().enumerate() {
                let cell = Rect::between((x(column), x(column + 1)), (top, bottom));
                scene.shade(cell, utilisation.into());
                scene.mark(cell, (index, column));
            }
        }
        if let Some(until) = period.incomplete_until {
            scene.incomplete(Rect::between((left, x_of(until)), (0.0, size.height - AXIS_HEIGHT)));
        }
        time_foot(&mut scene, period.shown, left, self.zone);
        scene
    }

    fn tip(&self, (row, column): (usize, usize)) -> Option<Tip> {
        let heat = &self.balance.heat;
        let row = heat.rows.get(row)?;
        let utilisation = *row.utilisation.get(column)?;
        let first = words::resource(&row.first_resource);
        let title = if row.resources == 1 {
            first
        } else {
            text!(balance_heat_tip_several, first, last = words::resource(&row.last_resource), count = row.resources)
        };
        let window = heat.time_of(column);
        let start = text!(balance_heat_tip_time, time = words::moment(window.from, self.zone), zone = self.zone);
        let tip = Tip::new(title, text!(balance_heat_tip_hint))
            .with(text!(balance_heat_tip_utilisation), words::percent(utilisation.into()))
            .with(text!(balance_heat_tip_start), start)
            .with(text!(balance_heat_tip_length), words::span(window.length()));
        Some(tip)
    }
}
