//! Loads as columns: by resource, or by the hour of the day.

use std::sync::Arc;

use super::axis::{Upright, round_step};
use super::scene::{Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::balance::{Balance, Breakdown, HOURS_PER_DAY, LoadColumn};
use crate::model::Unit;
use crate::present::balance::breakdown::full_hour;
use crate::present::lanes;
use crate::present::table::{Cell, Column, Row, Style};
use crate::words::{self, phrase, text};

/// Columns are labelled with names only if this many characters of each fit.
const MIN_NAME_CHARS: usize = 6;
/// The least room for each label that gives a rank.
const RANK_SPACING: f64 = 80.0;

/// A bar takes this share of its column's width.
const BAR_SHARE: f64 = 0.8;
const MAX_BAR_WIDTH: f64 = 56.0;
/// In a narrower column, the bar leaves no gap.
const MIN_WIDTH_FOR_GAP: f64 = 5.0;

/// Every resource's load, from the busiest down.
#[derive(Clone, PartialEq)]
pub struct LoadChart {
    pub balance: Arc<Balance>,
}

impl Chart for LoadChart {
    /// An index into [`Balance::columns`].
    type Mark = usize;

    fn keys(&self) -> Vec<Key> {
        let mut keys = Vec::new();
        if self.balance.measures.has_straggler() {
            keys.push(Key::straggler());
        }
        if self.balance.columns.len() < self.balance.measures.resources {
            keys.push(Key::Fill(Ink::Open, text!(balance_loads_key_range)));
        }
        keys.push(if self.balance.measures.is_batch() {
            Key::perfect_split()
        } else {
            Key::Line(text!(balance_loads_key_mean))
        });
        keys
    }

    fn scene(&self, size: Size) -> Scene<usize> {
        let Balance { columns, measures, .. } = &*self.balance;
        let mut scene = Scene::new(size);
        let tallest = columns.first().map_or(0.0, |column| column.most);
        let scale = Upright::draw(&mut scene, (0.0, tallest), measures.basis.unit());
        for (index, column) in columns.iter().enumerate() {
            let area = scale.column(index, columns.len());
            let bar = |load: f64| bar_in(area, scale.y(load));
            if index == 0 && measures.has_straggler() {
                scene.fill(bar(column.most), Ink::Unusual);
            } else {
                scene.fill(bar(column.most), Ink::Open);
                if column.least > 0.0 {
                    scene.fill(bar(column.least), Ink::Ran);
                }
            }
            scene.mark(area, index);
        }
        scale.label_foot(&mut scene, load_labels(&self.balance, &scale));
        let mean = scale.y(measures.loads.mean);
        scene.fill(Rect::between((scale.plot.left, scale.plot.right), (mean, mean + 1.5)), Ink::Text);
        scene
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let balance = &self.balance;
        let column = balance.columns.get(index)?;
        let title = lanes::with_more(words::resource(&column.name), column.resources - 1);
        let unit = balance.measures.basis.unit();
        let most = unit.text(column.most);
        let busy = if column.resources == 1 {
            most
        } else {
            text!(balance_loads_tip_range, least = unit.text(column.least), most)
        };
        let hint = if column.is_one_busy_resource() {
            text!(balance_loads_tip_hint_filter)
        } else {
            text!(balance_loads_tip_hint)
        };
        let rank = text!(balance_loads_tip_rank_of, rank = column.rank + 1, total = balance.measures.resources);
        let tip = Tip::new(title, hint)
            .with(text!(balance_loads_tip_busy), busy)
            .with(text!(balance_loads_tip_mean), unit.text(balance.measures.loads.mean))
            .with(text!(balance_loads_tip_rank), rank);
        Some(tip)
    }
}

/// Each label with its x. They are the resources' names where those fit, and else ranks in the order of load.
fn load_labels(balance: &Balance, scale: &Upright) -> Vec<(f64, String)> {
    let columns = &balance.columns;
    let plot = scale.plot;
    // This is the widest that every label can be before `label_foot` leaves some out.
    let name_width = plot.width() / columns.len() as f64 / 1.5 - 6.0;
    if name_width > text_width(&"x".repeat(MIN_NAME_CHARS)) {
        let name = |(index, column): (usize, &LoadColumn)| {
            let (x, _) = scale.column(index, columns.len()).centre();
            (x, shortened(&words::resource(&column.name), name_width))
        };
        return columns.iter().enumerate().map(name).collect();
    }
    // The last column is as wide as the others, even if it has fewer resources.
    let ranks = (columns.len() * columns[0].resources) as f64;
    let step = round_step(Unit::Count, ranks * RANK_SPACING / plot.width().max(RANK_SPACING)) as usize;
    let label = |rank: usize| (plot.left + plot.width() * (rank as f64 - 0.5) / ranks, words::count(rank));
    (0..=balance.measures.resources).step_by(step).map(|rank| label(rank.max(1))).collect()
}

/// The run time in each hour of the day.
#[derive(Clone, PartialEq)]
pub struct HoursChart {
    pub breakdown: Arc<Breakdown>,
}

impl Chart for HoursChart {
    /// An hour of the day.
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let hours = &self.breakdown.hours;
        let mut scene = Scene::new(size);
        let scale = Upright::draw(&mut scene, (0.0, hours[self.breakdown.busiest_hour()]), Unit::Seconds);
        let mut labels = Vec::new();
        for (hour, &seconds) in hours.iter().enumerate() {
            let area = scale.column(hour, HOURS_PER_DAY);
            if seconds > 0.0 {
                scene.fill(bar_in(area, scale.y(seconds)), Ink::Ran);
            }
            scene.mark(area, hour);
            labels.push((area.left, full_hour(hour)));
        }
        scale.label_foot(&mut scene, labels);
        scene
    }

    fn numbers(&self) -> Option<super::Numbers> {
        let columns = vec![
            Column::new("hour", phrase!(balance_column_hour), Style::Plain),
            Column::new("run_s", phrase!(balance_hours_tip_run_time), Style::Number),
        ];
        let row = |(hour, &seconds)| Row::new([Cell::text(full_hour(hour)), Cell::Measure(seconds, Unit::Seconds)]);
        Some((columns, self.breakdown.hours.iter().enumerate().map(row).collect()))
    }

    fn tip(&self, hour: usize) -> Option<Tip> {
        let seconds = *self.breakdown.hours.get(hour)?;
        let tip = Tip::new(text!(balance_hours_tip, from = full_hour(hour), to = full_hour(hour + 1)), "")
            .with(text!(balance_hours_tip_run_time), Unit::Seconds.text(seconds))
            .with(text!(balance_hours_tip_share), words::percent(seconds / self.breakdown.total_seconds));
        Some(tip)
    }
}

/// A bar in the middle of a column, from the column's bottom up to `top`.
fn bar_in(column: Rect, top: f64) -> Rect {
    let has_gap = column.width() >= MIN_WIDTH_FOR_GAP;
    let width = if has_gap { (BAR_SHARE * column.width()).min(MAX_BAR_WIDTH) } else { column.width() };
    let (middle, _) = column.centre();
    Rect { left: middle - width / 2.0, right: middle + width / 2.0, top, bottom: column.bottom }
}
