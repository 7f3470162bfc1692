//! Pans and zooms the timeline by drag, pinch and wheel.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{EventTarget, HtmlDivElement, PointerEvent, WheelEvent};

use super::Timeline;

/// A press that moves less than this many pixels is a click.
const MIN_DRAG: f64 = 4.0;
/// Fingers count as at least this many pixels apart, or the zoom would leap when one passes above the other.
const MIN_PINCH_WIDTH: f64 = 24.0;
/// Some wheels report lines, and not pixels.
const PIXELS_PER_LINE: f64 = 30.0;
/// Turning the wheel by this many pixels zooms by a factor of e.
const WHEEL_ZOOM_SCALE: f64 = 100.0;
/// One event zooms by at most this many pixels' worth, since a mouse's notch is far larger than a touchpad's step.
const MAX_WHEEL_ZOOM: f64 = 35.0;

/// Listens for gestures on the plot, for as long as the calling component exists.
pub fn follow_gestures(timeline: Timeline, plot: NodeRef<html::Div>, scroller: NodeRef<html::Div>) {
    // The effect keeps the listeners that it returns, and removes them by dropping them.
    Effect::new(move |_: Option<Option<Vec<EventListener>>>| {
        let gestures = Gestures { timeline, plot: plot.get()?, scroller: scroller.get()?, pressed: RefCell::default() };
        Some(Rc::new(gestures).listen())
    });
}

/// A finger or a pressed mouse, and where it last was.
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

struct Gestures {
    timeline: Timeline,
    plot: HtmlDivElement,
    scroller: HtmlDivElement,
    pressed: RefCell<Vec<Pointer>>,
}

impl Gestures {
    fn listen(self: Rc<Self>) -> Vec<EventListener> {
        let on_pointer = |target: &EventTarget, name: &'static str, handle: fn(&Gestures, &PointerEvent)| {
            let gestures = self.clone();
            EventListener::new(target, name, move |event| handle(&gestures, event.unchecked_ref()))
        };
        let gestures = self.clone();
        let options = EventListenerOptions::enable_prevent_default();
        vec![
            on_pointer(&self.plot, "pointerdown", Gestures::press),
            on_pointer(&self.plot, "pointermove", Gestures::drag),
            // A pointer may be released outside the plot.
            on_pointer(&window(), "pointerup", Gestures::release),
            on_pointer(&window(), "pointercancel", Gestures::release),
            EventListener::new_with_options(&self.plot, "wheel", options, move |event| {
                gestures.wheel(event.unchecked_ref());
            }),
        ]
    }

    fn press(&self, event: &PointerEvent) {
        self.pressed.borrow_mut().push(Pointer::of(event));
    }

    fn release(&self, event: &PointerEvent) {
        self.pressed.borrow_mut().retain(|pointer| pointer.id != event.pointer_id());
    }

    fn drag(&self, event: &PointerEvent) {
        let now = Pointer::of(event);
        let mut pressed = self.pressed.borrow_mut();
        let Some(pointer) = pressed.iter_mut().find(|pointer| pointer.id == now.id) else { return };
        let before = *pointer;
        if !self.plot.has_pointer_capture(now.id) {
            if (now.x - before.x).hypot(now.y - before.y) < MIN_DRAG {
                return;
            }
            // The capture also keeps the click at the end of the drag from reaching the canvas.
            let _ = self.plot.set_pointer_capture(now.id);
        }
        *pointer = now;

        if let Some(other) = pressed.iter().find(|other| other.id != now.id) {
            let width_to = |pointer: Pointer| (pointer.x - other.x).abs().max(MIN_PINCH_WIDTH);
            self.zoom_around(other.x, width_to(before) / width_to(now));
        } else {
            self.pan(before.x - now.x);
        }
        // For a finger, the browser scrolls the rows.
        if event.pointer_type() == "mouse" {
            self.scroller.set_scroll_top(self.scroller.scroll_top() + (before.y - now.y) as i32);
        }
    }

    fn wheel(&self, event: &WheelEvent) {
        let pixels_per_unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { PIXELS_PER_LINE };
        let delta_x = event.delta_x() * pixels_per_unit;
        let delta_y = event.delta_y() * pixels_per_unit;
        // A pinch on a touchpad also arrives as a wheel with Ctrl held.
        if event.ctrl_key() || event.meta_key() {
            let factor = (delta_y.clamp(-MAX_WHEEL_ZOOM, MAX_WHEEL_ZOOM) / WHEEL_ZOOM_SCALE).exp();
            self.zoom_around(event.client_x().into(), factor);
        } else if event.shift_key() || delta_x.abs() > delta_y.abs() {
            self.pan(if delta_x == 0.0 { delta_y } else { delta_x });
        } else {
            // The browser scrolls the rows.
            return;
        }
        event.prevent_default();
    }

    /// Shows `factor` times as much time, and keeps the time at this x of the window where it is.
    fn zoom_around(&self, x: f64, factor: f64) {
        let bounds = self.plot.get_bounding_client_rect();
        self.timeline.move_camera(|camera| camera.zoomed(factor, (x - bounds.left()) / bounds.width()));
    }

    fn pan(&self, pixels: f64) {
        self.timeline.pan_by(pixels / self.plot.get_bounding_client_rect().width());
    }
}
