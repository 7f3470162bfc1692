//! The page's one tooltip.

use gloo::utils::document_element;
use leptos::prelude::*;
use runlens::present::chart::Tip;
use web_sys::MouseEvent;

use crate::reactive::memo;

/// The distance between the pointer and the tooltip, in CSS pixels.
const POINTER_GAP: i32 = 14;

#[derive(Clone, Copy, Default)]
pub struct Tooltip {
    tip: RwSignal<Option<Tip>>,
    /// Its place on the screen, as CSS.
    position: RwSignal<String>,
}

impl Tooltip {
    /// Shows the tip beside the pointer, on the side that has more room.
    pub fn show(self, tip: Option<Tip>, pointer: &MouseEvent) {
        let page = document_element();
        let horizontal = offset_towards_middle(pointer.client_x(), page.client_width(), "left", "right");
        let vertical = offset_towards_middle(pointer.client_y(), page.client_height(), "top", "bottom");
        self.position.set(format!("{horizontal};{vertical}"));
        self.tip.set(tip);
    }

    pub fn hide(self) {
        self.tip.try_set(None);
    }
}

/// The CSS for one axis. `start` and `end` are the properties that measure from its two edges.
fn offset_towards_middle(pointer: i32, length: i32, start: &str, end: &str) -> String {
    if pointer < length / 2 {
        format!("{start}:{}px", pointer + POINTER_GAP)
    } else {
        format!("{end}:{}px", length - pointer + POINTER_GAP)
    }
}

#[component]
pub fn TooltipLayer() -> impl IntoView {
    let tooltip = expect_context::<Tooltip>();
    // The content is built again only when the pointer reaches another mark.
    let tip = memo(move || tooltip.tip.get());
    let fact = |(name, value): (String, String)| view! { <dt>{name}</dt><dd>{value}</dd> };
    move || {
        let Tip { title, facts, hint } = tip.get()?;
        Some(view! {
            <div class="tooltip" role="tooltip" style=tooltip.position>
                <strong>{title}</strong>
                <dl>{facts.into_iter().map(fact).collect_view()}</dl>
                <small>{hint}</small>
            </div>
        })
    }
}
