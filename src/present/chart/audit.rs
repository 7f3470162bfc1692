//! The audit's charts: responses against their limit, the flow of tasks, and the servers' states.

use std::sync::Arc;

use super::axis::{Upright, time_foot};
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::audit::{Audit, BINS_TO_LIMIT, Condition, Responses};
use crate::model::{Span, Unit, Window, Zone};
use crate::support::sorting::set_of;
use crate::words;

#[derive(Clone, PartialEq)]
pub struct ResponseChart(pub Responses);

impl ResponseChart {
    fn edge(&self, bin: usize) -> String {
        words::millis(Span(self.0.class.response_limit().0 / BINS_TO_LIMIT as i64 * bin as i64))
    }
}

impl Chart for ResponseChart {
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let (counts, mut scene) = (&self.0.counts, Scene::new(size));
        let scale = Upright::draw(&mut scene, (0.0, counts.iter().copied().max().unwrap_or(1) as f64), Unit::Count);
        for (bin, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let whole = scale.column(bin, counts.len());
            // One late response must show beside thousands in time.
            let top = scale.y(count as f64).min(whole.bottom - 3.0);
            scene.fill(
                Rect { left: whole.left + 1.0, top, ..whole },
                if bin < BINS_TO_LIMIT { Ink::Ran } else { Ink::Failed },
            );
            scene.mark(whole, bin);
        }
        let limit = scale.column(BINS_TO_LIMIT, counts.len());
        scene.fill(Rect { right: limit.left + 1.5, ..limit }, Ink::Text);
        scene.text("limit".to_owned(), (limit.left + 6.0, limit.top + 9.0), Align::Left, Ink::Text);
        for (bin, more) in [(0, ""), (BINS_TO_LIMIT, ""), (2 * BINS_TO_LIMIT, "+")] {
            scene.text(
                self.edge(bin) + more,
                (scale.column(bin, counts.len()).left, limit.bottom + 13.0),
                Align::Centre,
                Ink::Muted,
            );
        }
        scene
    }

    fn tip(&self, bin: usize) -> Option<Tip> {
        let title = match bin + 1 == self.0.counts.len() {
            true => format!("Over {}", self.edge(bin)),
            false => format!("{} to {}", self.edge(bin), self.edge(bin + 1)),
        };
        Some(Tip::new(title, "").with("Tasks", words::count(*self.0.counts.get(bin)?)))
    }
}

/// A value for each equal part of a window.
#[derive(Clone, PartialEq)]
pub struct FlowChart {
    window: Window,
    zone: Zone,
    values: Vec<f64>,
    what: (&'static str, Unit),
    /// Charts that stand side by side share it.
    pub tallest: f64,
}

impl FlowChart {
    /// Throughput, and waiting tasks.
    pub fn both(audit: &Audit, zone: Zone) -> [FlowChart; 2] {
        let flow = &audit.flow;
        [(&flow.throughput, ("Throughput", Unit::Rate)), (&flow.waiting, ("Waiting at once", Unit::Count))].map(
            |(values, what)| FlowChart {
                window: flow.window,
                zone,
                values: values.clone(),
                what,
                tallest: values.iter().copied().fold(0.0, f64::max),
            },
        )
    }
}

impl Chart for FlowChart {
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let mut scene = Scene::new(size);
        let scale = Upright::draw(&mut scene, (0.0, self.tallest), self.what.1);
        for (index, &value) in self.values.iter().enumerate() {
            let whole = scale.column(index, self.values.len());
            if value > 0.0 {
                scene.fill(Rect { top: scale.y(value), ..whole }, Ink::Ran);
            }
            scene.mark(whole, index);
        }
        time_foot(&mut scene, self.window, scale.plot.left, self.zone);
        scene
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let share = 1.0 / self.values.len() as f64;
        let from = words::moment(self.window.time_at(share * index as f64) + Span(1_000), self.zone);
        let tip =
            Tip::new(format!("{} from {from} {}", words::span(self.window.length().scaled(share)), self.zone), "");
        Some(tip.with(self.what.0, self.what.1.text(*self.values.get(index)?)))
    }
}

#[derive(Clone, PartialEq)]
pub struct HealthChart(pub Arc<Audit>, pub Zone);

const ROW_HEIGHT: f64 = 26.0;

/// Its ink, its height and its name.
fn look(condition: Condition) -> (Ink, f64, &'static str) {
    match condition {
        Condition::Enabled => (Ink::Open, 6.0, "enabled"),
        Condition::Maintenance => (Ink::Usual, 14.0, "maintenance"),
        Condition::Warning => (Ink::Unusual, 14.0, "warning"),
        Condition::Alarm => (Ink::Failed, 20.0, "alarm"),
        Condition::Disabled => (Ink::Text, 20.0, "disabled"),
    }
}

impl Chart for HealthChart {
    /// A row, and from which column up to which.
    type Mark = (usize, usize, usize);

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| chart.0.health.rows.len() as f64 * ROW_HEIGHT + 22.0);

    fn keys(&self) -> Vec<Key> {
        let conditions = set_of(self.0.health.rows.iter().flat_map(|(_, row)| row).flatten());
        conditions.into_iter().map(|&condition| look(condition)).map(|(ink, _, name)| Key::Fill(ink, name)).collect()
    }

    fn scene(&self, size: Size) -> Scene<Self::Mark> {
        let (health, mut scene) = (&self.0.health, Scene::new(size));
        let left = health.rows.iter().map(|(name, _)| text_width(name)).fold(0.0, f64::max).min(0.3 * size.width) + 8.0;
        for (index, (name, row)) in health.rows.iter().enumerate() {
            let (middle, x) = ((index as f64 + 0.5) * ROW_HEIGHT, |column: usize| {
                left + (size.width - left) * column as f64 / row.len() as f64
            });
            scene.text(shortened(name, left - 8.0), (0.0, middle), Align::Left, Ink::Muted);
            let mut from = 0;
            for stretch in row.chunk_by(PartialEq::eq) {
                let to = from + stretch.len();
                if let Some((ink, height, _)) = stretch[0].map(look) {
                    let rect = Rect::between((x(from), x(to)), (middle, middle));
                    scene.fill(rect.at_least(0.0, height), ink);
                    scene.mark(rect.at_least(0.0, ROW_HEIGHT), (index, from, to));
                }
                from = to;
            }
        }
        time_foot(&mut scene, health.window, left, self.1);
        scene
    }

    fn tip(&self, (row, from, to): Self::Mark) -> Option<Tip> {
        let ((name, row), window) = (self.0.health.rows.get(row)?, self.0.health.window);
        let tip = Tip::new(name.clone(), "").with("State", look((*row.get(from)?)?).2.to_owned());
        let [from, to] = [from, to].map(|column| window.time_at(column as f64 / row.len() as f64));
        Some(
            tip.with("From about", format!("{} {}", words::moment(from, self.1), self.1))
                .with("For about", words::rough_span(to - from)),
        )
    }
}
