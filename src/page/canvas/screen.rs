//! What a chart must follow: the theme, the pixel ratio and its own size.

use gloo::events::EventListener;
use gloo::utils::document_element;
use leptos::html;
use leptos::prelude::*;
use runlens::present::chart::{Palette, Size};
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

#[derive(Clone, Copy)]
pub struct Screen {
    pub palette: RwSignal<Palette>,
    pub ratio: RwSignal<f64>,
}

impl Screen {
    pub fn follow() -> Screen {
        let screen = Screen { palette: RwSignal::new(palette()), ratio: RwSignal::new(window().device_pixel_ratio()) };
        std::mem::forget(on_media_change("(prefers-color-scheme: dark)", move || screen.palette.set(palette())));
        // A query can only tell that the ratio has left one value, so each ratio needs its own.
        Effect::new(move |_: Option<Option<EventListener>>| {
            on_media_change(&format!("(resolution: {}dppx)", screen.ratio.get()), move || {
                screen.ratio.set(window().device_pixel_ratio())
            })
        });
        screen
    }
}

fn on_media_change(query: &str, then: impl Fn() + 'static) -> Option<EventListener> {
    window().match_media(query).ok()?.map(|query| EventListener::new(&query, "change", move |_| then()))
}

/// The style sheet is the one place that names colours.
pub fn palette() -> Palette {
    let style = window().get_computed_style(&document_element()).ok().flatten();
    Palette::new(|ink| {
        style.as_ref().and_then(|style| style.get_property_value(&format!("--{ink}")).ok()).unwrap_or_default()
    })
}

struct Watch(ResizeObserver, #[expect(dead_code, reason = "kept for the observer to call")] Closure<dyn Fn()>);

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}

/// An element's inner size, in CSS pixels.
pub fn use_size(element: NodeRef<html::Div>) -> Memo<Size> {
    let size = RwSignal::new(Size::default());
    Effect::new(move |_: Option<Option<Watch>>| {
        let element = element.get()?;
        let measured = element.clone();
        let measure = move || {
            size.try_set(Size { width: measured.client_width().into(), height: measured.client_height().into() });
        };
        // An observer stays silent while the tab is in the background. By waiting for its turn, each new chart is
        // measured before any is painted, and the page is laid out once for them all.
        let first = measure.clone();
        leptos::task::spawn_local(async move { first() });
        let callback = Closure::new(measure);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(&element);
        Some(Watch(observer, callback))
    });
    Memo::new(move |_| size.get())
}
