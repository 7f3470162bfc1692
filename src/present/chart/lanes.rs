//! A lane for each resource or worker, with what it ran or would run.

use std::sync::Arc;

use super::axis::{round_step, time_ticks};
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::lane::{Flag, Lane, Piece, PieceName};
use crate::model::{Outcome, Span, Time, Unit, Window, Zone};
use crate::present::{lanes, plan};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words::{self, text};

const LANE_HEIGHT: f64 = 26.0;
const PIECE_HEIGHT: f64 = 18.0;
/// The height of the thin bar that shows how long a lane was allocated.
const ALLOCATION_HEIGHT: f64 = 8.0;
const AXIS_HEIGHT: f64 = 24.0;
/// The least room for each of the axis's labels.
const TICK_SPACING: f64 = 84.0;

/// The room between the bars and the text on each side of them.
const TEXT_GAP: f64 = 8.0;
/// The most of the chart's width that the lanes' names may take.
const MAX_NAMES_SHARE: f64 = 0.36;
/// Charts with a perfect split stand side by side. Their names get this share of the width, however long they are, so
/// that the same time has the same length on each.
const FIXED_NAMES_SHARE: f64 = 0.2;
const MIN_FIXED_NAMES_WIDTH: f64 = 76.0;
const MIN_LOADS_WIDTH: f64 = 72.0;

/// A piece that is wider than this gives up a pixel, which sets it apart from its neighbour.
const MIN_WIDTH_FOR_SEAM: f64 = 4.0;
/// A narrower piece has no room for its outcome's glyph. A failure is made taller instead.
const MIN_WIDTH_FOR_GLYPH: f64 = 7.0;
const NARROW_FAILURE_HEIGHT: f64 = 24.0;

#[derive(Clone, PartialEq)]
pub struct LanesChart {
    pub lanes: Arc<[Lane]>,
    pub unit: Unit,
    /// Where the scale ends. Charts that stand side by side share it.
    pub extent: f64,
    /// The mean load, which is drawn as a line across the lanes.
    pub perfect_split: Option<f64>,
    /// The unit of the figure beside each lane.
    pub load_unit: Unit,
    /// Set if the axis has dates and clock times, in place of the time since its start.
    pub calendar: Option<Calendar>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Calendar {
    /// The time at the left edge.
    pub start: Time,
    pub zone: Zone,
    /// The time before this is hatched.
    pub incomplete_until: Option<Time>,
}

/// Where the bars are drawn.
struct Scale {
    left: f64,
    right: f64,
    /// The value at the right edge. It is never 0.
    extent: f64,
}

impl Scale {
    fn x(&self, value: f64) -> f64 {
        self.left + (self.right - self.left) * (value / self.extent).min(1.0)
    }
}

impl LanesChart {
    /// The scale ends with the longest lane.
    pub fn new(lanes: impl IntoIterator<Item = Lane>, unit: Unit) -> LanesChart {
        let lanes = Arc::from_iter(lanes);
        let extent = lanes.iter().map(Lane::end).fold(0.0, f64::max);
        LanesChart { lanes, unit, extent, perfect_split: None, load_unit: unit, calendar: None }
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.lanes.iter().flat_map(|lane| &lane.pieces)
    }

    fn scale(&self, width: f64) -> Scale {
        let names_width = if self.perfect_split.is_some() {
            (FIXED_NAMES_SHARE * width).max(MIN_FIXED_NAMES_WIDTH)
        } else {
            self.lanes.iter().map(|lane| text_width(&lanes::name(lane))).fold(0.0, f64::max)
        };
        let widest_load = if self.load_unit == self.unit {
            text_width(&self.unit.text(self.extent))
        } else {
            self.lanes.iter().map(|lane| text_width(&self.load_unit.text(lane.load))).fold(0.0, f64::max)
        };
        let loads_width = widest_load.max(MIN_LOADS_WIDTH);
        Scale {
            left: names_width.min(MAX_NAMES_SHARE * width) + TEXT_GAP,
            right: width - loads_width - TEXT_GAP,
            extent: if self.extent > 0.0 { self.extent } else { 1.0 },
        }
    }

