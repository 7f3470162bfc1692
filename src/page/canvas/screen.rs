//! What a chart must follow: the theme, the pixel ratio and its own size.

use gloo::events::EventListener;
use gloo::utils::document_element;
use leptos::html;
use leptos::prelude::*;
use runlens::present::chart::{Palette, Size};
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

use crate::reactive::memo;

#[derive(Clone, Copy)]
pub struct Screen {
    pub palette: RwSignal<Palette>,
    /// The number of device pixels to a CSS pixel.
    pub ratio: RwSignal<f64>,
}

impl Screen {
    /// Reads both, and keeps them up to date from then on.
    pub fn follow() -> Screen {
        let screen = Screen { palette: RwSignal::new(palette()), ratio: RwSignal::new(window().device_pixel_ratio()) };
        if let Some(listener) = on_media_change("(prefers-color-scheme: dark)", move || screen.palette.set(palette())) {
            listener.forget();
        }
        // A media query can only tell that the ratio has left one value, so each ratio needs a listener of its own.
        Effect::new(move |_: Option<Option<EventListener>>| {
            let query = format!("(resolution: {}dppx)", screen.ratio.get());
            on_media_change(&query, move || screen.ratio.set(window().device_pixel_ratio()))
        });
        screen
    }
}

fn on_media_change(query: &str, handle: impl Fn() + 'static) -> Option<EventListener> {
    window().match_media(query).ok()?.map(|query| EventListener::new(&query, "change", move |_| handle()))
}

/// Reads the current theme's colours from the style sheet, which is the one place that names them.
pub fn palette() -> Palette {
    let style = window().get_computed_style(&document_element()).ok().flatten();
    Palette::new(|ink| {
        style.as_ref().and_then(|style| style.get_property_value(&format!("--{ink}")).ok()).unwrap_or_default()
    })
}

/// It observes an element until it is dropped.
struct SizeWatcher {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl Drop for SizeWatcher {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// An element's inner size, in CSS pixels. It is zero until the element has been measured.
pub fn use_size(element: NodeRef<html::Div>) -> Memo<Size> {
    let size = RwSignal::new(Size::default());
    Effect::new(move |_: Option<Option<SizeWatcher>>| {
        let element = element.get()?;
        let measured = element.clone();
        let measure = move || {
            size.try_set(Size { width: measured.client_width().into(), height: measured.client_height().into() });
        };
        // An observer is silent while the tab is in the background, so the first measurement does not wait for it.
        // As a task of its own, it comes before any new chart is painted, and the page is laid out once for them all.
        let measure_once = measure.clone();
        leptos::task::spawn_local(async move { measure_once() });
        let callback = Closure::new(measure);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(&element);
        Some(SizeWatcher { observer, _callback: callback })
    });
    memo(move || size.get())
}
