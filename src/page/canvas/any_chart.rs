//! Hides a chart's type behind a trait, so that the canvas component is compiled and downloaded only once.

use std::cell::RefCell;

use leptos::prelude::*;
use runlens::present::chart::{Chart, Scene, Size, Tip};

/// An x and a y, in CSS pixels from the canvas's top left corner.
pub type Point = (f64, f64);

pub trait AnyChart {
    /// The height that its rows need, or `None` if it fills the room that it is given.
    fn own_height(&self) -> Option<f64>;

    /// Lays the chart out and returns what to paint, if there is a chart. Later points refer to this drawing.
    fn draw(&self, room: Size) -> Option<Scene<()>>;

    fn tip_at(&self, point: Point) -> Option<Tip>;

    /// Handles a click.
    fn pick_at(&self, point: Point);
}

/// A chart that follows a signal.
pub struct LiveChart<C: Chart + Send + Sync + 'static> {
    chart: Signal<Option<C>>,
    on_pick: Option<Callback<(C, C::Mark)>>,
    /// What is on the canvas. It can lag behind the signal, and the pointer must find what the user sees.
    painted: RefCell<Option<Painted<C>>>,
}

struct Painted<C: Chart> {
    chart: C,
    /// The chart's scene, without its shapes.
    marks: Scene<C::Mark>,
}

impl<C: Chart + Clone + Send + Sync> LiveChart<C> {
    pub fn new(chart: Signal<Option<C>>, on_pick: Option<Callback<(C, C::Mark)>>) -> Self {
        LiveChart { chart, on_pick, painted: RefCell::default() }
    }

    fn mark_at(&self, (x, y): Point) -> Option<(C, C::Mark)> {
        let painted = self.painted.borrow();
        let Painted { chart, marks } = painted.as_ref()?;
        let mark = marks.mark_at(x, y)?;
        Some((chart.clone(), mark))
    }
}

impl<C: Chart + Clone + Send + Sync> AnyChart for LiveChart<C> {
    fn own_height(&self) -> Option<f64> {
        C::OWN_HEIGHT.map(|height| self.chart.read().as_ref().map_or(0.0, height))
    }

    fn draw(&self, room: Size) -> Option<Scene<()>> {
        self.painted.take();
        let chart = self.chart.get()?;
        let height = C::OWN_HEIGHT.map_or(room.height, |height| height(&chart));
        let mut scene = chart.scene(Size { height, ..room });
        let shapes = scene.take_shapes();
        self.painted.replace(Some(Painted { chart, marks: scene }));
        Some(shapes)
    }

    fn tip_at(&self, point: Point) -> Option<Tip> {
        self.mark_at(point).and_then(|(chart, mark)| chart.tip(mark))
    }

    fn pick_at(&self, point: Point) {
        if let Some((on_pick, picked)) = self.on_pick.zip(self.mark_at(point)) {
            on_pick.run(picked);
        }
    }
}