    /// The value and the label of each line of the grid.
    fn ticks(&self, scale: &Scale) -> Vec<(f64, String)> {
        let width = scale.right - scale.left;
        if let Some(Calendar { start, zone, .. }) = self.calendar {
            let ticks = time_ticks(Window::new(start, start + Span::from_secs_f64(scale.extent)), width, zone);
            return ticks.into_iter().map(|(time, label)| ((time - start).secs_f64(), label)).collect();
        }
        let step = round_step(self.unit, scale.extent * TICK_SPACING / width.max(TICK_SPACING));
        let values = (0..=(scale.extent / step) as usize).map(|tick| tick as f64 * step);
        values.map(|value| (value, self.unit.text(value))).collect()
    }

    /// Where on the scale the export becomes complete.
    fn incomplete_until(&self) -> Option<f64> {
        let calendar = self.calendar?;
        Some((calendar.incomplete_until? - calendar.start).secs_f64())
    }

    fn draw_lane(&self, scene: &mut Scene<(usize, usize)>, scale: &Scale, index: usize) {
        let lane = &self.lanes[index];
        let middle = (index as f64 + 0.5) * LANE_HEIGHT;
        let bar = |from: f64, to: f64, height: f64| {
            Rect::between((scale.x(from), scale.x(to)), (middle - height / 2.0, middle + height / 2.0))
        };
        let ink = if lane.straggles { Ink::Text } else { Ink::Muted };
        let name = shortened(&printable(&lanes::name(lane)), scale.left - TEXT_GAP);
        scene.text(name, (0.0, middle), Align::Left, ink);
        scene.text(self.load_unit.text(lane.load), (scene.size.width, middle), Align::Right, ink);
        if lane.allocated > 0.0 {
            scene.fill(bar(0.0, lane.allocated, ALLOCATION_HEIGHT), Ink::Waited);
        }
        // Where pieces overlap, the worse outcome lies on top, and a flagged piece lies under the others.
        let mut pieces = Vec::from_iter(lane.pieces.iter().enumerate());
        pieces.order_by_key(|(_, piece)| (piece.outcome, piece.flag.is_none()));
        for (piece_index, piece) in pieces {
            let rect = bar(piece.from, piece.to, PIECE_HEIGHT);
            draw_piece(scene, rect, piece, lane.straggles);
            scene.mark(rect, (index, piece_index));
        }
    }

    fn bar_tip(&self, lane: &Lane, piece: &Piece) -> Tip {
        let hint = if piece.run.is_some() { text!(lanes_tip_open_history) } else { "" };
        Tip::new(printable(&lanes::name(lane)).into_owned(), hint)
            .with(text!(lanes_tip_load), self.unit.text(lane.load))
            .with(text!(lanes_tip_runs), words::count(lane.tasks))
    }

    fn piece_tip(&self, lane: &Lane, piece: &Piece, name: String) -> Tip {
        let hint = if piece.run.is_some() { text!(lanes_tip_open_run) } else { "" };
        let length_label = if self.unit == Unit::Seconds { text!(lanes_tip_takes) } else { text!(lanes_tip_cost) };
        let outcome_label = if piece.joined > 0 { text!(lanes_tip_worst) } else { text!(lanes_tip_outcome) };
        let start = self.calendar.map_or_else(
            || self.unit.text(piece.from),
            |Calendar { start, zone, .. }| {
                text!(balance_heat_tip_time, time = words::moment(start + Span::from_secs_f64(piece.from), zone), zone)
            },
        );
        Tip::new(lanes::with_more(name, piece.joined), hint)
            .with(text!(lanes_tip_lane), printable(&lanes::name(lane)).into_owned())
            .with(text!(lanes_tip_start), start)
            .with(length_label, self.unit.text(piece.to - piece.from))
            .with(outcome_label, piece.outcome.map(|outcome| words::outcome(outcome).to_owned()))
            .with(text!(lanes_tip_note), piece.flag.map(flag_sentence))
    }
}

impl Chart for LanesChart {
    /// The index of a lane, and that of one of its pieces.
    type Mark = (usize, usize);

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| chart.lanes.len() as f64 * LANE_HEIGHT + AXIS_HEIGHT);

