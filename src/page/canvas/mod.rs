//! The canvas component. It owns size, pixel ratio, theme and tooltip, and a chart supplies the rest.

mod any_chart;
mod brush;
#[allow(dead_code)] // TRANSITION
mod charts;
mod drawn;
mod icon;
mod screen;
mod tooltip;

use std::cell::RefCell;
use std::rc::Rc;

use leptos::html;
use leptos::prelude::*;
use runlens::present::chart::{Chart, Key, Palette, Scene, Size};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, MouseEvent};

use crate::data::Data;
use any_chart::{AnyChart, LiveChart};
use brush::Brush;
#[allow(unused_imports)] // TRANSITION
pub use charts::{LanesCanvas, PlotCanvas};
pub use drawn::Drawn;
pub use icon::icon;
pub use screen::{Screen, palette, use_size};
pub use tooltip::{Tooltip, TooltipLayer};

#[component]
pub fn Canvas<C: Chart + Clone + Send + Sync + 'static>(
    #[prop(into)] chart: Signal<Option<C>>,
    /// What a screen reader says. Without it, the chart is a decoration.
    #[prop(optional, into)]
    label: Option<Signal<String>>,
    #[prop(optional)] on_pick: Option<Callback<(C, C::Mark)>>,
    /// Whether the page is ready once this is drawn.
    #[prop(optional)]
    main: bool,
) -> impl IntoView {
    canvas(Rc::new(LiveChart { chart, on_pick, drawn: RefCell::default() }), label, main)
}

fn canvas(chart: Rc<dyn AnyChart>, label: Option<Signal<String>>, main: bool) -> AnyView {
    let (screen, tooltip, data) = (expect_context::<Screen>(), expect_context::<Tooltip>(), expect_context::<Data>());
    let (holder, canvas) = (NodeRef::<html::Div>::new(), NodeRef::<html::Canvas>::new());
    let chart = StoredValue::new_local(chart);
    let (measured, own_height) = (use_size(holder), Memo::new(move |_| chart.get_value().own_height()));
    let is_sized = own_height.get_untracked().is_some();
    // Following a height that the chart itself has set would cost a second drawing.
    let room =
        Memo::new(move |_| Size { height: if is_sized { 0.0 } else { measured.get().height }, ..measured.get() });
    // Set while a mark is under the pointer, and true if a click on it does something.
    let pointing = RwSignal::new(None);

    Effect::new(move || {
        let Some(canvas) = canvas.get().filter(|_| room.get().width > 0.0) else { return };
        let Some(scene) = chart.get_value().draw(room.get()) else { return canvas.set_width(0) };
        paint(&scene, canvas, &screen.palette.get(), screen.ratio.get());
        if pointing.get_untracked().is_some() {
            tooltip.hide();
        }
        if main && !data.shown.get_untracked() {
            data.shown.set(true);
        }
    });
    on_cleanup(move || tooltip.hide());
    if label.is_some() {
        expect_context::<Drawn>().add_chart(holder, move |size| chart.try_get_value()?.figure(size));
    }

    let point_of = move |event: &MouseEvent| {
        let corner = canvas.get_untracked()?.get_bounding_client_rect();
        Some((f64::from(event.client_x()) - corner.left(), f64::from(event.client_y()) - corner.top()))
    };
    let hover = move |event: web_sys::PointerEvent| {
        let tip = point_of(&event).filter(|_| event.buttons() == 0).and_then(|point| chart.get_value().tip_at(point));
        pointing.set(tip.as_ref().map(|tip| !tip.hint.is_empty()));
        tooltip.show(tip, &event);
    };
    let leave = move |_| {
        pointing.set(None);
        tooltip.hide();
    };
    let click =
        move |event: MouseEvent| point_of(&event).into_iter().for_each(|point| chart.get_value().pick_at(point));
    view! {
        <div
            class="canvas"
            class:sized=is_sized
            class:pointing=move || pointing.get() == Some(true)
            style:height=move || own_height.get().map(|height| format!("{height}px"))
            node_ref=holder
        >
            <canvas
                node_ref=canvas
                role=label.map(|_| "img")
                aria-label=move || label.map(|label| label.get())
                aria-hidden=label.is_none().then_some("true")
                on:pointermove=hover
                on:pointerleave=leave
                on:click=click
            />
        </div>
    }
    .into_any()
}

pub fn paint(scene: &Scene<()>, canvas: HtmlCanvasElement, palette: &Palette, ratio: f64) {
    let Size { width, height } = scene.size;
    let [width, height] = [width, height].map(|css| (css * ratio).round());
    let Ok(Some(context)) = canvas.get_context("2d") else { return };
    let context: CanvasRenderingContext2d = context.unchecked_into();
    if (canvas.width(), canvas.height()) == (width as u32, height as u32) {
        context.clear_rect(0.0, 0.0, width, height);
    } else {
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
    }
    // Its CSS size is whole device pixels, or the browser would resample it.
    let _ = canvas.set_attribute("style", &format!("width:{}px;height:{}px", width / ratio, height / ratio));
    if let Some(Err(error)) = Brush::on(context).map(|mut brush| scene.paint(&mut brush, palette, ratio)) {
        leptos::logging::error!("a chart could not be drawn: {error}");
    }
}

#[component]
pub fn Legend(#[prop(into)] keys: Signal<Vec<Key>>) -> impl IntoView {
    let (keys, list) = (Memo::new(move |_| keys.get()), NodeRef::new());
    expect_context::<Drawn>().add_legend(list, keys);
    let entry = |key: Key| view! { <li>{icon(&key, 16.0, 12.0)}{key.label()}</li> };
    view! { <ul node_ref=list class="legend" aria-label="Legend">{move || keys.get().into_iter().map(entry).collect_view()}</ul> }
}
