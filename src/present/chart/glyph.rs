//! How outcomes and strategies look, on every chart and in the legend. They differ in shape as well as in colour.

use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink};
use crate::model::Outcome;
use crate::plan::Strategy;
use crate::words::{self, text};

// These lengths are in CSS pixels.

/// A bar that is narrower or lower than this cannot hold its glyph.
const MIN_SIDE_FOR_GLYPH: f64 = 6.5;
/// The largest radius of a glyph in a bar, which is also the radius of one that marks a point.
const GLYPH_RADIUS: f64 = 3.0;
/// The radius of a glyph that stands out beyond a bar that is too small for it.
const PROTRUDING_GLYPH_RADIUS: f64 = 4.5;
/// An outlined bar is at least this wide and high, so that it is seen to be hollow.
const MIN_OUTLINE_SIDE: f64 = 4.0;
const FILLED_POINT_SIDE: f64 = 5.0;
const HOLLOW_POINT_SIDE: f64 = 8.0;
const ABSENCE_SWATCH_SIDE: f64 = 7.0;
const DEADLINE_WIDTH: f64 = 2.0;
const HATCH_SPACING: f64 = 7.0;
/// The height of the upright strokes at the two ends of a range.
const RANGE_CAP_HEIGHT: f64 = 6.0;

/// A glyph's radius, as a fraction of the shorter side of its bar.
const GLYPH_SCALE: f64 = 0.3;

/// Lines through points that lie around (0, 0), at a radius of about 1.
type Glyph = &'static [&'static [(f64, f64)]];

const CROSS: Glyph = &[&[(-1.0, -1.0), (1.0, 1.0)], &[(-1.0, 1.0), (1.0, -1.0)]];
/// Its first side is drawn twice, so that all four corners are joined.
const DIAMOND: Glyph = &[&[(0.0, -1.1), (1.1, 0.0), (0.0, 1.1), (-1.1, 0.0), (0.0, -1.1), (1.1, 0.0)]];
const TICK: Glyph = &[&[(-1.0, 0.0), (-0.3, 0.8), (1.0, -1.0)]];
const CHEVRON: Glyph = &[&[(-0.5, -1.0), (0.5, 0.0), (-0.5, 1.0)]];
const DASH: Glyph = &[&[(-1.0, 0.0), (1.0, 0.0)]];

fn glyph_of(outcome: Outcome) -> Glyph {
    match outcome {
        Outcome::Complete => &[],
        Outcome::Failed => CROSS,
        Outcome::Killed => DIAMOND,
        Outcome::ForcedComplete => TICK,
        Outcome::Running | Outcome::Submitted => CHEVRON,
        Outcome::Unknown => DASH,
    }
}