    fn numbers(&self) -> Option<super::Numbers> {
        Some(lanes::numbers(&self.lanes, self.load_unit))
    }

    fn keys(&self) -> Vec<Key> {
        let occurs = |outcome: Outcome| self.pieces().any(|piece| piece.outcome == Some(outcome));
        let outcomes = Outcome::ALL.into_iter().filter(|&outcome| outcome != Outcome::Complete && occurs(outcome));
        let mut keys = Vec::from_iter(outcomes.map(Key::Outcome));
        if self.lanes.iter().any(|lane| lane.straggles) {
            keys.push(Key::straggler());
        }
        // One chart has only one kind of flag.
        if let Some(flag) = self.pieces().find_map(|piece| piece.flag) {
            keys.push(Key::Fill(Ink::Unusual, flag_legend(flag)));
        }
        if self.lanes.iter().any(|lane| lane.allocated > 0.0) {
            keys.push(Key::Fill(Ink::Ran, text!(lanes_key_busy)));
            keys.push(Key::Fill(Ink::Waited, text!(lanes_key_idle)));
        }
        if self.perfect_split.is_some() {
            keys.push(Key::perfect_split());
        }
        keys.extend(self.incomplete_until().map(|_| Key::Incomplete));
        keys
    }

    fn scene(&self, size: Size) -> Scene<(usize, usize)> {
        let mut scene = Scene::new(size);
        let scale = self.scale(size.width);
        let bottom = self.lanes.len() as f64 * LANE_HEIGHT;

        for (tick, label) in self.ticks(&scale) {
            let x = scale.x(tick);
            scene.fill(Rect::between((x, x), (0.0, bottom)), Ink::Grid);
            scene.text(label, (x, bottom + 13.0), Align::Centre, Ink::Muted);
        }
        for index in 0..self.lanes.len() {
            self.draw_lane(&mut scene, &scale, index);
        }
        if let Some(until) = self.incomplete_until() {
            scene.incomplete(Rect::between((scale.left, scale.x(until)), (0.0, bottom)));
        }
        if let Some(mean) = self.perfect_split.filter(|&mean| mean <= scale.extent) {
            let x = scale.x(mean);
            scene.fill(Rect::between((x, x + 1.5), (0.0, bottom)), Ink::Text);
        }
        scene
    }

    fn tip(&self, (lane, piece): (usize, usize)) -> Option<Tip> {
        let lane = self.lanes.get(lane)?;
        let piece = lane.pieces.get(piece)?;
        Some(match &piece.name {
            PieceName::WholeLane => self.bar_tip(lane, piece),
            PieceName::Task(name) => self.piece_tip(lane, piece, printable(name).into_owned()),
            PieceName::Script(number) => self.piece_tip(lane, piece, text!(lanes_script, number = number.to_string())),
        })
    }
}

fn draw_piece(scene: &mut Scene<(usize, usize)>, mut rect: Rect, piece: &Piece, straggles: bool) {
    if rect.width() > MIN_WIDTH_FOR_SEAM && piece.joined == 0 {
        rect.right -= 1.0;
    }
    match piece.outcome.filter(|&outcome| outcome != Outcome::Complete) {
        Some(outcome) if rect.width() < MIN_WIDTH_FOR_GLYPH => {
            let min_height = if outcome.is_bad() { NARROW_FAILURE_HEIGHT } else { 0.0 };
            scene.fill(rect.at_least(1.0, min_height), Ink::of(outcome));
        }
        Some(outcome) => scene.bar(rect, outcome),
        None if straggles || piece.flag.is_some() => scene.fill(rect, Ink::Unusual),
        None => scene.fill(rect, Ink::Ran),
    }
}

fn flag_legend(flag: Flag) -> &'static str {
    match flag {
        Flag::NeverEnded => text!(lanes_key_never_ended),
        Flag::Unmet(_) => text!(lanes_key_unmet_need),
    }
}

fn flag_sentence(flag: Flag) -> String {
    match flag {
        Flag::NeverEnded => text!(lanes_tip_never_ended).to_owned(),
        Flag::Unmet(unmet) => plan::qos::lacks_sentence(unmet),
    }
}
