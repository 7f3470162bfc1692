//! The page's one tooltip.

use gloo::utils::document_element;
use leptos::prelude::*;
use runlens::present::chart::Tip;
use web_sys::MouseEvent;

#[derive(Clone, Copy, Default)]
pub struct Tooltip {
    tip: RwSignal<Option<Tip>>,
    place: RwSignal<String>,
}

impl Tooltip {
    /// Beside the pointer, on the side that has more room.
    pub fn show(self, tip: Option<Tip>, pointer: &MouseEvent) {
        let side = |at: i32, size: i32, near: &str, far: &str| match at < size / 2 {
            true => format!("{near}:{}px", at + 14),
            false => format!("{far}:{}px", size - at + 14),
        };
        let page = document_element();
        let across = side(pointer.client_x(), page.client_width(), "left", "right");
        self.place.set(format!("{across};{}", side(pointer.client_y(), page.client_height(), "top", "bottom")));
        self.tip.set(tip);
    }

    pub fn hide(self) {
        self.tip.try_set(None);
    }
}

#[component]
pub fn TooltipLayer() -> impl IntoView {
    let tooltip = expect_context::<Tooltip>();
    let tip = Memo::new(move |_| tooltip.tip.get());
    move || {
        tip.get().map(|tip| {
            view! {
                <div class="tooltip" role="tooltip" style=tooltip.place>
                    <strong>{tip.title}</strong>
                    <dl>{tip.facts.into_iter().map(|(name, value)| view! { <dt>{name}</dt><dd>{value}</dd> }).collect_view()}</dl>
                    <small>{tip.hint}</small>
                </div>
            }
        })
    }
}
