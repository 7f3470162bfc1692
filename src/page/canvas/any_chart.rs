//! A chart of any kind, so that the canvas component is downloaded and compiled once.

use std::cell::RefCell;

use leptos::prelude::*;
use runlens::present::chart::{Chart, Scene, Size, Tip};

/// In CSS pixels from the canvas's corner.
pub type Point = (f64, f64);

pub trait AnyChart {
    fn own_height(&self) -> Option<f64>;

    /// What to paint, if there is a chart. From then on, points are on this drawing.
    fn draw(&self, room: Size) -> Option<Scene<()>>;

    /// A drawing for an export, which leaves the one on the page as it is.
    fn figure(&self, size: Size) -> Option<Scene<()>>;

    fn tip_at(&self, point: Point) -> Option<Tip>;

    fn pick_at(&self, point: Point);
}

pub struct LiveChart<C: Chart + Send + Sync + 'static> {
    pub chart: Signal<Option<C>>,
    pub on_pick: Option<Callback<(C, C::Mark)>>,
    pub drawn: RefCell<Option<(C, Scene<C::Mark>)>>,
}

impl<C: Chart + Clone + Send + Sync> LiveChart<C> {
    fn under(&self, (x, y): Point) -> Option<(C, C::Mark)> {
        self.drawn.borrow().as_ref().and_then(|(chart, scene)| Some((chart.clone(), scene.mark_at(x, y)?)))
    }
}

impl<C: Chart + Clone + Send + Sync> AnyChart for LiveChart<C> {
    fn own_height(&self) -> Option<f64> {
        C::OWN_HEIGHT.map(|height| self.chart.read().as_ref().map_or(0.0, height))
    }

    fn draw(&self, room: Size) -> Option<Scene<()>> {
        self.drawn.take();
        let chart = self.chart.get()?;
        let mut scene =
            chart.scene(Size { height: C::OWN_HEIGHT.map_or(room.height, |height| height(&chart)), ..room });
        let shapes = scene.take_shapes();
        self.drawn.replace(Some((chart, scene)));
        Some(shapes)
    }

    fn figure(&self, size: Size) -> Option<Scene<()>> {
        Some(self.chart.try_get_untracked()??.scene(size).take_shapes())
    }

    fn tip_at(&self, point: Point) -> Option<Tip> {
        self.under(point).and_then(|(chart, mark)| chart.tip(mark))
    }

    fn pick_at(&self, point: Point) {
        if let Some((on_pick, picked)) = self.on_pick.zip(self.under(point)) {
            on_pick.run(picked);
        }
    }
}
