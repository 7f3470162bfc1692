//! Turns the pages of a long list of lanes.

use leptos::prelude::*;
use runlens::present::Part;
use runlens::present::lanes::LaneOrder;

use crate::address::Address;
use crate::reactive::Show;

/// A small pager for a panel's heading. It is hidden while all lanes fit on one page.
#[component]
pub fn LanePager(#[prop(into)] part: Signal<Part>, order: LaneOrder) -> impl IntoView {
    let address = expect_context::<Address>();
    let turn = move |by: isize| address.go(|view| view.lane_page = part.get_untracked().page.saturating_add_signed(by));
    let is_first = move || part.get().is_first();
    let is_last = move || part.get().is_last();
    view! {
        <Show when=move || part.get().is_partial()>
            <div class="inline">
                <span class="muted">{move || order.range(part.get())}</span>
                <button class="icon" aria-label=order.previous_page() disabled=is_first on:click=move |_| turn(-1)>
                    "‹"
                </button>
                <button class="icon" aria-label=order.next_page() disabled=is_last on:click=move |_| turn(1)>
                    "›"
                </button>
            </div>
        </Show>
    }
}
