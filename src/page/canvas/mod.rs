//! The canvas component. It owns size, pixel ratio, theme and tooltip, and a chart supplies the rest.

mod any_chart;
mod brush;
mod icon;
mod screen;
mod tooltip;

use std::rc::Rc;

use leptos::html;
use leptos::prelude::*;
use runlens::present::chart::{Chart, Key, Palette, Scene, Size};
use runlens::words::text;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, MouseEvent};

use crate::data::Data;
use crate::reactive::{effect, memo};
use any_chart::{AnyChart, LiveChart, Point};
use brush::Brush;
pub use icon::icon;
pub use screen::{Screen, palette, use_size};
pub use tooltip::{Tooltip, TooltipLayer};

// These sizes are in CSS pixels.
const SWATCH_WIDTH: f64 = 16.0;
const SWATCH_HEIGHT: f64 = 12.0;

#[component]
pub fn Canvas<C: Chart + Clone + Send + Sync + 'static>(
    #[prop(into)] chart: Signal<Option<C>>,
    /// What a screen reader says. Without it, the chart is a decoration.
    #[prop(optional, into)]
    label: Option<Signal<String>>,
    /// Gets the chart, and the mark that was clicked.
    #[prop(optional)]
    on_pick: Option<Callback<(C, C::Mark)>>,
    /// Whether the page is ready once this is drawn.
    #[prop(optional)]
    main: bool,
) -> impl IntoView {
    canvas(Rc::new(LiveChart::new(chart, on_pick)), label, main)
}

/// What the pointer is on.
#[derive(Clone, Copy, PartialEq)]
enum Hover {
    Nothing,
    Mark,
    ClickableMark,
}

fn canvas(chart: Rc<dyn AnyChart>, label: Option<Signal<String>>, is_main: bool) -> AnyView {
    let screen = expect_context::<Screen>();
    let tooltip = expect_context::<Tooltip>();
    let data = expect_context::<Data>();
    let holder = NodeRef::<html::Div>::new();
    let canvas = NodeRef::<html::Canvas>::new();
    let chart = StoredValue::new_local(chart);
    let hover = RwSignal::new(Hover::Nothing);

    let measured = use_size(holder);
    let own_height = memo(move || chart.get_value().own_height());
    let has_own_height = own_height.get_untracked().is_some();
    // To follow a height that the chart itself has set would cost a second drawing.
    let room = memo(move || if has_own_height { Size { height: 0.0, ..measured.get() } } else { measured.get() });

    effect(move || {
        let Some(canvas) = canvas.get().filter(|_| room.get().width > 0.0) else { return };
        let Some(scene) = chart.get_value().draw(room.get()) else { return canvas.set_width(0) };
        paint(&scene, canvas, &screen.palette.get(), screen.ratio.get());
        // The tooltip was about the drawing before.
        if hover.get_untracked() != Hover::Nothing {
            tooltip.hide();
        }
        if is_main && !data.shown.get_untracked() {
            data.shown.set(true);
        }
    });
    on_cleanup(move || tooltip.hide());

    let show_tip = move |event: web_sys::PointerEvent| {
        let is_dragging = event.buttons() != 0;
        let point = point_on(canvas, &event).filter(|_| !is_dragging);
        let tip = point.and_then(|point| chart.get_value().tip_at(point));
        hover.set(match &tip {
            None => Hover::Nothing,
            Some(tip) if tip.hint.is_empty() => Hover::Mark,
            Some(_) => Hover::ClickableMark,
        });
        tooltip.show(tip, &event);
    };
    let hide_tip = move |_| {
        hover.set(Hover::Nothing);
        tooltip.hide();
    };
    let pick = move |event: MouseEvent| {
        if let Some(point) = point_on(canvas, &event) {
            chart.get_value().pick_at(point);
        }
    };
    view! {
        <div
            class="canvas"
            class:sized=has_own_height
            class:pointing=move || hover.get() == Hover::ClickableMark
            style:height=move || own_height.get().map(|height| format!("{height}px"))
            node_ref=holder
        >
            <canvas
                node_ref=canvas
                role=label.map(|_| "img")
                aria-label=move || label.map(|label| label.get())
                aria-hidden=label.is_none().then_some("true")
                on:pointermove=show_tip
                on:pointerleave=hide_tip
                on:click=pick
            />
        </div>
    }
    .into_any()
}

fn point_on(canvas: NodeRef<html::Canvas>, event: &MouseEvent) -> Option<Point> {
    let bounds = canvas.get_untracked()?.get_bounding_client_rect();
    Some((f64::from(event.client_x()) - bounds.left(), f64::from(event.client_y()) - bounds.top()))
}

/// Gives the canvas the scene's size, and paints the scene. `ratio` is the number of device pixels to a CSS pixel.
pub fn paint(scene: &Scene<()>, canvas: HtmlCanvasElement, palette: &Palette, ratio: f64) {
    let width = (scene.size.width * ratio).round();
    let height = (scene.size.height * ratio).round();
    let Ok(Some(context)) = canvas.get_context("2d") else { return };
    let context: CanvasRenderingContext2d = context.unchecked_into();
    // Setting the size clears a canvas too, but is slower.
    if canvas.width() == width as u32 && canvas.height() == height as u32 {
        context.clear_rect(0.0, 0.0, width, height);
    } else {
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
    }
    // Its CSS size must be whole device pixels, or the browser would resample it.
    let _ = canvas.set_attribute("style", &format!("width:{}px;height:{}px", width / ratio, height / ratio));
    let Some(mut brush) = Brush::new(context) else { return };
    if let Err(error) = scene.paint(&mut brush, palette, ratio) {
        leptos::logging::error!("a chart could not be drawn: {error}");
    }
}

#[component]
pub fn Legend(#[prop(into)] keys: Signal<Vec<Key>>) -> impl IntoView {
    let keys = memo(move || keys.get());
    let entry = |key: Key| view! { <li>{icon(&key, SWATCH_WIDTH, SWATCH_HEIGHT)}{key.label().to_owned()}</li> };
    view! {
        <ul class="legend" aria-label=text!(legend_title)>
            {move || keys.get().into_iter().map(entry).collect_view()}
        </ul>
    }
}