fn square((x, y): (f64, f64), side: f64) -> Rect {
    Rect::between((x, x), (y, y)).at_least(side, side)
}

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
    /// Draws an attempt in its outcome's colour, with the outcome's glyph on it.
    pub(super) fn bar(&mut self, rect: Rect, outcome: Outcome) {
        if outcome == Outcome::Unknown {
            self.outline(rect.at_least(MIN_OUTLINE_SIDE, MIN_OUTLINE_SIDE), Ink::Muted);
        } else {
            self.fill(rect, Ink::of(outcome));
        }
        let side = rect.width().min(rect.height());
        if side >= MIN_SIDE_FOR_GLYPH {
            let is_pale = matches!(outcome, Outcome::Running | Outcome::Submitted | Outcome::Unknown);
            let ink = if is_pale { Ink::Text } else { Ink::Surface };
            self.glyph(rect.centre(), (side * GLYPH_SCALE).min(GLYPH_RADIUS), glyph_of(outcome), ink);
        } else if matches!(outcome, Outcome::Failed | Outcome::Killed | Outcome::ForcedComplete) {
            // These must be noticed however small their bar is.
            self.glyph(rect.centre(), PROTRUDING_GLYPH_RADIUS, glyph_of(outcome), Ink::of(outcome));
        }
    }

    /// Marks a point of a strategy's line.
    pub(super) fn point(&mut self, centre: (f64, f64), strategy: Strategy) {
        let ink = Ink::of_strategy(strategy);
        match strategy {
            Strategy::Best | Strategy::Qos => self.fill(square(centre, FILLED_POINT_SIDE), ink),
            Strategy::LongestFirst | Strategy::Greedy => self.outline(square(centre, HOLLOW_POINT_SIDE), ink),
            Strategy::LeastLoaded => self.glyph(centre, GLYPH_RADIUS, DIAMOND, ink),
            Strategy::RoundRobin => self.glyph(centre, GLYPH_RADIUS, CROSS, ink),
        }
    }

    /// Draws the hollow square that stands for a cycle on which a task did not run.
    pub(super) fn absence(&mut self, centre: (f64, f64), side: f64) {
        self.outline(square(centre, side), Ink::Usual);
    }

    /// Hatches time for which an export lacks jobs. What is drawn there stays visible between the lines.
    pub(super) fn incomplete(&mut self, rect: Rect) {
        self.hatch(rect, Ink::Waited);
    }

    /// Draws a run that is only expected. It is hatched, where one that has happened is solid.
    pub(super) fn expected(&mut self, rect: Rect) {
        let rect = rect.at_least(MIN_OUTLINE_SIDE, MIN_OUTLINE_SIDE);
        self.hatch(rect, Ink::Expected);
        self.outline(rect, Ink::Expected);
    }

    /// Draws the range of an expected end, as a line at `y` with a cap at each end.
    pub(super) fn range(&mut self, (left, right): (f64, f64), y: f64) {
        self.fill(Rect::between((left, right), (y, y)).at_least(0.0, 1.0), Ink::Expected);
        for x in [left, right] {
            self.fill(Rect::between((x, x), (y, y)).at_least(1.0, RANGE_CAP_HEIGHT), Ink::Expected);
        }
    }

    /// Draws a deadline as a level line at `y`.
    pub(super) fn deadline(&mut self, across: (f64, f64), y: f64) {
        self.fill(Rect::between(across, (y, y)).at_least(0.0, DEADLINE_WIDTH), Ink::Due);
    }

    fn hatch(&mut self, rect: Rect, ink: Ink) {
        let lines = ((rect.width() + rect.height()) / HATCH_SPACING).ceil() as usize;
        for reach in (0..lines).map(|line| (line as f64 + 0.5) * HATCH_SPACING) {
            let (across, down) = (reach.min(rect.width()), reach.min(rect.height()));
            if reach < rect.width() + rect.height() {
                let ends =
                    [(rect.left + across, rect.top + reach - across), (rect.left + reach - down, rect.top + down)];
                self.stroke(ends, ink);
            }
        }
    }

    fn glyph(&mut self, (x, y): (f64, f64), radius: f64, glyph: Glyph, ink: Ink) {
        for line in glyph {
            self.stroke(line.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius)), ink);
        }
    }
}

/// An entry of a legend. As a [`Chart`], it draws its own swatch. A variant's text is its label.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Outcome(Outcome),
    Fill(Ink, &'static str),
    /// A fill whose label comes from the data, such as a user's name.
    Named(Ink, String),
    Outline(Ink, &'static str),
    /// A shade of a heat map, from 0 for the palest to 1 for the strongest.
    Shade(f64, &'static str),
    Line(&'static str),
    /// A line with the colour and the points of this strategy.
    Series(Strategy, &'static str),
    DidNotRun,
    /// Time for which an export lacks jobs.
    Incomplete,
    Expected,
    /// The range of an expected end.
    Range,
    Deadline,
}

impl Key {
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

    pub fn label(&self) -> &str {
        match *self {
            Key::Named(_, ref label) => label,
            Key::Outcome(outcome) => words::outcome(outcome),
            Key::Fill(_, label) | Key::Outline(_, label) | Key::Shade(_, label) | Key::Line(label) => label,
            Key::Incomplete => text!(legend_incomplete),
            Key::Expected => text!(now_key_expected),
            Key::Range => text!(now_key_range),
            Key::Deadline => text!(deadlines_key_line),
            Key::Series(_, label) => label,
            Key::DidNotRun => text!(legend_did_not_run),
        }
    }
}

impl Chart for Key {
    type Mark = ();

    fn scene(&self, size: Size) -> Scene<()> {
        let mut scene = Scene::new(size);
        let swatch = Rect::between((0.0, size.width), (0.0, size.height));
        let across = [(0.0, size.height / 2.0), (size.width, size.height / 2.0)];
        match *self {
            Key::Outcome(outcome) => scene.bar(swatch, outcome),
            Key::Fill(ink, _) | Key::Named(ink, _) => scene.fill(swatch, ink),
            Key::Outline(ink, _) => scene.outline(swatch, ink),
            Key::Shade(strength, _) => scene.shade(swatch, strength),
            Key::Line(_) => scene.stroke(across, Ink::Text),
            Key::Series(strategy, _) => {
                scene.stroke(across, Ink::of_strategy(strategy));
                scene.point(swatch.centre(), strategy);
            }
            Key::Incomplete => scene.incomplete(swatch),
            Key::Expected => scene.expected(swatch),
            Key::Range => scene.range((1.0, size.width - 1.0), size.height / 2.0),
            Key::Deadline => scene.deadline((0.0, size.width), size.height / 2.0),
            Key::DidNotRun => scene.absence(swatch.centre(), ABSENCE_SWATCH_SIDE),
        }
        scene
    }
}
