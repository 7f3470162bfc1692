//! The calendar of how late each family finished, and the columns of work with no cycles.

use super::axis::{Upright, time_foot};
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::overview::{Bin, Calendar, Cell, Traffic};
use crate::model::{Outcome, Span, Unit, Zone};
use crate::support::text::printable;
use crate::words;
use std::sync::Arc;

const ROW: f64 = 22.0;
const SOMEWHAT: Key = Key::Fill(Ink::Path, "10 to 30 min late");
const VERY: Key = Key::Fill(Ink::Unusual, "later");
const ON_TIME: Key = Key::Fill(Ink::Band, "on time");

#[derive(Clone, PartialEq)]
pub struct CalendarChart(pub Arc<Calendar>, pub Zone);

fn key(cell: &Cell) -> Key {
    match cell.late() {
        _ if cell.never_completed > 0 => Key::Outcome(Outcome::Failed),
        late if late > Span::seconds(1_800) => VERY,
        late if late >= Span::seconds(600) => SOMEWHAT,
        _ if cell.open > 0 => Key::Outcome(Outcome::Running),
        _ => ON_TIME,
    }
}

impl Chart for CalendarChart {
    /// A family and a day.
    type Mark = (usize, usize);

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| (chart.0.rows.len() + 1) as f64 * ROW);

    fn keys(&self) -> Vec<Key> {
        let occurs =
            |wanted: &Key| self.0.rows.iter().flat_map(|(_, cells)| cells).flatten().any(|cell| key(cell) == *wanted);
        [ON_TIME, SOMEWHAT, VERY]
            .into_iter()
            .chain([Outcome::Failed, Outcome::Running].map(Key::Outcome).into_iter().filter(occurs))
            .collect()
    }

    fn scene(&self, size: Size) -> Scene<(usize, usize)> {
        let (Calendar { days, rows, .. }, mut scene) = (&*self.0, Scene::new(size));
        let left = rows.iter().map(|(name, _)| text_width(name)).fold(0.0, f64::max).min(0.36 * size.width) + 6.0;
        let width = ((size.width - left) / days.len() as f64).min(44.0);
        let (x, seam) = (|day: usize| left + day as f64 * width, if width > 9.0 { 2.0 } else { 1.0 });
        for (row, (name, cells)) in rows.iter().enumerate() {
            let top = row as f64 * ROW;
            scene.text(shortened(&printable(name), left - 6.0), (0.0, top + ROW / 2.0), Align::Left, Ink::Muted);
            for (day, cell) in cells.iter().enumerate().filter_map(|(day, cell)| Some((day, cell.as_ref()?))) {
                let rect = Rect::between((x(day), x(day + 1) - seam), (top + 1.0, top + ROW - 1.0));
                match key(cell) {
                    Key::Outcome(outcome) => scene.bar(rect, outcome),
                    Key::Fill(ink, _) => scene.fill(rect, ink),
                    _ => {}
                }
                scene.mark(rect, (row, day));
            }
        }
        for (nth, day) in days.iter().enumerate().step_by((64.0 / width).ceil().max(1.0) as usize) {
            scene.text(
                words::short_date(day.date()),
                (x(nth) + width / 2.0, rows.len() as f64 * ROW + 12.0),
                Align::Centre,
                Ink::Muted,
            );
        }
        scene
    }

    fn tip(&self, (row, day): (usize, usize)) -> Option<Tip> {
        let (name, cells) = self.0.rows.get(row)?;
        let (cell, clock) = (cells.get(day)?.as_ref()?, |clock| format!("{} {}", words::clock(clock), self.1));
        let count = |count: usize| (count > 0).then(|| words::counted(count, "task"));
        let tip = Tip::new(printable(name).into_owned(), "Select to open that day")
            .with("Cycle", words::day(self.0.days[day]));
        let tip = tip
            .with("Worst", printable(&cell.task.path).into_owned())
            .with("Finished", cell.ends.map(|(end, _)| clock(end)))
            .with("Usually", cell.ends.map(|(_, usual)| clock(usual)));
        let tip = tip.with("Late by", (cell.late() >= Span::MINUTE).then(|| words::rough_span(cell.late())));
        Some(tip.with("Never completed", count(cell.never_completed)).with("Still open", count(cell.open)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Outcomes,
    Waits,
    Load,
}

#[derive(Clone, PartialEq)]
pub struct TrafficChart(pub Arc<Traffic>, pub Measure, pub Zone);

impl TrafficChart {
    /// What stands in a column, from the bottom up.
    fn stack(&self, bin: &Bin) -> Vec<(Key, f64)> {
        match self.1 {
            Measure::Outcomes => Outcome::ALL
                .map(|outcome| {
                    (Key::Fill(Ink::of(outcome), words::outcome(outcome)), bin.outcomes[outcome as usize] as f64)
                })
                .to_vec(),
            Measure::Waits => {
                let [median, long] = bin.waits.unwrap_or_default().map(Span::secs_f64);
                vec![
                    (Key::Fill(Ink::Usual, "median"), median),
                    (Key::Fill(Ink::Waited, "90th percentile"), long - median),
                ]
            }
            Measure::Load => {
                vec![(Key::Fill(Ink::Ran, if self.0.in_cores { "cores in use" } else { "attempts running" }), bin.load)]
            }
        }
    }
}

impl Chart for TrafficChart {
    type Mark = usize;

    fn keys(&self) -> Vec<Key> {
        let occurs = |nth: usize| self.0.bins.iter().any(|bin| self.stack(bin)[nth].1 > 0.0);
        self.stack(&Bin::default())
            .into_iter()
            .enumerate()
            .filter(|&(nth, _)| occurs(nth))
            .map(|(_, (key, _))| key)
            .collect()
    }

    fn scene(&self, size: Size) -> Scene<usize> {
        let (bins, mut scene) = (&self.0.bins, Scene::new(size));
        let tallest = bins.iter().map(|bin| self.stack(bin).iter().map(|(_, value)| value).sum()).fold(0.0, f64::max);
        let scale =
            Upright::draw(&mut scene, (0.0, tallest), [Unit::Count, Unit::Seconds, Unit::Amount][self.1 as usize]);
        for (index, bin) in bins.iter().enumerate() {
            let (column, mut top) = (scale.column(index, bins.len()), 0.0);
            for (key, value) in self.stack(bin).into_iter().filter(|&(_, value)| value > 0.0) {
                if let Key::Fill(ink, _) = key {
                    scene.fill(
                        Rect::between((column.left, column.right - 1.0), (scale.y(top), scale.y(top + value))),
                        ink,
                    );
                }
                top += value;
            }
            scene.mark(column, index);
        }
        time_foot(&mut scene, self.0.window, scale.plot.left, self.2);
        scene
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let (bin, from) = (self.0.bins.get(index)?, words::moment(self.0.time_of(index).from, self.2));
        let tip =
            Tip::new(format!("{} from {from} {}", words::span(self.0.step), self.2), "Select to open on the timeline");
        Some(match self.1 {
            Measure::Waits => tip
                .with("Median wait", bin.waits.map(|waits| words::span(waits[0])))
                .with("90th percentile", bin.waits.map(|waits| words::span(waits[1]))),
            _ => self
                .stack(bin)
                .into_iter()
                .fold(tip, |tip, (key, value)| tip.with(key.label(), (value > 0.0).then(|| words::amount(value)))),
        })
    }
}
