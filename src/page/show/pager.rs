//! Turns the pages of a long list.

use leptos::prelude::*;
use runlens::present::Part;
use runlens::words::text;

use crate::address::Address;

/// Says which rows are shown, and has buttons for the pages before and after.
#[component]
pub fn Pager(#[prop(into)] part: Signal<Part>) -> impl IntoView {
    let address = expect_context::<Address>();
    let turn =
        move |by: isize| address.go(|view| view.table_page = part.get_untracked().page.saturating_add_signed(by));
    view! {
        <div class="pager">
            <span class="muted">{move || part.get().text()}</span>
            <button disabled=move || part.get().is_first() on:click=move |_| turn(-1)>{text!(previous_page)}</button>
            <button disabled=move || part.get().is_last() on:click=move |_| turn(1)>{text!(next_page)}</button>
        </div>
    }
}
