//! A chart as small as a word, of which a view may have dozens.

use leptos::html;
use leptos::prelude::*;
use runlens::present::chart::{Chart, Scene, Size};

use super::{Screen, paint};
use crate::reactive::effect;

/// Unlike a `Canvas`, it is not measured and follows no pointer, so the browser need not lay the page out for it.
pub fn icon(chart: &impl Chart, width: f64, height: f64) -> AnyView {
    painted(chart.scene(Size { width, height }).take_shapes())
}

/// This is apart from [`icon`] so that it is not compiled again for each kind of chart.
fn painted(scene: Scene<()>) -> AnyView {
    let screen = expect_context::<Screen>();
    let canvas = NodeRef::<html::Canvas>::new();
    effect(move || {
        if let Some(canvas) = canvas.get() {
            paint(&scene, canvas, &screen.palette.read(), screen.ratio.get());
        }
    });
    view! { <canvas node_ref=canvas aria-hidden="true" /> }.into_any()
}
