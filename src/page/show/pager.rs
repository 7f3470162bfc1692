//! Turns the pages of a long list.

use leptos::prelude::*;
use runlens::present::Part;
use runlens::view::View;
use runlens::words::text;

use crate::address::Address;

/// Says which rows are shown, and has buttons for the pages before and after.
#[component]
pub fn Pager(
    #[prop(into)] part: Signal<Part>,
    /// Where the view keeps the page, if the list is not the view's main one.
    #[prop(default = |view| &mut view.table_page)]
    page_in: fn(&mut View) -> &mut usize,
) -> impl IntoView {
    let address = expect_context::<Address>();
    let turn = move |by: isize| address.go(|view| *page_in(view) = part.get_untracked().page.saturating_add_signed(by));
    view! {
        <div class="pager">
            <span class="muted">{move || part.get().text()}</span>
            <button disabled=move || part.get().is_first() on:click=move |_| turn(-1)>{text!(previous_page)}</button>
            <button disabled=move || part.get().is_last() on:click=move |_| turn(1)>{text!(next_page)}</button>
        </div>
    }
}
