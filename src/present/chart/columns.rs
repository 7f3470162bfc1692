//! Loads as columns: by resource, or by the hour of the day.

use std::sync::Arc;

use super::axis::{Upright, round_step};
use super::scene::{Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::balance::{Balance, LoadColumn, Shares};
use crate::model::Unit;
use crate::words;

#[derive(Clone, PartialEq)]
pub struct LoadChart(pub Arc<Balance>);

impl Chart for LoadChart {
    type Mark = usize;

    fn keys(&self) -> Vec<Key> {
        let banded = self.0.columns.len() < self.0.resources;
        let others = [
            self.0.has_straggler().then_some(Key::STRAGGLER),
            banded.then_some(Key::Fill(Ink::Open, "from the least to the most in a column")),
        ];
        others.into_iter().flatten().chain([Key::PERFECT_SPLIT]).collect()
    }

    fn scene(&self, size: Size) -> Scene<usize> {
        let (balance, mut scene) = (&*self.0, Scene::new(size));
        let tallest = balance.columns.first().map_or(0.0, |column| column.most);
        let scale = Upright::draw(&mut scene, (0.0, tallest), Unit::Seconds);
        for (index, column) in balance.columns.iter().enumerate() {
            let whole = scale.column(index, balance.columns.len());
            let bar = |load: f64| Rect { top: scale.y(load), ..bar_in(whole) };
            let straggles = index == 0 && balance.has_straggler();
            scene.fill(bar(column.most), if straggles { Ink::Unusual } else { Ink::Open });
            if !straggles && column.least > 0.0 {
                scene.fill(bar(column.least), Ink::Ran);
            }
            scene.mark(whole, index);
        }
        scale.label_foot(&mut scene, load_labels(balance, &scale));
        let mean = scale.y(balance.spread.mean);
        scene.fill(Rect::between((scale.plot.left, scale.plot.right), (mean, mean + 1.5)), Ink::Text);
        scene
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let (column, text) = (self.0.columns.get(index)?, |load| Unit::Seconds.text(load));
        let (title, busy) = match column.resources - 1 {
            0 => (column.name.clone(), text(column.most)),
            more => (
                format!("{} and {} more", column.name, words::count(more)),
                format!("{} to {}", text(column.least), text(column.most)),
            ),
        };
        let tip = Tip::new(title, if self.0.lanes.len() < self.0.resources { "Select to show its lane" } else { "" });
        let place = format!("{} of {}", words::count(column.rank + 1), words::count(self.0.resources));
        Some(tip.with("Busy", busy).with("Perfect split", text(self.0.spread.mean)).with("Place", place))
    }
}

/// Names where they fit, and else places in the order of load.
fn load_labels(balance: &Balance, scale: &Upright) -> Vec<(f64, String)> {
    let (columns, plot) = (&balance.columns, scale.plot);
    let room = plot.width() / columns.len() as f64 / 1.5 - 6.0;
    if room > text_width("node 1") {
        let name = |(index, column): (usize, &LoadColumn)| {
            (scale.column(index, columns.len()).centre().0, shortened(&column.name, room))
        };
        return columns.iter().enumerate().map(name).collect();
    }
    let places = (columns.len() * columns[0].resources) as f64;
    let step = round_step(Unit::Count, places * 80.0 / plot.width().max(80.0)) as usize;
    let label = |place: usize| (plot.left + plot.width() * (place as f64 - 0.5) / places, words::count(place));
    (0..=balance.resources).step_by(step).map(|place| label(place.max(1))).collect()
}

#[derive(Clone, PartialEq)]
pub struct HoursChart(pub Arc<Shares>);

impl Chart for HoursChart {
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let (hours, mut scene) = (&self.0.hours, Scene::new(size));
        let scale = Upright::draw(&mut scene, (0.0, hours[self.0.busiest_hour()]), Unit::Seconds);
        for (hour, &load) in hours.iter().enumerate() {
            if load > 0.0 {
                scene.fill(Rect { top: scale.y(load), ..bar_in(scale.column(hour, 24)) }, Ink::Ran);
            }
            scene.mark(scale.column(hour, 24), hour);
        }
        scale.label_foot(
            &mut scene,
            (0..24).map(|hour| (scale.column(hour, 24).left, format!("{hour:02}:00"))).collect(),
        );
        scene
    }

    fn tip(&self, hour: usize) -> Option<Tip> {
        let (load, tip) = (*self.0.hours.get(hour)?, Tip::new(format!("{hour:02}:00 to {:02}:00", hour + 1), ""));
        Some(tip.with("Run time", Unit::Seconds.text(load)).with("Share", words::percent(load / self.0.total)))
    }
}

fn bar_in(column: Rect) -> Rect {
    let half = if column.width() < 5.0 { column.width() / 2.0 } else { (0.4 * column.width()).min(28.0) };
    Rect { left: column.centre().0 - half, right: column.centre().0 + half, ..column }
}
