//! Drag, pinch and wheel.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::html;
use leptos::prelude::*;
use runlens::view::Camera;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDivElement, PointerEvent, WheelEvent};

use super::Timeline;

/// A press that moves less than this many pixels is a click.
const SLOP: f64 = 4.0;

#[derive(Clone, Copy)]
struct Pointer {
    id: i32,
    x: f64,
    y: f64,
}

impl Pointer {
    fn of(event: &PointerEvent) -> Pointer {
        Pointer { id: event.pointer_id(), x: event.client_x().into(), y: event.client_y().into() }
    }
}

pub fn follow_gestures(timeline: Timeline, plot: NodeRef<html::Div>, scroller: NodeRef<html::Div>) {
    let down = StoredValue::new(Vec::<Pointer>::new());
    Effect::new(move |_: Option<Option<[EventListener; 5]>>| {
        let (plot, scroller) = (plot.get()?, scroller.get()?);
        let release = move |event: &web_sys::Event| {
            down.update_value(|down| {
                down.retain(|pointer| pointer.id != event.unchecked_ref::<PointerEvent>().pointer_id())
            })
        };
        let (dragged, wheeled) = (plot.clone(), plot.clone());
        Some([
            EventListener::new(&plot, "pointerdown", move |event| {
                down.write_value().push(Pointer::of(event.unchecked_ref()))
            }),
            EventListener::new(&plot, "pointermove", move |event| {
                drag(timeline, &mut down.write_value(), event.unchecked_ref(), &dragged, &scroller)
            }),
            EventListener::new(&window(), "pointerup", release),
            EventListener::new(&window(), "pointercancel", release),
            EventListener::new_with_options(
                &plot,
                "wheel",
                EventListenerOptions::enable_prevent_default(),
                move |event| wheel(timeline, event.unchecked_ref(), &wheeled),
            ),
        ])
    });
}

fn drag(
    timeline: Timeline,
    down: &mut [Pointer],
    event: &PointerEvent,
    plot: &HtmlDivElement,
    scroller: &HtmlDivElement,
) {
    let now = Pointer::of(event);
    let Some(index) = down.iter().position(|pointer| pointer.id == now.id) else { return };
    let before = down[index];
    if !plot.has_pointer_capture(now.id) {
        if (now.x - before.x).hypot(now.y - before.y) < SLOP {
            return;
        }
        // This also keeps the click at its end from reaching the canvas.
        let _ = plot.set_pointer_capture(now.id);
    }
    down[index] = now;
    let bounds = plot.get_bounding_client_rect();
    match down.iter().find(|other| other.id != now.id) {
        // A pinch: the time under the other finger stays there.
        Some(other) => {
            let apart = |pointer: Pointer| (pointer.x - other.x).abs().max(24.0);
            timeline.move_camera(|camera| {
                camera.zoomed(apart(before) / apart(now), (other.x - bounds.left()) / bounds.width())
            });
        }
        None => timeline.move_camera(|camera| camera.panned((before.x - now.x) / bounds.width())),
    }
    // A finger scrolls by itself.
    if event.pointer_type() == "mouse" {
        scroller.set_scroll_top(scroller.scroll_top() + (before.y - now.y) as i32);
    }
}

fn wheel(timeline: Timeline, event: &WheelEvent, plot: &HtmlDivElement) {
    let bounds = plot.get_bounding_client_rect();
    let pixels = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
    let (across, down) = (event.delta_x() * pixels, event.delta_y() * pixels);
    // A touchpad's pinch comes as a wheel with Ctrl held, in small steps.
    if event.ctrl_key() || event.meta_key() {
        let anchor = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
        timeline.move_camera(|camera: Camera| camera.zoomed((down.clamp(-35.0, 35.0) / 100.0).exp(), anchor));
    } else if event.shift_key() || across.abs() > down.abs() {
        timeline.move_camera(|camera| camera.panned(if across == 0.0 { down } else { across } / bounds.width()));
    } else {
        return;
    }
    event.prevent_default();
}
