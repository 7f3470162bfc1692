//! A lane for each resource or worker, with what it ran or would run.

use std::sync::Arc;

use super::axis::round_step;
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::lane::{Lane, Piece};
use crate::model::{Outcome, Unit};
use crate::plan::{Comparison, Strategy};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words;

const LANE_HEIGHT: f64 = 26.0;
const FOOT: f64 = 24.0;

#[derive(Clone, PartialEq)]
pub struct LanesChart {
    pub lanes: Arc<[Lane]>,
    pub unit: Unit,
    /// Where the scale ends. Charts that stand side by side share it.
    pub extent: f64,
    pub perfect_split: Option<f64>,
    /// What the legend says of a flagged piece.
    pub flag_means: &'static str,
}

impl LanesChart {
    pub fn new(lanes: impl IntoIterator<Item = Lane>, unit: Unit) -> LanesChart {
        let lanes: Arc<[Lane]> = lanes.into_iter().collect();
        LanesChart {
            extent: lanes.iter().map(Lane::end).fold(0.0, f64::max),
            lanes,
            unit,
            perfect_split: None,
            flag_means: "",
        }
    }

    pub fn of_split(comparison: &Comparison, strategy: Strategy) -> LanesChart {
        let tried = comparison.under(strategy);
        LanesChart { perfect_split: Some(tried.spread.mean), ..LanesChart::new(tried.lanes.clone(), comparison.unit) }
    }
}

impl Chart for LanesChart {
    /// A lane, and one of its pieces.
    type Mark = (usize, usize);

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| chart.lanes.len() as f64 * LANE_HEIGHT + FOOT);

    fn keys(&self) -> Vec<Key> {
        let any = |test: &dyn Fn(&Piece) -> bool| self.lanes.iter().flat_map(|lane| &lane.pieces).any(test);
        let outcomes = Outcome::ALL[1..].iter().filter(|&&outcome| any(&|piece| piece.outcome == Some(outcome)));
        let others = [
            (self.lanes.iter().any(|lane| lane.straggles), Key::STRAGGLER),
            (any(&|piece| !piece.flag.is_empty()), Key::Fill(Ink::Unusual, self.flag_means)),
            (self.lanes.iter().any(|lane| lane.held > 0.0), Key::Fill(Ink::Ran, "busy")),
            (self.lanes.iter().any(|lane| lane.held > 0.0), Key::Fill(Ink::Waited, "idle")),
            (self.perfect_split.is_some(), Key::PERFECT_SPLIT),
        ];
        outcomes
            .copied()
            .map(Key::Outcome)
            .chain(others.into_iter().filter(|(shown, _)| *shown).map(|(_, key)| key))
            .collect()
    }

    fn scene(&self, size: Size) -> Scene<(usize, usize)> {
        let mut scene = Scene::new(size);
        let widest =
            |text: &dyn Fn(&Lane) -> String| self.lanes.iter().map(|lane| text_width(&text(lane))).fold(0.0, f64::max);
        // The margins depend on little but the width, so that two charts on one scale have one length.
        let names =
            if self.perfect_split.is_some() { (0.2 * size.width).max(76.0) } else { widest(&|lane| lane.name.clone()) };
        let (left, right) =
            (names.min(0.36 * size.width) + 8.0, size.width - text_width(&self.unit.text(self.extent)).max(72.0) - 8.0);
        let (extent, bottom) =
            (if self.extent > 0.0 { self.extent } else { 1.0 }, self.lanes.len() as f64 * LANE_HEIGHT);
        let x = |value: f64| left + (right - left) * (value / extent).min(1.0);

        let step = round_step(self.unit, extent * 84.0 / (right - left).max(84.0));
        for tick in (0..=(extent / step) as usize).map(|tick| tick as f64 * step) {
            scene.fill(Rect::between((x(tick), x(tick)), (0.0, bottom)), Ink::Grid);
            scene.text(self.unit.text(tick), (x(tick), bottom + 13.0), Align::Centre, Ink::Muted);
        }
        for (index, lane) in self.lanes.iter().enumerate() {
            let middle = (index as f64 + 0.5) * LANE_HEIGHT;
            let ink = if lane.straggles { Ink::Text } else { Ink::Muted };
            scene.text(shortened(&printable(&lane.name), left - 8.0), (0.0, middle), Align::Left, ink);
            scene.text(self.unit.text(lane.load), (size.width, middle), Align::Right, ink);
            if lane.held > 0.0 {
                scene.fill(Rect::between((x(0.0), x(lane.held)), (middle - 4.0, middle + 4.0)), Ink::Waited);
            }
            let mut pieces: Vec<_> = lane.pieces.iter().enumerate().collect();
            pieces.order_by_key(|(_, piece)| (piece.outcome, piece.flag.is_empty()));
            for (nth, piece) in pieces {
                let rect = Rect::between((x(piece.from), x(piece.to)), (middle - 9.0, middle + 9.0));
                draw_piece(&mut scene, rect, piece, lane.straggles);
                scene.mark(rect, (index, nth));
            }
        }
        if let Some(split) = self.perfect_split.filter(|&split| split <= extent) {
            scene.fill(Rect::between((x(split), x(split) + 1.5), (0.0, bottom)), Ink::Text);
        }
        scene
    }

    fn tip(&self, (lane, nth): (usize, usize)) -> Option<Tip> {
        let lane = self.lanes.get(lane)?;
        let (piece, text) = (lane.pieces.get(nth)?, |value| self.unit.text(value));
        let more = if piece.more > 0 { format!(" and {} more", words::count(piece.more)) } else { String::new() };
        let hint = if piece.run.is_some() { "Select to open on the timeline" } else { "" };
        let tip = Tip::new(format!("{}{more}", printable(&piece.task)), hint);
        if piece.task == lane.name {
            let tip = Tip { hint: if hint.is_empty() { "" } else { "Select to open its history" }, ..tip };
            return Some(tip.with("Load", text(lane.load)).with("Runs", words::count(lane.tasks)));
        }
        let tip = tip.with("On", printable(&lane.name).into_owned()).with("Starts at", text(piece.from));
        let tip = tip.with(if self.unit == Unit::Seconds { "Takes" } else { "Cost" }, text(piece.to - piece.from));
        let outcome = piece.outcome.map(|outcome| words::outcome(outcome).to_owned());
        Some(
            tip.with(if piece.more > 0 { "Worst" } else { "Outcome" }, outcome)
                .with("Note", Some(piece.flag.clone()).filter(|flag| !flag.is_empty())),
        )
    }
}

fn draw_piece(scene: &mut Scene<(usize, usize)>, rect: Rect, piece: &Piece, straggles: bool) {
    // A seam tells neighbours apart.
    let rect = if rect.width() > 4.0 && piece.more == 0 { Rect { right: rect.right - 1.0, ..rect } } else { rect };
    match piece.outcome {
        Some(outcome) if outcome != Outcome::Complete && rect.width() < 7.0 => {
            scene.fill(rect.at_least(1.0, if outcome.is_bad() { 24.0 } else { 0.0 }), Ink::of(outcome))
        }
        Some(outcome) if outcome != Outcome::Complete => scene.bar(rect, outcome),
        _ if straggles || !piece.flag.is_empty() => scene.fill(rect, Ink::Unusual),
        _ => scene.fill(rect, Ink::Ran),
    }
}
