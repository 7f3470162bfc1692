//! One figure against another: a curve for each strategy, or a point for each task.

use std::sync::Arc;

use super::axis::{Upright, round_step};
use super::scene::{Align, Rect, Scene, Size, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::model::{Span, Unit};
use crate::plan::{Curve, Estimates, Experiment, MEASURES, METHODS, Strategy};
use crate::simulate::{Fewest, Replayed, Step, Timeouts};
use crate::support::text::printable;
use crate::words;

#[derive(Clone, Default, PartialEq)]
pub struct Plot {
    /// What is along the bottom, and up the side.
    across: (&'static str, Unit),
    up: (&'static str, Unit),
    series: Arc<[Series]>,
    /// A place along the bottom to point out.
    note: Option<(f64, String)>,
    /// Points of the first series to point out.
    callouts: Vec<(usize, String)>,
    /// A line by its height at zero and its slope, with what it means.
    line: Option<(f64, f64, &'static str)>,
    /// What a click does.
    hint: &'static str,
}

#[derive(PartialEq)]
struct Series {
    /// With none, it is the plot's only series, and each point has a name.
    strategy: Option<Strategy>,
    is_joined: bool,
    points: Vec<(f64, f64, String)>,
}

impl Series {
    fn of(strategy: Strategy, points: impl Iterator<Item = (usize, f64)>) -> Series {
        Series {
            strategy: Some(strategy),
            is_joined: true,
            points: points.map(|(x, y)| (x as f64, y, String::new())).collect(),
        }
    }

    fn only(is_joined: bool, points: impl Iterator<Item = (f64, f64, String)>) -> Arc<[Series]> {
        Arc::from([Series { strategy: None, is_joined, points: points.collect() }])
    }
}

impl Plot {
    pub fn of_curve(curve: &Curve) -> Plot {
        let series = |(nth, strategy)| {
            Series::of(
                strategy,
                curve.points.iter().map(|(workers, makespans): &(_, [f64; 4])| (*workers, makespans[nth])),
            )
        };
        Plot {
            across: ("Workers", Unit::Count),
            up: ("Makespan", curve.unit),
            series: Strategy::SPLITS.into_iter().enumerate().map(series).collect(),
            note: Some((curve.enough as f64, format!("enough at {}", words::count(curve.enough)))),
            hint: "Select to plan for so many",
            ..Plot::default()
        }
    }

    pub fn of_estimates(estimates: &Estimates, unit: Unit) -> Plot {
        let points = estimates.points.iter().map(|(task, cost, took)| (*cost, *took, printable(task).into_owned()));
        let line = Some((0.0, estimates.seconds_per_cost, "a perfect estimate"));
        Plot {
            across: ("Estimate", unit),
            up: ("Measured", Unit::Seconds),
            series: Series::only(false, points),
            line,
            ..Plot::default()
        }
    }

    /// `measure` is an index into [`MEASURES`].
    pub fn of_experiment(experiment: &Experiment, measure: usize) -> Plot {
        let measure = &MEASURES[measure];
        let series = |nth: usize| {
            Series::of(
                METHODS[nth],
                experiment.rounds.iter().map(|(tasks, figures)| (*tasks, (measure.of)(&figures[nth]))),
            )
        };
        Plot {
            across: ("Tasks", Unit::Count),
            up: (measure.title, measure.unit),
            series: (0..METHODS.len()).rev().map(series).collect(),
            ..Plot::default()
        }
    }

    pub fn of_fewest(fewest: &Fewest) -> Plot {
        let name = |step: &Step| {
            if step.without.is_empty() {
                "All servers".to_owned()
            } else {
                format!("Also without {}", printable(&step.without))
            }
        };
        let points = fewest.steps.iter().map(|step| (step.servers as f64, step.missed, name(step)));
        let line = Some((fewest.tolerance, 0.0, "what may be missed"));
        Plot {
            across: ("Servers", Unit::Count),
            up: ("Missed", Unit::Share),
            series: Series::only(true, points),
            line,
            ..Plot::default()
        }
    }

    /// A point for each timeout, in their order.
    pub fn of_timeouts(timeouts: &Timeouts) -> Plot {
        let name = |replayed: &Replayed| replayed.length().to_string();
        // Far longer timeouts would squeeze the others into a corner.
        let longest = timeouts.chosen.timeout.max(timeouts.suggested.timeout).max(Span::HOUR).scaled(4.0);
        let points = timeouts.tried.iter().take_while(|replayed| replayed.timeout <= longest).map(|replayed| {
            (replayed.queued.secs_f64(), replayed.idle.secs_f64(), format!("A timeout of {}", name(replayed)))
        });
        let mut callouts = vec![(timeouts.suggested, "suggested"), (timeouts.chosen, "set")];
        callouts.dedup_by_key(|(replayed, _)| (replayed.queued, replayed.idle));
        let callout = |(replayed, what): (Replayed, &str)| {
            Some((timeouts.tried.iter().position(|other| *other == replayed)?, format!("{}, {what}", name(&replayed))))
        };
        Plot {
            across: ("Time spent queueing", Unit::Seconds),
            up: ("Idle allocation", Unit::Seconds),
            series: Series::only(true, points),
            callouts: callouts.into_iter().filter_map(callout).collect(),
            hint: "Select to replay with it",
            ..Plot::default()
        }
    }

    /// What is along the bottom at a mark.
    pub fn across_at(&self, (series, point): (usize, usize)) -> f64 {
        self.series[series].points[point].0
    }
}

impl Chart for Plot {
    /// A series, and one of its points.
    type Mark = (usize, usize);

    fn keys(&self) -> Vec<Key> {
        let strategies = self.series.iter().rev().filter_map(|series| series.strategy).map(Key::Strategy);
        strategies.chain(self.line.map(|(.., meaning)| Key::Line(meaning))).collect()
    }

    fn scene(&self, size: Size) -> Scene<(usize, usize)> {
        // The name of the bottom scale takes a line of its own.
        let mut scene = Scene::new(Size { height: size.height - 14.0, ..size });
        let all = || self.series.iter().flat_map(|series| &series.points);
        let (widest, tallest) = all()
            .fold((f64::MIN_POSITIVE, self.line.map_or(0.0, |line| line.0)), |(x, y), point| {
                (point.0.max(x), point.1.max(y))
            });
        let scale = Upright::draw(&mut scene, (0.0, tallest), self.up.1);
        let (plot, (title, unit)) = (scale.plot, self.across);
        let x = |value: f64| plot.left + (plot.width() - 8.0) * value / widest;
        let step = round_step(unit, widest * (text_width(&unit.text(widest)) + 36.0) / plot.width().max(80.0));
        for tick in (0..=(widest / step) as usize).map(|tick| tick as f64 * step) {
            scene.text(unit.text(tick), (x(tick), plot.bottom + 13.0), Align::Centre, Ink::Muted);
        }
        scene.size = size;
        scene.text(
            format!("{title} (across), {} (up)", self.up.0.to_lowercase()),
            (plot.centre().0, size.height - 7.0),
            Align::Centre,
            Ink::Muted,
        );

        if let Some((base, slope, _)) = self.line {
            let end = if slope > 0.0 { widest.min(scale.high / slope) } else { widest };
            scene.stroke([(x(0.0), scale.y(base)), (x(end), scale.y(base + end * slope))], Ink::Text);
        }
        if let Some((at, text)) = &self.note {
            scene.fill(Rect::between((x(*at), x(*at)), (plot.top, plot.bottom)), Ink::Text);
            let (gap, align) = if *at > widest / 2.0 { (-6.0, Align::Right) } else { (6.0, Align::Left) };
            scene.text(text.clone(), (x(*at) + gap, plot.top + 10.0), align, Ink::Text);
        }
        for (index, Series { strategy, is_joined, points }) in self.series.iter().enumerate() {
            let places = || points.iter().map(|point| (x(point.0), scale.y(point.1)));
            let style = strategy.unwrap_or(Strategy::Best);
            if *is_joined {
                scene.stroke(places(), Ink::of_strategy(style));
            }
            for (nth, (x, y)) in places().enumerate() {
                scene.point((x, y), style);
                scene.mark(Rect::between((x, x), (y, y)).at_least(6.0, 6.0), (index, nth));
            }
        }
        // Each stands a line above the one before, so that two close points keep their labels apart.
        let mut line = plot.bottom;
        for (nth, text) in &self.callouts {
            let (at, y) = (x(self.series[0].points[*nth].0), scale.y(self.series[0].points[*nth].1));
            line = if (y - 14.0 - line).abs() < 14.0 { line - 15.0 } else { y - 14.0 };
            scene.outline(Rect::between((at, at), (y, y)).at_least(11.0, 11.0), Ink::Text);
            scene.text(text.clone(), (at + 6.0, line.max(6.0)), Align::Left, Ink::Text);
        }
        scene
    }

    fn tip(&self, (series, nth): (usize, usize)) -> Option<Tip> {
        let ((x, y, name), (title, unit)) = (self.series.get(series)?.points.get(nth)?, self.across);
        if self.series[series].strategy.is_none() {
            return Some(
                Tip::new(name.clone(), self.hint).with(title, unit.text(*x)).with(self.up.0, self.up.1.text(*y)),
            );
        }
        let tip = Tip::new(format!("{title}: {}", unit.text(*x)), self.hint);
        let facts =
            self.series.iter().rev().filter_map(|series| Some((series.strategy?.title(), series.points.get(nth)?.1)));
        Some(facts.fold(tip, |tip, (title, value)| tip.with(title, self.up.1.text(value))))
    }
}
