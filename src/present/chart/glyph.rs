//! How outcomes and strategies look, on every chart and in the legend. They differ in shape as well as in colour.

use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink};
use crate::model::Outcome;
use crate::plan::Strategy;
use crate::words::{self, text};

/// A bar smaller than this cannot hold its glyph.
const ROOM: f64 = 6.5;

impl Ink {
    pub(super) fn of_strategy(strategy: Strategy) -> Ink {
        match strategy {
            Strategy::Best | Strategy::Qos => Ink::Ran,
            Strategy::LongestFirst | Strategy::Greedy => Ink::Forced,
            Strategy::LeastLoaded => Ink::Killed,
            Strategy::RoundRobin => Ink::Usual,
        }
    }

    pub(super) fn of(outcome: Outcome) -> Ink {
        match outcome {
            Outcome::Complete => Ink::Ran,
            Outcome::Running => Ink::Open,
            Outcome::Submitted => Ink::Waited,
            Outcome::Unknown => Ink::Muted,
            Outcome::ForcedComplete => Ink::Forced,
            Outcome::Killed => Ink::Killed,
            Outcome::Failed => Ink::Failed,
        }
    }
}

impl<Mark: Copy> Scene<Mark> {
    pub(super) fn bar(&mut self, rect: Rect, outcome: Outcome) {
        if outcome == Outcome::Unknown {
            self.outline(rect.at_least(4.0, 4.0), Ink::Muted);
        } else {
            self.fill(rect, Ink::of(outcome));
        }
        let side = rect.width().min(rect.height());
        let (fits, radius) = (side >= ROOM, (side * 0.3).min(3.0));
        match outcome {
            Outcome::Running | Outcome::Submitted | Outcome::Unknown if fits => {
                self.glyph(rect.centre(), radius, outcome, Ink::Text)
            }
            _ if fits => self.glyph(rect.centre(), radius, outcome, Ink::Surface),
            // On a sliver, the glyph stands out beyond it.
            Outcome::Failed | Outcome::Killed | Outcome::ForcedComplete => {
                self.glyph(rect.centre(), 4.5, outcome, Ink::of(outcome))
            }
            _ => {}
        }
    }

    pub(super) fn point(&mut self, (x, y): (f64, f64), strategy: Strategy) {
        let (square, ink) = (Rect::between((x, x), (y, y)), Ink::of_strategy(strategy));
        match strategy {
            Strategy::Best | Strategy::Qos => self.fill(square.at_least(5.0, 5.0), ink),
            Strategy::LongestFirst | Strategy::Greedy => self.outline(square.at_least(8.0, 8.0), ink),
            Strategy::LeastLoaded => self.glyph((x, y), 3.0, Outcome::Killed, ink),
            Strategy::RoundRobin => self.glyph((x, y), 3.0, Outcome::Failed, ink),
        }
    }

    fn glyph(&mut self, (x, y): (f64, f64), radius: f64, outcome: Outcome, ink: Ink) {
        let strokes: &[&[(f64, f64)]] = match outcome {
            Outcome::Complete => &[],
            Outcome::Failed => &[&[(-1.0, -1.0), (1.0, 1.0)], &[(-1.0, 1.0), (1.0, -1.0)]],
            Outcome::Killed => &[&[(0.0, -1.1), (1.1, 0.0), (0.0, 1.1), (-1.1, 0.0), (0.0, -1.1), (1.1, 0.0)]],
            Outcome::ForcedComplete => &[&[(-1.0, 0.0), (-0.3, 0.8), (1.0, -1.0)]],
            Outcome::Running | Outcome::Submitted => &[&[(-0.5, -1.0), (0.5, 0.0), (-0.5, 1.0)]],
            Outcome::Unknown => &[&[(-1.0, 0.0), (1.0, 0.0)]],
        };
        for stroke in strokes {
            self.stroke(stroke.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius)), ink);
        }
    }
}

/// An entry of a legend. It draws its own swatch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Outcome(Outcome),
    Fill(Ink, &'static str),
    Outline(Ink, &'static str),
    Shade(f64, &'static str),
    Line(&'static str),
    Strategy(Strategy),
    DidNotRun,
}

impl Key {
    // TRANSITION: callers move to the functions below, and then these constants go.
    pub const WAITED: Key = Key::Fill(Ink::Waited, "waiting");
    pub const STRAGGLER: Key = Key::Fill(Ink::Unusual, "the busiest");
    pub const PERFECT_SPLIT: Key = Key::Line("a perfect split");
    pub const CRITICAL_PATH: Key = Key::Fill(Ink::Path, "critical path");
    pub const USUAL_SLOT: Key = Key::Outline(Ink::Usual, "usual slot");

    pub fn waited() -> Key {
        Key::Fill(Ink::Waited, text!(legend_waited))
    }

    pub fn straggler() -> Key {
        Key::Fill(Ink::Unusual, text!(legend_straggler))
    }

    pub fn perfect_split() -> Key {
        Key::Line(text!(legend_perfect_split))
    }

    pub fn critical_path() -> Key {
        Key::Fill(Ink::Path, text!(legend_critical_path))
    }

    pub fn usual_slot() -> Key {
        Key::Outline(Ink::Usual, text!(legend_usual_slot))
    }

    pub fn label(self) -> &'static str {
        match self {
            Key::Outcome(outcome) => words::outcome(outcome),
            Key::Fill(_, label) | Key::Outline(_, label) | Key::Shade(_, label) | Key::Line(label) => label,
            Key::Strategy(strategy) => strategy.title(),
            Key::DidNotRun => text!(legend_did_not_run),
        }
    }
}

impl Chart for Key {
    type Mark = ();

    fn scene(&self, size: Size) -> Scene<()> {
        let (mut scene, whole) = (Scene::new(size), Rect::between((0.0, size.width), (0.0, size.height)));
        let across = [(0.0, size.height / 2.0), (size.width, size.height / 2.0)];
        match *self {
            Key::Outcome(outcome) => scene.bar(whole, outcome),
            Key::Fill(ink, _) => scene.fill(whole, ink),
            Key::Outline(ink, _) => scene.outline(whole, ink),
            Key::Shade(share, _) => scene.shade(whole, share),
            Key::Line(_) => scene.stroke(across, Ink::Text),
            Key::Strategy(strategy) => {
                scene.stroke(across, Ink::of_strategy(strategy));
                scene.point(whole.centre(), strategy);
            }
            Key::DidNotRun => scene.absence(whole.centre(), 7.0),
        }
        scene
    }
}

impl<Mark: Copy> Scene<Mark> {
    pub(super) fn absence(&mut self, (x, y): (f64, f64), size: f64) {
        self.outline(Rect::between((x, x), (y, y)).at_least(size, size), Ink::Usual);
    }
}
